//! The body's own moves, and those that the floor makes it do, in one list.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use tickpath_model::grid::{Cell, Direction, Region};
use tickpath_model::world::{JUMP, Motion, MovingFloor, Pose, RIDE, SLIDE, World};

pub(crate) type MoveId = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MoveKind {
    Own,
    Slide,
    Ride,
    Jump,
}

/// What tells one move of the floor from another.
#[derive(PartialEq, Eq, Hash)]
enum FloorMoveKey {
    SlideAfter(MoveId),
    Shift { kind: MoveKind, facing: usize, by: Cell, ticks: u64 },
}

pub(crate) struct AllMoves<'a> {
    world: &'a World,
    floor: &'a MovingFloor,
    /// The body's own, by the facing that they leave, and then the floor's, as they are first needed.
    list: Vec<(MoveKind, Cow<'a, Motion>)>,
    own: Vec<Range<MoveId>>,
    known: FxHashMap<FloorMoveKey, MoveId>,
}

impl<'a> AllMoves<'a> {
    pub fn new(world: &'a World) -> Self {
        let mut list = Vec::new();
        let mut own = Vec::new();
        for facing in 0..world.body.facings.len() {
            let first = list.len() as MoveId;
            let leaving = world.body.moves.iter().filter(|motion| motion.from == facing);
            list.extend(leaving.map(|motion| (MoveKind::Own, Cow::Borrowed(motion))));
            own.push(first..list.len() as MoveId);
        }
        Self { world, floor: &world.mechanisms_or_none().floor, list, own, known: FxHashMap::default() }
    }

    #[inline]
    pub fn motion(&self, id: MoveId) -> &Motion {
        &self.list[id as usize].1
    }

    #[inline]
    pub fn kind(&self, id: MoveId) -> MoveKind {
        self.list[id as usize].0
    }

    pub fn own_from(&self, facing: usize) -> Range<MoveId> {
        self.own[facing].clone()
    }

    /// The jumps that the body may choose in a pose.
    pub fn lifts(&mut self, pose: Pose) -> Vec<MoveId> {
        let portals = self.floor.portals_under(&self.world.body.facings[pose.facing].shape, pose.at);
        let lifts = portals.filter(|portal| !portal.is_forced);
        lifts.map(|lift| self.shift(MoveKind::Jump, pose.facing, lift.by, lift.ticks)).collect()
    }

    /// The move that is due in a pose. `last` is the move that led there, if one did.
    pub fn due(&mut self, pose: Pose, last: Option<MoveId>) -> Option<MoveId> {
        let floor = self.floor;
        let facings = &self.world.body.facings;
        let shape = &facings[pose.facing].shape;
        let is_wholly_on = |cells: &Region| !cells.is_empty() && cells.holds(shape, pose.at);
        if let Some(way) = Direction::ALL.into_iter().find(|&way| is_wholly_on(&floor.belts[way as usize])) {
            return Some(self.shift(MoveKind::Ride, pose.facing, way.offset(), floor.ride_ticks));
        }
        let last = last.filter(|&last| self.kind(last) != MoveKind::Jump)?;
        let &Motion { from, to, by, .. } = self.motion(last);
        if is_wholly_on(&floor.ice) {
            return (from == to && by != Cell::default()).then(|| self.slide_after(last));
        }
        let portal = floor.portals_under(shape, pose.at).find(|portal| portal.is_forced)?;
        let was_on_it = portal.from.holds(&facings[from].shape, pose.at - by);
        (!was_on_it).then(|| self.shift(MoveKind::Jump, pose.facing, portal.by, portal.ticks))
    }

    fn slide_after(&mut self, last: MoveId) -> MoveId {
        if self.kind(last) == MoveKind::Slide {
            return last;
        }
        self.find_or_add(FloorMoveKey::SlideAfter(last), MoveKind::Slide, |moves| {
            let ticks = moves.floor.slide_ticks;
            let mut slide = Motion { name: SLIDE.into(), ticks, curve: None, ..moves.motion(last).clone() };
            slide.limit(moves.world.terrain.paces.as_deref(), &moves.world.body.facings);
            slide
        })
    }

    fn shift(&mut self, kind: MoveKind, facing: usize, by: Cell, ticks: u64) -> MoveId {
        self.find_or_add(FloorMoveKey::Shift { kind, facing, by, ticks }, kind, |moves| {
            let facings = &moves.world.body.facings;
            let name = if kind == MoveKind::Ride { RIDE } else { JUMP };
            let mut motion = Motion::new(name, facings, (facing, facing), by, ticks, &Region::default());
            motion.limit(moves.world.terrain.paces.as_deref().filter(|_| kind == MoveKind::Ride), facings);
            motion
        })
    }

    fn find_or_add(&mut self, key: FloorMoveKey, kind: MoveKind, make: impl FnOnce(&Self) -> Motion) -> MoveId {
        if let Some(&id) = self.known.get(&key) {
            return id;
        }
        let id = self.list.len() as MoveId;
        self.list.push((kind, Cow::Owned(make(self))));
        self.known.insert(key, id);
        id
    }
}
