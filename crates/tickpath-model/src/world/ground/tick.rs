//! Chooses the length of a tick, where a level with real times leaves it open.
//!
//! The level is first measured in ticks of 10 ms. If those are too coarse, each is cut into parts, and it is built again.

use std::collections::BTreeSet;

use num_traits::ToPrimitive;

use crate::error::{Error, Result, error};
use crate::grid::lcm;
use crate::level::quantity::{Exact, whole_number};

/// The usual tick, as a level writes it.
pub(crate) const USUAL_TICK: &str = "10ms";
pub const USUAL_TICKS_IN_A_SECOND: u64 = 100;

/// Rounding may lengthen a time by this share.
const MOST_ROUNDING: f64 = 0.01;
/// A time that passes a whole number of ticks by less than this share of it does so only by errors of arithmetic.
const NOISE: f64 = 1e-9;
/// The cuts that keep a tick a round number of milliseconds.
const ROUND_CUTS: [u64; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const MOST_PARTS: u64 = 1000;

/// The length of a tick, in seconds.
#[derive(Clone)]
pub(crate) enum TickLength {
    Stated(Exact),
    /// The usual one, cut into so many parts.
    Usual(u64),
}

impl TickLength {
    pub fn seconds(&self) -> Exact {
        match self {
            Self::Stated(seconds) => seconds.clone(),
            Self::Usual(parts) => whole_number(USUAL_TICKS_IN_A_SECOND * parts).recip(),
        }
    }
}

/// The whole ticks for a time that was worked out in floating point.
pub(crate) fn whole_ticks(exact: f64) -> f64 {
    (exact * (1.0 - NOISE)).ceil()
}

/// What the times of a level ask of its tick.
#[derive(Default)]
pub(crate) struct Demands {
    pub has_units: bool,
    /// The error for the first time that has no unit, should others have one.
    pub bare: Option<Error>,
    /// The times that are rounded up, in ticks, as the bits of floats.
    rounded: BTreeSet<u64>,
    /// The parts that make each guard's pace whole, and the error for the first guard that needs any.
    guards: Option<(u64, Error)>,
}

impl Demands {
    pub fn round(&mut self, ticks: f64) {
        self.rounded.insert(ticks.to_bits());
    }

    /// Asks for a tick in which a time that is not whole will be.
    pub fn make_whole(&mut self, ticks: &Exact, or_else: impl FnOnce() -> Error) {
        let (parts, _) = self.guards.get_or_insert_with(|| (1, or_else()));
        *parts = lcm(*parts, ticks.denom().to_u64().unwrap_or(u64::MAX));
    }

    /// The parts into which the tick must be cut. A par is in ticks, so a level that has one keeps the usual tick.
    pub fn parts(&self, tick: &TickLength, has_par: bool) -> Result<u64> {
        if let (Some(bare), true, TickLength::Usual(_)) = (&self.bare, self.has_units, tick) {
            return Err(bare.clone());
        }
        let is_open = self.has_units && !has_par && matches!(tick, TickLength::Usual(1));
        let least = match &self.guards {
            Some((parts, _)) if is_open && *parts <= MOST_PARTS => *parts,
            Some((_, error)) => return Err(error.clone()),
            None if is_open => 1,
            None => return Ok(1),
        };
        let cuts = ROUND_CUTS.into_iter().map(|cut| cut * least).filter(|&parts| parts <= MOST_PARTS);
        Ok(cuts.clone().find(|&parts| self.are_fine(parts)).or(cuts.max()).unwrap_or(least))
    }

    fn are_fine(&self, parts: u64) -> bool {
        let mut times = self.rounded.iter().map(|&bits| f64::from_bits(bits) * parts as f64);
        times.all(|ticks| whole_ticks(ticks) <= ticks * (1.0 + MOST_ROUNDING + NOISE))
    }
}

/// The error for a time with no unit among times that have one. `example` is how it might be written.
pub(crate) fn bare_time(what: &str, example: &str) -> Error {
    error!("{what}, but other times of the level have units").with_help(format!(
        "write it with its unit, such as {example:?}; or, to count it in ticks, set units.tick = {USUAL_TICK:?} or pass \
         --tick-length {USUAL_TICK}"
    ))
}

/// The error of a level that is sound with the usual tick, but perhaps past a limit with a finer one.
pub(crate) fn too_fine(error: Error) -> Error {
    if error.help().is_some() {
        return error;
    }
    error.with_help(format!(
        "the tick was made finer to keep the level's times true; to round them instead, set units.tick = {USUAL_TICK:?}"
    ))
}
