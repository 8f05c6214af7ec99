//! The steps that may be on a fastest plan, a tick at a time. Its callers take the ticks in order.

use rustc_hash::FxHashMap;

use crate::budget::{Limit, bytes_of_map};
use crate::request::Job;
use crate::timed::{Actions, Guide, Schedule, Situation, Tick, Transition};
use tickpath_model::world::Rules;

pub(super) struct FastestSteps<'a, S> {
    job: Job<'a>,
    pub actions: Actions<'a>,
    schedule: &'a mut S,
    guide: &'a mut dyn Guide,
    /// The tick at which the fastest plans end.
    end: Tick,
    has_clock: bool,
    /// With no clock, a fastest plan is in each of its situations as early as any.
    earliest: FxHashMap<Situation, Tick>,
    run: Vec<Transition>,
}

/// A step, and when and where it ends. A wait that is no act has no transition.
pub(super) struct NextStep {
    pub ends: Tick,
    pub to: Situation,
    pub transition: Option<Transition>,
}

impl<'a, S: Schedule> FastestSteps<'a, S> {
    /// `ticks` is the level's answer.
    pub fn new(job: Job<'a>, schedule: &'a mut S, guide: &'a mut dyn Guide, ticks: u64) -> Result<Self, Limit> {
        let (end, has_clock) = (Tick(job.request.tick) + ticks, job.request.rules.intersects(Rules::CLOCK));
        let (earliest, run) = Default::default();
        Ok(Self { job, actions: Actions::new(job)?, schedule, guide, end, has_clock, earliest, run })
    }

    pub fn may_end(&mut self, Situation { pose, stage, due }: Situation, tick: Tick) -> bool {
        let is_there = tick == self.end && due.is_none() && self.job.request.goal.contains(pose);
        is_there
            && self.actions.stages.is_done(stage)
            && (!self.job.request.stays || self.schedule.safe_until(pose, tick) >= Tick::NEVER)
    }

    /// Tells `visit` of each step as soon as it is made.
    pub fn each(
        &mut self,
        now: Situation,
        tick: Tick,
        mut visit: impl FnMut(&Actions<'a>, NextStep),
    ) -> Result<(), Limit> {
        if !self.has_clock && *self.earliest.entry(now).or_insert(tick) != tick {
            return Ok(());
        }
        let until = self.schedule.safe_until(now.pose, tick);
        let can_wait = self.has_clock && now.due.is_none() && !self.actions.is_restless() && until > tick;
        if can_wait && self.is_in_time(now, tick + 1) {
            visit(&self.actions, NextStep { ends: tick + 1, to: now, transition: None });
        }
        for act in self.actions.acts(now) {
            // This keeps out of the circles that take no time.
            if now.due.is_none() && self.actions.play(now, Some(act), &mut self.run)?.is_none() {
                continue;
            }
            let Some(step @ Transition { transit, to }) = self.actions.step(now, act) else { continue };
            let ends = tick + transit.ticks;
            if transit.leaves_in_time(tick, until)
                && self.schedule.postponed(&transit, tick) == tick
                && self.is_in_time(to, ends)
            {
                visit(&self.actions, NextStep { ends, to, transition: Some(step) });
            }
        }
        Ok(())
    }

    fn is_in_time(&mut self, Situation { pose, stage, .. }: Situation, tick: Tick) -> bool {
        tick + self.guide.estimate(pose, stage, &self.actions.stages, tick.0 - self.job.request.tick) <= self.end
    }

    pub fn bytes(&self) -> usize {
        self.actions.bytes() + bytes_of_map(&self.earliest)
    }
}
