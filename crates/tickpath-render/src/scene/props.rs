//! The parts of a level that reacts, and how each stands after each step.

use std::sync::Arc;

use tickpath_model::grid::{Cell, Direction, Region};
use tickpath_model::level::Does;
use tickpath_model::plan::Workings;
use tickpath_model::world::{Flags, Mechanisms, Tokens, World};

use super::chasers::Pursuer;
use super::crates::{Crate, is_everywhere};
use super::holes::Pits;
use super::pieces::{Block, blocks};
use crate::list::Track;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PropKind {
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
    pub kind: PropKind,
    pub name: Option<Arc<str>>,
    pub cells: Region,
    /// The same for the parts that belong together: a portal's ends, a flag's switches and barriers, a table's tokens.
    pub group: usize,
    /// The numbers of the flags that it is wired to.
    pub flags: Vec<usize>,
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
    pub crates: Vec<Crate>,
    pub pits: Pits,
    pub blocks: Vec<Block>,
    pub pursuers: Vec<Pursuer>,
    pub crates_slide_everywhere: bool,
    pub is_all_ice: bool,
    /// Whether the chasers' turn is shown with the step before it, as a player has to see it.
    pub chasers_go_at_once: bool,
    /// The props before this one change only with the flags.
    first_toll: usize,
    noted_flags: Option<Flags>,
    noted_tokens: Option<Vec<Tokens>>,
}

impl Prop {
    fn new(kind: PropKind, cells: Region) -> Self {
        let way = Direction::East.offset();
        Self {
            kind,
            name: None,
            cells,
            group: 0,
            flags: Vec::new(),
            way,
            detail: String::new(),
            active: Track::empty(),
            follows: Follows::Nothing,
        }
    }
}

/// Ice, belts and portals.
fn of_floor(Mechanisms { floor, .. }: &Mechanisms) -> Vec<Prop> {
    let mut props = vec![Prop::new(PropKind::Ice, floor.ice.clone())];
    for (way, cells) in Direction::ALL.into_iter().zip(&floor.belts) {
        let detail = format!("to the {}", way.name());
        props.push(Prop { way: way.offset(), detail, ..Prop::new(PropKind::Belt, cells.clone()) });
    }
    for ends in floor.portals.chunk_by(|one, other| one.number == other.number) {
        for portal in ends {
            let (group, end) = (portal.number, portal.from.shifted(portal.by));
            let detail = format!("to {}", end.first().unwrap_or_default());
            props.push(Prop {
                name: portal.name.clone(),
                group,
                detail,
                ..Prop::new(PropKind::Portal, portal.from.clone())
            });
            if ends.len() == 1 {
                props.push(Prop { name: portal.name.clone(), group, ..Prop::new(PropKind::Exit, end) });
            }
        }
    }
    props
}

/// Barriers and switches. Each is in the group of its first flag.
fn of_circuit(Mechanisms { circuit, .. }: &Mechanisms) -> Vec<Prop> {
    let wired = |kind, cells: &Region, bits: Flags, follows| {
        let flags = (0..circuit.names.len()).filter(|flag| bits >> flag & 1 == 1).collect();
        Prop { group: bits.trailing_zeros() as usize, flags, follows, ..Prop::new(kind, cells.clone()) }
    };
    let mut props = Vec::new();
    for (number, barrier) in circuit.barriers.iter().enumerate() {
        let on = circuit.names_of(barrier.on).map(|name| format!("{name} on"));
        let off = circuit.names_of(barrier.off).map(|name| format!("{name} off"));
        let detail = format!("needs {}", on.chain(off).collect::<Vec<_>>().join(", "));
        let flags = barrier.on | barrier.off;
        props.push(Prop { detail, ..wired(PropKind::Barrier, &barrier.cells, flags, Follows::Barrier(number)) });
    }
    for switch in &circuit.switches {
        let kind = if switch.does == Does::Hold { PropKind::Plate } else { PropKind::Switch };
        let (name, detail) = (switch.name.clone(), circuit.names_of(switch.flag).collect());
        props.push(Prop { name, detail, ..wired(kind, &switch.cells, switch.flag, Follows::Flag(switch.flag)) });
    }
    props
}

impl Props {
    /// As they stand at the start.
    pub fn new(world: &World) -> Self {
        let mechanisms = world.mechanisms_or_none();
        let mut fixed = of_floor(mechanisms);
        fixed.extend(of_circuit(mechanisms));
        for (group, tokens) in mechanisms.tokens.iter().enumerate() {
            let on = |kind, cell: Cell, follows| Prop { group, follows, ..Prop::new(kind, cell.into()) };
            fixed.extend(tokens.tolls.cells().map(|cell| on(PropKind::Toll, cell, Follows::Toll(group, cell))));
            fixed.extend(tokens.at.cells().map(|cell| on(PropKind::Token, cell, Follows::Token(group, cell))));
        }
        fixed.push(Prop::new(PropKind::Target, mechanisms.targets.clone()));
        fixed.retain(|prop| !prop.cells.is_empty());
        let first_toll =
            fixed.partition_point(|prop| ![PropKind::Toll, PropKind::Token, PropKind::Target].contains(&prop.kind));
        let floor = world.terrain.floor();
        let mut props = Self {
            fixed,
            crates: mechanisms.crates.iter().copied().map(Crate::new).collect(),
            pits: Pits::new(&mechanisms.holes),
            blocks: blocks(&mechanisms.pieces),
            pursuers: mechanisms.chasers.all.iter().map(Pursuer::new).collect(),
            crates_slide_everywhere: is_everywhere(&mechanisms.pushing.slippery, floor),
            is_all_ice: is_everywhere(&mechanisms.floor.ice, floor),
            chasers_go_at_once: false,
            first_toll,
            noted_flags: None,
            noted_tokens: None,
        };
        props.note(0, world, &Workings::new(mechanisms, &world.body, world.start));
        props
    }

    /// Notes how things stand after a step.
    pub fn note(&mut self, step: usize, world: &World, now: &Workings<'_>) {
        self.note_fixed(step, world.mechanisms_or_none(), now);
        if !now.pushed.is_empty() {
            self.crates.iter_mut().zip(&now.crates).for_each(|(own, &cell)| own.note(step, cell, now));
        }
        self.pits.note(step, &now.holes);
        if let Some(number) = now.shifted {
            self.blocks[number].at.note(step as u64, now.pieces[number].at);
        }
        self.pursuers.iter_mut().zip(&now.chasers.all).for_each(|(own, chaser)| own.note(step, chaser.at, world));
    }

    fn note_fixed(&mut self, step: usize, mechanisms: &Mechanisms, now: &Workings<'_>) {
        let has_same_flags = self.noted_flags.replace(now.flags) == Some(now.flags);
        let are_alike = |(one, other): (&Tokens, &Tokens)| one.at == other.at && one.tolls == other.tolls;
        let has_same_tokens =
            self.noted_tokens.as_ref().is_some_and(|noted| noted.iter().zip(&now.tokens).all(are_alike));
        if !has_same_tokens {
            self.noted_tokens = Some(now.tokens.clone());
        }
        let first = if has_same_flags { self.first_toll } else { 0 };
        let end = if has_same_tokens { self.first_toll } else { self.fixed.len() };
        for prop in &mut self.fixed[first..end] {
            let is_active = match prop.follows {
                Follows::Nothing => true,
                Follows::Flag(flag) => now.flags & flag != 0,
                Follows::Barrier(number) => !mechanisms.circuit.barriers[number].is_open(now.flags),
                Follows::Token(table, cell) => now.tokens[table].at.contains(cell),
                Follows::Toll(table, cell) => now.tokens[table].tolls.contains(cell),
            };
            prop.active.note(step as u64, is_active);
        }
    }

    pub fn is_target(&self, cell: Cell) -> bool {
        self.fixed.last().is_some_and(|prop| prop.kind == PropKind::Target && prop.cells.contains(cell))
    }
}
