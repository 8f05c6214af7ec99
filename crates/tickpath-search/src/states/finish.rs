//! The fastest way to finish a level that reacts.

use super::best_first::{Playthrough, Quest, StateNode, StateSearch};
use super::estimate::Estimate;
use super::game::{Game, GameAct, GameState};
use super::graph::Graph;
use super::to_plan::to_plan;
use super::tuning::StateTuning;
use crate::budget::Budget;
use crate::engine::Engine;
use crate::timed::clock::parts::parts;
use tickpath_model::grid::Direction;
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::{Clock, NEVER, World};

struct Finish<'a> {
    estimate: Estimate<'a>,
    must_stay: bool,
    tuning: &'a StateTuning,
}

impl Quest for Finish<'_> {
    fn walk_sources_per_pass(&self) -> Option<usize> {
        Some(self.tuning.walk_sources_per_pass)
    }

    #[inline]
    fn estimate(&mut self, game: &Game<'_>, state: GameState) -> Option<u64> {
        self.estimate.ticks(game, state)
    }

    #[inline]
    fn sharpen(&mut self, game: &Game<'_>, budget: &Budget<'_>) -> Result<(), Limit> {
        self.estimate.sharpen(game.graph, budget)
    }

    #[inline]
    fn ends_at(&mut self, game: &Game<'_>, node: &StateNode) -> bool {
        game.is_won(node.state) && (!self.must_stay || node.until == NEVER)
    }
}

pub(crate) fn fastest(world: &World, tuning: &StateTuning, budget: &Budget<'_>) -> Result<Option<Plan>, Limit> {
    Engine::States.note_run();
    let graph = Graph::new(world, budget)?;
    let mut game = Game::new(&graph, budget);
    let mut quest = Finish { estimate: Estimate::new(&graph, tuning, budget)?, must_stay: world.goal.stays, tuning };
    // What is slow or impossible under an easier clock is so under the level's, so every search may raise the bound.
    let mut search = |clock: &Clock, budget: &Budget<'_>| StateSearch::new(&mut game, clock, &mut quest, budget)?.run();

    let clock = &world.clock;
    if !clock.is_empty() && search(&Clock::default(), budget)?.is_none() {
        return Ok(None);
    }
    let trail = if clock.period() <= tuning.short_period {
        search(clock, budget)?
    } else {
        under_long_period(clock, search, tuning, budget)?
    };
    Ok(trail.map(|trail| to_plan(&game, &trail)))
}

fn under_long_period(
    clock: &Clock,
    mut search: impl FnMut(&Clock, &Budget<'_>) -> Result<Option<Playthrough>, Limit>,
    tuning: &StateTuning,
    budget: &Budget<'_>,
) -> Result<Option<Playthrough>, Limit> {
    if !budget.is_rationed() {
        match search(clock, &budget.aside_for(tuning.first_checks)) {
            Ok(found) => return Ok(found),
            Err(_) => budget.check()?,
        }
    }
    for easier in parts(clock, tuning.short_period, tuning.most_easier_clocks) {
        if search(&easier, budget)?.is_none() {
            return Ok(None);
        }
    }
    search(clock, budget)
}

/// The plan of some legal steps, in a world with no clock whose body has one move for each direction.
pub(crate) fn plan_of_steps(world: &World, ways: &[Direction], budget: &Budget<'_>) -> Result<Plan, Limit> {
    let graph = Graph::new(world, budget)?;
    let mut game = Game::new(&graph, budget);
    let mut trail = Playthrough::new();
    let mut state = game.start;
    let mut tick = world.start_tick;
    for way in ways {
        let mut links = graph.links_from(state.spot);
        let link = links.find(|&link| graph.moves.motion(graph.link(link).motion).by == way.offset());
        let step = link.and_then(|link| game.step(state, GameAct::Move(link))).expect("the steps are legal");
        trail.push((step, tick));
        state = step.to;
        tick += step.ticks;
    }
    Ok(to_plan(&game, &trail))
}
