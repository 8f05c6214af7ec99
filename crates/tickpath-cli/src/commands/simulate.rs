//! `tickpath simulate`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use tickpath::{Ending, Output, Record, Scene, Shift, Simulation};

use super::league;
use crate::flags::{LevelFlags, LimitFlags, duration};
use crate::inputs::{self, Input};
use crate::report::table;
use crate::status::{self, Exit, Failure, Result, printable};
use crate::{interrupt, output, progress, watchdog, workers};

#[derive(Args)]
pub struct Simulate {
    /// A level with a fleet and jobs
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// How long the shift is, such as 1h or 90min, or in ticks [default: until the last job is dropped]
    #[arg(long = "for", value_name = "TIME")]
    length: Option<String>,
    /// Run it once for each of these numbers of robots, such as 30,35,40
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    robots: Vec<NonZeroUsize>,
    /// Hold each move up with a chance for a time, such as 5%:2s
    #[arg(long, value_name = "CHANCE:TIME")]
    late: Option<String>,
    /// Chooses the jobs that come at a rate, and the moves that are late
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Counted work for each decision. The same seed and effort give the same record [default: 1]
    #[arg(long, value_name = "N")]
    effort: Option<u64>,
    /// Or a time to spend, on average, on each second of the shift, or on each tick if it has no units
    #[arg(long, value_name = "TIME", value_parser = duration, conflicts_with = "effort")]
    think: Option<Duration>,
    /// Print the record of each run, as one JSON object a line
    #[arg(long)]
    json: bool,
    /// Also write a replay as .html, the heat map of waiting as .svg, or a row for each job as .csv. With several runs,
    /// each name gets its number of robots
    #[arg(short, long, value_name = "FILE", value_parser = output_name)]
    output: Option<Output>,
    /// For a problem of the League of Robot Runners, also write its result file
    #[arg(long, value_name = "FILE")]
    league: Option<PathBuf>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

fn output_name(name: &str) -> Result<Output, &'static str> {
    Output::new(name).ok().filter(|output| output.suits_a_shift()).ok_or("the name must end in .html, .svg or .csv")
}

/// One number of robots, and the file that its run goes to.
struct Run {
    shift: Shift,
    output: Option<Output>,
}

impl Simulate {
    pub fn run(&self) -> Result {
        output::spare(self.output.as_ref(), [&self.input])?;
        let input = inputs::one(&self.input, &self.level, 0);
        output::replacing(self.output.as_ref().filter(|_| self.robots.len() <= 1), input, |input| self.run_all(&input))
    }

    fn simulation(&self) -> Result<Simulation> {
        let simulation = self.length.iter().fold(Simulation::new().seed(self.seed), Simulation::time);
        let simulation = self.late.iter().try_fold(simulation, |own, text| own.late_as(text))?;
        let simulation = self.effort.into_iter().fold(simulation, Simulation::effort);
        Ok(self.think.into_iter().fold(simulation, Simulation::think))
    }

    /// All are checked before the first is run.
    fn runs(&self, input: &Input) -> Result<Vec<Run>> {
        let counts: Vec<Option<usize>> = self.robots.iter().map(|count| Some(count.get())).collect();
        let run = |&count: &Option<usize>| {
            let output = match (&self.output, count) {
                (Some(output), Some(count)) if counts.len() > 1 => Some(output.numbered(count)),
                _ => self.output.clone(),
            };
            output::spare(output.as_ref(), input.level.iter().flat_map(|level| level.files()))?;
            Ok(Run { shift: input.shift(count, &self.limits.limits())?, output })
        };
        if counts.is_empty() { &[None][..] } else { &counts }.iter().map(run).collect()
    }

    fn run_all(&self, input: &Input) -> Result {
        let runs = self.runs(input)?;
        self.league.iter().try_for_each(|path| league::check(path, input, &runs[0].shift, runs.len()))?;
        status::warn(&input.label(), runs[0].shift.warnings());
        let (line, simulation, is_one) = (progress::Line::new(), self.simulation()?, runs.len() == 1);
        let simulate = |run: &Run, threads: usize| -> Result<(Record, Option<String>)> {
            let limits = line.watch_shift(&run.shift, self.limits.limits().threads(threads));
            let record = watchdog::phase(|| run.shift.simulate_with(&simulation, &limits))?;
            self.league.iter().try_for_each(|path| league::save(path, &run.shift, &record))?;
            let wrote =
                run.output.as_ref().map(|output| interrupt::listening(|| self.save(&run.shift, &record, output)));
            Ok((record, wrote.transpose()?))
        };
        let (mut exit, mut rows, mut remarks) = (Exit::Success, Vec::new(), Vec::new());
        let report = |done: Result<(Record, Option<String>)>| {
            let (record, wrote) = done?;
            exit = exit.max(exit_of(&record.ending));
            remarks.extend(wrote);
            if self.json {
                return interrupt::listening(|| line.aside(|| write_json(&record)));
            }
            if is_one {
                line.finish();
                return Ok(writeln!(
                    io::stdout(),
                    "{}",
                    record.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
                )?);
            }
            rows.push(table::RunRow::new(&record));
            Ok(())
        };
        let result = workers::in_order(runs.iter(), if is_one { 1 } else { self.limits.threads() }, simulate, report);
        line.finish();
        result?;
        table::write_runs(&mut io::stdout().lock(), &rows)?;
        if !self.json && !remarks.is_empty() {
            writeln!(io::stdout(), "\n{}", remarks.join("\n"))?;
        }
        Ok(exit)
    }

    fn save(&self, shift: &Shift, record: &Record, output: &Output) -> Result<String> {
        let limits = self.limits.drawing_limits();
        let scene = watchdog::phase(|| Scene::of_record(shift, record, &limits)).map_err(Failure::from)?;
        output::save(&scene, output, &limits)
    }
}

fn exit_of(ending: &Ending) -> Exit {
    match ending {
        Ending::Finished => Exit::Success,
        Ending::Unreachable { .. } => Exit::No,
        _ => Exit::Stopped,
    }
}

/// Standard output is then for the record alone, so what has gone wrong is also said beside it.
fn write_json(record: &Record) -> Result<()> {
    if record.ending != Ending::Finished {
        status::note(printable(&record.ending.to_string()));
    }
    let mut output = BufWriter::new(io::stdout().lock());
    record.write_json(&mut output)?;
    writeln!(output)?;
    Ok(output.flush()?)
}
