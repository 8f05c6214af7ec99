//! What a step does to a level that reacts.

use super::steps::{Effects, Plan, Step};
use super::verify::LURD;
use crate::grid::{Cell, Direction};
use crate::world::{Flags, Mechanisms};

impl Effects {
    pub fn new(mechanisms: &Mechanisms, pushed: Vec<(Cell, Cell)>, paid: Vec<Cell>, flags: Flags) -> Self {
        let names = &mechanisms.circuit.names;
        let on = crate::grid::ones(flags).map(|flag| names[flag].clone());
        Self {
            pushed: mechanisms.has_crates.then_some(pushed),
            paid: (!mechanisms.tokens.is_empty()).then_some(paid),
            flags: (!names.is_empty()).then(|| on.collect()),
            ..Self::default()
        }
    }

    pub fn is_unstated(&self) -> bool {
        self.pushed.is_none()
            && self.paid.is_none()
            && self.flags.is_none()
            && self.shifted.is_none()
            && !self.is_forced
    }
}

impl<'a> Step<'a> {
    /// The crates that this step pushes, each from one cell to another.
    pub fn pushed(&self) -> &'a [(Cell, Cell)] {
        self.effects().and_then(|effects| effects.pushed.as_deref()).unwrap_or_default()
    }

    /// The name of the piece that this step shifts, and the top-left cell of its box afterwards.
    pub fn shifted(&self) -> Option<(&'a str, Cell)> {
        self.effects()?.shifted.as_ref().map(|(piece, to)| (&**piece, *to))
    }

    /// The tolls that this step pays.
    pub fn paid(&self) -> &'a [Cell] {
        self.effects().and_then(|effects| effects.paid.as_deref()).unwrap_or_default()
    }

    /// The names of the flags that are on when this step ends.
    pub fn flags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.effects().into_iter().flat_map(|effects| effects.flags.iter().flatten()).map(|name| &**name)
    }

    pub(super) fn effects(&self) -> Option<&'a Effects> {
        self.plan.effects.get(self.row)
    }

    /// Such as `, pushes a crate to [2, 1], red goes on`.
    pub(super) fn write_effects(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.pushed().iter().try_for_each(|(_, to)| write!(f, ", pushes a crate to {to}"))?;
        self.paid().iter().try_for_each(|cell| write!(f, ", pays {cell}"))?;
        for (one, other, state) in [(*self, self.previous(), "on"), (self.previous(), *self, "off")] {
            let mut changed = one.flags().filter(|name| !other.flags().any(|own| own == *name));
            changed.try_for_each(|name| write!(f, ", {} goes {state}", crate::error::Printable(name)))?;
        }
        Ok(())
    }
}

impl Plan {
    /// The key presses, as Sokoban players write them: `l`, `u`, `r` and `d`, in capitals for a push. Forced moves are
    /// left out. There are none unless the plan of one body only steps north, east, south and west, with no stride.
    pub fn lurd(&self) -> Option<String> {
        let letter = |step: Step<'_>| {
            let way = Direction::ALL.iter().position(|way| way.name() == step.action())?;
            let is_stride =
                (step.at() - step.previous().at()).manhattan() > 1 && step.facing() == step.previous().facing();
            (!is_stride).then(|| if step.pushed().is_empty() { LURD[way] } else { LURD[way].to_ascii_uppercase() })
        };
        let is_chosen = |step: &Step<'_>| !step.effects().is_some_and(|effects| effects.is_forced);
        (!self.is_fleet() && self.agent.is_none()).then(|| self.steps().filter(is_chosen).map(letter).collect())?
    }
}
