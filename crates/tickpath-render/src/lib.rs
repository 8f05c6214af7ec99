//! Pictures of a plan. One [`Scene`] says what is where at each tick; no output has rules of its own.
#![allow(missing_docs, reason = "most of what is public is so only for the other crates")]

mod allowance;
mod animation;
mod crew;
mod crew_marks;
mod describe;
mod findings;
mod frames;
mod marks;
mod moments;
mod notice;
mod output;
mod page;
mod path;
mod path_gaps;
mod prop_marks;
mod props;
mod raster;
mod route;
mod scene;
mod size;
mod still;
mod table;
mod text;
mod track;
mod vehicle;
mod zones;

pub use findings::{Agent, Findings};
pub use notice::stopped;
pub use output::Output;
pub use scene::Scene;
pub use table::write_csv;
