//! Keeps the state of a search by orders, and offers its steps. `choose` says which to take, and for how long.
//!
//! A plan's **tour** is the ticks until it holds every necessary item, plus the distance from there to the goal with no
//! clock. The table of legs bounds the tour, and the tour bounds the plan. The search is exact because the orders are
//! listed from the shortest tour up, and each that could beat the best plan is searched with every rule.

use rustc_hash::FxHashSet;

use super::itinerary::{Itinerary, in_order};
use crate::budget::Lease;
use crate::engine::Engine;
use crate::items::{
    BranchTuning, Branching, Detail, Event, LegTable, LocalSearch, LocalTuning, TimeWindow, Whereabouts, freight_bound,
    measure,
};
use crate::request::{Halt, Job, Request, Standing};
use crate::timed::guides::Guide;
use crate::timed::safe_intervals::{IntervalSearch, Pass};
use crate::timed::schedule::Schedule;
use tickpath_model::world::{ItemSet, NEVER};

pub(crate) struct OrderTuning {
    pub local: LocalTuning,
    pub branching: BranchTuning,
    /// What an itinerary may spend on being exact.
    pub itinerary_work: usize,
    /// A quick search of an order drops the states that are more than this many items behind the foremost.
    pub lag: usize,
    /// The most states for a search of one order, or for one with no items: so many, and so many more for each pose.
    pub states: u64,
    pub states_for_each_pose: u64,
    /// What listing an order counts as, in the work of the linear program, for each state that its search took.
    pub work_of_a_state: u64,
    /// A cell that stays shut for more than one part in this many of the tour is worth planning round.
    pub long_waits_in_a_tour: u64,
    /// The most searches for the longest tour that is of any use.
    pub probes: u32,
}

/// A table of legs, and the searches over it.
pub(super) struct TourProblem {
    pub table: LegTable,
    pub local: LocalSearch,
    pub phased: Option<Phased>,
    pub branching: Option<Branching>,
    /// The least bound of an order that was listed, but whose search was cut short.
    pub unfinished: u64,
    pub _lease: Lease,
}

/// The items that a tour had better take before all others, and after them.
#[derive(Clone, Copy)]
pub(super) struct FirstAndLast {
    pub first: ItemSet,
    pub last: ItemSet,
}

/// The table in those phases, and the search for a tour of that.
pub(super) struct Phased {
    pub table: LegTable,
    pub local: LocalSearch,
    pub _lease: Lease,
}

pub(crate) struct OrderSearch<'a, 'b, S> {
    pub(super) standing: &'b mut Standing<'a>,
    pub(super) schedule: &'b mut S,
    pub job: Job<'a>,
    pub places: &'b Whereabouts<'b>,
    pub(super) tuning: &'static OrderTuning,
    pub(super) problem: Option<TourProblem>,
    /// The last table that had one stop an item.
    coarse: Option<(LegTable, Lease)>,
    /// The orders that have had a quick search, and those that have no plan below the ceiling.
    followed: FxHashSet<Vec<usize>>,
    exhausted: FxHashSet<Vec<usize>>,
    /// Of the plans below the ceiling, none has a tour shorter than the first, or as long as the second.
    pub(super) shortest_tour: u64,
    pub(super) useless_tour: u64,
    /// The shortest tour that the clock has been asked about.
    pub(super) heeded_tour: Option<u64>,
    pub(super) windows: Vec<TimeWindow>,
    pub(super) phases: Option<FirstAndLast>,
}

impl<'a, 'b, S: Schedule> OrderSearch<'a, 'b, S> {
    pub fn new(
        standing: &'b mut Standing<'a>,
        schedule: &'b mut S,
        places: &'b Whereabouts<'b>,
        tuning: &'static OrderTuning,
    ) -> Self {
        Self {
            job: standing.job,
            standing,
            schedule,
            places,
            tuning,
            problem: None,
            coarse: None,
            followed: FxHashSet::default(),
            exhausted: FxHashSet::default(),
            shortest_tour: 0,
            useless_tour: NEVER,
            heeded_tour: None,
            windows: Vec::new(),
            phases: None,
        }
    }

    pub(super) fn states(&self) -> u64 {
        self.tuning.states + self.tuning.states_for_each_pose * self.places.graph.len() as u64
    }

    /// Notes that no plan below the ceiling has a shorter tour.
    pub fn raise_tour(&mut self, ticks: u64) -> Result<(), Halt> {
        self.shortest_tour = self.shortest_tour.max(ticks);
        self.standing.raise(if ticks >= self.useless_tour { NEVER } else { ticks })
    }

    /// Makes a new table of legs. The search for tours goes on from its best order so far.
    pub fn measure(&mut self, detail: Detail) -> Result<(), Halt> {
        let mut order = None;
        if let Some(TourProblem { table, local, _lease: lease, .. }) = self.problem.take() {
            order = Some(local.order(&table));
            if table.stop_count() == table.groups.len() {
                self.coarse = Some((table, lease));
            }
        }
        let (table, lease) = measure(self.job, self.places, detail, self.coarse.as_ref().map(|(table, _)| table))?;
        let local = LocalSearch::new(&table, &self.tuning.local, order.as_deref());
        let first_bound = table.first_bound().max(freight_bound(&table));
        self.problem =
            Some(TourProblem { table, local, phased: None, branching: None, unfinished: NEVER, _lease: lease });
        self.raise_tour(first_bound)
    }

    /// Looks for a shorter tour, and then for a plan in its order.
    pub fn improve_plan(&mut self, work: u64) -> Result<(), Halt> {
        let Some(TourProblem { table, local, .. }) = &mut self.problem else { return Ok(()) };
        local.improve(table, work, self.job.budget)?;
        let order = table.items_at(local.stops());
        self.follow(&order)
    }

    /// Looks quickly for a good plan in one order.
    pub fn follow(&mut self, order: &[usize]) -> Result<(), Halt> {
        if !self.followed.insert(order.to_vec()) {
            return Ok(());
        }
        self.search_order(order, false, Some(self.tuning.lag))?;
        if self.standing.best.is_none() && self.has_other_keys(order) {
            self.search_order(order, true, Some(self.tuning.lag))?;
        }
        Ok(())
    }

    fn has_other_keys(&self, order: &[usize]) -> bool {
        self.job.request.errands.relevant.len() > order.len()
    }

    /// Returns the states that it took.
    fn search_order(&mut self, order: &[usize], other_keys: bool, lag: Option<usize>) -> Result<u64, Halt> {
        Engine::Orders.note_run();
        let request =
            &Request { errands: in_order(&self.job.request.errands, order, other_keys), ..self.job.request.clone() };
        let guide = &mut Itinerary::new(self.job, self.places, order, self.tuning.itinerary_work)?;
        let (earliest_end, ceiling) = (guide.earliest_end(self.job), self.standing.ceiling());
        if earliest_end >= ceiling {
            self.exhausted.insert(order.to_vec());
            return Ok(guide.poses_touched());
        }
        // Deliveries may cross the map again and again, so that even the plan alone is more states than there are poses.
        let states = self.states().max(guide.poses_touched());
        let pass = Pass { states, lag, ceiling, earliest_end, ..Pass::ASIDE };
        let ending = IntervalSearch::new(Job { request, ..self.job }, self.schedule, guide, pass)?.run()?;
        let states = ending.states + guide.poses_touched();
        self.standing.offer(ending.found)?;
        if ending.bound >= self.standing.ceiling() && (other_keys || !self.has_other_keys(order)) {
            self.exhausted.insert(order.to_vec());
        }
        Ok(states)
    }

    /// Raises the bound by branch and cut, for about so much work or until it has listed so many orders. Returns
    /// whether more of it could raise the bound further.
    pub fn improve_bound(&mut self, work: u64, most_orders: u64) -> Result<bool, Halt> {
        let mut spent = 0;
        let mut orders = 0;
        while spent < work && orders < most_orders {
            let Some(TourProblem { table, local, branching, unfinished, .. }) = &mut self.problem else {
                return Ok(false);
            };
            let branching = match branching {
                Some(branching) => branching,
                None => {
                    branching.insert(Branching::new(table, local.stops(), &self.tuning.branching, self.job.budget)?)
                }
            };
            Engine::Branching.note_run();
            let work_before = branching.work();
            let event = branching.step(table, self.standing.ceiling().min(self.useless_tour), self.job.budget)?;
            spent += branching.work() - work_before;
            let bound = branching.bound();
            let proved = bound.min(*unfinished);
            self.raise_tour(proved)?;
            let order = match event {
                Event::Working => continue,
                Event::Order(order) => order,
                Event::Ended => return Ok(false),
            };
            orders += 1;
            if orders < most_orders && !self.exhausted.contains(&order) {
                spent += self.tuning.work_of_a_state * self.search_order(&order, true, None)?;
            } else {
                self.follow(&order)?;
            }
            if let Some(problem) = self.problem.as_mut().filter(|_| !self.exhausted.contains(&order)) {
                problem.unfinished = problem.unfinished.min(bound);
            }
        }
        Ok(true)
    }

    /// Begins the listing of orders again, so that those whose search was cut short get another.
    pub fn relist(&mut self) {
        if let Some(problem) = self.problem.as_mut().filter(|problem| problem.unfinished < NEVER) {
            problem.branching = None;
            problem.unfinished = NEVER;
        }
    }

    /// Searches every order at once.
    pub fn search_every_order(&mut self, guide: &mut dyn Guide, states: u64) -> Result<(), Halt> {
        let pass = Pass { states, ceiling: self.standing.ceiling(), ..Pass::FULL };
        let ending = IntervalSearch::new(self.job, self.schedule, guide, pass)?.run()?;
        self.standing.offer(ending.found)?;
        self.standing.raise(ending.bound)
    }
}
