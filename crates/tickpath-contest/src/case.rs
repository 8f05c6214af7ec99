//! What the inputs of both problems have in common.

use std::fmt::Display;

use fastrand::Rng;
use tickpath::{Judge, Level, Limits};

use crate::error::Error;

/// The longest side that either judge gives.
pub const LARGEST_SIZE: usize = 100;

/// One board or maze. It prints as the judge would give it.
pub trait Case: Clone + Display + PartialEq {
    const JUDGE: Judge;
    /// The sides to try, from the judge's least to its most. Each is little more work than the one before.
    const SIZES: &[usize];
    /// What follows the last case of a file.
    const END: &str;
    /// Whether the judge puts several cases through one process.
    const SHARES_A_PROCESS: bool;

    /// A random case or a tricky one, whose longer side is `size`.
    fn generate(random: &mut Rng, size: usize) -> Self;

    /// A case that is searched for, at some cost, to expose a mistake that chance seldom does. Not every size has one.
    fn aimed(_random: &mut Rng, _size: usize) -> Option<Self> {
        None
    }

    /// The case of this size that is the most work for the usual search.
    fn heaviest(random: &mut Rng, size: usize) -> Self;

    /// About how many states the usual search visits.
    fn work(&self) -> usize;

    /// Simpler cases within the judge's limits, the boldest first. They need not be solvable.
    fn simpler(&self) -> impl Iterator<Item = Self>;

    fn level(&self) -> Result<Level, tickpath::Error> {
        let text = self.to_string();
        Self::JUDGE.read(text.as_bytes()).next().expect("an input gives a level or an error")
    }

    /// The right answer, unless the case is not one that the judge could give.
    fn answer(&self) -> Option<u64> {
        ticks(&self.level().ok()?)
    }
}

pub fn ticks(level: &Level) -> Option<u64> {
    level.build().ok()?.ticks(&Limits::new().threads(1)).ok()?
}

/// Refuses a size that the judge never gives.
pub fn check_size<C: Case>(flag: &str, size: usize) -> Result<(), Error> {
    let least = C::SIZES[0];
    if (least..=LARGEST_SIZE).contains(&size) {
        return Ok(());
    }
    Err(Error::BadInput(format!("{flag} is {size}, but the judge's inputs are {least} to {LARGEST_SIZE} a side")))
}

/// The cases that a seed gives. Without a size, they are of all sizes.
pub fn generate<C: Case>(seed: u64, size: Option<usize>, count: u64) -> impl Iterator<Item = C> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let size = size.unwrap_or_else(|| C::SIZES[below(&mut random, C::SIZES.len())]);
        C::generate(&mut random, size)
    })
}

/// Cases as one input file.
pub fn file<C: Case>(cases: &[C]) -> String {
    cases.iter().map(C::to_string).chain([C::END.into()]).collect()
}

/// A random index that is the same whatever the width of `usize`.
pub fn below(random: &mut Rng, count: usize) -> usize {
    random.u32(..count as u32) as usize
}

/// Stretches of `0..len` to try removing: the halves, then the quarters, and so on, but none longer than `most`.
pub fn stretches(len: usize, most: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = std::iter::successors(Some(most.min(len)), |size| Some(size / 2)).take_while(|&size| size > 0);
    sizes.flat_map(move |size| {
        (0..len).step_by(size).map(move |start| start.min(len - size)).map(move |start| start..start + size)
    })
}
