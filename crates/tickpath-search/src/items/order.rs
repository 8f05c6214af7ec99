//! Which items every plan must take, and which must come before which.
//!
//! The level states some of this, and its locks force more. To find that, the level is flooded with one key banned at
//! a time. If the task can then not be done, the key is necessary. Any item that is then out of reach comes after it.

use crate::request::Errands;
use tickpath_model::plan::Limit;
use tickpath_model::world::ItemBits;

pub(super) struct ItemOrder<const WORDS: usize = 16> {
    /// What every plan must take.
    pub necessary: ItemBits<WORDS>,
    /// For each item, what every plan must have taken before it.
    pub needs: Vec<ItemBits<WORDS>>,
}

/// The most that a body could do if it could always go back to where it has been.
pub(super) struct Haul<const WORDS: usize> {
    pub held: ItemBits<WORDS>,
    /// Whether it has every required item, and has come to a goal.
    pub completes_task: bool,
}

impl<const WORDS: usize> ItemOrder<WORDS> {
    /// The order that the level states.
    pub fn stated(errands: &Errands<WORDS>) -> Self {
        Self { necessary: errands.required, needs: errands.items.iter().map(|item| item.after).collect() }
    }

    /// The stated order and what some keys add to it. `gather` floods the level, taking every item but the banned ones.
    pub fn forced_by(
        keys: impl Iterator<Item = usize>,
        errands: &Errands<WORDS>,
        gather: impl Fn(ItemBits<WORDS>) -> Result<Haul<WORDS>, Limit>,
    ) -> Result<Self, Limit> {
        let mut order = Self::stated(errands);
        for key in keys {
            let haul = gather(ItemBits::only(key))?;
            if !haul.completes_task {
                order.necessary = order.necessary.with(key);
            }
            for item in (errands.relevant - haul.held).without(key).iter() {
                order.needs[item] = order.needs[item].with(key);
            }
        }
        Ok(order)
    }
}

/// Makes each item need all that its needs do (Warshall's algorithm).
pub(super) fn inherit_needs<const WORDS: usize>(needs: &mut [ItemBits<WORDS>]) {
    for via in 0..needs.len() {
        let inherited = needs[via];
        if !inherited.is_empty() {
            needs.iter_mut().filter(|needs| needs.contains(via)).for_each(|needs| *needs |= inherited);
        }
    }
}
