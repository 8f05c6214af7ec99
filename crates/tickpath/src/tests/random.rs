//! Random levels, each from a seed.

use fastrand::Rng;

use super::brute::{Brute, round};
use super::puzzle::{Cover, Eyes, Gate, Guard, Item, OwnMove, Puzzle, Standard, WAYS, Xy, Zone, cornered, plus};
use super::sight;

/// What a family of levels is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Any body, and floor costs.
    Bodies,
    /// Moves of one tick, on maps whose width is near a word's.
    Wide,
    /// Steps and diagonals only.
    Octile,
    Doors,
    Errands,
    Clocks,
    /// A gate that opens late, behind short patrols.
    Lulls,
    Everything,
    /// Items and a goal that open late, close early or blink.
    Windows,
    /// Too many items for the brute-force search, with few locks and a short clock.
    Tours,
    /// Guards who see.
    Sight,
}

pub struct Dice(pub Rng, pub Xy);

impl Dice {
    pub fn chance(&mut self, percent: u8) -> bool {
        self.0.u8(..100) < percent
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    pub fn several<T>(
        &mut self,
        count: std::ops::RangeInclusive<usize>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.0.usize(count)).map(|_| make(self)).collect()
    }

    pub fn cell(&mut self) -> Xy {
        (self.0.i32(0..self.1.0), self.0.i32(0..self.1.1))
    }

    fn offset(&mut self, most: i32) -> Xy {
        (self.0.i32(-most..=most), self.0.i32(-most..=most))
    }

    /// A cell, or a whole row or column, which is harder to walk around.
    pub fn barrier(&mut self) -> Vec<Xy> {
        let ((x, y), (width, height)) = (self.cell(), self.1);
        self.pick(&[vec![(x, y)], (0..width).map(|x| (x, y)).collect(), (0..height).map(|y| (x, y)).collect()])
    }

    pub fn shape(&mut self) -> Vec<Xy> {
        let odd = cornered(
            &self
                .several(1..=4, |dice| dice.offset(1))
                .into_iter()
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect::<Vec<_>>(),
        );
        self.pick(&[
            vec![(0, 0)],
            vec![(0, 0)],
            vec![(0, 0), (1, 0)],
            vec![(0, 0), (1, 0)],
            vec![(0, 0), (1, 0), (0, 1)],
            odd,
        ])
    }

    fn body(&mut self, kind: Kind) -> Standard {
        let (shape, clearance) = (self.shape(), self.pick(&["box", "arc", "none"]));
        let mut pivots: Vec<_> = shape.iter().map(|&(x, y)| (f64::from(x), f64::from(y))).collect();
        if self.chance(30) {
            let ((x, y), half) = (self.offset(1), self.pick(&[0.0, 0.5]));
            pivots = vec![(f64::from(x) + half, f64::from(y) + half)];
        }
        let plain = Standard { shape, steps: [Some(1); 3], pivots, clearance, ..Standard::default() };
        let speeds = [None, Some(1), Some(1), Some(2), Some(3)];
        match kind {
            Kind::Octile => {
                let (step, diagonal) = self.pick(&[(2, 3), (5, 7), (10, 11), (10, 19)]);
                Standard { steps: [Some(step); 3], diagonal: Some(diagonal), cut_corners: self.chance(50), ..plain }
            }
            _ if kind == Kind::Wide || self.chance(40) => {
                Standard { turn: self.pick(&[None, Some(1), Some(1)]), diagonal: self.chance(10).then_some(1), ..plain }
            }
            _ => {
                let steps = [Some(self.0.u64(1..3)), self.pick(&speeds), self.pick(&speeds)];
                let diagonal = self.pick(&speeds).filter(|_| self.chance(40));
                Standard { steps, diagonal, cut_corners: self.chance(50), turn: self.pick(&speeds), ..plain }
            }
        }
    }

    fn item(&mut self, earlier: usize) -> Item {
        Item {
            at: self.several(1..=2, Self::cell),
            reach: self.pick(&[0, 0, 1, 2]),
            dwell: self.pick(&[0, 0, 1, 3]),
            after: (0..earlier).filter(|_| self.chance(15)).collect(),
            opens: if self.chance(35) { self.barrier() } else { Vec::new() },
            optional: self.chance(25),
            ..Item::default()
        }
    }

    fn gate(&mut self) -> Gate {
        let period = self.pick(&[None, None, Some(2), Some(3), Some(4), Some(5), Some(6), Some(7), Some(12)]);
        let interval = |dice: &mut Self| {
            let from = dice.0.u64(..period.unwrap_or(20));
            (from, (!dice.chance(10)).then(|| dice.0.u64(from..period.unwrap_or(25).min(from + 6))))
        };
        Gate { at: self.barrier(), closed: self.several(1..=2, interval), period, phase: self.0.u64(..8) }
    }

    fn guard(&mut self) -> Guard {
        let (mut route, repeat) = (vec![self.cell()], self.pick(&["bounce", "loop", "wrap", "once"]));
        for _ in 0..self.0.usize(1..=3) {
            let (last, by) = (route[route.len() - 1], self.offset(3));
            let next = if self.chance(50) { (last.0 + by.0, last.1) } else { (last.0, last.1 + by.1) };
            route.push((next.0.clamp(0, self.1.0 - 1), next.1.clamp(0, self.1.1 - 1)));
        }
        route.extend((repeat == "loop").then(|| (route[0].0, route[route.len() - 1].1)));
        Guard { route, repeat, phase: self.0.u64(..8), swap: self.chance(25), pace: 1, eyes: Eyes::default() }
    }

    fn guard_who_sees(&mut self) -> Guard {
        let guard = self.guard();
        let has_a_step = sight::way(&guard, &round(&guard), 0).is_some();
        let look =
            if has_a_step && self.chance(60) { Vec::new() } else { self.several(1..=4, |dice| dice.0.usize(..4)) };
        let eyes = Eyes { sight: self.0.i32(1..5), cone: self.chance(50), look };
        Guard { pace: self.pick(&[1, 1, 2, 3]), eyes, ..guard }
    }

    pub fn puzzle(&mut self, kind: Kind) -> Puzzle {
        self.1 = match kind {
            // The wave keeps its front in columns of 512 rows.
            Kind::Wide if self.chance(8) => (self.0.i32(5..9), 1030),
            Kind::Wide | Kind::Octile => {
                (self.pick(&[7, 8, 9, 30, 63, 64, 65, 127, 128, 129]), self.pick(&[3, 7, 8, 9, 17]))
            }
            Kind::Doors if self.chance(30) => (self.pick(&[63, 64, 65, 129]), self.0.i32(2..5)),
            Kind::Tours => (self.0.i32(10..20), self.0.i32(8..14)),
            Kind::Lulls => (self.0.i32(3..8), self.0.i32(1..4)),
            _ => (self.0.i32(3..10), self.0.i32(2..8)),
        };
        let (is_plain, has) =
            (matches!(kind, Kind::Wide | Kind::Octile), |own: Kind| kind == own || kind == Kind::Everything);
        let densities: &[u8] = if kind == Kind::Octile { &[0, 5, 10, 20, 30, 40] } else { &[0, 5, 10, 20] };
        let (walls, has_costs) = (self.pick(densities), !is_plain && self.chance(20));
        let cost = |dice: &mut Self| {
            if dice.chance(walls) {
                0
            } else if has_costs {
                dice.pick(&[1, 1, 2, 3])
            } else {
                1
            }
        };
        let costs = (0..self.1.1).map(|_| (0..self.1.0).map(|_| cost(self)).collect()).collect();
        let mut puzzle = Puzzle { costs, body: self.body(kind), goal: vec![self.cell()], ..Puzzle::default() };

        if !is_plain && self.chance(25) {
            for (x, y) in self.several(1..=2, Self::cell) {
                puzzle.costs[y as usize][x as usize] = 3;
            }
        }

        let mut facings = 4;
        if !is_plain && self.chance(20) {
            puzzle.facings = self.several(1..=3, |dice| (dice.shape(), dice.several(0..=2, Self::cell)));
            facings = puzzle.facings.len();
        }
        let own_move = |dice: &mut Self| {
            let ([from, to], most) = ([(); 2].map(|()| dice.0.usize(..facings)), dice.pick(&[1, 1, 2]));
            OwnMove {
                from,
                to,
                by: dice.offset(most),
                ticks: dice.0.u64(1..3),
                clear: dice.several(0..=1, |dice| dice.offset(1)),
            }
        };
        let own_count = if facings < 4 {
            6 * facings
        } else if !is_plain && self.chance(15) {
            4
        } else {
            0
        };
        puzzle.moves = self.several(own_count..=own_count, own_move);
        puzzle.start = (self.cell(), self.0.usize(..facings), self.pick(&[0, 0, 3, 17]));
        if self.chance(20) {
            let (x, y) = puzzle.goal[0];
            puzzle.goal =
                (x..self.1.0.min(x + 3)).flat_map(|x| (y..self.1.1.min(y + 3)).map(move |y| (x, y))).collect();
            puzzle.cover = if self.chance(50) { Cover::All } else { Cover::Any };
        }
        puzzle.goal_facing = (kind != Kind::Octile && self.chance(12)).then(|| self.0.usize(..facings));

        if has(Kind::Errands) || matches!(kind, Kind::Doors | Kind::Lulls) && self.chance(50) {
            puzzle.items = (0..self.0.usize(1..=if kind == Kind::Errands { 6 } else { 3 }))
                .map(|earlier| self.item(earlier))
                .collect();
            if puzzle.items.iter().any(|item| !item.optional) && self.chance(20) {
                puzzle.goal.clear();
            }
        }
        if kind == Kind::Doors || matches!(kind, Kind::Everything | Kind::Lulls) && self.chance(30) {
            let (share, width) = (self.pick(&[15, 40, 100]), self.1.0);
            let door = |dice: &mut Self, i: i32| {
                dice.chance(share).then(|| ((i % width, i / width), dice.pick(&[(1, 0), (0, 1), (-1, 0), (0, -1)])))
            };
            puzzle.doors = (0..width * self.1.1).filter_map(|i| door(self, i)).collect();
            (puzzle.every, puzzle.clockwise) =
                (self.pick(&[None, Some(1), Some(1), Some(2), Some(5)]), self.chance(50));
        }
        if has(Kind::Clocks) || kind == Kind::Lulls {
            (puzzle.gates, puzzle.guards) = (self.several(0..=3, Self::gate), self.several(0..=3, Self::guard));
            puzzle.guards.iter().flat_map(round).for_each(|(x, y)| puzzle.costs[y as usize][x as usize] = 1);
        }
        if kind == Kind::Sight {
            puzzle.guards = self.several(1..=2, Self::guard_who_sees);
            puzzle.guards.iter().flat_map(round).for_each(|(x, y)| puzzle.costs[y as usize][x as usize] = 1);
        }
        if kind == Kind::Lulls {
            let late = self.0.u64(200..900);
            let closed = self.pick(&[vec![(0, Some(late))], vec![(0, Some(late)), (late + 4, None)]]);
            puzzle.gates.push(Gate { at: puzzle.goal.clone(), closed, period: None, phase: 0 });
            puzzle.gates.push(Gate {
                at: self.barrier(),
                closed: vec![(self.0.u64(5..late), None)],
                period: None,
                phase: 0,
            });
        }
        if matches!(kind, Kind::Windows | Kind::Tours) {
            self.add_errands_with_windows(&mut puzzle, kind);
        }
        // Levels with long waits are hard enough to solve without zones.
        if self.chance(if kind == Kind::Lulls { 15 } else { 35 }) {
            self.add_zones_and_docks(&mut puzzle, is_plain, facings);
        }
        puzzle
    }

    pub fn add_strides(&mut self, puzzle: &mut Puzzle) {
        puzzle.body.stride = puzzle.facings.is_empty().then(|| self.pick(&[2, 2, 3, 5]));
    }

    /// Some are on the edge of the map.
    pub fn add_fences(&mut self, puzzle: &mut Puzzle) {
        let share = self.pick(&[4, 10, 20]);
        let all = puzzle.cells().into_iter().flat_map(|cell| [0, 1].map(|way| [cell, plus(cell, WAYS[way])]));
        puzzle.fences = all.filter(|_| self.chance(share)).collect();
        puzzle.body.cut_corners = false;
    }

    /// Some are in walls.
    pub fn add_holes(&mut self, puzzle: &mut Puzzle) {
        let share = self.pick(&[5, 10, 20]);
        puzzle.holes = puzzle.cells().into_iter().filter(|_| self.chance(share)).collect();
        puzzle.holes.extend(self.several(0..=1, Self::barrier).concat());
    }

    /// One or more of the three.
    pub fn add_strides_fences_or_holes(&mut self, puzzle: &mut Puzzle) {
        let sure = self.0.usize(..3);
        for (number, add) in [Self::add_strides, Self::add_fences, Self::add_holes].into_iter().enumerate() {
            if number == sure || self.chance(25) {
                add(self, puzzle);
            }
        }
    }

    /// A plain level gets only lanes and walls, so that the floods stay at work.
    fn add_zones_and_docks(&mut self, puzzle: &mut Puzzle, is_plain: bool, facings: usize) {
        let walked: Vec<Xy> = puzzle.guards.iter().flat_map(round).collect();
        for _ in 0..self.0.usize(..=3) {
            let ((x, y), (wide, high)) = (self.cell(), (self.0.i32(1..5), self.0.i32(1..4)));
            let (right, bottom) = (self.1.0.min(x + wide), self.1.1.min(y + high));
            let at: Vec<Xy> = (x..right).flat_map(|x| (y..bottom).map(move |y| (x, y))).collect();
            puzzle.zones.push(Zone {
                wall: self.chance(10) && !at.iter().any(|cell| walked.contains(cell)),
                cost: (!is_plain && self.chance(20)).then(|| self.0.u64(1..4)),
                pace: (!is_plain && self.chance(50)).then(|| self.0.u64(1..6)),
                oneway: self.chance(50).then(|| self.pick(&[(1, 0), (0, 1), (-1, 0), (0, -1)])),
                at,
            });
        }
        puzzle.cover = self.pick(&[puzzle.cover, Cover::Center]);
        puzzle.stay = self.chance(60);
        for item in &mut puzzle.items {
            item.cover = self.pick(&[Cover::Any, Cover::Any, Cover::Any, Cover::Center, Cover::All]);
            item.facing = self.chance(15).then(|| self.pick(&[puzzle.start.1, facings - 1]));
        }
    }

    fn add_errands_with_windows(&mut self, puzzle: &mut Puzzle, kind: Kind) {
        let (count, windows) =
            if kind == Kind::Tours { (self.0.usize(7..=9), self.pick(&[0, 0, 1])) } else { (self.0.usize(2..=5), 3) };
        for earlier in 0..count {
            let may_wait_for = if self.chance(20) { earlier } else { 0 };
            let mut item = self.item(may_wait_for);
            item.at.iter().for_each(|&(x, y)| puzzle.costs[y as usize][x as usize] = 1);
            if self.chance(90) {
                (item.opens, item.optional) = (Vec::new(), false);
            }
            puzzle.items.push(item);
        }
        for _ in 0..windows {
            let item = self.pick(&puzzle.items).at;
            let barrier = self.barrier();
            let at = self.pick(&[item.clone(), item, puzzle.goal.clone(), barrier]);
            let tick = self.0.u64(5..60);
            let (closed, period) =
                self.pick(&[((0, Some(tick)), None), ((tick, None), None), ((0, Some(8)), Some(12))]);
            puzzle.gates.push(Gate { at, closed: vec![closed], period, phase: 0 });
        }
        if kind == Kind::Tours && self.chance(40) {
            let door = |dice: &mut Self| (dice.cell(), dice.pick(&[(1, 0), (0, 1), (-1, 0), (0, -1)]));
            puzzle.doors = self.several(20..=40, door);
            (puzzle.every, puzzle.clockwise) = (self.pick(&[None, None, Some(2)]), true);
        }
    }
}

/// A valid level, with a clock that is short enough for the brute-force search.
pub fn puzzle(kind: Kind, seed: u64) -> Puzzle {
    puzzle_with(kind, seed, |_, _| ())
}

/// The same with strides, fences or holes.
pub fn rough_puzzle(kind: Kind, seed: u64) -> Puzzle {
    puzzle_with(kind, seed, Dice::add_strides_fences_or_holes)
}

fn puzzle_with(kind: Kind, seed: u64, add: fn(&mut Dice, &mut Puzzle)) -> Puzzle {
    let mut dice = Dice(Rng::with_seed(seed * 16 + kind as u64), (0, 0));
    let longest = if kind == Kind::Lulls { 24 } else { 210 };
    let is_fit = |puzzle: &Puzzle| {
        Some(Brute::new(puzzle)).is_some_and(|brute| brute.start().is_some() && brute.rhythm().1 <= longest)
    };
    let draw = || {
        let mut puzzle = dice.puzzle(kind);
        add(&mut dice, &mut puzzle);
        puzzle
    };
    std::iter::repeat_with(draw).find(is_fit).unwrap()
}
