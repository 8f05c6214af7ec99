//! A* over the places of all movers, a byte for each.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Blocks;
use super::movers::{Hop, Movers, Place, Standpoint};
use crate::budget::{Allowance, Limit, bytes_of, bytes_of_table};
use crate::request::{Act, Found, Job, Route};
use crate::store::{Bits, Queue};
use crate::timed::move_within;
use tickpath_model::grid::Direction;
use tickpath_model::world::NEVER;

pub(super) const MOST_MOVERS: usize = 16;
/// Like pieces are in the order of their places.
type Places = [Place; MOST_MOVERS];

type NodeId = u32;
const BODY: Range<usize> = 0..1;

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
    allowance: Allowance<'a>,
}

/// The states so far.
#[derive(Default)]
struct Known {
    nodes: Vec<Node>,
    table: HashTable<NodeId>,
    queue: Queue<(NodeId, Turn)>,
}

#[inline(always)]
fn hash_of(places: &Places) -> u64 {
    FxBuildHasher.hash_one(u128::from_le_bytes(*places))
}

impl Known {
    #[inline(always)]
    fn offer(&mut self, node: Node, key: u64) {
        let Self { nodes, table, queue } = self;
        let hash = hash_of(&node.places);
        match table.find(hash, |&own| nodes[own as usize].places == node.places) {
            Some(&own) if nodes[own as usize].ticks <= node.ticks => {}
            Some(&own) => {
                nodes[own as usize] = node;
                queue.push(key, (own, Turn::First));
            }
            None => {
                if table.len() == table.capacity() {
                    // In the order of the nodes, their places are read far sooner than in that of the table.
                    *table = HashTable::with_capacity(4 * nodes.len() + 1);
                    (0..).zip(&*nodes).for_each(|(own, node)| {
                        _ = table.insert_unique(hash_of(&node.places), own, |_| unreachable!())
                    });
                }
                table.insert_unique(hash, nodes.len() as NodeId, |_| unreachable!("it has room"));
                queue.push(key, (nodes.len() as NodeId, Turn::First));
                nodes.push(node);
            }
        }
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + bytes_of_table(&self.table) + self.queue.bytes()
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
            for line in &self.lines[here.lines.start as usize..here.lines.end as usize] {
                let hops = &self.hops[line.hops.start as usize..line.hops.end as usize];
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
    pub fn new(job: Job<'a>, movers: Movers<WORDS>) -> Self {
        let mut places = Places::default();
        places.iter_mut().zip(&movers.all).for_each(|(place, mover)| *place = mover.start);
        let mut known = Known::default();
        if let (_, left @ ..NEVER) = movers.survey(&places) {
            known.offer(Node { places, ticks: 0, parent: 0 }, left);
        }
        let kinds = job.parts().into_iter().flat_map(|parts| &parts.slots).map(|slot| &slot.kind);
        let shift_delay = kinds.map(|kind| if kind.goal.is_some() { 0 } else { kind.ticks }).min().unwrap_or(0);
        Self { job, movers, known, shift_delay, allowance: Allowance::new(job.budget) }
    }

    /// `taken` and `left` are the node's survey.
    #[inline(always)]
    fn expand(&mut self, parent: NodeId, taken: Bits<WORDS>, left: u64, which: Range<usize>, ceiling: u64) {
        let Self { movers, known, .. } = self;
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
                    known.offer(Node { places: after, ticks, parent }, ticks + left);
                }
            },
        );
    }

    fn route_to(&self, end: NodeId) -> Route {
        let nodes = &self.known.nodes;
        let backwards = std::iter::successors(Some(end), |&own| (own > 0).then(|| nodes[own as usize].parent));
        let mut route = Route::default();
        for pair in backwards.collect::<Vec<_>>().windows(2).rev() {
            let (from, to) = (&nodes[pair[1] as usize], &nodes[pair[0] as usize]);
            let mut acts = None;
            let (taken, _) = self.movers.survey(&from.places);
            self.movers.each_move(&from.places, taken, 0..self.movers.all.len(), |mover, hops| {
                let last = &hops[hops.len() - 1];
                if self.movers.after(from.places, mover, last) == Some(to.places) && from.ticks + last.ticks == to.ticks
                {
                    acts.get_or_insert_with(|| acts_of(mover, hops));
                }
            });
            route.acts.extend(acts.expect("the search has made that move"));
        }
        route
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
        while let Some((bound, (id, turn))) = self.known.queue.pop().filter(|&(bound, _)| bound < ceiling) {
            if states == 0 {
                self.known.queue.push(bound, (id, turn));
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
            let Node { places, ticks, .. } = self.known.nodes[id as usize];
            let (taken, left) = self.movers.survey(&places);
            let (key, everyone) = (ticks + left, self.movers.all.len());
            let is_home = |mover: usize| self.movers.standpoint(mover, places[mover]).is_home;
            let which = match turn {
                Turn::Pieces if key + self.shift_delay == bound => BODY.end..everyone,
                // A quicker way to the node has been found since.
                Turn::Pieces => continue,
                Turn::First if key < bound => continue,
                Turn::First if left == 0 && (0..everyone).all(is_home) => {
                    return Ok((Some(Found { ticks, route: self.route_to(id) }), ticks));
                }
                Turn::First if self.shift_delay == 0 => 0..everyone,
                Turn::First => {
                    // The search may well end before any state that a shift leads to is due.
                    self.known.queue.push(key + self.shift_delay, (id, Turn::Pieces));
                    BODY
                }
            };
            self.expand(id, taken, left, which, ceiling);
        }
        Ok((None, NEVER))
    }
}
