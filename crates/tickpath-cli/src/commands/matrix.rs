//! `tickpath matrix`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use tickpath::{Point, Trip};

use crate::flags::{LevelFlags, LimitFlags};
use crate::status::{self, Exit, Failure, Result};
use crate::{inputs, watchdog};

/// Stands for "no plan" in a table of numbers, as in the output of `judge`.
const NO_PLAN: &str = "-1";

#[derive(Args)]
pub struct Matrix {
    /// A level or a map
    input: PathBuf,
    /// The points: columns x and y, or x_m and y_m in metres, and perhaps name, and facing or yaw
    #[arg(value_name = "POINTS.csv")]
    points: PathBuf,
    /// Print a JSON object, and not CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Matrix {
    pub fn run(&self) -> Result {
        let limits = self.limits.limits();
        let cut_short = |failure: Failure| failure.before("every pair was answered");
        let points = watchdog::reading(&self.points, || Point::load_all(&self.points))?;
        let input = inputs::one(&self.input, &self.level, 0)?;
        let built = input.checked(|level| watchdog::phase(|| level.planner_with(&limits)));
        let planner = built.map_err(cut_short)?;
        status::warn(&input.label(), planner.warnings());
        for point in &points {
            planner.world(&point.trip).map_err(|error| Failure::at_line(&self.points, point.line, error))?;
        }

        let trips: Vec<Trip> = points.iter().map(|point| point.trip.clone()).collect();
        let matrix = watchdog::phase(|| planner.matrix(&trips, &limits)).map_err(|error| cut_short(error.into()))?;
        let ticks: Vec<_> = matrix.rows().collect();
        let names: Vec<&str> = points.iter().map(|point| point.name.as_str()).collect();
        let mut output = BufWriter::new(io::stdout().lock());
        if self.json {
            write_json(&mut output, &names, &ticks)?;
        } else {
            write_csv(&mut output, &names, &ticks)?;
        }
        output.flush()?;
        Ok(Exit::Success)
    }
}

fn write_json(output: &mut impl Write, names: &[&str], ticks: &[&[Option<u64>]]) -> io::Result<()> {
    write!(output, r#"{{"format":1,"names":{},"ticks":"#, serde_json::Value::from(names))?;
    serde_json::to_writer(&mut *output, ticks)?;
    writeln!(output, "}}")
}

fn write_csv(output: &mut impl Write, names: &[&str], ticks: &[&[Option<u64>]]) -> io::Result<()> {
    let row = |first: &str, rest: Vec<String>| [first.to_owned()].into_iter().chain(rest).collect::<Vec<_>>();
    let number = |ticks: &Option<u64>| ticks.map_or(NO_PLAN.into(), |ticks| ticks.to_string());
    let heading = row("from", names.iter().map(ToString::to_string).collect());
    let rows = names.iter().zip(ticks).map(|(name, ticks)| row(name, ticks.iter().map(number).collect()));
    tickpath::write_csv(output, [heading].into_iter().chain(rows))
}
