//! [`Orders`]: a plan that stays safe however late any robot runs, and its JSON.

use std::io::{self, Write};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::error::{Result, error, json_error};
use crate::world::Pose;

const FORMAT: u64 = 1;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// What each robot is to do, and whom it must let go first.
///
/// ```
/// let orders = tickpath::Orders::from_json(r#"{"format": 1, "length": "cells", "time": "ticks", "robots": [
///     {"name": "robot", "legs": [{"poses": [[0.5, 0.5, 0], [2.5, 0.5, 0]], "seconds": 2, "after": []}]}]}"#)?;
/// tickpath::Level::new("@.!").build()?.verify_orders(&orders)?;
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Orders {
    /// In the level's order.
    pub robots: Vec<RobotOrders>,
    /// Whether the map has no scale, so that a cell stands for a metre.
    pub is_in_cells: bool,
    /// Whether the level has no real times, so that a tick stands for a second.
    pub is_in_ticks: bool,
}

/// One robot's part of some [`Orders`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct RobotOrders {
    /// The agent's name, or `robot` for one body.
    pub name: String,
    /// Each begins where the one before ends.
    pub legs: Vec<Leg>,
}

/// A stretch of a run, a turn or a collect.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// The centre in metres and the yaw, from its beginning to its end.
    pub poses: Vec<[f64; 3]>,
    /// How long it takes in the plan.
    pub seconds: f64,
    /// It may begin once each of these robots has finished that leg, counted from 0.
    pub after: Vec<(String, usize)>,
    /// The item that it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collect: Option<String>,
    /// The seconds on the level's clock from which it may begin and, if there are any, by which it must end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub between: Option<(f64, Option<f64>)>,
}

/// A leg that a dispatcher has given out, in cells and ticks.
#[derive(Clone)]
pub struct Stretch {
    pub from: Pose,
    /// The numbers of the body's moves. A collect has none.
    pub moves: Vec<usize>,
    pub item: Option<String>,
    /// A tick at which it may begin. Its `between` is the time round that.
    pub begins: u64,
    pub ticks: u64,
    /// The number of each robot that it waits for, and that of the leg.
    pub after: Vec<(usize, usize)>,
    /// Whether a gate, a guard or a door bears on it. It is then one action.
    pub is_on_the_clock: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "orders: an object with `format` and `robots`")]
struct File {
    format: u64,
    robots: Vec<RobotOrders>,
    length: Option<Length>,
    time: Option<Time>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Length {
    Cells,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Time {
    Ticks,
}

impl Orders {
    /// How every file of them begins.
    #[doc(hidden)]
    pub const OPENING: &str = r#"{"format": 1, "robots": ["#;

    /// Reads the text of a `.orders.json` file.
    pub fn from_json(json: &str) -> Result<Self> {
        let json = json.trim_start_matches(BYTE_ORDER_MARK);
        let File { format, robots, length, time } =
            serde_json::from_str(json).map_err(|cause| json_error(&cause, json))?;
        if format != FORMAT {
            return Err(error!("the orders are in format {format}, and this release reads format {FORMAT}"));
        }
        Ok(Self { robots, is_in_cells: length.is_some(), is_in_ticks: time.is_some() })
    }

    /// Whether a text is meant as orders, and not as a plan.
    #[doc(hidden)]
    pub fn are_in(json: &str) -> bool {
        #[derive(Deserialize)]
        struct Keys {
            robots: Option<IgnoredAny>,
        }
        serde_json::from_str(json.trim_start_matches(BYTE_ORDER_MARK)).is_ok_and(|keys: Keys| keys.robots.is_some())
    }

    /// The text of a `.orders.json` file.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.write_json(&mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }

    /// Writes that text, which has a line for each leg.
    pub fn write_json(&self, mut output: impl Write) -> io::Result<()> {
        let comma_before = |number: usize| if number == 0 { "" } else { "," };
        write!(output, "{}", Self::OPENING)?;
        for (number, robot) in self.robots.iter().enumerate() {
            let name = serde_json::to_string(&robot.name)?;
            write!(output, "{}\n {{\"name\": {name}, \"legs\": [", comma_before(number))?;
            for (number, leg) in robot.legs.iter().enumerate() {
                write!(output, "{}\n  ", comma_before(number))?;
                serde_json::to_writer(&mut output, leg)?;
            }
            write!(output, "]}}")?;
        }
        let length = if self.is_in_cells { ",\n \"length\": \"cells\"" } else { "" };
        let time = if self.is_in_ticks { ",\n \"time\": \"ticks\"" } else { "" };
        writeln!(output, "]{length}{time}}}")
    }
}
