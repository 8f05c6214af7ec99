//! Things that the body pushes.

pub(crate) mod checked;
pub(crate) mod keys;
mod verify;
