//! Pictures of results. Whatever takes a search is worked out here, and handed to the drawing.

use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use tickpath_model::error::{Result, error};
use tickpath_model::grid::{BitGrid, Region};
use tickpath_model::plan::{self, Analysis, Bypass, Ending, Limit, Orders, Outcome, Plan, ReasonKind, Record};
use tickpath_model::world::{Bodies, Built, Purpose, World};
use tickpath_render::{self as render, Findings, Play, Role, ShiftView};
use tickpath_search::{Budget, Limits, explain};

const ILLEGAL: &str = "the plan is illegal";
/// A page holds the whole picture again for each play, so it plays no more bypasses than this.
const MOST_BYPASSES: usize = 64;

/// A world and a plan, ready to be drawn.
///
/// ```
/// let world = tickpath::Level::new("@.#\n#.!").build()?;
/// let scene = tickpath::Scene::new(&world, &world.solve());
/// assert!(scene.to_text(false).starts_with("@ v #\n# > !\n"));
/// assert!(scene.to_svg().starts_with("<svg"));
/// # Ok::<(), tickpath::Error>(())
/// ```
pub struct Scene(render::Scene);

impl Deref for Scene {
    type Target = render::Scene;

    fn deref(&self) -> &render::Scene {
        &self.0
    }
}

impl Scene {
    /// The scene of a result: its plan or, if it is unreachable, where the body can go and what it cannot reach.
    pub fn new(world: &crate::World, outcome: &Outcome) -> Self {
        Self::new_with(world, outcome, &Limits::new())
    }

    /// As [`Scene::new`]. Where the body can go takes a search, and is left out if that comes to a limit. A scene that
    /// is too large for the memory limit has only the map, says so, and is not saved.
    pub fn new_with(world: &crate::World, outcome: &Outcome, limits: &Limits) -> Self {
        Self::of_result(&world.0, outcome, None, limits)
    }

    /// As [`Scene::new_with`]. `picked` names the agent of a fleet to pick out: by default one that is to blame, or else
    /// the first. It is an error if there is no such agent.
    pub fn picking(world: &crate::World, outcome: &Outcome, picked: Option<&str>, limits: &Limits) -> Result<Self> {
        Ok(Self::of_result(&world.0, outcome, world.pick(picked)?, limits))
    }

    fn of_result(built: &Built, outcome: &Outcome, picked: Option<usize>, limits: &Limits) -> Self {
        if let Bodies::One(world) = &built.bodies {
            let (agent, findings) = of_outcome(world, outcome, limits);
            return Self::within(&[agent], findings, limits);
        }
        let agents = agents_of(built, outcome.best());
        let blamed = outcome.reason().and_then(|reason| number_of(built, reason.agents().first()?));
        let mut findings =
            Findings { picked: picked.or(blamed).unwrap_or(0), gap: gap_of(built), ..Findings::of(outcome) };
        if let Some(reason) = outcome.reason() {
            if let Some(blamed) = blamed.filter(|_| reason.kind() != ReasonKind::Fleet) {
                findings.reachable = reachable(agents[blamed].world, limits);
                findings.culprits = vec![blamed];
            }
            findings.blame = reason.cell();
            findings.has_failed = true;
        }
        Self::within(&agents, findings, limits)
    }

    /// The scene of an analysis, with its dead states and the parts that are needless or can be bypassed.
    ///
    /// Its page can play the answer, another solution, the dead end and the first 64 bypasses. A still or an animation has
    /// the first bypass, or else the dead end, or else the answer. Text and routes have the dead end, or else the answer.
    pub fn of_analysis(world: &crate::World, analysis: &Analysis, limits: &Limits) -> Self {
        let Bodies::One(world) = &world.0.bodies else { return Self::new_with(world, analysis.outcome(), limits) };
        let remarks = analysis.findings().map(|(label, text)| format!("; {label}: {text}")).concat();
        let summary = format!("{}{remarks}", analysis.outcome());
        let bypasses = &analysis.bypass.found;
        let bypassable: Region = bypasses.iter().flat_map(|bypass| bypass.part.cells.runs()).copied().collect();
        let dead = analysis.census().map(Findings::dead_by_percent).unwrap_or_default();
        let scene_of = |(agent, own): (Role<'_>, Findings)| {
            let verdict = match own.play {
                Play::Answer => summary.clone(),
                Play::DeadEnd | Play::Bypass(_) | Play::AnotherSolution => {
                    format!("shown: {}; the answer: {summary}", own.play)
                }
            };
            let (needless, bypassable) = (analysis.needless_cells.clone(), bypassable.clone());
            Self::within(&[agent], Findings { verdict, needless, bypassable, dead: dead.clone(), ..own }, limits).0
        };
        let playing = |plan, findings| (Role::alone(world, Some(plan)), findings);

        let mut scene = scene_of(of_outcome(world, analysis.outcome(), limits));
        if let Some(beginning) = analysis.dead_end().flatten().filter(|plan| plan.steps().len() > 0) {
            let answer = std::mem::replace(&mut scene, scene_of(playing(beginning, of_dead_end(beginning))));
            scene.add_play(answer);
        }
        if let Some(plan) = analysis.another_solution() {
            scene.add_play(scene_of(playing(plan, Findings { play: Play::AnotherSolution, ..Findings::default() })));
        }
        for bypass in bypasses.iter().take(MOST_BYPASSES) {
            scene.add_play(scene_of(playing(bypass.plan(), of_bypass(bypass))));
        }
        Self(scene)
    }

    /// The scene of a bypass: its plan, with the part that it does not use marked and named.
    pub fn of_bypass(world: &crate::World, bypass: &Bypass) -> Self {
        Self(render::Scene::new(&agents_of(&world.0, Some(bypass.plan())), of_bypass(bypass)))
    }

    /// The scene of a game so far. Its last moment is how things stand.
    pub fn of_game(game: &crate::Game) -> Self {
        let (world, plan) = (game.world(), game.plan());
        let verdict = if game.won() { format!("won in {}", plan.length()) } else { String::new() };
        let findings = Findings { is_under_way: !game.won(), ..Findings::of(verdict) };
        Self(render::Scene::new(&agents_of(&world.0, Some(&plan)), findings))
    }

    /// The scene of a shift's record. Its page replays the shift over a heat map of waiting, with a chart of the backlog.
    /// Its still is that heat map, and its table has a row for each job.
    pub fn of_record(shift: &crate::Shift, record: &Record, limits: &Limits) -> Result<Self> {
        let shift = limits.apply(|| shift.staffed_as(record))?;
        let view = Some(ShiftView::new(shift.parts().1, record));
        let (blame, has_failed) = match record.ending {
            Ending::Unreachable { at, .. } | Ending::Jammed { at, .. } => (Some(at), true),
            _ => (None, false),
        };
        let findings =
            Findings { gap: gap_of(&shift.built), shift: view, blame, has_failed, ..Findings::of(record.headline()) };
        Ok(Self::within(&agents_of(&shift.built, Some(&record.plan)), findings, limits))
    }

    /// For the studio: a level that is being drawn, and may have no start or goal yet.
    #[doc(hidden)]
    pub fn of_draft(level: &crate::Level) -> Result<Self> {
        let built = level.checked(Purpose::Describing)?;
        Ok(Self::within(&agents_of(&built, None), Findings::default(), &Limits::new()))
    }

    /// The scene of any plan. An illegal one plays up to the tick at which it breaks a rule, and marks the cell to blame.
    pub fn of_plan(world: &crate::World, plan: &Plan) -> Self {
        Self::of_any_plan(world, plan, None)
    }

    /// As [`Scene::of_plan`], with an agent picked out as by [`Scene::picking`].
    pub fn of_plan_picking(world: &crate::World, plan: &Plan, picked: Option<&str>) -> Result<Self> {
        Ok(Self::of_any_plan(world, plan, world.pick(picked)?))
    }

    fn of_any_plan(world: &crate::World, plan: &Plan, picked: Option<usize>) -> Self {
        // The advice on an earlier release's defaults is left to `verify`.
        let built = Built { earlier: None, ..world.0.timed_as(plan).clone() };
        let world = crate::World(built);
        let agents = agents_of(&world.0, Some(plan));
        let findings = match world.verify(plan) {
            Ok(()) => Findings::of(format!("legal: {}", world.length_of(plan))),
            Err(violation) => of_violation(&violation, &world.0, &agents),
        };
        let picked = picked.or(findings.culprits.first().copied()).unwrap_or(0);
        Self(render::Scene::new(&agents, Findings { picked, gap: gap_of(&world.0), ..findings }))
    }

    fn within(agents: &[Role<'_>], findings: Findings, limits: &Limits) -> Self {
        let has_room = |bytes| Budget::new(limits).check_room(bytes);
        Self(render::Scene::if_there_is_room(agents, findings, has_room))
    }

    /// Writes the picture that the file's extension names: `.html`, `.svg` or `.gif`; or the plan, as a table of steps in
    /// `.csv`, a ROS `nav_msgs/Path` in `.yaml` or [`Orders`] in `.orders.json`. With no plan, those three are empty.
    ///
    /// A route that would mislead is refused, with [`io::ErrorKind::InvalidInput`]: an illegal plan, or a path for a plan
    /// that is more than its poses. So is a file that the level names.
    ///
    /// The file is written whole, and if that fails, an earlier plan in it is withdrawn.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        match self.save_with(path, &Limits::new())? {
            Some(limit) => Err(io::Error::new(io::ErrorKind::OutOfMemory, render::stopped(limit))),
            None => Ok(()),
        }
    }

    /// As [`Scene::save`], within limits. If one comes, it is returned, and the file holds no plan: a route is empty, and a
    /// picture says what stopped it. If it is cancelled, the error is [`io::ErrorKind::Interrupted`].
    pub fn save_with(&self, path: impl AsRef<Path>, limits: &Limits) -> io::Result<Option<Limit>> {
        let output = Output::new(path.as_ref())?;
        if self.0.refreshes { output.refreshing() } else { output }.save(self, limits)
    }

    /// Makes its HTML page reload itself whenever its file is written anew.
    #[must_use]
    pub fn refreshing(mut self) -> Self {
        self.0.refreshes = true;
        self
    }
}

fn of_outcome<'a>(world: &'a World, outcome: &'a Outcome, limits: &Limits) -> (Role<'a>, Findings) {
    let Outcome::Unreachable(reason) = outcome else {
        return (Role::alone(world, outcome.best().filter(|plan| !plan.is_fleet())), Findings::of(outcome));
    };
    let world = reason.rest.as_deref().unwrap_or(world);
    let target = match reason.target().and_then(|name| world.items.named(name)) {
        Some(item) => world.items.all[item].at.clone(),
        None => world.goal.cells.as_deref().cloned().unwrap_or_default(),
    };
    let failure = Findings { target, blame: reason.cell(), has_failed: true, ..Findings::of(outcome) };
    let findings = Findings { reachable: reachable(world, limits), ..failure };
    (Role::alone(world, reason.nearest()), findings)
}

fn of_dead_end(beginning: &Plan) -> Findings {
    let last = beginning.step(beginning.steps().len());
    let moved = last.pushed().first().map(|&(_, to)| to).or(last.shifted().map(|(_, to)| to));
    let blame = moved.unwrap_or(last.at());
    let misleads = Some("the plan leads into a dead end");
    Findings { blame: Some(blame), has_failed: true, misleads, play: Play::DeadEnd, ..Findings::default() }
}

fn of_bypass(bypass: &Bypass) -> Findings {
    let play = Play::Bypass(bypass.to_string());
    Findings { unused: bypass.part.cells.clone(), verdict: play.to_string(), play, ..Findings::default() }
}

fn of_violation(violation: &plan::Violation, built: &Built, agents: &[Role<'_>]) -> Findings {
    let culprits: Vec<usize> = violation.agents().iter().filter_map(|name| number_of(built, name)).collect();
    let bad_step_begins = || {
        let agent = agents[*culprits.first()?];
        match violation.step()? {
            0 => Some(agent.world.start_tick),
            step => Some(agent.plan?.step(step - 1).tick()),
        }
    };
    Findings {
        blame: violation.cell(),
        last_tick: violation.tick().or_else(bad_step_begins),
        culprits,
        has_failed: true,
        misleads: Some(ILLEGAL),
        ..Findings::of(format!("illegal: {violation}"))
    }
}

fn reachable(world: &World, limits: &Limits) -> Option<BitGrid> {
    explain::reachable(world, &Budget::new(limits)).ok()
}

/// Each body with its part of the plan, if the plan has one for it.
fn agents_of<'a>(built: &'a Built, plan: Option<&'a Plan>) -> Vec<Role<'a>> {
    let is_of_one_body = |plan: &&Plan| !plan.is_fleet();
    if let Bodies::One(world) = &built.bodies {
        return vec![Role::alone(world, plan.filter(is_of_one_body))];
    }
    let plans: std::collections::BTreeMap<&str, &Plan> = plan.into_iter().flat_map(Plan::agents).collect();
    let plan_of = |name: &str| plans.get(name).copied().filter(is_of_one_body);
    let agents = built.agents().iter();
    agents.map(|own| Role { name: Some(&own.name), world: &own.world, plan: plan_of(&own.name) }).collect()
}

fn gap_of(built: &Built) -> u64 {
    match &built.bodies {
        Bodies::One(_) => 0,
        Bodies::Fleet(fleet) => fleet.gap,
    }
}

fn number_of(built: &Built, name: &str) -> Option<usize> {
    built.agents().iter().position(|agent| *agent.name == *name)
}

impl crate::World {
    /// A legal plan as orders, which stay safe however late any robot runs. It is an error if the plan cannot be put in
    /// order, as when robots move round a ring in one tick.
    ///
    /// ```
    /// use tickpath::{Agent, Level};
    ///
    /// let level = Level::new("#.#\n...\n#.#").agent(Agent::new((0, 1)).goal((2, 1)));
    /// let world = level.agent(Agent::new((1, 0)).goal((1, 2))).build()?;
    /// let orders = world.orders(world.solve().plan().unwrap())?;
    /// let legs = orders.robots.iter().flat_map(|robot| &robot.legs);
    /// assert_eq!(legs.map(|leg| leg.after.len()).sum::<usize>(), 1);
    /// world.verify_orders(&orders)?;
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn orders(&self, plan: &Plan) -> Result<Orders> {
        self.orders_with(plan, &Limits::new())
    }

    /// As [`orders`](crate::World::orders), within limits.
    pub fn orders_with(&self, plan: &Plan, limits: &Limits) -> Result<Orders> {
        self.verify_with(plan, limits)?;
        let built = self.0.timed_as(plan);
        limits.apply(|| render::orders(&agents_of(built, Some(plan)), gap_of(built)))
    }

    /// The number of the agent that is named, if one is. It is an error if there is no such agent.
    #[doc(hidden)]
    pub fn pick(&self, name: Option<&str>) -> Result<Option<usize>> {
        let Some(name) = name else { return Ok(None) };
        let names = self.0.agents().iter().map(|agent| &*agent.name);
        match number_of(&self.0, name) {
            Some(number) => Ok(Some(number)),
            None if self.is_fleet() => Err(error!("no agent is named {name:?}").suggest(name, names)),
            None => Err(error!("picking an agent is for a fleet, and this level has one body")),
        }
    }
}

/// A file for a [`Scene`]. [`Scene::save`] is enough to write one. This also says that there is no plan when there is no
/// scene either, as after a level has failed to load.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let output = tickpath::Output::new(folder.path().join("route.csv"))?;
/// let world = tickpath::Level::new("@.!").build()?;
/// output.save(&tickpath::Scene::new(&world, &world.solve()), &tickpath::Limits::new())?;
/// output.withdraw("the level has changed")?;
/// assert_eq!(std::fs::read_to_string(output.path())?.lines().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Output(render::Output);

impl Deref for Output {
    type Target = render::Output;

    fn deref(&self) -> &render::Output {
        &self.0
    }
}

impl Output {
    /// The file's extension names what it is to hold: see [`Scene::save`]. Nothing is written yet.
    pub fn new(path: impl Into<PathBuf>) -> io::Result<Self> {
        render::Output::new(path).map(Self)
    }

    /// If it is an HTML page, makes that reload itself whenever the file is written anew.
    #[must_use]
    pub fn refreshing(self) -> Self {
        Self(self.0.refreshing())
    }

    /// For the command, which writes a file for each of several runs.
    #[doc(hidden)]
    #[must_use]
    pub fn numbered(&self, number: usize) -> Self {
        Self(self.0.numbered(number))
    }

    /// As [`Scene::save_with`].
    pub fn save(&self, scene: &Scene, limits: &Limits) -> io::Result<Option<Limit>> {
        let budget = Budget::owning(limits.clone());
        // A small output is written whatever the other limits say, but not after a request to stop.
        let stopped = budget.is_cancelled().then_some(Limit::Cancelled);
        self.0.save(scene, stopped, move |bytes| budget.check_time().and_then(|()| budget.check_room(bytes)))
    }
}
