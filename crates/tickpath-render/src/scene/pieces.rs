//! The pieces: what is written on each, its colour, and where it is after each step.

use tickpath_model::grid::{Cell, Region};
use tickpath_model::world::Piece;

use crate::list::Track;

pub struct Block {
    /// As at the start.
    pub piece: Piece,
    /// As much of its name as tells it from the others.
    pub label: String,
    pub colour: usize,
    /// The top-left cell of its box, by the step.
    pub at: Track<Cell>,
}

impl Block {
    pub fn cells_after(&self, step: usize) -> Region {
        self.piece.kind.shape.shifted(self.at.at(step as u64))
    }

    pub fn has_moved(&self) -> bool {
        self.at.values.len() > 1
    }
}

pub fn blocks(pieces: &[Piece]) -> Vec<Block> {
    // A table with `each` names its pieces as in `A@3,1`, and that cell is soon out of date.
    let stems: Vec<&str> = pieces.iter().map(|piece| before_cell(&piece.name)).collect();
    let shared = shared_words(&stems);
    let block = |(number, piece): (usize, &Piece)| {
        // Those that share a goal share its colour.
        let first_alike = pieces.iter().position(|other| other.table == piece.table && other.kind.goal.is_some());
        let (label, colour) = (stems[number][shared..].into(), first_alike.unwrap_or(number));
        Block { piece: piece.clone(), label, colour, at: [piece.at].into_iter().collect() }
    };
    pieces.iter().enumerate().map(block).collect()
}

fn before_cell(name: &str) -> &str {
    name.rsplit_once('@').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// The length of the words that several names all begin with, such as `tile-`.
fn shared_words(names: &[&str]) -> usize {
    let [first, _, ..] = names else { return 0 };
    let is_shared = |&end: &usize| names.iter().all(|name| name.len() > end && name.starts_with(&first[..end]));
    first.match_indices(['-', '_', ' ']).map(|(place, _)| place + 1).take_while(is_shared).last().unwrap_or(0)
}
