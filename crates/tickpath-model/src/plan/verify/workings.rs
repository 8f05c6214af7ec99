//! For the verifier: how a level's switches, tokens and crates stand, and what its floor makes the body do.

use super::violation::{Checked, broken};
use crate::grid::{Cell, Direction, Region};
use crate::level::Does;
use crate::world::{Facing, Flags, JUMP, Mechanisms, Motion, Pose, RIDE, SLIDE, Tokens};

#[derive(Clone)]
pub struct Workings<'a> {
    mechanisms: &'a Mechanisms,
    facings: &'a [Facing],
    pub flags: Flags,
    /// Each keeps its place in the list as it moves.
    pub crates: Vec<Cell>,
    /// The tokens that still lie on the map, the unpaid tolls, and the tokens held.
    pub tokens: Vec<Tokens>,
    /// What the latest step pushed, from where to where, and the tolls that it paid.
    pub pushed: Vec<(Cell, Cell)>,
    pub paid: Vec<Cell>,
}

/// A move as it begins.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub motion: &'a Motion,
    pub at: Cell,
    /// Whether it is the body's own, and no slide, ride or jump.
    pub is_own: bool,
}

impl<'a> Workings<'a> {
    pub fn new(mechanisms: &'a Mechanisms, facings: &'a [Facing], start: Pose) -> Self {
        let mut workings = Self {
            mechanisms,
            facings,
            flags: mechanisms.first_flags(start, facings),
            crates: mechanisms.crates.clone(),
            tokens: mechanisms.tokens.clone(),
            pushed: Vec::new(),
            paid: Vec::new(),
        };
        workings.take_tokens(start);
        workings
    }

    pub fn flag_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.mechanisms.circuit.names_of(self.flags)
    }

    /// The mechanisms of a level that begins as things stand now.
    pub(super) fn as_mechanisms(&self) -> Mechanisms {
        let mut mechanisms =
            Mechanisms { crates: self.crates.clone(), tokens: self.tokens.clone(), ..self.mechanisms.clone() };
        mechanisms.circuit.first_flags = self.flags & !mechanisms.circuit.held_flags();
        mechanisms
    }

    /// Rule 1, for barriers, tolls and crates. It gives the workings with the tolls paid and the crates pushed.
    pub(super) fn make_way(&self, attempt: Attempt<'_>, is_wall_or_lock: impl Fn(Cell) -> bool) -> Checked<Self> {
        let Attempt { motion, at, .. } = attempt;
        let needed = motion.entered.union(&motion.swept).shifted(at);
        if let Some(cell) = self.shut_barrier_on(&needed) {
            return broken(cell, format!("{} needs {cell}, which is a shut barrier", motion.name));
        }
        let mut after = Self { pushed: Vec::new(), paid: Vec::new(), ..self.clone() };
        after.pay_tolls(attempt, &needed)?;

        let can_push = attempt.is_own && motion.from == motion.to && motion.by.manhattan() == 1;
        for cell in after.crates.iter_mut().filter(|cell| needed.contains(**cell)) {
            if !can_push || !motion.entered.contains(*cell - at) {
                return broken(*cell, format!("{} needs {cell}, and cannot push the crate there", motion.name));
            }
            let beyond = *cell + motion.by;
            let is_under_body = self.facings[motion.to].shape.contains(beyond - (at + motion.by));
            if is_under_body || is_wall_or_lock(beyond) || self.makes_solid(beyond) {
                return broken(
                    beyond,
                    format!("{} cannot push the crate at {cell}: {beyond} is not free", motion.name),
                );
            }
            after.pushed.push((*cell, beyond));
            *cell = beyond;
        }
        after.pushed.sort_by_key(|(from, _)| (from.y, from.x));
        Ok(after)
    }

    fn pay_tolls(&mut self, attempt: Attempt<'_>, needed: &Region) -> Checked {
        for tokens in &mut self.tokens {
            for cell in tokens.tolls.intersection(needed).cells() {
                if !attempt.is_own || tokens.held == 0 {
                    let why = if attempt.is_own { "there is no token left for it" } else { "it pays none" };
                    return broken(cell, format!("{} needs {cell}, which is a toll, and {why}", attempt.motion.name));
                }
                tokens.held -= 1;
                self.paid.push(cell);
            }
            tokens.tolls = tokens.tolls.without(needed);
        }
        self.paid.sort_by_key(|cell| (cell.y, cell.x));
        Ok(())
    }

    fn makes_solid(&self, cell: Cell) -> bool {
        self.crates.contains(&cell)
            || self.tokens.iter().any(|tokens| tokens.tolls.contains(cell))
            || self.mechanisms.circuit.shuts(cell, self.flags)
    }

    fn shut_barrier_on(&self, cells: &Region) -> Option<Cell> {
        let mut shut = self.mechanisms.circuit.barriers.iter().filter(|barrier| !barrier.is_open(self.flags));
        shut.find_map(|barrier| cells.intersection(&barrier.cells).first())
    }

    /// What happens at the end of a move: tokens are taken, switches act, and no barrier may shut on anything.
    pub(super) fn arrive(&mut self, from: Pose, to: Pose) -> Checked {
        self.take_tokens(to);
        let circuit = &self.mechanisms.circuit;
        for switch in circuit.switches.iter().filter(|own| own.is_under(to, self.facings)) {
            match switch.does {
                _ if switch.is_under(from, self.facings) => {}
                Does::Toggle => self.flags ^= switch.flag,
                Does::On => self.flags |= switch.flag,
                Does::Off => self.flags &= !switch.flag,
                Does::Hold => {}
            }
        }
        self.flags = self.flags & !circuit.held_flags() | circuit.pressed(to, self.facings, &self.crates);

        let crates = self.crates.iter().copied().collect();
        for (what, cells) in [("the body", self.covered(to)), ("a crate", crates)] {
            if let Some(cell) = self.shut_barrier_on(&cells) {
                return broken(cell, format!("the barrier at {cell} would shut on {what}"));
            }
        }
        Ok(())
    }

    fn take_tokens(&mut self, pose: Pose) {
        let covered = self.covered(pose);
        for tokens in &mut self.tokens {
            tokens.held += tokens.at.intersection(&covered).len();
            tokens.at = tokens.at.without(&covered);
        }
    }

    fn covered(&self, pose: Pose) -> Region {
        self.facings[pose.facing].shape.shifted(pose.at)
    }

    fn is_wholly_on(&self, cells: &Region, pose: Pose) -> bool {
        cells.holds(&self.facings[pose.facing].shape, pose.at)
    }

    fn shift(&self, name: &str, pose: Pose, by: Cell, ticks: u64) -> Motion {
        Motion::new(name, self.facings, (pose.facing, pose.facing), by, ticks, &Region::default())
    }

    /// The move that is due in a pose, blocked or not. `last` is the action that led there, if that was a move.
    pub(super) fn due(&self, pose: Pose, last: Option<&Motion>) -> Option<Motion> {
        let floor = &self.mechanisms.floor;
        if let Some(way) = Direction::ALL.into_iter().find(|&way| self.is_wholly_on(&floor.belts[way as usize], pose)) {
            return Some(self.shift(RIDE, pose, way.offset(), floor.ride_ticks));
        }
        let last = last.filter(|last| !self.is_jump(last))?;
        if self.is_wholly_on(&floor.ice, pose) {
            let glides = last.from == last.to && last.by != Cell::default();
            return glides.then(|| Motion {
                name: SLIDE.into(),
                ticks: floor.slide_ticks,
                curve: None,
                ..last.clone()
            });
        }
        let before = Pose { at: pose.at - last.by, facing: last.from };
        let portal = floor.portals_under(&self.facings[pose.facing].shape, pose.at).find(|portal| portal.is_forced)?;
        (!self.is_wholly_on(&portal.from, before)).then(|| self.shift(JUMP, pose, portal.by, portal.ticks))
    }

    /// The jumps that the body may choose.
    pub(super) fn lifts(&self, pose: Pose) -> Vec<Motion> {
        let portals = self.mechanisms.floor.portals_under(&self.facings[pose.facing].shape, pose.at);
        portals
            .filter(|portal| !portal.is_forced)
            .map(|portal| self.shift(JUMP, pose, portal.by, portal.ticks))
            .collect()
    }

    /// In a level with no portals, the name is free for a move of the body's own.
    pub(super) fn is_jump(&self, motion: &Motion) -> bool {
        *motion.name == *JUMP && !self.mechanisms.floor.portals.is_empty()
    }

    pub(super) fn check_end(&self) -> Checked {
        match self.mechanisms.targets.cells().find(|cell| !self.crates.contains(cell)) {
            Some(cell) => broken(cell, format!("the plan ends with no crate on {cell}")),
            None => Ok(()),
        }
    }
}
