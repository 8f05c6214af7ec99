//! What makes a level react, prepared for one body. None of it depends on the walls, so an update leaves it as it is.
//!
//! It costs in proportion to the cells that it lies on. Everywhere else the floor is **quiet**, and moves come from a
//! board's masks as they do in any level.

pub(crate) mod floor;
pub(crate) mod marks;

use std::sync::{Arc, OnceLock};

use crate::budget::{Budget, Limit};
use crate::store::once;
use floor::Floor;
use marks::Marks;
use tickpath_model::grid::{Region, Union};
use tickpath_model::world::{Gait, Mechanisms, World};

pub(crate) struct Parts {
    pub mechanisms: Arc<Mechanisms>,
    pub floor: Floor,
    marks: OnceLock<Marks>,
}

impl Parts {
    /// There are none unless the world reacts.
    pub fn of(world: &World, gait: &Arc<Gait>) -> Option<Self> {
        let mechanisms = world.mechanisms.clone()?;
        Some(Self { floor: Floor::new(world, &mechanisms, gait), mechanisms, marks: OnceLock::new() })
    }

    pub fn marks(&self, budget: &Budget<'_>) -> Result<&Marks, Limit> {
        once(&self.marks, || Marks::new(&self.mechanisms, &self.floor.gait, self.floor.map, budget))
    }

    /// The cells that are not quiet, with the crates where they begin.
    pub fn cells(&self) -> Region {
        let Mechanisms { floor, circuit, tokens, crates, targets: _, has_crates: _ } = &*self.mechanisms;
        let crates: Region = crates.iter().copied().collect();
        let mut regions = vec![&floor.ice, &crates];
        regions.extend(&floor.belts);
        regions.extend(floor.portals.iter().map(|portal| &portal.from));
        regions.extend(circuit.switches.iter().map(|switch| &switch.cells));
        regions.extend(circuit.barriers.iter().map(|barrier| &barrier.cells));
        regions.extend(tokens.iter().flat_map(|table| [&table.at, &table.tolls]));
        Union::of(regions)
    }
}
