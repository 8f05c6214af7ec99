//! What a guard sees, worked out for one cell at a time.

use super::puzzle::{Guard, Puzzle, WAYS, Xy};

/// The way that a guard looks at a position. One with no step and no `look` has none.
pub fn way(guard: &Guard, round: &[Xy], position: usize) -> Option<Xy> {
    if !guard.eyes.look.is_empty() {
        return Some(WAYS[guard.eyes.look[position % guard.eyes.look.len()]]);
    }
    let step_to = |later: usize| {
        let (from, to) = (round[(later - 1) % round.len()], round[later % round.len()]);
        let is_jump = guard.repeat == "wrap" && later.is_multiple_of(round.len());
        (from != to && !is_jump).then_some((to.0 - from.0, to.1 - from.1))
    };
    if guard.repeat == "once" {
        return (1..=position.min(round.len() - 1)).rev().chain(1..round.len()).find_map(step_to);
    }
    (1..=position % round.len() + round.len()).rev().find_map(step_to)
}

pub fn sees(puzzle: &Puzzle, guard: &Guard, from: Xy, way: Xy, cell: Xy) -> bool {
    let (dx, dy) = (cell.0 - from.0, cell.1 - from.1);
    let (ahead, aside) = (dx * way.0 + dy * way.1, (dx * way.1 - dy * way.0).abs());
    // The line crosses a cell of the box around it if the cell has corners on both sides of it.
    let is_crossed = |(x, y): Xy| {
        let sides = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .map(|(right, down)| (2 * (x - from.0) + right) * dy - (2 * (y - from.1) + down) * dx);
        sides.iter().any(|&side| side > 0) && sides.iter().any(|&side| side < 0)
    };
    let mut around = (from.0.min(cell.0)..=from.0.max(cell.0))
        .flat_map(|x| (from.1.min(cell.1)..=from.1.max(cell.1)).map(move |y| (x, y)));
    (1..=guard.eyes.sight).contains(&ahead)
        && aside <= if guard.eyes.cone { ahead } else { 0 }
        && !around.any(|other| puzzle.cost(other) == 0 && is_crossed(other))
}
