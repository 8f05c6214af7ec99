//! Opens a level. The files that it names are left unread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{self, extension};
use crate::foreign::{explained, read_text};
use crate::format::Format;
use crate::problems::{Problem, league};
use crate::{extends, level_file};
use tickpath_model::error::{Result, error};
use tickpath_model::level::{Level, Map, MapFile, MapOptions, Source};

/// Opens a level file, or a map file as a level with nothing but that map.
pub fn load(path: &Path) -> Result<Level> {
    if let Some(judge) = Problem::of_file(path) {
        return only_level(judge, path);
    }
    match Format::of_name(path) {
        Some(_) => Ok(map_level(path, None)),
        None => from_text(path, read_text(path)?),
    }
}

fn only_level(judge: Problem, path: &Path) -> Result<Level> {
    let text = files::read(path)?;
    let mut levels = judge.read(text.as_bytes()).named(files::name(path)).collect::<Vec<_>>();
    let count = levels.len();
    levels.pop().filter(|_| count == 1).ok_or_else(|| {
        let help = "read it as a collection: Judge::Sokoban.read in Rust, read_judge(\"sokoban\", …) in Python";
        error!("the file has {count} levels, where one is expected").with_help(help).in_file(files::name(path))
    })?
}

/// Reads the text of a level or a map. `path` is its name in messages, and what its map file is relative to.
pub fn from_text(path: &Path, text: String) -> Result<Level> {
    if league::is_problem(&text) {
        return league::read(path, &text);
    }
    let Format::Level(syntax) = Format::of_text(path, &text) else { return Ok(map_level(path, Some(text))) };
    let source = Arc::new(Source { file: Some(files::name(path)), text, syntax });
    extends::parse(source.clone(), path.parent().unwrap_or(path)).map_err(|error| explained(error, path, &source.text))
}

/// The `.toml` and Sokoban files of a folder, and those `.json` files that are levels, sorted.
pub fn level_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_level = |path: &PathBuf| match extension(path).as_str() {
        "json" => files::read(path).map_or(true, |json| {
            matches!(Format::of_text(path, &json), Format::Level(_)) && !level_file::is_result(&json)
        }),
        other => other == "toml" || Problem::of_file(path).is_some(),
    };
    let mut paths = files::in_folder(folder)?;
    paths.retain(|path| !files::is_folder(path) && is_level(path));
    if paths.is_empty() {
        Err(error!("the folder {} has no .toml or .json levels", folder.display()))
    } else {
        Ok(paths)
    }
}

fn map_level(path: &Path, text: Option<String>) -> Level {
    let file = MapFile { file: path.into(), options: MapOptions::default(), text: text.map(Arc::new) };
    Level::on(Map::File(Box::new(file)))
}
