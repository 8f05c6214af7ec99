//! Which items every plan must take, and which must come before which, from floods of the map.
//!
//! It finds what `items/order.rs` finds on a graph of sites, for levels that have too many poses for such a graph.

use crate::request::Job;
use crate::space::Area;
use tickpath_model::plan::Limit;
use tickpath_model::world::ItemSet;

pub(super) struct Precedence {
    pub necessary: ItemSet,
    /// For each item, all that every plan must have taken before it, directly or not.
    pub needs: Vec<ItemSet>,
}

impl Precedence {
    /// Bans each of up to `most_keys` keys in turn. Returns `None` if the task cannot be done even with all of them.
    pub fn new(job: Job<'_>, most_keys: usize) -> Result<Option<Self>, Limit> {
        let errands = &job.request.errands;
        let mut necessary = errands.required;
        let mut needs: Vec<ItemSet> = errands.items.iter().map(|item| item.after).collect();
        // The items that can be taken, and whether the task can be done.
        let without = |banned: ItemSet| {
            let (area, taken) = Area::with_keys(job.space, job.request.start, banned, job.budget)?;
            Ok((taken, errands.are_done(taken) && area.has_any_of(&job.request.goal)))
        };
        // A flood knows nothing of a floor that takes the body past a lock.
        let keys = if job.space.has_shortcuts() { ItemSet::EMPTY } else { errands.keys };
        if !keys.is_empty() && !without(ItemSet::EMPTY)?.1 {
            return Ok(None);
        }
        for key in keys.iter().take(most_keys) {
            let (taken, is_done) = without(ItemSet::only(key))?;
            if !is_done {
                necessary = necessary.with(key);
            }
            for item in (errands.relevant - taken).without(key).iter() {
                needs[item] = needs[item].with(key);
            }
        }
        // An item needs all that its needs do (Warshall's algorithm).
        for via in 0..needs.len() {
            let inherited = needs[via];
            if !inherited.is_empty() {
                needs.iter_mut().filter(|needs| needs.contains(via)).for_each(|needs| *needs |= inherited);
            }
        }
        let necessary = necessary.iter().fold(necessary, |all, item| all | needs[item]);
        let goes_in_a_circle = necessary.iter().any(|item| needs[item].contains(item));
        Ok((!goes_in_a_circle).then_some(Self { necessary, needs }))
    }
}
