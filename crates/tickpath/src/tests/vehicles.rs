//! Vehicles among costs, speed limits, a mask of percentages and one-way lanes, against a search written from the rules.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};
use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;

use super::properties::{CHOICES, seeds};
use crate::{Agent, Body, Item, Level, Place, Portal, SpeedMask, Units, Way, Zone};
use tickpath_model::grid::{BitGrid, Cell, Direction, Rect, Region};
use tickpath_model::level::{Lattice, Map, Primitive, Sheet};
use tickpath_model::world::{Motion, World};
use tickpath_search::forcing::ALLOWED;

const SIDE: i32 = 14;
const AGES: u64 = 1_000_000;
const START: (i32, i32) = (1, 6);

#[derive(Clone, Copy)]
enum Rule {
    Cost(u64),
    Pace(u64),
    Percent(u8),
    Oneway(Way),
}

/// Four headings on cells of 1 m, each with a straight move, two quarter circles and a turn on the spot.
fn lattice(dice: &mut Rng) -> Lattice {
    let (length, radius) = (f64::from(dice.u8(1..5)), f64::from(dice.u8(1..4)));
    let mut primitives = Vec::new();
    for from in 0..4 {
        let yaw = from as f64 * FRAC_PI_2;
        let pose = |ahead: f64, left: f64, turn: f64| {
            [ahead * yaw.cos() - left * yaw.sin(), ahead * yaw.sin() + left * yaw.cos(), yaw + turn]
        };
        primitives.push(Primitive { from, to: from, poses: vec![pose(length, 0.0, 0.0)] });
        primitives.push(Primitive { from, to: (from + 1) % 4, poses: vec![pose(0.0, 0.0, FRAC_PI_2)] });
        for (side, to) in [(1.0, (from + 1) % 4), (-1.0, (from + 3) % 4)] {
            let angles = (1..=4).map(|part| f64::from(part) * FRAC_PI_2 / 4.0);
            let poses = angles.map(|turn| pose(radius * turn.sin(), side * radius * (1.0 - turn.cos()), side * turn));
            primitives.push(Primitive { from, to, poses: poses.collect() });
        }
    }
    Lattice { resolution: 1.0, headings: (0..4).map(|heading| f64::from(heading) * FRAC_PI_2).collect(), primitives }
}

fn zones(dice: &mut Rng) -> Vec<(Rect, Rule)> {
    let kinds = dice.u8(1..=4);
    let zone = |_| {
        let corner = Cell::new(dice.i32(0..SIDE), dice.i32(0..SIDE));
        let far = corner + Cell::new(dice.i32(0..2), dice.i32(0..SIDE));
        let rule = match dice.u8(0..kinds) {
            0 => Rule::Cost(dice.u64(2..6)),
            1 => Rule::Pace(dice.u64(2..20)),
            2 => Rule::Percent(dice.u8(10..90)),
            _ => Rule::Oneway(dice.choice([Way::North, Way::East, Way::South, Way::West]).unwrap()),
        };
        (Rect::between(corner, Cell::new(far.x.min(SIDE - 1), far.y.min(SIDE - 1))), rule)
    };
    (0..4).map(zone).collect()
}

fn level(dice: &mut Rng, zones: &[(Rect, Rule)]) -> Level {
    let mut sheet = Sheet::from(BitGrid::from_fn(SIDE as usize, SIDE as usize, |_, _| true));
    let mut masked = BTreeMap::<u8, Region>::new();
    let mut tables = Vec::new();
    for &(cells, rule) in zones {
        let zone = Zone::new(Place::rectangle(cells.min, cells.max));
        match rule {
            Rule::Cost(cost) => tables.push(zone.cost(cost)),
            Rule::Pace(pace) => tables.push(zone.pace(pace)),
            Rule::Oneway(way) => tables.push(zone.oneway(way)),
            Rule::Percent(value) => {
                let known = masked.entry(value).or_default();
                *known = known.union(&cells.into());
            }
        }
    }
    sheet.speeds = (!masked.is_empty()).then(|| (SpeedMask::new("mask").percent(0.0, 1.0), masked));
    let body =
        Body::new().lattice("lattice").shape(dice.choice(["1x1", "2x1"]).unwrap()).forward(3).turn(dice.u64(1..20));
    let body =
        Body { decoded: Some(lattice(dice).into()), ..body.backward(dice.choice([None, Some(3), Some(7)]).unwrap()) };
    tables.into_iter().fold(
        Level(tickpath_model::level::Level::on(Map::from(sheet))).units(Units::new().cell("1m")).body(body),
        Level::zone,
    )
}

/// The ticks of a move from a place, if it is legal.
fn duration(motion: &Motion, at: Cell, zones: &[(Rect, Rule)]) -> Option<u64> {
    let cells: Vec<Cell> = motion.footprint().cells_at(at).collect();
    let points: Vec<[f64; 2]> = [[0.0; 2]].into_iter().chain(motion.curve.as_ref()?.iter().map(|end| end.by)).collect();
    let stretches = || points.windows(2).map(|ends| [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]]);
    let mut ticks =
        cells.iter().all(|&cell| Rect::of_size(Cell::new(SIDE, SIDE)).contains(cell)).then_some(motion.ticks)?;
    for &(_, rule) in zones.iter().filter(|(zone, _)| cells.iter().any(|&cell| zone.contains(cell))) {
        ticks = ticks.max(match rule {
            Rule::Cost(cost) => motion.ticks * cost,
            Rule::Pace(pace) => (pace as f64 * stretches().map(|[x, y]| x.hypot(y)).sum::<f64>() - 1e-6).ceil() as u64,
            Rule::Percent(value) => (motion.ticks * 100).div_ceil(value.into()),
            Rule::Oneway(way) => {
                let way = Direction::from(way).offset();
                stretches().all(|[x, y]| x * f64::from(way.x) + y * f64::from(way.y) > -1e-6).then_some(0)?
            }
        });
    }
    Some(ticks)
}

fn brute_force(world: &World, zones: &[(Rect, Rule)], item: Option<Cell>, goal: Cell) -> Option<u64> {
    let mut queue =
        BinaryHeap::from([Reverse((0, <[i32; 2]>::from(world.start.at), world.start.facing, item.is_none()))]);
    let mut settled = HashSet::new();
    while let Some(Reverse((ticks, at, facing, held))) = queue.pop() {
        let covers = |cell: Cell| world.body.facings[facing].shape.contains(cell - at.into());
        let held = held || item.is_some_and(covers);
        if held && covers(goal) {
            return Some(ticks);
        }
        let is_new = settled.insert((at, facing, held));
        for motion in world.body.moves.iter().filter(|motion| is_new && motion.from == facing) {
            let next = |more| Reverse((ticks + more, (motion.by + at.into()).into(), motion.to, held));
            queue.extend(duration(motion, at.into(), zones).map(next));
        }
    }
    None
}

#[test]
fn a_primitive_meets_every_zone_in_every_engine() {
    let mut held_back = 0;
    for seed in seeds(40) {
        let dice = &mut Rng::with_seed(seed);
        let zones = zones(dice);
        let site = level(dice, &zones);
        let goal = Cell::new(dice.i32(8..SIDE), dice.i32(0..SIDE));
        let item = dice.bool().then(|| Cell::new(dice.i32(0..SIDE), dice.i32(0..SIDE)));
        let alone = item.map(Item::new).into_iter().fold(site.clone().start(START).goal(goal), Level::item);
        let world = alone.build().unwrap();
        let body = world.0.one_body("the test").unwrap();
        let expected = brute_force(body, &zones, item, goal);
        held_back += u64::from(expected != brute_force(body, &[], item, goal));

        for choice in CHOICES {
            ALLOWED.set(choice);
            let outcome = world.solve();
            assert_eq!(outcome.ticks(), expected, "seed {seed} with {choice:?}");
            outcome.plan().into_iter().for_each(|plan| world.verify(plan).unwrap());
        }
        ALLOWED.set(None);
        // A portal that is never worth taking makes it a level that reacts.
        let reacting = alone.portal(Portal::new((0, 0), (0, 1)).forced(false).ticks(AGES));
        assert_eq!(reacting.build().unwrap().solve().ticks().filter(|&ticks| ticks < AGES), expected, "seed {seed}");
        let agent = item.map(Item::new).into_iter().fold(Agent::new(START).goal(goal), Agent::item);
        assert_eq!(site.agent(agent).build().unwrap().solve().ticks(), expected, "seed {seed}");
    }
    assert!(2 * held_back > seeds(40).end, "the zones changed only {held_back} answers");
}
