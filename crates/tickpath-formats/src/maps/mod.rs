//! The readers of maps. Each gives a sheet, or rows of symbols that are then read as a drawing.

pub mod array;
#[cfg(feature = "image")]
pub mod image;
pub mod json_grid;
pub mod moving_ai;
#[cfg(feature = "ros")]
pub mod ros;
pub mod table;
#[cfg(feature = "tiled")]
pub mod tiled;
