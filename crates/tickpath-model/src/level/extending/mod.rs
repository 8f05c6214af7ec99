//! What the model knows of `extends`. The readers merge the files.

mod lineage;
mod schema;

pub use lineage::{Contents, Lineage};
pub(super) use schema::allow_extending;
