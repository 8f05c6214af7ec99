//! The order of the items from floods of the map, for levels that have too many poses for a graph of sites.

use crate::items::order::{Haul, ItemOrder, inherit_needs};
use crate::request::Job;
use crate::space::Area;
use tickpath_model::plan::Limit;
use tickpath_model::world::ItemSet;

/// Bans each of up to `most_keys` keys in turn. Returns `None` if the task cannot be done even with all of them.
/// An item's needs include those that are not direct.
pub(super) fn precedence(job: Job<'_>, most_keys: usize) -> Result<Option<ItemOrder>, Limit> {
    let errands = &job.request.errands;
    let gather = |banned: ItemSet| {
        let (area, held) = Area::with_keys(job.space, job.request.start, banned, job.budget)?;
        Ok(Haul { held, completes_task: errands.are_done(held) && area.has_any_of(&job.request.goal) })
    };
    // A flood knows nothing of a floor that takes the body past a lock.
    let keys = if job.space.has_shortcuts() { ItemSet::EMPTY } else { errands.keys };
    if !keys.is_empty() && !gather(ItemSet::EMPTY)?.completes_task {
        return Ok(None);
    }
    let ItemOrder { necessary, mut needs } = ItemOrder::forced_by(keys.iter().take(most_keys), errands, gather)?;
    inherit_needs(&mut needs);
    let necessary = necessary.iter().fold(necessary, |all, item| all | needs[item]);
    let goes_in_a_circle = necessary.iter().any(|item| needs[item].contains(item));
    Ok((!goes_in_a_circle).then_some(ItemOrder { necessary, needs }))
}
