//! Finds the moves to a pose, last move first, by playing again in each round a head that led to it.

use super::head::Head;
use super::round::{Round, RoundArrival};
use super::window::{ROUND_MOVES, SIDE};
use crate::pose::leg::Leg;
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{Cell, Rect};
use tickpath_model::world::Pose;

/// By now the poses on the way have been seen, so a replay may enter any that fits. Those planes are the first.
const FIRST_FIT_PLANE: usize = 0;

/// The moves to an arrival of the last round. `starts` says where each round's heads begin, and where the last's end.
pub(super) fn retrace<const FACINGS: usize>(
    leg: &Leg<'_>,
    round: &mut Round<'_, FACINGS>,
    planes: &[u16],
    heads: &[Head<FACINGS>],
    starts: &[usize],
    arrival: RoundArrival,
) -> Vec<u16> {
    let board = leg.board;
    let mut rounds_backwards = starts.windows(2).rev().map(|ends| &heads[ends[0]..ends[1]]);
    let mut replay_round = |round: &mut Round<'_, FACINGS>, arrival: RoundArrival| {
        let heads = rounds_backwards.next().expect("the first round begins at the start");
        replay(round, planes, heads, arrival)
    };
    let mut corner = replay_round(round, arrival);
    // The moves from the head that was last played to the pose in hand.
    let mut moves = arrival.moves;
    let mut later_move = 0;
    leg.trace(arrival.end, |pose| {
        if moves == 0 {
            // The pose is in the head, so the last move of the round before reached it.
            moves = ROUND_MOVES;
            corner = replay_round(round, RoundArrival { moves, end: pose });
        }
        let leads_here = |&motion: &usize| round.can_end_with(RoundArrival { moves, end: pose }, motion, corner);
        // To repeat a move is the likeliest way, and keeps the plan straight.
        let again = Some(later_move).filter(|&motion| board.gait.moves[motion].to == pose.facing).filter(leads_here);
        let any = || board.gait.entering[pose.facing].iter().copied().find(leads_here);
        later_move = again.or_else(any).expect("a pose in a front has a parent in the one before");
        moves -= 1;
        later_move
    })
}

/// Plays the heads of one round until one makes the arrival, and returns the corner of its window.
fn replay<const FACINGS: usize>(
    round: &mut Round<'_, FACINGS>,
    planes: &[u16],
    heads: &[Head<FACINGS>],
    arrival: RoundArrival,
) -> Cell {
    let is_near = |head: &Head<FACINGS>, pose: Pose| {
        Rect::of_size(Cell::new(SIDE as i32, SIDE as i32)).contains(pose.at - head.corner)
    };
    for head in heads.iter().filter(|head| is_near(head, arrival.end)) {
        vectorized!(simd => round.play(simd, planes, FIRST_FIT_PLANE, head));
        if round.has(arrival.moves, arrival.end, head.corner) {
            return head.corner;
        }
    }
    unreachable!("a pose was reached by a head of its round")
}
