//! Items: which of them matter, a lower bound on what is left to do, and the tour that orders them.

mod bound;
mod legs;
mod network;
mod passages;
mod sites;
mod table;
mod tour;
mod tree;

pub(super) use bound::Bound;
pub(super) use network::Network;
pub(super) use tour::tour;

use super::poses::PoseSet;
use crate::grid::ones;
use crate::world::{Gait, ItemSet, Pose, World};

/// The items as the engines see them. One that is optional and leads to nothing is left out.
pub(super) struct Errands {
    pub relevant: ItemSet,
    pub required: ItemSet,
    pub keys: ItemSet,
    /// The relevant items that have no dwell.
    pub instant: ItemSet,
    pub items: Vec<Errand>,
}

pub(super) struct Errand {
    /// Where it can be taken.
    pub poses: PoseSet,
    pub after: ItemSet,
    pub dwell: u64,
}

impl Errands {
    pub fn new(world: &World, gait: &Gait) -> Self {
        let (items, map) = (&world.items, world.terrain.floor().bounds());
        let (required, keys) = (items.needed(), items.select(|item| !item.opens.is_empty()));
        let relevant = items.with_earlier(required | keys);
        let instant = relevant & items.select(|item| item.dwell == 0);
        let items = items.all.iter().map(|item| Errand {
            poses: PoseSet::covering(&item.cells, gait, map),
            after: item.after,
            dwell: item.dwell,
        });
        Self { relevant, required, keys, instant, items: items.collect() }
    }

    /// The relevant items that a pose covers.
    pub fn at(&self, pose: Pose) -> ItemSet {
        ones(self.relevant).fold(0, |here, i| here | u64::from(self.items[i].poses.contains(pose)) << i)
    }

    /// Those of `here` that are available and not yet held.
    #[inline]
    pub fn available(&self, held: ItemSet, here: ItemSet) -> ItemSet {
        ones(here & !held).fold(0, |ready, i| ready | u64::from(self.items[i].after & !held == 0) << i)
    }

    /// What is held once all of `here` that need no dwell have been taken.
    #[inline]
    pub fn take(&self, mut held: ItemSet, here: ItemSet) -> ItemSet {
        while let ready @ 1.. = self.available(held, here & self.instant) {
            held |= ready;
        }
        held
    }

    #[inline]
    pub fn are_done(&self, held: ItemSet) -> bool {
        self.required & !held == 0
    }
}
