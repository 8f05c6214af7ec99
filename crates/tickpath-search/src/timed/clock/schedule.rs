//! The schedule of a level's own clock.
//!
//! Most poses never touch a gate or a guard. A second board, on which every cell that is ever closed is a wall, tells
//! those at a glance. Any other pose gets one timetable for all its cells when it is first asked about, and shares it
//! with the poses that touch the same gates and guarded cells.

use rustc_hash::FxHashMap;

use super::hazards::{Closer, Hazards};
use super::timetable::Timetable;
use super::zones::{ClockZones, ZoneTuning};
use crate::budget::{Budget, Limit, bytes_of, bytes_of_map};
use crate::request::Act;
use crate::space::{Board, Parts, Space};
use crate::store::Paged;
use crate::timed::repeats::Repeats;
use crate::timed::schedule::{Schedule, Transit};
use crate::timed::tick::Tick;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::{Clock, NEVER, Pose};

/// An index into the timetables.
#[derive(Clone, Copy)]
struct TimetableId(u32);

pub(crate) struct ClockSchedule<'a> {
    clock: &'a Clock,
    space: &'a Space,
    /// With no gates and no guards there is no need for it.
    calm: Option<Board>,
    hazards: Hazards,
    zones: ClockZones,
    repeats: Repeats,
    whole_period: u64,
    timetables: Vec<Zoned>,
    of_pose: Paged<Option<TimetableId>>,
    /// By the old `at` and the move.
    of_sweep: FxHashMap<(Cell, usize), TimetableId>,
    of_sources: FxHashMap<Box<[Closer]>, TimetableId>,
    /// Kept only to spare an allocation for each pose.
    sources: Vec<Closer>,
    /// What the timetables and the lists of sources hold on the heap.
    heap_bytes: usize,
}

struct Zoned {
    timetable: Timetable,
    /// That of its zone, if it repeats.
    period: Option<u64>,
}

impl<'a> ClockSchedule<'a> {
    pub fn new(clock: &'a Clock, space: &'a Space, tuning: &ZoneTuning, budget: &Budget<'_>) -> Result<Self, Limit> {
        let size = space.bounds().size();
        let hazards = Hazards::new(clock, size, budget)?;
        // With the parts' cells too, a way that keeps to this board is legal as it stands.
        let unsettled = || hazards.cells().union(&space.parts.as_deref().map(Parts::cells).unwrap_or_default());
        let calm = clock.has_hazards().then(|| space.board_without(&unsettled(), budget)).transpose()?;
        let mut of_pose = Paged::default();
        if clock.has_hazards() {
            of_pose.reset(size, space.gait.facings.len());
        }
        // Nothing repeats while a guard is on a one-off walk.
        let walks_end = clock.walks_end();
        let releases = space.items.all.iter().map(|item| item.release);
        let mut events: Vec<u64> =
            clock.one_off_changes().chain(releases).filter(|&tick| tick > walks_end).chain([walks_end]).collect();
        // Forced moves, and a run with ramps, can go from zone to zone with no pause, and last any number of periods.
        // So no lull is skipped.
        let cannot_pause = space.gait.has_ramps || space.parts.as_ref().is_some_and(|parts| parts.floor.moves);
        let one_zone = ZoneTuning { short_period: u64::MAX, ..*tuning };
        let tuning = if cannot_pause { &one_zone } else { tuning };
        if cannot_pause {
            events = events.into_iter().max().into_iter().collect();
        }
        Ok(Self {
            clock,
            space,
            calm,
            hazards,
            zones: ClockZones::new(clock, &space.gait, space.bounds().area(), tuning),
            repeats: Repeats::new(events.into_iter().map(Tick).collect()),
            whole_period: clock.period(),
            timetables: Vec::new(),
            of_pose,
            of_sweep: FxHashMap::default(),
            of_sources: FxHashMap::default(),
            sources: Vec::new(),
            heap_bytes: 0,
        })
    }

    /// The board on which every cell that is ever closed is a wall, and so is every part, unless none is closed.
    pub fn calm_board(&self) -> Option<&Board> {
        self.calm.as_ref()
    }

    #[inline]
    fn at_pose(&mut self, pose: Pose) -> &Zoned {
        let id = self.of_pose.at(pose).unwrap_or_else(|| {
            let id = self.timetable_for(&self.space.gait.facings[pose.facing].shape, pose.at);
            *self.of_pose.at(pose) = Some(id);
            id
        });
        &self.timetables[id.0 as usize]
    }

    /// The timetable of the cells that a move sweeps, if there are any.
    #[inline]
    fn at_sweep(&mut self, transit: &Transit) -> Option<&Zoned> {
        let motion = transit.act.gait_move()?;
        let swept = &self.space.gait.moves[motion].swept;
        if swept.is_empty() {
            return None;
        }
        let key = (transit.from.at, motion);
        let id = self.of_sweep.get(&key).copied().unwrap_or_else(|| {
            let id = self.timetable_for(swept, transit.from.at);
            self.of_sweep.insert(key, id);
            id
        });
        Some(&self.timetables[id.0 as usize])
    }

    fn timetable_for(&mut self, cells: &Region, at: Cell) -> TimetableId {
        self.hazards.touching(cells, at, &mut self.sources);
        if let Some(&id) = self.of_sources.get(&self.sources[..]) {
            return id;
        }
        let id = TimetableId(self.timetables.len() as u32);
        let zoned = self.draw_up(&self.sources);
        self.heap_bytes += zoned.timetable.bytes() + size_of_val(&self.sources[..]);
        self.timetables.push(zoned);
        self.of_sources.insert(self.sources[..].into(), id);
        id
    }

    fn draw_up(&self, sources: &[Closer]) -> Zoned {
        let period_at = |source: &Closer| match *source {
            Closer::Gate(index) => self.clock.gates[index as usize].period.map(|_| self.zones.period_at_gate(index)),
            Closer::Guarded(place) => {
                let repeating =
                    self.hazards.visits(place).find(|visit| self.clock.guards[visit.guard as usize].repeats);
                repeating.map(|visit| self.zones.period_at_guard(visit.guard))
            }
        };
        // One pose or move touches all of the sources, so those that repeat are in one zone.
        let period = sources.iter().find_map(period_at);
        let timetable = self.hazards.timetable(self.clock, sources);
        Zoned { period: period.filter(|_| timetable.repeats()), timetable }
    }

    /// Whether a move of one tick would trade places with a guard who does not allow it.
    fn passes_through_a_guard(&mut self, transit: &Transit, tick: Tick) -> bool {
        // Such a guard is on a cell that the move enters, and so the new pose is unsafe as it begins.
        if transit.ticks > 1 || self.at_pose(transit.to).timetable.closed_during(tick, tick).is_none() {
            return false;
        }
        let motion = self.space.motion(transit.act, transit.from.facing);
        motion.is_some_and(|motion| self.hazards.has_oncoming_guard(self.clock, motion, transit.from.at, tick.0))
    }
}

impl Schedule for ClockSchedule<'_> {
    #[inline(always)]
    fn is_idle(&self) -> bool {
        self.calm.is_none() && self.space.doors.is_none()
    }

    #[inline(always)]
    fn is_calm(&self, pose: Pose) -> bool {
        let Some(calm) = &self.calm else { return true };
        calm.layout.get(calm.fit(pose.facing), pose.at)
    }

    #[inline(always)]
    fn is_calm_move(&self, transit: &Transit) -> bool {
        let Some(calm) = &self.calm else { return true };
        transit
            .act
            .gait_move()
            .map_or_else(|| calm.fits(transit.to), |motion| calm.after(transit.from, motion).is_some())
    }

    #[inline(always)]
    fn safe_until(&mut self, pose: Pose, tick: Tick) -> Tick {
        if self.is_calm(pose) { Tick::NEVER } else { self.at_pose(pose).timetable.open_until(tick) }
    }

    fn next_safe(&mut self, pose: Pose, tick: Tick) -> Tick {
        if self.is_calm(pose) {
            return tick;
        }
        self.at_pose(pose).timetable.closed_during(tick, tick).map_or(tick, |last_closed| last_closed + 1)
    }

    fn shuts_for_good(&self) -> bool {
        let mut closings = self.clock.gates.iter().flat_map(|gate| &gate.closed);
        closings.any(|&(_, to)| to == NEVER) || self.clock.guards.iter().any(|guard| !guard.repeats)
    }

    fn last_safe(&mut self, pose: Pose) -> Tick {
        if self.is_calm(pose) { Tick::NEVER } else { self.at_pose(pose).timetable.last_open() }
    }

    /// Skips past the first thing that is in the move's way. The tick that this gives may have others in its way.
    #[inline]
    fn postponed(&mut self, transit: &Transit, tick: Tick) -> Tick {
        let begins = match transit.act {
            Act::Collect(item) => tick.max(Tick(self.space.release_of(item.into()))),
            _ => transit.after_doors(tick),
        };
        if self.is_calm_move(transit) {
            return begins;
        }
        let ends = begins + transit.ticks;
        // The new pose need not be safe as the move begins, so the move may begin on the last closed tick.
        if let Some(last_closed) = self.at_pose(transit.to).timetable.closed_during(begins + 1, ends) {
            return last_closed;
        }
        // Swept cells must be open from the very beginning.
        if let Some(last_closed) = self.at_sweep(transit).and_then(|swept| swept.timetable.closed_during(begins, ends))
        {
            return last_closed + 1;
        }
        if self.passes_through_a_guard(transit, begins) { begins + 1 } else { begins }
    }

    fn sweep_safe_until(&mut self, transit: &Transit, tick: Tick) -> Tick {
        if self.is_calm_move(transit) {
            return Tick::NEVER;
        }
        self.at_sweep(transit).map_or(Tick::NEVER, |swept| swept.timetable.open_until(tick))
    }

    fn whole_period(&self) -> u64 {
        self.whole_period
    }

    #[inline]
    fn period(&mut self, pose: Pose) -> Option<u64> {
        if self.is_calm(pose) { None } else { self.at_pose(pose).period }
    }

    fn period_of_move(&mut self, transit: &Transit) -> u64 {
        if self.is_calm_move(transit) {
            return self.clock.door_period();
        }
        let of_cells = self.at_pose(transit.to).period.or_else(|| self.at_sweep(transit)?.period);
        of_cells.unwrap_or(self.clock.door_period())
    }

    fn repeats(&self) -> &Repeats {
        &self.repeats
    }

    fn bytes(&self) -> usize {
        let indices = self.of_pose.bytes() + bytes_of_map(&self.of_sweep) + bytes_of_map(&self.of_sources);
        indices + bytes_of(&self.timetables) + self.heap_bytes
    }
}
