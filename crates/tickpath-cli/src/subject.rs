//! A level that has been built, for one body or for a fleet, and what the commands do with either.

use std::io::{self, Write};

use tickpath::{Fleet, FleetOutcome, Level, Limit, Limits, Outcome, Par, Plan, Scene, Stop, World};

use crate::inputs::Input;
use crate::status::{Exit, Failure, Result};
use crate::watchdog;

#[derive(Clone)]
pub enum Subject {
    Body(Box<World>),
    Fleet(Fleet),
}

impl Subject {
    /// The outer error is bad input.
    pub fn build(input: &Input, limits: &Limits) -> std::result::Result<std::result::Result<Self, Stop>, String> {
        let build = |level: &Level| match level.is_fleet() {
            true => Ok(level.build_fleet_with(limits)?.map(Self::Fleet)),
            false => Ok(level.build_with(limits)?.map(|world| Self::Body(world.into()))),
        };
        watchdog::take_up(&input.name, input.index);
        watchdog::answering(|| input.checked(build))
    }

    pub fn par(&self) -> Option<Par> {
        match self {
            Self::Body(world) => world.par(),
            Self::Fleet(fleet) => fleet.par(),
        }
    }

    pub fn warnings(&self) -> &[String] {
        match self {
            Self::Body(world) => world.warnings(),
            Self::Fleet(fleet) => fleet.warnings(),
        }
    }

    /// Refuses the name of an agent to pick out, before the search, unless there is such an agent.
    pub fn check_picked(&self, picked: Option<&str>) -> Result<()> {
        match (self, picked) {
            (Self::Fleet(fleet), Some(name)) if fleet.agents().all(|(own, _)| own != name) => {
                Err(Failure::BadInput(format!("no agent is named {name:?}; `tickpath info` lists them")))
            }
            (Self::Body(_), Some(_)) => {
                Err(Failure::BadInput("--pick is for a fleet, and this level has one body".into()))
            }
            _ => Ok(()),
        }
    }

    /// `nearest` is only for one body.
    pub fn solve(self, nearest: bool, limits: &Limits) -> Result<Answer> {
        watchdog::answering(|| match self {
            Self::Fleet(_) if nearest => Err(only_for_one_body("--nearest")),
            Self::Fleet(fleet) => Ok(Answer::Fleet(fleet.solve_with(limits), fleet)),
            Self::Body(world) if nearest => Ok(Answer::Body(world.solve_nearest(limits), Some(world))),
            Self::Body(world) => Ok(Answer::Body(world.solve_with(limits), Some(world))),
        })
    }
}

pub fn only_for_one_body(what: &str) -> Failure {
    Failure::BadInput(format!("{what} is for a level with one body, and this is a fleet"))
}

pub enum Answer {
    /// There is no world if a limit came while it was being built.
    Body(Outcome, Option<Box<World>>),
    Fleet(FleetOutcome, Fleet),
}

impl From<Stop> for Answer {
    fn from(stop: Stop) -> Self {
        Self::Body(Outcome::Stopped(stop), None)
    }
}

impl Answer {
    /// The level's world, or that of a fleet's first agent.
    pub fn world(&self) -> Option<World> {
        match self {
            Self::Body(_, world) => world.as_deref().cloned(),
            Self::Fleet(_, fleet) => fleet.agents().next().map(|(_, world)| world),
        }
    }

    pub fn warnings(&self) -> &[String] {
        match self {
            Self::Body(_, world) => world.as_deref().map_or(&[], |world| world.warnings()),
            Self::Fleet(_, fleet) => fleet.warnings(),
        }
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Body(outcome, _) => outcome.status(),
            Self::Fleet(outcome, _) => outcome.status(),
        }
    }

    /// Those of the best plan.
    pub fn ticks(&self) -> Option<u64> {
        match self {
            Self::Body(outcome, _) => outcome.best().map(Plan::ticks),
            Self::Fleet(outcome, _) => outcome.best_ticks(),
        }
    }

    /// The limit that stopped the search, and its lower bound.
    pub fn stop(&self) -> Option<(Limit, u64)> {
        match self {
            Self::Body(Outcome::Stopped(stop), _) => Some((stop.limit(), stop.lower_bound())),
            Self::Body(..) => None,
            Self::Fleet(outcome, _) => outcome.limit().map(|limit| (limit, outcome.lower_bound())),
        }
    }

    pub fn exit(&self) -> Exit {
        match (self.stop(), self.ticks()) {
            (Some((Limit::Within, _)), _) | (None, Some(_)) => Exit::Success,
            (Some(_), _) => Exit::Stopped,
            (None, None) => Exit::No,
        }
    }

    /// Whether there is a route to write.
    pub fn has_a_plan(&self) -> bool {
        self.ticks().is_some() || matches!(self, Self::Body(outcome, _) if outcome.nearest().is_some())
    }

    /// The level's par, and whether this meets it.
    pub fn against_par(&self) -> (Option<Par>, Option<bool>) {
        match self {
            Self::Body(outcome, world) => {
                world.as_ref().map_or((None, None), |world| (world.par(), world.meets_par(outcome)))
            }
            Self::Fleet(outcome, fleet) => (fleet.par(), fleet.meets_par(outcome)),
        }
    }

    /// `picked` names the agent of a fleet to pick out.
    pub fn scene(&self, picked: Option<&str>, limits: &Limits) -> Result<Option<Scene>> {
        watchdog::phase(|| match self {
            Self::Body(outcome, world) => Ok(world.as_ref().map(|world| Scene::new_with(world, outcome, limits))),
            Self::Fleet(outcome, fleet) => Ok(Some(Scene::of_fleet(fleet, outcome, picked, limits)?)),
        })
    }

    pub fn write_json(&self, output: impl Write, input: &Input) -> io::Result<()> {
        let index = input.index.unwrap_or(0);
        match self {
            Self::Body(outcome, _) => outcome.write_json(output, &input.name, index),
            Self::Fleet(outcome, _) => outcome.write_json(output, &input.name, index),
        }
    }
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Body(outcome, _) => outcome.fmt(f),
            Self::Fleet(outcome, _) => outcome.fmt(f),
        }
    }
}
