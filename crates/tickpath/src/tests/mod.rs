//! Every engine against a brute-force search, on seeded random levels. They are here, and not in `tests/`, because they
//! choose engines and vector widths.

mod blame;
mod brute;
mod cell_sizes;
mod fleet_brute;
mod fleets;
mod geometry;
mod jobs;
#[cfg(feature = "render")]
mod orders;
mod planner;
mod properties;
mod puzzle;
mod ramps;
mod random;
mod random_fleets;
mod reacting;
#[cfg(feature = "render")]
mod shifts;
mod sight;
mod sokoban;
mod vehicles;
