//! Random levels that are about one mechanic, with any others mixed in. Most have a goal that a play has reached.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::random_parts::{Theme, is_valid, reacting_puzzle};
use super::twin::{Position, Reacting};
use crate::tests::brute::Brute;
use crate::tests::properties::seeds;
use crate::tests::puzzle::{Barrier, Chaser, Parts, Piece, Puzzle, Standard, Switch, Tokens, WAYS, Xy, plus, shifted};
use crate::tests::random::{Dice, Kind};

/// The twin is slow, so it gets no level in which it would go through more positions than this.
const MOST_POSITIONS: usize = 400;
const MOST_CELLS: i32 = 25;
const LONGEST_PERIOD: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mechanic {
    Strides,
    Fences,
    Holes,
    Crumbling,
    Chain,
    Fill,
    Slide,
    Pieces,
    Chasers,
    /// A barrier across the map, which plates hold open.
    Doorway,
    /// Holes across the map, and crates that fill them.
    Moat,
    /// A map that is thick with them.
    Tolls,
    /// A map that is thick with crumbling cells.
    ThinIce,
    /// Pieces, with nothing else that changes.
    Board,
    /// A single cell among crates, with no clock.
    Room,
}

use Mechanic::*;

/// Those that may be added to a level about another, in the order in which they are.
const EXTRAS: [Mechanic; 9] = [Strides, Fences, Chain, Fill, Slide, Pieces, Chasers, Holes, Crumbling];

impl Mechanic {
    pub fn taken_from(self, puzzle: &Puzzle) -> Puzzle {
        let mut other = puzzle.clone();
        let parts = other.parts.as_mut().unwrap();
        match self {
            Strides => other.body.stride = None,
            Fences => other.fences.clear(),
            Holes => other.holes.clear(),
            Crumbling | ThinIce => parts.crumbling.clear(),
            Chain => parts.chain = false,
            Fill | Moat => parts.fill = false,
            Slide => parts.slippery.clear(),
            Pieces | Board => parts.pieces.clear(),
            Room => parts.crates.clear(),
            Chasers => parts.chasers.clear(),
            Doorway => parts.barriers.clear(),
            Tolls => parts.tokens.clear(),
        }
        other
    }
}

/// A level as it is put together.
struct Draft<'a> {
    dice: &'a mut Dice,
    puzzle: Puzzle,
    parts: Parts,
    /// The floor on which nothing starts yet.
    vacant: Vec<Xy>,
}

impl<'a> Draft<'a> {
    fn new(dice: &'a mut Dice, main: Mechanic) -> Self {
        let kind = dice.pick(&[
            Kind::Bodies,
            Kind::Bodies,
            Kind::Bodies,
            Kind::Errands,
            Kind::Errands,
            Kind::Doors,
            Kind::Clocks,
            Kind::Sight,
            Kind::Everything,
        ]);
        let kind = match main {
            Board => Kind::Bodies,
            Room => dice.pick(&[Kind::Bodies, Kind::Errands]),
            _ => kind,
        };
        let is_fit = |puzzle: &Puzzle| (8..=MOST_CELLS).contains(&(puzzle.size().0 * puzzle.size().1));
        let mut puzzle = std::iter::repeat_with(|| dice.puzzle(kind)).find(is_fit).unwrap();
        puzzle.items.truncate(if main == Board { 0 } else { 2 });
        if main == Room {
            puzzle.costs.iter_mut().flatten().for_each(|cost| *cost = u64::from(*cost > 0));
        }
        puzzle.items.iter_mut().for_each(|item| item.optional |= dice.chance(40));
        // Few of the random bodies have room to push.
        let needs_pushes = matches!(main, Chain | Fill | Slide | Doorway | Moat | Room);
        if puzzle.facings.is_empty() && dice.chance(if needs_pushes { 85 } else { 50 }) {
            let shape = dice
                .pick(&[&[(0, 0)][..], &[(0, 0)], &[(0, 0)], &[(0, 0)], &[(0, 0), (0, 1)], &[(0, 0), (2, 0)]])
                .to_vec();
            puzzle.body = Standard {
                shape,
                steps: [Some(1); 3],
                pivots: vec![(0.0, 0.0)],
                clearance: "box",
                ..Standard::default()
            };
            (puzzle.moves, puzzle.goal_facing) = (Vec::new(), None);
        }
        let body = shifted(&puzzle.shape(puzzle.start.1), puzzle.start.0);
        let mut vacant = puzzle.cells();
        vacant.retain(|&cell| puzzle.cost(cell) > 0 && !body.contains(&cell));
        Self { dice, puzzle, parts: Parts { slide_ticks: 1, ride_ticks: 1, ..Parts::default() }, vacant }
    }

    /// Takes the cells for a shape, if there is room for it.
    fn place(&mut self, shape: &[Xy]) -> Option<Vec<Xy>> {
        let places = self.vacant.iter().map(|&at| shifted(shape, at));
        let places: Vec<_> = places.filter(|cells| cells.iter().all(|cell| self.vacant.contains(cell))).collect();
        let cells = self.dice.0.choice(places)?;
        self.vacant.retain(|cell| !cells.contains(cell));
        Some(cells)
    }

    fn scatter(&mut self, count: std::ops::RangeInclusive<usize>) -> Vec<Xy> {
        (0..self.dice.0.usize(count)).flat_map(|_| self.place(&[(0, 0)])).flatten().collect()
    }

    fn some_cells(&mut self, percent: u8) -> Vec<Xy> {
        self.puzzle.cells().into_iter().filter(|_| self.dice.chance(percent)).collect()
    }

    fn add_crates(&mut self, most: usize) {
        let more = most.saturating_sub(self.parts.crates.len());
        let cells = self.scatter(more.min(1)..=more);
        self.parts.crates.extend(cells);
    }

    /// A line across the map, with the goal beyond it and only the near side left vacant.
    fn divide(&mut self) -> Vec<Xy> {
        let is_wide = self.puzzle.size().0 >= self.puzzle.size().1;
        let along = |cell: Xy| if is_wide { cell.0 } else { cell.1 };
        let (length, start) = (along(self.puzzle.size()), along(self.puzzle.start.0));
        let (line, far_end) = if 2 * start < length { (length - 2, length - 1) } else { (1, 0) };
        let cells_at = |place: i32| self.puzzle.cells().into_iter().filter(|&cell| along(cell) == place).collect();
        let (cells, beyond): (Vec<Xy>, Vec<Xy>) = (cells_at(line), cells_at(far_end));
        self.vacant.retain(|cell| !cells.contains(cell) && !beyond.contains(cell));
        self.puzzle.goal = vec![self.dice.pick(&beyond)];
        self.puzzle.loosen_goal();
        cells
    }

    fn add_pieces(&mut self, most: usize) {
        let mut kind = None;
        for number in 0..self.dice.0.usize(1..=most) {
            let (shape, piece) =
                kind.take().filter(|_| self.dice.chance(50)).unwrap_or_else(|| self.dice.kind_of_piece());
            let Some(at) = self.place(&shape) else { continue };
            let each = number == 0 && at.len() == 2 && self.dice.chance(25);
            self.parts.pieces.push(Piece { name: format!("p{number}"), at, each, ..piece.clone() });
            kind = Some((shape, piece));
        }
    }

    fn add_doorway(&mut self) {
        let (at, flags) = (self.divide(), self.dice.pick(&[1, 1, 1, 2]));
        for flag in (0..flags).chain(self.dice.chance(25).then_some(0)) {
            let at = self.scatter(1..=2);
            self.parts.switches.push(Switch { at, flag, does: "hold", facing: None });
        }
        self.parts.barriers.push(Barrier { at, on: (0..flags).collect(), off: Vec::new() });
        self.add_crates(2);
    }

    fn add(&mut self, mechanic: Mechanic, is_main: bool) {
        match mechanic {
            Strides => self.dice.add_strides(&mut self.puzzle),
            Fences => self.dice.add_fences(&mut self.puzzle),
            Holes => {
                let holes = self.scatter(1..=4);
                self.puzzle.holes.extend(holes);
            }
            Crumbling | ThinIce => {
                self.parts.crumbling = self.some_cells(if mechanic == ThinIce { 85 } else { 25 });
                self.parts.must_crumble = self.dice.chance(if is_main { 50 } else { 20 });
            }
            Chain => {
                let way = self.dice.pick(&WAYS);
                let row = self.place(&[(0, 0), way]);
                self.parts.crates.extend(row.into_iter().flatten());
                self.parts.chain = true;
            }
            Fill => {
                self.add_crates(2);
                self.parts.fill = true;
                let to_fill = self.dice.pick(&[Holes, Holes, Crumbling]);
                self.add(to_fill, false);
            }
            Slide => {
                self.add_crates(2);
                let percent = self.dice.pick(&[60, 100]);
                self.parts.slippery = self.some_cells(percent);
            }
            Pieces | Board => self.add_pieces(if is_main { 3 } else { 1 }),
            Room => self.add_crates(2),
            Chasers => {
                for at in self.scatter(1..=2) {
                    let (steps, first) = (self.dice.pick(&[1, 1, 1, 2]), self.dice.pick(&["horizontal", "vertical"]));
                    self.parts.chasers.push(Chaser { at, steps, first });
                }
                self.puzzle.stay = false;
            }
            Doorway => self.add_doorway(),
            Moat => {
                (self.puzzle.holes, self.parts.fill) = (self.divide().into_iter().collect(), true);
                self.add_crates(2);
            }
            Tolls => {
                for _ in 0..self.dice.0.usize(1..=2) {
                    let most = self.vacant.len() / 2;
                    let (pays, at) = (self.scatter(most / 2..=most), self.scatter(0..=2));
                    self.parts.tokens.push(Tokens { at, pays, held: self.dice.0.usize(..4) });
                }
            }
        }
    }

    /// A level about strides, fences or holes needs one of these in order to react.
    fn add_older_parts(&mut self, main: Mechanic) {
        let sure = matches!(main, Strides | Fences | Holes).then(|| self.dice.pick(&[0, 0, 1, 2, 3]));
        let is_added = |kind: u8| {
            (main != Board || kind == 0) && (sure == Some(kind) || self.dice.chance(if main == Room { 45 } else { 25 }))
        };
        let [floor, switches, tokens, crates] = [0, 1, 2, 3].map(is_added);
        if floor {
            self.dice.moving_floor(&mut self.parts, self.puzzle.has_clock().into());
        }
        if switches && main != Doorway {
            self.dice.switches(&mut self.parts, self.puzzle.start.1);
        }
        if tokens && main != Tolls {
            self.parts.tokens.push(self.dice.tokens());
        }
        if crates {
            self.add_crates(1);
        }
    }

    fn finish(mut self, main: Mechanic) -> Puzzle {
        self.add(main, true);
        let suits = |&extra: &Mechanic| match main {
            Board => matches!(extra, Strides | Fences | Holes),
            Room => !matches!(extra, Strides | Pieces | Chasers),
            _ => extra != main,
        };
        for extra in EXTRAS.into_iter().filter(suits) {
            if self.dice.chance(15) {
                self.add(extra, false);
            }
        }
        self.add_older_parts(main);
        self.parts.crumbling.retain(|cell| !self.puzzle.holes.contains(cell));
        Puzzle { parts: Some(self.parts), ..self.puzzle }
    }
}

impl Dice {
    /// A shape, and a piece that has no cells or name yet.
    fn kind_of_piece(&mut self) -> (Vec<Xy>, Piece) {
        let shape =
            if self.chance(25) { vec![(0, 0), plus(self.pick(&WAYS), self.pick(&WAYS[..2]))] } else { self.shape() };
        let piece = Piece {
            name: String::new(),
            at: Vec::new(),
            each: false,
            moves: self.pick(&["any", "any", "horizontal", "vertical"]),
            stride: self.pick(&[Some(1), Some(1), Some(2), Some(4), None]),
            ticks: self.pick(&[1, 1, 1, 2, 3]),
            goal: None,
        };
        (std::collections::BTreeSet::from_iter(shape).into_iter().collect(), piece)
    }

    /// The level with a goal that a position meets.
    fn aim_at(&mut self, rules: &Reacting<'_>, end: &Position, percent_of_crates: u8) -> Puzzle {
        let (mut puzzle, covered) = (rules.puzzle.clone(), rules.brute.covered(end.body));
        let parts = puzzle.parts.as_mut().unwrap();
        parts.targets = end.crates.iter().copied().filter(|_| self.chance(percent_of_crates)).collect();
        let mut number = 0;
        for piece in &mut parts.pieces {
            let count = if piece.each { piece.at.len() } else { 1 };
            let cells = (number..number + count).flat_map(|own| rules.piece_cells(own, end.pieces[own]));
            let goal = cells.chain(self.several(0..=2, Self::cell)).collect();
            piece.goal = self.chance(45).then_some(goal);
            number += count;
        }
        if parts.must_crumble {
            parts.crumbling.retain(|cell| end.crumbled.contains(cell) || covered.contains(cell));
        }
        let has_another_goal =
            !parts.targets.is_empty() || parts.must_crumble || parts.pieces.iter().any(|own| own.goal.is_some());
        puzzle.goal = if has_another_goal && self.chance(40) { Vec::new() } else { covered };
        puzzle.goal_facing = puzzle.goal_facing.map(|_| end.body.facing);
        puzzle
    }

    /// Aims the level at one of its later positions. With `is_picky`, the mechanic changes how soon that comes.
    fn with_a_far_goal(&mut self, puzzle: &Puzzle, main: Mechanic, is_picky: bool) -> Option<Puzzle> {
        let rules = Reacting::new(puzzle);
        let mut ends = first_ends(&rules);
        ends.drain(..ends.len() / 2);
        match main {
            _ if ends.len() < 4 => return None,
            _ if !is_picky => {}
            Fill => ends.retain(|end| rules.brute.covered(end.body).iter().any(|cell| end.filled.contains(cell))),
            _ => {
                let others = first_ends(&Reacting::new(&main.taken_from(puzzle)));
                let outline = |end: &Position| (end.body.tick, end.body.at, end.crates.clone());
                let others: FxHashSet<_> = others.iter().map(outline).collect();
                ends.retain(|end| !others.contains(&outline(end)));
            }
        }
        let end = self.0.choice(&ends)?;
        Some(self.aim_at(&rules, end, if is_picky { 100 } else { 55 }))
    }
}

/// The first positions in which a plan could end, if the goal were there.
fn first_ends(rules: &Reacting<'_>) -> Vec<Position> {
    let (mut ends, mut count) = (Vec::new(), 0);
    let Some(start) = rules.start() else { return ends };
    rules.search(start, |now| {
        ends.extend((now.forced.is_none() && rules.brute.holds_all(now.body)).then(|| now.clone()));
        count += 1;
        count > MOST_POSITIONS / 2
    });
    ends
}

/// Whether the twin soon comes to a position that `is_enough`, or to the last that there is.
fn is_quick(rules: &Reacting<'_>, is_enough: impl Fn(&Position) -> bool) -> bool {
    let mut count = 0;
    rules.search(rules.start().expect("the library takes this start"), |now| {
        count += 1;
        count > MOST_POSITIONS || is_enough(now)
    });
    count <= MOST_POSITIONS
}

/// Whether the twin can go through all its positions.
pub fn is_small(puzzle: &Puzzle) -> bool {
    [puzzle, &puzzle.without_clock()]
        .into_iter()
        .take(1 + usize::from(puzzle.has_clock()))
        .all(|own| is_quick(&Reacting::new(own), |_| false))
}

/// A valid level, of which the twin soon has the answer.
pub fn mechanic_puzzle(main: Mechanic, seed: u64) -> Puzzle {
    const LEAST_TICKS: u64 = 3;
    let mut dice = Dice(Rng::with_seed(seed * 16 + main as u64), (0, 0));
    // One level in eight keeps a goal that was drawn blindly, and may have no plan.
    let is_blind = seed % 8 == 7;
    // These would seldom matter by chance.
    let is_picky = seed.is_multiple_of(2) && matches!(main, Fences | Holes | Chain | Fill | Slide);
    loop {
        let mut puzzle = Draft::new(&mut dice, main).finish(main);
        let brute = Brute::new(&puzzle);
        if brute.start().is_none() || brute.rhythm().1 > LONGEST_PERIOD || !is_valid(&puzzle) {
            continue;
        }
        if !is_blind && !matches!(main, Doorway | Moat) {
            let Some(aimed) = dice.with_a_far_goal(&puzzle, main, is_picky).filter(is_valid) else { continue };
            puzzle = aimed;
        }
        let rules = Reacting::new(&puzzle);
        if is_quick(&rules, |now| rules.is_end(now)) && rules.answer().map_or(is_blind, |ticks| ticks >= LEAST_TICKS) {
            return puzzle;
        }
    }
}

/// Small levels about each mechanic in turn.
pub fn small_mechanics(count: u64) -> impl Iterator<Item = Puzzle> {
    let mechanics = [&EXTRAS[..], &[Doorway, Moat, Tolls, ThinIce, Pieces, Chasers, Chasers]].concat();
    let level =
        move |seed: u64| mechanic_puzzle(mechanics[seed as usize % mechanics.len()], 100_000 + seed + seed / 16);
    seeds(count).map(level).filter(is_small)
}

/// Levels of each theme in turn, and some that do not react.
pub fn themed(count: u64) -> impl Iterator<Item = Puzzle> {
    const THEMES: [Theme; 5] = [Theme::MovingFloor, Theme::Switches, Theme::Tokens, Theme::Sokoban, Theme::Mixed];
    seeds(count).map(|seed| {
        let mut puzzle = reacting_puzzle(THEMES[seed as usize % THEMES.len()], seed);
        puzzle.parts.take_if(|_| seed % 7 == 0 && !puzzle.goal.is_empty());
        puzzle
    })
}

pub fn assorted(count: u64) -> impl Iterator<Item = Puzzle> {
    themed(count).chain(small_mechanics(count / 3))
}
