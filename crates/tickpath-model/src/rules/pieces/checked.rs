//! Pieces, checked.

use std::sync::Arc;

use super::keys::{self, Ways};
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Region};
use crate::level::{Spec, Where, caps};
use crate::rules::fences::checked::Fences;
use crate::world::ground::places::Places;
use crate::world::ground::scale::Rounding;

/// The name of the action that moves a piece.
pub const SHIFT: &str = "shift";

#[derive(Clone)]
pub struct Piece {
    pub name: Arc<str>,
    /// The number of its table.
    pub table: usize,
    /// The top-left cell of its box.
    pub at: Cell,
    pub kind: Arc<PieceKind>,
}

/// All that the rules can see of a piece. Two of one kind can stand in for each other.
#[derive(Clone, PartialEq)]
pub struct PieceKind {
    pub shape: Region,
    pub ways: Ways,
    /// The most cells that it goes at once. With none it slides.
    pub stride: Option<u8>,
    pub ticks: u64,
    pub goal: Option<Region>,
}

impl PieceKind {
    /// Whether a plan may end with such a piece at a place.
    #[inline]
    pub fn is_home(&self, at: Cell) -> bool {
        self.goal.as_ref().is_none_or(|goal| goal.holds(&self.shape, at))
    }
}

impl Piece {
    pub fn cells(&self) -> Region {
        self.kind.shape.shifted(self.at)
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.kind.shape.contains(cell - self.at)
    }
}

pub(crate) fn pieces(spec: &Spec, places: &Places<'_>, fences: &Fences) -> Result<Vec<Piece>> {
    if let Some(number) = spec.body.moves.iter().position(|own| own.name == SHIFT).filter(|_| !spec.piece.is_empty()) {
        let error = error!("a move cannot be named {SHIFT:?}: this level's pieces use that word");
        return Err(error.at_key(format!("body.move[{number}].name")));
    }
    let mut all: Vec<Piece> = Vec::new();
    for (number, table) in spec.piece.iter().enumerate() {
        let key = |field: &str| format!("piece[{number}].{field}");
        let cells = places.at_key(&table.at, "the piece", key("at"))?;
        let count = if table.each { cells.len() } else { 1 };
        caps::count(all.len() as u64 + count, caps::PIECES, "pieces").at_key(key("at"))?;
        let kind = kind_of(table, places, key)?;
        let parts = if table.each { cells.cells().map(Region::from).collect() } else { vec![cells] };
        for cells in parts {
            let name = name_of(table, cells.first().ok_or_else(|| error!("the piece has no cells").at_key(key("at")))?);
            if all.iter().any(|earlier| *earlier.name == *name) {
                return Err(error!("two pieces are named {name:?}").at_key(key("name")));
            }
            if let Some((near, far)) = fences.first_among(&cells) {
                return Err(error!("the piece {name:?} has a fence between {near} and {far}").at_key(key("at")));
            }
            let (shape, at) = cells.cornered();
            all.push(Piece { name: name.into(), table: number, at, kind: PieceKind { shape, ..kind.clone() }.into() });
        }
    }
    Ok(all)
}

/// It has no shape yet.
fn kind_of(table: &keys::Piece, places: &Places<'_>, key: impl Fn(&str) -> String) -> Result<PieceKind> {
    if table.slides && table.stride.is_some() {
        let error = error!("a piece that slides goes as far as it can, so it takes no `stride`");
        return Err(error.at_key(key("stride")));
    }
    let stride = caps::range(table.stride.unwrap_or(1), caps::STRIDE, key("stride"))?;
    let ticks = table.ticks.as_ref().map_or(Ok(1), |ticks| places.ruler.time(ticks, Rounding::Near, key("ticks")))?;
    Ok(PieceKind {
        shape: Region::default(),
        ways: table.moves,
        stride: (!table.slides).then_some(stride as u8),
        ticks: caps::range(ticks, caps::SPAN, key("ticks"))?,
        goal: table.goal.as_ref().map(|goal| places.at_key(goal, "the piece's goal", key("goal"))).transpose()?,
    })
}

fn name_of(table: &keys::Piece, Cell { x, y }: Cell) -> String {
    let of_place = match &table.at {
        Where::Name(name) | Where::Object { object: name } => Some(name),
        _ => None,
    };
    match table.name.as_ref().or(of_place) {
        Some(name) if table.each => format!("{name}@{x},{y}"),
        Some(name) => name.clone(),
        None => format!("{x},{y}"),
    }
}
