//! What the body can do from a pose with the items that it holds, timing aside.
//!
//! A search meets few different sets of items, and meets each for many poses. So each set gets a number, its stage.

use rustc_hash::FxHashMap;

use super::schedule::Transit;
use crate::budget::{bytes_of, bytes_of_map};
use crate::request::errands::Errands;
use crate::request::question::Job;
use crate::space::board::Board;
use crate::space::moves::locks::{keys_for, opens};
use tickpath_model::plan::Limit;
use tickpath_model::world::{ItemSet, Items, Pose};

/// The number of a set of items held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stage(pub u32);

/// The taking of an item that has a dwell.
#[derive(Clone, Copy)]
pub(super) struct Collect {
    pub item: usize,
    pub dwell: u64,
    pub leads_to: Stage,
}

/// A stage's set, with what a search asks of it at every state.
struct StageItems {
    items: ItemSet,
    count: usize,
    is_done: bool,
}

pub(super) struct Actions<'a> {
    errands: &'a Errands,
    items: &'a Items,
    /// The board with its locks open, and the one with them shut if there are any.
    pub board: &'a Board,
    shut_board: Option<&'a Board>,
    /// By the old pose and the move, for the moves that touch a lock.
    keys: FxHashMap<(Pose, usize), Vec<ItemSet>>,
    /// For each facing, a plane of the poses that cover any item. It is empty if no item matters.
    on_items: Vec<u64>,
    has_instant_items: bool,
    items_at: FxHashMap<Pose, ItemSet>,
    sets: Vec<StageItems>,
    stages: FxHashMap<ItemSet, Stage>,
}

impl<'a> Actions<'a> {
    pub fn new(job: Job<'a>) -> Result<Self, Limit> {
        let errands = &job.request.errands;
        let board = job.space.open_board(job.budget)?;
        let has_locks = !job.space.items.locks.is_empty();
        let planes = if errands.relevant.is_empty() { 0 } else { board.gait.facings.len() };
        let mut on_items = vec![0; planes * board.layout.len];
        for item in errands.relevant.iter() {
            job.budget.check_time()?;
            for (facing, word, bits) in errands.items[item].poses.words(&board.layout) {
                on_items[facing * board.layout.len + word] |= bits;
            }
        }
        Ok(Self {
            errands,
            items: &job.space.items,
            board,
            shut_board: has_locks.then(|| job.space.shut_board(job.budget)).transpose()?,
            keys: FxHashMap::default(),
            on_items,
            has_instant_items: !errands.instant.is_empty(),
            items_at: FxHashMap::default(),
            sets: Vec::new(),
            stages: FxHashMap::default(),
        })
    }

    pub fn stage(&mut self, held: ItemSet) -> Stage {
        *self.stages.entry(held).or_insert_with(|| {
            self.sets.push(StageItems { items: held, count: held.len(), is_done: self.errands.are_done(held) });
            Stage(self.sets.len() as u32 - 1)
        })
    }

    #[inline(always)]
    pub fn held(&self, stage: Stage) -> &ItemSet {
        &self.sets[stage.0 as usize].items
    }

    #[inline(always)]
    pub fn count(&self, stage: Stage) -> usize {
        self.sets[stage.0 as usize].count
    }

    /// Whether a plan may end in a stage.
    #[inline(always)]
    pub fn is_done(&self, stage: Stage) -> bool {
        self.sets[stage.0 as usize].is_done
    }

    /// A move from a pose, unless walls, doors or locks forbid it at every tick.
    #[inline(always)]
    pub fn transit(&mut self, from: Pose, motion: usize, stage: Stage) -> Option<Transit> {
        let transit = Transit::new(self.board, from, motion)?;
        if let Some(shut) = self.shut_board
            && shut.after(from, motion).is_none()
            && !self.has_keys_for(from, motion, stage)
        {
            return None;
        }
        Some(transit)
    }

    fn has_keys_for(&mut self, from: Pose, motion: usize, stage: Stage) -> bool {
        let look_up = || keys_for(self.items, &self.board.gait.moves[motion], from.at);
        opens(self.sets[stage.0 as usize].items, self.keys.entry((from, motion)).or_insert_with(look_up))
    }

    #[inline(always)]
    fn is_on_an_item(&self, pose: Pose) -> bool {
        let layout = &self.board.layout;
        !self.on_items.is_empty() && layout.get(&self.on_items[pose.facing * layout.len..], pose.at)
    }

    fn items_at(&mut self, pose: Pose) -> ItemSet {
        *self.items_at.entry(pose).or_insert_with(|| self.errands.at(pose))
    }

    /// The stage after the body has come to a pose, and taken what needs no dwell.
    #[inline(always)]
    pub fn on_arrival(&mut self, stage: Stage, pose: Pose) -> Stage {
        if self.has_instant_items && self.is_on_an_item(pose) { self.take_unasked(stage, pose) } else { stage }
    }

    fn take_unasked(&mut self, stage: Stage, pose: Pose) -> Stage {
        let here = self.items_at(pose);
        let held = self.errands.take(*self.held(stage), here);
        if held == *self.held(stage) { stage } else { self.stage(held) }
    }

    /// The collects that can begin in a pose.
    #[inline(always)]
    pub fn collects(&mut self, stage: Stage, pose: Pose) -> Vec<Collect> {
        if !self.is_on_an_item(pose) {
            return Vec::new();
        }
        let here = self.items_at(pose);
        let available = self.errands.available(*self.held(stage), here);
        available.iter().map(|item| self.collect(stage, pose, item)).collect()
    }

    pub fn collect(&mut self, stage: Stage, pose: Pose, item: usize) -> Collect {
        let here = self.items_at(pose);
        let held = self.errands.take(self.held(stage).with(item), here);
        Collect { item, dwell: self.errands.items[item].dwell, leads_to: self.stage(held) }
    }

    pub fn bytes(&self) -> usize {
        let of_stages = bytes_of(&self.sets) + bytes_of_map(&self.stages);
        of_stages + bytes_of(&self.on_items) + bytes_of_map(&self.items_at) + bytes_of_map(&self.keys)
    }
}
