//! A fleet in a scene. One agent is picked out and drawn as a single body is; the others are its crew.

use std::sync::Arc;

use serde::Serialize;

use super::describe::{describe, facings};
use super::moments::{end_of_idling, moments};
use super::scene::{Facing, Moment, Scene, Step};
use crate::findings::{Agent, Findings};
use tickpath_model::grid::{Cell, Region};
use tickpath_model::plan::Plan;
use tickpath_model::world::World;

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
    pub fn new(agents: &[Agent<'_>], findings: Findings) -> Self {
        let Agent { name, world, plan } = agents[findings.picked];
        let mut scene = match name {
            Some(_) => with_crew(agents, findings.picked, findings.last_tick),
            None if findings.has_failed && findings.misleads.is_none() => {
                Self { bad_step: None, ..describe(world, plan) }
            }
            None => describe(world, plan),
        };
        if findings.has_failed && name.is_none() && plan.is_none() {
            scene.moments = moments(&world.clock, &scene.steps, end_of_idling(&world.clock, world.start_tick));
        }
        let Findings { verdict, has_failed, reachable, target, needless, misleads, .. } = findings;
        let blame = findings.blame.or(scene.blame.filter(|_| misleads.is_some()));
        Self { verdict, has_failed, reachable, target, needless, misleads, blame, ..scene }
    }
}

fn with_crew(agents: &[Agent<'_>], picked: usize, last_tick: Option<u64>) -> Scene {
    let mut crew =
        Crew { members: Vec::new(), bodies: Vec::new(), actions: vec!["start".into()], picked, plans: Vec::new() };
    let mut bodies = Vec::new();
    for agent in agents {
        let body = bodies.iter().position(|known| Arc::ptr_eq(known, &agent.world.body)).unwrap_or_else(|| {
            bodies.push(agent.world.body.clone());
            crew.bodies.push(facings(&agent.world.body, None));
            bodies.len() - 1
        });
        crew.add(&agent.name.unwrap_or_default().into(), agent.world, body, agent.plan);
    }
    let agent = &agents[picked];
    let mut scene = describe(agent.world, agent.plan);

    // Every tick at which some agent ends a step is played.
    let mut ticks: Vec<u64> = crew.members.iter().flat_map(|member| &member.rows).map(|row| row.0).collect();
    ticks.retain(|&tick| last_tick.is_none_or(|last| tick <= last));
    ticks.sort_unstable();
    ticks.dedup();
    let all: Vec<Step> = ticks.iter().map(|&tick| Step { tick, ..scene.steps[0] }).collect();
    let clock = &agent.world.clock;
    let end = last_tick
        .unwrap_or_else(|| if agent.plan.is_some() { ticks[ticks.len() - 1] } else { end_of_idling(clock, 0) });
    let own = |Moment(tick, _): Moment| Moment(tick, scene.steps.partition_point(|step| step.tick <= tick) - 1);
    scene.moments = moments(clock, &all, end).into_iter().map(own).collect();
    Scene { crew: Some(crew), bad_step: None, ..scene }
}
