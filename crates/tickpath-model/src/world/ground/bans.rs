//! Floor that the body is kept out of, and that a user would not call a wall.

use std::sync::Arc;

use super::terrain::Terrain;
use crate::grid::{Cell, Region};

/// Why a cell that is no wall on the map is one to the body.
#[derive(Clone, Copy)]
pub enum Ban {
    KeepoutMask,
    Zone,
    Unknown,
}

impl Ban {
    pub const ALL: [Self; 3] = [Self::KeepoutMask, Self::Zone, Self::Unknown];

    /// As in "the start is …".
    pub fn whereabouts(self) -> &'static str {
        match self {
            Self::KeepoutMask => "inside the keep-out mask",
            Self::Zone => "inside a zone with `wall = true`",
            Self::Unknown => "unknown on the map",
        }
    }

    /// As in "… the body from the goal".
    pub fn keeps(self) -> &'static str {
        match self {
            Self::KeepoutMask => "the keep-out mask keeps",
            Self::Zone => "zones with `wall = true` keep",
            Self::Unknown => "the map's unknown cells keep",
        }
    }
}

impl Terrain {
    /// What makes a cell a wall, unless it is one on the map.
    pub fn ban_on(&self, cell: Cell) -> Option<Ban> {
        match self.added_walls.as_deref().filter(|added| added.floor.get(cell) && added.cells.contains(cell)) {
            Some(_) if self.sheet.keepout.contains(cell) => Some(Ban::KeepoutMask),
            Some(_) => Some(Ban::Zone),
            None => self.sheet.unknown.contains(cell).then_some(Ban::Unknown),
        }
    }

    /// The walls without one ban, if it has any cells. All floor costs the same.
    pub fn lifting(&self, ban: Ban) -> Option<Self> {
        let added = self.added_walls.as_deref();
        let on_floor = |cells: &Region| Some(cells.intersection(&added?.floor.runs().collect()));
        let cells = match ban {
            Ban::KeepoutMask => on_floor(&self.sheet.keepout)?,
            Ban::Zone => on_floor(&added?.cells.without(&self.sheet.keepout))?,
            Ban::Unknown => self.sheet.unknown.without(added.map_or(&Region::default(), |added| &added.cells)),
        };
        let mut terrain = (!cells.is_empty()).then(|| self.evened())?;
        Arc::make_mut(&mut terrain.floor).fill(&cells, true);
        Some(terrain)
    }
}
