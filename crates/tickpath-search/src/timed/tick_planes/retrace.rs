//! Finds the route through the frames by walking back from the goal. It waits wherever it can, so it has few moves.

use super::frames::{Frames, HeldPose};
use crate::request::{Act, Job, Route};
use crate::timed::actions::{Actions, Transition};
use crate::timed::schedule::Schedule;
use crate::timed::tick::Tick;
use tickpath_model::plan::Limit;
use tickpath_model::world::FewItems;

/// One step back.
struct StepBack {
    /// With none, it is a wait.
    act: Option<Act>,
    ticks: u64,
    from: HeldPose,
}

struct Retracer<'a, S> {
    job: Job<'a>,
    schedule: &'a mut S,
    actions: Actions<'a>,
    state: HeldPose,
    /// Since the start.
    ticks: usize,
}

/// The route to a state of the newest frame.
pub(super) fn retrace(
    job: Job<'_>,
    frames: &mut Frames<'_>,
    schedule: &mut impl Schedule,
    chapter: usize,
    end: HeldPose,
) -> Result<Route, Limit> {
    let mut walk = Retracer { job, schedule, actions: Actions::new(job)?, state: end, ticks: frames.last_tick() };
    let mut backwards = Vec::new();
    while walk.ticks > 0 {
        frames.forget_from(walk.ticks);
        let needed = walk.ticks.saturating_sub(frames.longest)..walk.ticks;
        if let Some(missing) = needed.rev().find(|&earlier| !frames.is_kept(earlier)) {
            let after_checkpoint = missing / chapter * chapter + frames.longest;
            for again in after_checkpoint..=missing {
                job.budget.check()?;
                frames.make(again)?;
            }
        }
        let step = walk.by_wait(frames).or_else(|| walk.by_collect(frames)).or_else(|| walk.by_move(frames));
        let step = step.expect("a pose in a frame came from an earlier one");
        walk.state = step.from;
        walk.ticks -= step.ticks as usize;
        backwards.extend(step.act.map(|act| (act, walk.now().0)));
    }
    Ok(backwards.into_iter().rev().collect())
}

impl<S: Schedule> Retracer<'_, S> {
    fn now(&self) -> Tick {
        Tick(self.job.request.tick) + self.ticks as u64
    }

    fn by_wait(&self, frames: &Frames<'_>) -> Option<StepBack> {
        let was_here = frames.sets_at(self.state.pose, self.ticks, 1).any(|earlier| earlier == self.state.held);
        was_here.then_some(StepBack { act: None, ticks: 1, from: self.state })
    }

    fn by_collect(&mut self, frames: &Frames<'_>) -> Option<StepBack> {
        let errands = frames.errands;
        let HeldPose { pose, held } = self.state;
        let here = errands.at(pose);
        let now = self.now();
        ((held & here) - errands.instant).iter().find_map(|item| {
            let dwell = errands.items[item].dwell;
            let leads_here = |&earlier: &FewItems| {
                errands.available(earlier, here).contains(item) && errands.take(earlier.with(item), here) == held
            };
            let earlier = frames.sets_at(pose, self.ticks, dwell).find(leads_here)?;
            let is_safe = self.schedule.safe_until(pose, now - dwell) >= now;
            let from = HeldPose { pose, held: earlier };
            is_safe.then_some(StepBack { act: Some(Act::Collect(item as u16)), ticks: dwell, from })
        })
    }

    fn by_move(&mut self, frames: &Frames<'_>) -> Option<StepBack> {
        let errands = frames.errands;
        let board = self.actions.board;
        let HeldPose { pose, held } = self.state;
        let here = errands.at(pose);
        for &motion in &board.gait.entering[pose.facing] {
            let from = board.before(pose, motion);
            let ticks = board.duration(motion, pose);
            for earlier in
                frames.sets_at(from, self.ticks, ticks).filter(|&earlier| errands.take(earlier, here) == held)
            {
                let before = self.actions.holding(from, earlier.resized());
                let Some(Transition { transit, .. }) = self.actions.step(before, Act::Move(motion as u16)) else {
                    continue;
                };
                let begins = self.now() - ticks;
                let is_legal = transit.leaves_in_time(begins, self.schedule.safe_until(from, begins))
                    && self.schedule.postponed(&transit, begins) == begins;
                if is_legal {
                    let from = HeldPose { pose: from, held: earlier };
                    return Some(StepBack { act: Some(Act::Move(motion as u16)), ticks, from });
                }
            }
        }
        None
    }
}
