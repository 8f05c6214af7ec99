//! The `[[piece]]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::{Direction, Region};
use crate::level::{Amount, Place, Where, caps};

/// A rigid thing that the player may move instead of the body.
///
/// ```
/// use tickpath::{Axis, Level, Piece};
///
/// let level = Level::new("@A!\n#.#").piece(Piece::new('A').along(Axis::Vertical));
/// let outcome = level.build()?.solve();
/// assert_eq!(outcome.plan().unwrap().steps().next().unwrap().to_string(), "shift A to [1, 1]");
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `at`")]
#[schemars(description = "A rigid thing that the player may move instead of the body.")]
pub struct Piece {
    /// What plans call it. By default, the symbol of `at`.
    pub(crate) name: Option<String>,
    /// Its cells. A class of a Tiled map makes one piece for each of its objects.
    pub(crate) at: Where,
    /// Makes one piece for every cell.
    #[serde(default)]
    pub(crate) each: bool,
    #[serde(default)]
    pub(crate) moves: Moves,
    /// It may go any number of cells up to this, in a straight line. By default 1.
    #[schemars(range(min = *caps::STRIDE.start(), max = *caps::STRIDE.end()))]
    pub(crate) stride: Option<u64>,
    /// Makes it go as far as it can.
    #[serde(default)]
    pub(crate) slides: bool,
    /// Ticks for each move, however far. By default 1.
    #[schemars(range(min = *caps::SPAN.start(), max = *caps::SPAN.end()))]
    pub(crate) ticks: Option<Amount>,
    /// At the end it must cover only cells of this place.
    pub(crate) goal: Option<Where>,
}

/// The ways that a piece may go. "lengthwise" is along the longer side of its box.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Moves {
    #[default]
    Any,
    Horizontal,
    Vertical,
    Lengthwise,
}

/// The same, once the piece's shape is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ways {
    #[default]
    Any,
    Horizontal,
    Vertical,
}

/// One of the map's two axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    /// East and west.
    #[default]
    Horizontal,
    /// North and south.
    Vertical,
}

impl Moves {
    /// A square has no length to move along.
    pub(crate) fn ways_of(self, shape: &Region) -> Option<Ways> {
        let size = shape.bounds()?.size();
        match self {
            Self::Any => Some(Ways::Any),
            Self::Horizontal => Some(Ways::Horizontal),
            Self::Vertical => Some(Ways::Vertical),
            Self::Lengthwise if size.x > size.y => Some(Ways::Horizontal),
            Self::Lengthwise => (size.x < size.y).then_some(Ways::Vertical),
        }
    }
}

impl Ways {
    pub fn allow(self, way: Direction) -> bool {
        match self {
            Self::Any => true,
            Self::Horizontal => way.offset().y == 0,
            Self::Vertical => way.offset().x == 0,
        }
    }
}

impl Piece {
    /// A piece that goes one cell any way in a tick.
    pub fn new(at: impl Into<Place>) -> Self {
        let (name, each, moves, stride, slides, ticks, goal) = Default::default();
        Self { name, at: at.into().0, each, moves, stride, slides, ticks, goal }
    }

    setters! {
        /// Sets what plans call it.
        fn name(self, name: impl Into<String>) => self.name = Some(name.into());
        /// Makes one piece for every cell.
        fn each(self, each: bool) => self.each = each;
        /// Lets it go along one axis only.
        fn along(self, axis: Axis) => self.moves = if axis == Axis::Vertical { Moves::Vertical } else { Moves::Horizontal };
        /// Lets it go only along the longer side of its box, as a car does.
        fn lengthwise(self) => self.moves = Moves::Lengthwise;
        /// Lets it go any number of cells up to this, in a straight line.
        fn stride(self, cells: u64) => self.stride = Some(cells);
        /// Makes it go as far as it can.
        fn slides(self, slides: bool) => self.slides = slides;
        /// Sets the ticks for each move, however far.
        fn ticks(self, ticks: u64) => self.ticks = Some(Amount::Count(ticks));
        /// Makes the plan end only when it covers nothing but cells of a place.
        fn goal(self, at: impl Into<Place>) => self.goal = Some(at.into().0);
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &Where> {
        self.goal.iter().chain([&self.at])
    }
}
