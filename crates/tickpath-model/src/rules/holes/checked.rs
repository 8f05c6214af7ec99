//! Holes, checked. Those that stay holes for good compile into the body's moves, and the others make a level react.

use crate::error::{AtKey, Result, error};
use crate::grid::{BitGrid, Region};
use crate::level::{Spec, Where, caps};
use crate::world::ground::places::Places;

/// The cells that are or can become holes, and do not stay as they are.
#[derive(Clone, Default)]
pub struct Holes {
    /// Those that are holes now.
    pub open: Region,
    /// Those that have yet to crumble.
    pub crumbling: Region,
    /// Whether a plan may end only once the body has covered all of those.
    pub must_crumble: bool,
}

impl Holes {
    /// It gives the holes that stay for good too.
    pub(crate) fn new(spec: &Spec, places: &Places<'_>, floor: &BitGrid) -> Result<(Region, Self)> {
        let table = spec.holes.as_ref();
        let on_floor = |place: Option<&Where>, what: &str, key: &str| -> Result<Region> {
            Ok(floor_among(&places.if_given(place, what, key)?, floor))
        };
        let holes = on_floor(table.and_then(|own| own.at.as_ref()), "the hole", "holes.at")?;
        let crumbling = table.and_then(|own| own.crumbling.as_ref());
        let crumbling = on_floor(crumbling, "the crumbling cell", "holes.crumbling")?;
        caps::count(crumbling.len(), caps::CHANGING_CELLS, "crumbling cells").at_key("holes.crumbling")?;
        if let Some(cell) = holes.intersection(&crumbling).first() {
            return Err(error!("{cell} is a hole, so it cannot crumble").at_key("holes.crumbling"));
        }
        if spec.goal.crumbled && crumbling.is_empty() {
            let error = error!("`goal.crumbled` is true, but no cell crumbles");
            return Err(error.with_help("name those that do in holes.crumbling").at_key("goal.crumbled"));
        }
        let changing = Self { open: Region::default(), crumbling, must_crumble: spec.goal.crumbled };
        if !spec.crates.as_ref().is_some_and(|crates| crates.fill) {
            return Ok((holes, changing));
        }
        caps::count(holes.len(), caps::CHANGING_CELLS, "holes that can be filled").at_key("holes.at")?;
        Ok((Region::default(), Self { open: holes, ..changing }))
    }

    /// The walls among the cells that the table names.
    pub(crate) fn buried(spec: &Spec, places: &Places<'_>, floor: &BitGrid) -> Result<Region> {
        let Some(table) = &spec.holes else { return Ok(Region::default()) };
        let named = places.if_given(table.at.as_ref(), "the hole", "holes.at")?;
        let named = named.union(&places.if_given(table.crumbling.as_ref(), "the crumbling cell", "holes.crumbling")?);
        Ok(named.without(&floor_among(&named, floor)))
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.crumbling.is_empty()
    }
}

fn floor_among(cells: &Region, floor: &BitGrid) -> Region {
    cells.runs().iter().flat_map(|&run| floor.runs_in(run)).collect()
}
