//! Guards: where each stands at a given tick.

use std::sync::Arc;

use super::gate::NEVER;
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Direction};
use crate::level::quantity::rounded_up;
use crate::level::{self, Repeat, Where, caps};
use crate::meter;
use crate::world::ground::places::Places;
use crate::world::ground::scale::{Rounding, Ruler};
use crate::world::ground::terrain::Terrain;

#[derive(Clone)]
pub struct Guard {
    /// The number of its table.
    pub number: usize,
    pub name: Option<Arc<str>>,
    /// Where the guard is at each position of one round.
    pub round: Vec<Cell>,
    /// The ticks at each position.
    pub pace: u64,
    /// Otherwise the guard stays on the last cell.
    pub repeats: bool,
    pub phase: u64,
    pub swap: bool,
    pub eyes: Option<Eyes>,
}

/// How a guard sees.
#[derive(Clone)]
pub struct Eyes {
    pub reach: i32,
    pub is_cone: bool,
    /// The way that the guard looks at each position.
    pub ways: Vec<Direction>,
    /// Whether `ways` repeats on its own. If not, it has an entry for each position of the round.
    pub keeps_turning: bool,
}

pub(crate) fn guards(tables: &[level::Guard], places: &Places<'_>, terrain: &Terrain) -> Result<Vec<Guard>> {
    let mut guards = Vec::with_capacity(tables.len());
    let mut walked: u64 = 0;
    for (number, table) in tables.iter().enumerate() {
        let corners = corners(table, places, number)?;
        let repeat = table.repeat.unwrap_or_else(|| usual_repeat(table, places));
        let pace = pace(table, &places.ruler, number)?;
        let steps: u64 = corners.windows(2).map(|leg| (leg[1] - leg[0]).manhattan().max(1) as u64).sum();
        walked = walked.saturating_add((steps + 1).saturating_mul(pace));
        let what = if pace == 1 { "cells walked by guards" } else { "ticks walked by guards" };
        caps::count(walked, caps::GUARD_CELLS, what).at_key("guard")?;

        let positions = positions(&corners, repeat);
        meter::keep(size_of_val(&*positions))?;
        if let Some(wall) = positions.iter().find(|&&cell| terrain.is_wall(cell)) {
            let error = error!("the guard's route passes through the wall at {wall}");
            return Err(error.at_key(format!("guard[{number}].route")));
        }
        let key = format_args!("guard[{number}].phase");
        guards.push(Guard {
            number,
            name: table.name.as_deref().map(Arc::from),
            phase: places.ruler.time_within(&table.phase, Rounding::None, caps::TICK, key)?,
            eyes: eyes(table, &positions, &places.ruler, number)?,
            round: positions,
            pace,
            repeats: repeat != Repeat::Once,
            swap: table.swap,
        });
    }
    Ok(guards)
}

/// A guard goes round a line of the map that is closed, and back along any other route.
fn usual_repeat(table: &level::Guard, places: &Places<'_>) -> Repeat {
    let is_closed = |line| matches!(places.line(line), Ok(Some([first, .., last])) if first == last);
    if matches!(table.route.places(), [line] if is_closed(line)) { Repeat::Loop } else { Repeat::Bounce }
}

fn pace(table: &level::Guard, ruler: &Ruler, number: usize) -> Result<u64> {
    let Some(pace) = &table.pace else { return Ok(1) };
    let key = format_args!("guard[{number}].pace");
    caps::range(ruler.exact_step_ticks(pace, key)?, caps::SPAN, key)
}

/// The cells between which the guard walks straight, with the one that closes a loop.
fn corners(table: &level::Guard, places: &Places<'_>, number: usize) -> Result<Vec<Cell>> {
    let mut corners: Vec<Cell> = Vec::new();
    let stops = table.route.places();
    let closing = stops.first().filter(|_| table.repeat == Some(Repeat::Loop));
    for (index, stop) in stops.iter().chain(closing).enumerate() {
        let key = format_args!("guard[{number}].route[{index}]");
        let mut cells = cells_of(stop, places).at_key(key)?;
        if index == stops.len() {
            cells.truncate(usize::from(corners.first() != corners.last()));
        }
        for cell in cells {
            if let Some(&before) = corners.last().filter(|before| before.x != cell.x && before.y != cell.y) {
                let help = format!("add a corner between them, such as {}", Cell::new(cell.x, before.y));
                return Err(error!("the guard cannot walk straight from {before} to {cell}")
                    .with_help(help)
                    .at_key(key));
            }
            corners.push(cell);
        }
    }
    if corners.is_empty() {
        return Err(error!("the guard's route is empty").at_key(format!("guard[{number}].route")));
    }
    Ok(corners)
}

/// The one cell of a place, or the corners of a polyline.
fn cells_of(stop: &Where, places: &Places<'_>) -> Result<Vec<Cell>> {
    const WHAT: &str = "the guard's cell";
    if let Some(corners) = places.line(stop)? {
        return corners.iter().map(|&cell| places.on_map(cell, WHAT)).collect();
    }
    match places.resolve(stop, WHAT)? {
        cells if cells.len() == 1 => Ok(cells.cells().collect()),
        cells => Err(error!("each stop of a guard's route is one cell, and this place has {}", cells.len())
            .with_help("give each stop a symbol of its own, or write it as [x, y]")),
    }
}

/// Each cell of one round.
fn positions(corners: &[Cell], repeat: Repeat) -> Vec<Cell> {
    let mut round = vec![corners[0]];
    for leg in corners.windows(2) {
        let offset = leg[1] - leg[0];
        round.extend((1..=offset.manhattan().max(1)).map(|steps| leg[0] + offset.signum().times(steps)));
    }
    match repeat {
        Repeat::Bounce => (1..round.len() - 1).rev().for_each(|back| round.push(round[back])),
        Repeat::Loop if round.len() > 1 => round.truncate(round.len() - 1),
        _ => {}
    }
    round
}

fn eyes(table: &level::Guard, positions: &[Cell], ruler: &Ruler, number: usize) -> Result<Option<Eyes>> {
    let key = format_args!("guard[{number}].sight");
    let reach = caps::range(ruler.cells(&table.sight, rounded_up, key)?, 0..=caps::SIGHT, key)? as i32;
    if table.look.as_ref().is_some_and(Vec::is_empty) {
        return Err(error!("the guard's `look` lists no direction").at_key(format!("guard[{number}].look")));
    }
    if reach == 0 {
        if table.cone || table.look.is_some() {
            let error = error!("the guard has a `cone` or a `look`, but no `sight`, so would see nothing");
            return Err(error.with_help("add sight = 3, or take those keys out").at_key(key));
        }
        return Ok(None);
    }
    let listed = table.look.as_ref().map(|ways| ways.iter().map(|&way| way.into()).collect());
    let ways = listed.or_else(|| ways_walked(positions, table.repeat.unwrap_or_default())).ok_or_else(|| {
        error!("the guard never steps, and so looks nowhere").with_help("add look = [\"north\"]").at_key(key)
    })?;
    Ok(Some(Eyes { reach, is_cone: table.cone, ways, keeps_turning: table.look.is_some() }))
}

/// The way of the latest step up to each position, unless there is no step.
fn ways_walked(positions: &[Cell], repeat: Repeat) -> Option<Vec<Direction>> {
    let walks_on_to_first = matches!(repeat, Repeat::Bounce | Repeat::Loop);
    let to_first = Direction::of(positions[0] - positions[positions.len() - 1]).filter(|_| walks_on_to_first);
    let later = positions.windows(2).map(|step| Direction::of(step[1] - step[0]));
    let steps: Vec<Option<Direction>> = std::iter::once(to_first).chain(later).collect();
    let mut taken = steps.iter().flatten().copied();
    let mut latest = if repeat == Repeat::Once { taken.next() } else { taken.next_back() }?;
    let after = |step: &Option<Direction>| {
        latest = step.unwrap_or(latest);
        latest
    };
    Some(steps.iter().map(after).collect())
}

impl Guard {
    /// The ticks of one round.
    pub fn length(&self) -> u64 {
        self.round.len() as u64 * self.pace
    }

    pub fn period(&self) -> Option<u64> {
        self.repeats.then_some(self.length())
    }

    /// Whether the guard stays on one cell from this tick on.
    pub(crate) fn is_parked_from(&self, tick: u64) -> bool {
        let to_come = &self.round[if self.repeats { 0 } else { self.position(self.moment(tick)) }..];
        to_come.iter().all(|&cell| cell == to_come[0])
    }

    /// How many ticks along its round the guard is at a tick.
    pub fn moment(&self, tick: u64) -> u64 {
        if self.repeats { (tick + self.phase) % self.length() } else { (tick + self.phase).min(self.length() - 1) }
    }

    /// The moment one tick after another.
    #[inline]
    pub fn next(&self, moment: u64) -> u64 {
        match moment + 1 {
            next if next < self.length() => next,
            _ if self.repeats => 0,
            _ => moment,
        }
    }

    /// The position at a moment. Most guards spare a search the division.
    #[inline]
    pub fn position(&self, moment: u64) -> usize {
        (if self.pace == 1 { moment } else { moment / self.pace }) as usize
    }

    #[inline]
    pub fn cell(&self, moment: u64) -> Cell {
        self.round[self.position(moment)]
    }

    /// The first and the last moment of a position. A guard who walks once stays at the last for good.
    pub fn stay(&self, position: usize) -> (u64, u64) {
        let first = position as u64 * self.pace;
        let is_for_good = !self.repeats && position + 1 == self.round.len();
        (first, if is_for_good { NEVER } else { first + self.pace - 1 })
    }

    pub fn at(&self, tick: u64) -> Cell {
        self.cell(self.moment(tick))
    }
}
