//! Drives one robot's legs alone and with no clock: they must be moves of its body that do its task.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::reading::{Robot, Spot, Stated, in_leg};
use super::tracing::spots_passed;
use crate::error::Result;
use crate::grid::Cell;
use crate::meter;
use crate::plan::verify::replay::Replay;
use crate::plan::verify::violation::{Checked, Violation, broken};
use crate::world::{Motion, Pose, World};

/// What a robot's legs turn out to be.
pub struct Drive<'a> {
    pub legs: Vec<Driven<'a>>,
    pub end: Pose,
}

pub struct Driven<'a> {
    pub from: Pose,
    /// A collect has none.
    pub moves: Vec<Move<'a>>,
    /// It cannot be done in fewer.
    least_ticks: u64,
}

#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub motion: &'a Motion,
    pub at: Cell,
    /// Without ramps.
    pub ticks: u64,
}

pub fn drive<'a>(world: &'a World, robot: &Robot<'_>) -> Result<Drive<'a>> {
    let timeless = world.without_clock();
    let mut state = Replay::new(&timeless);
    let mut legs = Vec::new();
    for (number, leg) in robot.legs.iter().enumerate() {
        legs.push(drive_leg(world, &mut state, leg).map_err(|error| error.map_violation(in_leg(number)))?);
    }
    state.check_end()?;
    add_ramps(&mut legs);
    for (number, (driven, stated)) in legs.iter().zip(&robot.legs).enumerate() {
        if stated.ticks < driven.least_ticks {
            let least = world.scale.seconds(driven.least_ticks).unwrap_or(driven.least_ticks as f64);
            let too_few = Violation::new(driven.from.at, format!("its `seconds` are too few: it takes {least}"));
            return Err(in_leg(number)(too_few).into());
        }
    }
    Ok(Drive { legs, end: state.pose })
}

fn drive_leg<'a: 's, 's>(world: &'a World, state: &mut Replay<'s>, leg: &Stated<'_>) -> Result<Driven<'a>> {
    let from = state.pose;
    if !leg.spots[0].is_at(from, &world.body.facings) {
        let message = format!("it does not begin where the robot is, at {}", state.describe(from));
        return Err(Violation::new(from.at, message).into());
    }
    if let Some(item) = leg.collect {
        await_release(world, state, leg, item)?;
        let began = state.tick;
        state.collect(item, None)?;
        return Ok(Driven { from, moves: Vec::new(), least_ticks: state.tick - began });
    }
    let mut moves = Vec::new();
    let mut ahead = &leg.spots[1..];
    while !ahead.is_empty() {
        let (made, passed) = make_next(world, state, ahead, leg.spots.len() - ahead.len())?;
        meter::keep(size_of::<Move<'_>>())?;
        meter::work(made.motion.bytes() + size_of_val(&*world.body.moves))?;
        moves.push(made);
        ahead = &ahead[passed..];
    }
    Ok(Driven { from, least_ticks: moves.iter().map(|made| made.ticks).sum(), moves })
}

/// A robot may be early as well as late, so only its `between` keeps it from a pick that is not yet released.
fn await_release(world: &World, state: &mut Replay<'_>, leg: &Stated<'_>, name: &str) -> Checked {
    let release = world.items.named(name).map_or(0, |item| world.items.all[item].release);
    let earliest = leg.between.map_or(0, |(from, _)| from).max(world.start_tick);
    if earliest < release {
        return broken(state.pose.at, format!("{name:?} is not released until tick {release}: `between` must say so"));
    }
    if state.tick < release { state.wait_until(release) } else { Ok(()) }
}

/// Of the legal moves that keep to the spots ahead, makes the quickest of those that get furthest. It also says how many
/// spots that has passed. The first of them is the leg's pose of this `number`.
fn make_next<'a: 's, 's>(
    world: &'a World,
    state: &mut Replay<'s>,
    ahead: &[Spot],
    number: usize,
) -> Checked<(Move<'a>, usize)> {
    let (from, began) = (state.pose, state.tick);
    let mut legal = Vec::new();
    let mut first_fault = None;
    for motion in world.body.moves.iter().filter(|motion| motion.from == from.facing) {
        let Some(passed) = spots_passed(motion, from, ahead, &world.body.facings) else { continue };
        match state.try_chosen(Cow::Borrowed(motion), None) {
            Ok(made) => legal.push((passed, motion, made)),
            Err(violation) => _ = first_fault.get_or_insert(violation),
        }
    }
    let best =
        legal.into_iter().max_by_key(|(passed, motion, made)| (*passed, motion.by.manhattan(), Reverse(made.ends)));
    let Some((passed, motion, made)) = best else {
        let none = || broken(from.at, format!("no move leads from {} to its pose {number}", state.describe(from)));
        return first_fault.map_or_else(none, Err);
    };
    // Each move is made as a run of its own, with both its ramps and then a wait.
    let ticks = made.ends - began - 2 * motion.ramp;
    state.make(made);
    if motion.ramp > 0 {
        state.wait_until(state.tick + 1)?;
    }
    Ok((Move { motion, at: from.at, ticks }, passed))
}

/// Adds the ramps where a run must begin or end. A robot may roll on from one leg to the next.
fn add_ramps(legs: &mut [Driven<'_>]) {
    let mut actions: Vec<(usize, Option<&Motion>)> = Vec::new();
    for (number, leg) in legs.iter().enumerate() {
        actions.extend(leg.moves.iter().map(|made| (number, Some(made.motion))));
        actions.extend(leg.moves.is_empty().then_some((number, None)));
    }
    let way = |motion: Option<&Motion>| motion.and_then(|motion| motion.way);
    for run in actions.chunk_by(|one, next| way(one.1) == way(next.1)) {
        for (number, motion) in [run[0], run[run.len() - 1]] {
            legs[number].least_ticks += motion.map_or(0, |motion| motion.ramp);
        }
    }
}
