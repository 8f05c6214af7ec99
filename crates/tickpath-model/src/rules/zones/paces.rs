//! Speed limits, compiled so that the limit under a pose takes one look.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::grid::{Cell, Rect, Region, Union};
use crate::meter;
use crate::world::ground::tick::whole_ticks;

/// The whole of a speed, in the parts in which a share of it is counted.
pub const FULL_SPEED: u64 = 1_000_000;

/// The limit of one zone. A slower one is greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpeedLimit {
    /// The least ticks for each cell travelled. With a share, it is only what that comes to going forward.
    pub pace: u64,
    /// The parts of [`FULL_SPEED`] that are taken from every speed, if the limit is a share of those.
    pub cut: Option<u64>,
}

/// Limits of one kind, so that the slowest is the same for every move. It is last.
pub type LimitLayer = Vec<(SpeedLimit, Region)>;

/// A plane for each layer.
pub type Planes = Vec<Arc<PacePlane>>;

/// The speed limits of a map.
pub struct Paces {
    /// A mask's, if there is one, and then the zones'. None is empty.
    pub layers: Vec<LimitLayer>,
    /// Those of every zone.
    pub cells: Region,
    pub count: u64,
    /// Facings and bodies of one shape share their plane.
    planes: Mutex<FxHashMap<(Region, bool), Planes>>,
}

/// What a speed limit needs to know of a move.
pub struct Travel {
    pub ticks: u64,
    /// From the centre's beginning to its end, in half cells.
    pub straight: Cell,
    /// In cells, if the limit goes by a curve.
    pub along_curve: Option<f64>,
}

/// For each place of one shape, the slowest zone of a layer under it, counted from 1.
#[derive(Debug)]
pub struct PacePlane {
    /// No place outside it is on a zone.
    bounds: Rect,
    zones: Vec<u8>,
    /// The plane of a single cell, if the shape only holds all those that are asked about. A plane for each of a
    /// vehicle's moves would take too much memory.
    by_cell: Option<Arc<Self>>,
}

impl PacePlane {
    fn new(layer: &LimitLayer, shape: &Region, by_cell: Option<Arc<Self>>) -> Result<Self> {
        let zoned = layer.iter().filter_map(|(_, cells)| cells.bounds()).reduce(Rect::join).expect("a limit has cells");
        let own = shape.bounds().expect("a shape has cells");
        let bounds = Rect { min: zoned.min - own.max, max: zoned.max - own.min };
        meter::keep_for_body(bounds.area() as usize)?;
        crate::level::caps::room(bounds.area(), "the speed limits")?;
        let mut plane = Self { bounds, zones: vec![0; bounds.area() as usize], by_cell };
        for (number, (_, cells)) in (1..=u8::MAX).zip(layer) {
            for part in shape.runs() {
                meter::work(cells.bytes() + cells.len() as usize)?;
                for run in cells.runs() {
                    let first = plane.index(Cell::new(run.from - (part.to - 1), run.y - part.y));
                    plane.zones[first..][..(run.len() + part.len() - 1) as usize].fill(number);
                }
            }
        }
        Ok(plane)
    }

    /// The slowest zone under the shape, or a part of it, at a place; or 0 if there is none.
    #[inline(always)]
    pub fn under(&self, shape: &Region, at: Cell) -> usize {
        let at_most = if self.bounds.contains(at) { self.zones[self.index(at)] } else { 0 };
        match &self.by_cell {
            Some(by_cell) if at_most > 0 => by_cell.slowest_of(shape, at, at_most).into(),
            _ => at_most.into(),
        }
    }

    /// Looks at a shape row by row, until it meets a zone as slow as there can be.
    fn slowest_of(&self, shape: &Region, at: Cell, at_most: u8) -> u8 {
        let Rect { min, max } = self.bounds;
        let mut slowest = 0;
        for run in shape.runs().iter().map(|run| run.shifted(at)).filter(|run| (min.y..=max.y).contains(&run.y)) {
            let (from, to) = (run.from.max(min.x), run.to.min(max.x + 1));
            if from < to {
                let row = &self.zones[self.index(Cell::new(from, run.y))..][..(to - from) as usize];
                slowest = row.iter().copied().fold(slowest, u8::max);
            }
            if slowest == at_most {
                break;
            }
        }
        slowest
    }

    #[inline(always)]
    fn index(&self, at: Cell) -> usize {
        let Cell { x, y } = at - self.bounds.min;
        y as usize * self.bounds.size().x as usize + x as usize
    }
}

impl SpeedLimit {
    pub fn least_ticks(self, travel: &Travel) -> u64 {
        match (self.cut, travel.along_curve) {
            (Some(cut), _) => (travel.ticks * FULL_SPEED).div_ceil(FULL_SPEED - cut),
            (None, Some(cells)) => whole_ticks(self.pace as f64 * cells) as u64,
            (None, None) => {
                let square = u128::from(self.pace).pow(2) * travel.straight.dot(travel.straight) as u128;
                let root = square.isqrt();
                let halves = root + u128::from(root * root < square);
                halves.div_ceil(2) as u64
            }
        }
    }
}

impl Paces {
    pub(crate) fn new(layers: Vec<LimitLayer>) -> Self {
        let cells = Union::of(layers.iter().flatten().map(|(_, cells)| cells));
        Self { layers, count: cells.len(), cells, planes: Mutex::default() }
    }

    /// The memory of its regions.
    pub(crate) fn bytes(&self) -> usize {
        self.cells.bytes() + self.layers.iter().flatten().map(|(_, cells)| cells.bytes()).sum::<usize>()
    }

    /// The planes of a shape. `has_parts` is for one that stands for several smaller ones.
    pub(crate) fn planes(&self, shape: &Region, has_parts: bool) -> Result<Planes> {
        let known = || self.planes.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (shape.clone(), has_parts);
        if let Some(planes) = known().get(&key) {
            return Ok(planes.clone());
        }
        let mut by_cell = if has_parts { self.planes(&Cell::default().into(), false)? } else { Vec::new() }.into_iter();
        let planes = self.layers.iter().map(|layer| PacePlane::new(layer, shape, by_cell.next()).map(Arc::new));
        let planes = planes.collect::<Result<Planes>>()?;
        known().insert(key, planes.clone());
        Ok(planes)
    }

    /// For each layer and each value of its plane, the least ticks of a move.
    pub fn least_ticks(&self, travel: &Travel) -> Arc<[Vec<u64>]> {
        let of_layer =
            |layer: &LimitLayer| [0].into_iter().chain(layer.iter().map(|zone| zone.0.least_ticks(travel))).collect();
        self.layers.iter().map(of_layer).collect()
    }

    /// Each pace with its cells, for people to look at. The slowest are last.
    pub fn by_pace(&self) -> Vec<(u64, Region)> {
        let mut merged = std::collections::BTreeMap::<u64, Region>::new();
        for (limit, cells) in self.layers.iter().flatten() {
            let known = merged.entry(limit.pace).or_default();
            *known = known.union(cells);
        }
        merged.into_iter().collect()
    }
}
