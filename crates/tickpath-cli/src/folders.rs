//! Finds the levels in a game's folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tickpath::Level;
use walkdir::{DirEntry, WalkDir};

use crate::status::{self, printable};

/// A file with any of these is meant as a level.
#[rustfmt::skip]
const LEVEL_KEYS: [&str; 16] = [
    "map", "extends", "par", "must_use", "start", "goal", "body", "legend", "crates", "piece", "chaser", "guard", "gate",
    "agent", "item", "job",
];

/// A folder and all below it that are not hidden, in order. Links are followed, but not round in a circle.
pub fn below(root: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> {
    let is_wanted = |entry: &DirEntry| {
        entry.file_type().is_dir() && (entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    entries
        .map(|entry| entry.map(DirEntry::into_path))
        .filter(|entry| !entry.as_ref().is_err_and(|error| error.loop_ancestor().is_some()))
}

pub fn level_files(root: &Path) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    for folder in below(root) {
        let folder = folder.map_err(|cause| printable(&cause.to_string()))?;
        files.extend(Level::paths_in(folder).unwrap_or_default());
    }
    // To TOML, the rows of a Sokoban file that begin with a wall are comments.
    let is_other = |file: &PathBuf| {
        tickpath::Judge::of_file(file).is_none() && (tickpath::is_only_rules(file) || is_something_else(file))
    };
    let (others, files): (Vec<_>, Vec<_>) = without_bases(files).into_iter().partition(is_other);
    for other in others {
        status::warn(&other.display().to_string(), &["passed over: it has no `map`, so it is no level".into()]);
    }
    if files.is_empty() {
        return Err(format!("there are no levels in {} or below it", printable(&root.display().to_string())));
    }
    Ok(files)
}

/// The files less those that have no map and that another of them extends.
pub fn without_bases(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let named = files.iter().flat_map(|file| tickpath::bases(file));
    let bases: BTreeSet<PathBuf> = named.filter_map(|base| base.canonicalize().ok()).collect();
    files.retain(|file| !(file.canonicalize().is_ok_and(|own| bases.contains(&own)) && tickpath::has_no_map(file)));
    files
}

/// A file of settings, say. One that is broken and may be a level is not, so that its error is seen.
fn is_something_else(file: &Path) -> bool {
    let has_key = |line: &str, key: &str| {
        let first_word = line.trim_start_matches([' ', '\t', '[']).split([' ', '\t', '=', '.', ']']).next();
        first_word == Some(key) || line.contains(&format!("\"{key}\""))
    };
    let has_level_key = |line: &str| LEVEL_KEYS.iter().any(|key| has_key(line, key));
    tickpath::read_text(file).is_ok_and(|text| !text.lines().any(has_level_key)) && Level::load(file).is_err()
}
