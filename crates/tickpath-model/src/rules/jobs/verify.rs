//! When a pick may be made.

use crate::rules::items::checked::Items;
use crate::rules::items::item::Item;
use crate::rules::items::item_set::ItemSet;

/// How much more the body can carry, once it has collected some items.
pub(crate) fn room_left(items: &Items, held: ItemSet) -> u64 {
    items.room.saturating_add_signed(-held.iter().map(|item| items.all[item].load).sum::<i64>())
}

/// Why a collect may not begin at a tick, wherever the body is.
pub(crate) fn objection(items: &Items, item: &Item, held: ItemSet, tick: u64) -> Option<String> {
    let Item { name, release, load, .. } = item;
    if tick < *release {
        return Some(format!("{name:?} is not released until tick {release}, so it cannot be picked at tick {tick}"));
    }
    let room = room_left(items, held);
    (*load > room as i64).then(|| format!("{name:?} has a load of {load}, but the body has room for {room}"))
}
