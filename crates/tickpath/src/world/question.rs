//! Checks a trip against the world that it is to be made in.

use std::sync::Arc;

use super::checked_level::World;
use super::places::Places;
use super::task::{Goal, Pose};
use crate::error::{Result, error};
use crate::grid::Region;
use crate::level::{Trip, Where, caps};

/// What one query replaces in a world. Its start is legal.
#[derive(Clone)]
pub(crate) struct Question {
    pub start: Pose,
    pub tick: u64,
    /// With none, the goal is the level's.
    pub goal: Option<Arc<Region>>,
}

impl World {
    pub(crate) fn question(&self, trip: &Trip) -> Result<Question> {
        let places = Places::new(&self.terrain.sheet);
        let facing = trip.facing.as_ref().map_or(Ok(self.start.facing), |name| self.body.facing_named(name))?;
        let tick = caps::range(trip.tick.unwrap_or(self.start_tick), caps::TICK, "tick")?;
        let cells = places.resolve(&trip.start.0, "the start")?;
        let corner = cells.bounds().ok_or_else(|| error!("the start has no cells"))?.min;
        let start = match (&trip.start.0, self.terrain.sheet.frame) {
            (&Where::Metres { metres }, Some(frame)) => {
                let start = Pose { at: frame.box_around(metres, self.body.facings[facing].size), facing };
                self.check_start_in_metres(start, tick, metres, frame)?;
                start
            }
            _ => {
                let start = Pose { at: corner, facing };
                self.check_start(start, tick)?;
                start
            }
        };
        let goal = match &trip.goals[..] {
            [] => None,
            [only] => Some(places.resolve(&only.0, "the goal")?),
            several => Some(places.resolve_all(several.iter().map(|goal| &goal.0), "the goal")?),
        };
        Ok(Question { start, tick, goal: goal.map(Arc::new) })
    }

    /// The world in which this is the level's own question.
    pub(crate) fn asking(&self, question: &Question) -> Self {
        let cells = question.goal.clone().or_else(|| self.goal.cells.clone());
        let goal = Goal { cells, ..self.goal };
        Self { start: question.start, start_tick: question.tick, has_start: true, goal, ..self.clone() }
    }
}
