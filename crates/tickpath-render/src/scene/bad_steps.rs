//! The steps that break a rule, each in words and at its place among the moments.

use tickpath_model::error::Printable;

use super::actor::Actor;
use super::findings::Findings;
use crate::list::{BadStep, Moment};

/// Gives each actor its bad step, if it has one before the play ends.
pub fn note(actors: &mut [Actor], findings: &Findings, moments: &mut Vec<Moment>) {
    let last = moments[moments.len() - 1];
    let is_wrong_at_the_end = |actor: &Actor| illegal_step(actor).is_some() && actor.last_tick() == last.0;
    // A step that is wrong from its outset still gets a moment of its own.
    if actors.iter().any(is_wrong_at_the_end) {
        moments.push(last);
    }
    for actor in actors.iter_mut() {
        actor.bad_step = illegal(actor, moments);
    }
    let Some(([one, other], collision)) = findings.collision() else { return };
    for (own, met) in [(one, other), (other, one)] {
        let Some(step) = actors[own].impact.as_ref().map(|impact| impact.step) else { continue };
        let met = Printable(actors[met].name.as_deref().unwrap_or_default());
        let phrase = format!("collides with {met}: {}", actors[own].phrase(step));
        actors[own].bad_step = Some(BadStep { step, tick: collision.tick, phrase, first_moment: moments.len() - 1 });
    }
}

/// The number of the step that cannot be made, if all those before it are played.
fn illegal_step(actor: &Actor) -> Option<usize> {
    actor.violation.as_ref()?.step().filter(|&step| step == actor.steps.len())
}

fn illegal(actor: &Actor, moments: &[Moment]) -> Option<BadStep> {
    let last = moments.len() - 1;
    let begins = actor.last_tick();
    let step = illegal_step(actor).filter(|_| begins <= moments[last].0)?;
    Some(BadStep {
        step,
        tick: actor.violation.as_ref()?.tick().unwrap_or(begins),
        phrase: format!("illegal: {}", actor.phrase(step)),
        first_moment: moments.partition_point(|moment| moment.0 <= begins).min(last),
    })
}
