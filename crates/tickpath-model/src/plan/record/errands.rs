//! When the robots of the League stood on the cells of their tasks. A record states only the first and the last.

use super::JobRecord;
use crate::grid::Cell;
use crate::plan::Plan;

impl JobRecord {
    /// Its place in the League's endless list of tasks.
    pub(crate) fn serial(&self) -> Option<usize> {
        self.name.parse().ok().filter(|serial: &usize| serial.to_string() == *self.name)
    }
}

/// The ticks at which a robot does some errands, each as soon as it can after the one before. It has until `end`.
pub(crate) fn errand_ticks(plan: &Plan, cells: &[Cell], after: u64, end: u64) -> Vec<u64> {
    let mut ticks: Vec<u64> = Vec::new();
    for &cell in cells {
        let earliest = ticks.last().unwrap_or(&after).saturating_add(1);
        // Each move takes one tick, so a robot stands where a row says from the end of the row before.
        let rows = &plan.rows[plan.rows.partition_point(|row| row.tick < earliest).min(plan.rows.len() - 1)..];
        let Some(found) = rows.iter().position(|row| row.at == cell) else { break };
        let tick = if found == 0 { earliest } else { rows[found].tick };
        if tick > end {
            break;
        }
        ticks.push(tick);
    }
    ticks
}
