//! A* from push to push, counting every step.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::room::Room;
use crate::budget::{Allowance, Budget, Limit, bytes_of, bytes_of_map};
use crate::store::Queue;
use tickpath_model::grid::Direction::{self, East, North, South, West};

type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;
/// The estimate of crates that cannot be got home.
const HOPELESS: u32 = u32::MAX;
/// Most small rooms need no more.
const FIRST_CAPACITY: usize = 1 << 10;

pub(crate) struct PushPlan {
    pub ticks: u64,
    /// There are none unless they were asked for.
    pub steps: Vec<Direction>,
}

pub(super) struct PushJob<'a> {
    pub step_ticks: u64,
    pub wants_steps: bool,
    pub budget: &'a Budget<'a>,
}

/// What is known of one placing of the crates.
struct CratePlacing {
    pushes_left: u32,
    /// The latest of the nodes that have it.
    newest: NodeId,
}

#[derive(Clone, Copy)]
struct PushNode<const WORDS: usize> {
    crates: Bits<WORDS>,
    steps: u32,
    parent: NodeId,
    /// The node before it with the same crates.
    sibling: NodeId,
    player: u16,
    /// The way of the push that led here.
    way: Direction,
    is_expanded: bool,
}

struct PushSearch<const WORDS: usize> {
    room: Room<WORDS>,
    layouts: FxHashMap<Bits<WORDS>, CratePlacing>,
    nodes: Vec<PushNode<WORDS>>,
    queue: Queue<NodeId>,
}

impl PushJob<'_> {
    pub fn run<const WORDS: usize>(&self, room: Option<Room<WORDS>>) -> Result<Option<PushPlan>, Limit> {
        let Some(room) = room else { return Ok(None) };
        let start = PushNode {
            crates: room.crates,
            steps: 0,
            parent: NO_NODE,
            sibling: NO_NODE,
            player: room.player as u16,
            way: North,
            is_expanded: false,
        };
        let layouts = FxHashMap::with_capacity_and_hasher(FIRST_CAPACITY, Default::default());
        let mut search =
            PushSearch { room, layouts, nodes: Vec::with_capacity(FIRST_CAPACITY), queue: Queue::default() };
        search.reach(start);

        let mut allowance = Allowance::new(self.budget);
        while let Some((bound, id)) = search.queue.pop() {
            allowance.step(|| {
                self.budget.score.raise_bound(bound * self.step_ticks);
                bytes_of_map(&search.layouts) + bytes_of(&search.nodes) + search.queue.bytes()
            })?;
            let node = search.nodes[id as usize];
            if (search.room.targets - node.crates).is_empty() {
                let steps = if self.wants_steps { search.steps_to(id) } else { Vec::new() };
                return Ok(Some(PushPlan { ticks: u64::from(node.steps) * self.step_ticks, steps }));
            }
            if search.nodes.len() > NodeId::MAX as usize / 2 {
                return Err(Limit::Memory);
            }
            if !node.is_expanded {
                search.expand(id);
            }
        }
        Ok(None)
    }
}

impl<const WORDS: usize> PushSearch<WORDS> {
    #[inline(always)]
    fn expand(&mut self, id: NodeId) {
        self.nodes[id as usize].is_expanded = true;
        let PushNode { crates, mut steps, player, .. } = self.nodes[id as usize];
        let room = &self.room;
        let free = room.floor - crates;
        // For each direction, the cells from which the player could push that way.
        let stands = [North, East, South, West].map(|way| {
            let back = way.turned(2);
            room.shifted(crates & room.can_push[way as usize] & room.shifted(free, back), back) & free
        });
        let mut wanted = stands[0] | stands[1] | stands[2] | stands[3];
        let mut front = Bits::only(player.into());
        let mut unseen = free - front;
        while !front.is_empty() && !wanted.is_empty() {
            steps += 1;
            for stand in (front & wanted).cells() {
                for way in [North, East, South, West].into_iter().filter(|&way| stands[way as usize].contains(stand)) {
                    let from = self.room.next_to(stand, way);
                    let crates = (crates - Bits::only(from)) | Bits::only(self.room.next_to(from, way));
                    self.reach(PushNode {
                        crates,
                        steps,
                        parent: id,
                        sibling: NO_NODE,
                        player: from as u16,
                        way,
                        is_expanded: false,
                    });
                }
            }
            wanted = wanted - front;
            front = self.room.around(front) & unseen;
            unseen = unseen - front;
        }
    }

    #[inline(always)]
    fn reach(&mut self, node: PushNode<WORDS>) {
        if self.room.is_jammed(node.crates) {
            return;
        }
        let new_layout =
            || CratePlacing { pushes_left: self.room.pushes_left(node.crates).unwrap_or(HOPELESS), newest: NO_NODE };
        let layout = self.layouts.entry(node.crates).or_insert_with(new_layout);
        if layout.pushes_left == HOPELESS {
            return;
        }
        let bound = u64::from(node.steps + layout.pushes_left);
        let mut id = layout.newest;
        while let Some(known) = self.nodes.get_mut(id as usize) {
            if known.player == node.player {
                if node.steps < known.steps {
                    *known = PushNode { sibling: known.sibling, ..node };
                    self.queue.push(bound, id);
                }
                return;
            }
            id = known.sibling;
        }
        let id = self.nodes.len() as NodeId;
        self.nodes.push(PushNode { sibling: std::mem::replace(&mut layout.newest, id), ..node });
        self.queue.push(bound, id);
    }

    fn steps_to(&self, last: NodeId) -> Vec<Direction> {
        let mut backwards = Vec::new();
        let mut node = self.nodes[last as usize];
        while let Some(&parent) = self.nodes.get(node.parent as usize) {
            backwards.push(node.way);
            let mut fronts = vec![Bits::only(parent.player.into())];
            for _ in 1..node.steps - parent.steps {
                fronts.push(self.room.around(fronts[fronts.len() - 1]) - parent.crates);
            }
            let mut cell = self.room.next_to(node.player.into(), node.way.turned(2));
            let mut way = node.way;
            for front in fronts.iter().rev().skip(1) {
                // The way that it goes on is tried first, which keeps the walk straight.
                let came_by = |way: Direction| {
                    Some((way, self.room.step_from(cell, way.turned(2)).filter(|&before| front.contains(before))?))
                };
                (way, cell) =
                    (0..4).find_map(|turns| came_by(way.turned(turns))).expect("each front is next to the last");
                backwards.push(way);
            }
            node = parent;
        }
        backwards.reverse();
        backwards
    }
}
