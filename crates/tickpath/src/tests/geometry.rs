//! The moves of a body, worked out with floating-point rotations.

use std::f64::consts::FRAC_PI_2;

use super::puzzle::{COMPASS, OwnMove, Puzzle, Xy, corner, shifted};

type Point = (f64, f64);

fn rotated(cell: Xy, pivot: Point, angle: f64) -> Point {
    let ((sin, cos), x, y) = (angle.sin_cos(), f64::from(cell.0) - pivot.0, f64::from(cell.1) - pivot.1);
    (pivot.0 + x * cos - y * sin, pivot.1 + x * sin + y * cos)
}

fn rounded(point: Point) -> Xy {
    (point.0.round() as i32, point.1.round() as i32)
}

/// The cells that a turning shape overlaps at any of many angles. Two squares overlap unless an edge's axis parts them.
pub fn arc(shape: &[Xy], pivot: Point, angle: f64) -> Vec<Xy> {
    let mut cells = Vec::new();
    for (angle, &cell) in (0..=360).flat_map(|i| shape.iter().map(move |cell| (angle * f64::from(i) / 360.0, cell))) {
        let (middle, (sin, cos)) = (rotated(cell, pivot, angle), angle.sin_cos());
        for near in (0..9).map(|i| (rounded(middle).0 + i % 3 - 1, rounded(middle).1 + i / 3 - 1)) {
            let (x, y) = (f64::from(near.0) - middle.0, f64::from(near.1) - middle.1);
            let gaps = [x, y, x * cos + y * sin, y * cos - x * sin];
            if gaps.iter().all(|gap| gap.abs() < (1.0 + sin.abs() + cos.abs()) / 2.0 - 1e-9) && !cells.contains(&near) {
                cells.push(near);
            }
        }
    }
    cells
}

/// Every move, with its name.
pub fn moves(puzzle: &Puzzle) -> Vec<(String, OwnMove)> {
    let (body, mut all): (_, Vec<_>) =
        (&puzzle.body, puzzle.moves.iter().map(|own| ("own".to_owned(), own.clone())).collect());
    for from in (0..4).filter(|_| puzzle.facings.is_empty()) {
        let shape = puzzle.shape(from);
        let mut add = |name: &str, to, by, ticks: Option<u64>, clear| {
            all.extend(ticks.map(|ticks| (name.into(), OwnMove { from, to, by, ticks, clear })))
        };
        for (way, by) in [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().enumerate() {
            let ticks = body.steps[[0, 1, 2, 1][(4 + way - from) % 4]];
            for cells in 1..=body.stride.unwrap_or(1) {
                let on_the_way = (1..cells).flat_map(|gone| shifted(&shape, (by.0 * gone, by.1 * gone)));
                add(COMPASS[way], from, (by.0 * cells, by.1 * cells), ticks, on_the_way.collect());
            }
        }
        for (name, by) in
            [("northeast", (1, -1)), ("southeast", (1, 1)), ("southwest", (-1, 1)), ("northwest", (-1, -1))]
        {
            let corners = [shifted(&shape, (by.0, 0)), shifted(&shape, (0, by.1))].concat();
            add(name, from, by, body.diagonal, if body.cut_corners { Vec::new() } else { corners });
        }
        for &east_pivot in body.pivots.iter().filter(|_| body.turn.is_some()) {
            // The pivot stays put while the east-facing shape is turned to this facing; then both are moved to the corner.
            let origin = corner(
                &body
                    .shape
                    .iter()
                    .map(|&cell| rounded(rotated(cell, east_pivot, FRAC_PI_2 * from as f64)))
                    .collect::<Vec<_>>(),
            );
            let pivot = (east_pivot.0 - f64::from(origin.0), east_pivot.1 - f64::from(origin.1));
            for (name, to, angle) in
                [("turn-right", (from + 1) % 4, FRAC_PI_2), ("turn-left", (from + 3) % 4, -FRAC_PI_2)]
            {
                let after: Vec<Xy> = shape.iter().map(|&cell| rounded(rotated(cell, pivot, angle))).collect();
                let both = [shape.clone(), after.clone()].concat();
                let (low, high) = (
                    corner(&both),
                    (both.iter().map(|cell| cell.0).max().unwrap(), both.iter().map(|cell| cell.1).max().unwrap()),
                );
                let clear = match body.clearance {
                    "box" => (low.0..=high.0).flat_map(|x| (low.1..=high.1).map(move |y| (x, y))).collect(),
                    "arc" => arc(&shape, pivot, angle),
                    _ => Vec::new(),
                };
                add(name, to, corner(&after), body.turn, clear);
            }
        }
    }
    all
}
