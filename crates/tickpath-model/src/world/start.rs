//! What makes a start legal.

use super::checked_level::World;
use super::ground::bans::Ban;
use super::task::Pose;
use crate::error::{Result, error};
use crate::grid::{Cell, Frame};
use crate::level::Where;

/// How far to look for a better start, in cells along each axis. It bounds the time that an error takes on a huge map.
const SEARCH_REACH: i32 = 1024;

impl World {
    pub fn check_start(&self, start: Pose, tick: u64) -> Result<()> {
        self.check_given_start(start, tick, None)
    }

    /// If the start was given as a point in metres, so is the answer.
    pub(super) fn check_given_start(&self, start: Pose, tick: u64, given: Option<&Where>) -> Result<()> {
        let Some((cell, what)) = self.start_fault(start, tick) else { return self.check_crates(start) };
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

    /// A body that starts on a plate may open or shut the barrier under a crate.
    fn check_crates(&self, start: Pose) -> Result<()> {
        let Some(mechanisms) = &self.mechanisms else { return Ok(()) };
        mechanisms.check_crates(&self.terrain, &self.items.locks, mechanisms.first_flags(start, &self.body.facings))
    }

    fn start_fault(&self, pose: Pose, tick: u64) -> Option<(Cell, String)> {
        let flags = self.mechanisms.as_ref().map_or(0, |mechanisms| mechanisms.first_flags(pose, &self.body.facings));
        let by_mechanism = |cell: Cell| {
            let mechanisms = self.mechanisms.as_ref()?;
            mechanisms.crates.contains(&cell).then_some("on a crate").or_else(|| mechanisms.in_the_way(cell, flags))
        };
        self.covered(pose).find_map(|cell| {
            let what = match () {
                () if !self.terrain.floor().bounds().contains(cell) => "off the map".into(),
                () if self.terrain.is_wall(cell) => {
                    self.terrain.ban_on(cell).map_or("inside a wall", Ban::whereabouts).into()
                }
                () if self.items.locks.contains(cell) => "on a lock".into(),
                () if self.body.facings[pose.facing].avoid.contains(cell) => "on a cell that this facing avoids".into(),
                () if let Some(what) = by_mechanism(cell) => what.into(),
                () => format!("under {} at tick {tick}", self.clock.closer(cell, tick)?),
            };
            Some((cell, what))
        })
    }
}

/// Metres to a tenth of a cell or better: short to type, and still the same cell.
fn rounded(metres: f64, frame: Frame) -> f64 {
    let decimals = (1.0 - frame.resolution.log10()).ceil().max(0.0);
    let scale = 10_f64.powf(decimals);
    // Adding zero turns -0 into 0.
    (metres * scale).round() / scale + 0.0
}
