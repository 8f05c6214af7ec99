//! Hands a level's map file to the reader of its format.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{self, extension};
use crate::foreign::{self, explained, read_text};
use crate::format::Format;
use crate::maps::{json_grid, moving_ai, table};
use crate::problems::sokoban::{self, Likeness};
use tickpath_model::drawing::{self, Mentioned, Palette, mentioned};
use tickpath_model::error::{AtKey, Result, error};
use tickpath_model::level::{Level, MapFile, MapOptions, Sheet, Source, Syntax};

pub fn sheet(map: &MapFile, level: &Level) -> Result<Sheet> {
    let path = files::beside(&level.folder, &map.file);
    let mut options = map.options.clone();
    options.merge(&level.overrides.map);
    let text = match &map.text {
        None if Format::of_name(&path) == Some(Format::Image) => files::exists(&path).map(|()| "".into()),
        None => read_text(&path).map(Cow::Owned),
        Some(text) => Ok(Cow::Borrowed(text.as_str())),
    };
    let text = text.at_key("map.file")?;
    let sheet = read_map(&path, &text, &options, level)
        .map_err(|error| explained(error.in_file(files::name(&path)), &path, &text))?;
    #[cfg(feature = "ros")]
    let sheet = crate::maps::ros::with_masks(sheet, &options, &level.folder)?;
    Ok(sheet)
}

/// Refuses what would be read as a map, though it is meant as something else.
fn refuse_other_input(format: Format, path: &Path, text: &str, mentioned: &Mentioned) -> Result<()> {
    if format == Format::Text && foreign::is_maze(text) {
        return Err(error!("this is the input of the maze problem, not a map").with_help("pass --judge maze"));
    }
    let is_named_so = sokoban::EXTENSIONS.contains(&extension(path).as_str());
    // A level that gives these a meaning knows what they are.
    let is_explained = mentioned.iter().any(|&symbol| "$.*+".contains(symbol));
    let may_be_sokoban = matches!(format, Format::Text | Format::Tiled) && !is_explained;
    if may_be_sokoban && (is_named_so || Likeness::of(text) != Likeness::None) {
        let help = "solve the file by itself, with --judge sokoban; \
            if it is a drawing with treasures, give a level legend = { \".\" = \"floor\" }";
        let error = error!("this looks like a Sokoban file, and as a map its crates would be treasures");
        return Err(error.with_help(help));
    }
    Ok(())
}

fn read_map(path: &Path, text: &str, options: &MapOptions, level: &Level) -> Result<Sheet> {
    let mentioned = &mentioned(level);
    let format = Format::of_name(path).unwrap_or_else(|| Format::of_text(path, text));
    refuse_other_input(format, path, text, mentioned)?;
    format.check(options)?;
    if !level.spec.legend.is_empty() && matches!(format, Format::Image | Format::Ros | Format::Tiled | Format::MovingAi)
    {
        let error = error!("a `legend` is for a drawing or a grid of symbols, and this map has none");
        return Err(error.with_help("take the legend out, and make walls and costs with [[zone]] tables"));
    }
    let grid = match format {
        #[cfg(feature = "image")]
        Format::Image => return crate::maps::image::read(path, options),
        #[cfg(feature = "ros")]
        Format::Ros => return crate::maps::ros::read(path, text, options),
        #[cfg(feature = "tiled")]
        Format::Tiled => {
            return crate::maps::tiled::read(path, text, options, &tickpath_model::level::PlaceNames::of(level));
        }
        Format::MovingAi => return moving_ai::read(text),
        Format::JsonGrid => json_grid::read(text, mentioned)?,
        Format::Spreadsheet | Format::Text => table::from_text(text, format == Format::Spreadsheet, mentioned)?,
        Format::Level(_) => return Err(error!("this is a level, where a map file is expected")),
        #[cfg(not(all(feature = "ros", feature = "tiled")))]
        other => {
            return Err(error!("this map needs the `{}` feature of tickpath", format!("{other:?}").to_lowercase()));
        }
    };
    let mut sheet = drawing::from_rows(&grid.rows, mentioned, &Palette::of(level))?;
    sheet.wall_rule = grid.wall_rule(mentioned);
    if sheet.marks.keys().any(|&symbol| !drawing::has_meaning(symbol)) {
        if sheet.marks.keys().any(|symbol| !drawing::has_meaning(*symbol) && !mentioned.contains(symbol)) {
            foreign::refusal(path, text).map_or(Ok(()), Err)?;
        }
        let source = Source { file: Some(files::name(path)), text: text.into(), syntax: Syntax::Map(grid.start) };
        sheet.source = Some(Arc::new(source));
    }
    Ok(sheet)
}

/// The other files that a map file needs.
pub fn needed_files(path: &Path) -> Vec<PathBuf> {
    // A pipe can be read only once.
    if !files::is_file(path) {
        return Vec::new();
    }
    match Format::of_name(path).or_else(|| Some(Format::of_text(path, &files::read(path).ok()?))) {
        #[cfg(feature = "tiled")]
        Some(Format::Tiled) => crate::maps::tiled::needed_files(path),
        #[cfg(feature = "ros")]
        Some(Format::Ros) => crate::maps::ros::image_file(path).into_iter().collect(),
        _ => Vec::new(),
    }
}
