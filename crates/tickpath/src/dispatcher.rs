//! A shift with real robots, a step at a time.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tickpath_model::error::{Result, error};
use tickpath_model::level::{Amount, Job, Place, caps};
use tickpath_model::plan::{JobRecord, Leg};
use tickpath_model::world::{self, Settings, Simulation, Stopwatch};
use tickpath_search::{Limits, ask};

use crate::shift::Shift;

/// Robots are told so far ahead by default: in seconds, or with no real times in ticks.
const USUAL_HORIZON: u64 = 5;

/// The engine of a simulation, for a fleet that its caller drives.
///
/// In a loop: add the jobs that have come, report how many legs each robot has finished, advance the clock, and send each
/// robot its orders. A leg that has been given is never taken back.
///
/// ```
/// use tickpath::{Job, Level};
///
/// let mut dispatcher = Level::new("....").fleet_robots(1).fleet_park((0, 0)).shift()?.dispatcher()?;
/// dispatcher.add_job(Job::new((2, 0)).to((3, 0)).name("box"))?;
/// dispatcher.advance(0)?;
/// let (first, legs) = dispatcher.orders("0")?;
/// assert_eq!((first, legs[1].collect.as_deref()), (0, Some("box/from")));
/// # Ok::<(), tickpath::Error>(())
/// ```
pub struct Dispatcher {
    shift: Shift,
    live: ask::Live,
    numbers: HashMap<Arc<str>, usize>,
    names_of_jobs: HashSet<Arc<str>>,
    stopwatch: Stopwatch,
    limits: Limits,
}

impl Shift {
    /// Begins at tick 0, with the robots where the level has them. The level's own jobs come at their releases.
    pub fn dispatcher(&self) -> Result<Dispatcher> {
        let has_seconds = self.seconds(0).is_some();
        self.dispatcher_ahead(&format!("{USUAL_HORIZON}{}", if has_seconds { "s" } else { "" }))
    }

    /// The same with another horizon, such as `"10s"`: robots are told what they are to begin within that time. It should be
    /// longer than the time between two calls of [`Dispatcher::advance`]. A new job can wait as long for its robot to set out.
    pub fn dispatcher_ahead(&self, horizon: &str) -> Result<Dispatcher> {
        if self.is_league() {
            return Err(error!("a problem of the League can only be simulated"));
        }
        let (fleet, shift) = self.parts();
        let scale = &self.built.shared().scale;
        let horizon = caps::range(scale.ticks_in(&Amount::typed(horizon), "the horizon")?, caps::SPAN, "the horizon")?;
        let limits = Limits::new();
        let mut live = ask::dispatch(fleet, Settings::new(&Simulation::new(), scale)?, horizon, &limits)?;
        if let Some(ending) = live.begin(&limits)? {
            return Err(error!("{ending}"));
        }
        Ok(Dispatcher {
            live,
            numbers: fleet.agents.iter().map(|agent| agent.name.clone()).zip(0..).collect(),
            names_of_jobs: shift.jobs.iter().map(|job| job.name.clone()).collect(),
            shift: self.clone(),
            stopwatch: Stopwatch::default(),
            limits,
        })
    }
}

impl Dispatcher {
    /// Holds each later call to these limits. After one comes, the dispatcher is sound, and its clock may be short of where it was to go.
    pub fn set_limits(&mut self, limits: &Limits) {
        self.limits = limits.clone();
    }

    /// The shift that it runs.
    pub fn shift(&self) -> &Shift {
        &self.shift
    }

    /// The clock.
    pub fn tick(&self) -> u64 {
        self.live.tick()
    }

    fn number_of(&self, robot: &str) -> Result<usize> {
        let unknown = || error!("no robot is named {robot:?}").suggest(robot, self.shift.robots());
        self.numbers.get(robot).copied().ok_or_else(unknown)
    }

    /// Adds a job, and gives its name. It is known from the next advance, or from its release if that is later. One that no
    /// robot could ever reach is refused.
    pub fn add_job(&mut self, job: Job) -> Result<String> {
        let (fleet, shift) = self.shift.parts();
        let mut numbers = (self.names_of_jobs.len()..).map(|number| number.to_string());
        let name = job.name.clone().or_else(|| numbers.find(|name| !self.names_of_jobs.contains(&**name)));
        let job = world::Job::added(&Job { name, ..job }, &fleet.bodies())?;
        let name = job.name.clone();
        if self.names_of_jobs.contains(&name) || shift.will_draw(&name) {
            return Err(error!("two jobs are named {name:?}"));
        }
        if !self.live.add(job, &self.limits)? {
            return Err(error!("no robot can reach both ends of the job {name:?}"));
        }
        self.names_of_jobs.insert(name.clone());
        Ok(name.to_string())
    }

    /// Says where a robot really is along its orders: it has finished so many legs in all, and no more. From then on it is
    /// held to what it has said, and the others give way if it is late. One that never reports is taken to be on time.
    pub fn report(&mut self, robot: &str, finished: usize) -> Result<()> {
        let number = self.number_of(robot)?;
        let given = self.live.legs_given(number);
        if finished > given {
            return Err(error!(
                "the robot {robot:?} has been given {given} legs, so it cannot have finished {finished}"
            ));
        }
        self.live.report(number, finished);
        Ok(())
    }

    /// Says that a robot stands somewhere else than its orders have taken it, as after it was moved by hand. The place and the
    /// facing are written as for a start. It must have finished all its legs.
    pub fn place(&mut self, robot: &str, at: impl Into<Place>, facing: &str) -> Result<()> {
        let number = self.number_of(robot)?;
        let agents = &self.shift.parts().0.agents;
        let pose = agents[number].world.pose_at(&at.into(), facing)?;
        if !self.live.legs(number).1.is_empty() {
            return Err(error!("the robot {robot:?} has legs left").with_help("report them as finished first"));
        }
        let Some(other) = self.live.place(number, pose, &self.limits)? else { return Ok(()) };
        Err(error!("the robot {:?} is at {}, or has been told to drive there", agents[other].name, pose.at))
    }

    /// Keeps robots off some cells. One that has been told to drive over them still does.
    pub fn close(&mut self, place: impl Into<Place>) -> Result<()> {
        let cells = self.shift.built.shared().cells_of(&place.into())?;
        Ok(self.live.set_closed(self.live.closed().union(&cells), &self.limits)?)
    }

    /// Opens cells that [`Dispatcher::close`] has closed.
    pub fn open(&mut self, place: impl Into<Place>) -> Result<()> {
        let cells = self.shift.built.shared().cells_of(&place.into())?;
        Ok(self.live.set_closed(self.live.closed().without(&cells), &self.limits)?)
    }

    /// Advances the clock by so many ticks, or by none, and makes every decision that falls due.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        let tick = caps::range(self.tick().saturating_add(ticks), caps::TICK, "the clock")?;
        Ok(self.live.advance_to(tick, &self.limits)?)
    }

    /// The same with a time, such as `"0.5s"`. What is short of a whole tick counts towards the next call.
    pub fn advance_time(&mut self, time: &str) -> Result<()> {
        let ticks = self.stopwatch.ticks_in(&Amount::typed(time), &self.shift.built.shared().scale)?;
        self.advance(ticks)
    }

    /// A robot's legs that are not finished, after the number of the first. Its legs are counted from 0 through the whole shift.
    /// Of one that has been given, only the `between` can change: a robot that misses it waits, and is given the next.
    pub fn orders(&self, robot: &str) -> Result<(usize, Vec<Leg>)> {
        let number = self.number_of(robot)?;
        let (first, stretches) = self.live.legs(number);
        Ok((first, tickpath_render::legs(self.shift.parts().0, number, &stretches)?))
    }

    /// The jobs that have been released, in that order. One has its robot as soon as it is given out.
    pub fn jobs(&self) -> Vec<JobRecord> {
        self.live.jobs()
    }
}

impl std::fmt::Debug for Dispatcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dispatcher").field("shift", &self.shift).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
