//! Gives the planner by priority its chance, after a crowd has found the first plan.
//!
//! A crowd is quick, but each push is a detour. Where there is room, routing the agents in turn wastes far less, and
//! takes less time than an improver would need to mend the crowd's plan.

use std::sync::Arc;

use super::by_priority::ByPriority;
use crate::budget::Budget;
use crate::engine::Engine;
use crate::fleet::path::Path;
use crate::fleet::problem::Problem;

/// A plan that is much better than `first`, if one comes easily. A limit only ends the trying.
pub(crate) fn second_start(
    by_priority: &mut ByPriority<'_>,
    first: &[Arc<Path>],
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Option<Vec<Arc<Path>>> {
    budget.score.note_best(problem.ticks_of(first));
    budget.settling(|| try_to_beat(by_priority, first, problem, budget))
}

fn try_to_beat(
    by_priority: &mut ByPriority<'_>,
    first: &[Arc<Path>],
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Option<Vec<Arc<Path>>> {
    let first_ticks = problem.ticks_of(first);
    if first_ticks <= budget.score.bound() || !Engine::SecondStart.is_on() {
        return None;
    }
    let delay_to_beat = mean_delay(first.iter(), problem) / problem.tuning.second_start_gain;
    // Those that are routed later have more in their way, so the mean only grows.
    while !by_priority.is_struggling() && mean_delay(by_priority.paths(), problem) < delay_to_beat {
        budget.check().ok()?;
        if let Some(paths) = by_priority.run(problem.tuning.second_start_turn).ok()? {
            Engine::SecondStart.note_run();
            return (problem.ticks_of(&paths) < first_ticks).then_some(paths);
        }
    }
    None
}

fn mean_delay<'p>(paths: impl Iterator<Item = &'p Arc<Path>>, problem: &Problem<'_>) -> f64 {
    let mut total = 0.0;
    let mut count: u32 = 0;
    for path in paths {
        total += problem.delay_of(path) as f64;
        count += 1;
    }
    total / f64::from(count.max(1))
}
