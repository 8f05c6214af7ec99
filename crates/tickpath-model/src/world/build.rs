//! Checks a level, once: first the ground that any level has, and then its one body or its fleet.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::body_build::{Pass, Purpose, at_origin, one_body};
use super::built::{Bodies, Built, only_for_one_body};
use super::earlier::Earlier;
use super::fleet_build::{check_tables, fleet};
use super::ground::places::Places;
use super::ground::regrid::on_own_cells;
use super::ground::scale::Scale;
use super::ground::symbols::Symbols;
use super::ground::terrain::Terrain;
use super::ground::tick::too_fine;
use crate::drawing::{mentioned, sheet_of};
use crate::error::{Error, Result, error};
use crate::level::{Level, Sheet};

impl Built {
    pub fn new(level: &Level, purpose: Purpose) -> Result<Self> {
        let built = check_kind(level, purpose).and_then(|()| build(level, purpose, 1));
        built.map_err(|error| located(at_origin(error, &level.spec), level))
    }
}

/// Adds the line of the level's file, unless it is a flag that is to blame.
pub fn located(error: Error, level: &Level) -> Error {
    match (&level.source, &level.lineage) {
        _ if error.key().is_some_and(|key| level.overrides.replaces(key)) => error,
        (Some(_), Some(lineage)) => lineage.locate(error),
        (Some(source), None) => source.locate(error),
        _ => error,
    }
}

fn check_kind(level: &Level, purpose: Purpose) -> Result<()> {
    match level.is_fleet() {
        true if purpose == Purpose::Queries => Err(only_for_one_body("a planner or a matrix").at_key("agent")),
        true if purpose == Purpose::Solving && level.spec.is_shift() => {
            let error = error!("the level is a shift, which is not solved but run");
            Err(error.with_help("run `tickpath simulate`; in a program, make a `Shift` of it"))
        }
        true => check_tables(level),
        false if level.spec.fleet.is_some() => {
            Err(error!("the level has a [fleet] table, but no [[agent]] and no `robots`").at_key("fleet"))
        }
        false if purpose == Purpose::Dispatching => Err(error!("the level is no shift: it has no robots")
            .with_help("add a [fleet] table with `robots` and `park`, or [[agent]] tables")),
        false => Ok(()),
    }
}

/// The usual tick is cut into `parts`.
fn build(level: &Level, purpose: Purpose, parts: u64) -> Result<Built> {
    let spec = &level.spec;
    let mentioned = mentioned(level);
    let units = level.overrides.over_units(spec.units.as_ref());
    let sheet = on_own_cells(sheet_of(level)?, level, units.as_ref())?;
    if purpose != Purpose::Describing {
        check_has_walls(&sheet)?;
    }
    let bare_terrain = Terrain::new(sheet.clone(), &spec.legend)?;
    let mut warnings = Vec::new();
    let symbols = Symbols::new(&sheet, spec, mentioned, &mut warnings)?;
    let scale = Scale::new(units.as_ref(), &sheet, parts)?;
    let mut places = Places::new(&bare_terrain, Arc::new(scale));

    let attempt = match level.is_fleet() {
        true => fleet(level, spec.is_shift() || purpose == Purpose::Dispatching, &mut places, &bare_terrain)?,
        false => one_body(level, purpose, symbols, &mut places, &bare_terrain)?,
    };
    if let Pass::Done(Bodies::One(world), _) = &attempt {
        warnings.extend(crate::rules::pieces::checked::warnings(&world.mechanisms_or_none().pieces));
    }
    match attempt {
        Pass::Done(bodies, par) => Ok(Built {
            must_use: match (&bodies, &spec.must_use) {
                (Bodies::One(world), Some(wanted)) => world.parts_named(wanted)?,
                _ => Vec::new(),
            },
            bodies,
            par,
            conversions: without_repeats(places.ruler.notes.take()),
            warnings: without_repeats(warnings),
            earlier: Earlier::new(&sheet, &places.ruler, None),
        }),
        Pass::NeedsFinerTick { parts } => {
            let built = build(level, purpose, parts).map_err(too_fine)?;
            Ok(Built { earlier: Earlier::new(&sheet, &places.ruler, Some(level.clone())), ..built })
        }
    }
}

fn check_has_walls(sheet: &Sheet) -> Result<()> {
    if !sheet.lacks_walls {
        return Ok(());
    }
    let help = "name them with wall_layers, wall_tiles or floor_tiles (`tickpath info` lists the layers); if there are \
        none, set map.wall_layers = []";
    Err(error!("nothing in the map says which of its tiles are walls").with_help(help).at_key("map"))
}

fn without_repeats(mut lines: Vec<String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    lines.retain(|line| seen.insert(line.clone()));
    lines
}
