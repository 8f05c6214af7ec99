//! What a step does to a level that reacts.

use super::steps::{Effects, Plan, Step};
use super::verify::LURD;
use crate::grid::{Cell, Direction};
use crate::world::{Flags, Mechanisms, RIDE, SLIDE};

impl Effects {
    pub fn new(mechanisms: &Mechanisms, pushed: Vec<(Cell, Cell)>, paid: Vec<Cell>, flags: Flags) -> Self {
        let names = &mechanisms.circuit.names;
        let on = crate::grid::ones(flags).map(|flag| names[flag].clone());
        Self {
            pushed: mechanisms.has_crates.then_some(pushed),
            paid: (!mechanisms.tokens.is_empty()).then_some(paid),
            flags: (!names.is_empty()).then(|| on.collect()),
        }
    }

    pub fn is_unstated(&self) -> bool {
        self.pushed.is_none() && self.paid.is_none() && self.flags.is_none()
    }
}

impl<'a> Step<'a> {
    /// The crates that this step pushes, each from one cell to another.
    pub fn pushed(&self) -> &'a [(Cell, Cell)] {
        self.effects().and_then(|effects| effects.pushed.as_deref()).unwrap_or_default()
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
    /// The moves as Sokoban players write them: `l`, `u`, `r` and `d`, in capitals for a push. Slides and rides are left
    /// out. There are none unless the level has crates, and the plan only steps north, east, south and west.
    pub fn lurd(&self) -> Option<String> {
        self.start()?.effects()?.pushed.as_ref()?;
        let letter = |step: Step<'_>| {
            let letter = LURD[Direction::ALL.iter().position(|way| way.name() == step.action())?];
            Some(if step.pushed().is_empty() { letter } else { letter.to_ascii_uppercase() })
        };
        // A jump may have been chosen, so a plan that has one gets no letters.
        self.steps().filter(|step| ![SLIDE, RIDE].contains(&step.action())).map(letter).collect()
    }
}
