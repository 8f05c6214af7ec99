//! The wave's kernel: one beat for one facing, on every awake block.
//!
//! Moves are taken four at a time, so that a block is loaded and stored once for all four. Every plane is first cut to
//! a slice of one length, which lets all the loads of a block share one bounds check.

use fearless_simd::{prelude::*, u64x8};

use crate::pose::flood::planes::Planes;
use crate::pose::flood::trail::Trail;
use crate::space::{Layout, Tap, load, store};

/// The moves that are made together.
const GROUP: usize = 4;
/// The two digits of a trail's code that give a move's place in its group.
const LOW_DIGIT: usize = 0b01;
const HIGH_DIGIT: usize = 0b10;

/// One move at one beat.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    /// Reads, at each pose, whether the pose that the move comes from had been reached when it would have to begin.
    pub source: Tap,
    /// Where its plane begins among the masks.
    pub mask: usize,
}

/// One beat for one facing.
#[derive(Clone, Copy)]
pub(super) struct FacingBeat {
    pub facing: usize,
    /// Where the facing's plane for the beat before begins.
    pub earlier: usize,
    /// Where its plane for this beat begins.
    pub now: usize,
}

/// A pull's planes, cut so that one index finds a block in each.
#[derive(Clone, Copy)]
struct PullPlanes<'a> {
    /// A shift in x joins the words of two strips.
    left: &'a [u64],
    right: &'a [u64],
    shift: u32,
    mask: &'a [u64],
}

impl PullPlanes<'_> {
    /// The poses of a block at which the move ends. Cutting to `len` again shows the compiler that lengths are equal.
    #[inline(always)]
    fn arriving<S: Simd>(self, simd: S, block: usize, len: usize) -> u64x8<S> {
        debug_assert!(self.shift < u64::BITS);
        let mut poses = load(simd, &self.left[..len], block);
        if self.shift != 0 {
            poses = poses >> self.shift | load(simd, &self.right[..len], block) << (u64::BITS - self.shift);
        }
        poses & load(simd, &self.mask[..len], block)
    }
}

/// Writes the plane `step.now`: the poses of `step.earlier`, and those at which one of `pulls` ends.
#[inline(always)]
pub(super) fn advance<S: Simd, const RECORDS: bool>(
    simd: S,
    planes: &mut Planes,
    layout: &Layout,
    trail: Trail,
    masks: &[u64],
    pulls: &[Pull],
    step: FacingBeat,
) {
    debug_assert!(step.earlier != step.now && step.now + layout.len <= trail.base);
    // From here on, words are counted from the map's first.
    let origin = layout.interior().start;
    let len = layout.interior().len();

    // Borrow the plane to write, and the trail, apart from the planes to read.
    let (history, trail_planes) = planes.words.split_at_mut(trail.base);
    let trail = trail.at(origin);
    let (below, rest) = history.split_at_mut(step.now);
    let (target, above) = rest.split_at_mut(layout.len);
    let target = &mut target[origin..][..len];
    let read_from = |first: usize| {
        if first < step.now { &below[first..][..len] } else { &above[first - step.now - layout.len..][..len] }
    };
    let earlier = read_from(step.earlier + origin);

    // A facing that no move enters still needs one group, to carry its poses on.
    let groups = pulls.chunks(GROUP).chain(pulls.is_empty().then_some(pulls));
    for (number, group) in groups.enumerate() {
        // A short group is filled up with a move that stays put, and so adds nothing.
        let mut sources = [PullPlanes { left: earlier, right: earlier, shift: 0, mask: earlier }; GROUP];
        for (source, pull) in sources.iter_mut().zip(group) {
            let (left, right, shift) = pull.source.parts(origin);
            let mask = &masks[pull.mask + origin..][..len];
            *source = PullPlanes { left: read_from(left), right: read_from(right), shift, mask };
        }

        for block in &planes.awake.blocks {
            let block = block.word - origin;
            // The first group begins from the beat before, and each other from what the last one left.
            let known = load(simd, if number == 0 { earlier } else { target }, block);
            let mut arriving = [known; GROUP];
            for (arriving, source) in arriving.iter_mut().zip(&sources) {
                *arriving = source.arriving(simd, block, len);
            }
            let [first, second, third, fourth] = arriving;
            let reached = known | first | second | third | fourth;
            store(reached, target, block);

            if RECORDS && reached.simd_ne(known).any_true() {
                // A new pose is put down to the first of the four that reaches it: 00, 01, 10 or 11.
                let new = reached & !known;
                let not_by_first = new & !first;
                let by_second_or_fourth = not_by_first & (second | !third);
                let by_third_or_fourth = not_by_first & !second;
                // With two moves or fewer, the high digit has no plane.
                let high_digit = if trail.digits > 1 { HIGH_DIGIT } else { 0 };
                trail.mark_block(trail_planes, step.facing, LOW_DIGIT, block, by_second_or_fourth);
                trail.mark_block(trail_planes, step.facing, high_digit, block, by_third_or_fourth);
                // The group's number gives the other digits.
                trail.mark_block(trail_planes, step.facing, number * GROUP, block, new);
            }
        }
    }
}
