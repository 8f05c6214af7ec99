//! The trickle's loop: play every head of a round, then mark what they reached as seen and cut the next heads.
//!
//! A head is a piece of the front, of up to 4x4 cells. In a round it makes a few moves within its own window.

use fearless_simd::{prelude::*, u16x16};

use super::head::{Head, cut};
use super::narrow_planes::NarrowLayout;
use super::retrace::retrace;
use super::round::Round;
use super::window::{EMPTY, MOST_CLEARINGS, MOST_FACINGS, ROUND_MOVES, SIDE, Window};
use crate::budget::{Limit, bytes_of};
use crate::pose::leg::{Arrivals, Leg, PoseSearch};
use crate::request::{Attempt, Field};
use crate::space::{Board, Revision};
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{Cell, Rect};

/// A longer move could pass the last tick, which best-first search knows how to report.
const MOST_TICKS_IN_A_MOVE: u64 = 1 << 20;
/// The limits are checked every so many rounds, and in each round of more than so many heads.
const ROUNDS_BETWEEN_POLLS: usize = 64;
const HEADS_WORTH_A_POLL: usize = 64;
/// From the top-left cell of a window to its bottom-right.
const ACROSS_WINDOW: Cell = Cell::new(SIDE as i32 - 1, SIDE as i32 - 1);

pub(crate) struct Trickle;

/// It is kept, so that the next search only has to put back what this one cleared.
#[derive(Default)]
struct Scratch<const FACINGS: usize> {
    /// The narrow planes. Empty before the first search.
    planes: Vec<u16>,
    /// Every head so far, round by round.
    heads: Vec<Head<FACINGS>>,
    /// That of the board, when the planes were last copied from it.
    revision: Revision,
}

/// What a head's round leaves in each facing.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct RoundEnd<const FACINGS: usize> {
    unseen: [Window; FACINGS],
    fronts: [Window; FACINGS],
}

impl PoseSearch for Trickle {
    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        if field.is_some() || !leg.sites.is_empty() {
            return Ok(Attempt::NotForMe);
        }
        let Some(move_ticks) = ticks_of_every_move(leg.board) else { return Ok(Attempt::NotForMe) };
        let arrivals = match leg.board.gait.facings.len() {
            1 => with_room_for::<1>(leg, move_ticks),
            2 => with_room_for::<2>(leg, move_ticks),
            _ => with_room_for::<MOST_FACINGS>(leg, move_ticks),
        };
        arrivals.map(Attempt::Done)
    }
}

fn with_room_for<const FACINGS: usize>(leg: &Leg<'_>, move_ticks: u64) -> Result<Arrivals, Limit> {
    leg.board.spares.with(|scratch: &mut Scratch<FACINGS>| vectorized!(simd => flood(simd, leg, move_ticks, scratch)))
}

/// The time that all moves take. `None` if they differ, or if the trickle cannot search this board for another reason.
fn ticks_of_every_move(board: &Board) -> Option<u64> {
    let gait = &board.gait;
    let first = gait.moves.first()?;
    let ticks = first.ticks * board.terrain.even_cost()?;
    let can_run = ticks <= MOST_TICKS_IN_A_MOVE
        && gait.moves.iter().all(|motion| motion.ticks == first.ticks)
        && gait.stride.chebyshev() <= 1
        && gait.facings.len() <= MOST_FACINGS
        && gait.clearings.len() <= MOST_CLEARINGS;
    can_run.then_some(ticks)
}

/// A fastest trip to the goal, if there is one.
#[inline(always)]
fn flood<S: Simd, const FACINGS: usize>(
    simd: S,
    leg: &Leg<'_>,
    move_ticks: u64,
    scratch: &mut Scratch<FACINGS>,
) -> Result<Arrivals, Limit> {
    let facings = leg.board.gait.facings.len();
    let layout = NarrowLayout::new(leg.board);
    let mut lease = leg.budget.lease(layout.words(facings).saturating_mul(size_of::<u16>()))?;
    scratch.reset(leg.board, layout);
    let Scratch { planes, heads, .. } = scratch;
    let Some(goal) = (0..facings).filter_map(|facing| leg.goal.bounds(facing)).reduce(Rect::join) else {
        return Ok(Arrivals::stranded(leg));
    };
    // The corners of the windows that overlap the goal.
    let near_goal = Rect { min: goal.min - ACROSS_WINDOW, ..goal };

    let mut round = Round::new(leg.board, layout);
    let mut endings: Vec<RoundEnd<FACINGS>> = Vec::new();
    heads.push(Head::of_pose(leg.from));
    // Where each round's heads begin, and where those of the last end.
    let mut starts = vec![0, heads.len()];
    let mut rounds_done = 0;
    loop {
        let own = starts[rounds_done]..heads.len();
        if own.is_empty() {
            return Ok(Arrivals::stranded(leg));
        }
        if endings.len() < own.len() {
            endings.resize(own.len(), RoundEnd { unseen: [EMPTY; _], fronts: [EMPTY; _] });
        }
        let ticks_after = |moves: usize| (rounds_done as u64 * ROUND_MOVES as u64 + moves as u64) * move_ticks;
        if rounds_done.is_multiple_of(ROUNDS_BETWEEN_POLLS) || own.len() > HEADS_WORTH_A_POLL {
            lease.resize(bytes_of(planes) + bytes_of(heads) + bytes_of(&endings))?;
            leg.poll(ticks_after(0))?;
        }

        // Play every head. None may see what another reaches in this round: it might get there sooner itself.
        let mut best = None;
        for (head, ending) in heads[own.clone()].iter().zip(&mut endings) {
            round.play(simd, planes, layout.first_unseen, head);
            ending.copy_from(simd, &round);
            if near_goal.contains(head.corner) {
                let arrival = round.arrival(leg, goal, head.corner);
                best = best.into_iter().chain(arrival).min_by_key(|arrival| arrival.moves);
            }
        }
        if let Some(arrival) = best {
            let moves =
                if leg.records { retrace(leg, &mut round, planes, heads, &starts, arrival) } else { Vec::new() };
            return Ok(Arrivals::of_trip(leg, ticks_after(arrival.moves), moves));
        }

        // Only now change the map, and cut the next round's heads.
        for (head, ending) in own.zip(&mut endings) {
            let corner = heads[head].corner;
            ending.mark_seen(simd, planes, layout, corner, round.facings());
            cut(simd, &ending.fronts, corner, heads);
        }
        starts.push(heads.len());
        rounds_done += 1;
    }
}

impl<const FACINGS: usize> Scratch<FACINGS> {
    /// Leaves no heads, and every pose unseen. The last search changed the map only in its heads' windows.
    #[inline(always)]
    fn reset(&mut self, board: &Board, layout: NarrowLayout) {
        let facings = board.gait.facings.len();
        let changed = board.journal.since(self.revision).filter(|_| !self.planes.is_empty());
        if changed.is_none() {
            self.planes = layout.import(board);
        }
        debug_assert_eq!(self.planes.len(), layout.words(facings), "a scratch stays with its board");
        for head in self.heads.drain(..) {
            for facing in 0..facings {
                layout.forget(&mut self.planes, facing, head.corner);
            }
        }
        for &places in changed.unwrap_or_default() {
            layout.renew(&mut self.planes, board, places);
        }
        self.revision = board.journal.now();
    }
}

impl<const FACINGS: usize> RoundEnd<FACINGS> {
    #[inline(always)]
    fn copy_from<S: Simd>(&mut self, simd: S, round: &Round<'_, FACINGS>) {
        // One vector at a time: a wider copy would have to wait for the stores that it spans.
        for facing in 0..FACINGS {
            self.unseen[facing] = u16x16::load_array(simd, round.unseen[facing]).into();
            self.fronts[facing] = u16x16::load_array(simd, round.fronts[ROUND_MOVES][facing]).into();
        }
    }

    /// Marks what the head reached as seen in the whole map's `planes`. Its front loses the poses that another head has marked first.
    #[inline(always)]
    fn mark_seen<S: Simd>(&mut self, simd: S, planes: &mut [u16], layout: NarrowLayout, corner: Cell, facings: usize) {
        for facing in 0..facings {
            let plane_of_unseen = layout.first_unseen + facing;
            let unseen_by_others = layout.read(simd, planes, plane_of_unseen, corner);
            self.fronts[facing] = (u16x16::load_array(simd, self.fronts[facing]) & unseen_by_others).into();
            layout.mark_seen(planes, facing, corner, !u16x16::load_array(simd, self.unseen[facing]));
        }
    }
}
