//! Enemies that step towards the body after each of its actions.

pub(crate) mod checked;
pub(crate) mod keys;
mod verify;
