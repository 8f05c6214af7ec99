//! What there is to see, and where it is at each moment. This is the only part of the drawing that consults the rules.

mod actor;
mod bad_steps;
mod chasers;
mod collision;
mod crates;
mod findings;
mod holes;
mod moments;
mod parts;
mod pieces;
mod props;
mod shift;
mod size;
mod vehicle;
mod zones;

use tickpath_model::grid::{BitGrid, Cell, Direction, Region};
use tickpath_model::plan::Limit;
use tickpath_model::world::World;

pub use actor::{Actor, Keypose, Turn};
pub use chasers::Pursuer;
pub use findings::{Findings, Play, Role, stopped};
pub use holes::Footing;
pub use parts::{Lock, Patrol, Pickup, Shutter};
pub use pieces::Block;
pub use props::{Prop, PropKind, Props};
pub use shift::{GRADES, ShiftView};
pub use vehicle::Chassis;
pub use zones::{Lane, SlowArea, TOP_GRADE};

use crate::list::{Highlight, RealTick, Timeline, Underlay};

/// A world and its plans, ready to be drawn.
pub struct Scene {
    pub(crate) findings: Findings,
    pub(crate) ground: Underlay,
    pub(crate) timeline: Timeline,
    /// The agents of a fleet, or the one body.
    pub(crate) actors: Vec<Actor>,
    pub(crate) lanes: Vec<Lane>,
    pub(crate) speed_limits: Vec<SlowArea>,
    pub(crate) gates: Vec<Shutter>,
    pub(crate) guards: Vec<Patrol>,
    /// What they see, each while it is shut.
    pub(crate) views: Vec<Shutter>,
    pub(crate) props: Props,
    /// The other plays of the same level, which an analysis has.
    others: Vec<Scene>,
    /// The limit for which the plan and the level's moving parts are left out.
    pub(crate) stopped_at: Option<Limit>,
    #[doc(hidden)]
    pub refreshes: bool,
}

impl Scene {
    #[doc(hidden)]
    pub fn new(agents: &[Role<'_>], mut findings: Findings) -> Self {
        let world = agents[findings.picked].world;
        let mut props = Props::new(world);
        props.chasers_go_at_once = findings.is_under_way;
        let mut actors = Vec::new();
        for (number, &agent) in agents.iter().enumerate() {
            let props = (number == findings.picked).then_some(&mut props);
            actors.push(Actor::new(agent, number, &findings, props));
        }
        let mut moments = moments::of_actors(&actors, &findings);
        bad_steps::note(&mut actors, &findings, &mut moments);
        let culprit = findings.culprits.first().copied().unwrap_or(findings.picked);
        let actor = &actors[culprit];
        let broken_at = actor.bad_step.as_ref().map(|step| step.tick);
        // A fault that is no cell's, such as a wrong duration, is marked on the body.
        if actor.violation.is_some() && (actor.name.is_none() || !findings.culprits.is_empty()) {
            findings.blame = findings.blame.or(actor.cells_at(u64::MAX).first());
        }
        if let Some(violation) = &actor.violation {
            props.pursuers.iter_mut().for_each(|pursuer| pursuer.note_catch(violation, world));
        }
        let holes = (!world.body.holes.is_empty()).then(|| as_grid(&world.body.holes, world));
        let is_shown = culprit == findings.picked;
        let highlight = findings.reachable.take().map(|cells| Highlight { cells, mover: culprit, is_shown });
        Self {
            ground: Underlay { terrain: world.terrain.clone(), highlight, holes, frame: world.scale.frame },
            timeline: Timeline { moments, broken_at, tick_length: world.scale.seconds(1).map(RealTick::new) },
            lanes: zones::lanes(&world.body.lanes, world.terrain.floor()),
            speed_limits: world.terrain.paces.iter().flat_map(|paces| zones::speed_limits(&paces.by_pace())).collect(),
            gates: world.clock.own_gates().map(parts::gate).collect(),
            guards: world.clock.guards.iter().map(parts::guard).collect(),
            views: world.clock.gates.iter().filter(|gate| gate.is_sight()).map(parts::gate).collect(),
            props,
            actors,
            findings,
            others: Vec::new(),
            stopped_at: None,
            refreshes: false,
        }
    }

    /// Adds another play of the level. The terminal and the routes keep to the scene's own.
    #[doc(hidden)]
    pub fn add_play(&mut self, other: Self) {
        self.stopped_at = self.stopped_at.or(other.stopped_at);
        self.others.push(other);
    }

    /// Itself and the others, with the one that tells most first.
    pub(crate) fn plays(&self) -> Vec<&Self> {
        let mut plays: Vec<&Self> = [self].into_iter().chain(&self.others).collect();
        plays.sort_by_key(|play| play.findings.play.rank());
        plays
    }

    /// The result as a sentence, as each picture shows it.
    pub fn verdict(&self) -> &str {
        &self.findings.verdict
    }

    /// The number of moments to play. Long waits are cut short, so it can be far less than the plan's ticks.
    pub fn moments(&self) -> usize {
        self.timeline.moments.len()
    }

    pub(crate) fn title(&self) -> &str {
        self.world().name.as_deref().unwrap_or_default()
    }

    pub(crate) fn name_of_play(&self) -> String {
        self.findings.play.to_string()
    }

    /// Whether a still is of the start alone. The ways of many pieces would be a tangle, and without them it is the start
    /// that says what the puzzle is.
    pub(crate) fn shows_start(&self) -> bool {
        const MOST_WAYS_OF_PIECES: usize = 4;
        let moved = self.props.blocks.iter().filter(|block| block.has_moved()).count();
        moved > MOST_WAYS_OF_PIECES && !self.findings.has_failed
    }

    /// Whether something but the body can go several cells in one step.
    pub(crate) fn has_things_that_glide(&self) -> bool {
        let crates_slide = !self.world().mechanisms_or_none().pushing.slippery.is_empty();
        crates_slide || !self.props.blocks.is_empty() || !self.props.pursuers.is_empty()
    }

    /// The one that is picked out.
    pub(crate) fn actor(&self) -> &Actor {
        &self.actors[self.findings.picked]
    }

    pub(crate) fn world(&self) -> &World {
        &self.actor().world
    }

    pub(crate) fn is_fleet(&self) -> bool {
        self.actor().name.is_some()
    }

    pub(crate) fn door(&self, cell: Cell, tick: u64) -> Option<Direction> {
        let doors = self.world().clock.doors.as_ref()?;
        Some(doors.at(cell)?.turned(doors.turns(tick)))
    }
}

/// Some cells of a world's map, in a form whose size does not grow with how they are strewn.
pub fn as_grid(cells: &Region, world: &World) -> BitGrid {
    let floor = world.terrain.floor();
    let mut grid = BitGrid::new(floor.width(), floor.height());
    grid.fill(&cells.clone().clipped(floor.bounds()), true);
    grid
}
