//! How a thing looks: a few strokes, and what hovering over it says.

use serde::Serialize;
use tickpath_model::grid::polygon::Point;
use tickpath_model::grid::{Cell, Region};

use super::ink::Ink;

/// A look's place in the list's looks.
pub type LookId = u32;

#[derive(Default, Serialize)]
pub struct Look {
    pub strokes: Vec<Stroke>,
    pub hover: String,
    pub stamps: Stamps,
    /// On a mover, the cells that it takes, and their map's corner as seen from the mover's centre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<(Region, Point)>,
    /// The look that it has on a cell of the picked mover.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covered: Option<LookId>,
}

impl Look {
    pub fn of(strokes: impl IntoIterator<Item = Stroke>) -> Self {
        Self { strokes: strokes.into_iter().collect(), ..Self::default() }
    }

    pub fn named(self, hover: impl Into<String>) -> Self {
        Self { hover: hover.into(), ..self }
    }

    /// Puts the name that the level gives a part, if it gives one, before the hover text.
    pub fn called(self, name: Option<&str>) -> Self {
        let Some(name) = name else { return self };
        Self { hover: format!("{name}: {}", self.hover), ..self }
    }

    pub fn stamped(self, stamps: Stamps) -> Self {
        Self { stamps, ..self }
    }
}

/// Which cells of a place get the shapes that are drawn about a point.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stamps {
    /// No more than so many.
    First(usize),
    /// One to about so many pixels each way.
    Apart(f64),
}

impl Stamps {
    pub const ALL: Self = Self::First(u32::MAX as usize);
}

impl Default for Stamps {
    fn default() -> Self {
        Self::First(256)
    }
}

#[derive(Clone, Serialize)]
pub struct Stroke {
    pub ink: Ink,
    #[serde(flatten)]
    pub shape: Shape,
    /// The shape's origin, in cells from the point that it is drawn about.
    pub at: Point,
    pub scale: Sizing,
    /// It is drawn while a cell's pixels are from the first of these to under the second.
    pub zooms: [f64; 2],
}

/// Widths are in symbols, whatever the scale.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Shape {
    /// All the cells of the place.
    Fill,
    /// Their edge.
    Outline {
        width: f64,
    },
    Disc {
        radius: f64,
    },
    Ring {
        radius: f64,
        width: f64,
    },
    Polygon {
        points: Vec<Point>,
    },
    /// On a trail, it takes the trail's points.
    Line {
        points: Vec<Point>,
        width: f64,
    },
    Label {
        height: f64,
        text: String,
    },
    /// The mover's name, on cells of this size or beside them. It is left out in a crowd, unless it is given a side.
    Name {
        size: Cell,
        side: Option<Side>,
    },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Above,
    Below,
}

/// What a shape's lengths are in.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sizing {
    /// A symbol takes a cell, or more where cells are too small to see.
    Symbols,
    Cells,
    Pixels,
}

impl Stroke {
    /// More pixels than a cell ever has.
    const CLOSEST: f64 = 1000.0;
    /// The fewest that a cell needs for a [`Stroke::fine`] detail.
    pub const FINE_PIXELS: f64 = 6.0;

    pub fn new(ink: Ink, shape: Shape) -> Self {
        Self { ink, shape, at: [0.0; 2], scale: Sizing::Symbols, zooms: [0.0, Self::CLOSEST] }
    }

    pub fn fill(ink: Ink) -> Self {
        Self::new(ink, Shape::Fill)
    }

    pub fn outline(ink: Ink, width: f64) -> Self {
        Self::new(ink, Shape::Outline { width })
    }

    pub fn disc(ink: Ink, radius: f64) -> Self {
        Self::new(ink, Shape::Disc { radius })
    }

    pub fn ring(ink: Ink, radius: f64, width: f64) -> Self {
        Self::new(ink, Shape::Ring { radius, width })
    }

    pub fn polygon(ink: Ink, corners: impl Into<Vec<Point>>) -> Self {
        Self::new(ink, Shape::Polygon { points: corners.into() })
    }

    /// A polygon that is given as it looks pointing east.
    pub fn pointing(ink: Ink, way: Cell, corners: &[Point]) -> Self {
        let [cos, sin] = [way.x, way.y].map(f64::from);
        let turned = corners.iter().map(|[along, across]| [along * cos - across * sin, along * sin + across * cos]);
        Self::polygon(ink, turned.collect::<Vec<_>>())
    }

    pub fn square(ink: Ink, reach: f64) -> Self {
        Self::polygon(ink, [[reach, reach], [-reach, reach], [-reach, -reach], [reach, -reach]])
    }

    pub fn diamond(ink: Ink, reach: f64) -> Self {
        Self::polygon(ink, [[reach, 0.0], [0.0, reach], [-reach, 0.0], [0.0, -reach]])
    }

    pub fn line(ink: Ink, points: impl Into<Vec<Point>>, width: f64) -> Self {
        Self::new(ink, Shape::Line { points: points.into(), width })
    }

    pub fn slash(ink: Ink, arm: f64, width: f64) -> Self {
        Self::line(ink, [[-arm, arm], [arm, -arm]], width)
    }

    pub fn cross(ink: Ink, arm: f64, width: f64) -> Self {
        Self::line(ink, [[-arm, -arm], [arm, arm], [0.0, 0.0], [-arm, arm], [arm, -arm]], width)
    }

    pub fn label(ink: Ink, height: f64, text: impl ToString) -> Self {
        Self::new(ink, Shape::Label { height, text: text.to_string() })
    }

    pub fn at(self, at: Point) -> Self {
        Self { at, ..self }
    }

    pub fn scaled(self, scale: Sizing) -> Self {
        Self { scale, ..self }
    }

    pub fn shown_from(self, pixels: f64) -> Self {
        Self { zooms: [pixels, Self::CLOSEST], ..self }
    }

    pub fn shown_under(self, pixels: f64) -> Self {
        Self { zooms: [0.0, pixels], ..self }
    }

    /// A detail that keeps to its cell, and is left out where cells are too small to show it.
    pub fn fine(self) -> Self {
        self.scaled(Sizing::Cells).shown_from(Self::FINE_PIXELS)
    }
}
