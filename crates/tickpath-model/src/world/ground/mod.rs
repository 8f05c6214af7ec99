//! What a body stands on: the terrain, its places, and the scale of its cells and ticks.

pub(crate) mod areas;
pub(crate) mod bans;
mod overlap;
pub(crate) mod places;
pub(crate) mod regrid;
pub(crate) mod scale;
pub(crate) mod symbols;
pub(crate) mod terrain;
pub(crate) mod terrain_edit;
pub(crate) mod tick;
