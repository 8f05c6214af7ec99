//! For the verifier: how a level that reacts stands, and the order in which its rules act on a move.
//!
//! Each rule's own part is in its folder's `verify.rs`.

use super::mechanisms::Mechanisms;
use super::switches::checked::Flags;
use super::tokens::checked::Tokens;
use crate::grid::{Cell, Region};
use crate::plan::verify::violation::Checked;
use crate::world::{Facing, Motion, Pose};

#[derive(Clone)]
pub struct Workings<'a> {
    pub(super) mechanisms: &'a Mechanisms,
    pub(super) facings: &'a [Facing],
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
pub(crate) struct Attempt<'a> {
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
    pub(crate) fn as_mechanisms(&self) -> Mechanisms {
        let mut mechanisms =
            Mechanisms { crates: self.crates.clone(), tokens: self.tokens.clone(), ..self.mechanisms.clone() };
        mechanisms.circuit.first_flags = self.flags & !mechanisms.circuit.held_flags();
        mechanisms
    }

    /// Rule 1. It gives the workings as they are once the move has made its way.
    pub(crate) fn make_way(&self, attempt: Attempt<'_>, is_wall_or_lock: impl Fn(Cell) -> bool) -> Checked<Self> {
        let needed = attempt.motion.entered.union(&attempt.motion.swept).shifted(attempt.at);
        let mut after = Self { pushed: Vec::new(), paid: Vec::new(), ..self.clone() };
        after.check_barriers_are_open(attempt, &needed)?;
        after.pay_tolls(attempt, &needed)?;
        after.push_crates(attempt, &needed, |cell| is_wall_or_lock(cell) || self.makes_solid(cell))?;
        Ok(after)
    }

    fn makes_solid(&self, cell: Cell) -> bool {
        self.crates.contains(&cell)
            || self.tokens.iter().any(|tokens| tokens.tolls.contains(cell))
            || self.mechanisms.circuit.shuts(cell, self.flags)
    }

    /// What happens at the end of a move.
    pub(crate) fn arrive(&mut self, from: Pose, to: Pose) -> Checked {
        self.take_tokens(to);
        self.press_switches(from, to);
        self.check_nothing_is_shut_in(to)
    }

    /// What must hold at the end of a plan.
    pub(crate) fn check_end(&self) -> Checked {
        self.check_targets()
    }

    pub(super) fn covered(&self, pose: Pose) -> Region {
        self.facings[pose.facing].shape.shifted(pose.at)
    }
}
