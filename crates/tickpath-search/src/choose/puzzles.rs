//! What a level that reacts gets beyond the search of any other, and when it is worth its dearer tables.

use crate::engine::Engine;
use crate::items::{PoseBound, Whereabouts};
use crate::puzzles::blocks::{self, Blocks};
use crate::puzzles::dead_ends::{self, Liveness};
use crate::puzzles::{FastestPlans, FlagBound, PartsBound, counting, glides, known_flags, pushes};
use crate::request::{Attempt, Found, Job, Route};
use crate::space::Parts;
use crate::timed::strolls::{self, Strolls};
use crate::timed::walks::{self, Walks};
use crate::timed::{ByDistances, ByGeometry, ClockSchedule, Cutoffs, Guide, Itinerary};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, Mechanisms, Rules};

use super::clock::{ZONES, changing};
use super::orders::{MOST_KEYS_TESTED, can_guide, table_stops_each};
use super::poses::search_poses;
use super::tours::BOUND;

/// The table of flags doubles with each flag, so it leaves out those that do not fit.
const MOST_FLAG_ENTRIES: u64 = 1 << 23;
/// A state costs about as much as so many of its entries, and it is made once the search has cost as much as it will.
const FLAG_ENTRIES_PER_STATE: u64 = 4;
/// Each walk from a state is tried, so with more ends than this they are no quicker than single moves.
const MOST_WALK_ENDS: usize = 1 << 11;
/// Each site of the walks costs a flood, and so many take as long as a state for each pose.
const FLOODS_IN_A_PASS: u64 = 32;
/// On a rink, at least one cell in so many is ice.
const CELLS_PER_ICE_OF_A_RINK: u64 = 8;
/// A first search has a state for each pose, and at least so many. That is enough for most levels.
const LEAST_FIRST_STATES: u64 = 1 << 13;

/// The tables of pushes to each target, plate or hole have so many entries in all.
const MOST_PUSH_ENTRIES: u64 = 1 << 26;
/// Each set of plates costs a flood.
const MOST_DOORWAYS: usize = 8;
/// A look at the whole map for each state pays only on a small one, of which a good part is tolls or crumbles.
const MOST_GROUND_CELLS: u64 = 1 << 12;
const CELLS_PER_CHANGING_CELL: u64 = 8;
/// It lists each move from each cell.
const MOST_GROUND_LINKS: u64 = 1 << 17;

/// The bounds that are worth having from the first state.
pub(super) fn first_bound<'a>(job: Job<'a>, parts: &'a Parts) -> Result<PartsBound<'a>, Limit> {
    let mut bound = PartsBound::new(job, parts, MOST_PUSH_ENTRIES)?;
    let Mechanisms { tokens, holes, .. } = &*parts.mechanisms;
    let changing = holes.crumbling.len() + tokens.iter().map(|own| own.tolls.len()).sum::<u64>();
    let is_thick = || changing * CELLS_PER_CHANGING_CELL >= job.space.terrain.floor().count();
    let cells = job.space.bounds().area();
    let fits = cells <= MOST_GROUND_CELLS && cells * job.space.gait.moves.len() as u64 <= MOST_GROUND_LINKS;
    if changing > 0 && fits && Engine::Ground.is_chosen(is_thick) {
        Engine::Ground.note_run();
        bound.add_ground()?;
    }
    if is_small(job) {
        add_demands(job, &mut bound)?;
    }
    Ok(bound)
}

/// Adds the bounds that see where crates must go, if there are any.
pub(super) fn add_demands(job: Job<'_>, bound: &mut PartsBound<'_>) -> Result<bool, Limit> {
    let has_any =
        job.request.rules.contains(Rules::CRATES) && Engine::Demands.is_on() && bound.add_demands(MOST_DOORWAYS)?;
    has_any.then(|| Engine::Demands.note_run());
    Ok(has_any)
}

/// The answer from a search that takes only one kind of part, and little else.
pub(super) fn by_one_kind(job: Job<'_>, best: &mut Option<Found>) -> Result<Attempt<Option<Found>>, Limit> {
    let Some(parts) = job.parts() else { return Ok(Attempt::NotForMe) };
    // Elsewhere the floods and the estimates spare a search most of the map.
    let is_a_rink = || parts.floor.rules().ice.len() * CELLS_PER_ICE_OF_A_RINK >= job.space.terrain.floor().count();
    if job.request.rules.contains(Rules::ICE) && Engine::Glides.is_chosen(is_a_rink) {
        return glides::solve(job, parts);
    }
    pushes::solve(job, parts, &super::pushes::tuning(), best)
}

/// Whether holding more never does harm. A lock can be what stops a slide, a crate, a piece or a chaser.
pub(super) fn are_keys_harmless(job: Job<'_>) -> bool {
    let rules = job.request.rules;
    let stops_things = rules.contains(Rules::KEYS) && rules.intersects(Rules::SLIDING_CRATES | Rules::PIECES);
    if stops_things || rules.intersects(Rules::CHASERS | Rules::UNUSED_ITEM) {
        return false;
    }
    let is_at_stake = rules.contains(Rules::KEYS) && rules.intersects(Rules::MOVING_FLOOR);
    !(is_at_stake && job.parts().is_some_and(|parts| parts.floor.can_meet(&job.space.items.locks)))
}

/// Whether there are crates or pieces, and every plan is one without them too: none has a goal, holds a plate or stops a
/// slide.
pub(super) fn are_crates_only_in_the_way(job: Job<'_>) -> bool {
    const TAKES: Rules = Rules::of(&[
        Rules::GROUND,
        Rules::TASK,
        Rules::CLOCK,
        Rules::EFFECTS,
        Rules::CIRCUIT,
        Rules::TOKENS,
        Rules::ANY_CRATES,
        Rules::PIECES,
    ]);
    let matter = |parts: &Parts| parts.mechanisms.circuit.held_flags() != 0 || parts.mechanisms.have_a_goal();
    let rules = job.request.rules;
    rules.intersects(Rules::CRATES | Rules::PIECES) && TAKES.contains(rules) && !job.parts().is_some_and(matter)
}

fn floor_poses(job: Job<'_>) -> u64 {
    job.space.terrain.floor().count() * job.space.gait.facings.len() as u64
}

/// Whether a flood of the map costs next to nothing.
pub(super) fn is_small(job: Job<'_>) -> bool {
    floor_poses(job) <= LEAST_FIRST_STATES
}

pub(super) fn first_states(job: Job<'_>) -> u64 {
    let is_forced = [Engine::FlagTable, Engine::Walks, Engine::Crateless].into_iter().any(Engine::is_forced);
    if is_forced { 0 } else { floor_poses(job).max(LEAST_FIRST_STATES) }
}

/// The flags of a table, with the states after which it is worth making, unless it would tell nothing.
pub(super) fn flags_due(job: Job<'_>) -> Option<(Vec<usize>, u64)> {
    let flags = known_flags(job, job.parts()?, MOST_FLAG_ENTRIES);
    let states =
        if Engine::FlagTable.is_forced() { 0 } else { (floor_poses(job) << flags.len()) / FLAG_ENTRIES_PER_STATE };
    (!flags.is_empty() && Engine::FlagTable.is_on()).then_some((flags, states))
}

/// The search of a small board of pieces, if it is valid.
pub(super) fn blocks_due(job: Job<'_>, haste: u64) -> Result<Option<Box<dyn Blocks + '_>>, Limit> {
    let Some(parts) = job.parts().filter(|_| Engine::Blocks.is_on()) else { return Ok(None) };
    Ok(blocks::search(job, parts, haste)?.inspect(|_| Engine::Blocks.note_run()))
}

/// The strolls, if they are valid. Without crates the walks are quicker.
pub(super) fn strolls_due(job: Job<'_>) -> Result<Option<Box<dyn Strolls + '_>>, Limit> {
    let suits = strolls::TAKES.contains(job.request.rules) && job.request.rules.contains(Rules::CRATES);
    let Some(parts) = job.parts().filter(|_| suits && Engine::Strolls.is_on()) else { return Ok(None) };
    Ok(strolls::strolls(job, parts)?.inspect(|_| Engine::Strolls.note_run()))
}

/// The walks, with the states after which they are worth their floods, if they are valid.
pub(super) fn walks_due(job: Job<'_>) -> Result<Option<(Walks<'_>, u64)>, Limit> {
    if !(walks::TAKES.contains(job.request.rules) && are_keys_harmless(job) && Engine::Walks.is_on()) {
        return Ok(None);
    }
    let Some(walks) = Walks::new(job, search_poses, MOST_WALK_ENDS)? else { return Ok(None) };
    let states = floor_poses(job) * walks.site_count() as u64 / FLOODS_IN_A_PASS;
    Ok(Some((walks, if Engine::Walks.is_forced() { 0 } else { states })))
}

/// Hands the best guide that there is to a search that will be long. There is none if walls leave no plan.
fn guided<T>(job: Job<'_>, search: impl FnOnce(&mut dyn Guide) -> Result<T, Limit>) -> Result<Option<T>, Limit> {
    let Some(places) = &Whereabouts::new(job, MOST_KEYS_TESTED)? else { return Ok(None) };
    let guide: &mut dyn Guide = if places.necessary.is_empty() {
        &mut Itinerary::to_the_goal(job, places)?
    } else if can_guide(job, places) {
        let stops_each = table_stops_each(job, places).map(|_| 1);
        &mut ByDistances::new(job, PoseBound::new(job, places, stops_each, &BOUND)?, Cutoffs::none(places.necessary))?
    } else {
        &mut ByGeometry::new(job.space, job.request)
    };
    let Some(parts) = job.parts() else { return search(guide).map(Some) };
    let mut bound = first_bound(job, parts)?;
    if !is_small(job) {
        add_demands(job, &mut bound)?;
    }
    bound.flags = flags_due(job).map(|(flags, _)| FlagBound::new(job, parts, flags)).transpose()?;
    search(&mut bound.with(guide)).map(Some)
}

/// How many fastest plans there are. `ticks` is the level's answer.
pub(crate) fn count_plans(job: Job<'_>, clock: &Clock, ticks: u64) -> Result<u64, Limit> {
    let clock = &changing(job, clock);
    let schedule = &mut ClockSchedule::new(clock, job.space, &ZONES, job.budget)?;
    Ok(guided(job, |guide| counting::count_plans(job, schedule, guide, ticks))?.unwrap_or(0))
}

/// The same plans as a graph.
pub(crate) fn fastest_plans(job: Job<'_>, clock: &Clock, ticks: u64) -> Result<Option<FastestPlans>, Limit> {
    let clock = &changing(job, clock);
    let schedule = &mut ClockSchedule::new(clock, job.space, &ZONES, job.budget)?;
    guided(job, |guide| FastestPlans::new(job, schedule, guide, ticks))
}

/// The quickest way to get stuck. `still` is the same job without its clock, and has a plan.
pub(crate) fn dead_end(job: Job<'_>, clock: &Clock, still: Job<'_>) -> Result<Option<Route>, Limit> {
    if dead_ends::can_always_go_back(still)? {
        return Ok(None);
    }
    let search = |guide: &mut dyn Guide| {
        let mut liveness = Liveness::new(still, guide)?;
        let mut under = |job: Job<'_>, clock: &Clock| {
            dead_ends::dead_end(job, &mut ClockSchedule::new(clock, job.space, &ZONES, job.budget)?, &mut liveness)
        };
        // With no clock there are fewer states to go through, and a clock adds no way to get stuck.
        match under(still, &Clock::default())? {
            Some(_) if !clock.is_empty() => under(job, &changing(job, clock)),
            route => Ok(route),
        }
    };
    Ok(guided(still, search)?.flatten())
}
