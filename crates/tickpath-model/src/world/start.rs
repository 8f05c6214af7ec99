//! What makes a start legal.

use std::fmt::Display;

use super::checked_level::World;
use super::ground::bans::Ban;
use super::task::Pose;
use crate::error::{Result, error};
use crate::grid::{Cell, Frame, Region};
use crate::level::Where;
use crate::rules::chasers::checked::Chaser;
use crate::rules::mechanisms::Mechanisms;
use crate::rules::pieces::checked::Piece;
use crate::rules::switches::checked::Flags;

/// How far to look for a better start, in cells along each axis. It bounds the time that an error takes on a huge map.
const SEARCH_REACH: i32 = 1024;

impl World {
    pub fn check_start(&self, start: Pose, tick: u64) -> Result<()> {
        self.check_given_start(start, tick, None)
    }

    /// If the start was given as a point in metres, so is the answer.
    pub(super) fn check_given_start(&self, start: Pose, tick: u64, given: Option<&Where>) -> Result<()> {
        let Some((cell, what)) = self.start_fault(start, tick) else { return self.check_things(start) };
        let (at, help) = match (given, self.scale.frame) {
            (Some(&Where::Metres { metres: [x, y] }), Some(frame)) => {
                (format!("{x}m,{y}m"), self.where_it_fits(start, tick, [x, y], frame))
            }
            _ => (start.at.to_string(), self.likely_mistake(start, tick)),
        };
        let facing = &self.body.facings[start.facing];
        let error = match facing.shape.len() {
            1 => error!("the start {at} is {what}"),
            _ => error!("the body starts at {at} facing {}, so its cell {cell} is {what}", facing.name),
        };
        Err(error.with_help(help))
    }

    fn likely_mistake(&self, start: Pose, tick: u64) -> String {
        let swapped = Pose { at: Cell::new(start.at.y, start.at.x), ..start };
        let fits_swapped = self.terrain.is_wall(start.at) && self.start_fault(swapped, tick).is_none();
        let swap_help = format!("cells are [x, y]; did you mean {}?", swapped.at);
        match self.rule_if_inverted(start) {
            Some(rule) if fits_swapped => format!("{swap_help} Or the map is inverted: {rule}"),
            Some(rule) => format!("the map looks inverted: {rule}"),
            None if fits_swapped => swap_help,
            None => "the whole body must start on open floor".into(),
        }
    }

    /// Which values are wall, if the map looks inverted: the start is all wall, and so is the goal or most of the map.
    fn rule_if_inverted(&self, start: Pose) -> Option<&str> {
        let rule = self.terrain.sheet.wall_rule.as_deref()?;
        let floor = self.terrain.floor();
        let is_wall = |cell: Cell| floor.bounds().contains(cell) && !floor.get(cell);
        let goal_is_wall = || self.goal.cells.as_ref().is_some_and(|goal| goal.cells().all(is_wall));
        let most_is_wall = || 2 * floor.count() < floor.bounds().area();
        (self.covered(start).all(is_wall) && (goal_is_wall() || most_is_wall())).then_some(rule)
    }

    /// Names the centre of the legal start, in the same facing, that is nearest to a point. Both are in metres.
    fn where_it_fits(&self, start: Pose, tick: u64, point: [f64; 2], frame: Frame) -> String {
        let floor = self.terrain.floor();
        let facing = &self.body.facings[start.facing];
        let is_on_floor = |at: Cell| facing.shape.runs().iter().all(|run| floor.has_all(run.shifted(at)));
        let columns = (start.at.x - SEARCH_REACH).max(0)..(start.at.x + SEARCH_REACH + 1).min(floor.size().x);
        let mut rows: Vec<i32> = (0..floor.size().y).filter(|y| (y - start.at.y).abs() <= SEARCH_REACH).collect();
        rows.sort_by_key(|y| (y - start.at.y).abs());

        let mut nearest = None;
        let mut least_distance = f64::INFINITY;
        for y in rows {
            // The point is less than a cell from the centre of `start`.
            let row_distance = f64::from((y - start.at.y).abs() - 1) * frame.resolution;
            if row_distance > least_distance {
                break;
            }
            for at in columns.clone().map(|x| Cell::new(x, y)).filter(|&at| is_on_floor(at)) {
                let centre = frame.to_metres(facing.centre_at(at));
                let distance = (centre[0] - point[0]).hypot(centre[1] - point[1]);
                if distance < least_distance && self.start_fault(Pose { at, ..start }, tick).is_none() {
                    nearest = Some(centre);
                    least_distance = distance;
                }
            }
        }
        match nearest.map(|centre| centre.map(|part| rounded(part, frame))) {
            Some([x, y]) => format!("the nearest place where the body fits is {x}m,{y}m"),
            None => format!("facing {}, the body fits nowhere within {SEARCH_REACH} cells of there", facing.name),
        }
    }

    /// Checks that each crate, piece and chaser starts on a free cell of its own. A body that starts on a plate may open
    /// or shut the barrier under one.
    fn check_things(&self, start: Pose) -> Result<()> {
        let Some(mechanisms) = &self.mechanisms else { return Ok(()) };
        let flags = mechanisms.first_flags(start, &self.body.facings);
        // Each is blamed for lying on one that comes before it.
        let check = |cell: Cell, earlier: Option<&'static str>, what: &dyn Display, key: &dyn Display| {
            let wall = self.terrain.is_wall(cell).then_some("inside a wall");
            match wall.or_else(|| self.ground_fault(cell, flags)).or(earlier) {
                Some(fault) => Err(error!("{what} at {cell} is {fault}").at_key(key)),
                None => Ok(()),
            }
        };
        mechanisms.crates.iter().try_for_each(|&cell| check(cell, None, &"the crate", &"crates.at"))?;
        let crates: Region = mechanisms.crates.iter().copied().collect();
        for (number, piece) in mechanisms.pieces.iter().enumerate() {
            let (what, key) = (format!("the piece {:?}", piece.name), format!("piece[{}].at", piece.table));
            let earlier = |cell: Cell| thing_on(cell, crates.contains(cell), &mechanisms.pieces[..number], &[]);
            piece.cells().cells().try_for_each(|cell| check(cell, earlier(cell), &what, &key))?;
        }
        for (number, Chaser { at, .. }) in mechanisms.chasers.all.iter().enumerate() {
            let earlier = thing_on(*at, crates.contains(*at), &mechanisms.pieces, &mechanisms.chasers.all[..number]);
            check(*at, earlier, &"the chaser", &format_args!("chaser[{number}].at"))?;
        }
        Ok(())
    }

    /// What keeps anything from starting on a cell of floor.
    fn ground_fault(&self, cell: Cell, flags: Flags) -> Option<&'static str> {
        let mechanisms = self.mechanisms_or_none();
        match () {
            () if self.items.locks.contains(cell) => Some("on a lock"),
            () if self.body.holes.contains(cell) || mechanisms.holes.open.contains(cell) => Some("on a hole"),
            () if mechanisms.is_toll(cell) => Some("on a toll"),
            () if mechanisms.circuit.shuts(cell, flags) => Some("on a shut barrier"),
            () => None,
        }
    }

    fn start_fault(&self, pose: Pose, tick: u64) -> Option<(Cell, String)> {
        let (mechanisms, facing) = (self.mechanisms_or_none(), &self.body.facings[pose.facing]);
        let Mechanisms { crates, pieces, chasers, .. } = mechanisms;
        let flags = mechanisms.first_flags(pose, &self.body.facings);
        let fault_on = |cell: Cell| {
            let what = match () {
                () if !self.terrain.floor().bounds().contains(cell) => "off the map".into(),
                () if self.terrain.is_wall(cell) => {
                    self.terrain.ban_on(cell).map_or("inside a wall", Ban::whereabouts).into()
                }
                () if let Some(what) = self.ground_fault(cell, flags) => what.into(),
                () if facing.avoid.contains(cell) => "on a cell that this facing avoids".into(),
                () if let Some(what) = thing_on(cell, crates.contains(&cell), pieces, &chasers.all) => what.into(),
                () => format!("under {} at tick {tick}", self.clock.closer(cell, tick)?),
            };
            Some((cell, what))
        };
        let across_a_fence = || {
            let fences = Some(&self.body.fences).filter(|fences| !fences.is_empty())?;
            let (near, far) = fences.first_among(&facing.shape.shifted(pose.at))?;
            Some((near, format!("across a fence from {far}")))
        };
        self.covered(pose).find_map(fault_on).or_else(across_a_fence)
    }
}

fn thing_on(cell: Cell, has_crate: bool, pieces: &[Piece], chasers: &[Chaser]) -> Option<&'static str> {
    match () {
        () if has_crate => Some("on a crate"),
        () if pieces.iter().any(|piece| piece.covers(cell)) => Some("on a piece"),
        () if chasers.iter().any(|chaser| chaser.at == cell) => Some("on a chaser"),
        () => None,
    }
}

/// Metres to a tenth of a cell or better: short to type, and still the same cell.
fn rounded(metres: f64, frame: Frame) -> f64 {
    let decimals = (1.0 - frame.resolution.log10()).ceil().max(0.0);
    let scale = 10_f64.powf(decimals);
    // Adding zero turns -0 into 0.
    (metres * scale).round() / scale + 0.0
}
