//! A* over the places of all movers, a byte for each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::movers::{Hop, Movers, Place, Standpoint};
use crate::budget::{Allowance, Budget, Limit, bytes_of};
use crate::request::{Act, Found, Job, Route};
use crate::store::{Bits, Queue};
use crate::timed::{hastened, move_within};
use tickpath_model::grid::Direction;
use tickpath_model::world::NEVER;

pub(super) const MOST_MOVERS: usize = 16;
/// Like pieces are in the order of their places.
type Places = [Place; MOST_MOVERS];

type NodeId = u32;
const BODY: Range<usize> = 0..1;

/// The table grows so many times over, once less than one part in so many is empty.
const GROWTH: usize = 4;
const SPARE_PART: usize = 16;
const NODES_BETWEEN_CHECKS: NodeId = 1 << 16;

/// A search that can be taken up again.
pub(crate) trait Blocks {
    /// Expands at most so many more states. It gives a plan below the ceiling if it finds one, and ticks that no such
    /// plan is faster than.
    fn go_on(&mut self, states: u64, ceiling: u64) -> Result<(Option<Found>, u64), Limit>;
}

struct Node {
    places: Places,
    ticks: u64,
    parent: NodeId,
}

/// What is to be done with a node.
#[derive(Clone, Copy)]
enum Turn {
    /// Move the body, and perhaps the pieces.
    First,
    /// Move the pieces, which was put off.
    Pieces,
}

pub(super) struct BlockSearch<'a, const WORDS: usize> {
    job: Job<'a>,
    movers: Movers<WORDS>,
    known: Known,
    /// A shift that brings no piece nearer home adds at least this to the estimate of a plan. It is 0 if one may.
    shift_delay: u64,
    haste: u64,
    allowance: Allowance<'a>,
}

/// The states so far.
struct Known {
    nodes: Vec<Node>,
    table: HashTable<NodeId>,
    open: Open,
}

/// The nodes that are to have a turn, by their keys.
enum Open {
    Rising(Box<Queue<(NodeId, Turn)>>),
    /// In haste, keys can fall.
    Any(BinaryHeap<(Reverse<u64>, NodeId)>),
}

impl Open {
    #[inline(always)]
    fn push(&mut self, key: u64, node: NodeId, turn: Turn) {
        match self {
            Self::Rising(queue) => queue.push(key, (node, turn)),
            Self::Any(heap) => heap.push((Reverse(key), node)),
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, (NodeId, Turn))> {
        match self {
            Self::Rising(queue) => queue.pop(),
            Self::Any(heap) => heap.pop().map(|(Reverse(key), node)| (key, (node, Turn::First))),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Rising(queue) => queue.bytes(),
            Self::Any(heap) => heap.capacity() * size_of::<(u64, NodeId)>(),
        }
    }
}

#[inline(always)]
fn hash_of(places: &Places) -> u64 {
    FxBuildHasher.hash_one(u128::from_le_bytes(*places))
}

impl Known {
    #[inline(always)]
    fn offer(&mut self, node: Node, key: u64) {
        let Self { nodes, table, open } = self;
        let hash = hash_of(&node.places);
        match table.find(hash, |&own| nodes[own as usize].places == node.places) {
            Some(&own) if nodes[own as usize].ticks <= node.ticks => {}
            Some(&own) => {
                nodes[own as usize] = node;
                open.push(key, own, Turn::First);
            }
            None => {
                table.insert_unique(hash, nodes.len() as NodeId, |&own| hash_of(&nodes[own as usize].places));
                open.push(key, nodes.len() as NodeId, Turn::First);
                nodes.push(node);
            }
        }
    }

    fn is_nearly_full(&self) -> bool {
        self.table.len() + self.table.capacity() / SPARE_PART > self.table.capacity()
    }

    /// It is quicker than the table's own growth, since it reads the nodes in their order.
    #[cold]
    fn grow(&mut self, budget: &Budget<'_>) -> Result<(), Limit> {
        budget.check_room(GROWTH * self.table.allocation_size())?;
        let mut table = HashTable::with_capacity(GROWTH * self.table.capacity());
        for (id, node) in (0..).zip(&self.nodes) {
            if id % NODES_BETWEEN_CHECKS == 0 {
                budget.check_time()?;
            }
            table.insert_unique(hash_of(&node.places), id, |_| unreachable!("it has room"));
        }
        self.table = table;
        Ok(())
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + self.table.allocation_size() + self.open.bytes()
    }
}

impl<const WORDS: usize> Movers<WORDS> {
    #[inline(always)]
    fn standpoint(&self, mover: usize, place: Place) -> &Standpoint<WORDS> {
        &self.standpoints[self.all[mover].first + usize::from(place)]
    }

    /// The cells that are taken, and the least ticks that are left.
    #[inline(always)]
    fn survey(&self, places: &Places) -> (Bits<WORDS>, u64) {
        let standpoints = (0..self.all.len()).map(|mover| self.standpoint(mover, places[mover]));
        standpoints.fold((Bits::EMPTY, 0), |(taken, left), own| (taken | own.cells, NEVER.min(left + own.left)))
    }

    /// Tells `visit` of each move that some movers can make: whose it is, and its hops.
    #[inline(always)]
    fn each_move(
        &self,
        places: &Places,
        taken: Bits<WORDS>,
        movers: Range<usize>,
        mut visit: impl FnMut(usize, &[Hop<WORDS>]),
    ) {
        for mover in movers {
            let here = self.standpoint(mover, places[mover]);
            let others = taken - here.cells;
            for line in self.lines_of(here) {
                let hops = self.hops_of(line);
                let open = hops.iter().position(|hop| hop.needs.meets(others)).unwrap_or(hops.len());
                let fewest = if line.stops_anywhere { 1 } else { open.max(1) };
                for count in fewest..open + 1 {
                    visit(mover, &hops[..count]);
                }
            }
        }
    }

    /// The places after a move, unless it is illegal.
    #[inline(always)]
    fn after(&self, mut places: Places, mover: usize, last: &Hop<WORDS>) -> Option<Places> {
        let alike = self.all[mover].alike.clone();
        move_within(&mut places[alike.clone()], mover - alike.start, last.to?);
        Some(places)
    }
}

impl<'a, const WORDS: usize> BlockSearch<'a, WORDS> {
    pub fn new(job: Job<'a>, movers: Movers<WORDS>, haste: u64) -> Self {
        let mut places = Places::default();
        places.iter_mut().zip(&movers.all).for_each(|(place, mover)| *place = mover.start);
        let open = if haste > 0 { Open::Any(BinaryHeap::new()) } else { Open::Rising(Box::default()) };
        let mut known = Known { nodes: Vec::new(), table: HashTable::new(), open };
        if let (_, left @ ..NEVER) = movers.survey(&places) {
            known.offer(Node { places, ticks: 0, parent: 0 }, hastened(left, haste));
        }
        let kinds = job.parts().into_iter().flat_map(|parts| &parts.slots).map(|slot| &slot.kind);
        let shift_delay = kinds.map(|kind| if kind.goal.is_some() { 0 } else { kind.ticks }).min();
        let shift_delay = shift_delay.filter(|_| haste == 0).unwrap_or(0);
        Self { job, movers, known, shift_delay, haste, allowance: Allowance::new(job.budget) }
    }

    /// `taken` and `left` are the node's survey.
    #[inline(always)]
    fn expand(&mut self, parent: NodeId, taken: Bits<WORDS>, left: u64, which: Range<usize>, ceiling: u64) {
        let Self { movers, known, haste, .. } = self;
        let Node { places, ticks, .. } = known.nodes[parent as usize];
        movers.each_move(
            &places,
            taken,
            which,
            #[inline(always)]
            |mover, hops| {
                let last = &hops[hops.len() - 1];
                let Some((to, after)) = last.to.zip(movers.after(places, mover, last)) else { return };
                let left = left - movers.standpoint(mover, places[mover]).left + movers.standpoint(mover, to).left;
                let ticks = ticks + last.ticks;
                if ticks + left < ceiling {
                    known.offer(Node { places: after, ticks, parent }, ticks + hastened(left, *haste));
                }
            },
        );
    }

    /// It gives the ticks too. In haste they may be fewer than the node's, if one before it has been reached sooner since.
    fn route_to(&self, end: NodeId) -> (Route, u64) {
        let (movers, nodes) = (&self.movers, &self.known.nodes);
        let backwards = std::iter::successors(Some(end), |&own| (own > 0).then(|| nodes[own as usize].parent));
        let (mut route, mut ticks) = (Route::default(), 0);
        for pair in backwards.collect::<Vec<_>>().windows(2).rev() {
            let [to, from] = [pair[0], pair[1]].map(|own| nodes[own as usize].places);
            let mut ways = Vec::new();
            movers.each_move(&from, movers.survey(&from).0, 0..movers.all.len(), |mover, hops| {
                let last = &hops[hops.len() - 1];
                ways.extend((movers.after(from, mover, last) == Some(to)).then(|| (last.ticks, acts_of(mover, hops))));
            });
            let (duration, acts) = ways.into_iter().min_by_key(|way| way.0).expect("the search has made such a move");
            route.acts.extend(acts);
            ticks += duration;
        }
        (route, ticks)
    }
}

fn acts_of<const WORDS: usize>(mover: usize, hops: &[Hop<WORDS>]) -> Vec<Act> {
    let shift =
        hops[hops.len() - 1].act.as_shift().and_then(|(_, by)| Some((Direction::of(by)?, by.manhattan() as u16)));
    match shift {
        Some((way, cells)) => vec![Act::shift(mover - BODY.end, way, cells)],
        None => hops.iter().map(|hop| hop.act).collect(),
    }
}

impl<const WORDS: usize> Blocks for BlockSearch<'_, WORDS> {
    fn go_on(&mut self, mut states: u64, ceiling: u64) -> Result<(Option<Found>, u64), Limit> {
        let Job { request, budget, .. } = self.job;
        while let Some((due, (id, turn))) = self.known.open.pop() {
            // Haste proves nothing, until the states run out.
            let bound = if self.haste > 0 { 0 } else { due };
            if states == 0 || bound >= ceiling {
                self.known.open.push(due, id, turn);
                return Ok((None, bound));
            }
            states -= 1;
            self.allowance.step(|| {
                budget.score.raise_bound(bound);
                self.known.bytes()
            })?;
            request.check_ticks(bound)?;
            if self.known.nodes.len() > NodeId::MAX as usize / 2 {
                return Err(Limit::Memory);
            }
            if self.known.is_nearly_full() {
                self.known.grow(budget)?;
            }
            let Node { places, ticks, .. } = self.known.nodes[id as usize];
            let (taken, left) = self.movers.survey(&places);
            let (key, everyone) = (ticks + hastened(left, self.haste), self.movers.all.len());
            let is_home = |mover: usize| self.movers.standpoint(mover, places[mover]).is_home;
            let which = match turn {
                Turn::Pieces if key + self.shift_delay == due => BODY.end..everyone,
                // A quicker way to the node has been found since.
                Turn::Pieces => continue,
                Turn::First if key < due => continue,
                Turn::First if left == 0 && (0..everyone).all(is_home) => {
                    let (route, ticks) = self.route_to(id);
                    return request.check_ticks(ticks).map(|()| (Some(Found { ticks, route }), bound));
                }
                Turn::First if self.shift_delay == 0 => 0..everyone,
                Turn::First => {
                    // The search may well end before any state that a shift leads to is due.
                    self.known.open.push(key + self.shift_delay, id, Turn::Pieces);
                    BODY
                }
            };
            self.expand(id, taken, left, which, ceiling);
        }
        Ok((None, NEVER))
    }
}
