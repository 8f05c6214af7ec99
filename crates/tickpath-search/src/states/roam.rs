//! Searches with no goal, for where the body can get to and how soon.

use rustc_hash::FxHashSet;

use super::best_first::{Quest, StateNode, StateSearch};
use super::game::{Game, GameState, Transition};
use super::graph::{Graph, SpotId};
use crate::budget::Budget;
use tickpath_model::grid::{BitGrid, Cell};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, ItemSet, Pose, World};

/// Notes the first time that the body is free in each spot, with its work done.
struct FirstTimes {
    ticks: Vec<Option<u64>>,
    /// The search is over when so many more spots have a time.
    missing: usize,
}

impl Quest for FirstTimes {
    fn ends_at(&mut self, game: &Game<'_>, node: &StateNode) -> bool {
        let known = &mut self.ticks[node.state.spot as usize];
        if known.is_none() && game.is_work_done(node.state) {
            *known = Some(node.tick - game.world.start_tick);
            self.missing -= 1;
        }
        self.missing == 0
    }
}

/// Each pose in which a plan could end if it were the goal, with the ticks of the fastest.
pub(crate) fn first_times(world: &World, budget: &Budget<'_>) -> Result<Vec<(Pose, u64)>, Limit> {
    let graph = Graph::new(world, budget)?;
    let mut game = Game::new(&graph, budget);
    let mut times_under = |clock: &Clock, missing: usize| {
        let mut quest = FirstTimes { ticks: vec![None; graph.spots.len()], missing };
        StateSearch::new(&mut game, clock, &mut quest, &budget.aside())?.run().map(|_| quest.ticks)
    };
    let mut ticks = times_under(&Clock::default(), graph.spots.iter().filter(|spot| !spot.is_due).count())?;
    let reached = ticks.iter().flatten().count();
    if !world.clock.is_empty() && reached > 0 {
        ticks = times_under(&world.clock, reached)?;
    }
    Ok(graph.spots.iter().zip(ticks).filter_map(|(spot, ticks)| Some((spot.pose, ticks?))).collect())
}

/// What some play or other can bring about, the clock aside.
pub struct Survey {
    /// The cells that the body covers, even in passing.
    pub covered: BitGrid,
    /// Whether it ever covers the goal, and whether it is ever free there.
    pub passes_goal: bool,
    pub stops_at_goal: bool,
    /// Whether the floor ever lets it go.
    pub is_ever_free: bool,
    pub items: ItemSet,
    pub crate_cells: FxHashSet<Cell>,
    /// If not, there were too many states. It then has all that walls and the floor alone allow.
    pub is_exact: bool,
}

/// Notes every spot that is passed.
struct Passing(FxHashSet<SpotId>);

impl Quest for Passing {
    fn ends_at(&mut self, _: &Game<'_>, node: &StateNode) -> bool {
        self.0.insert(node.state.spot);
        false
    }

    fn cuts_short(&mut self, _: &mut Game<'_>, steps: &[Transition], _: Option<GameState>) -> Result<bool, Limit> {
        self.0.extend(steps.iter().map(|step| step.to.spot));
        Ok(false)
    }
}

/// The search of the states is given up after so many checks of the limits.
pub fn survey(world: &World, checks: u64, budget: &Budget<'_>) -> Result<Survey, Limit> {
    let graph = Graph::new(world, budget)?;
    let mut game = Game::new(&graph, budget);
    let mut passing = Passing([game.start.spot].into_iter().collect());
    let is_exact =
        StateSearch::new(&mut game, &Clock::default(), &mut passing, &budget.aside_for(checks))?.run().is_ok();
    budget.check()?;
    let spots: Vec<SpotId> = graph.spot_ids().filter(|id| !is_exact || passing.0.contains(id)).collect();

    let facings = &world.body.facings;
    let poses = || spots.iter().map(|&id| graph.spot(id).pose);
    let mut covered = BitGrid::new(world.width(), world.height());
    for pose in poses() {
        facings[pose.facing].shape.runs().iter().for_each(|run| covered.set_run(run.shifted(pose.at), true));
    }
    let taken = game.held.values().iter().copied();
    let lying = spots.iter().map(|&id| graph.under(id).items);
    Ok(Survey {
        covered,
        passes_goal: poses().any(|pose| world.goal.is_met(pose, facings)),
        stops_at_goal: spots.iter().any(|&id| graph.spot(id).is_goal),
        is_ever_free: spots.iter().any(|&id| !graph.spot(id).is_due),
        items: taken.chain(lying.filter(|_| !is_exact)).fold(ItemSet::EMPTY, |all, items| all | items),
        crate_cells: game.crates.values().iter().flat_map(|crates| crates.iter().copied()).collect(),
        is_exact,
    })
}
