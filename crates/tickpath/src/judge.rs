//! Inputs that hold several levels.

use std::io::Read;
use std::path::Path;

use tickpath_formats::{Problem, ProblemReader};
use tickpath_model::error::Result;

use crate::Level;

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
    /// The problem that a file is the input of, where that is sure. `.xsb`, `.sok` and `.slc` are Sokoban, and so is a
    /// `.txt` or `.xml` file that begins as only a Sokoban collection does.
    pub fn of_file(path: impl AsRef<Path>) -> Option<Self> {
        Problem::of_file(path).map(|_| Self::Sokoban)
    }

    /// Reads one case at a time, in memory that does not grow with their number. An error is the last item, except
    /// that a bad Sokoban level is followed by the others.
    pub fn read<'a>(self, input: impl Read + Send + 'a) -> Cases<'a> {
        let problem = match self {
            Self::Robot => Problem::Robot,
            Self::Maze => Problem::Maze,
            Self::Sokoban => Problem::Sokoban,
        };
        Cases(problem.read(input))
    }
}

/// The levels in a judge's input. See [`Judge::read`].
pub struct Cases<'a>(ProblemReader<'a>);

impl Cases<'_> {
    /// Sets what errors call the input.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self(self.0.named(name))
    }
}

impl Iterator for Cases<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Result<Level>> {
        self.0.next().map(|case| case.map(Level))
    }
}
