//! The queries of a Moving AI benchmark.

use std::path::{Path, PathBuf};

use tickpath_formats::files;
use tickpath_formats::scenario::{self, Trial};
use tickpath_model::drawing::sheet_of;
use tickpath_model::error::{Result, error};
use tickpath_model::level::{Agent, Body};

use crate::Level;

/// A Moving AI `.scen` file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// The queries, in the file's order.
    pub trials: Vec<Trial>,
    folder: PathBuf,
    own_map: PathBuf,
}

impl Scenario {
    /// The ticks of a straight step for [`Scenario::body`], which makes them one unit of length.
    pub const STEP: u64 = scenario::STEP;

    /// The benchmark's body: one cell, whose step and diagonal are 1 : √2 to twelve digits.
    pub fn body() -> Body {
        Body::new().step(Self::STEP).diagonal(665_857)
    }

    /// Reads a scenario file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let trials = scenario::parse(&files::read(path)?).map_err(|error| error.in_file(path.display()))?;
        Ok(Self { trials, folder: path.parent().unwrap_or(path).into(), own_map: path.with_extension("") })
    }

    /// The first so many trials as a fleet of single cells that step four ways, on this map or else on their own.
    pub fn fleet(&self, agents: usize, map: Option<&Path>) -> Result<Level> {
        let Some(trials @ [first, ..]) = self.trials.get(..agents) else {
            return Err(error!("the scenario has {} queries, so it cannot give {agents} agents", self.trials.len()));
        };
        if let Some(other) = trials.iter().find(|trial| map.is_none() && trial.map != first.map) {
            return Err(error!("the queries are for two maps, {:?} and {:?}", first.map, other.map));
        }
        let level = Level::load(map.map_or_else(|| self.find_map(first), |map| Ok(map.into()))?)?;
        let floor = &sheet_of(&*tickpath_formats::read_in(&level.0)?)?.floor;
        for trial in trials {
            let checked = trial.check_size([floor.width(), floor.height()]);
            checked.map_err(|error| error.about(format_args!("line {}", trial.line)))?;
        }
        Ok(trials.iter().map(|trial| Agent::new(trial.start).goal(trial.goal)).fold(level, Level::agent))
    }

    /// The map that a trial names: by its path, by its base name beside the scenario, or by the scenario's own name.
    pub fn find_map(&self, trial: &Trial) -> Result<PathBuf> {
        let name = trial.map.rsplit(['/', '\\']).next().unwrap_or_default();
        let has_one_map = self.trials.iter().all(|other| other.map == trial.map);
        let own_map = Some(self.own_map.clone()).filter(|_| has_one_map);
        let candidates =
            [files::beside(&self.folder, trial.map.as_ref()), self.folder.join(name)].into_iter().chain(own_map);
        candidates.into_iter().find(|path| files::is_file(path)).ok_or_else(|| {
            error!("cannot find the map {:?}", trial.map).with_help("put it beside the scenario, or name it with --map")
        })
    }
}
