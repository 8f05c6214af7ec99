//! All of a level that can change, other than the body's pose.
//!
//! A search meets few different settings, and meets each for many poses. So each gets a number, its stage.

use std::sync::Arc;

use crate::budget::bytes_of;
use crate::space::TokenCells;
use crate::store::Interned;
use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::{Flags, ItemSet};

/// The number of a [`Setting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stage(pub u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Setting {
    /// Without those that only the body holds on, which follow from its pose.
    pub flags: Flags,
    /// The number of the set of items that are held.
    pub held: u32,
    /// The number of the list of crates.
    pub crates: u32,
    /// The tokens that are taken and the tolls that are paid.
    pub used: TokenCells,
}

pub(crate) struct Stages {
    settings: Interned<Setting>,
    pub held: Interned<ItemSet>,
    /// Each in reading order.
    pub crates: Interned<Arc<[Cell]>>,
    /// For each stage, whether all is done but to get to the goal.
    is_done: Vec<bool>,
    required: ItemSet,
    targets: Region,
}

impl Stages {
    pub(super) fn new(required: ItemSet, targets: Region) -> Self {
        let (settings, held, crates, is_done) = Default::default();
        Self { settings, held, crates, is_done, required, targets }
    }

    pub(super) fn number(&mut self, setting: Setting) -> Stage {
        let stage = Stage(self.settings.number(setting));
        if stage.0 as usize == self.is_done.len() {
            let are_home = || self.targets.cells().all(|target| self.crates_in(stage).contains(&target));
            self.is_done.push(self.required.is_subset(*self.held_in(stage)) && are_home());
        }
        stage
    }

    /// The same stage, with other items held.
    pub(super) fn holding(&mut self, stage: Stage, held: ItemSet) -> Stage {
        if held == *self.held_in(stage) {
            return stage;
        }
        let held = self.held.number(held);
        self.number(Setting { held, ..self.setting(stage) })
    }

    /// The number here of a stage of another search.
    pub fn adopt(&mut self, other: &Self, stage: Stage) -> Stage {
        let setting = other.setting(stage);
        let held = self.held.number(other.held[setting.held]);
        let crates = self.crates.number(other.crates[setting.crates].clone());
        self.number(Setting { held, crates, ..setting })
    }

    #[inline(always)]
    pub fn setting(&self, stage: Stage) -> Setting {
        self.settings[stage.0]
    }

    #[inline(always)]
    pub fn held_in(&self, stage: Stage) -> &ItemSet {
        &self.held[self.settings[stage.0].held]
    }

    #[inline(always)]
    pub fn crates_in(&self, stage: Stage) -> &[Cell] {
        &self.crates[self.settings[stage.0].crates]
    }

    /// Whether every crate is where it began.
    #[inline(always)]
    pub fn has_first_crates(&self, stage: Stage) -> bool {
        self.settings[stage.0].crates == 0
    }

    /// Whether a plan may end in a stage.
    #[inline(always)]
    pub fn is_done(&self, stage: Stage) -> bool {
        self.is_done[stage.0 as usize]
    }

    pub fn count(&self) -> usize {
        self.is_done.len()
    }

    pub(super) fn bytes(&self) -> usize {
        // The allocator adds about as much again to a short list.
        let of_lists = 2 * self.crates.values().len() * size_of_val(&*self.crates[0]);
        self.settings.bytes() + self.held.bytes() + self.crates.bytes() + of_lists + bytes_of(&self.is_done)
    }
}
