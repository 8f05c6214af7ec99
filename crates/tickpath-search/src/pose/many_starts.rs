//! A field from many starts at once, where no doors turn.

use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::request::answer::Attempt;
use crate::request::field::Field;
use crate::space::board::Board;
use crate::space::distances::{Distances, FARTHEST, Seed, UNREACHED};
use crate::space::pose_graph::SearchDirection;
use tickpath_model::plan::Limit;
use tickpath_model::world::Pose;

/// It gives up if some time is too long for the graph's distances. The times that it has written by then are right.
pub(crate) fn fill(
    board: &Board,
    starts: &[Pose],
    field: &mut Field,
    budget: &Budget<'_>,
) -> Result<Attempt<()>, Limit> {
    let graph = board.graph(budget)?;
    let sources = starts.iter().map(|&start| Seed::at(graph.id(start)));
    let cover = |id, ticks: u32| {
        if ticks == FARTHEST {
            return ControlFlow::Break(());
        }
        let pose = graph.pose(id);
        field.cover(&board.gait.facings[pose.facing].shape, pose.at, ticks.into());
        ControlFlow::Continue(())
    };
    let horizon = Distances::default().search(graph, SearchDirection::Forward, sources, budget, cover)?;
    Ok(if horizon == UNREACHED { Attempt::Done(()) } else { Attempt::NotForMe })
}
