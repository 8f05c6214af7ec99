//! All that makes a level react: floor that moves the body or crumbles, switches, tokens, crates, pieces and chasers.

use super::chasers::checked::Chasers;
use super::crates::checked::Pushing;
use super::holes::checked::Holes;
use super::moving_floor::checked::MovingFloor;
use super::pieces::checked::{Piece, pieces};
use super::switches::checked::{Circuit, Flags};
use super::tokens::checked::{Tokens, tokens};
use crate::error::{AtKey, Result};
use crate::grid::{Cell, Region};
use crate::level::{Spec, caps};
use crate::world::body::compiled::Body;
use crate::world::body::facing::Facing;
use crate::world::ground::places::Places;
use crate::world::task::Pose;

#[derive(Clone, Default)]
pub struct Mechanisms {
    pub floor: MovingFloor,
    pub circuit: Circuit,
    pub tokens: Vec<Tokens>,
    pub crates: Vec<Cell>,
    /// The cells that must hold a crate at the end.
    pub targets: Region,
    /// Whether the level has a `[crates]` table, even one with no cells.
    pub has_crates: bool,
    pub pushing: Pushing,
    pub holes: Holes,
    pub pieces: Vec<Piece>,
    pub chasers: Chasers,
    /// No plan may use this. Only the search for a bypass has one.
    pub unused: Option<Usable>,
}

/// A part of a level that a plan can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usable {
    Item(usize),
    Switch(usize),
    /// By the number of its table.
    Portal(usize),
    /// By where it is, as is a token.
    Crate(Cell),
    Token(Cell),
    Piece(usize),
}

impl Mechanisms {
    /// There are none unless the level has one of their tables.
    pub(crate) fn new(
        spec: &Spec,
        body: &Body,
        holes: Holes,
        places: &Places<'_>,
        has_clock: bool,
    ) -> Result<Option<Self>> {
        if spec.first_mechanism().is_none() {
            return Ok(None);
        }
        let crates = places.if_given(spec.crates.as_ref().map(|crates| &crates.at), "the crate", "crates.at")?;
        caps::count(crates.len(), caps::CHANGING_CELLS, "crates").at_key("crates.at")?;
        Ok(Some(Self {
            floor: MovingFloor::new(spec, places, has_clock)?,
            circuit: Circuit::new(spec, body, places)?,
            tokens: tokens(&spec.token, places)?,
            crates: crates.cells().collect(),
            targets: places.if_given(spec.goal.crates.as_ref(), "the crate's target", "goal.crates")?,
            has_crates: spec.crates.is_some(),
            pushing: spec.crates.as_ref().map(|table| Pushing::new(table, places)).transpose()?.unwrap_or_default(),
            holes,
            pieces: pieces(spec, places, &body.fences)?,
            chasers: Chasers::new(spec, places)?,
            unused: None,
        }))
    }

    /// The flags that are on if the body starts in a pose.
    pub fn first_flags(&self, start: Pose, facings: &[Facing]) -> Flags {
        let weights = || weights(self.crates.iter().copied(), &self.pieces);
        self.circuit.first_flags | self.circuit.pressed(start, facings, weights)
    }

    pub fn is_toll(&self, cell: Cell) -> bool {
        self.tokens.iter().any(|tokens| tokens.tolls.contains(cell))
    }

    /// Whether the end of a plan asks anything of them.
    pub fn have_a_goal(&self) -> bool {
        !self.targets.is_empty() || self.holes.must_crumble || self.pieces.iter().any(|piece| piece.kind.goal.is_some())
    }

    pub(crate) fn drop_goals(&mut self) {
        self.targets = Region::default();
        self.holes.must_crumble = false;
        self.pieces.iter_mut().for_each(|piece| std::sync::Arc::make_mut(&mut piece.kind).goal = None);
    }
}

/// The cells of some crates and pieces, which hold plates down.
pub(super) fn weights(crates: impl Iterator<Item = Cell>, pieces: &[Piece]) -> Region {
    let of_pieces = pieces.iter().flat_map(|piece| piece.kind.shape.runs().iter().map(|run| run.shifted(piece.at)));
    crates.map(Into::into).chain(of_pieces).collect()
}
