//! Finds sets of stops that a fractional tour does not leave often enough.
//!
//! A tour gets from each group to the depot. So a set that holds all of one group's stops, but not the depot, is left at
//! least once. Such a set is left less than that exactly when less than one unit can flow from the group to the depot.

use super::leg_table::{DEPOT, LegTable};

/// A set that is left more often than this is not worth a row.
const NEARLY_ONCE: f64 = 0.98;
const NO_FLOW: f64 = 1e-6;

/// How much of a leg a fractional tour uses.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub from: usize,
    pub to: usize,
    pub amount: f64,
}

/// Each set that it finds, as a flag for each stop.
pub(super) fn violated_sets(table: &LegTable, shares: &[Share], work: &mut u64) -> Vec<Vec<bool>> {
    let mut network = FlowNetwork::new(table.stop_count(), shares);
    let mut is_covered = vec![false; table.groups.len()];
    let mut sets = Vec::new();
    for group in (0..table.groups.len()).filter(|&group| group != DEPOT) {
        if is_covered[group] {
            continue;
        }
        let Some(stops) = network.bottleneck(table.groups[group].stops.clone(), work) else { continue };
        let mut is_inside = vec![false; table.stop_count()];
        for &stop in &stops {
            is_covered[table.group_of[stop]] = true;
            is_inside[stop] = true;
            // The unused stops of the group come too, or the next tour would just move to them.
            for unused in
                table.groups[table.group_of[stop]].stops.clone().filter(|&other| network.pipes_at[other].is_empty())
            {
                is_inside[unused] = true;
            }
        }
        sets.push(is_inside);
    }
    sets
}

/// Pipes come in pairs: `p` is a leg, and `p ^ 1` leads back along it to undo flow.
struct FlowNetwork {
    pipes_at: Vec<Vec<usize>>,
    ends: Vec<usize>,
    capacities: Vec<f64>,
    room: Vec<f64>,
    /// During a search, how each stop was reached.
    came: Vec<Came>,
}

#[derive(Clone, Copy, PartialEq)]
enum Came {
    Not,
    AsSource,
    By(usize),
}

impl FlowNetwork {
    fn new(stops: usize, shares: &[Share]) -> Self {
        let mut pipes_at = vec![Vec::new(); stops];
        let mut ends = Vec::new();
        let mut capacities = Vec::new();
        for share in shares {
            pipes_at[share.from].push(ends.len());
            pipes_at[share.to].push(ends.len() + 1);
            ends.extend([share.to, share.from]);
            capacities.extend([share.amount, 0.0]);
        }
        Self { pipes_at, ends, room: capacities.clone(), capacities, came: vec![Came::Not; stops] }
    }

    /// The stops on the near side of the narrowest cut between some stops and the depot, if that is too narrow.
    fn bottleneck(&mut self, sources: std::ops::Range<usize>, work: &mut u64) -> Option<Vec<usize>> {
        self.room.copy_from_slice(&self.capacities);
        let mut flow = 0.0;
        while flow < NEARLY_ONCE {
            let reached = self.search(sources.clone());
            *work += reached.len() as u64;
            let mut path = Vec::new();
            let mut stop = DEPOT;
            while let Came::By(pipe) = self.came[stop] {
                path.push(pipe);
                stop = self.ends[pipe ^ 1];
            }
            reached.iter().for_each(|&stop| self.came[stop] = Came::Not);
            let Some(amount) = path.iter().map(|&pipe| self.room[pipe]).reduce(f64::min) else { return Some(reached) };
            for pipe in path {
                self.room[pipe] -= amount;
                self.room[pipe ^ 1] += amount;
            }
            flow += amount;
        }
        None
    }

    /// Searches breadth first along pipes with room, until it meets the depot. Returns the stops that it reached.
    fn search(&mut self, sources: std::ops::Range<usize>) -> Vec<usize> {
        let mut reached: Vec<usize> = sources.collect();
        reached.iter().for_each(|&stop| self.came[stop] = Came::AsSource);
        for next in 0.. {
            let Some(&stop) = reached.get(next).filter(|_| self.came[DEPOT] == Came::Not) else { break };
            for &pipe in &self.pipes_at[stop] {
                let end = self.ends[pipe];
                if self.room[pipe] > NO_FLOW && self.came[end] == Came::Not {
                    self.came[end] = Came::By(pipe);
                    reached.push(end);
                }
            }
        }
        reached
    }
}
