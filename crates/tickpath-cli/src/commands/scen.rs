//! `tickpath scen`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use tickpath::{Level, Scenario, Trial, Trip};

use crate::flags::LimitFlags;
use crate::status::{Exit, Failure, Result};
use crate::watchdog;

#[derive(Args)]
pub struct Scen {
    /// A Moving AI scenario
    #[arg(value_name = "FILE.scen")]
    file: PathBuf,
    /// The map, in place of the one that the scenario names
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// List every query, not only those that differ
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Scen {
    pub fn run(&self) -> Result {
        let (began, scenario) = (Instant::now(), watchdog::reading(&self.file, || Scenario::load(&self.file))?);
        let has_lengths = scenario.trials.iter().any(|trial| trial.length > 0.0);
        let (mut output, mut differing) = (BufWriter::new(io::stdout().lock()), 0);
        for trials in scenario.trials.chunk_by(|a, b| self.map.is_some() || a.map == b.map) {
            let own_map = || scenario.find_map(&trials[0]).map_err(|error| self.blame(&trials[0], error));
            let map = self.map.clone().map_or_else(own_map, Ok)?;
            for (trial, ticks) in trials.iter().zip(self.answer(&map, trials)?) {
                let differs = has_lengths && !ticks.is_some_and(|ticks| trial.agrees_with(ticks));
                differing += usize::from(differs);
                if differs || self.all || !has_lengths {
                    let length = ticks
                        .map_or("unreachable".into(), |ticks| format!("{:.6}", ticks as f64 / Scenario::STEP as f64));
                    let stated = if differs { format!(", but the file says {}", trial.length) } else { String::new() };
                    writeln!(output, "line {}: {} to {} is {length}{stated}", trial.line, trial.start, trial.goal)?;
                }
            }
        }
        let (count, time) = (scenario.trials.len(), began.elapsed());
        let verdict = if has_lengths {
            format!("{} agree, {differing} differ", count - differing)
        } else {
            "no stated lengths to compare".into()
        };
        writeln!(output, "{count} {}: {verdict}, in {time:.1?}", if count == 1 { "query" } else { "queries" })?;
        output.flush()?;
        Ok(if differing == 0 { Exit::Success } else { Exit::No })
    }

    fn blame(&self, trial: &Trial, error: impl std::fmt::Display) -> Failure {
        Failure::at_line(&self.file, trial.line, error)
    }

    fn answer(&self, map: &PathBuf, trials: &[Trial]) -> Result<Vec<Option<u64>>> {
        let planner = watchdog::reading(map, || Level::load(map)?.body(Scenario::body()).planner())?;
        for trial in trials {
            trial.check_size([planner.width(), planner.height()]).map_err(|error| self.blame(trial, error))?;
        }
        let trips: Vec<Trip> = trials.iter().map(|trial| Trip::from(trial.start).to(trial.goal)).collect();
        let answers = watchdog::phase(|| planner.ticks_of(&trips, &self.limits.limits()));
        let answers = answers.map_err(|error| Failure::from(error).before("every query was answered"))?;
        trials.iter().zip(answers).map(|(trial, answer)| answer.map_err(|error| self.blame(trial, error))).collect()
    }
}
