//! Makes a finished route straight, whichever engine found it.
//!
//! The route is cut into [stretches](stretches), in which nothing happens but moves on floor of one cost. Any other way
//! between a stretch's ends that takes as long will do as well, so each is [rewritten](windows) with fewer runs of
//! equal moves. The route's last tick, its items and its waits stay as they are.

mod cone;
mod flood;
mod footing;
mod frame;
mod one_bend;
mod run;
mod stretches;
mod windows;

pub(super) use footing::IsCalm;
pub(super) use stretches::straighten;
pub(super) use windows::StraightTuning;

use tickpath_model::world::Rules;

/// Under any other rule, a route stays as it was found.
pub(super) const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::JOBS, Rules::CLOCK]);
