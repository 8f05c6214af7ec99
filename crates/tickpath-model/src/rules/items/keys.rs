//! The `[[item]]` table.

use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::caps;
use crate::level::{Amount, Cover, Place, Where};

/// Something to collect. It is required unless it is made optional.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at`")]
#[schemars(extend("anyOf" = [{ "required": ["at"] }, { "required": ["file"] }]))]
pub struct Item {
    /// Covering any of these cells will do.
    #[doc(hidden)]
    pub at: Option<Where>,
    /// In place of `at`: a CSV file, relative to the level, with a row for each item. The other keys are its defaults.
    #[doc(hidden)]
    pub file: Option<PathBuf>,
    /// A unique name, for `after` and for reports.
    #[doc(hidden)]
    pub name: Option<String>,
    /// Makes one item of every cell.
    #[serde(default)]
    #[doc(hidden)]
    pub each: bool,
    /// Also counts cells within this Manhattan distance, walls or not.
    #[serde(default)]
    #[doc(hidden)]
    pub reach: Amount,
    /// Ticks that it takes to collect, or a time such as "5s".
    #[serde(default)]
    #[schemars(range(min = *caps::DWELL.start(), max = *caps::DWELL.end()))]
    #[doc(hidden)]
    pub dwell: Amount,
    /// Names of items to hold first.
    #[serde(default)]
    #[doc(hidden)]
    pub after: Vec<String>,
    /// A place that is locked until this item is held.
    #[doc(hidden)]
    pub opens: Option<Where>,
    /// Lets a plan end without it.
    #[doc(hidden)]
    pub optional: Option<bool>,
    #[serde(default)]
    #[doc(hidden)]
    pub cover: Cover,
    /// The facing in which it is taken. By default, any.
    #[doc(hidden)]
    pub facing: Option<String>,
    /// Where it was written, if files of items have moved it to another place in the list.
    #[serde(skip)]
    #[doc(hidden)]
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// The number of its `[[item]]` table.
    Table(usize),
    /// A file's name, and a line of it.
    Row(Arc<str>, usize),
}

impl Item {
    /// An item that is taken on covering any cell of a place.
    pub fn new(at: impl Into<Place>) -> Self {
        Self { at: Some(at.into().0), ..Self::nowhere() }
    }

    /// An item for each row of a CSV file. What is set here holds wherever a row says nothing.
    pub fn from_csv(file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..Self::nowhere() }
    }

    fn nowhere() -> Self {
        Self {
            at: None,
            file: None,
            name: None,
            each: false,
            reach: Amount::default(),
            dwell: Amount::default(),
            after: Vec::new(),
            opens: None,
            optional: None,
            cover: Cover::Any,
            facing: None,
            origin: None,
        }
    }

    setters! {
        /// Makes one item of every cell of the place.
        each: bool,
        /// Lets a plan end without it.
        optional: bool,
        /// Sets how much of the body must be on it.
        cover: Cover,
    }

    /// Also counts cells within this Manhattan distance, walls or not.
    #[must_use]
    pub fn reach(self, cells: u64) -> Self {
        Self { reach: Amount::Count(cells), ..self }
    }

    /// Sets the ticks that it takes to collect.
    #[must_use]
    pub fn dwell(self, ticks: u64) -> Self {
        Self { dwell: Amount::Count(ticks), ..self }
    }

    /// The same with a time, such as `"5s"`.
    #[must_use]
    pub fn dwell_time(self, time: impl Into<String>) -> Self {
        Self { dwell: Amount::Text(time.into()), ..self }
    }

    /// Lets it be taken only in this facing.
    #[must_use]
    pub fn facing(self, facing: impl Into<String>) -> Self {
        Self { facing: Some(facing.into()), ..self }
    }

    /// Names it, for [`Item::after`] and for reports.
    #[must_use]
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Adds an item to hold first.
    #[must_use]
    pub fn after(mut self, name: impl Into<String>) -> Self {
        self.after.push(name.into());
        self
    }

    /// Locks a place until this item is held.
    #[must_use]
    pub fn opens(mut self, place: impl Into<Place>) -> Self {
        self.opens = Some(place.into().0);
        self
    }
}
