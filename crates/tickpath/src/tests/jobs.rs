//! Jobs against brute force, among shapes, ramps, keys and the clock.

use fastrand::Rng;
use serde_json::{Value, json};
use tickpath_search::Engine::{Branching, Intervals, Openings, Orders};
use tickpath_search::forcing::ALLOWED;

use super::brute::Brute;
use super::properties::{build, engines_match_brute_force, seeds};
use super::puzzle::{Item, Puzzle};
use super::random::{Kind, puzzle};
use crate::{Body, Job, Level, Limits};

impl Puzzle {
    pub fn item_name(&self, item: usize) -> String {
        match self.items[item].end {
            None => format!("i{item}"),
            Some(end) => format!("i{}/{end}", item - usize::from(end == "to")),
        }
    }

    pub fn load(&self, held: u64) -> i64 {
        (0..self.items.len()).filter(|item| held >> item & 1 == 1).map(|item| self.items[item].load).sum()
    }

    pub fn add_jobs_to(&self, level: &mut Value) {
        let job = |(i, pick): (usize, &Item)| {
            let drop = self.items.get(i + 1).filter(|next| next.end == Some("to"));
            json!({"name": format!("i{i}"), "from": pick.at, "pick": pick.dwell, "release": pick.release, "reach": pick.reach,
                "to": drop.map(|drop| &drop.at), "drop": drop.map(|drop| drop.dwell), "load": pick.load})
        };
        let jobs: Vec<Value> =
            self.items.iter().enumerate().filter(|(_, item)| item.end == Some("from")).map(job).collect();
        if !jobs.is_empty() {
            level["job"] = jobs.into();
            level["body"]["capacity"] = self.capacity.into();
        }
    }
}

/// A level of some kind, with up to so many jobs in place of most of its items.
pub fn with_jobs(kind: Kind, most_jobs: usize, latest: u64, seed: u64) -> Puzzle {
    const MOST_OTHER_ITEMS: usize = 2;
    let (mut puzzle, mut random) = (puzzle(kind, seed), Rng::with_seed(seed));
    puzzle.items.truncate(MOST_OTHER_ITEMS);
    puzzle.ramp = [0, 0, 0, 1, 3][random.usize(..5)] * u64::from(kind != Kind::Lulls);
    // The last gate of a lull shuts the way for good, which would leave few jobs within reach.
    puzzle.gates.pop_if(|_| kind == Kind::Lulls && random.u8(..4) > 0);
    puzzle.capacity = random.i64(1..=3);
    let floor: Vec<_> = puzzle.cells().into_iter().filter(|&cell| puzzle.cost(cell) > 0).collect();
    for _ in 0..random.usize(most_jobs / 2 + 1..=most_jobs) {
        let reach = i32::from(random.u8(..4) == 0);
        let [pick, drop] = ["from", "to"].map(|end| {
            let at = (0..random.usize(1..=2)).map(|_| floor[random.usize(..floor.len())]).collect();
            Item { at, reach, dwell: random.u64(1..=3), end: Some(end), ..Item::default() }
        });
        let release = if random.bool() { random.u64(..latest) } else { 0 };
        let has_drop = random.u8(..6) > 0;
        let load = if has_drop { random.i64(1..=puzzle.capacity) } else { 0 };
        let after = vec![puzzle.items.len()];
        puzzle.items.push(Item { release, load, ..pick });
        puzzle.items.extend(has_drop.then_some(Item { load: -load, after, ..drop }));
    }
    // A key may have to wait for a job, and so keep a load on board.
    let last = puzzle.items.len() - 1;
    if puzzle.items[0].end.is_none() && random.u8(..3) == 0 {
        let end = random.usize(last - 1..=last);
        if puzzle.items[end].end.is_some() {
            puzzle.items[0].after.push(end);
        }
    }
    puzzle
}

#[test]
fn engines_agree_on_jobs() {
    let kinds = [Kind::Bodies, Kind::Errands, Kind::Clocks, Kind::Everything];
    let level = |seed: u64| with_jobs(kinds[seed as usize % kinds.len()], 3, 40, seed);
    engines_match_brute_force(level, 60, &[Orders, Branching, Intervals]);
}

#[test]
fn engines_agree_on_jobs_that_are_released_after_a_lull() {
    engines_match_brute_force(|seed| with_jobs(Kind::Lulls, 2, 2000, seed), 30, &[Orders, Openings, Intervals]);
}

/// A body that drives one way has slopes in its finer tables. The search of every order has none.
#[test]
fn orders_agree_with_the_search_of_every_order_for_a_long_body() {
    for seed in seeds(25) {
        let mut random = Rng::with_seed(seed);
        let mut cell = || (random.i32(0..18), random.i32(0..12));
        let body = Body::new().shape("4x2").forward(2).backward(5).sideways(None).turn(3).capacity(2);
        let room = Level::new(vec![".".repeat(18); 12].join("\n")).body(body).start((0, 0)).goal((0, 0));
        let level = (0..3).fold(room, |level, i| level.job(Job::new(cell()).to(cell()).release(seed % 3 * 30 * i)));
        let answers = [&[][..], &[Orders, Branching]].map(|engines| {
            ALLOWED.set(Some(engines));
            level.build().unwrap().solve().ticks()
        });
        assert_eq!(answers[0], answers[1], "seed {seed}");
    }
}

/// What is left after a beginning starts with loads on board, and with some releases past.
#[test]
fn any_beginning_of_a_fastest_plan_with_jobs_is_finished_as_fast() {
    for seed in seeds(40) {
        let puzzle = with_jobs(Kind::Bodies, 4, 60, seed);
        let puzzle = Puzzle { ramp: 0, ..puzzle };
        let (world, expected) = (build(&puzzle), Brute::new(&puzzle).answer());
        for choice in [None, Some(&[Orders, Branching][..])] {
            ALLOWED.set(choice);
            let outcome = world.solve();
            assert_eq!(outcome.ticks(), expected, "seed {seed}\n{}", puzzle.to_json());
            let Some(plan) = outcome.plan() else { continue };
            let beginning = plan.until(puzzle.start.2 + plan.ticks() / 3);
            let finished = world.solve_after(&beginning, &Limits::new()).unwrap();
            assert_eq!(finished.ticks(), expected, "seed {seed}\n{}", puzzle.to_json());
            world.verify(finished.plan().unwrap()).unwrap();
        }
    }
}
