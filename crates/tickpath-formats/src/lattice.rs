//! Motion primitives, as Nav2's lattice planner reads them.

use std::f64::consts::TAU;
use std::path::Path;

use serde::Deserialize;

use crate::files;
use tickpath_model::error::{Result, error};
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
    let json = files::read(path).map_err(|error| error.at_key("body.lattice"))?;
    let lattice = serde_json::from_str(&json)
        .map_err(|cause| tickpath_model::error::json_error(&cause, &json))
        .and_then(|file| {
            let File { lattice_metadata: Metadata { grid_resolution, heading_angles }, primitives } = file;
            let lattice = Lattice { resolution: grid_resolution, headings: heading_angles, primitives };
            check(&lattice).map(|()| lattice)
        });
    lattice.map_err(|error| error.in_file(files::name(path)))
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
    let mut numbered = primitives.iter().enumerate();
    numbered.try_for_each(|(number, own)| {
        check_primitive(own, lattice).map_err(|error| error.at_key(format!("primitives[{number}]")))
    })
}

fn check_primitive(primitive: &Primitive, lattice: &Lattice) -> Result<()> {
    let headings = lattice.headings.len();
    if primitive.from.max(primitive.to) >= headings {
        return Err(error!(
            "a primitive names heading {}, but there are only {headings}",
            primitive.from.max(primitive.to)
        ));
    }
    caps::count(primitive.poses.len() as u64, caps::PRIMITIVE_POSES, "poses in a primitive")?;
    let Some(&[x, y, yaw]) = primitive.poses.last() else { return Err(error!("a primitive has no poses")) };
    let farthest = primitive.poses.iter().map(|[x, y, _]| x.abs().max(y.abs())).fold(0.0, f64::max);
    caps::count((farthest / lattice.resolution).round() as u64, caps::OFFSET, "cells from a primitive's origin")?;
    if primitive.poses.iter().any(|[.., yaw]| yaw.abs() > 2.0 * TAU) {
        return Err(error!("a primitive has a yaw of more than two whole turns").with_help("a yaw is in radians"));
    }

    let is_on_grid =
        |metres: f64| (metres / lattice.resolution - (metres / lattice.resolution).round()).abs() <= ENDS_WITHIN;
    if !is_on_grid(x) || !is_on_grid(y) {
        return Err(error!(
            "a primitive ends at [{x}, {y}], which is not a whole number of cells of {} m",
            lattice.resolution
        ));
    }
    if turn_between(yaw, lattice.headings[primitive.to]).abs() > ENDS_WITHIN {
        return Err(error!("a primitive ends with the yaw {yaw}, which is not that of its heading {}", primitive.to));
    }
    Ok(())
}
