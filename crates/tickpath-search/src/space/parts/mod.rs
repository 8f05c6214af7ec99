//! What makes a level react, prepared for one body. None of it depends on the walls, so an update leaves it as it is.
//!
//! It costs in proportion to the cells that it lies on. Everywhere else the floor is **quiet**, and moves come from a
//! board's masks as they do in any level.

mod fencing;
pub(crate) mod floor;
pub(crate) mod marks;
pub(crate) mod pieces;

use std::sync::{Arc, OnceLock};

use crate::budget::{Budget, Limit};
use crate::store::once;
use floor::Floor;
use marks::Marks;
use pieces::Slot;
use tickpath_model::grid::{BitGrid, Cell, Region, Union};
use tickpath_model::world::{Body, Gait, Mechanisms, Piece, World};

pub(crate) struct Parts {
    pub mechanisms: Arc<Mechanisms>,
    pub floor: Floor,
    pub slots: Vec<Slot>,
    /// There is one if chasers meet a clock. The body then cannot wait for nothing, so the tick is a part of the setting.
    pub rhythm: Option<Rhythm>,
    /// For its holes.
    body: Arc<Body>,
    marks: OnceLock<Marks>,
}

/// How a clock repeats.
#[derive(Clone, Copy)]
pub(crate) struct Rhythm {
    settles: u64,
    period: u64,
}

impl Rhythm {
    /// The first tick from which the clock goes on as it does from this one.
    pub fn phase(self, tick: u64) -> u64 {
        tick.checked_sub(self.settles).map_or(tick, |since| self.settles + since % self.period)
    }
}

impl Parts {
    /// There are none unless the world reacts.
    pub fn of(world: &World, gait: &Arc<Gait>) -> Option<Self> {
        let (mechanisms, clock) = (world.mechanisms.clone()?, &world.clock);
        let is_timed = !mechanisms.chasers.all.is_empty() && !clock.is_empty();
        Some(Self {
            floor: Floor::new(world, &mechanisms, gait),
            slots: pieces::slots(&mechanisms),
            rhythm: is_timed.then(|| Rhythm { settles: clock.settles(), period: clock.period() }),
            body: world.body.clone(),
            mechanisms,
            marks: OnceLock::new(),
        })
    }

    pub fn marks(&self, budget: &Budget<'_>) -> Result<&Marks, Limit> {
        once(&self.marks, || Marks::new(&self.mechanisms, &self.floor.gait, self.floor.map, budget))
    }

    /// Whether a crate, a piece or a chaser could ever stand on a cell: it is no wall, and no hole for good.
    #[inline(always)]
    pub fn is_firm(&self, cell: Cell, floor: &BitGrid) -> bool {
        floor.get(cell) && (self.body.holes.is_empty() || !self.body.holes.contains(cell))
    }

    /// The same for all the cells of a piece.
    pub fn fits(&self, slot: &Slot, at: Cell, floor: &BitGrid) -> bool {
        slot.kind.shape.cells_at(at).all(|cell| self.is_firm(cell, floor))
    }

    /// The cells that are not quiet, with the crates and the pieces where they begin.
    pub fn cells(&self) -> Region {
        #[rustfmt::skip]
        let Mechanisms {
            floor, circuit, tokens, crates, holes, pieces,
            // With chasers or an unused item, no move is quiet.
            chasers: _, unused: _, targets: _, has_crates: _, pushing: _,
        } = &*self.mechanisms;
        let crates: Region = crates.iter().copied().collect();
        let pieces: Vec<Region> = pieces.iter().map(Piece::cells).collect();
        let mut regions = vec![&floor.ice, &crates, &holes.open, &holes.crumbling];
        regions.extend(floor.belts.iter().chain(&pieces));
        regions.extend(floor.portals.iter().map(|portal| &portal.from));
        regions.extend(circuit.switches.iter().map(|switch| &switch.cells));
        regions.extend(circuit.barriers.iter().map(|barrier| &barrier.cells));
        regions.extend(tokens.iter().flat_map(|table| [&table.at, &table.tolls]));
        Union::of(regions)
    }
}
