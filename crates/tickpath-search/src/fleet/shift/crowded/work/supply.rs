//! The jobs as they become known: by the clock, or in the League as others are finished.

use std::collections::VecDeque;

use fastrand::Rng;

use crate::fleet::shift::crowded::floor::Floor;
use tickpath_model::grid::Cell;
use tickpath_model::plan::Ending;
use tickpath_model::world::{Arrivals, Job, League, Round, Shift};

/// So many jobs of each rate are drawn to see where they go.
const SAMPLED_JOBS: usize = 1000;

pub struct Released {
    pub job: Job,
    /// Its place in the League's endless list.
    pub serial: usize,
    /// The only robot that may do it.
    pub owner: Option<usize>,
}

pub enum Supply<'a> {
    Timed(Arrivals),
    League { league: &'a League, robots: usize, revealed: VecDeque<usize>, count: usize },
}

impl<'a> Supply<'a> {
    pub fn new(shift: &'a Shift, robots: usize, seed: u64) -> Self {
        let Some(league) = &shift.league else { return Self::Timed(shift.arrivals(seed)) };
        let count = league.known(robots);
        Self::League { league, robots, revealed: (0..count).collect(), count }
    }

    pub fn next_by(&mut self, tick: u64) -> Option<Released> {
        match self {
            Self::Timed(arrivals) => Some(Released { job: arrivals.next_by(tick)?, serial: 0, owner: None }),
            Self::League { league, robots, revealed, .. } => {
                let serial = revealed.pop_front()?;
                let owner = (league.round == Round::InTurn).then_some(serial % *robots);
                Some(Released { job: league.job(serial, tick), serial, owner })
            }
        }
    }

    pub fn next_release(&self) -> Option<u64> {
        if let Self::Timed(arrivals) = self { arrivals.next_release() } else { None }
    }

    pub fn note_finished(&mut self, serial: usize) {
        let Self::League { league, robots, revealed, count } = self else { return };
        revealed.push_back(if league.round == Round::InTurn { serial + league.known(*robots) } else { *count });
        *count += 1;
    }
}

/// The numbers of some cells at which jobs call, from what is known as the shift begins.
pub fn known_ends(shift: &Shift, robots: usize, floor: &Floor<'_>, random: &mut Rng) -> Vec<usize> {
    let mut supply = Supply::new(shift, robots, 0);
    let first = Vec::from_iter(std::iter::from_fn(|| supply.next_by(0)).map(|released| released.job));
    let of_rates = shift.streams.iter().map(|stream| (&stream.model, SAMPLED_JOBS.div_ceil(shift.streams.len())));
    let mut ends = Vec::new();
    for (job, draws) in first.iter().map(|job| (job, 1)).chain(of_rates) {
        for poses in job.calls.iter().map(|call| floor.poses_at(&call.spot)).filter(|poses| !poses.is_empty()) {
            ends.extend((0..draws).map(|_| floor.cell_number(poses[random.u32(..poses.len() as u32) as usize])));
        }
    }
    ends
}

/// How a shift of the League ends, if a task has a cell that no robot can get to.
pub fn out_of_reach(league: &League, floor: &Floor<'_>) -> Option<Ending> {
    let of_task = |(serial, cells): (usize, &Vec<Cell>)| {
        let call = cells.iter().position(|&cell| floor.find(cell).is_none())?;
        Some(Ending::Unreachable { job: serial.to_string().into(), is_drop: call > 0, at: cells[call], is_wall: false })
    };
    league.tasks.iter().enumerate().find_map(of_task)
}
