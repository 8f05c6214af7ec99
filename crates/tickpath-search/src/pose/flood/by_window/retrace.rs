//! Finds the moves to a pose, last move first, by playing again in each round a head that led to it.

use super::head::Head;
use super::round::{Round, RoundArrival};
use super::window::{ROUND_MOVES, SIDE};
use crate::pose::leg::Leg;
use tickpath_model::grid::Cell;
use tickpath_model::grid::vector::vectorized;
use tickpath_model::world::Pose;

/// By now the poses on the way have been seen, so a replay may enter any that fits. Those planes are the first.
const FIRST_FIT_PLANE: usize = 0;

/// The moves to an arrival of the last round. `starts` says where each round's heads begin, and where the last's end.
pub(super) fn retrace(
    leg: &Leg<'_>,
    round: &mut Round,
    planes: &[u16],
    heads: &[Head],
    starts: &[usize],
    arrival: RoundArrival,
) -> Vec<u16> {
    let board = leg.board;
    let mut rounds_backwards = starts.windows(2).rev().map(|ends| &heads[ends[0]..ends[1]]);
    let mut replay_round = |round: &mut Round, arrival: RoundArrival| {
        let heads = rounds_backwards.next().expect("the first round begins at the start");
        replay(round, planes, heads, arrival)
    };
    let mut corner = replay_round(round, arrival);
    // The moves from the head that was last played to the pose in hand.
    let mut moves = arrival.moves;
    leg.trace(arrival.end, |pose| {
        if moves == 0 {
            // The pose is in the head, so the last move of the round before reached it.
            moves = ROUND_MOVES;
            corner = replay_round(round, RoundArrival { moves, end: pose });
        }
        moves -= 1;
        let leads_here = |&motion: &usize| {
            board.layout.get(board.mask(motion), pose.at) && round.has(moves, board.before(pose, motion), corner)
        };
        let mut entering = board.gait.entering[pose.facing].iter().copied();
        entering.find(leads_here).expect("a pose in a front has a parent in the one before")
    })
}

/// Plays the heads of one round until one makes the arrival, and returns the corner of its window.
fn replay(round: &mut Round, planes: &[u16], heads: &[Head], arrival: RoundArrival) -> Cell {
    let is_near = |head: &Head, pose: Pose| (pose.at - head.corner).chebyshev() < SIDE as i32;
    for head in heads.iter().filter(|head| is_near(head, arrival.end)) {
        vectorized!(simd => round.play(simd, planes, FIRST_FIT_PLANE, head));
        if round.has(arrival.moves, arrival.end, head.corner) {
            return head.corner;
        }
    }
    unreachable!("a pose was reached by a head of its round")
}
