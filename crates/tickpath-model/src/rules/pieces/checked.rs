//! Pieces, checked.

use std::sync::Arc;

use super::keys::{self, Ways};
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Edges, Region};
use crate::level::{Spec, Where, caps};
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

pub(crate) fn pieces(spec: &Spec, places: &Places<'_>, fences: &Edges) -> Result<Vec<Piece>> {
    if let Some(number) = spec.body.moves.iter().position(|own| own.name == SHIFT).filter(|_| !spec.piece.is_empty()) {
        let error = error!("a move cannot be named {SHIFT:?}: this level's pieces use that word");
        return Err(error.at_key(format!("body.move[{number}].name")));
    }
    let mut all: Vec<Piece> = Vec::new();
    for (number, table) in spec.piece.iter().enumerate() {
        let key = |field: &str| format!("piece[{number}].{field}");
        let cells = places.at_key(&table.at, "the piece", key("at"))?;
        let objects = if table.each { Vec::new() } else { objects_of_class(&table.at, places).at_key(key("at"))? };
        let count = if table.each { cells.len() } else { objects.len().max(1) as u64 };
        caps::count(all.len() as u64 + count, caps::PIECES, "pieces").at_key(key("at"))?;
        let kind = kind_of(table, places, key)?;
        let is_one_of_many = table.each || !objects.is_empty();
        let parts = match is_one_of_many {
            true if table.each => cells.cells().map(Region::from).collect(),
            true => objects,
            false => vec![cells],
        };
        for cells in parts {
            let first = cells.first().ok_or_else(|| error!("the piece has no cells on the map").at_key(key("at")))?;
            let name = name_of(table, first, is_one_of_many);
            if all.iter().any(|earlier| *earlier.name == *name) {
                return Err(error!("two pieces are named {name:?}").at_key(key("name")));
            }
            if let Some((near, far)) = fences.first_among(&cells) {
                return Err(error!("the piece {name:?} has a fence between {near} and {far}").at_key(key("at")));
            }
            let (shape, at) = cells.cornered();
            let ways = table.moves.ways_of(&shape).ok_or_else(|| {
                error!("the piece {name:?} is as wide as it is high, so it has no length to move along")
                    .at_key(key("moves"))
            })?;
            let kind = PieceKind { shape, ways, ..kind.clone() }.into();
            all.push(Piece { name: name.into(), table: number, at, kind });
        }
    }
    Ok(all)
}

/// Two cars that are drawn with one letter would move as one.
pub(crate) fn warnings(pieces: &[Piece]) -> impl Iterator<Item = String> {
    pieces.iter().filter(|piece| !piece.kind.shape.is_connected()).map(|piece| {
        format!("the piece {:?} is in several parts, which move as one; to part them, give each a table", piece.name)
    })
}

/// The cells of each object, if the place is a class of several: each is a thing of its own. Objects of one name are not.
fn objects_of_class(place: &Where, places: &Places<'_>) -> Result<Vec<Region>> {
    let class = |part| {
        let name = Where::name(part).filter(|&name| !places.sheet.names.contains_key(name))?;
        Some((name, places.objects_apart(part).filter(|objects| objects.len() > 1)?))
    };
    let parts = place.parts();
    match parts.iter().copied().find_map(class) {
        None => Ok(Vec::new()),
        Some((_, objects)) if parts.len() == 1 => Ok(objects.iter().map(|object| object.cells.clone()).collect()),
        Some((name, _)) => Err(error!("each object of the class {name:?} is a piece, so it cannot be part of one")
            .with_help("give the class a [[piece]] of its own; or, to join objects, give them one name")),
    }
}

/// It has no shape yet, and so no ways.
fn kind_of(table: &keys::Piece, places: &Places<'_>, key: impl Fn(&str) -> String) -> Result<PieceKind> {
    if table.slides && table.stride.is_some() {
        let error = error!("a piece that slides goes as far as it can, so it takes no `stride`");
        return Err(error.at_key(key("stride")));
    }
    let stride = caps::range(table.stride.unwrap_or(1), caps::STRIDE, key("stride"))?;
    let ticks = table.ticks.as_ref().map_or(Ok(1), |ticks| places.ruler.time(ticks, Rounding::Near, key("ticks")))?;
    Ok(PieceKind {
        shape: Region::default(),
        ways: Ways::Any,
        stride: (!table.slides).then_some(stride as u8),
        ticks: caps::range(ticks, caps::SPAN, key("ticks"))?,
        goal: table.goal.as_ref().map(|goal| places.at_key(goal, "the piece's goal", key("goal"))).transpose()?,
    })
}

fn name_of(table: &keys::Piece, Cell { x, y }: Cell, is_one_of_many: bool) -> String {
    match table.name.as_deref().or(table.at.name()) {
        Some(name) if is_one_of_many => format!("{name}@{x},{y}"),
        Some(name) => name.into(),
        None => format!("{x},{y}"),
    }
}
