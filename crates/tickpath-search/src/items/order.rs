//! Which items every plan must take, and which must come before which.
//!
//! The level states some of this, and its locks force more. To find that, the network is flooded with one key banned at
//! a time. If the task can then not be done, the key is necessary. Any item that is then out of reach comes after it.

use super::network::{Network, START};
use crate::budget::{Budget, Limit};
use crate::request::FewErrands;
use tickpath_model::world::FewItems;

pub(super) struct ItemOrder {
    /// What every plan must take.
    pub necessary: FewItems,
    /// For each item, what every plan must have taken before it.
    pub needs: Vec<FewItems>,
}

impl ItemOrder {
    /// The order that the level states.
    pub fn stated(errands: &FewErrands) -> Self {
        Self { necessary: errands.required, needs: errands.items.iter().map(|item| item.after).collect() }
    }

    /// The stated order and what the locks add to it, or `None` if the task cannot be done even with every key.
    pub fn forced_by(network: &Network, errands: &FewErrands, budget: &Budget<'_>) -> Result<Option<Self>, Limit> {
        if !gather(network, errands, FewItems::EMPTY).completes_task {
            return Ok(None);
        }
        let mut order = Self::stated(errands);
        // An item that a key waits for is as good as a key.
        let keys = errands.keys.iter().fold(errands.keys, |keys, key| keys | errands.items[key].after);
        for key in keys.iter() {
            budget.check()?;
            let haul = gather(network, errands, FewItems::only(key));
            if !haul.completes_task {
                order.necessary = order.necessary.with(key);
            }
            for item in (errands.relevant - haul.held).without(key).iter() {
                order.needs[item] = order.needs[item].with(key);
            }
        }
        Ok(Some(order))
    }
}

/// The most that a body could do if it could always go back to where it has been.
struct Haul {
    held: FewItems,
    /// Whether it has every required item, and has come to a goal.
    completes_task: bool,
}

/// Floods the network from the start, taking every item but the banned ones.
fn gather(network: &Network, errands: &FewErrands, banned: FewItems) -> Haul {
    let mut is_seen = vec![false; network.node_count()];
    is_seen[START] = true;
    let mut pending = vec![START];
    // Nodes to come back to with more keys.
    let mut at_locks = Vec::new();
    // An item that is found may have to wait for others before it is held.
    let mut found = FewItems::EMPTY;
    let mut held = FewItems::EMPTY;
    while let Some(node) = pending.pop() {
        found |= network.items[node] - banned;
        for link in network.leaving(node) {
            let to = link.to as usize;
            if !network.is_unlocked(link, held) {
                at_locks.push(node);
            } else if !is_seen[to] {
                is_seen[to] = true;
                pending.push(to);
            }
        }
        // When the flood runs dry, it takes what it has found and tries the locks again.
        while pending.is_empty() && !errands.available(held, found).is_empty() {
            held |= errands.available(held, found);
            at_locks.dedup();
            pending.append(&mut at_locks);
        }
    }
    let has_goal = network.goals.iter().any(|&goal| is_seen[goal as usize]);
    Haul { held, completes_task: has_goal && errands.are_done(held) }
}
