//! The poses of a leg. They are all that a robot is told, so a move that they do not tell from another is refused.

use std::f64::consts::FRAC_PI_2;

use rustc_hash::FxHashMap;
use tickpath_model::error::{Result, error};
use tickpath_model::grid::{Cell, Direction, Frame, Region, turn_between};
use tickpath_model::meter;
use tickpath_model::world::{Body, Motion, Pose, Waypoint, World, tidied};

use super::actions::{Action, Deed};
use crate::list::Stance;
use crate::route::path::stances_in_turn;

/// A primitive that strays less from a straight line, in cells or radians, does so only by the rounding of its file.
const STRAIGHT_ENOUGH: f64 = 0.005;

/// How a move is written.
#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    /// It is the body's only straight move that way, so a row of them needs only its last pose.
    Line,
    /// It needs its own last pose.
    Segment,
    /// It needs those along it too.
    Curve,
}

pub struct Pen {
    frame: Frame,
    strokes: FxHashMap<*const Motion, Stroke>,
}

impl Pen {
    /// On a map with no scale, a cell stands for a metre.
    pub fn new(world: &World) -> Self {
        let in_cells = Frame { resolution: 1.0, origin: [0.0; 3], rows: world.height() as f64 };
        Self { frame: world.scale.frame.unwrap_or(in_cells), strokes: FxHashMap::default() }
    }

    pub fn poses(&mut self, body: &Body, actions: &[Action<'_>]) -> Result<Vec<[f64; 3]>> {
        let mut stances = vec![stance(body, actions[0].from)];
        let mut line: Option<&Motion> = None;
        for action in actions {
            let Deed::Move(motion) = action.deed else { continue };
            let stroke = self.stroke(body, motion, action.from.at)?;
            if line.is_some_and(|before| std::ptr::eq(before, motion)) {
                stances.pop();
            }
            if stroke == Stroke::Curve {
                stances.extend(stances_within(body, motion, action.from));
            }
            stances.push(stance(body, Pose { at: action.from.at + motion.by, facing: motion.to }));
            line = (stroke == Stroke::Line).then_some(motion);
        }
        Ok(stances.into_iter().map(|stance| self.in_the_world(stance)).collect())
    }

    fn in_the_world(&self, Stance { centre, yaw }: Stance) -> [f64; 3] {
        let [x, y] = self.frame.to_metres(centre);
        // Turning the other way makes west +π, as is usual.
        [x, y, -turn_between(yaw + self.frame.origin[2], 0.0)].map(tidied)
    }

    fn stroke(&mut self, body: &Body, motion: &Motion, at: Cell) -> Result<Stroke> {
        let key = std::ptr::from_ref(motion);
        if let Some(&stroke) = self.strokes.get(&key) {
            return Ok(stroke);
        }
        meter::work(size_of_val(&*body.moves))?;
        let is_twin = |other: &&Motion| !std::ptr::eq(*other, motion) && looks_like(body, motion, other);
        let twins: Vec<&Motion> = body.moves.iter().filter(is_twin).collect();
        if let Some(why) = why_untold(body, motion, &twins) {
            let name = &motion.name;
            return Err(error!(
                "orders are poses, and cannot hold the move {name:?} at {at}, {why}; end the name in .csv"
            ));
        }
        let stroke = match is_straight(body, motion) {
            true if twins.is_empty() => Stroke::Line,
            true => Stroke::Segment,
            false => Stroke::Curve,
        };
        self.strokes.insert(key, stroke);
        Ok(stroke)
    }
}

fn stance(body: &Body, pose: Pose) -> Stance {
    let facing = &body.facings[pose.facing];
    Stance { centre: facing.centre_at(pose.at), yaw: facing.yaw.unwrap_or_default() }
}

/// Those between the ends of a curve or a turn.
fn stances_within(body: &Body, motion: &Motion, from: Pose) -> Vec<Stance> {
    let start = stance(body, from);
    if let Some((_, earlier)) = motion.curve.as_deref().and_then(<[Waypoint]>::split_last) {
        let [x, y] = start.centre;
        return earlier
            .iter()
            .map(|point| Stance { centre: [x + point.by[0], y + point.by[1]], yaw: point.yaw })
            .collect();
    }
    let Some(halves) = motion.pivot else { return Vec::new() };
    let Cell { x, y } = from.at.times(2) + halves;
    let pivot = [x, y].map(|halves| f64::from(halves + 1) / 2.0);
    let leftwards = turn_between(start.yaw, body.facings[motion.to].yaw.unwrap_or_default());
    stances_in_turn(start, pivot, FRAC_PI_2.copysign(leftwards))
}

fn is_straight(body: &Body, motion: &Motion) -> bool {
    let [x, y] = [motion.by.x, motion.by.y].map(f64::from);
    let yaw = body.facings[motion.from].yaw.unwrap_or_default();
    let is_on_line = |point: &Waypoint| {
        let aside = (point.by[0] * y - point.by[1] * x) / x.hypot(y);
        aside.abs() < STRAIGHT_ENOUGH && turn_between(yaw, point.yaw).abs() < STRAIGHT_ENOUGH
    };
    let shifts = motion.from == motion.to && motion.by != Cell::default();
    shifts && motion.curve.as_deref().is_none_or(|curve| curve.iter().all(is_on_line))
}

/// Whether the poses of one move could be taken for another's.
fn looks_like(body: &Body, one: &Motion, other: &Motion) -> bool {
    let is_same_way = one.by.dot(other.by.turned()) == 0 && one.by.dot(other.by) > 0;
    let are_on_one_line = || is_same_way && is_straight(body, one) && is_straight(body, other);
    let have_same_ends = one.by == other.by && one.curve.is_none() && other.curve.is_none();
    (one.from, one.to) == (other.from, other.to) && (have_same_ends || are_on_one_line())
}

/// Whether a move needs just the cells that the body passes over on a straight line.
fn is_plain(body: &Body, motion: &Motion) -> bool {
    let shape = &body.facings[motion.from].shape;
    let passed = |way: Direction| -> Region {
        let offsets = (0..=motion.by.manhattan()).map(|cells| way.offset().times(cells));
        offsets.flat_map(|by| shape.runs().iter().map(move |run| run.shifted(by))).collect()
    };
    motion.curve.is_some() || motion.heading.is_some_and(|way| passed(way) == motion.footprint())
}

/// Only a move of the level's own can have such a reason.
fn why_untold(body: &Body, motion: &Motion, twins: &[&Motion]) -> Option<&'static str> {
    let has_angles = [motion.from, motion.to].iter().all(|&facing| body.facings[facing].yaw.is_some());
    let is_plain_itself = is_plain(body, motion);
    let needs_the_same = |other: &&Motion| {
        (other.by, &other.swept) == (motion.by, &motion.swept) || is_plain_itself && is_plain(body, other)
    };
    match () {
        () if motion.from != motion.to && !has_angles => Some("whose facings have no angles"),
        () if motion.from == motion.to && motion.by == Cell::default() && motion.curve.is_none() => {
            Some("which goes nowhere")
        }
        () if motion.by.chebyshev() > 1 && motion.pivot.is_none() && !is_plain_itself => Some("which leaps"),
        () if !twins.iter().all(needs_the_same) => Some("since another goes the same way over other cells"),
        () => None,
    }
}
