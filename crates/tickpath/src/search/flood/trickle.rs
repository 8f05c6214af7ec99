//! The flood for mazes, where the front is a few poses wide and whole words would be wasted on it.
//!
//! Each pose has a byte with a bit for each clearing by which it may be entered. Reaching the pose clears its byte, so
//! one load answers both "is the move legal?" and "is the pose new?".

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::grid::Cell;
use crate::grid::vector::vectorized;
use crate::plan::Limit;
use crate::search::board::{Board, once};
use crate::search::leg::{Leg, Trip};
use crate::search::meter::bytes_of;
use crate::world::Pose;

/// A queue entry holds the index of a pose's byte, then its facing, then the moves made.
const FACING_SHIFT: u32 = 32;
const DEPTH_SHIFT: u32 = 35;
/// Moves are tried this many at a time, in a loop that is unrolled.
const LANES: usize = 8;
const POSES_BETWEEN_CHECKS: usize = 1024;

#[derive(Default)]
pub(in crate::search) struct Scratch {
    open: Vec<u8>,
    /// After a search, the poses whose bytes it cleared.
    queue: Vec<u64>,
    len: usize,
}

/// Where a pose's byte is. Zeros surround the map as far as a move can shift.
#[derive(Clone, Copy)]
struct Bytes {
    pitch: usize,
    per_facing: usize,
    origin: usize,
}

impl Bytes {
    fn new(board: &Board) -> Self {
        let (size, stride) = (board.layout.size, board.gait.stride);
        let pitch = (size.x + stride.x) as usize;
        let origin = (stride.y as usize + 1) * pitch;
        Self { pitch, per_facing: size.y as usize * pitch + 2 * origin + 64, origin }
    }

    fn entry(self, pose: Pose) -> u64 {
        let index = (pose.facing * self.per_facing + self.origin) as i64
            + i64::from(pose.at.y) * self.pitch as i64
            + i64::from(pose.at.x);
        (index as u64).wrapping_add((pose.facing as u64) << FACING_SHIFT)
    }

    fn pose(self, entry: u64) -> Pose {
        let offset = entry as u32 as usize - facing_of(entry) * self.per_facing - self.origin;
        Pose { at: Cell::new((offset % self.pitch) as i32, (offset / self.pitch) as i32), facing: facing_of(entry) }
    }
}

#[inline(always)]
fn facing_of(entry: u64) -> usize {
    (entry >> FACING_SHIFT) as usize % 8
}

fn clearings(board: &Board, facing: usize) -> impl Iterator<Item = usize> {
    (0..board.gait.clearings.len()).filter(move |&i| board.gait.clearings[i].0 == facing)
}

pub(in crate::search) fn can_run(board: &Board) -> bool {
    let (gait, facings) = (&board.gait, board.gait.facings.len());
    let is_quick = |cost: u64| gait.moves.first().is_some_and(|first| first.ticks * cost <= 1 << 20);
    board.doors.is_none()
        && board.terrain.even_cost().is_some_and(is_quick)
        && gait.moves.iter().all(|motion| motion.ticks == gait.moves[0].ticks)
        && facings <= 8
        && facings * Bytes::new(board).per_facing < 1 << (64 - DEPTH_SHIFT)
        && (0..facings).all(|facing| clearings(board, facing).count() <= 8 && gait.leaving[facing].len() <= 4 * LANES)
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, board: &Board, bytes: Bytes) -> Vec<u8> {
    let (layout, mut open) = (board.layout, vec![0; bytes.per_facing * board.gait.facings.len()]);
    for (facing, open) in open.chunks_mut(bytes.per_facing).enumerate() {
        let bases: Vec<usize> = clearings(board, facing).map(|i| i * layout.len).collect();
        for y in 0..layout.size.y as usize {
            // The last strip of a row spills zeros into the next row, which is written after it.
            for strip in 0..layout.strips {
                let mut cells = u8x64::splat(simd, 0);
                for (bit, base) in bases.iter().enumerate() {
                    cells = mask8x64::from_bitmask(simd, board.masks[base + layout.word(strip, y)])
                        .select(cells | 1 << bit, cells);
                }
                cells.store_slice(&mut open[bytes.origin + y * bytes.pitch + 64 * strip..][..64]);
            }
        }
    }
    open
}

/// What some moves add to a queue entry, and the bit that each needs.
#[derive(Clone, Copy, Default)]
struct Moves {
    deltas: [u64; LANES],
    bits: [u8; LANES],
}

fn table(board: &Board, bytes: Bytes, facing: usize) -> Vec<Moves> {
    let leaving = board.gait.leaving.get(facing).cloned().unwrap_or_default();
    let mut table = vec![Moves::default(); leaving.len().div_ceil(LANES)];
    for (lane, i) in leaving.enumerate() {
        let (motion, moves) = (&board.gait.moves[i], &mut table[lane / LANES]);
        let (from, to) = (Pose { at: Cell::default(), facing }, Pose { at: motion.by, facing: motion.to });
        moves.deltas[lane % LANES] = bytes.entry(to).wrapping_sub(bytes.entry(from)).wrapping_add(1 << DEPTH_SHIFT);
        moves.bits[lane % LANES] =
            1 << clearings(board, motion.to).take_while(|&own| own < board.gait.clearing[i]).count();
    }
    table
}

pub(in crate::search) fn run(leg: &Leg<'_>, scratch: &mut Scratch) -> Result<Option<Trip>, Limit> {
    let (board, bytes, Scratch { open, queue, len }) = (leg.board, Bytes::new(leg.board), scratch);
    let make = || {
        Ok::<_, Limit>((
            leg.meter.lease(bytes.per_facing * board.gait.facings.len())?,
            vectorized!(simd => unpack(simd, board, bytes)),
        ))
    };
    let (untouched, _) = once(&board.entries, || make().map(|(lease, entries)| (entries, lease)))?;
    let mut lease = leg.meter.lease(untouched.len())?;
    if open.is_empty() {
        open.clone_from(untouched);
    }
    queue[..*len].iter().for_each(|&entry| open[entry as u32 as usize] = untouched[entry as u32 as usize]);

    let tables: [Vec<Moves>; 8] = std::array::from_fn(|facing| table(board, bytes, facing));
    let ticks_of = |entry: u64| (entry >> DEPTH_SHIFT) * board.gait.moves[0].ticks * board.terrain.least_cost;
    // For each facing, the first and last byte that can be of a goal pose.
    let goal_spans: [(u32, u32); 8] = std::array::from_fn(|facing| {
        let bounds = (facing < board.gait.facings.len()).then(|| leg.goal.bounds(facing)).flatten();
        bounds
            .map_or((1, 0), |bounds| [bounds.min, bounds.max].map(|at| bytes.entry(Pose { at, facing }) as u32).into())
    });
    let is_goal = |entry: u64| {
        let (first, last) = goal_spans[facing_of(entry)];
        (first..=last).contains(&(entry as u32)) && leg.goal.contains(bytes.pose(entry))
    };

    let room = POSES_BETWEEN_CHECKS * LANES * tables.iter().map(Vec::len).max().unwrap_or(0) + 1;
    queue.resize(queue.len().max(1), 0);
    (queue[0], open[bytes.entry(leg.from) as u32 as usize], *len) = (bytes.entry(leg.from), 0, 1);
    let mut head = 0;
    while head < *len {
        lease.resize(untouched.len() + bytes_of(queue)).and_then(|()| leg.poll(ticks_of(queue[head])))?;
        queue.resize(queue.len().max(*len + room), 0);
        if expand(&tables, open, queue, (&mut head, len), is_goal) {
            return Ok(Some(Trip { ticks: ticks_of(queue[head]), moves: retrace(leg, bytes, &queue[..=head]) }));
        }
    }
    Ok(None)
}

/// Takes some poses from the queue, and stops at one that meets the goal.
#[inline(never)]
fn expand(
    tables: &[Vec<Moves>; 8],
    open: &mut [u8],
    queue: &mut [u64],
    ends: (&mut usize, &mut usize),
    is_goal: impl Fn(u64) -> bool,
) -> bool {
    let (mut head, mut len) = (*ends.0, *ends.1);
    let last = head + POSES_BETWEEN_CHECKS;
    while head < len.min(last) && !is_goal(queue[head]) {
        let entry = queue[head];
        for moves in &tables[facing_of(entry)] {
            let mut fresh = 0;
            for lane in 0..LANES {
                let byte = open[entry.wrapping_add(moves.deltas[lane]) as u32 as usize];
                fresh |= u64::from(byte & moves.bits[lane] != 0) << lane;
            }
            for lane in crate::grid::ones(fresh) {
                let next = entry.wrapping_add(moves.deltas[lane % LANES]);
                // Two moves may lead to one pose.
                let is_new = std::mem::take(&mut open[next as u32 as usize]) != 0;
                queue[len] = next;
                len += usize::from(is_new);
            }
        }
        head += 1;
    }
    (*ends.0, *ends.1) = (head, len);
    head < len.min(last)
}

/// Finds the moves to the last pose of the queue. Each pose has a parent among the few that are one move nearer.
fn retrace(leg: &Leg<'_>, bytes: Bytes, mut queue: &[u64]) -> Vec<u16> {
    let (board, mut depth) = (leg.board, queue[queue.len() - 1] >> DEPTH_SHIFT);
    leg.trace(bytes.pose(queue[queue.len() - 1]), |pose| {
        let mut take_level = |depth: u64| {
            let (earlier, level) =
                queue.split_at(queue.iter().rposition(|entry| entry >> DEPTH_SHIFT < depth).map_or(0, |last| last + 1));
            queue = earlier;
            level
        };
        depth -= 1;
        let level = take_level(depth);
        let is_parent = |&&i: &&usize| {
            let parent = bytes.entry(board.before(pose, i)).wrapping_add(depth << DEPTH_SHIFT);
            board.layout.get(board.mask(i), pose.at) && level.contains(&parent)
        };
        *board.gait.entering[pose.facing].iter().find(is_parent).expect("a pose in the queue has a parent in it")
    })
}
