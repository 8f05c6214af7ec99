//! The order that locks force on the items, from floods of the graph of sites.

use super::passages::Passages;
use super::sites::Site;
use crate::budget::{Budget, Limit};
use crate::items::order::{Haul, ItemOrder};
use crate::space::opens;
use tickpath_model::world::FewItems;

/// Returns `None` if the task cannot be done even with every key.
pub(super) fn locked_order(passages: &Passages<'_>, budget: &Budget<'_>) -> Result<Option<ItemOrder<1>>, Limit> {
    if !gather(passages, FewItems::EMPTY).completes_task {
        return Ok(None);
    }
    let errands = &passages.sites.errands;
    // An item that a key waits for is as good as a key.
    let keys = errands.keys.iter().fold(errands.keys, |keys, key| keys | errands.items[key].after);
    ItemOrder::forced_by(keys.iter(), errands, |banned| budget.check().map(|()| gather(passages, banned))).map(Some)
}

/// Floods the sites from the start, taking every item but the banned ones.
fn gather(passages: &Passages<'_>, banned: FewItems) -> Haul<1> {
    let sites = passages.sites;
    let errands = &sites.errands;
    let goal = sites.goal();
    let mut is_seen = vec![false; goal.index() + 1];
    is_seen[Site::START.index()] = true;
    let mut pending = vec![Site::START];
    // Sites to come back to with more keys.
    let mut at_locks = Vec::new();
    // An item that is found may have to wait for others before it is held.
    let mut found = FewItems::EMPTY;
    let mut held = FewItems::EMPTY;
    while let Some(site) = pending.pop() {
        found |= sites.items[site.index()] - banned;
        for (to, _, keys) in passages.leaving(site) {
            if !opens(held, keys) {
                at_locks.push(site);
            } else if !is_seen[to.index()] {
                is_seen[to.index()] = true;
                pending.extend((to != goal).then_some(to));
            }
        }
        // When the flood runs dry, it takes what it has found and tries the locks again.
        while pending.is_empty() && !errands.available(held, found).is_empty() {
            held |= errands.available(held, found);
            at_locks.dedup();
            pending.append(&mut at_locks);
        }
    }
    Haul { held, completes_task: is_seen[goal.index()] && errands.are_done(held) }
}
