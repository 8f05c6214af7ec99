//! The pieces, by the slots that they have in a level's setting. Like pieces have slots side by side, and count as a set.

use std::ops::Range;
use std::sync::Arc;

use tickpath_model::grid::{Cell, Direction, Edges};
use tickpath_model::world::{Mechanisms, PieceKind, Usable};

pub(crate) struct Slot {
    /// The number in the level of the piece that begins here.
    pub piece: usize,
    pub kind: Arc<PieceKind>,
    /// The slots of the pieces that can stand in for it, with its own.
    pub alike: Range<usize>,
    /// It has none if no plan may use it.
    pub steps: Vec<PieceStep>,
}

/// One cell of a shift. Its cells and edges are offsets from where the piece is before it.
pub(crate) struct PieceStep {
    pub way: Direction,
    pub entered: Vec<Cell>,
    /// The edges that it crosses, and those that it then has within it.
    pub edges: Edges,
}

/// Within a set, the slots are in the reading order of their pieces.
pub(super) fn slots(mechanisms: &Mechanisms) -> Vec<Slot> {
    let pieces = &mechanisms.pieces;
    let is_pinned = |piece: usize| mechanisms.unused == Some(Usable::Piece(piece));
    let are_alike = |one: usize, other: usize| {
        one == other || (pieces[one].kind == pieces[other].kind && !is_pinned(one) && !is_pinned(other))
    };
    let first_alike = |piece: usize| (0..piece).find(|&earlier| are_alike(earlier, piece)).unwrap_or(piece);
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    order.sort_by_cached_key(|&piece| (first_alike(piece), pieces[piece].at.y, pieces[piece].at.x));

    let mut slots = Vec::new();
    for set in order.chunk_by(|&one, &other| are_alike(one, other)) {
        let alike = slots.len()..slots.len() + set.len();
        for &piece in set {
            let kind = pieces[piece].kind.clone();
            let ways = Direction::ALL.into_iter().filter(|&way| kind.ways.allow(way) && !is_pinned(piece));
            slots.push(Slot { piece, steps: ways.map(|way| step(&kind, way)).collect(), kind, alike: alike.clone() });
        }
    }
    slots
}

fn step(kind: &PieceKind, way: Direction) -> PieceStep {
    let after = kind.shape.shifted(way.offset());
    let (crossed, within) = (Edges::crossed_by(&kind.shape, way), Edges::inside(&after));
    let edges = Edges { east: crossed.east.union(&within.east), south: crossed.south.union(&within.south) };
    PieceStep { way, entered: after.without(&kind.shape).cells().collect(), edges }
}
