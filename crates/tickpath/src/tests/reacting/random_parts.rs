//! Random levels that react: any other random level, with some parts added.

use fastrand::Rng;

use super::twin::Reacting;
use crate::Level;
use crate::tests::puzzle::{Barrier, Parts, Portal, Puzzle, Standard, Switch, Tokens, Xy, shifted};
use crate::tests::random::{Dice, Kind, puzzle};

/// What a family of such levels is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    MovingFloor,
    Switches,
    Tokens,
    Crates,
    Sokoban,
    Mixed,
    /// Mostly ice, and nothing else.
    Rink,
}

impl Dice {
    pub fn patch(&mut self, most: i32) -> Vec<Xy> {
        let ((x, y), (width, height)) = (self.cell(), self.1);
        let (right, bottom) = (width.min(x + self.0.i32(1..=most)), height.min(y + self.0.i32(1..=most)));
        (x..right).flat_map(|x| (y..bottom).map(move |y| (x, y))).collect()
    }

    fn cells(&mut self, count: std::ops::RangeInclusive<usize>) -> Vec<Xy> {
        let mut cells = self.several(count, Self::cell);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub fn moving_floor(&mut self, parts: &mut Parts, least_ticks: u64) {
        let ticks = |dice: &mut Self| dice.0.u64(least_ticks..3);
        (parts.slide_ticks, parts.ride_ticks) = (ticks(self), ticks(self));
        for _ in 0..self.0.usize(..3) {
            let (from, to, forced) = (self.patch(2), self.cell(), self.chance(60));
            let by = (to.0 - from[0].0, to.1 - from[0].1);
            parts.portals.push(Portal {
                from,
                by,
                ticks: ticks(self).max((!forced).into()),
                back: self.chance(40),
                forced,
            });
        }
        let mut taken: Vec<Xy> =
            parts.portals.iter().flat_map(|own| [own.from.clone(), shifted(&own.from, own.by)]).flatten().collect();
        for _ in 0..self.0.usize(1..6) {
            let (most, cells) =
                if self.chance(50) { (6, &mut parts.ice) } else { (3, &mut parts.belts[self.0.usize(..4)]) };
            let patch: Vec<Xy> = self.patch(most).into_iter().filter(|cell| !taken.contains(cell)).collect();
            cells.extend(&patch);
            taken.extend(patch);
        }
    }

    pub fn switches(&mut self, parts: &mut Parts, facing: usize) {
        for flag in 0..self.0.usize(1..=3) {
            let kinds: &[&str] = if self.chance(35) { &["hold"] } else { &["toggle", "toggle", "on", "off"] };
            let switch = |dice: &mut Self| Switch {
                at: dice.patch(2),
                flag,
                does: dice.pick(kinds),
                facing: dice.chance(15).then_some(facing),
            };
            parts.switches.extend(self.several(1..=2, switch));
            parts.first_flags.extend((kinds.len() > 1 && self.chance(20)).then_some(flag));
            let mut lists = [vec![flag], (0..flag).filter(|_| self.chance(20)).collect()];
            if self.chance(30) {
                lists.reverse();
            }
            let [on, off] = lists;
            parts.barriers.push(Barrier { at: self.barrier(), on, off });
        }
    }

    pub fn tokens(&mut self) -> Tokens {
        Tokens { at: self.cells(0..=2), pays: self.barrier(), held: self.0.usize(..2) }
    }

    fn parts(&mut self, theme: Theme, puzzle: &Puzzle) -> Parts {
        let mut parts = Parts { slide_ticks: 1, ride_ticks: 1, ..Parts::default() };
        let [has_floor, has_switches, has_tokens, has_crates] =
            [Theme::MovingFloor, Theme::Switches, Theme::Tokens, Theme::Crates]
                .map(|own| theme == own || (theme == Theme::Mixed && self.chance(60)));
        if has_floor {
            self.moving_floor(&mut parts, puzzle.has_clock().into());
        }
        if has_switches {
            self.switches(&mut parts, puzzle.start.1);
        }
        if has_tokens {
            parts.tokens = self.several(1..=2, Self::tokens);
        }
        if has_crates {
            parts.crates = self.cells(1..=2);
            parts.targets = self.cells(0..=1);
        }
        if theme == Theme::Sokoban {
            parts.crates = self.cells(1..=3);
            let near = |dice: &mut Self, (x, y): Xy| {
                ((x + dice.0.i32(-1..=1)).clamp(0, dice.1.0 - 1), (y + dice.0.i32(-1..=1)).clamp(0, dice.1.1 - 1))
            };
            let count = parts.crates.len() - usize::from(parts.crates.len() > 1 && self.chance(25));
            parts.targets = parts.crates[..count].iter().map(|&cell| near(self, cell)).collect();
        }
        if theme == Theme::Rink {
            let cells = (0..self.1.0).flat_map(|x| (0..self.1.1).map(move |y| (x, y)));
            parts.ice = cells.collect::<Vec<Xy>>().into_iter().filter(|_| self.chance(85)).collect();
            parts.slide_ticks = self.0.u64(..3);
        }
        parts
    }
}

pub fn is_valid(puzzle: &Puzzle) -> bool {
    Level::from_json(&puzzle.to_json()).unwrap().build().is_ok()
}

/// A valid level that is small enough for the brute-force search.
pub fn reacting_puzzle(theme: Theme, seed: u64) -> Puzzle {
    const LONGEST_PERIOD: u64 = 24;
    let mut dice = Dice(Rng::with_seed(seed * 8 + theme as u64), (0, 0));
    loop {
        let kind = dice.pick(&[
            Kind::Bodies,
            Kind::Bodies,
            Kind::Errands,
            Kind::Doors,
            Kind::Clocks,
            Kind::Sight,
            Kind::Everything,
        ]);
        let mut level = puzzle(kind, dice.0.u64(..1 << 40));
        if matches!(theme, Theme::Sokoban | Theme::Rink) {
            let is_wide = theme == Theme::Rink && dice.chance(30);
            let goal = if theme == Theme::Rink { level.goal.clone() } else { Vec::new() };
            let body = Standard {
                shape: if is_wide { vec![(0, 0), (1, 0)] } else { vec![(0, 0)] },
                steps: [Some(dice.0.u64(1..3)); 3],
                pivots: vec![(0.0, 0.0)],
                clearance: "box",
                ..Standard::default()
            };
            let costs = level.costs.iter().map(|row| row.iter().map(|&cost| cost.min(1)).collect()).collect();
            level = Puzzle { costs, body, goal, start: (level.start.0, 0, 0), ..Puzzle::default() };
        }
        dice.1 = level.size();
        level.parts = Some(dice.parts(theme, &level));
        let most_cells = if matches!(theme, Theme::MovingFloor | Theme::Switches | Theme::Rink) { 63 } else { 30 };
        let is_small = dice.1.0 * dice.1.1 <= most_cells
            && level.items.len() <= 3
            && Reacting::new(&level).brute.rhythm().1 <= LONGEST_PERIOD;
        if is_small && is_valid(&level) {
            return level;
        }
    }
}
