//! Exit codes, and what goes to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use tickpath::{Limit, Outcome};

/// In rising order of precedence, for a run with several inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// Unreachable, or a check failed.
    No,
    Stopped,
    BadInput,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::No => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
        }
    }

    pub fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Success,
            Outcome::Unreachable(_) => Self::No,
            Outcome::Stopped(stop) if stop.limit() == Limit::Within => Self::Success,
            Outcome::Stopped(_) => Self::Stopped,
        }
    }
}

/// What ends a command early.
#[derive(Debug)]
pub enum Failure {
    BadInput(String),
    /// A limit came, and nobody has yet said in the middle of what.
    Limit(Limit),
    Stopped(String),
    Output(io::Error),
}

pub type Result<T = Exit, E = Failure> = std::result::Result<T, E>;

impl Failure {
    /// Bad input, for which a line of a file is to blame.
    pub fn at_line(file: &Path, line: usize, error: impl Display) -> Self {
        let text = error.to_string();
        let (message, help) = text.split_at(text.find('\n').unwrap_or(text.len()));
        Self::BadInput(format!("{message}\n --> {}:{line}{help}", printable(&file.display().to_string())))
    }

    /// If it is a limit, says what that has cut short.
    pub fn before(self, what: &str) -> Self {
        if let Self::Limit(limit) = self { Self::Stopped(format!("stopped before {what} ({limit})")) } else { self }
    }

    pub fn into_message(self) -> String {
        match self {
            Self::BadInput(message) | Self::Stopped(message) => message,
            Self::Limit(limit) => tickpath::Error::from(limit).to_string(),
            Self::Output(cause) => cause.to_string(),
        }
    }

    pub fn report(self) -> Exit {
        match self {
            // Whoever was reading has had enough, as with `| head`.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return Exit::Success,
            Self::Output(cause) => error(format_args!("cannot write the output: {cause}")),
            Self::BadInput(message) => error(message),
            Self::Limit(_) | Self::Stopped(_) => {
                _ = writeln!(io::stderr(), "{}", self.into_message());
                return Exit::Stopped;
            }
        }
        Exit::BadInput
    }
}

impl From<tickpath::Error> for Failure {
    fn from(error: tickpath::Error) -> Self {
        error.limit().map_or_else(|| Self::BadInput(error.to_string()), Self::Limit)
    }
}

impl From<tickpath_contest::Error> for Failure {
    fn from(error: tickpath_contest::Error) -> Self {
        match error {
            tickpath_contest::Error::BadInput(message) => Self::BadInput(message),
            tickpath_contest::Error::Cancelled => Self::Stopped("stopped on request".into()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Output(cause)
    }
}

pub fn error(message: impl Display) {
    _ = writeln!(anstream::stderr(), "\x1b[1;31merror:\x1b[0m {message}");
}

/// Says how the work is going. Nothing is wrong.
pub fn note(message: impl Display) {
    _ = writeln!(anstream::stderr(), "\x1b[1mnote:\x1b[0m {message}");
}

pub fn warn(input: &str, warnings: &[String]) {
    for warning in warnings {
        _ = writeln!(anstream::stderr(), "\x1b[1;33mwarning:\x1b[0m {}: {}", printable(input), printable(warning));
    }
}

/// A user's text with its control characters escaped, so that a terminal cannot take it for commands.
pub fn printable(text: &str) -> String {
    tickpath::Printable(text).to_string()
}

/// Whether standard output takes colours. `NO_COLOR` turns them off.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}
