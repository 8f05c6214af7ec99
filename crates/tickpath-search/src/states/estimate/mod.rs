//! A lower bound on the ticks from a state to the end: the highest of several that each know only a part of the rules.

mod crate_bound;
mod flag_bound;
pub(super) mod matching;

use super::game::{Game, GameState};
use super::graph::backward::{Backward, Distance, NO_WAY};
use super::graph::{Graph, SpotId};
use super::tuning::StateTuning;
use crate::budget::{Budget, Lease};
use crate::engine::Engine;
use crate_bound::CrateBound;
use flag_bound::FlagBound;
use tickpath_model::plan::Limit;
use tickpath_model::world::ItemSet;

pub(super) struct Estimate<'a> {
    to_goal: Vec<Distance>,
    stops: Vec<NeededItem>,
    needed: ItemSet,
    crate_bound: CrateBound<'a>,
    flag_bound: Option<FlagBound>,
    /// The states that are still to be asked about before that table is worth making, if it ever is.
    until_flag_bound: Option<usize>,
    most_flag_entries: usize,
    /// By the number of a set of held items, and of a list of crates. Both grow with the game's.
    of_held: Vec<Tour>,
    of_crates: Vec<Option<u64>>,
    _lease: Lease,
}

/// An item that every plan takes.
struct NeededItem {
    item: usize,
    /// From each spot.
    to_it: Vec<Distance>,
    /// From its nearest spot, to the goal and to each stop.
    to_goal: Distance,
    to_stops: Vec<Distance>,
}

impl NeededItem {
    fn all(
        items: &[usize],
        graph: &Graph<'_>,
        backward: &Backward,
        to_goal: &[Distance],
        budget: &Budget<'_>,
    ) -> Result<Vec<Self>, Limit> {
        let nearest =
            |spots: &[SpotId], table: &[Distance]| spots.iter().map(|&id| table[id as usize]).min().unwrap_or(NO_WAY);
        let mut all = Vec::new();
        let mut spots_of_each = Vec::new();
        for &item in items {
            let spots: Vec<SpotId> = graph.spot_ids().filter(|&id| graph.under(id).items.contains(item)).collect();
            let to_it = backward.distances(spots.iter().copied(), budget)?;
            all.push(Self { item, to_it, to_goal: nearest(&spots, to_goal), to_stops: Vec::new() });
            spots_of_each.push(spots);
        }
        for (stop, spots) in spots_of_each.iter().enumerate() {
            all[stop].to_stops = all.iter().map(|other| nearest(spots, &other.to_it)).collect();
        }
        Ok(all)
    }
}

/// What is left to collect.
struct Tour {
    stops: Vec<usize>,
    /// From the first of those, whichever that is.
    travel: u64,
    dwell: u64,
}

impl<'a> Estimate<'a> {
    pub fn new(graph: &'a Graph<'a>, tuning: &StateTuning, budget: &Budget<'_>) -> Result<Self, Limit> {
        let arcs = graph.spot_ids().flat_map(|id| {
            let links = graph.ways_from(id).map(move |link| (id, link.to, link.ticks));
            links.chain(graph.twin_of(id).map(|twin| (id, twin, 0)))
        });
        let backward = Backward::new(graph.spots.len(), arcs, budget)?;
        let needed = graph.world.items.needed();
        let tables = needed.len().min(tuning.most_item_tables).min(tuning.most_item_entries / graph.spots.len());
        let lease = budget.lease((tables + 1) * graph.spots.len() * size_of::<Distance>())?;
        let to_goal = backward.distances(graph.goals(), budget)?;
        let items: Vec<usize> = needed.iter().take(tables).collect();
        let stops = NeededItem::all(&items, graph, &backward, &to_goal, budget)?;
        let entries_per_state = if Engine::FlagTable.is_forced() { usize::MAX } else { tuning.flag_entries_per_state };
        let flag_entries = FlagBound::size(graph, tuning.most_flag_entries).filter(|_| Engine::FlagTable.is_on());
        let crate_bound = CrateBound::new(graph.world, budget)?;
        Ok(Self {
            to_goal,
            stops,
            needed,
            crate_bound,
            flag_bound: None,
            until_flag_bound: flag_entries.map(|entries| entries / entries_per_state),
            most_flag_entries: tuning.most_flag_entries,
            of_held: Vec::new(),
            of_crates: Vec::new(),
            _lease: lease,
        })
    }

    /// Makes a dearer table once the search has cost as much.
    #[inline]
    pub fn sharpen(&mut self, graph: &Graph<'_>, budget: &Budget<'_>) -> Result<(), Limit> {
        if self.until_flag_bound == Some(0) {
            Engine::FlagTable.note_run();
            self.flag_bound = Some(FlagBound::new(graph, self.most_flag_entries, budget)?);
            self.until_flag_bound = None;
        }
        Ok(())
    }

    /// It gives `None` if the level cannot be finished from there.
    #[inline]
    pub fn ticks(&mut self, game: &Game<'_>, state: GameState) -> Option<u64> {
        for &held in &game.held.values()[self.of_held.len()..] {
            self.of_held.push(self.tour(game, held));
        }
        for crates in &game.crates.values()[self.of_crates.len()..] {
            self.of_crates.push(self.crate_bound.ticks(crates));
        }
        let known = |distance: Distance| (distance != NO_WAY).then_some(u64::from(distance));
        let setting = game.setting(state);
        let tour = &self.of_held[setting.held as usize];
        let mut travel = known(self.to_goal[state.spot as usize])?.max(self.of_crates[setting.crates as usize]?);
        self.until_flag_bound = self.until_flag_bound.map(|states| states.saturating_sub(1));
        if let Some(bound) = &self.flag_bound {
            travel = travel.max(known(bound.distance(state.spot, setting.flags))?);
        }
        let mut to_first: Option<u64> = None;
        for stop in tour.stops.iter().map(|&stop| &self.stops[stop]) {
            let to_it = known(stop.to_it[state.spot as usize])?;
            travel = travel.max(to_it + known(stop.to_goal)?);
            to_first = Some(to_first.map_or(to_it, |nearest| nearest.min(to_it)));
        }
        Some(travel.max(to_first.unwrap_or(0) + tour.travel) + tour.dwell)
    }

    /// A way through the stops is a tree that spans them, and a last leg to the goal.
    fn tour(&self, game: &Game<'_>, held: ItemSet) -> Tour {
        let stops: Vec<usize> = (0..self.stops.len()).filter(|&stop| !held.contains(self.stops[stop].item)).collect();
        let last_leg = stops.iter().map(|&stop| u64::from(self.stops[stop].to_goal)).min().unwrap_or(0);
        let dwell = (self.needed - held).iter().map(|item| game.world.items.all[item].dwell).sum();
        Tour { travel: self.spanning_tree(&stops) + last_leg, stops, dwell }
    }

    /// The length of the shortest, by Prim's method.
    fn spanning_tree(&self, stops: &[usize]) -> u64 {
        let between = |one: usize, other: usize| self.stops[one].to_stops[other].min(self.stops[other].to_stops[one]);
        // Each stop that is not in the tree yet, with its gap to the tree.
        let mut outside: Vec<(Distance, usize)> = stops.iter().map(|&stop| (NO_WAY, stop)).collect();
        let Some((_, mut newest)) = outside.pop() else { return 0 };
        let mut length = 0;
        loop {
            for (gap, stop) in &mut outside {
                *gap = between(*stop, newest).min(*gap);
            }
            let Some(nearest) = (0..outside.len()).min_by_key(|&place| outside[place]) else { return length };
            let (gap, stop) = outside.swap_remove(nearest);
            length += u64::from(gap);
            newest = stop;
        }
    }
}
