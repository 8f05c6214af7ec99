//! A few gates, guards or doors whose removal gives a plan, none of them needlessly.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::choose::reasons::{LEAST_PATIENCE, MOST_SLOW_SEARCHES};
use crate::{Budget, solving};
use tickpath_model::grid::Cell;
use tickpath_model::plan::Plan;
use tickpath_model::world::{Clock, Hazard, World};

/// A longer list would not help the reader.
const MOST_CULPRITS: usize = 6;

/// One part of the clock.
#[derive(Clone, Copy)]
pub(super) struct Culprit {
    /// With none, it is the door on the cell.
    pub hazard: Option<Hazard>,
    /// The cell by which the user knows it.
    pub cell: Cell,
}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hazard {
            Some(Hazard::Gate(_)) => write!(f, "the gate at {}", self.cell),
            Some(Hazard::Guard(_)) => write!(f, "the guard whose route begins at {}", self.cell),
            None => write!(f, "the door at {}", self.cell),
        }
    }
}

/// `world` has no plan, and `still_plan` solves it without its clock. `None` if no short list was found.
pub(super) fn find(world: &World, still_plan: &Plan, budget: &Budget<'_>) -> Option<Vec<Culprit>> {
    let patience = budget.elapsed().max(LEAST_PATIENCE);
    let trial = Retrials { world, budget, patience, ends: budget.elapsed() + patience * MOST_SLOW_SEARCHES };
    // There is always a plan without both the guilty and the suspects.
    let mut suspects = suspects(world, still_plan);
    let mut guilty = Vec::new();
    while guilty.len() < MOST_CULPRITS {
        let enough = trial.fewest_to_remove(&suspects, &guilty)?;
        // The suspects before it were not enough, so the last of those that were is needed.
        suspects.truncate(enough);
        guilty.insert(0, suspects.pop()?);
        if suspects.is_empty() || trial.has_plan_without(&guilty)? {
            return Some(guilty);
        }
    }
    None
}

/// Every gate and guard, and the doors that the plan has to leave.
fn suspects(world: &World, still_plan: &Plan) -> Vec<Culprit> {
    let clock = &world.clock;
    let gates = clock.own_gates().filter_map(|gate| Some((gate.owner, gate.cells.first()?)));
    let guards = clock.guards.iter().map(|guard| (Hazard::Guard(guard.number), guard.round[0]));
    let mut all: Vec<_> = gates.chain(guards).map(|(hazard, cell)| Culprit { hazard: Some(hazard), cell }).collect();
    let Some(doors) = &clock.doors else { return all };

    let mut seen = HashSet::new();
    let mut from = world.start.at;
    let still = world.without_clock();
    let verdict = tickpath_model::plan::replay(&still, still_plan, |state| {
        let left = state.motion.iter().flat_map(|motion| motion.left.cells_at(from));
        let new_doors = left.filter(|&cell| doors.at(cell).is_some() && seen.insert(cell));
        all.extend(new_doors.map(|cell| Culprit { hazard: None, cell }));
        from = state.pose.at;
    });
    debug_assert!(verdict.is_ok());
    all
}

/// Searches of the world with parts of its clock taken out. Each gives `None` once the hunt is given up.
struct Retrials<'a> {
    world: &'a World,
    budget: &'a Budget<'a>,
    patience: Duration,
    ends: Duration,
}

impl Retrials<'_> {
    /// How many of the first suspects must go, along with the guilty. All of them are known to be enough.
    fn fewest_to_remove(&self, suspects: &[Culprit], guilty: &[Culprit]) -> Option<usize> {
        let mut too_few = 0;
        let mut enough = suspects.len();
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            if self.has_plan_without(&[&suspects[..middle], guilty].concat())? {
                enough = middle;
            } else {
                too_few = middle;
            }
        }
        Some(enough)
    }

    /// A search that is given up counts as no plan, so a list is only ever reported with a plan to show for it.
    fn has_plan_without(&self, parts: &[Culprit]) -> Option<bool> {
        if self.budget.check().is_err() || self.budget.elapsed() > self.ends {
            return None;
        }
        let eased = World { clock: without(&self.world.clock, parts), ..self.world.clone() };
        Some(matches!(solving::any_plan(&eased, &self.budget.aside_within(self.patience)), Ok(Some(_))))
    }
}

fn without(clock: &Clock, parts: &[Culprit]) -> Clock {
    let gone: HashSet<Hazard> = parts.iter().filter_map(|part| part.hazard).collect();
    let mut eased = clock.keeping(|hazard| !gone.contains(&hazard));
    if let Some(doors) = &mut eased.doors {
        for door in parts.iter().filter(|part| part.hazard.is_none()) {
            Arc::make_mut(&mut doors.grid).iter_mut().for_each(|pointing| pointing.set(door.cell, false));
        }
    }
    eased
}
