//! The one kind of gait that jump-point search takes: a single facing, four equal steps and four equal diagonals.
//!
//! A diagonal must take more than one step and less than two. Then a fastest way across open floor is diagonals of one
//! direction and steps of one direction, which is what lets the search skip every other way. The graph of corners needs
//! only that some fastest way is so. It also takes diagonals of just one step or two, and a gait with none, in which two
//! steps stand in for one.

use tickpath_model::grid::{Cell, Direction};
use tickpath_model::world::Gait;

/// Four steps and four diagonals.
const MOVES: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Octile {
    /// The ticks of a step.
    pub step: u64,
    /// The ticks of a diagonal.
    pub diagonal: u64,
    pub has_diagonals: bool,
    /// Whether a diagonal needs only its two ends free.
    pub cuts_corners: bool,
}

impl Octile {
    /// The gait's description, if it is of this kind.
    pub fn of(gait: &Gait) -> Option<Self> {
        let [facing] = &gait.facings[..] else { return None };
        if ![MOVES, Direction::ALL.len()].contains(&gait.moves.len()) || !facing.avoid.is_empty() || gait.has_bars() {
            return None;
        }
        let steps = Direction::ALL.map(Direction::offset);
        if gait.moves.len() == steps.len() {
            return common_ticks(gait, steps, false).map(|step| Self {
                step,
                diagonal: 2 * step,
                has_diagonals: false,
                cuts_corners: false,
            });
        }
        let diagonals = steps.map(|step| step + step.turned());
        [false, true].into_iter().find_map(|cuts_corners| {
            let step = common_ticks(gait, steps, cuts_corners)?;
            let diagonal = common_ticks(gait, diagonals, cuts_corners)?;
            (step..=2 * step).contains(&diagonal).then_some(Self { step, diagonal, has_diagonals: true, cuts_corners })
        })
    }

    /// Whether a gait can be of this kind and have diagonals. It is far quicker to tell than [`Octile::of`].
    pub fn may_have_diagonals(gait: &Gait) -> bool {
        gait.moves.len() == MOVES
    }

    /// The low bits of a number of ticks that a queue leaves out, so that a step is about so many keys.
    pub fn key_shift(&self, keys_per_step: u64) -> u32 {
        (self.step / keys_per_step).max(1).ilog2()
    }

    /// Whether jump-point search takes it.
    pub fn can_jump(&self) -> bool {
        self.step < self.diagonal && self.diagonal < 2 * self.step
    }

    /// The ticks for an offset on open floor.
    #[inline(always)]
    pub fn ticks(&self, offset: Cell) -> u64 {
        let x = u64::from(offset.x.unsigned_abs());
        let y = u64::from(offset.y.unsigned_abs());
        x.min(y) * self.diagonal + x.abs_diff(y) * self.step
    }
}

/// The ticks of the moves by these offsets, if all are plain and take the same.
fn common_ticks(gait: &Gait, offsets: [Cell; 4], cuts_corners: bool) -> Option<u64> {
    let [first, others @ ..] = offsets;
    let ticks = plain_ticks(gait, first, cuts_corners)?;
    others.into_iter().all(|by| plain_ticks(gait, by, cuts_corners) == Some(ticks)).then_some(ticks)
}

/// The ticks of the move by an offset, if it is plain: it needs room for the body at both ends, at both corners unless
/// it cuts them, and nowhere else.
fn plain_ticks(gait: &Gait, by: Cell, cuts_corners: bool) -> Option<u64> {
    let motion = gait.moves.iter().find(|motion| motion.by == by)?;
    let shape = &gait.facings[0].shape;
    let mut needed = shape.union(&shape.shifted(by));
    if !cuts_corners {
        for corner in [Cell::new(by.x, 0), Cell::new(0, by.y)] {
            needed = needed.union(&shape.shifted(corner));
        }
    }
    (motion.footprint() == needed).then_some(motion.ticks)
}
