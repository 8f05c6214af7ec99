//! Several bodies on one map.
//!
//! | files | hold |
//! |---|---|
//! | `roads`, `task`, `times`, `agent`, `problem` | the fleet, prepared: each body on the map, and each agent's estimate |
//! | `step`, `path`, `reservations` | the cells that plans hold |
//! | `among_others`, `router` | those as a schedule, and one agent's fastest way through them |
//! | `crowd`, `first_plan` | some plan, or the proof that there is none |
//! | `improver` | a better plan |
//! | `joint`, `proof` | a higher bound |
//! | `rounds` | the sharing of work between those last two |
//! | `shift` | a fleet that is given jobs as time passes |

mod agent;
mod among_others;
mod crowd;
mod first_plan;
mod improver;
mod joint;
mod path;
mod problem;
mod proof;
mod reservations;
mod roads;
mod rounds;
mod router;
pub(crate) mod shift;
mod step;
mod task;
mod times;
mod tuning;

use std::cell::OnceCell;
use std::sync::Arc;

use first_plan::FirstPlan;
use first_plan::by_priority::ByPriority;
use first_plan::second_start::second_start;
use first_plan::shared_goals::SharedGoals;
pub(crate) use first_plan::{Jam, JamKind};
use path::Path;
use problem::{Preparation, Problem, field_entries};
use roads::{BodyKind, Roads};
use rounds::Rounds;
pub(super) use tuning::FleetTuning;

use super::budget::Budget;
use super::engine::Engine;
use super::request::to_plan::to_plan;
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::Fleet;

pub(crate) enum Verdict {
    /// A plan for each agent. They are the fastest unless a limit came.
    Plans(Vec<Plan>, Option<Limit>),
    /// A limit came before any plan. These agents had found no way, the worst first, each with where.
    Stuck(Limit, Vec<(usize, Cell)>),
    /// This agent has no plan even alone.
    Stranded(usize),
    Jammed(Jam),
}

/// The budget's score has the lower bound afterwards.
pub(super) fn solve(fleet: &Fleet, tuning: &FleetTuning, budget: &Budget<'_>) -> Result<Verdict, Limit> {
    budget.check()?;
    let bodies = BodyKind::all(fleet);
    let kinds = Roads::of_all(&bodies, tuning.most_poses, budget)?;
    // Where agents seldom meet, geometry is guide enough, and the map need not be measured for each.
    let has_items = fleet.agents().any(|(_, world)| !world.items.needed().is_empty());
    let is_sparse = !has_items && kinds[0].cell_count() >= tuning.cells_per_lonely_agent * fleet.agents.len();
    let can_measure = !Engine::Unmeasured.is_chosen(|| field_entries(fleet, &kinds) > tuning.most_field_entries);
    let mut is_measured = can_measure && !Engine::FleetGlance.is_chosen(|| is_sparse);
    loop {
        let problem = &match Problem::prepare(fleet, &kinds, is_measured, tuning, budget)? {
            Preparation::Ready(problem) => problem,
            Preparation::Stranded(agent) => return Ok(Verdict::Stranded(agent)),
        };
        budget.score.raise_bound(problem.total(problem.agents.iter().map(|agent| agent.least)));
        if is_measured || !can_measure {
            return search(fleet, problem, budget);
        }
        Engine::FleetGlance.note_run();
        let will_do = |ticks: u64| ticks <= budget.score.bound() || budget.is_near_enough(ticks);
        let glanced = ByPriority::new(problem, budget).run(problem.work_of_a_glance())?;
        if let Some(paths) = glanced.filter(|paths| will_do(problem.ticks_of(paths))) {
            return Ok(verdict(fleet, problem, &paths, Some(Limit::Within), budget));
        }
        is_measured = true;
    }
}

fn search(fleet: &Fleet, problem: &Problem<'_>, budget: &Budget<'_>) -> Result<Verdict, Limit> {
    let mut shared_goals = SharedGoals::of(fleet, problem, budget)?;
    if let Some(jam) = shared_goals.jam.take() {
        return Ok(Verdict::Jammed(jam));
    }
    budget.score.raise_bound(shared_goals.bound(problem));
    // A time limit here comes again at once, and the fleet can do without what does not fit in memory.
    let every_order = || budget.check().and_then(|()| problem.with_every_order(fleet, budget)).unwrap_or(None);
    let once = OnceCell::new();
    let whole = || once.get_or_init(every_order).as_ref();
    let mut by_priority = ByPriority::new(problem, budget);
    let assigned = shared_goals.first_plan(problem, budget)?;
    let assigned = assigned
        .map(|paths| FirstPlan::Paths(second_start(&mut by_priority, &paths, problem, budget).unwrap_or(paths)));
    let first = match assigned.map_or_else(|| first_plan::first_plan(&mut by_priority, problem, whole, budget), Ok) {
        Ok(FirstPlan::Paths(paths)) => paths,
        Ok(FirstPlan::Jammed(jam)) => return Ok(Verdict::Jammed(jam)),
        Err(limit) => return Ok(Verdict::Stuck(limit, by_priority.stuck())),
    };
    drop(by_priority);
    budget.score.note_best(problem.ticks_of(&first));
    let mut rounds = Rounds::new(problem, budget.settling(whole), first, budget);
    let limit = budget.settling(|| rounds.run()).err();
    Ok(verdict(fleet, problem, &rounds.team.best, limit, budget))
}

/// A limit counts only if the paths are not proved fastest.
fn verdict(
    fleet: &Fleet,
    problem: &Problem<'_>,
    paths: &[Arc<Path>],
    limit: Option<Limit>,
    budget: &Budget<'_>,
) -> Verdict {
    let ticks = problem.ticks_of(paths);
    budget.score.note_best(ticks);
    let limit = limit.filter(|_| budget.score.bound() < ticks);
    let limit = limit.map(|limit| if budget.is_near_enough(ticks) { Limit::Within } else { limit });
    let plan_of = |path: &Arc<Path>| {
        to_plan(&path.route(), &fleet.agents[path.agent].world, problem.agents[path.agent].job(budget))
    };
    Verdict::Plans(paths.iter().map(plan_of).collect(), limit)
}
