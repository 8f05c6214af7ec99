//! The quickest way to get stuck: a legal beginning after which the level cannot be finished, even with no clock.
//!
//! States are visited earliest first, and each is asked whether it is still live. That is a greedy search for the end, or
//! for any state that is known to be live. Most moves can be taken back, so it is mostly one step long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::best_first::{Quest, StateNode, StateSearch};
use super::estimate::Estimate;
use super::game::{Game, GameState, Transition};
use super::graph::Graph;
use super::to_plan::to_plan;
use super::tuning::StateTuning;
use crate::budget::{Allowance, Budget, bytes_of_map};
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::{Clock, Rules, World};

struct Stuck<'a> {
    estimate: Estimate<'a>,
    is_live: FxHashMap<GameState, bool>,
    allowance: Allowance<'a>,
}

impl Quest for Stuck<'_> {
    fn ends_at(&mut self, _: &Game<'_>, node: &StateNode) -> bool {
        self.is_live.get(&node.state) == Some(&false)
    }

    /// What follows the first step is forced, so all is lost with that one.
    fn cuts_short(&mut self, game: &mut Game<'_>, steps: &[Transition], end: Option<GameState>) -> Result<bool, Limit> {
        let is_lost = !end.map_or(Ok(false), |end| self.can_finish(game, end))?;
        if let Some(first) = steps.first().filter(|_| is_lost) {
            self.is_live.insert(first.to, false);
        }
        Ok(is_lost)
    }
}

impl Stuck<'_> {
    /// For a state in which the body is free.
    fn can_finish(&mut self, game: &mut Game<'_>, from: GameState) -> Result<bool, Limit> {
        if let Some(&known) = self.is_live.get(&from) {
            return Ok(known);
        }
        let mut came_from: FxHashMap<GameState, Option<GameState>> = [(from, None)].into_iter().collect();
        let mut open = BinaryHeap::from([(Reverse(0), from)]);
        let (mut acts, mut steps) = (Vec::new(), Vec::new());
        while let Some((_, state)) = open.pop() {
            self.allowance.step(|| bytes_of_map(&self.is_live) + 2 * bytes_of_map(&came_from))?;
            self.estimate.sharpen(game.graph, self.allowance.budget)?;
            let mut is_live = game.is_won(state);
            game.list_acts(state, &mut acts);
            for &act in &acts {
                let Some(next) = game.play(state, Some(act), &mut steps)? else { continue };
                if let Some(&known) = self.is_live.get(&next) {
                    is_live |= known;
                } else if !came_from.contains_key(&next)
                    && let Some(left) = self.estimate.ticks(game, next)
                {
                    came_from.insert(next, Some(state));
                    open.push((Reverse(left), next));
                }
            }
            if is_live {
                let way = std::iter::successors(Some(state), |state| came_from[state]);
                self.is_live.extend(way.map(|state| (state, true)));
                return Ok(true);
            }
        }
        self.is_live.extend(came_from.into_keys().map(|state| (state, false)));
        Ok(false)
    }
}

/// `is_solvable` is whether the level can be finished without its clock.
pub(crate) fn dead_end(
    world: &World,
    is_solvable: bool,
    tuning: &StateTuning,
    budget: &Budget<'_>,
) -> Result<Option<Plan>, Limit> {
    let graph = Graph::new(world, budget)?;
    let mut game = Game::new(&graph, budget);
    if !is_solvable {
        return Ok(Some(to_plan(&game, &Vec::new())));
    }
    if can_take_every_move_back(&graph) {
        return Ok(None);
    }
    let estimate = Estimate::new(&graph, tuning, budget)?;
    let mut quest = Stuck { estimate, is_live: FxHashMap::default(), allowance: Allowance::new(budget) };
    // With no clock there are fewer states to go through, and a clock adds no way to get stuck.
    let mut trail = StateSearch::new(&mut game, &Clock::default(), &mut quest, &budget.aside())?.run()?;
    if trail.is_some() && !world.clock.is_empty() {
        trail = StateSearch::new(&mut game, &world.clock, &mut quest, &budget.aside())?.run()?;
    }
    Ok(trail.map(|trail| to_plan(&game, &trail)))
}

/// Then the body can always go back to the start, with no fewer keys than it had.
fn can_take_every_move_back(graph: &Graph<'_>) -> bool {
    const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::CLOCK]);
    let has_locks = !graph.world.items.locks.is_empty();
    let leads_to = |from, to| {
        graph
            .links_from(from)
            .map(|link| graph.link(link))
            .any(|link| link.to == to && (!has_locks || graph.moves.motion(link.motion).swept.is_empty()))
    };
    TAKES.contains(graph.world.rules())
        && graph.spot_ids().all(|spot| graph.links_from(spot).all(|link| leads_to(graph.link(link).to, spot)))
}
