//! A record in a few figures.

use std::fmt;

use serde::Serialize;

use super::{Ending, Record, Usage};
use crate::grid::Cell;
use crate::level::caps::{counted, grouped};
use crate::world::tidied;

const SECONDS_IN_AN_HOUR: f64 = 3600.0;
/// A level with no real times has its rates in so many ticks.
const TICKS_FOR_A_RATE: f64 = 1000.0;
const PERCENTILE: usize = 95;
const PLACES: usize = 3;

/// The figures of one run. Times are in seconds and rates in jobs an hour; or, with no real times, in ticks and in jobs for each 1,000.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Whether the level has no real times.
    pub is_in_ticks: bool,
    /// The jobs that were dropped, as a rate.
    pub rate: f64,
    /// The mean time from release to drop, of those jobs.
    pub mean: Option<f64>,
    /// The 95th percentile of that time.
    pub p95: Option<f64>,
    /// How the robots spent their time.
    pub shares: Shares,
    /// The three places with the most waiting, each with that time.
    pub waits: Vec<(Cell, f64)>,
    /// A rate that no dispatcher could pass.
    pub ceiling: Option<f64>,
    /// `"stations"` or `"robots"`.
    pub ceiling_set_by: Option<&'static str>,
}

/// Shares of the robots' time, which add up to 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shares {
    /// In moves.
    pub driving: f64,
    /// Standing with a job to do, or held up.
    pub waiting: f64,
    /// In picks and drops.
    pub working: f64,
    /// Standing with no job.
    pub idle: f64,
}

impl Record {
    /// Its figures.
    pub fn summary(&self) -> Summary {
        let tick = self.seconds(1);
        let time = |ticks: f64| tidied(ticks * tick.unwrap_or(1.0));
        let rate = |each_tick: f64| tidied(each_tick * tick.map_or(TICKS_FOR_A_RATE, |tick| SECONDS_IN_AN_HOUR / tick));
        let mut lives: Vec<u64> = self.jobs.iter().filter_map(|job| job.dropped?.checked_sub(job.release)).collect();
        lives.sort_unstable();
        let rank = (lives.len() * PERCENTILE).div_ceil(100).checked_sub(1);
        Summary {
            is_in_ticks: tick.is_none(),
            rate: rate(lives.len() as f64 / self.ticks.max(1) as f64),
            mean: rank.map(|_| time(lives.iter().map(|&ticks| ticks as f64).sum::<f64>() / lives.len() as f64)),
            p95: rank.map(|rank| time(lives[rank] as f64)),
            shares: self.shares(),
            waits: self.worst_places().into_iter().map(|(cell, ticks)| (cell, time(ticks as f64))).collect(),
            ceiling: self.ceiling.map(|ceiling| rate(ceiling.jobs_per_tick)),
            ceiling_set_by: self.ceiling.map(|ceiling| if ceiling.is_set_by_stations { "stations" } else { "robots" }),
        }
    }

    fn shares(&self) -> Shares {
        let all = (self.ticks as f64 * self.robots() as f64).max(1.0);
        let Usage { driving, waiting, working, .. } = self.usage;
        let [driving, waiting, working] = [driving, waiting, working].map(|ticks| tidied(ticks as f64 / all));
        Shares { driving, waiting, working, idle: tidied(1.0 - driving - waiting - working).max(0.0) }
    }

    /// No two are under one robot.
    fn worst_places(&self) -> Vec<(Cell, u64)> {
        let mut places: Vec<(Cell, u64)> = Vec::new();
        for &(cell, ticks) in &self.waits {
            let is_new = places.iter().all(|&(known, _)| (known - cell).chebyshev() > self.usage.reach_of_a_body);
            if is_new && places.len() < PLACES {
                places.push((cell, ticks));
            }
        }
        places
    }

    /// What it comes to, in a line.
    pub fn headline(&self) -> String {
        let summary = self.summary();
        let (robots, jobs) = (counted(self.robots() as u64, "robot"), counted(self.finished() as u64, "job"));
        let length = summary.time(self.seconds(self.ticks).unwrap_or(self.ticks as f64));
        let done = format!("{robots} finished {jobs} in {length}: {} {}", figure(summary.rate), summary.rate_unit());
        match &self.ending {
            Ending::Finished => done,
            Ending::Unreachable { .. } => self.ending.to_string(),
            other => format!("{other}; until then {done}"),
        }
    }

    /// A cell, in metres too if the map has a scale that says more.
    fn place(&self, cell: Cell) -> String {
        let frame = self.scale.as_ref().and_then(|scale| scale.frame).filter(|frame| frame.resolution != 1.0);
        let Some(frame) = frame else { return cell.to_string() };
        let [x, y] = frame.to_metres([f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5]);
        format!("{cell} ({x:.1} m, {y:.1} m)")
    }
}

/// Whole, unless it is small.
fn figure(number: f64) -> String {
    const LEAST_WHOLE: f64 = 10.0;
    let tenths = (number * 10.0).round() / 10.0;
    if tenths < LEAST_WHOLE { tenths.to_string() } else { grouped(number.round() as u64) }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

impl Summary {
    fn time(&self, time: f64) -> String {
        format!("{} {}", figure(time), if self.is_in_ticks { "ticks" } else { "s" })
    }

    fn rate_unit(&self) -> &'static str {
        if self.is_in_ticks { "in 1,000 ticks" } else { "an hour" }
    }
}

impl Record {
    /// Its row of the table of several runs, each figure with its heading.
    #[doc(hidden)]
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let summary = self.summary();
        let time = |time: Option<f64>| time.map(|time| summary.time(time)).unwrap_or_default();
        let Shares { driving, waiting, working, idle } = summary.shares;
        vec![
            ("robots", grouped(self.robots() as u64)),
            (if summary.is_in_ticks { "jobs/1,000" } else { "jobs/h" }, figure(summary.rate)),
            ("mean", time(summary.mean)),
            ("95%", time(summary.p95)),
            ("backlog", grouped(self.backlog() as u64)),
            ("driving", percent(driving)),
            ("waiting", percent(waiting)),
            ("working", percent(working)),
            ("idle", percent(idle)),
            ("ceiling", summary.ceiling.map(figure).unwrap_or_default()),
            ("set by", summary.ceiling_set_by.unwrap_or_default().into()),
        ]
    }

    /// The three places with the most waiting, in words.
    #[doc(hidden)]
    pub fn most_waiting(&self) -> String {
        let summary = self.summary();
        let in_words = |&(cell, time): &(Cell, f64)| format!("{} at {}", summary.time(time), self.place(cell));
        summary.waits.iter().map(in_words).reduce(|first, next| format!("{first}; {next}")).unwrap_or("none".into())
    }
}

/// The headline, and a line for each figure.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.headline())?;
        if matches!(self.ending, Ending::Unreachable { .. }) {
            return Ok(());
        }
        let summary = self.summary();
        writeln!(f)?;
        if let Some((mean, p95)) = summary.mean.zip(summary.p95) {
            write!(f, "\nrelease to drop  a mean of {}, and 95% within {}", summary.time(mean), summary.time(p95))?;
        }
        write!(f, "\nbacklog          {}", counted(self.backlog() as u64, "job"))?;
        let Shares { driving, waiting, working, idle } = summary.shares;
        let [driving, waiting, working, idle] = [driving, waiting, working, idle].map(percent);
        write!(f, "\ntime             {driving} driving, {waiting} waiting, {working} working, {idle} idle")?;
        write!(f, "\nmost waiting     {}", self.most_waiting())?;
        let Some((rate, cause)) = summary.ceiling.zip(summary.ceiling_set_by) else { return Ok(()) };
        write!(f, "\nceiling          {} {}, set by the {cause}", figure(rate), summary.rate_unit())
    }
}
