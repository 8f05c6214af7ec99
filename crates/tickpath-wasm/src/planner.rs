//! The prepared planner. Its answers go back as flat arrays, with -1 for no way.

use serde_json::json;
use tickpath::{Change, Limits, Trip};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;
use crate::options::Options;

const NO_WAY: f64 = -1.0;
/// A change is a cell; 1 for wall or 0 for floor; and a cost. A negative number changes nothing.
const NUMBERS_IN_A_CHANGE: usize = 4;

#[wasm_bindgen]
pub struct Planner {
    planner: tickpath::Planner,
    limits: Limits,
    path: Vec<[i32; 2]>,
}

impl Planner {
    pub fn new(planner: tickpath::Planner, limits: Limits) -> Self {
        Self { planner, limits, path: Vec::new() }
    }

    fn answer(&mut self, trip: &Trip) -> Result<String> {
        let path = self.planner.path(trip, &self.limits)?;
        self.path = path.cells.into_iter().map(<[i32; 2]>::from).collect();
        Ok(json!((path.status, path.ticks, path.limit.map(|limit| limit.to_string()))).to_string())
    }
}

#[wasm_bindgen]
impl Planner {
    pub fn width(&self) -> usize {
        self.planner.width()
    }

    pub fn height(&self) -> usize {
        self.planner.height()
    }

    pub fn cells(&self) -> usize {
        self.width() * self.height()
    }

    pub fn is_wall(&self, x: i32, y: i32) -> bool {
        self.planner.is_wall((x, y))
    }

    pub fn update(&mut self, changes: &[i32]) -> Result<()> {
        let of_row = |&[x, y, wall, cost]: &[i32; NUMBERS_IN_A_CHANGE]| {
            let surface = (wall >= 0).then_some(if wall > 0 { Change::Wall } else { Change::Floor });
            let cost = u64::try_from(cost).ok().map(Change::Cost);
            surface.into_iter().chain(cost).map(move |change| ((x, y), change))
        };
        Ok(self.planner.update(changes.as_chunks().0.iter().flat_map(of_row))?)
    }

    /// The status, the ticks and the limit. The path is left for [`Planner::take_path`].
    pub fn solve(&mut self, trip: &str) -> Result<String> {
        self.answer(&Options::read(trip, Options::trip)?)
    }

    /// The same from one cell to another, with no options. JSON takes as long as such a search.
    pub fn solve_between(&mut self, x: i32, y: i32, to_x: i32, to_y: i32) -> Result<String> {
        self.answer(&Trip::from((x, y)).to((to_x, to_y)))
    }

    pub fn take_path(&mut self) -> Vec<i32> {
        std::mem::take(&mut self.path).into_flattened()
    }

    pub fn plan(&self, trip: &str) -> Result<String> {
        Ok(self.planner.plan(&Options::read(trip, Options::trip)?, &self.limits)?.to_json())
    }

    pub fn field(&self, trip: &str) -> Result<Vec<f64>> {
        let field = self.planner.field_of(&[Options::read(trip, Options::trip)?], &self.limits)?;
        Ok(field.iter().map(|ticks| ticks.map_or(NO_WAY, |ticks| ticks as f64)).collect())
    }
}
