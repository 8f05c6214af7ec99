//! The two founding problems, read case by case.

use std::io::Read;

use super::scanner::Scanner;
use super::{maze, robot};
use crate::error::{Result, error};
use crate::level::Level;

/// A judge's problem, whose input can be read as ordinary levels.
///
/// ```
/// for level in tickpath::Judge::Maze.read("2 2\nEE\nNN\n1\n1 2\n0 0\n".as_bytes()) {
///     assert_eq!(level?.build()?.solve().ticks(), Some(2));
/// }
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judge {
    /// Programmers 60063: a 2x1 robot steps and turns from corner to corner.
    Robot,
    /// Baekjoon 1559 and UVa 12607: a maze of turning doors and treasures.
    Maze,
}

impl Judge {
    /// Reads one case at a time, in memory that does not grow with their number. An error is the last item.
    pub fn read<'a>(self, input: impl Read + Send + 'a) -> Cases<'a> {
        Cases { judge: self, scanner: Scanner::new(input), name: None, count: 0, done: false }
    }
}

/// The levels in a judge's input. See [`Judge::read`].
pub struct Cases<'a> {
    judge: Judge,
    scanner: Scanner<'a>,
    name: Option<String>,
    count: usize,
    done: bool,
}

impl Cases<'_> {
    /// Sets what errors call the input.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    fn read_case(&mut self) -> Result<Option<Level>> {
        let is_first = self.count == 0;
        if is_first {
            self.scanner.open()?;
        }
        if self.scanner.peek()?.is_none() {
            return if is_first { Err(self.scanner.blame(error!("the input is empty"))) } else { Ok(None) };
        }
        self.count += 1;
        match self.judge {
            Judge::Robot => robot::read(&mut self.scanner, is_first).map(Some),
            Judge::Maze => maze::read(&mut self.scanner),
        }
    }
}

impl Iterator for Cases<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Result<Level>> {
        let case = if self.done { None } else { self.read_case().transpose() };
        self.done = !matches!(case, Some(Ok(_)));
        case.map(|case| case.map_err(|error| self.name.iter().fold(error, |error, name| error.in_file(name))))
    }
}
