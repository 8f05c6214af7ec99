//! The twin's rules for crates, pieces and chasers.

use super::twin::{Act, Position, Reacting};
use crate::tests::brute::State;
use crate::tests::puzzle::{WAYS, Xy, corner, minus, plus, shifted};

impl Reacting<'_> {
    /// Its cells when its box is at `at`.
    pub fn piece_cells(&self, number: usize, at: Xy) -> Vec<Xy> {
        let first = &self.pieces[number].at;
        shifted(first, minus(at, corner(first)))
    }

    /// A crate or a piece.
    pub fn holds_a_thing(&self, now: &Position, cell: Xy) -> bool {
        let mut pieces = self.pieces.iter().zip(&now.pieces);
        now.crates.contains(&cell) || pieces.any(|(own, &at)| own.at.contains(&plus(minus(cell, at), corner(&own.at))))
    }

    fn is_free(&self, now: &Position, cell: Xy) -> bool {
        !self.is_solid(now, cell) && !now.chasers.contains(&cell) && !self.is_hole(now, cell)
    }

    fn is_fenced(&self, cell: Xy, way: Xy) -> bool {
        self.puzzle.has_fence_among(&[cell, plus(cell, way)])
    }

    /// Moves the crates in `next`, where the move's cells have crumbled already, unless the push is blocked. `after` is
    /// what the body will cover. It gives where each crate was and where it ends.
    pub fn push(&self, now: &Position, next: &mut Position, after: &[Xy], way: Xy) -> Option<Vec<(Xy, Xy)>> {
        let mut pushed: Vec<Xy> = after.iter().copied().filter(|cell| now.crates.contains(cell)).collect();
        if pushed.is_empty() {
            return Some(Vec::new());
        }
        let is_ahead = |pushed: &[Xy], cell: Xy| !pushed.contains(&cell) && pushed.contains(&minus(cell, way));
        while let Some(&cell) = now.crates.iter().find(|&&cell| self.parts.chain && is_ahead(&pushed, cell)) {
            pushed.push(cell);
        }
        let can_go_on = |ground: &Position, from: Xy| {
            let to = plus(from, way);
            let is_about_to_crumble = next.crumbled.contains(&to) && !now.crumbled.contains(&to);
            let is_a_pit = self.parts.fill && !self.is_solid(ground, to) && !ground.chasers.contains(&to);
            (self.is_free(ground, to) || is_a_pit)
                && !is_about_to_crumble
                && !self.is_fenced(from, way)
                && !after.contains(&to)
        };

        // All is as when the move began, but for crates and filled holes.
        let mut ground = now.clone();
        ground.crates.retain(|cell| !pushed.contains(cell));
        pushed.iter().all(|&from| can_go_on(&ground, from)).then_some(())?;
        let land = |ground: &mut Position, cell: Xy| match self.is_hole(ground, cell) {
            true => ground.filled.insert(cell),
            false => ground.crates.insert(cell),
        };
        let mut moves: Vec<(Xy, Xy)> = pushed.iter().map(|&from| (from, plus(from, way))).collect();
        moves.iter().for_each(|&(_, to)| _ = land(&mut ground, to));
        moves.sort_by_key(|&((x, y), _)| -(x * way.0 + y * way.1));
        for (_, at) in &mut moves {
            while ground.crates.contains(at) && self.parts.slippery.contains(at) && can_go_on(&ground, *at) {
                ground.crates.remove(at);
                *at = plus(*at, way);
                land(&mut ground, *at);
            }
        }
        (next.crates, next.filled) = (ground.crates, ground.filled);
        moves.sort_by_key(|&((x, y), _)| (y, x));
        Some(moves)
    }

    /// Each place that a piece would pass, if it went one way as far as it can.
    fn run(&self, now: &Position, number: usize, way: Xy) -> Vec<Xy> {
        let (own, body) = (self.piece_cells(number, now.pieces[number]), self.brute.covered(now.body));
        let can_enter = |cell: Xy| {
            (own.contains(&cell) || self.is_free(now, cell))
                && !body.contains(&cell)
                && !self.is_fenced(minus(cell, way), way)
        };
        let fits = |&at: &Xy| {
            let cells = self.piece_cells(number, at);
            cells.iter().all(|&cell| can_enter(cell)) && !self.puzzle.has_fence_among(&cells)
        };
        std::iter::successors(Some(now.pieces[number]), |&at| Some(plus(at, way))).skip(1).take_while(fits).collect()
    }

    /// Each shift, and the position before its switches act.
    pub fn shifts(&self, now: &Position) -> Vec<(Act, Position)> {
        let mut all = Vec::new();
        for (number, piece) in self.pieces.iter().enumerate() {
            let body = State { tick: now.body.tick + piece.ticks, ..now.body };
            if !self.brute.are_open(&self.brute.covered(body), now.body.tick..=body.tick) {
                continue;
            }
            for way in WAYS.into_iter().filter(|way| piece.moves != if way.0 == 0 { "horizontal" } else { "vertical" })
            {
                let mut stops = self.run(now, number, way);
                match piece.stride {
                    Some(stride) => stops.truncate(stride as usize),
                    None => stops = stops.pop().into_iter().collect(),
                }
                for at in stops {
                    let mut next = Position { body, ..now.clone() };
                    next.pieces[number] = at;
                    all.push((Act { piece: Some(number), ..Act::named("shift") }, next));
                }
            }
        }
        all
    }

    /// The position once they have had any turn that is due, unless they catch the body.
    pub fn after_the_chasers(&self, now: &Position) -> Option<Position> {
        let (mut next, body) = (Position { is_their_turn: false, ..now.clone() }, self.brute.covered(now.body));
        let toward = |own: i32, axis: fn(&Xy) -> i32| {
            i32::from(body.iter().all(|cell| axis(cell) > own)) - i32::from(body.iter().all(|cell| axis(cell) < own))
        };
        for (number, chaser) in self.parts.chasers.iter().enumerate().filter(|_| now.is_their_turn) {
            for _ in 0..chaser.steps {
                let at = next.chasers[number];
                let mut ways = [(toward(at.0, |cell| cell.0), 0), (0, toward(at.1, |cell| cell.1))];
                if chaser.first == "vertical" {
                    ways.reverse();
                }
                let is_clear =
                    |&way: &Xy| way != (0, 0) && self.is_free(&next, plus(at, way)) && !self.is_fenced(at, way);
                next.chasers[number] = ways.into_iter().find(is_clear).map_or(at, |way| plus(at, way));
                if body.contains(&next.chasers[number]) {
                    return None;
                }
            }
        }
        Some(next)
    }
}
