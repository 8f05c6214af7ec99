//! Tells what a file is, by its name or else by its text.

use std::path::Path;

use crate::files::extension;
use crate::maps::moving_ai;
use crate::{level_file, text};
use tickpath_model::error::{Result, error};
use tickpath_model::level::{MapOptions, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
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
    pub fn of_name(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "png" | "bmp" | "jpg" | "jpeg" | "pgm" | "pbm" | "ppm" | "pnm" => Some(Self::Image),
            "yaml" | "yml" => Some(Self::Ros),
            "tmx" | "tmj" => Some(Self::Tiled),
            "csv" | "tsv" => Some(Self::Spreadsheet),
            _ => None,
        }
    }

    pub fn of_text(path: &Path, text: &str) -> Self {
        let (extension, start) = (extension(path), text.trim_start());
        let is_of_level = |line| level_file::is_key(line, "map") || level_file::is_key(line, "extends");
        let has_keys = || text::has(text, b'=') && text.lines().any(is_of_level);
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

    pub fn check(self, options: &MapOptions) -> Result<()> {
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
