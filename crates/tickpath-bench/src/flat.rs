//! The rivals that a practised programmer would write for one problem: flat arrays, a byte a state, and no hashing.
//!
//! A border of walls spares every test for an edge. Like tickpath, each starts from the map in memory, and those that
//! cross a board end with the whole way.

use std::sync::Arc;

use crate::maps::{Map, Xy};
use crate::workload::{Entrant, rival};

/// A state's byte is one of these, or else the number of the move that first reached it.
const UNSEEN: u8 = u8::MAX;
const WALL: u8 = u8::MAX - 1;
const START: u8 = u8::MAX - 2;

/// More than the highest floor cost, and a power of two.
const BUCKETS: usize = 16;

/// Numbers the cells of a map and of its border.
#[derive(Clone, Copy)]
struct Padded {
    side: usize,
    pitch: usize,
}

impl Padded {
    fn of(map: &Map) -> Self {
        Self { side: map.side, pitch: map.side + 2 }
    }

    fn index(self, (x, y): Xy) -> usize {
        (y as usize + 1) * self.pitch + x as usize + 1
    }

    fn first(self) -> usize {
        self.index((0, 0))
    }

    fn last(self) -> usize {
        self.side * self.pitch + self.side
    }

    fn steps(self) -> [isize; 4] {
        [1, self.pitch as isize, -1, -(self.pitch as isize)]
    }

    /// A byte for each cell, with the border around them.
    fn bytes<T>(self, cells: &[T], border: u8, byte: impl Fn(&T) -> u8) -> Vec<u8> {
        let mut bytes = vec![border; self.pitch * self.pitch];
        for (padded, row) in bytes[self.first()..].chunks_mut(self.pitch).zip(cells.chunks(self.side)) {
            padded.iter_mut().zip(row).for_each(|(to, cell)| *to = byte(cell));
        }
        bytes
    }

    fn unseen(self, map: &Map) -> Vec<u8> {
        self.bytes(&map.walls, WALL, |&wall| if wall == 0 { UNSEEN } else { WALL })
    }
}

/// The states from the start to `end`, given each move's offset.
fn way_to(end: usize, came_by: &[u8], offsets: &[isize]) -> Vec<usize> {
    let before = |&state: &usize| Some(state.wrapping_add_signed(-*offsets.get(usize::from(came_by[state]))?));
    let mut way: Vec<usize> = std::iter::successors(Some(end), before).collect();
    way.reverse();
    std::hint::black_box(way)
}

/// A breadth-first search that can be run again without new memory.
#[derive(Default)]
struct Breadth {
    came_by: Vec<u8>,
    front: Vec<u32>,
    next: Vec<u32>,
}

impl Breadth {
    /// Begins at a state, and has `expand` offer the moves of each until one of `ends` is reached. Returns its depth.
    fn run(&mut self, start: usize, ends: &[usize], expand: impl Fn(&mut Self, usize)) -> Option<u64> {
        self.came_by[start] = START;
        self.front.clear();
        self.front.push(start as u32);
        let mut depth = 0;
        while !ends.iter().any(|&end| self.has_reached(end)) {
            if self.front.is_empty() {
                return None;
            }
            let front = std::mem::take(&mut self.front);
            front.iter().for_each(|&state| expand(self, state as usize));
            self.front = std::mem::replace(&mut self.next, front);
            self.next.clear();
            depth += 1;
        }
        Some(depth)
    }

    fn has_reached(&self, state: usize) -> bool {
        self.came_by[state] <= START
    }

    #[inline(always)]
    fn offer(&mut self, from: usize, motion: usize, offsets: &[isize]) {
        let to = from.wrapping_add_signed(offsets[motion]);
        if self.came_by[to] == UNSEEN {
            self.came_by[to] = motion as u8;
            self.next.push(to as u32);
        }
    }

    fn walk(&mut self, start: usize, goal: usize, steps: [isize; 4]) -> Option<u64> {
        self.run(start, &[goal], |search, cell| (0..steps.len()).for_each(|step| search.offer(cell, step, &steps)))
    }
}

/// The ticks of the 2x1 robot from corner to corner. A state is twice its top-left cell, plus 1 if it is upright.
pub fn robot_ticks(map: &Map) -> Option<u64> {
    let padded = Padded::of(map);
    let pitch = padded.pitch;
    let cells = padded.unseen(map);
    let mut search = Breadth { came_by: vec![WALL; 2 * cells.len()], ..Breadth::default() };
    let neighbours = cells.iter().zip(&cells[1..]).zip(&cells[pitch..]);
    for (states, ((&own, &right), &below)) in search.came_by.chunks_exact_mut(2).zip(neighbours) {
        states.copy_from_slice(&[own.min(right), own.min(below)]);
    }

    // For each facing: a step each way along the body, and for each side a step and the two turns into that 2x2 box.
    let [east, south] = [2, 2 * pitch as isize];
    let moves = |along: isize, across: isize, turn: isize| {
        [along, -along, across, turn, turn + along, -across, turn - across, turn - across + along]
    };
    let offsets = [moves(east, south, 1), moves(south, east, -1)];
    let offsets = offsets.as_flattened();
    let expand_facing = |search: &mut Breadth, state: usize, first: usize| {
        search.offer(state, first, offsets);
        search.offer(state, first + 1, offsets);
        for sidestep in [first + 2, first + 5] {
            if search.came_by[state.wrapping_add_signed(offsets[sidestep])] != WALL {
                (sidestep..sidestep + 3).for_each(|motion| search.offer(state, motion, offsets));
            }
        }
    };
    let ends = [2 * (padded.last() - 1), 2 * (padded.last() - pitch) + 1];
    search
        .run(2 * padded.first(), &ends, |search, state| expand_facing(search, state, state % 2 * offsets.len() / 2))?;
    let end = ends.into_iter().find(|&end| search.has_reached(end))?;
    Some(way_to(end, &search.came_by, offsets).len() as u64 - 1)
}

/// The steps of one cell from corner to corner.
pub fn four_way_ticks(map: &Map) -> Option<u64> {
    let padded = Padded::of(map);
    let mut search = Breadth { came_by: padded.unseen(map), ..Breadth::default() };
    search.walk(padded.first(), padded.last(), padded.steps())?;
    Some(way_to(padded.last(), &search.came_by, &padded.steps()).len() as u64 - 1)
}

/// The same on floor with costs, by Dijkstra's search on a ring of buckets. A step costs what the cell that it ends on
/// does, so a cell's first visit is its best.
fn ticks_with_costs(map: &Map, costs: &[u32]) -> Option<u64> {
    let padded = Padded::of(map);
    let steps = padded.steps();
    let costs = padded.bytes(costs, 0, |&cost| cost as u8);
    let mut came_by = padded.unseen(map);
    let mut buckets: [Vec<u32>; BUCKETS] = Default::default();
    came_by[padded.first()] = START;
    buckets[0].push(padded.first() as u32);
    let mut tick = 0;
    while came_by[padded.last()] > START {
        if buckets.iter().all(Vec::is_empty) {
            return None;
        }
        let mut due = std::mem::take(&mut buckets[tick % BUCKETS]);
        for cell in due.drain(..) {
            for (step, offset) in (0..).zip(steps) {
                let to = (cell as usize).wrapping_add_signed(offset);
                if came_by[to] == UNSEEN {
                    came_by[to] = step;
                    buckets[(tick + usize::from(costs[to])) % BUCKETS].push(to as u32);
                }
            }
        }
        buckets[tick % BUCKETS] = due;
        tick += 1;
    }
    Some(way_to(padded.last(), &came_by, &steps)[1..].iter().map(|&cell| u64::from(costs[cell])).sum())
}

pub fn robot(map: &Arc<Map>) -> Entrant {
    rival("flat BFS", map, |map| robot_ticks(map).expect("a solvable map"))
}

pub fn robot_boards(maps: &Arc<Vec<Map>>) -> Entrant {
    rival("flat BFS", maps, |maps| maps.iter().filter_map(robot_ticks).sum())
}

pub fn four_way(map: &Arc<Map>) -> Entrant {
    rival("flat BFS", map, |map| four_way_ticks(map).expect("a solvable map"))
}

pub fn with_costs(job: &Arc<(Map, Vec<u32>)>) -> Entrant {
    assert!(job.1.iter().all(|&cost| (1..BUCKETS as u32).contains(&cost)), "the ring holds every cost");
    rival("bucket queue", job, |(map, costs)| ticks_with_costs(map, costs).expect("a solvable map"))
}

/// Only the lengths are wanted.
pub fn four_way_queries((map, pairs): &(Map, Vec<(Xy, Xy)>)) -> u64 {
    let padded = Padded::of(map);
    let unseen = padded.unseen(map);
    let mut search = Breadth::default();
    let steps = |&(start, goal): &(Xy, Xy)| {
        search.came_by.clone_from(&unseen);
        search.walk(padded.index(start), padded.index(goal), padded.steps())
    };
    pairs.iter().filter_map(steps).sum()
}
