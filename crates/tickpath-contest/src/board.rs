//! The robot's boards.

use std::fmt;

use fastrand::Rng;
use tickpath::{Body, Facing, Judge, Move};

use crate::case::{Case, below, stretches, ticks};
use crate::collisions;

/// A smaller board has no room for two poses to collide, and a larger one is slow to search.
const AIMED_SIZES: std::ops::RangeInclusive<usize> = 7..=13;
const LARGEST_LEFT_TO_CHANCE: usize = 8;
const LARGEST_CUT_ANYWHERE: usize = 10;
const CELLS_TRIED_FOR_A_TRICK: usize = 1200;

type Offset = [i32; 2];

/// Rows of 0 and 1.
#[derive(Clone, PartialEq)]
pub struct Board(Vec<Vec<u8>>);

/// The robot's sixteen moves: the facing before and after, the shift of its top-left cell, and the corner that it sweeps.
fn moves() -> Vec<(&'static str, &'static str, Offset, Option<Offset>)> {
    let mut moves = Vec::new();
    for (from, to, flip) in [("flat", "upright", false), ("upright", "flat", true)] {
        let oriented = |[along, across]: [i32; 2]| if flip { [across, along] } else { [along, across] };
        moves.extend([[1, 0], [-1, 0], [0, 1], [0, -1]].map(|by| (from, from, by, None)));
        for (pivot, side) in [(0, 1), (1, 1), (0, -1), (1, -1)] {
            moves.push((from, to, oriented([pivot, side.min(0)]), Some(oriented([1 - pivot, side]))));
        }
    }
    moves
}

/// A robot as a mistaken solution would have it: it lacks one move, or makes one turn without looking at the corner.
fn mistaken_body(random: &mut Rng) -> Body {
    const MISTAKES_PER_CARELESS_ONE: u8 = 3;
    let moves = moves();
    let mistaken = below(random, moves.len());
    let is_careless = random.u8(..MISTAKES_PER_CARELESS_ONE) == 0;
    let mut body = Body::new().own_facing(Facing::new("flat", "2x1")).own_facing(Facing::new("upright", "1x2"));
    for (i, (from, to, by, corner)) in moves.into_iter().enumerate() {
        let is_lacking = i == mistaken && !(is_careless && corner.is_some());
        if is_lacking {
            continue;
        }
        let own = Move::new("move", by).from(from).to(to);
        body = body.own_move(match corner {
            Some(corner) if i != mistaken => own.clear(corner),
            _ => own,
        });
    }
    body
}

impl Board {
    fn from_fn(size: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Self {
        Self((0..size).map(|y| (0..size).map(|x| u8::from(is_wall(x, y))).collect()).collect())
    }

    /// Random walls. A large board would seldom be solvable by chance, so it gets a way that is wide enough.
    fn scattered(random: &mut Rng, size: usize) -> Self {
        let percent_walls = random.u8(5..45);
        let mut board = Self::from_fn(size, |_, _| random.u8(..100) < percent_walls);
        if size > LARGEST_LEFT_TO_CHANCE {
            let (mut x, mut y) = (0, 0);
            while (x, y) != (size - 2, size - 2) {
                board.clear(x, y);
                // Mostly right and down, sometimes back.
                match random.u8(..10) {
                    0 => x = x.saturating_sub(1),
                    1 => y = y.saturating_sub(1),
                    2..6 => x = (x + 1).min(size - 2),
                    _ => y = (y + 1).min(size - 2),
                }
            }
            board.clear(x, y);
        }
        (board.0[0][0], board.0[0][1], board.0[size - 1][size - 1]) = (0, 0, 0);
        board
    }

    fn clear(&mut self, x: usize, y: usize) {
        self.0[y..y + 2].iter_mut().for_each(|row| row[x..x + 2].fill(0));
    }

    /// Long walls with gaps at alternate ends, which force the longest route.
    fn winding(random: &mut Rng, size: usize) -> Self {
        let (pitch, is_upright) = (2 + below(random, 2), random.bool());
        let is_wall = |along: usize, across: usize| {
            let is_gap = if (across / pitch).is_multiple_of(2) { along + 2 >= size } else { along < 2 };
            across % pitch == pitch - 1 && across + 1 < size && !is_gap
        };
        Self::from_fn(size, |x, y| if is_upright && pitch > 2 { is_wall(y, x) } else { is_wall(x, y) })
    }

    fn solvable(random: &mut Rng, size: usize) -> (Self, u64) {
        loop {
            let board = Self::scattered(random, size);
            if let Some(answer) = board.answer() {
                return (board, answer);
            }
        }
    }

    /// A board on which one mistake changes the answer, if a few tries find one.
    fn tricky(random: &mut Rng, size: usize) -> Self {
        let body = mistaken_body(random);
        let boards: Vec<(Self, u64)> =
            (0..(CELLS_TRIED_FOR_A_TRICK / (size * size)).max(2)).map(|_| Self::solvable(random, size)).collect();
        let misleads = |(board, answer): &&(Self, u64)| {
            board.level().is_ok_and(|level| ticks(&level.body(body.clone())) != Some(*answer))
        };
        boards.iter().find(misleads).unwrap_or(&boards[0]).0.clone()
    }
}

impl Case for Board {
    const JUDGE: Judge = Judge::Robot;
    const SIZES: &[usize] = &[5, 6, 7, 8, 10, 13, 17, 23, 31, 42, 56, 75, 100];
    const END: &str = "";
    const SHARES_A_PROCESS: bool = false;

    fn generate(random: &mut Rng, size: usize) -> Self {
        match random.u8(..40) {
            0 => Self::heaviest(random, size),
            1..4 => Self::winding(random, size),
            4..16 => Self::solvable(random, size).0,
            _ => Self::tricky(random, size),
        }
    }

    fn aimed(random: &mut Rng, size: usize) -> Option<Self> {
        AIMED_SIZES.contains(&size).then(|| Self(collisions::board(random, size)))
    }

    fn heaviest(_: &mut Rng, size: usize) -> Self {
        Self(vec![vec![0; size]; size])
    }

    fn work(&self) -> usize {
        2 * self.0.len() * self.0.len()
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        let (size, least) = (self.0.len(), Self::SIZES[0]);
        // The board stays square, so as many columns go as rows: those alike, or on a small board any.
        let cuts = stretches(size, size - least).flat_map(move |rows| {
            let starts =
                if size <= LARGEST_CUT_ANYWHERE { 0..size + 1 - rows.len() } else { rows.start..rows.start + 1 };
            starts.map(move |start| (rows.clone(), start..start + rows.len()))
        });
        let smaller = cuts.map(|(rows, columns)| {
            let mut board = self.clone();
            board.0.drain(rows);
            board.0.iter_mut().for_each(|row| drop(row.drain(columns.clone())));
            board
        });
        let walls: Vec<usize> = (0..size * size).filter(|i| self.0[i / size][i % size] == 1).collect();
        let emptier = stretches(walls.len(), walls.len()).map(move |gone| {
            let mut board = self.clone();
            walls[gone].iter().for_each(|i| board.0[i / size][i % size] = 0);
            board
        });
        [Self(vec![vec![0; least]; least])].into_iter().chain(smaller).chain(emptier)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", serde_json::to_string(&self.0).map_err(|_| fmt::Error)?)
    }
}
