//! A fleet with jobs, which is not solved but run.

use std::path::Path;
use std::sync::Arc;

use tickpath_formats::{self as formats, files};
use tickpath_model::error::{Result, error};
use tickpath_model::level::{self as model, caps};
use tickpath_model::plan::{self, Record};
use tickpath_model::world::{self, Bodies, Built, Fleet, Purpose, Settings, Simulation};
use tickpath_search::{Budget, Limits, ask};

use crate::Level;

/// A fleet with jobs that has been checked, and can be run. It is cheap to clone, and can be shared across threads.
///
/// ```
/// use tickpath::{Job, Level, Simulation};
///
/// let job = Job::new((5, 0)).to((5, 2)).pick(2).drop(3);
/// let shift = Level::new("......\n.####.\n......").fleet_robots(1).fleet_park((0, 0)).job(job).shift()?;
/// let record = shift.simulate(&Simulation::new())?;
/// assert_eq!(record.jobs[0].dropped, Some(12));
/// shift.verify(&record)?;
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone)]
pub struct Shift {
    /// With its files read in.
    level: Arc<model::Level>,
    pub(crate) built: Built,
}

/// Reads a file of `tickpath simulate --json`, or standard input for `-`.
pub fn load_records(path: impl AsRef<Path>) -> Result<Vec<Record>> {
    Record::all_from_json(&files::read(path.as_ref())?).map_err(|error| error.in_file(files::name(path.as_ref())))
}

impl Level {
    /// Whether it is a fleet with jobs or a park. Such a level gives a [`Level::shift`], and cannot be built.
    pub fn is_shift(&self) -> bool {
        self.0.spec.is_shift()
    }

    /// Checks the level as a shift. It needs robots or agents, and they need no goals.
    pub fn shift(&self) -> Result<Shift> {
        Shift::of(formats::read_in(&self.0)?.into_owned())
    }

    /// As [`Level::shift`], with so many robots in place of the level's own number; or with its first so many agents.
    pub fn shift_of(&self, robots: usize) -> Result<Shift> {
        Shift::of(with_robots(&*formats::read_in(&self.0)?, robots)?)
    }
}

fn with_robots(level: &model::Level, robots: usize) -> Result<model::Level> {
    caps::range(robots as u64, 1..=caps::AGENTS, "robots")?;
    let mut level = level.clone();
    match level.spec.agent.len() {
        0 => level.spec.fleet.get_or_insert_default().robots = Some(robots as u64),
        listed if listed < robots && level.spec.league.is_some() => {
            return Err(error!("the problem has a `teamSize` of {listed}, so it cannot have {robots} robots"));
        }
        listed if listed < robots => {
            let help = "to try any number, write fleet.robots and fleet.park in place of the [[agent]] tables";
            return Err(error!("the level lists {listed} agents, so it cannot have {robots}").with_help(help));
        }
        _ => level.spec.agent.truncate(robots),
    }
    Ok(level)
}

impl Shift {
    fn of(level: model::Level) -> Result<Self> {
        Ok(Self { built: Built::new(&level, Purpose::Dispatching)?, level: level.into() })
    }

    pub(crate) fn parts(&self) -> (&Fleet, &world::Shift) {
        let Bodies::Fleet(fleet) = &self.built.bodies else { unreachable!("only a fleet is built for dispatching") };
        (fleet, fleet.shift.as_ref().expect("it was built for dispatching"))
    }

    /// The shift that has a record's number of robots.
    pub(crate) fn staffed_as(&self, record: &Record) -> Result<Self> {
        if record.robots() == self.robots().len() {
            Ok(self.clone())
        } else {
            Self::of(with_robots(&self.level, record.robots())?)
        }
    }

    /// The names of its robots. Those of `fleet.robots` are their numbers, from `"0"`.
    pub fn robots(&self) -> impl ExactSizeIterator<Item = &str> {
        self.parts().0.agents().map(|(name, _)| name)
    }

    /// What is legal in the level, but may not be what its author meant.
    pub fn warnings(&self) -> &[String] {
        &self.built.warnings
    }

    /// Runs it. The record's [`ending`](Record::ending) says whether it came to a jam, or has a job that no robot can reach.
    pub fn simulate(&self, simulation: &Simulation) -> Result<Record> {
        self.simulate_with(simulation, &Limits::new())
    }

    /// As [`Shift::simulate`]. If a limit comes, the record has what happened until then.
    pub fn simulate_with(&self, simulation: &Simulation, limits: &Limits) -> Result<Record> {
        let (fleet, shift) = self.parts();
        let settings = Settings::new(simulation, &self.built.shared().scale)?;
        settings.check_for(shift)?;
        Ok(ask::simulate(fleet, shift, &settings, limits))
    }

    /// Replays a record under the rules, with its own number of robots. The error for an illegal one has a
    /// [`violation`](crate::Error::violation).
    pub fn verify(&self, record: &Record) -> Result<()> {
        self.verify_with(record, &Limits::new())
    }

    /// As [`Shift::verify`], within limits.
    pub fn verify_with(&self, record: &Record, limits: &Limits) -> Result<()> {
        let (staffed, budget) = (limits.apply(|| self.staffed_as(record))?, Budget::new(limits));
        let (fleet, shift) = staffed.parts();
        plan::verify_record(fleet, shift, record, || Ok(budget.check()?))
    }

    /// Whether it is a problem of the League of Robot Runners.
    pub fn is_league(&self) -> bool {
        self.parts().1.league.is_some()
    }

    /// Writes the record of such a problem as the League's result file. For any other shift it fails.
    pub fn write_league_result(&self, record: &Record, output: impl std::io::Write) -> std::io::Result<()> {
        let other = || std::io::Error::new(std::io::ErrorKind::InvalidInput, "the shift is no problem of the League");
        plan::write_league_result(record, self.parts().1.league.as_ref().ok_or_else(other)?, output)
    }

    /// For the Python package: a record that has been through its file, with this level's units again.
    #[doc(hidden)]
    pub fn with_own_units(&self, mut record: Record) -> Record {
        record.scale = Some(self.built.shared().scale.clone());
        record
    }

    /// Some ticks in seconds, if the level has real times.
    pub fn seconds(&self, ticks: u64) -> Option<f64> {
        self.built.shared().scale.seconds(ticks)
    }
}

impl std::fmt::Debug for Shift {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shift").field("robots", &self.robots().len()).finish_non_exhaustive()
    }
}
