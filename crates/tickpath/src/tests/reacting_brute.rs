//! The rules of levels that react, followed to the letter and one step at a time, on top of those in `brute.rs`.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashSet;

use super::brute::{Brute, State};
use super::puzzle::{OwnMove, Parts, Portal, Puzzle, Switch, WAYS, Xy, shifted};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub body: State,
    /// The move that is forced: its name, shift, ticks and further cells.
    forced: Option<(&'static str, Xy, u64, Vec<Xy>)>,
    flags: BTreeSet<usize>,
    crates: BTreeSet<Xy>,
    /// Each with the number of its table.
    taken: BTreeSet<(usize, Xy)>,
    paid: BTreeSet<Xy>,
}

pub struct Reacting<'a> {
    pub brute: Brute<'a>,
    parts: Parts,
    /// With those that `back` adds.
    portals: Vec<Portal>,
}

impl<'a> Reacting<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let parts = puzzle.parts.clone().unwrap_or_default();
        let back =
            |own: &Portal| Portal { from: shifted(&own.from, own.by), by: (-own.by.0, -own.by.1), ..own.clone() };
        let portals =
            parts.portals.iter().cloned().chain(parts.portals.iter().filter(|own| own.back).map(back)).collect();
        Self { brute: Brute::new(puzzle), parts, portals }
    }

    /// There is none if the body or a crate starts under a shut barrier.
    pub fn start(&self) -> Option<Position> {
        let body = self.brute.start()?;
        let (flags, crates) =
            (self.parts.first_flags.iter().copied().collect(), self.parts.crates.iter().copied().collect());
        self.arrive(Position { body, forced: None, flags, crates, taken: BTreeSet::new(), paid: BTreeSet::new() }, None)
    }

    fn is_wholly_on(&self, body: State, cells: &[Xy]) -> bool {
        self.brute.covered(body).iter().all(|cell| cells.contains(cell))
    }

    fn presses(&self, body: State, switch: &Switch) -> bool {
        switch.facing.is_none_or(|facing| facing == body.facing)
            && self.brute.covered(body).iter().any(|cell| switch.at.contains(cell))
    }

    fn is_shut(&self, now: &Position, cell: Xy) -> bool {
        let mut here = self.parts.barriers.iter().filter(|barrier| barrier.at.contains(&cell));
        here.any(|own| {
            !own.on.iter().all(|flag| now.flags.contains(flag)) || own.off.iter().any(|flag| now.flags.contains(flag))
        })
    }

    fn unpaid_table(&self, now: &Position, cell: Xy) -> Option<usize> {
        self.parts.tokens.iter().position(|own| own.pays.contains(&cell) && !now.paid.contains(&cell))
    }

    fn is_solid(&self, now: &Position, cell: Xy) -> bool {
        !self.brute.is_passable(cell, now.body.held)
            || self.is_shut(now, cell)
            || self.unpaid_table(now, cell).is_some()
            || now.crates.contains(&cell)
    }

    /// The position with the move's tolls paid and its crates pushed, unless it is blocked.
    fn make_way(&self, now: &Position, own: &OwnMove, is_own: bool) -> Option<Position> {
        let moved = State { at: shifted(&[own.by], now.body.at)[0], facing: own.to, ..now.body };
        let (before, after) = (self.brute.covered(now.body), self.brute.covered(moved));
        let needed: BTreeSet<Xy> = after
            .iter()
            .copied()
            .chain(shifted(&own.clear, now.body.at))
            .filter(|cell| !before.contains(cell))
            .collect();
        let mut next = now.clone();
        for cell in needed.into_iter().filter(|&cell| self.is_solid(now, cell)) {
            if !is_own || !self.brute.is_passable(cell, now.body.held) || self.is_shut(now, cell) {
                return None;
            }
            if let Some(table) = self.unpaid_table(now, cell) {
                next.paid.insert(cell);
                let tokens = &self.parts.tokens[table];
                let spent = tokens.pays.iter().filter(|toll| next.paid.contains(toll)).count();
                (spent <= tokens.held + now.taken.iter().filter(|(own, _)| *own == table).count()).then_some(())?;
            } else {
                let beyond = shifted(&[own.by], cell)[0];
                let is_push = own.from == own.to && WAYS.contains(&own.by) && after.contains(&cell);
                (is_push && !self.is_solid(now, beyond) && !after.contains(&beyond)).then_some(())?;
                next.crates.remove(&cell);
                next.crates.insert(beyond);
            }
        }
        (!self.brute.avoids(moved)).then_some(next)
    }

    fn after_move(&self, now: &Position, name: &str, own: &OwnMove) -> Option<Position> {
        let mut next = self.make_way(now, own, !["slide", "ride", "jump"].contains(&name))?;
        next.body = self.brute.take(self.brute.after_move(now.body, own, name == "jump")?);
        for switch in self
            .parts
            .switches
            .iter()
            .filter(|switch| self.presses(next.body, switch) && !self.presses(now.body, switch))
        {
            let was_on = next.flags.remove(&switch.flag);
            next.flags.extend((switch.does == "on" || (switch.does == "toggle" && !was_on)).then_some(switch.flag));
        }
        self.arrive(next, (name != "jump").then_some((now.body, own)))
    }

    /// Ends an action. `last` is the state before it and its move, unless it was none or a jump.
    fn arrive(&self, mut now: Position, last: Option<(State, &OwnMove)>) -> Option<Position> {
        let (body, covered) = (now.body, self.brute.covered(now.body));
        for (table, tokens) in self.parts.tokens.iter().enumerate() {
            now.taken.extend(tokens.at.iter().filter(|cell| covered.contains(cell)).map(|&cell| (table, cell)));
        }
        let plates = || self.parts.switches.iter().filter(|switch| switch.does == "hold");
        now.flags.retain(|&flag| plates().all(|plate| plate.flag != flag));
        let is_held =
            |plate: &&Switch| self.presses(body, plate) || plate.at.iter().any(|cell| now.crates.contains(cell));
        now.flags.extend(plates().filter(is_held).map(|plate| plate.flag).collect::<Vec<_>>());
        if covered.iter().chain(&now.crates).any(|&cell| self.is_shut(&now, cell)) {
            return None;
        }

        let belt = (0..4).find(|&way| self.is_wholly_on(body, &self.parts.belts[way]));
        let ride = belt.map(|way| ("ride", WAYS[way], self.parts.ride_ticks, Vec::new()));
        let glide =
            last.filter(|(_, own)| own.from == own.to && own.by != (0, 0) && self.is_wholly_on(body, &self.parts.ice));
        let slide = glide.map(|(_, own)| ("slide", own.by, self.parts.slide_ticks, own.clear.clone()));
        let is_entered = |own: &&Portal| {
            self.is_wholly_on(body, &own.from) && last.is_some_and(|(before, _)| !self.is_wholly_on(before, &own.from))
        };
        let jump = self
            .portals
            .iter()
            .filter(|own| own.forced)
            .find(is_entered)
            .map(|own| ("jump", own.by, own.ticks, Vec::new()));
        now.forced = ride
            .or(slide)
            .or(jump)
            .filter(|(_, by, ticks, clear)| self.make_way(&now, &shift(body, *by, *ticks, clear), false).is_some());
        Some(now)
    }

    pub fn successors(&self, now: &Position) -> Vec<Position> {
        if let Some((name, by, ticks, clear)) = &now.forced {
            return self.after_move(now, name, &shift(now.body, *by, *ticks, clear)).into_iter().collect();
        }
        let pauses = self
            .brute
            .pauses(now.body)
            .into_iter()
            .map(|(_, _, body)| self.arrive(Position { body, ..now.clone() }, None));
        let moves = self
            .brute
            .moves
            .iter()
            .filter(|(_, own)| own.from == now.body.facing)
            .map(|(name, own)| self.after_move(now, name, own));
        let lifts = self.portals.iter().filter(|own| !own.forced && self.is_wholly_on(now.body, &own.from));
        let jumps = lifts.map(|own| self.after_move(now, "jump", &shift(now.body, own.by, own.ticks, &[])));
        pauses.chain(moves).chain(jumps).flatten().collect()
    }

    pub fn is_end(&self, now: &Position) -> bool {
        now.forced.is_none()
            && self.parts.targets.iter().all(|cell| now.crates.contains(cell))
            && self.brute.is_end(now.body)
    }

    /// Visits every position in the order of its ticks, until `is_enough`, and gives the ticks until then.
    pub fn search(&self, start: Position, mut is_enough: impl FnMut(&Position) -> bool) -> Option<u64> {
        let ((settles, period), begins) = (self.brute.rhythm(), start.body.tick);
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse(start)]), FxHashSet::default());
        while let Some(Reverse(now)) = queue.pop() {
            let tick = now.body.tick.checked_sub(settles).map_or(now.body.tick, |since| settles + since % period);
            if seen.insert(now.at_tick(tick)) {
                if is_enough(&now) {
                    return Some(now.body.tick - begins);
                }
                queue.extend(self.successors(&now).into_iter().map(Reverse));
            }
        }
        None
    }

    pub fn answer(&self) -> Option<u64> {
        self.search(self.start()?, |now| self.is_end(now))
    }
}

impl Position {
    pub fn at_tick(&self, tick: u64) -> Self {
        Self { body: State { tick, ..self.body }, ..self.clone() }
    }
}

fn shift(body: State, by: Xy, ticks: u64, clear: &[Xy]) -> OwnMove {
    OwnMove { from: body.facing, to: body.facing, by, ticks, clear: clear.into() }
}
