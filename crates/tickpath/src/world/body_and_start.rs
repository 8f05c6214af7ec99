//! The body of a level, and the pose in which it starts.

use std::borrow::Cow;

use super::body::Draft;
use super::body_units::{in_cells_and_ticks, warn_of_bare_speeds, with_plain_moves};
use super::facing::HEADINGS;
use super::moves::crab_warning;
use super::places::Places;
use super::symbols::Symbols;
use super::task::Pose;
use super::vehicle::Vehicle;
use crate::error::{Result, error};
use crate::grid::Region;
use crate::level::{self, Level, Where, caps};

/// The `[body]` table, with the flags laid over it.
pub(super) fn overridden_body(level: &Level) -> Cow<'_, level::Body> {
    let flags = &level.overrides;
    let mut body = Cow::Borrowed(&level.spec.body);
    if flags.speeds != level::Body::default() {
        body.to_mut().take_speeds(&flags.speeds);
    }
    if let Some(shape) = &flags.body {
        let body = body.to_mut();
        body.shape = Some(shape.clone());
        body.footprint = None;
        body.radius = None;
    }
    body
}

/// `drawn` is the east-facing shape, should the table not give one.
fn draft(spec: &level::Body, drawn: Option<Region>, places: &Places<'_>, warnings: &mut Vec<String>) -> Result<Draft> {
    warn_of_bare_speeds(spec, &places.ruler);
    if let Some(lattice) = &spec.decoded {
        let vehicle = Vehicle::new(spec, lattice, &places.ruler).map_err(|error| error.at_key("body.lattice"))?;
        return Draft::of_vehicle(&*with_plain_moves(spec, &places.ruler)?, vehicle);
    }
    let plain = in_cells_and_ticks(spec, &places.ruler)?;
    warnings.extend(crab_warning(&plain));
    Draft::new(&plain, drawn)
}

/// Where the body starts, unless the drawing says.
pub(super) fn start_place(level: &Level) -> Option<&Where> {
    level.overrides.start.as_ref().map(|place| &place.0).or(level.spec.start.at.as_ref())
}

/// The shape, as it looks facing east, of a body that covers `cells` when it has this facing.
fn shape_facing_east(cells: &Region, facing: Option<&String>) -> Region {
    let quarters = HEADINGS.iter().position(|heading| facing.is_some_and(|name| name == heading.name())).unwrap_or(0);
    (quarters..4).fold(cells.clone(), |shape, _| shape.turned()).cornered().0
}

/// A drawn body lies as drawn whatever its facing is called, which surprises someone who overrides the facing.
fn unturned_warning(level: &Level, cells: &Region) -> Option<String> {
    let facing = level.overrides.facing.as_ref()?;
    let own_shape = shape_facing_east(cells, level.spec.start.facing.as_ref());
    if own_shape == shape_facing_east(cells, Some(facing)) {
        return None;
    }
    let bounds = own_shape.bounds()?;
    let remedy = if bounds.area() == own_shape.len() {
        format!("add --body {}x{}", bounds.size().x, bounds.size().y)
    } else {
        "draw it facing east in body.shape, and give the start as one cell".into()
    };
    Some(format!(
        "--facing {facing} renames the way that the drawn body lies, and does not turn it; to turn it, {remedy}"
    ))
}

/// These two depend on each other: the start's cells may give the shape, and the shape decides the start's facing.
pub(super) fn body_and_start(
    level: &Level,
    spec: &level::Body,
    symbols: &Symbols<'_>,
    places: &Places<'_>,
    warnings: &mut Vec<String>,
) -> Result<(Draft, Option<Pose>)> {
    let flags = &level.overrides;
    let place = start_place(level);
    let key = if place.is_some() { "start.at" } else { "map" };
    let given = place.map(|place| places.resolve(place, "the start")).transpose().map_err(|error| error.at_key(key))?;
    let cells = given.as_ref().or(symbols.start);
    let facing = flags.facing.as_ref().or(level.spec.start.facing.as_ref());

    let mut drawn = None;
    if let Some(cells) = symbols
        .body
        .or(cells)
        .filter(|cells| spec.shape.is_none() && spec.facings.is_empty() && spec.lattice.is_none() && cells.len() > 1)
    {
        let side = cells.bounds().map_or(0, |bounds| bounds.size().chebyshev());
        caps::count(side as u64, caps::SHAPE_SIDE, "cells along a side of the shape")
            .map_err(|error| error.at_key(key))?;
        if !cells.is_connected() {
            warnings.push("the start's cells are not connected, but they are one body and move together".into());
        }
        let is_drawn_by_level = symbols.body.is_some() || flags.start.is_none();
        if is_drawn_by_level {
            warnings.extend(unturned_warning(level, cells));
        }
        drawn = Some(shape_facing_east(cells, facing));
    }
    let draft = draft(spec, drawn, places, warnings)?;
    let body = &draft.body;
    let named =
        facing.map(|name| places.facing(body, name)).transpose().map_err(|error| error.at_key("start.facing"))?;
    let Some(cells) = cells else { return Ok((draft, None)) };

    let (shape, mut at) = cells.cornered();
    let is_corner = shape.len() == 1 || flags.body.is_some();
    let fits = |&i: &usize| named.is_none_or(|named| named == i) && (is_corner || body.facings[i].shape == shape);
    let Some(facing) = (0..body.facings.len()).find(fits).filter(|_| !shape.is_empty()) else {
        let which = facing.map_or("in any facing".into(), |name| format!("facing {name}"));
        let error = error!("the start's {} cells are not the body's shape {which}", shape.len()).at_key(key);
        return Err(error.with_help("give one cell, the top-left of the body, or exactly the cells that it covers"));
    };
    if let (Some(&Where::Metres { metres }), Some(frame)) = (place, places.ruler.scale.frame) {
        at = frame.place_centre(metres, body.facings[facing].centre());
    }
    if named.is_none() && (spec.forward.is_some() || spec.backward.is_some() || spec.sideways.is_some()) {
        let name = &body.facings[facing].name;
        warnings
            .push(format!("the body has a front, but the start has no facing, so it faces {name}; set start.facing"));
    }
    Ok((draft, Some(Pose { at, facing })))
}
