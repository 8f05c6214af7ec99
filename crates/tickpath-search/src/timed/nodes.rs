//! The arrivals that a search of safe intervals has made, each with the way that led to it.
//!
//! A calm pose has one safe interval, and only its earliest arrival matters. So it has one slot for each stage, in a
//! square page with its neighbours, and a better arrival overwrites a worse. Any other arrival gets a new slot.

use rustc_hash::FxHashMap;

use super::actions::Stage;
use super::tick::Tick;
use crate::budget::{bytes_of, bytes_of_map};
use tickpath_model::world::Pose;

const PAGE_SIDE: usize = 8;
const PAGE: usize = PAGE_SIDE * PAGE_SIDE;
/// Slots are allocated this many at a time, so that growing never copies them.
const CHUNK: usize = 16 * PAGE;
/// Between two looks at the limits a search adds far fewer slots than are left after this many.
const MOST_SLOTS: usize = u32::MAX as usize / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NodeId(u32);

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub tick: Tick,
    pub parent: NodeId,
    pub came: CameBy,
}

#[derive(Clone, Copy)]
pub(super) enum CameBy {
    Start,
    Move(u16),
    Collect(u16),
    /// As its parent, but some periods later.
    Delay,
}

impl Node {
    pub fn start(tick: Tick) -> Self {
        Self { tick, parent: NodeId(0), came: CameBy::Start }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PageKey {
    stage: Stage,
    /// The facing, row and column, packed so that they are hashed at once.
    place: u32,
}

impl PageKey {
    /// A map has at most 2^15 cells a side, and so 2^12 pages.
    const BITS_OF_AN_AXIS: u32 = 12;

    #[inline(always)]
    fn of(pose: Pose, stage: Stage) -> Self {
        let row = pose.at.y as u32 / PAGE_SIDE as u32;
        let column = pose.at.x as u32 / PAGE_SIDE as u32;
        debug_assert!(row.max(column) < 1 << Self::BITS_OF_AN_AXIS, "the pose is on the map");
        let place = ((pose.facing as u32) << Self::BITS_OF_AN_AXIS | row) << Self::BITS_OF_AN_AXIS | column;
        Self { stage, place }
    }
}

#[derive(Default)]
pub(super) struct Nodes {
    chunks: Vec<Box<[Node; CHUNK]>>,
    used: usize,
    /// The first slot of each page.
    pages: FxHashMap<PageKey, u32>,
    /// Most lookups are of the page before.
    last_page: Option<(PageKey, u32)>,
}

impl Nodes {
    /// The slot of a calm pose. Until it is written, its tick is [`Tick::NEVER`].
    #[inline(always)]
    pub fn slot_of(&mut self, pose: Pose, stage: Stage) -> NodeId {
        let key = PageKey::of(pose, stage);
        let first = match self.last_page {
            Some((last, first)) if last == key => first,
            _ => self.pages.get(&key).copied().unwrap_or_else(|| self.add_page(key)),
        };
        self.last_page = Some((key, first));
        let within = pose.at.y as usize % PAGE_SIDE * PAGE_SIDE + pose.at.x as usize % PAGE_SIDE;
        NodeId(first + within as u32)
    }

    #[cold]
    fn add_page(&mut self, key: PageKey) -> u32 {
        let first = self.add_slots(PAGE).0;
        self.pages.insert(key, first);
        first
    }

    pub fn new_slot(&mut self) -> NodeId {
        self.add_slots(1)
    }

    fn add_slots(&mut self, count: usize) -> NodeId {
        let first = NodeId(self.used as u32);
        self.used += count;
        if self.used > self.chunks.len() * CHUNK {
            self.chunks.push(Box::new([Node::start(Tick::NEVER); CHUNK]));
        }
        first
    }

    pub fn is_full(&self) -> bool {
        self.used > MOST_SLOTS
    }

    pub fn bytes(&self) -> usize {
        self.chunks.len() * size_of::<[Node; CHUNK]>() + bytes_of(&self.chunks) + bytes_of_map(&self.pages)
    }
}

impl std::ops::Index<NodeId> for Nodes {
    type Output = Node;

    #[inline(always)]
    fn index(&self, NodeId(slot): NodeId) -> &Node {
        &self.chunks[slot as usize / CHUNK][slot as usize % CHUNK]
    }
}

impl std::ops::IndexMut<NodeId> for Nodes {
    #[inline(always)]
    fn index_mut(&mut self, NodeId(slot): NodeId) -> &mut Node {
        &mut self.chunks[slot as usize / CHUNK][slot as usize % CHUNK]
    }
}
