//! A fleet in a scene. One agent is picked out and drawn as a single body is; the others are its crew.

use std::sync::Arc;

use serde::Serialize;

use super::describe::{ILLEGAL, describe, facings};
use super::moments::{end_of_idling, moments};
use super::scene::{Facing, Moment, Scene, Step};
use super::size::bare_if_too_large;
use tickpath_model::error::{Result, error};
use tickpath_model::grid::{Cell, Region};
use tickpath_model::plan::{FleetOutcome, FleetPlan, Plan, ReasonKind, verify_fleet};
use tickpath_model::world::{Fleet, World};
use tickpath_search::explain;
use tickpath_search::{Budget, Limits};

/// A step's tick, x, y, facing and action. A page may hold a million.
pub(super) type Row = (u64, i32, i32, u8, usize);

#[derive(Serialize)]
pub(super) struct Member {
    pub name: Arc<str>,
    /// Its place among the bodies.
    pub body: usize,
    pub goal: Region,
    pub items: Vec<Cell>,
    /// The start, and then each step.
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub(super) struct Crew {
    pub members: Vec<Member>,
    pub bodies: Vec<Vec<Facing>>,
    /// The words for each row's action.
    actions: Vec<String>,
    pub picked: usize,
    /// For a table of all the steps.
    #[serde(skip)]
    pub plans: Vec<Plan>,
}

impl Crew {
    pub fn shape(&self, member: &Member, (_, x, y, facing, _): Row) -> Region {
        self.bodies[member.body][usize::from(facing)].shape.shifted(Cell::new(x, y))
    }

    /// The cells that a member covers after its last step that has ended by a tick.
    pub fn cells_at(&self, member: &Member, tick: u64) -> Region {
        self.shape(member, member.rows[member.rows.partition_point(|row| row.0 <= tick) - 1])
    }

    /// All but the one that is picked out, each with its number.
    pub fn others(&self) -> impl Iterator<Item = (usize, &Member)> {
        self.members.iter().enumerate().filter(|&(number, _)| number != self.picked)
    }

    fn add(&mut self, name: &Arc<str>, world: &World, body: usize, plan: Option<&Plan>) {
        let mut rows = vec![(0, world.start.at.x, world.start.at.y, world.start.facing as u8, 0)];
        for step in plan.into_iter().flat_map(Plan::steps) {
            // An illegal plan is drawn for as long as it makes sense.
            let facing = world.body.facing_named(step.facing()).ok();
            let is_sound = step.tick() > rows[rows.len() - 1].0 && world.terrain.floor().bounds().contains(step.at());
            let Some(facing) = facing.filter(|_| is_sound && step.tick() <= tickpath_model::level::caps::LAST_TICK)
            else {
                break;
            };
            let action = self.actions.iter().position(|known| known == step.action()).unwrap_or_else(|| {
                self.actions.push(step.action().into());
                self.actions.len() - 1
            });
            rows.push((step.tick(), step.at().x, step.at().y, facing as u8, action));
        }
        let items = world.items.all.iter().filter_map(|item| item.at.first()).collect();
        let goal = world.goal.cells.as_deref().cloned().unwrap_or_default();
        self.members.push(Member { name: name.clone(), body, goal, items, rows });
        self.plans.extend(plan.map(|plan| plan.clone().in_world(world)));
    }
}

impl Scene {
    /// The scene of a fleet's result. `picked` names the agent to pick out: by default one that is to blame, or else the
    /// first. It is an error if there is no such agent.
    pub fn of_fleet(fleet: &Fleet, outcome: &FleetOutcome, picked: Option<&str>, limits: &Limits) -> Result<Self> {
        let reason = outcome.reason();
        let blamed = reason.and_then(|reason| reason.agents().first()).map(String::as_str);
        let number = picked.or(blamed).map_or(Ok(0), |name| number_of(fleet, name))?;
        let plans = outcome.best().into_iter().flat_map(FleetPlan::agents).map(|(_, plan)| plan);
        if let Some(bare) = bare_if_too_large(&fleet.agents[number].world, plans, outcome, limits) {
            return Ok(bare);
        }
        let mut scene = with_crew(fleet, outcome.best(), number, None);
        scene.verdict = outcome.to_string();
        if let Some(reason) = reason {
            let is_stranded = reason.kind() != ReasonKind::Fleet && picked.or(blamed) == blamed;
            scene.reachable = is_stranded
                .then(|| explain::reachable(&fleet.agents[number].world, &Budget::new(limits)).ok())
                .flatten();
            scene.blame = reason.cell();
            scene.has_failed = true;
        }
        Ok(scene)
    }

    /// The scene of any plan for a fleet. An illegal one plays up to its first collision, and marks the cell.
    pub fn of_fleet_plan(fleet: &Fleet, plan: &FleetPlan, picked: Option<&str>) -> Result<Self> {
        let fleet = fleet.timed_as(plan);
        let Ok(verdict) = verify_fleet::<std::convert::Infallible>(fleet, plan, || Ok(()));
        let violation = verdict.err();
        let blamed = violation.as_ref().and_then(|violation| violation.agents().first()).map(String::as_str);
        let number = picked.or(blamed).map_or(Ok(0), |name| number_of(fleet, name))?;
        let scene = with_crew(fleet, Some(plan), number, violation.as_ref().and_then(|violation| violation.tick()));
        let Some(violation) = violation else {
            return Ok(Self { verdict: format!("legal: {}", plan.length(fleet.minimize)), ..scene });
        };
        Ok(Self {
            verdict: format!("illegal: {violation}"),
            blame: violation.cell(),
            has_failed: true,
            misleads: Some(ILLEGAL),
            ..scene
        })
    }
}

fn with_crew(fleet: &Fleet, plans: Option<&FleetPlan>, picked: usize, last_tick: Option<u64>) -> Scene {
    let by_name: std::collections::BTreeMap<&str, &Plan> = plans.into_iter().flat_map(FleetPlan::agents).collect();
    let mut crew =
        Crew { members: Vec::new(), bodies: Vec::new(), actions: vec!["start".into()], picked, plans: Vec::new() };
    let mut bodies = Vec::new();
    for agent in fleet.agents.iter() {
        let body = bodies.iter().position(|known| Arc::ptr_eq(known, &agent.world.body)).unwrap_or_else(|| {
            bodies.push(agent.world.body.clone());
            crew.bodies.push(facings(&agent.world.body, None));
            bodies.len() - 1
        });
        crew.add(&agent.name, &agent.world, body, by_name.get(&*agent.name).copied());
    }
    let agent = &fleet.agents[picked];
    let mut scene = describe(&agent.world, by_name.get(&*agent.name).copied());

    // Every tick at which some agent ends a step is played.
    let mut ticks: Vec<u64> = crew.members.iter().flat_map(|member| &member.rows).map(|row| row.0).collect();
    ticks.retain(|&tick| last_tick.is_none_or(|last| tick <= last));
    ticks.sort_unstable();
    ticks.dedup();
    let all: Vec<Step> = ticks.iter().map(|&tick| Step { tick, ..scene.steps[0] }).collect();
    let clock = &agent.world.clock;
    let end =
        last_tick.unwrap_or_else(|| if plans.is_some() { ticks[ticks.len() - 1] } else { end_of_idling(clock, 0) });
    let own = |Moment(tick, _): Moment| Moment(tick, scene.steps.partition_point(|step| step.tick <= tick) - 1);
    scene.moments = moments(clock, &all, end).into_iter().map(own).collect();
    Scene { crew: Some(crew), bad_step: None, ..scene }
}

fn number_of(fleet: &Fleet, name: &str) -> Result<usize> {
    let names = || fleet.agents().map(|(name, _)| name);
    names().position(|own| own == name).ok_or_else(|| error!("no agent is named {name:?}").suggest(name, names()))
}
