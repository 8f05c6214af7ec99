//! Cells, directions and rectangles.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A cell of the map, or an offset between two. North is up.
///
/// ```
/// let cell = tickpath::Cell::from((3, 1));
/// assert_eq!((cell.x, cell.to_string()), (3, "[3, 1]".into()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// The column, counted from 0 at the left.
    pub x: i32,
    /// The row, counted from 0 at the top.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// This offset after a quarter turn clockwise.
    #[doc(hidden)]
    #[inline]
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[doc(hidden)]
    #[inline]
    pub fn manhattan(self) -> i32 {
        self.x.abs() + self.y.abs()
    }

    #[doc(hidden)]
    #[inline]
    pub fn chebyshev(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    #[doc(hidden)]
    #[inline]
    pub fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    #[doc(hidden)]
    #[inline]
    pub fn times(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    #[doc(hidden)]
    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }
}

impl From<[i32; 2]> for Cell {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Cell {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i32; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl Add for Cell {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Cell {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// The compass points, clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline]
    pub fn offset(self) -> Cell {
        [Cell::new(0, -1), Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0)][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// The direction of an offset that lies along one axis.
    #[inline]
    pub fn of(offset: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset.signum())
    }

    #[inline]
    pub fn turned(self, quarters_clockwise: usize) -> Self {
        Self::ALL[(self as usize + quarters_clockwise) % 4]
    }
}

/// A box of cells with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Cell,
    pub max: Cell,
}

impl Rect {
    #[inline]
    pub fn between(a: Cell, b: Cell) -> Self {
        Self { min: Cell::new(a.x.min(b.x), a.y.min(b.y)), max: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    #[inline]
    pub fn of_size(size: Cell) -> Self {
        Self { min: Cell::default(), max: size - Cell::new(1, 1) }
    }

    #[inline]
    pub fn size(self) -> Cell {
        self.max - self.min + Cell::new(1, 1)
    }

    #[inline]
    pub fn area(self) -> u64 {
        self.size().x as u64 * self.size().y as u64
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// In reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Cell::new(x, y)))
    }

    /// The smallest box around both.
    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self { min: Self::between(self.min, other.min).min, max: Self::between(self.max, other.max).max }
    }

    /// Whether the boxes have a cell in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    #[inline]
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (min, max) = (Self::between(self.min, other.min).max, Self::between(self.max, other.max).min);
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    #[inline]
    pub fn grown(self, by: Cell) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// How far apart the two boxes are along each axis.
    #[inline]
    pub fn gap(self, other: Self) -> Cell {
        let (before, after) = (other.min - self.max, self.min - other.max);
        Cell::new(before.x.max(after.x).max(0), before.y.max(after.y).max(0))
    }
}

impl From<Cell> for Rect {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }
}
