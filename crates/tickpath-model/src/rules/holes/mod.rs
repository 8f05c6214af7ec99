//! Holes, and floor that crumbles into them.

pub(crate) mod checked;
pub(crate) mod keys;
mod verify;
