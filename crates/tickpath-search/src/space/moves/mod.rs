//! Where and when a move is allowed: by walls, by doors and by locks.

pub(crate) mod act;
pub(super) mod door_masks;
pub(crate) mod door_timing;
pub(crate) mod locks;
pub(crate) mod move_masks;
pub(crate) mod move_table;
