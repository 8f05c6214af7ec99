//! The items of a request: which of them matter, and where each can be taken.
//!
//! An item is available once all that it comes `after` are held. One with no dwell is then taken unasked, as soon as a
//! pose covers it, which may make others available in turn. One with a dwell is taken only if the plan stops for it.
//! The ends of a job always have a dwell, and its pick is available only while there is room for its load.

use std::sync::Arc;

use crate::budget::{Budget, Limit};
use crate::space::{PoseSet, Space};
use tickpath_model::world::{FewItems, ItemBits, ItemSet, Items, Pose};

/// The items as the engines see them. One that is optional and leads to nothing is in none of the sets.
#[derive(Clone)]
pub(crate) struct Errands<const WORDS: usize = 16> {
    /// The required items, the keys, and all that they wait for.
    pub relevant: ItemBits<WORDS>,
    /// What a plan must end with: the items that the level requires, and all that they wait for.
    pub required: ItemBits<WORDS>,
    /// The items that open a lock.
    pub keys: ItemBits<WORDS>,
    /// The relevant items that have no dwell.
    pub instant: ItemBits<WORDS>,
    /// How much more the body can carry, as it starts.
    pub room: i64,
    /// Every item of the level, relevant or not, so that each keeps its index.
    pub items: Vec<Errand<WORDS>>,
}

/// The same with sets of one word.
pub(crate) type FewErrands = Errands<1>;

#[derive(Clone)]
pub(crate) struct Errand<const WORDS: usize> {
    /// Where it can be taken.
    pub poses: Arc<PoseSet>,
    /// What must be held first.
    pub after: ItemBits<WORDS>,
    /// The ticks that the body must stay to take it.
    pub dwell: u64,
    /// What it adds to the load. That of a drop is below 0.
    pub load: i64,
}

impl Errands {
    pub fn new(items: &Items, space: &Space, budget: &Budget<'_>) -> Result<Self, Limit> {
        let required = items.needed();
        let keys = items.select(|item| !item.opens.is_empty());
        let mut errands = Vec::with_capacity(items.all.len());
        let (mut lease, mut bytes) = (budget.empty_lease(), 0);
        for item in &items.all {
            budget.check_time()?;
            let poses = PoseSet::meeting(&item.goal(), &space.gait, space.bounds(), |bytes| budget.check_room(bytes))?;
            let poses = if item.dwell == 0 { poses.or_rolling(&space.gait) } else { poses };
            bytes += poses.bytes();
            lease.resize(bytes)?;
            errands.push(Errand { poses: poses.into(), after: item.after, dwell: item.dwell, load: item.load });
        }
        let room = items.room as i64;
        let mut errands =
            Self { relevant: ItemSet::EMPTY, required, keys, instant: ItemSet::EMPTY, room, items: errands };
        errands.heed(required | keys, items);
        Ok(errands)
    }

    /// Makes some items relevant, with all that they wait for.
    pub fn heed(&mut self, some: ItemSet, items: &Items) {
        self.relevant |= items.with_earlier(some);
        self.instant = self.relevant & items.select(|item| item.dwell == 0);
    }

    /// Returns `None` if the level has too many items for that.
    pub fn few(&self) -> Option<FewErrands> {
        let narrow = |item: &Errand<_>| Errand {
            poses: item.poses.clone(),
            after: item.after.resized(),
            dwell: item.dwell,
            load: item.load,
        };
        (self.items.len() <= FewItems::CAPACITY).then(|| Errands {
            relevant: self.relevant.resized(),
            required: self.required.resized(),
            keys: self.keys.resized(),
            instant: self.instant.resized(),
            room: self.room,
            items: self.items.iter().map(narrow).collect(),
        })
    }
}

impl<const WORDS: usize> Errands<WORDS> {
    /// The relevant items that a pose covers.
    pub fn at(&self, pose: Pose) -> ItemBits<WORDS> {
        self.relevant.iter().filter(|&item| self.items[item].poses.contains(pose)).collect()
    }

    /// Those of `here` that are available and not yet held.
    #[inline]
    pub fn available(&self, held: ItemBits<WORDS>, here: ItemBits<WORDS>) -> ItemBits<WORDS> {
        let is_ready = |item: &Errand<WORDS>| item.after.is_subset(held) && (item.load <= 0 || self.fits(item, held));
        (here - held).iter().filter(|&item| is_ready(&self.items[item])).collect()
    }

    fn fits(&self, pick: &Errand<WORDS>, held: ItemBits<WORDS>) -> bool {
        let carried: i64 = (held & self.relevant).iter().map(|item| self.items[item].load).sum();
        carried + pick.load <= self.room
    }

    /// What is held once all of `here` that need no dwell have been taken.
    #[inline]
    pub fn take(&self, mut held: ItemBits<WORDS>, here: ItemBits<WORDS>) -> ItemBits<WORDS> {
        loop {
            let ready = self.available(held, here & self.instant);
            if ready.is_empty() {
                return held;
            }
            held |= ready;
        }
    }

    /// Whether a plan may end with these items.
    #[inline]
    pub fn are_done(&self, held: ItemBits<WORDS>) -> bool {
        self.required.is_subset(held)
    }
}
