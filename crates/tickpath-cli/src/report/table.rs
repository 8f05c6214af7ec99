//! A table with a row for each level.

use std::io::{self, Write};

use indicatif::HumanCount;
use tickpath::{Limit, Outcome};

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
    let lines = || [&heading].into_iter().chain(rows);
    let width = |column| lines().filter_map(|row| row.cells().nth(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    for row in lines() {
        let cells = row.cells().chain(std::iter::repeat(""));
        let padded = cells.zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
            ..COLUMNS_OF_WORDS => format!("{cell:width$}  "),
            _ => format!("{cell:>width$}  "),
        });
        writeln!(output, "{}", (padded.collect::<String>() + &row.note).trim_end())?;
    }
    let counted = |status: &str| {
        let count = rows.iter().filter(|row| row.status == status).count();
        (count > 0).then(|| format!("{count} {status}"))
    };
    writeln!(output, "\n{}", STATUSES.into_iter().filter_map(counted).collect::<Vec<_>>().join(", "))
}
