//! The moves that the floor makes: which is due in a pose, and which can get a body anywhere sooner than its own.

use std::sync::{Arc, OnceLock};

use super::fencing::Fencing;
use crate::space::moves::act::Act;
use tickpath_model::grid::{BitGrid, Cell, Direction, Edges, Rect, Region};
use tickpath_model::world::{
    Body, Gait, JUMP, Mechanisms, Motion, MovingFloor, Paces, Pose, RIDE, Rules, SLIDE, World,
};

pub(crate) struct Floor {
    pub(super) gait: Arc<Gait>,
    pub(super) map: Rect,
    mechanisms: Arc<Mechanisms>,
    /// For its lanes.
    body: Arc<Body>,
    paces: Option<Arc<Paces>>,
    /// The ice, and the belts that run each way, where there are any.
    ice: Option<BitGrid>,
    belts: [Option<BitGrid>; 4],
    /// Each is worked out when it is first needed, since there is one for each portal and facing.
    motions: Vec<OnceLock<Box<Forced>>>,
    pub fencing: Fencing,
    /// Whether it can force any move.
    pub moves: bool,
    /// The slides and rides that no move of the body's own can match, each with its facing.
    pub quick_moves: Vec<(Act, usize)>,
}

/// A move of the floor's, with the edges on which a fence would block it.
#[derive(Clone)]
struct Forced {
    motion: Motion,
    edges: Edges,
}

impl Floor {
    pub fn new(world: &World, mechanisms: &Arc<Mechanisms>, gait: &Arc<Gait>) -> Self {
        let grid_of = |cells: &Region| {
            let mut grid = (!cells.is_empty()).then(|| BitGrid::new(world.width(), world.height()))?;
            grid.fill(cells, true);
            Some(grid)
        };
        let for_each_facing = 2 * Direction::ALL.len() + mechanisms.floor.portals.len();
        let mut floor = Self {
            gait: gait.clone(),
            map: world.terrain.floor().bounds(),
            mechanisms: mechanisms.clone(),
            body: world.body.clone(),
            paces: world.terrain.paces.clone(),
            ice: grid_of(&mechanisms.floor.ice),
            belts: mechanisms.floor.belts.each_ref().map(grid_of),
            motions: vec![OnceLock::new(); gait.moves.len() + for_each_facing * gait.facings.len()],
            fencing: Fencing::new(world),
            moves: world.rules().intersects(Rules::MOVING_FLOOR),
            quick_moves: Vec::new(),
        };
        floor.quick_moves = floor.slides_and_rides().filter(|&(act, facing)| !floor.is_matched(act, facing)).collect();
        floor
    }

    pub fn rules(&self) -> &MovingFloor {
        &self.mechanisms.floor
    }

    /// If it has none, the parts only hinder, and the same world without them is an easier one.
    pub fn has_shortcuts(&self) -> bool {
        !self.quick_moves.is_empty() || !self.rules().portals.is_empty()
    }

    /// Whether some cells could be in the way of a move of the floor's.
    pub fn can_meet(&self, cells: &Region) -> bool {
        let MovingFloor { ice, belts, portals, .. } = self.rules();
        // The body is wholly on what moves it. A slide repeats one of its own moves, and a ride goes one cell.
        let near = cells.within(2 * self.gait.reach.manhattan() + 1);
        belts.iter().chain([ice]).any(|floor| floor.meets(&near, Cell::default()))
            || portals.iter().any(|portal| cells.meets(&portal.from, portal.by))
    }

    fn slides_and_rides(&self) -> impl Iterator<Item = (Act, usize)> {
        let shifts = (0..).zip(&self.gait.moves).filter(|(_, motion)| can_slide_after(motion));
        let slides = shifts.map(|(number, motion)| (Act::Slide(number), motion.from));
        let of_belts = Direction::ALL.into_iter().filter(|&way| self.belts[way as usize].is_some());
        let rides = of_belts.flat_map(|way| [Act::Ride(way), Act::Skid(way)]);
        let in_each_facing = rides.flat_map(|act| (0..self.gait.facings.len()).map(move |facing| (act, facing)));
        slides.chain(in_each_facing).filter(|&(act, _)| self.cells_of(act).is_some())
    }

    /// Whether the body has a move that is legal wherever this one is, and takes no longer.
    fn is_matched(&self, act: Act, facing: usize) -> bool {
        let forced = self.motion(act, facing);
        self.gait.moves[self.gait.leaving[facing].clone()].iter().any(|own| {
            let is_the_same_shift = own.keeps_facing && own.by == forced.by && own.curve.is_none();
            is_the_same_shift && own.ticks <= forced.ticks && own.swept.without(&forced.swept).is_empty()
        })
    }

    /// The cells on which the body must wholly be for a slide or a ride.
    pub fn cells_of(&self, act: Act) -> Option<&BitGrid> {
        if let Act::Ride(way) = act { self.belts[way as usize].as_ref() } else { self.ice.as_ref() }
    }

    /// The move of an act in which the body does not stand still.
    #[inline(always)]
    pub fn motion(&self, act: Act, facing: usize) -> &Motion {
        if let Act::Move(motion) = act {
            &self.gait.moves[usize::from(motion)]
        } else {
            &self.forced(act, facing).motion
        }
    }

    /// Whether neither walls, fences nor cells to avoid block a move of the floor's.
    #[inline(always)]
    pub fn is_unblocked(&self, act: Act, from: Pose, floor: &BitGrid) -> bool {
        let Forced { motion, edges } = self.forced(act, from.facing);
        let facing = &self.gait.facings[from.facing];
        let is_floor = |cells: &Region| cells.runs().iter().all(|run| floor.has_all(run.shifted(from.at)));
        is_floor(&motion.entered)
            && is_floor(&motion.swept)
            && !self.fencing.is_on(edges, from.at)
            && !facing.avoid.meets(&facing.shape, from.at + motion.by)
    }

    #[inline(always)]
    fn forced(&self, act: Act, facing: usize) -> &Forced {
        let ways = Direction::ALL.len();
        let in_this_facing = |place: usize| self.gait.moves.len() + place * self.gait.facings.len() + facing;
        let number = match act {
            Act::Slide(motion) => motion.into(),
            Act::Ride(way) => in_this_facing(way as usize),
            Act::Skid(way) => in_this_facing(ways + way as usize),
            Act::Jump(portal) => in_this_facing(2 * ways + usize::from(portal)),
            _ => unreachable!("it is the body's own"),
        };
        self.motions[number].get_or_init(|| Box::new(self.with_edges(act, self.work_out(act, facing))))
    }

    fn with_edges(&self, act: Act, motion: Motion) -> Forced {
        let edges = match act {
            _ if self.fencing.is_empty() => Edges::default(),
            Act::Jump(_) => Edges::inside(&self.gait.facings[motion.to].shape.shifted(motion.by)),
            _ => Edges::inside(&motion.footprint()),
        };
        Forced { motion, edges }
    }

    fn work_out(&self, act: Act, facing: usize) -> Motion {
        let (rules, facings) = (self.rules(), &self.gait.facings);
        let shift = |name, by, ticks| Motion::new(name, facings, (facing, facing), by, ticks, &Region::default());
        let mut motion = match act {
            Act::Slide(number) => {
                let repeated = self.gait.moves[usize::from(number)].clone();
                Motion { name: SLIDE.into(), ticks: rules.slide_ticks, curve: None, ..repeated }
            }
            Act::Ride(way) => shift(RIDE, way.offset(), rules.ride_ticks),
            Act::Skid(way) => shift(SLIDE, way.offset(), rules.slide_ticks),
            // A jump knows no speed limits.
            Act::Jump(number) => {
                let portal = &rules.portals[usize::from(number)];
                return shift(JUMP, portal.by, portal.ticks);
            }
            _ => unreachable!("it is the body's own"),
        };
        motion.limit(self.paces.as_deref(), facings);
        motion
    }

    /// The jumps that the body may choose in a pose.
    pub fn lifts(&self, pose: Pose) -> impl Iterator<Item = Act> {
        let under = self.rules().portal_numbers_under(&self.gait.facings[pose.facing].shape, pose.at);
        under.filter(|&number| !self.rules().portals[number].is_forced).map(|number| Act::Jump(number as u16))
    }

    /// The move that is due in a pose, blocked or not. `last` is the act that led there, if one did.
    #[inline(always)]
    pub fn due(&self, pose: Pose, last: Option<Act>) -> Option<Act> {
        if self.moves { self.due_here(pose, last) } else { None }
    }

    #[inline]
    fn due_here(&self, pose: Pose, last: Option<Act>) -> Option<Act> {
        let shape = &self.gait.facings[pose.facing].shape;
        let is_wholly_on = |cells: &Option<BitGrid>| {
            cells.as_ref().is_some_and(|cells| shape.runs().iter().all(|run| cells.has_all(run.shifted(pose.at))))
        };
        if let Some(way) = Direction::ALL.into_iter().find(|&way| is_wholly_on(&self.belts[way as usize])) {
            return Some(Act::Ride(way));
        }
        let last = last.filter(|last| !matches!(last, Act::Jump(_)) && !last.stands_still())?;
        if is_wholly_on(&self.ice) {
            return match last {
                Act::Move(number) => can_slide_after(self.motion(last, pose.facing)).then_some(Act::Slide(number)),
                Act::Ride(way) => Some(Act::Skid(way)),
                slide => Some(slide),
            };
        }
        let portals = &self.rules().portals;
        let number = self.rules().portal_numbers_under(shape, pose.at).find(|&number| portals[number].is_forced)?;
        let came = self.motion(last, pose.facing);
        let was_on_it = portals[number].from.holds(&self.gait.facings[came.from].shape, pose.at - came.by);
        (!was_on_it).then_some(Act::Jump(number as u16))
    }

    /// Whether a move of the floor's from a place goes against a lane. No jump does.
    pub fn goes_against_a_lane(&self, act: Act, motion: &Motion, at: Cell) -> bool {
        let (facings, own) = (&self.gait.facings, &self.gait.facings[motion.to]);
        let is_opposed = |way: Direction| {
            let lane = &self.body.lanes[way as usize];
            !lane.is_empty()
                && motion.goes_against(way, facings)
                && (lane.meets(&own.shape, at) || lane.meets(motion.timed_cells(own), at + motion.by))
        };
        !matches!(act, Act::Jump(_)) && Direction::ALL.into_iter().any(is_opposed)
    }
}

pub(crate) fn can_slide_after(motion: &Motion) -> bool {
    motion.keeps_facing && motion.by != Cell::default()
}
