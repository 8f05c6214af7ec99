//! An improver for each thread. They work apart for a **spell**, from the same plan. Then the best of their plans takes
//! over what it can of the others' changes, and all go on from that.
//!
//! The longer a spell, the fewer of those changes still fit. The shorter, the more time goes on meeting and waiting.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::member::Improver;
use crate::budget::{Budget, Limit};
use crate::fleet::path::Path;
use crate::fleet::problem::Problem;

/// A spell grows by one such part of itself, and shrinks by two.
const STEPS_IN_A_SPELL: u64 = 8;

pub(in crate::fleet) struct Team<'a> {
    problem: &'a Problem<'a>,
    members: Vec<Mutex<Improver<'a>>>,
    pub best: Vec<Arc<Path>>,
    /// The work of a spell in which several take part.
    pub spell: u64,
}

impl<'a> Team<'a> {
    /// It has one member at first.
    pub fn new(problem: &'a Problem<'a>, first: Vec<Arc<Path>>, budget: &'a Budget<'a>) -> Self {
        let members = vec![Mutex::new(Improver::new(problem, &first, 0, budget))];
        Self { problem, members, best: first, spell: problem.tuning.shortest_spell }
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// Gives each thread a member.
    pub fn hire(&mut self, budget: &'a Budget<'a>) {
        for seed in self.size()..budget.threads() {
            self.members.push(Mutex::new(Improver::new(self.problem, &self.best, seed as u64, budget)));
        }
    }

    fn member(&self, number: usize) -> MutexGuard<'_, Improver<'a>> {
        self.members[number].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One member's part of a spell.
    pub fn run(&self, number: usize, work: u64) -> Result<(), Limit> {
        let mut improver = self.member(number);
        improver.follow(&self.best);
        improver.run(work)
    }

    /// Ends a spell in which the first so many have taken part.
    pub fn meet(&mut self, count: usize) {
        // After a limit, one may not even have caught up with the best plan. The first always has.
        let Some(leader) = (0..count).min_by_key(|&number| self.member(number).standing()) else { return };
        let mut leading = self.member(leader);
        let mut kept = leading.changes.drain(..).count();
        let mut lost = 0;
        for other in (0..count).filter(|&number| number != leader) {
            for change in self.member(other).changes.drain(..) {
                if leading.adopt(&change) { kept += 1 } else { lost += 1 }
            }
        }
        let (best, work_per_group) = (leading.paths(), leading.work_per_group());
        drop(leading);
        self.best = best;
        if count > 1 {
            let tuning = self.problem.tuning;
            let is_too_long = lost * tuning.changes_per_lost_change > kept + lost;
            let step = self.spell / STEPS_IN_A_SPELL;
            let shortest = tuning.shortest_spell.max(tuning.least_groups_in_a_spell * work_per_group);
            let spell = if is_too_long { self.spell - 2 * step } else { self.spell + step };
            self.spell = spell.min(tuning.longest_round).max(shortest);
        }
    }
}
