//! Each phase of the Sokoban engine against a plain breadth-first search, in small random rooms.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde_json::json;

use super::properties::{runs, seeds};
use crate::{Level, Limit, Limits, Outcome, Percent, Plan, World};
use tickpath_search::Engine::{self, *};
use tickpath_search::forcing::ALLOWED;

type Xy = (i32, i32);

const WAYS: [Xy; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
/// The exact search alone, after a greedy plan, and after that has been shortened.
const PHASES: [&[Engine]; 3] = [&[Pushes], &[Pushes, Packing], &[Pushes, Packing, Vicinity]];

#[derive(Debug)]
struct Room {
    floor: BTreeSet<Xy>,
    crates: BTreeSet<Xy>,
    targets: BTreeSet<Xy>,
    player: Xy,
}

impl Room {
    /// Its crates are pulled off their targets, so it has a plan, unless one is then added or put elsewhere.
    fn random(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height) = (random.i32(3..8), random.i32(3..6));
        let mut cells: Vec<Xy> = (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect();
        random.shuffle(&mut cells);
        cells.truncate((cells.len() * random.usize(70..95) / 100).min(22));
        let targets: BTreeSet<Xy> = cells[1..=random.usize(1..=4)].iter().copied().collect();
        let mut room =
            Self { floor: cells.iter().copied().collect(), crates: targets.clone(), targets, player: cells[0] };
        for _ in 0..300 {
            room.step_back(WAYS[random.usize(..WAYS.len())], random.bool());
        }
        if let Some(&free) = cells.iter().rfind(|&&cell| room.is_free(cell) && cell != room.player) {
            let (moves_one, adds_one) = (seed % 4 == 1, seed % 4 == 2);
            if moves_one {
                room.crates.pop_first();
            }
            room.crates.extend((moves_one || adds_one).then_some(free));
        }
        // A passage gives each size of board its turn. It begins with a bend, so no crate gets far into it.
        let (across, down) = [(0, 0), (15, 0), (30, 0), (60, 0), (60, 9)][seed as usize % 5];
        room.floor.insert((0, height));
        room.floor.extend((0..across).map(|x| (x, height + 1)));
        room.floor.extend((1..=down).map(|y| (across - 1, height + y)));
        room
    }

    fn is_free(&self, cell: Xy) -> bool {
        self.floor.contains(&cell) && !self.crates.contains(&cell)
    }

    fn step_back(&mut self, (right, down): Xy, pulls: bool) {
        let (x, y) = self.player;
        if self.is_free((x + right, y + down)) {
            if pulls && self.crates.remove(&(x - right, y - down)) {
                self.crates.insert((x, y));
            }
            self.player = (x + right, y + down);
        }
    }

    fn fewest_steps(&self) -> Option<u64> {
        let mut front = vec![(self.player, self.crates.iter().copied().collect::<Vec<Xy>>())];
        let mut seen = FxHashSet::default();
        let mut steps = 0;
        while !front.iter().any(|(_, crates)| self.targets.iter().all(|target| crates.contains(target))) {
            let stepped = front.iter().flat_map(|(player, crates)| WAYS.map(|way| self.step(*player, crates, way)));
            front = stepped.flatten().filter(|state| seen.insert(state.clone())).collect();
            front.first()?;
            steps += 1;
        }
        Some(steps)
    }

    fn step(&self, (x, y): Xy, crates: &[Xy], (right, down): Xy) -> Option<(Xy, Vec<Xy>)> {
        let (next, beyond) = ((x + right, y + down), (x + 2 * right, y + 2 * down));
        let is_blocked = crates.contains(&next) && (crates.contains(&beyond) || !self.floor.contains(&beyond));
        if is_blocked || !self.floor.contains(&next) {
            return None;
        }
        let mut crates: Vec<Xy> = crates.iter().map(|&cell| if cell == next { beyond } else { cell }).collect();
        crates.sort_unstable();
        Some((next, crates))
    }

    fn build(&self) -> World {
        let (width, height) = self.floor.iter().fold((0, 0), |size, cell| (size.0.max(cell.0), size.1.max(cell.1)));
        let symbol = |cell: Xy| if self.floor.contains(&cell) { '.' } else { '#' };
        let rows: Vec<String> = (0..=height).map(|y| (0..=width).map(|x| symbol((x, y))).collect()).collect();
        let level = json!({
            "map": rows.join("\n"),
            "start": { "at": self.player },
            "crates": { "at": self.crates },
            "goal": { "crates": self.targets },
        });
        Level::from_json(&level.to_string()).and_then(|level| level.build()).unwrap()
    }
}

/// With so wide a margin, the first plan that is found will do.
fn early_plan(world: &World) -> Option<Plan> {
    world.solve_with(&Limits::new().within(Percent::new(10_000))).best().cloned()
}

#[test]
fn each_phase_matches_breadth_first_search() {
    let (mut solved, mut lost) = (0, 0);
    for seed in seeds(300) {
        let room = Room::random(seed);
        let (world, expected) = (room.build(), room.fewest_steps());
        *if expected.is_some() { &mut solved } else { &mut lost } += 1;
        for phases in PHASES {
            let context = format!("seed {seed} with {phases:?}: {room:?}");
            ALLOWED.set(Some(phases));
            let outcome = world.solve();
            assert_eq!((outcome.ticks(), world.ticks(&Limits::new()).unwrap()), (expected, expected), "{context}");
            let first = early_plan(&world);
            assert_eq!(first.is_some(), expected.is_some(), "{context}");
            for plan in outcome.plan().into_iter().chain(&first) {
                world.verify(plan).unwrap_or_else(|fault| panic!("{fault}: {context}"));
            }
        }
    }
    assert!(solved > lost && 10 * lost > solved, "{solved} rooms had a plan, and {lost} had none");
    for engine in [Pushes, Packing, Vicinity] {
        assert!(2 * runs(engine) > seeds(300).end, "{engine:?} was passed over");
    }
}

#[test]
fn a_stopped_search_has_a_legal_plan_and_an_honest_bound() {
    ALLOWED.set(Some(&[Pushes, Packing, Vicinity]));
    let mut with_a_plan = 0;
    for room in seeds(100).map(Room::random) {
        let Some(answer) = room.fewest_steps() else { continue };
        let world = room.build();
        for work in 1..12 {
            let Outcome::Stopped(stop) = world.solve_with(&Limits::new().work(work)) else { break };
            assert!(stop.lower_bound() <= answer, "{room:?}");
            stop.best().into_iter().for_each(|plan| world.verify(plan).unwrap());
            with_a_plan += u32::from(stop.best().is_some());
        }
    }
    assert!(with_a_plan > 0);
}

/// Twelve crates, and a store with one door that must be filled from the far end.
const WAREHOUSE: &str = "
map = '''
xxxx.#....#....
xxxx.#.o..#.oo.
xxxx...o....o..
.....#.o.##.o..
.....#..o.o....
######.o#.o.o..
######..#....@.
'''
crates.at = 'o'
goal.crates = 'x'
";

#[test]
fn a_large_room_gets_a_plan_and_then_a_shorter_one() {
    let world = Level::from_toml(WAREHOUSE).unwrap().build().unwrap();
    let first = early_plan(&world).unwrap();
    let [once, again] = [(); 2].map(|()| world.solve_with(&Limits::new().work(1000)));
    assert_eq!(once.limit(), Some(Limit::Work));
    let best = once.best().unwrap();
    world.verify(best).unwrap();
    assert!(best.ticks() < first.ticks(), "{} ticks, from {}", best.ticks(), first.ticks());
    assert_eq!(once.to_json(), again.to_json());
}

#[test]
fn a_large_room_keeps_to_its_memory() {
    let world = Level::from_toml(WAREHOUSE).unwrap().build().unwrap();
    assert_eq!(world.solve_with(&Limits::new().memory(8 << 20)).limit(), Some(Limit::Memory));
}
