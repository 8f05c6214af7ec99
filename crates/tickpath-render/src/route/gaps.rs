//! What a list of poses would leave out of a plan, and whoever follows it at their own pace would need.

use std::io;

use crate::scene::Scene;
use tickpath_model::error::{Printable, Result};
use tickpath_model::grid::{BitGrid, Cell, Edges, Region};
use tickpath_model::meter;
use tickpath_model::plan::{Plan, replay_while};
use tickpath_model::world::{ItemSet, JUMP, Motion, RIDE, SLIDE, World};

/// The first such thing in a scene's legal plan, in words that follow "cannot hold".
pub fn first_gap(scene: &Scene, plan: &Plan) -> io::Result<Option<String>> {
    if scene.is_fleet() {
        return Ok(Some("a fleet's plan, in which only the times keep the agents apart".into()));
    }
    if let Some(gap) = in_steps(scene, plan) {
        return Ok(Some(gap));
    }
    if let Some(pursuer) = scene.props.pursuers.first() {
        return Ok(Some(format!("the turns of the chaser at {}", pursuer.chaser.at)));
    }
    let (way, fence) = cells_on_the_way(scene.world(), plan).map_err(io::Error::other)?;
    let passed = first_passed(scene.world(), &way).map_err(io::Error::other)?;
    Ok(passed.or(fence.map(|cell| ("fence", cell))).map(|(what, cell)| format!("the way past the {what} at {cell}")))
}

/// A step that is more than driving from one pose to the next.
fn in_steps(scene: &Scene, plan: &Plan) -> Option<String> {
    let is_pushed = |step: u64| scene.props.crates.iter().any(|own| own.at.at(step) != own.at.at(step - 1));
    let gap = |number: usize| {
        let (from, step) = (plan.step(number - 1), plan.step(number));
        let pose = scene.actor().steps[number];
        let has_lost_turn = step.facing() != from.facing() && scene.actor().facing(pose).yaw.is_none();
        let what = match step.action() {
            "wait" => "the wait".into(),
            _ if let Some((piece, _)) = step.shifted() => format!("the shift of the piece {piece:?}, with the body"),
            JUMP if pose.jumps => "the jump through a portal".into(),
            SLIDE if scene.world().reacts() => "the slide on ice".into(),
            RIDE if scene.world().reacts() => "the ride on a belt".into(),
            _ if is_pushed(number as u64) => "the push of a crate".into(),
            _ if has_lost_turn => format!("the change to the facing {}, which has no angle,", Printable(step.facing())),
            _ => return None,
        };
        Some(format!("{what} at {}", from.at()))
    };
    (1..scene.actor().steps.len()).find_map(gap)
}

/// Every cell that the body covers or sweeps, when it drives straight from each pose to the next, and the first
/// fence that it would meet.
fn cells_on_the_way(world: &World, plan: &Plan) -> Result<(BitGrid, Option<Cell>)> {
    let floor = world.terrain.floor();
    meter::hold_for_picture(size_of_val(floor.words()));
    meter::work(size_of_val(floor.words()))?;
    let mut way = BitGrid::new(floor.width(), floor.height());
    let mut cover = |offsets: &Region, at: Cell| way.fill(&offsets.shifted(at).clipped(floor.bounds()), true);
    cover(&world.body.facings[world.start.facing].shape, world.start.at);
    let mut fence = None;
    // The plan to the nearest place ends short of the goal, which is no matter here. A limit is met again below.
    _ = replay_while(world, plan, meter::poll, |state| {
        let Some(motion) = state.motion.as_deref() else { return };
        let from = state.pose.at - motion.by;
        cover(&motion.entered, from);
        cover(&motion.swept, from);
        offsets_leapt(motion).for_each(|offset| cover(&world.body.facings[motion.from].shape, from + offset));
        fence = fence.or_else(|| fence_leapt(world, motion, from));
    });
    meter::work(0).map(|()| (way, fence))
}

/// A fence that a move of the level's own gets past, since it need not touch both sides.
fn fence_leapt(world: &World, motion: &Motion, from: Cell) -> Option<Cell> {
    let fences = &world.body.fences;
    if fences.is_empty() || motion.by.manhattan() <= 1 || motion.curve.is_some() || motion.pivot.is_some() {
        return None;
    }
    let offsets: Vec<Cell> = [Cell::default()].into_iter().chain(offsets_leapt(motion)).chain([motion.by]).collect();
    // A slanting part of the way passes between two cells, and so needs both.
    let corners = |pair: &[Cell]| [pair[0], Cell::new(pair[0].x, pair[1].y), Cell::new(pair[1].x, pair[0].y), pair[1]];
    let shape = &world.body.facings[motion.from].shape;
    offsets.windows(2).find_map(|pair| {
        let runs = corners(pair).into_iter().flat_map(|by| shape.runs().iter().map(move |run| run.shifted(from + by)));
        let Edges { east, south } = Edges::inside(&runs.collect());
        let fenced = east.cells().find(|&cell| fences.east.contains(cell));
        fenced.or_else(|| south.cells().find(|&cell| fences.south.contains(cell)))
    })
}

/// The places between the ends of a long move of the level's own, which the move itself need not touch.
fn offsets_leapt(motion: &Motion) -> impl Iterator<Item = Cell> {
    let by = motion.by;
    let length = if motion.curve.is_none() && motion.pivot.is_none() { by.chebyshev() } else { 0 };
    let share = move |whole: i32, part: i32| (f64::from(whole * part) / f64::from(length)).round() as i32;
    (1..length).map(move |part| Cell::new(share(by.x, part), share(by.y, part)))
}

/// Something on the way that is not always open, and its cell.
fn first_passed(world: &World, way: &BitGrid) -> Result<Option<(&'static str, Cell)>> {
    let (clock, mechanisms) = (&world.clock, world.mechanisms_or_none());
    let locks = world.items.shut_locks(ItemSet::EMPTY);
    let gates = clock.gates.iter().map(|gate| (if gate.is_sight() { "guard's eyes" } else { "gate" }, &gate.cells));
    let barriers = mechanisms.circuit.barriers.iter().map(|barrier| ("barrier", &barrier.cells));
    let tolls = mechanisms.tokens.iter().map(|tokens| ("toll", &tokens.tolls));
    let pieces: Region = mechanisms.pieces.iter().flat_map(|piece| piece.cells().runs().to_vec()).collect();
    let others = [
        ("lock", &locks),
        ("piece", &pieces),
        ("hole", &world.body.holes),
        ("hole", &mechanisms.holes.open),
        ("crumbling cell", &mechanisms.holes.crumbling),
    ];
    for (what, cells) in gates.chain(barriers).chain(tolls).chain(others) {
        meter::work(cells.bytes())?;
        if let Some(cell) = cells.runs().iter().find_map(|&run| way.cells_in(run).next()) {
            return Ok(Some((what, cell)));
        }
    }
    if let Some(&cell) = clock.guards.iter().flat_map(|guard| &guard.round).find(|&&cell| way.get(cell)) {
        return Ok(Some(("guard", cell)));
    }
    let turning_doors = clock.doors.as_ref().filter(|doors| doors.every.is_some());
    Ok(way.cells().find_map(|cell| match () {
        () if world.terrain.is_wall(cell) => Some(("wall", cell)),
        () if turning_doors.is_some_and(|doors| doors.at(cell).is_some()) => Some(("turning door", cell)),
        () => None,
    }))
}
