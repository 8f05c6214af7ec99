//! Several bodies on one map.
//!
//! | files | hold |
//! |---|---|
//! | `roads`, `safe_intervals`, `task`, `problem` | the fleet, prepared: each body's poses and clock, and each agent's distances |
//! | `path`, `reservations`, `router` | the cells that plans hold, and one agent's fastest way through those of the others |
//! | `crowd`, `first_plan` | some plan, or the proof that there is none |
//! | `improver` | a better plan |
//! | `joint`, `proof` | a higher bound |
//! | `rounds` | the sharing of work between those last two |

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
mod safe_intervals;
mod task;
mod tuning;

use first_plan::FirstPlan;
pub use first_plan::Jam;
use first_plan::by_priority::ByPriority;
use first_plan::second_start::second_start;
use problem::{BodyKind, Preparation, Problem, Solver};
use rounds::Rounds;
pub(super) use tuning::FleetTuning;

use super::budget::Budget;
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::Fleet;

pub enum Verdict {
    /// A plan for each agent. They are the fastest unless a limit came.
    Plans(Vec<Plan>, Option<Limit>),
    /// This agent has no plan even alone.
    Stranded(usize),
    Jammed(Jam),
}

/// The budget's score has the lower bound afterwards.
pub(super) fn solve(
    fleet: &Fleet,
    solver: Solver,
    tuning: &FleetTuning,
    budget: &Budget<'_>,
) -> Result<Verdict, Limit> {
    budget.check()?;
    let kinds = BodyKind::all(fleet, budget)?;
    let problem = match Problem::prepare(fleet, &kinds, solver, tuning, budget)? {
        Preparation::Ready(problem) => problem,
        Preparation::Stranded(agent) => return Ok(Verdict::Stranded(agent)),
    };
    budget.score.raise_bound(problem.total(problem.agents.iter().map(|agent| agent.least)));
    // Each search keeps a list for every cell.
    let _lease = budget.lease(problem.cell_count.saturating_mul(size_of::<Vec<()>>()))?;
    let mut by_priority = ByPriority::new(&problem, budget);
    let first = match first_plan::first_plan(&mut by_priority, &problem, budget)? {
        FirstPlan::Paths(paths) => paths,
        FirstPlan::Jammed(jam) => return Ok(Verdict::Jammed(jam)),
    };
    budget.score.note_best(problem.ticks_of(&first));
    let second = budget.settling(|| second_start(by_priority, &first, &problem, budget));
    let mut rounds = Rounds::new(&problem, second.unwrap_or(first), budget);
    let ending = budget.settling(|| rounds.run());
    let ticks = problem.ticks_of(&rounds.best);
    budget.score.note_best(ticks);
    let limit = ending.err().filter(|_| budget.score.bound() < ticks);
    let limit = limit.map(|limit| if budget.is_near_enough(ticks) { Limit::Within } else { limit });
    Ok(Verdict::Plans(problem.agents.iter().zip(&rounds.best).map(|(agent, path)| agent.plan(path)).collect(), limit))
}
