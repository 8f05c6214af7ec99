//! Flags, the switches that set them, and the barriers that follow them.

pub(crate) mod checked;
pub(crate) mod keys;
mod verify;
