//! Makes a scene from a world and a plan. This is the only part of the drawing code that consults the rules.

use std::collections::BTreeMap;

use super::moments::moments;
use super::props::Props;
use super::scene::{BadStep, Facing, Gate, Guard, Item, Lock, Moment, Scene, Step, TickLength, Turn};
use super::track::Track;
use super::vehicle::{Curve, Stance, Vehicle};
use super::zones::{lanes, speed_limits};
use tickpath_model::grid::{Cell, Region, Run};
use tickpath_model::plan::{Plan, Workings, replay};
use tickpath_model::world::{self, HEADINGS, ItemSet, JUMP, NEVER, World};
pub(super) const ILLEGAL: &str = "the plan is illegal";

pub(super) fn describe(world: &World, plan: Option<&Plan>) -> Scene {
    let (mut steps, mut turns, mut turn_of) = (Vec::new(), Vec::new(), BTreeMap::new());
    let mut curves = Vec::new();
    let mut curve_of = BTreeMap::new();
    let mut taken = vec![None; world.items.all.len()];
    let mut held = ItemSet::EMPTY;
    let mechanisms = world.mechanisms_or_none();
    let mut props = Props::new(mechanisms);
    props.note(0, mechanisms, &Workings::new(mechanisms, &world.body.facings, world.start));
    let verdict = plan.map(|plan| {
        replay(world, plan, |state| {
            let (pose, motion) = (state.pose, state.motion.as_deref());
            for item in (state.held - held).iter() {
                held = held.with(item);
                taken[item] = Some((steps.len(), held.len()));
            }
            let turn = motion
                .filter(|motion| motion.from != motion.to)
                .and_then(|motion| Some((motion, motion.pivot?)))
                .map(|(motion, pivot)| {
                    *turn_of.entry(std::ptr::from_ref(motion)).or_insert_with(|| {
                        let pivot = [pivot.x, pivot.y].map(|halves| f64::from(halves + 1) / 2.0);
                        turns.push(Turn {
                            pivot,
                            clockwise: motion.to == (motion.from + 1) % 4,
                            swept: motion.footprint(),
                        });
                        turns.len() as u16 - 1
                    })
                });
            let curve = motion.and_then(|motion| Some((motion, motion.curve.as_ref()?))).map(|(motion, waypoints)| {
                *curve_of.entry(std::ptr::from_ref(motion)).or_insert_with(|| {
                    let stances = waypoints.iter().map(|waypoint| Stance { centre: waypoint.by, yaw: waypoint.yaw });
                    curves.push(Curve::new(world.body.facings[motion.from].yaw.unwrap_or_default(), stances));
                    curves.len() as u32 - 1
                })
            });
            state.workings.iter().for_each(|workings| props.note(steps.len(), mechanisms, workings));
            let jumps = !mechanisms.floor.portals.is_empty() && motion.is_some_and(|motion| *motion.name == *JUMP);
            let tick = plan.step(steps.len()).tick();
            steps.push(Step { tick, at: pose.at, facing: pose.facing as u8, turn, curve, jumps });
        })
    });
    if steps.is_empty() {
        let facing = world.start.facing as u8;
        steps.push(Step { tick: world.start_tick, at: world.start.at, facing, turn: None, curve: None, jumps: false });
    }
    let violation = verdict.and_then(Result::err);
    let last = steps[steps.len() - 1];
    let last_tick = violation.as_ref().and_then(|violation| violation.closed_at).unwrap_or(last.tick);
    let mut moments = moments(&world.clock, &steps, last_tick);
    let bad_row = violation.as_ref().and_then(|violation| violation.step()).filter(|&row| row > 0);
    let bad_step = plan.zip(bad_row).map(|(plan, row)| {
        let first_moment = moments.partition_point(|moment| moment.0 <= last.tick);
        // A step that is wrong from its outset still gets a moment of its own.
        if first_moment == moments.len() {
            moments.push(Moment(last.tick, row - 1));
        }
        BadStep { tick: last_tick, phrase: format!("illegal: {}", plan.step(row)), first_moment }
    });
    // A fault that is no cell's, such as a wrong duration, is marked on the body.
    let body_cell = world.body.facings[usize::from(last.facing)].shape.first().map(|offset| last.at + offset);
    let (items, doors) = (items(world, &taken), world.clock.doors.as_ref());
    let door_starts: Vec<u64> =
        doors.and_then(|doors| doors.every).map_or(vec![0], |every| (0..4).map(|turn| turn * every).collect());
    let door_turns = door_starts.iter().map(|&tick| doors.map_or(0, |doors| doors.turns(tick) as u8)).collect();
    let vehicle = world.body.outline.as_deref().map(Vehicle::new);
    Scene {
        title: world.name.clone().unwrap_or_default(),
        verdict: violation.as_ref().map_or_else(
            || format!("legal: {}", plan.map_or_else(String::new, Plan::length)),
            |violation| format!("illegal: {violation}"),
        ),
        size: world.terrain.floor().size(),
        terrain: world.terrain.clone(),
        frame: world.scale.frame,
        reachable: None,
        doors: doors.map(|doors| doors.grid.clone()),
        door_turns: Track {
            offset: 0,
            period: Some(world.clock.door_period()),
            starts: door_starts,
            values: door_turns,
        },
        goal: world.goal.cells.as_deref().cloned().unwrap_or_default(),
        avoided: world.body.facings.iter().flat_map(|facing| facing.avoid.runs()).copied().collect(),
        lanes: lanes(&world.body.lanes, world.terrain.floor()),
        speed_limits: world.terrain.paces.as_ref().map_or_else(Vec::new, |paces| speed_limits(&paces.by_pace())),
        tick_length: world.scale.seconds(1).map(TickLength::new),
        facings: facings(&world.body, vehicle.as_ref()),
        vehicle,
        curves,
        turns,
        locks: locks(world, &items),
        items,
        gates: world.clock.own_gates().map(gate).collect(),
        views: world.clock.gates.iter().filter(|gate| gate.is_sight()).map(gate).collect(),
        props,
        needless: Region::default(),
        refreshes: false,
        crew: None,
        guards: world.clock.guards.iter().map(guard).collect(),
        moments,
        bad_step,
        steps,
        plan: plan.map(|plan| plan.clone().in_world(world)),
        target: Region::default(),
        blame: violation.as_ref().and_then(|violation| violation.cell().or(body_cell)),
        has_failed: violation.is_some(),
        misleads: violation.map(|_| ILLEGAL),
        stopped_at: None,
        world: world.clone(),
    }
}

pub(super) fn facings(body: &world::Body, vehicle: Option<&Vehicle>) -> Vec<Facing> {
    // A body that can neither turn nor tell forward from sideways has no front to speak of.
    let steps_alike = || {
        body.moves
            .iter()
            .filter(|motion| motion.from == 0 && motion.by.manhattan() == 1)
            .map(|motion| motion.ticks)
            .collect::<Vec<_>>()
    };
    let has_front = body.has_front
        && (body.moves.iter().any(|motion| motion.from != motion.to)
            || !matches!(steps_alike()[..], [a, b, c, d] if [a; 3] == [b, c, d]));
    let describe = |(i, facing): (usize, &world::Facing)| {
        let front = has_front.then(|| HEADINGS[i].offset()).and_then(|way| {
            let off_centre = |cell: Cell| (cell.times(2) - facing.centre()).dot(way.turned());
            Some((
                facing.shape.cells().max_by_key(|&cell| (cell.dot(way), -off_centre(cell).abs(), off_centre(cell)))?,
                way,
            ))
        });
        let centre = [facing.centre().x, facing.centre().y].map(|halves| f64::from(halves + 1) / 2.0);
        let yaw = facing.yaw.unwrap_or_default();
        let front = vehicle.map(|vehicle| vehicle.front(Stance { centre, yaw })).or(front);
        Facing { name: facing.name.clone(), shape: facing.shape.clone(), size: facing.size, centre, yaw, front }
    };
    body.facings.iter().enumerate().map(describe).collect()
}

fn items(world: &World, taken: &[Option<(usize, usize)>]) -> Vec<Item> {
    let own_letter = |item: &world::Item| item.name.parse::<char>().ok().filter(char::is_ascii_lowercase);
    let mut spare = ('a'..='z').filter(|&letter| !world.items.all.iter().any(|item| own_letter(item) == Some(letter)));
    let mut keys: Vec<(&Region, char)> = Vec::new();
    let mut items = Vec::new();
    for (item, &taken) in world.items.all.iter().zip(taken) {
        let key = (!item.opens.is_empty()).then(|| {
            let colour = keys.iter().position(|(opens, _)| **opens == item.opens).unwrap_or_else(|| {
                keys.push((&item.opens, own_letter(item).or_else(|| spare.next()).unwrap_or('k')));
                keys.len() - 1
            });
            (keys[colour].1, colour)
        });
        items.push(Item { name: item.name.clone(), cells: item.at.clone(), key, required: item.required, taken });
    }
    items
}

/// The locks, grouped by the items that open them.
fn locks(world: &World, items: &[Item]) -> Vec<Lock> {
    let mut by_keys: BTreeMap<ItemSet, Vec<Run>> = BTreeMap::new();
    // Along a row, the keys change only where a run of some item's locks begins or ends.
    let mut changes = Vec::new();
    for (key, item) in world.items.all.iter().enumerate() {
        changes.extend(item.opens.runs().iter().flat_map(|run| [(run.y, run.from, key), (run.y, run.to, key)]));
    }
    changes.sort_unstable();
    let mut keys = ItemSet::EMPTY;
    for (&(y, from, key), &(_, to, _)) in changes.iter().zip(changes.iter().skip(1)) {
        keys = if keys.contains(key) { keys.without(key) } else { keys.with(key) };
        if !keys.is_empty() && from < to {
            by_keys.entry(keys).or_default().push(Run { y, from, to });
        }
    }
    let keyless = world.items.shut_locks(ItemSet::ALL);
    if !keyless.is_empty() {
        by_keys.insert(ItemSet::EMPTY, keyless.runs().into());
    }
    let lock = |(keys, cells): (ItemSet, Vec<Run>)| Lock {
        cells: cells.into_iter().collect(),
        key: keys.iter().find_map(|key| items[key].key),
        opened: keys.iter().filter_map(|key| Some(items[key].taken?.0)).min(),
    };
    by_keys.into_iter().map(lock).collect()
}

fn gate(gate: &world::Gate) -> Gate {
    let changes =
        gate.closed.iter().flat_map(|&(from, to)| [from, to + 1]).filter(|&tick| tick < gate.period.unwrap_or(NEVER));
    let mut starts: Vec<u64> = changes.chain([0]).collect();
    starts.sort_unstable();
    let unshifted = world::Gate { cells: Region::default(), phase: 0, since: 0, ..gate.clone() };
    let values = starts.iter().map(|&tick| unshifted.is_shut(tick)).collect();
    Gate {
        cells: gate.cells.clone(),
        since: gate.since,
        shut: Track { offset: gate.phase, period: gate.period, starts, values },
    }
}

fn guard(guard: &world::Guard) -> Guard {
    let mut at = Track { offset: guard.phase, period: guard.period(), ..Track::empty() };
    (0..).zip(&guard.round).for_each(|(position, &cell)| at.note(position * guard.pace, cell));
    if at.values.len() as u64 == guard.length() {
        at.starts = Vec::new();
    }
    let (first, last) = (at.values[0], at.values[at.values.len() - 1]);
    let mut route = at.values.clone();
    route.extend((guard.repeats && (first - last).manhattan() == 1).then_some(first));
    let is_corner = |i: usize| i == 0 || i + 1 == route.len() || route[i] - route[i - 1] != route[i + 1] - route[i];
    Guard { route: (0..route.len()).filter(|&i| is_corner(i)).map(|i| route[i]).collect(), at }
}
