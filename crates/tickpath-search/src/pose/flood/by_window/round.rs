//! The trickle's kernel: six moves of one head, within its window.
//!
//! A move goes one cell at most, so there are only nine ways to shift a front. For each two facings there is a mask for
//! each shift, which is empty if the body has no such move. So the fronts stay in registers, and nothing is looked up.
//!
//! ```text
//!     0 1 2      The place of each shift among the nine.
//!     3 4 5      4 stays put, 5 is a step right, and 1 a step up.
//!     6 7 8
//! ```

use fearless_simd::{prelude::*, u16x16};

use super::head::Head;
use super::narrow_planes::NarrowLayout;
use super::window::{EMPTY, FULL, MOST_CLEARINGS, ROUND_MOVES, SIDE, Window};
use crate::pose::leg::Leg;
use crate::space::Board;
use tickpath_model::grid::{Cell, Rect, ones};
use tickpath_model::world::{Gait, Pose};

const SHIFTS_ALONG_AN_AXIS: usize = 3;
const SHIFTS: usize = SHIFTS_ALONG_AN_AXIS * SHIFTS_ALONG_AN_AXIS;

/// A move that needs more room than the pose in which it ends, so that its mask is read for each head.
struct Sweeping {
    /// Its place among all the masks of a round.
    place: usize,
    clearing: usize,
    /// Whether an earlier move has the same place.
    is_shared: bool,
}

/// A pose, and the number of moves of its round that lead to it.
#[derive(Clone, Copy)]
pub(super) struct RoundArrival {
    pub moves: usize,
    pub end: Pose,
}

/// One head's round, for a body of up to so many facings. The windows come first, so that none lies across two cache lines.
#[repr(C, align(32))]
pub(super) struct Round<'a, const FACINGS: usize> {
    /// The first are those of the facings. They stay full, since only a pose that fits is ever unseen.
    clearings: [Window; MOST_CLEARINGS],
    /// By the facing that a move leaves, the facing that it enters, and its shift.
    masks: [[[Window; SHIFTS]; FACINGS]; FACINGS],
    /// What each number of moves adds, in each facing.
    pub fronts: [[Window; FACINGS]; ROUND_MOVES + 1],
    /// In each facing, the poses that may be entered and have not been.
    pub unseen: [Window; FACINGS],
    sweeping: Vec<Sweeping>,
    layout: NarrowLayout,
    gait: &'a Gait,
}

impl<'a, const FACINGS: usize> Round<'a, FACINGS> {
    pub fn new(board: &'a Board, layout: NarrowLayout) -> Self {
        let gait = &*board.gait;
        debug_assert!(gait.facings.len() <= FACINGS && gait.clearings.len() <= MOST_CLEARINGS);
        let place_of = |number: usize| {
            let motion = &gait.moves[number];
            debug_assert!(motion.by.chebyshev() <= 1, "there are only shifts of one cell");
            let shift = (motion.by.y + 1) as usize * SHIFTS_ALONG_AN_AXIS + (motion.by.x + 1) as usize;
            (motion.from * FACINGS + motion.to) * SHIFTS + shift
        };
        let mut masks = [[[EMPTY; _]; _]; _];
        let by_place = masks.as_flattened_mut().as_flattened_mut();
        for number in (0..gait.moves.len()).filter(|&number| gait.clearing[number] < gait.facings.len()) {
            by_place[place_of(number)] = FULL;
        }
        let mut sweeping: Vec<Sweeping> = Vec::new();
        for number in (0..gait.moves.len()).filter(|&number| by_place[place_of(number)] != FULL) {
            let place = place_of(number);
            let is_shared = sweeping.iter().any(|earlier| earlier.place == place);
            sweeping.push(Sweeping { place, clearing: gait.clearing[number], is_shared });
        }
        Self { clearings: [FULL; _], masks, fronts: [[EMPTY; _]; _], unseen: [EMPTY; _], sweeping, layout, gait }
    }

    /// The `min` changes nothing, but lets the compiler drop bounds checks.
    #[inline(always)]
    pub fn facings(&self) -> usize {
        self.gait.facings.len().min(FACINGS)
    }

    /// Fills `fronts` and `unseen`. The poses that may be entered are in the planes from number `first_open` on.
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, planes: &[u16], first_open: usize, head: &Head<FACINGS>) {
        self.read_masks(simd, planes, head.corner);
        let nothing = [u16x16::splat(simd, 0); FACINGS];
        let (mut fronts, mut unseen) = (nothing, nothing);
        for facing in 0..FACINGS {
            fronts[facing] = head.window(simd, facing);
            self.fronts[0][facing] = fronts[facing].into();
            if facing < self.facings() {
                unseen[facing] = self.layout.read(simd, planes, first_open + facing, head.corner);
            }
        }

        // Each new front is the unseen poses that a move reaches from the last.
        for moves in 1..=ROUND_MOVES {
            let mut arriving = nothing;
            for (&front, masks) in fronts.iter().zip(&self.masks) {
                let shifted = shifts_of(front);
                for (arriving, masks) in arriving.iter_mut().zip(masks) {
                    *arriving |= through(&shifted, masks);
                }
            }
            for facing in 0..FACINGS {
                fronts[facing] = arriving[facing] & unseen[facing];
                unseen[facing] &= !arriving[facing];
                self.fronts[moves][facing] = fronts[facing].into();
            }
        }
        for (kept, unseen) in self.unseen.iter_mut().zip(unseen) {
            *kept = unseen.into();
        }
    }

    #[inline(always)]
    fn read_masks<S: Simd>(&mut self, simd: S, planes: &[u16], corner: Cell) {
        for plane in self.facings()..self.gait.clearings.len().min(MOST_CLEARINGS) {
            self.clearings[plane] = self.layout.read(simd, planes, plane, corner).into();
        }
        let by_place = self.masks.as_flattened_mut().as_flattened_mut();
        for &Sweeping { place, clearing, is_shared } in &self.sweeping {
            let mut mask = u16x16::load_array(simd, self.clearings[clearing]);
            if is_shared {
                mask |= u16x16::load_array(simd, by_place[place]);
            }
            by_place[place] = mask.into();
        }
    }

    /// Whether so many moves added a pose, which may be anywhere. `corner` is that of the head last played.
    #[inline(always)]
    pub fn has(&self, moves: usize, pose: Pose, corner: Cell) -> bool {
        is_set(&self.fronts[moves][pose.facing], pose.at - corner)
    }

    /// Whether an arrival can end with a move, which enters its facing.
    #[inline(always)]
    pub fn can_end_with(&self, RoundArrival { moves, end }: RoundArrival, number: usize, corner: Cell) -> bool {
        let (motion, at) = (&self.gait.moves[number], end.at - corner);
        is_set(&self.fronts[moves - 1][motion.from], at - motion.by)
            & is_set(&self.clearings[self.gait.clearing[number]], at)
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

/// False for a cell outside the window.
#[inline(always)]
fn is_set(window: &Window, Cell { x, y }: Cell) -> bool {
    let (x, y) = (x as usize, y as usize);
    ((x | y) < SIDE) & (window[y % SIDE] >> (x % SIDE) & 1 == 1)
}

#[inline(always)]
fn shifts_of<S: Simd>(level: u16x16<S>) -> [u16x16<S>; SHIFTS] {
    let (up, down) = (level.shift_elements_left::<1>(0), level.shift_elements_right::<1>(0));
    [up >> 1, up, up << 1, level >> 1, level, level << 1, down >> 1, down, down << 1]
}

/// All that passes the mask of its shift.
#[inline(always)]
fn through<S: Simd>(shifted: &[u16x16<S>; SHIFTS], masks: &[Window; SHIFTS]) -> u16x16<S> {
    let simd = shifted[0].token();
    let mut passed = u16x16::splat(simd, 0);
    for (&poses, &mask) in shifted.iter().zip(masks) {
        passed |= poses & u16x16::load_array(simd, mask);
    }
    passed
}
