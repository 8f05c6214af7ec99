//! One pass of the tour: A* over a site and the items held, where each step goes to an item or to the goal.
//!
//! A node's key is its ticks plus a bound on the rest. Most nodes never come to the front of the queue, so what is dear
//! is put off until one does:
//!
//! ```text
//! queued on a cheap key --> at the front --> its own bound --> its exact leg --> expanded
//!                                ^                 |                 |
//!                                +---- queued again if its key rose -+
//! ```
//!
//! The cheap key uses the bound for the parent's items, which is at hand, and what is known of the leg with no search.

use rustc_hash::FxHashMap;

use super::legs::LegTicks;
use super::site_bound::SiteBound;
use super::sites::{Site, Sites};
use super::ways::{WayStart, Ways};
use crate::budget::{Lease, Limit, bytes_of, bytes_of_map};
use crate::request::{Act, Found, Job, Route, Want};
use crate::store::Queue;
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::world::{FewItems, NEVER};

/// The limits are checked once in this many nodes.
const NODES_PER_POLL: u64 = 256;

/// A node's place in the list of its pass.
#[derive(Clone, Copy, PartialEq, Eq)]
struct NodeId(u32);

impl NodeId {
    const ROOT: Self = Self(0);

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Waiting is safe, so of two nodes in one state only the earlier matters.
#[derive(PartialEq, Eq, Hash)]
struct TourState {
    held: FewItems,
    site: Site,
}

#[derive(Clone, Copy)]
struct TourNode {
    held: FewItems,
    site: Site,
    /// From the start, with any dwell. It is only a lower bound until `is_exact`.
    ticks: u64,
    is_exact: bool,
    parent: NodeId,
    /// The item that it dwelt on after arriving.
    collects: Option<u16>,
}

impl TourNode {
    fn state(&self) -> TourState {
        TourState { held: self.held, site: self.site }
    }
}

/// What a pass found.
pub(super) struct TourPass {
    /// A plan below the ceiling.
    pub found: Option<Found>,
    /// The least key that was skipped for want of width, or [`NEVER`]. No plan that was missed is faster.
    pub least_skipped: u64,
}

pub(super) struct TourSearch<'a> {
    job: Job<'a>,
    sites: &'a Sites,
    pub ways: Ways<'a>,
    bound: SiteBound,
    /// Only plans faster than this are of interest.
    ceiling: u64,
    nodes: Vec<TourNode>,
    queue: Queue<NodeId>,
    /// The fewest exact ticks in which each state has been reached.
    reached: FxHashMap<TourState, u64>,
    /// The ways from the node that is being expanded. It is kept only to spare an allocation.
    estimates: Vec<LegTicks>,
}

impl<'a> TourSearch<'a> {
    pub fn new(job: Job<'a>, sites: &'a Sites, ways: Ways<'a>, bound: SiteBound) -> Self {
        Self {
            job,
            sites,
            ways,
            bound,
            ceiling: NEVER,
            nodes: Vec::new(),
            queue: Queue::default(),
            reached: FxHashMap::default(),
            estimates: Vec::new(),
        }
    }

    /// Looks for a plan faster than `ceiling`, expanding at most `width` nodes for each number of items held.
    pub fn pass(&mut self, width: usize, ceiling: u64) -> Result<TourPass, Limit> {
        let budget = self.job.budget;
        let mut lease = budget.lease(0)?;
        let mut expanded_by_items_held = [0; FewItems::CAPACITY + 1];
        let mut least_skipped = NEVER;
        self.restart(ceiling);
        for count in 0_u64.. {
            let Some((key, id)) = self.queue.pop() else { break };
            if count % NODES_PER_POLL == 0 {
                budget.score.raise_bound(key.min(least_skipped));
                self.check_limits(&mut lease)?;
            }
            let node = self.nodes[id.index()];
            if self.is_beaten(node) {
                continue;
            }
            let is_end = node.site == self.sites.goal();
            let expanded = &mut expanded_by_items_held[node.held.len()];
            if *expanded >= width && !is_end {
                least_skipped = least_skipped.min(key);
                continue;
            }
            if !self.settle(id, key)? {
                continue;
            }
            if self.job.request.tick + key > LAST_TICK {
                return Err(Limit::Ticks);
            }
            if is_end {
                budget.score.raise_bound(key.min(least_skipped));
                return Ok(TourPass { found: Some(self.plan_to(id)?), least_skipped });
            }
            *expanded += 1;
            self.expand(id)?;
        }
        Ok(TourPass { found: None, least_skipped })
    }

    /// Forgets the last pass's nodes, and queues the start. Its legs and bounds are kept.
    fn restart(&mut self, ceiling: u64) {
        self.ceiling = ceiling;
        self.nodes.clear();
        self.queue.clear();
        self.reached.clear();
        let held = self.job.request.held_at_start().resized();
        self.push(
            TourNode { held, site: Site::START, ticks: 0, is_exact: true, parent: NodeId::ROOT, collects: None },
            0,
        );
    }

    fn check_limits(&mut self, lease: &mut Lease) -> Result<(), Limit> {
        let own_bytes = bytes_of(&self.nodes) + bytes_of_map(&self.reached) + self.queue.bytes();
        lease.resize(own_bytes.saturating_add(self.ways.legs.bytes()))?;
        self.bound.remaining.check_memory()?;
        self.job.budget.check()
    }

    /// Whether another node has reached the same state at least as early.
    fn is_beaten(&self, node: TourNode) -> bool {
        // An exact node has been noted itself, so a tie is with its own entry.
        let beats = |&known: &u64| if node.is_exact { known < node.ticks } else { known <= node.ticks };
        self.reached.get(&node.state()).is_some_and(beats)
    }

    /// Notes an arrival, and returns whether it is the earliest in its state.
    fn note(&mut self, node: TourNode) -> bool {
        debug_assert!(node.is_exact, "a mere bound must not beat other nodes");
        let known = self.reached.entry(node.state()).or_insert(NEVER);
        let is_earliest = node.ticks < *known;
        *known = node.ticks.min(*known);
        is_earliest
    }

    /// Queues a node, unless it cannot lead to a faster plan.
    fn push(&mut self, node: TourNode, key: u64) {
        if key >= self.ceiling {
            return;
        }
        let is_promising = if node.is_exact { self.note(node) } else { !self.is_beaten(node) };
        if is_promising {
            self.queue.push(key, NodeId(self.nodes.len() as u32));
            self.nodes.push(node);
        }
    }

    /// Works out the true key of a node that came off the queue at `key`. Returns whether it stays at the front.
    fn settle(&mut self, id: NodeId, key: u64) -> Result<bool, Limit> {
        let mut node = self.nodes[id.index()];
        let rest = if node.site == self.sites.goal() { 0 } else { self.bound.estimate(node.site, node.held) };

        // The leg may cost a search of the map, so it is timed only if the bound alone does not send the node back.
        if !node.is_exact && node.ticks + rest <= key {
            let parent = self.nodes[node.parent.index()];
            debug_assert!(self.ways.passages.is_none(), "only a single leg can be less than exact");
            let WayStart { site, tick, .. } = self.origin(parent);
            let leg = self.ways.legs.exact(site, tick, Some(node.site))?[node.site.index()];
            node.ticks = parent.ticks + leg + self.dwell(node.collects);
            node.is_exact = true;
            self.nodes[id.index()] = node;
            if !self.note(node) {
                return Ok(false);
            }
        }

        let new_key = node.ticks + rest;
        let has_risen = new_key > key;
        if has_risen && new_key < self.ceiling {
            self.queue.push(new_key, id);
        }
        Ok(!has_risen)
    }

    /// Queues the way to each site with an item to take, and to the goal if nothing more is required.
    fn expand(&mut self, parent: NodeId) -> Result<(), Limit> {
        let errands = &self.sites.errands;
        let from = self.nodes[parent.index()];
        let held = from.held;
        self.ways.estimates(self.origin(from), &mut self.estimates)?;
        for target in 0..self.estimates.len() {
            let LegTicks { ticks, is_exact } = self.estimates[target];
            if ticks == NEVER {
                continue;
            }
            let site = Site::new(target);
            let arrival = TourNode { held, site, ticks: from.ticks + ticks, is_exact, parent, collects: None };
            match self.sites.items.get(target) {
                Some(&here) if !errands.available(held, here).is_empty() => self.take_items(arrival, here),
                // The goal is the one target past the sites.
                None if errands.are_done(held) => self.push(arrival, arrival.ticks),
                _ => {}
            }
        }
        Ok(())
    }

    /// Queues each thing that can be done on arriving where the items `here` are.
    #[inline]
    fn take_items(&mut self, arrival: TourNode, here: FewItems) {
        let errands = &self.sites.errands;
        let key = arrival.ticks + self.bound.estimate(arrival.site, arrival.held);

        // Items with no dwell leave no choice. Any others here are a further step, of no length.
        let held = errands.take(arrival.held, here);
        if held != arrival.held {
            self.push(TourNode { held, ..arrival }, key);
            return;
        }
        for item in errands.available(arrival.held, here).iter() {
            let held = errands.take(arrival.held.with(item), here);
            let ticks = arrival.ticks + errands.items[item].dwell;
            self.push(TourNode { held, ticks, collects: Some(item as u16), ..arrival }, key);
        }
    }

    fn origin(&self, node: TourNode) -> WayStart {
        debug_assert!(node.is_exact, "ways begin only at settled nodes");
        WayStart { site: node.site, tick: self.job.request.tick + node.ticks, held: node.held }
    }

    fn dwell(&self, item: Option<u16>) -> u64 {
        item.map_or(0, |item| self.sites.errands.items[usize::from(item)].dwell)
    }

    /// Follows a node's parents back to the start, and fills in the moves between them if a route is wanted.
    fn plan_to(&mut self, end: NodeId) -> Result<Found, Limit> {
        let mut acts = Vec::new();
        let mut id = end;
        while id != NodeId::ROOT && self.job.request.want != Want::Ticks {
            let node = self.nodes[id.index()];
            let origin = self.origin(self.nodes[node.parent.index()]);
            acts.extend(node.collects.map(Act::Collect));
            acts.extend(self.ways.moves_backwards(origin, node.site)?.into_iter().map(Act::Move));
            id = node.parent;
        }
        acts.reverse();
        Ok(Found { ticks: self.nodes[end.index()].ticks, route: Route { acts, begins: Vec::new() } })
    }
}
