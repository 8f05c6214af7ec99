//! What a push does, checked.

use super::keys::{Crates, Slide};
use crate::error::Result;
use crate::grid::Region;
use crate::world::ground::places::Places;

#[derive(Clone, Default)]
pub struct Pushing {
    pub chains: bool,
    pub fills: bool,
    /// The cells on which a pushed crate goes on.
    pub slippery: Region,
}

impl Pushing {
    pub(crate) fn new(table: &Crates, places: &Places<'_>) -> Result<Self> {
        let slippery = match &table.slide {
            None | Some(Slide::Everywhere(false)) => Region::default(),
            Some(Slide::Everywhere(true)) => places.sheet.floor.bounds().into(),
            Some(Slide::On(place)) => places.at_key(place, "the floor on which crates slide", "crates.slide")?,
        };
        Ok(Self { chains: table.chain, fills: table.fill, slippery })
    }
}
