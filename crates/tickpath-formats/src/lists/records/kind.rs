//! What a list may say, and what people call it.

use tickpath_model::error::{Error, error};
use tickpath_model::level::caps;

/// What a kind of list holds.
pub struct ListKind {
    /// What its rows are called.
    pub what: &'static str,
    /// The limit on their number.
    pub most: u64,
    pub keys: &'static [Key],
    /// Those that give the place which every row has.
    pub place: PlaceKeys,
    /// Other names for the column of names, in order of preference.
    pub other_names: &'static [&'static str],
    /// Whether `x,y` and `name,x,y` need no header.
    pub may_lack_header: bool,
    /// Rules that a column may ask for, and that this kind of list does not have.
    pub lacks: &'static [Lack],
}

impl ListKind {
    pub(super) fn too_many(&self) -> Error {
        error!("there are more {} than the limit of {}", self.what, caps::grouped(self.most))
    }
}

/// A rule that a list cannot hold. To pass its column over would give a plan that breaks it.
pub struct Lack {
    /// The words by which a column may mean it.
    pub hints: &'static [&'static str],
    pub why: &'static str,
}

/// The columns of a place: two numbers, or else one that gives it whole.
#[derive(Clone, Copy)]
pub struct PlaceKeys {
    pub x: Key,
    pub y: Key,
    pub whole: Key,
}

impl PlaceKeys {
    pub const PLAIN: Self = Self { x: Key::X, y: Key::Y, whole: Key::At };

    /// The headers of its two numbers.
    pub(super) fn headers(self) -> [String; 2] {
        [self.x, self.y].map(|key| key.name().replace(' ', "_"))
    }
}

/// What a column gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    X,
    Y,
    At,
    Name,
    Each,
    Reach,
    Dwell,
    After,
    Opens,
    Optional,
    Cover,
    Facing,
    FromX,
    FromY,
    From,
    ToX,
    ToY,
    To,
    Release,
    Pick,
    Drop,
    Load,
}

impl Key {
    pub(super) fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The names under which its column is read, less any unit.
    pub(super) fn names(self) -> &'static [&'static str] {
        match self {
            Self::X => &["x"],
            Self::Y => &["y"],
            Self::At => &["at"],
            Self::Name => &["name"],
            Self::Each => &["each"],
            Self::Reach => &["reach"],
            Self::Dwell => &["dwell", "dwell time"],
            Self::After => &["after"],
            Self::Opens => &["opens"],
            Self::Optional => &["optional"],
            Self::Cover => &["cover"],
            Self::Facing => &["facing", "yaw", "theta"],
            Self::FromX => &["from x", "x from"],
            Self::FromY => &["from y", "y from"],
            Self::From => &["from"],
            Self::ToX => &["to x", "x to"],
            Self::ToY => &["to y", "y to"],
            Self::To => &["to"],
            Self::Release => &["release", "release time"],
            Self::Pick => &["pick", "pick time"],
            Self::Drop => &["drop", "drop time"],
            Self::Load => &["load"],
        }
    }

    /// Words by which a column may mean this key, though not surely or not in the same way. A heading, say, may be
    /// counted from north.
    pub(super) fn hints(self) -> impl Iterator<Item = &'static str> {
        let words = match self {
            Self::X | Self::Y | Self::At | Self::Name | Self::Each => "",
            Self::FromX | Self::FromY | Self::From => "",
            Self::ToX => "to x, x2, drop x, dest x",
            Self::ToY => "to y, y2, drop y, dest y",
            Self::To => "dest, destination, target, goal, end, dropoff, deliver, delivery, station, dock",
            Self::Release => {
                "release, released, ready, earliest, available, arrival, start time, not before, created, ordered, placed, \
                 timestamp, date"
            }
            Self::Pick => "pick, picking, pickup, dwell, duration, service time, handling time, loading time",
            Self::Drop => "drop, dropping, unload, unloading",
            Self::Load => "load, weight, demand, quantity, qty",
            Self::Reach => "reach, radius, tolerance",
            Self::Dwell => {
                "dwell, dwelling, wait, waiting, pause, delay, duration, service time, pick time, picking time, \
                 stop time, handling time, load time, loading time"
            }
            Self::After => "after, before, predecessor, prerequisite, depends",
            Self::Opens => "opens, unlocks",
            Self::Optional => "optional, required, mandatory",
            Self::Cover => "cover",
            Self::Facing => {
                "facing, yaw, theta, θ, psi, heading, hdg, bearing, azimuth, angle, orientation, direction, dir, \
                 rotation, rot, rz, qz, qw"
            }
        };
        words.split_terminator(", ")
    }

    /// The header that an error offers.
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Reach => "reach for cells, or reach_m for metres",
            Self::Dwell => "dwell for ticks, or dwell_s for seconds",
            Self::Facing => "facing for names, or yaw_deg or yaw_rad for angles counterclockwise from east",
            Self::ToX | Self::ToY | Self::To => {
                "to for a symbol or a name, to_x and to_y for cells, or to_x_m and to_y_m for metres"
            }
            Self::Release => "release for ticks, or release_s for seconds",
            Self::Pick => "pick for ticks, or pick_s for seconds",
            Self::Drop => "drop for ticks, or drop_s for seconds",
            other => other.name(),
        }
    }

    pub(super) fn is_numeric(self) -> bool {
        use Key::*;
        matches!(self, X | Y | FromX | FromY | ToX | ToY | Reach | Dwell | Facing | Release | Pick | Drop | Load)
    }
}
