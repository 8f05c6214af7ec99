//! The two founding problems and Sokoban collections, read case by case.

use std::io::Read;

use super::scanner::Scanner;
use super::sokoban::Collection;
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
    /// A Sokoban collection, in which the answer is the fewest moves. Its text is read whole.
    Sokoban,
}

impl Judge {
    /// The problem that a file's name settles: `.xsb` and `.sok` are Sokoban.
    pub fn of_file(path: impl AsRef<std::path::Path>) -> Option<Self> {
        matches!(super::extension(path.as_ref()).as_str(), "xsb" | "sok").then_some(Self::Sokoban)
    }

    /// Reads one case at a time, in memory that does not grow with their number. An error is the last item.
    pub fn read<'a>(self, input: impl Read + Send + 'a) -> Cases<'a> {
        Cases { judge: self, scanner: Scanner::new(input), collection: None, name: None, count: 0, done: false }
    }
}

/// The levels in a judge's input. See [`Judge::read`].
pub struct Cases<'a> {
    judge: Judge,
    scanner: Scanner<'a>,
    collection: Option<Collection>,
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
        if self.collection.is_none() && self.scanner.peek()?.is_none() {
            return if is_first { Err(self.scanner.blame(error!("the input is empty"))) } else { Ok(None) };
        }
        self.count += 1;
        match self.judge {
            Judge::Robot => robot::read(&mut self.scanner, is_first).map(Some),
            Judge::Maze => maze::read(&mut self.scanner),
            Judge::Sokoban => self.read_sokoban(),
        }
    }

    fn read_sokoban(&mut self) -> Result<Option<Level>> {
        if let Some(collection) = &mut self.collection {
            return collection.next_level();
        }
        let first = self.collection.insert(Collection::new(self.scanner.rest()?)).next_level()?;
        first
            .map(Some)
            .ok_or_else(|| error!("there is no Sokoban level in the input").with_help("each row begins with a wall, #"))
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
