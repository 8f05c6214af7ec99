//! The sweep's kernel: one pass adds the poses that have one more step of detour.
//!
//! The planes come in groups, with a plane for each facing. A move with a detour of `d` reads what was added `d`
//! passes ago, so only the last few passes are kept, in a ring of slots:
//!
//! ```text
//!     | seen in any pass | added in pass 0, 2, 4 ... | added in pass 1, 3, 5 ... | trail |
//! ```

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::slope::GoalSlope;
use crate::budget::{Lease, Limit};
use crate::pose::flood::planes::Planes;
use crate::pose::flood::trail::Trail;
use crate::pose::leg::Leg;
use crate::space::{BLOCK, Layout, STRIP, Tap, load, run_along, store};
use tickpath_model::grid::{Cell, Rect};
use tickpath_model::world::Pose;

/// The groups of planes before the ring: only that of the poses seen.
const GROUPS_BEFORE_RING: usize = 1;
const STRIPS_BETWEEN_CHECKS: usize = 4;

pub(super) struct Passes<'a> {
    leg: &'a Leg<'a>,
    layout: Layout,
    slope: &'a GoalSlope,
    planes: &'a mut [u64],
    /// The length of the ring: one more than the longest detour of a move.
    slots: usize,
    trail: Trail,
    /// The part of the map that is searched. The rows are whole blocks.
    strips: Range<usize>,
    rows: Range<usize>,
    /// For each strip and slot, the rows in which that pass added poses.
    spans: Vec<Option<RowSpan>>,
    _lease: Lease,
}

/// One move, during one pass.
#[derive(Clone, Copy)]
struct PassMove {
    /// Reads, at each pose, whether the pose that the move comes from was added by the right pass.
    source: Tap,
    /// Where its plane begins in the board's masks.
    mask: usize,
    /// Its code in the trail.
    code: usize,
}

/// The free moves into one facing, during one pass.
struct Inflow {
    facing: usize,
    /// Where the facing's plane of the poses added by this pass begins.
    added: usize,
    /// Where its plane of the poses seen begins.
    seen: usize,
    pulls: Vec<PassMove>,
    /// The one among them that steps along the row.
    along: Option<PassMove>,
}

/// Some rows, with both ends included.
#[derive(Clone, Copy)]
struct RowSpan {
    first: usize,
    last: usize,
}

/// What a pass added to one strip.
struct Growth {
    span: Option<RowSpan>,
    /// The farthest that any of the poses is along the diagonal.
    farthest: i64,
}

impl RowSpan {
    fn join(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }
}

impl<'a> Passes<'a> {
    /// Prepares to search `area`, with the leg's start as the seed of pass 0.
    pub fn new(leg: &'a Leg<'a>, slope: &'a GoalSlope, area: Rect, planes: &'a mut Planes) -> Result<Self, Limit> {
        debug_assert!(area.contains(leg.from.at));
        debug_assert!((leg.board.gait.stride.x as usize) < STRIP);
        let layout = leg.board.layout;
        let facings = leg.board.gait.facings.len();
        let strips = area.min.x as usize / STRIP..area.max.x as usize / STRIP + 1;
        let rows = area.min.y as usize / BLOCK * BLOCK..(area.max.y as usize + 1).next_multiple_of(BLOCK);
        let slots = slope.detours.iter().max().map_or(1, |longest| longest + 1);
        let trail = Trail::after((GROUPS_BEFORE_RING + slots) * facings, leg);

        let _lease = planes.prepare(trail.planes(facings), leg)?;
        for strip in strips.clone() {
            planes.written.push(layout.word(strip, rows.start)..layout.word(strip, rows.end));
        }
        let spans = vec![None; strips.len() * slots];
        let passes = Self { leg, layout, slope, planes: &mut planes.words, slots, trail, strips, rows, spans, _lease };
        let (word, bit) = layout.locate(leg.from.at);
        passes.planes[passes.added_base(0, leg.from.facing) + word] = bit;
        Ok(passes)
    }

    /// Whether a pass, which must be one of the last few, was the first to reach a pose.
    pub fn has_added(&self, pass: usize, pose: Pose) -> bool {
        self.layout.get(&self.planes[self.added_base(pass, pose.facing)..], pose.at)
    }

    pub fn moves_to(&self, end: Pose) -> Vec<u16> {
        self.trail.moves_to(end, self.planes, self.leg)
    }

    /// Adds the poses with `pass` steps of detour, and returns the farthest that any is along the diagonal.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, pass: usize) -> Result<i64, Limit> {
        let inflows: Vec<Inflow> = self.slope.order.iter().map(|&facing| self.inflow(pass, facing)).collect();

        // First the wasteful moves. They read only earlier passes, so order is no matter and whole blocks go at once.
        if pass > 0 {
            for inflow in &inflows {
                self.seed(simd, inflow, &self.pulls(pass, inflow.facing, |detour| (1..=pass).contains(&detour)));
            }
        }

        // Then the free moves, strip by strip in the direction that they lead.
        let mut farthest = i64::MIN;
        for done in 0..self.strips.len() {
            let strip = nth_toward(&self.strips, done, self.slope.sign.x);
            let growth = if self.trail.records() {
                self.spread::<true>(strip, &inflows)
            } else {
                self.spread::<false>(strip, &inflows)
            };
            self.spans[(strip - self.strips.start) * self.slots + pass % self.slots] = growth.span;
            farthest = farthest.max(growth.farthest);
            if (done + 1).is_multiple_of(STRIPS_BETWEEN_CHECKS) {
                self.leg.budget.check()?;
            }
        }
        Ok(farthest)
    }

    /// Where the plane of the poses that a pass added in a facing begins.
    #[inline(always)]
    fn added_base(&self, pass: usize, facing: usize) -> usize {
        let group = GROUPS_BEFORE_RING + pass % self.slots;
        (group * self.slope.order.len() + facing) * self.layout.len
    }

    fn inflow(&self, pass: usize, facing: usize) -> Inflow {
        let gait = &self.leg.board.gait;
        let pulls = self.pulls(pass, facing, |detour| detour == 0);
        let along = pulls.iter().copied().find(|pull| {
            let motion = &gait.moves[gait.entering[facing][pull.code]];
            motion.from == facing && motion.by.y == 0
        });
        Inflow { facing, added: self.added_base(pass, facing), seen: facing * self.layout.len, pulls, along }
    }

    /// The moves into a facing whose detours are wanted. None may waste more than this pass allows.
    fn pulls(&self, pass: usize, facing: usize, is_wanted: impl Fn(usize) -> bool) -> Vec<PassMove> {
        let board = self.leg.board;
        let mut pulls = Vec::new();
        for (code, &i) in board.gait.entering[facing].iter().enumerate() {
            let detour = self.slope.detours[i];
            if is_wanted(detour) {
                let motion = &board.gait.moves[i];
                let source = self.layout.tap(-motion.by).on(self.added_base(pass - detour, motion.from));
                pulls.push(PassMove { source, mask: board.mask_base(i), code });
            }
        }
        pulls
    }

    /// The rows of a strip that one move can reach from the last few passes, from the top of a block. They include
    /// those of the slot to reuse.
    fn rows_near_spans(&self, strip: usize) -> Range<usize> {
        let place = strip - self.strips.start;
        let leftmost = place.saturating_sub(1);
        let rightmost = (place + 1).min(self.strips.len() - 1);
        let near = &self.spans[leftmost * self.slots..(rightmost + 1) * self.slots];
        let Some(RowSpan { first, last }) = near.iter().flatten().copied().reduce(RowSpan::join) else { return 0..0 };
        let stride = self.leg.board.gait.stride.y as usize;
        let top = first.saturating_sub(stride) / BLOCK * BLOCK;
        self.rows.start.max(top)..self.rows.end.min(last + stride + 1)
    }

    /// Begins a pass, in one facing, with what the wasteful moves reach from earlier passes.
    #[inline(always)]
    fn seed<S: Simd>(&mut self, simd: S, inflow: &Inflow, pulls: &[PassMove]) {
        for strip in self.strips.clone() {
            for row in self.rows_near_spans(strip).step_by(BLOCK) {
                debug_assert!(row.is_multiple_of(BLOCK), "the block lies within the rows that will be cleared");
                let block = self.layout.word(strip, row);
                let seen = load(simd, self.planes, inflow.seen + block);
                let mut seeds = u64x8::splat(simd, 0);
                for pull in pulls {
                    let sources = pull.source.block(simd, self.planes, block);
                    let arriving = sources & load(simd, &self.leg.board.masks, pull.mask + block);
                    if self.trail.records() {
                        self.trail.mark_block(self.planes, inflow.facing, pull.code, block, arriving & !(seen | seeds));
                    }
                    seeds |= arriving;
                }
                // This also wipes out what an old pass left in the slot.
                store(seeds & !seen, self.planes, inflow.added + block);
            }
        }
    }

    /// Follows the free moves through one strip, row by row in the direction that they lead.
    #[inline(always)]
    fn spread<const RECORDS: bool>(&mut self, strip: usize, inflows: &[Inflow]) -> Growth {
        let planes = &mut *self.planes;
        let masks = &self.leg.board.masks[..];
        let sign = self.slope.sign;
        let stride = self.leg.board.gait.stride.y;
        let to_strip_behind = -sign.x as isize * self.layout.pitch as isize;
        let mut growth = Growth { span: None, farthest: i64::MIN };
        // The coming rows that a move can reach from the poses met so far.
        let mut rows_in_reach = 0;
        for done in 0..self.rows.len() {
            let row = nth_toward(&self.rows, done, sign.y);
            let word = self.layout.word(strip, row);

            // Skip a row that is out of reach, unless it has a seed, or a pose in the strip behind.
            let has_poses = |inflow: &Inflow| {
                let here = inflow.added + word;
                planes[here] | planes[here.wrapping_add_signed(to_strip_behind)] != 0
            };
            if inflows.iter().any(has_poses) {
                rows_in_reach = stride;
            } else if rows_in_reach > 0 {
                rows_in_reach -= 1;
            } else {
                continue;
            }

            let mut added = 0;
            for inflow in inflows {
                added |= inflow.fill_word::<RECORDS>(planes, masks, &self.trail, word, sign.x);
            }
            if added != 0 {
                rows_in_reach = stride;
                let own = RowSpan { first: row, last: row };
                growth.span = Some(growth.span.unwrap_or(own).join(own));
                let leading_bit = if sign.x > 0 { added.ilog2() } else { added.trailing_zeros() };
                let leader = Cell::new((strip * STRIP) as i32 + leading_bit as i32, row as i32);
                growth.farthest = growth.farthest.max(leader.dot(sign));
            }
        }
        growth
    }
}

impl Inflow {
    /// Completes one word of this pass, and returns it. Every word that a free move comes from must be complete.
    #[inline(always)]
    fn fill_word<const RECORDS: bool>(
        &self,
        planes: &mut [u64],
        masks: &[u64],
        trail: &Trail,
        word: usize,
        dx: i32,
    ) -> u64 {
        let seen = planes[self.seen + word];
        let mut added = planes[self.added + word];
        debug_assert!(added & seen == 0, "the slot holds only this pass's seeds");

        // Make each free move once: from an earlier row, the strip behind, or an earlier facing.
        for pull in &self.pulls {
            let arriving = pull.source.word(planes, word) & masks[pull.mask + word];
            if RECORDS {
                trail.mark_word(planes, self.facing, pull.code, word, arriving & !(seen | added));
            }
            added |= arriving & !seen;
        }

        // The step along the row can follow itself. One addition takes it as far as it goes.
        if let Some(pull) = &self.along {
            let arriving = run_along(added, masks[pull.mask + word] & !seen, dx);
            if RECORDS {
                trail.mark_word(planes, self.facing, pull.code, word, arriving & !added);
            }
            added |= arriving;
        }

        planes[self.added + word] = added;
        planes[self.seen + word] = seen | added;
        added
    }
}

/// The number that is `n` into a range: from its start if `sign` is positive, or else from its end.
#[inline(always)]
fn nth_toward(range: &Range<usize>, n: usize, sign: i32) -> usize {
    if sign > 0 { range.start + n } else { range.end - 1 - n }
}
