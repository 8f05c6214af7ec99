//! A way through a level in the engines' terms: moves of the merged gait, collects, and the floor's moves.

use super::question::Job;
use crate::space::DoorExit;
pub(crate) use crate::space::moves::act::Act;
use tickpath_model::world::Pose;

#[derive(Clone, Default)]
pub(crate) struct Route {
    pub acts: Vec<Act>,
    /// The tick at which each act begins. If there are none, each begins as early as the doors allow.
    pub begins: Vec<u64>,
}

/// An act, with when it happens and where it ends.
#[derive(Clone, Copy)]
pub(crate) struct Timed {
    pub act: Act,
    pub begins: u64,
    pub ends: u64,
    pub pose: Pose,
}

impl FromIterator<(Act, u64)> for Route {
    fn from_iter<I: IntoIterator<Item = (Act, u64)>>(acts: I) -> Self {
        let (acts, begins) = acts.into_iter().unzip();
        Self { acts, begins }
    }
}

impl Route {
    pub fn of_moves(moves: &[u16]) -> Self {
        Self { acts: moves.iter().copied().map(Act::Move).collect(), begins: Vec::new() }
    }

    /// The relevant items that it takes, in order.
    pub fn items(&self, job: Job<'_>) -> Vec<usize> {
        let errands = &job.request.errands;
        let steps = self.timed(job).map(|step| (Some(step.act), step.pose));
        let mut held = job.request.held;
        let mut items = Vec::new();
        for (act, pose) in [(None, job.request.start)].into_iter().chain(steps) {
            let unasked = errands.at(pose) & errands.instant;
            let mut collected = if let Some(Act::Collect(item)) = act { Some(usize::from(item)) } else { None };
            while let Some(item) = collected.take().or_else(|| errands.available(held, unasked).iter().next()) {
                held = held.with(item);
                items.push(item);
            }
        }
        items
    }

    /// Plays the route from the request's start.
    pub fn timed<'a>(&'a self, job: Job<'a>) -> impl Iterator<Item = Timed> + 'a {
        let space = job.space;
        let (mut pose, mut tick) = (job.request.start, job.request.tick);
        // On most floors, a move's place has no say in its timing. A long route is then played several times as fast.
        let even_cost = space.terrain.even_cost().filter(|_| space.doors.is_none());
        self.acts.iter().enumerate().map(move |(i, &act)| {
            let (earliest, duration);
            (earliest, duration, pose) = match (act, even_cost) {
                (Act::Move(motion), Some(cost)) => {
                    let motion = &space.gait.moves[usize::from(motion)];
                    (tick, motion.ticks_on(cost), Pose { at: pose.at + motion.by, facing: motion.to })
                }
                _ => timing(job, act, pose, tick),
            };
            let begins = self.begins.get(i).copied().unwrap_or(earliest);
            debug_assert!(begins >= earliest, "an act begins after the one before, and when the doors allow");
            tick = begins + duration;
            Timed { act, begins, ends: tick, pose }
        })
    }
}

/// The first tick at which an act can begin, how long it lasts, and where it ends.
#[inline(never)]
fn timing(job: Job<'_>, act: Act, from: Pose, tick: u64) -> (u64, u64, Pose) {
    let space = job.space;
    let Some(motion) = space.motion(act, from.facing) else { return (tick, job.standing_ticks(act), from) };
    let to = Pose { at: from.at + motion.by, facing: motion.to };
    let duration = motion.duration(&space.gait.facings[to.facing], to.at, space.terrain.costs());
    (DoorExit::new(space.doors.as_ref(), from.at, motion).next(tick), duration, to)
}
