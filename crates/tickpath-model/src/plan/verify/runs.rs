//! Ramps: the first move of a run lasts longer, and so does the last.

use super::violation::{Checked, broken};
use crate::plan::Step;
use crate::world::{Body, Motion, Pose, Way};

/// The moves that have a step's name, and lead from a pose to the step's own.
pub(super) fn meant_by<'a>(step: Step<'_>, from: Pose, body: &'a Body) -> impl Iterator<Item = &'a Motion> {
    body.moves.iter().filter(move |motion| {
        (motion.from, from.at + motion.by) == (from.facing, step.at())
            && *motion.name == *step.action()
            && *body.facings[motion.to].name == *step.facing()
    })
}

/// How the latest action left the body. Without ramps it always stands.
#[derive(Clone, Copy)]
pub(super) enum Run {
    Standing,
    /// It was a move that did not take the ticks to stop, so the run must go on.
    Rolling(Way),
    /// It was a move that did, so the run must not.
    Halted(Way),
}

impl Run {
    /// The ticks that a move takes to get going.
    pub fn starting(self, motion: &Motion) -> Checked<u64> {
        match self {
            Self::Rolling(way) if motion.way == Some(way) => Ok(0),
            Self::Halted(way) if motion.way == Some(way) => {
                let name = &motion.name;
                broken(None, format!("{name} goes on with the run, so the move before it has no ramp at its end"))
            }
            _ => self.check_stands(&motion.name).map(|()| motion.ramp),
        }
    }

    /// `what` cannot happen in the middle of a run.
    pub fn check_stands(self, what: &str) -> Checked {
        match self {
            Self::Rolling(_) => {
                broken(None, format!("{what} ends the run, so the move before it needs a ramp to stop"))
            }
            _ => Ok(()),
        }
    }

    /// Whether the next step does as this needs. That tells a slow move that rolls on from a quicker twin that stops.
    pub fn suits(self, next: Option<Step<'_>>, from: Pose, body: &Body) -> bool {
        let drives = |way| next.is_some_and(|next| meant_by(next, from, body).any(|motion| motion.way == Some(way)));
        match self {
            Self::Standing => true,
            Self::Rolling(way) => drives(way),
            Self::Halted(way) => !drives(way),
        }
    }

    pub fn after(motion: &Motion, rolls_on: bool) -> Self {
        match motion.way {
            Some(way) if rolls_on => Self::Rolling(way),
            Some(way) if motion.ramp > 0 => Self::Halted(way),
            _ => Self::Standing,
        }
    }
}
