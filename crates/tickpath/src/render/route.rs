//! A plan for the next tool: a table of its steps, or a path for ROS.

use std::fmt::Write;
use std::io;

use super::table::write_csv;
use crate::plan::{Plan, RealPose, Step};

const COLUMNS: [&str; 12] =
    ["step", "action", "item", "tick", "seconds", "x", "y", "facing", "x_m", "y_m", "yaw", "collected"];
/// Only a level that reacts has these.
const EFFECT_COLUMNS: [&str; 3] = ["pushed", "paid", "flags"];

/// The frame in which a map server publishes its map.
const HEADER: &str = "header: {frame_id: map}";

/// A row for the start, and one for each step. The plans of a fleet have names, for a first column.
pub(super) fn csv<'a>(plans: impl Iterator<Item = (Option<&'a str>, &'a Plan)>) -> io::Result<Vec<u8>> {
    let mut plans = plans.peekable();
    let agent_column = plans.peek().and_then(|(name, _)| name.map(|_| &"agent"));
    let effect_columns =
        if plans.peek().is_some_and(|(_, plan)| !plan.effects.is_empty()) { EFFECT_COLUMNS.len() } else { 0 };
    let heading = agent_column.into_iter().chain(&COLUMNS).chain(&EFFECT_COLUMNS[..effect_columns]);
    let rows = plans.flat_map(|(name, plan)| {
        plan.start_and_steps().enumerate().map(move |(number, step)| {
            let fields = fields(number, step).into_iter().take(COLUMNS.len() + effect_columns);
            name.map(String::from).into_iter().chain(fields).collect::<Vec<_>>()
        })
    });
    let mut bytes = Vec::new();
    write_csv(&mut bytes, [heading.map(ToString::to_string).collect()].into_iter().chain(rows))?;
    Ok(bytes)
}

fn fields(number: usize, step: Step<'_>) -> [String; COLUMNS.len() + EFFECT_COLUMNS.len()] {
    let decimal = |number: Option<f64>| number.map_or_else(String::new, |number| number.to_string());
    [
        number.to_string(),
        step.action().into(),
        step.item().unwrap_or_default().into(),
        step.tick().to_string(),
        decimal(step.seconds()),
        step.at().x.to_string(),
        step.at().y.to_string(),
        step.facing().into(),
        decimal(step.center_m().map(|[x, _]| x)),
        decimal(step.center_m().map(|[_, y]| y)),
        decimal(step.yaw()),
        step.collected().collect::<Vec<_>>().join(";"),
        step.pushed().iter().map(|(from, to)| format!("{from} to {to}")).collect::<Vec<_>>().join(";"),
        step.paid().iter().map(ToString::to_string).collect::<Vec<_>>().join(";"),
        step.flags().collect::<Vec<_>>().join(";"),
    ]
}

/// A `nav_msgs/Path`. It has no times, so it leaves out waits and collects.
pub(super) fn ros_path(plan: &Plan) -> io::Result<Vec<u8>> {
    if plan.start().center_m().is_none() {
        let message =
            "a path is in metres, and this map has no scale; add units = { cell = \"5cm\" }, or pass --cell 5cm";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let mut yaml = format!("{HEADER}\nposes:\n");
    let moves = plan.start_and_steps().filter(|step| !["wait", "collect"].contains(&step.action()));
    for RealPose { metres: [x, y], yaw } in moves.flat_map(|step| step.real_poses()) {
        let (z, w) = (yaw.unwrap_or_default() / 2.0).sin_cos();
        // ROS refuses a whole number where it expects a float, so each has its decimals.
        let position = format_args!("position: {{x: {x:.6}, y: {y:.6}, z: 0.0}}");
        let orientation = format_args!("orientation: {{x: 0.0, y: 0.0, z: {z:.9}, w: {w:.9}}}");
        _ = writeln!(yaml, "- {HEADER}\n  pose: {{{position}, {orientation}}}");
    }
    Ok(yaml.into_bytes())
}
