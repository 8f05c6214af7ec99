//! The best-first search over sets of bans.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::bans::Ban;
use super::cover::{self, Loss};
use super::legs::{Leg, Legs};
use super::splits::{Clash, Split, Splitter};
use crate::budget::{Budget, Lease};
use crate::fleet::joint::Ending;
use crate::fleet::problem::Problem;
use crate::fleet::traffic::{Collision, Traffic};
use crate::store::drop_in_background;
use tickpath_model::level::Minimize;
use tickpath_model::plan::Limit;
use tickpath_model::world::NEVER;

/// A clash keeps so many collisions, the earliest first.
const MOST_COLLISIONS: usize = 6;
/// The work of looking at one agent or clash of a node.
const WORK_FOR_A_CLASH: u64 = 4;

#[derive(Clone)]
struct Node {
    legs: Vec<Arc<Leg>>,
    clashes: Vec<Clash>,
    ticks: u64,
    /// No plan under its bans takes less.
    bound: u64,
    /// Whether the bound has the losses of its clashes in it.
    is_weighed: bool,
}

impl Node {
    fn pair(&self, clash: &Clash) -> [&Leg; 2] {
        clash.agents.map(|agent| &*self.legs[agent])
    }
}

pub(in crate::fleet) struct Tree<'a> {
    problem: &'a Problem<'a>,
    splitter: Splitter<'a>,
    /// That of the node at hand.
    traffic: Traffic,
    /// By the bound, then the fewest clashes, then the newest. Each has the bytes that it adds.
    open: BTreeMap<(u64, usize, Reverse<u64>), (Node, usize)>,
    count: u64,
    open_bytes: usize,
    budget: &'a Budget<'a>,
    lease: Lease,
}

impl<'a> Tree<'a> {
    /// The agents' tasks are exact.
    pub fn new(problem: &'a Problem<'a>, budget: &'a Budget<'a>) -> Self {
        let splitter = Splitter::new(Legs::new(problem, budget));
        let (traffic, lease) = (problem.traffic(&[]), budget.empty_lease());
        Self { problem, splitter, traffic, open: BTreeMap::new(), count: 0, open_bytes: 0, budget, lease }
    }

    /// Goes on for about so much work, in search of a plan that takes less than `ceiling`. After an error it cannot go on.
    pub fn run(&mut self, work: u64, ceiling: u64) -> Result<Ending, Limit> {
        let enough = self.splitter.legs.drafter.work + work;
        if self.count == 0 {
            self.plant(ceiling)?;
        }
        while let Some(first) = self.open.first_entry().filter(|first| first.key().0 < ceiling) {
            if self.splitter.legs.drafter.work >= enough {
                return Ok(Ending::NotYet(first.key().0));
            }
            let (node, bytes) = first.remove();
            self.open_bytes -= bytes;
            if node.clashes.is_empty() {
                return Ok(Ending::Fastest(node.legs.iter().map(|leg| leg.path.clone()).collect()));
            }
            self.budget.check_time()?;
            self.lease.resize(self.open_bytes + self.splitter.bytes() + self.traffic.bytes())?;
            self.splitter.legs.drafter.work += WORK_FOR_A_CLASH * (node.legs.len() + node.clashes.len()) as u64;
            if node.is_weighed { self.expand(node, ceiling)? } else { self.weigh(node, ceiling)? }
        }
        Ok(Ending::Exhausted)
    }

    fn plant(&mut self, ceiling: u64) -> Result<(), Limit> {
        self.count = 1;
        let mut root = Node { legs: Vec::new(), clashes: Vec::new(), ticks: 0, bound: 0, is_weighed: false };
        for agent in 0..self.problem.agents.len() {
            let Some(leg) = self.splitter.legs.plan(agent, Vec::new(), ceiling, &self.traffic)? else { return Ok(()) };
            root.clashes.extend(self.clashes_of(&leg));
            self.traffic.place(leg.path.clone());
            root.legs.push(Arc::new(leg));
        }
        root.ticks = self.problem.total(root.legs.iter().map(|leg| leg.path.ticks));
        self.push(Node { bound: root.ticks, ..root }, ceiling);
        Ok(())
    }

    fn push(&mut self, node: Node, ceiling: u64) {
        if node.bound < ceiling {
            // A node has about one leg that no other open node has, and keeps one more alive.
            let own_leg = node
                .legs
                .iter()
                .max_by_key(|leg| leg.number)
                .map_or(0, |leg| leg.path.bytes() + size_of_val(&*leg.bans));
            let bytes = 2 * (size_of::<Node>() + own_leg) + size_of_val(&*node.legs) + 2 * size_of_val(&*node.clashes);
            self.count += 1;
            self.open_bytes += bytes;
            self.open.insert((node.bound, node.clashes.len(), Reverse(self.count)), (node, bytes));
        }
    }

    /// Those with the other agents in the traffic.
    fn clashes_of(&self, leg: &Leg) -> Vec<Clash> {
        let mut collisions = self.traffic.collisions(&leg.path);
        let is_with_a_parked_one = |collision: &Collision| collision.own.to.max(collision.other.to) == NEVER;
        collisions.sort_by_key(|collision| (collision.other.agent, !is_with_a_parked_one(collision)));
        let clash = |own: &[Collision]| Clash {
            agents: [leg.path.agent, own[0].other.agent.into()],
            collisions: own[..own.len().min(MOST_COLLISIONS)].into(),
        };
        collisions.chunk_by(|one, other| one.other.agent == other.other.agent).map(clash).collect()
    }

    fn losses(&mut self, node: &Node) -> Result<Vec<Loss>, Limit> {
        node.clashes.iter().map(|clash| Ok((clash.agents, self.splitter.loss(node.pair(clash), clash)?))).collect()
    }

    fn weigh(&mut self, node: Node, ceiling: u64) -> Result<(), Limit> {
        let lost = if self.problem.minimize == Minimize::Sum { cover::least_total(&self.losses(&node)?) } else { 0 };
        self.push(Node { bound: node.bound.max(node.ticks + lost), is_weighed: true, ..node }, ceiling);
        Ok(())
    }

    /// The split that is likely to raise the bound the most, and its agents.
    fn choose(&mut self, node: &Node, ceiling: u64) -> Result<([usize; 2], Split), Limit> {
        let losses = self.losses(node)?;
        let has_parked = |clash: &Clash| clash.collisions[0].own.to.max(clash.collisions[0].other.to) == NEVER;
        let rank = |(clash, (_, loss)): &(&Clash, Loss)| (*loss, has_parked(clash), Reverse(clash.collisions[0].tick));
        if let Some((clash, _)) = node.clashes.iter().zip(losses).filter(|(_, (_, loss))| *loss > 0).max_by_key(rank) {
            let most_slack = if self.problem.minimize == Minimize::Sum { ceiling - node.ticks } else { ceiling };
            return Ok((clash.agents, self.splitter.widest(node.pair(clash), clash, most_slack)?));
        }
        let mut splits = Vec::new();
        for clash in &node.clashes {
            splits.push((clash.agents, self.splitter.on_a_cell(node.pair(clash), clash)?));
        }
        Ok(splits
            .into_iter()
            .max_by_key(|(_, split)| (split.slowed, split.is_about_parking()))
            .expect("the node has a clash"))
    }

    fn expand(&mut self, node: Node, ceiling: u64) -> Result<(), Limit> {
        node.legs.iter().for_each(|leg| self.traffic.place(leg.path.clone()));
        let (agents, split) = self.choose(&node, ceiling)?;
        let mut children = Vec::new();
        for side in 0..2 {
            let Some(mut child) = self.child(&node, agents[side], &split.bans[side], ceiling)? else { continue };
            // A path that is as fast and collides less is taken over, with no split at all.
            let (old, new) = (&node.legs[agents[side]], child.legs[agents[side]].path.clone());
            if new.ticks == old.path.ticks && child.clashes.len() < node.clashes.len() {
                child.legs[agents[side]] = Arc::new(Leg { path: new, ..Leg::clone(old) });
                self.push(child, ceiling);
                return Ok(());
            }
            // The other branch has every plan in which the other agent ends later.
            if let [Ban::EndingBy(tick)] = split.bans[1 - side][..] {
                Arc::make_mut(&mut child.legs[agents[1 - side]]).bans.push(Ban::EndingAfter(tick));
            }
            children.push(child);
        }
        children.into_iter().for_each(|child| self.push(child, ceiling));
        Ok(())
    }

    fn child(&mut self, node: &Node, agent: usize, bans: &[Ban], ceiling: u64) -> Result<Option<Node>, Limit> {
        let old = &node.legs[agent];
        let of_the_others = if self.problem.minimize == Minimize::Sum { node.ticks - old.path.ticks } else { 0 };
        let bans = [&old.bans, bans].concat();
        let Some(leg) = self.splitter.legs.plan(agent, bans, ceiling - 1 - of_the_others, &self.traffic)? else {
            return Ok(None);
        };
        let kept = node.clashes.iter().filter(|clash| !clash.agents.contains(&agent)).cloned();
        let clashes = kept.chain(self.clashes_of(&leg)).collect();
        let mut legs = node.legs.clone();
        legs[agent] = Arc::new(leg);
        let ticks = self.problem.total(legs.iter().map(|leg| leg.path.ticks));
        Ok(Some(Node { legs, clashes, ticks, bound: node.bound.max(ticks), is_weighed: false }))
    }
}

impl Drop for Tree<'_> {
    fn drop(&mut self) {
        drop_in_background(self.open.len() * self.problem.agents.len(), std::mem::take(&mut self.open));
    }
}
