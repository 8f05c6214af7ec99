//! The rules of levels that react, followed to the letter and one step at a time, on top of those in `brute.rs`.
//! Those for crates, pieces and chasers are in `things.rs`.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashSet;

use crate::tests::brute::{Brute, State};
use crate::tests::puzzle::{OwnMove, Parts, Piece, Portal, Puzzle, Switch, WAYS, Xy, corner, plus, shifted};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub body: State,
    /// The move that is forced: its name, shift, ticks and further cells.
    pub forced: Option<(&'static str, Xy, u64, Vec<Xy>)>,
    pub flags: BTreeSet<usize>,
    pub crates: BTreeSet<Xy>,
    /// Each with the number of its table.
    pub taken: BTreeSet<(usize, Xy)>,
    pub paid: BTreeSet<Xy>,
    pub crumbled: BTreeSet<Xy>,
    pub filled: BTreeSet<Xy>,
    /// The top-left cell of each one's box.
    pub pieces: Vec<Xy>,
    pub chasers: Vec<Xy>,
    /// Whether the chasers take a turn before the next action.
    pub is_their_turn: bool,
}

/// What an action does that the positions before and after it do not show.
#[derive(Clone, Debug, Default)]
pub struct Act {
    pub name: String,
    pub item: Option<usize>,
    pub piece: Option<usize>,
    /// Its place in `Reacting::portals`.
    pub portal: Option<usize>,
    /// Where each pushed crate was and where it ends, in reading order.
    pub pushed: Vec<(Xy, Xy)>,
}

impl Act {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

pub struct Reacting<'a> {
    pub puzzle: &'a Puzzle,
    pub brute: Brute<'a>,
    pub parts: Parts,
    /// With those that `back` adds, and each with the number of its table.
    pub portals: Vec<(usize, Portal)>,
    /// With one for each cell of those that have `each`.
    pub pieces: Vec<Piece>,
}

impl<'a> Reacting<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut parts = puzzle.parts.clone().unwrap_or_default();
        parts.crumbling.retain(|&cell| puzzle.cost(cell) > 0);
        let mut portals: Vec<_> = parts.portals.iter().cloned().enumerate().collect();
        for (table, own) in parts.portals.iter().enumerate().filter(|(_, own)| own.back) {
            portals
                .push((table, Portal { from: shifted(&own.from, own.by), by: (-own.by.0, -own.by.1), ..own.clone() }));
        }
        let pieces = parts.pieces.iter().flat_map(one_by_one).collect();
        Self { puzzle, brute: Brute::new(puzzle), parts, portals, pieces }
    }

    /// There is none if anything starts under a shut barrier.
    pub fn start(&self) -> Option<Position> {
        let start = Position {
            body: self.brute.start()?,
            forced: None,
            flags: self.parts.first_flags.iter().copied().collect(),
            crates: self.parts.crates.iter().copied().collect(),
            taken: BTreeSet::new(),
            paid: BTreeSet::new(),
            crumbled: BTreeSet::new(),
            filled: BTreeSet::new(),
            pieces: self.pieces.iter().map(|piece| corner(&piece.at)).collect(),
            chasers: self.parts.chasers.iter().map(|chaser| chaser.at).collect(),
            is_their_turn: false,
        };
        let start = Position { is_their_turn: false, ..self.arrive(start, None)? };
        start.chasers.iter().all(|&cell| !self.is_shut(&start, cell)).then_some(start)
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

    pub fn is_pressed(&self, now: &Position, switch: &Switch) -> bool {
        self.presses(now.body, switch)
            || switch.does == "hold" && switch.at.iter().any(|&cell| self.holds_a_thing(now, cell))
    }

    pub fn is_solid(&self, now: &Position, cell: Xy) -> bool {
        !self.brute.is_passable(cell, now.body.held)
            || self.is_shut(now, cell)
            || self.unpaid_table(now, cell).is_some()
            || self.holds_a_thing(now, cell)
    }

    pub fn is_hole(&self, now: &Position, cell: Xy) -> bool {
        (self.puzzle.holes.contains(&cell) || now.crumbled.contains(&cell)) && !now.filled.contains(&cell)
    }

    /// The cells that a move enters or sweeps.
    fn needed(&self, body: State, own: &OwnMove) -> BTreeSet<Xy> {
        let before = self.brute.covered(body);
        let after = self.brute.covered(State { at: plus(body.at, own.by), facing: own.to, ..body });
        after.into_iter().chain(shifted(&own.clear, body.at)).filter(|cell| !before.contains(cell)).collect()
    }

    /// The position with the move's tolls paid, its crates pushed and its cells crumbled, unless it is blocked.
    fn make_way(&self, now: &Position, name: &str, own: &OwnMove) -> Option<(Act, Position)> {
        let is_own = !["slide", "ride", "jump"].contains(&name);
        let moved = State { at: plus(now.body.at, own.by), facing: own.to, ..now.body };
        if self.brute.avoids(moved) || self.brute.meets_a_fence(now.body, own, name == "jump") {
            return None;
        }
        let (before, after) = (self.brute.covered(now.body), self.brute.covered(moved));
        let (mut act, mut next) = (Act::named(name), now.clone());
        next.crumbled.extend(before.iter().filter(|cell| !after.contains(cell) && self.parts.crumbling.contains(cell)));
        if is_own && own.from == own.to && WAYS.contains(&own.by) {
            act.pushed = self.push(now, &mut next, &after, own.by)?;
        }
        let is_pushed = |cell: Xy| act.pushed.iter().any(|&(from, _)| from == cell);
        for cell in self.needed(now.body, own).into_iter().filter(|&cell| self.is_solid(now, cell) && !is_pushed(cell))
        {
            if !is_own || !self.brute.is_passable(cell, now.body.held) || self.is_shut(now, cell) {
                return None;
            }
            let table = self.unpaid_table(now, cell)?;
            next.paid.insert(cell);
            let tokens = &self.parts.tokens[table];
            let spent = tokens.pays.iter().filter(|toll| next.paid.contains(toll)).count();
            (spent <= tokens.held + now.taken.iter().filter(|(own, _)| *own == table).count()).then_some(())?;
        }
        Some((act, next))
    }

    fn after_move(&self, now: &Position, name: &str, own: &OwnMove) -> Option<(Act, Position)> {
        let (mut act, mut next) = self.make_way(now, name, own)?;
        next.body = self.brute.take(self.brute.after_move_but_for_holes(now.body, own, name == "jump")?);
        if self.brute.covered(next.body).into_iter().any(|cell| self.is_hole(&next, cell))
            || now.chasers.iter().any(|chaser| self.needed(now.body, own).contains(chaser))
        {
            return None;
        }
        for switch in self
            .parts
            .switches
            .iter()
            .filter(|switch| self.presses(next.body, switch) && !self.presses(now.body, switch))
        {
            let was_on = next.flags.remove(&switch.flag);
            next.flags.extend((switch.does == "on" || (switch.does == "toggle" && !was_on)).then_some(switch.flag));
        }
        if name == "jump" {
            act.portal = self.portals.iter().position(|(_, portal)| self.is_wholly_on(now.body, &portal.from));
        }
        Some((act, self.arrive(next, (name != "jump").then_some((now.body, own)))?))
    }

    /// Ends an action. `last` is the state before it and its move, unless it was none or a jump.
    fn arrive(&self, mut now: Position, last: Option<(State, &OwnMove)>) -> Option<Position> {
        let (body, covered) = (now.body, self.brute.covered(now.body));
        for (table, tokens) in self.parts.tokens.iter().enumerate() {
            now.taken.extend(tokens.at.iter().filter(|cell| covered.contains(cell)).map(|&cell| (table, cell)));
        }
        let plates = || self.parts.switches.iter().filter(|switch| switch.does == "hold");
        now.flags.retain(|&flag| plates().all(|plate| plate.flag != flag));
        let held: Vec<usize> = plates().filter(|plate| self.is_pressed(&now, plate)).map(|plate| plate.flag).collect();
        now.flags.extend(held);
        let is_crushed =
            |&cell: &Xy| self.is_shut(&now, cell) && (covered.contains(&cell) || self.holds_a_thing(&now, cell));
        if self.parts.barriers.iter().flat_map(|barrier| &barrier.at).any(is_crushed) {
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
            .map(|(_, own)| own)
            .filter(|own| own.forced)
            .find(is_entered)
            .map(|own| ("jump", own.by, own.ticks, Vec::new()));
        now.forced = ride
            .or(slide)
            .or(jump)
            .filter(|(name, by, ticks, clear)| self.make_way(&now, name, &shift(body, *by, *ticks, clear)).is_some());
        now.is_their_turn = now.forced.is_none() && !now.chasers.is_empty();
        Some(now)
    }

    /// Each legal action, and the position after it.
    pub fn actions(&self, now: &Position) -> Vec<(Act, Position)> {
        if let Some((name, by, ticks, clear)) = &now.forced {
            return self.after_move(now, name, &shift(now.body, *by, *ticks, clear)).into_iter().collect();
        }
        let Some(now) = &self.after_the_chasers(now) else { return Vec::new() };
        let pauses = self.brute.pauses(now.body).into_iter();
        let pauses =
            pauses.map(|(name, item, body)| (Act { item, ..Act::named(name) }, Position { body, ..now.clone() }));
        let stays = pauses.chain(self.shifts(now)).map(|(act, next)| Some((act, self.arrive(next, None)?)));
        let moves = self
            .brute
            .moves
            .iter()
            .filter(|(_, own)| own.from == now.body.facing)
            .map(|(name, own)| self.after_move(now, name, own));
        let lifts = self.portals.iter().filter(|(_, own)| !own.forced && self.is_wholly_on(now.body, &own.from));
        let jumps = lifts.map(|(_, own)| self.after_move(now, "jump", &shift(now.body, own.by, own.ticks, &[])));
        stays.chain(moves).chain(jumps).flatten().collect()
    }

    pub fn is_end(&self, now: &Position) -> bool {
        let is_home = |(number, piece): (usize, &Piece)| {
            let cells = || self.piece_cells(number, now.pieces[number]);
            piece.goal.as_ref().is_none_or(|goal| cells().iter().all(|cell| goal.contains(cell)))
        };
        let is_spent = |cell: &Xy| now.crumbled.contains(cell) || self.brute.covered(now.body).contains(cell);
        now.forced.is_none()
            && self.parts.targets.iter().all(|cell| now.crates.contains(cell))
            && self.pieces.iter().enumerate().all(is_home)
            && (!self.parts.must_crumble || self.parts.crumbling.iter().all(is_spent))
            && self.brute.is_end(now.body)
    }

    /// Visits every position in the order of its ticks, until `is_enough`, and gives the ticks until then.
    pub fn search(&self, start: Position, is_enough: impl FnMut(&Position) -> bool) -> Option<u64> {
        self.search_by(start, |_, _, _| true, is_enough)
    }

    /// The same, by those actions alone that are allowed.
    pub fn search_by(
        &self,
        start: Position,
        is_allowed: impl Fn(&Position, &Act, &Position) -> bool,
        mut is_enough: impl FnMut(&Position) -> bool,
    ) -> Option<u64> {
        let ((settles, period), begins) = (self.brute.rhythm(), start.body.tick);
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse(start)]), FxHashSet::default());
        while let Some(Reverse(now)) = queue.pop() {
            let tick = now.body.tick.checked_sub(settles).map_or(now.body.tick, |since| settles + since % period);
            if seen.insert(now.at_tick(tick)) {
                if is_enough(&now) {
                    return Some(now.body.tick - begins);
                }
                let allowed = self.actions(&now).into_iter().filter(|(act, next)| is_allowed(&now, act, next));
                queue.extend(allowed.map(|(_, next)| Reverse(next)));
            }
        }
        None
    }

    /// It looks no further than it must.
    pub fn has_answer(&self, ticks: u64) -> bool {
        let is_enough = |now: &Position| self.is_end(now) || now.body.tick > self.puzzle.start.2 + ticks;
        self.start().and_then(|start| self.search(start, is_enough)) == Some(ticks)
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

pub fn one_by_one(piece: &Piece) -> Vec<Piece> {
    let single = |&(x, y): &Xy| Piece {
        name: format!("{}@{x},{y}", piece.name),
        at: vec![(x, y)],
        each: false,
        ..piece.clone()
    };
    if piece.each { piece.at.iter().map(single).collect() } else { vec![piece.clone()] }
}

pub fn shift(body: State, by: Xy, ticks: u64, clear: &[Xy]) -> OwnMove {
    OwnMove { from: body.facing, to: body.facing, by, ticks, clear: clear.into() }
}
