//! The wave's own clock: how long a beat and a round are, and which planes each move reads at each beat.

use super::advance::Pull;
use super::tuning::Wave;
use crate::pose::flood::trail::Trail;
use crate::pose::leg::Leg;
use crate::space::Board;
use tickpath_model::grid::{Cell, gcd, lcm};

/// A longer beat could pass the last tick, which best-first search knows how to report.
const MOST_TICKS_IN_A_BEAT: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Rhythm {
    /// Every move takes a whole number of beats.
    pub ticks_in_a_beat: u64,
    floor_cost: u64,
    /// Beats of history to keep, in a ring: one more than the longest move.
    pub slots: usize,
    /// Beats until the slots and the doors come round together.
    pub cycle: usize,
    /// Beats to a round. A pose that is older than that has made every move that it can.
    pub round: u64,
    /// How far the front can come in a round.
    pub radius: Cell,
}

impl Rhythm {
    /// `None` if the wave cannot search this board.
    pub fn of(tuning: &Wave, board: &Board) -> Option<Self> {
        let gait = &board.gait;
        let floor_cost = board.terrain.even_cost()?;
        let door_period = board.doors.as_ref().map_or(1, |doors| doors.period());
        let durations = || gait.moves.iter().map(|motion| motion.ticks_on(floor_cost));
        // A wait for a door can end at any tick.
        let ticks_in_a_beat = if door_period > 1 { 1 } else { durations().reduce(gcd)? };
        let shortest_move = durations().min()? / ticks_in_a_beat;
        let longest_move = durations().max()? / ticks_in_a_beat;

        let is_short = longest_move.max(door_period) <= tuning.most_beats && ticks_in_a_beat <= MOST_TICKS_IN_A_BEAT;
        let fits_trail = gait.entering.iter().all(|moves| moves.len() <= Trail::MOST_MOVES);
        if !is_short || !fits_trail {
            return None;
        }

        let longest_wait = door_period - 1;
        let best_round = tuning.moves_in_a_round / gait.moves.len() as u64;
        let round = best_round.clamp(tuning.shortest_round, tuning.longest_round).max(longest_wait + longest_move);
        let slots = longest_move + 1;
        Some(Self {
            ticks_in_a_beat,
            floor_cost,
            slots: slots as usize,
            cycle: lcm(slots, door_period) as usize,
            round,
            radius: gait.stride.times(round.div_ceil(shortest_move) as i32),
        })
    }

    /// For each beat of the cycle, the moves that end at it, facing by facing. `plane_base` says where the plane of a
    /// slot and a facing begins.
    pub fn pulls(&self, leg: &Leg<'_>, plane_base: impl Fn(usize, usize) -> usize) -> Vec<Pull> {
        let board = leg.board;
        let moves = &board.gait.moves;
        let mut pulls = Vec::with_capacity(self.cycle * moves.len());
        for beat in 0..self.cycle {
            // One cycle later all is the same, and no move begins before beat 0.
            let arrival = (beat + self.cycle) as u64;
            for &i in board.gait.entering.iter().flatten() {
                let motion = &moves[i];
                let beats = motion.ticks_on(self.floor_cost) / self.ticks_in_a_beat;
                debug_assert!((1..self.slots as u64).contains(&beats), "a move reads another slot than it writes");
                let departure = arrival - beats;
                let source_plane = plane_base(departure as usize % self.slots, motion.from);
                let mask = match &board.doors {
                    Some(doors) => (doors.turns(leg.tick + departure) * moves.len() + i) * board.layout.len,
                    None => board.mask_base(i),
                };
                pulls.push(Pull { source: board.layout.tap(-motion.by).on(source_plane), mask });
            }
        }
        pulls
    }
}
