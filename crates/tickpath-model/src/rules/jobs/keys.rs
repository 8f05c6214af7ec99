//! The `[[job]]` table.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::{Amount, Cover, Origin, Place, Where, caps};

/// Something to pick up in one place, and to drop in another.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `from` and `to`")]
#[schemars(extend("anyOf" = [{ "required": ["from"] }, { "required": ["file"] }]))]
pub struct Job {
    /// Where it is picked up. Any of these cells will do.
    #[doc(hidden)]
    pub from: Option<Where>,
    /// Where it is dropped. Without it, the job is only a visit.
    #[doc(hidden)]
    pub to: Option<Where>,
    /// In place of those: a CSV file, relative to the level, with a row for each job. The other keys are its defaults.
    #[doc(hidden)]
    pub file: Option<PathBuf>,
    /// A unique name. By default, its number from 0.
    #[doc(hidden)]
    pub name: Option<String>,
    /// Its pick may not begin before this tick, or a time such as "90s".
    #[serde(default)]
    #[schemars(range(min = *caps::TICK.start(), max = *caps::TICK.end()))]
    #[doc(hidden)]
    pub release: Amount,
    /// In a shift, such jobs come at random at this rate, such as "600/h", each from one cell of `from`.
    #[doc(hidden)]
    pub rate: Option<String>,
    /// Ticks that the pick takes, or a time. By default 1.
    #[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))]
    #[doc(hidden)]
    pub pick: Option<Amount>,
    /// The same for the drop.
    #[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))]
    #[doc(hidden)]
    pub drop: Option<Amount>,
    /// What it counts against the body's capacity from its pick to its drop. By default 1.
    #[schemars(range(min = *caps::LOAD.start(), max = *caps::LOAD.end()))]
    #[doc(hidden)]
    pub load: Option<u64>,
    /// At both ends, also counts cells within this Manhattan distance, walls or not.
    #[serde(default)]
    #[doc(hidden)]
    pub reach: Amount,
    #[serde(default)]
    #[doc(hidden)]
    pub cover: Cover,
    /// The facing at both ends. By default, any.
    #[doc(hidden)]
    pub facing: Option<String>,
    /// Where it was written, if files of jobs have moved it to another place in the list.
    #[serde(skip)]
    #[doc(hidden)]
    pub origin: Option<Origin>,
}

impl Job {
    /// A job that is picked up on any cell of a place. Until it is given a [`Job::to`], it is only a visit.
    pub fn new(from: impl Into<Place>) -> Self {
        Self { from: Some(from.into().0), ..Self::nowhere() }
    }

    /// A job for each row of a CSV file. What is set here holds wherever a row says nothing.
    pub fn from_csv(file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..Self::nowhere() }
    }

    fn nowhere() -> Self {
        Self {
            from: None,
            to: None,
            file: None,
            name: None,
            release: Amount::default(),
            rate: None,
            pick: None,
            drop: None,
            load: None,
            reach: Amount::default(),
            cover: Cover::Any,
            facing: None,
            origin: None,
        }
    }

    setters! {
        /// Sets where it is dropped.
        fn to(self, place: impl Into<Place>) => self.to = Some(place.into().0);
        /// Names it. Its two ends are then `NAME/from` and `NAME/to`.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
        /// Sets the first tick at which its pick may begin.
        fn release(self, tick: u64) => self.release = Amount::Count(tick);
        /// The same with a time, such as `"90s"`.
        fn release_time(self, time: impl Into<String>) => self.release = Amount::Text(time.into());
        /// In a shift, makes such jobs come at random at a rate, such as `"600/h"`.
        fn rate(self, rate: impl Into<String>) => self.rate = Some(rate.into());
        /// Sets the ticks that the pick takes.
        fn pick(self, ticks: u64) => self.pick = Some(Amount::Count(ticks));
        /// The same with a time.
        fn pick_time(self, time: impl Into<String>) => self.pick = Some(Amount::Text(time.into()));
        /// Sets the ticks that the drop takes.
        fn drop(self, ticks: u64) => self.drop = Some(Amount::Count(ticks));
        /// The same with a time.
        fn drop_time(self, time: impl Into<String>) => self.drop = Some(Amount::Text(time.into()));
        /// Sets what it counts against the body's capacity.
        fn load(self, load: u64) => self.load = Some(load);
        /// At both ends, also counts cells within this Manhattan distance, walls or not.
        fn reach(self, cells: u64) => self.reach = Amount::Count(cells);
        /// Sets how much of the body must be on each end.
        fn cover(self, cover: Cover) => self.cover = cover;
        /// Lets it be picked and dropped only in this facing.
        fn facing(self, facing: impl Into<String>) => self.facing = Some(facing.into());
    }
}
