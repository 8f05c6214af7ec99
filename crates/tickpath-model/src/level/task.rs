//! The `[start]` and `[goal]` tables.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Where, caps};

/// Where and when the body begins.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { at = [0, 0] }")]
pub struct Start {
    /// The top-left cell of the body, or exactly the cells that it covers. By default, the `@` cells.
    pub at: Option<Where>,
    /// By default, the first facing that fits.
    pub facing: Option<String>,
    /// The clock at the start.
    #[schemars(range(min = *caps::TICK.start(), max = *caps::TICK.end()))]
    pub tick: Amount,
    /// The flags that are on at the start.
    pub flags: Vec<String>,
}

/// Where the body must end.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { at = [4, 4] }")]
pub struct Goal {
    /// By default, the `!` cells if there are any, else anywhere.
    pub at: Option<Where>,
    /// By default, any facing.
    pub facing: Option<String>,
    /// By default "center" for a point in metres, and otherwise "any".
    pub cover: Option<Cover>,
    /// Ends the plan only where the body can stay for good.
    pub stay: bool,
    /// Makes the lettered keys required.
    pub keys: bool,
    /// Ends the plan only with a crate on every cell of this place.
    pub crates: Option<Where>,
    /// Ends the plan only once every crumbling cell has crumbled, but for those under the body.
    pub crumbled: bool,
}

/// How much of the body must be on a goal or an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Cover {
    /// Any one of its cells.
    #[default]
    Any,
    /// Every one of its cells.
    All,
    /// Its centre, which may be on the edge of a cell.
    Center,
}
