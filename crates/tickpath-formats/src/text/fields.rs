//! What divides the fields of a grid or a list, and what one field of a grid, or one key of a legend, stands for.

pub use tickpath_model::drawing::is_number;
use tickpath_model::drawing::{Mentioned, number_symbol, whole_number};

/// In order of preference: a file split by semicolons may hold decimal commas.
pub const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// Stands for an empty field until it is known whether that is floor or padding.
pub const BLANK: char = ' ';

/// The separator in a first line such as `sep=;`, which Excel obeys, and the text without that line.
pub fn stated_separator(text: &str) -> (Option<char>, &str) {
    let start = text.trim_start_matches([' ', '\n']);
    let stated = start.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next());
    match stated.filter(|&stated| stated.is_ascii() && stated != '\n') {
        Some(stated) => (Some(stated), &start[start.find('\n').unwrap_or(start.len())..]),
        None => (None, text),
    }
}

/// The separator that the most lines have outside their quotes.
pub fn likeliest_separator<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let has = |line: &str, separator: char| line.split('"').step_by(2).any(|unquoted| unquoted.contains(separator));
    let counts = SEPARATORS.map(|separator| (separator, lines.clone().filter(|line| has(line, separator)).count()));
    let most = counts.into_iter().rev().filter(|&(_, count)| count > 0).max_by_key(|&(_, count)| count);
    most.map(|(separator, _)| separator)
}

pub fn is_boolean(field: &str) -> bool {
    field.eq_ignore_ascii_case("true") || field.eq_ignore_ascii_case("false")
}

/// The drawing symbol that a field stands for.
pub fn symbol(field: &str) -> Option<char> {
    let field = field.trim();
    let mut symbols = field.chars();
    if let (first, None) = (symbols.next(), symbols.next()) {
        return Some(first.unwrap_or(BLANK));
    }
    if is_boolean(field) {
        return Some(if field.eq_ignore_ascii_case("true") { '1' } else { '0' });
    }
    char::from_digit(whole_number(field)?.try_into().ok()?, 10)
}

/// As [`symbol`], or the symbol of a number in the level's legend.
pub fn symbol_in_level(field: &str, mentioned: &Mentioned) -> Option<char> {
    symbol(field).or_else(|| number_symbol(whole_number(field)?).filter(|symbol| mentioned.contains(symbol)))
}

/// What to do about a field that is not a symbol.
pub fn advice(field: &str) -> String {
    let plain = "write 0 for floor and 1 for wall, one a field";
    let legend = match whole_number(field) {
        None => return plain.into(),
        // Tiled exports an empty cell as -1, and its first tile as 0.
        Some(-1) => r#"{ "-1" = "floor", "0" = "wall" }"#.into(),
        Some(number) => format!(r#"{{ "{number}" = "wall" }}"#),
    };
    format!("{plain}; or make this file a level's map, and say what its numbers are, as in legend = {legend}")
}
