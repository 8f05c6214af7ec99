//! Thin walls between cells. They compile into the body's moves, so every engine has them.

pub(crate) mod checked;
pub(crate) mod keys;
mod verify;
