//! The order in which engines are tried on a whole job.

use crate::engine::Engine;
use crate::items::{PoseBound, Whereabouts, tour};
use crate::puzzles::{FlagBound, PartsBound};
use crate::request::{Attempt, Found, Halt, Job, Request, Standing, Want};
use crate::space::{Area, Board, PoseGraph};
use crate::timed::rim::{self, Rim};
use crate::timed::{
    ByDistances, ByGeometry, ClockSchedule, Cutoffs, Guide, IntervalSearch, Itinerary, OrderSearch, Pass, TickPlanes,
    Walks, openings, parts, replay,
};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, ItemSet, NEVER, Rules};

use super::clock::{ZONES, changing};
use super::orders::{
    ITEMS_OF_A_QUICK_PROOF, MOST_KEYS_TESTED, ORDERS, POSES_FOR_A_GOOD_TREE, STOPS_OF_A_GOOD_TABLE,
    TURNS_BEFORE_A_FALLBACK, can_guide, find_first_orders, has_plain_jobs, is_distance_all, list_orders,
    table_stops_each,
};
use super::poses::{direct_trip, search_poses};
use super::puzzles::{
    add_demands, are_crates_only_in_the_way, are_keys_harmless, blocks_due, by_one_kind, first_bound, first_states,
    flags_due, is_small, strolls_due, walks_due,
};
use super::tours::{BOUND, has_dear_searches, most_tour_width, solve_by_legs};

/// Runs the fastest engine that is valid for the job. A plan found before a limit is left in `best`.
pub(crate) fn solve(job: Job<'_>, clock: &Clock, best: &mut Option<Found>) -> Result<Option<Found>, Limit> {
    job.budget.check()?;
    let clock = &changing(job, clock);
    if tour::TAKES.contains(job.request.rules_under(clock))
        && Engine::Legs.is_chosen(|| job.request.errands.relevant.is_empty() || !has_dear_searches(job))
        && let Attempt::Done(found) = solve_by_legs(job, most_tour_width(job), best)?
    {
        return Ok(found);
    }
    if let Attempt::Done(found) = by_one_kind(job, best)? {
        return Ok(found);
    }
    let schedule = ClockSchedule::new(clock, job.space, &ZONES, job.budget)?;
    let bound = job.parts().map(|parts| first_bound(job, parts)).transpose()?;
    let halt = Attempts { job, standing: Standing { job, best }, clock, schedule, bound, rim: None }.run();
    match halt {
        Err(Halt::Settled) => Ok(best.take()),
        Err(Halt::Limit(limit)) => Err(limit),
        Ok(()) => unreachable!("the last attempt leaves nothing out"),
    }
}

const TICK_PLANES: TickPlanes = TickPlanes {
    // Each tick of an act is one more pass over the planes of each move.
    longest_act: 16,
    // Each item can double the planes of a tick.
    most_items: 12,
    // By then it has run for seconds, and the safe intervals, which skip waits, have the better chance.
    most_ticks: 1 << 16,
    most_work: 1 << 33,
    most_bytes: 1 << 30,
    // Making frames twice is quicker than fetching them from beyond the processor's cache.
    kept_bytes: 32 << 20,
    chapter: 64,
};

/// The tick planes pay where there are at least so many gates and guards, and one to every so many words of a plane.
const HAZARDS_OF_A_BUSY_CLOCK: usize = 16;
const WORDS_PER_HAZARD: usize = 16;
/// They pass over a plane for each cell of each move, so the body must be small.
const CELLS_OF_ALL_MOVES: u64 = 1024;

/// A glance may take this many states. With at most one item geometry is a fair guide, so it may also take a share of
/// the poses: about what working out distances would cost.
const STATES_OF_A_GLANCE: u64 = 1 << 10;
const POSES_PER_GLANCED_STATE: u64 = 16;
/// Beyond so many poses, distances take too much memory.
pub(super) const MOST_POSES: u64 = 1 << 27;
/// The passes that find a plan to fall back on follow so many sets of items of each size, for at most so many states.
const NARROW_PASSES: [usize; 2] = [1, 8];
const STATES_OF_A_NARROW_PASS: u64 = 1 << 22;
/// A period or a wait beyond this may be why a search is long, so easier clocks are tried: so many, each for so many
/// checks of its limits.
const LONG_PERIOD: u64 = 1 << 10;
const MOST_PARTS: usize = 16;
const CHECKS_FOR_A_PART: u64 = 512;
/// A tour that ignores the clock is only a first try, and gets about a tenth of a second.
const CHECKS_FOR_A_BYPASS: u64 = 1024;
/// It ignores releases too, and then waits for them. No wait mends a plan that carries too much.
const BYPASS_TAKES: Rules =
    Rules::of(&[Rules::GROUND, Rules::TASK, Rules::RELEASES, Rules::CLOCK, Rules::MECHANISMS, Rules::RAMPS]);
/// A level without its crates gets about a second.
const CHECKS_WITHOUT_CRATES: u64 = 1 << 13;

/// With no more items than this, a puzzle's time goes on its parts, and to try orders would only repeat that.
const FEW_ITEMS_OF_A_PUZZLE: usize = 4;
/// A puzzle that is not proved at once gets a plan to fall back on, from a search that heads for the end.
const HASTE_FOR_ANY_PLAN: u64 = 400;
/// One with many states gets more such searches, each with less haste. A proof is tried before them: briefly where a
/// limit is set, and otherwise for some seconds.
const STATES_OF_A_QUICK_PROOF: u64 = 1 << 18;
const STATES_OF_A_PATIENT_PROOF: u64 = 1 << 22;
const HASTES: [u64; 3] = [2000, HASTE_FOR_ANY_PLAN, 100];
const STATES_OF_A_HASTY_PASS: u64 = 1 << 18;

/// A state from which the body strolls takes as long as so many others.
const STATES_PER_STROLL: u64 = 8;

/// A state of the search takes as long as this many numbers of the graph do in a search for distances.
const POSES_PER_COARSE_STATE: u64 = 4;

/// The flood to the rim pays if at most one move in this many poses touches danger.
const POSES_PER_RISKY_MOVE: u64 = 8;

/// Goes from cheap attempts to dear ones, and ends with a search that only a limit stops.
struct Attempts<'a> {
    job: Job<'a>,
    standing: Standing<'a>,
    clock: &'a Clock,
    schedule: ClockSchedule<'a>,
    /// There is one if the level reacts.
    bound: Option<PartsBound<'a>>,
    /// Once this is known, searches begin on it.
    rim: Option<Rim>,
}

impl<'a> Attempts<'a> {
    fn run(&mut self) -> Result<(), Halt> {
        let job = self.job;
        let errands = &job.request.errands;
        if let Some(mut exact) = blocks_due(job, 0)? {
            return self.search_many_states(|attempts, haste, states| {
                let mut hasty = if haste > 0 { blocks_due(job, haste)? } else { None };
                let (found, bound) = hasty.as_mut().unwrap_or(&mut exact).go_on(states, attempts.standing.ceiling())?;
                attempts.standing.offer(found)?;
                attempts.standing.raise(bound)
            });
        }
        if Engine::TickPlanes.is_chosen(|| is_busy(job, self.clock))
            && let Attempt::Done(found) = TICK_PLANES.run(job, self.clock, &mut self.schedule)?
        {
            Engine::TickPlanes.note_run();
            return self.standing.settle(found);
        }
        let poses = PoseGraph::size_for(&job.space.gait, job.space.bounds().size());
        let has_obstacles = self.clock.has_hazards() || job.parts().is_some();
        // Beside shortcuts it gives no bound, and the rim has as good a plan unless there are items.
        let is_worth_it = !job.space.has_shortcuts() || !errands.relevant.is_empty();
        let can_bypass =
            has_obstacles && is_worth_it && BYPASS_TAKES.contains(job.request.rules) && Engine::Bypass.is_on();
        let untimed = if can_bypass { self.ignore_the_obstacles()? } else { None };
        if rim::TAKES.contains(job.request.rules) && Engine::Rim.is_on() {
            match self.keep_clear(poses / POSES_PER_RISKY_MOVE) {
                // The calm way may end after the last tick, and another before it.
                Ok(()) | Err(Halt::Limit(Limit::Ticks)) => {}
                halt => halt?,
            }
        }

        let by_geometry = &mut ByGeometry::new(job.space, job.request);
        if Engine::Glance.is_on() {
            Engine::Glance.note_run();
            let share = if errands.relevant.len() > 1 { 0 } else { poses / POSES_PER_GLANCED_STATE };
            self.search(by_geometry, Pass { states: STATES_OF_A_GLANCE + share, ..Pass::FULL })?;
        }
        if poses > MOST_POSES {
            self.standing.raise(if job.space.has_shortcuts() || is_within_reach(job)? { 0 } else { NEVER })?;
            return self.search_every_order(by_geometry);
        }

        let Some(places) = &Whereabouts::new(job, MOST_KEYS_TESTED)? else { return self.standing.settle(None) };
        if errands.relevant.is_empty() {
            return self.search_every_order(&mut Itinerary::to_the_goal(job, places)?);
        }
        self.search_with_items(places, untimed)
    }

    /// The orders give a plan and a bound. The proof comes from them, or from a search of every order at once,
    /// whichever has the better chance; and where that is in doubt, they take turns.
    fn search_with_items(&mut self, places: &Whereabouts<'_>, untimed: Option<Found>) -> Result<(), Halt> {
        let Self { job, clock, .. } = *self;
        let can_guide = can_guide(job, places);
        let table_stops = table_stops_each(job, places).filter(|_| can_guide);
        let has_good_table = table_stops.is_some_and(|each| each >= STOPS_OF_A_GOOD_TABLE.min(places.most_poses()));
        let is_untimed = tour::TAKES.contains(job.request.rules_under(clock));
        let is_table_exact = is_untimed && is_distance_all(job) && places.needs.iter().all(|needs| needs.is_empty());
        // No listing of orders sees a lever, so a puzzle always goes on to the search of every order.
        let has_few_poses = places.most_poses() <= POSES_FOR_A_GOOD_TREE || job.parts().is_some();
        let has_good_tree = can_guide && has_few_poses && !is_table_exact && !has_plain_jobs(job);
        let is_long_for_a_table =
            places.necessary.len() > ITEMS_OF_A_QUICK_PROOF && places.most_poses() > POSES_FOR_A_GOOD_TREE;
        let suits_orders = || job.parts().is_none() || places.necessary.len() > FEW_ITEMS_OF_A_PUZZLE;
        let has_orders = Engine::Orders.is_chosen(suits_orders) && are_keys_harmless(job);
        let lists_orders = has_orders && !has_good_table && !places.necessary.is_empty();

        if table_stops.is_some() && Engine::Coarse.is_chosen(|| has_dear_searches(job)) {
            self.try_coarse_table(places)?;
        }
        let orders = &mut OrderSearch::new(&mut self.standing, &mut self.schedule, places, &ORDERS);
        if has_orders {
            find_first_orders(orders, clock, untimed, !has_good_table || is_long_for_a_table)?;
        }
        if lists_orders && Engine::Branching.is_forced() {
            list_orders(orders, clock, None, 1)?;
        } else if lists_orders && !has_good_tree {
            list_orders(orders, clock, None, u32::MAX)?;
        }
        if !can_guide {
            return self.search_every_order(&mut ByGeometry::new(job.space, job.request));
        }
        let guide = &mut ByDistances::new(job, PoseBound::new(job, places, table_stops, &BOUND)?, orders.cutoffs())?;
        if lists_orders && has_good_tree {
            list_orders(orders, clock, Some(guide), TURNS_BEFORE_A_FALLBACK)?;
        }
        let was_tour_cut_short = is_untimed && Engine::Legs.is_on() && most_tour_width(job) < usize::MAX;
        if was_tour_cut_short && let Attempt::Done(found) = solve_by_legs(job, usize::MAX, self.standing.best)? {
            return self.standing.settle(found);
        }
        self.search_every_order(guide)
    }

    /// Searches every order at once, by a table with one stop for each item, for about as long as that table takes.
    fn try_coarse_table(&mut self, places: &Whereabouts<'_>) -> Result<(), Halt> {
        Engine::Coarse.note_run();
        let job = self.job;
        let cutoffs = Cutoffs::none(places.necessary);
        let guide = &mut ByDistances::new(job, PoseBound::new(job, places, Some(1), &BOUND)?, cutoffs)?;
        let states = places.graph.len() as u64 * places.necessary.len() as u64 / POSES_PER_COARSE_STATE;
        self.search(guide, Pass { states, ..Pass::FULL })?;
        // That was too long for a proof, so find a plan at least.
        self.search(guide, Pass { sets: Some(1), states, ..Pass::FULL })
    }

    /// The fastest plan that ignores gates, guards and parts is often a plan once it waits where it must. Unless the
    /// floor has shortcuts, it is a bound too.
    fn ignore_the_obstacles(&mut self) -> Result<Option<Found>, Halt> {
        Engine::Bypass.note_run();
        let job = self.job;
        let has_items = !job.request.errands.relevant.is_empty();
        let request = &Request { want: Want::Plan, ..job.request.without_parts() };
        let budget = &if has_items { job.budget.aside_for(CHECKS_FOR_A_BYPASS) } else { job.budget.aside() };
        let easier = Job { request, budget, ..job };
        let mut unproved = None;
        let Ok(Attempt::Done(untimed)) = solve_by_legs(easier, most_tour_width(job), &mut unproved) else {
            job.budget.check()?;
            return self.offer_if_legal(unproved.as_ref()).map(|()| None);
        };
        if !job.space.has_shortcuts() {
            let ticks = untimed.as_ref().map_or(NEVER, |found| found.ticks);
            self.standing.raise(ticks)?;
            self.standing.raise(openings::at_the_goal(job, &mut self.schedule, ticks)?)?;
        }
        self.offer_if_legal(untimed.as_ref())?;
        Ok(untimed)
    }

    /// Plays the plan of another level in this one.
    fn offer_if_legal(&mut self, found: Option<&Found>) -> Result<(), Halt> {
        let Some(found) = found else { return Ok(()) };
        self.standing.offer(replay::with_waits(self.job, &mut self.schedule, &found.route)?)
    }

    /// Finds the fastest plan that never touches a gate, a guard or a part, and the rim from which any other must.
    fn keep_clear(&mut self, most_risky_moves: u64) -> Result<(), Halt> {
        let job = self.job;
        let calm = calm_board(job, &self.schedule)?.filter(|calm| calm.fits(job.request.start));
        let Some(calm) = calm else { return Ok(()) };
        let budget = &job.budget.aside();
        self.standing.offer(direct_trip(Job { budget, ..job }, calm)?)?;
        self.standing.raise(ByGeometry::new(job.space, job.request).ticks(job.request.start, &job.request.held))?;
        let most_moves = if Engine::Rim.is_forced() { u64::MAX } else { most_risky_moves };
        self.rim = Rim::flood(job, calm, search_poses, most_moves, self.standing.ceiling())?;
        self.rim.iter().for_each(|_| Engine::Rim.note_run());
        Ok(())
    }

    fn search(&mut self, guide: &mut dyn Guide, pass: Pass) -> Result<(), Halt> {
        self.search_with(guide, pass, None)
    }

    fn search_with(&mut self, guide: &mut dyn Guide, pass: Pass, walks: Option<Walks<'a>>) -> Result<(), Halt> {
        let strolls = strolls_due(self.job)?;
        let states = if strolls.is_some() { pass.states.div_ceil(STATES_PER_STROLL) } else { pass.states };
        let pass = Pass { ceiling: self.standing.ceiling(), states, ..pass };
        let rim = self.rim.as_ref().filter(|_| walks.is_none() && strolls.is_none());
        let search = |guide: &mut dyn Guide| match rim {
            Some(rim) => IntervalSearch::from_rim(self.job, &mut self.schedule, guide, pass, rim)?.run(),
            None => IntervalSearch::new(self.job, &mut self.schedule, guide, pass)?
                .with_walks(walks)
                .with_strolls(strolls)
                .run(),
        };
        let mut ending = match &self.bound {
            Some(bound) => search(&mut bound.with(guide))?,
            None => search(guide)?,
        };
        if let Some(rim) = rim
            && let Some(calm) = calm_board(self.job, &self.schedule)?
        {
            ending.found = ending.found.map(|rest| rim.complete(self.job, calm, ending.from, rest)).transpose()?;
        }
        self.standing.offer(ending.found)?;
        self.standing.raise(ending.bound)
    }

    /// Searches over every set of items at once.
    fn search_every_order(&mut self, guide: &mut dyn Guide) -> Result<(), Halt> {
        let Self { job, clock, .. } = *self;
        let is_long = clock.period() > LONG_PERIOD || clock.settles() > job.request.tick + LONG_PERIOD;
        let tries_parts = is_long && clock.periods().next().is_some() && !job.budget.is_rationed();
        let needs_a_plan = self.standing.best.is_none() && job.request.errands.relevant.len() > 1;
        if tries_parts {
            try_parts_of_the_clock(&mut self.standing, clock)?;
        }
        // A puzzle's states can multiply without end, and the aids that it may need are still to come.
        let for_a_puzzle = job.parts().map(|_| first_states(job) * job.request.errands.relevant.len() as u64);
        let states = STATES_OF_A_NARROW_PASS.min(for_a_puzzle.unwrap_or(u64::MAX));
        if needs_a_plan && job.parts().is_some() {
            // A detour to a lever is in no estimate. Without a lag, it would be tried after each item in turn.
            self.search(guide, Pass { sets: Some(1), lag: Some(0), states, ..Pass::FULL })?;
        }
        for sets in NARROW_PASSES.into_iter().filter(|_| needs_a_plan) {
            self.search(guide, Pass { sets: Some(sets), states, ..Pass::FULL })?;
        }
        if job.parts().is_some() { self.search_a_puzzle(guide) } else { self.search(guide, Pass::FULL) }
    }

    /// Each place that a crate or a piece can go to multiplies the states. The level with none gives a bound, and often a plan.
    fn leave_the_crates_alone(&mut self, guide: &mut dyn Guide) -> Result<(), Halt> {
        Engine::Crateless.note_run();
        let job = self.job;
        let request = &Request {
            want: Want::Plan,
            rules: job.request.rules - Rules::ANY_CRATES - Rules::PIECES,
            ..job.request.clone()
        };
        let (budget, mut best) = (&job.budget.aside_for(CHECKS_WITHOUT_CRATES), None);
        let (bound, found) = match solve(Job { request, budget, ..job }, self.clock, &mut best) {
            Ok(found) => (found.as_ref().map_or(NEVER, |found| found.ticks), found),
            Err(_) => job.budget.check().map(|()| (budget.score.bound(), best))?,
        };
        self.standing.raise(bound)?;
        self.offer_if_legal(found.as_ref())?;
        self.search(guide, Pass { may_push: false, states: STATES_OF_A_NARROW_PASS, ..Pass::FULL })
    }

    /// Begins again with a dearer aid each time that the search has cost as much as that will.
    fn search_a_puzzle(&mut self, guide: &mut dyn Guide) -> Result<(), Halt> {
        let job = self.job;
        let first = first_states(job);
        self.search(guide, Pass { states: first, ..Pass::FULL })?;
        if self.standing.best.is_none() && job.request.want != Want::Ticks {
            self.search(guide, Pass { states: first, haste: HASTE_FOR_ANY_PLAN, ..Pass::FULL })?;
        }
        let mut spent = first;
        if !is_small(job) && add_demands(job, self.bound.as_mut().expect("the level reacts"))? {
            spent = 0;
        }
        if let Some(((flags, states), parts)) = flags_due(job).zip(job.parts()) {
            if states > spent {
                self.search(guide, Pass { states, ..Pass::FULL })?;
            }
            Engine::FlagTable.note_run();
            self.bound.as_mut().expect("the level reacts").flags = Some(FlagBound::new(job, parts, flags)?);
            spent = 0;
        }
        if are_crates_only_in_the_way(job) && Engine::Crateless.is_on() {
            self.leave_the_crates_alone(guide)?;
        }
        let Some((walks, states)) = walks_due(job)? else {
            return self.search_many_states(|attempts, haste, states| {
                attempts.search(guide, Pass { states, haste, ..Pass::FULL })
            });
        };
        if states > spent {
            self.search(guide, Pass { states, ..Pass::FULL })?;
        }
        Engine::Walks.note_run();
        self.search_with(guide, Pass::FULL, Some(walks))
    }

    /// A plan first, then shorter ones, and then the proof. `search` is given its haste, and the states that it may take.
    fn search_many_states(
        &mut self,
        mut search: impl FnMut(&mut Self, u64, u64) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Job { request, budget, .. } = self.job;
        if request.want != Want::Ticks
            && request.rules.intersects(Rules::CRATES | Rules::PIECES | Rules::CHANGING_HOLES)
        {
            let is_patient = budget.is_open_ended() && request.want == Want::Plan;
            search(self, 0, if is_patient { STATES_OF_A_PATIENT_PROOF } else { STATES_OF_A_QUICK_PROOF })?;
            for haste in HASTES {
                search(self, haste, STATES_OF_A_HASTY_PASS)?;
            }
        }
        search(self, 0, u64::MAX)
    }
}

/// The board on which every part, and every cell that is ever closed, is a wall, unless there are none.
fn calm_board<'a>(job: Job<'a>, schedule: &'a ClockSchedule<'_>) -> Result<Option<&'a Board>, Limit> {
    let quiet = || job.parts().map(|_| job.space.quiet_board(job.budget)).transpose();
    schedule.calm_board().map_or_else(quiet, |calm| Ok(Some(calm)))
}

fn is_busy(job: Job<'_>, clock: &Clock) -> bool {
    let hazards = clock.guards.len() + clock.gates.len();
    let words = job.space.terrain.floor().words().len();
    let cells_of_moves = || job.space.gait.moves.iter().map(|motion| motion.footprint().len()).sum::<u64>();
    hazards >= HAZARDS_OF_A_BUSY_CLOCK
        && hazards * WORDS_PER_HAZARD >= words
        && cells_of_moves() <= CELLS_OF_ALL_MOVES
        && clock.settles() < job.request.tick + TICK_PLANES.most_ticks as u64
}

/// Whether the body could get to every required item and to the goal, if time were no object.
fn is_within_reach(job: Job<'_>) -> Result<bool, Limit> {
    let (area, taken) = Area::with_keys(job.space, job.request.start, ItemSet::EMPTY, job.budget)?;
    Ok(job.request.errands.are_done(taken) && area.has_any_of(&job.request.goal))
}

/// Tries easier clocks, which may prove that there is no plan, or else raise the bound.
fn try_parts_of_the_clock(standing: &mut Standing<'_>, clock: &Clock) -> Result<(), Halt> {
    let job = standing.job;
    let request = &Request { want: Want::Ticks, ..job.request.clone() };
    for part in parts(clock, LONG_PERIOD, MOST_PARTS) {
        let budget = &job.budget.aside_for(CHECKS_FOR_A_PART);
        match solve(Job { request, budget, ..job }, &part, &mut None) {
            Ok(found) => standing.raise(found.map_or(NEVER, |found| found.ticks))?,
            Err(_) => job.budget.check()?,
        }
    }
    Ok(())
}
