//! Levels that react, and the breadth-first searches that a designer would write for them.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use rustc_hash::FxHashSet;
use tickpath::{Barrier, Cell, Change, Guard, Ice, Judge, Level, Limits, Place, Portal, Switch, Token, Trip};

use crate::maps::Map;
use crate::workload::{Solver, Workload, alone, ours, workload};

const WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub fn workloads() -> Vec<Workload> {
    vec![
        sokoban(),
        ice_cave(),
        alone("60 guards who see, 100", watched_floor),
        alone("dungeon 40, 8 switches and 6 tokens", || dungeon(false)),
        alone("the same, with every switch needed", || dungeon(true)),
        alone("12 tokens for a corridor of tolls, 60", toll_road),
        portal_queries("a planner's 50 plans, 512", false, false),
        portal_queries("those plans with a portal", true, false),
        portal_queries("with a portal and an edit before each", true, true),
    ]
}

fn drawing(side: i32, mut symbol: impl FnMut(i32, i32) -> char) -> String {
    (0..side).map(|y| (0..side).map(|x| symbol(x, y)).chain(['\n']).collect::<String>()).collect()
}

/// A room of 8x8 cells, as bits.
#[derive(Clone, Copy)]
struct Room {
    floor: u64,
    targets: u64,
    crates: u64,
    player: u64,
}

/// The bits of some cells after a step, without those that leave the room.
fn stepped(cells: u64, way: usize) -> u64 {
    const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
    [cells << 1 & !WEST_EDGE, cells << 8, (cells & !WEST_EDGE) >> 1, cells >> 8][way]
}

impl Room {
    /// Four crates, pulled from their targets at random.
    fn new(random: &mut Rng) -> Self {
        const RANDOM_STEPS: usize = 3000;
        let floor = random.u64(..) | random.u64(..);
        let mut cells: Vec<u64> = (0..64).map(|bit| 1 << bit).filter(|cell| floor & cell != 0).collect();
        random.shuffle(&mut cells);
        let targets = cells[1..5].iter().sum();
        let mut room = Self { floor, targets, crates: targets, player: cells[0] };
        for _ in 0..RANDOM_STEPS {
            let way = random.usize(..4);
            let (ahead, behind) = (stepped(room.player, way), stepped(room.player, way ^ 2));
            if ahead & floor & !room.crates != 0 {
                room.crates ^= if behind & room.crates != 0 && random.bool() { behind | room.player } else { 0 };
                room.player = ahead;
            }
        }
        room
    }

    fn text(self) -> String {
        drawing(10, |x, y| {
            let cell = if (1..9).contains(&x) && (1..9).contains(&y) { 1 << (8 * (y - 1) + x - 1) } else { 0 };
            let symbols = if self.targets & cell == 0 { ['@', '$', ' '] } else { ['+', '*', '.'] };
            let kind = [self.player, self.crates, self.floor].iter().position(|cells| cells & cell != 0);
            kind.map_or('#', |kind| symbols[kind])
        }) + "\n"
    }

    /// It never pushes a crate to where it could reach no target.
    fn fewest_moves(self) -> u64 {
        let pulled = |live: u64, way: usize| stepped(live, way) & self.floor & stepped(self.floor, way ^ 2);
        let live = (0..64).fold(self.targets, |live, _| (0..4).fold(live, |live, way| live | pulled(live, way)));
        let mut seen = FxHashSet::default();
        let mut open = VecDeque::from([(self.player, self.crates, 0)]);
        while let Some((player, crates, moves)) = open.pop_front() {
            if crates == self.targets {
                return moves;
            }
            for way in 0..4 {
                let to = stepped(player, way) & self.floor;
                let beyond = stepped(to & crates, way) & live & !crates;
                let after = crates & !to | beyond;
                if to != 0 && (to & crates == 0 || beyond != 0) && seen.insert((to, after)) {
                    open.push_back((to, after, moves + 1));
                }
            }
        }
        unreachable!("the crates were pulled from their targets")
    }
}

fn sokoban() -> Workload {
    workload("100 Sokoban rooms, 4 crates", |threads| {
        let mut random = Rng::with_seed(1);
        let rooms: Vec<Room> = (0..100).map(|_| Room::new(&mut random)).collect();
        let text: String = rooms.iter().map(|room| room.text()).collect();
        let limits = Limits::new().threads(threads);
        let answer =
            move |level: Level| level.build().expect("a valid level").ticks(&limits).ok().flatten().expect("a plan");
        let tickpath: Solver = Box::new(move || Judge::Sokoban.read(text.as_bytes()).flatten().map(&answer).sum());
        vec![("tickpath", tickpath), ("flat BFS", Box::new(move || rooms.iter().map(|room| room.fewest_moves()).sum()))]
    })
}

/// The key presses from the top-left corner to the bottom-right one.
fn key_presses(rows: &[&[u8]]) -> Option<u64> {
    let is_free =
        |(x, y): (i32, i32)| rows.get(y as usize).and_then(|row| row.get(x as usize)).is_some_and(|&own| own != b'#');
    let mut seen = vec![false; rows.len() * rows.len()];
    let mut open = VecDeque::from([((0, 0), 0)]);
    while let Some((from, presses)) = open.pop_front() {
        if from == (rows.len() as i32 - 1, rows.len() as i32 - 1) {
            return Some(presses);
        }
        for (dx, dy) in WAYS {
            let mut to = from;
            while is_free((to.0 + dx, to.1 + dy)) {
                to = (to.0 + dx, to.1 + dy);
            }
            if !std::mem::replace(&mut seen[to.1 as usize * rows.len() + to.0 as usize], true) {
                open.push_back((to, presses + 1));
            }
        }
    }
    None
}

fn ice_cave() -> Workload {
    workload("ice cave 200", |threads| {
        let mut random = Rng::with_seed(1);
        let presses = |cave: &str| key_presses(&cave.lines().map(str::as_bytes).collect::<Vec<_>>());
        let caves =
            std::iter::repeat_with(|| drawing(200, |x, y| if x + y > 0 && random.u8(..100) < 10 { '#' } else { '~' }));
        let cave = caves.into_iter().find(|cave| presses(cave).is_some()).expect("there is no end to the caves");
        let level = Level::new(cave.clone()).ice(Ice::new('~').ticks(0)).start((0, 0)).goal((199, 199));
        vec![ours(threads, move || level.clone()), ("flat BFS", Box::new(move || presses(&cave).expect("a way")))]
    })
}

/// Among 10% walls. An edit is a new wall, or the end of the last one.
fn portal_queries(name: &str, has_portal: bool, has_edits: bool) -> Workload {
    const QUERIES: usize = 50;
    workload(name, move |threads| {
        let map = Map::scattered(512, 10);
        let mut pairs = map.connected_pairs(QUERIES + 2);
        let spare = pairs.split_off(QUERIES);
        let level = if has_portal { map.level().portal(Portal::new(spare[0].0, spare[0].1)) } else { map.level() };
        let limits = Limits::new().threads(threads);
        let plan_all = move || {
            let mut planner = level.planner().expect("a valid level");
            let changes = [Change::Wall, Change::Floor].into_iter().cycle();
            let plan = |(&(start, goal), change)| {
                if has_edits {
                    planner.update([(spare[1].0, change)]).expect("a cell of the map");
                }
                planner.plan(&Trip::from(start).to(goal), &limits).expect("free cells").ticks()
            };
            pairs.iter().zip(changes).filter_map(plan).sum()
        };
        vec![("tickpath", Box::new(plan_all) as Solver)]
    })
}

fn watched_floor() -> Level {
    let mut random = Rng::with_seed(1);
    let mut walked = HashSet::new();
    let mut guards = Vec::new();
    for _ in 0..60 {
        let from = (random.i32(8..85), random.i32(8..85));
        let (dx, dy) = WAYS[random.usize(..2)];
        let length = random.i32(4..14);
        let route: Vec<_> = (0..=length).map(|steps| (from.0 + steps * dx, from.1 + steps * dy)).collect();
        walked.extend(route.clone());
        guards.push(Guard::new(route).sight(random.u64(3..9)).cone(true).phase(random.u64(..20)));
    }
    let is_kept_free = |x: i32, y: i32| x.min(y) < 2 || x.max(y) > 97 || walked.contains(&(x, y));
    let map = drawing(100, |x, y| if !is_kept_free(x, y) && random.u8(..100) < 12 { '#' } else { '.' });
    let level = Level::new(map).start((0, 0)).goal((99, 99)).item(tickpath::Item::new((50, 99)));
    guards.into_iter().fold(level, Level::guard)
}

/// 25 rooms. Six of their doorways are tolls, and eight are barriers.
fn dungeon(needs_every_switch: bool) -> Level {
    const ROOM: i32 = 8;
    let mut random = Rng::with_seed(1);
    let mut doorways: Vec<Cell> = Vec::new();
    for (wall, room) in (1..5).flat_map(|wall| (0..5).map(move |room| (wall * ROOM, room * ROOM))) {
        doorways.extend([Cell::new(wall, room + random.i32(1..ROOM)), Cell::new(room + random.i32(1..ROOM), wall)]);
    }
    random.shuffle(&mut doorways);
    let is_wall = |x: i32, y: i32| (x % ROOM == 0 || y % ROOM == 0) && !doorways.contains(&Cell::new(x, y));
    let map = drawing(40, |x, y| if is_wall(x, y) { '#' } else { '.' });
    let mut in_a_room = || Cell::from([(); 2].map(|()| ROOM * random.i32(0..5) + random.i32(2..ROOM - 1)));
    let tokens: Vec<Cell> = (0..6).map(|_| in_a_room()).collect();
    let mut level =
        Level::new(map).start((1, 1)).goal((39, 39)).token(Token::paying(doorways[..6].to_vec()).at(tokens));
    let mut last_door = Barrier::new(Place::from(vec![(38, 39), (39, 38)]));
    for (number, &doorway) in doorways[6..14].iter().enumerate() {
        let flag = number.to_string();
        level = level.switch(Switch::new(in_a_room(), &flag)).barrier(Barrier::new(doorway).on(&flag));
        last_door = last_door.on(flag);
    }
    if needs_every_switch { level.barrier(last_door) } else { level }
}

/// Tokens lie about a hall of pillars, and the only way to the goal takes all of them.
fn toll_road() -> Level {
    const SIDE: i32 = 60;
    const TOLLS: i32 = 12;
    const LAST: i32 = SIDE - 1;
    let mut random = Rng::with_seed(1);
    let tokens: Vec<Cell> = (0..TOLLS).map(|_| Cell::new(random.i32(0..SIDE), random.i32(1..LAST - 1))).collect();
    let road = LAST - TOLLS..LAST;
    let map = drawing(SIDE, |x, y| {
        let is_beside_the_road = y == LAST - 1 && x >= road.start;
        let is_pillar = x % 3 == 1 && y % 3 == 1 && !tokens.contains(&Cell::new(x, y));
        if is_beside_the_road || is_pillar { '#' } else { '.' }
    });
    let tolls: Vec<Cell> = road.map(|x| Cell::new(x, LAST)).collect();
    Level::new(map).start((0, 0)).goal((LAST, LAST)).token(Token::paying(tolls).at(tokens))
}
