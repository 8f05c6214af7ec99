//! The `[[item]]` table.

use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::{Amount, Cover, Place, Where, caps};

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
        fn each(self, each: bool) => self.each = each;
        /// Lets a plan end without it.
        fn optional(self, optional: bool) => self.optional = Some(optional);
        /// Sets how much of the body must be on it.
        fn cover(self, cover: Cover) => self.cover = cover;
        /// Also counts cells within this Manhattan distance, walls or not.
        fn reach(self, cells: u64) => self.reach = Amount::Count(cells);
        /// Sets the ticks that it takes to collect.
        fn dwell(self, ticks: u64) => self.dwell = Amount::Count(ticks);
        /// The same with a time, such as `"5s"`.
        fn dwell_time(self, time: impl Into<String>) => self.dwell = Amount::Text(time.into());
        /// Lets it be taken only in this facing.
        fn facing(self, facing: impl Into<String>) => self.facing = Some(facing.into());
        /// Names it, for [`Item::after`] and for reports.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
        /// Adds an item to hold first.
        fn after(self, name: impl Into<String>) => self.after.push(name.into());
        /// Locks a place until this item is held.
        fn opens(self, place: impl Into<Place>) => self.opens = Some(place.into().0);
    }
}
