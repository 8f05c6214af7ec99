//! The same problems for other crates: small states, no allocation for successors, and estimates as tight as is simple.

use std::sync::Arc;

use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use pathfinding::prelude::{astar, bfs, dijkstra};

use crate::maps::{DoorMaze, Map, Xy};
use crate::workload::{Entrant, rival};

/// With diagonals, its ways are not always the shortest. Every other rival must give tickpath's answer.
pub const INEXACT_RIVAL: &str = "grid_pathfinding";

/// The robot's top-left cell, and whether it is upright.
type Pose = (i16, i16, bool);

fn robot_moves(map: &Map, (x, y, upright): Pose) -> impl Iterator<Item = Pose> + use<> {
    let (along_x, along_y) = if upright { (0, 1) } else { (1, 0) };
    let free = |x: i16, y: i16| map.is_free((x.into(), y.into()));
    // Two free cells at a side allow the step there, and both turns within that 2x2 box.
    let side = |dx: i16, dy: i16| {
        let is_free = free(x + dx, y + dy) && free(x + dx + along_x, y + dy + along_y);
        let (left, top) = (x + dx.min(0), y + dy.min(0));
        let poses = [(x + dx, y + dy, upright), (left, top, !upright), (left + along_x, top + along_y, !upright)];
        poses.into_iter().take(if is_free { 3 } else { 0 })
    };
    let ahead = free(x + 2 * along_x, y + 2 * along_y).then_some((x + along_x, y + along_y, upright));
    let behind = free(x - along_x, y - along_y).then_some((x - along_x, y - along_y, upright));
    [ahead, behind].into_iter().flatten().chain(side(along_y, along_x)).chain(side(-along_y, -along_x))
}

pub fn robot(map: &Arc<Map>) -> Vec<Entrant> {
    const START: Pose = (0, 0, false);
    let last = map.side as i16 - 1;
    let left = move |&(x, y, _): &Pose| (2 * last - x - y - 1) as u32;
    let is_end = move |pose: &Pose| left(pose) == 0;
    let timed_moves = |map: &Map, pose: Pose| robot_moves(map, pose).map(|to| (to, 1_u32));
    let by_bfs =
        move |map: &Map| bfs(&START, |&pose| robot_moves(map, pose), is_end).map_or(0, |way| way.len() as u64 - 1);
    let by_dijkstra = move |map: &Map| ticks(dijkstra(&START, |&pose| timed_moves(map, pose), is_end));
    let by_astar = move |map: &Map| ticks(astar(&START, |&pose| timed_moves(map, pose), left, is_end));
    vec![
        rival("pathfinding BFS", map, by_bfs),
        rival("pathfinding Dijkstra", map, by_dijkstra),
        rival("pathfinding A*", map, by_astar),
    ]
}

fn ticks<T>(way: Option<(T, u32)>) -> u64 {
    way.map_or(0, |(_, ticks)| ticks.into())
}

/// A cell, the treasures held, and the tick modulo 4. Each move includes its wait.
type Place = (u16, u16, u8);

fn door_moves(maze: &DoorMaze, (cell, held, phase): Place) -> impl Iterator<Item = (Place, u32)> {
    let (side, cell) = (maze.side, usize::from(cell));
    let ways = [
        cell.checked_sub(side),
        (cell % side + 1 < side).then_some(cell + 1),
        (cell / side + 1 < side).then_some(cell + side),
        (cell % side > 0).then(|| cell - 1),
    ];
    (0_u8..).zip(ways).filter_map(move |(way, next)| {
        let ticks = (8 + way - maze.doors[cell] - phase) % 4 + 1;
        Some(((next? as u16, held | maze.treasures[next?] as u16, (phase + ticks) % 4), ticks.into()))
    })
}

pub fn door_maze(maze: &Arc<DoorMaze>) -> Vec<Entrant> {
    const START: Place = (0, 0, 0);
    let side = maze.side;
    let all = maze.treasures.iter().sum::<u32>() as u16;
    let exit = side * side - 1;
    let treasures: Vec<(usize, u16)> =
        (0..exit).map(|cell| (cell, maze.treasures[cell] as u16)).filter(|&(_, bit)| bit != 0).collect();
    let apart = move |a: usize, b: usize| ((a % side).abs_diff(b % side) + (a / side).abs_diff(b / side)) as u32;
    let left = move |&(cell, held, _): &Place| {
        let missing = treasures.iter().filter(|(_, bit)| held & bit == 0);
        missing.map(|&(via, _)| apart(cell.into(), via) + apart(via, exit)).fold(apart(cell.into(), exit), u32::max)
    };
    let is_end = move |&(cell, held, _): &Place| (usize::from(cell), held) == (exit, all);
    let by_dijkstra = move |maze: &DoorMaze| ticks(dijkstra(&START, |&place| door_moves(maze, place), is_end));
    let by_astar = move |maze: &DoorMaze| ticks(astar(&START, |&place| door_moves(maze, place), &left, is_end));
    vec![rival("pathfinding Dijkstra", maze, by_dijkstra), rival("pathfinding A*", maze, by_astar)]
}

/// How a single cell moves. `grid_pathfinding` has the last two.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Octile,
    CutCorners,
    FourWay,
}

impl Rule {
    /// The ticks of a step and of a diagonal, or of the two steps that stand in for one.
    fn durations(self) -> (u64, u64) {
        match self {
            Self::Octile => (tickpath::Scenario::STEP, 665_857),
            Self::CutCorners => (70, 99),
            Self::FourWay => (1, 2),
        }
    }

    pub fn body(self) -> tickpath::Body {
        let (step, diagonal) = self.durations();
        let diagonal = (self != Self::FourWay).then_some(diagonal);
        tickpath::Body::new().step(step).diagonal(diagonal).cut_corners(self == Self::CutCorners)
    }

    fn ticks(self, a: Xy, b: Xy) -> u64 {
        let (step, diagonal) = self.durations();
        let [x, y] = [a.0.abs_diff(b.0), a.1.abs_diff(b.1)].map(u64::from);
        x.min(y) * diagonal + x.abs_diff(y) * step
    }
}

fn queries_by_astar(map: &Map, pairs: &[(Xy, Xy)], rule: Rule) -> u64 {
    const WAYS: [Xy; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let ways = if rule == Rule::FourWay { 4 } else { 8 };
    let moves = |&(x, y): &Xy| {
        let near = WAYS.map(|(dx, dy)| (x + dx, y + dy)).into_iter().take(ways);
        let is_clear = move |to: Xy| rule != Rule::Octile || map.is_free((to.0, y)) && map.is_free((x, to.1));
        near.filter(move |&to| map.is_free(to) && is_clear(to)).map(move |to| (to, rule.ticks((x, y), to)))
    };
    let way = |&(start, goal): &(Xy, Xy)| astar(&start, moves, |&cell| rule.ticks(cell, goal), |&cell| cell == goal);
    pairs.iter().filter_map(way).map(|(_, ticks)| ticks).sum()
}

fn queries_by_jumps(map: &Map, pairs: &[(Xy, Xy)], rule: Rule) -> u64 {
    let mut grid = PathingGrid::new(map.side, map.side, false);
    grid.allow_diagonal_move = rule == Rule::CutCorners;
    for wall in (0..map.walls.len()).filter(|&cell| map.walls[cell] != 0) {
        grid.set((wall % map.side) as i32, (wall / map.side) as i32, true);
    }
    grid.generate_components();
    let point = |(x, y): Xy| Point::new(x, y);
    let way = |&(start, goal): &(Xy, Xy)| grid.get_waypoints_single_goal(point(start), point(goal), false);
    let leg_ticks = |leg: &[Point]| rule.ticks((leg[0].x, leg[0].y), (leg[1].x, leg[1].y));
    pairs.iter().filter_map(way).map(|way| way.windows(2).map(leg_ticks).sum::<u64>()).sum()
}

pub fn queries(job: &Arc<(Map, Vec<(Xy, Xy)>)>, rule: Rule) -> Vec<Entrant> {
    let mut all = vec![rival("pathfinding A*", job, move |(map, pairs)| queries_by_astar(map, pairs, rule))];
    if rule != Rule::Octile {
        all.push(rival(INEXACT_RIVAL, job, move |(map, pairs)| queries_by_jumps(map, pairs, rule)));
    }
    all
}
