//! For the verifier: pushing crates, and where they must end.

use crate::grid::{Cell, Direction, Region};
use crate::plan::verify::violation::{Checked, broken};
use crate::rules::workings::{Attempt, Fixed, Workings};

/// A push, with how things stood as it began.
struct Push<'a, 'b> {
    before: &'b Workings<'a>,
    way: Direction,
    /// The cells under the body after it.
    body: Region,
    /// The cells that it leaves.
    left: Region,
    is_fixed: Fixed<'b>,
}

impl<'a> Workings<'a> {
    /// Pushes the crates on the `needed` cells.
    pub(crate) fn push_crates(
        &mut self,
        before: &Self,
        Attempt { motion, at, is_own }: Attempt<'_>,
        needed: &Region,
        is_fixed: Fixed<'_>,
    ) -> Checked {
        let name = &motion.name;
        let met = self.crate_cells().filter(|&cell| needed.contains(cell));
        let (mut pushed, swept): (Vec<Cell>, Vec<Cell>) = met.partition(|&cell| motion.entered.contains(cell - at));
        let cannot_push = |&cell: &Cell| broken(cell, format!("{name} needs {cell}, and cannot push the crate there"));
        let way = Direction::of(motion.by).filter(|_| is_own && motion.from == motion.to && motion.by.manhattan() == 1);
        let Some(way) = way.filter(|_| !pushed.is_empty()) else {
            return pushed.iter().chain(&swept).try_for_each(cannot_push);
        };
        let body = self.body.facings[motion.to].shape.shifted(at + motion.by);
        let push = Push { before, way, body, left: motion.left.shifted(at), is_fixed };

        let mut checked = 0;
        while let Some(&cell) = pushed.get(checked) {
            let beyond = cell + motion.by;
            let is_chained = self.mechanisms.pushing.chains && self.has_crate(beyond);
            if !push.can_pass(cell) || !(is_chained || self.is_free_for_a_crate(beyond, &push)) {
                return broken(beyond, format!("{name} cannot push the crate at {cell}: {beyond} is not free"));
            }
            pushed.extend(is_chained.then_some(beyond));
            checked += 1;
        }
        // Only a chain takes a crate off a swept cell.
        swept.iter().filter(|cell| !pushed.contains(cell)).try_for_each(cannot_push)?;
        pushed.sort_by_key(|cell| -cell.dot(motion.by));
        self.move_crates(&pushed, &push);
        Ok(())
    }

    /// The one that is furthest ahead is first among `cells`.
    fn move_crates(&mut self, cells: &[Cell], push: &Push<'_, '_>) {
        let by = push.way.offset();
        let number_of = |&cell: &Cell| self.crates.iter().position(|&own| own == Some(cell));
        let numbers: Vec<usize> = cells.iter().filter_map(number_of).collect();
        for (&number, &cell) in numbers.iter().zip(cells) {
            self.land(number, cell + by);
        }
        for (&number, &cell) in numbers.iter().zip(cells) {
            let mut end = cell + by;
            while self.crates[number].is_some()
                && self.mechanisms.pushing.slippery.contains(end)
                && push.can_pass(end)
                && self.is_free_for_a_crate(end + by, push)
            {
                end = end + by;
                self.land(number, end);
            }
            self.pushed.push((cell, end));
        }
        self.pushed.sort_by_key(|(from, _)| (from.y, from.x));
    }

    /// Puts a crate on a cell. If that is a hole, both are gone.
    fn land(&mut self, number: usize, cell: Cell) {
        self.crates[number] = Some(cell);
        if self.holes.open.contains(cell) {
            self.crates[number] = None;
            self.holes.open = self.holes.open.without(&cell.into());
        }
    }

    /// Crates and filled holes are as they are now, and all else is as when the push began.
    fn is_free_for_a_crate(&self, cell: Cell, push: &Push<'_, '_>) -> bool {
        let is_about_to_crumble = push.left.contains(cell) && self.holes.crumbling.contains(cell);
        let is_in_the_way = push.before.is_barred(cell, push.is_fixed) || self.has_crate(cell);
        !is_in_the_way && !is_about_to_crumble && (self.mechanisms.pushing.fills || !self.is_hole(cell))
    }

    pub(crate) fn has_crate(&self, cell: Cell) -> bool {
        self.crates.contains(&Some(cell))
    }

    pub(crate) fn crate_cells(&self) -> impl Iterator<Item = Cell> {
        self.crates.iter().flatten().copied()
    }

    pub(crate) fn check_targets(&self) -> Checked {
        match self.mechanisms.targets.cells().find(|&cell| !self.has_crate(cell)) {
            Some(cell) => broken(cell, format!("the plan ends with no crate on {cell}")),
            None => Ok(()),
        }
    }
}

impl Push<'_, '_> {
    /// Whether neither a fence nor the body keeps a crate from the next cell.
    fn can_pass(&self, from: Cell) -> bool {
        !self.before.body.fences.is_between(from, self.way) && !self.body.contains(from + self.way.offset())
    }
}
