//! The symbols that a level gives a meaning of its own.

use std::collections::BTreeSet;

use crate::level::{Level, Where};

/// A whole number that is not a digit gets a symbol from Unicode's two private planes, with 0 between them.
const SYMBOL_OF_ZERO: i32 = 0x10_0000;
const LARGEST_NUMBER: f64 = 65_535.0;

/// Those in a level's legend and places.
pub type Mentioned = BTreeSet<char>;

/// The symbols in a level's legend and places.
pub fn mentioned(level: &Level) -> Mentioned {
    let mut symbols = symbols_in(level.places());
    symbols.extend(level.spec.legend.keys().filter_map(|key| legend_symbol(key)));
    symbols
}

pub fn symbols_in<'a>(places: impl Iterator<Item = &'a Where>) -> Mentioned {
    let mut symbols = Mentioned::new();
    let mut note = |name: &str| symbols.extend(name.chars().next().filter(|symbol| symbol.len_utf8() == name.len()));
    places.for_each(|place| place.names(&mut note));
    symbols
}

/// The symbol that a legend's key names: itself, or that of a whole number such as `-1` or `100`.
pub fn legend_symbol(key: &str) -> Option<char> {
    let mut symbols = key.chars();
    match (symbols.next(), symbols.next()) {
        (only, None) => only,
        // Only one spelling is taken, so that no two keys name the same number.
        _ => number_symbol(whole_number(key).filter(|number| number.to_string() == key)?),
    }
}

pub fn whole_number(field: &str) -> Option<i32> {
    let field = field.trim().to_ascii_lowercase().replace(',', ".");
    let number: f64 = field.parse().ok().filter(|_| is_number(&field))?;
    (number.fract() == 0.0 && number.abs() <= LARGEST_NUMBER).then_some(number as i32)
}

pub fn number_symbol(number: i32) -> Option<char> {
    char::from_u32((SYMBOL_OF_ZERO + number).try_into().ok()?)
}

/// Whether a field is a number, and not a row of a drawing such as `0011` or `..1`.
pub fn is_number(field: &str) -> bool {
    let field = field.trim();
    if matches!(field, "0." | "1.") {
        return true;
    }
    let whole = field.split(['.', 'e']).next().unwrap_or_default();
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    let has_stray_dot = !whole.ends_with(|c: char| c.is_ascii_digit()) || field.ends_with('.');
    !is_padded && !has_stray_dot && field.parse::<f64>().is_ok()
}
