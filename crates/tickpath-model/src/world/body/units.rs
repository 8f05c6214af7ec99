//! Rewrites a `[body]` table in cells and ticks, with its margin added to its shape.

use std::borrow::Cow;

use crate::drawing::{self, sides};
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Rect, Region};
use crate::level::quantity::{Exact, Kind, Quantity, rounded_up, whole_number};
use crate::level::{Amount, Body, Clearance, Diagonal, Pivot, Ticks, caps};
use crate::world::ground::scale::{Rounding, Ruler, Stride};

/// The key of each kind of step that the body states, with its ticks or its speed.
fn stated_steps(body: &Body) -> impl Iterator<Item = (&'static str, &Amount)> {
    let diagonal = if let Some(Diagonal::Own(ticks)) = &body.diagonal { Some(ticks) } else { None };
    let steps = [
        ("body.step", body.step.as_ref()),
        ("body.forward", body.forward.as_ref()),
        ("body.backward", body.backward.as_ref()),
        ("body.sideways", body.sideways.as_ref()),
        ("body.diagonal", diagonal),
    ];
    steps.into_iter().filter_map(|(key, ticks)| Some((key, ticks?.0.as_ref()?)))
}

/// Whether any of the body's speeds has units. If so, it takes no step that it is not given.
pub(crate) fn has_real_speeds(body: &Body) -> bool {
    stated_steps(body).any(|(_, amount)| amount.has_unit())
}

fn turn(body: &Body) -> Option<&Amount> {
    body.turn.as_ref()?.0.as_ref()
}

/// Tells the ruler of the speeds that are only ticks, and of a step that is left at one tick.
pub(crate) fn note_bare_speeds(body: &Body, ruler: &Ruler) {
    for (key, amount) in stated_steps(body).filter(|(_, amount)| !amount.has_unit()) {
        ruler.bare(amount.count(), "m/s", key);
    }
    if let Some(&Amount::Count(ticks)) = turn(body) {
        ruler.bare(ticks, "s", "body.turn");
    }
    default_step(body).into_iter().for_each(|key| ruler.default_step(key));
}

/// The key of a step that is left at its default of one tick, if there is one.
pub(crate) fn default_step(body: &Body) -> Option<&'static str> {
    let leaves_a_way = [&body.forward, &body.backward, &body.sideways].into_iter().any(Option::is_none);
    match body.lattice {
        _ if has_real_speeds(body) || !body.facings.is_empty() => None,
        Some(_) => body.forward.is_none().then_some("body.forward"),
        None => (body.step.is_none() && leaves_a_way).then_some("body.step"),
    }
}

/// A real body that cannot go sideways or backward cannot go halfway there either.
fn check_diagonal(body: &Body) -> Result<()> {
    let has_diagonal = body.diagonal.as_ref().is_some_and(|diagonal| *diagonal != Diagonal::Own(Ticks(None)));
    let is_off = |own: &Option<Ticks>| own.as_ref().or(body.step.as_ref()).is_none_or(|ticks| ticks.0.is_none());
    let off = [("sideways", &body.sideways), ("backward", &body.backward)].into_iter().find(|(_, own)| is_off(own));
    let Some((way, _)) = off.filter(|_| has_diagonal && body.crab != Some(true)) else { return Ok(()) };
    let error = error!("the body cannot step {way}, but `diagonal` would shift it that way at 45 degrees");
    let help = "leave `diagonal` out, or give it a `lattice` to steer along; if it can move so, set body.crab = true";
    Err(error.with_help(help).at_key("body.diagonal"))
}

/// The ticks for a step forward, not yet rounded, if there is one.
pub(crate) fn forward_pace(body: &Body, ruler: &Ruler) -> Result<Option<Exact>> {
    match body.forward.as_ref().or(body.step.as_ref()) {
        Some(Ticks(given)) => given.as_ref().map(|amount| ruler.pace(amount, "body.forward")).transpose(),
        None => Ok((!has_real_speeds(body)).then(|| whole_number(1))),
    }
}

/// `drawn` is the shape, should the table not give one.
pub(crate) fn in_cells_and_ticks<'a>(body: &'a Body, drawn: Option<&Region>, ruler: &Ruler) -> Result<Cow<'a, Body>> {
    if let Some(key) = given!(body: footprint, radius, straights, sweeps_zones).next() {
        let error = error!("`{key}` is for a body with a `lattice`").at_key(format!("body.{key}"));
        return Err(error.with_help("without one, give a shape such as \"1.2m x 0.8m\""));
    }
    let mut plain = with_plain_moves(body, ruler)?;
    if has_real_speeds(body) {
        check_diagonal(body)?;
        convert_steps(plain.to_mut(), ruler)?;
    }
    if body.margin.is_some() || body.shape.as_deref().is_some_and(has_units) {
        grow_shape(plain.to_mut(), ruler)?;
    }
    if let Some(amount @ Amount::Text(_)) = turn(body) {
        plain.to_mut().turn = Some(Some(ruler.turn_ticks(amount)?).into());
        let stated = plain.shape.as_deref().and_then(|shape| drawing::shape(shape).ok());
        if plain.clearance.is_none() && stated.as_ref().or(drawn).is_some_and(|shape| shape.len() > 1) {
            // A body that turns in real time has real corners.
            plain.to_mut().clearance = Some(Clearance::Arc);
            ruler.restored_by("body.clearance = \"box\"");
        }
    }
    Ok(plain)
}

/// The body with the times of its own moves in ticks.
pub(crate) fn with_plain_moves<'a>(body: &'a Body, ruler: &Ruler) -> Result<Cow<'a, Body>> {
    let mut plain = Cow::Borrowed(body);
    for (number, own) in body.moves.iter().enumerate() {
        let Some(amount) = &own.ticks else { continue };
        let ticks = ruler.time(amount, Rounding::Near, format_args!("body.move[{number}].ticks"))?;
        if amount.has_unit() {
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

fn has_units(shape: &str) -> bool {
    let is_count = |side: &str| side.trim().bytes().all(|byte| byte.is_ascii_digit());
    let begins_with_number = shape.trim_start().starts_with(|first: char| first.is_ascii_digit() || first == '.');
    begins_with_number && sides(shape).is_some_and(|(long, wide)| !is_count(long) || !is_count(wide))
}

/// The length and the width of a rectangular shape, in cells and not yet rounded.
pub(crate) fn rectangle(shape: &str, ruler: &Ruler) -> Result<Option<[Exact; 2]>> {
    let Some((long, wide)) = sides(shape) else { return Ok(None) };
    if !has_units(shape) {
        let size = drawing::shape(shape)?.bounds().map_or_else(Cell::default, Rect::size);
        return Ok(Some([size.x, size.y].map(|side| whole_number(side as u64))));
    }
    let in_cells = |side: &str| -> Result<Exact> {
        Ok(Quantity::positive(side.trim(), &[Kind::Length])?.value / ruler.cell(format_args!("{shape:?}"))?)
    };
    Ok(Some([in_cells(long)?, in_cells(wide)?]))
}

/// In cells, and not yet rounded.
pub(crate) fn margin(body: &Body, ruler: &Ruler) -> Result<Exact> {
    let margin = body.margin.as_ref().map_or(Ok(whole_number(0)), |amount| ruler.length(amount));
    let within_limit =
        |margin: Exact| caps::count(rounded_up(&margin), caps::SHAPE_SIDE, "cells of margin").map(|()| margin);
    margin.and_then(within_limit).at_key("body.margin")
}

fn grow_shape(body: &mut Body, ruler: &Ruler) -> Result<()> {
    let margin = margin(body, ruler)?;
    let Some(shape) = body.shape.clone() else {
        if margin == whole_number(0) {
            body.margin = None;
            return Ok(());
        }
        let error = error!("a `margin` goes round the body's `shape`, and there is none").at_key("body.margin");
        return Err(error.with_help("add a shape such as \"3x2\" or \"1.2m x 0.8m\", or set margin = 0"));
    };
    let is_real = has_units(&shape) || body.margin.as_ref().is_some_and(Amount::has_unit);
    let (grown, added) = match rectangle(&shape, ruler).at_key("body.shape")? {
        Some(sides) => {
            let mut size = sides.clone().map(|side| rounded_up(&(side + &margin + &margin)));
            caps::shape_side(size[0].max(size[1])).at_key("body.shape")?;
            if is_real && body.pivot.is_none() && size[0] % 2 != size[1] % 2 {
                size = size.map(|side| side.next_multiple_of(2));
            }
            let added = [0, 1].map(|axis| (size[axis] - rounded_up(&sides[axis])) / 2);
            (format!("{}x{}", size[0], size[1]), added)
        }
        None => {
            let margin = rounded_up(&margin);
            (padded(&drawing::shape(&shape).at_key("body.shape")?, margin as i32), [margin; 2])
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
    drawing_of(&shape.touched_by(&square.into()).cornered().0)
}

/// A shape whose corner is `[0, 0]`, as a level draws it.
pub(crate) fn drawing_of(cells: &Region) -> String {
    let size = cells.bounds().map_or_else(Cell::default, Rect::size);
    let row = |y: i32| (0..size.x).map(move |x| if cells.contains(Cell::new(x, y)) { '#' } else { '.' }).chain(['\n']);
    (0..size.y).flat_map(row).collect()
}
