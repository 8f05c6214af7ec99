//! The `[[token]]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::{Place, Where};

/// Keys that are used up: each opens one toll for good.
///
/// ```
/// use tickpath::{Level, Token};
///
/// let level = Level::new("kk@KK!").token(Token::paying('K').at('k'));
/// assert_eq!(level.build()?.solve().ticks(), Some(7));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `pays`, and `at` or `held`")]
#[schemars(description = "Keys that are used up: each opens one toll for good.")]
pub struct Token {
    /// Each of these cells is a toll.
    pub(crate) pays: Where,
    /// Each of these cells gives one token.
    pub(crate) at: Option<Where>,
    /// How many the body has at the start.
    pub(crate) held: Option<u64>,
}

impl Token {
    /// A kind of token that pays for each cell of a place.
    pub fn paying(tolls: impl Into<Place>) -> Self {
        Self { pays: tolls.into().0, at: None, held: None }
    }

    setters! {
        /// Puts one token on each cell of a place.
        fn at(self, at: impl Into<Place>) => self.at = Some(at.into().0);
        /// Sets how many the body has at the start.
        fn held(self, held: u64) => self.held = Some(held);
    }
}
