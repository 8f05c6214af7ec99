//! The level's clock and the other agents' reservations, as one schedule.

use rustc_hash::FxHashMap;

use super::reservations::{Neighbours, Outlook, ReservationTable};
use super::roads::{CellId, Roads};
use crate::budget::bytes_of_map;
use crate::request::Act;
use crate::space::PoseId;
use crate::timed::{ClockSchedule, Repeats, Schedule, Tick, Transit};
use tickpath_model::world::Pose;

/// To look at so few cells is quicker than to look up what was seen.
const CELLS_OF_A_SMALL_BODY: usize = 6;

/// A stretch of ticks for which no other agent holds any cell of a pose.
#[derive(Clone, Copy)]
struct Vacancy {
    since: u64,
    until: u64,
    /// The cell that ends it.
    first_needed: Option<CellId>,
}

pub(super) struct AmongOthers<'a, 'b> {
    /// There is none if the level has no gates or guards.
    clock: Option<&'b mut ClockSchedule<'a>>,
    door_period: u64,
    roads: &'b Roads<'b>,
    reservations: &'b ReservationTable,
    repeats: Repeats,
    is_small: bool,
    /// The last that was found: of all, and if the body is large for each pose.
    last_vacancy: Option<(PoseId, Vacancy)>,
    vacancies: FxHashMap<PoseId, Vacancy>,
}

impl<'a, 'b> AmongOthers<'a, 'b> {
    /// No two of the reservations collide.
    pub fn new(clock: &'b mut ClockSchedule<'a>, roads: &'b Roads<'b>, reservations: &'b ReservationTable) -> Self {
        Self {
            clock: roads.clock.has_hazards().then_some(clock),
            door_period: roads.clock.door_period(),
            roads,
            reservations,
            repeats: Repeats::new(vec![Tick(reservations.settles().max(roads.clock.settles()))]),
            is_small: roads.most_cells() <= CELLS_OF_A_SMALL_BODY,
            last_vacancy: None,
            vacancies: FxHashMap::default(),
        }
    }

    #[inline(always)]
    fn vacancy(&self, pose: PoseId, tick: u64) -> Option<Vacancy> {
        let known = match self.last_vacancy {
            Some((last, vacancy)) if last == pose => Some(vacancy),
            _ if self.is_small => None,
            _ => self.vacancies.get(&pose).copied(),
        };
        known.filter(|own| (own.since..=own.until).contains(&tick))
    }

    /// That of a pose, where only some of its cells can matter; and whether one of those has just been left.
    #[inline(always)]
    fn outlook(&mut self, pose: PoseId, cells: impl Iterator<Item = CellId>, first: u64, last: u64) -> (Outlook, bool) {
        let (outlook, Neighbours { first_needed, is_just_left }) =
            self.reservations.outlook_and_neighbours(cells, first, last);
        if let Outlook::Open(until) = outlook {
            self.last_vacancy = Some((pose, Vacancy { since: first, until, first_needed }));
            if !self.is_small {
                self.vacancies.extend(self.last_vacancy);
            }
        }
        (outlook, is_just_left)
    }

    #[inline(always)]
    fn outlook_at(&mut self, pose: Pose, tick: Tick) -> Outlook {
        let (roads, pose) = (self.roads, self.roads.graph.id(pose));
        match self.vacancy(pose, tick.0) {
            Some(known) => Outlook::Open(known.until),
            None => self.outlook(pose, roads.covered(pose), tick.0, tick.0).0,
        }
    }

    /// As [`Schedule::postponed`], for the other agents alone.
    #[inline(always)]
    fn postponed_by_others(&mut self, transit: &Transit, begins: u64) -> u64 {
        let (roads, ends) = (self.roads, begins + transit.ticks);
        let [from, to] = [transit.from, transit.to].map(|pose| roads.graph.id(pose));
        let stride = if let Act::Move(motion) = transit.act { Some(roads.stride(motion)) } else { None };
        // A large body keeps hundreds of cells, and the one that is needed first speaks for them all.
        let before = (!self.is_small).then(|| self.vacancy(from, begins)).flatten();
        let (outlook, is_just_left) =
            match before.filter(|own| own.first_needed.is_none_or(|cell| roads.covers(to, cell))).zip(stride) {
                Some((own, stride)) => {
                    self.outlook(to, roads.cells(from, &stride.entered).chain(own.first_needed), begins + 1, ends)
                }
                None => self.outlook(to, roads.covered(to), begins + 1, ends),
            };
        if let Outlook::Closed(last) = outlook {
            return last;
        }
        let Some(stride) = stride else { return begins };
        if let Outlook::Closed(last) = self.reservations.outlook(roads.cells(from, &stride.swept), begins, ends) {
            return last + 1;
        }
        // An agent that trades places with this one has just left its new pose, and is about to take its old one.
        let is_needed =
            || matches!(self.reservations.outlook(roads.cells(from, &stride.left), ends, ends), Outlook::Closed(_));
        let may_trade = transit.ticks == 1 && is_just_left && is_needed();
        let (entered, left) = (roads.cells(from, &stride.entered), roads.cells(from, &stride.left));
        begins + u64::from(may_trade && self.reservations.oncoming(entered, left, begins).next().is_some())
    }
}

impl Schedule for AmongOthers<'_, '_> {
    #[inline(always)]
    fn is_calm(&self, pose: Pose) -> bool {
        let mut cells = self.roads.covered(self.roads.graph.id(pose));
        self.is_small
            && cells.all(|cell| self.reservations.on(cell).is_empty())
            && self.clock.as_ref().is_none_or(|clock| clock.is_calm(pose))
    }

    #[inline(always)]
    fn is_calm_move(&self, transit: &Transit) -> bool {
        let sweeps = || matches!(transit.act, Act::Move(motion) if !self.roads.stride(motion).swept.is_empty());
        self.is_calm(transit.to) && !sweeps()
    }

    #[inline(always)]
    fn safe_until(&mut self, pose: Pose, tick: Tick) -> Tick {
        let Outlook::Open(until) = self.outlook_at(pose, tick) else { unreachable!("the pose is safe at that tick") };
        Tick(until).min(self.clock.as_mut().map_or(Tick::NEVER, |clock| clock.safe_until(pose, tick)))
    }

    fn next_safe(&mut self, pose: Pose, tick: Tick) -> Tick {
        match self.outlook_at(pose, tick) {
            Outlook::Closed(last) => Tick(last + 1),
            Outlook::Open(_) => self.clock.as_mut().map_or(tick, |clock| clock.next_safe(pose, tick)),
        }
    }

    #[inline(always)]
    fn postponed(&mut self, transit: &Transit, tick: Tick) -> Tick {
        let later = self.clock.as_mut().map_or(transit.after_doors(tick), |clock| clock.postponed(transit, tick));
        if later > tick { later } else { Tick(self.postponed_by_others(transit, tick.0)) }
    }

    fn sweep_safe_until(&mut self, transit: &Transit, tick: Tick) -> Tick {
        let Act::Move(motion) = transit.act else { return Tick::NEVER };
        let swept = self.roads.cells(self.roads.graph.id(transit.from), &self.roads.stride(motion).swept);
        let Outlook::Open(until) = self.reservations.outlook(swept, tick.0, tick.0) else {
            unreachable!("the cells are safe at that tick")
        };
        Tick(until).min(self.clock.as_mut().map_or(Tick::NEVER, |clock| clock.sweep_safe_until(transit, tick)))
    }

    fn whole_period(&self) -> u64 {
        self.clock.as_ref().map_or(self.door_period, |clock| clock.whole_period())
    }

    #[inline(always)]
    fn period(&mut self, pose: Pose) -> Option<u64> {
        self.clock.as_mut()?.period(pose)
    }

    #[inline(always)]
    fn period_of_move(&mut self, transit: &Transit) -> u64 {
        self.clock.as_mut().map_or(self.door_period, |clock| clock.period_of_move(transit))
    }

    fn repeats(&self) -> &Repeats {
        &self.repeats
    }

    fn bytes(&self) -> usize {
        self.clock.as_ref().map_or(0, |clock| clock.bytes()) + bytes_of_map(&self.vacancies)
    }
}
