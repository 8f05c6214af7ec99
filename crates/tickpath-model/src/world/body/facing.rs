//! The facings of a body: four turns of one shape, or the shapes that a level lists.

use std::sync::Arc;

use crate::drawing;
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Direction, Rect, Region};
use crate::level::{self, caps};
use crate::rules::zones::paces::Planes;

/// The four facings, each a quarter turn clockwise from the one before.
pub const HEADINGS: [Direction; 4] = [Direction::East, Direction::South, Direction::West, Direction::North];

pub(crate) fn yaw_of(way: Direction) -> f64 {
    f64::from(-way.offset().y).atan2(way.offset().x.into())
}

#[derive(Clone, Debug)]
pub struct Facing {
    pub name: Arc<str>,
    pub shape: Region,
    /// The width and height of the shape's bounding box.
    pub size: Cell,
    pub avoid: Region,
    /// In radians, anticlockwise from the grid's east. A facing of the user's own has one only if it is named so.
    pub yaw: Option<f64>,
    centre: Cell,
    /// One for each layer of speed limits.
    pub paces: Planes,
}

impl Facing {
    pub(crate) fn new(name: &str, shape: Region) -> Self {
        let size = shape.bounds().map_or_else(Cell::default, |bounds| bounds.size());
        let yaw = HEADINGS.into_iter().find(|way| way.name() == name).map(yaw_of);
        let centre = size - Cell::new(1, 1);
        Self { name: name.into(), shape, size, avoid: Region::default(), yaw, centre, paces: Vec::new() }
    }

    /// The same for a vehicle, whose centre is the middle of the cell at this offset from `at`.
    pub(crate) fn steered(self, yaw: f64, centre: Cell) -> Self {
        Self { yaw: Some(yaw), centre: centre.times(2), ..self }
    }

    /// In half cells from the middle of `at`. But for a vehicle, it is the middle of the bounding box.
    #[inline(always)]
    pub fn centre(&self) -> Cell {
        self.centre
    }

    /// The centre in a pose, in cells from the map's corner.
    pub fn centre_at(&self, at: Cell) -> [f64; 2] {
        [(at.x, self.centre.x), (at.y, self.centre.y)]
            .map(|(cell, halves)| f64::from(cell) + f64::from(halves + 1) / 2.0)
    }

    /// The cells that the centre is in or on the edge of, as offsets from `at`.
    pub fn middle(&self) -> Rect {
        let Cell { x, y } = self.centre;
        Rect { min: Cell::new(x >> 1, y >> 1), max: Cell::new((x + 1) >> 1, (y + 1) >> 1) }
    }

    /// The bottom-right cell of the bounding box, as an offset from `at`.
    pub fn last_cell(&self) -> Cell {
        self.size - Cell::new(1, 1)
    }

    /// The box around the covered cells and the centre, in a pose.
    pub fn bounds_at(&self, at: Cell) -> Rect {
        let Rect { min, max } = Rect::of_size(self.size).join(self.middle());
        Rect { min: min + at, max: max + at }
    }
}

/// Some of a body's facings, by their numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct FacingSet(u64);

const _: () = assert!(caps::FACINGS <= u64::BITS as u64, "each facing has a bit");

impl FacingSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn contains(self, facing: usize) -> bool {
        self.0 >> facing & 1 == 1
    }

    pub fn with(self, facing: usize) -> Self {
        Self(self.0 | 1 << facing)
    }
}

impl FromIterator<usize> for FacingSet {
    fn from_iter<I: IntoIterator<Item = usize>>(facings: I) -> Self {
        facings.into_iter().fold(Self::default(), Self::with)
    }
}

pub(crate) fn facing_named(facings: &[Facing], name: &str) -> Result<usize> {
    let found = facings.iter().position(|facing| *facing.name == *name);
    let found = found.or_else(|| facings.iter().position(|facing| facing.name.eq_ignore_ascii_case(name)));
    found.ok_or_else(|| {
        error!("the body has no facing named {name:?}").suggest(name, facings.iter().map(|facing| &*facing.name))
    })
}

pub(crate) fn four_facings(spec: &level::Body, drawn: Option<&Region>) -> Result<Vec<Facing>> {
    let mut shape = match &spec.shape {
        Some(text) => drawing::shape(text).at_key("body.shape")?,
        None => drawn.cloned().unwrap_or_else(|| Cell::default().into()),
    };
    let turn = |heading: Direction| {
        let next = shape.turned().cornered().0;
        Facing::new(heading.name(), std::mem::replace(&mut shape, next))
    };
    Ok(HEADINGS.map(turn).into())
}

pub(crate) fn own_facings(spec: &level::Body) -> Result<Vec<Facing>> {
    caps::count(spec.facings.len() as u64, caps::FACINGS, "facings").at_key("body.facing")?;
    let steps = given!(spec: step, forward, backward, sideways, stride, diagonal, cut_corners);
    if let Some(key) = given!(spec: shape, margin).chain(steps).chain(given!(spec: turn, pivot, clearance)).next() {
        let error = error!("a body with its own facings takes no `{key}`").at_key(format!("body.{key}"));
        return Err(error.with_help("it has only the shapes of [[body.facing]] and the moves of [[body.move]]"));
    }
    let mut facings: Vec<Facing> = Vec::new();
    for (i, own) in spec.facings.iter().enumerate() {
        if facings.iter().any(|facing| *facing.name == own.name) {
            return Err(error!("two facings are named {:?}", own.name).at_key(format!("body.facing[{i}].name")));
        }
        let shape = drawing::shape(&own.shape).at_key(format_args!("body.facing[{i}].shape"))?;
        facings.push(Facing::new(&own.name, shape));
    }
    Ok(facings)
}
