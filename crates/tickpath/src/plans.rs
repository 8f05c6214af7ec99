//! Plans in files.

use std::path::Path;

use tickpath_formats::files;
use tickpath_model::error::Result;
use tickpath_model::plan::Plan;

/// Reads a file of `tickpath solve --json`, or standard input for `-`: each plan, with the `index` of its level.
pub fn load_plans(path: impl AsRef<Path>) -> Result<Vec<(usize, Plan)>> {
    Plan::all_from_json(&files::read(path.as_ref())?).map_err(|error| error.in_file(files::name(path.as_ref())))
}
