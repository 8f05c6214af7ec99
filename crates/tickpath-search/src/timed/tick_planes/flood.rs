//! The flood under a busy clock. With thousands of guards a safe interval lasts a tick or two, so it is faster to keep,
//! for each tick and each set of items, a plane of every pose that the body can be in. That is the tick's frame.
//!
//! ```text
//!     tick 0         tick 1         tick 2
//!     1 . . G .      1 1 G . .      1 G . . .      each frame is the one before, shifted by each move and by none,
//!     . . . . .      1 . . . .      1 1 . . .      less what is closed or would pass through a guard
//! ```
//!
//! - Dominance: a pose that is also reached with one more item is dropped from the poorer set, so most sets die out.
//! - Checkpoints: once the frames are large, only those that begin a chapter are kept. The walk back from the goal
//!   makes the others again, a chapter at a time.
//! - The end: if the last few frames are empty, or the same as a period earlier, nothing new will ever be reached.

use super::frames::{Frames, TickFrame};
use super::retrace::retrace;
use crate::request::{Attempt, Found, Job, Route, Want};
use crate::timed::schedule::Schedule;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, Rules};

const TAKES: Rules = Rules::of(&[Rules::BARS, Rules::TASK, Rules::CLOCK]);

pub(crate) struct TickPlanes {
    /// It takes on no longer move or dwell, and no more items.
    pub longest_act: u64,
    pub most_items: usize,
    /// It gives up after so many ticks, operations on words, or bytes of frames.
    pub most_ticks: usize,
    pub most_work: u64,
    pub most_bytes: usize,
    /// Frames are all kept up to this size.
    pub kept_bytes: usize,
    /// The ticks from one checkpoint to the next. It must be more than `longest_act`.
    pub chapter: usize,
}

impl TickPlanes {
    /// It floods by the clock itself, and asks the schedule only on its walk back.
    pub fn run(
        &self,
        job: Job<'_>,
        clock: &Clock,
        schedule: &mut impl Schedule,
    ) -> Result<Attempt<Option<Found>>, Limit> {
        debug_assert!(self.chapter as u64 > self.longest_act, "a checkpoint is shorter than its chapter");
        let Some(errands) = &job.request.errands.few() else { return Ok(Attempt::NotForMe) };
        if !TAKES.contains(job.request.rules) || job.request.stays {
            return Ok(Attempt::NotForMe);
        }
        let cost = job.space.terrain.least_cost;
        let moves = job.space.gait.moves.iter().map(|motion| motion.ticks * cost);
        let dwells = errands.relevant.iter().map(|item| errands.items[item].dwell);
        let longest = moves.chain(dwells).fold(1, u64::max);
        if longest > self.longest_act || errands.relevant.len() > self.most_items {
            return Ok(Attempt::NotForMe);
        }

        let mut frames = Frames::new(job, errands, clock, longest as usize)?;
        let mut repetition = Repetition::new(clock, job.request.tick, longest);
        let mut lease = job.budget.lease(0)?;
        let mut work = 0;
        let mut bytes = 0;
        for ticks in 0..self.most_ticks {
            if let Some(end) = frames.at_goal() {
                let wants_route = job.request.want != Want::Ticks;
                let route = if wants_route {
                    retrace(job, &mut frames, schedule, self.chapter, end)?
                } else {
                    Route::default()
                };
                return Ok(Attempt::Done(Some(Found { ticks: ticks as u64, route })));
            }
            if repetition.is_over(ticks as u64, frames.recent()) {
                return Ok(Attempt::Done(None));
            }
            work += frames.work_of_a_tick();
            bytes += frames.bytes_at(ticks);
            if work > self.most_work || bytes > self.most_bytes {
                break;
            }
            job.budget.score.raise_bound(ticks as u64);
            // The walk back holds one whole chapter besides.
            lease.resize(bytes.saturating_add(self.chapter.saturating_mul(frames.bytes_at(ticks))))?;
            job.budget.check()?;
            frames.make(ticks + 1)?;

            // No act reaches back from the new frame to this one.
            let Some(old) = ticks.checked_sub(frames.longest) else { continue };
            let is_checkpoint = old % self.chapter < frames.longest;
            if bytes > self.kept_bytes && !is_checkpoint {
                bytes -= frames.bytes_at(old);
                frames.forget(old);
            }
        }
        Ok(Attempt::NotForMe)
    }
}

/// Compares the last few frames with those a period earlier.
struct Repetition {
    /// When to look next, in ticks since the start.
    next_look: u64,
    period: u64,
    earlier: Option<Vec<Option<TickFrame>>>,
}

impl Repetition {
    fn new(clock: &Clock, start: u64, longest_act: u64) -> Self {
        // From then on, no act that is under way began before the last one-off event.
        let next_look = clock.settles().saturating_sub(start) + longest_act;
        Self { next_look, period: clock.period(), earlier: None }
    }

    /// Whether the frames to come hold nothing new.
    fn is_over(&mut self, ticks: u64, recent: &[Option<TickFrame>]) -> bool {
        if ticks != self.next_look {
            return recent.iter().flatten().all(TickFrame::is_empty);
        }
        self.next_look = ticks.saturating_add(self.period);
        self.earlier.replace(recent.to_vec()).is_some_and(|earlier| earlier == recent)
    }
}
