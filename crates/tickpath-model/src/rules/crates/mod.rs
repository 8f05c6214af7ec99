//! Things that the body pushes.

pub(crate) mod keys;
mod verify;
