//! The settings that a search has met. Each gets a number, its stage, and their words lie end to end.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::setting::{Draft, Sections, Setting, Word, cell_of};
use crate::budget::{bytes_of, bytes_of_table};
use crate::space::{Bit, Parts};
use crate::store::Interned;
use tickpath_model::world::ItemSet;

/// The number of a [`Setting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stage(pub u32);

/// What a setting must have for a plan to end in it.
pub(super) struct Task<'a> {
    pub required: ItemSet,
    pub parts: Option<&'a Parts>,
    /// The bits that must all be set.
    pub crumbled: Range<Bit>,
}

/// With its hash, a table that grows need not look at the words.
#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    stage: Stage,
}

pub(crate) struct Stages<'a> {
    sections: Sections,
    words: Vec<Word>,
    table: HashTable<Entry>,
    pub held: Interned<ItemSet>,
    /// For each stage, whether all is done but to get to the goal.
    is_done: Vec<bool>,
    task: Task<'a>,
    spare: Draft,
}

/// The table reads both ends of a hash.
#[inline(always)]
fn doubled(hash: u32) -> u64 {
    u64::from(hash) << u32::BITS | u64::from(hash)
}

impl<'a> Stages<'a> {
    pub(super) fn new(sections: Sections, task: Task<'a>) -> Self {
        let (words, table, held, is_done) = Default::default();
        Self { sections, words, table, held, is_done, task, spare: Draft::new(sections) }
    }

    #[inline]
    pub(super) fn number(&mut self, setting: Setting<'_>) -> Stage {
        let hash = FxBuildHasher.hash_one(setting.words) as u32;
        let is_it = |entry: &Entry| entry.hash == hash && self.setting(entry.stage).words == setting.words;
        if let Some(known) = self.table.find(doubled(hash), is_it) {
            return known.stage;
        }
        let stage = Stage(self.count() as u32);
        self.table.insert_unique(doubled(hash), Entry { hash, stage }, |entry| doubled(entry.hash));
        self.words.extend_from_slice(setting.words);
        self.is_done.push(self.meets_the_task(setting));
        stage
    }

    fn meets_the_task(&self, setting: Setting<'_>) -> bool {
        let Task { required, parts, crumbled } = &self.task;
        let are_home = |parts: &Parts| {
            parts.mechanisms.targets.cells().all(|target| setting.has_crate(target))
                && parts.slots.iter().zip(setting.pieces()).all(|(slot, &spot)| slot.kind.is_home(cell_of(spot)))
                && setting.count(crumbled) as usize == crumbled.len()
        };
        parts.is_none_or(are_home) && (required.is_empty() || required.is_subset(self.held[setting.held()]))
    }

    /// The same stage, with other items held.
    pub(super) fn holding(&mut self, stage: Stage, held: ItemSet) -> Stage {
        if held == *self.held_in(stage) {
            return stage;
        }
        let mut draft = self.spare.take();
        draft.copy(self.setting(stage));
        self.number_holding(draft, held)
    }

    /// The number here of a stage of another search. That may have a clock where this has none.
    pub fn adopt(&mut self, other: &Stages<'_>, stage: Stage) -> Stage {
        let mut draft = self.spare.take();
        draft.copy(other.setting(stage));
        self.number_holding(draft, *other.held_in(stage))
    }

    fn number_holding(&mut self, mut draft: Draft, held: ItemSet) -> Stage {
        draft.set_held(self.held.number(held));
        let stage = self.number(draft.view());
        self.spare = draft;
        stage
    }

    #[inline(always)]
    pub fn setting(&self, stage: Stage) -> Setting<'_> {
        let length = self.sections.len();
        Setting { sections: self.sections, words: &self.words[stage.0 as usize * length..][..length] }
    }

    #[inline(always)]
    pub fn held_in(&self, stage: Stage) -> &ItemSet {
        &self.held[self.words[stage.0 as usize * self.sections.len()]]
    }

    /// Whether every crate and piece is where it began.
    #[inline(always)]
    pub fn has_first_things(&self, stage: Stage) -> bool {
        self.setting(stage).things() == self.setting(Stage(0)).things()
    }

    /// Whether a plan may end in a stage.
    #[inline(always)]
    pub fn is_done(&self, stage: Stage) -> bool {
        self.is_done[stage.0 as usize]
    }

    pub fn count(&self) -> usize {
        self.is_done.len()
    }

    pub fn settings(&self) -> impl Iterator<Item = Setting<'_>> {
        (0..self.count() as u32).map(|stage| self.setting(Stage(stage)))
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.words) + bytes_of_table(&self.table) + self.held.bytes() + bytes_of(&self.is_done)
    }
}
