//! Finds out which moves a list of poses could be.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_6};

use super::reading::Spot;
use crate::grid::turn_between;
use crate::world::{Facing, Motion, Pose, Waypoint};

/// Points this near, in cells, are the same.
const SAME_POINT: f64 = 0.02;
/// So are angles this near, in radians.
const SAME_ANGLE: f64 = 0.01;
/// A turn that swings the centre round needs a pose after each such angle, or a robot would cut its corner.
const WIDEST_CHORD: f64 = FRAC_PI_6;

impl Spot {
    pub fn is_at(self, pose: Pose, facings: &[Facing]) -> bool {
        let facing = &facings[pose.facing];
        self.is(facing.centre_at(pose.at), facing.yaw.unwrap_or(self.yaw))
    }

    fn is(self, centre: [f64; 2], yaw: f64) -> bool {
        length(offset(centre, self.centre)) < SAME_POINT && is_same_angle(self.yaw, yaw)
    }
}

/// How many of the spots ahead a move passes, if it keeps to them. It is 0 for one that goes straight toward the first.
pub fn spots_passed(motion: &Motion, from: Pose, ahead: &[Spot], facings: &[Facing]) -> Option<usize> {
    let to = Pose { at: from.at + motion.by, facing: motion.to };
    let (before, after) = (&facings[from.facing], &facings[to.facing]);
    let centre = before.centre_at(from.at);
    if let Some(curve) = motion.curve.as_deref().filter(|curve| follows(curve, centre, ahead)) {
        return Some(curve.len());
    }
    if motion.pivot.is_some() {
        return spots_in_turn(motion, from, ahead, facings);
    }
    let next = *ahead.first()?;
    if motion.from != motion.to {
        let has_angles = before.yaw.is_some() && after.yaw.is_some();
        return (has_angles && motion.curve.is_none() && next.is_at(to, facings)).then_some(1);
    }
    let travel = offset(centre, after.centre_at(to.at));
    let yaw = before.yaw.unwrap_or(next.yaw);
    let is_on_line = |by: [f64; 2], own_yaw: f64| aside(travel, by) < SAME_POINT && is_same_angle(own_yaw, yaw);
    let is_straight = motion.curve.iter().flat_map(|curve| curve.iter()).all(|point| is_on_line(point.by, point.yaw));
    let to_next = offset(centre, next.centre);
    if length(travel) == 0.0 || !is_straight || !is_on_line(to_next, next.yaw) {
        return None;
    }
    if next.is_at(to, facings) { Some(1) } else { (along(travel, to_next) > length(travel)).then_some(0) }
}

fn follows(curve: &[Waypoint], [x, y]: [f64; 2], ahead: &[Spot]) -> bool {
    let is_met = |(point, spot): (&Waypoint, &Spot)| spot.is([x + point.by[0], y + point.by[1]], point.yaw);
    curve.len() <= ahead.len() && curve.iter().zip(ahead).all(is_met)
}

/// The spots must lie along the arc of a quarter turn, up to its end.
fn spots_in_turn(motion: &Motion, from: Pose, ahead: &[Spot], facings: &[Facing]) -> Option<usize> {
    let (halves, first_yaw) = (motion.pivot?, facings[motion.from].yaw?);
    let pivot = [(from.at.x, halves.x), (from.at.y, halves.y)].map(|(cell, own)| f64::from(2 * cell + own + 1) / 2.0);
    let [right, down] = offset(pivot, facings[motion.from].centre_at(from.at));
    let leftwards = turn_between(first_yaw, facings[motion.to].yaw?).signum();
    let widest = if length([right, down]) == 0.0 { FRAC_PI_2 } else { WIDEST_CHORD };
    let mut turned = 0.0;
    for (count, spot) in (1..).zip(ahead) {
        let angle = turn_between(first_yaw, spot.yaw);
        let (sin, cos) = angle.sin_cos();
        let on_arc = [pivot[0] + right * cos + down * sin, pivot[1] - right * sin + down * cos];
        let chord = angle * leftwards - turned;
        if chord <= 0.0 || chord > widest + SAME_ANGLE {
            return None;
        }
        if spot.is_at(Pose { at: from.at + motion.by, facing: motion.to }, facings) {
            return Some(count);
        }
        turned += chord;
        if turned > FRAC_PI_2 || !spot.is(on_arc, spot.yaw) {
            return None;
        }
    }
    None
}

fn is_same_angle(one: f64, other: f64) -> bool {
    turn_between(one, other).abs() < SAME_ANGLE
}

fn offset(from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

fn length([x, y]: [f64; 2]) -> f64 {
    x.hypot(y)
}

/// How far an offset goes along a line.
fn along(line: [f64; 2], [x, y]: [f64; 2]) -> f64 {
    (line[0] * x + line[1] * y) / length(line)
}

/// How far it goes to either side.
fn aside(line: [f64; 2], [x, y]: [f64; 2]) -> f64 {
    along(line, [y, -x]).abs()
}
