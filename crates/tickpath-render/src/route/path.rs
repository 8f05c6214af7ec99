//! A plan as a ROS `nav_msgs/Path`, which is poses and no more.

use std::f64::consts::FRAC_PI_2;
use std::io::{self, Write};

use tickpath_model::plan::{Plan, RealPose};

use super::gaps::first_gap;
use super::{plan_of, refusal};
use crate::list::{Point, Stance};
use crate::scene::Scene;

/// It names the frame in which a map server publishes its map.
const HEADER: &str = "header: {frame_id: map}";
pub const OPENING: &str = "header: {frame_id: map}\nposes:";
/// A quarter turn about a point beside the centre gets at least so many poses, and one for each cell of its arc.
const FEWEST_POSES_IN_A_TURN: f64 = 8.0;

pub fn write_empty(output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{OPENING} []")
}

pub fn write(output: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let Some(plan) = plan_of(scene)? else { return write_empty(output) };
    if let Some(gap) = first_gap(scene, plan)? {
        return Err(refusal(format!(
            "a ROS path is only poses, and cannot hold {gap}; end the name in .csv for every step and its time"
        )));
    }
    if scene.ground.frame.is_none() {
        return Err(refusal(
            "a path is in metres, and this map has no scale; add units = { cell = \"5cm\" }, or pass --cell 5cm",
        ));
    }
    writeln!(output, "{OPENING}")?;
    for (number, step) in plan.start_and_steps().enumerate().filter(|(_, step)| step.action() != "collect") {
        let arc = poses_in_turn(scene, plan, number).unwrap_or_default();
        arc.into_iter().chain(step.real_poses()).try_for_each(|pose| write_pose(output, pose))?;
    }
    Ok(())
}

/// The poses between the ends of a step, if it is a turn that swings the centre round.
fn poses_in_turn(scene: &Scene, plan: &Plan, step: usize) -> Option<Vec<RealPose>> {
    let actor = scene.actor();
    let ((turn, at), frame) = (actor.turn(step)?, scene.ground.frame?);
    let start = Stance { centre: actor.centre(actor.steps[step - 1]), yaw: plan.step(step - 1).yaw()? };
    let whole_angle = if turn.clockwise { -FRAC_PI_2 } else { FRAC_PI_2 };
    let pose = |stance: Stance| RealPose { metres: frame.to_metres(stance.centre), yaw: Some(stance.yaw) };
    Some(stances_in_turn(start, turn.pivot_from(at), whole_angle).into_iter().map(pose).collect())
}

/// The stances between the ends of a quarter turn. One about the centre has none.
pub(super) fn stances_in_turn(start: Stance, pivot: Point, whole_angle: f64) -> Vec<Stance> {
    let [right, down] = [start.centre[0] - pivot[0], start.centre[1] - pivot[1]];
    let radius = right.hypot(down);
    let count = if radius > 0.0 { (radius * FRAC_PI_2).ceil().max(FEWEST_POSES_IN_A_TURN) } else { 0.0 };
    let stance = |part: u32| {
        let angle = whole_angle * f64::from(part) / count;
        Stance { centre: Stance { centre: pivot, yaw: angle }.place([right, down]), yaw: start.yaw + angle }
    };
    (1..count as u32).map(stance).collect()
}

fn write_pose(output: &mut impl Write, RealPose { metres: [x, y], yaw }: RealPose) -> io::Result<()> {
    let (z, w) = (yaw.unwrap_or_default() / 2.0).sin_cos();
    // ROS refuses a whole number where it expects a float, so each has its decimals.
    let position = format_args!("position: {{x: {x:.6}, y: {y:.6}, z: 0.0}}");
    let orientation = format_args!("orientation: {{x: 0.0, y: 0.0, z: {z:.9}, w: {w:.9}}}");
    writeln!(output, "- {HEADER}\n  pose: {{{position}, {orientation}}}")
}
