//! The moves and collects of all the plans, in one list: robot by robot, each in its own order. Waits are left out.

use std::borrow::Cow;

use tickpath_model::error::{Error, Result};
use tickpath_model::meter;
use tickpath_model::plan::{Leg, Plan, replay_while};
use tickpath_model::world::{Motion, NEVER, Pose, World};

use super::windows::{Hazards, Window};
use crate::scene::Role;

#[derive(Clone, Copy)]
pub enum Deed<'a> {
    Move(&'a Motion),
    Collect(&'a str),
}

pub struct Action<'a> {
    pub robot: usize,
    pub deed: Deed<'a>,
    pub from: Pose,
    /// Its ticks in the plan.
    pub begins: u64,
    pub ends: u64,
    /// Whether it goes on with the run of the action before it.
    pub rolls_on: bool,
    /// It has one if it touches a gate or a guard's cells, leaves a door that turns, or is a pick with a release.
    pub window: Option<Window>,
    /// Whether it begins on a cell that can be closed.
    pub is_exposed: bool,
    pub leaves_turning_door: bool,
}

impl<'a> Action<'a> {
    pub fn untimed(robot: usize, deed: Deed<'a>, from: Pose) -> Self {
        let (begins, ends, rolls_on, window, is_exposed, leaves_turning_door) = Default::default();
        Self { robot, deed, from, begins, ends, rolls_on, window, is_exposed, leaves_turning_door }
    }

    pub fn ticks(&self) -> u64 {
        self.ends - self.begins
    }
}

pub fn of<'a>(robots: &[Role<'a>]) -> Result<Vec<Action<'a>>> {
    let mut hazards = Hazards::new(robots[0].world)?;
    let mut actions = Vec::new();
    for (robot, role) in robots.iter().enumerate() {
        let Some(plan) = role.plan else { continue };
        let mut way = None;
        for (row, pair) in (1..).zip(replayed(role.world, plan)?.windows(2)) {
            let ((from, _), (_, motion), step) = (pair[0], pair[1], plan.step(row));
            let way_before = std::mem::replace(&mut way, motion.and_then(|motion| motion.way));
            let item = step.item().filter(|_| step.action() == "collect");
            let Some(deed) = motion.map(Deed::Move).or(item.map(Deed::Collect)) else { continue };
            let (begins, ends) = (plan.step(row - 1).tick(), step.tick());
            let shape = &role.world.body.facings[from.facing].shape;
            let standing = hazards.open_around(shape, from.at, begins)?;
            let of_cells = match motion {
                Some(motion) => hazards.window_of_move(motion, from.at, begins)?,
                None => standing,
            };
            let of_doors = motion.and_then(|motion| hazards.window_of_doors(motion, from.at, begins, ends));
            let of_release = item.and_then(|name| window_of_release(role.world, name));
            meter::keep(size_of::<Action<'_>>())?;
            actions.push(Action {
                robot,
                deed,
                from,
                begins,
                ends,
                rolls_on: way.is_some() && way == way_before,
                window: [of_cells, of_doors, of_release].into_iter().flatten().reduce(Window::overlap),
                is_exposed: standing.is_some(),
                leaves_turning_door: of_doors.is_some(),
            });
        }
    }
    Ok(actions)
}

fn window_of_release(world: &World, item: &str) -> Option<Window> {
    let from = world.items.all[world.items.named(item)?].release;
    (from > world.start_tick).then_some(Window { from, ..Window::ALWAYS })
}

/// The pose at the start and after each step, with the move that has led there.
fn replayed<'a>(world: &'a World, plan: &Plan) -> Result<Vec<(Pose, Option<&'a Motion>)>> {
    let mut steps = Vec::new();
    let verdict = replay_while(world, plan, meter::poll, |state| match state.motion {
        Some(Cow::Borrowed(motion)) => steps.push((state.pose, Some(motion))),
        // Only the floor of a level that reacts makes moves that are not the body's.
        _ => steps.push((state.pose, None)),
    });
    // The plan to the nearest place ends short of the goal, which is no matter here.
    let only_falls_short = |error: &Error| error.violation().is_some_and(|violation| violation.step().is_none());
    verdict.or_else(|error| if only_falls_short(&error) { Ok(()) } else { Err(error) }).map(|()| steps)
}

/// The leg of some actions, without its poses and its `after`.
pub fn timed_leg(actions: &[Action<'_>], world: &World) -> Leg {
    let seconds = |ticks: u64| world.scale.seconds(ticks).unwrap_or(ticks as f64);
    let window = actions.iter().filter_map(|action| action.window).reduce(Window::overlap);
    let collect = match actions[0].deed {
        Deed::Collect(item) => Some(item.into()),
        Deed::Move(_) => None,
    };
    Leg {
        seconds: seconds(actions.iter().map(Action::ticks).sum()),
        between: window.map(|Window { from, to }| (seconds(from), (to < NEVER).then(|| seconds(to)))),
        collect,
        ..Leg::default()
    }
}
