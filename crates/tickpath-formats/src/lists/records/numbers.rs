//! Numbers and units, as people write them in a list.

use std::f64::consts::TAU;
use std::fmt;

use crate::text::quoted;
use tickpath_model::error::{Result, error};
use tickpath_model::level::Amount;
use tickpath_model::level::quantity::{Kind, Quantity, approximately};

/// Each unit as a level writes it, and then its other spellings.
const UNITS: [&str; 12] = [
    "m metre metres meter meters",
    "cm centimetres centimeters",
    "mm millimetres millimeters",
    "km kilometres kilometers",
    "in inch inches",
    "ft foot feet",
    "s sec secs second seconds",
    "ms msec millis milliseconds",
    "min mins minute minutes",
    "h hr hrs hour hours",
    "deg ° degree degrees",
    "rad radian radians",
];
/// A whole turn in radians, as it may be rounded up.
const LARGEST_YAW: f64 = TAU + 0.02;
const MINUS_SIGN: char = '\u{2212}';
const DIGITS_IN_A_GROUP: usize = 3;

/// The unit that a word names, as a level writes it.
pub fn unit(word: &str) -> Option<&'static str> {
    let is_named = |spellings: &&str| spellings.split(' ').any(|own| own.eq_ignore_ascii_case(word));
    UNITS.into_iter().find(is_named)?.split(' ').next()
}

pub fn is_time(unit: &str) -> bool {
    Quantity::signed(&format!("1{unit}"), &[Kind::Time]).is_ok()
}

/// A field's number, and what follows it.
fn split(field: &str) -> (&str, &str) {
    let number = field.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '°');
    (number.trim_end(), &field[number.len()..])
}

fn parse(number: &str) -> Option<f64> {
    number.replace(',', ".").replace(MINUS_SIGN, "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether a field is a number, with or without a unit.
pub fn is_measure(field: &str) -> bool {
    let (number, word) = split(field);
    parse(number).is_some() && (word.is_empty() || unit(word).is_some())
}

/// Whether the mark in a number such as `1,200` could set off thousands.
fn could_be_grouped(number: &str, mark: char) -> bool {
    number.trim_start_matches(['+', '-', MINUS_SIGN]).split_once(mark).is_some_and(|(whole, rest)| {
        let is_group = rest.len() == DIGITS_IN_A_GROUP && rest.bytes().all(|byte| byte.is_ascii_digit());
        is_group && (1..=DIGITS_IN_A_GROUP).contains(&whole.len()) && !whole.starts_with('0')
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The mark that a file's numbers show or, if none does, the one that goes with its separator.
    pub fn of<'a>(fields: impl Iterator<Item = &'a str> + Clone, separator: char) -> Self {
        let numbers = fields.filter(|field| is_measure(field)).map(|field| split(field).0);
        let shows = |mark| numbers.clone().any(|number| number.contains(mark) && !could_be_grouped(number, mark));
        if !shows('.') && (shows(',') || separator == ';') { Self::Comma } else { Self::Point }
    }

    fn of_thousands(self) -> char {
        if self == Self::Point { ',' } else { '.' }
    }
}

#[derive(Clone, Copy)]
pub struct Measure {
    pub number: f64,
    /// With none, it counts cells or ticks.
    pub unit: Option<&'static str>,
}

impl Measure {
    pub fn read(field: &str, decimal_mark: DecimalMark) -> Result<Self> {
        let (digits, word) = split(field);
        let Some(number) = parse(digits).filter(|_| is_measure(field)) else {
            let help = match unit(field.trim_matches(['(', ')', '[', ']'])).is_some() || field == "-" {
                true => "delete a row of units, and put them in the header, as in x (mm)",
                false => "write a number such as 1200.5, with or without a unit",
            };
            return Err(error!("{} is not a number", quoted(field)).with_help(help));
        };
        let mark = decimal_mark.of_thousands();
        if could_be_grouped(digits, mark) {
            let thousands = digits.replace(mark, "");
            let error = error!("{} could be {thousands} or {number}", quoted(field));
            // A fourth decimal settles it.
            let decimal = digits.replace(mark, if mark == ',' { "." } else { "," });
            return Err(error.with_help(format!("write {thousands}, or {decimal}0")));
        }
        Ok(Self { number, unit: unit(word) })
    }

    pub fn amount(self) -> Amount {
        let is_count = self.unit.is_none() && self.number >= 0.0 && self.number.fract() == 0.0;
        if is_count { Amount::Count(self.number as u64) } else { Amount::Text(self.to_string()) }
    }

    /// `None` if it has no unit.
    pub fn metres(self) -> Result<Option<f64>> {
        let length = self.unit.map(|_| Quantity::signed(&self.to_string(), &[Kind::Length])).transpose()?;
        Ok(length.map(|length| approximately(&length.value)))
    }

    pub fn cell(self) -> Result<i32> {
        if self.number.fract() != 0.0 || self.number.abs() > f64::from(i32::MAX) {
            return Err(
                error!("{self} is not a cell").with_help("for metres, end the names of the columns in x_m and y_m")
            );
        }
        Ok(self.number as i32)
    }

    /// A yaw with no unit is in radians, as in ROS.
    pub fn in_radians(self) -> Result<Self> {
        if self.number.abs() > LARGEST_YAW {
            let error = error!("a yaw of {self} is more than a whole turn in radians");
            return Err(error.with_help("name the column yaw_deg, or yaw_rad"));
        }
        Ok(Self { unit: Some("rad"), ..self })
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.unit.unwrap_or_default())
    }
}
