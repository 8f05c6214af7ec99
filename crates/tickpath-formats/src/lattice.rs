//! Motion primitives, as Nav2's lattice planner reads them.

use std::f64::consts::TAU;
use std::path::Path;

use serde::Deserialize;

use crate::files;
use tickpath_model::error::{AtKey, Result, error, json_error};
use tickpath_model::grid::turn_between;
use tickpath_model::level::{Lattice, Primitive, caps};

/// How far from a cell's middle, in cells, and from its heading, in radians, a primitive may end.
const ENDS_WITHIN: f64 = 0.01;
/// Headings that are closer, in radians, could not be told apart by name.
const HEADINGS_APART: f64 = 0.004;

#[derive(Deserialize)]
#[serde(expecting = "a lattice file, with `lattice_metadata` and `primitives`")]
struct File {
    lattice_metadata: Metadata,
    primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
struct Metadata {
    grid_resolution: f64,
    heading_angles: Vec<f64>,
}

pub fn load(path: &Path) -> Result<Lattice> {
    let json = files::read(path).at_key("body.lattice")?;
    parse(&json).map_err(|error| error.in_file(files::name(path)))
}

fn parse(json: &str) -> Result<Lattice> {
    let File { lattice_metadata, primitives } = serde_json::from_str(json).map_err(|cause| json_error(&cause, json))?;
    let Metadata { grid_resolution: resolution, heading_angles: headings } = lattice_metadata;
    let lattice = Lattice { resolution, headings, primitives };
    check(&lattice).map(|()| lattice)
}

pub fn check(lattice: &Lattice) -> Result<()> {
    let Lattice { resolution, headings, primitives } = lattice;
    if *resolution <= 0.0 {
        return Err(error!("`grid_resolution` must be above 0"));
    }
    if headings.is_empty() || primitives.is_empty() {
        return Err(error!("a lattice needs `heading_angles` and `primitives`, and one of them is empty"));
    }
    caps::count(headings.len() as u64, caps::FACINGS, "headings")?;
    caps::count(primitives.len() as u64, caps::MOVES, "primitives")?;
    for (number, &heading) in headings.iter().enumerate() {
        if heading.abs() > TAU + ENDS_WITHIN {
            return Err(error!("the heading {heading} is more than a whole turn").with_help("headings are in radians"));
        }
        if headings[..number].iter().any(|&other| turn_between(other, heading).abs() < HEADINGS_APART) {
            return Err(error!("the heading {heading} is listed twice"));
        }
    }
    for (number, primitive) in primitives.iter().enumerate() {
        check_primitive(primitive, lattice).at_key(format_args!("primitives[{number}]"))?;
    }
    Ok(())
}

fn check_primitive(primitive: &Primitive, lattice: &Lattice) -> Result<()> {
    let (resolution, headings) = (lattice.resolution, lattice.headings.len());
    let highest = primitive.from.max(primitive.to);
    if highest >= headings {
        return Err(error!("a primitive names heading {highest}, but there are only {headings}"));
    }
    caps::count(primitive.poses.len() as u64, caps::PRIMITIVE_POSES, "poses in a primitive")?;
    let Some(&[x, y, yaw]) = primitive.poses.last() else { return Err(error!("a primitive has no poses")) };
    let farthest = primitive.poses.iter().map(|[x, y, _]| x.abs().max(y.abs())).fold(0.0, f64::max);
    caps::count((farthest / resolution).round() as u64, caps::OFFSET, "cells from a primitive's origin")?;
    if primitive.poses.iter().any(|[.., yaw]| yaw.abs() > 2.0 * TAU) {
        return Err(error!("a primitive has a yaw of more than two whole turns").with_help("a yaw is in radians"));
    }

    let is_on_grid = |metres: f64| (metres / resolution - (metres / resolution).round()).abs() <= ENDS_WITHIN;
    if !is_on_grid(x) || !is_on_grid(y) {
        return Err(error!("a primitive ends at [{x}, {y}], which is not a whole number of cells of {resolution} m"));
    }
    if turn_between(yaw, lattice.headings[primitive.to]).abs() > ENDS_WITHIN {
        return Err(error!("a primitive ends with the yaw {yaw}, which is not that of its heading {}", primitive.to));
    }
    Ok(())
}
