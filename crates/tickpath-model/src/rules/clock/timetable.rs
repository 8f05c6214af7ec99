//! Gates, guards and doors: what each does at a given tick.

use std::sync::Arc;

use super::gate::{Gate, Hazard, NEVER};
use super::guard::{Guard, guards};
use super::sight::add_views;
use crate::drawing;
use crate::error::{AtKey, Result};
use crate::grid::{Cell, Direction, Region, Union, lcm};
use crate::level::{self, DoorGrid, Spec, Spin, caps};
use crate::world::ground::places::Places;
use crate::world::ground::scale::{Rounding, Ruler};
use crate::world::ground::terrain::Terrain;

#[derive(Clone, Default)]
pub struct Clock {
    pub gates: Arc<[Gate]>,
    pub guards: Arc<[Guard]>,
    pub doors: Option<Doors>,
}

#[derive(Clone)]
pub struct Doors {
    pub grid: Arc<DoorGrid>,
    pub every: Option<u64>,
    pub clockwise: bool,
}

impl Clock {
    pub(crate) fn new(spec: &Spec, places: &Places<'_>, terrain: &Terrain) -> Result<Self> {
        caps::count(spec.gate.len() as u64, caps::GATES, "gates").at_key("gate")?;
        caps::count(spec.guard.len() as u64, caps::GUARDS, "guards").at_key("guard")?;
        let doors = spec.doors.as_ref().map(|doors| Doors::new(doors, terrain, &places.ruler)).transpose()?;
        if spec.gate.is_empty() && spec.guard.is_empty() {
            return Ok(Self { doors, ..Self::default() });
        }
        let guards = guards(&spec.guard, places, terrain)?.into();
        let mut runs = 0;
        let mut gates = Vec::new();
        for (number, table) in spec.gate.iter().enumerate() {
            let gate = Gate::new(table, places, number)?;
            runs += gate.cells.runs().len() as u64;
            caps::count(runs, caps::GATE_RUNS, "rows under gates").at_key("gate")?;
            gates.push(gate);
        }
        Self { gates: gates.into(), guards, doors }.seeing(terrain)
    }

    /// The clock with what its guards see among these walls.
    pub fn seeing(&self, terrain: &Terrain) -> Result<Self> {
        if !self.has_sight() {
            return Ok(self.clone());
        }
        let mut gates = self.own_gates().cloned().collect();
        add_views(&mut gates, &self.guards, terrain.floor())?;
        Ok(Self { gates: gates.into(), ..self.clone() })
    }

    pub fn has_sight(&self) -> bool {
        self.guards.iter().any(|guard| guard.eyes.is_some())
    }

    /// The gates that the level lists, without those that stand for what guards see.
    pub fn own_gates(&self) -> impl Iterator<Item = &Gate> {
        self.gates.iter().filter(|gate| matches!(gate.owner, Hazard::Gate(_)))
    }

    /// The clock with only some of its gates and guards. What a guard sees goes with the guard.
    pub fn keeping(&self, stays: impl Fn(Hazard) -> bool) -> Self {
        Self {
            gates: self.gates.iter().filter(|gate| stays(gate.owner)).cloned().collect(),
            guards: self.guards.iter().filter(|guard| stays(Hazard::Guard(guard.number))).cloned().collect(),
            doors: self.doors.clone(),
        }
    }

    /// Whether anything can close a cell. If not, waiting is always safe.
    pub fn has_hazards(&self) -> bool {
        !self.gates.is_empty() || !self.guards.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.rules().is_empty()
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
        let stops = walking.map(|guard| (guard.length() - 1).saturating_sub(guard.phase));
        stops.chain(self.gates.iter().map(|gate| gate.since)).max().unwrap_or(0)
    }

    /// The tick from which the clock only repeats.
    pub fn settles(&self) -> u64 {
        self.one_off_changes().fold(self.walks_end(), u64::max)
    }

    /// The cells that are closed at every tick from this one on, each by one gate or guard.
    pub fn closed_for_good(&self, tick: u64) -> Region {
        let gates = self.gates.iter().filter(|gate| gate.is_shut_from(tick));
        let parked = self.guards.iter().filter(|guard| guard.is_parked_from(tick));
        let parked: Region = parked.map(|guard| guard.at(tick)).collect();
        Union::of(gates.map(|gate| &gate.cells).chain([&parked]))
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

    /// The clock whose tick 0 is this tick. That must be a whole number of the doors' periods.
    pub fn advanced(&self, ticks: u64) -> Self {
        let gate =
            |own: &Gate| Gate { phase: own.phase + ticks, since: own.since.saturating_sub(ticks), ..own.clone() };
        let guard = |own: &Guard| Guard { phase: own.phase + ticks, ..own.clone() };
        let (gates, guards) = (self.gates.iter().map(gate).collect(), self.guards.iter().map(guard).collect());
        Self { gates, guards, doors: self.doors.clone() }
    }

    /// What closes a cell at a tick, if anything does.
    pub fn closer(&self, cell: Cell, tick: u64) -> Option<&'static str> {
        let gate = self.gates.iter().find(|gate| gate.cells.contains(cell) && gate.is_shut(tick));
        let by_gate = gate.map(|gate| if gate.is_sight() { "a guard's eyes" } else { "a shut gate" });
        by_gate.or(self.guards.iter().any(|guard| guard.at(tick) == cell).then_some("a guard"))
    }
}

impl Doors {
    fn new(spec: &level::Doors, terrain: &Terrain, ruler: &Ruler) -> Result<Self> {
        let grid = match &spec.decoded {
            Some(grid) => grid.clone(),
            None => Arc::new(drawing::doors(&spec.map, terrain.floor().size()).at_key("doors.map")?),
        };
        let every = match spec.every.as_ref().map(|every| &every.0) {
            None => Some(1),
            // The level says that they never turn.
            Some(None) => None,
            Some(Some(time)) => {
                Some(ruler.time_within(time, Rounding::None, caps::SPAN, format_args!("doors.every"))?)
            }
        };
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
