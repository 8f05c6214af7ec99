//! The parts of a level that make no difference to its answer. Each is taken out alone, and the level solved again.

use std::sync::Arc;

use crate::{Budget, Space, choose, solving};
use tickpath_model::grid::{Cell, Region};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Hazard, World};

#[derive(Clone, Copy)]
enum Removal {
    Item(usize),
    Hazard(Hazard),
    Switch(usize),
    /// By the number of its table.
    Portal(usize),
    Crate(Cell),
}

pub struct Part {
    kind: Removal,
    pub name: String,
    pub cells: Region,
}

/// `answer` is the level's own.
pub fn needless(world: &World, answer: Option<u64>, budget: &Budget<'_>) -> Result<Vec<Part>, Limit> {
    let parts = parts(world);
    let relevant = world.items.relevant();
    let is_needless = |index: usize| {
        budget.check_time()?;
        if matches!(parts[index].kind, Removal::Item(item) if !relevant.contains(item)) {
            return Ok(true);
        }
        let other = without(world, parts[index].kind);
        // A plate or a crate may be all that keeps a barrier open under the start.
        if other.check_start(other.start, other.start_tick).is_err() {
            return Ok(false);
        }
        let ticks = solving::ticks(&other, &Space::new(&other), &budget.aside()).map_err(|stop| stop.limit)?;
        Ok(ticks == answer)
    };
    let verdicts = budget.map(parts.len(), choose::is_long_batch(world, parts.len()), is_needless)?;
    Ok(parts.into_iter().zip(verdicts).filter_map(|(part, is_needless)| is_needless.then_some(part)).collect())
}

fn parts(world: &World) -> Vec<Part> {
    let mechanisms = world.mechanisms_or_none();
    let mut parts = Vec::new();
    let mut add = |kind: Removal, name: String, cells: Region| parts.push(Part { kind, name, cells });
    let called = |name: &Option<Arc<str>>, table: &str, number: usize| {
        name.as_deref().map_or_else(|| format!("{table}[{number}]"), String::from)
    };
    for (number, item) in world.items.all.iter().enumerate().filter(|(_, item)| !item.required) {
        add(Removal::Item(number), item.name.to_string(), item.at.clone());
    }
    for (number, gate) in world.clock.own_gates().enumerate() {
        add(Removal::Hazard(gate.owner), called(&gate.name, "gate", number), gate.cells.clone());
    }
    for guard in world.clock.guards.iter() {
        let name = called(&guard.name, "guard", guard.number);
        add(Removal::Hazard(Hazard::Guard(guard.number)), name, guard.at(world.start_tick).into());
    }
    for (number, switch) in mechanisms.circuit.switches.iter().enumerate() {
        add(Removal::Switch(number), called(&switch.name, "switch", number), switch.cells.clone());
    }
    for ends in mechanisms.floor.portals.chunk_by(|one, other| one.number == other.number) {
        let portal = &ends[0];
        add(Removal::Portal(portal.number), called(&portal.name, "portal", portal.number), portal.from.clone());
    }
    for &cell in &mechanisms.crates {
        add(Removal::Crate(cell), format!("crate@{},{}", cell.x, cell.y), cell.into());
    }
    parts
}

/// An item's locks stay, and so does whatever waits for it.
fn without(world: &World, kind: Removal) -> World {
    match kind {
        Removal::Item(item) => {
            let mut other = world.clone();
            Arc::make_mut(&mut other.items).all[item] = world.items.all[item].taken_away();
            other
        }
        Removal::Hazard(hazard) => World { clock: world.clock.keeping(|own| own != hazard), ..world.clone() },
        Removal::Switch(number) => world.with_mechanisms(|own| _ = own.circuit.switches.remove(number)),
        Removal::Portal(number) => world.with_mechanisms(|own| own.floor.remove_portal(number)),
        Removal::Crate(cell) => world.with_mechanisms(|own| own.crates.retain(|&other| other != cell)),
    }
}
