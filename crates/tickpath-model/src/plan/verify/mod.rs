//! The verifier: it replays a plan under the rules as they are written, and shares no code with the engines.

mod fleet;
mod league;
mod moves;
mod orders;
mod position;
mod record;
mod recorder;
mod replay;
mod runs;
pub(crate) mod violation;

use fleet::verify_fleet;
pub(super) use moves::LURD;
pub use moves::{play, spelled};
pub use orders::verify_orders;
pub use position::Position;
pub use record::verify_record;
pub use recorder::Resumed;
use replay::{Replay, STEPS_BETWEEN_CHECKS};
pub use violation::Violation;
use violation::{Checked, OF_A_FLEET, OF_ONE_BODY, check_length};

pub use crate::rules::workings::Workings;

use super::Plan;
use crate::error::{Error, Result};
use crate::world::{Bodies, Built, Purpose, World};

impl Built {
    /// The level against which a plan is checked. It is this one, unless this has chosen a finer tick than the 10 ms
    /// with which the plan was saved.
    pub fn timed_as(&self, plan: &Plan) -> &Self {
        let has_usual_tick = plan.has_usual_tick || plan.agents().any(|(_, own)| own.has_usual_tick);
        let earlier = self.earlier.as_ref().filter(|_| has_usual_tick);
        let build = |level: &_| Self::new(level, Purpose::Solving);
        earlier.and_then(|earlier| earlier.at_usual_tick(build)).unwrap_or(self)
    }

    /// Refuses the plan of a fleet for one body, and the other way round.
    pub fn check_kind_of(&self, plan: &Plan) -> Result<()> {
        match (self.is_fleet(), plan.is_fleet()) {
            (false, true) => Err(Error::new(OF_A_FLEET)),
            (true, false) => Err(Error::new(OF_ONE_BODY)),
            _ => Ok(()),
        }
    }
}

/// Checks any plan, for as long as `may_go_on` does not fail.
pub fn verify(built: &Built, plan: &Plan, may_go_on: impl Fn() -> Result<()>) -> Result<()> {
    let verdict = match &built.timed_as(plan).bodies {
        Bodies::One(world) => replay_while(world, plan, may_go_on, |_| ()),
        Bodies::Fleet(fleet) => verify_fleet(fleet, plan, None, may_go_on),
    };
    let advice = || built.earlier.as_ref().and_then(|earlier| earlier.advice());
    verdict.map_err(|error| error.map_violation(|violation| violation.with_note(advice())))
}

/// Checks the plan of one body. `legal` is shown how things stand at the start and after each legal step.
pub fn replay<'a>(world: &'a World, plan: &Plan, legal: impl FnMut(&Replay<'a>)) -> Checked {
    replay_while(world, plan, || Ok(()), legal)
}

/// The same, for as long as `may_go_on` does not fail.
pub fn replay_while<'a, E: From<Violation>>(
    world: &'a World,
    plan: &Plan,
    may_go_on: impl Fn() -> Result<(), E>,
    mut legal: impl FnMut(&Replay<'a>),
) -> Result<(), E> {
    if plan.is_fleet() {
        return Err(Violation::new(None, OF_A_FLEET.into()).into());
    }
    let mut state = Replay::new(world);
    for step in plan.start_and_steps() {
        if (step.row + 1).is_multiple_of(STEPS_BETWEEN_CHECKS) {
            may_go_on()?;
        }
        state.perform(step)?;
        legal(&state);
    }
    Ok(state.check_end().and_then(|()| check_length(plan))?)
}
