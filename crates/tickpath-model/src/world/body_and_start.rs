//! The body of a level, and the pose in which it starts.

use std::borrow::Cow;

use super::body::compiled::Draft;
use super::body::facing::HEADINGS;
use super::body::ramps::Ramps;
use super::body::units::{drawing_of, has_real_speeds, in_cells_and_ticks, note_bare_speeds, with_plain_moves};
use super::body::vehicle::Vehicle;
use super::checked_level::World;
use super::ground::places::Places;
use super::ground::symbols::Symbols;
use super::task::Pose;
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Region};
use crate::level::{self, Level, Where, caps};

/// A level that is only for queries has a facing for them, but may have no place.
#[derive(Clone, Copy)]
pub(super) struct StartPose {
    pub at: Option<Cell>,
    pub facing: usize,
}

impl StartPose {
    pub fn pose(self) -> Pose {
        Pose { at: self.at.unwrap_or_default(), facing: self.facing }
    }
}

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
fn draft(spec: &level::Body, drawn: Option<Region>, places: &Places<'_>) -> Result<Draft> {
    note_bare_speeds(spec, &places.ruler);
    if let Some(lattice) = &spec.decoded {
        let vehicle = Vehicle::new(spec, lattice, &places.ruler).at_key("body.lattice")?;
        return Draft::of_vehicle(&*with_plain_moves(spec, &places.ruler)?, vehicle, Ramps::new(spec, &places.ruler)?);
    }
    let plain = in_cells_and_ticks(spec, drawn.as_ref(), &places.ruler)?;
    Draft::new(&plain, drawn, Ramps::new(spec, &places.ruler)?)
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

/// A drawn body lies as drawn whatever its facing is called, so a flag cannot turn it.
fn check_unturned(level: &Level, cells: &Region) -> Result<()> {
    let Some(facing) = &level.overrides.facing else { return Ok(()) };
    let own_shape = shape_facing_east(cells, level.spec.start.facing.as_ref());
    let Some(bounds) = own_shape.bounds().filter(|_| own_shape != shape_facing_east(cells, Some(facing))) else {
        return Ok(());
    };
    let remedy = if bounds.area() == own_shape.len() {
        format!("add --body {}x{}", bounds.size().x, bounds.size().y)
    } else {
        "draw it facing east in body.shape, and give the start as one cell".into()
    };
    let error = error!("--facing {facing} would only rename the way that the drawn body lies");
    Err(error.with_help(format!("to turn it, {remedy}; to rename it, set start.facing in the level")))
}

/// Cells that do not touch are more likely two bodies, or a choice of starts, than one body.
fn check_connected(cells: &Region, east_facing: &Region) -> Result<()> {
    if cells.is_connected() {
        return Ok(());
    }
    Err(error!("the start's cells are not connected").with_help(format!(
        "give each body an [[agent]] table; or, if these are one body, set body.shape = {:?}",
        drawing_of(east_facing).trim_end()
    )))
}

/// A real robot's plan is no use if it begins in a facing that was guessed.
pub(super) fn check_facing_is_given(level: &Level, spec: &level::Body, world: &World) -> Result<()> {
    let has_front = spec.forward.is_some() || spec.backward.is_some() || spec.sideways.is_some();
    let is_given = level.overrides.facing.is_some() || level.spec.start.facing.is_some();
    if is_given || !has_front || !has_real_speeds(spec) {
        return Ok(());
    }
    let name = &world.body.facings[world.start.facing].name;
    let help = format!("say which way it faces: start.facing = {name:?}, or --facing {name}");
    Err(error!("the body has a front, but its start has no facing").with_help(help).at_key("start"))
}

/// These two depend on each other: the start's cells may give the shape, and the shape decides the start's facing.
pub(super) fn body_and_start(
    level: &Level,
    spec: &level::Body,
    symbols: &Symbols<'_>,
    places: &Places<'_>,
) -> Result<(Draft, StartPose)> {
    let flags = &level.overrides;
    let place = start_place(level);
    let key = if place.is_some() { "start.at" } else { "map" };
    let given = place.map(|place| places.resolve(place, "the start")).transpose().at_key(key)?;
    let cells = given.as_ref().or(symbols.start);
    let facing = flags.facing.as_ref().or(level.spec.start.facing.as_ref());

    let states_shape = spec.shape.is_some() || !spec.facings.is_empty() || spec.lattice.is_some();
    let drawn = match symbols.body.or(cells) {
        Some(cells) if !states_shape && cells.len() > 1 => {
            let shape = drawn_shape(cells, facing).at_key(key)?;
            let is_drawn_by_level = symbols.body.is_some() || flags.start.is_none();
            if is_drawn_by_level {
                check_unturned(level, cells)?;
            }
            Some(shape)
        }
        _ => None,
    };
    let draft = draft(spec, drawn, places)?;
    let body = &draft.body;
    let named = facing.map(|name| places.facing(body, name)).transpose().at_key("start.facing")?;
    let Some(cells) = cells else { return Ok((draft, StartPose { at: None, facing: named.unwrap_or(0) })) };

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
    Ok((draft, StartPose { at: Some(at), facing }))
}

/// The shape, facing east, of a body that covers `cells` at the start.
fn drawn_shape(cells: &Region, facing: Option<&String>) -> Result<Region> {
    let side = cells.bounds().map_or(0, |bounds| bounds.size().chebyshev());
    caps::shape_side(side as u64)?;
    let shape = shape_facing_east(cells, facing);
    check_connected(cells, &shape)?;
    Ok(shape)
}
