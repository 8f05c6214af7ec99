//! Counts the fastest plans, as different sequences of poses and ticks.
//!
//! Two acts can end in the same pose at the same tick, and leave the level in different states. So the count is kept for
//! each set of states that some one sequence can lead to, a tick at a time.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::estimate::Estimate;
use super::game::{Game, GameAct, GameState, Transition};
use super::graph::Graph;
use super::timing::RunTiming;
use super::tuning::StateTuning;
use crate::budget::{Allowance, Budget, bytes_of_map};
use tickpath_model::plan::{Analysis, Limit};
use tickpath_model::world::{NEVER, Pose, World};

const MOST_PLANS: u64 = Analysis::MOST_PLANS;

/// For each set of states, in order, the sequences that lead to it.
type Sequences = FxHashMap<Vec<GameState>, u64>;

struct Counter<'a> {
    game: Game<'a>,
    estimate: Estimate<'a>,
    timing: Option<RunTiming<'a>>,
    /// The tick at which the fastest plans end.
    end: u64,
    /// With no clock, a fastest plan is in each of its states as early as any.
    earliest: FxHashMap<GameState, u64>,
    acts: Vec<GameAct>,
    steps: Vec<Transition>,
}

/// `ticks` is the level's answer.
pub(crate) fn count_plans(world: &World, ticks: u64, tuning: &StateTuning, budget: &Budget<'_>) -> Result<u64, Limit> {
    let graph = Graph::new(world, budget)?;
    let mut counter = Counter {
        game: Game::new(&graph, budget),
        estimate: Estimate::new(&graph, tuning, budget)?,
        timing: RunTiming::new(&graph, &world.clock, budget)?,
        end: world.start_tick + ticks,
        earliest: FxHashMap::default(),
        acts: Vec::new(),
        steps: Vec::new(),
    };
    let mut layers: BTreeMap<u64, Sequences> = BTreeMap::new();
    layers.entry(world.start_tick).or_default().insert(vec![counter.game.start], 1);
    let mut allowance = Allowance::new(budget);
    let mut total = 0;
    while let Some((tick, layer)) = layers.pop_first() {
        // A step that takes no time adds to this list, and not to a layer.
        let mut now: Vec<(Vec<GameState>, u64)> = layer.into_iter().collect();
        while let Some((states, count)) = now.pop() {
            allowance
                .step(|| bytes_of_map(&counter.earliest) + 2 * layers.values().map(bytes_of_map).sum::<usize>())?;
            counter.estimate.sharpen(&graph, budget)?;
            if tick == counter.end && states.iter().any(|&state| counter.may_end(state)) {
                total = MOST_PLANS.min(total + count);
            }
            for (ends, next) in counter.successors(&states, tick)? {
                if ends == tick {
                    now.push((next, count));
                } else {
                    let known = layers.entry(ends).or_default().entry(next).or_default();
                    *known = MOST_PLANS.min(*known + count);
                }
            }
        }
    }
    Ok(total)
}

impl Counter<'_> {
    fn may_end(&mut self, state: GameState) -> bool {
        let must_stay = self.timing.as_mut().filter(|_| self.game.world.goal.stays);
        self.game.is_won(state) && must_stay.is_none_or(|timing| timing.safe_until(state.spot, self.end) == NEVER)
    }

    /// The states that one more step leads to, with its tick, in a set for each pose and tick.
    fn successors(&mut self, states: &[GameState], tick: u64) -> Result<Vec<(u64, Vec<GameState>)>, Limit> {
        let mut next = Vec::new();
        for &state in states {
            if self.timing.is_some() || *self.earliest.entry(state).or_insert(tick) == tick {
                self.add_steps(state, tick, &mut next)?;
            }
        }
        next.retain(|&(ends, state)| {
            self.estimate.ticks(&self.game, state).is_some_and(|left| ends + left <= self.end)
        });
        let seen = |&(ends, state): &(u64, GameState)| {
            let Pose { at, facing } = self.game.graph.spot(state.spot).pose;
            (ends, at.x, at.y, facing)
        };
        next.sort_unstable_by_key(|entry| (seen(entry), entry.1));
        next.dedup();
        let alike = next.chunk_by(|one, other| seen(one) == seen(other));
        Ok(alike.map(|group| (group[0].0, group.iter().map(|&(_, state)| state).collect())).collect())
    }

    fn add_steps(&mut self, state: GameState, tick: u64, next: &mut Vec<(u64, GameState)>) -> Result<(), Limit> {
        let is_free = !self.game.graph.spot(state.spot).is_due;
        if is_free && self.timing.as_mut().is_some_and(|timing| timing.safe_until(state.spot, tick) > tick) {
            next.push((tick + 1, state));
        }
        self.game.list_acts(state, &mut self.acts);
        for &act in &self.acts {
            // This keeps out of the circles that take no time.
            if is_free && self.game.play(state, Some(act), &mut self.steps)?.is_none() {
                continue;
            }
            let is_in_time =
                |step: &Transition| self.timing.as_mut().is_none_or(|timing| timing.postponed(&[*step], tick) == tick);
            next.extend(self.game.step(state, act).filter(is_in_time).map(|step| (tick + step.ticks, step.to)));
        }
        Ok(())
    }
}
