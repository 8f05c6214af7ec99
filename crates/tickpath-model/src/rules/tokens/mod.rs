//! Keys that are used up, and the tolls that they pay.

pub(crate) mod keys;
