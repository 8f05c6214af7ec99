//! Cells, regions and bit grids: geometry that knows no rules.

mod arc;
mod bits;
mod cell;
mod costs;
mod frame;
pub(crate) mod polygon;
mod region;
mod shadows;
mod union;
pub(crate) mod vector;

pub(crate) use arc::swept_by_quarter_turn;
pub(crate) use bits::{BitGrid, low_bits, ones};
pub use cell::Cell;
pub(crate) use cell::{Direction, Rect};
pub(crate) use costs::CostGrid;
pub(crate) use frame::{Frame, turn_between};
pub(crate) use region::{Region, Run};
pub(crate) use shadows::seen_cells;
pub(crate) use union::Union;

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, or `u64::MAX` once it no longer fits.
pub(crate) fn lcm(a: u64, b: u64) -> u64 {
    if a == u64::MAX || b == u64::MAX { u64::MAX } else { (a / gcd(a, b)).saturating_mul(b) }
}
