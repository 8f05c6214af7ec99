//! Floor that is closed, dear, slow or one-way.

pub(crate) mod checked;
pub(crate) mod keys;
pub(crate) mod paces;
pub(crate) mod speed_mask;
pub(crate) mod verify;
