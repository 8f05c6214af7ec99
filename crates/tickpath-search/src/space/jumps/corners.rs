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

use super::bordered::{BORDER, SHIFT, from_higher, from_lower};
use super::octile::Octile;
use super::sectors::{EVERY_SECTOR, MOVES, Ring, Sectors, sector_of};
use crate::store::{Rows, WORD_BITS};
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{BitGrid, Cell, low_bits, ones};

/// The straight ones among the [`MOVES`].
const NORTH: usize = 0;
const EAST: usize = 2;
const SOUTH: usize = 4;
const WEST: usize = 6;

/// A corner's place among them all: in strips of one word, each in reading order. So near corners have near numbers.
pub(crate) type Corner = u32;

/// The way to a linked corner.
#[derive(Clone, Copy)]
pub(crate) struct CornerLink {
    pub to: Corner,
    diagonals: u16,
    steps: u16,
    /// Its own, or none for a link from a corner to itself.
    pub sector: Sectors,
    /// Those in which a fastest way can go on from its end. The graph narrows them.
    pub onward: Sectors,
}

/// The cells after one along a diagonal, none of which is a stop.
#[derive(Clone, Copy)]
struct Slant {
    from: Cell,
    diagonal: Cell,
    length: i32,
}

impl CornerLink {
    #[inline(always)]
    fn new(to: Corner, diagonals: i32, steps: i32, sector: Sectors) -> Self {
        Self { to, diagonals: diagonals as u16, steps: steps as u16, sector, onward: EVERY_SECTOR }
    }

    #[inline(always)]
    pub fn is_within(self, sectors: Sectors) -> bool {
        self.sector & sectors != 0
    }

    #[inline(always)]
    pub fn ticks(self, octile: Octile) -> u64 {
        u64::from(self.diagonals) * octile.diagonal + u64::from(self.steps) * octile.step
    }
}

/// All its grids are bordered.
pub(crate) struct FloorCorners {
    free: Rows,
    corners: BitGrid,
    /// For each word of `corners`, how many come before it.
    before: Vec<Corner>,
    /// The floor but for its corners. A line stops at any other cell.
    open: Rows,
    open_transposed: Rows,
    cuts_corners: bool,
}

impl FloorCorners {
    /// The size of one while it is made, in bordered grids.
    pub const GRIDS: usize = 8;

    pub(super) fn new(free: BitGrid, octile: Octile) -> Self {
        let mut corners = BitGrid::new(free.width(), free.height());
        let mut open = free.clone();
        for y in BORDER..free.height() - BORDER {
            for word in 0..free.stride() {
                let found = corners_in_word(&free, y, word, octile);
                corners.row_mut(y)[word] = found;
                open.row_mut(y)[word] &= !found;
            }
        }
        let mut before = vec![0; corners.words().len()];
        let mut count = 0;
        for (word, y) in words_by_strip(&corners) {
            before[y * corners.stride() + word] = count;
            count += corners.row(y)[word].count_ones();
        }
        let [free, open_transposed, open] = [&free, &open.transposed(), &open].map(Rows::of);
        Self { free, corners, before, open, open_transposed, cuts_corners: octile.cuts_corners }
    }

    /// How many corners a floor has.
    pub(super) fn count(free: &BitGrid, octile: Octile) -> u64 {
        let in_row = |y| (0..free.stride()).map(move |word| corners_in_word(free, y, word, octile).count_ones());
        (BORDER..free.height() - BORDER).flat_map(in_row).map(u64::from).sum()
    }

    /// The cell of each corner.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let cell = |x: usize, y: usize| Cell::new(x as i32, y as i32) - SHIFT;
        let in_word = move |(word, y): (usize, usize)| {
            ones(self.corners.row(y)[word]).map(move |bit| cell(word * WORD_BITS + bit, y))
        };
        words_by_strip(&self.corners).flat_map(in_word)
    }

    pub fn len(&self) -> usize {
        self.corners.count() as usize
    }

    /// The corner at a cell of the map, if it is one.
    pub fn at(&self, cell: Cell) -> Option<Corner> {
        self.corner_at(cell + SHIFT)
    }

    /// The neighbours of a cell of the map that are free.
    #[inline(always)]
    pub(super) fn ring_around(&self, cell: Cell) -> Ring {
        MOVES.iter().rfold(0, |ring, &by| ring << 1 | Ring::from(self.is_free(cell + SHIFT + by)))
    }

    /// Adds the links by which a way from a cell joins the corners. A corner's is to itself, and a wall has none.
    pub fn join(&self, cell: Cell, links: &mut Vec<CornerLink>) {
        if let Some(to) = self.at(cell) {
            links.push(CornerLink::new(to, 0, 0, 0));
        } else if self.is_free(cell + SHIFT) {
            self.add_links(cell, links);
        }
    }

    /// Adds the links from a free cell to other corners.
    pub fn add_links(&self, cell: Cell, links: &mut Vec<CornerLink>) {
        let at = cell + SHIFT;
        vectorized!(_ => {
            let to_north = self.steps_to_stop(at, MOVES[NORTH]);
            let to_east = self.steps_to_stop(at, MOVES[EAST]);
            let to_south = self.steps_to_stop(at, MOVES[SOUTH]);
            let to_west = self.steps_to_stop(at, MOVES[WEST]);
            self.quadrant(at, [NORTH, EAST], [to_north, to_east], links);
            self.quadrant(at, [EAST, SOUTH], [to_east, to_south], links);
            self.quadrant(at, [SOUTH, WEST], [to_south, to_west], links);
            self.quadrant(at, [WEST, NORTH], [to_west, to_north], links);
        });
    }

    /// Whether a way that goes diagonally first leads from a free cell to another. It may say no if one passes a corner.
    pub fn is_in_sight(&self, from: Cell, to: Cell) -> bool {
        let mut at = from + SHIFT;
        let end = to + SHIFT;
        while at.x != end.x && at.y != end.y {
            let way = (end - at).signum();
            if !self.can_go_diagonally(self.bit_of(at), way) {
                return false;
            }
            at = at + way;
        }
        self.is_free(end) && (at == end || self.steps_to_stop(at, (end - at).signum()) >= (end - at).manhattan())
    }

    /// Adds the links from one straight move up to the next. `reaches` are the steps to the first stops that way.
    #[inline(always)]
    fn quadrant(&self, at: Cell, [first, second]: [usize; 2], reaches: [i32; 2], links: &mut Vec<CornerLink>) {
        let diagonal = MOVES[first + 1];
        let (mut bit, mut length, mut end) = (self.bit_of(at), 0, None);
        while self.can_go_diagonally(bit, diagonal) {
            bit = bit.wrapping_add(self.open.shift(diagonal));
            length += 1;
            if !self.open.get(bit) {
                end = self.corner_at(at + diagonal.times(length));
                break;
            }
        }
        let open = Slant { from: at, diagonal, length: length - i32::from(end.is_some()) };

        if let Some(to) = self.corner_at(at + MOVES[first].times(reaches[0])) {
            links.push(CornerLink::new(to, 0, reaches[0], sector_of(first)));
        }
        self.octant(open, MOVES[first], reaches[0], sector_of(first) << 1, links);
        if let Some(to) = end {
            links.push(CornerLink::new(to, length, 0, sector_of(first + 1)));
        }
        self.octant(open, MOVES[second], reaches[1], sector_of(first + 1) << 1, links);
    }

    /// Looks one way from each cell of a diagonal, and links the first stop if it is a corner. Whatever is no nearer
    /// than an earlier stop has that stop in its parallelogram.
    #[inline(always)]
    fn octant(&self, slant: Slant, way: Cell, mut reach: i32, sector: Sectors, links: &mut Vec<CornerLink>) {
        let mut diagonals = 0;
        while diagonals < slant.length && reach > 1 {
            diagonals += 1;
            let at = slant.from + slant.diagonal.times(diagonals);
            let steps = self.steps_to_stop(at, way);
            if steps < reach {
                reach = steps;
                if let Some(to) = self.corner_at(at + way.times(steps)) {
                    links.push(CornerLink::new(to, diagonals, steps, sector));
                }
            }
        }
    }

    #[inline(always)]
    fn steps_to_stop(&self, at: Cell, way: Cell) -> i32 {
        let (rows, along, line) =
            if way.x == 0 { (&self.open_transposed, at.y, at.x) } else { (&self.open, at.x, at.y) };
        1 + rows.run(rows.bit(along as usize, line as usize), way.x + way.y > 0) as i32
    }

    /// It is the same in `free` and in `open`.
    #[inline(always)]
    fn bit_of(&self, at: Cell) -> usize {
        self.free.bit(at.x as usize, at.y as usize)
    }

    #[inline(always)]
    fn is_free(&self, at: Cell) -> bool {
        self.free.get(self.bit_of(at))
    }

    #[inline(always)]
    fn can_go_diagonally(&self, bit: usize, way: Cell) -> bool {
        let is_free = |by: Cell| self.free.get(bit.wrapping_add(self.free.shift(by)));
        // All are read, which is quicker than branches between them.
        let has_room = is_free(Cell::new(way.x, 0)) & is_free(Cell::new(0, way.y));
        is_free(way) & (has_room | self.cuts_corners)
    }

    #[inline(always)]
    fn corner_at(&self, at: Cell) -> Option<Corner> {
        let index = at.y as usize * self.corners.stride() + at.x as usize / WORD_BITS;
        let bit = at.x as usize % WORD_BITS;
        let word = self.corners.words()[index];
        (word >> bit & 1 == 1).then(|| self.before[index] + (word & low_bits(bit)).count_ones())
    }
}

/// The place in its row, and the row, of each word.
fn words_by_strip(grid: &BitGrid) -> impl Iterator<Item = (usize, usize)> + use<> {
    let height = grid.height();
    (0..grid.stride()).flat_map(move |word| (0..height).map(move |y| (word, y)))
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
