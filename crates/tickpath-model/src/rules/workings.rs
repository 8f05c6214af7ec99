//! For the verifier: how a level that reacts stands, and the order in which its rules act on a move.
//!
//! Each rule's own part is in its folder's `verify.rs`.

use super::chasers::checked::Chasers;
use super::holes::checked::Holes;
use super::mechanisms::Mechanisms;
use super::pieces::checked::Piece;
use super::switches::checked::Flags;
use super::tokens::checked::Tokens;
use crate::grid::{Cell, Region};
use crate::plan::verify::violation::{Checked, broken};
use crate::world::{Body, Motion, Pose};

#[derive(Clone)]
pub struct Workings<'a> {
    pub(super) mechanisms: &'a Mechanisms,
    pub(super) body: &'a Body,
    pub flags: Flags,
    /// Each keeps its place in the list as it moves, and once it has filled a hole.
    pub crates: Vec<Option<Cell>>,
    /// The tokens that still lie on the map, the unpaid tolls, and the tokens held.
    pub tokens: Vec<Tokens>,
    pub holes: Holes,
    pub pieces: Vec<Piece>,
    pub chasers: Chasers,
    /// What the latest step pushed, from where to where, the tolls that it paid, and the piece that it shifted.
    pub pushed: Vec<(Cell, Cell)>,
    pub paid: Vec<Cell>,
    pub shifted: Option<usize>,
}

/// A move as it begins.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub motion: &'a Motion,
    pub at: Cell,
    /// Whether it is the body's own, and no slide, ride or jump.
    pub is_own: bool,
}

/// Whether a cell is a wall or a shut lock.
pub(crate) type Fixed<'a> = &'a dyn Fn(Cell) -> bool;

impl<'a> Workings<'a> {
    pub fn new(mechanisms: &'a Mechanisms, body: &'a Body, start: Pose) -> Self {
        let mut workings = Self {
            mechanisms,
            body,
            flags: mechanisms.first_flags(start, &body.facings),
            crates: mechanisms.crates.iter().copied().map(Some).collect(),
            tokens: mechanisms.tokens.clone(),
            holes: mechanisms.holes.clone(),
            pieces: mechanisms.pieces.clone(),
            chasers: mechanisms.chasers.clone(),
            pushed: Vec::new(),
            paid: Vec::new(),
            shifted: None,
        };
        workings.take_tokens(start);
        workings
    }

    pub fn flag_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.mechanisms.circuit.names_of(self.flags)
    }

    /// The mechanisms of a level that begins as things stand now.
    pub(crate) fn as_mechanisms(&self) -> Mechanisms {
        let Self { tokens, holes, pieces, chasers, .. } = self.clone();
        let crates = self.crate_cells().collect();
        let mut mechanisms = Mechanisms { crates, tokens, holes, pieces, chasers, ..self.mechanisms.clone() };
        mechanisms.circuit.first_flags = self.flags & !mechanisms.circuit.held_flags();
        mechanisms
    }

    /// Forgets what the latest step did.
    pub(crate) fn begin_step(&mut self) {
        self.pushed.clear();
        self.paid.clear();
        self.shifted = None;
    }

    /// Rule 1. It gives the workings as they are once the move has made its way.
    pub(crate) fn make_way(&self, attempt: Attempt<'_>, is_fixed: Fixed<'_>) -> Checked<Self> {
        let needed = attempt.needed();
        let mut after = self.clone();
        after.begin_step();
        after.check_barriers_are_open(attempt, &needed)?;
        if let Some((piece, cell)) = self.piece_among(&needed) {
            return broken(cell, format!("{} needs {cell}, which is the piece {:?}", attempt.motion.name, piece.name));
        }
        after.pay_tolls(attempt, &needed)?;
        after.push_crates(self, attempt, &needed, is_fixed)?;
        Ok(after)
    }

    pub(super) fn piece_among(&self, cells: &Region) -> Option<(&Piece, Cell)> {
        self.pieces.iter().find_map(|piece| Some((piece, piece.cells().intersection(cells).first()?)))
    }

    /// Whether anything but a crate or a hole keeps a cell from being free.
    pub(super) fn is_barred(&self, cell: Cell, is_fixed: Fixed<'_>) -> bool {
        is_fixed(cell)
            || self.tokens.iter().any(|tokens| tokens.tolls.contains(cell))
            || self.mechanisms.circuit.shuts(cell, self.flags)
            || self.pieces.iter().any(|piece| piece.covers(cell))
            || self.chasers.on(cell).is_some()
    }

    /// Whether a piece or a chaser can stand on a cell.
    pub(super) fn is_free(&self, cell: Cell, is_fixed: Fixed<'_>) -> bool {
        !self.is_barred(cell, is_fixed) && !self.has_crate(cell) && !self.is_hole(cell)
    }

    /// What happens at the end of a move.
    pub(crate) fn arrive(&mut self, attempt: Attempt<'_>) -> Checked {
        let Attempt { motion, at, .. } = attempt;
        let (from, to) = (Pose { at, facing: motion.from }, Pose { at: at + motion.by, facing: motion.to });
        self.check_meets_no_chaser(&motion.name, &attempt.needed())?;
        self.crumble(&motion.left.shifted(at));
        self.take_tokens(to);
        self.press_switches(from, to);
        self.check_nothing_is_shut_in(to)
    }

    /// Puts a piece where its shift ends.
    pub(crate) fn shift_piece(&mut self, number: usize, to: Cell, body: Pose) -> Checked {
        self.pieces[number].at = to;
        self.shifted = Some(number);
        self.press_switches(body, body);
        self.check_nothing_is_shut_in(body)
    }

    /// What must hold at the end of a plan.
    pub(crate) fn check_end(&self, pose: Pose) -> Checked {
        self.check_targets()?;
        self.check_pieces_are_home()?;
        self.check_all_has_crumbled(pose)
    }

    pub(super) fn covered(&self, pose: Pose) -> Region {
        self.body.facings[pose.facing].shape.shifted(pose.at)
    }
}

impl Attempt<'_> {
    /// The cells that it enters or sweeps.
    fn needed(self) -> Region {
        self.motion.entered.union(&self.motion.swept).shifted(self.at)
    }
}
