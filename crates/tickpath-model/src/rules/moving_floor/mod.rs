//! Ice, belts and portals: floor that moves the body.

pub(crate) mod checked;
pub(crate) mod keys;
mod verify;
