//! The `[crates]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::Where;

/// Things that the body pushes, one cell at a time.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at`")]
pub struct Crates {
    /// There is one crate on each of these cells.
    pub at: Where,
}
