//! The jobs that robots have in hand, and what each robot has yet to do of them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::supply::Released;
use crate::budget::Limit;
use crate::fleet::shift::crowded::flood::FAR;
use crate::fleet::shift::crowded::floor::Floor;
use crate::fleet::shift::crowded::guides::Guides;
use crate::fleet::shift::crowded::paths::{Aim, Stop};
use tickpath_model::world::Spot;

/// A job, with a guide to each of its calls.
pub struct Task {
    pub released: Released,
    /// Its number in the journal.
    pub number: usize,
    pub stops: Vec<Stop>,
    /// The station that has been chosen for its last call.
    pub station: Option<Arc<Spot>>,
}

impl Task {
    pub fn new(released: Released, number: usize, guides: &mut Guides<'_>, floor: &Floor<'_>) -> Result<Self, Limit> {
        let mut stops: Vec<Stop> = Vec::new();
        for call in &released.job.calls {
            let guide = guides.to(&call.spot, floor)?;
            let leg = stops.last().map_or(0, |before| guide.after(&before.guide));
            stops.push(Stop { guide, ticks: call.ticks, leg });
        }
        Ok(Self { released, number, stops, station: None })
    }

    /// The cost from one of its calls to the last.
    pub fn cost_after(&self, call: usize) -> u32 {
        self.stops[call + 1..].iter().fold(0, |sum, stop| FAR.min(sum + stop.leg))
    }
}

#[derive(Default)]
pub struct Worker {
    /// It is on its way to the first. Only a robot with tasks of its own has more.
    pub tasks: VecDeque<Task>,
    /// How many calls of the first it has made.
    pub calls: usize,
    /// The tick at which it began the pick or the drop that it is making.
    pub at_work_since: Option<u64>,
    pub busy_since: Option<u64>,
    pub needs_an_aim: bool,
}

impl Worker {
    /// Whether it may be given another task, in place of any that it has.
    pub fn is_free(&self) -> bool {
        let is_bound = |task: &Task| task.released.owner.is_some() || self.calls > 0 || self.at_work_since.is_some();
        !self.tasks.front().is_some_and(is_bound)
    }

    pub fn next_stop(&self) -> Option<&Stop> {
        Some(&self.tasks.front()?.stops[self.calls])
    }

    /// A robot that is at work counts as having stood there for one tick, with the rest to come.
    pub fn aim(&self, now: u64) -> Aim {
        let done = self.at_work_since.map_or(0, |since| now - since - 1);
        let stops = || self.tasks.iter().flat_map(|task| &task.stops).skip(self.calls);
        let first = stops().next().map(|stop| Stop { ticks: stop.ticks - done, ..stop.clone() });
        let linked = |(before, stop): (&Stop, &Stop)| Stop { leg: stop.guide.after(&before.guide), ..stop.clone() };
        Aim::new(first.into_iter().chain(stops().zip(stops().skip(1)).map(linked)))
    }
}
