//! The one error type: what is wrong with an input, where, and what to do about it.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::limit::Limit;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call has no result: bad input, unless it has a [`limit`](Error::limit) or a [`violation`](Error::violation). It
/// prints as the command line shows it, less the leading `error: `.
///
/// ```
/// let error = tickpath::Level::from_toml("map = '@.!'\n[body]\ntrun = 1").unwrap_err();
/// assert_eq!(error.line(), Some(3));
/// assert_eq!(error.help(), Some("did you mean `turn`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    message: String,
    help: Option<String>,
    /// The level's key to blame, such as `item[2].at`.
    key: Option<String>,
    /// The symbol to blame within a drawing.
    symbol: Option<char>,
    file: Option<String>,
    line_and_column: Option<(usize, usize)>,
    /// The text around the fault, and how many of its characters come before it.
    excerpt: Option<(String, usize)>,
    limit: Option<Limit>,
    /// What a later layer knows of the fault, in a type of its own.
    evidence: Option<Arc<dyn Any + Send + Sync>>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// The limit that ended the call, if that is what happened. Nothing is then known to be wrong with the input.
    pub fn limit(&self) -> Option<Limit> {
        self.0.limit
    }

    pub(crate) fn with_evidence(mut self, evidence: impl Any + Send + Sync) -> Self {
        self.0.evidence = Some(Arc::new(evidence));
        self
    }

    pub(crate) fn evidence<T: Any>(&self) -> Option<&T> {
        self.0.evidence.as_ref()?.downcast_ref()
    }

    /// What is wrong, without the place or the help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it, where that is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line of the fault, counted from 1, if the input was text.
    pub fn line(&self) -> Option<usize> {
        self.0.line_and_column.map(|(line, _)| line)
    }

    /// The column of the fault, counted from 1, if the input was text.
    pub fn column(&self) -> Option<usize> {
        self.0.line_and_column.map(|(_, column)| column)
    }

    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds to the help that it has.
    pub(crate) fn with_more_help(self, more: String) -> Self {
        let help = self.help().map_or_else(|| more.clone(), |first| format!("{first}; {more}"));
        self.with_help(help)
    }

    /// Suggests the known word nearest to `word`, or lists them if none is near.
    #[doc(hidden)]
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 30;
        let known: Vec<&str> = known.into_iter().collect();
        let word: String = word.to_lowercase().chars().take(80).collect();
        let nearest = known.iter().map(|name| (strsim::damerau_levenshtein(&word, &name.to_lowercase()), name)).min();
        match nearest {
            Some((edits, name)) if edits <= word.chars().count().div_ceil(2) => {
                self.with_help(format!("did you mean `{name}`?"))
            }
            Some(_) => {
                let more = if known.len() > MOST_LISTED { ", …" } else { "" };
                let listed = known[..known.len().min(MOST_LISTED)].join("`, `");
                self.with_help(format!("expected one of `{listed}`{more}"))
            }
            None => self,
        }
    }

    /// Blames a key of the level, unless a nearer one is already blamed.
    #[doc(hidden)]
    pub fn at_key(mut self, key: impl fmt::Display) -> Self {
        self.0.key.get_or_insert_with(|| key.to_string());
        self
    }

    /// Blames another key, in place of the one that was.
    pub(crate) fn moved_to_key(mut self, key: String) -> Self {
        self.0.key = Some(key);
        self
    }

    /// Takes the key to be one of this table, or else blames the table.
    #[doc(hidden)]
    pub fn within_key(self, table: impl fmt::Display) -> Self {
        let key = self.key().map_or_else(|| table.to_string(), |key| format!("{table}.{key}"));
        self.moved_to_key(key)
    }

    /// Says whom the message is about.
    #[doc(hidden)]
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    pub(crate) fn at_symbol(mut self, symbol: char) -> Self {
        self.0.symbol = Some(symbol);
        self
    }

    #[doc(hidden)]
    pub fn at_line(mut self, line: usize, column: usize) -> Self {
        self.0.line_and_column.get_or_insert((line, column));
        self
    }

    /// Points at a byte of a text, and quotes what is around it.
    #[doc(hidden)]
    pub fn at_offset(mut self, text: &str, offset: usize) -> Self {
        const QUOTED_BEFORE: usize = 60;
        const QUOTED_AFTER: usize = 40;
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let in_line = before.rsplit('\n').next().unwrap_or_default();
        let column = in_line.chars().count();
        let quotable = |c: char| if c.is_control() { ' ' } else { c };
        let lead = in_line.chars().skip(column.saturating_sub(QUOTED_BEFORE));
        let tail = after.chars().take_while(|&c| c != '\n').take(QUOTED_AFTER);
        self.0.excerpt = Some((lead.chain(tail).map(quotable).collect(), column.min(QUOTED_BEFORE)));
        self.at_line(before.matches('\n').count() + 1, column + 1)
    }

    /// Names the file, unless a nearer one is already named.
    #[doc(hidden)]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    #[doc(hidden)]
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    pub(crate) fn symbol(&self) -> Option<char> {
        self.0.symbol
    }

    #[doc(hidden)]
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    pub(crate) fn has_file(&self) -> bool {
        self.0.file.is_some()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, help, key, file, line_and_column, excerpt, .. } = &*self.0;
        write!(f, "{}", Printable(message))?;
        match (file.as_deref().map(Printable), line_and_column, key.as_deref().map(Printable)) {
            (Some(file), Some((line, column)), _) => write!(f, "\n --> {file}:{line}:{column}")?,
            (None, Some((line, column)), _) => write!(f, "\n --> line {line}, column {column}")?,
            (Some(file), None, Some(key)) => write!(f, "\n --> {file}: {key}")?,
            (Some(place), None, None) | (None, None, Some(place)) => write!(f, "\n --> {place}")?,
            (None, None, None) => {}
        }
        if let Some((text, lead)) = excerpt.as_ref().filter(|(text, _)| !text.trim().is_empty()) {
            write!(f, "\n  | {}\n  | {:lead$}^", text.trim_end(), "")?;
        }
        help.as_deref().map_or(Ok(()), |help| write!(f, "\n  = help: {}", Printable(help)))
    }
}

impl std::error::Error for Error {}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self(Box::new(Details { message: limit.sentence().into(), limit: Some(limit), ..Details::default() }))
    }
}

/// Prints a user's text with its control characters escaped, so that a terminal cannot take it for commands.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reorders =
            |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
        self.0.chars().try_for_each(|c| match c.is_control() || reorders(c) {
            true => write!(f, "{}", c.escape_default()),
            false => write!(f, "{c}"),
        })
    }
}

/// An error for broken JSON, which points into `text`.
pub fn json_error(cause: &serde_json::Error, text: &str) -> Error {
    let lines_above = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let line_start: usize = lines_above.map(str::len).sum();
    Error::new(without_position(cause)).at_offset(text, line_start + cause.column().saturating_sub(1))
}

pub fn without_position(cause: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", cause.line(), cause.column());
    cause.to_string().trim_end_matches(&position).into()
}

/// Makes an [`Error`] from a format string.
#[doc(hidden)]
#[macro_export]
macro_rules! format_error {
    ($($format:tt)*) => { $crate::error::Error::new(format!($($format)*)) };
}
pub use crate::format_error as error;

/// [`Error::at_key`] for a result.
pub trait AtKey {
    #[must_use]
    fn at_key(self, key: impl fmt::Display) -> Self;
}

impl<T> AtKey for Result<T> {
    fn at_key(self, key: impl fmt::Display) -> Self {
        self.map_err(|error| error.at_key(key))
    }
}
