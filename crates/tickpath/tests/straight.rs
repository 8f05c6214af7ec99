//! Among equally fast plans, a straight one is returned.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use fastrand::Rng;
use tickpath::{Body, Doors, Gate, Guard, Item, Level, Plan};

type Xy = (i32, i32);

const STEPS: [Xy; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONALS: [Xy; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
const SIDE: i32 = 40;
const TRIPS: usize = 8;
const MOST_RATIO: f64 = 1.5;

struct Map {
    side: i32,
    walls: Vec<u8>,
    costs: Vec<u32>,
}

impl Map {
    fn of(side: i32, mut is_wall: impl FnMut(i32, i32) -> bool) -> Self {
        let walls: Vec<u8> = (0..side * side).map(|i| is_wall(i % side, i / side).into()).collect();
        Self { side, costs: vec![1; walls.len()], walls }
    }

    fn scattered(side: i32, percent: u8, random: &mut Rng) -> Self {
        Self::of(side, |_, _| random.u8(..100) < percent)
    }

    /// Rooms of 9x9 cells, with a doorway of three cells in each wall.
    fn rooms(side: i32, random: &mut Rng) -> Self {
        let doorways: Vec<i32> = (0..side * side).map(|_| random.i32(0..7)).collect();
        let is_shut = |across: i32, along: i32| {
            let doorway = doorways[(across * side + along / 10) as usize];
            across % 10 == 9 && !(doorway..doorway + 3).contains(&(along % 10))
        };
        Self::of(side, |x, y| is_shut(x, y) || is_shut(y, x))
    }

    /// A few walls, on squares of 8x8 cells that cost 1 to 3.
    fn patches(side: i32, random: &mut Rng) -> Self {
        let squares: Vec<u32> = (0..side * side).map(|_| random.u32(1..=3)).collect();
        let costs = (0..side * side).map(|i| squares[(i / side / 8 * side + i % side / 8) as usize]).collect();
        Self { costs, ..Self::scattered(side, 5, random) }
    }

    /// The highest cost in a box, if it is all floor.
    fn cost(&self, (x, y): Xy, (width, height): Xy) -> Option<u64> {
        if x < 0 || y < 0 || x + width > self.side || y + height > self.side {
            return None;
        }
        let mut cells = (y..y + height).flat_map(|y| (x..x + width).map(move |x| (y * self.side + x) as usize));
        cells.try_fold(1, |most: u64, cell| (self.walls[cell] == 0).then(|| most.max(self.costs[cell].into())))
    }

    fn level(&self) -> Level {
        Level::from_grid(self.side as usize, &self.walls, Some(&self.costs)).unwrap()
    }
}

#[derive(Clone, Copy, Debug)]
struct Walker {
    size: Xy,
    step: u64,
    diagonal: Option<u64>,
    /// Only the 2x1 robot does, within any free 2x2 box.
    turns: bool,
}

const FOUR_WAY: Walker = Walker { size: (1, 1), step: 1, diagonal: None, turns: false };
const OCTILE: Walker = Walker { step: 70, diagonal: Some(99), ..FOUR_WAY };
const KING: Walker = Walker { diagonal: Some(1), ..FOUR_WAY };
const ROBOT: Walker = Walker { size: (2, 1), turns: true, ..FOUR_WAY };
const CART: Walker = Walker { size: (3, 2), ..FOUR_WAY };

/// The box that the body covers: its top-left cell and its size.
type Pose = (Xy, Xy);

impl Walker {
    fn body(self) -> Body {
        let shape = format!("{}x{}", self.size.0, self.size.1);
        Body::new().shape(shape).step(self.step).diagonal(self.diagonal).turn(self.turns.then_some(1))
    }

    /// Each move from a pose: where it ends, its ticks, and its offset unless it is a turn.
    fn moves(self, map: &Map, ((x, y), size): Pose) -> Vec<(Pose, u64, Option<Xy>)> {
        let mut moves = Vec::new();
        let steps = STEPS.map(|by| (by, Some(self.step)));
        for ((dx, dy), ticks) in steps.into_iter().chain(DIAGONALS.map(|by| (by, self.diagonal))) {
            let to = (x + dx, y + dy);
            let corners = map.cost((to.0, y), size).and(map.cost((x, to.1), size));
            if let (Some(ticks), Some(cost)) = (ticks, corners.and(map.cost(to, size))) {
                moves.push(((to, size), ticks * cost, Some((dx, dy))));
            }
        }
        let turned = (size.1, size.0);
        let (across, along) = ((size.1 - 1, size.0 - 1), (size.0 - 1, size.1 - 1));
        for corner in [(x, y), (x - across.0, y - across.1)] {
            if self.turns && map.cost(corner, (2, 2)).is_some() {
                for to in [corner, (corner.0 + along.0, corner.1 + along.1)] {
                    moves.push(((to, turned), map.cost(to, turned).unwrap(), None));
                }
            }
        }
        moves
    }

    /// The fewest ticks, and the fewest runs of any plan that takes them. Each turn is a run.
    fn best(self, map: &Map, start: Xy, goal: Xy) -> Option<(u64, usize)> {
        let mut queue = BinaryHeap::from([Reverse((0, 0, (start, self.size), None))]);
        let mut settled = HashSet::new();
        let mut earliest = vec![u64::MAX; 2 * map.walls.len()];
        let index = |((x, y), size): Pose| 2 * (y * map.side + x) as usize + usize::from(size != self.size);
        while let Some(Reverse((ticks, runs, pose, came_by))) = queue.pop() {
            let ((x, y), (width, height)) = pose;
            if (x..x + width).contains(&goal.0) && (y..y + height).contains(&goal.1) {
                return Some((ticks, runs));
            }
            if ticks > earliest[index(pose)] || !settled.insert((pose, came_by)) {
                continue;
            }
            for (to, more, by) in self.moves(map, pose) {
                if ticks + more <= earliest[index(to)] {
                    earliest[index(to)] = ticks + more;
                    queue.push(Reverse((ticks + more, runs + usize::from(by.is_none() || by != came_by), to, by)));
                }
            }
        }
        None
    }
}

fn solved(level: &Level) -> Plan {
    let world = level.build().unwrap();
    let plan = world.solve().plan().cloned().expect("it is solved");
    world.verify(&plan).unwrap();
    plan
}

fn actions(plan: &Plan) -> Vec<&str> {
    plan.steps().map(|step| step.action()).collect()
}

fn bends(plan: &Plan) -> usize {
    actions(plan).chunk_by(|a, b| a == b && !a.starts_with("turn")).count().saturating_sub(1)
}

fn diagonals(plan: &Plan) -> usize {
    actions(plan).iter().filter(|action| !["north", "east", "south", "west"].contains(action)).count()
}

/// The bends of the plans for some random trips, over the fewest that fastest plans can have.
fn bend_ratio(walker: Walker, map: &Map, random: &mut Rng) -> f64 {
    let mut found = 0;
    let mut fewest = 0;
    for _ in 0..TRIPS {
        let cells = std::iter::repeat_with(|| (random.i32(0..map.side), random.i32(0..map.side)));
        let ends: Vec<Xy> = cells.filter(|&cell| map.cost(cell, walker.size).is_some()).take(2).collect();
        let Some((ticks, runs)) = walker.best(map, ends[0], ends[1]) else { continue };
        let plan = solved(&map.level().body(walker.body()).start(ends[0]).goal(ends[1]));
        assert_eq!(plan.ticks(), ticks);
        found += bends(&plan);
        fewest += runs.saturating_sub(1);
    }
    found as f64 / fewest.max(1) as f64
}

#[test]
fn plans_have_nearly_the_fewest_bends() {
    let random = &mut Rng::with_seed(1);
    let maps = [
        ("open", Map::scattered(SIDE, 0, random)),
        ("5% walls", Map::scattered(SIDE, 5, random)),
        ("15% walls", Map::scattered(SIDE, 15, random)),
        ("25% walls", Map::scattered(SIDE, 25, random)),
        ("rooms", Map::rooms(SIDE, random)),
        ("patches", Map::patches(SIDE, random)),
    ];
    for (name, map) in &maps {
        for walker in [FOUR_WAY, OCTILE, KING, ROBOT, CART] {
            let ratio = bend_ratio(walker, map, random);
            assert!(ratio <= MOST_RATIO, "{ratio:.2} times the fewest bends for {walker:?} on {name}");
        }
    }
}

#[test]
fn open_floor_has_no_needless_diagonals() {
    for (side, spacing) in [(9, 1), (300, 149)] {
        let map = Map::of(side, |_, _| false);
        let marks = || (0..side).step_by(spacing);
        for walker in [OCTILE, KING] {
            for (start, goal) in marks().flat_map(|y| marks().map(move |x| ((0, side / 2), (x, y)))) {
                let plan = solved(&map.level().body(walker.body()).start(start).goal(goal));
                let needed = goal.0.min((goal.1 - start.1).abs()) as usize;
                assert_eq!(diagonals(&plan), needed, "{walker:?} to {goal:?}");
                assert!(bends(&plan) <= 1, "{walker:?} to {goal:?}");
            }
        }
    }
}

#[test]
fn a_way_round_a_wall_bulges_no_more_than_it_must() {
    let map = Map::of(21, |x, y| (x, y) == (10, 10));
    for (start, goal) in [((0, 10), (20, 10)), ((20, 10), (0, 10)), ((10, 0), (10, 20)), ((10, 20), (10, 0))] {
        let plan = solved(&map.level().body(KING.body()).start(start).goal(goal));
        assert_eq!((plan.ticks(), diagonals(&plan)), (20, 2), "{:?}", actions(&plan));
    }
}

#[test]
fn a_plan_is_straight_between_its_items_doors_and_waits() {
    let room = Map::of(30, |_, _| false).level().body(KING.body()).start((0, 15)).goal((29, 15));
    let door = format!("{}{}", format!("{}\n", ".".repeat(30)).repeat(29), "N".repeat(30));
    for level in [
        room.clone().item(Item::new((14, 15))),
        room.clone().item(Item::new((14, 15)).dwell(3)),
        room.clone().doors(Doors::new(door)),
        room.clone().guard(Guard::new([(0, 0), (29, 0)])),
        room.clone().gate(Gate::new((29, 15)).closed(0, 50)),
    ] {
        let plan = solved(&level);
        let sidesteps = plan.steps().filter(|step| step.at().y != 15).count();
        assert_eq!(sidesteps, 0, "{:?}", actions(&plan));
    }
}
