//! Several greedy searches, forwards and backwards, that share the work. Each suits some rooms, and two may meet.
//!
//! A search that goes wrong early seldom recovers. So each has a ration of work, and then makes way for one with other
//! habits and a larger ration.
//!
//! | files | hold |
//! |---|---|
//! | `clusters`, `trips` | the moves: all that one crate can do |
//! | `packing`, `guide` | the order of the goals, and how good a position looks |
//! | `deadlocks`, `corrals` | what need not be tried |
//! | `rota`, `greedy`, `approach` | one search, and how it differs from the next |

mod approach;
mod clusters;
mod corrals;
mod deadlocks;
mod greedy;
mod guide;
mod packing;
mod rota;
mod trips;

pub(crate) use approach::{Habits, Lane, Lean};

use fastrand::Rng;

use crate::budget::{Allowance, Budget, Limit};
use crate::puzzles::pushes::course::{Courses, Sense};
use crate::puzzles::pushes::plan::{Push, Turn, joined};
use crate::puzzles::pushes::room::Placing;
use deadlocks::Deadlocks;
use greedy::{Greedy, Growth, Tools};
use guide::Guide;
use trips::Trips;

/// So much work is a step of the allowance.
const WORK_PER_STEP: u64 = 16;

/// Any number would do, so long as each run has the same.
const SEED: u64 = 1;

pub(crate) struct GreedyTuning {
    pub lanes: &'static [Lane],
    /// A search's ration is the first, and one part in `ration_growth` of its lane's work so far.
    pub first_ration: u64,
    pub ration_growth: u64,
    /// The search of a corral's fence gives up after so many.
    pub most_fence_states: usize,
}

struct Runner<'a, const WORDS: usize> {
    lane: &'a Lane,
    search: Option<Greedy<'a, WORDS>>,
    /// The searches that it has begun, and the work of them all.
    starts: usize,
    work: u64,
    /// The work at which the next one begins.
    next_start: u64,
}

pub(super) struct FirstPlan<'a, const WORDS: usize> {
    courses: &'a Courses<'a, WORDS>,
    tuning: &'a GreedyTuning,
    runners: Vec<Runner<'a, WORDS>>,
    /// By sense. What they have learnt outlasts each search.
    tools: [Tools<'a, WORDS>; 2],
    random: Rng,
    allowance: Allowance<'a>,
    pub work: u64,
}

impl<'a, const WORDS: usize> FirstPlan<'a, WORDS> {
    pub fn new(courses: &'a Courses<'a, WORDS>, tuning: &'a GreedyTuning, budget: &'a Budget<'a>) -> Self {
        let room = courses[0].room;
        let tools = Sense::BOTH.map(|sense| Tools {
            trips: Trips::new(room),
            deadlocks: Deadlocks::new(courses, sense, tuning.most_fence_states),
        });
        // With spare crates, there is no one layout to go back from.
        let lanes = tuning.lanes.iter().filter(|lane| lane.sense == Sense::Pushing || !room.has_spares);
        let runners = lanes.map(|lane| Runner { lane, search: None, starts: 0, work: 0, next_start: 0 }).collect();
        Self {
            courses,
            tuning,
            runners,
            tools,
            random: Rng::with_seed(SEED),
            allowance: Allowance::new(budget),
            work: 0,
        }
    }

    /// Lets the lane that is furthest behind its share try one more trip.
    pub fn advance(&mut self) -> Result<Turn, Limit> {
        let served = |&index: &usize| self.runners[index].work / self.runners[index].lane.share;
        let index = (0..self.runners.len()).min_by_key(served).expect("a lane goes forwards");
        let runner = &mut self.runners[index];
        let sense = runner.lane.sense;
        let before = self.tools[sense as usize].work();
        let growth = match &mut runner.search {
            Some(search) if runner.work < runner.next_start => search.grow(&mut self.tools[sense as usize]),
            _ => self.restart(index).map(|()| Growth::Nothing)?,
        };
        self.spend(index, self.tools[sense as usize].work() - before)?;
        Ok(match growth {
            Growth::Added(placing, is_finished)
                if is_finished || finder(&self.runners, sense.reversed(), &placing).is_some() =>
            {
                Turn::Found(joined(Sense::BOTH.map(|sense| self.pushes_back_from(sense, &placing))))
            }
            Growth::Added(..) | Growth::Nothing => Turn::Unfinished,
            Growth::Exhausted => Turn::Exhausted,
        })
    }

    /// There are none if no search in that sense has come there, for then the position is where it would begin.
    fn pushes_back_from(&mut self, sense: Sense, placing: &Placing<WORDS>) -> Vec<Push> {
        let trips = &mut self.tools[sense as usize].trips;
        finder(&self.runners, sense, placing).map_or(Vec::new(), |search| search.pushes_back_from(placing, trips))
    }

    fn restart(&mut self, index: usize) -> Result<(), Limit> {
        let runner = &mut self.runners[index];
        let Lane { sense, is_ordered, habits, .. } = *runner.lane;
        let habits = habits[runner.starts % habits.len()];
        let ration = self.tuning.first_ration + runner.work / self.tuning.ration_growth;
        runner.search = None;
        runner.starts += 1;
        runner.next_start = if runner.lane.habits.len() > 1 { runner.work + ration } else { u64::MAX };

        let (course, back) = (&self.courses[sense as usize], &self.courses[sense.reversed() as usize]);
        let (tools, random) = (&mut self.tools[sense as usize], &mut self.random);
        let stages = if is_ordered {
            // The search itself keeps at least half of the ration.
            packing::stages(back, &mut tools.trips, habits.parks_far, random, ration / 2, self.allowance.budget)?
        } else {
            vec![course.goals]
        };
        let guide = Guide::new(self.courses, sense, &stages, habits, random, &mut tools.trips);
        runner.search = Some(Greedy::new(course, guide, habits.is_bold, tools));
        Ok(())
    }

    fn spend(&mut self, index: usize, work: u64) -> Result<(), Limit> {
        self.runners[index].work += work;
        self.work += work;
        let bytes = || {
            let searches = self.runners.iter().flat_map(|runner| &runner.search).map(Greedy::bytes);
            searches.chain(self.tools.iter().map(|tools| tools.deadlocks.bytes())).sum()
        };
        (0..work.div_ceil(WORK_PER_STEP)).try_for_each(|_| self.allowance.step(bytes))
    }
}

/// A search in that sense that has come to a position.
fn finder<'r, 'a, const WORDS: usize>(
    runners: &'r [Runner<'a, WORDS>],
    sense: Sense,
    placing: &Placing<WORDS>,
) -> Option<&'r Greedy<'a, WORDS>> {
    runners.iter().flat_map(|runner| &runner.search).find(|search| search.course.sense == sense && search.has(placing))
}
