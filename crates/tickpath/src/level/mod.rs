//! A level: read it, and build it.

mod array;
mod builder;
mod bytes;
mod held;
mod keys;

use std::path::Path;

use tickpath_formats::{self as formats, extends, text};
use tickpath_model::error::{Result, error};
use tickpath_model::level::{self as model, Source, Syntax};
use tickpath_model::world::{Built, Info, Purpose};
use tickpath_search::{Limits, ask};

use crate::{Planner, World};

/// A level as it was written: a map, a body, a clock and a task. [`Level::build`] checks it.
///
/// ```
/// use tickpath::{Body, Gate, Item, Level};
///
/// let level = Level::new("@...!\n..#..")
///     .body(Body::new().step(2))
///     .item(Item::new((2, 1)).name("parcel").reach(1).dwell(5))
///     .gate(Gate::new((1, 0)).closed(0, 9));
/// assert_eq!(level.build()?.solve().ticks(), Some(17));
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level(pub(crate) model::Level);

impl Level {
    /// Reads a level file, or any map file as a level that has only that map. `-` is standard input.
    ///
    /// ```
    /// let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/robot.toml");
    /// assert_eq!(tickpath::Level::load(path)?.build()?.solve().ticks(), Some(7));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        formats::load(path.as_ref()).map(Self)
    }

    /// The levels in a folder, sorted: its `.toml` and Sokoban files, and its `.json` files that are not maps or plans.
    pub fn paths_in(folder: impl AsRef<Path>) -> Result<Vec<std::path::PathBuf>> {
        formats::level_paths(folder.as_ref())
    }

    /// The files that the level reads: its bases, its map and masks with their images and tilesets, its lattices and its lists.
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        formats::attachments::named_files(&self.0)
    }

    /// Reads a level in TOML. A map file or a base that it names is relative to the working directory.
    pub fn from_toml(toml: &str) -> Result<Self> {
        Self::from_text(toml, Syntax::Toml)
    }

    /// Reads a level in JSON. A map file or a base that it names is relative to the working directory.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::from_text(json, Syntax::Json)
    }

    fn from_text(text: &str, syntax: Syntax) -> Result<Self> {
        extends::parse(Source { file: None, text: text::tidy(text.into()), syntax }.into(), Path::new("")).map(Self)
    }

    /// Checks the level, reads its map file if it has one, and compiles it. It may have one body, or agents.
    pub fn build(&self) -> Result<World> {
        self.checked(Purpose::Solving).map(World)
    }

    /// As [`Level::build`], for a caller that expects agents: a level with none is refused.
    ///
    /// ```
    /// assert!(tickpath::Level::new("@.!").build_fleet().is_err());
    /// ```
    pub fn build_fleet(&self) -> Result<World> {
        if !self.0.is_fleet() {
            return Err(error!("the level has no agents").with_help("add an [[agent]] table, or call `build`"));
        }
        self.build()
    }

    /// As [`Level::build`], within limits. If one comes, it is the error's [`limit`](crate::Error::limit). A small level
    /// is never stopped.
    pub fn build_with(&self, limits: &Limits) -> Result<World> {
        limits.apply(|| self.build())
    }

    pub(crate) fn checked(&self, purpose: Purpose) -> Result<Built> {
        Built::new(&*formats::read_in(&self.0)?, purpose)
    }

    /// Checks the level and prepares it for many queries. It needs no start and no goal of its own. A fleet is refused.
    pub fn planner(&self) -> Result<Planner> {
        self.planner_of(&self.checked(Purpose::Queries)?)
    }

    /// As [`Level::planner`], within limits, like [`Level::build_with`].
    pub fn planner_with(&self, limits: &Limits) -> Result<Planner> {
        self.planner_of(&limits.apply(|| self.checked(Purpose::Queries))?)
    }

    fn planner_of(&self, built: &Built) -> Result<Planner> {
        ask::Planner::new(built, self.0.updates.as_ref()).map(Planner)
    }

    /// Checks the level and sums up what was read. It needs no start and no goal.
    ///
    /// ```
    /// let info = tickpath::Level::new("..#\n...").info()?.to_string();
    /// assert_eq!(info, "size       3x2\nfloor      5\nwall       1\n");
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn info(&self) -> Result<Info> {
        self.checked(Purpose::Describing).map(|built| Info::new(&built))
    }
}
