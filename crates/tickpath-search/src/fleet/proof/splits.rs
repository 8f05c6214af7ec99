//! What two agents that collide must lose, and how to split the search so that they no longer do.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Candidates};
use super::constraints::Constraint;
use super::mdd::Mdd;
use super::mutex;
use crate::budget::{Limit, bytes_of_map};
use crate::fleet::path::{Hold, PathAct, PathStep};
use crate::fleet::reservations::Conflict;
use crate::fleet::tuning::FleetTuning;
use crate::store::once;
use tickpath_model::world::NEVER;

/// Two agents that collide, with their first few conflicts. `own` is the first agent's hold in each.
#[derive(Clone)]
pub(super) struct Clash {
    pub agents: [usize; 2],
    pub conflicts: Arc<[Conflict]>,
    /// The best split on one of those, once it is known. The nodes that have the clash share it.
    pub on_a_cell: Arc<OnceLock<Split>>,
}

/// Constraints for each of two agents. Every plan keeps those of one.
#[derive(Clone)]
pub(super) struct Split {
    pub constraints: [Vec<Constraint>; 2],
    /// How many of the two lose time by theirs.
    pub slowed: usize,
}

impl Split {
    /// The higher, the more it is likely to raise the bound.
    pub fn rank(&self) -> (usize, bool) {
        (self.slowed, self.is_about_parking())
    }

    fn is_about_parking(&self) -> bool {
        self.constraints.iter().any(|constraints| matches!(constraints[..], [Constraint::EndingBy(_)]))
    }
}

pub(super) struct Splitter<'a> {
    pub candidates: Candidates<'a>,
    tuning: &'a FleetTuning,
    /// By the numbers of two candidates.
    losses: FxHashMap<[u64; 2], u64>,
}

impl<'a> Splitter<'a> {
    pub fn new(candidates: Candidates<'a>) -> Self {
        Self { tuning: candidates.problem.tuning, candidates, losses: FxHashMap::default() }
    }

    pub fn bytes(&self) -> usize {
        self.candidates.bytes + bytes_of_map(&self.losses)
    }

    /// A lower bound on the ticks that two candidates lose between them, if they are not to collide.
    pub fn loss(&mut self, pair: [&Candidate; 2], clash: &Clash) -> Result<u64, Limit> {
        let key = [pair[0].number.min(pair[1].number), pair[0].number.max(pair[1].number)];
        if let Some(&known) = self.losses.get(&key) {
            return Ok(known);
        }
        let problem = self.candidates.problem;
        let mut loss = if problem.is_stepping { self.loss_by_mutex(pair)? } else { 0 };
        if loss == 0 && !problem.is_classic {
            loss = u64::from(self.on_a_cell(pair, clash)?.slowed == 2);
        }
        if self.losses.len() >= self.tuning.most_losses_kept {
            self.losses.clear();
        }
        self.losses.insert(key, loss);
        Ok(loss)
    }

    fn loss_by_mutex(&mut self, pair: [&Candidate; 2]) -> Result<u64, Limit> {
        for loss in 0..self.tuning.most_loss {
            if self.by_mutex(pair, [loss; 2])?.is_some() {
                continue;
            }
            if loss == 0 || loss > self.tuning.most_loss_to_share {
                return Ok(loss);
            }
            for share in 0..=loss {
                if self.by_mutex(pair, [share, loss - share])?.is_none() {
                    return Ok(loss);
                }
            }
        }
        Ok(self.tuning.most_loss)
    }

    /// Constraints that make one candidate lose more than its slack, if it is proved that one must.
    fn by_mutex(&mut self, pair: [&Candidate; 2], slack: [u64; 2]) -> Result<Option<[Vec<Constraint>; 2]>, Limit> {
        let mdds = [self.candidates.mdd(pair[0], slack[0])?, self.candidates.mdd(pair[1], slack[1])?];
        let is_too_wide = |mdd: &Mdd| slack != [0; 2] && mdd.nodes.len() > self.tuning.most_nodes_to_widen;
        if mdds.iter().any(|mdd| !mdd.is_layered || is_too_wide(mdd)) {
            return Ok(None);
        }
        let roads = self.candidates.problem.agents[0].roads;
        Ok(mutex::split([&mdds[0], &mdds[1]], roads, &mut self.candidates.builder.work))
    }

    /// The split that costs two candidates the most, for a pair that has a loss. Neither need lose more than `most_slack`.
    pub fn widest(&mut self, pair: [&Candidate; 2], clash: &Clash, most_slack: u64) -> Result<Split, Limit> {
        let plain = self.on_a_cell(pair, clash)?.clone();
        if !self.candidates.problem.is_stepping || (plain.is_about_parking() && plain.slowed == 2) {
            return Ok(plain);
        }
        let Some(mut constraints) = self.by_mutex(pair, [0; 2])? else { return Ok(plain) };
        let mut slack = [0; 2];
        for sides in [[1, 1], [1, 0], [0, 1]] {
            let mut stride = 1;
            loop {
                let wider = [0, 1].map(|side| slack[side] + stride * sides[side]);
                let is_of_use = wider[0].max(wider[1]) <= most_slack;
                match if is_of_use { self.by_mutex(pair, wider)? } else { None } {
                    Some(stronger) => (constraints, slack, stride) = (stronger, wider, 2 * stride),
                    None if stride > 1 => stride = 1,
                    None => break,
                }
            }
        }
        Ok(Split { constraints, slowed: 2 })
    }

    /// The best split on one of a clash's own conflicts.
    pub fn on_a_cell<'c>(&mut self, pair: [&Candidate; 2], clash: &'c Clash) -> Result<&'c Split, Limit> {
        once(&clash.on_a_cell, || self.best_on_a_cell(pair, clash))
    }

    fn best_on_a_cell(&mut self, pair: [&Candidate; 2], clash: &Clash) -> Result<Split, Limit> {
        let mut best: Option<Split> = None;
        for conflict in clash.conflicts.iter() {
            let constraints = self.constraints_for(conflict, pair);
            let slowed = usize::from(self.candidates.is_slowed_by(pair[0], &constraints[0])?)
                + usize::from(self.candidates.is_slowed_by(pair[1], &constraints[1])?);
            let split = Split { constraints, slowed };
            if best.as_ref().is_none_or(|best| split.rank() > best.rank()) {
                best = Some(split);
            }
        }
        Ok(best.expect("a clash has a conflict"))
    }

    fn constraints_for(&self, conflict: &Conflict, pair: [&Candidate; 2]) -> [Vec<Constraint>; 2] {
        let problem = self.candidates.problem;
        let holds = [conflict.own, conflict.other];
        let cell = conflict.own.cell;
        if conflict.is_trade {
            return pair.map(|candidate| match candidate.path.step_at(conflict.tick) {
                Some(PathStep { act: PathAct::Move(motion), pose, begins, .. }) => {
                    vec![Constraint::Move { motion, to: pose, tick: begins }]
                }
                _ => unreachable!("to trade places is to move"),
            });
        }
        // One that has parked must end later, or else the other must keep off its cell for good.
        for parked in 0..2 {
            let (own, Hold { from, to, .. }) = (&pair[parked].path, holds[1 - parked]);
            let last_too_near = if to == NEVER { from.max(own.ticks) } else { to + problem.gap };
            if holds[parked].to == NEVER
                && last_too_near >= own.ticks
                && problem.agents[own.agent].task.parking.contains(&cell)
            {
                let keep_off = Constraint::Cell { cell, from: last_too_near.saturating_sub(problem.gap), to: NEVER };
                let mut constraints = [vec![Constraint::EndingBy(last_too_near)], vec![keep_off]];
                constraints.rotate_left(parked);
                return constraints;
            }
        }
        // Any two holds within one gap's length collide. The latest that these two share puts either off for as long as it must.
        let last_shared = conflict.own.to.min(conflict.other.to);
        let from = if last_shared == NEVER { conflict.tick } else { last_shared };
        [0; 2].map(|_| vec![Constraint::Cell { cell, from, to: from + problem.gap }])
    }
}
