//! What each step of a plan does to a level that reacts.

use crate::request::{Job, Route};
use crate::space::Parts;
use crate::timed::Actions;
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Effects, Limit};

/// One for each row of the route's plan: its start, each wait and each act.
pub(crate) fn effects(job: Job<'_>, parts: &Parts, route: &Route) -> Result<Vec<Effects>, Limit> {
    let (mechanisms, marks) = (&*parts.mechanisms, parts.marks(job.budget)?);
    let mut actions = Actions::for_one_route(job)?;
    let mut now = actions.start(job.request.start);
    let mut tick = job.request.tick;
    let standing = |flags| Effects::new(mechanisms, Vec::new(), Vec::new(), flags);
    let mut effects = vec![standing(actions.flags(now))];
    for step in route.timed(job) {
        if step.begins > tick {
            effects.push(standing(actions.flags(now)));
        }
        let next = actions.step(now, step.act).expect("the route is legal").to;
        let shape = &job.space.gait.facings[next.pose.facing].shape;
        let in_the_way =
            actions.stages.crates_in(now.stage).iter().filter(|&&cell| shape.contains(cell - next.pose.at));
        let pushed = in_the_way.map(|&cell| (cell, cell + (next.pose.at - now.pose.at))).collect();
        let [used_before, used] = [now, next].map(|own| actions.stages.setting(own.stage).used);
        let mut paid: Vec<Cell> = marks.toll_cells(used & !used_before).collect();
        paid.sort_unstable_by_key(|cell| (cell.y, cell.x));
        effects.push(Effects::new(mechanisms, pushed, paid, actions.flags(next)));
        (now, tick) = (next, step.ends);
    }
    Ok(effects)
}
