//! The rules, followed to the letter and one tick at a time. This shares nothing with the library.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::puzzle::{Cover, Guard, OwnMove, Puzzle, Xy, Zone, plus, shifted};
use super::{geometry, sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub tick: u64,
    pub at: Xy,
    pub facing: usize,
    pub held: u64,
    pub run: Run,
}

/// With ramps: the direction of the latest action, if that was a move of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Run {
    None,
    GoesOn(Xy),
    Ended(Xy),
}

pub struct Brute<'a> {
    puzzle: &'a Puzzle,
    pub moves: Vec<(String, OwnMove)>,
    shapes: Vec<Vec<Xy>>,
    /// Each guard's positions.
    rounds: Vec<Vec<Xy>>,
}

fn walk(from: Xy, to: Xy) -> Vec<Xy> {
    let steps = (to.0 - from.0).abs() + (to.1 - from.1).abs();
    (1..=steps.max(1)).map(|i| (from.0 + i * (to.0 - from.0).signum(), from.1 + i * (to.1 - from.1).signum())).collect()
}

pub fn round(guard: &Guard) -> Vec<Xy> {
    let mut cells = vec![guard.route[0]];
    guard.route.windows(2).for_each(|leg| cells.extend(walk(leg[0], leg[1])));
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    match guard.repeat {
        "bounce" => cells.extend(cells.clone().into_iter().skip(1).rev().skip(1)),
        "loop" if cells.len() > 1 => {
            cells.extend(if first == last { Vec::new() } else { walk(last, first) });
            cells.pop();
        }
        _ => {}
    }
    cells
}

impl<'a> Brute<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let shapes = (0..4).map(|facing| puzzle.shape(facing)).collect();
        Self { puzzle, moves: geometry::moves(puzzle), shapes, rounds: puzzle.guards.iter().map(round).collect() }
    }

    fn guard_at(&self, guard: usize, tick: u64) -> Xy {
        let (own, round) = (&self.puzzle.guards[guard], &self.rounds[guard]);
        let position = ((tick + own.phase) / own.pace) as usize;
        round[if own.repeat == "once" { position.min(round.len() - 1) } else { position % round.len() }]
    }

    fn is_open(&self, cell: Xy, tick: u64) -> bool {
        let is_shut = self.puzzle.gates.iter().filter(|gate| gate.at.contains(&cell)).any(|gate| {
            let own = (tick + gate.phase) % gate.period.unwrap_or(u64::MAX);
            gate.closed.iter().any(|&(from, to)| from <= own && own <= to.unwrap_or(u64::MAX))
        });
        !is_shut
            && (0..self.rounds.len()).all(|guard| self.guard_at(guard, tick) != cell && !self.sees(guard, cell, tick))
    }

    fn sees(&self, guard: usize, cell: Xy, tick: u64) -> bool {
        let own = &self.puzzle.guards[guard];
        let way = || sight::way(own, &self.rounds[guard], ((tick + own.phase) / own.pace) as usize);
        own.eyes.sight > 0
            && way().is_some_and(|way| sight::sees(self.puzzle, own, self.guard_at(guard, tick), way, cell))
    }

    pub fn are_open(&self, cells: &[Xy], ticks: std::ops::RangeInclusive<u64>) -> bool {
        ticks.into_iter().all(|tick| cells.iter().all(|&cell| self.is_open(cell, tick)))
    }

    pub fn is_passable(&self, cell: Xy, held: u64) -> bool {
        let keys: Vec<usize> =
            (0..self.puzzle.items.len()).filter(|&i| self.puzzle.items[i].opens.contains(&cell)).collect();
        self.puzzle.cost(cell) > 0 && (keys.is_empty() || keys.iter().any(|key| held >> key & 1 == 1))
    }

    fn door(&self, cell: Xy, tick: u64) -> Option<Xy> {
        let (_, first) = self.puzzle.doors.iter().find(|door| door.0 == cell)?;
        let turn = |(x, y): Xy, _| if self.puzzle.clockwise { (-y, x) } else { (y, -x) };
        Some((0..self.puzzle.every.map_or(0, |every| tick / every % 4)).fold(*first, turn))
    }

    pub fn covered(&self, state: State) -> Vec<Xy> {
        shifted(&self.shapes[state.facing], state.at)
    }

    pub fn avoids(&self, state: State) -> bool {
        self.puzzle
            .facings
            .get(state.facing)
            .is_some_and(|(_, avoid)| self.covered(state).iter().any(|cell| avoid.contains(cell)))
    }

    fn is_available(&self, item: usize, state: State) -> bool {
        let own = &self.puzzle.items[item];
        let is_near = |cell: &Xy| own.at.iter().any(|at| (at.0 - cell.0).abs() + (at.1 - cell.1).abs() <= own.reach);
        state.held >> item & 1 == 0
            && own.after.iter().all(|other| state.held >> other & 1 == 1)
            && state.tick >= own.release
            && (own.load <= 0 || self.puzzle.load(state.held) + own.load <= self.puzzle.capacity)
            && own.facing.is_none_or(|facing| facing == state.facing)
            && self.is_on(state, own.cover, is_near)
    }

    /// The middle of the bounding box. A cell's own middle is its coordinates.
    fn centre(&self, state: State) -> (f64, f64) {
        let covered = self.covered(state);
        let middle = |part: fn(&Xy) -> i32| {
            f64::from(covered.iter().map(part).min().unwrap() + covered.iter().map(part).max().unwrap()) / 2.0
        };
        (middle(|cell| cell.0), middle(|cell| cell.1))
    }

    fn is_on(&self, state: State, cover: Cover, is_target: impl Fn(&Xy) -> bool) -> bool {
        match cover {
            Cover::Any => self.covered(state).iter().any(is_target),
            Cover::All => self.covered(state).iter().all(is_target),
            Cover::Center => {
                let (x, y) = self.centre(state);
                [x.floor(), x.ceil()]
                    .iter()
                    .any(|&x| [y.floor(), y.ceil()].iter().any(|&y| is_target(&(x as i32, y as i32))))
            }
        }
    }

    pub fn take(&self, mut state: State) -> State {
        while let Some(item) = (0..self.puzzle.items.len())
            .find(|&item| self.puzzle.items[item].dwell == 0 && self.is_available(item, state))
        {
            state.held |= 1 << item;
        }
        state
    }

    /// The state at the start, unless the start is illegal.
    pub fn start(&self) -> Option<State> {
        let (at, facing, tick) = self.puzzle.start;
        let state = State { at, facing, tick, held: 0, run: Run::None };
        let covered = self.covered(state);
        let is_free = |&cell: &Xy| {
            self.is_passable(cell, 0) && self.is_open(cell, state.tick) && !self.puzzle.holes.contains(&cell)
        };
        let is_legal = covered.iter().all(is_free) && !self.avoids(state) && !self.puzzle.has_fence_among(&covered);
        is_legal.then(|| self.take(state))
    }

    /// Where and when a move would end, legal or not. A jump knows no speed limits.
    pub fn moved(&self, state: State, own: &OwnMove, is_jump: bool) -> State {
        let moved = State { at: plus(state.at, own.by), facing: own.to, ..state };
        let after = self.covered(moved);
        let by_cost = own.ticks * after.iter().map(|&cell| self.puzzle.cost(cell)).max().unwrap();
        let zones = self.puzzle.zones.iter().filter(|zone| !is_jump && after.iter().any(|cell| zone.at.contains(cell)));
        let by_pace = zones.filter_map(|zone| zone.pace).map(|pace| {
            let (dx, dy) = self.travel(state, moved);
            (pace as f64 * (dx * dx + dy * dy).sqrt()).ceil() as u64
        });
        State { tick: state.tick + by_pace.fold(by_cost, u64::max), ..moved }
    }

    fn travel(&self, from: State, to: State) -> (f64, f64) {
        let (from, to) = (self.centre(from), self.centre(to));
        (to.0 - from.0, to.1 - from.1)
    }

    pub fn meets_a_fence(&self, state: State, own: &OwnMove, is_jump: bool) -> bool {
        let mut cells = shifted(&self.shapes[own.to], plus(state.at, own.by));
        if !is_jump {
            cells.extend(self.covered(state).into_iter().chain(shifted(&own.clear, state.at)));
        }
        self.puzzle.has_fence_among(&cells)
    }

    fn is_on_a_hole(&self, state: State) -> bool {
        self.covered(state).iter().any(|cell| self.puzzle.holes.contains(cell))
    }

    /// Each way to make a move: with ramps, as the last of its run or not.
    pub fn drives(&self, state: State, own: &OwnMove) -> Vec<State> {
        let (ramp, (dx, dy)) = (self.puzzle.ramp, own.by);
        let times = (1..=dx.abs().max(dy.abs())).rfind(|times| dx % times == 0 && dy % times == 0);
        let way = times.filter(|_| own.from == own.to && ramp > 0).map(|times| (dx / times, dy / times));
        let runs = match (state.run, way) {
            (Run::GoesOn(old), Some(way)) if old == way => vec![(Run::GoesOn(way), 0), (Run::Ended(way), ramp)],
            (Run::GoesOn(_), _) => vec![],
            (Run::Ended(old), Some(way)) if old == way => vec![],
            (_, Some(way)) => vec![(Run::GoesOn(way), ramp), (Run::Ended(way), 2 * ramp)],
            (_, None) => vec![(Run::None, 0)],
        };
        let moved = self.moved(state, own, false);
        let ends = runs.into_iter().map(|(run, ticks)| State { run, tick: moved.tick + ticks, ..moved });
        ends.filter_map(|moved| self.arrives(state, moved, own, false))
            .filter(|&next| !self.is_on_a_hole(next))
            .collect()
    }

    pub fn after_move_but_for_holes(&self, state: State, own: &OwnMove, is_jump: bool) -> Option<State> {
        self.arrives(state, self.moved(state, own, is_jump), own, is_jump)
    }

    /// A jump knows no lanes.
    fn arrives(&self, state: State, moved: State, own: &OwnMove, is_jump: bool) -> Option<State> {
        let (before, after, clear) = (self.covered(state), self.covered(moved), shifted(&own.clear, state.at));
        if self.avoids(moved)
            || !after.iter().chain(&clear).all(|&cell| self.is_passable(cell, state.held))
            || (!self.puzzle.fences.is_empty() && self.meets_a_fence(state, own, is_jump))
        {
            return None;
        }
        let (kept, left): (Vec<Xy>, Vec<Xy>) = before.iter().partition(|cell| after.contains(cell));
        let entered: Vec<Xy> = after.iter().copied().filter(|cell| !before.contains(cell)).collect();
        let swept: Vec<Xy> = clear.into_iter().filter(|cell| !before.contains(cell) && !after.contains(cell)).collect();
        let (t, d) = (state.tick, moved.tick - state.tick);
        let is_met = |zone: &&Zone| !is_jump && before.iter().chain(&after).any(|cell| zone.at.contains(cell));
        for way in self.puzzle.zones.iter().filter(is_met).filter_map(|zone| zone.oneway) {
            let (dx, dy) = self.travel(state, moved);
            if dx * f64::from(way.0) + dy * f64::from(way.1) < 0.0 {
                return None;
            }
        }
        let passes = |guard: usize| {
            !self.puzzle.guards[guard].swap
                && entered.contains(&self.guard_at(guard, t))
                && left.contains(&self.guard_at(guard, t + 1))
        };
        let obeys = |way: Xy| own.from == own.to && way == (own.by.0.signum(), own.by.1.signum());
        let is_legal = self.are_open(&[kept, swept].concat(), t..=t + d)
            && (d == 0 || self.are_open(&left, t..=t + d - 1))
            && self.are_open(&entered, t + 1..=t + d)
            && !(d == 1 && (0..self.rounds.len()).any(passes))
            && left.iter().filter_map(|&cell| self.door(cell, t)).all(obeys);
        is_legal.then_some(moved)
    }

    /// Each action's name, its item if it is a collect, and the state after it.
    pub fn actions(&self, state: State) -> Vec<(&str, Option<usize>, State)> {
        let mut all = self.pauses(state);
        for (name, own) in self.moves.iter().filter(|(_, own)| own.from == state.facing) {
            all.extend(self.drives(state, own).into_iter().map(|next| (name.as_str(), None, self.take(next))));
        }
        all
    }

    /// The wait and the collects among them.
    pub fn pauses(&self, state: State) -> Vec<(&str, Option<usize>, State)> {
        let mut all = Vec::new();
        if matches!(state.run, Run::GoesOn(_)) {
            return all;
        }
        let state = State { run: Run::None, ..state };
        let mut stay = |name, item: Option<usize>, ticks: u64| {
            let later =
                State { tick: state.tick + ticks, held: state.held | item.map_or(0, |item| 1 << item), ..state };
            all.extend(
                self.are_open(&self.covered(state), state.tick..=later.tick).then(|| (name, item, self.take(later))),
            );
        };
        stay("wait", None, 1);
        for item in (0..self.puzzle.items.len()).filter(|&item| self.is_available(item, state)) {
            stay("collect", Some(item), self.puzzle.items[item].dwell);
        }
        all
    }

    /// Whether a plan may end so, wherever its goal is.
    pub fn holds_all(&self, state: State) -> bool {
        !matches!(state.run, Run::GoesOn(_))
            && self.puzzle.items.iter().enumerate().all(|(i, item)| item.optional || state.held >> i & 1 == 1)
    }

    pub fn is_end(&self, state: State) -> bool {
        let (goal, covered) = (&self.puzzle.goal, self.covered(state));
        let can_stay = || self.are_open(&covered, state.tick..=state.tick.max(self.rhythm().0) + self.rhythm().1);
        self.holds_all(state)
            && self.puzzle.goal_facing.is_none_or(|facing| facing == state.facing)
            && (goal.is_empty() || self.is_on(state, self.puzzle.cover, |cell| goal.contains(cell)))
            && (!self.puzzle.stay || can_stay())
    }

    /// A tick after which the clock only repeats, and its period.
    pub fn rhythm(&self) -> (u64, u64) {
        let one_offs = self.puzzle.gates.iter().flat_map(|gate| &gate.closed).map(|&(from, to)| to.unwrap_or(from) + 1);
        let guards = || {
            self.puzzle.guards.iter().zip(&self.rounds).map(|(guard, round)| (guard, round.len() as u64 * guard.pace))
        };
        let releases = self.puzzle.items.iter().map(|item| item.release);
        let settles = one_offs.chain(releases).chain(guards().map(|(_, ticks)| ticks)).max().unwrap_or(0);
        let turns = guards().map(|(guard, _)| guard.eyes.look.len().max(1) as u64 * guard.pace);
        let rounds = guards().filter(|(guard, _)| guard.repeat != "once").map(|(_, ticks)| ticks).chain(turns);
        let periods = self
            .puzzle
            .gates
            .iter()
            .filter_map(|gate| gate.period)
            .chain(rounds)
            .chain(self.puzzle.every.map(|every| 4 * every));
        (
            settles,
            periods.fold(1, |all, period| (1..).map(|times| all * times).find(|both| both % period == 0).unwrap()),
        )
    }

    /// Visits every state in the order of its ticks, until `is_enough`.
    pub fn search(&self, mut is_enough: impl FnMut(State) -> bool) -> Option<u64> {
        let ((settles, period), start) = (self.rhythm(), self.start()?);
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse(start)]), FxHashSet::default());
        while let Some(Reverse(state)) = queue.pop() {
            if !seen.insert(State {
                tick: state.tick.checked_sub(settles).map_or(state.tick, |since| settles + since % period),
                ..state
            }) {
                continue;
            }
            if is_enough(state) {
                return Some(state.tick - start.tick);
            }
            queue.extend(self.actions(state).into_iter().map(|(_, _, next)| Reverse(next)));
        }
        None
    }

    pub fn answer(&self) -> Option<u64> {
        self.search(|state| self.is_end(state))
    }

    /// Whether the steps of a plan in JSON are legal and end well.
    pub fn accepts(&self, plan: &serde_json::Value) -> bool {
        let perform = |mut state: State, step: &serde_json::Value| loop {
            let is_it = |(name, item, next): &(&str, Option<usize>, State)| {
                step["action"] == *name
                    && item.is_none_or(|item| step["item"] == self.puzzle.item_name(item))
                    && (step["at"] == serde_json::json!(next.at)
                        && step["facing"] == self.puzzle.facing_name(next.facing))
                    && (step["tick"] == next.tick || *name == "wait" && step["tick"].as_u64() > Some(next.tick))
            };
            state = self.actions(state).into_iter().find(is_it)?.2;
            if step["tick"] == state.tick {
                return Some(state);
            }
        };
        plan["steps"]
            .as_array()
            .unwrap()
            .iter()
            .try_fold(self.start().unwrap(), perform)
            .is_some_and(|state| self.is_end(state))
    }
}
