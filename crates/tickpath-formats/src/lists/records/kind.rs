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
    /// Other names for the column of names, in order of preference.
    pub other_names: &'static [&'static str],
    /// Whether `x,y` and `name,x,y` need no header.
    pub may_lack_header: bool,
}

impl ListKind {
    pub(super) fn too_many(&self) -> Error {
        error!("there are more {} than the limit of {}", self.what, caps::grouped(self.most))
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
        }
    }

    /// Words by which a column may mean this key, though not surely or not in the same way. A heading, say, may be
    /// counted from north.
    pub(super) fn hints(self) -> impl Iterator<Item = &'static str> {
        let words = match self {
            Self::X | Self::Y | Self::At | Self::Name | Self::Each => "",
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
            other => other.name(),
        }
    }

    pub(super) fn is_numeric(self) -> bool {
        matches!(self, Self::X | Self::Y | Self::Reach | Self::Dwell | Self::Facing)
    }
}
