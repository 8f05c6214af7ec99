//! A plan is its pushes. The player takes a shortest walk from each to the next.

use super::room::Room;
use crate::store::Bits;
use tickpath_model::grid::Direction;

#[derive(Clone, Copy)]
pub(super) struct Push {
    /// The crate's cell.
    pub from: u16,
    pub way: Direction,
}

/// A plan that has been played through.
pub(super) struct Played<const WORDS: usize> {
    pub steps: Vec<Direction>,
    /// The crates at the start and after each push, and the steps until then.
    pub layouts: Vec<(Bits<WORDS>, u32)>,
}

impl<const WORDS: usize> Room<WORDS> {
    pub fn play(&self, plan: &[Push]) -> Played<WORDS> {
        let (mut player, mut crates) = (self.player, self.crates);
        let mut played = Played { steps: Vec::new(), layouts: vec![(crates, 0)] };
        for &Push { from, way } in plan {
            let from = usize::from(from);
            self.walk(player, self.next_to(from, way.turned(2)), crates, &mut played.steps);
            played.steps.push(way);
            (player, crates) = (from, crates.without(from).with(self.next_to(from, way)));
            played.layouts.push((crates, played.steps.len() as u32));
        }
        played
    }

    fn walk(&self, mut cell: usize, to: usize, crates: Bits<WORDS>, steps: &mut Vec<Direction>) {
        let nearer: Vec<_> =
            self.fronts(Bits::only(to), self.floor - crates).take_while(|front| !front.contains(cell)).collect();
        for front in nearer.iter().rev() {
            // The way that it came is tried first, which keeps the walk straight.
            let ahead = steps.last().copied().unwrap_or(Direction::North);
            let leads_on = |&way: &Direction| self.step_from(cell, way).is_some_and(|next| front.contains(next));
            let way = (0..4).map(|turns| ahead.turned(turns)).find(leads_on).expect("each front is next to the last");
            steps.push(way);
            cell = self.next_to(cell, way);
        }
    }
}

/// The plan from two searches that have met. Each gives its pushes from the meeting back to where it began.
pub(super) fn joined([mut before, after]: [Vec<Push>; 2]) -> Vec<Push> {
    before.reverse();
    before.extend(after);
    before
}

/// What a turn of a search has come to.
pub(super) enum Turn {
    Unfinished,
    Found(Vec<Push>),
    /// Nothing is left to try.
    Exhausted,
}
