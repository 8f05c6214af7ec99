//! Changes a terrain in place, in time that follows the change and not the map.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::places::on_map;
use super::terrain::Terrain;
use crate::error::{Result, error};
use crate::grid::{Cell, CostGrid, Region};
use crate::level::{Change, Edit, Updates, caps};
use crate::world::checked_level::World;

/// The log is rewritten once it has this many edits for each cell that was ever changed, and at least so many.
const EDITS_PER_CELL: usize = 2;
const SHORT_LOG: usize = 1024;

/// What a planner keeps in order to change its terrain.
pub struct Editor {
    /// The terrain before any change.
    original: Terrain,
    latest: FxHashMap<Cell, Edit>,
    updates: Updates,
    pen: Pen,
    /// The cells that guards walk on, once a wall has been placed.
    walked: Option<Region>,
}

impl Editor {
    /// `updates` are those that the terrain has had already.
    pub fn new(terrain: &mut Terrain, updates: Option<&Updates>) -> Self {
        let original = terrain.clone();
        // The floor is copied now, so that the first change does not have to.
        Arc::make_mut(&mut terrain.floor);
        let edits = updates.map_or_else(Vec::new, Updates::edits);
        let latest = edits.iter().map(|&edit| (edit.cell, edit)).collect();
        Self { original, latest, updates: Updates::of(edits), pen: Pen::default(), walked: None }
    }

    pub fn original(&self) -> &Terrain {
        &self.original
    }

    pub fn updates(&self) -> &Updates {
        &self.updates
    }

    /// Checks the changes, and gives an edit for each cell that they leave other than it is.
    pub fn check(&mut self, world: &World, changes: impl Iterator<Item = (Cell, Change)>) -> Result<Vec<Edit>> {
        let World { terrain, clock, .. } = world;
        let mut edits = FxHashMap::default();
        for (cell, change) in changes {
            on_map(terrain.floor(), cell, "the changed cell")?;
            let edit = edits.entry(cell).or_insert_with(|| self.present(terrain, cell));
            match change {
                Change::Wall => edit.is_wall = true,
                Change::Floor => edit.is_wall = false,
                Change::Cost(cost) if caps::SPAN.contains(&cost) => edit.cost = cost as u32,
                Change::Cost(cost) => {
                    let [cost, most] = [cost, *caps::SPAN.end()].map(caps::grouped);
                    return Err(error!("the cost of {cell} is {cost}, but its limits are 1 to {most}"));
                }
            }
        }
        let mut edits: Vec<Edit> =
            edits.into_values().filter(|&edit| edit != self.present(terrain, edit.cell)).collect();
        edits.sort_unstable_by_key(|edit| (edit.cell.y, edit.cell.x));

        let routes = || clock.guards.iter().flat_map(|guard| guard.round.iter().copied()).collect();
        let walked = self.walked.get_or_insert_with(routes);
        let new_walls = || edits.iter().filter(|edit| edit.is_wall).map(|edit| edit.cell);
        if let Some(cell) = new_walls().find(|&cell| walked.contains(cell)) {
            return Err(error!("a guard's route passes through {cell}, so it cannot become a wall"));
        }
        edits.iter().try_for_each(|&edit| check_parts_allow(world, edit))?;
        self.pen.check_room(terrain, &edits)?;
        Ok(edits)
    }

    fn present(&self, terrain: &Terrain, cell: Cell) -> Edit {
        let is_wall = terrain.is_wall(cell);
        let untouched = || Edit { cell, is_wall, cost: if is_wall { 1 } else { terrain.cost(cell) as u32 } };
        self.latest.get(&cell).copied().unwrap_or_else(untouched)
    }

    /// Makes checked edits. Whatever else shares the terrain's memory keeps the old map, at the price of a copy.
    pub fn apply(&mut self, terrain: &mut Terrain, edits: &[Edit]) {
        self.pen.write(terrain, edits);
        self.latest.extend(edits.iter().map(|&edit| (edit.cell, edit)));
        self.updates.append(edits);
        if self.updates.len() > SHORT_LOG.max(EDITS_PER_CELL * self.latest.len()) {
            self.updates = Updates::of(self.latest.values().copied().collect());
        }
    }
}

/// An update changes the terrain alone, so it may not change what the level's parts are or stand on.
fn check_parts_allow(world: &World, Edit { cell, is_wall, .. }: Edit) -> Result<()> {
    let parts = world.mechanisms_or_none();
    let standing = |thing: &str| Err(error!("a {thing} stands on {cell}, so it cannot become a wall"));
    match () {
        () if !is_wall && world.body.buried_holes.contains(cell) => {
            let error = error!("[holes] names the wall at {cell}, so it cannot become floor");
            Err(error.with_help("leave it out of [holes], or draw it as floor and make it a wall by an update"))
        }
        () if !is_wall => Ok(()),
        () if parts.crates.contains(&cell) => standing("crate"),
        () if parts.pieces.iter().any(|piece| piece.covers(cell)) => standing("piece"),
        () if parts.chasers.on(cell).is_some() => standing("chaser"),
        () if parts.holes.must_crumble && parts.holes.crumbling.contains(cell) => {
            Err(error!("{cell} must crumble, so it cannot become a wall"))
        }
        () => Ok(()),
    }
}

impl Terrain {
    /// The terrain after a planner's changes.
    pub fn updated(mut self, updates: &Updates) -> Result<Self> {
        let edits = updates.edits();
        for edit in &edits {
            on_map(self.floor(), edit.cell, "the changed cell")?;
        }
        let mut pen = Pen::default();
        pen.check_room(&self, &edits)?;
        pen.write(&mut self, &edits);
        Ok(self)
    }
}

/// Writes edits, and keeps the terrain's summary of its costs true.
#[derive(Default)]
struct Pen {
    /// How many floor cells have each cost. It is counted at the first edit.
    census: Option<BTreeMap<u32, u64>>,
    /// The array of costs while the terrain has none, so that a slow cell which comes and goes allocates only once.
    idle_costs: Option<Arc<CostGrid>>,
}

impl Pen {
    fn check_room(&self, terrain: &Terrain, edits: &[Edit]) -> Result<()> {
        let has_array = terrain.costs.is_some() || self.idle_costs.is_some();
        if has_array || edits.iter().all(|edit| edit.is_wall || u64::from(edit.cost) == terrain.least_cost) {
            return Ok(());
        }
        caps::room(terrain.floor().bounds().area() * size_of::<u32>() as u64, "the floor's costs")
    }

    fn write(&mut self, terrain: &mut Terrain, edits: &[Edit]) {
        if edits.is_empty() {
            return;
        }
        let census = self.census.get_or_insert_with(|| count_costs(terrain));
        let mut costs = terrain.costs.take().or(self.idle_costs.take());
        let even_cost = terrain.least_cost as u32;
        let floor = Arc::make_mut(&mut terrain.floor);
        let area = floor.bounds().area() as usize;

        for &Edit { cell, is_wall, cost } in edits {
            let index = cell.y as usize * floor.width() + cell.x as usize;
            let stored = costs.as_ref().map_or(even_cost, |costs| costs.get(index) as u32);
            if floor.get(cell) {
                uncount(census, stored);
            }
            floor.set(cell, !is_wall);
            if is_wall {
                continue;
            }
            *census.entry(cost).or_default() += 1;
            if cost != stored {
                let costs = costs.get_or_insert_with(|| CostGrid::even(area, even_cost).into());
                Arc::make_mut(costs).fill(cell.into(), floor.width(), cost);
            }
        }

        let least = census.keys().next().copied().unwrap_or(even_cost);
        let most = census.keys().next_back().copied().unwrap_or(even_cost);
        terrain.least_cost = least.into();
        terrain.most_cost = most.into();
        terrain.slow_count = census.values().skip(1).sum();
        *(if least < most { &mut terrain.costs } else { &mut self.idle_costs }) = costs;
    }
}

fn uncount(census: &mut BTreeMap<u32, u64>, cost: u32) {
    let count = census.get_mut(&cost).expect("every floor cell is counted");
    *count -= 1;
    if *count == 0 {
        census.remove(&cost);
    }
}

fn count_costs(terrain: &Terrain) -> BTreeMap<u32, u64> {
    let mut counts = vec![0; terrain.most_cost as usize + 1];
    match terrain.costs {
        None => counts[terrain.least_cost as usize] = terrain.floor().count(),
        Some(_) => terrain.floor().cells().for_each(|cell| counts[terrain.cost(cell) as usize] += 1),
    }
    (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
}
