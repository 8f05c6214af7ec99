//! The best-first search over sets of constraints.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::candidate::{Candidate, Candidates};
use super::constraints::Constraint;
use super::cover::{self, Loss};
use super::splits::{Clash, Split, Splitter};
use crate::budget::{Budget, Lease, Limit};
use crate::fleet::joint::ProofProgress;
use crate::fleet::problem::Problem;
use crate::fleet::reservations::{Conflict, ReservationTable};
use crate::host::threads::drop_in_background;
use tickpath_model::level::Minimize;

#[derive(Clone)]
struct TreeNode {
    candidates: Vec<Arc<Candidate>>,
    clashes: Vec<Clash>,
    ticks: u64,
    /// No plan under its constraints takes less.
    bound: u64,
    /// Whether the bound has the losses of its clashes in it.
    is_weighed: bool,
}

impl TreeNode {
    /// It has about one candidate that no other open node has, and keeps one more alive.
    fn bytes(&self) -> usize {
        let newest = self.candidates.iter().max_by_key(|candidate| candidate.number);
        let own = newest.map_or(0, |newest| newest.path.bytes() + size_of_val(&*newest.constraints));
        2 * (size_of::<Self>() + own + size_of_val(&*self.clashes)) + size_of_val(&*self.candidates)
    }

    fn pair(&self, clash: &Clash) -> [&Candidate; 2] {
        clash.agents.map(|agent| &*self.candidates[agent])
    }
}

pub(in crate::fleet) struct Tree<'a> {
    problem: &'a Problem<'a>,
    splitter: Splitter<'a>,
    /// That of the node at hand.
    reservations: ReservationTable,
    /// By the bound, then the fewest clashes, then the newest. Each has the bytes that it adds.
    open: BTreeMap<(u64, usize, Reverse<u64>), (TreeNode, usize)>,
    count: u64,
    open_bytes: usize,
    budget: &'a Budget<'a>,
    lease: Lease,
}

impl<'a> Tree<'a> {
    /// The agents' tasks are exact.
    pub fn new(problem: &'a Problem<'a>, budget: &'a Budget<'a>) -> Self {
        let splitter = Splitter::new(Candidates::new(problem, budget));
        let (reservations, lease) = (problem.reservations(&[]), budget.empty_lease());
        Self { problem, splitter, reservations, open: BTreeMap::new(), count: 0, open_bytes: 0, budget, lease }
    }

    /// Goes on for about so much work, in search of a plan that takes less than `ceiling`. After an error it cannot go on.
    pub fn run(&mut self, work: u64, ceiling: u64) -> Result<ProofProgress, Limit> {
        let enough = self.splitter.candidates.builder.work + work;
        if self.count == 0 {
            self.plant(ceiling)?;
        }
        while let Some(first) = self.open.first_entry().filter(|first| first.key().0 < ceiling) {
            if self.splitter.candidates.builder.work >= enough {
                return Ok(ProofProgress::NotYet(first.key().0));
            }
            let (node, bytes) = first.remove();
            self.open_bytes -= bytes;
            if node.clashes.is_empty() {
                let paths = node.candidates.iter().map(|candidate| candidate.path.clone());
                return Ok(ProofProgress::Fastest(paths.collect()));
            }
            self.budget.check_time()?;
            self.lease.resize(self.open_bytes + self.splitter.bytes() + self.reservations.bytes())?;
            self.splitter.candidates.builder.work +=
                self.problem.tuning.work_for_a_clash * (node.candidates.len() + node.clashes.len()) as u64;
            if node.is_weighed { self.expand(node, ceiling)? } else { self.weigh(node, ceiling)? }
        }
        Ok(ProofProgress::Exhausted)
    }

    fn plant(&mut self, ceiling: u64) -> Result<(), Limit> {
        self.count = 1;
        let mut root = TreeNode { candidates: Vec::new(), clashes: Vec::new(), ticks: 0, bound: 0, is_weighed: false };
        for agent in 0..self.problem.agents.len() {
            let Some(candidate) = self.splitter.candidates.plan(agent, Vec::new(), ceiling, &self.reservations)? else {
                return Ok(());
            };
            root.clashes.extend(self.clashes_of(&candidate));
            self.reservations.place(candidate.path.clone());
            root.candidates.push(Arc::new(candidate));
        }
        root.ticks = self.problem.total(root.candidates.iter().map(|candidate| candidate.path.ticks));
        self.push(TreeNode { bound: root.ticks, ..root }, ceiling);
        Ok(())
    }

    fn push(&mut self, node: TreeNode, ceiling: u64) {
        if node.bound < ceiling {
            let bytes = node.bytes();
            self.count += 1;
            self.open_bytes += bytes;
            self.open.insert((node.bound, node.clashes.len(), Reverse(self.count)), (node, bytes));
        }
    }

    /// Those with the other agents in the reservations.
    fn clashes_of(&self, candidate: &Candidate) -> Vec<Clash> {
        let mut conflicts = self.reservations.conflicts(&candidate.path);
        conflicts.sort_by_key(|conflict| (conflict.other.agent, !conflict.is_with_parked()));
        let clash = |own: &[Conflict]| Clash {
            agents: [candidate.path.agent, own[0].other.agent.into()],
            conflicts: own[..own.len().min(self.problem.tuning.most_conflicts)].into(),
            on_a_cell: Arc::default(),
        };
        conflicts.chunk_by(|one, other| one.other.agent == other.other.agent).map(clash).collect()
    }

    fn losses(&mut self, node: &TreeNode) -> Result<Vec<Loss>, Limit> {
        node.clashes.iter().map(|clash| Ok((clash.agents, self.splitter.loss(node.pair(clash), clash)?))).collect()
    }

    fn weigh(&mut self, node: TreeNode, ceiling: u64) -> Result<(), Limit> {
        let losses = if self.problem.minimize == Minimize::Sum { self.losses(&node)? } else { Vec::new() };
        let lost = cover::least_total(&losses, self.problem.tuning.most_cover_steps);
        self.push(TreeNode { bound: node.bound.max(node.ticks + lost), is_weighed: true, ..node }, ceiling);
        Ok(())
    }

    /// The split that is likely to raise the bound the most, and its agents.
    fn choose(&mut self, node: &TreeNode, ceiling: u64) -> Result<([usize; 2], Split), Limit> {
        let losses = self.losses(node)?;
        let costly = node.clashes.iter().zip(losses).filter(|&(_, (_, loss))| loss > 0);
        let worst = costly.max_by_key(|&(clash, (_, loss))| {
            let first = &clash.conflicts[0];
            (loss, first.is_with_parked(), Reverse(first.tick))
        });
        if let Some((clash, _)) = worst {
            let most_slack = if self.problem.minimize == Minimize::Sum { ceiling - node.ticks } else { ceiling };
            return Ok((clash.agents, self.splitter.widest(node.pair(clash), clash, most_slack)?));
        }
        let mut splits = Vec::new();
        for clash in &node.clashes {
            splits.push((clash.agents, self.splitter.on_a_cell(node.pair(clash), clash)?));
        }
        let (agents, split) = splits.into_iter().max_by_key(|(_, split)| split.rank()).expect("the node has a clash");
        Ok((agents, split.clone()))
    }

    fn expand(&mut self, node: TreeNode, ceiling: u64) -> Result<(), Limit> {
        node.candidates.iter().for_each(|candidate| self.reservations.place(candidate.path.clone()));
        let (agents, split) = self.choose(&node, ceiling)?;
        let mut children = Vec::new();
        for side in 0..2 {
            let Some(mut child) = self.child(&node, agents[side], &split.constraints[side], ceiling)? else { continue };
            // A path that is as fast and collides less is taken over, with no split at all.
            let (old, new) = (&node.candidates[agents[side]], child.candidates[agents[side]].path.clone());
            if new.ticks == old.path.ticks && child.clashes.len() < node.clashes.len() {
                child.candidates[agents[side]] = Arc::new(Candidate { path: new, ..Candidate::clone(old) });
                self.push(child, ceiling);
                return Ok(());
            }
            // The other branch has every plan in which the other agent ends later.
            if let [Constraint::EndingBy(tick)] = split.constraints[1 - side][..] {
                Arc::make_mut(&mut child.candidates[agents[1 - side]]).constraints.push(Constraint::EndingAfter(tick));
            }
            children.push(child);
        }
        children.into_iter().for_each(|child| self.push(child, ceiling));
        Ok(())
    }

    fn child(
        &mut self,
        node: &TreeNode,
        agent: usize,
        constraints: &[Constraint],
        ceiling: u64,
    ) -> Result<Option<TreeNode>, Limit> {
        let old = &node.candidates[agent];
        let of_the_others = if self.problem.minimize == Minimize::Sum { node.ticks - old.path.ticks } else { 0 };
        let constraints = [&old.constraints, constraints].concat();
        let most_ticks = ceiling - 1 - of_the_others;
        let Some(candidate) = self.splitter.candidates.plan(agent, constraints, most_ticks, &self.reservations)? else {
            return Ok(None);
        };
        let kept = node.clashes.iter().filter(|clash| !clash.agents.contains(&agent)).cloned();
        let clashes = kept.chain(self.clashes_of(&candidate)).collect();
        let mut candidates = node.candidates.clone();
        candidates[agent] = Arc::new(candidate);
        let ticks = self.problem.total(candidates.iter().map(|candidate| candidate.path.ticks));
        Ok(Some(TreeNode { candidates, clashes, ticks, bound: node.bound.max(ticks), is_weighed: false }))
    }
}

impl Drop for Tree<'_> {
    fn drop(&mut self) {
        drop_in_background(self.open.len() * self.problem.agents.len(), std::mem::take(&mut self.open));
    }
}
