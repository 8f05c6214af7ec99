//! The way across open floor, however far: one run, and then another.

use super::cone::cross;
use super::footing::Footing;
use super::run::MoveRun;
use tickpath_model::world::Pose;

/// A body may have thousands of moves of its own, and every pair of these is tried.
const MOST_SHIFTS: usize = 4;

/// Two runs that lead from `from` to `to` in the same time as `runs`, if the floor allows any. One may be empty.
pub(super) fn one_bend(
    footing: Footing<'_>,
    cost: u64,
    from: Pose,
    to: Pose,
    runs: &[MoveRun],
) -> Option<[MoveRun; 2]> {
    if from.facing != to.facing {
        return None;
    }
    let gait = &footing.board.gait;
    let offset = to.at - from.at;
    let ticks = |runs: &[MoveRun]| runs.iter().map(|run| run.count as u64 * gait.moves[run.motion].ticks).sum::<u64>();
    let leads_there = |&motion: &usize| {
        gait.moves[motion].to == from.facing && !MoveRun { motion, count: 1 }.strays_from(offset, gait)
    };
    let shifts = gait.leaving[from.facing].clone().filter(leads_there).take(MOST_SHIFTS);
    let pair = |first: usize, second: usize| {
        let [a, b] = [first, second].map(|motion| gait.moves[motion].by);
        // How often to make each, so that they add up to the offset (Cramer's rule). The end is checked below.
        let counts = if first == second {
            [offset.dot(a).checked_div(a.dot(a))?, 0]
        } else {
            [cross(offset, b).checked_div(cross(a, b))?, cross(a, offset).checked_div(cross(a, b))?]
        };
        let run = |motion: usize, count: i64| Some(MoveRun { motion, count: count.try_into().ok()? });
        let pair = [run(first, counts[0])?, run(second, counts[1])?];
        (pair[1].after(pair[0].after(from, gait), gait) == to).then_some(pair)
    };
    let wanted = ticks(runs);
    let single = shifts.clone().filter_map(|only| pair(only, only));
    let double = shifts.clone().flat_map(|first| shifts.clone().filter_map(move |second| pair(first, second)));
    single.chain(double).find(|pair| ticks(pair) == wanted && footing.allows(from, pair, cost))
}
