//! The searches take turns by counted work: for a plan, then for a shorter one, and all along for the proof.
//!
//! ```text
//!     the exact search    =====  =   =   =      =    ==  ===  ==========
//!     greedy searches          == === === ==
//!     searches near the plan                ==== ====  ==   ==
//!                                           ^ the first plan
//! ```

use super::bound::{Hopeful, PushBound};
use super::course::{Course, Courses, Sense};
use super::first_plan::{FirstPlan, GreedyTuning};
use super::plan::{Push, Turn};
use super::report::Report;
use super::room::Room;
use super::vicinity::{Leeway, Vicinity};
use super::waves::Waves;
use crate::budget::Budget;
use crate::engine::Engine;
use crate::request::Halt;
use crate::store::Bits;

pub(crate) struct PushTuning {
    /// What the exact search may do before any other begins.
    pub work_of_a_glance: u64,
    pub greedy: GreedyTuning,
    pub greedy_work_per_exact: u64,
    /// From the narrowest, each with the exact search's work for every hundred of its own.
    pub leeways: &'static [(Leeway, u64)],
    /// The exact search takes up its bound once the best plan has at most so many steps for each push of that bound.
    pub steps_per_push_for_a_bound: u32,
}

struct Turns<'a, 'r, const WORDS: usize> {
    courses: &'a Courses<'a, WORDS>,
    tuning: &'a PushTuning,
    budget: &'a Budget<'a>,
    report: &'a mut Report<'r>,
    exact: Waves<'a, WORDS, Hopeful>,
    least_pushes: u32,
    /// The layouts of the best plan so far, and its steps.
    layouts: Vec<(Bits<WORDS>, u32)>,
    ceiling: u32,
}

/// It ends only with a halt: the answer, or a limit.
pub(super) fn take_turns<const WORDS: usize>(
    room: &Room<WORDS>,
    tuning: &PushTuning,
    budget: &Budget<'_>,
    report: &mut Report<'_>,
) -> Result<(), Halt> {
    if room.targets.is_within(room.crates) {
        return report.offer(&[]);
    }
    let courses = &Sense::BOTH.map(|sense| Course::new(room, sense));
    let Some(least_pushes) = PushBound::new(&courses[0]).pushes_left(room.crates) else { return report.settle() };
    report.raise(least_pushes)?;
    let exact = Waves::new(courses, Hopeful::default(), budget);
    let mut turns =
        Turns { courses, tuning, budget, report, exact, least_pushes, layouts: Vec::new(), ceiling: u32::MAX };
    turns.prove_until(tuning.work_of_a_glance)?;
    if Engine::Packing.is_on() {
        turns.find_a_plan()?;
        if Engine::Vicinity.is_on() {
            turns.shorten()?;
        }
    }
    turns.prove_until(u64::MAX)
}

impl<const WORDS: usize> Turns<'_, '_, WORDS> {
    fn offer(&mut self, plan: &[Push]) -> Result<(), Halt> {
        let played = self.courses[0].room.play(plan);
        (self.layouts, self.ceiling) = (played.layouts, played.steps.len() as u32);
        self.report.offer(&played.steps)?;
        if self.ceiling <= self.least_pushes.saturating_mul(self.tuning.steps_per_push_for_a_bound) {
            self.exact.sieve.use_bounds(self.courses);
        }
        Ok(())
    }

    /// Goes on with the exact search until it has done so much work in all.
    fn prove_until(&mut self, work: u64) -> Result<(), Halt> {
        while self.exact.work < work {
            match self.exact.advance(self.ceiling)? {
                Turn::Unfinished => self.report.raise(self.exact.bound())?,
                Turn::Found(plan) => return self.offer(&plan).and_then(|()| self.report.settle()),
                Turn::Exhausted => return self.report.settle(),
            }
        }
        Ok(())
    }

    fn find_a_plan(&mut self) -> Result<(), Halt> {
        Engine::Packing.note_run();
        let mut greedy = FirstPlan::new(self.courses, &self.tuning.greedy, self.budget);
        loop {
            match greedy.advance()? {
                Turn::Unfinished => self.prove_until(greedy.work / self.tuning.greedy_work_per_exact)?,
                Turn::Found(plan) => return self.offer(&plan),
                Turn::Exhausted => return self.report.settle(),
            }
        }
    }

    /// Tries ever wider leeways, and goes back to the narrowest with each shorter plan.
    fn shorten(&mut self) -> Result<(), Halt> {
        Engine::Vicinity.note_run();
        let (mut width, mut due) = (0, self.exact.work);
        while let Some(&(leeway, exact_percent)) = self.tuning.leeways.get(width) {
            let mut near = Waves::new(self.courses, Vicinity { layouts: self.layouts.clone(), leeway }, self.budget);
            let earned = |work: u64| work * exact_percent / 100;
            width = loop {
                match near.advance(self.ceiling)? {
                    Turn::Unfinished => self.prove_until(due + earned(near.work))?,
                    Turn::Found(plan) => break self.offer(&plan).map(|()| 0)?,
                    Turn::Exhausted => break width + 1,
                }
            };
            due += earned(near.work);
        }
        Ok(())
    }
}
