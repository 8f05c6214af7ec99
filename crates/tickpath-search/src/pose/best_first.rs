//! A* over poses. It takes any durations, floor costs and doors, so it is the pose search of last resort.
//!
//! Poses leave the queue in order of their ticks plus an estimate of the rest, and a pose's ticks are final when it
//! first leaves. Waiting is safe, so arriving earlier is never worse, and one label for each pose is enough: a wait for
//! a door is just part of the next move. With sites to find there is no one aim, and the estimate is 0.

use rustc_hash::FxHashMap;

use super::leg::{Arrivals, Leg, PoseSearch};
use crate::request::{Attempt, Field};
use crate::space::{BestRates, DoorExit, Mover, centre, least_ramps};
use crate::store::{Paged, Queue};
use tickpath_model::grid::{Cell, Rect};
use tickpath_model::level::caps;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Gait, NEVER, Pose, Rules};

/// The poses that are taken from the queue between two looks at the limits.
const POSES_PER_POLL: u64 = 1024;

pub(crate) struct BestFirst {
    /// If not, turning doors are always open, which gives a lower bound.
    pub waits_for_doors: bool,
}

/// How many poses a search may take from its queue before it gives up.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub poses: u64,
    /// So many more for each cell by which it has come closer to the goal.
    pub poses_per_cell: u64,
}

/// The search, for only so long. It takes far longer over a pose than the searches for floor costs do, but may need very few.
pub(crate) struct HeadStart {
    pub patience: fn(&Leg<'_>) -> Option<Patience>,
}

impl PoseSearch for HeadStart {
    fn takes(&self) -> Rules {
        Rules::SLOW_FLOOR | Rules::RAMPS
    }

    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let Some(patience) = (self.patience)(leg).filter(|_| field.is_none()) else { return Ok(Attempt::NotForMe) };
        BestFirst { waits_for_doors: true }.search_for(leg, None, patience)
    }
}

impl BestFirst {
    pub fn search(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Arrivals, Limit> {
        match self.search_for(leg, field, Patience { poses: u64::MAX, poses_per_cell: 0 })? {
            Attempt::Done(arrivals) => Ok(arrivals),
            Attempt::NotForMe => unreachable!("its patience has no end"),
        }
    }

    fn search_for(
        &self,
        leg: &Leg<'_>,
        field: Option<&mut Field>,
        patience: Patience,
    ) -> Result<Attempt<Arrivals>, Limit> {
        leg.board.spares.with(|scratch| {
            let search = Search {
                leg,
                gait: &leg.board.gait,
                mover: leg.board.mover(),
                has_doors: leg.board.doors.is_some(),
                waits_for_doors: self.waits_for_doors,
                aim: Aim::of(leg),
                patience,
            };
            search.run(scratch, field)
        })
    }
}

/// The cells from the start to the goal along the longer axis, if the goal is the only target.
pub(crate) fn cells_to_goal(leg: &Leg<'_>) -> Option<u64> {
    Aim::of(leg).map(|aim| aim.cells_from(&leg.board.gait, leg.from))
}

/// Memory that is kept for the next search.
#[derive(Default)]
struct Scratch {
    labels: Paged<Label>,
    queue: Queue<PackedPose>,
}

/// The best way to a pose so far. Packed, because there is one for each pose searched.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Label {
    ticks: u64,
    /// The move that led here, or'ed with `SETTLED` once the ticks are final.
    motion: u16,
}

const SETTLED: u16 = 1 << 15;
/// With ramps, a move has a number for each place in a run.
const PLACES_IN_A_RUN: u64 = 4;
const _: () = assert!(caps::MOVES * PLACES_IN_A_RUN <= SETTLED as u64, "no move's number has that bit");

impl Default for Label {
    fn default() -> Self {
        Self { ticks: NEVER, motion: 0 }
    }
}

/// A pose on the map, as the queue holds it.
#[derive(Clone, Copy)]
struct PackedPose {
    x: u16,
    y: u16,
    facing: u16,
}

const _: () = assert!(caps::SIDE <= u16::MAX as u64, "every cell can be packed");
const _: () = assert!(caps::FACINGS_WITH_RAMPS <= u16::MAX as u64, "every facing can be packed");

impl PackedPose {
    #[inline(always)]
    fn new(pose: Pose) -> Self {
        Self { x: pose.at.x as u16, y: pose.at.y as u16, facing: pose.facing as u16 }
    }

    #[inline(always)]
    fn unpack(self) -> Pose {
        Pose { at: Cell::new(self.x.into(), self.y.into()), facing: self.facing.into() }
    }
}

/// What the estimate measures towards.
struct Aim {
    /// The box around the body's centres at the goal.
    centres: Rect,
    pace: BestRates,
    /// For each facing. It is empty without ramps.
    ramps: Vec<u64>,
}

impl Aim {
    /// `None` unless the goal is the only target, and has poses.
    fn of(leg: &Leg<'_>) -> Option<Self> {
        if !leg.sites.is_empty() {
            return None;
        }
        let gait = &leg.board.gait;
        let ramps = if gait.has_ramps { least_ramps(gait) } else { Vec::new() };
        Some(Self { centres: leg.goal.centres(gait)?, pace: BestRates::new(gait, leg.board.terrain.least_cost), ramps })
    }

    /// The distance along the longer axis.
    fn cells_from(&self, gait: &Gait, pose: Pose) -> u64 {
        const HALF_CELLS_IN_A_CELL: u64 = 2;
        self.centres.gap(centre(gait, pose).into()).chebyshev() as u64 / HALF_CELLS_IN_A_CELL
    }
}

/// What stays the same throughout one search.
struct Search<'a> {
    leg: &'a Leg<'a>,
    gait: &'a Gait,
    mover: Mover<'a>,
    has_doors: bool,
    waits_for_doors: bool,
    aim: Option<Aim>,
    patience: Patience,
}

impl Search<'_> {
    fn run(&self, scratch: &mut Scratch, mut field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let leg = self.leg;
        let site_numbers: FxHashMap<Pose, usize> = leg.sites.iter().copied().zip(0..).collect();
        let mut arrivals = Arrivals::new(leg);
        let mut lease = leg.budget.lease(0)?;
        let mut poses_allowed = self.patience.poses;
        self.begin(scratch);

        for taken in 0_u64.. {
            let Some((bound, packed)) = scratch.queue.pop() else { break };
            if taken % POSES_PER_POLL == 0 {
                lease.resize(scratch.labels.bytes() + scratch.queue.bytes())?;
                leg.poll(bound)?;
            }

            // A pose is queued again for each faster way to it. Only the first to leave counts.
            let pose = packed.unpack();
            let label = scratch.labels.at(pose);
            if label.motion & SETTLED != 0 {
                continue;
            }
            label.motion |= SETTLED;
            let ticks = label.ticks;
            leg.check_last_tick(ticks)?;

            // Its ticks are final, so they are the answer for whatever it covers or meets.
            if let Some(field) = &mut field {
                field.cover(self.gait, pose, ticks);
            }
            if let Some(&site) = site_numbers.get(&pose) {
                arrivals.note(site, ticks);
            }
            if leg.goal.contains(pose) {
                arrivals.note(leg.goal_target(), ticks);
            }
            if arrivals.suffice_for(leg) {
                arrivals.horizon = ticks;
                arrivals.moves = leg.trace(pose, |pose| (scratch.labels.at(pose).motion & !SETTLED).into());
                return Ok(Attempt::Done(arrivals));
            }
            if self.patience.poses_per_cell > 0 {
                poses_allowed = poses_allowed.max(self.poses_allowed_at(pose));
            }
            if taken > poses_allowed {
                return Ok(Attempt::NotForMe);
            }
            self.expand(pose, ticks, scratch);
        }
        arrivals.horizon = NEVER;
        Ok(Attempt::Done(arrivals))
    }

    /// How many poses may have been taken by the time that this one is.
    fn poses_allowed_at(&self, pose: Pose) -> u64 {
        let gained =
            |aim: &Aim| aim.cells_from(self.gait, self.leg.from).saturating_sub(aim.cells_from(self.gait, pose));
        self.patience.poses + self.patience.poses_per_cell * self.aim.as_ref().map_or(0, gained)
    }

    /// Forgets the last search, and queues the start.
    fn begin(&self, scratch: &mut Scratch) {
        let start = self.leg.from;
        scratch.labels.reset(self.leg.board.layout.size, self.gait.facings.len());
        scratch.labels.at(start).ticks = 0;
        scratch.queue.clear();
        scratch.queue.push(self.estimate(start), PackedPose::new(start));
    }

    /// Makes every move from a pose, and queues the poses that it reaches sooner than before.
    #[inline(always)]
    fn expand(&self, pose: Pose, ticks: u64, scratch: &mut Scratch) {
        for hop in &self.leg.board.hops[self.gait.leaving[pose.facing].clone()] {
            let Some(next) = self.mover.after(pose, hop) else { continue };
            let Some(departure) = self.departure(pose, hop.motion.into(), ticks) else { continue };
            let arrival = departure + self.mover.duration(hop, next);
            let label = scratch.labels.at(next);
            if arrival < label.ticks {
                *label = Label { ticks: arrival, motion: hop.motion };
                scratch.queue.push(arrival + self.estimate(next), PackedPose::new(next));
            }
        }
    }

    /// The first time from `ticks` on at which the doors let a move begin, if they ever do. Both count from the leg's
    /// start.
    #[inline(always)]
    fn departure(&self, pose: Pose, motion: usize, ticks: u64) -> Option<u64> {
        if !self.has_doors {
            return Some(ticks);
        }
        match self.leg.board.exit(pose.at, motion) {
            DoorExit::Barred => None,
            exit @ DoorExit::Turning { .. } if self.waits_for_doors => {
                Some(exit.next(self.leg.tick + ticks) - self.leg.tick)
            }
            _ => Some(ticks),
        }
    }

    /// A lower bound on the ticks from a pose to the goal.
    #[inline(always)]
    fn estimate(&self, pose: Pose) -> u64 {
        let Some(aim) = &self.aim else { return 0 };
        let gap = aim.centres.gap(centre(self.gait, pose).into());
        let ramps = aim.ramps.get(pose.facing).filter(|_| gap != Cell::default() || self.gait.is_rolling(pose.facing));
        aim.pace.ticks(gap) + ramps.unwrap_or(&0)
    }
}
