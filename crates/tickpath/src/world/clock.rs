//! Gates, guards and doors: what each does at a given tick.

use std::fmt::Arguments;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::places::Places;
use super::scale::{Rounding, Ruler};
use super::terrain::Terrain;
use crate::error::{Result, error};
use crate::formats::drawing;
use crate::grid::{Cell, Direction, Region, lcm};
use crate::level::{self, Amount, DoorGrid, Repeat, Spec, Spin, caps};

/// A tick after every other, with room to add to it.
pub(crate) const NEVER: u64 = u64::MAX / 4;

#[derive(Clone, Default)]
pub(crate) struct Clock {
    pub gates: Arc<[Gate]>,
    pub guards: Arc<[Guard]>,
    pub doors: Option<Doors>,
}

#[derive(Clone)]
pub(crate) struct Gate {
    pub cells: Region,
    /// Intervals of `tick + phase`, both ends included.
    pub closed: Vec<(u64, u64)>,
    pub period: Option<u64>,
    pub phase: u64,
}

#[derive(Clone)]
pub(crate) struct Guard {
    /// Where the guard is at each tick of one round.
    pub round: Vec<Cell>,
    /// Otherwise the guard stays on the last cell.
    pub repeats: bool,
    pub phase: u64,
    pub swap: bool,
}

#[derive(Clone)]
pub(crate) struct Doors {
    pub grid: Arc<DoorGrid>,
    pub every: Option<u64>,
    pub clockwise: bool,
}

impl Clock {
    pub(super) fn new(spec: &Spec, places: &Places<'_>, terrain: &Terrain) -> Result<Self> {
        caps::count(spec.gate.len() as u64, caps::GATES, "gates").map_err(|error| error.at_key("gate"))?;
        caps::count(spec.guard.len() as u64, caps::GUARDS, "guards").map_err(|error| error.at_key("guard"))?;
        let doors = spec.doors.as_ref().map(|doors| Doors::new(doors, terrain, &places.ruler)).transpose()?;
        if spec.gate.is_empty() && spec.guard.is_empty() {
            return Ok(Self { doors, ..Self::default() });
        }
        let corners: Vec<Vec<Cell>> = (spec.guard.iter().enumerate())
            .map(|(i, guard)| Guard::corners(guard, places, i))
            .collect::<Result<_>>()?;
        let legs = corners.iter().flat_map(|corners| corners.windows(2));
        let walked = legs.map(|leg| (leg[1] - leg[0]).manhattan().max(1) as u64).sum::<u64>() + corners.len() as u64;
        caps::count(walked, caps::GUARD_CELLS, "cells walked by guards").map_err(|error| error.at_key("guard"))?;
        let guards = spec
            .guard
            .iter()
            .zip(&corners)
            .enumerate()
            .map(|(i, (guard, corners))| Guard::new(guard, corners, terrain, &places.ruler, i));

        let mut runs = 0;
        let gates = spec.gate.iter().enumerate().map(|(i, gate)| {
            let gate = Gate::new(gate, places, i)?;
            runs += gate.cells.runs().len() as u64;
            caps::count(runs, caps::GATE_RUNS, "rows under gates").map_err(|error| error.at_key("gate")).map(|()| gate)
        });
        Ok(Self { gates: gates.collect::<Result<_>>()?, guards: guards.collect::<Result<_>>()?, doors })
    }

    /// Whether anything can close a cell. If not, waiting is always safe.
    pub fn has_hazards(&self) -> bool {
        !self.gates.is_empty() || !self.guards.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_hazards() && self.doors.is_none()
    }

    pub fn door_period(&self) -> u64 {
        self.doors.as_ref().map_or(1, Doors::period)
    }

    /// The period of each gate and guard that has one.
    pub fn periods(&self) -> impl Iterator<Item = u64> {
        self.gates.iter().filter_map(|gate| gate.period).chain(self.guards.iter().filter_map(Guard::period))
    }

    /// The period of the whole clock once one-off events are past, or `u64::MAX` if that does not fit.
    pub fn period(&self) -> u64 {
        self.periods().fold(self.door_period(), lcm)
    }

    /// The ticks at which a gate with no period opens or shuts.
    pub fn one_off_changes(&self) -> impl Iterator<Item = u64> {
        let intervals = self.gates.iter().filter(|gate| gate.period.is_none()).flat_map(Gate::one_off_intervals);
        intervals.flat_map(|(from, to)| [from, to + 1]).filter(|&tick| tick < NEVER)
    }

    /// The tick by which every guard that walks once has stopped.
    pub fn walks_end(&self) -> u64 {
        let walking = self.guards.iter().filter(|guard| !guard.repeats);
        walking.map(|guard| (guard.round.len() as u64 - 1).saturating_sub(guard.phase)).max().unwrap_or(0)
    }

    /// The tick from which the clock only repeats.
    pub fn settles(&self) -> u64 {
        self.one_off_changes().fold(self.walks_end(), u64::max)
    }

    /// The cells that are closed at every tick from this one on, each by one gate or guard.
    pub fn closed_for_good(&self, tick: u64) -> Region {
        let gates = self.gates.iter().filter(|gate| gate.is_shut_from(tick));
        let parked = self.guards.iter().filter(|guard| guard.is_parked_from(tick)).map(|guard| guard.at(tick).into());
        gates.flat_map(|gate| gate.cells.runs().iter().copied()).chain(parked).collect()
    }

    /// The clock without those gates and guards, and without the gates that never shut again.
    pub fn changing_from(&self, tick: u64) -> Self {
        let is_gone = |gate: &Gate| gate.period.is_none() && gate.one_off_intervals().all(|(_, to)| to < tick);
        let gate_changes = |gate: &&Gate| !gate.is_shut_from(tick) && !is_gone(gate);
        let guard_moves = |guard: &&Guard| !guard.is_parked_from(tick);
        let mut clock = self.clone();
        if self.gates.iter().filter(gate_changes).count() < self.gates.len() {
            clock.gates = self.gates.iter().filter(gate_changes).cloned().collect();
        }
        if self.guards.iter().filter(guard_moves).count() < self.guards.len() {
            clock.guards = self.guards.iter().filter(guard_moves).cloned().collect();
        }
        clock
    }

    /// What closes a cell at a tick, if anything does.
    pub fn closer(&self, cell: Cell, tick: u64) -> Option<&'static str> {
        let gate = self.gates.iter().any(|gate| gate.cells.contains(cell) && gate.is_shut(tick));
        gate.then_some("a shut gate").or(self.guards.iter().any(|guard| guard.at(tick) == cell).then_some("a guard"))
    }
}

/// A number of ticks or a time, within its limits.
fn ticks(
    ruler: &Ruler,
    amount: &Amount,
    rounding: Rounding,
    limits: RangeInclusive<u64>,
    key: Arguments<'_>,
) -> Result<u64> {
    caps::range(ruler.time(amount, rounding, key)?, limits, key)
}

impl Gate {
    fn new(spec: &level::Gate, places: &Places<'_>, i: usize) -> Result<Self> {
        let cells = places.overlapped(&spec.at, "the gate").map_err(|error| error.at_key(format!("gate[{i}].at")))?;
        let ruler = &places.ruler;
        let period_of = |period| ticks(ruler, period, Rounding::None, caps::SPAN, format_args!("gate[{i}].period"));
        let period = spec.period.as_ref().map(period_of).transpose()?;
        let phase = ticks(ruler, &spec.phase, Rounding::None, caps::TICK, format_args!("gate[{i}].phase"))?;
        let mut closed = Vec::new();
        for interval in spec.closed.intervals() {
            let key = format_args!("gate[{i}].closed");
            let from = ticks(ruler, &interval.from, Rounding::Down, caps::TICK, key)?;
            let mut to = interval.to.as_ref().map(|to| ticks(ruler, to, Rounding::Up, caps::TICK, key)).transpose()?;
            // The time at which one period ends is the first tick of the next.
            if to == period && interval.to.as_ref().is_some_and(Amount::has_unit) {
                closed.push((0, 0));
                to = None;
            }
            let fault = match (to, period) {
                (Some(to), _) if to < from => error!("the gate is closed from {from} to {to}, which runs backwards"),
                (_, Some(period)) if to.unwrap_or(from) >= period => {
                    error!(
                        "the gate is closed at {}, but its period of {period} ends at {}",
                        to.unwrap_or(from),
                        period - 1
                    )
                }
                _ => {
                    closed.push((from, to.or(period.map(|period| period - 1)).unwrap_or(NEVER)));
                    continue;
                }
            };
            return Err(fault
                .with_help("write an interval that wraps as two: [{ from = 25 }, { from = 0, to = 5 }]")
                .at_key(key));
        }
        Ok(Self { cells, closed, period, phase })
    }

    pub fn is_shut(&self, tick: u64) -> bool {
        let own = self.period.map_or(tick + self.phase, |period| (tick + self.phase) % period);
        self.closed.iter().any(|&(from, to)| (from..=to).contains(&own))
    }

    /// Whether it is shut at every tick from this one on.
    fn is_shut_from(&self, tick: u64) -> bool {
        let mut intervals = self.closed.clone();
        intervals.sort_unstable();
        let mut first_open = if self.period.is_some() { 0 } else { tick + self.phase };
        for (from, to) in intervals {
            if from <= first_open {
                first_open = first_open.max(to + 1);
            }
        }
        first_open >= self.period.unwrap_or(NEVER)
    }

    /// For a gate with no period, the ticks of the world's clock at which it is shut.
    pub fn one_off_intervals(&self) -> impl Iterator<Item = (u64, u64)> {
        let shifted = |&(from, to): &(u64, u64)| {
            Some((from.saturating_sub(self.phase), if to == NEVER { to } else { to.checked_sub(self.phase)? }))
        };
        self.closed.iter().filter_map(shifted)
    }
}

impl Guard {
    /// The cells between which the guard walks straight, with the one that closes a loop.
    fn corners(spec: &level::Guard, places: &Places<'_>, i: usize) -> Result<Vec<Cell>> {
        let (Some(&first), Some(&last)) = (spec.route.first(), spec.route.last()) else {
            return Err(error!("the guard's route is empty").at_key(format!("guard[{i}].route")));
        };
        let mut corners = spec.route.clone();
        corners.extend((spec.repeat == Repeat::Loop && first != last).then_some(first));
        for (n, &cell) in corners.iter().enumerate() {
            let key = format_args!("guard[{i}].route[{n}]");
            let before = corners[n.saturating_sub(1)];
            if places.on_map(cell, "the guard's cell").map_err(|error| error.at_key(key))?.x != before.x
                && cell.y != before.y
            {
                let error = error!("the guard cannot walk straight from {before} to {cell}").at_key(key);
                return Err(
                    error.with_help(format!("add a corner between them, such as {}", Cell::new(cell.x, before.y)))
                );
            }
        }
        Ok(corners)
    }

    fn new(spec: &level::Guard, corners: &[Cell], terrain: &Terrain, ruler: &Ruler, i: usize) -> Result<Self> {
        let mut round = vec![corners[0]];
        for leg in corners.windows(2) {
            let offset = leg[1] - leg[0];
            round.extend((1..=offset.manhattan().max(1)).map(|steps| leg[0] + offset.signum().times(steps)));
        }
        if let Some(wall) = round.iter().find(|&&cell| terrain.is_wall(cell)) {
            return Err(
                error!("the guard's route passes through the wall at {wall}").at_key(format!("guard[{i}].route"))
            );
        }
        match spec.repeat {
            Repeat::Bounce => (1..round.len() - 1).rev().for_each(|back| round.push(round[back])),
            Repeat::Loop if round.len() > 1 => round.truncate(round.len() - 1),
            _ => {}
        }
        let phase = ticks(ruler, &spec.phase, Rounding::None, caps::TICK, format_args!("guard[{i}].phase"))?;
        Ok(Self { round, repeats: spec.repeat != Repeat::Once, phase, swap: spec.swap })
    }

    pub fn period(&self) -> Option<u64> {
        self.repeats.then_some(self.round.len() as u64)
    }

    /// Whether the guard stays on one cell from this tick on.
    fn is_parked_from(&self, tick: u64) -> bool {
        let to_come = &self.round[if self.repeats { 0 } else { self.position(tick) }..];
        to_come.iter().all(|&cell| cell == to_come[0])
    }

    /// How far along its round the guard is at a tick.
    pub fn position(&self, tick: u64) -> usize {
        let length = self.round.len() as u64;
        (if self.repeats { (tick + self.phase) % length } else { (tick + self.phase).min(length - 1) }) as usize
    }

    /// The position one tick after another.
    pub fn next(&self, position: usize) -> usize {
        match position + 1 {
            next if next < self.round.len() => next,
            _ if self.repeats => 0,
            _ => position,
        }
    }

    pub fn at(&self, tick: u64) -> Cell {
        self.round[self.position(tick)]
    }
}

impl Doors {
    fn new(spec: &level::Doors, terrain: &Terrain, ruler: &Ruler) -> Result<Self> {
        let drawn = || {
            drawing::doors(&spec.map, terrain.floor().size()).map(Arc::new).map_err(|error| error.at_key("doors.map"))
        };
        let grid = spec.decoded.clone().map_or_else(drawn, Ok)?;
        let in_ticks = |every| ticks(ruler, every, Rounding::None, caps::SPAN, format_args!("doors.every"));
        let every = spec.every.as_ref().map_or(Ok(Some(1)), |every| every.0.as_ref().map(in_ticks).transpose())?;
        Ok(Self { grid, every, clockwise: spec.spin == Spin::Clockwise })
    }

    pub fn period(&self) -> u64 {
        self.every.map_or(1, |every| 4 * every)
    }

    /// The quarter turns clockwise, from 0 to 3, that the doors have made by a tick.
    pub fn turns(&self, tick: u64) -> usize {
        let made = self.every.map_or(0, |every| tick / every % 4) as usize;
        if self.clockwise { made } else { (4 - made) % 4 }
    }

    /// Where the door on a cell points at tick 0.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.grid[way as usize].get(cell))
    }
}
