//! The sweep's kernel: one pass adds the poses that have one more step of detour.
//!
//! The planes come in groups, with a plane for each facing. A move with a detour of `d` reads what was added `d`
//! passes ago, so only the last few passes are kept, in a ring of slots:
//!
//! ```text
//!     | seen in any pass | added in pass 0, 2, 4 ... | added in pass 1, 3, 5 ... | trail |
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;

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

/// For each slot of the ring, and each facing in the order that they are visited, the moves of a pass that fills it.
#[derive(Default)]
pub(super) struct Inflows(Vec<Inflow>);

/// One move, during one pass.
#[derive(Clone, Copy)]
struct PassMove<Source> {
    /// Reads, at each pose, whether the pose that the move comes from was added by the right pass.
    source: Source,
    /// Where its plane begins in the board's masks.
    mask: usize,
    /// Its code in the trail.
    code: usize,
}

/// Reads a plane within one strip.
#[derive(Clone, Copy)]
struct InnerTap {
    /// From the word asked for to the word read. It wraps around when that is an earlier one.
    words: usize,
    /// How far the move goes along the row.
    cells: u32,
}

/// The moves into one facing, during one pass.
struct Inflow {
    facing: usize,
    /// Where the facing's plane of the poses added by this pass begins.
    added: usize,
    /// Where its plane of the poses seen begins.
    seen: usize,
    /// The wasteful moves, and the free ones that can come from the strip behind.
    seeding: Vec<PassMove<Tap>>,
    /// The free moves, but for the one that steps along the row.
    spreading: Vec<PassMove<InnerTap>>,
    along: Option<PassMove<()>>,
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
    fn of(row: usize) -> Self {
        Self { first: row, last: row }
    }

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
        let mut spans = vec![None; strips.len() * slots];
        spans[(leg.from.at.x as usize / STRIP - strips.start) * slots] = Some(RowSpan::of(leg.from.at.y as usize));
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
    pub fn run<S: Simd>(&mut self, simd: S, pass: usize, inflows: &mut Inflows) -> Result<i64, Limit> {
        let facings = &self.slope.order;
        if pass < self.slots {
            inflows.0.extend(facings.iter().map(|&facing| self.inflow(pass, facing)));
        }
        let inflows = &inflows.0[pass % self.slots * facings.len()..][..facings.len()];

        // Free moves never lead back to a strip that is done.
        let mut farthest = i64::MIN;
        for done in 0..self.strips.len() {
            let strip = nth_toward(&self.strips, done, self.slope.sign.x);
            let seeded = self.rows_near_spans(strip);
            for inflow in inflows {
                self.seed(simd, inflow, strip, seeded.clone());
            }
            let growth = match (self.trail.records(), self.slope.sign.x > 0) {
                (true, true) => self.spread::<true, true>(strip, seeded, inflows),
                (true, false) => self.spread::<true, false>(strip, seeded, inflows),
                (false, true) => self.spread::<false, true>(strip, seeded, inflows),
                (false, false) => self.spread::<false, false>(strip, seeded, inflows),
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

    /// A move that wastes more than the pass allows reads a slot that is still empty.
    fn inflow(&self, pass: usize, facing: usize) -> Inflow {
        let board = self.leg.board;
        let (mut seeding, mut spreading, mut along) = (Vec::new(), Vec::new(), None);
        for (code, &i) in board.gait.entering[facing].iter().enumerate() {
            let (motion, detour, mask) = (&board.gait.moves[i], self.slope.detours[i], board.mask_base(i));
            let plane = self.added_base(pass + self.slots - detour, motion.from);
            if detour > 0 || motion.by.x != 0 {
                seeding.push(PassMove { source: self.layout.tap(-motion.by).on(plane), mask, code });
            }
            if detour == 0 && motion.from == facing && motion.by.y == 0 {
                along = Some(PassMove { source: (), mask, code });
            } else if detour == 0 {
                let words = plane.wrapping_add_signed(-motion.by.y as isize);
                spreading.push(PassMove { source: InnerTap { words, cells: motion.by.x.unsigned_abs() }, mask, code });
            }
        }
        Inflow {
            facing,
            added: self.added_base(pass, facing),
            seen: facing * self.layout.len,
            seeding,
            spreading,
            along,
        }
    }

    /// The rows of a strip that one move can reach from the last few passes, from the top of a block. They include
    /// those of the slot to reuse.
    fn rows_near_spans(&self, strip: usize) -> Range<usize> {
        let place = strip - self.strips.start;
        let leftmost = place.saturating_sub(1);
        let rightmost = (place + 1).min(self.strips.len() - 1);
        let near = &self.spans[leftmost * self.slots..(rightmost + 1) * self.slots];
        let Some(RowSpan { first, last }) = near.iter().flatten().copied().reduce(RowSpan::join) else {
            return self.rows.start..self.rows.start;
        };
        let stride = self.leg.board.gait.stride.y as usize;
        let top = first.saturating_sub(stride) / BLOCK * BLOCK;
        self.rows.start.max(top)..self.rows.end.min(last + stride + 1)
    }

    /// Begins a pass, in one facing and one strip, with what can be reached from earlier passes and the strip behind.
    /// Those are complete, so order is no matter and whole blocks go at once. What an old pass left in the slot leads to
    /// nothing new.
    #[inline(always)]
    fn seed<S: Simd>(&mut self, simd: S, inflow: &Inflow, strip: usize, rows: Range<usize>) {
        for row in rows.step_by(BLOCK) {
            debug_assert!(row.is_multiple_of(BLOCK), "the block lies within the rows that will be cleared");
            let block = self.layout.word(strip, row);
            let seen = load(simd, self.planes, inflow.seen + block);
            // All that an old pass left has been seen, so this keeps only the start.
            let mut seeds = load(simd, self.planes, inflow.added + block);
            for pull in &inflow.seeding {
                let sources = pull.source.block(simd, self.planes, block);
                let arriving = sources & load(simd, &self.leg.board.masks, pull.mask + block);
                if self.trail.records() {
                    self.trail.mark_block(self.planes, inflow.facing, pull.code, block, arriving & !(seen | seeds));
                }
                seeds |= arriving;
            }
            store(seeds & !seen, self.planes, inflow.added + block);
        }
    }

    /// Follows the free moves through one strip, row by row in the direction that they lead. `RISES` says that x does.
    #[inline(always)]
    fn spread<const RECORDS: bool, const RISES: bool>(
        &mut self,
        strip: usize,
        seeded: Range<usize>,
        inflows: &[Inflow],
    ) -> Growth {
        let planes = &mut *self.planes;
        let masks = &self.leg.board.masks[..];
        let sign = self.slope.sign;
        let stride = self.leg.board.gait.stride.y;
        let (top_word, trail) = (self.layout.word(strip, 0), self.trail);
        let rows = if sign.y > 0 { seeded.start..self.rows.end } else { self.rows.start..seeded.end };
        // In the order that the rows are visited: the first and the last that gain poses, and the farthest pose.
        let (mut first, mut last, mut farthest) = (usize::MAX, 0, 0);
        // The coming rows that a move can reach from the poses met so far.
        let mut rows_in_reach = 0;
        for done in 0..rows.len() {
            let word = top_word + nth_toward(&rows, done, sign.y);
            if rows_in_reach > 0 {
                rows_in_reach -= 1;
            } else if done >= seeded.len() {
                break;
            } else if inflows.iter().all(|inflow| planes[inflow.added + word] == 0) {
                continue;
            }

            let mut added = 0;
            for inflow in inflows {
                added |= inflow.fill_word::<RECORDS, RISES>(planes, masks, &trail, word);
            }
            if added != 0 {
                rows_in_reach = stride;
                (first, last) = (first.min(done), done);
                let cells_behind = if RISES { added.leading_zeros() } else { added.trailing_zeros() };
                farthest = farthest.max(done + STRIP - 1 - cells_behind as usize);
            }
        }
        if first > last {
            return Growth { span: None, farthest: i64::MIN };
        }
        let row_of = |done: usize| nth_toward(&rows, done, sign.y);
        let nearest = Cell::new(nth_toward(&(strip * STRIP..(strip + 1) * STRIP), 0, sign.x) as i32, row_of(0) as i32);
        let span = RowSpan::of(row_of(first)).join(RowSpan::of(row_of(last)));
        Growth { span: Some(span), farthest: nearest.dot(sign) + farthest as i64 }
    }
}

impl Inflow {
    /// Completes one word of this pass, and returns it. Every word that a free move comes from must be complete.
    #[inline(always)]
    fn fill_word<const RECORDS: bool, const RISES: bool>(
        &self,
        planes: &mut [u64],
        masks: &[u64],
        trail: &Trail,
        word: usize,
    ) -> u64 {
        let seen = planes[self.seen + word];
        let mut added = planes[self.added + word];
        debug_assert!(added & seen == 0, "the slot holds only this pass's seeds");

        // Make each free move once: from an earlier row, or an earlier facing.
        for pull in &self.spreading {
            let InnerTap { words, cells } = pull.source;
            let sources = planes[word.wrapping_add(words)];
            let arriving = if RISES { sources << cells } else { sources >> cells } & masks[pull.mask + word];
            if RECORDS {
                trail.mark_word(planes, self.facing, pull.code, word, arriving & !(seen | added));
            }
            added |= arriving & !seen;
        }

        // The step along the row can follow itself. One addition takes it as far as it goes.
        if let Some(pull) = &self.along {
            let arriving = run_along(added, masks[pull.mask + word] & !seen, if RISES { 1 } else { -1 });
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
