//! What a fleet has beside its agents, if it is a shift.

use std::sync::Arc;

use super::arrivals::{Arrivals, Stream};
use super::tasks::League;
use crate::error::{AtKey, Result, error};
use crate::level::{self, caps};
use crate::rules::jobs::checked::{Job, jobs};
use crate::world::checked_level::World;
use crate::world::ground::places::Places;
use crate::world::task::Pose;

/// Where robots rest.
pub enum Berths {
    /// One for each robot.
    Own(Vec<Pose>),
    /// The robots are alike, and each takes any that is free.
    Shared(Vec<Pose>),
}

pub struct Shift {
    pub berths: Berths,
    /// Those that are listed, in the order of their releases.
    pub jobs: Vec<Job>,
    pub streams: Vec<Stream>,
    /// In place of those two.
    pub league: Option<Arc<League>>,
}

impl Shift {
    /// `bodies` has the world of one robot of each kind.
    pub(crate) fn new(tables: &[level::Job], berths: Berths, bodies: &[&World], places: &Places<'_>) -> Result<Self> {
        caps::count(tables.len() as u64, caps::SHIFT_JOBS, "jobs").at_key("job")?;
        let mut shift = Self { berths, jobs: Vec::new(), streams: Vec::new(), league: None };
        for (number, (table, job)) in tables.iter().zip(jobs_for(bodies, tables, places)?).enumerate() {
            match &table.rate {
                Some(rate) => shift.streams.push(Stream::new(job, rate, places, number)?),
                None => shift.jobs.push(job),
            }
        }
        shift.jobs.sort_by_key(|job| job.release);
        shift.check_names().map(|()| shift)
    }

    /// All its jobs, in the order of their releases. With a stream they never end.
    pub fn arrivals(&self, seed: u64) -> Arrivals {
        Arrivals::new(self.jobs.clone(), &self.streams, seed)
    }

    /// Whether one of its streams may give a job this name.
    pub fn will_draw(&self, name: &str) -> bool {
        Stream::split_name(name).is_some_and(|(name, _)| self.streams.iter().any(|stream| *stream.model.name == *name))
    }

    /// No listed job may have a name that a stream will give.
    fn check_names(&self) -> Result<()> {
        let Some(job) = self.jobs.iter().find(|job| self.will_draw(&job.name)) else { return Ok(()) };
        Err(error!("the job {:?} has the name of one that comes at a rate", job.name).at_key("job"))
    }
}

fn jobs_for(bodies: &[&World], tables: &[level::Job], places: &Places<'_>) -> Result<Vec<Job>> {
    let capacity = bodies.iter().map(|world| world.items.room).max().unwrap_or(0);
    jobs(tables, capacity, &Vec::from_iter(bodies.iter().map(|world| &*world.body)), places)
}

impl Job {
    /// One more for a shift that is under way.
    pub fn added(table: &level::Job, bodies: &[&World]) -> Result<Self> {
        if table.rate.is_some() || table.file.is_some() {
            return Err(error!("a job that is added is one job: it takes no `rate` and no `file`"));
        }
        let places = Places::new(&bodies[0].terrain, bodies[0].scale.clone());
        Ok(jobs_for(bodies, std::slice::from_ref(table), &places)?.remove(0))
    }
}
