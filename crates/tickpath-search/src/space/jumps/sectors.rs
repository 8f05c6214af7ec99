//! The ways in which a link between corners can lead, and those in which a fastest way can go on from its end.
//!
//! A link makes one move again and again, or two moves that are an eighth of a turn apart. So there are 16 **sectors**.
//! A link's moves can be made in any order, so each move of one link can be followed by each move of the next. If any
//! such bend has a shortcut, the two links are on no fastest way. That rules out about three links in four.
//!
//! ```text
//!     A > B          From A to B and on to C is a bend that the diagonal from A to C would shorten,
//!     x   C          unless x is a wall.
//! ```

use super::octile::Octile;
use tickpath_model::grid::Cell;

/// A bit for each sector. Bit `2 * n` is that of move `n` alone, and the next is that of moves `n` and `n + 1`.
pub(crate) type Sectors = u16;
/// A bit for each move, or for the neighbour that it leads to.
pub(super) type Ring = u8;

pub(crate) const EVERY_SECTOR: Sectors = Sectors::MAX;
const SECTORS: usize = Sectors::BITS as usize;

/// Clockwise from north. The straight ones have even numbers.
pub(super) const MOVES: [Cell; Ring::BITS as usize] = [
    Cell::new(0, -1),
    Cell::new(1, -1),
    Cell::new(1, 0),
    Cell::new(1, 1),
    Cell::new(0, 1),
    Cell::new(-1, 1),
    Cell::new(-1, 0),
    Cell::new(-1, -1),
];
/// A move, and those that are an eighth of a turn from it, as seen from north.
const AHEAD: Ring = 0b1000_0011;
/// For a quarter turn to each side: the move, and the neighbour that a shortcut passes. Both are in eighths of a turn.
const QUARTER_TURNS: [(usize, usize); 2] = [(2, 3), (6, 5)];

/// The sector of one move alone.
pub(super) const fn sector_of(motion: usize) -> Sectors {
    1 << (2 * motion)
}

/// For each ring of free neighbours, and each sector from which a way comes, those in which it can go on.
pub(super) struct Bends(Vec<[Sectors; SECTORS]>);

impl Bends {
    pub fn new(octile: Octile) -> Self {
        let of_ring = |free: Ring| {
            let after_move: [Sectors; MOVES.len()] =
                std::array::from_fn(|motion| sectors_within(moves_after(motion, free, octile)));
            std::array::from_fn(|sector| after_move[sector / 2] & after_move[sector.div_ceil(2) % MOVES.len()])
        };
        Self((0..=Ring::MAX).map(of_ring).collect())
    }

    /// `sector` has one bit.
    #[inline(always)]
    pub fn onward(&self, free: Ring, sector: Sectors) -> Sectors {
        self.0[usize::from(free)][sector.trailing_zeros() as usize]
    }
}

/// The moves that can follow one with no shortcut, at a cell that has these neighbours free.
fn moves_after(motion: usize, free: Ring, octile: Octile) -> Ring {
    let free = free.rotate_right(motion as u32);
    let is_diagonal = motion % 2 == 1;
    let mut moves = AHEAD;
    for (turn, passed) in QUARTER_TURNS {
        let is_passable = free >> passed & 1 == 1;
        let has_shortcut = match is_diagonal {
            true => is_passable && octile.step < octile.diagonal,
            false => (is_passable || octile.cuts_corners) && octile.diagonal < 2 * octile.step,
        };
        moves |= Ring::from(!has_shortcut) << turn;
    }
    moves.rotate_left(motion as u32)
}

/// The sectors that need only these moves.
fn sectors_within(moves: Ring) -> Sectors {
    let single = (0..MOVES.len()).fold(0, |all, motion| all | (Sectors::from(moves >> motion & 1) * sector_of(motion)));
    single | single.rotate_left(1) & single.rotate_right(1)
}
