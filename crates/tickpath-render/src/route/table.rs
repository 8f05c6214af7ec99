//! CSV that is safe to open in a spreadsheet.

use std::fmt;
use std::io::{self, Write};

use tickpath_model::error::Printable;

/// Where decimals have a comma, a spreadsheet splits at this instead, even between our quotes.
const OTHER_SEPARATOR: char = ';';
/// A cell that begins with one of these is a formula. Some spreadsheets take the wide forms too.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Before a sign, it says that the cell is text.
const TEXT_MARK: &str = "'";

/// Writes rows as CSV in which no text becomes a formula, whether a spreadsheet splits it at commas, semicolons or tabs.
/// Such text gets a `'` before it, and tabs and other control characters are escaped. Numbers are left as they are.
///
/// ```
/// let mut csv = Vec::new();
/// tickpath::write_csv(&mut csv, [["=A1", "a;=1+1", "-1.5"]])?;
/// assert_eq!(csv, b"'=A1,\"a;'=1+1\",-1.5\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_csv(
    output: impl Write,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> io::Result<()> {
    // The writer quotes a field that holds its comment character, which keeps the columns of one who splits at both.
    let mut writer = csv::WriterBuilder::new().comment(Some(OTHER_SEPARATOR as u8)).from_writer(output);
    for row in rows {
        writer.write_record(row.into_iter().map(|field| inert(field.as_ref()))).map_err(cause_of)?;
    }
    writer.flush()
}

fn inert(field: &str) -> String {
    if is_decimal(field) {
        return field.into();
    }
    let mut marked = String::new();
    for part in Printable(field).to_string().split_inclusive(OTHER_SEPARATOR) {
        // A spreadsheet may drop spaces and quotes before it looks for a sign.
        if part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA_SIGNS) {
            marked.push_str(TEXT_MARK);
        }
        marked.push_str(part);
    }
    marked
}

fn is_decimal(field: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    field.strip_prefix('-').unwrap_or(field).splitn(2, '.').all(is_digits)
}

/// Keeps the kind of the error, so that a closed pipe is known for one.
fn cause_of(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        _ => io::Error::new(io::ErrorKind::InvalidInput, "the rows of a table must be of one length"),
    }
}

/// One value of a table.
pub enum TableField {
    Whole(i64),
    Decimal(Option<f64>),
    Text(String),
}

impl fmt::Display for TableField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Decimal(number) => number.map_or(Ok(()), |number| number.fmt(f)),
            Self::Text(text) => text.fmt(f),
        }
    }
}
