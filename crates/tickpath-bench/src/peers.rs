//! The same problems for other crates: small states, no allocation for successors, and estimates as tight as is simple.

use std::sync::Arc;

use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use pathfinding::prelude::{astar, bfs, dijkstra};

use crate::maps::{DoorMaze, Map, Xy};
use crate::workload::Solver;

/// With diagonals, its ways are not always the shortest. Every other rival must give tickpath's answer.
pub const INEXACT_RIVAL: &str = "grid_pathfinding";

/// The robot's top-left cell, and whether it is upright.
type Pose = (i16, i16, bool);

fn robot_moves(map: &Map, (x, y, upright): Pose) -> impl Iterator<Item = Pose> + use<> {
    let (ax, ay) = if upright { (0, 1) } else { (1, 0) };
    let free = |x: i16, y: i16| map.is_free((x.into(), y.into()));
    let side = |sx: i16, sy: i16| {
        let (is_free, cx, cy) = (free(x + sx, y + sy) && free(x + sx + ax, y + sy + ay), x + sx.min(0), y + sy.min(0));
        [(x + sx, y + sy, upright), (cx, cy, !upright), (cx + ax, cy + ay, !upright)].into_iter().take(if is_free {
            3
        } else {
            0
        })
    };
    let along = [
        free(x + 2 * ax, y + 2 * ay).then_some((x + ax, y + ay, upright)),
        free(x - ax, y - ay).then_some((x - ax, y - ay, upright)),
    ];
    along.into_iter().flatten().chain(side(ay, ax)).chain(side(-ay, -ax))
}

pub fn robot(map: &Arc<Map>) -> Vec<(&'static str, Solver)> {
    let (last, start, [a, b, c]) = (map.side as i16 - 1, (0, 0, false), [(); 3].map(|()| map.clone()));
    let left = move |&(x, y, _): &Pose| (2 * last - x - y - 1) as u32;
    let is_end = move |pose: &Pose| left(pose) == 0;
    let timed = |pose: Pose| (pose, 1_u32);
    vec![
        (
            "pathfinding BFS",
            Box::new(move || {
                bfs(&start, |&pose| robot_moves(&a, pose), is_end).map_or(0, |path| path.len() as u64 - 1)
            }),
        ),
        (
            "pathfinding Dijkstra",
            Box::new(move || {
                dijkstra(&start, |&pose| robot_moves(&b, pose).map(timed), is_end).map_or(0, |way| way.1.into())
            }),
        ),
        (
            "pathfinding A*",
            Box::new(move || {
                astar(&start, |&pose| robot_moves(&c, pose).map(timed), left, is_end).map_or(0, |way| way.1.into())
            }),
        ),
    ]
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

pub fn door_maze(maze: &Arc<DoorMaze>) -> Vec<(&'static str, Solver)> {
    let (side, all, [a, b]) = (maze.side, maze.treasures.iter().sum::<u32>() as u16, [(); 2].map(|()| maze.clone()));
    let exit = side * side - 1;
    let treasures: Vec<(usize, u16)> =
        (0..exit).map(|cell| (cell, maze.treasures[cell] as u16)).filter(|&(_, bit)| bit != 0).collect();
    let apart = move |a: usize, b: usize| ((a % side).abs_diff(b % side) + (a / side).abs_diff(b / side)) as u32;
    let left = move |&(cell, held, _): &Place| {
        let missing = treasures.iter().filter(|(_, bit)| held & bit == 0);
        missing.map(|&(via, _)| apart(cell.into(), via) + apart(via, exit)).fold(apart(cell.into(), exit), u32::max)
    };
    let is_end = move |&(cell, held, _): &Place| (usize::from(cell), held) == (exit, all);
    vec![
        (
            "pathfinding Dijkstra",
            Box::new(move || {
                dijkstra(&(0, 0, 0), |&place| door_moves(&a, place), is_end).map_or(0, |way| way.1.into())
            }),
        ),
        (
            "pathfinding A*",
            Box::new(move || {
                astar(&(0, 0, 0), |&place| door_moves(&b, place), &left, is_end).map_or(0, |way| way.1.into())
            }),
        ),
    ]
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
        let ((step, diagonal), x, y) = (self.durations(), u64::from(a.0.abs_diff(b.0)), u64::from(a.1.abs_diff(b.1)));
        x.min(y) * diagonal + x.abs_diff(y) * step
    }
}

pub fn queries(map: &Arc<Map>, pairs: &Arc<Vec<(Xy, Xy)>>, rule: Rule) -> Vec<(&'static str, Solver)> {
    let [(a, a_pairs), (b, b_pairs)] = [(); 2].map(|()| (map.clone(), pairs.clone()));
    let by_astar = move || {
        let moves = |&(x, y): &Xy| {
            let (map, near) = (
                &*a,
                [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(dx, dy)| (x + dx, y + dy)),
            );
            let is_clear = move |to: Xy| rule != Rule::Octile || map.is_free((to.0, y)) && map.is_free((x, to.1));
            let near = near.into_iter().take(if rule == Rule::FourWay { 4 } else { 8 });
            near.filter(move |&to| map.is_free(to) && is_clear(to)).map(move |to| (to, rule.ticks((x, y), to)))
        };
        a_pairs
            .iter()
            .filter_map(|&(start, goal)| astar(&start, moves, |&cell| rule.ticks(cell, goal), |&cell| cell == goal))
            .map(|way| way.1)
            .sum()
    };
    let by_jumps = move || {
        let mut grid = PathingGrid::new(b.side, b.side, false);
        grid.allow_diagonal_move = rule == Rule::CutCorners;
        (0..b.side * b.side)
            .filter(|&i| b.walls[i] != 0)
            .for_each(|i| grid.set((i % b.side) as i32, (i / b.side) as i32, true));
        grid.generate_components();
        let way = |&(start, goal): &(Xy, Xy)| {
            grid.get_waypoints_single_goal(Point::new(start.0, start.1), Point::new(goal.0, goal.1), false)
        };
        let length = |way: Vec<Point>| {
            way.windows(2).map(|leg| rule.ticks((leg[0].x, leg[0].y), (leg[1].x, leg[1].y))).sum::<u64>()
        };
        b_pairs.iter().filter_map(way).map(length).sum()
    };
    let mut all: Vec<(&str, Solver)> =
        vec![("pathfinding A*", Box::new(by_astar)), (INEXACT_RIVAL, Box::new(by_jumps))];
    all.truncate(if rule == Rule::Octile { 1 } else { 2 });
    all
}
