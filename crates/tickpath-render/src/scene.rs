//! What there is to see, and where it is at each moment.

use std::sync::Arc;

use serde::Serialize;

use super::crew::Crew;
use super::props::Props;
use super::track::Track;
use super::vehicle::{Curve, Vehicle};
use super::zones::{Lane, SpeedLimit};
use tickpath_model::error::Printable;
use tickpath_model::grid::{BitGrid, Cell, Direction, Rect, Region, Run};
use tickpath_model::level::DoorGrid;
use tickpath_model::level::caps::grouped;
use tickpath_model::plan::{Limit, Plan};
use tickpath_model::world::{Terrain, World};

/// A world and a plan, ready to be drawn.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub(super) title: String,
    /// The result, as a sentence.
    pub(super) verdict: String,
    pub(super) size: Cell,
    #[serde(skip)]
    pub(super) terrain: Terrain,
    #[serde(skip)]
    pub(super) frame: Option<tickpath_model::grid::Frame>,
    /// For an unreachable level, the cells that the body can cover.
    #[serde(skip)]
    pub(super) reachable: Option<BitGrid>,
    #[serde(skip)]
    pub(super) doors: Option<Arc<DoorGrid>>,
    /// The quarter turns that the doors have made.
    pub(super) door_turns: Track<u8>,
    pub(super) goal: Region,
    /// The cells that some facing may not cover.
    pub(super) avoided: Region,
    pub(super) lanes: Vec<Lane>,
    pub(super) speed_limits: Vec<SpeedLimit>,
    pub(super) facings: Vec<Facing>,
    /// Only a body on a lattice is one.
    pub(super) vehicle: Option<Vehicle>,
    pub(super) curves: Vec<Curve>,
    pub(super) turns: Vec<Turn>,
    pub(super) items: Vec<Item>,
    pub(super) locks: Vec<Lock>,
    pub(super) gates: Vec<Gate>,
    pub(super) guards: Vec<Guard>,
    /// What they see, each while it is shut.
    pub(super) views: Vec<Gate>,
    pub(super) props: Props,
    /// Only a fleet has one.
    pub(super) crew: Option<Crew>,
    /// The cells of the parts that make no difference.
    pub(super) needless: Region,
    #[serde(skip)]
    pub refreshes: bool,
    /// The start, then each legal step.
    pub(super) steps: Vec<Step>,
    pub(super) bad_step: Option<BadStep>,
    /// For the words of each step.
    #[serde(skip)]
    pub(super) plan: Option<Plan>,
    /// What to play: every tick, but for those in which nothing can change and the middle of a long wait.
    pub(super) moments: Vec<Moment>,
    /// Only a level with real times has one.
    pub(super) tick_length: Option<TickLength>,
    /// The target that cannot be reached.
    pub(super) target: Region,
    /// The cell that a reason or a violation points at.
    pub(super) blame: Option<Cell>,
    pub(super) has_failed: bool,
    /// Why nobody should follow the plan, if that is so. That to the nearest place is sound, though the level has failed.
    #[serde(skip)]
    pub(super) misleads: Option<&'static str>,
    /// The limit for which the plan and the level's moving parts are left out.
    #[serde(skip)]
    pub(super) stopped_at: Option<Limit>,
    /// For its files, and for what a path would leave out.
    #[serde(skip)]
    pub(super) world: World,
}

#[derive(Serialize)]
pub(super) struct Facing {
    pub name: Arc<str>,
    pub shape: Region,
    pub size: Cell,
    /// In cells from the top-left corner.
    pub centre: [f64; 2],
    /// A vehicle's, in radians anticlockwise from east.
    pub yaw: f64,
    /// The cell that carries the mark of the front, and the way that it points.
    pub front: Option<(Cell, Cell)>,
}

/// In offsets from the `at` before it.
#[derive(Serialize)]
pub(super) struct Turn {
    /// In cells from the top-left corner.
    pub pivot: [f64; 2],
    pub clockwise: bool,
    pub swept: Region,
}

#[derive(Serialize)]
pub(super) struct Item {
    pub name: Arc<str>,
    pub cells: Region,
    /// For a key, the letter that it shares with its locks, and their colour.
    pub key: Option<(char, usize)>,
    pub required: bool,
    /// The step that takes it, and how many items the body holds with it.
    pub taken: Option<(usize, usize)>,
}

#[derive(Serialize)]
pub(super) struct Lock {
    pub cells: Region,
    pub key: Option<(char, usize)>,
    /// The step after which it is open.
    pub opened: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct Gate {
    pub cells: Region,
    pub shut: Track<bool>,
    /// It is open before this tick.
    pub since: u64,
}

impl Gate {
    pub fn is_shut(&self, tick: u64) -> bool {
        tick >= self.since && self.shut.at(tick)
    }
}

#[derive(Serialize)]
pub(super) struct Guard {
    /// The corners of the route.
    pub route: Vec<Cell>,
    pub at: Track<Cell>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Step {
    pub tick: u64,
    pub at: Cell,
    pub facing: u8,
    pub turn: Option<u16>,
    pub curve: Option<u32>,
    /// Whether it is through a portal, and so leaves no trail.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub jumps: bool,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct TickLength {
    pub seconds: f64,
    /// The decimal places that it takes to write any time.
    pub decimals: usize,
}

impl TickLength {
    pub fn new(seconds: f64) -> Self {
        const MOST_DECIMALS: usize = 9;
        let decimals = seconds.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
        Self { seconds, decimals: decimals.min(MOST_DECIMALS) }
    }
}

/// The illegal step, which follows the legal ones.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BadStep {
    /// When the rule is broken.
    pub tick: u64,
    pub phrase: String,
    /// It is under way from this moment to the last.
    pub first_moment: usize,
}

/// A tick, and the last step that has ended by then.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Moment(pub u64, pub usize);

impl Scene {
    /// The result as a sentence, as each picture shows it.
    pub fn verdict(&self) -> &str {
        &self.verdict
    }

    /// The number of moments to play. Long waits are cut short, so it can be far less than the plan's ticks.
    pub fn moments(&self) -> usize {
        self.moments.len()
    }

    pub(super) fn facing(&self, step: Step) -> &Facing {
        &self.facings[usize::from(step.facing)]
    }

    /// The centre of the body, in cells from the map's corner.
    pub(super) fn centre(&self, step: Step) -> [f64; 2] {
        let [x, y] = self.facing(step).centre;
        [f64::from(step.at.x) + x, f64::from(step.at.y) + y]
    }

    /// The legal step that is under way at a moment, or else the one that has just ended.
    pub(super) fn current(&self, Moment(tick, ended): Moment) -> usize {
        (ended + usize::from(tick > self.steps[ended].tick)).min(self.steps.len() - 1)
    }

    /// What a still shows: nothing taken yet, and the clock as at the start, or as when a step breaks a rule.
    pub(super) fn still_moment(&self) -> Moment {
        Moment(self.bad_step.as_ref().map_or(self.steps[0].tick, |step| step.tick), 0)
    }

    pub(super) fn is_under_body(&self, cell: Cell, step: usize) -> bool {
        let step = self.steps[step];
        self.facing(step).shape.contains(cell - step.at)
    }

    /// The cell that stands for a block too small to show its cells. It is a wall if any is, so no thin wall is lost.
    pub(super) fn sample(&self, block: Rect) -> Cell {
        let Some(Rect { min, max }) = block.overlap(Rect::of_size(self.size)) else { return block.min };
        let walled_row =
            (min.y..=max.y).find(|&y| !self.terrain.floor().has_all(Run { y, from: min.x, to: max.x + 1 }));
        let wall_in = |y: i32| (min.x..=max.x).map(|x| Cell::new(x, y)).find(|&cell| self.terrain.is_wall(cell));
        walled_row.and_then(wall_in).unwrap_or(min)
    }

    /// The square of `side` cells that has this top-left corner, as [`Scene::sample`] gives it.
    pub(super) fn sample_square(&self, corner: Cell, side: i32) -> Cell {
        if side == 1 { corner } else { self.sample(Rect::between(corner, corner + Cell::new(side - 1, side - 1))) }
    }

    /// The turn that a step is, and the cell that its offsets are from.
    pub(super) fn turn(&self, step: usize) -> Option<(&Turn, Cell)> {
        Some((&self.turns[usize::from(self.steps[step].turn?)], self.steps[step - 1].at))
    }

    pub(super) fn door(&self, cell: Cell, tick: u64) -> Option<Direction> {
        let way = Direction::ALL
            .into_iter()
            .find(|&way| self.doors.as_ref().is_some_and(|doors| doors[way as usize].get(cell)))?;
        Some(way.turned(self.door_turns.at(tick).into()))
    }

    /// How dear a floor cell is, from 0 for a cost of 1 to 3 for the dearest.
    pub(super) fn shade(&self, cell: Cell) -> usize {
        let (cost, most) = (self.terrain.cost(cell), self.terrain.most_cost);
        if cost == self.terrain.least_cost {
            0
        } else {
            (3.0 * (cost as f64).ln() / (most as f64).ln()).round().clamp(1.0, 3.0) as usize
        }
    }

    pub(super) fn is_reachable(&self, cell: Cell) -> bool {
        self.reachable.as_ref().is_some_and(|reachable| reachable.get(cell))
    }

    /// A step in words.
    pub(super) fn phrase(&self, step: usize) -> String {
        match (&self.plan, step) {
            (Some(plan), 1..) => plan.step(step).to_string(),
            _ => format!("start at {} facing {}", self.steps[0].at, Printable(&self.facing(self.steps[0]).name)),
        }
    }

    /// What follows a number of ticks: ` (0.12 s)`, or nothing unless the level has real times.
    pub(super) fn in_seconds(&self, ticks: u64) -> String {
        let written = |tick: TickLength| format!(" ({:.*} s)", tick.decimals, ticks as f64 * tick.seconds);
        self.tick_length.map(written).unwrap_or_default()
    }

    /// As in `tick 12 of 75`, or `tick 12 of 75 (0.12 s)`.
    pub(super) fn clock(&self, Moment(tick, _): Moment) -> String {
        let last_tick = self.moments[self.moments.len() - 1].0;
        format!("tick {} of {}{}", grouped(tick), grouped(last_tick), self.in_seconds(tick))
    }
}
