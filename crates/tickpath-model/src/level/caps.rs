//! The limits on a level. Each is checked before anything is allocated for what it limits.

use std::ops::RangeInclusive;

use crate::error::{Result, error};
use crate::meter;

pub const SIDE: u64 = 32_768;
pub const CELLS: u64 = 1 << 28;
pub const SHAPE_SIDE: u64 = 128;
pub const FACINGS: u64 = 64;
/// Each way in which a facing can be driven counts as one more.
pub const FACINGS_WITH_RAMPS: u64 = 128;
pub const MOVES: u64 = 4096;
pub const OFFSET: u64 = 128;
pub const ITEMS: u64 = 1000;
/// Those of one body.
pub const JOBS: u64 = 500;
pub const SHIFT_JOBS: u64 = 1_000_000;
pub const GATES: u64 = 100_000;
/// Unbroken stretches of a row, over the places of all gates.
pub const GATE_RUNS: u64 = 50_000_000;
pub const GUARDS: u64 = 100_000;
pub const GUARD_CELLS: u64 = 10_000_000;
pub const SIGHT: u64 = 128;
pub const FLAGS: u64 = 64;
/// Tokens, tolls, crates, crumbling cells and holes that can be filled: so many of each.
pub const CHANGING_CELLS: u64 = 4096;
pub const PIECES: u64 = 64;
pub const CHASERS: u64 = 16;
pub const CHASER_STEPS: RangeInclusive<u64> = 1..=16;
/// The cells of one move of the body or a piece.
pub const STRIDE: RangeInclusive<u64> = 1..=OFFSET;
pub const PORTALS: u64 = 10_000;
pub const SWITCHES: u64 = 10_000;
pub const BARRIERS: u64 = 10_000;
/// The moves of a list that is played.
pub const LISTED_MOVES: u64 = 1_000_000;
pub const AGENTS: u64 = 10_000;
pub const ZONES: u64 = 10_000;
/// Different speed limits. A byte tells them apart.
pub const PACES: u64 = u8::MAX as u64;
pub const POLYGON_CORNERS: u64 = 10_000;
pub const FOOTPRINT_CORNERS: u64 = 64;
pub const PRIMITIVE_POSES: u64 = 1000;
/// The characters of a number with its unit.
pub const QUANTITY_LENGTH: u64 = 40;
/// The points of a matrix.
pub const POINTS: u64 = 10_000;
/// Ticks of a move, costs and periods.
pub const SPAN: RangeInclusive<u64> = 1..=1_000_000;
pub const DWELL: RangeInclusive<u64> = 0..=1_000_000;
/// A job's load, and a body's capacity.
pub const LOAD: RangeInclusive<u64> = 0..=1_000_000;
pub const TICK: RangeInclusive<u64> = 0..=1_000_000_000_000;
/// The last tick that JSON readers hold exactly.
pub const LAST_TICK: u64 = (1 << 53) - 1;

/// `123456` as `123,456`.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn count(number: u64, limit: u64, of_what: &str) -> Result<()> {
    match number <= limit {
        true => Ok(()),
        false => Err(error!("{} {of_what} is past the limit of {}", grouped(number), grouped(limit))),
    }
}

/// Checks the value of a key, whose name is only formatted on failure.
pub fn range(value: u64, range: RangeInclusive<u64>, key: impl std::fmt::Display) -> Result<u64> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = (range.start(), grouped(*range.end()));
    Err(error!("`{key}` is {}, but its limits are {low} to {high}", grouped(value)).at_key(key))
}

pub(crate) fn shape_side(cells: u64) -> Result<()> {
    count(cells, SHAPE_SIDE, "cells along a side of the shape")
}

pub fn map_size(width: u64, height: u64) -> Result<(usize, usize)> {
    if width == 0 || height == 0 {
        return Err(error!("the map is empty"));
    }
    count(width.max(height), SIDE, "cells along a side of the map")?;
    count(width * height, CELLS, "cells in the map")?;
    room(width * height / u64::from(u8::BITS), "the map")?;
    Ok((width as usize, height as usize))
}

/// Asks the limits and the system whether there are so many bytes to give. An allocation that the system refuses would
/// abort the process.
pub fn room(bytes: u64, for_what: &str) -> Result<()> {
    const TOO_FEW_TO_ASK: u64 = 1 << 20;
    meter::fits(bytes.try_into().unwrap_or(usize::MAX))?;
    let can_be_had = |bytes: usize| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    if bytes < TOO_FEW_TO_ASK || usize::try_from(bytes).is_ok_and(can_be_had) {
        return Ok(());
    }
    Err(error!("out of memory: {} bytes are needed for {for_what}", grouped(bytes)))
}

/// Such as "1 tick" or "2,000 ticks".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
