//! The frames of the flood, and how each is made from the few before it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::legal_acts::LegalActs;
use crate::budget::{Lease, Limit};
use crate::request::{FewErrands, Job};
use crate::space::{BLOCK, Board, PoseSet, load, store};
use tickpath_model::grid::vector::vectorized;
use tickpath_model::world::{Clock, FewItems, Pose};

/// For each set of items held, its layer: a plane of poses for each facing. A set comes before its supersets.
pub(super) type TickFrame = BTreeMap<FewItems, Vec<u64>>;

/// A pose, and what is held there.
#[derive(Clone, Copy)]
pub(super) struct HeldPose {
    pub pose: Pose,
    pub held: FewItems,
}

/// Some poses, as one word of a layer.
#[derive(Clone, Copy)]
struct LayerWord {
    word: usize,
    bits: u64,
}

pub(super) struct Frames<'a> {
    job: Job<'a>,
    pub errands: &'a FewErrands,
    /// With its locks open.
    board: &'a Board,
    /// For each set of keys, the board with only their locks open.
    boards: FxHashMap<FewItems, Board>,
    legal: LegalActs<'a>,
    hazards: usize,
    /// The ticks of the longest act.
    pub longest: usize,
    /// By ticks since the start.
    frames: Vec<Option<TickFrame>>,
    items: Vec<Vec<LayerWord>>,
    goal: Vec<LayerWord>,
    _lease: Lease,
}

fn patches(poses: &PoseSet, board: &Board) -> Vec<LayerWord> {
    let words = poses.words(&board.layout);
    words.map(|(facing, word, bits)| LayerWord { word: facing * board.layout.len + word, bits }).collect()
}

impl<'a> Frames<'a> {
    /// Makes the frame of the start.
    pub fn new(job: Job<'a>, errands: &'a FewErrands, clock: &'a Clock, longest: usize) -> Result<Self, Limit> {
        let request = job.request;
        let board = job.space.open_board(job.budget)?;
        let lease = job.budget.lease(LegalActs::most_bytes(board, longest))?;
        let mut frames = Self {
            job,
            errands,
            board,
            boards: FxHashMap::default(),
            legal: LegalActs::new(job, clock, board, longest as u64)?,
            hazards: clock.gates.len() + clock.guards.len(),
            longest,
            frames: Vec::new(),
            items: request.errands.items.iter().map(|item| patches(&item.poses, board)).collect(),
            goal: patches(&request.goal, board),
            _lease: lease,
        };
        let mut first = TickFrame::new();
        let (word, bit) = board.layout.locate(request.start.at);
        frames.layer(&mut first, request.held_at_start().resized())[request.start.facing * board.layout.len + word] =
            bit;
        frames.frames.push(Some(first));
        Ok(frames)
    }

    /// The ticks since the start of the newest frame.
    pub fn last_tick(&self) -> usize {
        self.frames.len() - 1
    }

    /// The frames that the next one is made from.
    pub fn recent(&self) -> &[Option<TickFrame>] {
        &self.frames[self.frames.len().saturating_sub(self.longest)..]
    }

    pub fn is_kept(&self, ticks: usize) -> bool {
        self.frames[ticks].is_some()
    }

    pub fn forget(&mut self, ticks: usize) {
        self.frames[ticks] = None;
    }

    pub fn forget_from(&mut self, ticks: usize) {
        self.frames.truncate(ticks);
    }

    fn layer_words(&self) -> usize {
        self.board.layout.len * self.board.gait.facings.len()
    }

    pub fn bytes_at(&self, ticks: usize) -> usize {
        self.layers(ticks, 0).count() * self.layer_words() * size_of::<u64>()
    }

    /// About the operations on words that the next frame takes.
    pub fn work_of_a_tick(&self) -> u64 {
        let planes = self.board.gait.moves.len() * (self.layers(self.last_tick(), 0).count() + self.longest);
        self.hazards as u64 + planes as u64 * self.board.layout.len as u64
    }

    /// A state of the newest frame in which a plan can end.
    pub fn at_goal(&self) -> Option<HeldPose> {
        let layout = &self.board.layout;
        let mut done = self.layers(self.last_tick(), 0).filter(|&(held, _)| self.errands.are_done(held));
        done.find_map(|(held, layer)| {
            let patch = self.goal.iter().find(|patch| layer[patch.word] & patch.bits != 0)?;
            let bit = (layer[patch.word] & patch.bits).trailing_zeros() as usize;
            let pose = Pose { at: layout.cell(patch.word % layout.len, bit), facing: patch.word / layout.len };
            Some(HeldPose { pose, held })
        })
    }

    /// The sets of items with which the body can be in a pose, `ago` ticks before a frame.
    pub fn sets_at(&self, pose: Pose, ticks: usize, ago: u64) -> impl Iterator<Item = FewItems> {
        let layout = self.board.layout;
        let has_pose = move |layer: &[u64]| layout.get(&layer[pose.facing * layout.len..], pose.at);
        self.layers(ticks, ago).filter(move |(_, layer)| has_pose(layer)).map(|(held, _)| held)
    }

    /// The layers of the frame `ago` ticks before another.
    fn layers(&self, ticks: usize, ago: u64) -> impl Iterator<Item = (FewItems, &[u64])> {
        let frame = ticks.checked_sub(ago as usize).and_then(|earlier| self.frames[earlier].as_ref());
        frame.into_iter().flatten().map(|(&held, layer)| (held, &layer[..]))
    }

    fn layer<'f>(&self, frame: &'f mut TickFrame, held: FewItems) -> &'f mut Vec<u64> {
        frame.entry(held).or_insert_with(|| vec![0; self.layer_words()])
    }

    /// Makes the frame of a tick from those before it.
    pub fn make(&mut self, ticks: usize) -> Result<(), Limit> {
        self.legal.set(self.job.request.tick + ticks as u64);
        self.add_boards(ticks)?;
        let mut frame = self.after_waits(ticks);
        self.add_moves(&mut frame, ticks);
        self.add_collects(&mut frame, ticks);
        let frame = self.after_taking(frame);
        self.frames.resize(self.frames.len().max(ticks + 1), None);
        self.frames[ticks] = Some(frame);
        Ok(())
    }

    /// Makes the board for each set of keys that is new in the frame before.
    fn add_boards(&mut self, ticks: usize) -> Result<(), Limit> {
        let all_keys = self.errands.keys;
        if all_keys.is_empty() {
            return Ok(());
        }
        let key_sets: Vec<FewItems> = self.layers(ticks, 1).map(|(held, _)| held & all_keys).collect();
        for keys in key_sets {
            if !self.boards.contains_key(&keys) {
                self.boards.insert(keys, self.job.space.board_holding(keys.resized(), self.job.budget)?);
            }
        }
        Ok(())
    }

    fn after_waits(&self, ticks: usize) -> TickFrame {
        let still_safe =
            |layer: &[u64]| layer.iter().zip(self.legal.waits()).map(|(poses, safe)| poses & safe).collect();
        self.layers(ticks, 1).map(|(held, layer)| (held, still_safe(layer))).collect()
    }

    fn add_moves(&self, frame: &mut TickFrame, ticks: usize) {
        let layout = self.board.layout;
        let keys = self.errands.keys;
        for (i, motion) in self.board.gait.moves.iter().enumerate() {
            let legal = self.legal.of_move(i);
            let source = layout.tap(-motion.by).on(motion.from * layout.len);
            for (held, layer) in self.layers(ticks, motion.ticks * self.board.terrain.least_cost) {
                let unlocked = self.boards.get(&(held & keys)).unwrap_or(self.board).mask(i);
                let target = &mut self.layer(frame, held)[motion.to * layout.len..];
                vectorized!(simd => for word in layout.interior().step_by(BLOCK) {
                    let allowed = load(simd, legal, word) & load(simd, unlocked, word);
                    let arriving = source.block(simd, layer, word) & allowed;
                    store(load(simd, target, word) | arriving, target, word);
                });
            }
        }
    }

    fn add_collects(&self, frame: &mut TickFrame, ticks: usize) {
        let errands = self.errands;
        for stay in &self.legal.stays {
            for (held, layer) in self.layers(ticks, stay.ticks) {
                let available = errands.available(held, errands.relevant);
                for item in available.iter().filter(|&item| errands.items[item].dwell == stay.ticks) {
                    for patch in &self.items[item] {
                        let collecting = layer[patch.word] & stay.safe[patch.word] & patch.bits;
                        if collecting != 0 {
                            self.layer(frame, held.with(item))[patch.word] |= collecting;
                        }
                    }
                }
            }
        }
    }

    /// Moves each pose up to the set that it holds once it has taken what it covers, and drops those that are also
    /// reached with more.
    fn after_taking(&self, mut pending: TickFrame) -> TickFrame {
        let errands = self.errands;
        let mut frame = TickFrame::new();
        // Poses only move up to supersets, which are all still pending.
        while let Some((held, mut layer)) = pending.pop_first() {
            for item in errands.available(held, errands.instant).iter() {
                for patch in &self.items[item] {
                    let taking = layer[patch.word] & patch.bits;
                    if taking != 0 {
                        self.layer(&mut pending, held.with(item))[patch.word] |= taking;
                        layer[patch.word] &= !taking;
                    }
                }
            }
            let missing = errands.relevant - held;
            for richer in missing.iter().filter_map(|item| pending.get(&held.with(item))) {
                vectorized!(_ => layer.iter_mut().zip(richer).for_each(|(own, richer)| *own &= !richer));
            }
            if layer.iter().any(|&word| word != 0) {
                frame.insert(held, layer);
            }
        }
        frame
    }
}
