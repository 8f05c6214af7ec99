//! The display list: all that a picture shows, in terms that name no rule. `page/script/types.d.ts` describes it for the script.
//!
//! A [`Mark`] puts a [`Look`] at an [`Anchor`], and either may change with time. Lengths are in cells.

mod ink;
mod look;
mod mover;
mod stamps;
mod track;
mod underlay;

use serde::Serialize;
use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::level::caps::grouped;

pub use ink::{COLOURS, Ink};
pub use look::{Look, LookId, Shape, Side, Sizing, Stamps, Stroke};
pub use mover::{BadStep, Curve, Keyframe, Mover, Passage, Phrase, Stance, shortest_turn};
pub use stamps::spaced_cells;
pub use tickpath_model::grid::polygon::Point;
pub use track::Track;
pub use underlay::{Hatch, Highlight, Underlay};

/// A symbol is drawn at least so many pixels wide, however small the cells are.
pub const SYMBOL_PIXELS: f64 = 12.0;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DisplayList<'a> {
    pub title: &'a str,
    /// The result, as a sentence.
    pub verdict: &'a str,
    pub has_failed: bool,
    pub ground: &'a Underlay,
    pub hatches: Vec<Hatch>,
    pub looks: Vec<Look>,
    /// From the bottom to the top. Those of the first never change.
    pub layers: Vec<Vec<Mark>>,
    pub movers: Vec<Mover>,
    pub phrases: Vec<Phrase>,
    pub picked: usize,
    pub timeline: &'a Timeline,
    pub legend: Vec<Meaning>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chart: Option<&'a Chart>,
    /// What a still says before its legend.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// Whether a still is of the start of the plan, and not of its end.
    #[serde(skip)]
    pub shows_start: bool,
    /// Whether an animation has frames between the moments.
    #[serde(skip)]
    pub glides: bool,
    #[serde(skip)]
    pub bytes: usize,
}

impl DisplayList<'_> {
    /// The last step of a mover that has ended. Only a lone one has steps that share a tick.
    pub fn ended(&self, mover: usize, Moment(tick, ended): Moment) -> usize {
        if self.movers.len() == 1 { ended } else { self.movers[mover].ended_by(tick) }
    }
}

#[derive(Serialize)]
pub struct Mark {
    pub place: Anchor,
    pub looks: Track<LookId>,
    /// The mover whose steps its tracks count. With none, they count ticks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mover: Option<usize>,
    /// Whether it is shown only while that mover is picked out, or only while it is not.
    #[serde(rename = "ifPicked", skip_serializing_if = "Option::is_none")]
    pub if_picked: Option<bool>,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "at", rename_all = "lowercase")]
pub enum Anchor {
    Cells(Region),
    /// For cells that are strewn all over the map.
    Grid(#[serde(serialize_with = "underlay::packed")] BitGrid),
    Stances(Vec<Stance>),
    /// One cell at a time.
    Walk(Track<Cell>),
    /// A way, and how far along it the mark is after each step. It goes there at the outset of the step.
    Dash(Vec<Cell>, Track<usize>),
    /// The mover's centre.
    Mover,
    /// Where the mover's step that is under way will end. The mark's looks go by that step.
    Ahead,
    /// The way that the mover has come.
    Trail,
    /// All of its way, from its start to its end.
    Route,
}

/// A number that changes with time, for the page to plot.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    pub name: &'static str,
    /// Each tick from which it has a new value, in order.
    pub points: Vec<(u64, usize)>,
    pub last_tick: u64,
}

/// An entry of the legend.
#[derive(Serialize)]
pub struct Meaning {
    pub ink: Ink,
    pub symbol: &'static str,
    /// The symbol in words, for a legend that has no colours.
    #[serde(skip)]
    pub appearance: &'static str,
    pub text: String,
}

/// A tick, and the last step of the picked mover that has ended by then.
#[derive(Clone, Copy, Serialize)]
pub struct Moment(pub u64, pub usize);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    /// What to play: every tick, but for those in which nothing can change and the middle of a long wait.
    pub moments: Vec<Moment>,
    /// When a step breaks a rule, and the play ends.
    #[serde(skip)]
    pub broken_at: Option<u64>,
    /// Only a level with real times has one.
    pub tick_length: Option<RealTick>,
}

#[derive(Clone, Copy, Serialize)]
pub struct RealTick {
    pub seconds: f64,
    /// The decimal places that it takes to write any time.
    decimals: usize,
}

impl RealTick {
    pub fn new(seconds: f64) -> Self {
        const MOST_DECIMALS: usize = 9;
        let decimals = seconds.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
        Self { seconds, decimals: decimals.min(MOST_DECIMALS) }
    }
}

impl Timeline {
    pub fn last(&self) -> Moment {
        self.moments[self.moments.len() - 1]
    }

    /// What a still shows: nothing taken yet, and the clock as at the start, or as when a step breaks a rule.
    pub fn still_moment(&self) -> Moment {
        Moment(self.broken_at.unwrap_or(self.moments[0].0), 0)
    }

    /// What follows a number of ticks: ` (0.12 s)`, or nothing unless the level has real times.
    pub fn in_seconds(&self, ticks: u64) -> String {
        let written = |tick: RealTick| format!(" ({:.*} s)", tick.decimals, ticks as f64 * tick.seconds);
        self.tick_length.map(written).unwrap_or_default()
    }

    /// As in `tick 12 of 75`, or `tick 12 of 75 (0.12 s)`.
    pub fn clock(&self, Moment(tick, _): Moment) -> String {
        format!("tick {} of {}{}", grouped(tick), grouped(self.last().0), self.in_seconds(tick))
    }
}

pub fn middle(cell: Cell) -> Point {
    [f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5]
}
