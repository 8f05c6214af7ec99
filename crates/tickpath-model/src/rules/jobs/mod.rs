//! Things to carry from one place to another.

pub(crate) mod checked;
pub(crate) mod keys;
pub(crate) mod verify;
