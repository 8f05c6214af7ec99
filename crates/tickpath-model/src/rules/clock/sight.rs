//! What guards see, as gates: one for each cell and direction from which a guard looks.

use rustc_hash::FxHashMap;

use super::gate::{Gate, Hazard, NEVER};
use super::guard::{Eyes, Guard};
use crate::error::{AtKey, Result};
use crate::grid::{BitGrid, Cell, Direction, lcm, seen_cells};
use crate::level::caps;
use crate::meter;

/// Where a guard stands and the way that it looks.
type View = (Cell, Direction);

/// The most that [`Watch::ticks_of_each_view`] takes for each: its entries in a list and a table, and its intervals.
const BYTES_TO_SORT_A_VIEW: usize = 128;

/// Views that follow one another, each for the guard's pace.
struct Watch {
    views: Vec<View>,
    period: Option<u64>,
    since: u64,
    /// Whether the last view is kept for good.
    lasts: bool,
}

pub(crate) fn add_views(gates: &mut Vec<Gate>, guards: &[Guard], floor: &BitGrid) -> Result<()> {
    let mut runs = 0;
    let mut positions = 0;
    for (guard, eyes) in guards.iter().filter_map(|guard| Some((guard, guard.eyes.as_ref()?))) {
        let key = format_args!("guard[{}].sight", guard.number);
        positions += count_of_views(guard, eyes);
        caps::count(positions, 2 * caps::GUARD_CELLS, "views of guards").at_key(key)?;
        for watch in watches(guard, eyes) {
            meter::fits(watch.views.len() * BYTES_TO_SORT_A_VIEW)?;
            for ((cell, way), closed) in watch.ticks_of_each_view(guard.pace) {
                let cells = seen_cells(floor, cell, way, eyes.reach, eyes.is_cone);
                runs += cells.runs().len() as u64;
                caps::count(runs, caps::GATE_RUNS, "rows that guards see").at_key(key)?;
                meter::keep(cells.bytes() + size_of_val(&*closed) + size_of::<Gate>())?;
                if !cells.is_empty() {
                    let Watch { period, since, .. } = watch;
                    let owner = Hazard::Guard(guard.number);
                    gates.push(Gate { owner, name: None, cells, closed, period, phase: guard.phase, since });
                }
            }
        }
    }
    Ok(())
}

/// The positions before a guard's views repeat.
fn count_of_views(guard: &Guard, eyes: &Eyes) -> u64 {
    let positions = guard.round.len() as u64;
    if guard.repeats { lcm(positions, eyes.ways.len() as u64) } else { positions }
}

fn watches(guard: &Guard, eyes: &Eyes) -> Vec<Watch> {
    let view = |position: u64| {
        let cell = guard.round[position as usize % guard.round.len()];
        (cell, eyes.ways[position as usize % eyes.ways.len()])
    };
    let count = count_of_views(guard, eyes);
    let mut views: Vec<View> = (0..count).map(view).collect();
    if guard.repeats {
        return vec![Watch { views, period: Some(count * guard.pace), since: 0, lasts: false }];
    }
    if !eyes.keeps_turning {
        return vec![Watch { views, period: None, since: 0, lasts: true }];
    }
    // A guard who walks once goes on turning after the walk.
    let (last_cell, _) = views.pop().expect("a round has a cell");
    let at_rest = Watch {
        views: eyes.ways.iter().map(|&way| (last_cell, way)).collect(),
        period: Some(eyes.ways.len() as u64 * guard.pace),
        since: (views.len() as u64 * guard.pace).saturating_sub(guard.phase),
        lasts: false,
    };
    vec![Watch { views, period: None, since: 0, lasts: false }, at_rest]
}

impl Watch {
    /// Each view once, with the intervals for which it holds.
    fn ticks_of_each_view(&self, pace: u64) -> Vec<(View, Vec<(u64, u64)>)> {
        let mut all: Vec<(View, Vec<(u64, u64)>)> = Vec::new();
        let mut place_of = FxHashMap::default();
        let mut passed = 0;
        for same in self.views.chunk_by(PartialEq::eq) {
            let from = passed as u64 * pace;
            passed += same.len();
            let to = if self.lasts && passed == self.views.len() { NEVER } else { passed as u64 * pace - 1 };
            let place = *place_of.entry(same[0]).or_insert(all.len());
            if place == all.len() {
                all.push((same[0], Vec::new()));
            }
            all[place].1.push((from, to));
        }
        all
    }
}
