//! Chooses the ticks to play.

use tickpath_model::world::Clock;

use super::actor::Actor;
use super::findings::Findings;
use crate::list::{BadStep, Moment};

/// Of a stretch that is cut short, so many ticks are played at its beginning and at its end.
const LEAD_IN: u64 = 4;
const LEAD_OUT: u64 = 12;
/// While something keeps moving, a stretch of up to so many ticks is played whole.
const LONGEST_WHOLE: u64 = 1000;
/// The steps share this many moments, so that a long plan of slow steps stays small.
const SHARED_MOMENTS: u64 = 1_000_000;
/// With no plan to play, the clock repeats for one period, or for so many ticks if that is less.
const LONGEST_IDLE: u64 = 240;

/// The moments to play, and the illegal step of a single body.
pub fn of_actors(actors: &[Actor], findings: &Findings) -> (Vec<Moment>, Option<BadStep>) {
    let actor = &actors[findings.picked];
    let clock = &actor.world.clock;
    if actor.plan.is_none() && findings.last_tick.is_none() && (findings.has_failed || actor.name.is_some()) {
        let start = actor.steps[0].tick;
        return (moments(clock, &[start], end_of_idling(clock, start)), None);
    }
    if actor.name.is_none() {
        return of_one(actor);
    }
    // Every tick at which some agent ends a step is played.
    let mut ticks: Vec<u64> = actors.iter().flat_map(|actor| &actor.steps).map(|step| step.tick).collect();
    ticks.retain(|&tick| findings.last_tick.is_none_or(|last| tick <= last));
    ticks.sort_unstable();
    ticks.dedup();
    let all = moments(clock, &ticks, findings.last_tick.unwrap_or(ticks[ticks.len() - 1]));
    (all.into_iter().map(|Moment(tick, _)| Moment(tick, actor.ended_by(tick))).collect(), None)
}

fn of_one(actor: &Actor) -> (Vec<Moment>, Option<BadStep>) {
    let ticks: Vec<u64> = actor.steps.iter().map(|step| step.tick).collect();
    let last_legal = ticks[ticks.len() - 1];
    let violation = actor.violation.as_ref();
    let last_tick = violation.and_then(|violation| violation.tick()).unwrap_or(last_legal);
    let mut moments = moments(&actor.world.clock, &ticks, last_tick);
    let Some(bad @ 1..) = violation.and_then(|violation| violation.step()) else { return (moments, None) };
    let first_moment = moments.partition_point(|moment| moment.0 <= last_legal);
    // A step that is wrong from its outset still gets a moment of its own.
    if first_moment == moments.len() {
        moments.push(Moment(last_legal, bad - 1));
    }
    (moments, Some(BadStep { tick: last_tick, phrase: format!("illegal: {}", actor.phrase(bad)), first_moment }))
}

/// The moments of steps that end at these ticks, and then those up to `last_tick`, in which the body stays put.
fn moments(clock: &Clock, ticks: &[u64], last_tick: u64) -> Vec<Moment> {
    let pace = Pace::new(clock, ticks.len());
    let mut moments = vec![Moment(ticks[0], 0)];
    for (ended, &tick) in ticks.iter().enumerate() {
        let next = ticks.get(ended + 1).map_or(Moment(last_tick, ended), |&next| Moment(next, ended + 1));
        if next.0 > tick {
            if !clock.is_empty() {
                moments.extend(pace.ticks_between(tick, next.0).into_iter().map(|tick| Moment(tick, ended)));
            }
            moments.push(next);
        } else if next.1 > ended {
            // A slide may take no time, and is still to be seen.
            moments.push(next);
        }
    }
    moments
}

/// About how many moments there can be to a plan of so many steps and ticks.
pub fn most_moments(clock: &Clock, steps: usize, ticks: u64) -> usize {
    let between_steps =
        if clock.is_empty() { 0 } else { ticks.min(SHARED_MOMENTS + steps as u64 * (LEAD_IN + LEAD_OUT)) };
    steps + between_steps as usize
}

/// The tick by which a clock that runs from `start` has shown what it does.
fn end_of_idling(clock: &Clock, start: u64) -> u64 {
    clock.settles().max(start) + clock.period().min(LONGEST_IDLE) - 1
}

/// When there is something to see.
struct Pace {
    /// Until this tick, something keeps moving.
    busy_until: u64,
    longest_whole: u64,
    /// The ticks at which a gate with no period opens or shuts, in order.
    changes: Vec<u64>,
}

impl Pace {
    fn new(clock: &Clock, steps: usize) -> Self {
        let mut changes: Vec<u64> = clock.one_off_changes().collect();
        changes.sort_unstable();
        changes.dedup();
        Self {
            busy_until: if clock.period() > 1 { u64::MAX } else { clock.walks_end() },
            longest_whole: LONGEST_WHOLE.min(SHARED_MOMENTS / steps as u64),
            changes,
        }
    }

    /// The ticks to play after one tick and before another: the first few, the last few, and those in the part that
    /// is cut at which something changes.
    fn ticks_between(&self, begins: u64, ends: u64) -> Vec<u64> {
        let busy_ticks = self.busy_until.min(ends).saturating_sub(begins);
        let lead_in = if busy_ticks <= self.longest_whole { LEAD_IN.max(busy_ticks + 1) } else { LEAD_IN };
        let cut_from = ends.min(begins + lead_in);
        let cut_to = ends.saturating_sub(LEAD_OUT).max(cut_from);
        let [first, end] = [cut_from, cut_to].map(|cut| self.changes.partition_point(|&tick| tick < cut));
        (begins + 1..cut_from).chain(self.changes[first..end].iter().copied()).chain(cut_to..ends).collect()
    }
}
