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
//! A level with [`Agent`]s is a fleet, and is built, solved and verified by the same calls. A [`Planner`] answers many
//! queries on one map, a [`Game`] is played a move at a time, and a [`Shift`] is a fleet that is given jobs as they come.
//! Cells are always `[x, y]`, from the top-left.
//!
//! | feature | adds |
//! |---|---|
//! | `image` | PNG, PNM, BMP and JPEG maps |
//! | `ros` | ROS maps |
//! | `tiled` | Tiled maps |
//! | `render` | `Scene`: a plan as HTML, SVG, GIF or text; `World::orders`; and `Dispatcher` |
//! | `full` | all of these |

mod design;
#[cfg(feature = "render")]
mod dispatcher;
mod game;
mod judge;
mod level;
mod orders;
mod planner;
mod plans;
mod scenario;
#[cfg(feature = "render")]
mod scene;
mod shift;
mod verdict;
mod world;

#[cfg(test)]
mod tests;

pub use game::Game;
pub use judge::{Cases, Judge};
pub use level::Level;
pub use orders::load_orders;
pub use planner::Planner;
pub use plans::load_plans;
pub use scenario::Scenario;
pub use shift::{Shift, load_records};
// For a host that has no disk.
#[doc(hidden)]
pub use tickpath_formats::Given;
pub use tickpath_formats::Point;
// For the command, which tells a folder's levels from their bases.
#[doc(hidden)]
pub use tickpath_formats::extends::{bases, has_no_map, is_only_rules};
pub use tickpath_formats::scenario::Trial;
// For the command and the Python package, so that they read text as the library does.
#[doc(hidden)]
pub use tickpath_formats::{files::read as read_text, text::decode_from as decode_text};
pub use tickpath_model::error::Error;
#[doc(hidden)]
pub use tickpath_model::error::Printable;
pub use tickpath_model::grid::Cell;
pub use tickpath_model::level::{
    Agent, Axis, Barrier, Belts, Body, Change, Chaser, Clearance, Cover, Crates, Does, Doors, Facing, Fences, Gate,
    Guard, Holes, Ice, Item, Job, MapOptions, Minimize, Move, Overrides, Par, Piece, Place, Portal, Repeat, SpeedMask,
    Switch, Token, Trip, Units, Unknown, Updates, Way, Zone,
};
pub use tickpath_model::plan::{
    Analysis, Bypass, Ceiling, Ending, JobRecord, Leg, Limit, Orders, Outcome, Percent, Plan, Reason, ReasonKind,
    Record, RobotOrders, Shares, Step, Stop, Summary, Violation,
};
pub use tickpath_model::world::{Info, Simulation};
pub use tickpath_search::ask::Matrix;
pub use tickpath_search::{Cancel, Field, Limits, Progress};
// For the Python package, which gives a plan as columns.
#[cfg(feature = "render")]
#[doc(hidden)]
pub use tickpath_render::TableField;
#[doc(hidden)]
pub use verdict::Verdict;
pub use world::World;
#[cfg(feature = "render")]
pub use {
    dispatcher::Dispatcher,
    scene::{Output, Scene},
    tickpath_render::write_csv,
};

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
