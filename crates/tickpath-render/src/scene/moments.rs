//! Chooses the ticks to play.

use tickpath_model::world::Clock;

use super::actor::Actor;
use super::findings::Findings;
use crate::list::Moment;

/// Of a stretch that is cut short, so many ticks are played at its beginning and at its end.
const LEAD_IN: u64 = 4;
const LEAD_OUT: u64 = 12;
/// While something keeps moving, a stretch of up to so many ticks is played whole.
const LONGEST_WHOLE: u64 = 1000;
/// The steps share this many moments, so that a long plan of slow steps stays small.
const SHARED_MOMENTS: u64 = 1_000_000;
/// With no plan to play, the clock repeats for one period, or for so many ticks if that is less.
const LONGEST_IDLE: u64 = 240;

/// The moments to play. In a fleet they have the same ticks whoever is picked out.
pub fn of_actors(actors: &[Actor], findings: &Findings) -> Vec<Moment> {
    let actor = &actors[findings.picked];
    let clock = &actor.world.clock;
    let mut ticks: Vec<u64> = actors.iter().flat_map(|actor| &actor.steps).map(|step| step.tick).collect();
    ticks.sort_unstable();
    let has_no_plan = actors.iter().all(|actor| actor.plan.is_none());
    if has_no_plan && findings.last_tick.is_none() && (findings.has_failed || actor.name.is_some()) {
        return moments(clock, &ticks[..1], end_of_idling(clock, ticks[0]));
    }
    if actor.name.is_none() {
        let broken_at = actor.violation.as_ref().and_then(|violation| violation.tick());
        return moments(clock, &ticks, broken_at.unwrap_or(actor.last_tick()));
    }
    // Every tick at which some agent ends a step is played.
    let last_tick = findings.last_tick.unwrap_or(ticks[ticks.len() - 1]).max(ticks[0]);
    ticks.retain(|&tick| tick <= last_tick);
    ticks.dedup();
    let all = moments(clock, &ticks, last_tick);
    all.into_iter().map(|Moment(tick, _)| Moment(tick, actor.ended_by(tick))).collect()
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
