//! Closes the gap between a fleet's plan and its bound, from both sides, in rounds.
//!
//! Each round has some work for the improvers and some for the proofs. Work is counted and not timed, so the same fleet
//! on the same number of threads gets the same plan.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::improver::Team;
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
    pub team: Team<'a>,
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
        let team = Team::new(problem, first, budget);
        let pairs = Mutex::new(whole.and_then(|whole| Pairs::new(whole, budget)));
        Self { problem, team, provers: Mutex::new(provers), pairs, idle_rounds: 0, budget }
    }

    /// Ends once the best plan is proved fastest.
    pub fn run(&mut self) -> Result<(), Limit> {
        let mut work = self.problem.tuning.first_round;
        loop {
            let ticks = self.problem.ticks_of(&self.team.best);
            self.budget.score.note_best(ticks);
            if self.budget.score.bound() >= ticks {
                return Ok(());
            }
            self.budget.check()?;
            if work >= self.problem.tuning.shortest_spell {
                self.team.hire(self.budget);
            }
            self.round(work, ticks)?;
            self.idle_rounds = if self.problem.ticks_of(&self.team.best) < ticks { 0 } else { self.idle_rounds + 1 };
            work = self.problem.tuning.longest_round.min(2 * work);
        }
    }

    /// The work for the proofs, in a round that has so much for an improver.
    fn work_for_proofs(&self, work: u64, ticks: u64) -> u64 {
        let agents = &self.problem.agents;
        let gap_in_moves = self.problem.moves_above(ticks, self.budget);
        let is_in_reach = gap_in_moves
            <= self.problem.tuning.reach_of_a_proof + self.problem.tuning.reach_for_each_agent * agents.len() as u64;
        let is_close = self.problem.is_stepping
            && self.problem.wastes_at_most(self.problem.tuning.close_to_a_proof, ticks, self.budget);
        match self.idle_rounds {
            _ if lock(&self.provers).is_empty() => 0,
            _ if is_close => work * self.problem.tuning.most_shares,
            idle if is_in_reach => work / 4 + work * idle.min(self.problem.tuning.most_shares),
            idle if idle >= self.problem.tuning.most_shares => work,
            _ => 0,
        }
    }

    /// It takes as long on any number of threads. The proofs keep their share of all the work, as far as one thread can do it.
    fn round(&mut self, work: u64, ticks: u64) -> Result<(), Limit> {
        let (for_proofs, threads) = (self.work_for_proofs(work, ticks), self.team.size());
        let whole = work + for_proofs;
        let with_proofs = whole.min(for_proofs * threads as u64);
        self.spells(whole - with_proofs, threads, false)?;
        self.spells(with_proofs, threads - 1, true)
    }

    /// Has so many improvers, and perhaps the proofs, each do so much work. It ends early if the plan is proved fastest.
    fn spells(&mut self, mut work: u64, improvers: usize, proves: bool) -> Result<(), Limit> {
        let improvers = if Engine::Improver.is_on() { improvers } else { 0 };
        while work > 0 {
            let ticks = self.problem.ticks_of(&self.team.best);
            if self.budget.score.bound() >= ticks {
                break;
            }
            let spell = match improvers + usize::from(proves) {
                0 | 1 => work,
                _ if improvers == 1 => work.min(self.problem.tuning.longest_round),
                _ => work.min(self.team.spell),
            };
            work -= spell;
            // An improver's work takes longer than a proof's, which must not be kept waiting.
            let for_improvers = if proves { spell.div_ceil(self.problem.tuning.pace_of_a_proof) } else { spell };
            let results = self.budget.map(improvers + usize::from(proves), true, |job| match job < improvers {
                true => self.team.run(job, for_improvers).map(|()| None),
                false => self.prove(spell, ticks),
            });
            self.team.meet(improvers);
            if let Some(fastest) = results?.into_iter().flatten().next() {
                self.team.best = fastest;
            }
        }
        Ok(())
    }

    /// Raises the bound. It gives a plan if it finds one below `ceiling`, which is then the fastest.
    fn prove(&self, work: u64, ceiling: u64) -> Result<Option<Vec<Arc<Path>>>, Limit> {
        if let Some(pairs) = &mut *lock(&self.pairs) {
            pairs.run(work.div_ceil(self.problem.tuning.nodes_per_joint_node), &self.team.best)?;
        }
        let mut provers = lock(&self.provers);
        for place in (0..provers.len()).rev() {
            // Where a move is many ticks, the tree's bound creeps, and the joint search's jumps.
            let margin = if self.problem.is_stepping { 0 } else { 2 * self.problem.ticks_per_move() };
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
