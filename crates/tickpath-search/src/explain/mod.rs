//! Why a world is unsolvable, and which of its parts matter, from searches of easier worlds.

mod cause;
mod clock;
mod culprits;
mod fleet;
mod jobs;
mod nearest;
mod needless;
mod puzzle;
mod space;
mod target;

pub use cause::{explain, reachable};
pub(crate) use fleet::{jammed, stranded};
pub use nearest::nearest;
pub use needless::needless;
