//! One move of a body, with the cells that it leaves, enters, keeps and sweeps.

use std::sync::Arc;

use super::facing::Facing;
use crate::grid::{Cell, Direction, Region, gcd};
use crate::rules::zones::paces::{Paces, Travel};
use crate::world::ground::terrain::Costs;

/// A curve that strays less against a lane, in cells, does so only by the rounding of its file.
const NO_WAY_BACK: f64 = 0.01;

/// A move from one facing. Its cells are offsets from the old `at`.
#[derive(Clone, Debug)]
pub struct Motion {
    pub name: Arc<str>,
    pub from: usize,
    pub to: usize,
    pub by: Cell,
    pub ticks: u64,
    pub left: Region,
    pub entered: Region,
    pub kept: Region,
    pub swept: Region,
    /// Moves of one way that follow one another are a run. One that turns a body on the grid, or on the spot, has none.
    pub way: Option<Way>,
    /// The ticks that it lasts longer as the first move of a run, and again as the last.
    pub ramp: u64,
    /// In a gait, which has a move for each place in a run: the ticks of the ramps that this one has.
    pub ramping: u64,
    /// Whether the body's own facing stays as it is. In a gait, `from` and `to` can be equal though it does not.
    pub keeps_facing: bool,
    /// Whether it is a step that `stride` has made longer.
    pub is_stride: bool,
    /// The way that a door must point to be left by this move. With none, no door can be.
    pub heading: Option<Direction>,
    /// What a turn is about, in half cells from the middle of the old `at`.
    pub pivot: Option<Cell>,
    /// For a vehicle, the poses along it after its beginning.
    pub curve: Option<Arc<[Waypoint]>>,
    /// For a primitive, every cell that it passes over, as offsets from the new `at`. It meets the zones on all of them.
    pub passed: Option<Arc<Region>>,
    /// For each layer of speed limits, its least ticks for each value of a `PacePlane`.
    pub paced: Arc<[Vec<u64>]>,
}

/// A way of driving. The first four are those of a vehicle's primitives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Way {
    Forward,
    Backward,
    Left,
    Right,
    /// In a direction on the map, which is given as the shortest offset that has it.
    Along(i16, i16),
}

impl Way {
    fn along(by: Cell) -> Option<Self> {
        let times = gcd(by.x.unsigned_abs().into(), by.y.unsigned_abs().into()) as i32;
        (times > 0).then(|| Self::Along((by.x / times) as i16, (by.y / times) as i16))
    }
}

/// A pose on a curve.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    /// In cells from where the centre began, with y down.
    pub by: [f64; 2],
    /// In radians, anticlockwise from the grid's east.
    pub yaw: f64,
}

impl Motion {
    pub fn new(
        name: &str,
        facings: &[Facing],
        (from, to): (usize, usize),
        by: Cell,
        ticks: u64,
        clear: &Region,
    ) -> Self {
        let (before, after) = (&facings[from].shape, facings[to].shape.shifted(by));
        Self {
            name: name.into(),
            from,
            to,
            by,
            ticks,
            left: before.without(&after),
            entered: after.without(before),
            kept: after.intersection(before),
            swept: clear.without(before).without(&after),
            way: Way::along(by).filter(|_| from == to),
            ramp: 0,
            ramping: 0,
            keeps_facing: from == to,
            is_stride: false,
            heading: Direction::of(by).filter(|_| from == to),
            pivot: None,
            curve: None,
            passed: None,
            paced: Arc::default(),
        }
    }

    /// Whether it pushes the crates that it enters, if it is the body's own.
    pub fn can_push(&self) -> bool {
        self.keeps_facing && self.by.manhattan() == 1
    }

    /// How far it takes the body's centre, in half cells.
    pub fn travel(&self, facings: &[Facing]) -> Cell {
        self.by.times(2) + facings[self.to].centre() - facings[self.from].centre()
    }

    /// The stretches of a primitive's curve, in cells. Any other move has none.
    pub fn stretches(&self) -> impl Iterator<Item = [f64; 2]> {
        let ends = self.curve.iter().filter(|_| self.passed.is_some()).flat_map(|curve| curve.iter().map(|end| end.by));
        ends.scan([0.0; 2], |from, to| {
            let [x, y] = std::mem::replace(from, to);
            Some([to[0] - x, to[1] - y])
        })
    }

    /// Works out how these speed limits, if there are any, hold it back.
    pub fn limit(&mut self, paces: Option<&Paces>, facings: &[Facing]) {
        let along_curve = self.stretches().map(|[x, y]| x.hypot(y)).reduce(|sum, cells| sum + cells);
        let travel = Travel { ticks: self.ticks, straight: self.travel(facings), along_curve };
        self.paced = paces.map_or_else(Arc::default, |paces| paces.least_ticks(&travel));
    }

    /// Whether it takes the centre any distance against a lane that leads this way.
    pub fn goes_against(&self, way: Direction, facings: &[Facing]) -> bool {
        let way = way.offset();
        let back = |[x, y]: [f64; 2]| (-x * f64::from(way.x) - y * f64::from(way.y)).max(0.0);
        self.travel(facings).dot(way) < 0 || self.stretches().map(back).sum::<f64>() > NO_WAY_BACK
    }

    /// The cells on which it meets a lane, as offsets from the new `at`.
    pub fn lane_cells(&self, facings: &[Facing]) -> Region {
        let both_poses = || facings[self.from].shape.shifted(-self.by).union(&facings[self.to].shape);
        self.passed.as_deref().map_or_else(both_poses, Region::clone)
    }

    /// The cells on which it meets costs and speed limits, as offsets from the new `at`. `facing` is its new one.
    #[inline(always)]
    pub fn timed_cells<'a>(&'a self, facing: &'a Facing) -> &'a Region {
        self.passed.as_deref().unwrap_or(&facing.shape)
    }

    /// The least ticks that speed limits let it take, if it ends at this place in its new facing.
    #[inline(always)]
    pub fn least_ticks(&self, facing: &Facing, at: Cell) -> u64 {
        let layers = facing.paces.iter().zip(self.paced.iter());
        layers.map(|(plane, ticks)| ticks[plane.under(self.timed_cells(facing), at)]).max().unwrap_or(0) + self.ramping
    }

    /// Its ticks on floor of some cost, where there is no speed limit.
    #[inline(always)]
    pub fn ticks_on(&self, cost: u64) -> u64 {
        self.ticks * cost + self.ramping
    }

    /// Its ticks, times the highest cost that it meets, unless a speed limit makes it longer; and then its ramps.
    #[inline(always)]
    pub fn duration(&self, facing: &Facing, at: Cell, costs: Costs<'_>) -> u64 {
        let on_floor = self.ticks_on(costs.under(self.timed_cells(facing).runs(), at));
        on_floor.max(self.least_ticks(facing, at))
    }

    /// The memory that its cells hold.
    pub fn bytes(&self) -> usize {
        [&self.left, &self.entered, &self.kept, &self.swept].into_iter().map(Region::bytes).sum()
    }

    /// All four sets of cells.
    pub fn footprint(&self) -> Region {
        [&self.left, &self.entered, &self.kept, &self.swept].into_iter().flat_map(Region::runs).copied().collect()
    }
}
