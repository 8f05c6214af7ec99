//! The wave's loop: beats within rounds, until the targets are found or no block is awake.
//!
//! The planes come in groups, with a plane for each facing. A ring of slots holds the poses reached by each of the
//! last few beats. A block falls asleep only after a whole round with no change, when all its slots agree.
//!
//! ```text
//!     | slot 0 | slot 1 | ... | as at the round's start | trail |
//! ```

use fearless_simd::{prelude::*, u64x8};

use super::advance::{FacingBeat, Pull, advance};
use super::rhythm::Rhythm;
use super::tuning::Wave;
use super::watches::Watches;
use crate::pose::flood::planes::Planes;
use crate::pose::flood::trail::Trail;
use crate::pose::leg::{Arrivals, Leg, PoseSearch};
use crate::request::{Attempt, Field};
use crate::space::{BLOCK, Layout, load, store};
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{Cell, Rect, ones};
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose, Rules};

/// The groups of planes between the ring and the trail: only that of the poses at the round's start.
const GROUPS_AFTER_RING: usize = 1;
/// The limits are checked each time that so many blocks have had a round.
const BLOCKS_BETWEEN_POLLS: usize = 1024;

impl PoseSearch for Wave {
    fn takes(&self) -> Rules {
        Rules::DOORS | Rules::RAMPS
    }

    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let board = leg.board;
        let Some(rhythm) = Rhythm::of(self, board) else { return Ok(Attempt::NotForMe) };
        let facings = board.gait.facings.len();
        let trail = Trail::after((rhythm.slots + GROUPS_AFTER_RING) * facings, leg);
        board.spares.with(|planes: &mut Planes| {
            let _lease = planes.prepare(trail.planes(facings), leg)?;
            let masks = match &board.doors {
                Some(doors) => board.door_masks(doors, leg.budget)?,
                None => &board.masks[..],
            };
            let mut search = WaveSearch { tuning: self, leg, layout: board.layout, rhythm, masks, planes, trail };
            vectorized!(simd => search.run(simd, field)).map(Attempt::Done)
        })
    }
}

struct WaveSearch<'a> {
    tuning: &'a Wave,
    leg: &'a Leg<'a>,
    layout: Layout,
    rhythm: Rhythm,
    /// The board's masks, or those that its doors leave.
    masks: &'a [u64],
    planes: &'a mut Planes,
    trail: Trail,
}

/// A beat's number, and its remainders. They are kept up by counting, which is cheaper than dividing.
#[derive(Clone, Copy, Default)]
struct Beat {
    number: u64,
    slot: usize,
    place_in_cycle: usize,
}

impl Beat {
    #[inline(always)]
    fn next(self, rhythm: &Rhythm) -> Self {
        let count_round = |place: usize, len: usize| if place + 1 == len { 0 } else { place + 1 };
        Self {
            number: self.number + 1,
            slot: count_round(self.slot, rhythm.slots),
            place_in_cycle: count_round(self.place_in_cycle, rhythm.cycle),
        }
    }

    #[inline(always)]
    fn ticks(self, rhythm: &Rhythm) -> u64 {
        self.number * rhythm.ticks_in_a_beat
    }
}

impl WaveSearch<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, mut field: Option<&mut Field>) -> Result<Arrivals, Limit> {
        let leg = self.leg;
        let rhythm = self.rhythm;
        self.place_start(field.as_deref_mut());
        let pulls = rhythm.pulls(leg, |slot, facing| self.base(slot, facing));
        let mut arrivals = Arrivals::new(leg);
        let mut watches = Watches::new(leg, &arrivals);
        let mut beat = Beat::default();
        let mut blocks_since_poll = 0;

        while !arrivals.suffice_for(leg) && !self.planes.awake.blocks.is_empty() {
            if watches.count() > self.tuning.few_watches {
                watches.narrow_to(&self.planes.awake.blocks);
            }
            for _ in 0..rhythm.round {
                beat = self.play_beat_after(simd, beat, &pulls, field.as_deref_mut());
                let ticks = beat.ticks(&rhythm);
                let reached = &self.planes.words[self.base(beat.slot, 0)..];
                if let Some(end) = watches.look(reached, &self.layout, ticks, &mut arrivals)
                    && arrivals.suffice_for(leg)
                {
                    arrivals.horizon = ticks + 1;
                    arrivals.moves = self.trail.moves_to(end, &self.planes.words, leg);
                    return Ok(arrivals);
                }
            }
            blocks_since_poll += self.planes.awake.blocks.len();
            if blocks_since_poll > BLOCKS_BETWEEN_POLLS {
                blocks_since_poll = 0;
                leg.poll(beat.ticks(&rhythm))?;
            }
            self.renew_awake_blocks(simd, beat.slot);
        }
        // Either the poses ran out, or the start was enough and any other target takes a tick at least.
        arrivals.horizon = if self.planes.awake.blocks.is_empty() { NEVER } else { 1 };
        Ok(arrivals)
    }

    /// Where the plane of a slot and a facing begins.
    #[inline(always)]
    fn base(&self, slot: usize, facing: usize) -> usize {
        (slot * self.leg.board.gait.facings.len() + facing) * self.layout.len
    }

    /// Sets the start at beat 0, and wakes the blocks around it.
    #[inline(always)]
    fn place_start(&mut self, field: Option<&mut Field>) {
        let start = self.leg.from;
        let (word, bit) = self.layout.locate(start.at);
        let plane = self.base(0, start.facing);
        self.planes.words[plane + word] = bit;
        self.planes.awake.reset(&self.layout);
        self.planes.awake.mark(Rect::from(start.at).grown(self.rhythm.radius), &self.layout);
        self.planes.awake.wake(&self.layout, &mut self.planes.written);
        if let Some(field) = field {
            field.cover(&self.leg.board.gait, start, 0);
        }
    }

    /// Advances every facing by one beat, and returns that beat. `pulls` are those of a whole cycle.
    #[inline(always)]
    fn play_beat_after<S: Simd>(&mut self, simd: S, last: Beat, pulls: &[Pull], mut field: Option<&mut Field>) -> Beat {
        let gait = &*self.leg.board.gait;
        let beat = last.next(&self.rhythm);
        let mut pulls = &pulls[beat.place_in_cycle * gait.moves.len()..];
        for (facing, entering) in gait.entering.iter().enumerate() {
            let own = pulls.split_off(..entering.len()).unwrap_or_default();
            debug_assert_eq!(own.len(), entering.len(), "each move has a pull at each beat");
            let step = FacingBeat { facing, earlier: self.base(last.slot, facing), now: self.base(beat.slot, facing) };
            if self.trail.records() {
                advance::<S, true>(simd, self.planes, &self.layout, self.trail, self.masks, own, step);
            } else {
                advance::<S, false>(simd, self.planes, &self.layout, self.trail, self.masks, own, step);
            }
            if let Some(field) = field.as_deref_mut() {
                self.cover_new_poses(field, step, beat.ticks(&self.rhythm));
            }
        }
        beat
    }

    /// Gives their time to the cells under the poses that a step added.
    fn cover_new_poses(&self, field: &mut Field, step: FacingBeat, ticks: u64) {
        let words = &self.planes.words;
        for block in &self.planes.awake.blocks {
            for row in 0..BLOCK {
                let word = block.word + row;
                for bit in ones(words[step.now + word] & !words[step.earlier + word]) {
                    let at = block.corner + Cell::new(bit as i32, row as i32);
                    field.cover(&self.leg.board.gait, Pose { at, facing: step.facing }, ticks);
                }
            }
        }
    }

    /// Wakes the blocks near what the round changed, and lets the others sleep. `slot` is that of its last beat.
    #[inline(always)]
    fn renew_awake_blocks<S: Simd>(&mut self, simd: S, slot: usize) {
        let layout = self.layout;
        let radius = self.rhythm.radius;
        let facings = self.leg.board.gait.facings.len();
        let now = self.base(slot, 0);
        let at_round_start = self.base(self.rhythm.slots, 0);
        let words = &mut self.planes.words[..];
        let awake = &mut self.planes.awake;
        for i in 0..awake.blocks.len() {
            let block = awake.blocks[i];
            // Compare with the round's start, and leave a copy for the next round to compare with.
            let mut changed = u64x8::splat(simd, 0);
            for facing in 0..facings {
                let word = facing * layout.len + block.word;
                let reached = load(simd, words, now + word);
                changed |= reached ^ load(simd, words, at_round_start + word);
                store(reached, words, at_round_start + word);
            }
            if let Some(bounds) = bounds_of(changed, block.corner) {
                awake.mark(bounds.grown(radius), &layout);
            }
        }
        awake.wake(&layout, &mut self.planes.written);
    }
}

/// The smallest rectangle around the set cells of a block whose top-left is `corner`.
#[inline(always)]
fn bounds_of<S: Simd>(cells: u64x8<S>, corner: Cell) -> Option<Rect> {
    let rows = cells.simd_ne(0).to_bitmask();
    let columns = cells.iter().fold(0, |all, row| all | row);
    if rows == 0 {
        return None;
    }
    let min = corner + Cell::new(columns.trailing_zeros() as i32, rows.trailing_zeros() as i32);
    let max = corner + Cell::new(columns.ilog2() as i32, rows.ilog2() as i32);
    Some(Rect { min, max })
}
