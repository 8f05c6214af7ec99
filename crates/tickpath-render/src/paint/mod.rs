//! The painters. They are given a display list, and know no rules.

pub mod animation;
mod figures;
mod frames;
pub mod notice;
pub mod page;
pub mod raster;
pub mod still;
pub mod words;
