//! Says where a crowd is stuck.

use super::paths::{NOBODY, Window};
use super::work::{Task, Worker};
use tickpath_model::plan::Ending;
use tickpath_model::world::Fleet;

/// It names a task, its robot, and those that stand next to that.
pub(super) fn jam(task: &Task, fleet: &Fleet, workers: &[Worker], window: &Window<'_>) -> Ending {
    let job = task.released.job.name.clone();
    let has_it = |worker: &Worker| worker.tasks.iter().any(|own| own.number == task.number);
    let Some(robot) = workers.iter().position(has_it) else {
        return Ending::Jammed { job, robots: Vec::new(), at: task.stops[0].guide.cell };
    };
    let at = window.floor.cell(window.present(robot).pose);
    let around = window.floor.beside(at).map(|cell| window.holder(cell, 0)).filter(|&other| other != NOBODY);
    let robots = std::iter::once(robot).chain(around.map(usize::from));
    Ending::Jammed { job, robots: robots.map(|robot| fleet.agents[robot].name.clone()).collect(), at }
}
