//! Where and when a move is allowed: by walls, by doors and by locks.

pub(super) mod door_masks;
pub(crate) mod door_timing;
pub(crate) mod locks;
pub(super) mod move_masks;
pub(crate) mod move_table;
