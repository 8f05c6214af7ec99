//! The trickle's kernel: six moves of one head, within its window.
//!
//! A move goes one cell at most, so there are only nine ways to shift a front. All nine are stored in a table as soon
//! as the front is known. Then any move is a load from that table and an `&` with its mask.
//!
//! ```text
//!     0 1 2      The place of each shift among a facing's nine.
//!     3 4 5      4 stays put, 5 is a step right, and 1 a step up.
//!     6 7 8
//! ```

use fearless_simd::{prelude::*, u16x16};

use super::head::Head;
use super::narrow_planes::NarrowLayout;
use super::window::{EMPTY, MOST_CLEARINGS, MOST_FACINGS, ROUND_MOVES, SIDE, Window};
use crate::pose::leg::Leg;
use crate::space::Board;
use tickpath_model::grid::{Cell, Rect, ones};
use tickpath_model::world::{Gait, Pose};

/// Moves are made this many at a time, in a loop that is unrolled.
const GROUP: usize = 4;
const SHIFTS_ALONG_AN_AXIS: usize = 3;
const SHIFTS: usize = SHIFTS_ALONG_AN_AXIS * SHIFTS_ALONG_AN_AXIS;
/// A power of two, so that a table is found with a shift.
const TABLE_LEN: usize = (MOST_FACINGS * SHIFTS + 1).next_power_of_two();
/// A place in the table that is always empty. Moves from it fill up a short group.
const NOTHING: usize = TABLE_LEN - 1;
/// One table is read while the next is written.
const TABLES: usize = 2;

/// Some moves into one facing. Their masks are copied here for each head, which saves six lookups of each.
#[repr(C, align(32))]
struct MoveGroup {
    masks: [Window; GROUP],
    /// The first row of each move's source in a table of shifted fronts.
    sources: [u16; GROUP],
    clearings: [u8; GROUP],
}

impl MoveGroup {
    fn new(gait: &Gait, moves: &[usize]) -> Self {
        let mut group = Self { masks: [EMPTY; _], sources: [(NOTHING * SIDE) as u16; _], clearings: [0; _] };
        for (place, &i) in moves.iter().enumerate() {
            let motion = &gait.moves[i];
            debug_assert!(motion.by.chebyshev() <= 1, "the table has only shifts of one cell");
            let shift = (motion.by.y + 1) as usize * SHIFTS_ALONG_AN_AXIS + (motion.by.x + 1) as usize;
            group.sources[place] = ((motion.from * SHIFTS + shift) * SIDE) as u16;
            group.clearings[place] = gait.clearing[i] as u8;
        }
        group
    }
}

/// A pose, and the number of moves of its round that lead to it.
#[derive(Clone, Copy)]
pub(super) struct RoundArrival {
    pub moves: usize,
    pub end: Pose,
}

/// One head's round. The windows come first, so that none lies across two cache lines.
#[repr(C, align(32))]
pub(super) struct Round {
    masks: [Window; MOST_CLEARINGS],
    /// The front in each facing, shifted each of nine ways: after an even and after an odd number of moves.
    shifted: [[Window; TABLE_LEN]; TABLES],
    /// What each number of moves adds, in each facing.
    pub fronts: [[Window; MOST_FACINGS]; ROUND_MOVES + 1],
    /// In each facing, the poses that may be entered and have not been.
    pub unseen: [Window; MOST_FACINGS],
    /// For each facing, the moves into it.
    groups: Vec<Vec<MoveGroup>>,
    layout: NarrowLayout,
    clearings: usize,
}

impl Round {
    pub fn new(board: &Board, layout: NarrowLayout) -> Self {
        let gait = &board.gait;
        debug_assert!(gait.facings.len() <= MOST_FACINGS && gait.clearings.len() <= MOST_CLEARINGS);
        let in_groups = |moves: &Vec<usize>| moves.chunks(GROUP).map(|moves| MoveGroup::new(gait, moves)).collect();
        Self {
            masks: [EMPTY; _],
            shifted: [[EMPTY; _]; _],
            fronts: [[EMPTY; _]; _],
            unseen: [EMPTY; _],
            groups: gait.entering.iter().map(in_groups).collect(),
            layout,
            clearings: gait.clearings.len(),
        }
    }

    /// The `min` changes nothing, but lets the compiler drop bounds checks.
    #[inline(always)]
    pub fn facings(&self) -> usize {
        self.groups.len().min(MOST_FACINGS)
    }

    /// Fills `fronts` and `unseen`. The poses that may be entered are in the planes from number `first_open` on.
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, planes: &[u16], first_open: usize, head: &Head) {
        let facings = self.facings();

        // Read all that the round needs from the map.
        for (plane, mask) in self.masks.iter_mut().enumerate().take(self.clearings) {
            *mask = self.layout.read(simd, planes, plane, head.corner).into();
        }
        for facing in 0..facings {
            for group in &mut self.groups[facing] {
                for (mask, &clearing) in group.masks.iter_mut().zip(&group.clearings) {
                    // The remainder changes nothing, but spares a bounds check.
                    *mask = self.masks[usize::from(clearing) % MOST_CLEARINGS];
                }
            }
            self.unseen[facing] = self.layout.read(simd, planes, first_open + facing, head.corner).into();
            self.set_front(0, facing, head.window(simd, facing));
        }

        // Each new front is the unseen poses that a move reaches from the last.
        for moves in 0..ROUND_MOVES {
            for facing in 0..facings {
                let unseen = u16x16::load_array(simd, self.unseen[facing]);
                let arriving = self.arriving(simd, moves, facing);
                self.unseen[facing] = (unseen & !arriving).into();
                self.set_front(moves + 1, facing, arriving & unseen);
            }
        }
    }

    /// The poses of a facing that are one move from the front after so many moves.
    #[inline(always)]
    fn arriving<S: Simd>(&self, simd: S, moves: usize, facing: usize) -> u16x16<S> {
        let table = self.shifted[moves % TABLES].as_flattened();
        let mut arriving = u16x16::splat(simd, 0);
        for group in &self.groups[facing] {
            for (&source, &mask) in group.sources.iter().zip(&group.masks) {
                let shifted = &table[usize::from(source)..usize::from(source) + SIDE];
                arriving |= u16x16::from_slice(simd, shifted) & u16x16::load_array(simd, mask);
            }
        }
        arriving
    }

    /// Keeps a front, and its nine shifts if a move is still to come.
    #[inline(always)]
    fn set_front<S: Simd>(&mut self, moves: usize, facing: usize, front: u16x16<S>) {
        self.fronts[moves][facing] = front.into();
        if moves < ROUND_MOVES {
            let up = front.shift_elements_left::<1>(0);
            let down = front.shift_elements_right::<1>(0);
            let (threes, _) = self.shifted[moves % TABLES][facing * SHIFTS..][..SHIFTS].as_chunks_mut();
            for (three, rows) in threes.iter_mut().zip([up, front, down]) {
                let left = rows >> 1;
                let right = rows << 1;
                *three = [left.into(), rows.into(), right.into()];
            }
        }
    }

    /// Whether so many moves added a pose, which may be anywhere. `corner` is that of the head last played.
    pub fn has(&self, moves: usize, pose: Pose, corner: Cell) -> bool {
        let Cell { x, y } = pose.at - corner;
        let within = 0..SIDE as i32;
        within.contains(&x) && within.contains(&y) && self.fronts[moves][pose.facing][y as usize] >> x & 1 == 1
    }

    /// The first pose of the round that meets the goal, which lies within `bounds`.
    pub fn arrival(&self, leg: &Leg<'_>, bounds: Rect, corner: Cell) -> Option<RoundArrival> {
        let rows = (bounds.min.y - corner.y).max(0)..(bounds.max.y - corner.y + 1).min(SIDE as i32);
        for moves in 1..=ROUND_MOVES {
            for facing in 0..self.facings() {
                for y in rows.clone() {
                    let columns = ones(self.fronts[moves][facing][y as usize].into());
                    let mut poses = columns.map(|x| Pose { at: corner + Cell::new(x as i32, y), facing });
                    if let Some(end) = poses.find(|&pose| leg.goal.contains(pose)) {
                        return Some(RoundArrival { moves, end });
                    }
                }
            }
        }
        None
    }
}
