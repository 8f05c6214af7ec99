//! The twin's findings: the events of an action, the fastest plans, and the states.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::twin::{Act, Position, Reacting};
use crate::tests::puzzle::{Xy, cornered};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// From where to where. After the same events, the first tells which crate it is.
    Crate(Xy, Xy),
    Piece(usize, Xy),
    Portal(usize),
    Switch(usize),
    Token(Xy),
    Item(usize),
}

/// The actions from each position.
type Graph = FxHashMap<Position, Vec<(Act, Position)>>;

fn graph_from(start: Position, actions: impl Fn(&Position) -> Vec<(Act, Position)>) -> Graph {
    let (mut graph, mut open) = (Graph::default(), vec![start]);
    while let Some(now) = open.pop() {
        graph.entry(now).or_insert_with_key(|now| {
            let all = actions(now);
            open.extend(all.iter().map(|(_, next)| next.clone()));
            all
        });
    }
    graph
}

impl Reacting<'_> {
    /// The switches that are pressed, and the tokens and optional items that have been taken.
    fn standing(&self, now: &Position) -> Vec<Event> {
        let switches = self.parts.switches.iter().enumerate().filter(|(_, switch)| self.is_pressed(now, switch));
        let tokens: BTreeSet<Xy> = now.taken.iter().map(|&(_, (x, y))| (y, x)).collect();
        let items =
            (0..self.puzzle.items.len()).filter(|&i| self.puzzle.items[i].optional && now.body.held >> i & 1 == 1);
        let tokens = tokens.into_iter().map(|(y, x)| Event::Token((x, y)));
        switches.map(|(number, _)| Event::Switch(number)).chain(tokens).chain(items.map(Event::Item)).collect()
    }

    pub fn events(&self, now: &Position, act: &Act, next: &Position) -> Vec<Event> {
        let mut events: Vec<Event> = act.pushed.iter().map(|&(from, to)| Event::Crate(from, to)).collect();
        events.extend(act.piece.map(|number| Event::Piece(number, next.pieces[number])));
        events.extend(act.portal.map(Event::Portal));
        let before = self.standing(now);
        events.extend(self.standing(next).into_iter().filter(|event| !before.contains(event)));
        events
    }

    /// A crate is named rightly only in its first event.
    pub fn part_in(&self, event: &Event) -> String {
        match *event {
            Event::Crate((x, y), _) => format!("crate@{x},{y}"),
            Event::Piece(number, _) => self.pieces[number].name.clone(),
            Event::Portal(number) => format!("portal[{}]", self.portals[number].0),
            Event::Switch(number) => format!("switch[{number}]"),
            Event::Token((x, y)) => format!("token@{x},{y}"),
            Event::Item(number) => format!("i{number}"),
        }
    }

    /// The parts that a plan can use, but for those that the start has used already.
    pub fn avoidable_parts(&self) -> BTreeSet<String> {
        let crates = self.parts.crates.iter().map(|&cell| Event::Crate(cell, cell));
        let mut all: Vec<Event> = crates.collect();
        all.extend((0..self.pieces.len()).map(|number| Event::Piece(number, (0, 0))));
        all.extend((0..self.portals.len()).map(Event::Portal));
        all.extend((0..self.parts.switches.len()).map(Event::Switch));
        all.extend(self.parts.tokens.iter().flat_map(|table| &table.at).copied().map(Event::Token));
        all.extend((0..self.puzzle.items.len()).filter(|&i| self.puzzle.items[i].optional).map(Event::Item));
        let mut used = self.standing(&self.start().unwrap());
        used.retain(|event| !matches!(*event, Event::Switch(number) if self.parts.switches[number].does != "hold"));
        all.iter().filter(|event| !used.contains(event)).map(|event| self.part_in(event)).collect()
    }

    pub fn answer_without_using(&self, part: &str) -> Option<u64> {
        let spares_it = |now: &Position, act: &Act, next: &Position| {
            self.events(now, act, next).iter().all(|event| self.part_in(event) != part)
        };
        self.search_by(self.start()?, spares_it, |now| self.is_end(now))
    }

    /// The positions of a graph from which the level can be finished.
    fn live_in<'g>(&self, graph: &'g Graph) -> FxHashSet<&'g Position> {
        let mut before: FxHashMap<&Position, Vec<&Position>> = FxHashMap::default();
        for (now, actions) in graph {
            actions.iter().for_each(|(_, next)| before.entry(next).or_default().push(now));
        }
        let mut open: Vec<&Position> = graph.keys().filter(|now| self.is_end(now)).collect();
        let mut live = FxHashSet::default();
        while let Some(now) = open.pop() {
            live.insert(now);
            open.extend(before.remove(now).into_iter().flatten());
        }
        live
    }

    /// How many different lists the plans of so many ticks give, if each action adds its `marks`. It stops at `most`.
    pub fn count_fastest<T: Clone + Eq + Hash>(
        &self,
        ticks: u64,
        most: u64,
        marks: impl Fn(&Position, &Act, &Position) -> Vec<T>,
    ) -> u64 {
        let (start, end) = (self.start().unwrap(), self.puzzle.start.2 + ticks);
        let in_time =
            |now: &Position| self.actions(now).into_iter().filter(|(_, next)| next.body.tick <= end).collect();
        let graph = graph_from(start.clone(), in_time);
        let live = self.live_in(&graph);

        // The lists from each position on. A position waits until those after it have theirs.
        let mut lists: FxHashMap<&Position, FxHashSet<Vec<T>>> = FxHashMap::default();
        let mut open = vec![&start];
        while let Some(&now) = open.last() {
            let onward = || graph[now].iter().filter(|(_, next)| live.contains(next));
            if let Some((_, next)) = onward().find(|(_, next)| !lists.contains_key(next)) {
                open.push(next);
                continue;
            }
            let mut own: FxHashSet<Vec<T>> = self.is_end(now).then(Vec::new).into_iter().collect();
            for (act, next) in onward() {
                let first = marks(now, act, next);
                own.extend(lists[next].iter().map(|rest| [&first[..], rest].concat()));
            }
            if own.len() as u64 >= most {
                return most;
            }
            lists.insert(open.pop().unwrap(), own);
        }
        lists[&start].len() as u64
    }

    /// Puts the places of like pieces in order.
    fn with_pieces_as_a_set(&self, mut now: Position) -> Position {
        let kind = |number: usize| {
            let (own, set) = (&self.pieces[number], |cells: &[Xy]| BTreeSet::from_iter(cells.to_vec()));
            (set(&cornered(&own.at)), own.moves, own.stride, own.ticks, own.goal.as_deref().map(set))
        };
        for (one, other) in
            (0..self.pieces.len()).flat_map(|one| (one..self.pieces.len()).map(move |other| (one, other)))
        {
            if now.pieces[one] > now.pieces[other] && kind(one) == kind(other) {
                now.pieces.swap(one, other);
            }
        }
        now
    }

    /// How many states a level with no clock has, and how many of them are dead.
    pub fn census(&self) -> (u64, u64) {
        let onward = |now: &Position| {
            let actions = if self.is_end(now) { Vec::new() } else { self.actions(now) };
            actions.into_iter().map(|(act, next)| (act, next.at_tick(0))).collect()
        };
        let graph = graph_from(self.start().unwrap().at_tick(0), onward);
        let live = self.live_in(&graph);
        let state_of = |now: &Position| match self.is_end(now) {
            true => Some(Position { is_their_turn: false, ..now.clone() }),
            false => self.after_the_chasers(now).filter(|_| now.forced.is_none()),
        };
        let states: FxHashMap<Position, bool> = graph
            .keys()
            .filter_map(|now| Some((self.with_pieces_as_a_set(state_of(now)?), live.contains(now))))
            .collect();
        (states.len() as u64, states.values().filter(|&&is_live| !is_live).count() as u64)
    }
}
