//! Checks a level, once, and makes a world of it.

use std::borrow::Cow;
use std::sync::Arc;

use super::body::{Body, Draft};
use super::checked_level::World;
use super::clock::Clock;
use super::facing::HEADINGS;
use super::items::{Drawn, Items};
use super::meter::Meter;
use super::places::Places;
use super::task::{Goal, Pose};
use super::terrain::Terrain;
use crate::error::{Result, error};
use crate::formats::{self, Mentioned, Palette, drawing};
use crate::grid::Region;
use crate::level::{self, Cover, Level, Sheet, Spec, Ticks, Where, caps};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Solving,
    /// The level needs no start and no goal: queries will bring their own.
    Queries,
}

impl World {
    pub(crate) fn new(level: &Level, purpose: Purpose, meter: &mut Meter<'_>) -> Result<Self> {
        build(level, purpose, meter).map_err(|error| match &level.source {
            Some(source) if !error.key().is_some_and(|key| level.overrides.replaces(key)) => source.locate(error),
            _ => error,
        })
    }
}

/// The symbols in a level's legend and places.
pub(crate) fn mentioned(level: &Level) -> Mentioned {
    let mut symbols = symbols_of_places(level);
    symbols.extend(level.spec.legend.keys().filter_map(|key| formats::fields::legend_symbol(key)));
    symbols
}

fn symbols_of_places(level: &Level) -> Mentioned {
    let Level { spec, overrides, .. } = level;
    let mut symbols = Mentioned::new();
    let mut note = |name: &str| symbols.extend(name.chars().next().filter(|symbol| symbol.len_utf8() == name.len()));
    let places = (spec.start.at.iter().chain(&spec.goal.at))
        .chain(overrides.start.iter().chain(&overrides.goal).map(|place| &place.0))
        .chain(spec.item.iter().flat_map(|item| item.opens.iter().chain([&item.at])))
        .chain(spec.gate.iter().map(|gate| &gate.at))
        .chain(spec.body.facings.iter().flat_map(|facing| &facing.avoid));
    places.for_each(|place| place.names(&mut note));
    symbols
}

/// What the symbols of a drawing stand for.
#[derive(Default)]
struct Symbols<'a> {
    /// The cells drawn `@`.
    body: Option<&'a Region>,
    start: Option<&'a Region>,
    goal: Option<&'a Region>,
    drawn: Drawn<'a>,
}

impl<'a> Symbols<'a> {
    fn new(sheet: &'a Sheet, spec: &Spec, mut mentioned: Mentioned, warnings: &mut Vec<String>) -> Result<Self> {
        if sheet.marks.is_empty() {
            if !spec.legend.is_empty() && spec.map.drawing().is_none() {
                warnings.push("the map has none of the legend's symbols".into());
            }
            return Ok(Self::default());
        }
        let cells = |symbol: char| sheet.marks.get(&symbol).filter(|_| !spec.legend.contains_key(&symbol.to_string()));
        let mut symbols = Self { body: cells('@'), start: cells('@'), goal: cells('!'), drawn: Drawn::default() };
        if symbols.start.is_none() && spec.start.at.is_none() && cells('S').is_some() {
            symbols.start = cells('S');
            mentioned.insert('S');
            if symbols.goal.is_none() && spec.goal.at.is_none() {
                let letter = if cells('E').is_some() { 'E' } else { 'G' };
                symbols.goal = cells(letter);
                mentioned.insert(letter);
            }
        }
        symbols.drawn.treasures = cells('$');
        for (&symbol, own) in sheet.marks.iter().filter(|&(&symbol, _)| cells(symbol).is_some()) {
            let (key, lock) = (symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase());
            let is_pair = key != lock && cells(key).is_some() && cells(lock).is_some();
            match symbol {
                _ if mentioned.contains(&symbol) && !is_pair => {}
                'a'..='z' => {
                    if !is_pair {
                        warnings.push(format!(
                            "{key} is a key with no lock {lock} on the map, so it is floor; if it is a wall, \
                             write # in its place, or give a level legend = {{ {key} = \"wall\" }}"
                        ));
                    }
                    symbols.drawn.keys.push((key, own, cells(lock)));
                }
                'A'..='Z' if !is_pair => {
                    warnings.push(format!("{lock} is a lock with no key {key} on the map, so it never opens"));
                    symbols.drawn.keyless_locks = symbols.drawn.keyless_locks.union(own);
                }
                _ if drawing::has_meaning(symbol) => {}
                _ => {
                    let error = error!("unknown symbol {symbol:?} at {} on the map", own.first().unwrap_or_default());
                    let help = format!(
                        "give it a meaning under [legend]: {:?} = \"wall\", \"floor\" or a cost",
                        symbol.to_string()
                    );
                    let error = error.with_help(help).at_key("map").at_symbol(symbol);
                    return Err(sheet.source.iter().fold(error, |error, source| source.locate(error)));
                }
            }
        }
        Ok(symbols)
    }
}

fn build(level: &Level, purpose: Purpose, meter: &mut Meter<'_>) -> Result<World> {
    let (spec, mentioned) = (&level.spec, mentioned(level));
    let sheet = formats::sheet(level, &mentioned, &Palette::new(&spec.legend, &symbols_of_places(level)))?;
    let mut warnings = sheet.warnings.clone();
    let terrain = level.updates.iter().try_fold(Terrain::new(sheet.clone(), &spec.legend)?, Terrain::updated)?;
    let symbols = Symbols::new(&sheet, spec, mentioned, &mut warnings)?;
    let mut places = Places::new(&sheet);

    let (draft, start) = body_and_start(level, &symbols, &places, &mut warnings)?;
    let body = draft.body.clone();
    if start.is_none() && purpose == Purpose::Solving {
        return Err(error!("the level has no start")
            .with_help("draw @ on the map, set start.at, or pass --start X,Y")
            .at_key("map"));
    }
    places.start = start.map(|pose| body.facings[pose.facing].shape.shifted(pose.at).clipped(sheet.floor.bounds()));
    // A round trip makes sense only with items to fetch.
    if sheet.names.contains_key("start") && Items::new(spec, Drawn::default(), &places)?.needed().is_empty() {
        places.leave_start_to_object();
    }
    let mut avoided = Vec::new();
    for (i, avoid) in spec.body.facings.iter().enumerate().filter_map(|(i, own)| Some((i, own.avoid.as_ref()?))) {
        let cells = places
            .resolve(avoid, "the place to avoid")
            .map_err(|error| error.at_key(format!("body.facing[{i}].avoid")))?;
        avoided.push((i, cells));
    }

    let goal = goal(level, symbols.goal, &body, &places)?;
    let mut world = World {
        name: spec.name.clone(),
        told_apart: goal.facing.into_iter().collect(),
        goal,
        items: Arc::new(Items::new(spec, symbols.drawn, &places)?),
        clock: Clock::new(spec, &places, &terrain)?,
        start: start.unwrap_or_default(),
        has_start: start.is_some(),
        start_tick: caps::range(spec.start.tick, caps::TICK, "start.tick")?,
        terrain,
        body: body.avoiding(&avoided),
        warnings,
    };
    world.warnings.extend(places.warning());
    // A planner may have walled the level's own start, which its queries do not use.
    if start.is_some() && (purpose == Purpose::Solving || level.updates.is_none()) {
        let place = start_place(level);
        let checked = match (place, sheet.frame) {
            (Some(&Where::Metres { metres }), Some(frame)) => {
                world.check_start_in_metres(world.start, world.start_tick, metres, frame)
            }
            _ => world.check_start(world.start, world.start_tick),
        };
        checked.map_err(|error| match place {
            Some(_) => error.at_key("start.at"),
            None => error.at_key("map").at_symbol('@'),
        })?;
    }
    if purpose == Purpose::Solving
        && world.goal.cells.is_none()
        && world.goal.facing.is_none()
        && world.items.needed().is_empty()
    {
        let help = "draw ! on the map, set goal.at, pass --goal X,Y, or add an item";
        return Err(error!("the level has nothing to do: no goal and no required item").with_help(help).at_key("map"));
    }
    world.body = draft.finish(meter)?.avoiding(&avoided);
    world.body.metered_gait(world.told_apart, meter)?;
    Ok(world)
}

fn goal(level: &Level, drawn: Option<&Region>, body: &Body, places: &Places<'_>) -> Result<Goal> {
    let spec = &level.spec.goal;
    let cells = match level.overrides.goal.as_ref().map(|place| &place.0).or(spec.at.as_ref()) {
        Some(place) => Some(places.resolve(place, "the goal").map_err(|error| error.at_key("goal.at"))?),
        None => drawn.cloned(),
    };
    let facing = spec
        .facing
        .as_ref()
        .map(|name| body.facing_named(name))
        .transpose()
        .map_err(|error| error.at_key("goal.facing"))?;
    Ok(Goal {
        cells: cells.filter(|cells| !cells.is_empty()).map(Arc::new),
        facing,
        covers_all: spec.cover == Cover::All,
    })
}

fn overridden_body(level: &Level) -> Cow<'_, level::Body> {
    let (mut body, flags) = (Cow::Borrowed(&level.spec.body), &level.overrides);
    if flags.body.is_some() || flags.step.or(flags.turn).is_some() || flags.body_diagonal().is_some() {
        let (body, ticks) = (body.to_mut(), |flag: Option<u64>| flag.map(|ticks| Ticks(Some(ticks))));
        body.shape = flags.body.clone().or(body.shape.take());
        body.step = ticks(flags.step).or(body.step);
        body.turn = ticks(flags.turn).or(body.turn);
        body.diagonal = flags.body_diagonal().or(body.diagonal);
    }
    body
}

/// Where the body starts, unless the drawing says.
fn start_place(level: &Level) -> Option<&Where> {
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
fn body_and_start(
    level: &Level,
    symbols: &Symbols<'_>,
    places: &Places<'_>,
    warnings: &mut Vec<String>,
) -> Result<(Draft, Option<Pose>)> {
    let (spec, flags) = (overridden_body(level), &level.overrides);
    let place = start_place(level);
    let key = if place.is_some() { "start.at" } else { "map" };
    let given = place.map(|place| places.resolve(place, "the start")).transpose().map_err(|error| error.at_key(key))?;
    let cells = given.as_ref().or(symbols.start);
    let facing = flags.facing.as_ref().or(level.spec.start.facing.as_ref());

    let mut drawn = None;
    if let Some(cells) =
        symbols.body.or(cells).filter(|cells| spec.shape.is_none() && spec.facings.is_empty() && cells.len() > 1)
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
    let draft = Draft::new(&spec, drawn)?;
    let body = &draft.body;
    let named = facing.map(|name| body.facing_named(name)).transpose().map_err(|error| error.at_key("start.facing"))?;
    let Some(cells) = cells else { return Ok((draft, None)) };

    let (shape, mut at) = cells.cornered();
    let is_corner = shape.len() == 1 || flags.body.is_some();
    let fits = |&i: &usize| named.is_none_or(|named| named == i) && (is_corner || body.facings[i].shape == shape);
    let Some(facing) = (0..body.facings.len()).find(fits).filter(|_| !shape.is_empty()) else {
        let which = facing.map_or("in any facing".into(), |name| format!("facing {name}"));
        let error = error!("the start's {} cells are not the body's shape {which}", shape.len()).at_key(key);
        return Err(error.with_help("give one cell, the top-left of the body, or exactly the cells that it covers"));
    };
    if let (Some(&Where::Metres { metres }), Some(frame)) = (place, places.sheet.frame) {
        at = frame.box_around(metres, body.facings[facing].size);
    }
    if named.is_none() && (spec.forward.is_some() || spec.backward.is_some() || spec.sideways.is_some()) {
        let name = &body.facings[facing].name;
        warnings
            .push(format!("the body has a front, but the start has no facing, so it faces {name}; set start.facing"));
    }
    Ok((draft, Some(Pose { at, facing })))
}
