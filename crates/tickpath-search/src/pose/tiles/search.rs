//! The loop: visit the tile that is due, close those that the search has passed, and note the targets.

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::floor::{TileFloor, TileId};
use super::tile::{FAR, LATEST};
use crate::pose::leg::{Arrivals, Leg, PoseSearch};
use crate::request::{Attempt, Field};
use crate::space::equal_steps;
use crate::store::Queue;
use tickpath_model::grid::vector::vectorized;
use tickpath_model::grid::{Cell, CostGrid, Direction};
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose, Rules};

/// The events that are taken from the queue between two looks at the limits.
const EVENTS_PER_POLL: usize = 256;
/// The queue is only roughly in order: a key is about so many steps on the cheapest floor.
const STEPS_PER_KEY: u64 = 4;
/// The body's only one.
const FACING: usize = 0;
const HALF_TURN: usize = 2;

/// The search, with its tuning.
pub(crate) struct Tiles {
    /// Each pose of the goal is listed.
    pub most_goal_poses: u64,
}

enum Event {
    Visit(TileId),
    /// The search may have passed all of a tile's times.
    Close(TileId),
    /// It has passed a time of this target.
    Arrive(u32),
}

/// Memory that is kept for the next search.
#[derive(Default)]
struct Scratch {
    floor: TileFloor,
    queue: Queue<Event>,
}

impl Tiles {
    /// The ticks of a step, its move in each direction, and what each cell costs beyond 1, if the leg is of its kind.
    pub fn terms<'a>(&self, leg: &Leg<'a>) -> Option<(u64, [u16; Direction::ALL.len()], &'a [u8])> {
        let board = leg.board;
        let Some(CostGrid::Bytes(extras)) = board.terrain.costs().grid() else { return None };
        // A second facing, or a step that needs room on its way, would have a mask of its own.
        let is_plain = board.gait.clearings.len() == 1 && board.is_timed_by_ends() && !board.gait.has_ramps;
        let takes_on = is_plain && leg.goal.len() <= self.most_goal_poses;
        let (ticks, moves) = takes_on.then(|| equal_steps(&board.gait, FACING))??;
        Some((ticks, moves, extras))
    }
}

impl PoseSearch for Tiles {
    fn takes(&self) -> Rules {
        Rules::SLOW_FLOOR
    }

    fn run(&self, leg: &Leg<'_>, field: Option<&mut Field>) -> Result<Attempt<Arrivals>, Limit> {
        let Some((step_ticks, moves, extras)) = self.terms(leg) else { return Ok(Attempt::NotForMe) };
        // A search that takes memory as it goes may still fit.
        let Ok(_lease) = leg.budget.lease(TileFloor::least_bytes(leg.board.layout.size)) else {
            return Ok(Attempt::NotForMe);
        };
        leg.board.spares.with(|Scratch { floor, queue }| {
            floor.reset(leg.board.layout.size);
            queue.clear();
            let mut search = TileSearch {
                leg,
                extras,
                step_ticks,
                key_shift: (STEPS_PER_KEY * leg.board.terrain.least_cost).ilog2(),
                targets: targets_by_tile(leg, floor),
                best: vec![(NEVER, leg.from.at); leg.goal_target() + 1],
                floor,
                queue,
                field,
            };
            vectorized!(simd => search.run(simd, moves))
        })
    }
}

/// Each place of a target, with the target's number.
fn targets_by_tile(leg: &Leg<'_>, floor: &TileFloor) -> FxHashMap<TileId, Vec<(Cell, usize)>> {
    let of_goal = leg.goal.poses().map(|pose| (pose, leg.goal_target()));
    let mut by_tile: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (pose, target) in leg.sites.iter().copied().zip(0..).chain(of_goal) {
        by_tile.entry(floor.locate(pose.at).0).or_default().push((pose.at, target));
    }
    by_tile
}

struct TileSearch<'a> {
    leg: &'a Leg<'a>,
    extras: &'a [u8],
    step_ticks: u64,
    key_shift: u32,
    targets: FxHashMap<TileId, Vec<(Cell, usize)>>,
    /// For each target, its least time so far, and where that is.
    best: Vec<(u64, Cell)>,
    floor: &'a mut TileFloor,
    queue: &'a mut Queue<Event>,
    field: Option<&'a mut Field>,
}

/// A time is too far from its tile's opening.
struct OutOfRange;

impl TileSearch<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, moves: [u16; Direction::ALL.len()]) -> Result<Attempt<Arrivals>, Limit> {
        let leg = self.leg;
        let mut arrivals = Arrivals::new(leg);
        let mut lease = leg.budget.empty_lease();
        let (first, [column, row]) = self.floor.locate(leg.from.at);
        let tile = self.floor.open(simd, first, 0, leg.board, self.extras);
        (tile.times[row][column], tile.due) = (0, 0);
        self.queue.push(0, Event::Visit(first));

        let mut taken = 0;
        while let Some((key, event)) = self.queue.pop() {
            // All times up to this one are final, and each target that is a key earlier has been noted.
            let now = key << self.key_shift;
            let horizon = (key.saturating_sub(1) << self.key_shift) * self.step_ticks;
            if taken % EVENTS_PER_POLL == 0 {
                lease.resize(self.floor.more_bytes() + self.queue.bytes())?;
                leg.poll(horizon)?;
            }
            taken += 1;
            match event {
                Event::Visit(id) => {
                    if self.visit(simd, id, now).is_err() {
                        return Ok(Attempt::NotForMe);
                    }
                }
                Event::Close(id) => {
                    let is_passed = self
                        .floor
                        .if_open(id)
                        .is_some_and(|own| own.due == FAR && own.opened + u64::from(own.latest) <= now);
                    if is_passed {
                        self.close(simd, id, now);
                    }
                }
                Event::Arrive(target) => {
                    let (time, at) = self.best[target as usize];
                    arrivals.note(target as usize, time * self.step_ticks);
                    if arrivals.suffice_for(leg) {
                        self.close_all(simd, now);
                        let came_by =
                            |pose: Pose| moves[self.floor.came_from(pose.at).turned(HALF_TURN) as usize].into();
                        arrivals.moves = leg.trace(Pose { at, facing: FACING }, came_by);
                        arrivals.horizon = horizon;
                        return Ok(Attempt::Done(arrivals));
                    }
                }
            }
        }
        arrivals.horizon = NEVER;
        Ok(Attempt::Done(arrivals))
    }

    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, id: TileId, now: u64) -> Result<(), OutOfRange> {
        let (corner, shift) = (self.floor.corner(id), self.key_shift);
        // A tile is queued again each time that it is due sooner.
        let is_due = |opened: u64, due: u16| due != FAR && (opened + u64::from(due)) >> shift <= now >> shift;
        let Some(tile) = self.floor.if_open(id).filter(|tile| is_due(tile.opened, tile.due)) else { return Ok(()) };
        let fallen = tile.visit(simd, now);
        let latest = tile.opened + u64::from(tile.latest);
        // Another search knows how to report that a pose lies past the last tick.
        if tile.latest > LATEST || self.leg.tick + latest * self.step_ticks > LAST_TICK {
            return Err(OutOfRange);
        }
        let key_after = |time: u64| time.div_ceil(1 << shift);
        self.queue.push(key_after(latest), Event::Close(id));
        for &(at, target) in self.targets.get(&id).into_iter().flatten() {
            let Cell { x, y } = at - corner;
            let own = tile.times[y as usize][x as usize];
            let time = tile.opened + u64::from(own);
            if own != FAR && time < self.best[target].0 {
                self.best[target] = (time, at);
                self.queue.push(key_after(time), Event::Arrive(target as u32));
            }
        }

        for (way, times) in Direction::ALL.into_iter().zip(fallen) {
            let Some(next) = self.floor.beside(corner, way).filter(|_| times.simd_ne(FAR).any_true()) else { continue };
            let was_open = self.floor.if_open(next).is_some();
            let tile = self.floor.open(simd, next, now, self.leg.board, self.extras);
            if tile.enter(way.turned(HALF_TURN), times, now) {
                if tile.due > LATEST {
                    return Err(OutOfRange);
                }
                self.queue.push((tile.opened + u64::from(tile.due)) >> shift, Event::Visit(next));
            } else if !was_open {
                self.floor.close(simd, next, false);
            }
        }
        Ok(())
    }

    /// Only the times up to `now` go to the field.
    #[inline(always)]
    fn close<S: Simd>(&mut self, simd: S, id: TileId, now: u64) {
        let corner = self.floor.corner(id);
        let Some(tile) = self.floor.if_open(id) else { return };
        if let Some(field) = &mut self.field {
            for (y, row) in (0..).zip(&tile.times) {
                for (x, &own) in (0..).zip(row).filter(|&(_, &own)| own != FAR && tile.opened + u64::from(own) <= now) {
                    let pose = Pose { at: corner + Cell::new(x, y), facing: FACING };
                    field.cover(&self.leg.board.gait, pose, (tile.opened + u64::from(own)) * self.step_ticks);
                }
            }
        }
        self.floor.close(simd, id, self.leg.records);
    }

    #[inline(always)]
    fn close_all<S: Simd>(&mut self, simd: S, now: u64) {
        for place in 0..self.floor.touched().len() {
            self.close(simd, self.floor.touched()[place], now);
        }
    }
}
