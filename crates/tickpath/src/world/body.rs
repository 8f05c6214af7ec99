//! A body, compiled: its facings, its moves, and the gait that the engines use.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};

use super::facing::{Facing, FacingSet, facing_named, four_facings, own_facings};
use super::gait::Gait;
use super::meter::Meter;
use super::motion::Motion;
use super::moves::MoveList;
use crate::error::Result;
use crate::grid::{Cell, Direction, Region};
use crate::level;

pub(crate) struct Body {
    pub facings: Vec<Facing>,
    pub moves: Vec<Motion>,
    /// Whether the facings are the four compass points, and not the user's own.
    pub has_front: bool,
    /// The gaits so far, each with the facings that it keeps apart.
    gaits: Mutex<Vec<(FacingSet, Arc<Gait>)>>,
}

/// A copy is made in order to be changed, so it has no gaits yet.
impl Clone for Body {
    fn clone(&self) -> Self {
        Self { facings: self.facings.clone(), moves: self.moves.clone(), gaits: Mutex::default(), ..*self }
    }
}

/// A table and a drawn shape, with the body that they gave.
type Compiled = (level::Body, Option<Region>, Arc<Body>);

thread_local! {
    /// The last small body compiled here. A run of levels usually shares one, and it costs more than a small search.
    static LAST: RefCell<Option<Compiled>> = const { RefCell::new(None) };
}

/// A body whose table has been checked. The rest of the level is checked before its moves are worked out.
pub(super) struct Draft {
    /// It may have no moves yet.
    pub body: Arc<Body>,
    /// The table, the drawn shape and the moves, unless the body was compiled before.
    to_do: Option<(level::Body, Option<Region>, MoveList)>,
}

impl Draft {
    /// `drawn` is the east-facing shape, should the table not give one.
    pub fn new(spec: &level::Body, drawn: Option<Region>) -> Result<Self> {
        let cached = LAST.with_borrow(|last| {
            last.as_ref().filter(|last| (&last.0, &last.1) == (spec, &drawn)).map(|last| last.2.clone())
        });
        if let Some(body) = cached {
            return Ok(Self { body, to_do: None });
        }
        let has_front = spec.facings.is_empty();
        let facings = if has_front { four_facings(spec, drawn.as_ref())? } else { own_facings(spec)? };
        let moves = MoveList::new(spec, &facings)?;
        Ok(Self { body: Body::new(facings, Vec::new(), has_front), to_do: Some((spec.clone(), drawn, moves)) })
    }

    pub fn finish(self, meter: &mut Meter<'_>) -> Result<Arc<Body>> {
        let Some((spec, drawn, moves)) = self.to_do else { return Ok(self.body) };
        let facings = &self.body.facings;
        let body = Body::new(facings.clone(), moves.expand(facings, meter)?, self.body.has_front);
        if meter.is_small() {
            LAST.set(Some((spec, drawn, body.clone())));
        }
        Ok(body)
    }
}

impl Body {
    fn new(facings: Vec<Facing>, moves: Vec<Motion>, has_front: bool) -> Arc<Self> {
        Arc::new(Self { facings, moves, has_front, gaits: Mutex::default() })
    }

    /// One cell that steps four ways.
    pub fn point() -> Arc<Self> {
        let facings = vec![Facing::new("east", Cell::default().into())];
        let step = |way: Direction| Motion::new(way.name(), &facings, (0, 0), way.offset(), 1, &Region::default());
        let moves = Direction::ALL.map(step).into();
        Self::new(facings, moves, false)
    }

    /// The same body, with the cells that some of its facings may not cover.
    pub(super) fn avoiding(mut self: Arc<Self>, places: &[(usize, Region)]) -> Arc<Self> {
        for (facing, cells) in places {
            let body = Arc::make_mut(&mut self);
            body.facings[*facing].avoid = cells.clone();
            body.gaits = Mutex::default();
        }
        self
    }

    pub fn facing_named(&self, name: &str) -> Result<usize> {
        facing_named(&self.facings, name)
    }

    /// The body as the engines see it, with some facings kept apart from their like.
    pub(super) fn gait(&self, apart: FacingSet) -> Arc<Gait> {
        self.metered_gait(apart, &mut Meter::default()).expect("only a limit can stop it")
    }

    pub(super) fn metered_gait(&self, apart: FacingSet, meter: &mut Meter<'_>) -> Result<Arc<Gait>> {
        let gaits = || self.gaits.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, gait)) = gaits().iter().find(|(own, _)| *own == apart) {
            return Ok(gait.clone());
        }
        let gait = Arc::new(Gait::new(&self.facings, &self.moves, apart, meter)?);
        gaits().push((apart, gait.clone()));
        Ok(gait)
    }

    pub fn can_turn(&self) -> bool {
        self.moves.iter().any(|motion| motion.from != motion.to)
    }

    /// As in "the 3x2 body".
    pub fn description(&self) -> String {
        let Facing { size, shape, .. } = &self.facings[0];
        match shape.len() {
            _ if !self.has_front => "body".into(),
            cells if cells == (size.x * size.y) as u64 => format!("{}x{} body", size.x, size.y),
            cells => format!("{cells}-cell body"),
        }
    }
}
