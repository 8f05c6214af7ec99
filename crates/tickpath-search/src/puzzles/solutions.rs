//! Counts the fastest plans that differ in their events, whatever the walking between.
//!
//! The fastest plans are the ways through one graph, in which each link has one event or none. A list of events leads to
//! a set of its nodes, and the lists are counted set by set.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fastest::{FastestSteps, NextStep};
use crate::budget::{Allowance, Budget, bytes_of, bytes_of_map};
use crate::request::{Act, Job, Route};
use crate::store::Interned;
use crate::timed::{Actions, Event, Guide, Schedule, Situation, Tick};
use tickpath_model::plan::{Analysis, Limit};

type Node = u32;
const START: Node = 0;

#[derive(Clone, Copy)]
struct Link {
    from: Node,
    to: Node,
    /// Its number among the graph's events.
    event: Option<u32>,
    /// With the tick at which it begins. A step with several events has it on its first link.
    act: Option<(Act, u64)>,
}

#[derive(Default)]
pub(crate) struct FastestPlans {
    /// In the order of `from`, once the graph is whole.
    links: Vec<Link>,
    is_end: Vec<bool>,
    events: Interned<Event>,
}

impl FastestPlans {
    /// `ticks` is the level's answer. The job heeds every item.
    pub fn new(job: Job<'_>, schedule: &mut impl Schedule, guide: &mut dyn Guide, ticks: u64) -> Result<Self, Limit> {
        let mut steps = FastestSteps::new(job, schedule, guide, ticks)?;
        let mut graph = Self::default();
        let mut layers: BTreeMap<Tick, FxHashMap<Situation, Node>> = BTreeMap::new();
        layers
            .entry(Tick(job.request.tick))
            .or_default()
            .insert(steps.actions.start(job.request.start), graph.add_node());
        let mut allowance = Allowance::new(job.budget);
        while let Some((&tick, layer)) = layers.first_key_value() {
            // A step that takes no time adds to this list.
            let mut open: Vec<(Situation, Node)> = layer.iter().map(|(&own, &node)| (own, node)).collect();
            while let Some((now, node)) = open.pop() {
                allowance
                    .step(|| steps.bytes() + 2 * graph.bytes() + layers.values().map(bytes_of_map).sum::<usize>())?;
                graph.is_end[node as usize] = steps.may_end(now, tick);
                steps.each(now, tick, |actions: &Actions<'_>, NextStep { ends, to, transition }| {
                    let next = *layers.entry(ends).or_default().entry(to).or_insert_with(|| {
                        let next = graph.add_node();
                        open.extend((ends == tick).then_some((to, next)));
                        next
                    });
                    let events = transition.map_or_else(Vec::new, |step| actions.events(now, &step));
                    graph.add_step(node, next, transition.map(|step| (step.transit.act, tick.0)), &events);
                })?;
            }
            layers.remove(&tick);
        }
        graph.keep_what_ends();
        Ok(graph)
    }

    fn add_node(&mut self) -> Node {
        self.is_end.push(false);
        self.is_end.len() as Node - 1
    }

    fn add_step(&mut self, mut from: Node, to: Node, mut act: Option<(Act, u64)>, events: &[Event]) {
        for &event in events.iter().take(events.len().saturating_sub(1)) {
            let between = self.add_node();
            self.links.push(Link { from, to: between, event: Some(self.events.number(event)), act: act.take() });
            from = between;
        }
        self.links.push(Link { from, to, event: events.last().map(|&event| self.events.number(event)), act });
    }

    /// Drops the links after which no plan ends in time.
    fn keep_what_ends(&mut self) {
        self.links.sort_unstable_by_key(|link| link.to);
        let mut can_end = self.is_end.clone();
        let mut open: Vec<Node> =
            (0..).zip(&self.is_end).filter_map(|(node, &is_end)| is_end.then_some(node)).collect();
        while let Some(node) = open.pop() {
            let before = self.links[stretch_of(&self.links, node, |link| link.to)].iter().map(|link| link.from);
            open.extend(before.filter(|&from| !std::mem::replace(&mut can_end[from as usize], true)));
        }
        self.links.retain(|link| can_end[link.to as usize]);
        self.links.sort_by_key(|link| link.from);
    }

    fn leaving(&self, node: Node) -> &[Link] {
        &self.links[stretch_of(&self.links, node, |link| link.from)]
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.links) + bytes_of(&self.is_end)
    }

    /// It stops at [`Analysis::MOST_SOLUTIONS`].
    pub fn count_solutions(&self, budget: &Budget<'_>) -> Result<u64, Limit> {
        /// A set of nodes whose count is being summed, with the sets after it that are still to be added.
        struct Open(Vec<Node>, u64, Vec<Vec<Node>>);
        let mut allowance = Allowance::new(budget);
        let mut counts: FxHashMap<Vec<Node>, u64> = FxHashMap::default();
        let mut bytes = self.bytes();
        let mut stack = vec![Open(Vec::new(), 0, vec![vec![START]])];
        loop {
            let Open(_, sum, later) = stack.last_mut().expect("the first returns");
            match later.pop().filter(|_| *sum < Analysis::MOST_SOLUTIONS) {
                Some(set) if let Some(known) = counts.get(&set) => *sum += known,
                Some(set) => {
                    let (can_end, later) = self.after_one_event(&set, bytes, &mut allowance)?;
                    bytes += later.iter().map(bytes_of).sum::<usize>();
                    stack.push(Open(set, can_end.into(), later));
                }
                None => {
                    let Open(set, sum, _) = stack.pop().expect("it is there");
                    let Some(Open(_, earlier_sum, _)) = stack.last_mut() else {
                        return Ok(sum.min(Analysis::MOST_SOLUTIONS));
                    };
                    *earlier_sum += sum;
                    counts.insert(set, sum);
                }
            }
        }
    }

    /// Whether a plan can end with no more events, and for each next event the set of nodes that it leads to.
    fn after_one_event(
        &self,
        set: &[Node],
        bytes: usize,
        allowance: &mut Allowance<'_>,
    ) -> Result<(bool, Vec<Vec<Node>>), Limit> {
        let mut seen: FxHashSet<Node> = set.iter().copied().collect();
        let (mut open, mut later) = (set.to_vec(), Vec::new());
        while let Some(node) = open.pop() {
            allowance.step(|| bytes)?;
            for link in self.leaving(node) {
                match link.event {
                    Some(event) => later.push((event, link.to)),
                    None => open.extend(seen.insert(link.to).then_some(link.to)),
                }
            }
        }
        later.sort_unstable();
        later.dedup();
        let sets = later.chunk_by(|one, other| one.0 == other.0).map(|alike| alike.iter().map(|&(_, to)| to).collect());
        Ok((seen.iter().any(|&node| self.is_end[node as usize]), sets.collect()))
    }

    /// A fastest plan whose events after the start are not these.
    pub fn other_than(&self, events: &[Event], budget: &Budget<'_>) -> Result<Option<Route>, Limit> {
        /// A node, and how many of the events the way to it has had. With none, it has had another.
        type Place = (Node, Option<usize>);
        let mut came_by: FxHashMap<Place, Option<(Place, &Link)>> = [((START, Some(0)), None)].into_iter().collect();
        let mut open = vec![(START, Some(0))];
        let mut allowance = Allowance::new(budget);
        while let Some(place @ (node, matched)) = open.pop() {
            allowance.step(|| self.bytes() + bytes_of_map(&came_by))?;
            if self.is_end[node as usize] && matched != Some(events.len()) {
                let backwards: Vec<_> = std::iter::successors(came_by[&place], |(before, _)| came_by[before]).collect();
                return Ok(Some(backwards.iter().rev().filter_map(|(_, link)| link.act).collect()));
            }
            for link in self.leaving(node) {
                let is_next = |event: u32, count: usize| events.get(count) == Some(&self.events[event]);
                let after = |event: u32| matched.filter(|&count| is_next(event, count)).map(|count| count + 1);
                let next = (link.to, link.event.map_or(matched, after));
                came_by.entry(next).or_insert_with(|| {
                    open.push(next);
                    Some((place, link))
                });
            }
        }
        Ok(None)
    }
}

/// Where the links with a key lie, among links in the order of that key.
fn stretch_of(links: &[Link], node: Node, key: impl Fn(&Link) -> Node) -> Range<usize> {
    let first = links.partition_point(|link| key(link) < node);
    first..first + links[first..].iter().take_while(|link| key(link) == node).count()
}
