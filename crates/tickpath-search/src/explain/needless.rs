//! The parts of a level that make no difference to its answer. Each is taken out alone, and the level solved again.

use std::sync::Arc;

use crate::{Budget, Space, choose, solving};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Part, PartKind, Rules, Usable, World};

/// `answer` is the level's own.
pub fn needless(world: &World, answer: Option<u64>, budget: &Budget<'_>) -> Result<Vec<Part>, Limit> {
    let mut parts = world.parts();
    parts.retain(|part| !matches!(part.usable(), Some(Usable::Token(_))));
    // Among chasers, a collect may be the only way to let time pass.
    let has_chasers = world.rules().contains(Rules::CHASERS);
    let relevant = world.items.relevant() | world.items.select(|item| has_chasers && item.dwell > 0);
    let relevant = world.items.with_earlier(relevant);
    let is_needless = |index: usize| {
        budget.check_time()?;
        if matches!(parts[index].usable(), Some(Usable::Item(item)) if !relevant.contains(item)) {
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

/// An item's locks stay, and so does whatever waits for it.
fn without(world: &World, kind: PartKind) -> World {
    match kind {
        PartKind::Usable(Usable::Item(item)) => {
            let mut other = world.clone();
            Arc::make_mut(&mut other.items).all[item] = world.items.all[item].taken_away();
            other
        }
        PartKind::Hazard(hazard) => World { clock: world.clock.keeping(|own| own != hazard), ..world.clone() },
        PartKind::Chaser(number) => world.with_mechanisms(|own| _ = own.chasers.all.remove(number)),
        PartKind::Usable(part) => world.with_mechanisms(|own| match part {
            Usable::Switch(number) => _ = own.circuit.switches.remove(number),
            Usable::Portal(number) => own.floor.remove_portal(number),
            Usable::Crate(cell) => own.crates.retain(|&other| other != cell),
            Usable::Piece(number) => _ = own.pieces.remove(number),
            Usable::Item(_) | Usable::Token(_) => unreachable!("an item is no mechanism, and no token is taken out"),
        }),
    }
}
