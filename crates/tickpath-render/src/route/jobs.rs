//! The jobs of a shift as a table.

use tickpath_model::plan::JobRecord;
use tickpath_model::world::Scale;

use super::table::TableField;

/// Those of a job that has not come so far are empty, and so are the seconds of a level with no real times.
pub const COLUMNS: [&str; 11] = [
    "name",
    "robot",
    "from_x",
    "from_y",
    "release",
    "picked",
    "dropped",
    "release_s",
    "picked_s",
    "dropped_s",
    "release_to_drop_s",
];

pub fn fields(job: &JobRecord, scale: &Scale) -> Vec<TableField> {
    use TableField::{Decimal, Text};
    let names = [&*job.name, job.robot.as_deref().unwrap_or_default()].map(|name| Text(name.into()));
    let from = [job.from.map(|cell| cell.x), job.from.map(|cell| cell.y)].map(|part| Decimal(part.map(f64::from)));
    let ticks = [Some(job.release), job.picked, job.dropped];
    let life = job.dropped.and_then(|dropped| dropped.checked_sub(job.release));
    let seconds = ticks.into_iter().chain([life]).map(|ticks| Decimal(ticks.and_then(|ticks| scale.seconds(ticks))));
    names
        .into_iter()
        .chain(from)
        .chain(ticks.map(|tick| Decimal(tick.map(|tick| tick as f64))))
        .chain(seconds)
        .collect()
}
