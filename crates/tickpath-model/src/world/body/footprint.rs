//! The outline of a vehicle, and the cells that it overlaps in a pose or anywhere along a curve.
//!
//! Cells are counted from the one in whose middle the vehicle's centre begins.

use std::f64::consts::TAU;

use super::motion::Waypoint;
use super::units;
use crate::error::{AtKey, Result, error};
use crate::grid::polygon::{self, Point};
use crate::grid::{Cell, Rect, Region, Run, turn_between};
use crate::level::quantity::approximately;
use crate::level::{Body, Radius, caps};
use crate::meter;
use crate::world::ground::scale::Ruler;

/// A round vehicle is drawn with so many corners.
const CORNERS_OF_A_CIRCLE: u32 = 48;
/// Between two samples of a curve, no corner moves further than this, in cells. So no cell is passed over.
const MOST_TRAVEL: f64 = 0.5;
/// Nor does its arc bulge further than this from its chord. The samples of a turning vehicle are padded by as much.
const MOST_BULGE: f64 = 0.001;
/// The bulge of an arc is its radius times its angle squared, over this.
const BULGE_DIVISOR: f64 = 8.0;
/// Less turning than this, in radians, is none.
const NO_TURN: f64 = 1e-9;

/// A polygon that is padded on every side. Its corners are in cells, with x ahead and y to the left.
pub(crate) struct Footprint {
    corners: Vec<Point>,
    padding: f64,
    /// Without the margin.
    pub outline: Vec<Point>,
}

impl Footprint {
    pub fn new(body: &Body, ruler: &Ruler) -> Result<Self> {
        let cell = approximately(ruler.cell("a lattice")?);
        let margin = approximately(&units::margin(body, ruler)?);
        // Nav2's parameters give a round robot an empty footprint.
        let corners = body.footprint.as_ref().map(|corners| &corners.0);
        let corners = corners.filter(|corners| !corners.is_empty() || body.radius.is_none());
        let (key, footprint) = match (corners, &body.radius, &body.shape) {
            (Some(corners), None, None) => ("body.footprint", Self::polygon(corners, cell, margin)),
            (None, Some(radius), None) => ("body.radius", Self::circle(radius, cell, margin, ruler)),
            (None, None, Some(shape)) => ("body.shape", Self::rectangle(shape, margin, ruler)),
            _ => return Err(error!("a body with a `lattice` needs just one of `footprint`, `radius` and `shape`")),
        };
        let within_limit = |footprint: Self| {
            let reach = (footprint.radius() + footprint.padding).ceil() as u64;
            caps::count(reach, caps::OFFSET, "cells from the centre to the footprint's edge").map(|()| footprint)
        };
        footprint.and_then(within_limit).at_key(key)
    }

    fn polygon(metres: &[Point], cell: f64, margin: f64) -> Result<Self> {
        caps::count(metres.len() as u64, caps::FOOTPRINT_CORNERS, "corners of a footprint")?;
        let corners: Vec<Point> = metres.iter().map(|corner| corner.map(|part| part / cell)).collect();
        if !polygon::has_area(&corners) {
            return Err(error!("a footprint needs at least three corners, not all in a line"));
        }
        Ok(Self { outline: corners.clone(), corners, padding: margin })
    }

    fn circle(radius: &Radius, cell: f64, margin: f64, ruler: &Ruler) -> Result<Self> {
        let radius = match radius {
            Radius::Metres(metres) => metres / cell,
            Radius::Text(text) => approximately(&ruler.length(&crate::level::Amount::Text(text.clone()))?),
        };
        if radius.is_nan() || radius <= 0.0 {
            return Err(error!("a radius must be above 0"));
        }
        let angles = (0..CORNERS_OF_A_CIRCLE).map(|corner| TAU * f64::from(corner) / f64::from(CORNERS_OF_A_CIRCLE));
        let outline = angles.map(|angle| [radius * angle.cos(), radius * angle.sin()]).collect();
        Ok(Self { corners: vec![[0.0; 2]], padding: radius + margin, outline })
    }

    fn rectangle(shape: &str, margin: f64, ruler: &Ruler) -> Result<Self> {
        let Some(sides) = units::rectangle(shape, ruler)? else {
            return Err(error!("a body with a `lattice` takes no drawing")
                .with_help("give a size such as \"0.9m x 0.6m\", or a `footprint`"));
        };
        let [ahead, left] = sides.map(|side| approximately(&side) / 2.0);
        let around = |ahead: f64, left: f64| vec![[ahead, left], [-ahead, left], [-ahead, -left], [ahead, -left]];
        Ok(Self { corners: around(ahead + margin, left + margin), padding: 0.0, outline: around(ahead, left) })
    }

    /// From the centre to the farthest corner.
    fn radius(&self) -> f64 {
        self.corners.iter().map(|[x, y]| x.hypot(*y)).fold(0.0, f64::max)
    }

    /// The corners on the grid.
    fn placed(&self, Waypoint { by, yaw }: Waypoint) -> Vec<Point> {
        let (sin, cos) = yaw.sin_cos();
        let on_grid =
            |&[ahead, left]: &Point| [0.5 + by[0] + ahead * cos - left * sin, 0.5 + by[1] - ahead * sin - left * cos];
        self.corners.iter().map(on_grid).collect()
    }

    pub fn cells(&self, yaw: f64) -> Region {
        let mut runs = Vec::new();
        polygon::add_overlapped(&self.placed(Waypoint { by: [0.0; 2], yaw }), self.padding, anywhere(), &mut runs);
        runs.into_iter().collect()
    }

    /// The cells that it overlaps at any moment, as it goes evenly from each waypoint to the next.
    ///
    /// Between two samples, a cell is met and left again only by a corner that cuts through it, or by a bulge.
    pub fn swept(&self, yaw: f64, curve: &[Waypoint]) -> Result<Region> {
        let mut cells = Rows::default();
        let mut runs = Vec::new();
        let mut from = Waypoint { by: [0.0; 2], yaw };
        for &to in curve {
            meter::poll()?;
            let turn = turn_between(from.yaw, to.yaw);
            let distance = (to.by[0] - from.by[0]).hypot(to.by[1] - from.by[1]);
            let for_travel = (distance + self.radius() * turn.abs()) / MOST_TRAVEL;
            // Seen from the vehicle, a cell's corner bulges for its turning and for its travel.
            let bulge = (self.radius() * turn * turn + 2.0 * distance * turn.abs()) / BULGE_DIVISOR;
            let samples = for_travel.max((bulge / MOST_BULGE).sqrt()).ceil().max(1.0) as u32;
            let is_turning = turn.abs() > NO_TURN && self.radius() > 0.0;
            let padding = self.padding + if is_turning { MOST_BULGE } else { 0.0 };

            let mut before = self.placed(from);
            polygon::add_overlapped(&before, padding, anywhere(), &mut runs);
            for sample in 1..=samples {
                let share = f64::from(sample) / f64::from(samples);
                let by = [0, 1].map(|axis| from.by[axis] + share * (to.by[axis] - from.by[axis]));
                let after = self.placed(Waypoint { by, yaw: from.yaw + share * turn });
                polygon::add_overlapped(&after, padding, anywhere(), &mut runs);
                for (&old, &new) in before.iter().zip(&after) {
                    polygon::add_stroke([old, new], padding, anywhere(), &mut runs);
                }
                runs.drain(..).for_each(|run| cells.add(run));
                before = after;
            }
            from = to;
        }
        Ok(cells.into_region())
    }
}

/// No footprint on a primitive reaches this far.
const FAR: i32 = 2 * caps::OFFSET as i32 + 2;

fn anywhere() -> Rect {
    Rect::from(Cell::default()).grown(Cell::new(FAR, FAR))
}

/// Collects many runs, most of which overlap the last in their row.
struct Rows {
    last: Vec<Option<Run>>,
    earlier: Vec<Run>,
}

impl Default for Rows {
    fn default() -> Self {
        Self { last: vec![None; anywhere().size().y as usize], earlier: Vec::new() }
    }
}

impl Rows {
    fn add(&mut self, run: Run) {
        /// Past this many runs, they are merged to save memory.
        const MOST_RUNS: usize = 1 << 20;
        match &mut self.last[(run.y + FAR) as usize] {
            Some(last) if run.from <= last.to && last.from <= run.to => {
                last.from = last.from.min(run.from);
                last.to = last.to.max(run.to);
            }
            slot => self.earlier.extend(slot.replace(run)),
        }
        if self.earlier.len() > MOST_RUNS {
            self.earlier = self.earlier.drain(..).collect::<Region>().runs().to_vec();
        }
    }

    fn into_region(self) -> Region {
        self.earlier.into_iter().chain(self.last.into_iter().flatten()).collect()
    }
}
