//! Numbers with units, such as `1.5m/s`. They are kept as exact fractions, so that 0.9 m is 30 cells of 3 cm.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive};

use super::caps;
use crate::error::{Error, Result, error};

pub type Exact = BigRational;

/// The power of ten that a number may have, either way.
const MOST_EXPONENT: i32 = 30;

/// What a quantity measures, and the unit in which its value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// In metres.
    Length,
    /// In seconds.
    Time,
    /// In metres a second.
    Speed,
    /// In metres a second, each second.
    Acceleration,
    /// In quarter turns.
    Angle,
    /// In quarter turns a second.
    TurnRate,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Length => "a length",
            Self::Time => "a time",
            Self::Speed => "a speed",
            Self::Acceleration => "an acceleration",
            Self::Angle => "an angle",
            Self::TurnRate => "a rate of turning",
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Length => "10cm",
            Self::Time => "5s",
            Self::Speed => "1.5m/s",
            Self::Acceleration => "0.5m/s2",
            Self::Angle => "90deg",
            Self::TurnRate => "45deg/s",
        }
    }
}

/// Each unit's name, its kind, and its size as a fraction.
const UNITS: [(&str, Kind, u64, u64); 13] = [
    ("m", Kind::Length, 1, 1),
    ("cm", Kind::Length, 1, 100),
    ("mm", Kind::Length, 1, 1000),
    ("km", Kind::Length, 1000, 1),
    ("in", Kind::Length, 254, 10_000),
    ("ft", Kind::Length, 3048, 10_000),
    ("s", Kind::Time, 1, 1),
    ("ms", Kind::Time, 1, 1000),
    ("min", Kind::Time, 60, 1),
    ("h", Kind::Time, 3600, 1),
    ("deg", Kind::Angle, 1, 90),
    ("°", Kind::Angle, 1, 90),
    // 2 / π, to 18 places.
    ("rad", Kind::Angle, 636_619_772_367_581_343, 1_000_000_000_000_000_000),
];

/// The ways to write that a time is squared.
const SQUARES: [&str; 3] = ["^2", "2", "²"];

#[derive(Clone, Debug)]
pub struct Quantity {
    pub value: Exact,
    pub kind: Kind,
}

impl Quantity {
    /// Reads a quantity that must be of one of these kinds. It may be negative.
    pub fn signed(text: &str, kinds: &[Kind]) -> Result<Self> {
        caps::count(text.chars().count() as u64, caps::QUANTITY_LENGTH, "characters in a quantity")?;
        let advice = |error: Error| {
            let examples: Vec<String> =
                kinds.iter().map(|kind| format!("{} such as {:?}", kind.noun(), kind.example())).collect();
            error.with_help(format!("write {}", examples.join(", or ")))
        };
        let (digits, unit) = split(text.trim());
        let number = decimal(digits).ok_or_else(|| advice(error!("{text:?} does not begin with a number")))?;
        if unit.is_empty() {
            return Err(advice(error!("{text:?} has no unit")));
        }
        let Some(size) = Self::of_unit(unit) else {
            let names: Vec<&str> = UNITS.iter().map(|unit| unit.0).collect();
            let help = format!(
                "the units are {}; and a length or an angle over a time, such as m/s or m/s2",
                names.join(", ")
            );
            return Err(error!("{text:?} has the unknown unit {unit:?}").with_help(help));
        };
        if !kinds.contains(&size.kind) {
            return Err(advice(error!("{text:?} is {}, which is the wrong kind of unit here", size.kind.noun())));
        }
        Ok(Self { value: number * size.value, kind: size.kind })
    }

    /// The same, for one that may not be.
    pub fn parse(text: &str, kinds: &[Kind]) -> Result<Self> {
        let quantity = Self::signed(text, kinds)?;
        if quantity.value.is_negative() { Err(error!("{text:?} is negative")) } else { Ok(quantity) }
    }

    /// The same, for one that must be above 0.
    pub fn positive(text: &str, kinds: &[Kind]) -> Result<Self> {
        let quantity = Self::signed(text, kinds)?;
        if quantity.value.is_positive() { Ok(quantity) } else { Err(error!("{text:?} must be above 0")) }
    }

    fn of_unit(unit: &str) -> Option<Self> {
        let plain = |name: &str| {
            let &(_, kind, over, under) = UNITS.iter().find(|own| own.0 == name.trim())?;
            Some(Self { value: Exact::new(over.into(), under.into()), kind })
        };
        let Some((amount, time)) = unit.split_once('/') else { return plain(unit) };
        let amount = plain(amount)?;
        let squared = SQUARES.into_iter().find_map(|square| time.strip_suffix(square));
        let time = plain(squared.unwrap_or(time)).filter(|time| time.kind == Kind::Time)?;
        if squared.is_some() {
            let value = amount.value / &time.value / &time.value;
            return (amount.kind == Kind::Length).then_some(Self { value, kind: Kind::Acceleration });
        }
        let kind = match amount.kind {
            Kind::Length => Kind::Speed,
            Kind::Angle => Kind::TurnRate,
            _ => return None,
        };
        Some(Self { value: amount.value / time.value, kind })
    }
}

/// The number at the start of a text, and the rest. No unit begins with `e`, so that is an exponent's.
fn split(text: &str) -> (&str, &str) {
    let is_numeric = |letter: char| letter.is_ascii_digit() || "+-.eE".contains(letter);
    let (number, unit) = text.split_at(text.find(|letter| !is_numeric(letter)).unwrap_or(text.len()));
    (number, unit.trim())
}

fn decimal(text: &str) -> Option<Exact> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = exponent.parse().ok().filter(|exponent| (-MOST_EXPONENT..=MOST_EXPONENT).contains(exponent))?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let digits: BigInt = format!("{whole}{fraction}").parse().ok()?;
    let power: i32 = exponent - fraction.len() as i32;
    Some(Exact::from(digits) * Pow::pow(whole_number(10), power))
}

pub fn whole_number(number: u64) -> Exact {
    Exact::from(BigInt::from(number))
}

/// The decimal that was written for a finite number: 0.05 is one twentieth.
pub fn as_written(number: f64) -> Exact {
    decimal(&number.to_string()).unwrap_or_default()
}

pub fn approximately(number: &Exact) -> f64 {
    number.to_f64().unwrap_or(f64::MAX)
}

/// A whole number, which saturates.
pub fn rounded_up(number: &Exact) -> u64 {
    number.ceil().to_integer().to_u64().unwrap_or(u64::MAX)
}

pub fn rounded_down(number: &Exact) -> u64 {
    number.floor().to_integer().to_u64().unwrap_or(u64::MAX)
}

/// The least whole number that is at least √2 times this one.
pub fn diagonal_rounded_up(number: &Exact) -> u64 {
    let square = (number * number * whole_number(2)).ceil().to_integer();
    let root = square.sqrt();
    let is_short = &root * &root < square;
    (root + u8::from(is_short)).to_u64().unwrap_or(u64::MAX)
}
