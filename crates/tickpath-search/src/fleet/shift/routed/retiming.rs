//! Holds robots up, and has the others give way. Every robot keeps its route, and its turn on every cell.
//!
//! The slots are timed again in the order in which they were to begin, each as soon as its cells have been left. One
//! that would then have to wait in the middle of a run halts. One that would have to wait where a gate or a guard can
//! catch it waits before it goes there, and the timing starts over.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Dispatch;
use super::cuts::{is_safe, transit, twin};
use super::robot::{Robot, Slot};
use crate::budget::Limit;
use crate::fleet::roads::{CellId, Clocks, Roads};
use crate::space::PoseId;
use crate::timed::{ClockSchedule, Schedule, Tick};
use tickpath_model::world::{HoldUp, NEVER};

/// A move that the clock puts off so many times may be put off for good.
const MOST_POSTPONEMENTS: usize = 64;

/// How many more ticks a robot's slot of some number is held up, if it is timed like this.
type Lateness<'a> = &'a dyn Fn(&Robot, usize, &Slot) -> u64;

/// One try at timing the slots.
struct Timing<'a, 'b> {
    robots: &'b [Robot],
    kinds: &'a [Roads<'a>],
    now: u64,
    gap: u64,
    /// For each robot, its slots with the halts that it must make. None begins before its tick here.
    drafts: Vec<Vec<Slot>>,
    /// The same, as they have been timed.
    timed: Vec<Vec<Slot>>,
    /// The last tick at which a cell was held, and by whom.
    left: FxHashMap<CellId, (u64, usize)>,
    /// If so, lateness is a fact. If not, a move that the clock can catch is never held up.
    is_live: bool,
    may_start_over: bool,
    is_settled: bool,
    /// The robots that the clock catches whatever they do, each with the number of that slot.
    caught: Vec<(usize, usize)>,
}

impl Dispatch<'_> {
    /// Applies the lateness of the time from now until a tick.
    pub(super) fn hold_up_until(&mut self, until: u64) -> Result<(), Limit> {
        let (now, seed) = (self.floor.now, self.floor.settings().seed);
        if self.floor.is_live() {
            return self.heed_reports(until);
        }
        let Some(HoldUp { chance, ticks }) = self.floor.settings().late else { return Ok(()) };
        let is_drawn = |robot: &Robot, place: usize| {
            let lot = Rng::with_seed(seed).u64(..) ^ Rng::with_seed(robot.number as u64).u64(..).rotate_left(1);
            Rng::with_seed(lot.wrapping_add(robot.forgotten + place as u64)).f64() < chance
        };
        let lateness = |robot: &Robot, place: usize, slot: &Slot| {
            if (now..until).contains(&slot.begins) && !slot.is_a_call() && is_drawn(robot, place) { ticks } else { 0 }
        };
        // A hold-up that would leave a robot in the way of a gate or a guard does not happen.
        if let Some((timed, _)) = self.retimed(&lateness, until)?.filter(|(_, caught)| caught.is_empty()) {
            self.adopt(timed);
        }
        Ok(())
    }

    pub(super) fn adopt(&mut self, timed: Vec<Vec<Slot>>) {
        let mut changed = Vec::new();
        for (robot, slots) in self.floor.robots.iter_mut().zip(timed) {
            if robot.slots.iter().zip(&slots).any(|(old, new)| (old.begins, old.ends) != (new.begins, new.ends)) {
                changed.push(robot.number);
            }
            robot.slots = slots;
        }
        self.floor.reserve_each(&changed, self.kinds);
    }

    /// As [`Dispatch::timed_anew`], unless nothing that begins before a tick is late.
    pub(super) fn retimed(&mut self, lateness: Lateness<'_>, until: u64) -> Result<Option<Retimed>, Limit> {
        let is_late = |robot: &Robot| {
            let mut soon = robot.slots.iter().enumerate().take_while(|(_, slot)| slot.begins < until);
            soon.any(|(place, slot)| lateness(robot, place, slot) > 0)
        };
        self.floor.robots.iter().any(is_late).then(|| self.timed_anew(lateness)).transpose()
    }

    pub(super) fn timed_anew(&mut self, lateness: Lateness<'_>) -> Result<Retimed, Limit> {
        let robots = &self.floor.robots[..];
        let places = robots
            .iter()
            .flat_map(|robot| robot.slots.iter().enumerate().map(|(place, slot)| (slot.begins, robot.number, place)));
        let mut in_order: Vec<(u64, usize, usize)> = places.collect();
        in_order.sort_unstable();
        let drafts: Vec<Vec<Slot>> = robots.iter().map(|robot| robot.slots.clone()).collect();
        let (now, gap, timed) = (self.floor.now, self.floor.fleet.gap, drafts.clone());
        let (left, caught) = Default::default();
        let mut timing = Timing {
            robots,
            kinds: self.kinds,
            now,
            gap,
            drafts,
            timed,
            left,
            is_live: self.floor.is_live(),
            may_start_over: true,
            is_settled: false,
            caught,
        };
        for tries_left in (0..self.tuning.most_retimings).rev() {
            self.budget.check()?;
            (timing.may_start_over, timing.is_settled, timing.caught) = (tries_left > 0, true, Vec::new());
            timing.left.clear();
            for &(_, robot, place) in &in_order {
                timing.time(robot, place, lateness, &mut self.clocks)?;
            }
            if timing.is_settled {
                break;
            }
        }
        Ok((timing.timed, timing.caught))
    }
}

/// Each robot's slots, and the robots that the clock then catches, each with the number of that slot.
pub(super) type Retimed = (Vec<Vec<Slot>>, Vec<(usize, usize)>);

impl<'a> Timing<'a, '_> {
    fn time(
        &mut self,
        number: usize,
        place: usize,
        lateness: Lateness<'_>,
        clocks: &mut Clocks<'a>,
    ) -> Result<(), Limit> {
        let robot = &self.robots[number];
        let (roads, schedule) = (&self.kinds[robot.kind], clocks.of(&self.kinds[robot.kind])?);
        let mut slot = self.draft(number, place, schedule);
        if self.timed[number][..place].last().is_some_and(|last| roads.is_rolling(last.pose) && last.ends < slot.begins)
        {
            self.halt_before(number, place, roads);
            // The move that now halts lasts longer, which the clock may not allow.
            if !roads.clock.is_empty() && !self.is_legal(number, place - 1, schedule) {
                self.blame(number, place - 1, schedule);
            }
            slot = self.draft(number, place, schedule);
        }
        let from = self.pose_before(number, place);
        let is_exposed = || {
            roads.clock.has_hazards() && {
                let transit = transit(&slot, from, roads);
                !(schedule.is_calm(transit.from) && schedule.is_calm_move(&transit))
            }
        };
        let late = Some(lateness(robot, place, &slot)).filter(|&ticks| ticks > 0 && (self.is_live || !is_exposed()));
        let late = late.unwrap_or(0);
        self.timed[number][place] = Slot { ends: slot.ends + late, late: slot.late + late, ..slot };
        if !roads.clock.is_empty() && slot.ends + late > self.now && !self.is_legal(number, place, schedule) {
            self.blame(number, place, schedule);
        }
        self.note_left(number, place, roads);
        Ok(())
    }

    fn pose_before(&self, number: usize, place: usize) -> PoseId {
        self.timed[number][..place].last().map_or(self.robots[number].start, |last| last.pose)
    }

    /// The slot at its first chance.
    fn draft(&self, number: usize, place: usize, schedule: &mut ClockSchedule<'_>) -> Slot {
        let (draft, robot) = (self.drafts[number][place], &self.robots[number]);
        if robot.slots[place].begins < self.now {
            return draft;
        }
        let (roads, from) = (&self.kinds[robot.kind], self.pose_before(number, place));
        let last = self.timed[number][..place].last();
        let mut begins = draft.begins.max(last.map_or(0, |last| last.ends));
        if let Some(stride) = draft.motion().map(|motion| roads.stride(motion)) {
            let halted = last.and_then(|last| roads.halted_by(last.act)).filter(|&way| Some(way) == stride.motion.way);
            let last_held = |cells: &[i32]| {
                let holds = roads.cells(from, cells).filter_map(|cell| self.left.get(&cell));
                holds.filter(|&&(_, holder)| holder != number).map(|&(tick, _)| tick + self.gap).max()
            };
            // A cell that it enters is held from the tick after it begins, and one that it sweeps from that very tick.
            let by_cells = last_held(&stride.entered).max(last_held(&stride.swept).map(|tick| tick + 1));
            let after_a_pause = halted.and(last).map(|last| last.ends + 1);
            begins = begins.max(by_cells.max(after_a_pause).unwrap_or(0));
        }
        if !roads.clock.is_empty() {
            begins = first_chance(schedule, &draft, from, begins, roads).unwrap_or(begins);
        }
        Slot { begins, ends: begins + (draft.ends - draft.begins), ..draft }
    }

    /// Makes two runs of one.
    fn halt_before(&mut self, number: usize, place: usize, roads: &Roads<'_>) {
        let from = self.pose_before(number, place - 1);
        for slots in [&mut self.drafts[number], &mut self.timed[number]] {
            slots[place - 1] = twin(slots[place - 1], from, false, roads);
        }
        let (slots, standing) = (&mut self.drafts[number], self.timed[number][place - 1].pose);
        slots[place] = twin(slots[place], standing, roads.is_rolling(slots[place].pose), roads);
        self.note_left(number, place - 1, roads);
    }

    fn note_left(&mut self, number: usize, place: usize, roads: &Roads<'_>) {
        let (slot, from) = (self.timed[number][place], self.pose_before(number, place));
        let Some(stride) = slot.motion().map(|motion| roads.stride(motion)) else { return };
        self.left.extend(roads.cells(from, &stride.left).map(|cell| (cell, (slot.ends - 1, number))));
        self.left.extend(roads.cells(from, &stride.swept).map(|cell| (cell, (slot.ends, number))));
    }

    /// Whether the clock allows a slot as it is timed, and the wait before it.
    fn is_legal(&self, number: usize, place: usize, schedule: &mut ClockSchedule<'_>) -> bool {
        let (robot, slots) = (&self.robots[number], &self.timed[number]);
        let (roads, slot, from) = (&self.kinds[robot.kind], &slots[place], self.pose_before(number, place));
        let arrived = slots[..place].last().map_or(robot.since, |last| last.ends);
        is_safe(schedule, roads, from, arrived, slot.ends - 1)
            && schedule.postponed(&transit(slot, from, roads), Tick(slot.begins)) == Tick(slot.begins)
    }

    /// Has a robot wait longer in the last pose before a slot that nothing can close, if it is not yet past that.
    fn blame(&mut self, number: usize, place: usize, schedule: &mut ClockSchedule<'_>) {
        let (robot, slots) = (&self.robots[number], &self.timed[number]);
        let roads = &self.kinds[robot.kind];
        let is_a_shelter = |&own: &usize| schedule.is_calm(roads.graph.pose(self.pose_before(number, own)));
        let shelter = (0..=place).rev().find(is_a_shelter).filter(|&own| robot.slots[own].begins >= self.now);
        let has_a_chance =
            first_chance(schedule, &slots[place], self.pose_before(number, place), slots[place].begins, roads)
                .is_some();
        let Some(shelter) = shelter.filter(|_| self.may_start_over && has_a_chance) else {
            return self.caught.push((number, place));
        };
        let delay_of = |own: usize| slots[own].begins - robot.slots[own].begins;
        let begins = slots[shelter].begins + delay_of(place).saturating_sub(delay_of(shelter)).max(1);
        let draft = &mut self.drafts[number][shelter];
        (draft.begins, draft.ends) = (begins, begins + (draft.ends - draft.begins));
        self.is_settled = false;
    }
}

/// The first tick from one on at which the clock lets a slot begin, the pose that it leaves aside.
fn first_chance(
    schedule: &mut ClockSchedule<'_>,
    slot: &Slot,
    from: PoseId,
    mut tick: u64,
    roads: &Roads<'_>,
) -> Option<u64> {
    let transit = transit(slot, from, roads);
    for _ in 0..MOST_POSTPONEMENTS {
        match schedule.postponed(&transit, Tick(tick)).0 {
            NEVER.. => return None,
            later if later == tick => return Some(tick),
            later => tick = later,
        }
    }
    None
}
