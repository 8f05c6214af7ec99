//! The arrivals that a search of safe intervals has made, each with the way that led to it.
//!
//! A calm pose has one safe interval, and only its earliest arrival matters. So it has one slot for each stage, in a
//! square page with its neighbours, and a better arrival overwrites a worse. Any other arrival gets a new slot.
//! A puzzle has many stages with a few poses in each, so in its later stages the first pose is found with no hashing,
//! and the others get small pages or none.

use rustc_hash::FxHashMap;

use super::actions::Stage;
use super::tick::Tick;
use crate::budget::{bytes_of, bytes_of_map};
use crate::request::Act;
use tickpath_model::grid::Direction;
use tickpath_model::level::caps;
use tickpath_model::world::{Pose, Rules};

const PAGE_SIDE: usize = 8;
const PAGE: usize = PAGE_SIDE * PAGE_SIDE;
/// The side of the later pages where the body walks about among crates.
const SMALL_PAGE_SIDE: usize = 4;
const PAGED_STAGES_OF_A_PUZZLE: u32 = 16;
/// Slots are allocated this many at a time, so that growing never copies them.
const CHUNK: usize = 16 * PAGE;
/// Between two looks at the limits a search adds far fewer slots than are left after this many.
const MOST_SLOTS: usize = u32::MAX as usize / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct NodeId(pub(super) u32);

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub tick: Tick,
    pub parent: NodeId,
    pub came: CameBy,
}

#[derive(Clone, Copy)]
pub(super) enum CameBy {
    /// Its `parent` is the start's place in their list.
    Start,
    /// With the moves that it forces.
    Act(Act),
    /// The one with this place among the walks from its parent's pose.
    Walk(u16),
    /// With its step, from the cell with this number.
    Stroll(Direction, u16),
    /// As its parent, but some periods later.
    Delay,
}

impl Node {
    pub fn start(tick: Tick, place: usize) -> Self {
        Self { tick, parent: NodeId(place as u32), came: CameBy::Start }
    }
}

/// A pose and a stage, packed so that they are hashed at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Packed(u64);

impl Packed {
    pub const MOST_STAGES: u64 = u64::MAX / (caps::FACINGS_WITH_RAMPS * caps::SIDE * caps::SIDE);

    #[inline(always)]
    pub fn of(Pose { at, facing }: Pose, stage: Stage) -> Self {
        let plane = u64::from(stage.0) * caps::FACINGS_WITH_RAMPS + facing as u64;
        Self((plane * caps::SIDE + at.y as u64) * caps::SIDE + at.x as u64)
    }

    /// That of the first pose of its page.
    #[inline(always)]
    fn page(self, side: usize) -> Self {
        let within_a_side = side as u64 - 1;
        Self(self.0 & !(within_a_side * caps::SIDE + within_a_side))
    }
}

pub(super) struct Nodes {
    chunks: Vec<Box<[Node; CHUNK]>>,
    used: usize,
    /// The stages from this one on have pages of `later_side`.
    first_later: Stage,
    later_side: usize,
    /// For each of those, its first page and that page's first slot.
    first_pages: Vec<Option<(Packed, u32)>>,
    /// The first slot of each other page.
    pages: FxHashMap<Packed, u32>,
    /// Most lookups are of the page before.
    last_page: Option<(Packed, u32)>,
}

impl Nodes {
    pub fn new(rules: Rules) -> Self {
        let first_later = Stage(if rules.contains(Rules::EFFECTS) { PAGED_STAGES_OF_A_PUZZLE } else { u32::MAX });
        let walks_about = rules.contains(Rules::CRATES) && !rules.intersects(Rules::CHASERS | Rules::PIECES);
        let later_side = if walks_about { SMALL_PAGE_SIDE } else { 1 };
        let (chunks, first_pages, pages) = Default::default();
        Self { chunks, used: 0, first_later, later_side, first_pages, pages, last_page: None }
    }

    /// For a search that has next to no poses between one event and the next.
    pub fn keep_no_later_pages(&mut self) {
        self.later_side = 1;
    }

    /// The slot of a calm pose. Until it is written, its tick is [`Tick::NEVER`].
    #[inline(always)]
    pub fn slot_of(&mut self, pose: Pose, stage: Stage) -> NodeId {
        let side = if stage < self.first_later { PAGE_SIDE } else { self.later_side };
        let key = Packed::of(pose, stage).page(side);
        let first = match self.last_page {
            Some((last, first)) if last == key => first,
            _ => self.find_page(key, stage, side * side),
        };
        self.last_page = Some((key, first));
        let within = (pose.at.y as usize & (side - 1)) * side + (pose.at.x as usize & (side - 1));
        NodeId(first + within as u32)
    }

    #[inline(always)]
    fn find_page(&mut self, key: Packed, stage: Stage, slots: usize) -> u32 {
        if let Some(later) = stage.0.checked_sub(self.first_later.0).map(|later| later as usize) {
            if later >= self.first_pages.len() {
                self.first_pages.resize(later + 1, None);
            }
            match self.first_pages[later] {
                Some((own, first)) if own == key => return first,
                Some(_) => {}
                None => {
                    let first = self.add_slots(slots).0;
                    self.first_pages[later] = Some((key, first));
                    return first;
                }
            }
        }
        self.pages.get(&key).copied().unwrap_or_else(|| self.add_page(key, slots))
    }

    #[inline(never)]
    fn add_page(&mut self, key: Packed, slots: usize) -> u32 {
        let first = self.add_slots(slots).0;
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
            self.chunks.push(Box::new([Node::start(Tick::NEVER, 0); CHUNK]));
        }
        first
    }

    pub fn slots(&self) -> usize {
        self.used
    }

    pub fn is_full(&self) -> bool {
        self.used > MOST_SLOTS
    }

    pub fn bytes(&self) -> usize {
        let of_pages = bytes_of(&self.first_pages) + bytes_of_map(&self.pages);
        self.chunks.len() * size_of::<[Node; CHUNK]>() + bytes_of(&self.chunks) + of_pages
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
