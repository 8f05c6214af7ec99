//! Rewrites a `[body]` table in cells and ticks, with its margin added to its shape.

use std::borrow::Cow;

use super::scale::{Rounding, Ruler, Stride};
use crate::error::{Result, error};
use crate::formats::drawing;
use crate::grid::{Cell, Rect, Region};
use crate::level::quantity::{Exact, Kind, Quantity, rounded_up, whole_number};
use crate::level::{Amount, Body, Clearance, Diagonal, Pivot, Ticks, caps};

/// Whether any of the body's speeds has units. If so, it takes no step that it is not given.
fn has_real_speeds(body: &Body) -> bool {
    let diagonal = if let Some(Diagonal::Own(ticks)) = &body.diagonal { Some(ticks) } else { None };
    let speeds = [&body.step, &body.forward, &body.backward, &body.sideways].into_iter().flatten().chain(diagonal);
    speeds.flat_map(|ticks| &ticks.0).any(Amount::has_unit)
}

/// Warns of `forward = 1` beside a speed or a turn with units, where 1 m/s was likely meant.
pub(super) fn warn_of_bare_speeds(body: &Body, ruler: &Ruler) {
    let has_real_turn = matches!(&body.turn, Some(Ticks(Some(amount))) if amount.has_unit());
    if !has_real_speeds(body) && !has_real_turn {
        return;
    }
    let speeds =
        [("step", &body.step), ("forward", &body.forward), ("backward", &body.backward), ("sideways", &body.sideways)];
    for (key, speed) in speeds {
        if let Some(Ticks(Some(Amount::Count(ticks)))) = speed {
            let meaning = caps::counted(*ticks, "tick");
            let warning =
                format!("body.{key} = {ticks} has no unit, so it is {meaning} a cell; a speed is \"{ticks}m/s\"");
            ruler.warn(warning);
        }
    }
}

/// The ticks for a step forward, not yet rounded, if there is one.
pub(super) fn forward_pace(body: &Body, ruler: &Ruler) -> Result<Option<Exact>> {
    match body.forward.as_ref().or(body.step.as_ref()) {
        Some(Ticks(given)) => given.as_ref().map(|amount| ruler.pace(amount, "body.forward")).transpose(),
        None => Ok((!has_real_speeds(body)).then(|| whole_number(1))),
    }
}

pub(super) fn in_cells_and_ticks<'a>(body: &'a Body, ruler: &Ruler) -> Result<Cow<'a, Body>> {
    if let Some(key) =
        [("footprint", body.footprint.is_some()), ("radius", body.radius.is_some())].iter().find(|key| key.1)
    {
        let error = error!("`{}` is for a body with a `lattice`", key.0).at_key(format!("body.{}", key.0));
        return Err(error.with_help("without one, give a shape such as \"1.2m x 0.8m\""));
    }
    let mut plain = with_plain_moves(body, ruler)?;
    if has_real_speeds(body) {
        convert_steps(plain.to_mut(), ruler)?;
    }
    if let Some(Ticks(Some(amount @ Amount::Text(_)))) = &body.turn {
        plain.to_mut().turn = Some(Some(ruler.turn_ticks(amount)?).into());
    }
    if body.margin.is_some() || body.shape.as_deref().is_some_and(has_units) {
        grow_shape(plain.to_mut(), ruler)?;
    }
    Ok(plain)
}

/// The body with the times of its own moves in ticks.
pub(super) fn with_plain_moves<'a>(body: &'a Body, ruler: &Ruler) -> Result<Cow<'a, Body>> {
    let mut plain = Cow::Borrowed(body);
    for (number, own) in body.moves.iter().enumerate() {
        if let Some(amount @ Amount::Text(_)) = &own.ticks {
            let ticks = ruler.time(amount, Rounding::Up, format_args!("body.move[{number}].ticks"))?;
            plain.to_mut().moves[number].ticks = Some(Amount::Count(ticks));
        }
    }
    Ok(plain)
}

fn convert_steps(body: &mut Body, ruler: &Ruler) -> Result<()> {
    if let (Some(Diagonal::AsStep), Some(step @ Ticks(Some(Amount::Text(_))))) = (&body.diagonal, &body.step) {
        body.diagonal = Some(Diagonal::Own(step.clone()));
    }
    let diagonal = if let Some(Diagonal::Own(ticks)) = &mut body.diagonal { Some(ticks) } else { None };
    let speeds = [
        (body.step.as_mut(), Stride::Straight, "body.step"),
        (body.forward.as_mut(), Stride::Straight, "body.forward"),
        (body.backward.as_mut(), Stride::Straight, "body.backward"),
        (body.sideways.as_mut(), Stride::Straight, "body.sideways"),
        (diagonal, Stride::Diagonal, "body.diagonal"),
    ];
    for (ticks, stride, key) in speeds {
        if let Some(Ticks(Some(amount))) = ticks {
            *amount = Amount::Count(ruler.step_ticks(amount, stride, key)?);
        }
    }
    if body.facings.is_empty() {
        body.step.get_or_insert(Ticks(None));
    }
    Ok(())
}

fn sides(shape: &str) -> Option<(&str, &str)> {
    shape.split_once(['x', 'X', '×'])
}

fn has_units(shape: &str) -> bool {
    let is_count = |side: &str| side.trim().bytes().all(|byte| byte.is_ascii_digit());
    let begins_with_number = shape.trim_start().starts_with(|first: char| first.is_ascii_digit() || first == '.');
    begins_with_number && sides(shape).is_some_and(|(long, wide)| !is_count(long) || !is_count(wide))
}

/// The length and the width of a rectangular shape, in cells and not yet rounded.
pub(super) fn rectangle(shape: &str, ruler: &Ruler) -> Result<Option<[Exact; 2]>> {
    let Some((long, wide)) = sides(shape) else { return Ok(None) };
    if !has_units(shape) {
        let size = drawing::shape(shape)?.bounds().map_or_else(Cell::default, Rect::size);
        return Ok(Some([size.x, size.y].map(|side| whole_number(side as u64))));
    }
    let in_cells = |side: &str| {
        Ok(Quantity::positive(side.trim(), &[Kind::Length])?.value / ruler.cell(format_args!("{shape:?}"))?)
    };
    let [long, wide]: [Result<Exact>; 2] = [long, wide].map(in_cells);
    Ok(Some([long?, wide?]))
}

/// In cells, and not yet rounded.
pub(super) fn margin(body: &Body, ruler: &Ruler) -> Result<Exact> {
    let margin = body.margin.as_ref().map_or(Ok(whole_number(0)), |amount| ruler.length(amount));
    let within_limit =
        |margin: Exact| caps::count(rounded_up(&margin), caps::SHAPE_SIDE, "cells of margin").map(|()| margin);
    margin.and_then(within_limit).map_err(|error| error.at_key("body.margin"))
}

fn grow_shape(body: &mut Body, ruler: &Ruler) -> Result<()> {
    let Some(shape) = body.shape.clone() else {
        let error = error!("a `margin` goes round the body's `shape`, and there is none").at_key("body.margin");
        return Err(error.with_help("add a shape such as \"3x2\" or \"1.2m x 0.8m\""));
    };
    let margin = margin(body, ruler)?;
    let is_real = has_units(&shape) || body.margin.as_ref().is_some_and(Amount::has_unit);
    let in_shape = |error: crate::Error| error.at_key("body.shape");
    let (grown, added) = match rectangle(&shape, ruler).map_err(in_shape)? {
        Some(sides) => {
            let mut size = sides.clone().map(|side| rounded_up(&(side + &margin + &margin)));
            caps::count(size[0].max(size[1]), caps::SHAPE_SIDE, "cells along a side of the shape").map_err(in_shape)?;
            if is_real && body.pivot.is_none() && size[0] % 2 != size[1] % 2 {
                size = size.map(|side| side.next_multiple_of(2));
            }
            let added = [0, 1].map(|axis| (size[axis] - rounded_up(&sides[axis])) / 2);
            (format!("{}x{}", size[0], size[1]), added)
        }
        None => {
            (padded(&drawing::shape(&shape).map_err(in_shape)?, rounded_up(&margin) as i32), [rounded_up(&margin); 2])
        }
    };
    let with_margin = if body.margin.is_some() { " with its margin" } else { "" };
    if sides(&grown).is_some() {
        ruler.note("body.shape", format_args!("{shape}{with_margin}"), format_args!("{grown} cells"));
    }
    // A pivot is a point of the shape, so it stays where it is on the body.
    let shift = |point: &mut [f64; 2]| *point = [0, 1].map(|axis| point[axis] + added[axis] as f64);
    match &mut body.pivot {
        Some(Pivot::Point(point)) => shift(point),
        Some(Pivot::Points(points)) => points.iter_mut().for_each(shift),
        _ => {}
    }
    if is_real && body.turn.is_some() {
        // Real corners swing outside the box round both poses.
        body.clearance.get_or_insert(Clearance::Arc);
    }
    body.shape = Some(grown);
    body.margin = None;
    Ok(())
}

/// The drawing of a shape with so many more cells on every side.
fn padded(shape: &Region, margin: i32) -> String {
    let square = Rect::from(Cell::default()).grown(Cell::new(margin, margin));
    let (cells, _) = shape.touched_by(&square.into()).cornered();
    let size = cells.bounds().map_or_else(Cell::default, Rect::size);
    let cells = &cells;
    let row = |y: i32| (0..size.x).map(move |x| if cells.contains(Cell::new(x, y)) { '#' } else { '.' }).chain(['\n']);
    (0..size.y).flat_map(row).collect()
}
