//! For the verifier: what costs, speed limits and one-way lanes do to a move.

use crate::grid::{Cell, Direction, Region};
use crate::plan::verify::violation::{Checked, broken};
use crate::world::{FULL_SPEED, Motion, Pose, SpeedLimit, World};

/// A length along a curve is good to this share of itself.
const NOISE: f64 = 1e-9;

/// How long a move takes, if it keeps to the lanes. A jump knows no lanes and no speed limits.
pub(crate) fn duration(world: &World, motion: &Motion, from: Pose, is_jump: bool) -> Checked<u64> {
    let at = from.at + motion.by;
    let met = motion.passed.as_deref().unwrap_or(&world.body.facings[motion.to].shape);
    let highest_cost = || met.cells_at(at).map(|cell| world.terrain.cost(cell)).max().unwrap_or(1);
    let on_floor = motion.ticks * world.terrain.even_cost().unwrap_or_else(highest_cost);
    if is_jump {
        return Ok(on_floor);
    }
    check_lanes(world, motion, from, met)?;
    let zones = world.terrain.paces.iter().flat_map(|paces| paces.layers.iter().flatten());
    let limits = zones.filter(|(_, cells)| cells.meets(met, at)).map(|&(limit, _)| limit);
    Ok(limits.map(|limit| least_within(limit, world, motion)).fold(on_floor, u64::max))
}

/// `met` holds the cells that count beside those covered before, as offsets from where the move ends.
fn check_lanes(world: &World, motion: &Motion, from: Pose, met: &Region) -> Checked {
    for (way, lane) in Direction::ALL.into_iter().zip(&world.body.lanes) {
        let mut cells = world.covered(from).chain(met.cells_at(from.at + motion.by));
        if !lane.is_empty()
            && motion.goes_against(way, &world.body.facings)
            && let Some(cell) = cells.find(|&cell| lane.contains(cell))
        {
            return broken(cell, format!("{} goes against {cell}, which is one-way {}", motion.name, way.name()));
        }
    }
    Ok(())
}

/// The least duration in which a move keeps to a limit.
fn least_within(SpeedLimit { pace, cut }: SpeedLimit, world: &World, motion: &Motion) -> u64 {
    if let Some(cut) = cut {
        return (motion.ticks * FULL_SPEED).div_ceil(FULL_SPEED - cut);
    }
    if motion.stretches().next().is_some() {
        let cells: f64 = motion.stretches().map(|[x, y]| x.hypot(y)).sum();
        return (pace as f64 * cells * (1.0 - NOISE)).ceil() as u64;
    }
    let halves: Cell = motion.travel(&world.body.facings);
    let square = halves.dot(halves) as u128;
    let is_too_fast = |duration: u64| (2 * u128::from(duration)).pow(2) < u128::from(pace).pow(2) * square;
    let mut duration = (pace as f64 * (square as f64).sqrt() / 2.0) as u64;
    while is_too_fast(duration) {
        duration += 1;
    }
    duration
}
