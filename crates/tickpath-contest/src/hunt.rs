//! Tries a solution on ever larger inputs, and shrinks the first that it fails on.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::case::{self, Case, stretches};
use crate::error::Result;
use crate::solution::{Fault, Solution};

/// Unless a number of inputs is asked for, rounds of this many go on until the time is used.
const INPUTS_IN_A_ROUND: u32 = 2000;
const TIME_FOR_ALL: Duration = Duration::from_secs(40);
/// In such a round each size gets this long at most. The smallest get twice that, as most faults show there.
const TIME_FOR_A_SIZE: Duration = Duration::from_secs(2);
const SMALL_SIZES: usize = 4;
/// Rounds after the first stop at this size, because a rare mistake takes many inputs to find.
const LARGEST_REPEATED_SIZE: usize = 17;
const INPUTS_PER_AIMED_ONE: usize = 6;
const SLOW_RUN: Duration = Duration::from_millis(250);
const LONGEST_SHRINK: Duration = Duration::from_secs(60);
/// A run gets cases up to this many, and up to this much work or that of the heaviest case of its size.
const CASES_IN_A_RUN: usize = 40;
const WORK_IN_A_RUN: usize = 30_000;

pub struct Hunt<'a> {
    pub solution: &'a Solution,
    /// Is told how the hunt is going, in a few words.
    pub progress: &'a dyn Fn(String),
    pub seed: u64,
    pub cases: Option<u32>,
    pub max_size: usize,
}

/// The inputs of one size in one round.
struct Stage {
    round: u64,
    size: usize,
    inputs: usize,
    is_small: bool,
    /// When to stop early. The first input is always tried.
    deadline: Option<Instant>,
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
    /// Whether it ran out of time on the heaviest case of a size, having passed the smaller sizes.
    pub is_too_slow: bool,
}

impl Hunt<'_> {
    pub fn run<C: Case>(&self) -> Result<(Tally, Option<Counterexample<C>>)> {
        let mut tally = Tally::default();
        let end = Instant::now() + TIME_FOR_ALL;
        for round in 0.. {
            let largest = if round == 0 { self.max_size } else { self.max_size.min(LARGEST_REPEATED_SIZE) };
            let sizes: Vec<usize> = C::SIZES.iter().copied().filter(|&size| size < largest).chain([largest]).collect();
            let shares = shares(self.cases.unwrap_or(INPUTS_IN_A_ROUND), sizes.len());
            for (rank, (size, inputs)) in sizes.into_iter().zip(shares).enumerate() {
                // The first round is never cut short: nothing passes without the largest input.
                if round > 0 && (self.cases.is_some() || Instant::now() >= end) {
                    return Ok((tally, None));
                }
                let is_small = rank < SMALL_SIZES;
                let time = TIME_FOR_A_SIZE * if is_small { 2 } else { 1 };
                let deadline = self.cases.is_none().then(|| end.min(Instant::now() + time));
                match self.try_stage(&Stage { round, size, inputs, is_small, deadline }, &mut tally)? {
                    Some(found) if found.is_too_slow => return Ok((tally, Some(found))),
                    Some(found) => return Ok((tally, Some(self.shrink(found)?))),
                    None => {}
                }
            }
        }
        Ok((tally, None))
    }

    fn try_stage<C: Case>(&self, stage: &Stage, tally: &mut Tally) -> Result<Option<Counterexample<C>>> {
        let &Stage { round, size, inputs, is_small, deadline } = stage;
        // Each stage has its own sequence, so that cutting one short does not change the next.
        let mut random = Rng::with_seed(self.seed ^ (size as u64) << 48 ^ round << 32);
        let heaviest = C::heaviest(&mut random, size);
        let most_work = heaviest.work().max(WORK_IN_A_RUN);
        let others = (1..).map(|number: usize| {
            let aimed = number.is_multiple_of(INPUTS_PER_AIMED_ONE).then(|| C::aimed(&mut random, size));
            aimed.flatten().unwrap_or_else(|| C::generate(&mut random, size))
        });
        let mut cases = [heaviest].into_iter().chain(others).take(inputs).peekable();
        let mut most_cases = 1;
        for run in 0.. {
            let mut work = 0;
            let mut fits = |case: &C| {
                work += case.work();
                work <= most_work
            };
            let batch: Vec<C> = std::iter::from_fn(|| cases.next_if(&mut fits)).take(most_cases).collect();
            if batch.is_empty() || run > 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
            (self.progress)(format!("{} inputs passed, now at {size}x{size}", tally.inputs));
            let is_new_size = size > tally.size;
            let trial = self.solution.try_on(&batch)?;
            if let Some(fault) = trial.fault
                && let Some(found) = self.confirm(&batch, fault, tally)?
            {
                let is_too_slow = found.fault.is_time_out && is_new_size && tally.inputs > 0;
                return Ok(Some(Counterexample { is_too_slow, ..found }));
            }
            tally.inputs += batch.len();
            if is_new_size {
                tally.size = size;
                tally.time = trial.time;
            }
            // Many boards in one run only save time, which takes a driver. A slow solution gets few mazes at once.
            let can_share = C::SHARES_A_PROCESS || self.solution.has_driver && !tally.needs_own_process;
            most_cases = if !can_share {
                1
            } else if C::SHARES_A_PROCESS && is_small && round == 0 && tally.time >= SLOW_RUN {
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
            return Ok(Some(Counterexample { cases: batch.into(), fault, is_too_slow: false }));
        }
        for case in batch[fault.case..].chunks(1) {
            if let Some(fault) = self.solution.try_on(case)?.fault {
                return Ok(Some(Counterexample { cases: case.into(), fault, is_too_slow: false }));
            }
        }
        tally.needs_own_process = true;
        tally.keeps_state |= !fault.is_time_out;
        Ok(None)
    }

    fn shrink<C: Case>(&self, mut found: Counterexample<C>) -> Result<Counterexample<C>> {
        // The time of one more run is kept in hand, so that the minute is not passed, unless that leaves too little.
        let (began, mut tried) = (Instant::now(), HashSet::from([case::file(&found.cases)]));
        let allowed = LONGEST_SHRINK.saturating_sub(self.solution.limit).max(LONGEST_SHRINK / 2);
        'simpler: loop {
            let cases = found.cases.clone();
            let bytes = case::file(&cases).len();
            (self.progress)(format!("{}; shrinking the input, now {bytes} bytes", found.fault.kind));
            for candidate in simpler_files(&cases, found.fault.case).filter(|file| tried.insert(case::file(file))) {
                if began.elapsed() >= allowed {
                    break;
                }
                if candidate.iter().all(|case| case.answer().is_some())
                    && let Some(fault) = self.solution.try_on(&candidate)?.fault
                {
                    found = Counterexample { cases: candidate, fault, is_too_slow: false };
                    continue 'simpler;
                }
            }
            return Ok(found);
        }
    }
}

/// Shares inputs among sizes: the nth gets 1/n as many as the first, and the last gets at least one.
fn shares(inputs: u32, sizes: usize) -> Vec<usize> {
    let weight_of_first = |count: usize| (1..=count).map(|nth| 1.0 / nth as f64).sum::<f64>();
    let due = |count: usize| (f64::from(inputs - 1) * weight_of_first(count) / weight_of_first(sizes)).round() as usize;
    (1..=sizes).map(|nth| due(nth) - due(nth - 1) + usize::from(nth == sizes)).collect()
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
