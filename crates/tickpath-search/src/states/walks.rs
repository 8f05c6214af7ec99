//! The walking between the places where something happens.
//!
//! With no crates and no clock, a way over plain floor takes the same time however the level stands. So it is found
//! once, and the search then goes from one switch, token, barrier or item straight to the next.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, NOTHING, NOWHERE, SpotId, SpotLinkId};
use crate::budget::{Allowance, Budget, bytes_of, bytes_of_map};
use crate::store::Queue;
use tickpath_model::plan::Limit;
use tickpath_model::world::Rules;

/// With no crates to push, their targets are only a goal that cannot be met.
pub(super) const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::MECHANISMS]).difference(Rules::CRATES);

#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub to: SpotId,
    pub ticks: u64,
    /// The move that follows it. There is none at the goal, or where the floor takes over.
    pub then: Option<SpotLinkId>,
}

/// The quickest plain way to a spot, by its last link and the spot which that leaves.
#[derive(Clone, Copy)]
struct WayIn {
    ticks: u64,
    last: Option<(SpotId, SpotLinkId)>,
}

/// The spots that plain links lead to, nearest first, and the way to each.
struct WalkTree {
    in_order: Vec<(SpotId, u64)>,
    ways: FxHashMap<SpotId, WayIn>,
}

pub(super) struct Walks<'a> {
    graph: &'a Graph<'a>,
    pub all: Vec<Walk>,
    from: FxHashMap<SpotId, Range<usize>>,
    allowance: Allowance<'a>,
}

impl<'a> Walks<'a> {
    pub fn new(graph: &'a Graph<'a>, budget: &'a Budget<'a>) -> Self {
        Self { graph, all: Vec::new(), from: FxHashMap::default(), allowance: Allowance::new(budget) }
    }

    /// About how many spots a walk can begin at.
    pub fn count_of_sources(graph: &Graph<'_>) -> usize {
        let eventful = graph.links.iter().filter(|&&link| !graph.is_plain(link));
        eventful.map(|link| link.to).collect::<FxHashSet<_>>().len()
    }

    /// The walks from a free spot, as places in `all`.
    pub fn from(&mut self, source: SpotId) -> Result<Range<usize>, Limit> {
        if let Some(known) = self.from.get(&source) {
            return Ok(known.clone());
        }
        let graph = self.graph;
        let first = self.all.len();
        let mut has_goal = false;
        let mut entered = FxHashSet::default();
        for (to, ticks) in self.flood(source)?.in_order {
            let spot = graph.spot(to);
            if spot.is_goal && !std::mem::replace(&mut has_goal, true) {
                self.all.push(Walk { to, ticks, then: None });
            }
            for id in graph.links_from(to) {
                let link = graph.link(id);
                // From bare floor, the same need and the same end have the same effect.
                let is_like_another = spot.underfoot == NOTHING
                    && !spot.is_due
                    && link.to != NOWHERE
                    && !graph.is_plain(link)
                    && !entered.insert((link.to, link.needs, link.ticks, graph.moves.kind(link.motion)));
                if !graph.is_plain(link) && !is_like_another {
                    self.all.push(Walk { to, ticks, then: (!spot.is_due).then_some(id) });
                }
            }
        }
        self.from.insert(source, first..self.all.len());
        Ok(first..self.all.len())
    }

    /// The links of a walk.
    pub fn links(&mut self, source: SpotId, to: SpotId) -> Result<Vec<SpotLinkId>, Limit> {
        let ways = self.flood(source)?.ways;
        let backwards = std::iter::successors(ways[&to].last, |(spot, _)| ways[spot].last);
        let mut links: Vec<SpotLinkId> = backwards.map(|(_, link)| link).collect();
        links.reverse();
        Ok(links)
    }

    fn flood(&mut self, source: SpotId) -> Result<WalkTree, Limit> {
        let mut ways = FxHashMap::default();
        ways.insert(source, WayIn { ticks: 0, last: None });
        let mut in_order = Vec::new();
        let mut queue = Queue::default();
        queue.push(0, source);
        while let Some((ticks, spot)) = queue.pop() {
            self.allowance.step(|| bytes_of(&self.all) + bytes_of_map(&ways) + bytes_of(&in_order))?;
            if ticks > ways[&spot].ticks {
                continue;
            }
            in_order.push((spot, ticks));
            for id in self.graph.links_from(spot) {
                let link = self.graph.link(id);
                let way = WayIn { ticks: ticks + link.ticks, last: Some((spot, id)) };
                if self.graph.is_plain(link) && ways.get(&link.to).is_none_or(|known| way.ticks < known.ticks) {
                    ways.insert(link.to, way);
                    queue.push(way.ticks, link.to);
                }
            }
        }
        Ok(WalkTree { in_order, ways })
    }
}
