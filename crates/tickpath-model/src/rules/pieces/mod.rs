//! Rigid things that the player may move instead of the body.

pub(crate) mod checked;
pub(crate) mod keys;
mod verify;
