//! The verifier: it replays a plan under the rules as they are written, and shares no code with the engines.

mod fleet;
mod moves;
mod recorder;
mod replay;
pub(crate) mod violation;

use std::convert::Infallible;

pub use fleet::verify_fleet;
pub(super) use moves::LURD;
pub use moves::play;
pub use recorder::Resumed;
use replay::Replay;
pub use violation::Violation;
use violation::{Checked, check_length};

pub use crate::rules::workings::Workings;

use super::Plan;
use crate::world::World;

/// Limits are looked at once in so many steps.
const STEPS_BETWEEN_CHECKS: usize = 256;

/// Checks a plan. `legal` is shown how things stand at the start and after each legal step.
pub fn replay<'a>(world: &'a World, plan: &Plan, legal: impl FnMut(&Replay<'a>)) -> Checked {
    let Ok(verdict) = replay_while::<Infallible>(world, plan, || Ok(()), legal);
    verdict
}

/// The same, for as long as `may_go_on` does not fail.
pub fn replay_while<'a, E>(
    world: &'a World,
    plan: &Plan,
    may_go_on: impl Fn() -> Result<(), E>,
    mut legal: impl FnMut(&Replay<'a>),
) -> Result<Checked, E> {
    let mut state = Replay::new(world);
    for step in plan.start_and_steps() {
        if (step.row + 1).is_multiple_of(STEPS_BETWEEN_CHECKS) {
            may_go_on()?;
        }
        if let Err(violation) = state.perform(step) {
            return Ok(Err(violation));
        }
        legal(&state);
    }
    Ok(state.check_end().and_then(|()| check_length(plan)))
}
