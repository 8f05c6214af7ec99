//! Walls and floor costs: the map once the legend has been applied.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::drawing::legend_symbol;
use crate::error::{Result, error};
use crate::grid::{BitGrid, Cell, CostGrid, Rect, Region, Run};
use crate::level::{Ground, Sheet, Surface, caps};
use crate::meter;
use crate::rules::zones::paces::Paces;

#[derive(Clone)]
pub struct Terrain {
    pub sheet: Arc<Sheet>,
    pub(crate) floor: Arc<BitGrid>,
    /// There are none if all floor costs `least_cost`. Those of walls mean nothing.
    pub(crate) costs: Option<Arc<CostGrid>>,
    pub least_cost: u64,
    pub most_cost: u64,
    /// How many floor cells cost more than the least.
    pub slow_count: u64,
    /// Where a move may take longer than the floor's costs say.
    pub paces: Option<Arc<Paces>>,
    pub(crate) added_walls: Option<Arc<AddedWalls>>,
}

/// The walls that a mask and zones have added, and the floor as it was without them.
pub(crate) struct AddedWalls {
    pub cells: Region,
    pub floor: Arc<BitGrid>,
}

impl Terrain {
    pub fn new(sheet: Arc<Sheet>, legend: &BTreeMap<String, Ground>) -> Result<Self> {
        let (mut floor, mut costs) = (sheet.floor.clone(), sheet.costs.clone());
        let (width, area) = (floor.width(), floor.bounds().area() as usize);
        for (key, &ground) in legend {
            let Some(symbol) = legend_symbol(key) else {
                return Err(error!("a legend's key is one symbol or a whole number, not {key:?}")
                    .at_key(format!("legend.{key}")));
            };
            let cost = match ground {
                Ground::Cost(cost) => caps::range(cost, caps::SPAN, format!("legend.{key}"))? as u32,
                Ground::Named(_) => 1,
            };
            let Some(cells) = sheet.marks.get(&symbol).filter(|cells| !cells.is_empty()) else { continue };
            meter::work(cells.bytes())?;
            Arc::make_mut(&mut floor).fill(cells, ground != Ground::Named(Surface::Wall));
            if cost > 1 {
                if costs.is_none() || cost > CostGrid::MOST_IN_A_BYTE {
                    caps::room(CostGrid::bytes_for(area as u64, cost.into()), "the floor's costs")?;
                }
                let costs = Arc::make_mut(costs.get_or_insert_with(|| Arc::new(CostGrid::new(area))));
                cells.runs().iter().for_each(|&run| costs.fill(run, width, cost));
            }
        }
        let mut terrain =
            Self { sheet, floor, costs, least_cost: 1, most_cost: 1, slow_count: 0, paces: None, added_walls: None };
        terrain.sum_up_costs();
        Ok(terrain)
    }

    /// The terrain with the walls, the least costs and the speed limits of its zones.
    pub(crate) fn zoned(
        &self,
        walls: &Region,
        least_costs: &BTreeMap<u64, Region>,
        paces: Option<Paces>,
    ) -> Result<Self> {
        let mut terrain = Self { paces: paces.map(Arc::new), ..self.clone() };
        if walls.is_empty() && least_costs.is_empty() {
            return Ok(terrain);
        }
        if !walls.is_empty() {
            terrain.added_walls = Some(Arc::new(AddedWalls { cells: walls.clone(), floor: self.floor.clone() }));
            Arc::make_mut(&mut terrain.floor).fill(walls, false);
        }
        terrain.raise_costs(least_costs)?;
        terrain.sum_up_costs();
        Ok(terrain)
    }

    fn raise_costs(&mut self, least_costs: &BTreeMap<u64, Region>) -> Result<()> {
        let Some(&highest) = least_costs.keys().next_back() else { return Ok(()) };
        let (width, area) = (self.floor.width(), self.floor.bounds().area());
        caps::room(CostGrid::bytes_for(area, highest.max(self.most_cost)), "the floor's costs")?;
        let even = || CostGrid::even(area as usize, self.least_cost as u32).into();
        let costs = Arc::make_mut(self.costs.get_or_insert_with(even));
        // The highest cost comes first, so each cell is raised once, however many zones lie on it.
        let mut unraised = BitGrid::full(width, self.floor.height());
        for (&cost, cells) in least_costs.iter().rev() {
            for run in cells.runs().iter().flat_map(|&run| unraised.runs_in(run)) {
                costs.raise(run, width, cost as u32);
            }
            unraised.fill(cells, false);
            meter::work(cells.bytes())?;
        }
        Ok(())
    }

    fn sum_up_costs(&mut self) {
        let Some(costs) = self.costs.take() else { return };
        let Some((least, most)) = costs.range_over(&self.floor) else { return };
        self.least_cost = least;
        self.most_cost = most;
        self.slow_count = costs.other_than(least, &self.floor).count();
        self.costs = Some(costs).filter(|_| least < most);
    }

    pub fn floor(&self) -> &BitGrid {
        &self.floor
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.floor.get(cell)
    }

    /// What the ticks of every move are multiplied by, if the floor all costs the same and has no speed limit.
    pub fn even_cost(&self) -> Option<u64> {
        (self.costs.is_none() && self.paces.is_none()).then_some(self.least_cost)
    }

    /// About how many cells cost more than the least, or have a speed limit.
    pub fn slow_or_limited(&self) -> u64 {
        self.slow_count + self.paces.as_ref().map_or(0, |paces| paces.count)
    }

    /// The same walls, with all floor at the least cost and no speed limit.
    pub fn evened(&self) -> Self {
        Self { costs: None, most_cost: self.least_cost, slow_count: 0, paces: None, ..self.clone() }
    }

    /// The floor that costs more than the least, and the cells that have a speed limit.
    pub fn slow_cells(&self) -> Region {
        let dear = self.costs.as_ref().map(|costs| costs.other_than(self.least_cost, &self.floor));
        let limited = self.paces.iter().flat_map(|paces| paces.cells.runs()).copied();
        dear.iter().flat_map(BitGrid::runs).chain(limited).collect()
    }

    /// The same within a box.
    pub fn slow_cells_in(&self, bounds: Rect) -> Region {
        let cells = Region::from(bounds);
        let dear: Region =
            cells.cells().filter(|&cell| self.floor.get(cell) && self.cost(cell) > self.least_cost).collect();
        self.paces.iter().fold(dear, |slow, paces| slow.union(&cells.intersection(&paces.cells)))
    }

    /// The cost of a floor cell.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u64 {
        let index = cell.y as usize * self.floor.width() + cell.x as usize;
        self.costs.as_ref().map_or(self.least_cost, |costs| costs.get(index))
    }

    /// The highest cost under a shape that stands on floor.
    #[inline]
    pub fn cost_under(&self, shape: &Region, at: Cell) -> u64 {
        self.costs().under(shape.runs(), at)
    }

    #[inline]
    pub fn costs(&self) -> Costs<'_> {
        Costs { cells: self.costs.as_deref(), width: self.floor.width(), least: self.least_cost }
    }
}

/// The floor's costs, in a form that an inner loop can keep in registers.
#[derive(Clone, Copy)]
pub struct Costs<'a> {
    cells: Option<&'a CostGrid>,
    width: usize,
    least: u64,
}

impl<'a> Costs<'a> {
    /// There is none if all floor costs the same.
    #[inline(always)]
    pub fn grid(self) -> Option<&'a CostGrid> {
        self.cells
    }

    #[inline(always)]
    pub fn under(self, shape: &[Run], at: Cell) -> u64 {
        self.cells.map_or(self.least, |cells| cells.highest_under(shape, at, self.width))
    }
}
