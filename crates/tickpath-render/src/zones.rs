//! One-way lanes and speed limits, in the form in which they are drawn.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use tickpath_model::grid::{BitGrid, Cell, Direction, Region};

/// The grade of the slowest of several speed limits. That of the fastest is 1.
pub(super) const TOP_GRADE: u8 = 3;

/// All the floor that is one-way in one direction.
#[derive(Serialize)]
pub(super) struct Lane {
    pub way: Cell,
    pub cells: Region,
}

/// The cells on which one pace is the highest.
#[derive(Serialize)]
pub(super) struct SpeedLimit {
    pub pace: u64,
    /// How strongly it is drawn.
    pub grade: u8,
    pub cells: Region,
}

pub(super) fn lanes(by_direction: &[Region; 4], floor: &BitGrid) -> Vec<Lane> {
    if by_direction.iter().all(Region::is_empty) {
        return Vec::new();
    }
    let floor: Region = floor.runs().collect();
    let lane = |way: Direction| Lane { way: way.offset(), cells: by_direction[way as usize].intersection(&floor) };
    Direction::ALL.into_iter().map(lane).filter(|lane| !lane.cells.is_empty()).collect()
}

/// The zones come in rising order of pace, and may overlap. The limits share no cell.
pub(super) fn speed_limits(zones: &[(u64, Region)]) -> Vec<SpeedLimit> {
    let (Some((least, _)), Some((most, _))) = (zones.first(), zones.last()) else { return Vec::new() };
    let slowness = |pace: u64| (pace as f64 / *least as f64).ln();
    let mut slower = Region::default();
    let mut limits = Vec::new();
    for (pace, cells) in zones.iter().rev() {
        // A lone pace is drawn halfway between the weakest and the strongest.
        let share = if least == most { 0.5 } else { slowness(*pace) / slowness(*most) };
        let grade = 1 + (share * f64::from(TOP_GRADE - 1)).round() as u8;
        limits.push(SpeedLimit { pace: *pace, grade, cells: cells.without(&slower) });
        slower = slower.union(cells);
    }
    limits.retain(|limit| !limit.cells.is_empty());
    limits
}

/// The part of a lane that is in one square of the map.
struct Patch {
    first: Cell,
    count: i64,
    sum_of_x: i64,
    sum_of_y: i64,
}

impl Patch {
    /// Its middle or, if it bends around that, another of its cells.
    fn arrow(&self, lane: &Region) -> Cell {
        let middle = Cell::new((self.sum_of_x / self.count) as i32, (self.sum_of_y / self.count) as i32);
        if lane.contains(middle) { middle } else { self.first }
    }
}

/// The cells of a lane that get an arrow: one in each square of `spacing` cells a side, so that no thin lane is lost.
pub(super) fn arrow_cells(lane: &Region, spacing: i32) -> Vec<Cell> {
    let mut patches: BTreeMap<[i32; 2], Patch> = BTreeMap::new();
    for run in lane.runs() {
        for column in run.from / spacing..=(run.to - 1) / spacing {
            let from = run.from.max(column * spacing);
            let to = run.to.min((column + 1) * spacing);
            let count = i64::from(to - from);
            let empty = Patch { first: Cell::new(from, run.y), count: 0, sum_of_x: 0, sum_of_y: 0 };
            let patch = patches.entry([column, run.y / spacing]).or_insert(empty);
            patch.count += count;
            patch.sum_of_x += count * i64::from(from + to - 1) / 2;
            patch.sum_of_y += count * i64::from(run.y);
        }
    }
    // Where a lane straddles two squares their arrows would collide, and the larger patch keeps its own.
    let mut patches: Vec<_> = patches.into_iter().collect();
    patches.sort_by_key(|(_, patch)| Reverse(patch.count));
    let mut arrows: BTreeMap<[i32; 2], Cell> = BTreeMap::new();
    for ([column, row], patch) in patches {
        let arrow = patch.arrow(lane);
        let around = (-1..=1).flat_map(|right| (-1..=1).map(move |down| [column + right, row + down]));
        if around.filter_map(|square| arrows.get(&square)).all(|&other| 2 * (other - arrow).chebyshev() > spacing) {
            arrows.insert([column, row], arrow);
        }
    }
    arrows.into_values().collect()
}
