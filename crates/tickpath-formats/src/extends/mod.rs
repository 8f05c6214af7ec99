//! `extends`: a level that takes its rules from another file, its base.
//!
//! The files are merged as the level is opened. What the map does not draw is left out later, once the map is read.

mod chain;
mod merge;
mod shape;
mod undrawn;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::{files, level_file};
use chain::{Chain, KEY};
use tickpath_model::error::Result;
use tickpath_model::level::{Level, Source};

pub use undrawn::without_undrawn;

/// Reads a level and its bases. The files that it names are relative to `folder`.
pub fn parse(source: Arc<Source>, folder: &Path) -> Result<Level> {
    let alone = level_file::parse(source.clone());
    let may_extend = alone.as_ref().map_or_else(|_| source.text.contains(KEY), |level| level.spec.extends.is_some());
    // A level that extends another need not be whole by itself.
    let keys = may_extend.then(|| level_file::keys(&source)).transpose()?;
    let level = match keys.filter(|keys| keys.contains_key(KEY)) {
        Some(keys) => merged(Chain::read(source, keys, folder))?,
        None => alone?,
    };
    Ok(Level { folder: folder.into(), ..level })
}

fn merged(chain: Chain) -> Result<Level> {
    let read_from = chain.bases.iter().filter_map(|base| files::absolute(base)).collect();
    let lineage = chain.merged()?;
    let spec = level_file::from_keys(lineage.to_value()).map_err(|error| lineage.locate(error))?;
    Ok(Level { source: Some(lineage.source.clone()), lineage: Some(Arc::new(lineage)), read_from, ..spec.into() })
}

/// The files that a level file extends, nearest first, up to and with one that is broken or missing.
pub fn bases(path: &Path) -> Vec<PathBuf> {
    Chain::of_file(path, |text| text.contains(KEY)).map(|chain| chain.bases).unwrap_or_default()
}

/// Whether a file has no map, by itself or from a base.
pub fn has_no_map(path: &Path) -> bool {
    merged_keys(path, |_| true).is_some_and(|keys| !has_map(&keys))
}

/// Whether a file has rules in which nothing is wrong, and no sign of being a level: no map, `name`, `par` or `must_use`.
pub fn is_only_rules(path: &Path) -> bool {
    // This spares most levels, and their drawings, a second reading.
    let may_be = |text: &str| !text.contains("\"map\"") && !text.lines().any(|line| level_file::is_key(line, "map"));
    let Some(mut keys) = merged_keys(path, may_be) else { return false };
    if has_map(&keys) || ["name", "par", "must_use"].iter().any(|key| keys.get(key).is_some()) {
        return false;
    }
    keys["map"] = "".into();
    level_file::from_keys(keys).is_ok()
}

fn merged_keys(path: &Path, is_wanted: impl Fn(&str) -> bool) -> Option<Value> {
    Some(Chain::of_file(path, is_wanted)?.merged().ok()?.to_value())
}

/// A `map` table with no `file` only has options.
fn has_map(keys: &Value) -> bool {
    keys.get("map").is_some_and(|map| !map.is_object() || map.get("file").is_some())
}
