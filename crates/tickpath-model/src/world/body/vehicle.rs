//! A vehicle that steers: a facing for each heading of a lattice, and a move for each primitive.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::sync::Arc;

use super::facing::{Facing, HEADINGS, yaw_of};
use super::footprint::Footprint;
use super::motion::{Motion, Way, Waypoint};
use super::units::forward_pace;
use crate::error::{Result, error};
use crate::grid::polygon::Point;
use crate::grid::{Cell, turn_between};
use crate::level::quantity::approximately;
use crate::level::{Amount, Body, Lattice, Primitive, Ticks, caps};
use crate::meter;
use crate::world::ground::scale::{Ruler, is_same_size};
use crate::world::ground::tick::whole_ticks;

/// Angles this near, in radians, are the same.
const SAME_ANGLE: f64 = 1e-3;
/// The shortest straight move of a heading is looked for within so many cells along each axis.
const LONGEST_STRAIGHT: i32 = 16;
/// A primitive that travels less, in cells, is on the spot.
const ON_THE_SPOT: f64 = 0.01;

pub(crate) struct Vehicle {
    pub facings: Vec<Facing>,
    footprint: Footprint,
    drives: Vec<Drive>,
    sweeps_zones: bool,
}

/// A move whose cells are still to be worked out.
struct Drive {
    name: String,
    from: usize,
    to: usize,
    ticks: u64,
    way: Option<Way>,
    curve: Arc<[Waypoint]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Gear {
    Forward,
    Backward,
    Sideways,
    OnTheSpot,
}

impl Gear {
    /// Those that a vehicle may lack, each with its key and what its primitives are called.
    const OPTIONAL: [(Self, &str, &str); 3] = [
        (Self::Backward, "backward", "moves in reverse"),
        (Self::Sideways, "sideways", "sidesteps"),
        (Self::OnTheSpot, "turn", "turns on the spot"),
    ];
}

/// The ticks for a cell, or for a quarter turn, in each gear that the vehicle has.
struct GearPaces([Option<f64>; 4]);

impl GearPaces {
    fn new(body: &Body, ruler: &Ruler) -> Result<Self> {
        let given = |ticks: &Option<Ticks>| ticks.as_ref().and_then(|ticks| ticks.0.clone());
        let pace = |amount: Option<Amount>, key: &str| amount.map(|amount| ruler.pace(&amount, key)).transpose();
        let Some(forward) = forward_pace(body, ruler)? else {
            return Err(error!("a body with a `lattice` needs a `forward` speed").at_key("body.forward"));
        };
        let paces = [
            ("body.forward", Some(forward)),
            ("body.backward", pace(given(&body.backward), "body.backward")?),
            ("body.sideways", pace(given(&body.sideways), "body.sideways")?),
            ("body.turn", given(&body.turn).map(|amount| ruler.quarter_turn(&amount)).transpose()?),
        ];
        let paces = paces.map(|(key, pace)| (key, pace.as_ref().map(approximately)));
        for (key, pace) in paces.iter().filter_map(|&(key, pace)| Some((key, pace?))) {
            caps::range(pace.ceil() as u64, caps::SPAN, key)?;
            let span = if key == "body.turn" { "a quarter turn" } else { "each cell along a primitive" };
            ruler.note(key, span, format_args!("{} ticks", crate::world::ground::scale::tidied(pace)));
        }
        Ok(Self(paces.map(|(_, pace)| pace)))
    }

    fn of(&self, gear: Gear) -> Option<f64> {
        self.0[gear as usize]
    }
}

impl Vehicle {
    pub fn new(body: &Body, lattice: &Lattice, ruler: &Ruler) -> Result<Self> {
        check_keys(body)?;
        let cell = approximately(ruler.cell("a lattice")?);
        if !is_same_size(cell, lattice.resolution) {
            let error =
                error!("the lattice has a resolution of {} m, but a cell of the map is {cell} m", lattice.resolution);
            let help = format!(
                "generate a lattice whose grid_resolution is {cell}; or on a ROS map, leave `cell` out and give all \
                 lattices one resolution"
            );
            return Err(error.with_help(help));
        }
        let footprint = Footprint::new(body, ruler)?;
        let facings = lattice.headings.iter().map(|&yaw| facing(&footprint, yaw, ruler)).collect::<Result<Vec<_>>>()?;
        let drives = drives(body, lattice, ruler)?;
        let size = facings[0].size;
        let footprint_facing = format_args!("the footprint facing {}", facings[0].name);
        ruler.note("body.lattice", footprint_facing, format_args!("{}x{} cells", size.x, size.y));
        Ok(Self { facings, footprint, drives, sweeps_zones: body.sweeps_zones != Some(false) })
    }

    pub fn outline(&self) -> Vec<Point> {
        self.footprint.outline.clone()
    }

    pub fn move_count(&self) -> usize {
        self.drives.len()
    }

    pub fn moves(&self) -> Result<Vec<Motion>> {
        let mut moves = Vec::new();
        for Drive { name, from, to, ticks, way, curve } in &self.drives {
            let [before, after] = [*from, *to].map(|facing| centre_cell(&self.facings[facing]));
            let [x, y] = curve[curve.len() - 1].by;
            let by = before + Cell::new(x as i32, y as i32) - after;
            let yaw = self.facings[*from].yaw.unwrap_or_default();
            let clear = self.footprint.swept(yaw, curve)?.shifted(before);
            let motion = Motion::new(name, &self.facings, (*from, *to), by, *ticks, &clear);
            meter::keep_for_body(motion.bytes())?;
            let passed = self.sweeps_zones.then(|| Arc::new(motion.footprint().shifted(-by)));
            moves.push(Motion { way: *way, curve: Some(curve.clone()), passed, ..motion });
        }
        Ok(moves)
    }
}

fn check_keys(body: &Body) -> Result<()> {
    let facing = (!body.facings.is_empty()).then_some("facing");
    let mut keys = given!(body: step, diagonal, crab, cut_corners, pivot, clearance).chain(facing);
    let Some(key) = keys.next() else { return Ok(()) };
    let error = error!("a body with a `lattice` takes no `{key}`").at_key(format!("body.{key}"));
    Err(error.with_help("its moves are the lattice's, at the speeds `forward`, `backward`, `sideways` and `turn`"))
}

/// The cell in whose middle a vehicle's centre is, as an offset from `at`.
fn centre_cell(facing: &Facing) -> Cell {
    Cell::new(facing.centre().x / 2, facing.centre().y / 2)
}

fn facing(footprint: &Footprint, yaw: f64, ruler: &Ruler) -> Result<Facing> {
    const TENTHS_IN_A_DEGREE: f64 = 10.0;
    const TENTHS_IN_A_TURN: f64 = 3600.0;
    let compass = HEADINGS.into_iter().find(|&way| turn_between(yaw_of(way), yaw).abs() < SAME_ANGLE);
    let degrees = (yaw + ruler.scale.yaw()).to_degrees();
    let tenths = (degrees * TENTHS_IN_A_DEGREE).round().rem_euclid(TENTHS_IN_A_TURN);
    let name = compass.map_or_else(|| format!("{}deg", tenths / TENTHS_IN_A_DEGREE), |way| way.name().into());
    let (shape, corner) = footprint.cells(yaw).cornered();
    if shape.is_empty() {
        return Err(error!("the footprint is too thin to overlap any cell"));
    }
    let facing = Facing::new(&name, shape).steered(yaw, -corner);
    caps::count(facing.size.chebyshev() as u64, caps::SHAPE_SIDE, "cells along a side of the footprint")?;
    Ok(facing)
}

/// A primitive's poses in cells of the grid. The last is made exact.
fn curve(primitive: &Primitive, lattice: &Lattice) -> Vec<Waypoint> {
    let on_grid = |&[x, y, yaw]: &[f64; 3]| Waypoint { by: [x / lattice.resolution, -y / lattice.resolution], yaw };
    let mut curve: Vec<Waypoint> = primitive.poses.iter().map(on_grid).collect();
    if let Some(last) = curve.last_mut() {
        *last = Waypoint { by: last.by.map(f64::round), yaw: lattice.headings[primitive.to] };
    }
    curve
}

/// The gear in which a curve is driven, and how far it goes to the left: by turning, or else by a sidestep.
fn gear(curve: &[Waypoint], yaw: f64) -> (Gear, f64) {
    let turn = turn_between(yaw, curve[curve.len() - 1].yaw);
    let Some([x, y]) = curve.iter().map(|point| point.by).find(|[x, y]| x.hypot(*y) > ON_THE_SPOT) else {
        return (Gear::OnTheSpot, turn);
    };
    match turn_between(yaw, (-y).atan2(x)) {
        bearing if bearing.abs() <= FRAC_PI_4 + SAME_ANGLE => (Gear::Forward, turn),
        bearing if bearing.abs() < PI - FRAC_PI_4 => (Gear::Sideways, bearing),
        // In reverse, steering left turns the nose right.
        _ => (Gear::Backward, -turn),
    }
}

/// In cells along the curve, or on the spot in quarter turns.
fn length(curve: &[Waypoint], yaw: f64, gear: Gear) -> f64 {
    let befores = std::iter::once(Waypoint { by: [0.0; 2], yaw }).chain(curve.iter().copied());
    let part = |(from, to): (Waypoint, &Waypoint)| match gear {
        Gear::OnTheSpot => turn_between(from.yaw, to.yaw).abs() / FRAC_PI_2,
        _ => (to.by[0] - from.by[0]).hypot(to.by[1] - from.by[1]),
    };
    befores.zip(curve).map(part).sum()
}

fn name(gear: Gear, leftwards: f64) -> String {
    let stem = ["forward", "backward", "sideways", "turn"][gear as usize];
    match leftwards {
        _ if leftwards.abs() < SAME_ANGLE => stem.into(),
        0.0.. => format!("{stem}-left"),
        _ => format!("{stem}-right"),
    }
}

fn way(gear: Gear, leftwards: f64) -> Option<Way> {
    match gear {
        Gear::Forward => Some(Way::Forward),
        Gear::Backward => Some(Way::Backward),
        Gear::Sideways => Some(if leftwards > 0.0 { Way::Left } else { Way::Right }),
        Gear::OnTheSpot => None,
    }
}

/// The heading that points the other way.
fn opposite(lattice: &Lattice, heading: usize) -> Result<usize> {
    let yaw = lattice.headings[heading];
    let found = lattice.headings.iter().position(|&other| turn_between(other, yaw + PI).abs() < SAME_ANGLE);
    found.ok_or_else(|| {
        error!("to go `backward`, each heading needs its opposite, and {yaw} has none").at_key("body.backward")
    })
}

/// The shortest move that goes straight along a heading from the middle of one cell to that of another.
fn straight(heading: usize, lattice: &Lattice) -> Option<Primitive> {
    let yaw = lattice.headings[heading];
    let (sin, cos) = yaw.sin_cos();
    let longer = sin.abs().max(cos.abs());
    let mut ends =
        (1..=LONGEST_STRAIGHT).map(|cells| [cos, sin].map(|part| (part / longer * f64::from(cells)).round()));
    let [x, y] = ends.find(|&[x, y]| turn_between(yaw, y.atan2(x)).abs() < SAME_ANGLE)?;
    Some(Primitive { from: heading, to: heading, poses: vec![[x * lattice.resolution, y * lattice.resolution, yaw]] })
}

/// Those straight moves, but for any that the file has already.
fn missing_straights(lattice: &Lattice) -> Vec<Primitive> {
    let course = |own: &Primitive| (own.from, own.to, curve(own, lattice).last().map(|end| end.by));
    let known: Vec<_> = lattice.primitives.iter().map(course).collect();
    let straights = (0..lattice.headings.len()).filter_map(|heading| straight(heading, lattice));
    straights.filter(|own| !known.contains(&course(own))).collect()
}

/// Refuses a speed that no primitive would use, and primitives that would be left out for want of one.
fn check_gears(body: &Body, lattice: &Lattice) -> Result<()> {
    let gear_of = |own: &Primitive| gear(&curve(own, lattice), lattice.headings[own.from]).0;
    let in_file: Vec<Gear> = lattice.primitives.iter().map(gear_of).collect();
    for ((gear, key, moves), speed) in Gear::OPTIONAL.into_iter().zip([&body.backward, &body.sideways, &body.turn]) {
        let error = match speed {
            None if in_file.contains(&gear) => error!("the lattice has {moves}, but the body has no `{key}`")
                .with_help(format!("give it one, or set body.{key} = false to leave them out")),
            // Any move forward can be driven tail first.
            Some(Ticks(Some(_))) if !in_file.contains(&gear) && gear != Gear::Backward => {
                error!("the body has a `{key}`, but the lattice has no {moves}")
                    .with_help(format!("generate a lattice that has them, or set body.{key} = false"))
            }
            _ => continue,
        };
        return Err(error.at_key(format!("body.{key}")));
    }
    Ok(())
}

fn drives(body: &Body, lattice: &Lattice, ruler: &Ruler) -> Result<Vec<Drive>> {
    let paces = GearPaces::new(body, ruler)?;
    check_gears(body, lattice)?;
    let straights = if body.straights == Some(false) { Vec::new() } else { missing_straights(lattice) };
    let mut courses = Vec::new();
    for primitive in lattice.primitives.iter().chain(&straights) {
        let curve = curve(primitive, lattice);
        let is_forward = gear(&curve, lattice.headings[primitive.from]).0 == Gear::Forward;
        if is_forward && paces.of(Gear::Backward).is_some() {
            let tail_first = curve.iter().map(|point| Waypoint { yaw: point.yaw + PI, ..*point }).collect();
            courses.push((opposite(lattice, primitive.from)?, opposite(lattice, primitive.to)?, tail_first));
        }
        courses.push((primitive.from, primitive.to, curve));
    }

    let mut drives = Vec::new();
    for (from, to, curve) in courses {
        let yaw = lattice.headings[from];
        let (gear, leftwards) = gear(&curve, yaw);
        let Some(pace) = paces.of(gear) else { continue };
        let exact = pace * length(&curve, yaw, gear);
        ruler.rounds(exact);
        let ticks = caps::range(whole_ticks(exact).max(1.0) as u64, caps::SPAN, "body.lattice")?;
        let way = way(gear, leftwards);
        drives.push(Drive { name: name(gear, leftwards), from, to, ticks, way, curve: curve.into() });
    }
    Ok(drives)
}
