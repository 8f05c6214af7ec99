//! The flood without a clock: every pose that can be reached at all.
//!
//! Since time does not count, poses need not be taken in order. A queue holds the words that have gained poses, and
//! each word makes every move with all its new poses at once.

use std::collections::VecDeque;

use super::board::Board;
use super::layout::{place_in_word, run_along};
use super::pose_set::PoseSet;
use crate::budget::{Budget, Limit};
use tickpath_model::grid::{BitGrid, Cell, Rect, Region};
use tickpath_model::world::Pose;

/// The words that are spread between two looks at the limits.
const WORDS_PER_POLL: u64 = 1024;
/// Past this many poses, a new flood is as quick as mending the old one.
const MOST_MENDED_POSES: u64 = 1 << 14;

/// The poses that can be reached if doors are ignored.
pub(crate) struct Reach {
    /// One for each facing.
    planes: Vec<u64>,
}

impl Reach {
    /// Floods from poses in which the body fits.
    pub fn new(board: &Board, starts: impl Iterator<Item = Pose>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let facings = board.gait.facings.len();
        let _lease = budget.lease(board.layout.bytes(ReachFlood::PLANES_PER_FACING * facings))?;
        let words = board.layout.len * facings;
        let mut flood = ReachFlood { board, reached: vec![0; words], waiting: vec![0; words], queue: VecDeque::new() };
        for start in starts {
            let (word, bit) = board.layout.locate(start.at);
            flood.arrive(start.facing, word, bit);
        }
        for count in 0_u64.. {
            let Some(index) = flood.queue.pop_front() else { break };
            if count % WORDS_PER_POLL == 0 {
                budget.check()?;
            }
            flood.spread(index);
        }
        Ok(Self { planes: flood.reached })
    }

    pub fn has(&self, pose: Pose, board: &Board) -> bool {
        board.layout.get(&self.planes[pose.facing * board.layout.len..], pose.at)
    }

    /// After the board's masks have changed at some places, adds the poses that moves now lead to. It gives up, and
    /// returns false, if that would be long.
    pub fn mend(&mut self, board: &Board, places: Rect) -> bool {
        let facings = board.gait.facings.len();
        if places.area() * facings as u64 > MOST_MENDED_POSES {
            return false;
        }
        let cells = Region::from(places);
        let poses = (0..facings).flat_map(|facing| cells.cells().map(move |at| Pose { at, facing }));
        let is_led_to = |pose: Pose| board.leading_to(pose).any(|before| self.has(before, board));
        let mut open: Vec<Pose> = poses.filter(|&pose| !self.has(pose, board) && is_led_to(pose)).collect();
        for _ in 0..MOST_MENDED_POSES {
            let Some(pose) = open.pop() else { return true };
            let (word, bit) = board.layout.locate(pose.at);
            self.planes[pose.facing * board.layout.len + word] |= bit;
            let next = board.gait.leaving[pose.facing].clone().filter_map(|motion| board.after(pose, motion));
            open.extend(next.filter(|&next| !self.has(next, board)));
        }
        false
    }

    /// Whether any of the poses can be reached.
    pub fn meets(&self, poses: &PoseSet, board: &Board) -> bool {
        let layout = &board.layout;
        poses.words(layout).any(|(facing, word, bits)| self.planes[facing * layout.len + word] & bits != 0)
    }

    /// The cells that the body covers in any of the poses.
    pub fn covered(&self, board: &Board) -> BitGrid {
        let layout = board.layout;
        let union = |a: u64, b: u64| a | b;
        let mut covered = vec![0; layout.len];
        for (facing, plane) in board.gait.facings.iter().zip(self.planes.chunks(layout.len)) {
            // A run of the shape covers the poses, smeared to the right over its length. With the shortest run first,
            // each smear builds on the last.
            let mut runs = facing.shape.runs().to_vec();
            runs.sort_by_key(|run| run.len());
            let mut smeared = plane.to_vec();
            let mut smear_length = 1;
            for run in runs {
                for x in smear_length..run.len() {
                    layout.combine(&mut smeared, plane, Cell::new(-x, 0), union);
                }
                smear_length = run.len();
                layout.combine(&mut covered, &smeared, -Cell::new(run.from, run.y), union);
            }
        }
        layout.export(&covered)
    }
}

struct ReachFlood<'a> {
    board: &'a Board,
    reached: Vec<u64>,
    /// The poses of `reached` that have not made their moves yet.
    waiting: Vec<u64>,
    /// The index of each word of `waiting` that has any.
    queue: VecDeque<usize>,
}

impl ReachFlood<'_> {
    /// `reached` and `waiting`.
    const PLANES_PER_FACING: usize = 2;

    #[inline]
    fn arrive(&mut self, facing: usize, word: usize, bits: u64) {
        let index = facing * self.board.layout.len + word;
        let fresh = bits & !self.reached[index];
        if fresh != 0 && self.waiting[index] == 0 {
            self.queue.push_back(index);
        }
        self.reached[index] |= fresh;
        self.waiting[index] |= fresh;
    }

    /// Makes every move from the waiting poses of one word.
    fn spread(&mut self, index: usize) {
        let Board { gait, layout, .. } = self.board;
        let facing = index / layout.len;
        let word = index % layout.len;
        let poses = std::mem::take(&mut self.waiting[index]);
        debug_assert!(poses != 0, "a word is in the queue only while it has poses waiting");

        for number in gait.leaving[facing].clone() {
            let motion = &gait.moves[number];
            let mask = self.board.mask(number);
            // A step along the row is repeated as far as it goes, which saves a turn in the queue for each cell.
            if motion.to == facing && motion.by.y == 0 && motion.by.x.abs() == 1 {
                self.arrive(facing, word, run_along(poses, mask[word], motion.by.x));
            }
            // The shifted poses land in two words, side by side.
            let (word_of_offset, _) = layout.locate(motion.by);
            let left = word + word_of_offset - layout.word(0, 0);
            let right = left + layout.pitch;
            let shifted = u128::from(poses) << place_in_word(motion.by.x);
            self.arrive(motion.to, left, shifted as u64 & mask[left]);
            self.arrive(motion.to, right, (shifted >> u64::BITS) as u64 & mask[right]);
        }
    }
}
