//! All of a level that can change, other than the body's pose, packed into a few words.
//!
//! A part of the row that the level has no use for takes no room:
//!
//! ```text
//!     | held | flags | bits of tokens, tolls and holes | crates | pieces | chasers, and whether they are due | phase |
//! ```
//!
//! Crates are kept in reading order, and so are like pieces. So two settings that play alike have the same words.

use std::ops::Range;

use crate::space::{Bit, Hole, Mark, Purse};
use tickpath_model::grid::{Cell, Region, low_bits};
use tickpath_model::world::Flags;

pub(crate) type Word = u32;
const WORD_BITS: usize = Word::BITS as usize;
/// A pair of words holds the flags, or a tick.
const PAIR: usize = 2;

/// A cell in a word: its row above its column, so that the order of words is reading order.
pub(crate) type Spot = Word;
/// Where a crate is that has filled a hole. It comes after every cell.
pub(super) const GONE: Spot = Spot::MAX;

#[inline(always)]
pub(crate) fn spot(cell: Cell) -> Spot {
    Spot::from(cell.y as u16) << u16::BITS | Spot::from(cell.x as u16)
}

#[inline(always)]
pub(crate) fn cell_of(spot: Spot) -> Cell {
    Cell::new((spot as u16).into(), (spot >> u16::BITS) as i32)
}

/// Where each part of the row begins. The number of the set of items that are held is first.
#[derive(Clone, Copy)]
pub(super) struct Sections {
    bits: u16,
    crates: u16,
    pieces: u16,
    chasers: u16,
    phase: u16,
    end: u16,
}

const FLAGS_BEGIN: usize = 1;

/// How much of each kind a level has.
#[derive(Default)]
pub(super) struct Contents {
    pub has_flags: bool,
    pub bits: usize,
    pub crates: usize,
    pub pieces: usize,
    pub chasers: usize,
    pub has_phase: bool,
}

impl Sections {
    pub fn of(contents: &Contents) -> Self {
        let bits = FLAGS_BEGIN + PAIR * usize::from(contents.has_flags);
        let crates = bits + contents.bits.div_ceil(WORD_BITS);
        let pieces = crates + contents.crates;
        let chasers = pieces + contents.pieces;
        let phase = chasers + contents.chasers + usize::from(contents.chasers > 0);
        let end = phase + PAIR * usize::from(contents.has_phase);
        let [bits, crates, pieces, chasers, phase, end] =
            [bits, crates, pieces, chasers, phase, end].map(|own| own as u16);
        Self { bits, crates, pieces, chasers, phase, end }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.end.into()
    }
}

#[inline(always)]
fn between(from: u16, to: u16) -> Range<usize> {
    from.into()..to.into()
}

#[inline(always)]
fn joined(pair: &[Word]) -> u64 {
    if let &[low, high] = pair { u64::from(high) << Word::BITS | u64::from(low) } else { 0 }
}

#[inline(always)]
fn split(number: u64, pair: &mut [Word]) {
    if let [low, high] = pair {
        (*low, *high) = (number as Word, (number >> Word::BITS) as Word);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(super) sections: Sections,
    pub(super) words: &'a [Word],
}

impl<'a> Setting<'a> {
    /// The number of the set of items that are held.
    #[inline(always)]
    pub fn held(self) -> u32 {
        self.words[0]
    }

    /// Without those that only the body holds on, which follow from its pose.
    #[inline(always)]
    pub fn flags(self) -> Flags {
        joined(&self.words[FLAGS_BEGIN..self.sections.bits.into()])
    }

    #[inline(always)]
    pub fn has(self, bit: Bit) -> bool {
        self.words[usize::from(self.sections.bits) + usize::from(bit) / WORD_BITS] >> (usize::from(bit) % WORD_BITS) & 1
            == 1
    }

    /// How many of some bits are set.
    pub fn count(self, bits: &Range<Bit>) -> u32 {
        let words = &self.words[between(self.sections.bits, self.sections.crates)];
        let (from, to) = (usize::from(bits.start), usize::from(bits.end));
        let below = |end: usize, word: usize| low_bits(end.saturating_sub(word * WORD_BITS)) as Word;
        let within = |word: usize| (words[word] & below(to, word) & !below(from, word)).count_ones();
        (from / WORD_BITS..to.div_ceil(WORD_BITS)).map(within).sum()
    }

    /// The tokens in a purse. It is negative if more have been spent than there were.
    pub fn balance(self, purse: &Purse) -> i64 {
        i64::from(purse.held + self.count(&purse.tokens)) - i64::from(self.count(&purse.tolls))
    }

    /// For a cell that the body does not cover. One that it does is about to crumble.
    #[inline(always)]
    pub fn is_open(self, hole: Hole) -> bool {
        self.has(hole.opened) && !self.has(hole.filled)
    }

    /// Whether a cell is a shut barrier or an unpaid toll.
    #[inline(always)]
    pub fn is_shut(self, mark: &Mark, flags: Flags) -> bool {
        !mark.needs.are_met(flags) || mark.toll.is_some_and(|toll| !self.has(toll.paid))
    }

    /// With those that are gone, which come last.
    #[inline(always)]
    pub(super) fn crate_spots(self) -> &'a [Spot] {
        &self.words[between(self.sections.crates, self.sections.pieces)]
    }

    pub fn crates(self) -> impl Iterator<Item = Cell> + Clone + 'a {
        self.crate_spots().iter().take_while(|&&own| own != GONE).map(|&own| cell_of(own))
    }

    #[inline(always)]
    pub fn has_crate(self, cell: Cell) -> bool {
        self.crate_spots().binary_search(&spot(cell)).is_ok()
    }

    /// Those of the crates, and then those of the pieces.
    pub(super) fn things(self) -> &'a [Spot] {
        &self.words[between(self.sections.crates, self.sections.chasers)]
    }

    /// Whether there is a crate on any of some cells, which are moved by `at` and then lie on the map.
    #[inline(always)]
    pub(super) fn has_crate_among(self, offsets: &Region, at: Cell) -> bool {
        let crates = self.crate_spots();
        for run in if crates.is_empty() { &[] } else { offsets.runs() } {
            let first = spot(Cell::new(run.from, run.y) + at);
            if crates
                .get(crates.partition_point(|&own| own < first))
                .is_some_and(|&own| own - first < run.len() as Spot)
            {
                return true;
            }
        }
        false
    }

    /// For each slot, the top-left cell of its piece's box.
    #[inline(always)]
    pub fn pieces(self) -> &'a [Spot] {
        &self.words[between(self.sections.pieces, self.sections.chasers)]
    }

    #[inline(always)]
    pub(super) fn chasers(self) -> &'a [Spot] {
        self.words[between(self.sections.chasers, self.sections.phase)].split_last().map_or(&[], |(_, spots)| spots)
    }

    /// For a level with chasers: whether they take a turn before the body's next choice.
    pub(super) fn are_chasers_due(self) -> bool {
        self.words[usize::from(self.sections.phase) - 1] != 0
    }

    /// The tick, less whole periods of the clock. It is kept only where chasers make a wait count.
    pub(super) fn phase(self) -> u64 {
        joined(&self.words[between(self.sections.phase, self.sections.end)])
    }
}

/// A setting that is being made.
pub(super) struct Draft {
    sections: Sections,
    words: Vec<Word>,
}

impl Draft {
    pub fn new(sections: Sections) -> Self {
        Self { sections, words: vec![0; sections.len()] }
    }

    /// Leaves it with no words, for a caller that will put it back.
    pub fn take(&mut self) -> Self {
        Self { sections: self.sections, words: std::mem::take(&mut self.words) }
    }

    #[inline(always)]
    pub fn view(&self) -> Setting<'_> {
        Setting { sections: self.sections, words: &self.words }
    }

    /// The other may have a phase where this has none.
    #[inline(always)]
    pub fn copy(&mut self, other: Setting<'_>) {
        let length = self.words.len();
        self.words.copy_from_slice(&other.words[..length]);
    }

    pub fn set_held(&mut self, number: u32) {
        self.words[0] = number;
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flags: Flags) {
        split(flags, &mut self.words[FLAGS_BEGIN..self.sections.bits.into()]);
    }

    #[inline(always)]
    pub fn set(&mut self, bit: Bit) {
        self.words[usize::from(self.sections.bits) + usize::from(bit) / WORD_BITS] |=
            1 << (usize::from(bit) % WORD_BITS);
    }

    #[inline(always)]
    pub fn crate_spots(&mut self) -> &mut [Spot] {
        &mut self.words[between(self.sections.crates, self.sections.pieces)]
    }

    #[inline(always)]
    pub fn pieces(&mut self) -> &mut [Spot] {
        &mut self.words[between(self.sections.pieces, self.sections.chasers)]
    }

    pub fn set_chaser(&mut self, number: usize, cell: Cell) {
        self.words[usize::from(self.sections.chasers) + number] = spot(cell);
    }

    pub fn set_chasers_due(&mut self) {
        self.words[usize::from(self.sections.phase) - 1] = 1;
    }

    pub fn set_phase(&mut self, phase: u64) {
        split(phase, &mut self.words[between(self.sections.phase, self.sections.end)]);
    }
}

/// Gives one of a sorted list another value, and keeps the list sorted.
#[inline(always)]
pub(crate) fn move_within<T: Copy + Ord>(spots: &mut [T], mut place: usize, to: T) {
    while place > 0 && spots[place - 1] > to {
        spots[place] = spots[place - 1];
        place -= 1;
    }
    while place + 1 < spots.len() && spots[place + 1] < to {
        spots[place] = spots[place + 1];
        place += 1;
    }
    spots[place] = to;
}
