//! Moving AI scenarios: lists of queries with their stated lengths.

use crate::text::fields::{likeliest_separator, stated_separator};
use crate::text::{self, offset_of, quoted};
use tickpath_model::error::{Error, Result, error};
use tickpath_model::grid::Cell;

/// In a line, if the map's path has no spaces.
const FIELDS: usize = 9;

/// The ticks of a straight step, which make one unit of a stated length.
pub const STEP: u64 = 470_832;

/// One line of a `Scenario`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// The map's path as the file gives it. `Scenario::find_map` resolves it.
    pub map: String,
    /// The width and height that the map should have. Some files leave both at 0.
    pub size: [usize; 2],
    /// Where the route begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The stated length, with a diagonal as √2.
    pub length: f64,
    /// The value of the stated length's last digit.
    last_digit: f64,
}

impl Trial {
    /// Refuses a map whose width and height are not those that the trial states, if it states any.
    pub fn check_size(&self, map: [usize; 2]) -> Result<()> {
        if self.size == map || self.size == [0, 0] {
            return Ok(());
        }
        let ([width, height], [columns, rows]) = (self.size, map);
        Err(error!("the query is for a {width}x{height} map, but this one is {columns}x{rows}"))
    }

    /// Whether a route of so many ticks has the stated length, to within its rounding.
    pub fn agrees_with(&self, ticks: u64) -> bool {
        // The second term allows for lengths that were summed with √2 cut short.
        (ticks as f64 / STEP as f64 - self.length).abs() <= self.last_digit * 0.5 + self.length * 1e-7 + 1e-9
    }
}

pub fn parse(text: &str) -> Result<Vec<Trial>> {
    let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
    let separator =
        stated_separator(text).0.or_else(|| likeliest_separator(text.lines().filter(|line| !is_comment(line))));
    let lines = (1..).zip(text::lines(text)).filter(|(_, line)| !is_comment(line));
    let rows = lines.map(|(number, line)| (number, fields(line, separator))).filter(|(_, fields)| !fields.is_empty());
    // The version, a title or the names of the columns.
    let is_heading = |fields: &[&str]| fields.iter().filter(|field| field.parse::<u16>().is_ok()).count() < FIELDS / 2;
    let queries = rows.skip_while(|(_, fields)| is_heading(fields));
    let mut trials: Vec<Trial> = queries.map(|(number, fields)| trial(text, number, &fields)).collect::<Result<_>>()?;
    restore_zeros(&mut trials);
    if trials.is_empty() { Err(error!("the scenario has no queries")) } else { Ok(trials) }
}

/// A writer drops trailing zeros, so "8" may be as exact as the longest number in the file.
fn restore_zeros(trials: &mut [Trial]) {
    let digits = |trial: &Trial| (trial.length / trial.last_digit).max(1.0).log10().floor();
    let most_digits = trials.iter().map(digits).fold(0.0, f64::max);
    let finest = trials.iter().map(|trial| trial.last_digit).fold(0.01, f64::min);
    for trial in trials {
        let by_digits = 10_f64.powf(trial.length.max(1.0).log10().floor() - most_digits);
        trial.last_digit = trial.last_digit.min(by_digits.max(finest)).min(0.1);
    }
}

/// Spaces divide fields, and so does a spreadsheet's separator in a line that has enough of it.
fn fields(line: &str, separator: Option<char>) -> Vec<&str> {
    let separator = separator.filter(|&separator| line.matches([separator]).count() >= FIELDS - 1);
    let divides = |letter: char| letter.is_whitespace() || letter == '"' || Some(letter) == separator;
    line.split(divides).filter(|field| !field.is_empty()).collect()
}

fn trial(text: &str, number: usize, fields: &[&str]) -> Result<Trial> {
    let blame = text::blame_in(text);
    // The map's path may hold spaces, so it is whatever lies between the first field and the last seven.
    let [_, map, .., width, height, start_x, start_y, goal_x, goal_y, length] = fields[..] else {
        let help = "the fields are bucket, map, width, height, start x, start y, goal x, goal y and length";
        return Err(blame(error!("this line has {} fields, not {FIELDS}", fields.len()).with_help(help), fields[0]));
    };
    let whole = |field: &str| {
        field.parse::<u16>().map_err(|_| blame(error!("expected a number of cells, found {}", quoted(field)), field))
    };
    let cell = |x, y| Ok::<_, Error>(Cell::new(whole(x)?.into(), whole(y)?.into()));
    let stated = length.replace(',', ".").parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0);
    let (mantissa, exponent) = length.split_once(['e', 'E']).unwrap_or((length, "0"));
    let decimals = mantissa.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let end_of_map = fields[fields.len() - (FIELDS - 1)];
    Ok(Trial {
        line: number,
        map: text[offset_of(map, text)..offset_of(end_of_map, text) + end_of_map.len()].into(),
        size: [whole(width)?.into(), whole(height)?.into()],
        start: cell(start_x, start_y)?,
        goal: cell(goal_x, goal_y)?,
        length: stated.ok_or_else(|| blame(error!("expected a length, found {}", quoted(length)), length))?,
        last_digit: 10_f64.powf(exponent.parse().unwrap_or(0.0) - decimals as f64),
    })
}
