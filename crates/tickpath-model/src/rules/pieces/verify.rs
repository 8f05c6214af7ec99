//! For the verifier: shifting pieces, and where they must end.

use super::checked::Piece;
use crate::grid::{Cell, Direction};
use crate::plan::verify::violation::{Checked, broken};
use crate::rules::workings::{Fixed, Workings};
use crate::world::Pose;

impl Workings<'_> {
    pub(crate) fn piece_named(&self, name: &str) -> Checked<usize> {
        let found = self.pieces.iter().position(|piece| *piece.name == *name);
        found.map_or_else(|| broken(None, format!("there is no piece {name:?}")), Ok)
    }

    /// Where a piece that goes one way ends: after so many cells, or else after one, or where its slide does.
    pub(crate) fn end_of_shift(
        &self,
        number: usize,
        way: Direction,
        cells: Option<i32>,
        body: Pose,
        is_fixed: Fixed<'_>,
    ) -> Checked<Cell> {
        let piece = &self.pieces[number];
        let (name, kind) = (&piece.name, &piece.kind);
        if !kind.ways.allow(way) {
            return broken(piece.at, format!("the piece {name:?} cannot go {}", way.name()));
        }
        let step = |at: Cell| self.check_step(piece, at, way, body, is_fixed).map(|()| at + way.offset());
        let Some(stride) = kind.stride else {
            let mut end = step(piece.at)?;
            while let Ok(next) = step(end) {
                end = next;
            }
            if cells.is_some_and(|cells| cells != (end - piece.at).manhattan()) {
                return broken(end, format!("the piece {name:?} slides as far as it can, which is to {end}"));
            }
            return Ok(end);
        };
        match cells.unwrap_or(1) {
            cells if cells > stride.into() => {
                broken(piece.at, format!("the piece {name:?} has a stride of {stride}, so it cannot go {cells} cells"))
            }
            cells => (0..cells).try_fold(piece.at, |at, _| step(at)),
        }
    }

    /// Checks one cell of a shift, from `at`.
    fn check_step(&self, piece: &Piece, at: Cell, way: Direction, body: Pose, is_fixed: Fixed<'_>) -> Checked {
        let cannot = |cell: Cell, why: String| broken(cell, format!("the piece {:?} cannot go on: {why}", piece.name));
        let (fences, under_body) = (&self.body.fences, self.covered(body));
        for cell in piece.kind.shape.cells_at(at) {
            let next = cell + way.offset();
            if fences.is_between(cell, way) {
                return cannot(next, format!("there is a fence between {cell} and {next}"));
            }
            if under_body.contains(next) || !(piece.covers(next) || self.is_free(next, is_fixed)) {
                return cannot(next, format!("{next} is not free"));
            }
        }
        match fences.first_among(&piece.kind.shape.shifted(at + way.offset())) {
            Some((near, far)) => cannot(near, format!("it would have the fence between {near} and {far} in it")),
            None => Ok(()),
        }
    }

    pub(crate) fn check_pieces_are_home(&self) -> Checked {
        let is_astray = |piece: &&Piece| {
            piece.kind.goal.as_ref().is_some_and(|goal| !piece.cells().cells().all(|cell| goal.contains(cell)))
        };
        match self.pieces.iter().find(is_astray) {
            Some(piece) => broken(piece.at, format!("the plan ends with the piece {:?} off its goal", piece.name)),
            None => Ok(()),
        }
    }
}
