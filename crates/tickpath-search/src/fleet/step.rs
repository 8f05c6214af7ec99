//! One act of an agent's, in the engines' terms.

use crate::space::PoseId;

/// How far an agent has come with its items. Its task says what the number means.
pub(super) type StageId = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PathAct {
    Wait,
    Move(u16),
    Collect(u16),
}

/// An act, and how the agent stands after it.
#[derive(Clone, Copy)]
pub(super) struct PathStep {
    pub act: PathAct,
    pub pose: PoseId,
    pub stage: StageId,
    pub begins: u64,
    pub ends: u64,
}

impl PathStep {
    /// One that stands for the agent's being somewhere at a tick.
    #[inline(always)]
    pub fn standing(pose: PoseId, stage: StageId, tick: u64) -> Self {
        Self { act: PathAct::Wait, pose, stage, begins: tick, ends: tick }
    }
}
