//! Expands a `[body]` table into every step, diagonal, turn and own move, facing by facing.

use std::ops::Range;

use super::facing::{Facing, HEADINGS, facing_named};
use super::motion::Motion;
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Direction, Rect, Region, swept_by_quarter_turn};
use crate::level::{Amount, Body, Clearance, Diagonal, Move, Pivot, PivotRule, Ticks, caps};
use crate::meter;

const DIAGONALS: [(&str, Cell); 4] = [
    ("northeast", Cell::new(1, -1)),
    ("southeast", Cell::new(1, 1)),
    ("southwest", Cell::new(-1, 1)),
    ("northwest", Cell::new(-1, -1)),
];
/// Left and right, from each of four facings.
const TURNS_FOR_A_PIVOT: usize = 8;

/// A body's moves, checked. Its turns and own moves can take long to work out, so that is left for later.
pub(crate) struct MoveList {
    shifts: Vec<Motion>,
    pivots: Vec<Cell>,
    turn_ticks: u64,
    clearance: Clearance,
    own: Vec<OwnMove>,
}

struct OwnMove {
    name: String,
    from: Range<usize>,
    /// With none, it keeps its facing.
    to: Option<usize>,
    by: Cell,
    ticks: u64,
    clear: Region,
}

impl MoveList {
    /// The table is in cells and ticks. `other_moves` count towards the limit.
    pub fn new(spec: &Body, facings: &[Facing], other_moves: usize) -> Result<Self> {
        let has_front = spec.facings.is_empty() && spec.lattice.is_none();
        if spec.lattice.is_some() && spec.stride.is_some() {
            return Err(error!("a body with a `lattice` takes no `stride`").at_key("body.stride"));
        }
        let shifts = if has_front { shifts(spec, facings)? } else { Vec::new() };
        let turn = if has_front { ticks(spec.turn.as_ref(), None, "body.turn")? } else { None };
        let pivots = if turn.is_some() { pivots(spec, &facings[0]).at_key("body.pivot")? } else { Vec::new() };

        let own_count: usize = spec.moves.iter().map(|own| if own.from.is_some() { 1 } else { facings.len() }).sum();
        let count = shifts.len() + TURNS_FOR_A_PIVOT * pivots.len() + own_count + other_moves;
        caps::count(count as u64, caps::MOVES, "moves").map_err(|error| match pivots.len() {
            0 | 1 => error.at_key("body.move"),
            _ => error.with_help(pivot_advice(&facings[0])).at_key("body.turn"),
        })?;
        let own = spec.moves.iter().enumerate().map(|(i, own)| own_move(facings, own, &format!("body.move[{i}]")));
        Ok(Self {
            shifts,
            pivots,
            turn_ticks: turn.unwrap_or(1),
            clearance: spec.clearance.unwrap_or_default(),
            own: own.collect::<Result<_>>()?,
        })
    }

    /// Every move from every facing.
    pub fn expand(self, facings: &[Facing]) -> Result<Vec<Motion>> {
        let mut moves = self.shifts;
        for pivot in self.pivots {
            let first = moves.len();
            add_turns(&mut moves, facings, pivot, self.turn_ticks, self.clearance);
            meter::keep_for_body(moves[first..].iter().map(Motion::bytes).sum())?;
        }
        for own in &self.own {
            for from in own.from.clone() {
                let motion =
                    Motion::new(&own.name, facings, (from, own.to.unwrap_or(from)), own.by, own.ticks, &own.clear);
                meter::keep_for_body(motion.bytes())?;
                moves.push(motion);
            }
        }
        Ok(moves)
    }
}

/// The value of a key that is a number of ticks or `false`.
fn ticks(given: Option<&Ticks>, default: Option<u64>, key: &str) -> Result<Option<u64>> {
    let ticks = given.map_or(default, |ticks| ticks.0.as_ref().map(Amount::count));
    ticks.map(|ticks| caps::range(ticks, caps::SPAN, key)).transpose()
}

fn diagonal_ticks(given: Option<&Diagonal>, step: Option<u64>) -> Result<Option<u64>> {
    const KEY: &str = "body.diagonal";
    match given {
        None => Ok(None),
        Some(Diagonal::Own(own)) => ticks(Some(own), None, KEY),
        Some(Diagonal::AsStep) if step.is_some() => Ok(step),
        Some(Diagonal::AsStep) => Err(error!("`diagonal = true` takes the ticks of `step`, which is false")
            .with_help("give `diagonal` a number of ticks")
            .at_key(KEY)),
    }
}

fn shifts(spec: &Body, facings: &[Facing]) -> Result<Vec<Motion>> {
    let step = ticks(spec.step.as_ref(), Some(1), "body.step")?;
    let sideways = ticks(spec.sideways.as_ref(), step, "body.sideways")?;
    let by_quarters = [
        ticks(spec.forward.as_ref(), step, "body.forward")?,
        sideways,
        ticks(spec.backward.as_ref(), step, "body.backward")?,
        sideways,
    ];
    let diagonal = diagonal_ticks(spec.diagonal.as_ref(), step)?;
    let stride = caps::range(spec.stride.unwrap_or(1), caps::STRIDE, "body.stride")? as i32;
    let mut moves = Vec::new();
    for (i, facing) in facings.iter().enumerate() {
        for way in Direction::ALL {
            let Some(ticks) = by_quarters[(4 + way as usize - HEADINGS[i] as usize) % 4] else { continue };
            let mut on_the_way = Region::default();
            for cells in 1..=stride {
                let by = way.offset().times(cells);
                moves.push(Motion {
                    is_stride: cells > 1,
                    ..Motion::new(way.name(), facings, (i, i), by, ticks, &on_the_way)
                });
                if cells < stride {
                    on_the_way = on_the_way.union(&facing.shape.shifted(by));
                    meter::keep_for_body(on_the_way.bytes())?;
                }
            }
        }
        for (name, by) in DIAGONALS {
            let corners = || facing.shape.shifted(Cell::new(by.x, 0)).union(&facing.shape.shifted(Cell::new(0, by.y)));
            let clear = if spec.cut_corners == Some(true) { Region::default() } else { corners() };
            moves.extend(diagonal.map(|ticks| Motion::new(name, facings, (i, i), by, ticks, &clear)));
        }
    }
    Ok(moves)
}

/// What to do about a shape with too many cells to turn about each.
fn pivot_advice(east: &Facing) -> String {
    let Cell { x: long, y: wide } = east.size;
    if (long + wide) % 2 == 0 {
        return "each pivot makes eight turns; set pivot = \"center\"".into();
    }
    format!(
        "one side of the shape is odd and one even, so it cannot turn about its centre, and each of its cells is a pivot; \
         make it {}x{}, or name a `pivot` beside the centre, such as [{}, {}]",
        long + long % 2,
        wide + wide % 2,
        (long - 1) / 2,
        (wide - 1) / 2
    )
}

/// The pivots in the east-facing shape, in half cells.
fn pivots(spec: &Body, east: &Facing) -> Result<Vec<Cell>> {
    let on_grid = |pivot: Cell| (pivot.x + pivot.y) % 2 == 0;
    let default = Pivot::Rule(if on_grid(east.centre()) { PivotRule::Center } else { PivotRule::Any });
    let doubled = |&[x, y]: &[f64; 2]| {
        if !(x.abs() <= caps::OFFSET as f64 && y.abs() <= caps::OFFSET as f64) {
            return Err(error!("the pivot [{x}, {y}] is past the limit of {} cells", caps::OFFSET));
        }
        let pivot = Cell::new((2.0 * x) as i32, (2.0 * y) as i32);
        if !on_grid(pivot) || (2.0 * x).fract() != 0.0 || (2.0 * y).fract() != 0.0 {
            let help = "a pivot is a cell's middle, such as [1, 0], or a corner, such as [0.5, 0.5]";
            return Err(error!("a turn about [{x}, {y}] would take the body off the grid").with_help(help));
        }
        Ok(pivot)
    };
    match spec.pivot.as_ref().unwrap_or(&default) {
        Pivot::Rule(PivotRule::Any) => Ok(east.shape.cells().map(|cell| cell.times(2)).collect()),
        Pivot::Rule(PivotRule::Center) => {
            Ok(vec![doubled(&[east.centre().x, east.centre().y].map(|half| f64::from(half) / 2.0))?])
        }
        Pivot::Point(point) => Ok(vec![doubled(point)?]),
        Pivot::Points(points) if points.is_empty() => Err(error!("the list of pivots is empty")),
        Pivot::Points(points) => points.iter().map(doubled).collect(),
    }
}

/// Adds the four right turns about a pivot, and the left turns that undo them.
fn add_turns(moves: &mut Vec<Motion>, facings: &[Facing], mut pivot: Cell, ticks: u64, clearance: Clearance) {
    let mut arc =
        if clearance == Clearance::Arc { swept_by_quarter_turn(&facings[0].shape, pivot) } else { Region::default() };
    for from in 0..4 {
        let to = (from + 1) % 4;
        // Turning a shape about its first cell's middle leaves it this far left of its new bounding box.
        let to_corner = Cell::new(facings[from].size.y - 1, 0);
        let next_pivot = pivot.turned() + to_corner.times(2);
        let by = Cell::new((pivot.x - next_pivot.x) / 2, (pivot.y - next_pivot.y) / 2);
        let both = Rect::of_size(facings[from].size).join(Rect::between(by, by + facings[to].last_cell()));
        let clear = if clearance == Clearance::Box { both.into() } else { arc.clone() };
        let right = Motion::new("turn-right", facings, (from, to), by, ticks, &clear);
        let left = Motion::new("turn-left", facings, (to, from), -by, ticks, &clear.shifted(-by));
        moves.extend([Motion { pivot: Some(pivot), ..right }, Motion { pivot: Some(next_pivot), ..left }]);
        (pivot, arc) = (next_pivot, arc.turned().shifted(to_corner));
    }
}

fn own_move(facings: &[Facing], own: &Move, key: &str) -> Result<OwnMove> {
    if ["wait", "collect"].contains(&own.name.as_str()) {
        return Err(error!("a move cannot be named {:?}: plans use that word", own.name).at_key(format!("{key}.name")));
    }
    let ticks = caps::range(own.ticks.as_ref().map_or(1, Amount::count), caps::SPAN, format!("{key}.ticks"))?;
    for (field, offset) in own.clear.iter().map(|offset| ("clear", offset)).chain([("by", &own.by)]) {
        let farthest = offset.x.unsigned_abs().max(offset.y.unsigned_abs()).into();
        caps::count(farthest, caps::OFFSET, "cells of offset").at_key(format_args!("{key}.{field}"))?;
    }
    let named = |name: &Option<String>, field: &str| {
        name.as_ref().map(|name| facing_named(facings, name)).transpose().at_key(format_args!("{key}.{field}"))
    };
    Ok(OwnMove {
        name: own.name.clone(),
        from: named(&own.from, "from")?.map_or(0..facings.len(), |only| only..only + 1),
        to: named(&own.to, "to")?,
        by: own.by,
        ticks,
        clear: own.clear.iter().copied().collect(),
    })
}
