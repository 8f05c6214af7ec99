//! The parts of a level by the names that reports give them, and those that `must_use` asks for.

use std::sync::Arc;

use super::checked_level::World;
use crate::error::{Result, error};
use crate::grid::{Cell, Region};
use crate::level::MustUse;
use crate::rules::clock::gate::Hazard;
use crate::rules::mechanisms::Usable;

#[derive(Clone, Copy, Debug)]
pub enum PartKind {
    Usable(Usable),
    Hazard(Hazard),
    Chaser(usize),
}

#[derive(Clone, Debug)]
pub struct Part {
    pub kind: PartKind,
    pub name: String,
    /// Where it is at the start.
    pub cells: Region,
}

impl Part {
    pub fn usable(&self) -> Option<Usable> {
        if let PartKind::Usable(usable) = self.kind { Some(usable) } else { None }
    }
}

impl World {
    pub fn parts(&self) -> Vec<Part> {
        use PartKind::Usable as Used;
        let mechanisms = self.mechanisms_or_none();
        let mut parts = Vec::new();
        let mut add = |kind: PartKind, name: String, cells: Region| parts.push(Part { kind, name, cells });
        let called = |name: &Option<Arc<str>>, table: &str, number: usize| {
            name.as_deref().map_or_else(|| format!("{table}[{number}]"), String::from)
        };
        let by_cell = |kind: &str, Cell { x, y }: Cell| format!("{kind}@{x},{y}");
        for (number, item) in self.items.all.iter().enumerate().filter(|(_, item)| !item.required) {
            add(Used(Usable::Item(number)), item.name.to_string(), item.at.clone());
        }
        for (number, gate) in self.clock.own_gates().enumerate() {
            add(PartKind::Hazard(gate.owner), called(&gate.name, "gate", number), gate.cells.clone());
        }
        for guard in self.clock.guards.iter() {
            let name = called(&guard.name, "guard", guard.number);
            add(PartKind::Hazard(Hazard::Guard(guard.number)), name, guard.at(self.start_tick).into());
        }
        for (number, switch) in mechanisms.circuit.switches.iter().enumerate() {
            add(Used(Usable::Switch(number)), called(&switch.name, "switch", number), switch.cells.clone());
        }
        for ends in mechanisms.floor.portals.chunk_by(|one, other| one.number == other.number) {
            let portal = &ends[0];
            add(
                Used(Usable::Portal(portal.number)),
                called(&portal.name, "portal", portal.number),
                portal.from.clone(),
            );
        }
        for &cell in &mechanisms.crates {
            add(Used(Usable::Crate(cell)), by_cell("crate", cell), cell.into());
        }
        let tokens: Region = mechanisms.tokens.iter().flat_map(|table| table.at.runs()).copied().collect();
        for cell in tokens.cells() {
            add(Used(Usable::Token(cell)), by_cell("token", cell), cell.into());
        }
        for (number, piece) in mechanisms.pieces.iter().enumerate() {
            add(Used(Usable::Piece(number)), piece.name.to_string(), piece.cells());
        }
        for (number, chaser) in mechanisms.chasers.all.iter().enumerate() {
            add(PartKind::Chaser(number), chaser.name.to_string(), chaser.at.into());
        }
        parts
    }

    /// The parts that a plan can use.
    pub fn usable_parts(&self) -> Vec<Part> {
        self.parts().into_iter().filter(|part| part.usable().is_some()).collect()
    }

    /// The world in which no plan may use a part.
    pub fn without_using(&self, part: Usable) -> Self {
        let mut world = self.clone();
        Arc::make_mut(world.mechanisms.get_or_insert_default()).unused = Some(part);
        world
    }

    pub(super) fn parts_named(&self, wanted: &MustUse) -> Result<Vec<Part>> {
        let mut parts = self.usable_parts();
        let names = match wanted {
            MustUse::All(all) => return Ok(if *all { parts } else { Vec::new() }),
            MustUse::Named(names) => names,
        };
        if let Some(place) = names.iter().position(|name| parts.iter().all(|part| part.name != *name)) {
            let name = &names[place];
            let error = error!("no switch, crate, piece, portal, token or optional item is called {name:?}");
            let known = parts.iter().map(|part| part.name.as_str());
            return Err(error.suggest(name, known).at_key(format!("must_use[{place}]")));
        }
        parts.retain(|part| names.contains(&part.name));
        Ok(parts)
    }
}
