//! Closes the gap between a fleet's plan and its bound, from both sides, in rounds.
//!
//! Each round has some work for the improvers and some for the proofs. Work is counted and not timed, so the same fleet
//! on the same number of threads gets the same plan.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::improver::Improver;
use super::joint::{Joint, ProofProgress};
use super::path::Path;
use super::problem::Problem;
use super::proof::{Pairs, Tree};
use crate::budget::{Budget, Limit};
use crate::engine::Engine;

enum Prover<'a> {
    Tree(Box<Tree<'a>>),
    Joint(Box<Joint<'a>>),
}

pub(super) struct Rounds<'a> {
    problem: &'a Problem<'a>,
    pub best: Vec<Arc<Path>>,
    /// The first has the best plan.
    improvers: Vec<Mutex<Improver<'a>>>,
    /// Each with the bound that it has proved.
    provers: Mutex<Vec<(Prover<'a>, u64)>>,
    pairs: Mutex<Option<Pairs<'a>>>,
    idle_rounds: u64,
    budget: &'a Budget<'a>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Rounds<'a> {
    /// `whole` is the same fleet with every order of its items, if there is to be a proof.
    pub fn new(
        problem: &'a Problem<'a>,
        whole: Option<&'a Problem<'a>>,
        first: Vec<Arc<Path>>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let all: Vec<usize> = (0..problem.agents.len()).collect();
        let mut provers = Vec::new();
        if let Some(whole) = whole.filter(|_| Engine::Conflicts.is_on()) {
            provers.push((Prover::Tree(Box::new(Tree::new(whole, budget))), 0));
        }
        if let Some(whole) = whole.filter(|whole| whole.suits_a_joint_search() && Engine::Joint.is_on()) {
            provers.push((Prover::Joint(Box::new(Joint::new(whole, &all, budget))), 0));
        }
        let improvers = vec![Mutex::new(Improver::new(problem, &first, 0, budget))];
        let pairs = Mutex::new(whole.and_then(|whole| Pairs::new(whole, budget)));
        Self { problem, best: first, improvers, provers: Mutex::new(provers), pairs, idle_rounds: 0, budget }
    }

    /// Ends once the best plan is proved fastest.
    pub fn run(&mut self) -> Result<(), Limit> {
        let mut work = self.problem.tuning.first_round;
        loop {
            let ticks = self.problem.ticks_of(&self.best);
            self.budget.score.note_best(ticks);
            if self.budget.score.bound() >= ticks {
                return Ok(());
            }
            self.budget.check()?;
            if work == self.problem.tuning.longest_round {
                self.hire();
            }
            self.round(work, ticks)?;
            self.idle_rounds = if self.problem.ticks_of(&self.best) < ticks { 0 } else { self.idle_rounds + 1 };
            work = self.problem.tuning.longest_round.min(2 * work);
        }
    }

    /// Gives each thread an improver.
    fn hire(&mut self) {
        for seed in self.improvers.len()..self.budget.threads() {
            self.improvers.push(Mutex::new(Improver::new(self.problem, &self.best, seed as u64, self.budget)));
        }
    }

    fn ticks_per_move(&self) -> u64 {
        let paths = || self.problem.agents.iter().map(|agent| &agent.alone);
        let steps: usize = paths().map(|path| path.steps.len()).sum();
        (paths().map(|path| path.ticks).sum::<u64>() / steps.max(1) as u64).max(1)
    }

    /// The work for the proofs, in a round that has so much for an improver.
    fn work_for_proofs(&self, work: u64, ticks: u64) -> u64 {
        let agents = &self.problem.agents;
        let gap_in_moves = (ticks - self.budget.score.bound()) / self.ticks_per_move();
        let is_in_reach = gap_in_moves
            <= self.problem.tuning.reach_of_a_proof + self.problem.tuning.reach_for_each_agent * agents.len() as u64;
        match self.idle_rounds {
            _ if lock(&self.provers).is_empty() => 0,
            idle if is_in_reach => work / 4 + work * idle.min(self.problem.tuning.most_shares),
            idle if idle >= self.problem.tuning.most_shares => work,
            _ => 0,
        }
    }

    fn round(&mut self, work: u64, ticks: u64) -> Result<(), Limit> {
        let for_proofs = self.work_for_proofs(work, ticks);
        let is_shared = self.improvers.len() > 1;
        // On several threads, the proofs have one to themselves.
        let improving =
            if Engine::Improver.is_on() { self.improvers.len() - usize::from(is_shared && for_proofs > 0) } else { 0 };
        let for_each_improver = if is_shared { work.max(for_proofs / 2) } else { work };
        let results = self.budget.map(improving + 1, is_shared, |job| match self.improvers[..improving].get(job) {
            Some(improver) => lock(improver).run(for_each_improver).map(|()| None),
            None => self.prove(if is_shared && for_proofs > 0 { for_proofs.max(work) } else { for_proofs }, ticks),
        });
        self.gather();
        if let Some(fastest) = results?.into_iter().flatten().next() {
            self.best = fastest;
        }
        Ok(())
    }

    /// Brings what the improvers have found together.
    fn gather(&mut self) {
        let mut first = lock(&self.improvers[0]);
        first.changes.clear();
        for other in &self.improvers[1..] {
            lock(other).changes.drain(..).for_each(|change| first.adopt(&change));
        }
        self.best = first.paths();
        self.improvers[1..].iter().for_each(|other| lock(other).follow(&self.best));
    }

    /// Raises the bound. It gives a plan if it finds one below `ceiling`, which is then the fastest.
    fn prove(&self, work: u64, ceiling: u64) -> Result<Option<Vec<Arc<Path>>>, Limit> {
        if let Some(pairs) = &mut *lock(&self.pairs) {
            pairs.run(work.div_ceil(self.problem.tuning.nodes_per_joint_node), &self.best)?;
        }
        let mut provers = lock(&self.provers);
        for place in (0..provers.len()).rev().filter(|_| work > 0) {
            // Where a move is many ticks, the tree's bound creeps, and the joint search's jumps.
            let margin = if self.problem.is_stepping { 0 } else { 2 * self.ticks_per_move() };
            let tree_leads = provers[0].1 >= provers[provers.len() - 1].1 + margin && !self.problem.is_cramped();
            let trails = provers.len() > 1 && tree_leads != (place == 0);
            let work = if trails { work.div_ceil(self.problem.tuning.lead_over_a_trailing_proof) } else { work };
            let (engine, ending) = match &mut provers[place].0 {
                Prover::Tree(tree) => (Engine::Conflicts, tree.run(work, ceiling)),
                Prover::Joint(joint) => {
                    (Engine::Joint, joint.run(work.div_ceil(self.problem.tuning.nodes_per_joint_node), ceiling))
                }
            };
            engine.note_run();
            match ending {
                Ok(ProofProgress::NotYet(bound)) => {
                    provers[place].1 = bound;
                    self.budget.score.raise_bound(bound);
                }
                Ok(ProofProgress::Exhausted) => {
                    self.budget.score.raise_bound(ceiling);
                    break;
                }
                Ok(ProofProgress::Fastest(paths)) => {
                    self.budget.score.raise_bound(self.problem.ticks_of(&paths));
                    return Ok(Some(paths));
                }
                // The other proof may need less, and the plan can still be improved until its limit.
                Err(Limit::Memory) if provers.len() > 1 || !self.budget.is_open_ended() => _ = provers.remove(place),
                Err(limit) => return Err(limit),
            }
        }
        Ok(None)
    }
}
