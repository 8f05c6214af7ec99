//! Floods: searches that advance many poses an instruction, for moves of short duration on floor of one cost.
//!
//! A set of poses is a bit plane for each facing. A move takes a whole set at once: shift the plane, and keep the bits
//! that the move's mask allows. The three floods differ in the order in which they do that.

mod awake_blocks;
pub(crate) mod by_detour;
pub(crate) mod by_tick;
pub(crate) mod by_window;
mod planes;
mod trail;
