//! Checks a trip against the world that it is to be made in.

use std::sync::Arc;

use super::checked_level::World;
use super::ground::areas::Taking;
use super::ground::places::Places;
use super::ground::scale::{Rounding, Ruler};
use super::task::{Goal, Pose, default_cover};
use crate::error::{Result, error};
use crate::grid::Region;
use crate::level::{Cover, Place, Trip, Where, caps};

/// What one query replaces in a world. Its start is legal.
#[derive(Clone)]
pub struct Question {
    pub start: Pose,
    pub tick: u64,
    /// With none, the goal is the level's.
    pub goal: Option<Arc<Region>>,
    pub cover: Cover,
}

impl World {
    /// The facing with this name, or at this angle.
    pub fn facing(&self, name: &str) -> Result<usize> {
        // A yaw that a robot reports is never exact, and does not matter to a body that is the same all round.
        let takes_nearest = self.body.outline.is_some() || self.gait().facings.len() == 1;
        Ruler::new(self.scale.clone()).facing(&self.body.facings, takes_nearest, name)
    }

    fn pose_on(&self, place: &Where, facing: usize, places: &Places<'_>) -> Result<Pose> {
        let cells = places.resolve(place, "the start")?;
        let corner = cells.bounds().ok_or_else(|| error!("the start has no cells"))?.min;
        let at = match (place, self.scale.frame) {
            (&Where::Metres { metres }, Some(frame)) => frame.place_centre(metres, self.body.facings[facing].centre()),
            _ => corner,
        };
        Ok(Pose { at, facing })
    }

    /// The pose of a place and a facing, which are written as for a start. The body must fit there.
    pub fn pose_at(&self, place: &Place, facing: &str) -> Result<Pose> {
        let pose = self.pose_on(&place.0, self.facing(facing)?, &Places::new(&self.terrain, self.scale.clone()))?;
        self.without_clock().check_given_start(pose, 0, Some(&place.0)).map(|()| pose)
    }

    /// Every cell that a place overlaps.
    pub fn cells_of(&self, place: &Place) -> Result<Region> {
        Places::new(&self.terrain, self.scale.clone()).overlapped(&place.0, "the place")
    }

    pub fn question(&self, trip: &Trip) -> Result<Question> {
        let places = Places::new(&self.terrain, self.scale.clone());
        let facing = trip.facing.as_ref().map_or(Ok(self.start.facing), |name| self.facing(name))?;
        let tick =
            trip.tick.as_ref().map_or(Ok(self.start_tick), |tick| places.ruler.time(tick, Rounding::None, "tick"))?;
        let tick = caps::range(tick, caps::TICK, "tick")?;
        let start = self.pose_on(&trip.start.0, facing, &places)?;
        self.check_given_start(start, tick, Some(&trip.start.0))?;
        let goal = match &trip.goals[..] {
            [] => None,
            [only] => Some(places.resolve(&only.0, "the goal")?),
            several => Some(places.cells_of_all(several.iter().map(|goal| &goal.0), Taking::Middles, "the goal")?),
        };
        let cover = match goal {
            Some(_) => self.stated_cover.unwrap_or_else(|| default_cover(trip.goals.iter().map(|goal| &goal.0))),
            None => self.goal.cover,
        };
        Ok(Question { start, tick, goal: goal.map(Arc::new), cover })
    }

    /// The world in which this is the level's own question.
    pub fn asking(&self, question: &Question) -> Self {
        let cells = question.goal.clone().or_else(|| self.goal.cells.clone());
        let goal = Goal { cells, cover: question.cover, ..self.goal };
        Self { start: question.start, start_tick: question.tick, has_start: true, goal, ..self.clone() }
    }
}
