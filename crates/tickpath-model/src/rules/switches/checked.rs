//! Flags, the switches that set them, and the barriers that follow them.

use std::cell::LazyCell;
use std::sync::Arc;

use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Region};
use crate::level::{self, Does, Spec, caps};
use crate::world::body::compiled::Body;
use crate::world::body::facing::Facing;
use crate::world::ground::places::Places;
use crate::world::task::Pose;

/// A bit for each flag, by its place among the names.
pub type Flags = u64;

#[derive(Clone, Default)]
pub struct Circuit {
    /// The flags' names, sorted.
    pub names: Vec<Arc<str>>,
    /// Those that are on at the start, but for those of `hold` switches.
    pub first_flags: Flags,
    pub switches: Vec<Switch>,
    pub barriers: Vec<Barrier>,
}

#[derive(Clone)]
pub struct Switch {
    pub name: Option<Arc<str>>,
    pub cells: Region,
    /// It has one bit.
    pub flag: Flags,
    pub does: Does,
    pub facing: Option<usize>,
}

#[derive(Clone)]
pub struct Barrier {
    pub cells: Region,
    pub on: Flags,
    pub off: Flags,
}

impl Switch {
    pub fn is_under(&self, pose: Pose, facings: &[Facing]) -> bool {
        self.facing.is_none_or(|named| named == pose.facing) && self.cells.meets(&facings[pose.facing].shape, pose.at)
    }
}

impl Barrier {
    pub fn is_open(&self, flags: Flags) -> bool {
        flags & self.on == self.on && flags & self.off == 0
    }
}

impl Circuit {
    pub(crate) fn new(spec: &Spec, body: &Body, places: &Places<'_>) -> Result<Self> {
        caps::count(spec.switch.len() as u64, caps::SWITCHES, "switches").at_key("switch")?;
        caps::count(spec.barrier.len() as u64, caps::BARRIERS, "barriers").at_key("barrier")?;
        let mut names: Vec<Arc<str>> = spec.switch.iter().map(|switch| switch.flag.as_str().into()).collect();
        names.sort();
        names.dedup();
        caps::count(names.len() as u64, caps::FLAGS, "flags").at_key("switch")?;

        let mut circuit = Self { names, ..Self::default() };
        for (number, table) in spec.switch.iter().enumerate() {
            circuit.switches.push(circuit.switch(table, number, body, places)?);
        }
        let held = circuit.held_flags();
        if let Some(number) = circuit.switches.iter().position(|own| own.does != Does::Hold && own.flag & held != 0) {
            let error =
                error!("the flag {:?} has a `hold` switch, so it may have no other kind", spec.switch[number].flag);
            return Err(error.at_key(format!("switch[{number}].flag")));
        }
        for (number, table) in spec.barrier.iter().enumerate() {
            circuit.barriers.push(circuit.barrier(table, number, places)?);
        }
        circuit.first_flags = circuit.flags(&spec.start.flags).at_key("start.flags")?;
        if let Some(name) = circuit.names_of(circuit.first_flags & held).next() {
            let error = error!("the flag {name:?} has a `hold` switch, so it cannot be set at the start");
            return Err(error.at_key("start.flags"));
        }
        Ok(circuit)
    }

    fn switch(&self, table: &level::Switch, number: usize, body: &Body, places: &Places<'_>) -> Result<Switch> {
        let facing = table.facing.as_ref().map(|name| places.facing(body, name)).transpose();
        Ok(Switch {
            name: table.name.as_deref().map(Arc::from),
            cells: places.at_key(&table.at, "the switch", format_args!("switch[{number}].at"))?,
            flag: self.flags(std::slice::from_ref(&table.flag))?,
            does: table.does,
            facing: facing.at_key(format_args!("switch[{number}].facing"))?,
        })
    }

    fn barrier(&self, table: &level::Barrier, number: usize, places: &Places<'_>) -> Result<Barrier> {
        let key = |field: &str| format!("barrier[{number}].{field}");
        if table.on.is_empty() && table.off.is_empty() {
            return Err(error!("the barrier names no flag").with_help("list one in `on` or `off`").at_key(key("at")));
        }
        Ok(Barrier {
            cells: places.overlapped(&table.at, "the barrier").at_key(key("at"))?,
            on: self.flags(&table.on).at_key(key("on"))?,
            off: self.flags(&table.off).at_key(key("off"))?,
        })
    }

    fn flags(&self, names: &[String]) -> Result<Flags> {
        names.iter().try_fold(0, |flags, name| match self.names.iter().position(|own| **own == **name) {
            Some(place) => Ok(flags | 1 << place),
            None => Err(error!("no switch has the flag {name:?}").suggest(name, self.names_of(Flags::MAX))),
        })
    }

    pub fn names_of(&self, flags: Flags) -> impl Iterator<Item = &str> {
        self.names.iter().enumerate().filter(move |(place, _)| flags >> place & 1 == 1).map(|(_, name)| &**name)
    }

    pub fn plates(&self) -> impl Iterator<Item = &Switch> {
        self.switches.iter().filter(|switch| switch.does == Does::Hold)
    }

    /// The flags of `hold` switches.
    pub fn held_flags(&self) -> Flags {
        self.plates().fold(0, |flags, plate| flags | plate.flag)
    }

    /// Those of them that the body in a pose, and the weights on some cells, keep on.
    pub(crate) fn pressed(&self, pose: Pose, facings: &[Facing], weights: impl FnOnce() -> Region) -> Flags {
        let weights = LazyCell::new(weights);
        let is_pressed =
            |plate: &&Switch| plate.is_under(pose, facings) || weights.meets(&plate.cells, Cell::default());
        self.plates().filter(is_pressed).fold(0, |flags, plate| flags | plate.flag)
    }

    pub fn shuts(&self, cell: Cell, flags: Flags) -> bool {
        self.barriers.iter().any(|barrier| !barrier.is_open(flags) && barrier.cells.contains(cell))
    }
}
