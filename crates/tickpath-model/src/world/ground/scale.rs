//! Turns quantities into cells and ticks. Rounding is on the safe side: the body grows, and durations grow.

use std::cell::RefCell;
use std::f64::consts::FRAC_PI_2;
use std::fmt::{Arguments, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::tick::{Demands, TickLength, bare_time};
use crate::error::{AtKey, Error, Result, error};
use crate::grid::{Frame, turn_between};
use crate::level::caps::{self, grouped};
use crate::level::quantity::{
    self, Exact, Kind, Quantity, approximately, as_written, rounded_down, rounded_up, whole_number,
};
use crate::level::{Amount, Sheet, Units};
use crate::world::body::facing::{Facing, facing_named};

const MILLISECONDS_IN_A_SECOND: u64 = 1000;
/// So many lines say what quantities became.
const MOST_NOTES: usize = 200;
/// Results are rounded to a billionth, so that they do not depend on the last bit of a product.
const PARTS: f64 = 1e9;
/// An angle that is this near, in radians, names one of four facings.
const NEAR_A_FACING: f64 = 0.01;

pub fn tidied(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * PARTS).round() / PARTS + 0.0
}

/// The real size of a cell and of a tick.
#[derive(Clone)]
pub struct Scale {
    /// There is one if the size of a cell is known.
    pub frame: Option<Frame>,
    /// In metres.
    cell: Option<Exact>,
    tick: TickLength,
    /// Its seconds, if the level speaks of real time.
    seconds: Option<f64>,
}

impl Scale {
    /// Unless the units state a tick, it is the usual one cut into `parts`.
    pub(crate) fn new(units: Option<&Units>, sheet: &Sheet, parts: u64) -> Result<Self> {
        let cell = stated_cell(units)?.or(sheet.frame.map(|frame| as_written(frame.resolution)));
        let tick = stated(units.and_then(|units| units.tick.as_ref()), Kind::Time).at_key("units.tick")?;
        let frame = match (sheet.frame, &cell) {
            (None, Some(cell)) => Some(frame_of(sheet, cell)?),
            (own, _) => own,
        };
        let tick = tick.map_or(TickLength::Usual(parts), TickLength::Stated);
        let scale = Self { frame, cell, tick, seconds: None };
        Ok(if units.is_some() { scale.with_seconds() } else { scale })
    }

    fn with_seconds(self) -> Self {
        Self { seconds: Some(approximately(&self.tick.seconds())), ..self }
    }

    /// So many ticks in seconds, if the level speaks of real time.
    pub fn seconds(&self, ticks: u64) -> Option<f64> {
        self.seconds.map(|seconds| tidied(seconds * ticks as f64))
    }

    /// A time that is given beside the level, rounded up. `what` names it in errors.
    pub fn ticks_in(&self, time: &Amount, what: &str) -> Result<u64> {
        self.exact_ticks_in(time, what).map(|ticks| rounded_up(&ticks))
    }

    fn exact_ticks_in(&self, time: &Amount, what: &str) -> Result<Exact> {
        let is_tick_chosen = matches!(self.tick, TickLength::Usual(_));
        match (time, self.seconds) {
            (&Amount::Count(count @ 1..), Some(_)) if is_tick_chosen => {
                Err(error!("{what} is {count}, which could be ticks or seconds").with_help(format!("write {count}s")))
            }
            (&Amount::Count(ticks), _) => Ok(whole_number(ticks)),
            (Amount::Text(text), Some(_)) => Ok(Quantity::parse(text, &[Kind::Time])?.value / self.tick.seconds()),
            (Amount::Text(text), None) => Err(error!("{what} is {text:?}, but the level has no real times")
                .with_help("give a number of ticks, or add units = { tick = \"1s\" } to the level")),
        }
    }

    /// The yaw of the grid's east.
    pub fn yaw(&self) -> f64 {
        self.frame.map_or(0.0, |frame| frame.origin[2])
    }
}

/// Counts the ticks in one time after another. It keeps the part of a tick that is left over.
#[derive(Default)]
pub struct Stopwatch(Exact);

impl Stopwatch {
    pub fn ticks_in(&mut self, time: &Amount, scale: &Scale) -> Result<u64> {
        let sum = &self.0 + scale.exact_ticks_in(time, "the time")?;
        self.0 = sum.fract();
        Ok(rounded_down(&sum))
    }
}

/// In metres.
pub(super) fn stated_cell(units: Option<&Units>) -> Result<Option<Exact>> {
    stated(units.and_then(|units| units.cell.as_ref()), Kind::Length).at_key("units.cell")
}

fn stated(text: Option<&String>, kind: Kind) -> Result<Option<Exact>> {
    text.map(|text| Ok(Quantity::positive(text, &[kind])?.value)).transpose()
}

/// The frame of a map that has none of its own.
fn frame_of(sheet: &Sheet, cell: &Exact) -> Result<Frame> {
    let [x, y] = sheet.corner.ok_or_else(|| {
        error!("the map is an array with a scale, and its row 0 could be the top or the bottom").with_help(
            "pass origin=\"top\" for a picture, or origin=\"bottom\" or origin=(x, y) for a ROS OccupancyGrid",
        )
    })?;
    Ok(Frame { resolution: approximately(cell), origin: [x, y, 0.0], rows: sheet.floor.height() as f64 })
}

/// Whether two sizes of a cell agree as far as single precision, in which some programs save them.
pub(crate) fn is_same_size(one: f64, other: f64) -> bool {
    (one - other).abs() <= one * f64::from(f32::EPSILON)
}

/// Which way a time goes to whole ticks.
#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    /// Up, and by little if the tick is open.
    Near,
    Up,
    Down,
    /// It must come out whole.
    None,
}

/// How far a step goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stride {
    Straight,
    Diagonal,
}

/// A scale, and what has been measured with it.
pub(crate) struct Ruler {
    pub scale: Arc<Scale>,
    demands: RefCell<Demands>,
    /// What each quantity became.
    pub notes: RefCell<Vec<String>>,
    /// The lines that would give the level the meaning that it had in an earlier release.
    pub restoring: RefCell<Vec<String>>,
}

impl Ruler {
    pub fn new(scale: Arc<Scale>) -> Self {
        Self { scale, demands: RefCell::default(), notes: RefCell::default(), restoring: RefCell::default() }
    }

    /// The scale, which gives seconds if any time has been measured.
    pub fn final_scale(&self) -> Arc<Scale> {
        if self.demands.borrow().has_units {
            Arc::new(Scale::clone(&self.scale).with_seconds())
        } else {
            self.scale.clone()
        }
    }

    /// Once all is measured: the parts into which the tick must be cut, or the error of a time that is in doubt.
    pub fn parts(&self, has_par: bool) -> Result<u64> {
        self.demands.borrow().parts(&self.scale.tick, has_par)
    }

    /// Notes a time that is only a number of ticks. `unit` is the one that was most likely meant.
    pub fn bare(&self, ticks: u64, unit: &str, key: impl Display) -> u64 {
        if ticks > 0 {
            let error = || bare_time(&format!("`{key}` has the bare number {ticks}"), &format!("{ticks}{unit}"));
            self.demands.borrow_mut().bare.get_or_insert_with(|| error().at_key(&key));
        }
        ticks
    }

    pub fn has_bare_time(&self) -> bool {
        self.demands.borrow().bare.is_some()
    }

    /// Rewrites the error for that time, if there is one.
    pub fn blame_bare_time(&self, blame: impl FnOnce(Error) -> Error) {
        let bare = &mut self.demands.borrow_mut().bare;
        *bare = bare.take().map(blame);
    }

    /// Notes a step that is left at its default of one tick.
    pub fn default_step(&self, key: &str) {
        let error = || bare_time(&format!("`{key}` is left at 1 tick"), "1m/s").at_key(key);
        self.demands.borrow_mut().bare.get_or_insert_with(error);
    }

    /// Notes a time that is rounded up to whole ticks.
    pub fn rounds(&self, ticks: f64) {
        self.demands.borrow_mut().round(ticks);
    }

    /// Notes a default that differs from an earlier release's, by the line that restores it.
    pub fn restored_by(&self, line: impl Into<String>) {
        let (line, mut lines) = (line.into(), self.restoring.borrow_mut());
        // A key can be set only once, so the first body to need it has its way.
        let key = |line: &str| line.split_once(" = ").map(|(key, _)| key.to_owned());
        if lines.len() < MOST_NOTES && lines.iter().all(|known| key(known) != key(&line)) {
            lines.push(line);
        }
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

    /// Some seconds in ticks, not yet rounded.
    pub fn in_ticks(&self, seconds: Exact) -> Exact {
        self.demands.borrow_mut().has_units = true;
        seconds / self.scale.tick.seconds()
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
        let cells = round(&self.length(amount).at_key(&key)?);
        self.note(key, text, format_args!("{} cells", grouped(cells)));
        Ok(cells)
    }

    /// A time in whole ticks.
    pub fn time(&self, amount: &Amount, rounding: Rounding, key: impl Display) -> Result<u64> {
        let Amount::Text(text) = amount else { return Ok(self.bare(amount.count(), "s", key)) };
        let exact = self.in_ticks(Quantity::parse(text, &[Kind::Time]).at_key(&key)?.value);
        let ticks = match rounding {
            Rounding::Near => return Ok(self.noted(rounded_up(&exact), approximately(&exact), text, key)),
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

    /// The ticks for one cell at a speed in metres a second, not yet rounded.
    pub fn ticks_at(&self, speed: &Exact) -> Result<Exact> {
        Ok(self.in_ticks(self.cell("a speed")? / speed))
    }

    /// The metres a second of a step of so many ticks.
    pub fn speed_of(&self, ticks: &Exact) -> Result<Exact> {
        Ok(self.cell("a speed")? / (ticks * self.scale.tick.seconds()))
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
        self.step(amount).map(|(ticks, _)| ticks).at_key(key)
    }

    /// The whole ticks for a step.
    pub fn step_ticks(&self, amount: &Amount, stride: Stride, key: impl Display) -> Result<u64> {
        let Amount::Text(text) = amount else { return Ok(self.bare(amount.count(), "m/s", key)) };
        let (exact, is_speed) = self.step(amount).at_key(&key)?;
        if is_speed && stride == Stride::Diagonal {
            let ticks = quantity::diagonal_rounded_up(&exact);
            return Ok(self.noted(ticks, approximately(&exact) * std::f64::consts::SQRT_2, text, key));
        }
        Ok(self.noted(rounded_up(&exact), approximately(&exact), text, key))
    }

    /// The ticks for a guard's step. They must be whole: rounded either way, the guard would drift from the real one.
    pub fn exact_step_ticks(&self, amount: &Amount, key: Arguments<'_>) -> Result<u64> {
        let Amount::Text(text) = amount else { return Ok(self.bare(amount.count(), "m/s", key)) };
        let exact = self.pace(amount, key)?;
        let ticks = rounded_up(&exact);
        if !exact.is_integer() {
            let milliseconds = self.scale.tick.seconds() * whole_number(ticks) * whole_number(MILLISECONDS_IN_A_SECOND);
            let line = format!("{key} = \"{}ms\"", tidied(approximately(&milliseconds)));
            let error =
                error!("{text:?} is {:.3} ticks a cell, and a guard's pace must be whole", approximately(&exact));
            let help = format!("set a units.tick that divides it; or, to slow the guard, set {line}");
            self.demands.borrow_mut().make_whole(&exact, || error.with_help(help).at_key(key));
            self.restored_by(line);
        }
        self.note(key, text, format_args!("{} ticks", grouped(ticks)));
        Ok(ticks)
    }

    /// The ticks for a quarter turn, not yet rounded.
    pub fn quarter_turn(&self, amount: &Amount) -> Result<Exact> {
        let Amount::Text(text) = amount else { return Ok(whole_number(amount.count())) };
        let given = Quantity::positive(text, &[Kind::TurnRate, Kind::Time]).at_key("body.turn")?;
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
        self.rounds(exact);
        ticks
    }

    /// The facing with this name, or at this angle. With `takes_nearest`, the angle need not be one of theirs.
    pub fn facing(&self, facings: &[Facing], takes_nearest: bool, name: &str) -> Result<usize> {
        let by_name = facing_named(facings, name);
        let looks_like_angle =
            name.trim_start().starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
        if by_name.is_ok() || !looks_like_angle {
            return by_name;
        }
        let yaw = approximately(&Quantity::signed(name, &[Kind::Angle])?.value) * FRAC_PI_2 - self.scale.yaw();
        let miss_of = |(number, facing): (usize, &Facing)| Some((turn_between(facing.yaw?, yaw).abs(), number));
        let misses = facings.iter().enumerate().filter_map(miss_of);
        match misses.min_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((miss, nearest)) if takes_nearest || miss <= NEAR_A_FACING => Ok(nearest),
            _ => by_name,
        }
    }
}
