//! Things to collect, and the locks that they open.

pub(crate) mod checked;
pub(crate) mod item;
pub(crate) mod item_set;
pub(crate) mod keys;
