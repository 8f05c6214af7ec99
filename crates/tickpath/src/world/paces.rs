//! Speed limits, compiled so that the limit under a pose takes one look.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::grid::{Cell, Rect, Region, Union};
use crate::meter;

/// The speed limits of a map.
pub(crate) struct Paces {
    /// The ticks for each cell travelled, with the cells that have that limit. The slowest are last.
    pub zones: Vec<(u64, Region)>,
    /// Those of every zone.
    pub cells: Region,
    pub count: u64,
    /// Facings and bodies of one shape share their plane.
    planes: Mutex<FxHashMap<Region, Arc<PacePlane>>>,
}

/// For each place of one shape, the slowest zone under it, counted from 1.
#[derive(Debug)]
pub(crate) struct PacePlane {
    /// No place outside it is on a zone.
    bounds: Rect,
    zones: Vec<u8>,
}

impl PacePlane {
    /// The zone under the shape at a place, or 0 if there is none.
    #[inline(always)]
    pub fn at(&self, at: Cell) -> usize {
        if self.bounds.contains(at) { self.zones[self.index(at)].into() } else { 0 }
    }

    #[inline(always)]
    fn index(&self, at: Cell) -> usize {
        let Cell { x, y } = at - self.bounds.min;
        y as usize * self.bounds.size().x as usize + x as usize
    }
}

impl Paces {
    pub(super) fn new(zones: Vec<(u64, Region)>) -> Self {
        let cells = Union::of(zones.iter().map(|(_, cells)| cells));
        Self { zones, count: cells.len(), cells, planes: Mutex::default() }
    }

    /// The memory of its regions.
    pub(super) fn bytes(&self) -> usize {
        self.cells.bytes() + self.zones.iter().map(|(_, cells)| cells.bytes()).sum::<usize>()
    }

    /// The plane of a shape, whose bounding box runs from `[0, 0]` to `last_cell`.
    pub(super) fn plane(&self, shape: &Region, last_cell: Cell) -> Result<Arc<PacePlane>> {
        let mut planes = self.planes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = planes.get(shape) {
            return Ok(known.clone());
        }
        let plane = Arc::new(self.new_plane(shape, last_cell)?);
        planes.insert(shape.clone(), plane.clone());
        Ok(plane)
    }

    fn new_plane(&self, shape: &Region, last_cell: Cell) -> Result<PacePlane> {
        let zoned = self.cells.bounds().expect("a limit has cells");
        let bounds = Rect { min: zoned.min - last_cell, ..zoned };
        meter::keep_for_body(bounds.area() as usize)?;
        crate::level::caps::room(bounds.area(), "the speed limits")?;
        let mut plane = PacePlane { bounds, zones: vec![0; bounds.area() as usize] };
        for (number, (_, cells)) in (1..=u8::MAX).zip(&self.zones) {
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

    /// For each value of a [`PacePlane`], the least ticks of a move that takes the centre so many half cells.
    pub fn least_ticks(&self, travel: Cell) -> Arc<[u64]> {
        let at_pace = |&(pace, _): &(u64, Region)| {
            let square = u128::from(pace).pow(2) * travel.dot(travel) as u128;
            let root = square.isqrt();
            let halves = root + u128::from(root * root < square);
            halves.div_ceil(2) as u64
        };
        std::iter::once(0).chain(self.zones.iter().map(at_pace)).collect()
    }
}
