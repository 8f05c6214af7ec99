//! Keys that are used up, and the tolls that they pay.

pub(crate) mod checked;
pub(crate) mod keys;
mod verify;
