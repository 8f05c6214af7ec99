//! A table with a row for each level, or for each run of a shift.

use std::io::{self, Write};

use indicatif::HumanCount;
use tickpath::{Ending, Limit, Outcome, Record};

use crate::inputs::Input;
use crate::status::printable;

/// What the table calls a plan that `--within` or `--any` accepts.
const NEAR_ENOUGH: &str = "near enough";
/// In the order in which the last line counts them.
const STATUSES: [&str; 5] = ["solved", NEAR_ENOUGH, "unreachable", "stopped", "error"];

pub struct Row {
    level: String,
    pub status: &'static str,
    /// The ticks, and then whatever else the table has headings for.
    pub figures: Vec<String>,
    pub note: String,
}

impl Row {
    /// That of a level's outcome, or of its error.
    pub fn new(input: &Input, outcome: Result<&Outcome, &String>) -> Self {
        let (status, ticks, note) = match outcome {
            Err(message) => ("error", None, message.lines().next().unwrap_or_default().into()),
            Ok(outcome @ Outcome::Solved(plan)) => (outcome.status(), Some(plan.ticks()), String::new()),
            Ok(outcome @ Outcome::Unreachable(reason)) => (outcome.status(), None, reason.to_string()),
            Ok(Outcome::Stopped(stop)) if stop.limit() == Limit::Within => {
                let note = match stop.lower_bound() {
                    0 => "it may not be the fastest".into(),
                    bound => format!("no plan takes less than {}", HumanCount(bound)),
                };
                (NEAR_ENOUGH, stop.best().map(|plan| plan.ticks()), note)
            }
            Ok(outcome @ Outcome::Stopped(stop)) => (outcome.status(), None, stop.to_string()),
        };
        let ticks = ticks.map_or_else(String::new, |ticks| HumanCount(ticks).to_string());
        Self { level: printable(&input.label()), status, figures: vec![ticks], note }
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        [&*self.level, self.status].into_iter().chain(self.figures.iter().map(String::as_str))
    }
}

/// `headings` are those of the figures after the ticks.
pub fn write(output: &mut impl Write, headings: &[&str], rows: &[Row]) -> io::Result<()> {
    const COLUMNS_OF_WORDS: usize = 2;
    if rows.is_empty() {
        return Ok(());
    }
    let figures = ["ticks"].iter().chain(headings).map(ToString::to_string).collect();
    let heading = Row { level: "level".into(), status: "status", figures, note: String::new() };
    let lines = [&heading].into_iter().chain(rows).map(|row| (row.cells().collect(), &*row.note));
    write_aligned(output, &lines.collect::<Vec<_>>(), COLUMNS_OF_WORDS)?;
    let counted = |status: &str| {
        let count = rows.iter().filter(|row| row.status == status).count();
        (count > 0).then(|| format!("{count} {status}"))
    };
    writeln!(output, "\n{}", STATUSES.into_iter().filter_map(counted).collect::<Vec<_>>().join(", "))
}

/// Each line has its cells, and then a note. The first so many columns are set to the left.
fn write_aligned(output: &mut impl Write, lines: &[(Vec<&str>, &str)], columns_of_words: usize) -> io::Result<()> {
    let width =
        |column| lines.iter().filter_map(|(cells, _)| cells.get(column)).map(|cell: &&str| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    for (cells, note) in lines {
        let cells = cells.iter().copied().chain(std::iter::repeat(""));
        let padded = cells.zip(&widths).enumerate().map(|(column, (cell, &width))| match column < columns_of_words {
            true => format!("{cell:width$}  "),
            false => format!("{cell:>width$}  "),
        });
        writeln!(output, "{}", (padded.collect::<String>() + note).trim_end())?;
    }
    Ok(())
}

/// One run of a shift.
pub struct RunRow {
    figures: Vec<(&'static str, String)>,
    note: String,
    most_waiting: String,
}

impl RunRow {
    pub fn new(record: &Record) -> Self {
        let note =
            if record.ending == Ending::Finished { String::new() } else { printable(&record.ending.to_string()) };
        Self { figures: record.figures(), note, most_waiting: record.most_waiting() }
    }
}

/// The figures of each run, and then where its robots wait.
pub fn write_runs(output: &mut impl Write, rows: &[RunRow]) -> io::Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    let mut lines = vec![(Vec::from_iter(first.figures.iter().map(|&(heading, _)| heading)), "")];
    lines.extend(rows.iter().map(|row| (row.figures.iter().map(|(_, figure)| &**figure).collect(), &*row.note)));
    write_aligned(output, &lines, 0)?;
    writeln!(output)?;
    let waits = ["most waiting"].into_iter().chain(rows.iter().map(|row| &*row.most_waiting));
    write_aligned(output, &Vec::from_iter(lines.iter().map(|(cells, _)| vec![cells[0]]).zip(waits)), 0)
}
