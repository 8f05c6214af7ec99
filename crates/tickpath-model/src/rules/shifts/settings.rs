//! How a shift is to be run: as it is asked for, and in ticks.

use std::time::Duration;

use super::checked::Shift;
use crate::error::{Result, error};
use crate::level::{Amount, caps};
use crate::world::ground::scale::Scale;

/// How to run a shift. By default it goes on until the last job is dropped, with the seed 0, and no robot is late.
#[derive(Clone, Debug, Default)]
pub struct Simulation {
    length: Option<Amount>,
    seed: u64,
    late: Option<(f64, Amount)>,
    effort: Option<u64>,
    think: Option<Duration>,
}

impl Simulation {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Runs for so many ticks.
        fn ticks(self, ticks: u64) => self.length = Some(Amount::Count(ticks));
        /// The same with a time, such as `"1h"`. A bare number is ticks, as in a level.
        fn time(self, time: impl Into<String>) => self.length = Some(Amount::typed(&time.into()));
        /// Chooses the jobs that come at a rate, and the moves that are late.
        fn seed(self, seed: u64) => self.seed = seed;
        /// Holds each move up, with a chance from 0 to 1, for so many ticks.
        fn late(self, chance: f64, ticks: u64) => self.late = Some((chance, Amount::Count(ticks)));
        /// The same with a time, such as `"2s"`.
        fn late_time(self, chance: f64, time: impl Into<String>) => self.late = Some((chance, Amount::typed(&time.into())));
        /// Sets the counted work for each decision, from 1 up. The same seed and effort give the same record.
        fn effort(self, effort: u64) => self.effort = Some(effort);
        /// In its place, spends about so long on each second of the shift, or on each tick of one with no real times.
        fn think(self, time: Duration) => self.think = Some(time);
    }

    /// Sets the lateness as the command line writes it, such as `"5%:2s"`.
    pub fn late_as(self, text: &str) -> Result<Self> {
        let parts = text.split_once(':').and_then(|(chance, time)| {
            let percent: f64 = chance.trim().strip_suffix('%')?.trim_end().parse().ok()?;
            Some(self.late_time(percent / 100.0, time))
        });
        parts.ok_or_else(|| error!("the lateness {text:?} is not a chance and a time").with_help("write it like 5%:2s"))
    }
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub ticks: Option<u64>,
    pub seed: u64,
    pub late: Option<HoldUp>,
    /// It is 1 by default.
    pub effort: u64,
    /// For each tick, in place of the effort.
    pub think: Option<Duration>,
}

#[derive(Clone, Copy)]
pub struct HoldUp {
    pub chance: f64,
    pub ticks: u64,
}

impl Settings {
    pub fn new(asked: &Simulation, scale: &Scale) -> Result<Self> {
        if asked.effort.is_some() && asked.think.is_some() {
            return Err(error!("give an effort or a time to think, but not both"));
        }
        let length = |length| caps::range(scale.ticks_in(length, "the shift's length")?, caps::TICK, "for");
        Ok(Self {
            ticks: asked.length.as_ref().map(length).transpose()?,
            seed: asked.seed,
            late: asked.late.as_ref().map(|(chance, time)| HoldUp::new(*chance, time, scale)).transpose()?,
            effort: caps::range(asked.effort.unwrap_or(1), caps::SPAN, "effort")?,
            think: asked.think.map(|time| time.mul_f64(scale.seconds(1).unwrap_or(1.0))),
        })
    }

    /// Refuses a run that would never end, or have too many jobs.
    pub fn check_for(&self, shift: &Shift) -> Result<()> {
        if shift.league.is_some() && self.ticks.is_none() {
            return Err(
                error!("the tasks of the League never run out").with_help("say how long it is, as in --for 1000")
            );
        }
        if shift.league.is_some() && self.late.is_some() {
            return Err(error!("the robots of the League are never late"));
        }
        let Some(stream) = shift.streams.first() else { return Ok(()) };
        let Some(ticks) = self.ticks else {
            let error = error!("the jobs {:?} come at a rate, so the shift has no end", stream.model.name);
            return Err(error.with_help("say how long it is, as in --for 1h"));
        };
        let expected =
            shift.streams.iter().map(|own| own.jobs_per_tick * ticks.saturating_sub(own.model.release) as f64);
        caps::count((expected.sum::<f64>() + shift.jobs.len() as f64) as u64, caps::SHIFT_JOBS, "jobs in the shift")
    }
}

impl HoldUp {
    fn new(chance: f64, time: &Amount, scale: &Scale) -> Result<Self> {
        if !(0.0..=1.0).contains(&chance) {
            return Err(error!("the chance of being late is {}%, but its limits are 0% to 100%", chance * 100.0));
        }
        Ok(Self { chance, ticks: caps::range(scale.ticks_in(time, "the lateness")?, caps::DWELL, "late")? })
    }
}
