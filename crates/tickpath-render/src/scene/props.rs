//! The parts of a level that reacts, and how each stands after each step.

use tickpath_model::grid::{Cell, Direction, Region};
use tickpath_model::level::Does;
use tickpath_model::plan::Workings;
use tickpath_model::world::{Flags, Mechanisms, World};

use crate::list::Track;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ice,
    Belt,
    Portal,
    Exit,
    Switch,
    Plate,
    Barrier,
    Token,
    Toll,
    Target,
}

pub struct Prop {
    pub kind: Kind,
    pub cells: Region,
    /// The same for the parts that belong together: a portal's ends, a flag's switches and barriers, a table's tokens.
    pub group: usize,
    /// That of a belt.
    pub way: Cell,
    /// What else there is to say of it, such as the name of a flag.
    pub detail: String,
    /// By the step: whether a switch's flag is on, a barrier is shut, a token lies there or a toll is unpaid.
    pub active: Track<bool>,
    follows: Follows,
}

#[derive(Clone, Copy)]
enum Follows {
    Nothing,
    Flag(Flags),
    Barrier(usize),
    Token(usize, Cell),
    Toll(usize, Cell),
}

pub struct Props {
    pub fixed: Vec<Prop>,
    /// Where each crate is, by the step.
    pub crates: Vec<Track<Cell>>,
    /// The props before this one change only with the flags.
    first_toll: usize,
    noted_flags: Option<Flags>,
}

impl Props {
    /// As they stand at the start.
    pub fn new(world: &World) -> Self {
        let mechanisms = world.mechanisms_or_none();
        let Mechanisms { floor, circuit, .. } = mechanisms;
        let mut fixed = Vec::new();
        let mut add = |kind, cells: &Region, group, way, detail: String, follows| {
            if !cells.is_empty() {
                fixed.push(Prop { kind, cells: cells.clone(), group, way, detail, active: Track::empty(), follows });
            }
        };
        let (east, none) = (Direction::East.offset(), String::new);
        add(Kind::Ice, &floor.ice, 0, east, none(), Follows::Nothing);
        for (way, cells) in Direction::ALL.into_iter().zip(&floor.belts) {
            add(Kind::Belt, cells, 0, way.offset(), format!("to the {}", way.name()), Follows::Nothing);
        }
        for ends in floor.portals.chunk_by(|one, other| one.number == other.number) {
            for portal in ends {
                let end = portal.from.shifted(portal.by);
                let detail = format!("to {}", end.first().unwrap_or_default());
                add(Kind::Portal, &portal.from, portal.number, east, detail, Follows::Nothing);
                if ends.len() == 1 {
                    add(Kind::Exit, &end, portal.number, east, none(), Follows::Nothing);
                }
            }
        }
        let names = |flags: Flags| circuit.names_of(flags).collect::<Vec<_>>().join(", ");
        for (number, barrier) in circuit.barriers.iter().enumerate() {
            let flags = barrier.on | barrier.off;
            add(
                Kind::Barrier,
                &barrier.cells,
                flags.trailing_zeros() as usize,
                east,
                names(flags),
                Follows::Barrier(number),
            );
        }
        for switch in &circuit.switches {
            let kind = if switch.does == Does::Hold { Kind::Plate } else { Kind::Switch };
            add(
                kind,
                &switch.cells,
                switch.flag.trailing_zeros() as usize,
                east,
                names(switch.flag),
                Follows::Flag(switch.flag),
            );
        }
        for (table, tokens) in mechanisms.tokens.iter().enumerate() {
            tokens
                .tolls
                .cells()
                .for_each(|cell| add(Kind::Toll, &cell.into(), table, east, none(), Follows::Toll(table, cell)));
            tokens
                .at
                .cells()
                .for_each(|cell| add(Kind::Token, &cell.into(), table, east, none(), Follows::Token(table, cell)));
        }
        add(Kind::Target, &mechanisms.targets, 0, east, none(), Follows::Nothing);
        let first_toll = fixed.partition_point(|prop| ![Kind::Toll, Kind::Token, Kind::Target].contains(&prop.kind));
        let crates = mechanisms.crates.iter().map(|_| Track::empty()).collect();
        let mut props = Self { fixed, crates, first_toll, noted_flags: None };
        props.note(0, mechanisms, &Workings::new(mechanisms, &world.body.facings, world.start));
        props
    }

    /// Notes how things stand after a step.
    pub fn note(&mut self, step: usize, mechanisms: &Mechanisms, now: &Workings<'_>) {
        let has_same_flags = self.noted_flags.replace(now.flags) == Some(now.flags);
        for prop in &mut self.fixed[if has_same_flags { self.first_toll } else { 0 }..] {
            let is_active = match prop.follows {
                Follows::Nothing => true,
                Follows::Flag(flag) => now.flags & flag != 0,
                Follows::Barrier(number) => !mechanisms.circuit.barriers[number].is_open(now.flags),
                Follows::Token(table, cell) => now.tokens[table].at.contains(cell),
                Follows::Toll(table, cell) => now.tokens[table].tolls.contains(cell),
            };
            prop.active.note(step as u64, is_active);
        }
        self.crates.iter_mut().zip(&now.crates).for_each(|(track, &cell)| track.note(step as u64, cell));
    }

    pub fn crates_after(&self, step: usize) -> impl Iterator<Item = Cell> {
        self.crates.iter().map(move |track| track.at(step as u64))
    }

    pub fn is_target(&self, cell: Cell) -> bool {
        self.fixed.last().is_some_and(|prop| prop.kind == Kind::Target && prop.cells.contains(cell))
    }
}
