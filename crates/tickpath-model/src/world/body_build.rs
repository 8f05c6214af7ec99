//! Checks the keys of one body, and makes its world. A fleet's agents use the same checks.

use std::sync::Arc;

use super::body::compiled::Body;
use super::body_and_start::{StartPose, body_and_start, check_facing_is_given, overridden_body, start_place};
use super::built::Bodies;
use super::checked_level::World;
use super::ground::places::Places;
use super::ground::scale::Rounding;
use super::ground::symbols::Symbols;
use super::ground::terrain::Terrain;
use super::task::{Goal, default_cover};
use crate::error::{AtKey, Error, Result, error};
use crate::grid::Region;
use crate::level::{Amount, Cover, Level, Origin, Par, Spec, caps};
use crate::rules::clock::timetable::Clock;
use crate::rules::fences::checked::fences;
use crate::rules::holes::checked::Holes;
use crate::rules::items::checked::Items;
use crate::rules::jobs::checked::check_company;
use crate::rules::mechanisms::Mechanisms;
use crate::rules::zones::checked::{Zones, idle_mask};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Solving,
    /// It must be a fleet, whose agents need no goals: jobs will be given out.
    Dispatching,
    /// The level needs no start and no goal: queries will bring their own.
    Queries,
    /// The same, and the map need not say which of its tiles are walls: the description helps to choose them.
    Describing,
}

/// What comes of building a level's bodies with some length of tick.
pub(super) enum Pass {
    Done(Bodies, Option<Par>),
    /// The usual tick must be cut into so many parts.
    NeedsFinerTick {
        parts: u64,
    },
}

/// Points the error of an item or a job at the table, or the row of a file, that it came from.
pub(super) fn at_origin(error: Error, spec: &Spec) -> Error {
    let Some((table, rest)) = error.key().and_then(|key| key.split_once('[')) else { return error };
    let Some((Ok(number), field)) = rest.split_once(']').map(|(number, field)| (number.parse::<usize>(), field)) else {
        return error;
    };
    let origin = match table {
        "item" => spec.item.get(number).and_then(|item| item.origin.as_ref()),
        "job" => spec.job.get(number).and_then(|job| job.origin.as_ref()),
        _ => None,
    };
    match origin {
        Some(Origin::Row(file, line)) => error.at_line(*line, 1).in_file(file),
        Some(Origin::Table(number)) => {
            let key = format!("{table}[{number}]{field}");
            error.moved_to_key(key)
        }
        None => error,
    }
}

pub(super) fn one_body(
    level: &Level,
    purpose: Purpose,
    symbols: Symbols<'_>,
    places: &mut Places<'_>,
    bare_terrain: &Terrain,
) -> Result<Pass> {
    let spec = &level.spec;
    let sheet = &bare_terrain.sheet;
    let body_table = overridden_body(level);
    check_company(spec, &body_table)?;
    let (draft, start) = body_and_start(level, &body_table, &symbols, places)?;
    let body = draft.body.clone();
    if start.at.is_none() && purpose == Purpose::Solving {
        return Err(error!("the level has no start")
            .with_help("draw @ on the map, set start.at, or pass --start X,Y")
            .at_key("map"));
    }
    places.start = start.at.map(|at| body.facings[start.facing].shape.shifted(at).clipped(sheet.floor.bounds()));
    // A round trip makes sense only with items to fetch.
    let has_object = sheet.names.contains_key("start") || sheet.classes.contains_key("start");
    let has_goal_for_parts =
        spec.goal.crates.is_some() || spec.goal.crumbled || spec.piece.iter().any(|piece| piece.goal.is_some());
    let has_errand =
        has_goal_for_parts || !spec.job.is_empty() || spec.item.iter().any(|item| item.optional != Some(true));
    if has_object && !has_errand {
        places.start = None;
    }
    let avoided = avoided(spec, places)?;
    let zones = Zones::new(&spec.zone, &body_table, places)?;
    let terrain = bare_terrain.zoned(&zones.walls, &zones.costs, zones.paces)?;
    let fences = fences(spec, &body_table, places)?;
    let (holes, changing_holes) = Holes::new(spec, places, terrain.floor())?;
    let terrain = level.updates.iter().try_fold(terrain, Terrain::updated)?;

    let mut world = with_task(level, symbols, body.avoiding(&avoided).among(&fences, &holes), start, terrain, places)?;
    world.clock = Clock::new(spec, places, &world.terrain)?;
    world.mechanisms =
        Mechanisms::new(spec, &world.body, changing_holes, places, !world.clock.is_empty())?.map(Arc::new);
    if world.reacts() && draft.ramps.are_any() {
        let key = if body_table.accel.is_some() { "body.accel" } else { "body.ramp" };
        let help = "of the rules of puzzles, ramps go only with fences and holes that stay";
        return Err(error!("a body with ramps cannot be in a level that reacts").with_help(help).at_key(key));
    }
    let par = stated_par(level, places)?;
    let start_tick = places.ruler.time(&spec.start.tick, Rounding::None, "start.tick")?;
    if let parts @ 2.. = places.ruler.parts(par.is_some())? {
        return Ok(Pass::NeedsFinerTick { parts });
    }
    world.start_tick = caps::range(start_tick, caps::TICK, "start.tick")?;
    world.scale = places.ruler.final_scale();
    // A planner may have walled the level's own start, which its queries do not use.
    if world.has_start && (purpose == Purpose::Solving || level.updates.is_none()) {
        check_facing_is_given(level, &body_table, &world)?;
        check_own_start(&world, level)?;
    }
    let has_goal =
        world.goal.cells.is_some() || world.goal.facing.is_some() || world.mechanisms_or_none().have_a_goal();
    let has_task = has_goal || !world.items.needed().is_empty();
    if purpose == Purpose::Solving && !has_task {
        let help = "draw ! on the map, set goal.at, pass --goal X,Y, or add an item";
        return Err(error!("the level has nothing to do: no goal and no required item").with_help(help).at_key("map"));
    }
    let buried = Holes::buried(spec, places, world.terrain.floor())?;
    let body = draft.finish()?.avoiding(&avoided).among(&fences, &holes).with_buried_holes(buried);
    world.body = body.zoned(zones.lanes, world.terrain.paces.as_deref())?;
    if sheet.speeds.is_some() && !world.body.is_held_back() {
        return Err(idle_mask());
    }
    world.body.metered_gait(world.told_apart)?;
    Ok(Pass::Done(Bodies::One(world.into()), par))
}

/// The world of a body with its goal and its items. It has no clock yet, and does not react.
pub(super) fn with_task(
    level: &Level,
    symbols: Symbols<'_>,
    body: Arc<Body>,
    start: StartPose,
    terrain: Terrain,
    places: &Places<'_>,
) -> Result<World> {
    let stated_cover = level.overrides.cover.or(level.spec.goal.cover);
    let goal = goal(level, stated_cover, symbols.goal, &body, places)?;
    let items = Items::new(&level.spec, symbols.drawn, &body, places)?;
    Ok(World {
        name: level.spec.name.clone(),
        read_from: level.read_from.clone(),
        told_apart: items.all.iter().map(|item| item.facing).chain([goal.facing]).flatten().collect(),
        goal,
        stated_cover,
        items: Arc::new(items),
        clock: Clock::default(),
        mechanisms: None,
        start: start.pose(),
        has_start: start.at.is_some(),
        is_in_a_shift: false,
        start_tick: 0,
        terrain,
        body,
        scale: places.ruler.scale.clone(),
    })
}

pub(super) fn stated_par(level: &Level, places: &Places<'_>) -> Result<Option<Par>> {
    let Some(written) = &level.spec.par else { return Ok(None) };
    let refusal = |error: Error, help: &str| Err(error.with_help(help).at_key("par"));
    match written {
        Amount::Text(text) if text == Par::UNREACHABLE => Ok(Some(Par::Unreachable)),
        Amount::Text(text) if !text.contains(|letter: char| letter.is_ascii_digit()) => {
            refusal(error!("`par` is {text:?}"), "write a number of ticks, or \"unreachable\"")
        }
        Amount::Text(text) if text.parse::<u64>().is_ok() => {
            refusal(error!("`par` is the text {text:?}"), "write the ticks without quotes")
        }
        &Amount::Count(ticks) => Ok(Some(Par::Ticks(ticks))),
        time => Ok(Some(Par::Ticks(places.ruler.time(time, Rounding::None, "par")?))),
    }
}

/// The number of each facing that has a place to avoid, and its cells.
pub(super) fn avoided(spec: &Spec, places: &Places<'_>) -> Result<Vec<(usize, Region)>> {
    let mut avoided = Vec::new();
    for (i, avoid) in spec.body.facings.iter().enumerate().filter_map(|(i, own)| Some((i, own.avoid.as_ref()?))) {
        let cells = places.overlapped(avoid, "the place to avoid");
        avoided.push((i, cells.at_key(format_args!("body.facing[{i}].avoid"))?));
    }
    Ok(avoided)
}

pub(super) fn check_own_start(world: &World, level: &Level) -> Result<()> {
    let place = start_place(level);
    world.check_given_start(world.start, world.start_tick, place).map_err(|error| match place {
        Some(_) => error.at_key("start.at"),
        None => error.at_key("map").at_symbol('@'),
    })
}

fn goal(
    level: &Level,
    stated: Option<Cover>,
    drawn: Option<&Region>,
    body: &Body,
    places: &Places<'_>,
) -> Result<Goal> {
    let spec = &level.spec.goal;
    let place = level.overrides.goal.as_ref().map(|place| &place.0).or(spec.at.as_ref());
    let cover = stated.unwrap_or_else(|| default_cover(place));
    if stated.is_none() && cover == Cover::Center {
        places.ruler.restored_by("goal.cover = \"any\"");
    }
    let cells = match place {
        Some(place) => Some(places.resolve(place, "the goal").at_key("goal.at")?),
        None => drawn.cloned(),
    };
    let facing = spec.facing.as_ref().map(|name| places.facing(body, name)).transpose().at_key("goal.facing")?;
    Ok(Goal { cells: cells.filter(|cells| !cells.is_empty()).map(Arc::new), facing, cover, stays: spec.stay })
}
