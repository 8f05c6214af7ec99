//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::{Args, ValueEnum};
use tickpath::{Limits, Overrides, Percent, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Problem {
    /// Programmers 60063
    Robot,
    /// Baekjoon 1559, UVa 12607
    Maze,
}

impl Problem {
    pub fn judge(self) -> tickpath::Judge {
        match self {
            Self::Robot => tickpath::Judge::Robot,
            Self::Maze => tickpath::Judge::Maze,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Unknown {
    Wall,
    Floor,
}

#[derive(Clone, Copy)]
enum Diagonal {
    Ticks(u64),
    Allowed(bool),
}

fn diagonal(text: &str) -> Result<Diagonal, &'static str> {
    let ticks = text.parse().map(Diagonal::Ticks);
    ticks.or(text.parse().map(Diagonal::Allowed)).or(Err("expected a whole number of ticks, true or false"))
}

#[derive(Args)]
#[command(next_help_heading = "Changing the level")]
pub struct LevelFlags {
    /// The body's top-left cell; on a ROS map also its centre in metres (1.5m,-2m); or a symbol or name
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = place)]
    start: Option<Place>,
    /// The goal, written as for --start
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = place)]
    goal: Option<Place>,
    /// The facing at the start
    #[arg(long, value_name = "F")]
    facing: Option<String>,
    /// The body's length and width, such as 3x2
    #[arg(long, value_name = "SHAPE")]
    body: Option<String>,
    /// Ticks for a step
    #[arg(long, value_name = "N")]
    step: Option<u64>,
    /// Ticks for a quarter turn
    #[arg(long, value_name = "N")]
    turn: Option<u64>,
    /// Ticks for a diagonal step; true for the same as a step, or false for none
    #[arg(long, value_name = "N", value_parser = diagonal)]
    diagonal: Option<Diagonal>,
    /// Read the input as a judge gives it
    #[arg(long, value_name = "PROBLEM")]
    pub judge: Option<Problem>,

    /// Image or ROS map: light is wall
    #[arg(long, help_heading = "Reading a map file", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    negate: Option<bool>,
    /// ROS map: what unknown cells are [default: wall]
    #[arg(long, help_heading = "Reading a map file")]
    unknown: Option<Unknown>,
    /// ROS map: replaces the file's free_thresh
    #[arg(long, help_heading = "Reading a map file", value_name = "P")]
    free_thresh: Option<f64>,
    /// ROS map: replaces the file's occupied_thresh
    #[arg(long, help_heading = "Reading a map file", value_name = "P")]
    occupied_thresh: Option<f64>,
    /// Tiled map: any tile or object in these layers is wall
    #[arg(long, help_heading = "Reading a map file", value_name = "NAMES", value_delimiter = ',')]
    wall_layers: Option<Vec<String>>,
    /// Tiled map: these tile ids are wall
    #[arg(long, help_heading = "Reading a map file", value_name = "IDS", value_delimiter = ',')]
    wall_tiles: Option<Vec<u32>>,
    /// Tiled map: every tile but these is wall
    #[arg(long, help_heading = "Reading a map file", value_name = "IDS", value_delimiter = ',')]
    floor_tiles: Option<Vec<u32>>,
}

impl LevelFlags {
    pub fn overrides(&self) -> Overrides {
        let mut all = Overrides::default();
        (all.start, all.goal, all.facing, all.body) =
            (self.start.clone(), self.goal.clone(), self.facing.clone(), self.body.clone());
        (all.step, all.turn) = (self.step, self.turn);
        match self.diagonal {
            Some(Diagonal::Ticks(ticks)) => all.diagonal = Some(ticks),
            Some(Diagonal::Allowed(is_allowed)) => all.allow_diagonal = Some(is_allowed),
            None => {}
        }
        let map = &mut all.map;
        (map.negate, map.free_thresh, map.occupied_thresh) = (self.negate, self.free_thresh, self.occupied_thresh);
        (map.wall_layers, map.wall_tiles, map.floor_tiles) =
            (self.wall_layers.clone(), self.wall_tiles.clone(), self.floor_tiles.clone());
        map.unknown = self.unknown.map(|unknown| match unknown {
            Unknown::Wall => tickpath::Unknown::Wall,
            Unknown::Floor => tickpath::Unknown::Floor,
        });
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
        self.without_ctrl_c().cancel(crate::interrupt::switch())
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

/// The limits of a command that gives a plan.
#[derive(Args)]
pub struct PlanFlags {
    #[command(flatten)]
    pub common: LimitFlags,
    /// End as soon as a plan is proved at most this much above the fastest, such as 5%
    #[arg(long, value_name = "PERCENT", help_heading = "Limits", allow_hyphen_values = true)]
    pub within: Option<Percent>,
}

impl PlanFlags {
    pub fn limits(&self) -> Limits {
        self.within.into_iter().fold(self.common.limits(), Limits::within)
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
