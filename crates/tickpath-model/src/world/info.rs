//! What was read from a level or a map, so that a wrong threshold or layer shows at once.

use std::fmt;

use super::built::{Bodies, Built, Fleet};
use super::checked_level::World;
use super::ground::scale::tidied;
use super::task::Goal;
use crate::error::Printable;
use crate::grid::{Direction, Region};
use crate::level::Minimize;
use crate::level::caps::{LAST_TICK, counted, grouped};
use crate::rules::chasers::checked::Chaser;
use crate::rules::items::checked::Items;
use crate::rules::mechanisms::Mechanisms;
use crate::rules::shifts::arrivals::Stream;

/// A summary of a level, as labelled lines. See `Level::info`.
#[derive(Clone, Debug)]
pub struct Info {
    lines: Vec<(String, String)>,
    warnings: Vec<String>,
}

impl Info {
    /// What is legal in the level, but may not be what its author meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    #[doc(hidden)]
    pub fn new(built: &Built) -> Self {
        let mut lines = Vec::new();
        let mut add = |label: &str, text: String| lines.push((label.into(), text));
        match &built.bodies {
            Bodies::One(world) => add_world(world, built, &mut add),
            Bodies::Fleet(fleet) => {
                let items = Default::default();
                let ground = World { has_start: false, goal: Goal::default(), items, ..built.shared().clone() };
                add_world(&ground, built, &mut add);
                add_fleet(fleet, &mut add);
            }
        }
        Self { lines, warnings: built.warnings.clone() }
    }
}

fn add_fleet(fleet: &Fleet, add: &mut impl FnMut(&str, String)) {
    const MOST_LISTED: usize = 20;
    let what = if fleet.minimize == Minimize::Sum { "sum" } else { "makespan" };
    let agents = counted(fleet.agents.len() as u64, "agent");
    let aim = if fleet.shift.is_some() { "in a shift".into() } else { format!("for the least {what}") };
    add("fleet", format!("{agents}, with a gap of {}, {aim}", counted(fleet.gap, "tick")));
    if let Some(shift) = &fleet.shift {
        let last = shift.jobs.last().map(|job| format!(", the last released at tick {}", grouped(job.release)));
        add("jobs", format!("{} listed{}", grouped(shift.jobs.len() as u64), last.unwrap_or_default()));
        for Stream { model, cells, jobs_per_tick } in &shift.streams {
            let (cells, ticks) = (counted(cells.len() as u64, "cell"), tidied(1.0 / jobs_per_tick));
            add("jobs", format!("{}: from any of {cells}, one in {ticks} ticks on average", model.name));
        }
    }
    for (name, world) in fleet.agents().take(MOST_LISTED) {
        let goal = world.goal.cells.as_deref().map_or("anywhere".into(), extent);
        let count = world.items.all.len() as u64;
        let items = if count == 0 { String::new() } else { format!(", {}", counted(count, "item")) };
        add("agent", format!("{name}: {} from {} to {goal}{items}", world.body.description(), world.start.at));
    }
    if fleet.agents.len() > MOST_LISTED {
        add("agent", format!("and {} more", grouped((fleet.agents.len() - MOST_LISTED) as u64)));
    }
}

fn add_world(world: &World, built: &Built, add: &mut impl FnMut(&str, String)) {
    world.name.iter().for_each(|name| add("name", name.clone()));
    add_ground(world, built, add);
    add_task(world, add);
    world.mechanisms.iter().for_each(|mechanisms| add_mechanisms(mechanisms, add));
    built.par.iter().for_each(|par| add("par", par.to_string()));
    built.must_use.iter().for_each(|part| add("must use", part.name.clone()));
    add_clock(world, add);
}

fn add_ground(world: &World, built: &Built, add: &mut impl FnMut(&str, String)) {
    let (terrain, sheet) = (&world.terrain, &world.terrain.sheet);
    add("size", format!("{}x{}", world.width(), world.height()));
    add("floor", grouped(terrain.floor().count()));
    add("wall", grouped(terrain.floor().bounds().area() - terrain.floor().count()));
    if terrain.most_cost > 1 {
        add("costs", format!("{} to {}", grouped(terrain.least_cost), grouped(terrain.most_cost)));
    }
    sheet.facts.iter().for_each(|(label, text)| add(label, text.clone()));
    if let Some(frame) = world.scale.frame {
        let [x, y, yaw] = frame.origin;
        add("resolution", format!("{} m a cell", frame.resolution));
        add("origin", format!("{x}m,{y}m at the bottom-left corner, yaw {yaw}"));
    }
    world.scale.seconds(1).into_iter().for_each(|seconds| add("tick", format!("{seconds} s")));
    built.conversions.iter().for_each(|note| add("quantity", note.clone()));
    for (pace, cells) in terrain.paces.iter().flat_map(|paces| paces.by_pace()) {
        add("pace", format!("{} a cell: {}", counted(pace, "tick"), extent(&cells)));
    }
    for (way, cells) in Direction::ALL.iter().zip(&world.body.lanes).filter(|(_, cells)| !cells.is_empty()) {
        add("one-way", format!("{}: {}", way.name(), extent(cells)));
    }
    add_counts(&[("fences", world.body.fences.east.len() + world.body.fences.south.len())], add);
    add_places(&[("holes", &world.body.holes)], add);
    sheet.names.iter().for_each(|(name, cells)| add("place", format!("{name}: {}", extent(cells))));
    sheet.classes.iter().for_each(|(name, cells)| add("class", format!("{name}: {}", extent(cells))));
}

fn add_task(world: &World, add: &mut impl FnMut(&str, String)) {
    let body = &world.body;
    if world.has_start {
        add("body", format!("{}, {} facings, {} moves", body.description(), body.facings.len(), body.moves.len()));
        let facing = &body.facings[world.start.facing].name;
        add("start", format!("{} facing {facing} at tick {}", world.start.at, grouped(world.start_tick)));
    }
    world.goal.cells.iter().for_each(|cells| add("goal", extent(cells)));
    for item in world.items.all.iter().filter(|item| item.job.is_none()) {
        let opens = if item.opens.is_empty() { String::new() } else { format!(", opens {}", extent(&item.opens)) };
        let need = if item.required { "required" } else { "optional" };
        add("item", format!("{}: {}, {need}{opens}", item.name, extent(&item.at)));
    }
    add_jobs(&world.items, add);
}

fn add_jobs(items: &Items, add: &mut impl FnMut(&str, String)) {
    if items.has_jobs() {
        add("capacity", grouped(items.room));
    }
    for item in items.all.iter().filter(|item| item.job.is_some()) {
        let load = if item.load > 0 { format!(", load {}", grouped(item.load as u64)) } else { String::new() };
        let release = if item.release > 0 { format!(", from tick {}", grouped(item.release)) } else { String::new() };
        add("job", format!("{}: {}, {}{load}{release}", item.name, extent(&item.at), counted(item.dwell, "tick")));
    }
}

fn add_clock(world: &World, add: &mut impl FnMut(&str, String)) {
    let clock = &world.clock;
    let doors = clock.doors.iter().flat_map(|doors| doors.grid.iter()).map(|grid| grid.count()).sum();
    let gates = clock.own_gates().count() as u64;
    add_counts(&[("gates", gates), ("guards", clock.guards.len() as u64), ("doors", doors)], add);
    if !clock.is_empty() {
        let period = if clock.period() > LAST_TICK { "more than 2^53".into() } else { grouped(clock.period()) };
        add("period", format!("{period}, from tick {}", grouped(clock.settles())));
    }
}

fn add_mechanisms(mechanisms: &Mechanisms, add: &mut impl FnMut(&str, String)) {
    // With no `..`, a new rule does not compile until it is told of here.
    let Mechanisms {
        floor,
        circuit,
        tokens,
        crates,
        targets,
        pushing,
        holes,
        pieces,
        chasers,
        has_crates: _,
        unused: _,
    } = mechanisms;
    let places = [
        ("ice", &floor.ice),
        ("fillable", &holes.open),
        ("crumbling", &holes.crumbling),
        ("slippery", &pushing.slippery),
    ];
    add_places(&places, add);
    for (way, cells) in Direction::ALL.iter().zip(&floor.belts).filter(|(_, cells)| !cells.is_empty()) {
        add("belt", format!("{}: {}", way.name(), extent(cells)));
    }
    if !circuit.names.is_empty() {
        add("flags", circuit.names.join(", "));
    }
    for own in tokens {
        let lying = grouped(own.at.len());
        add("tokens", format!("{lying} on the map and {} held, for {}", own.held, counted(own.tolls.len(), "toll")));
    }
    let counts = [
        ("portals", floor.portals.len() as u64),
        ("switches", circuit.switches.len() as u64),
        ("barriers", circuit.barriers.len() as u64),
        ("crates", crates.len() as u64),
        ("targets", targets.len()),
    ];
    add_counts(&counts, add);
    pieces.iter().for_each(|piece| add("piece", format!("{}: {}", piece.name, extent(&piece.cells()))));
    for Chaser { name, at, steps, .. } in &chasers.all {
        add("chaser", format!("{name}: {at}, {} a turn", counted(*steps, "step")));
    }
}

fn add_places(places: &[(&str, &Region)], add: &mut impl FnMut(&str, String)) {
    places.iter().filter(|(_, cells)| !cells.is_empty()).for_each(|(label, cells)| add(label, extent(cells)));
}

fn add_counts(counts: &[(&str, u64)], add: &mut impl FnMut(&str, String)) {
    counts.iter().filter(|(_, count)| *count > 0).for_each(|&(label, count)| add(label, grouped(count)));
}

fn extent(cells: &Region) -> String {
    match (cells.bounds(), cells.len()) {
        (None, _) => "off the map".into(),
        (Some(bounds), 1) => bounds.min.to_string(),
        (Some(bounds), count) => format!("{} cells from {} to {}", grouped(count), bounds.min, bounds.max),
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|(label, text)| writeln!(f, "{label:<11}{}", Printable(text)))
    }
}
