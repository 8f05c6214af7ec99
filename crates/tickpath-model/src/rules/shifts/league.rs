//! A problem of the League of Robot Runners as a shift.

use std::sync::Arc;

use super::tasks::League;
use crate::error::{Result, error};
use crate::grid::Cell;
use crate::level::{Cover, Spec};
use crate::rules::jobs::checked::{Call, Job, Spot};
use crate::world::body::motion::Motion;
use crate::world::checked_level::World;

/// A step forward, in each facing.
const AHEAD: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

impl League {
    /// Refuses what flags or code have laid over a problem, if it changes how robots move or what they do.
    pub(crate) fn check_company(spec: &Spec, bodies: &[&World]) -> Result<()> {
        let has_own_rules = |world: &&World| {
            let is_a_step =
                |motion: &Motion| motion.by == Cell::from(AHEAD[motion.from % AHEAD.len()]) && motion.keeps_facing;
            let is_a_turn = |motion: &Motion| motion.by == Cell::default() && motion.name.starts_with("turn-");
            let is_plain =
                |motion: &Motion| motion.ticks == 1 && motion.ramp == 0 && (is_a_step(motion) || is_a_turn(motion));
            let is_one_cell = world.body.facings.iter().all(|facing| facing.shape.len() == 1);
            let faces_east = world.start.facing == 0;
            !(is_one_cell && faces_east && world.body.moves.iter().all(is_plain) && world.clock.is_empty())
        };
        let has_more = !spec.job.is_empty() || !spec.zone.is_empty() || !spec.legend.is_empty() || spec.fleet.is_some();
        if has_more || bodies.len() > 1 || bodies.iter().any(has_own_rules) {
            return Err(error!("a problem of the League has its own robots and rules, which cannot be changed"));
        }
        Ok(())
    }

    /// A task as a job, whose calls take no time. Its name is its number.
    pub fn job(&self, serial: usize, release: u64) -> Job {
        let spot = |cell: Cell| Arc::new(Spot { at: cell.into(), reach: 0, cover: Cover::Any, facing: None });
        let calls = self.cells(serial).iter().map(|&cell| Call { spot: spot(cell), ticks: 0 }).collect();
        Job { name: serial.to_string().into(), release, load: 0, calls, drawn: None }
    }
}
