//! Cells, regions and bit grids: geometry that knows no rules.

mod arc;
mod bits;
mod cell;
mod costs;
mod edges;
mod frame;
mod mask;
pub mod polygon;
mod region;
mod shadows;
mod union;
pub mod vector;

pub use arc::swept_by_quarter_turn;
pub use bits::{BitGrid, low_bits, ones, runs_of};
pub use cell::{Cell, Direction, Rect};
pub use costs::CostGrid;
pub use edges::Edges;
pub use frame::{Frame, turn_between};
pub use mask::Mask;
pub use region::{Region, Run};
pub use shadows::seen_cells;
pub use union::Union;

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, or `u64::MAX` once it no longer fits.
pub fn lcm(a: u64, b: u64) -> u64 {
    if a == u64::MAX || b == u64::MAX { u64::MAX } else { (a / gcd(a, b)).saturating_mul(b) }
}
