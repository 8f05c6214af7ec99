//! A body, compiled: its facings, its moves, and the gait that the engines use.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};

use super::facing::{Facing, FacingSet, facing_named, four_facings, own_facings};
use super::gait::{Bars, Gait};
use super::motion::Motion;
use super::moves::MoveList;
use super::ramps::Ramps;
use super::vehicle::Vehicle;
use crate::error::Result;
use crate::grid::polygon::Point;
use crate::grid::{Cell, Direction, Edges, Region, Union};
use crate::rules::zones::paces::Paces;
use crate::{level, meter};

pub struct Body {
    pub facings: Vec<Facing>,
    pub moves: Vec<Motion>,
    /// Whether the facings are the four compass points, and not the user's own.
    pub has_front: bool,
    /// Whether it takes time to start and to stop.
    pub has_ramps: bool,
    /// A vehicle's true footprint, in cells about its centre, with x ahead and y to the left.
    pub outline: Option<Vec<Point>>,
    /// For each direction, the cells that are one-way that way.
    pub lanes: [Region; 4],
    pub fences: Edges,
    /// The holes that stay holes for good.
    pub holes: Region,
    /// The walls that the level names as holes or as crumbling. They must stay walls.
    pub buried_holes: Region,
    /// The gaits so far, each with the facings that it keeps apart.
    pub(crate) gaits: Mutex<Vec<(FacingSet, Arc<Gait>)>>,
}

/// A copy is made in order to be changed, so it has no gaits yet.
impl Clone for Body {
    fn clone(&self) -> Self {
        Self {
            facings: self.facings.clone(),
            moves: self.moves.clone(),
            has_front: self.has_front,
            has_ramps: self.has_ramps,
            outline: self.outline.clone(),
            lanes: self.lanes.clone(),
            fences: self.fences.clone(),
            holes: self.holes.clone(),
            buried_holes: self.buried_holes.clone(),
            gaits: Mutex::default(),
        }
    }
}

/// A table and a drawn shape, with the body that they gave.
type Compiled = (level::Body, Option<Region>, Arc<Body>);

thread_local! {
    /// The last small body compiled here. A run of levels usually shares one, and it costs more than a small search.
    static LAST: RefCell<Option<Compiled>> = const { RefCell::new(None) };
}

/// A body whose table has been checked. The rest of the level is checked before its moves are worked out.
pub(crate) struct Draft {
    /// It may have no moves yet.
    pub body: Arc<Body>,
    pub ramps: Ramps,
    to_do: ToDo,
}

enum ToDo {
    /// The body was compiled before.
    Nothing,
    Table(Box<level::Body>, Option<Region>, MoveList),
    /// A vehicle, and its own moves.
    Lattice(Vehicle, MoveList),
}

impl Draft {
    /// The table is in cells and ticks. `drawn` is the east-facing shape, should the table not give one.
    pub fn new(spec: &level::Body, drawn: Option<Region>, ramps: Ramps) -> Result<Self> {
        let cached = LAST.with_borrow(|last| {
            last.as_ref().filter(|last| (&last.0, &last.1) == (spec, &drawn)).map(|last| last.2.clone())
        });
        if let Some(body) = cached {
            return Ok(Self { body, ramps, to_do: ToDo::Nothing });
        }
        let has_front = spec.facings.is_empty();
        let facings = if has_front { four_facings(spec, drawn.as_ref())? } else { own_facings(spec)? };
        let moves = MoveList::new(spec, &facings, 0)?;
        let to_do = ToDo::Table(Box::new(spec.clone()), drawn, moves);
        Ok(Self { body: Body::new(facings, Vec::new(), has_front, None), ramps, to_do })
    }

    /// The table's own moves are in ticks.
    pub fn of_vehicle(spec: &level::Body, vehicle: Vehicle, ramps: Ramps) -> Result<Self> {
        let own = MoveList::new(spec, &vehicle.facings, vehicle.move_count())?;
        let body = Body::new(vehicle.facings.clone(), Vec::new(), false, Some(vehicle.outline()));
        Ok(Self { body, ramps, to_do: ToDo::Lattice(vehicle, own) })
    }

    pub fn finish(self) -> Result<Arc<Body>> {
        let Body { facings, has_front, outline, .. } = &*self.body;
        let with = |moves: Vec<Motion>| Body::new(facings.clone(), moves, *has_front, outline.clone());
        let body = match self.to_do {
            ToDo::Nothing => self.body.clone(),
            ToDo::Lattice(vehicle, own) => with([vehicle.moves()?, own.expand(facings)?].concat()),
            ToDo::Table(spec, drawn, moves) => {
                let body = with(moves.expand(facings)?);
                if body.moves.iter().map(Motion::bytes).sum::<usize>() < meter::SMALL_BODY_BYTES {
                    LAST.set(Some((*spec, drawn, body.clone())));
                }
                body
            }
        };
        body.ramped(&self.ramps)
    }
}

impl Body {
    fn new(facings: Vec<Facing>, moves: Vec<Motion>, has_front: bool, outline: Option<Vec<Point>>) -> Arc<Self> {
        let (has_ramps, lanes, fences, holes, buried_holes, gaits) = Default::default();
        Arc::new(Self { facings, moves, has_front, has_ramps, outline, lanes, fences, holes, buried_holes, gaits })
    }

    /// One cell that steps four ways.
    pub fn point() -> Arc<Self> {
        let facings = vec![Facing::new("east", Cell::default().into())];
        let step = |way: Direction| Motion::new(way.name(), &facings, (0, 0), way.offset(), 1, &Region::default());
        let moves = Direction::ALL.map(step).into();
        Self::new(facings, moves, false, None)
    }

    /// The same body, taking time to start and to stop.
    fn ramped(mut self: Arc<Self>, ramps: &Ramps) -> Result<Arc<Self>> {
        if ramps.are_any() {
            let body = Arc::make_mut(&mut self);
            (body.has_ramps, body.gaits) = (true, Mutex::default());
            for motion in &mut body.moves {
                motion.ramp = ramps.of(motion, body.has_front)?;
            }
            Gait::check_room_to_roll(&body.facings, &body.moves)?;
        }
        Ok(self)
    }

    /// The same body, with the cells that some of its facings may not cover.
    pub(crate) fn avoiding(mut self: Arc<Self>, places: &[(usize, Region)]) -> Arc<Self> {
        for (facing, cells) in places {
            let body = Arc::make_mut(&mut self);
            body.facings[*facing].avoid = cells.clone();
            body.gaits = Mutex::default();
        }
        self
    }

    /// The same body, among fences and holes.
    pub fn among(mut self: Arc<Self>, fences: &Edges, holes: &Region) -> Arc<Self> {
        if !(fences.is_empty() && holes.is_empty() && self.fences.is_empty() && self.holes.is_empty()) {
            let body = Arc::make_mut(&mut self);
            (body.fences, body.holes, body.gaits) = (fences.clone(), holes.clone(), Mutex::default());
        }
        self
    }

    pub(crate) fn with_buried_holes(mut self: Arc<Self>, cells: Region) -> Arc<Self> {
        if cells != self.buried_holes {
            Arc::make_mut(&mut self).buried_holes = cells;
        }
        self
    }

    /// The same body, among one-way lanes and speed limits.
    pub(crate) fn zoned(mut self: Arc<Self>, lanes: [Region; 4], paces: Option<&Paces>) -> Result<Arc<Self>> {
        if paces.is_none() && lanes.iter().all(Region::is_empty) {
            return Ok(self);
        }
        let body = Arc::make_mut(&mut self);
        body.gaits = Mutex::default();
        meter::keep(lanes.iter().map(Region::bytes).sum())?;
        body.lanes = lanes;
        let Some(paces) = paces else { return Ok(self) };
        for number in 0..body.facings.len() {
            body.facings[number].paces = paces.planes(&body.reach_of(number), body.sweeps_zones())?;
        }
        for motion in &mut body.moves {
            motion.limit(Some(paces), &body.facings);
        }
        Ok(self)
    }

    /// The cells on which a move into a facing may meet a zone. Facings of one shape count as one, as the engines may
    /// merge them.
    fn reach_of(&self, facing: usize) -> Region {
        let shape = &self.facings[facing].shape;
        let arrivals = self.moves.iter().filter(|motion| self.facings[motion.to].shape == *shape);
        Union::of(arrivals.filter_map(|motion| motion.passed.as_deref()).chain([shape]))
    }

    /// Whether any move meets zones on more cells than those where it ends.
    fn sweeps_zones(&self) -> bool {
        self.moves.iter().any(|motion| motion.passed.is_some())
    }

    /// Whether the first layer of speed limits holds any move back.
    pub(crate) fn is_held_back(&self) -> bool {
        self.moves.iter().any(|motion| motion.paced.first().and_then(|ticks| ticks.last()) > Some(&motion.ticks))
    }

    /// The same body, free to go either way along every lane.
    pub fn without_lanes(&self) -> Arc<Self> {
        Arc::new(Self { lanes: Default::default(), ..self.clone() })
    }

    pub fn facing_named(&self, name: &str) -> Result<usize> {
        facing_named(&self.facings, name)
    }

    /// The body as the engines see it, with some facings kept apart from their like.
    pub(crate) fn gait(&self, apart: FacingSet) -> Arc<Gait> {
        meter::run(None, || self.metered_gait(apart)).expect("only a limit can stop it")
    }

    pub(crate) fn metered_gait(&self, apart: FacingSet) -> Result<Arc<Gait>> {
        let gaits = || self.gaits.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, gait)) = gaits().iter().find(|(own, _)| *own == apart) {
            return Ok(gait.clone());
        }
        let Self { lanes, fences, holes, .. } = self;
        let gait = Arc::new(Gait::new(&self.facings, &self.moves, Bars { lanes, fences, holes }, apart)?);
        gaits().push((apart, gait.clone()));
        Ok(gait)
    }

    /// The width of a lane in which it can go either way, and turn on the spot if it does so.
    pub fn lane(&self) -> i32 {
        let turns = self.moves.iter().filter(|motion| motion.pivot.is_some());
        let swept = turns.filter_map(|motion| Some(motion.footprint().bounds()?.size().chebyshev()));
        swept.chain(self.facings.iter().map(|own| own.last_cell().chebyshev() + 1)).max().unwrap_or(1)
    }

    pub fn can_turn(&self) -> bool {
        self.moves.iter().any(|motion| motion.from != motion.to)
    }

    /// As in "the 3x2 body".
    pub fn description(&self) -> String {
        let Facing { size, shape, .. } = &self.facings[0];
        match shape.len() {
            _ if self.outline.is_some() => "vehicle".into(),
            _ if !self.has_front => "body".into(),
            cells if cells == (size.x * size.y) as u64 => format!("{}x{} body", size.x, size.y),
            cells => format!("{cells}-cell body"),
        }
    }
}
