//! Tries a solution on ever larger inputs, and shrinks the first that it fails on.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::solution::Fault;
use super::{Case, Solution, stretches};
use crate::progress::Line;
use crate::status::Result;

const USUAL_INPUTS: u32 = 2000;
/// Unless a number of inputs is asked for, each size gets this long. The smallest get more, as most faults show there.
const TIME_FOR_A_SIZE: Duration = Duration::from_secs(2);
const SMALL_SIZES: usize = 4;
const SLOW_RUN: Duration = Duration::from_secs(1);
const LONGEST_SHRINK: Duration = Duration::from_secs(60);
/// A run gets cases up to this many, and up to this much work or that of the heaviest case of its size.
const CASES_IN_A_RUN: usize = 40;
const WORK_IN_A_RUN: usize = 30_000;

pub struct Hunt<'a> {
    pub solution: &'a Solution,
    pub line: &'a Line,
    pub seed: u64,
    pub cases: Option<u32>,
    pub to_largest: bool,
}

#[derive(Default)]
pub struct Tally {
    pub inputs: usize,
    /// The largest size that passed, and how long its heaviest case took.
    pub size: usize,
    pub time: Duration,
    /// Whether it fails when it is called twice in one process, but not when it is called as the judge does.
    pub keeps_state: bool,
    /// Whether cases that pass alone have failed together, be it only for lack of time.
    needs_own_process: bool,
}

pub struct Counterexample<C> {
    pub cases: Vec<C>,
    pub fault: Fault,
}

impl Hunt<'_> {
    pub fn run<C: Case>(&self) -> Result<(Tally, Option<Counterexample<C>>)> {
        let mut tally = Tally::default();
        let weight = |rank: usize| 1.0 / (rank + 1) as f64;
        let (all, total_weight) =
            (f64::from(self.cases.unwrap_or(USUAL_INPUTS)), (0..C::SIZES.len()).map(weight).sum::<f64>());
        let mut due = 0.0;
        for (rank, &size) in C::SIZES.iter().enumerate() {
            let share = ((due + all * weight(rank) / total_weight).round() - f64::round(due)) as usize;
            due += all * weight(rank) / total_weight;
            if let Some(found) = self.try_size(size, share, rank < SMALL_SIZES, &mut tally)? {
                return Ok((tally, Some(self.shrink(found)?)));
            }
            if tally.time >= SLOW_RUN && rank + 1 >= SMALL_SIZES && !self.to_largest {
                break;
            }
        }
        Ok((tally, None))
    }

    fn try_size<C: Case>(
        &self,
        size: usize,
        share: usize,
        is_small: bool,
        tally: &mut Tally,
    ) -> Result<Option<Counterexample<C>>> {
        // Each size has its own sequence, so that cutting one short does not change the next.
        let mut random = Rng::with_seed(self.seed ^ (size as u64) << 48);
        let (began, heaviest) = (Instant::now(), C::heaviest(&mut random, size));
        let (most_work, budget) = (heaviest.work().max(WORK_IN_A_RUN), TIME_FOR_A_SIZE * if is_small { 2 } else { 1 });
        let mut cases = [heaviest]
            .into_iter()
            .chain(std::iter::repeat_with(|| C::generate(&mut random, size)))
            .take(share)
            .peekable();
        let mut most_cases = 1;
        for run in 0.. {
            let mut work = 0;
            let mut fits = |case: &C| {
                work += case.work();
                work <= most_work
            };
            let batch: Vec<C> = std::iter::from_fn(|| cases.next_if(&mut fits)).take(most_cases).collect();
            if batch.is_empty() || self.cases.is_none() && began.elapsed() >= budget {
                break;
            }
            self.line.count(|| format!("{} inputs passed, now at {size}x{size}", tally.inputs));
            let trial = self.solution.try_on(&batch)?;
            if let Some(fault) = trial.fault
                && let Some(found) = self.confirm(&batch, fault, tally)?
            {
                return Ok(Some(found));
            }
            tally.inputs += batch.len();
            if run == 0 {
                (tally.size, tally.time) = (size, trial.time);
            }
            // Many boards in one run only save time, which takes a driver. A solution that is slow on anything gets few.
            let can_share = C::SHARES_A_PROCESS || self.solution.has_driver && !tally.needs_own_process;
            most_cases = if !can_share {
                1
            } else if is_small && tally.time >= SLOW_RUN / 4 {
                2
            } else {
                CASES_IN_A_RUN
            };
        }
        Ok(None)
    }

    /// Where the judge starts a process for each case, a fault only counts if it shows on a case alone.
    fn confirm<C: Case>(&self, batch: &[C], fault: Fault, tally: &mut Tally) -> Result<Option<Counterexample<C>>> {
        if C::SHARES_A_PROCESS || batch.len() == 1 {
            return Ok(Some(Counterexample { cases: batch.into(), fault }));
        }
        for case in batch[fault.case..].chunks(1) {
            if let Some(fault) = self.solution.try_on(case)?.fault {
                return Ok(Some(Counterexample { cases: case.into(), fault }));
            }
        }
        tally.needs_own_process = true;
        tally.keeps_state |= !fault.is_time_out;
        Ok(None)
    }

    fn shrink<C: Case>(&self, mut found: Counterexample<C>) -> Result<Counterexample<C>> {
        // The time of one more run is kept in hand, so that the minute is not passed.
        let (began, mut tried) = (Instant::now(), HashSet::from([super::file(&found.cases)]));
        let allowed = LONGEST_SHRINK.saturating_sub(self.solution.limit);
        'simpler: loop {
            let cases = found.cases.clone();
            self.line.count(|| {
                format!("{}; shrinking the input, now {} bytes", found.fault.kind, super::file(&cases).len())
            });
            for candidate in simpler_files(&cases, found.fault.case).filter(|file| tried.insert(super::file(file))) {
                if began.elapsed() >= allowed {
                    break;
                }
                if candidate.iter().all(|case| case.answer().is_some())
                    && let Some(fault) = self.solution.try_on(&candidate)?.fault
                {
                    found = Counterexample { cases: candidate, fault };
                    continue 'simpler;
                }
            }
            return Ok(found);
        }
    }
}

/// The case that failed alone, then fewer cases, then each case simpler.
fn simpler_files<C: Case>(cases: &[C], failed: usize) -> impl Iterator<Item = Vec<C>> {
    let fewer = stretches(cases.len(), cases.len() - 1).map(|gone| [&cases[..gone.start], &cases[gone.end..]].concat());
    let simpler = cases
        .iter()
        .enumerate()
        .flat_map(move |(i, case)| case.simpler().map(move |case| [&cases[..i], &[case], &cases[i + 1..]].concat()));
    [cases[failed..=failed].into(), cases[..=failed].into()].into_iter().chain(fewer).chain(simpler)
}
