//! A field from many starts at once, where no doors turn.

use std::ops::ControlFlow;

use crate::plan::Limit;
use crate::search::budget::Budget;
use crate::search::request::answer::Attempt;
use crate::search::request::field::Field;
use crate::search::space::board::Board;
use crate::search::space::distances::{Distances, FARTHEST, Source, UNREACHED};
use crate::search::space::pose_graph::Direction;
use crate::world::Pose;

/// It gives up if some time is too long for the graph's distances. The times that it has written by then are right.
pub(in crate::search) fn fill(
    board: &Board,
    starts: &[Pose],
    field: &mut Field,
    budget: &Budget<'_>,
) -> Result<Attempt<()>, Limit> {
    let graph = board.graph(budget)?;
    let sources = starts.iter().map(|&start| Source::at(graph.id(start)));
    let cover = |id, ticks: u32| {
        if ticks == FARTHEST {
            return ControlFlow::Break(());
        }
        let pose = graph.pose(id);
        field.cover(&board.gait.facings[pose.facing].shape, pose.at, ticks.into());
        ControlFlow::Continue(())
    };
    let horizon = Distances::default().search(graph, Direction::Forward, sources, budget, cover)?;
    Ok(if horizon == UNREACHED { Attempt::Done(()) } else { Attempt::NotForMe })
}
