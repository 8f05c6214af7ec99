//! An agent within one node of the search, and the diagrams that have been drawn for such.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bans::{Ban, Banned};
use super::diagram::{Diagram, Drafter, Length};
use crate::budget::{Allowance, Budget};
use crate::fleet::path::Path;
use crate::fleet::problem::Problem;
use crate::fleet::traffic::Traffic;
use tickpath_model::plan::Limit;

/// Beyond this, all diagrams are forgotten, and drawn again as they are needed.
const MOST_BYTES: usize = 96 << 20;
/// A search that has a limit does not spend it on a larger diagram, since the plan could be improved meanwhile.
const MOST_NODES_UNDER_A_LIMIT: usize = 1 << 19;

#[derive(Clone)]
pub(super) struct Leg {
    /// Legs with the same number have the same diagrams.
    pub number: u64,
    pub bans: Vec<Ban>,
    /// A fastest one under those.
    pub path: Arc<Path>,
}

pub(super) struct Legs<'a> {
    pub problem: &'a Problem<'a>,
    banned: Banned,
    pub drafter: Drafter<'a>,
    /// By the leg, and the ticks beyond its least.
    diagrams: FxHashMap<(u64, u64), Arc<Diagram>>,
    pub bytes: usize,
    count: u64,
}

impl<'a> Legs<'a> {
    pub fn new(problem: &'a Problem<'a>, budget: &'a Budget<'a>) -> Self {
        let most_nodes = if budget.is_open_ended() { u32::MAX as usize / 16 } else { MOST_NODES_UNDER_A_LIMIT };
        let drafter = Drafter { work: 0, most_nodes, allowance: Allowance::new(budget) };
        Self {
            problem,
            banned: Banned::new(problem.cell_count),
            drafter,
            diagrams: FxHashMap::default(),
            bytes: 0,
            count: 0,
        }
    }

    /// There is none if the agent would take more than `most_ticks`.
    pub fn plan(
        &mut self,
        agent: usize,
        bans: Vec<Ban>,
        most_ticks: u64,
        traffic: &Traffic,
    ) -> Result<Option<Leg>, Limit> {
        let agent = &self.problem.agents[agent];
        self.banned.replace(&bans);
        let Some(diagram) = self.drafter.draw(agent, &self.banned, Length::Least(most_ticks))? else { return Ok(None) };
        self.count += 1;
        let leg = Leg { number: self.count, bans, path: diagram.quietest_path(agent, traffic) };
        self.keep((leg.number, 0), diagram);
        Ok(Some(leg))
    }

    /// All the paths of a leg that take up to `slack` ticks more than its own.
    pub fn diagram(&mut self, leg: &Leg, slack: u64) -> Result<Arc<Diagram>, Limit> {
        if let Some(known) = self.diagrams.get(&(leg.number, slack)) {
            return Ok(known.clone());
        }
        self.banned.replace(&leg.bans);
        let drawn = self.drafter.draw(
            &self.problem.agents[leg.path.agent],
            &self.banned,
            Length::Exactly(leg.path.ticks + slack),
        )?;
        Ok(self.keep((leg.number, slack), drawn.expect("the leg's own path is among them")))
    }

    /// Whether some further bans would cost a leg time.
    pub fn is_slowed_by(&mut self, leg: &Leg, bans: &[Ban]) -> Result<bool, Limit> {
        let diagram = self.diagram(leg, 0)?;
        self.banned.replace(bans);
        self.drafter.work += diagram.nodes.len() as u64 / 8;
        Ok(!diagram.has_a_path(&self.problem.agents[leg.path.agent], &self.banned))
    }

    fn keep(&mut self, key: (u64, u64), diagram: Diagram) -> Arc<Diagram> {
        if self.bytes > MOST_BYTES {
            self.diagrams.clear();
            self.bytes = 0;
        }
        self.bytes += diagram.bytes();
        self.diagrams.entry(key).or_insert(Arc::new(diagram)).clone()
    }
}
