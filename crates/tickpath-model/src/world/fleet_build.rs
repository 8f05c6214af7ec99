//! Checks a level with agents. The map and the clock are built once, and each different body once.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::body::compiled::Body;
use super::body::units::{default_step, has_real_speeds};
use super::body_and_start::{body_and_start, check_facing_is_given, overridden_body};
use super::body_build::{Pass, at_origin, avoided, check_own_start, stated_par, with_task};
use super::built::{Agent, Bodies, Fleet};
use super::checked_level::World;
use super::ground::places::Places;
use super::ground::scale::Rounding;
use super::ground::symbols::Symbols;
use super::ground::terrain::Terrain;
use super::shift_build::{own_berths, robots, shift};
use crate::error::{AtKey, Error, Result, error};
use crate::grid::{BitGrid, Cell, Region};
use crate::level::{self, Amount, Level, Spec, Where, caps, first_given};
use crate::meter;
use crate::rules::clock::timetable::Clock;
use crate::rules::fences::checked::fences;
use crate::rules::holes::checked::Holes;
use crate::rules::zones::checked::{Zones, idle_mask};
use crate::rules::zones::paces::Paces;

pub(super) fn check_tables(level: &Level) -> Result<()> {
    let Level { spec, overrides, .. } = level;
    caps::count(spec.agent.len() as u64, caps::AGENTS, "agents").at_key("agent")?;
    if overrides.start.is_some() || overrides.goal.is_some() {
        return Err(error!("a fleet has no one start or goal to replace").with_help("each [[agent]] has its own"));
    }
    if overrides.body.is_some() && !spec.agent.is_empty() && spec.agent.iter().all(has_own_shape) {
        let error = error!("--body is for agents that have no shape of their own, and here each has one");
        return Err(error.with_help("change the shapes in the [[agent]] tables"));
    }
    let (start, goal) = (&spec.start, &spec.goal);
    let has_start = start.at.is_some() || start.facing.is_some() || start.tick != Amount::default();
    let has_goal = goal.at.is_some()
        || goal.facing.is_some()
        || goal.stay
        || goal.keys
        || goal.cover.is_some_and(|cover| cover != level::Cover::Any);
    if let Some(key) = first_given([("start", has_start), ("goal", has_goal), ("item", !spec.item.is_empty())]) {
        return Err(error!("a fleet has no `{key}` of its own").with_help("put it in an [[agent]] table").at_key(key));
    }
    let others = [("body.cut_corners", spec.body.cut_corners == Some(true)), ("must_use", spec.must_use.is_some())];
    let of_level = spec.first_mechanism().or(first_given(others));
    let of_agent = |(number, agent)| Some(format!("agent[{number}].{}", key_for_one_body(agent)?));
    match of_level.map(String::from).or_else(|| spec.agent.iter().enumerate().find_map(of_agent)) {
        Some(key) => Err(error!("a fleet cannot use `{key}`").at_key(key)),
        None => Ok(()),
    }
}

/// The first of an agent's keys that only a level with one body may have.
fn key_for_one_body(agent: &level::Agent) -> Option<String> {
    let key = first_given([
        ("start.tick", agent.start.tick != Amount::default()),
        ("start.flags", !agent.start.flags.is_empty()),
        ("goal.crates", agent.goal.crates.is_some()),
        ("goal.crumbled", agent.goal.crumbled),
        ("body.cut_corners", agent.body.as_deref().is_some_and(|body| body.cut_corners == Some(true))),
    ]);
    let opener = agent.item.iter().position(|item| item.opens.is_some());
    key.map(String::from).or(opener.map(|item| format!("item[{item}].opens")))
}

fn has_own_shape(agent: &level::Agent) -> bool {
    agent.body.as_ref().is_some_and(|body| body.has_shape())
}

/// The keys that keep the level's body out of an agent's own.
fn keeping_apart(own: &level::Body) -> &'static str {
    match own.has_shape() {
        true => "`margin = 0` in the agent's body",
        false => "`shape = \"1x1\"` (or its start's shape) and `margin = 0` in the agent's body",
    }
}

/// An agent with a shape of its own takes no speeds from the level. Beside real ones, a tick for a step is far too fast.
fn check_has_speeds(alone: &Level, shared: &Level) -> Result<()> {
    if !has_real_speeds(&overridden_body(shared)) || default_step(&overridden_body(alone)).is_none() {
        return Ok(());
    }
    let error = error!("it has a shape of its own, so it takes no speeds from [body], and it states none");
    Err(error.with_help("give its body `forward`, `turn` and the like; or `step = 1` for a tick").at_key("body"))
}

/// A body, with the floor as its speeds make it.
struct BodyKind {
    table: level::Body,
    shape: Region,
    body: Arc<Body>,
    terrain: Terrain,
}

struct Builder<'a, 'ground> {
    level: &'a Level,
    is_shift: bool,
    bare_terrain: &'a Terrain,
    places: &'a mut Places<'ground>,
    kinds: Vec<BodyKind>,
    /// The floor and the lanes that the zones make, once the first body has needed them.
    zoned: Option<(Terrain, [Region; 4])>,
    clock: Option<Clock>,
    /// The error for the first agent whose facing is in doubt. Times that are in doubt come first.
    unfaced: Option<Error>,
}

pub(super) fn fleet(level: &Level, is_shift: bool, places: &mut Places<'_>, bare_terrain: &Terrain) -> Result<Pass> {
    let spec = &level.spec;
    let mut builder =
        Builder { level, is_shift, bare_terrain, places, kinds: Vec::new(), zoned: None, clock: None, unfaced: None };
    let mut agents: Vec<Agent> =
        spec.agent.iter().enumerate().map(|(number, table)| builder.agent(number, table)).collect::<Result<_>>()?;
    let rules = spec.fleet.clone().unwrap_or_default();
    let park = builder.places.if_given(rules.park.as_ref(), "the park", "fleet.park")?;
    let mut berths = None;
    if rules.robots.is_some() {
        let mut alone = builder.alone(spec.body.clone());
        // Any start will do for a model, and its robots each get their own.
        alone.spec.start.at = Some(Where::Cell(Cell::default()));
        let (robots, shared) = robots(spec, &builder.world(&alone)?, &park)?;
        (agents, berths) = (robots, Some(shared));
    } else if is_shift {
        berths = Some(own_berths(&agents, &park)?);
    }
    check_apart(&agents)?;

    let Builder { places, unfaced, .. } = builder;
    let shift = berths.map(|berths| shift(spec, &mut agents, berths, places)).transpose()?.map(Arc::new);
    let gap = places.ruler.time_within(&rules.gap, Rounding::Up, caps::DWELL, format_args!("fleet.gap"))?;
    let par = stated_par(level, places)?;
    if let parts @ 2.. = places.ruler.parts(par.is_some())? {
        return Ok(Pass::NeedsFinerTick { parts });
    }
    unfaced.map_or(Ok(()), Err)?;
    if places.sheet.speeds.is_some() && !agents.iter().any(|agent| agent.world.body.is_held_back()) {
        return Err(idle_mask());
    }
    let scale = places.ruler.final_scale();
    agents.iter_mut().for_each(|agent| agent.world.scale = scale.clone());
    let fleet = Fleet { agents: agents.into(), gap, minimize: rules.minimize, shift };
    Ok(Pass::Done(Bodies::Fleet(fleet), par))
}

/// No two have one name, or start on one cell.
fn check_apart(agents: &[Agent]) -> Result<()> {
    let mut names = FxHashSet::default();
    let mut taken = BitGrid::new(agents[0].world.width(), agents[0].world.height());
    let covered = |world: &World| world.body.facings[world.start.facing].shape.shifted(world.start.at);
    for (number, Agent { name, world }) in agents.iter().enumerate() {
        if !names.insert(name) {
            return Err(error!("two agents are named {name:?}").at_key(format!("agent[{number}].name")));
        }
        let cells = covered(world);
        if let Some(cell) = cells.runs().iter().find_map(|&run| taken.cells_in(run).next()) {
            let other = &agents.iter().find(|other| covered(&other.world).contains(cell)).expect("one is there").name;
            return Err(error!("the agents {other:?} and {name:?} both start on {cell}")
                .at_key(format!("agent[{number}].start")));
        }
        taken.fill(&cells, true);
    }
    Ok(())
}

impl Builder<'_, '_> {
    fn agent(&mut self, number: usize, table: &level::Agent) -> Result<Agent> {
        meter::keep(size_of::<World>())?;
        let name: Arc<str> = table.name.clone().unwrap_or_else(|| number.to_string()).into();
        let shared = &self.level.spec;
        let body = table.body.as_ref().map_or_else(|| shared.body.clone(), |own| own.laid_over(&shared.body));
        let keeping_apart = table.body.as_ref().filter(|&own| **own != body).map(|own| keeping_apart(own));
        keeping_apart.into_iter().for_each(|keys| self.places.ruler.restored_by(keys));
        let (start, goal, item) = (table.start.clone(), table.goal.clone(), table.item.clone());
        let mut alone = self.alone(body);
        alone.spec = Spec { start, goal, item, ..alone.spec };
        alone.overrides.body.take_if(|_| has_own_shape(table));
        let blame = |error: Error| {
            let first_part = error.key().and_then(|key| key.split(['.', '[']).next());
            let is_of_body = first_part == Some("body") && table.body.is_some();
            let may_be_inherited = is_of_body || first_part == Some("start");
            if !is_of_body && !matches!(first_part, Some("start" | "goal" | "item")) {
                return error;
            }
            let error = match keeping_apart.filter(|_| may_be_inherited && error.key() != Some("body")) {
                Some(keys) => error.with_more_help(format!("to take nothing from [body], set {keys}")),
                None => error,
            };
            error.about(format_args!("agent {name:?}")).within_key(format_args!("agent[{number}]"))
        };
        let blame_at_origin = |error| blame(at_origin(error, &alone.spec));
        check_has_speeds(&alone, self.level).map_err(blame)?;
        let had_bare_time = self.places.ruler.has_bare_time();
        let world = self.world(&alone).and_then(|world| self.checked(world, &alone)).map_err(blame_at_origin)?;
        if !had_bare_time {
            self.places.ruler.blame_bare_time(blame_at_origin);
        }
        let unfaced = || check_facing_is_given(&alone, &overridden_body(&alone), &world).err().map(blame);
        self.unfaced = self.unfaced.take().or_else(unfaced);
        Ok(Agent { name, world })
    }

    /// A level with only this one's title and flags, and a body.
    fn alone(&self, body: level::Body) -> Level {
        let Level { spec, read_from, overrides, .. } = self.level;
        let alone = Level::from(Spec { name: spec.name.clone(), body, ..Spec::default() });
        Level { read_from: read_from.clone(), overrides: overrides.clone(), ..alone }
    }

    /// The floor and the lanes for a body. All share them, but for the limits of a speed mask, which may go by its speed.
    fn zoned(&mut self, body: &level::Body) -> Result<(Terrain, [Region; 4])> {
        let zones = || Zones::new(&self.level.spec.zone, body, self.places);
        let Some((mut terrain, lanes)) = self.zoned.clone() else {
            let Zones { walls, costs, paces, lanes } = zones()?;
            return Ok(self.zoned.insert((self.bare_terrain.zoned(&walls, &costs, paces)?, lanes)).clone());
        };
        if self.places.sheet.speeds.is_some() {
            let own = zones()?.paces;
            if own.as_ref().map(|paces| &paces.layers) != terrain.paces.as_ref().map(|paces| &paces.layers) {
                meter::keep(own.as_ref().map_or(0, Paces::bytes))?;
                terrain.paces = own.map(Arc::new);
            }
        }
        Ok((terrain, lanes))
    }

    /// `alone` has only the level's title and the agent's own tables.
    fn world(&mut self, alone: &Level) -> Result<World> {
        let table = overridden_body(alone);
        self.places.start = None;
        let (draft, start) = body_and_start(alone, &table, &Symbols::default(), self.places)?;
        let at = start.at.ok_or_else(|| error!("its start has no `at`").at_key("start"))?;
        let shape = &draft.body.facings[0].shape;
        meter::work(self.kinds.len() * size_of::<Region>())?;
        let kind = match self.kinds.iter().position(|kind| kind.shape == *shape && kind.table == *table) {
            Some(known) => known,
            None => {
                let (shape, avoided) = (shape.clone(), avoided(&alone.spec, self.places)?);
                let (terrain, lanes) = self.zoned(&table)?;
                let fences = fences(&self.level.spec, &table, self.places)?;
                let (holes, _) = Holes::new(&self.level.spec, self.places, terrain.floor())?;
                let body = draft.finish()?.avoiding(&avoided).among(&fences, &holes);
                let body = body.zoned(lanes, terrain.paces.as_deref())?;
                self.kinds.push(BodyKind { table: table.into_owned(), shape, body, terrain });
                self.kinds.len() - 1
            }
        };
        let BodyKind { body, terrain, .. } = &self.kinds[kind];
        let clock = match &self.clock {
            Some(clock) => clock,
            None => self.clock.insert(Clock::new(&self.level.spec, self.places, terrain)?),
        };

        self.places.start = Some(body.facings[start.facing].shape.shifted(at).clipped(terrain.floor().bounds()));
        let mut world = with_task(alone, Symbols::default(), body.clone(), start, terrain.clone(), self.places)?;
        world.clock = clock.clone();
        world.rules().check_for_a_fleet().map(|()| world)
    }

    /// The world of an agent, if it has something to do and can start.
    fn checked(&self, world: World, alone: &Level) -> Result<World> {
        let has_task = world.goal.cells.is_some() || world.goal.facing.is_some() || !world.items.needed().is_empty();
        if !has_task && !self.is_shift {
            let help = "to make way and come back, write goal = { at = \"start\" }";
            return Err(error!("it has no goal and no required item").with_help(help).at_key("goal"));
        }
        check_own_start(&world, alone).map(|()| world)
    }
}
