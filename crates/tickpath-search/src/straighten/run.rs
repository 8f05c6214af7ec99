//! A way as runs of equal moves. It bends where one run ends and the next begins.

use tickpath_model::grid::Cell;
use tickpath_model::world::{Gait, Pose};

/// One move of the gait, made several times over.
#[derive(Clone, Copy)]
pub(super) struct MoveRun {
    pub motion: usize,
    pub count: usize,
}

impl MoveRun {
    /// The pose in which it ends.
    pub fn after(self, from: Pose, gait: &Gait) -> Pose {
        let motion = &gait.moves[self.motion];
        Pose { at: from.at + motion.by.times(self.count as i32), facing: motion.to }
    }

    /// Whether it is a shift that gets no nearer to the end of `offset` along some axis on which it moves.
    pub fn strays_from(self, offset: Cell, gait: &Gait) -> bool {
        let motion = &gait.moves[self.motion];
        let strays = |by: i32, wanted: i32| by != 0 && by.signum() != wanted.signum();
        motion.from == motion.to && (strays(motion.by.x, offset.x) || strays(motion.by.y, offset.y))
    }
}

/// Adds a run, as part of the last if that is of the same move.
pub(super) fn append(runs: &mut Vec<MoveRun>, run: MoveRun) {
    match runs.last_mut() {
        Some(last) if last.motion == run.motion => last.count += run.count,
        _ if run.count > 0 => runs.push(run),
        _ => {}
    }
}

/// The pose in which some runs end.
pub(super) fn end_of(runs: &[MoveRun], from: Pose, gait: &Gait) -> Pose {
    runs.iter().fold(from, |pose, run| run.after(pose, gait))
}

/// Whether a way from `from` to `to` has at most so many runs, and does not bulge.
pub(super) fn is_straight(runs: &[MoveRun], most: usize, from: Pose, to: Pose, gait: &Gait) -> bool {
    runs.len() <= most && !runs.iter().any(|run| run.strays_from(to.at - from.at, gait))
}
