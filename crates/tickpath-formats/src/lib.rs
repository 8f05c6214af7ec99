//! The readers: bytes in, a level out. There is one file or folder for each format.
//!
//! It is a part of [tickpath](https://docs.rs/tickpath), which has the names that are kept stable.
#![allow(missing_docs, reason = "most of what is public is so only for the other crates")]

pub mod array;
pub mod attachments;
pub mod fields;
mod foreign;
#[cfg(feature = "image")]
mod image;
mod json_grid;
mod judge;
pub mod lattice;
pub mod level_file;
mod maze;
mod moving_ai;
mod notes;
mod picks;
mod points;
mod records;
mod robot;
#[cfg(feature = "ros")]
mod ros;
mod scanner;
pub mod scenario;
mod sokoban;
mod table;
pub mod text;
#[cfg(feature = "tiled")]
mod tiled;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use judge::{Problem, ProblemReader};
pub use points::Point;
use tickpath_model::drawing::{self, Mentioned, Palette, mentioned};

use self::sokoban::Likeness;
use tickpath_model::error::{Error, Result, error};
use tickpath_model::level::{Level, Map, MapFile, MapOptions, Sheet, Source, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Level(Syntax),
    Image,
    Ros,
    Tiled,
    MovingAi,
    JsonGrid,
    /// A drawing, or a grid of fields if it looks like one.
    Text,
    Spreadsheet,
}

impl Format {
    /// The format that a file's name settles.
    fn of_name(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "png" | "bmp" | "jpg" | "jpeg" | "pgm" | "pbm" | "ppm" | "pnm" => Some(Self::Image),
            "yaml" | "yml" => Some(Self::Ros),
            "tmx" | "tmj" => Some(Self::Tiled),
            "csv" | "tsv" => Some(Self::Spreadsheet),
            _ => None,
        }
    }

    fn of_text(path: &Path, text: &str) -> Self {
        let (extension, start) = (extension(path), text.trim_start());
        let has_keys = || text::has(text, b'=') && text.lines().any(level_file::is_map_key);
        match start.as_bytes().first() {
            Some(b'{') if level_file::is_tiled(text) => Self::Tiled,
            Some(b'{') => Self::Level(Syntax::Json),
            Some(b'[') if extension != "toml" && !has_keys() => Self::JsonGrid,
            _ if extension == "json" => Self::Level(Syntax::Json),
            _ if extension == "toml" && (text::has(text, b'=') || text::has(text, b'[')) || has_keys() => {
                Self::Level(Syntax::Toml)
            }
            _ if start.starts_with("<?xml") || start.starts_with("<map") => Self::Tiled,
            _ if moving_ai::has_header(text) => Self::MovingAi,
            _ => Self::Text,
        }
    }

    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Image => &["negate", "unknown", "free_thresh"],
            Self::Ros => {
                &["negate", "unknown", "free_thresh", "occupied_thresh", "keepout", "keepout_from", "speed", "rotate"]
            }
            Self::Tiled => &["wall_layers", "wall_tiles", "floor_tiles", "cost_property"],
            _ => &[],
        }
    }

    fn check(self, options: &MapOptions) -> Result<()> {
        let owner = |option| match option {
            _ if Self::Image.options().contains(&option) => "images and ROS maps",
            _ if Self::Ros.options().contains(&option) => "ROS maps",
            _ => "Tiled maps",
        };
        match options.given().find(|option| !self.options().contains(option)) {
            Some(option) => Err(error!("`{option}` is for {}, and this map is not one", owner(option))),
            None => Ok(()),
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().map_or_else(String::new, |extension| extension.to_string_lossy().to_lowercase())
}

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

/// Reads a file that should be text. If it is not, its name may say what it is.
fn read_text(path: &Path) -> Result<String> {
    text::read(path).map_err(|error| if path.is_file() { explained(error, path, "") } else { error })
}

/// For a file that could not be read: what it is, if it is no level or map at all, or else the reader's error.
fn explained(error: Error, path: &Path, text: &str) -> Error {
    foreign::refusal(path, text).unwrap_or(error)
}

/// Whether a text whose name does not say so can only be a Sokoban collection.
fn is_sokoban(path: &Path, text: &str) -> bool {
    Likeness::of(text) == Likeness::Sure && !matches!(Format::of_text(path, text), Format::Level(_))
}

fn only_level(judge: Problem, path: &Path) -> Result<Level> {
    let text = text::read(path)?;
    let mut levels = judge.read(text.as_bytes()).named(text::name(path)).collect::<Vec<_>>();
    let count = levels.len();
    levels.pop().filter(|_| count == 1).ok_or_else(|| {
        let help = "read it as a collection: Judge::Sokoban.read in Rust, read_judge(\"sokoban\", …) in Python";
        error!("the file has {count} levels, where one is expected").with_help(help).in_file(text::name(path))
    })?
}

/// Reads the text of a level or a map. `path` is its name in messages, and what its map file is relative to.
pub fn from_text(path: &Path, text: String) -> Result<Level> {
    let Format::Level(syntax) = Format::of_text(path, &text) else { return Ok(map_level(path, Some(text))) };
    let source = Arc::new(Source { file: Some(text::name(path)), text, syntax });
    let mut level = level_file::parse(source.clone()).map_err(|error| explained(error, path, &source.text))?;
    level.folder = path.parent().unwrap_or(path).into();
    Ok(level)
}

/// The `.toml` and Sokoban files of a folder, and those `.json` files that are levels, sorted.
pub fn level_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_level = |path: &PathBuf| match extension(path).as_str() {
        "json" => text::read(path).map_or(true, |json| {
            matches!(Format::of_text(path, &json), Format::Level(_)) && !level_file::is_result(&json)
        }),
        other => other == "toml" || Problem::of_file(path).is_some(),
    };
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|cause| text::unreadable(folder, &cause))?;
    paths.retain(|path| !path.is_dir() && is_level(path));
    paths.sort();
    if paths.is_empty() {
        Err(error!("the folder {} has no .toml or .json levels", folder.display()))
    } else {
        Ok(paths)
    }
}

/// The other files that a map file needs.
pub fn files_of_map(path: &Path) -> Vec<PathBuf> {
    // A pipe can be read only once.
    if !path.is_file() {
        return Vec::new();
    }
    match Format::of_name(path).or_else(|| Some(Format::of_text(path, &text::read(path).ok()?))) {
        #[cfg(feature = "tiled")]
        Some(Format::Tiled) => tiled::needed_files(path),
        #[cfg(feature = "ros")]
        Some(Format::Ros) => ros::image_file(path).into_iter().collect(),
        _ => Vec::new(),
    }
}

fn map_level(path: &Path, text: Option<String>) -> Level {
    let file = MapFile { file: path.into(), options: MapOptions::default(), text: text.map(Arc::new) };
    Level::on(Map::File(Box::new(file)))
}

/// The level with every file that it names read in. It no longer depends on them.
pub fn read_in(level: &Level) -> Result<Cow<'_, Level>> {
    let read = attachments::attach(level).and_then(|mut whole| {
        match &level.spec.map {
            Map::File(map) => {
                let sheet = sheet(map, &whole)?;
                whole.to_mut().spec.map = sheet.into();
            }
            _ => Format::Text.check(&level.overrides.map)?,
        }
        Ok(whole)
    });
    read.map_err(|error| tickpath_model::world::located(error, level))
}

fn sheet(map: &MapFile, level: &Level) -> Result<Sheet> {
    let (path, mut options) = (text::beside(&level.folder, &map.file), map.options.clone());
    options.merge(&level.overrides.map);
    let text = match &map.text {
        None if Format::of_name(&path) == Some(Format::Image) => text::exists(&path).map(|()| "".into()),
        None => read_text(&path).map(Cow::Owned),
        Some(text) => Ok(Cow::Borrowed(text.as_str())),
    };
    let text = text.map_err(|error| error.at_key("map.file"))?;
    let sheet = read_map(&path, &text, &options, level, &mentioned(level), &Palette::of(level))
        .map_err(|error| explained(error.in_file(text::name(&path)), &path, &text))?;
    #[cfg(feature = "ros")]
    let sheet = ros::with_masks(sheet, &options, &level.folder)?;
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
        return Err(
            error!("this looks like a Sokoban file, and as a map its crates would be treasures").with_help(help)
        );
    }
    Ok(())
}

fn read_map(
    path: &Path,
    text: &str,
    options: &MapOptions,
    level: &Level,
    mentioned: &Mentioned,
    palette: &Palette,
) -> Result<Sheet> {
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
        Format::Image => return image::read(path, options),
        #[cfg(feature = "ros")]
        Format::Ros => return ros::read(path, text, options),
        #[cfg(feature = "tiled")]
        Format::Tiled => return tiled::read(path, text, options, &tickpath_model::level::PlaceNames::of(level)),
        Format::MovingAi => return moving_ai::read(text),
        Format::JsonGrid => json_grid::read(text, mentioned)?,
        Format::Spreadsheet | Format::Text => table::from_text(text, format == Format::Spreadsheet, mentioned)?,
        Format::Level(_) => return Err(error!("this is a level, where a map file is expected")),
        #[cfg(not(all(feature = "ros", feature = "tiled")))]
        other => {
            return Err(error!("this map needs the `{}` feature of tickpath", format!("{other:?}").to_lowercase()));
        }
    };
    let mut sheet = drawing::from_rows(&grid.rows, mentioned, palette)?;
    sheet.wall_rule = grid.wall_rule(mentioned);
    if sheet.marks.keys().any(|&symbol| !drawing::has_meaning(symbol)) {
        if sheet.marks.keys().any(|symbol| !drawing::has_meaning(*symbol) && !mentioned.contains(symbol)) {
            foreign::refusal(path, text).map_or(Ok(()), Err)?;
        }
        let source = Source { file: Some(text::name(path)), text: text.into(), syntax: Syntax::Map(grid.start) };
        sheet.source = Some(Arc::new(source));
    }
    Ok(sheet)
}
