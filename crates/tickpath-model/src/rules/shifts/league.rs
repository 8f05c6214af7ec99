//! The tasks of the League of Robot Runners: lists of cells to stand on in turn, of which only some are known at a time.

use std::sync::Arc;

use crate::error::{Result, error};
use crate::grid::Cell;
use crate::level::{Cover, Spec};
use crate::rules::jobs::checked::{Call, Job, Spot};
use crate::world::body::motion::Motion;
use crate::world::checked_level::World;

/// A step forward, in each facing.
const AHEAD: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// That of 2023: robot k of n has the tasks k, n + k, 2n + k and so on.
    InTurn,
    /// That of 2024: any free robot may take any task that is known.
    Pool,
}

#[derive(Debug)]
pub struct League {
    pub round: Round,
    /// How many unfinished tasks are known for each robot.
    pub revealed: f64,
    /// There is at least one, and each has a cell.
    pub tasks: Vec<Vec<Cell>>,
}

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

    /// How many unfinished tasks are known at any time.
    pub fn known(&self, robots: usize) -> usize {
        (self.revealed * robots as f64) as usize
    }

    /// The list begins again when it runs out.
    pub fn cells(&self, serial: usize) -> &[Cell] {
        &self.tasks[serial % self.tasks.len()]
    }

    /// A task as a job, whose calls take no time. Its name is its number.
    pub fn job(&self, serial: usize, release: u64) -> Job {
        let spot = |cell: Cell| Arc::new(Spot { at: cell.into(), reach: 0, cover: Cover::Any, facing: None });
        let calls = self.cells(serial).iter().map(|&cell| Call { spot: spot(cell), ticks: 0 }).collect();
        Job { name: serial.to_string().into(), release, load: 0, calls, drawn: None }
    }
}
