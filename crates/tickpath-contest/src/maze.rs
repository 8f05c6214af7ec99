//! The maze's cases.

use std::fmt;

use fastrand::Rng;
use tickpath::Judge;

use crate::case::{Case, below, stretches};

const MOST_TREASURES: usize = 8;
/// A door that points south has just passed east, and one that points west has just passed south.
const TRICKY_DOORS: [&[u8]; 4] = [b"SW", b"S", b"W", b"N"];

#[derive(Clone, PartialEq)]
pub struct Maze {
    doors: Vec<Vec<u8>>,
    /// The row and column of each, from 0.
    treasures: Vec<[usize; 2]>,
}

impl Maze {
    fn size(&self) -> [usize; 2] {
        [self.doors.len(), self.doors[0].len()]
    }

    fn new(random: &mut Rng, [rows, columns]: [usize; 2], letters: &[u8], count: usize, is_spread: bool) -> Self {
        let doors = (0..rows).map(|_| (0..columns).map(|_| letters[below(random, letters.len())]).collect()).collect();
        let mut maze = Self { doors, treasures: Vec::new() };
        // The far corners make the longest tour.
        let mut corners = [[0, columns - 1], [rows - 1, 0]].into_iter().filter(|_| is_spread);
        while maze.treasures.len() < count.min(rows * columns - 2) {
            let cell = corners.next().unwrap_or_else(|| [below(random, rows), below(random, columns)]);
            maze.treasures.push(cell);
            if !maze.is_allowed() {
                maze.treasures.pop();
            }
        }
        maze
    }

    fn is_allowed(&self) -> bool {
        let exit = self.size().map(|side| side - 1);
        let is_free =
            |(i, cell): (usize, &[usize; 2])| ![[0, 0], exit].contains(cell) && !self.treasures[..i].contains(cell);
        !self.treasures.is_empty() && self.treasures.iter().enumerate().all(is_free)
    }

    /// The maze without some rows (axis 0) or columns (axis 1). A treasure on one moves to the next.
    fn without(&self, axis: usize, gone: std::ops::Range<usize>) -> Self {
        let mut maze = self.clone();
        if axis == 0 {
            maze.doors.drain(gone.clone());
        } else {
            maze.doors.iter_mut().for_each(|row| drop(row.drain(gone.clone())));
        }
        let last = maze.size()[axis] - 1;
        for cell in maze.treasures.iter_mut().filter(|cell| cell[axis] >= gone.start) {
            cell[axis] = (cell[axis].max(gone.end) - gone.len()).min(last);
        }
        maze
    }
}

impl Case for Maze {
    const JUDGE: Judge = Judge::Maze;
    const SIZES: &[usize] = &[2, 3, 4, 5, 6, 8, 10, 13, 17, 23, 31, 42, 56, 75, 100];
    const END: &str = "0 0\n";
    const SHARES_A_PROCESS: bool = true;

    fn generate(random: &mut Rng, size: usize) -> Self {
        let other = 2 + below(random, size - 1);
        let sides = [[size, size], [size, other], [other, size]][below(random, 3)];
        let count = 1 + below(random, MOST_TREASURES).min(below(random, 2 * MOST_TREASURES));
        match random.u8(..20) {
            0 => Self::heaviest(random, size),
            kind @ 1..5 => Self::new(random, sides, TRICKY_DOORS[usize::from(kind) - 1], count, true),
            _ => Self::new(random, sides, b"NESW", count, false),
        }
    }

    fn heaviest(random: &mut Rng, size: usize) -> Self {
        Self::new(random, [size, size], b"NESW", MOST_TREASURES, true)
    }

    fn work(&self) -> usize {
        (4 * self.size()[0] * self.size()[1]) << self.treasures.len()
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        let ([rows, columns], count) = (self.size(), self.treasures.len());
        let fewer = stretches(count, count - 1).map(|gone| Self {
            treasures: [&self.treasures[..gone.start], &self.treasures[gone.end..]].concat(),
            ..self.clone()
        });
        let smaller = [rows, columns]
            .into_iter()
            .enumerate()
            .flat_map(move |(axis, side)| stretches(side, side - 2).map(move |gone| self.without(axis, gone)));
        let turned: Vec<usize> = (0..rows * columns).filter(|i| self.doors[i / columns][i % columns] != b'N').collect();
        let plainer = stretches(turned.len(), turned.len()).map(move |reset| {
            let mut maze = self.clone();
            turned[reset].iter().for_each(|i| maze.doors[i / columns][i % columns] = b'N');
            maze
        });
        let least = Self { doors: vec![vec![b'N'; 2]; 2], treasures: vec![[0, 1]] };
        [least].into_iter().chain(fewer).chain(smaller).chain(plainer).filter(Self::is_allowed)
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.size()[0], self.size()[1])?;
        self.doors.iter().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))?;
        writeln!(f, "{}", self.treasures.len())?;
        self.treasures.iter().try_for_each(|[row, column]| writeln!(f, "{} {}", row + 1, column + 1))
    }
}
