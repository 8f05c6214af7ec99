//! The corners of a floor, which are the only cells where a fastest way needs to bend, and the links between them.
//!
//! ```text
//!     C . . C        . C C .        On the left are the corners of a wall. On the right are those of the same wall
//!     . # # .        C # # C        for a body that may cut corners.
//!     C . . C        . C C .
//! ```
//!
//! Between two cells, the ways of only one diagonal and one step fill a parallelogram. The cells are **linked** if it
//! holds no wall and no other corner. Where such a way is open and the parallelogram is not clear, an equally fast one
//! passes a corner. So some fastest way between any two cells is a chain of links (Uras, Koenig and Hernández).

use super::bordered::{BORDER, SHIFT, from_higher, from_lower, next_one, previous_one};
use super::octile::Octile;
use crate::store::WORD_BITS;
use tickpath_model::grid::{BitGrid, Cell, Direction, low_bits};

/// A corner's place among them all, in reading order.
pub(crate) type Corner = u32;

/// The way to a linked corner.
#[derive(Clone, Copy)]
pub(crate) struct CornerLink {
    pub to: Corner,
    diagonals: u16,
    steps: u16,
}

impl CornerLink {
    #[inline(always)]
    pub fn ticks(self, octile: Octile) -> u64 {
        u64::from(self.diagonals) * octile.diagonal + u64::from(self.steps) * octile.step
    }
}

/// All its grids are bordered.
pub(crate) struct FloorCorners {
    free: BitGrid,
    corners: BitGrid,
    /// For each word of `corners`, how many come before it.
    before: Vec<Corner>,
    /// The walls and the corners.
    stops: BitGrid,
    stops_transposed: BitGrid,
    cuts_corners: bool,
}

impl FloorCorners {
    /// The size of one, in bordered grids.
    pub const GRIDS: usize = 5;

    pub(super) fn new(free: &BitGrid, octile: Octile) -> Self {
        let mut corners = BitGrid::new(free.width(), free.height());
        let mut stops = BitGrid::full(free.width(), free.height());
        for y in BORDER..free.height() - BORDER {
            for word in 0..free.stride() {
                let found = corners_in_word(free, y, word, octile);
                corners.row_mut(y)[word] = found;
                stops.row_mut(y)[word] &= found | !free.row(y)[word];
            }
        }
        let mut count = 0;
        let count_on = |word: &u64| {
            count += word.count_ones();
            count - word.count_ones()
        };
        let before = corners.words().iter().map(count_on).collect();
        let stops_transposed = stops.transposed();
        Self { free: free.clone(), corners, before, stops, stops_transposed, cuts_corners: octile.cuts_corners }
    }

    /// How many corners a floor has.
    pub(super) fn count(free: &BitGrid, octile: Octile) -> u64 {
        let in_row = |y| (0..free.stride()).map(move |word| corners_in_word(free, y, word, octile).count_ones());
        (BORDER..free.height() - BORDER).flat_map(in_row).map(u64::from).sum()
    }

    /// The cell of each corner.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.corners.cells().map(|at| at - SHIFT)
    }

    pub fn len(&self) -> usize {
        self.corners.count() as usize
    }

    /// The corner at a cell of the map, if it is one.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> Option<Corner> {
        self.corner_at(cell + SHIFT)
    }

    /// Adds the links by which a way from a cell joins the corners. A corner's is to itself, and a wall has none.
    pub fn join(&self, cell: Cell, links: &mut Vec<CornerLink>) {
        if let Some(to) = self.at(cell) {
            links.push(CornerLink { to, diagonals: 0, steps: 0 });
        } else if self.free.get(cell + SHIFT) {
            self.add_links(cell, links);
        }
    }

    /// Adds the links from a free cell to other corners.
    pub fn add_links(&self, cell: Cell, links: &mut Vec<CornerLink>) {
        let at = cell + SHIFT;
        let [north, east, south, west] = Direction::ALL.map(Direction::offset);
        let to_north = self.look(at, north, 0, i32::MAX, links);
        let to_east = self.look(at, east, 0, i32::MAX, links);
        let to_south = self.look(at, south, 0, i32::MAX, links);
        let to_west = self.look(at, west, 0, i32::MAX, links);
        self.sweep(at, [north, east], [to_north, to_east], links);
        self.sweep(at, [south, east], [to_south, to_east], links);
        self.sweep(at, [south, west], [to_south, to_west], links);
        self.sweep(at, [north, west], [to_north, to_west], links);
    }

    /// Whether a way that goes diagonally first leads from a free cell to another. It may say no if one passes a corner.
    pub fn is_in_sight(&self, from: Cell, to: Cell) -> bool {
        let mut at = from + SHIFT;
        let end = to + SHIFT;
        while at.x != end.x && at.y != end.y {
            let way = (end - at).signum();
            if !self.can_go_diagonally(at, way) {
                return false;
            }
            at = at + way;
        }
        self.free.get(end) && (at == end || self.steps_to_stop(at, (end - at).signum()) >= (end - at).manhattan())
    }

    /// Walks the diagonal between two ways, and looks along both from each cell. `reaches` are the steps to their first
    /// stops. Whatever is no nearer than an earlier stop has that stop in its parallelogram.
    #[inline(always)]
    fn sweep(&self, mut at: Cell, ways: [Cell; 2], mut reaches: [i32; 2], links: &mut Vec<CornerLink>) {
        let way = ways[0] + ways[1];
        let mut diagonals = 0;
        while self.can_go_diagonally(at, way) {
            at = at + way;
            diagonals += 1;
            if let Some(to) = self.corner_at(at) {
                return links.push(CornerLink { to, diagonals, steps: 0 });
            }
            reaches[0] = self.look(at, ways[0], diagonals, reaches[0], links);
            reaches[1] = self.look(at, ways[1], diagonals, reaches[1], links);
        }
    }

    /// Links the first stop in a straight line, if it is a corner and nearer than `reach`. Gives the new reach.
    #[inline(always)]
    fn look(&self, at: Cell, way: Cell, diagonals: u16, reach: i32, links: &mut Vec<CornerLink>) -> i32 {
        if reach == 1 {
            return reach;
        }
        let steps = self.steps_to_stop(at, way);
        if steps < reach
            && let Some(to) = self.corner_at(at + way.times(steps))
        {
            links.push(CornerLink { to, diagonals, steps: steps as u16 });
        }
        reach.min(steps)
    }

    #[inline(always)]
    fn steps_to_stop(&self, at: Cell, way: Cell) -> i32 {
        let row = if way.x == 0 { self.stops_transposed.row(at.x as usize) } else { self.stops.row(at.y as usize) };
        let here = if way.x == 0 { at.y } else { at.x } as usize;
        let is_falling = way.x + way.y < 0;
        let steps = if is_falling { here - previous_one(row, here - 1) } else { next_one(row, here + 1) - here };
        steps as i32
    }

    #[inline(always)]
    fn can_go_diagonally(&self, at: Cell, way: Cell) -> bool {
        // All are read, which is quicker than branches between them.
        let has_room = self.free.get(at + Cell::new(way.x, 0)) & self.free.get(at + Cell::new(0, way.y));
        self.free.get(at + way) & (has_room | self.cuts_corners)
    }

    #[inline(always)]
    fn corner_at(&self, at: Cell) -> Option<Corner> {
        let index = at.y as usize * self.corners.stride() + at.x as usize / WORD_BITS;
        let bit = at.x as usize % WORD_BITS;
        let word = self.corners.words()[index];
        (word >> bit & 1 == 1).then(|| self.before[index] + (word & low_bits(bit)).count_ones())
    }
}

/// The corners in one word of a row that is not the border.
#[inline(always)]
fn corners_in_word(free: &BitGrid, y: usize, word: usize, octile: Octile) -> u64 {
    let row = free.row(y);
    let mut corners = 0;
    for side in [free.row(y - 1), free.row(y + 1)] {
        let vertical = side[word];
        for shifted in [from_lower, from_higher] {
            let horizontal = shifted(row, word);
            let diagonal = shifted(side, word);
            corners |= if octile.cuts_corners {
                diagonal & !(horizontal & vertical)
            } else {
                !diagonal & horizontal & vertical
            };
        }
    }
    corners & row[word]
}
