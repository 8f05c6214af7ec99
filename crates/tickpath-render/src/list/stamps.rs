//! Thins out a symbol that repeats over many small cells.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tickpath_model::grid::{Cell, Region};

/// The part of a place that is in one square of the map.
struct Patch {
    first: Cell,
    count: i64,
    sum_of_x: i64,
    sum_of_y: i64,
}

impl Patch {
    /// Its middle or, if it bends around that, another of its cells.
    fn stamp(&self, place: &Region) -> Cell {
        let middle = Cell::new((self.sum_of_x / self.count) as i32, (self.sum_of_y / self.count) as i32);
        if place.contains(middle) { middle } else { self.first }
    }
}

/// The cells of a place that get a stamp: one in each square of `spacing` cells a side, so that no thin place is lost.
pub fn spaced_cells(place: &Region, spacing: i32) -> Vec<Cell> {
    let mut patches: BTreeMap<[i32; 2], Patch> = BTreeMap::new();
    for run in place.runs() {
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
    // Where a place straddles two squares their stamps would collide, and the larger patch keeps its own.
    let mut patches: Vec<_> = patches.into_iter().collect();
    patches.sort_by_key(|(_, patch)| Reverse(patch.count));
    let mut stamps: BTreeMap<[i32; 2], Cell> = BTreeMap::new();
    for ([column, row], patch) in patches {
        let stamp = patch.stamp(place);
        let around = (-1..=1).flat_map(|right| (-1..=1).map(move |down| [column + right, row + down]));
        if around.filter_map(|square| stamps.get(&square)).all(|&other| 2 * (other - stamp).chebyshev() > spacing) {
            stamps.insert([column, row], stamp);
        }
    }
    stamps.into_values().collect()
}
