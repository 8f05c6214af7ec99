//! A level, checked and immutable: terrain, a compiled body, a clock and a task.

mod body;
mod build;
mod checked_level;
mod clock;
mod facing;
mod gait;
mod info;
mod item_set;
mod items;
mod meter;
mod motion;
mod moves;
mod places;
mod question;
mod start;
mod task;
mod terrain;
mod terrain_edit;

pub(crate) use body::Body;
pub(crate) use build::{Purpose, mentioned};
pub use checked_level::World;
pub(crate) use clock::{Clock, Doors, Gate, Guard, NEVER};
#[cfg(feature = "render")]
pub(crate) use facing::HEADINGS;
pub(crate) use facing::{Facing, FacingSet};
pub(crate) use gait::Gait;
pub use info::Info;
pub(crate) use item_set::{FewItems, ItemBits, ItemSet};
pub(crate) use items::{Item, Items};
pub(crate) use meter::Meter;
pub(crate) use motion::Motion;
pub(crate) use places::on_map;
pub(crate) use question::Question;
pub(crate) use task::{Goal, Pose};
pub(crate) use terrain::{Costs, Terrain};
pub(crate) use terrain_edit::Editor;
