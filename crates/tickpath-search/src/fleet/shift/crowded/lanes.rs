//! Makes moves dearer where there will be traffic, and much dearer against it, so that one-way lanes form.
//!
//! Trips are sent down the cheapest ways, the costs are set from that traffic, and so on in turn (traffic assignment).

use fastrand::Rng;

use super::flood::Flood;
use super::floor::{Floor, Pose, TICK};
use super::tuning::LaneTuning;
use crate::budget::{Budget, Limit};
use tickpath_model::grid::Cell;

/// A move goes one of four ways, or stays on its cell.
const WAYS: usize = 5;
const ON_THE_SPOT: usize = WAYS - 1;

/// For each cell, the robots a tick that end a move on it, by the way that they go.
type Traffic = Vec<[f32; WAYS]>;

fn way(from: Cell, to: Cell) -> usize {
    match (to.x - from.x, to.y - from.y) {
        (1, _) => 0,
        (_, 1) => 1,
        (-1, _) => 2,
        (_, -1) => 3,
        _ => ON_THE_SPOT,
    }
}

/// Rows and columns go one way and the other by turns, at first. It only breaks ties.
fn striped(floor: &Floor<'_>, from: Pose, to: Pose) -> u32 {
    let (at, by) = (floor.cell(from), floor.cell(to) - floor.cell(from));
    let sign = |coordinate: i32| if coordinate % 2 == 0 { -1 } else { 1 };
    TICK + u32::from(by.x * sign(at.y) + by.y * sign(at.x) > 0)
}

fn cost(
    traffic: &Traffic,
    ticks_for_oncoming: f32,
    tuning: &LaneTuning,
    floor: &Floor<'_>,
    from: Pose,
    to: Pose,
) -> u32 {
    let [here, there] = [from, to].map(|pose| &traffic[floor.cell_number(pose)]);
    let back = way(floor.cell(to), floor.cell(from));
    let oncoming = if back == ON_THE_SPOT { 0.0 } else { here[back] };
    let delay = ticks_for_oncoming * oncoming + tuning.ticks_for_company * there.iter().sum::<f32>();
    ((1.0 + delay.min(tuning.most_delay)) * TICK as f32).round() as u32
}

struct Trips<'a> {
    /// The numbers of the cells at which the known jobs call.
    ends: &'a [usize],
    /// The share of the trips that are taken to go anywhere at all.
    share_unknown: f32,
    /// For each cell, the share of the trips that begin there.
    origins: Vec<f32>,
    flood: Flood,
}

impl<'a> Trips<'a> {
    fn new(floor: &Floor<'_>, ends: &'a [usize], tuning: &LaneTuning) -> Self {
        let count = ends.len() as f32 + tuning.unknown_ends;
        let share_unknown = tuning.unknown_ends / count;
        let mut origins = vec![share_unknown / floor.cells.len() as f32; floor.cells.len()];
        ends.iter().for_each(|&cell| origins[cell] += 1.0 / count);
        Self { ends, share_unknown, origins, flood: Flood::new(floor) }
    }

    /// Adds the trips from everywhere to one cell.
    fn send(&mut self, floor: &Floor<'_>, traffic: &mut Traffic, random: &mut Rng) {
        let end = match random.f32() < self.share_unknown {
            true => random.u32(..floor.cells.len() as u32) as usize,
            false => self.ends[random.u32(..self.ends.len() as u32) as usize],
        };
        self.flood.run(floor, floor.poses_on(end), |_| false);
        let Flood { costs, order, .. } = &self.flood;
        let mut passing = Vec::from_iter((0..floor.len() as Pose).map(|pose| self.origins[floor.cell_number(pose)]));
        for &pose in order.iter().rev() {
            let cheapest =
                floor.moves.of(pose).filter(|link| costs[link.pose() as usize] + link.cost() == costs[pose as usize]);
            let share = passing[pose as usize] / cheapest.clone().count().max(1) as f32;
            for to in cheapest.map(|link| link.pose()) {
                passing[to as usize] += share;
                traffic[floor.cell_number(to)][way(floor.cell(pose), floor.cell(to))] += share;
            }
        }
    }
}

/// Sets the floor's costs, and returns that of the mean move that robots will make.
pub(super) fn lay(
    floor: &mut Floor<'_>,
    ends: &[usize],
    robots: usize,
    tuning: &LaneTuning,
    random: &mut Rng,
    budget: &Budget<'_>,
) -> Result<f32, Limit> {
    let floods = (tuning.most_poses_flooded / floor.len()).min(tuning.floods_for_a_robot * robots);
    let rounds = floods.div_ceil(tuning.least_floods_in_a_round).clamp(1, tuning.most_rounds);
    let mut trips = Trips::new(floor, ends, tuning);
    let mut traffic: Traffic = vec![[0.0; WAYS]; floor.cells.len()];
    let ([least, most], fullness) = (tuning.ticks_for_oncoming, robots as f32 / floor.cells.len() as f32);
    let ticks_for_oncoming = (most * fullness / tuning.fullness_of_a_thick_crowd).clamp(least, most);
    floor.set_costs(striped);
    for round in 0..rounds {
        let mut latest: Traffic = vec![[0.0; WAYS]; floor.cells.len()];
        for _ in 0..floods.div_ceil(rounds) {
            budget.check_time()?;
            trips.send(floor, &mut latest, random);
        }
        // Each robot makes one move in a tick.
        let moves: f64 = latest.as_flattened().iter().map(|&share| f64::from(share)).sum();
        let scale = robots as f32 / (moves as f32).max(f32::EPSILON);
        // Old rounds fade while the lanes form. In the second half they are all kept, so that the noise dies down.
        let memory = (round + 1).min(tuning.rounds_remembered + round.saturating_sub(rounds / 2));
        for (mean, new) in traffic.as_flattened_mut().iter_mut().zip(latest.as_flattened()) {
            *mean += (new * scale - *mean) / memory as f32;
        }
        floor.set_costs(|floor, from, to| cost(&traffic, ticks_for_oncoming, tuning, floor, from, to));
    }
    let company: f32 = traffic.iter().map(|ways| ways.iter().sum::<f32>()).map(|load| load * load).sum();
    let delay = tuning.ticks_for_company * company / robots as f32;
    Ok((1.0 + delay.min(tuning.most_delay)) * TICK as f32)
}
