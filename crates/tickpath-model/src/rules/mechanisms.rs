//! All that makes a level react: floor that moves the body, switches, tokens and crates.

use super::moving_floor::checked::MovingFloor;
use super::switches::checked::{Circuit, Flags};
use super::tokens::checked::{Tokens, tokens};
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Region};
use crate::level::{Spec, Where, caps};
use crate::world::body::compiled::Body;
use crate::world::body::facing::Facing;
use crate::world::ground::places::Places;
use crate::world::ground::terrain::Terrain;
use crate::world::task::Pose;

#[derive(Clone, Default)]
pub struct Mechanisms {
    pub floor: MovingFloor,
    pub circuit: Circuit,
    pub tokens: Vec<Tokens>,
    pub crates: Vec<Cell>,
    /// The cells that must hold a crate at the end.
    pub targets: Region,
    /// Whether the level has a `[crates]` table, even one with no cells.
    pub has_crates: bool,
}

impl Mechanisms {
    /// There are none unless the level has one of their tables.
    pub(crate) fn new(spec: &Spec, body: &Body, places: &Places<'_>, has_clock: bool) -> Result<Option<Self>> {
        if spec.first_mechanism().is_none() {
            return Ok(None);
        }
        let cells = |place: Option<&Where>, what: &str, key: &str| {
            place.map_or_else(|| Ok(Region::default()), |place| places.at_key(place, what, key))
        };
        let crates = cells(spec.crates.as_ref().map(|crates| &crates.at), "the crate", "crates.at")?;
        caps::count(crates.len(), caps::CRATES, "crates").at_key("crates.at")?;
        Ok(Some(Self {
            floor: MovingFloor::new(spec, places, has_clock)?,
            circuit: Circuit::new(spec, body, places)?,
            tokens: tokens(&spec.token, places)?,
            crates: crates.cells().collect(),
            targets: cells(spec.goal.crates.as_ref(), "the crate's target", "goal.crates")?,
            has_crates: spec.crates.is_some(),
        }))
    }

    /// The flags that are on if the body starts in a pose.
    pub fn first_flags(&self, start: Pose, facings: &[Facing]) -> Flags {
        self.circuit.first_flags | self.circuit.pressed(start, facings, &self.crates)
    }

    pub fn is_toll(&self, cell: Cell) -> bool {
        self.tokens.iter().any(|tokens| tokens.tolls.contains(cell))
    }

    /// What, other than a crate, makes a cell solid at the start.
    pub(crate) fn in_the_way(&self, cell: Cell, flags: Flags) -> Option<&'static str> {
        match () {
            () if self.is_toll(cell) => Some("on a toll"),
            () if self.circuit.shuts(cell, flags) => Some("on a shut barrier"),
            () => None,
        }
    }

    /// Checks that no crate starts on a solid cell.
    pub(crate) fn check_crates(&self, terrain: &Terrain, locks: &Region, flags: Flags) -> Result<()> {
        for &cell in &self.crates {
            let fault = match () {
                () if terrain.is_wall(cell) => Some("inside a wall"),
                () if locks.contains(cell) => Some("on a lock"),
                () => self.in_the_way(cell, flags),
            };
            if let Some(fault) = fault {
                return Err(error!("the crate at {cell} is {fault}").at_key("crates.at"));
            }
        }
        Ok(())
    }
}
