//! A field from many starts at once, where no doors turn.

use std::ops::ControlFlow;

use crate::budget::{Budget, Limit};
use crate::request::{Attempt, Field};
use crate::space::{Board, Distances, FARTHEST, Seed, UNREACHED};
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
        field.cover(&board.gait, graph.pose(id), ticks.into());
        ControlFlow::Continue(())
    };
    let horizon = Distances::default().search(&graph.forward(), sources, budget, cover)?;
    Ok(if horizon == UNREACHED { Attempt::Done(()) } else { Attempt::NotForMe })
}
