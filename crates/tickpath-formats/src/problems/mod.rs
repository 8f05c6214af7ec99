//! The two founding problems and Sokoban collections, read case by case, and those of the League of Robot Runners.

pub mod league;
mod maze;
mod robot;
mod scanner;
pub mod sokoban;

use std::io::Read;
use std::path::Path;

use self::scanner::Scanner;
use self::sokoban::{Collection, Likeness};
use crate::format::Format;
use crate::{files, text};
use tickpath_model::error::{Result, error};
use tickpath_model::level::Level;

#[derive(Clone, Copy)]
pub enum Problem {
    Robot,
    Maze,
    Sokoban,
}

impl Problem {
    pub fn of_file(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let is_sokoban = match files::extension(path).as_str() {
            "txt" | "xml" => head_of(path).is_some_and(|head| is_sokoban(path, &head)),
            other => sokoban::EXTENSIONS.contains(&other),
        };
        is_sokoban.then_some(Self::Sokoban)
    }

    pub fn read<'a>(self, input: impl Read + Send + 'a) -> ProblemReader<'a> {
        ProblemReader { judge: self, scanner: Scanner::new(input), collection: None, name: None, count: 0, done: false }
    }
}

/// Whether a text whose name does not say so can only be a Sokoban collection.
fn is_sokoban(path: &Path, text: &str) -> bool {
    Likeness::of(text) == Likeness::Sure && !matches!(Format::of_text(path, text), Format::Level(_))
}

/// The first lines of a file.
fn head_of(path: &Path) -> Option<String> {
    let file = files::peek(path)?;
    let mut bytes = Vec::new();
    if text::stream(file).take(Likeness::HEAD as u64).read_to_end(&mut bytes).ok()? == Likeness::HEAD {
        bytes.truncate(bytes.iter().rposition(|byte| b"\n\r".contains(byte))?);
    }
    text::decode(bytes).ok()
}

pub struct ProblemReader<'a> {
    judge: Problem,
    scanner: Scanner<'a>,
    collection: Option<Collection>,
    name: Option<String>,
    count: usize,
    done: bool,
}

impl ProblemReader<'_> {
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    fn read_case(&mut self) -> Result<Option<Level>> {
        let is_first = self.count == 0;
        if is_first {
            self.scanner.open()?;
        }
        if self.collection.is_none() && self.scanner.peek()?.is_none() {
            return if is_first { Err(self.scanner.blame(error!("the input is empty"))) } else { Ok(None) };
        }
        self.count += 1;
        match self.judge {
            Problem::Robot => robot::read(&mut self.scanner, is_first).map(Some),
            Problem::Maze => maze::read(&mut self.scanner),
            Problem::Sokoban => self.read_sokoban(),
        }
    }

    fn read_sokoban(&mut self) -> Result<Option<Level>> {
        if self.collection.is_none() {
            self.collection = Some(Collection::new(self.scanner.rest()?)?);
        }
        self.collection.as_mut().and_then(Iterator::next).transpose()
    }
}

impl Iterator for ProblemReader<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Result<Level>> {
        let case = if self.done { None } else { self.read_case().transpose() };
        self.done = self.collection.is_none() && !matches!(case, Some(Ok(_)));
        case.map(|case| case.map_err(|error| self.name.iter().fold(error, |error, name| error.in_file(name))))
    }
}
