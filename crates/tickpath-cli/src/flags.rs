//! The flags that several commands share.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use tickpath::{Body, Judge, Level, Limits, Overrides, Percent, Place, Scenario, SpeedMask, Units};

use crate::watchdog::reading;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Problem {
    /// Programmers 60063
    Robot,
    /// Baekjoon 1559, UVa 12607
    Maze,
}

/// The inputs that hold several cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum JudgeName {
    /// Programmers 60063
    Robot,
    /// Baekjoon 1559, UVa 12607
    Maze,
    /// Sokoban levels, as in .xsb and .sok files
    Sokoban,
}

impl JudgeName {
    pub fn judge(self) -> Judge {
        match self {
            Self::Robot => Judge::Robot,
            Self::Maze => Judge::Maze,
            Self::Sokoban => Judge::Sokoban,
        }
    }
}

/// A key of `[body]` as a level file would have it: a number, true or false, or else a quantity.
fn body_key(key: &'static str) -> impl Fn(&str) -> Result<Value, String> + Clone {
    move |text| {
        let is_plain = |value: &Value| value.is_number() || value.is_boolean();
        let value = serde_json::from_str(text).ok().filter(is_plain).unwrap_or_else(|| text.into());
        match serde_json::from_value::<Body>(json!({ key: value })) {
            Ok(_) => Ok(value),
            Err(cause) => Err(cause.to_string().replace(" in quotes", "")),
        }
    }
}

/// A file that is named on the command line is not relative to the level.
fn full_path(text: &str) -> std::io::Result<PathBuf> {
    std::path::absolute(text)
}

#[derive(Args)]
#[command(next_help_heading = "Changing the level")]
pub struct LevelFlags {
    /// The body's top-left cell; with a scale also its centre in metres (1.5m,-2m); or a symbol or name
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = place)]
    start: Option<Place>,
    /// The goal, written as for --start
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = place)]
    goal: Option<Place>,
    /// How much of the body must end on the goal [default: center for a point in metres, else any]
    #[arg(long, value_parser = ["any", "all", "center"])]
    cover: Option<String>,
    /// The facing at the start: its name, or an angle such as 90deg
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    facing: Option<String>,
    /// The body's length and width, such as 3x2 or "1.2m x 0.8m"
    #[arg(long, value_name = "SHAPE")]
    body: Option<String>,
    /// Cells, or a length such as 10cm, to add on every side of the body
    #[arg(long, value_name = "N", value_parser = body_key("margin"))]
    margin: Option<Value>,
    /// Ticks for a step, or a speed such as 1m/s
    #[arg(long, value_name = "N", value_parser = body_key("step"))]
    step: Option<Value>,
    /// The same for a step the way that the body faces
    #[arg(long, value_name = "N", value_parser = body_key("forward"))]
    forward: Option<Value>,
    /// The same for a step against it, or false for none
    #[arg(long, value_name = "N", value_parser = body_key("backward"))]
    backward: Option<Value>,
    /// The same for a step to the side, or false for none
    #[arg(long, value_name = "N", value_parser = body_key("sideways"))]
    sideways: Option<Value>,
    /// The most cells that one step may go
    #[arg(long, value_name = "N")]
    stride: Option<u64>,
    /// Ticks for a quarter turn, or a rate such as 45deg/s
    #[arg(long, value_name = "N", value_parser = body_key("turn"))]
    turn: Option<Value>,
    /// Ticks or a speed for a diagonal step; true for the same as a step, or false for none
    #[arg(long, value_name = "N", value_parser = body_key("diagonal"))]
    diagonal: Option<Value>,
    /// How hard the body speeds up and brakes, such as 0.5m/s2
    #[arg(long, value_name = "RATE", conflicts_with = "ramp")]
    accel: Option<String>,
    /// Or the ticks, or the time, that it loses each time that it starts, and again as it stops
    #[arg(long, value_name = "N", value_parser = body_key("ramp"))]
    ramp: Option<Value>,
    /// The side of a cell, such as 5cm; a ROS map takes any size [default: a lattice's, or the map's]
    #[arg(long, value_name = "LENGTH")]
    cell: Option<String>,
    /// The length of a tick [default: 10ms, or finer if that would round a time by over 1%]
    #[arg(long, value_name = "TIME")]
    tick_length: Option<String>,
    /// Read the input as a judge gives it
    #[arg(long, value_name = "PROBLEM")]
    judge: Option<JudgeName>,

    /// Read the first N queries of a Moving AI scenario as a fleet
    #[arg(long, value_name = "N", conflicts_with = "judge")]
    agents: Option<NonZeroUsize>,
    /// The scenario's map, in place of the one that it names
    #[arg(long, value_name = "FILE", requires = "agents")]
    map: Option<PathBuf>,

    /// Image or ROS map: light is wall
    #[arg(long, help_heading = "Reading a map file", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    negate: Option<bool>,
    /// Image or ROS map: what unknown cells are [default: wall]
    #[arg(long, help_heading = "Reading a map file", value_parser = ["wall", "floor"])]
    unknown: Option<String>,
    /// Image or ROS map: the most occupancy that is floor, even in the grey of unknown cells
    #[arg(long, help_heading = "Reading a map file", value_name = "P")]
    free_thresh: Option<f64>,
    /// ROS map: replaces the file's occupied_thresh
    #[arg(long, help_heading = "Reading a map file", value_name = "P")]
    occupied_thresh: Option<f64>,
    /// ROS map: Nav2's keep-out mask
    #[arg(long, help_heading = "Reading a map file", value_name = "FILE", value_parser = full_path)]
    keepout: Option<PathBuf>,
    /// ROS map: the least value of the keep-out mask that is wall, if it has any below 100
    #[arg(long, help_heading = "Reading a map file", value_name = "VALUE")]
    keepout_from: Option<u8>,
    /// ROS map: turn it and its masks by the yaw of their origin, which Nav2 does not
    #[arg(long, help_heading = "Reading a map file", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    rotate: Option<bool>,
    /// ROS map: Nav2's speed mask. Unless the level says otherwise, the limit in percent is 100 less its value
    #[arg(long, help_heading = "Reading a map file", value_name = "FILE", value_parser = full_path)]
    speed_mask: Option<PathBuf>,
    /// Tiled map: any tile or object in these layers is wall
    #[arg(long, help_heading = "Reading a map file", value_name = "NAMES", value_delimiter = ',')]
    wall_layers: Option<Vec<String>>,
    /// Tiled map: these tile ids are wall
    #[arg(long, help_heading = "Reading a map file", value_name = "IDS", value_delimiter = ',')]
    wall_tiles: Option<Vec<u32>>,
    /// Tiled map: every tile but these is wall
    #[arg(long, help_heading = "Reading a map file", value_name = "IDS", value_delimiter = ',')]
    floor_tiles: Option<Vec<u32>>,
    /// Tiled map: the property of a tile that holds its cost
    #[arg(long, help_heading = "Reading a map file", value_name = "NAME")]
    cost_property: Option<String>,
}

impl LevelFlags {
    /// Reads an input that is one level.
    pub fn load(&self, path: &Path) -> Result<Level, String> {
        let ends_in = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let level = match self.agents {
            Some(_) if ["toml", "json", "map"].into_iter().any(ends_in) => {
                return Err(format!("--agents is for a Moving AI scenario, and {} is none", path.display()));
            }
            Some(agents) => reading(path, || Scenario::load(path)?.fleet(agents.get(), self.map.as_deref())),
            None if ends_in("scen") => {
                let help =
                    "pass --agents N to plan its first N queries as a fleet, or use `tickpath scen` for each alone";
                return Err(format!("{} is a scenario\n  = help: {help}", path.display()));
            }
            None => reading(path, || Level::load(path)),
        };
        level.map(|level| level.overridden(&self.overrides())).map_err(|error| error.to_string())
    }

    /// How to read an input as several cases, unless it is one level. A Sokoban file with one level is that level.
    pub fn judge(&self, path: &Path) -> Option<Judge> {
        let has_several = |judge: &Judge| File::open(path).is_ok_and(|file| judge.read(file).nth(1).is_some());
        self.judge.map(JudgeName::judge).or_else(|| Judge::of_file(path).filter(has_several))
    }

    pub fn overrides(&self) -> Overrides {
        const CHECKED: &str = "each was checked as it was parsed";
        let mut all = Overrides::default();
        all.start = self.start.clone();
        all.goal = self.goal.clone();
        all.cover = serde_json::from_value(json!(self.cover)).expect(CHECKED);
        all.facing = self.facing.clone();
        all.body = self.body.clone();
        let speeds = json!({
            "margin": self.margin, "step": self.step, "forward": self.forward, "backward": self.backward,
            "sideways": self.sideways, "stride": self.stride, "turn": self.turn, "diagonal": self.diagonal,
            "accel": self.accel, "ramp": self.ramp,
        });
        all.speeds = serde_json::from_value(speeds).expect(CHECKED);
        if self.cell.is_some() || self.tick_length.is_some() {
            let units = self.cell.iter().fold(Units::new(), Units::cell);
            all.units = Some(self.tick_length.iter().fold(units, Units::tick));
        }
        let map = json!({
            "negate": self.negate, "unknown": self.unknown, "keepout_from": self.keepout_from, "rotate": self.rotate,
            "wall_layers": self.wall_layers, "wall_tiles": self.wall_tiles, "floor_tiles": self.floor_tiles,
            "cost_property": self.cost_property,
        });
        all.map = serde_json::from_value(map).expect(CHECKED);
        // JSON would lose a number that is not finite, and a path that is not Unicode.
        all.map.free_thresh = self.free_thresh;
        all.map.occupied_thresh = self.occupied_thresh;
        all.map.keepout = self.keepout.clone();
        all.map.speed = self.speed_mask.as_ref().map(SpeedMask::new);
        all
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Stop each search after this long, such as 10s or 500ms
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Stop a search that needs more, such as 2GiB [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl LimitFlags {
    pub fn threads(&self) -> usize {
        let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        wanted.min(most_threads())
    }

    /// The limits, with Ctrl-C as one of them.
    pub fn limits(&self) -> Limits {
        self.without_ctrl_c().cancel(&crate::interrupt::switch())
    }

    /// The limits for drawing a result. A Ctrl-C that has ended the search does not end this too.
    pub fn drawing_limits(&self) -> Limits {
        if crate::interrupt::switch().is_cancelled() { self.without_ctrl_c() } else { self.limits() }
    }

    fn without_ctrl_c(&self) -> Limits {
        let limits = Limits::new().threads(self.threads());
        let limits = self.time_limit.into_iter().fold(limits, Limits::time);
        self.memory_limit.into_iter().fold(limits, Limits::memory)
    }
}

/// Under `ulimit -v` there are fewer, since the allocator sets address space aside for each.
fn most_threads() -> usize {
    const MOST_THREADS: u64 = 1024;
    const SPACE_FOR_EACH_THREAD: u64 = 256 << 20;
    #[cfg(target_os = "linux")]
    let space = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    let space: Option<u64> = None;
    space.map_or(MOST_THREADS, |bytes| (bytes / SPACE_FOR_EACH_THREAD).clamp(1, MOST_THREADS)) as usize
}

// The limits of a command that gives a plan. As a doc comment, this would replace that command's own description.
#[derive(Args)]
pub struct PlanFlags {
    #[command(flatten)]
    pub common: LimitFlags,
    /// End as soon as a plan is proved at most this much above the fastest, such as 5%
    #[arg(long, value_name = "PERCENT", help_heading = "Limits", allow_hyphen_values = true)]
    pub within: Option<Percent>,
    /// End at the first plan, which may not be the fastest
    #[arg(long, help_heading = "Limits")]
    any: bool,
}

impl PlanFlags {
    /// Whether only the fastest plan will do.
    pub fn is_exact(&self) -> bool {
        self.within.is_none() && !self.any
    }

    /// Whether a search goes on until it has a proof.
    pub fn is_open_ended(&self) -> bool {
        self.is_exact() && self.common.time_limit.is_none()
    }

    pub fn limits(&self) -> Limits {
        self.within.into_iter().fold(self.common.limits().any(self.any), Limits::within)
    }
}

fn place(text: &str) -> Result<Place, &'static str> {
    text.parse().map_err(|_| "write a cell as 3,1 and metres as 1.5m,-2m")
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| humantime::parse_duration(text).ok()).ok_or("write a time such as 10s, 500ms or 2m")
}

fn size(text: &str) -> Result<u64, &'static str> {
    parse_size::parse_size(text).map_err(|_| "write a size such as 2GiB or 500MB")
}
