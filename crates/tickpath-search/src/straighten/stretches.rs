//! Cuts a route into stretches, and puts it together again once each is straight.
//!
//! A stretch is plain moves on floor of one cost. It ends wherever the body waits or takes an item.

use super::footing::{Footing, IsCalm};
use super::run::{MoveRun, append};
use super::windows::{StraightTuning, Straightener};
use crate::budget::{Limit, bytes_of};
use crate::request::{Act, Job, Route};
use tickpath_model::world::Pose;

const ACTS_PER_CHECK: usize = 4096;
/// Room for this many spares a short plan the time of growing a list.
const RUNS_AT_FIRST: usize = 64;

struct Stretch {
    from: Pose,
    begins: u64,
    /// Of its floor.
    cost: u64,
    runs: Vec<MoveRun>,
}

struct Rewriter<'a> {
    job: Job<'a>,
    straightener: Straightener<'a>,
    /// The moves that are not yet written.
    stretch: Stretch,
    /// Whether the route says when each act begins.
    has_ticks: bool,
    written: Route,
}

/// A route that ends in the same pose at the same tick, takes the same items, and as a rule has fewer bends.
pub(crate) fn straighten(
    job: Job<'_>,
    is_calm: Option<IsCalm<'_>>,
    tuning: &StraightTuning,
    route: &Route,
) -> Result<Route, Limit> {
    let _lease = job.budget.lease(bytes_of(&route.acts) + bytes_of(&route.begins))?;
    let footing = Footing { board: job.space.open_board(job.budget)?, locks: &job.space.items.locks, is_calm };
    let cost = job.space.terrain.least_cost;
    let mut rewriter = Rewriter {
        job,
        straightener: Straightener::new(footing, tuning, job.budget),
        stretch: Stretch {
            from: job.request.start,
            begins: job.request.tick,
            cost,
            runs: Vec::with_capacity(RUNS_AT_FIRST),
        },
        has_ticks: !route.begins.is_empty(),
        written: Route { acts: Vec::with_capacity(route.acts.len()), begins: Vec::with_capacity(route.begins.len()) },
    };
    if footing.is_uniform() && !rewriter.has_ticks && job.request.errands.relevant.is_empty() {
        rewriter.read_as_one_stretch(route);
    } else {
        rewriter.read(route, footing)?;
    }
    rewriter.write_stretch()?;
    Ok(rewriter.written)
}

impl Rewriter<'_> {
    fn read_as_one_stretch(&mut self, route: &Route) {
        let runs = route.acts.chunk_by(Act::eq).map(|equal| match equal[0] {
            Act::Move(motion) => MoveRun { motion: motion.into(), count: equal.len() },
            _ => unreachable!("there is nothing to collect, and no floor that moves"),
        });
        self.stretch.runs.extend(runs);
    }

    /// Plays the route, and writes each stretch as it ends.
    fn read(&mut self, route: &Route, footing: Footing<'_>) -> Result<(), Limit> {
        let request = self.job.request;
        let errands = &request.errands;
        let mut pose = request.start;
        let mut tick = request.tick;
        let mut held = request.held_at_start();
        let mut can_take_unasked = !errands.instant.is_subset(held);
        for (count, step) in (1..).zip(route.timed(self.job)) {
            if count % ACTS_PER_CHECK == 0 {
                self.job.budget.check()?;
            }
            if let Act::Move(motion) = step.act
                && let Some(cost) = footing.cost(pose, motion.into())
            {
                if step.begins > tick || cost != self.stretch.cost {
                    self.write_stretch()?;
                }
                if self.stretch.runs.is_empty() {
                    self.stretch.from = pose;
                    self.stretch.begins = step.begins;
                    self.stretch.cost = cost;
                }
                append(&mut self.stretch.runs, MoveRun { motion: motion.into(), count: 1 });
            } else {
                self.write_stretch()?;
                self.written.acts.push(step.act);
                self.written.begins.extend(self.has_ticks.then_some(step.begins));
            }
            pose = step.pose;
            tick = step.ends;

            if let Act::Collect(item) = step.act {
                held = held.with(item.into());
            }
            if can_take_unasked {
                let now_held = errands.take(held, errands.at(pose));
                if now_held != held {
                    self.write_stretch()?;
                    held = now_held;
                    can_take_unasked = !errands.instant.is_subset(held);
                }
            }
        }
        Ok(())
    }

    /// Straightens the stretch, and moves it to the new route.
    fn write_stretch(&mut self) -> Result<(), Limit> {
        let Stretch { from, mut begins, cost, ref mut runs } = self.stretch;
        self.straightener.straighten(from, cost, runs)?;
        for MoveRun { motion, count } in runs.drain(..) {
            self.written.acts.extend(std::iter::repeat_n(Act::Move(motion as u16), count));
            if self.has_ticks {
                let ticks = self.job.space.gait.moves[motion].ticks * cost;
                self.written.begins.extend((0..count as u64).map(|made| begins + made * ticks));
                begins += count as u64 * ticks;
            }
        }
        Ok(())
    }
}
