//! One question to the engines, and what is kept between questions about one world.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::board::{Board, once};
use super::errand::Errands;
use super::leg::{Leg, Scratch};
use super::meter::Meter;
use super::poses::PoseSet;
use super::route::Route;
use crate::plan::Limit;
use crate::world::{Gait, ItemSet, Pose, World};

/// All that does not depend on the start or on the goal's cells.
pub(crate) struct Prepared {
    pub(super) gait: Arc<Gait>,
    /// With every lock shut, and with every lock that has a key open.
    boards: [OnceLock<Board>; 2],
    #[expect(clippy::vec_box, reason = "a scratch is kilobytes, and moves in and out for each query")]
    scratches: Mutex<Vec<Box<Scratch>>>,
}

impl Prepared {
    pub fn new(world: &World) -> Self {
        Self { gait: world.body.gait(world.goal.facing), boards: Default::default(), scratches: Mutex::default() }
    }

    pub(super) fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let spares = || self.scratches.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = spares().pop();
        let mut scratch = spare.unwrap_or_default();
        let result = work(&mut scratch);
        spares().push(scratch);
        result
    }

    /// Gives back the memory of searches, when no more are to come.
    pub(super) fn drop_scratches(&self) {
        self.scratches.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Ticks,
    Plan,
    /// The first plan found will do.
    AnyPlan,
}

/// An answer. The route is empty if only ticks were wanted.
#[derive(Clone)]
pub(super) struct Found {
    pub ticks: u64,
    pub route: Route,
}

pub(super) struct Job<'a> {
    pub world: &'a World,
    pub prepared: &'a Prepared,
    pub gait: &'a Gait,
    pub meter: &'a Meter<'a>,
    pub want: Want,
    /// In a merged facing, as are all poses in the engines.
    pub start: Pose,
    pub goal: PoseSet,
    pub errands: Errands,
}

impl<'a> Job<'a> {
    pub fn new(world: &'a World, prepared: &'a Prepared, meter: &'a Meter<'a>, want: Want) -> Self {
        let gait = &*prepared.gait;
        let start = Pose { facing: gait.merged[world.start.facing], ..world.start };
        Self {
            world,
            prepared,
            gait,
            meter,
            want,
            start,
            goal: PoseSet::meeting(&world.goal, world, gait),
            errands: Errands::new(world, gait),
        }
    }

    pub fn shut_board(&self) -> Result<&'a Board, Limit> {
        once(&self.prepared.boards[0], || Board::new(self.world, &self.prepared.gait, 0, self.meter))
    }

    pub fn open_board(&self) -> Result<&'a Board, Limit> {
        match self.errands.keys {
            0 => self.shut_board(),
            _ => {
                once(&self.prepared.boards[1], || Board::new(self.world, &self.prepared.gait, ItemSet::MAX, self.meter))
            }
        }
    }

    pub fn held_at_start(&self) -> ItemSet {
        self.errands.take(0, self.errands.at(self.start))
    }

    /// From the start to the goal.
    pub fn leg<'b>(&'b self, board: &'b Board) -> Leg<'b> {
        let (meter, tick, records) = (self.meter, self.world.start_tick, self.want != Want::Ticks);
        Leg {
            board,
            meter,
            from: self.start,
            tick,
            sites: &[],
            goal: &self.goal,
            until: Some(0),
            records,
            is_whole: false,
        }
    }

    /// The answer when there is nothing to collect and nothing to dodge.
    pub fn direct_trip(&self) -> Result<Option<Found>, Limit> {
        let leg = Leg { is_whole: true, ..self.leg(self.shut_board()?) };
        let trip = self.prepared.with_scratch(|scratch| leg.fastest(scratch))?;
        Ok(trip.map(|trip| Found { ticks: trip.ticks, route: Route::of_moves(&trip.moves) }))
    }

    /// For each lock that a move from `at` touches, the items that open it.
    pub fn keys_for(&self, at: crate::grid::Cell, motion: usize) -> Vec<ItemSet> {
        let (items, motion) = (&self.world.items, &self.gait.moves[motion]);
        let touched = [&motion.entered, &motion.swept].into_iter().filter(|cells| items.locks.meets(cells, at));
        let mut keys: Vec<ItemSet> =
            touched.flat_map(|cells| cells.cells_at(at)).filter_map(|cell| items.keys_to(cell)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

/// Whether `held` has a key for each of some locks.
#[inline]
pub(super) fn opens(held: ItemSet, keys: &[ItemSet]) -> bool {
    keys.iter().all(|keys| keys & held != 0)
}
