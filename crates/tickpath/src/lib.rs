//! The provably fastest way across a grid, for a body that has a shape and turns, in a world that runs on a clock,
//! with things to collect on the way.
//!
//! A [`Level`] is what you write, in a file or in code. Building it gives a checked [`World`], and solving that gives
//! an [`Outcome`]: a fastest [`Plan`], a [`Reason`] why there is none, or a [`Stop`] at one of your [`Limits`].
//!
//! ```
//! use tickpath::{Body, Level, Outcome};
//!
//! let map = "@@.##\n...#.\n.#.##\n##..#\n....!";
//! let world = Level::new(map).body(Body::new().turn(1)).build()?;
//! if let Outcome::Solved(plan) = world.solve() {
//!     assert_eq!(plan.ticks(), 7);
//!     plan.steps().for_each(|step| println!("{}: {step}", step.tick()));
//! }
//! # Ok::<(), tickpath::Error>(())
//! ```
//!
//! A [`Planner`] answers many queries on one map, and a [`Fleet`] has several bodies on one. Cells are always `[x, y]`, from the top-left.
//!
//! | feature | adds |
//! |---|---|
//! | `image` | PNG, PNM, BMP and JPEG maps |
//! | `ros` | ROS maps |
//! | `tiled` | Tiled maps |
//! | `render` | `Scene`: a plan as HTML, SVG, GIF or text |
//! | `full` | all of these |

// Data flows down this list, and each module uses only those above it.
mod error;

mod meter;

mod grid;

mod level;

mod formats;

mod world;

mod plan;

mod search;

mod explain;

#[cfg(feature = "render")]
mod render;

mod api;

#[cfg(test)]
mod tests;

pub use api::{Planner, Query};
pub use error::Error;
// For the command and the Python package, so that they read text as the library does.
#[doc(hidden)]
pub use formats::text::{decode_from as decode_text, read as read_text};
pub use formats::{Cases, Judge, Point, Scenario, Trial};
pub use grid::Cell;
pub use level::{
    Agent, Barrier, Belts, Body, Change, Clearance, Cover, Does, Doors, Facing, Gate, Guard, Ice, Item, Level,
    MapOptions, Minimize, Move, Overrides, Par, Place, Portal, Repeat, SpeedMask, Switch, Token, Trip, Units, Unknown,
    Updates, Way, Zone,
};
pub use plan::{
    Analysis, FleetOutcome, FleetPlan, Limit, Outcome, Percent, Plan, Reason, ReasonKind, Step, Stop, Violation,
};
#[cfg(feature = "render")]
pub use render::{Output, Scene, write_csv};
pub use search::{Cancel, Field, Limits, Progress};
pub use world::{Fleet, Info, World};

/// The README's example is compiled and run with the other documentation tests.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
