//! A bound from each two agents that are in each other's way, searched together as if the others were not there.
//!
//! The tree finds what a pair loses a tick at a time, which is slow where ticks are fine or ways are long.

use std::sync::Arc;

use super::cover::{Loss, least_total};
use crate::budget::{Budget, Limit};
use crate::engine::Engine;
use crate::fleet::joint::{Joint, ProofProgress};
use crate::fleet::path::Path;
use crate::fleet::problem::Problem;
use tickpath_model::level::Minimize;

pub(in crate::fleet) struct Pairs<'a> {
    problem: &'a Problem<'a>,
    /// Those whose loss is not settled, each with what it loses at least. They take turns.
    open: Vec<Loss>,
    settled: Vec<Loss>,
    /// The nodes of the next turn. A search is begun afresh each time, so these double.
    nodes: u64,
    /// The nodes that it may still spend.
    credit: u64,
    budget: &'a Budget<'a>,
}

impl<'a> Pairs<'a> {
    /// There are none where the tree is quick, or where a pair is the whole fleet.
    pub fn new(problem: &'a Problem<'a>, budget: &'a Budget<'a>) -> Option<Self> {
        let suits =
            || !problem.is_stepping && (3..=problem.tuning.most_agents_in_pairs).contains(&problem.agents.len());
        if problem.minimize != Minimize::Sum || !Engine::Pairs.is_chosen(suits) {
            return None;
        }
        let alone: Vec<Arc<Path>> = problem.agents.iter().map(|agent| agent.alone.clone()).collect();
        let reservations = problem.reservations(&alone);
        let conflicts = alone.iter().flat_map(|path| reservations.conflicts(path));
        let pairs = conflicts.map(|conflict| [conflict.own.agent, conflict.other.agent].map(usize::from));
        let mut open: Vec<Loss> = pairs.filter(|[one, other]| one < other).map(|pair| (pair, 0)).collect();
        open.sort_unstable();
        open.dedup();
        Some(Self { problem, open, settled: Vec::new(), nodes: problem.tuning.first_round, credit: 0, budget })
    }

    /// Raises the bound, by about so many nodes on average. No pair loses more than it does in `best`.
    pub fn run(&mut self, nodes: u64, best: &[Arc<Path>]) -> Result<(), Limit> {
        let problem = self.problem;
        self.credit += nodes;
        let cost = self.nodes * self.open.len() as u64;
        if cost == 0 || cost > self.credit || self.nodes > problem.tuning.most_nodes_for_a_pair {
            return Ok(());
        }
        Engine::Pairs.note_run();
        self.credit -= cost;
        for (pair, loss) in std::mem::take(&mut self.open) {
            let least: u64 = pair.iter().map(|&agent| problem.agents[agent].least).sum();
            let ceiling = pair.iter().map(|&agent| best[agent].ticks).sum();
            match Joint::new(problem, &pair, self.budget).run(self.nodes, ceiling) {
                Ok(ProofProgress::NotYet(bound)) => self.open.push((pair, loss.max(bound - least))),
                Ok(ProofProgress::Exhausted) => self.settled.push((pair, ceiling - least)),
                Ok(ProofProgress::Fastest(paths)) => self.settled.push((pair, problem.ticks_of(&paths) - least)),
                Err(Limit::Memory) => self.settled.push((pair, loss)),
                Err(limit) => return Err(limit),
            }
        }
        self.nodes *= 2;
        let losses = [&self.settled[..], &self.open].concat();
        let least: u64 = problem.agents.iter().map(|agent| agent.least).sum();
        self.budget.score.raise_bound(least + least_total(&losses, problem.tuning.most_cover_steps));
        Ok(())
    }
}
