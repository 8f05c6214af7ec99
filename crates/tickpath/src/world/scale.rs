//! Turns quantities into cells and ticks. Rounding is on the safe side: the body grows, and durations grow.

use std::cell::{Cell, RefCell};
use std::f64::consts::FRAC_PI_2;
use std::fmt::{Arguments, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::facing::{Facing, facing_named};
use crate::error::{Result, error};
use crate::grid::{Frame, turn_between};
use crate::level::caps::{self, grouped};
use crate::level::quantity::{
    self, Exact, Kind, Quantity, approximately, as_written, rounded_down, rounded_up, whole_number,
};
use crate::level::{Amount, Units};

const TICKS_IN_A_SECOND: u64 = 100;
/// Rounding may slow a speed by this share without a warning.
const MOST_SLOWING: f64 = 0.05;
/// So many lines say what quantities became.
const MOST_NOTES: usize = 200;
/// Results are rounded to a billionth, so that they do not depend on the last bit of a product.
const PARTS: f64 = 1e9;
/// An angle that is this near, in radians, names one of four facings.
const NEAR_A_FACING: f64 = 0.01;

pub(crate) fn tidied(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * PARTS).round() / PARTS + 0.0
}

/// The real size of a cell and of a tick.
#[derive(Clone, Default)]
pub(crate) struct Scale {
    /// There is one if the size of a cell is known.
    pub frame: Option<Frame>,
    /// In metres.
    cell: Option<Exact>,
    /// In seconds, if it is not the usual.
    tick: Option<Exact>,
    /// The same, if the level speaks of real time.
    seconds: Option<f64>,
}

impl Scale {
    /// `frame` is the map's own, and `rows` its height.
    pub(super) fn new(units: Option<&Units>, frame: Option<Frame>, rows: usize) -> Result<Self> {
        let read = |text: Option<&String>, kind: Kind, key: &str| {
            text.map(|text| Ok(Quantity::positive(text, &[kind])?.value))
                .transpose()
                .map_err(|error: crate::Error| error.at_key(key))
        };
        let stated = read(units.and_then(|units| units.cell.as_ref()), Kind::Length, "units.cell")?;
        let tick = read(units.and_then(|units| units.tick.as_ref()), Kind::Time, "units.tick")?;
        let own = frame.map(|frame| as_written(frame.resolution));
        if let Some((stated, own)) = stated
            .as_ref()
            .zip(own.as_ref())
            .filter(|(stated, own)| !is_same_size(approximately(stated), approximately(own)))
        {
            let error = error!(
                "a cell is {} m here, but the map's resolution is {} m",
                approximately(stated),
                approximately(own)
            );
            return Err(error.with_help("leave `cell` out: a ROS map gives it").at_key("units.cell"));
        }
        let cell = stated.or(own);
        let from_corner = |cell: &Exact| Frame { resolution: approximately(cell), origin: [0.0; 3], rows: rows as f64 };
        let scale = Self { frame: frame.or(cell.as_ref().map(from_corner)), cell, tick, seconds: None };
        Ok(if units.is_some() { scale.with_seconds() } else { scale })
    }

    fn with_seconds(self) -> Self {
        Self { seconds: Some(approximately(&self.tick())), ..self }
    }

    fn tick(&self) -> Exact {
        self.tick.clone().unwrap_or_else(|| whole_number(TICKS_IN_A_SECOND).recip())
    }

    /// So many ticks in seconds, if the level speaks of real time.
    pub fn seconds(&self, ticks: u64) -> Option<f64> {
        self.seconds.map(|seconds| tidied(seconds * ticks as f64))
    }

    /// The yaw of the grid's east.
    pub fn yaw(&self) -> f64 {
        self.frame.map_or(0.0, |frame| frame.origin[2])
    }
}

/// Whether two sizes of a cell agree as far as single precision, in which some programs save them.
pub(super) fn is_same_size(one: f64, other: f64) -> bool {
    (one - other).abs() <= one * f64::from(f32::EPSILON)
}

/// Which way a time goes to whole ticks.
#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Up,
    Down,
    /// It must come out whole.
    None,
}

/// How far a step goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stride {
    Straight,
    Diagonal,
}

/// A scale, and what has been measured with it.
pub(super) struct Ruler {
    pub scale: Arc<Scale>,
    has_times: Cell<bool>,
    /// What each quantity became.
    pub notes: RefCell<Vec<String>>,
    pub warnings: RefCell<Vec<String>>,
}

impl Ruler {
    pub fn new(scale: Arc<Scale>) -> Self {
        Self { scale, has_times: false.into(), notes: RefCell::default(), warnings: RefCell::default() }
    }

    /// The scale, which gives seconds if any time has been measured.
    pub fn final_scale(&self) -> Arc<Scale> {
        if self.has_times.get() { Arc::new(Scale::clone(&self.scale).with_seconds()) } else { self.scale.clone() }
    }

    pub fn note(&self, key: impl Display, written: impl Display, became: impl Display) {
        let mut notes = self.notes.borrow_mut();
        if notes.len() < MOST_NOTES {
            notes.push(format!("{key}: {written} is {became}"));
        }
    }

    /// The side of a cell in metres. `what` needs it.
    pub fn cell(&self, what: impl Display) -> Result<&Exact> {
        self.scale.cell.as_ref().ok_or_else(|| {
            error!("{what} needs the size of a cell, and this map has none")
                .with_help("add units = { cell = \"5cm\" } to the level, or pass --cell 5cm")
        })
    }

    fn in_ticks(&self, seconds: Exact) -> Exact {
        self.has_times.set(true);
        seconds / self.scale.tick()
    }

    /// A length in cells, not yet rounded.
    pub fn length(&self, amount: &Amount) -> Result<Exact> {
        match amount {
            &Amount::Count(cells) => Ok(whole_number(cells)),
            Amount::Text(text) => {
                Ok(Quantity::parse(text, &[Kind::Length])?.value / self.cell(format_args!("{text:?}"))?)
            }
        }
    }

    /// A length in whole cells.
    pub fn cells(&self, amount: &Amount, round: fn(&Exact) -> u64, key: impl Display) -> Result<u64> {
        let Amount::Text(text) = amount else { return Ok(amount.count()) };
        let cells = round(&self.length(amount).map_err(|error| error.at_key(&key))?);
        self.note(key, text, format_args!("{} cells", grouped(cells)));
        Ok(cells)
    }

    /// A time in whole ticks.
    pub fn time(&self, amount: &Amount, rounding: Rounding, key: impl Display) -> Result<u64> {
        let Amount::Text(text) = amount else { return Ok(amount.count()) };
        let exact = self.in_ticks(Quantity::parse(text, &[Kind::Time]).map_err(|error| error.at_key(&key))?.value);
        let ticks = match rounding {
            Rounding::Up => rounded_up(&exact),
            Rounding::Down => rounded_down(&exact),
            Rounding::None if exact.is_integer() => rounded_down(&exact),
            Rounding::None => {
                let error =
                    error!("{text:?} is {} ticks, and must be a whole number of them", tidied(approximately(&exact)));
                return Err(error.with_help("round it, or set a finer units.tick").at_key(key));
            }
        };
        self.note(key, text, format_args!("{} ticks", grouped(ticks)));
        Ok(ticks)
    }

    /// The same, within its limits.
    pub fn time_within(
        &self,
        amount: &Amount,
        rounding: Rounding,
        limits: RangeInclusive<u64>,
        key: Arguments<'_>,
    ) -> Result<u64> {
        caps::range(self.time(amount, rounding, key)?, limits, key)
    }

    pub fn warn(&self, warning: String) {
        self.warnings.borrow_mut().push(warning);
    }

    /// The ticks for one cell at a speed in metres a second, not yet rounded.
    pub fn ticks_at(&self, speed: &Exact) -> Result<Exact> {
        Ok(self.in_ticks(self.cell("a speed")? / speed))
    }

    /// The ticks for a step, not yet rounded, and whether they were given as a speed.
    fn step(&self, amount: &Amount) -> Result<(Exact, bool)> {
        let Amount::Text(text) = amount else { return Ok((whole_number(amount.count()), false)) };
        match Quantity::positive(text, &[Kind::Speed, Kind::Time])? {
            Quantity { value, kind: Kind::Speed } => Ok((self.ticks_at(&value)?, true)),
            Quantity { value, .. } => Ok((self.in_ticks(value), false)),
        }
    }

    /// The ticks for one cell, not yet rounded.
    pub fn pace(&self, amount: &Amount, key: impl Display) -> Result<Exact> {
        self.step(amount).map(|(ticks, _)| ticks).map_err(|error| error.at_key(key))
    }

    /// The whole ticks for a step.
    pub fn step_ticks(&self, amount: &Amount, stride: Stride, key: impl Display) -> Result<u64> {
        let Amount::Text(text) = amount else { return Ok(amount.count()) };
        let (exact, is_speed) = self.step(amount).map_err(|error| error.at_key(&key))?;
        if is_speed && stride == Stride::Diagonal {
            let ticks = quantity::diagonal_rounded_up(&exact);
            return Ok(self.noted(ticks, approximately(&exact) * std::f64::consts::SQRT_2, text, key));
        }
        Ok(self.noted(rounded_up(&exact), approximately(&exact), text, key))
    }

    /// The ticks for a quarter turn, not yet rounded.
    pub fn quarter_turn(&self, amount: &Amount) -> Result<Exact> {
        let Amount::Text(text) = amount else { return Ok(whole_number(amount.count())) };
        let given =
            Quantity::positive(text, &[Kind::TurnRate, Kind::Time]).map_err(|error| error.at_key("body.turn"))?;
        Ok(self.in_ticks(if given.kind == Kind::Time { given.value } else { given.value.recip() }))
    }

    /// The whole ticks for a quarter turn.
    pub fn turn_ticks(&self, amount: &Amount) -> Result<u64> {
        let Amount::Text(text) = amount else { return Ok(amount.count()) };
        let exact = self.quarter_turn(amount)?;
        Ok(self.noted(rounded_up(&exact), approximately(&exact), text, "body.turn"))
    }

    fn noted(&self, ticks: u64, exact: f64, text: &str, key: impl Display) -> u64 {
        self.note(&key, text, format_args!("{} ticks", grouped(ticks)));
        self.warn_if_slowed(exact, format_args!("{key} = {text:?}"));
        ticks
    }

    /// Warns if rounding so many ticks up slows `what` much, and names a tick with which it would not.
    pub fn warn_if_slowed(&self, ticks: f64, what: impl Display) {
        const FINER: f64 = 10.0;
        const MOST_TRIES: usize = 100;
        let slowing = |ticks: f64| 1.0 - ticks / (ticks - ticks / PARTS).ceil();
        if slowing(ticks) <= MOST_SLOWING {
            return;
        }
        let factors = std::iter::successors(Some(FINER), |factor| Some(factor * FINER));
        let Some(factor) = factors.take(MOST_TRIES).find(|factor| slowing(ticks * factor) <= MOST_SLOWING) else {
            return;
        };
        let milliseconds = tidied(approximately(&self.scale.tick()) * 1000.0 / factor);
        self.warn(format!(
            "rounding to whole ticks slows {what} by {:.0}%; for less, set units = {{ tick = \"{milliseconds}ms\" }}, or pass --tick-length {milliseconds}ms",
            100.0 * slowing(ticks)
        ));
    }

    /// The facing with this name, or at this angle. A vehicle takes its nearest heading.
    pub fn facing(&self, facings: &[Facing], is_vehicle: bool, name: &str) -> Result<usize> {
        let by_name = facing_named(facings, name);
        let looks_like_angle =
            name.trim_start().starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
        if by_name.is_ok() || !looks_like_angle {
            return by_name;
        }
        let yaw = approximately(&Quantity::signed(name, &[Kind::Angle])?.value) * FRAC_PI_2 - self.scale.yaw();
        let misses = facings
            .iter()
            .enumerate()
            .filter_map(|(number, facing)| Some((turn_between(facing.yaw?, yaw).abs(), number)));
        let nearest = misses.min_by(|one, other| one.0.total_cmp(&other.0));
        nearest.filter(|&(miss, _)| is_vehicle || miss <= NEAR_A_FACING).map(|(_, number)| number).map_or(by_name, Ok)
    }
}
