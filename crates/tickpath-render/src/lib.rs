//! Pictures and routes of a finished result. Nothing here runs a search, and only `output` touches a file.
//!
//! A [`Scene`] says what is where at each tick. `marks` turns it into one display list, and the painters of the SVG, the
//! GIF and the page paint that list without knowing any rule.
#![allow(missing_docs, reason = "most of what is public is so only for the other crates")]

mod list;
mod marks;
mod output;
mod paint;
mod route;
mod scene;
mod terminal;

pub use output::Output;
pub use route::orders::{legs, orders};
pub use route::table::TableField;
pub use route::write_csv;
pub use scene::{Findings, Play, Role, Scene, ShiftView, stopped};
