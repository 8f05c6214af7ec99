//! An agent within one node of the search, and the MDDs that have been drawn for such.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::constraints::{Constraint, ConstraintTable};
use super::mdd::{Length, Mdd, MddBuilder, MddSketch};
use crate::budget::{Allowance, Budget, Limit};
use crate::fleet::path::Path;
use crate::fleet::problem::Problem;
use crate::fleet::reservations::ReservationTable;
use crate::fleet::roads::Clocks;

#[derive(Clone)]
pub(super) struct Candidate {
    /// Candidates with the same number have the same MDDs.
    pub number: u64,
    pub constraints: Vec<Constraint>,
    /// A fastest one under those.
    pub path: Arc<Path>,
}

pub(super) struct Candidates<'a> {
    pub problem: &'a Problem<'a>,
    table: ConstraintTable,
    pub builder: MddBuilder<'a>,
    /// By the candidate, and the ticks beyond its least.
    mdds: FxHashMap<(u64, u64), Arc<Mdd>>,
    pub bytes: usize,
    count: u64,
}

impl<'a> Candidates<'a> {
    pub fn new(problem: &'a Problem<'a>, budget: &'a Budget<'a>) -> Self {
        let most_nodes =
            if budget.is_open_ended() { u32::MAX as usize / 16 } else { problem.tuning.most_mdd_nodes_under_a_limit };
        let builder = MddBuilder {
            work: 0,
            most_nodes,
            clocks: Clocks::new(problem.tuning, budget),
            allowance: Allowance::new(budget),
            sketch: MddSketch::default(),
        };
        let table = ConstraintTable::new(problem.cell_count);
        Self { problem, table, builder, mdds: FxHashMap::default(), bytes: 0, count: 0 }
    }

    /// There is none if the agent would take more than `most_ticks`.
    pub fn plan(
        &mut self,
        agent: usize,
        constraints: Vec<Constraint>,
        most_ticks: u64,
        reservations: &ReservationTable,
    ) -> Result<Option<Candidate>, Limit> {
        let agent = &self.problem.agents[agent];
        self.table.replace(&constraints);
        let Some(mdd) = self.builder.draw(agent, &self.table, Length::Least(most_ticks))? else { return Ok(None) };
        self.count += 1;
        let candidate = Candidate { number: self.count, constraints, path: mdd.quietest_path(agent, reservations) };
        self.keep((candidate.number, 0), mdd);
        Ok(Some(candidate))
    }

    /// All the paths of a candidate that take up to `slack` ticks more than its own.
    pub fn mdd(&mut self, candidate: &Candidate, slack: u64) -> Result<Arc<Mdd>, Limit> {
        if let Some(known) = self.mdds.get(&(candidate.number, slack)) {
            return Ok(known.clone());
        }
        self.table.replace(&candidate.constraints);
        let agent = &self.problem.agents[candidate.path.agent];
        let drawn = self.builder.draw(agent, &self.table, Length::Exactly(candidate.path.ticks + slack))?;
        Ok(self.keep((candidate.number, slack), drawn.expect("the candidate's own path is among them")))
    }

    /// Whether some further constraints would cost a candidate time.
    pub fn is_slowed_by(&mut self, candidate: &Candidate, constraints: &[Constraint]) -> Result<bool, Limit> {
        let mdd = self.mdd(candidate, 0)?;
        self.table.replace(constraints);
        self.builder.work += mdd.nodes.len() as u64 / 8;
        Ok(!mdd.has_a_path(&self.problem.agents[candidate.path.agent], &self.table))
    }

    fn keep(&mut self, key: (u64, u64), mdd: Mdd) -> Arc<Mdd> {
        if self.bytes > self.problem.tuning.most_mdd_bytes {
            self.mdds.clear();
            self.bytes = 0;
        }
        self.bytes += mdd.bytes();
        self.mdds.entry(key).or_insert(Arc::new(mdd)).clone()
    }
}
