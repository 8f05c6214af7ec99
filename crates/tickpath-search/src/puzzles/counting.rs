//! Counts the fastest plans, as different sequences of poses and ticks.
//!
//! Two acts can end in the same pose at the same tick, and leave the level in different states. So the count is kept for
//! each set of situations that some one sequence can lead to, a tick at a time.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::budget::{Allowance, bytes_of_map};
use crate::request::Job;
use crate::timed::{Actions, Guide, Schedule, Situation, Tick, Transition};
use tickpath_model::plan::{Analysis, Limit};
use tickpath_model::world::Rules;

const MOST_PLANS: u64 = Analysis::MOST_PLANS;

/// For each set of situations, in order, the sequences that lead to it.
type Sequences = FxHashMap<Vec<Situation>, u64>;

struct Counter<'a, S> {
    job: Job<'a>,
    actions: Actions<'a>,
    schedule: &'a mut S,
    guide: &'a mut dyn Guide,
    /// The tick at which the fastest plans end.
    end: Tick,
    has_clock: bool,
    /// With no clock, a fastest plan is in each of its situations as early as any.
    earliest: FxHashMap<Situation, Tick>,
    run: Vec<Transition>,
}

/// `ticks` is the level's answer. The job's gait merges no facings that the body can turn between.
pub(crate) fn count_plans(
    job: Job<'_>,
    schedule: &mut impl Schedule,
    guide: &mut dyn Guide,
    ticks: u64,
) -> Result<u64, Limit> {
    let (start, has_clock) = (Tick(job.request.tick), job.request.rules.intersects(Rules::CLOCK));
    let (actions, earliest) = (Actions::new(job)?, FxHashMap::default());
    let mut counter =
        Counter { job, actions, schedule, guide, end: start + ticks, has_clock, earliest, run: Vec::new() };
    let mut layers: BTreeMap<Tick, Sequences> = BTreeMap::new();
    layers.entry(start).or_default().insert(vec![counter.actions.start(job.request.start)], 1);
    let mut allowance = Allowance::new(job.budget);
    let mut total = 0;
    while let Some((tick, layer)) = layers.pop_first() {
        // A step that takes no time adds to this list, and not to a layer.
        let mut now: Vec<(Vec<Situation>, u64)> = layer.into_iter().collect();
        while let Some((situations, count)) = now.pop() {
            let of_layers = || 2 * layers.values().map(bytes_of_map).sum::<usize>();
            allowance.step(|| counter.actions.bytes() + bytes_of_map(&counter.earliest) + of_layers())?;
            if tick == counter.end && situations.iter().any(|&own| counter.may_end(own)) {
                total = MOST_PLANS.min(total + count);
            }
            for (ends, next) in counter.successors(&situations, tick)? {
                if ends == tick {
                    now.push((next, count));
                } else {
                    let known = layers.entry(ends).or_default().entry(next).or_default();
                    *known = MOST_PLANS.min(*known + count);
                }
            }
        }
    }
    Ok(total)
}

impl<S: Schedule> Counter<'_, S> {
    fn may_end(&mut self, Situation { pose, stage, due }: Situation) -> bool {
        let can_stay = !self.job.request.stays || self.schedule.safe_until(pose, self.end) >= Tick::NEVER;
        can_stay && due.is_none() && self.actions.stages.is_done(stage) && self.job.request.goal.contains(pose)
    }

    /// The situations that one more step leads to, with its tick, in a set for each pose and tick.
    fn successors(&mut self, situations: &[Situation], tick: Tick) -> Result<Vec<(Tick, Vec<Situation>)>, Limit> {
        let mut next = Vec::new();
        for &now in situations {
            if self.has_clock || *self.earliest.entry(now).or_insert(tick) == tick {
                self.add_steps(now, tick, &mut next)?;
            }
        }
        next.retain(|&(ends, Situation { pose, stage, .. })| {
            ends + self.guide.estimate(pose, stage, &self.actions.stages, ends.0 - self.job.request.tick) <= self.end
        });
        let seen = |&(ends, Situation { pose, .. }): &(Tick, Situation)| (ends, pose.at.x, pose.at.y, pose.facing);
        next.sort_unstable_by_key(|entry| (seen(entry), entry.1.stage, entry.1.due));
        next.dedup();
        let alike = next.chunk_by(|one, other| seen(one) == seen(other));
        Ok(alike.map(|group| (group[0].0, group.iter().map(|&(_, own)| own).collect())).collect())
    }

    fn add_steps(&mut self, now: Situation, tick: Tick, next: &mut Vec<(Tick, Situation)>) -> Result<(), Limit> {
        let until = self.schedule.safe_until(now.pose, tick);
        if self.has_clock && now.due.is_none() && until > tick {
            next.push((tick + 1, now));
        }
        for act in self.actions.acts(now) {
            // This keeps out of the circles that take no time.
            if now.due.is_none() && self.actions.play(now, Some(act), &mut self.run)?.is_none() {
                continue;
            }
            let Some(Transition { transit, to }) = self.actions.step(now, act) else { continue };
            if transit.leaves_in_time(tick, until) && self.schedule.postponed(&transit, tick) == tick {
                next.push((tick + transit.ticks, to));
            }
        }
        Ok(())
    }
}
