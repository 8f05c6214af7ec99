//! A body as it follows its plan. Each agent of a fleet is one.

use std::collections::BTreeMap;

use tickpath_model::error::Printable;
use tickpath_model::grid::{Cell, Direction, Region};
use tickpath_model::plan::{Plan, Violation, replay};
use tickpath_model::world::{Body, Facing, HEADINGS, ItemSet, JUMP, Motion, World};

use super::collision::{Collision, Impact};
use super::findings::{Findings, Role};
use super::parts::{self, Lock, Pickup};
use super::props::Props;
use super::vehicle::{self, Chassis};
use crate::list::{BadStep, Curve, Moment, Point, Stance};

pub struct Actor {
    pub name: Option<String>,
    pub world: World,
    pub plan: Option<Plan>,
    pub violation: Option<Violation>,
    pub impact: Option<Impact>,
    /// The scene fills it in, once it has chosen its moments.
    pub bad_step: Option<BadStep>,
    /// Only a body on a lattice is one.
    pub vehicle: Option<Chassis>,
    pub curves: Vec<Curve>,
    pub turns: Vec<Turn>,
    /// The start, then each legal step that begins before the play ends.
    pub steps: Vec<Keypose>,
    pub items: Vec<Pickup>,
    pub locks: Vec<Lock>,
    pub goal: Region,
}

/// In offsets from the `at` before it.
pub struct Turn {
    /// In cells from the top-left corner.
    pub pivot: Point,
    pub clockwise: bool,
    pub swept: Region,
    /// The first step that makes it.
    pub step: usize,
}

/// Where a step ends, and how it gets there.
#[derive(Clone, Copy, Default)]
pub struct Keypose {
    pub tick: u64,
    pub at: Cell,
    pub facing: u8,
    pub turn: Option<u16>,
    pub curve: Option<u32>,
    /// Whether it is through a portal, and so leaves no trail.
    pub jumps: bool,
    /// Whether it goes several cells in a straight line, and covers all of those on the way.
    pub strides: bool,
}

/// How the play of a fleet's illegal plan ends for one agent.
#[derive(Clone, Copy)]
struct Ending {
    last_tick: Option<u64>,
    /// Only if this agent has a part in it.
    collision: Option<Collision>,
}

impl Actor {
    /// It is the agent of that `number`. What its plan does to the level is noted in `props`.
    pub fn new(
        Role { name, world, plan }: Role<'_>,
        number: usize,
        findings: &Findings,
        props: Option<&mut Props>,
    ) -> Self {
        let mut actor = Self {
            name: name.map(String::from),
            world: world.clone(),
            plan: plan.map(|plan| plan.clone().in_world(world)),
            violation: None,
            impact: None,
            bad_step: None,
            vehicle: world.body.outline.as_deref().map(Chassis::new),
            curves: Vec::new(),
            turns: Vec::new(),
            steps: Vec::new(),
            items: parts::items(world),
            locks: Vec::new(),
            goal: world.goal.cells.as_deref().cloned().unwrap_or_default(),
        };
        if let Some(plan) = plan {
            // A plan that falls short is not held to the goal.
            let lenient = findings.falls_short().then(|| world.with_nothing_to_do());
            let collision = findings.collision().filter(|(pair, _)| pair.contains(&number)).map(|(_, own)| own);
            let ending = Ending { last_tick: findings.last_tick.filter(|_| name.is_some()), collision };
            actor.follow(lenient.as_ref().unwrap_or(world), plan, ending, props);
        }
        actor.locks = parts::locks(world, &actor.items);
        if actor.steps.is_empty() {
            let facing = world.start.facing as u8;
            actor.steps.push(Keypose { tick: world.start_tick, at: world.start.at, facing, ..Keypose::default() });
        }
        actor
    }

    fn follow(&mut self, world: &World, plan: &Plan, ending: Ending, mut props: Option<&mut Props>) {
        let mechanisms = world.mechanisms_or_none();
        let mut held = ItemSet::EMPTY;
        let mut known_ways = BTreeMap::new();
        let mut has_ended = false;
        let verdict = replay(world, plan, |state| {
            let number = self.steps.len();
            let motion = state.motion.as_deref();
            has_ended = has_ended || !self.note_ending(motion, ending);
            if has_ended {
                return;
            }
            for item in (state.held - held).iter() {
                held = held.with(item);
                self.items[item].taken = Some((number, held.len()));
            }
            if let Some((props, workings)) = props.as_mut().zip(state.workings.as_ref()) {
                let after_the_chase = props.chasers_go_at_once.then(|| state.workings_after_the_chase()).flatten();
                props.note(number, world, after_the_chase.as_ref().unwrap_or(workings));
            }
            let (turn, curve) = match motion.filter(|motion| motion.pivot.is_some() || motion.curve.is_some()) {
                Some(motion) => *known_ways
                    .entry(std::ptr::from_ref(motion))
                    .or_insert_with(|| (self.add_turn(motion), self.add_curve(motion))),
                None => (None, None),
            };
            let jumps = !mechanisms.floor.portals.is_empty() && motion.is_some_and(|motion| *motion.name == *JUMP);
            let tick = plan.step(number).tick();
            let strides = motion.is_some_and(|motion| is_stride(motion, &world.body));
            let (at, facing) = (state.pose.at, state.pose.facing as u8);
            self.steps.push(Keypose { tick, at, facing, turn, curve, jumps, strides });
        });
        self.violation = verdict.err();
    }

    /// Notes whether the next step, which may be a move, has a part in a collision. False if the play ends before it.
    fn note_ending(&mut self, motion: Option<&Motion>, Ending { last_tick, collision }: Ending) -> bool {
        let step = self.steps.len();
        let Some(&before) = self.steps.last() else {
            self.impact = collision.map(|_| Impact { step, swept: Region::default() });
            return true;
        };
        let is_played = last_tick.is_none_or(|last| before.tick < last);
        let swept = collision.and_then(|collision| match motion {
            Some(motion) => {
                collision.involves(motion, before.at, before.tick).then(|| motion.footprint().shifted(before.at))
            }
            None => (is_played && self.is_under_body(collision.cell, step - 1)).then(Region::default),
        });
        let Some(swept) = swept else { return is_played };
        self.impact = Some(Impact { step, swept });
        true
    }

    fn add_turn(&mut self, motion: &Motion) -> Option<u16> {
        // A move has it in half cells from the middle of the first cell.
        let Cell { x, y } = motion.pivot.filter(|_| motion.from != motion.to)?;
        let pivot = [x, y].map(|halves| f64::from(halves + 1) / 2.0);
        let clockwise = motion.to == (motion.from + 1) % HEADINGS.len();
        self.turns.push(Turn { pivot, clockwise, swept: motion.footprint(), step: self.steps.len() });
        Some(self.turns.len() as u16 - 1)
    }

    fn add_curve(&mut self, motion: &Motion) -> Option<u32> {
        let stances = motion.curve.as_ref()?.iter().map(|waypoint| Stance { centre: waypoint.by, yaw: waypoint.yaw });
        self.curves.push(Curve::new(self.world.body.facings[motion.from].yaw.unwrap_or_default(), stances));
        Some(self.curves.len() as u32 - 1)
    }

    pub fn facing(&self, step: Keypose) -> &Facing {
        &self.world.body.facings[usize::from(step.facing)]
    }

    /// The cells that some facing may not cover.
    pub fn avoided(&self) -> Region {
        self.world.body.facings.iter().flat_map(|facing| facing.avoid.runs()).copied().collect()
    }

    /// The centre of the body, in cells from the map's corner.
    pub fn centre(&self, step: Keypose) -> Point {
        self.facing(step).centre_at(step.at)
    }

    pub fn stance(&self, step: Keypose) -> Stance {
        Stance { centre: self.centre(step), yaw: self.facing(step).yaw.unwrap_or_default() }
    }

    /// The cell that carries the mark of the front, as an offset from `at`, and the way that it points.
    pub fn front(&self, step: Keypose) -> Option<(Cell, Cell)> {
        let facing = self.facing(step);
        match &self.vehicle {
            Some(vehicle) => Some(vehicle.front(self.stance(Keypose { at: Cell::default(), ..step }))),
            None if has_front(&self.world.body) => {
                foremost(&facing.shape, facing.centre(), HEADINGS[usize::from(step.facing)].offset())
            }
            None => None,
        }
    }

    /// The centre of the body, in cells from its own top-left corner.
    pub fn own_centre(&self, step: Keypose) -> Point {
        self.facing(step).centre_at(Cell::default())
    }

    pub fn ended_by(&self, tick: u64) -> usize {
        self.steps.partition_point(|step| step.tick <= tick).saturating_sub(1)
    }

    /// The cells that it covers after its last step that has ended by a tick.
    pub fn cells_at(&self, tick: u64) -> Region {
        let step = self.steps[self.ended_by(tick)];
        self.facing(step).shape.shifted(step.at)
    }

    /// The legal step that is under way at a moment, or else the one that has just ended.
    pub fn current(&self, Moment(tick, ended): Moment) -> usize {
        (ended + usize::from(tick > self.steps[ended].tick)).min(self.steps.len() - 1)
    }

    pub fn is_under_body(&self, cell: Cell, step: usize) -> bool {
        let step = self.steps[step];
        self.facing(step).shape.contains(cell - step.at)
    }

    /// The turn that a step is, and the cell that its offsets are from.
    pub fn turn(&self, step: usize) -> Option<(&Turn, Cell)> {
        Some((&self.turns[usize::from(self.steps[step].turn?)], self.steps[step - 1].at))
    }

    /// The stances along a step. There are none unless it follows a curve.
    pub fn stances_along(&self, step: usize) -> impl Iterator<Item = Stance> + '_ {
        let stances = move |curve: u32| self.curves[curve as usize].up_to(1.0, self.stance(self.steps[step - 1]));
        self.steps[step].curve.into_iter().flat_map(stances)
    }

    /// The cells that the centre passes along a step's curve, each with the compass point that it is heading for.
    pub fn cells_along(&self, step: usize) -> Vec<(Cell, Cell)> {
        let pieces = self.stances_along(step).zip(self.stances_along(step).skip(1));
        pieces.flat_map(|(from, to)| vehicle::cells_between(from, to)).collect()
    }

    /// The places between the ends of a step. There are none unless it is a stride.
    pub fn passed_in(&self, step: usize) -> impl Iterator<Item = Cell> + use<> {
        let (from, to) = (self.steps[step - 1].at, self.steps[step]);
        let by = to.at - from;
        let length = if to.strides { by.manhattan() } else { 0 };
        (1..length).map(move |cells| from + Cell::new(by.x.signum(), by.y.signum()).times(cells))
    }

    /// The tick at which its last step ends.
    pub fn last_tick(&self) -> u64 {
        self.steps[self.steps.len() - 1].tick
    }

    /// A step in words.
    pub fn phrase(&self, step: usize) -> String {
        match (&self.plan, step) {
            (Some(plan), 1..) => plan.step(step).to_string(),
            _ => format!("start at {} facing {}", self.steps[0].at, Printable(&self.facing(self.steps[0]).name)),
        }
    }
}

impl Turn {
    /// Where its pivot is on the map, when it begins at a cell.
    pub fn pivot_from(&self, at: Cell) -> Point {
        [f64::from(at.x) + self.pivot[0], f64::from(at.y) + self.pivot[1]]
    }
}

fn is_stride(motion: &Motion, body: &Body) -> bool {
    let is_plain = motion.by.manhattan() > 1 && motion.from == motion.to && motion.curve.is_none();
    let passes_next = |way: Direction| motion.footprint().holds(&body.facings[motion.from].shape, way.offset());
    is_plain && Direction::of(motion.by).is_some_and(passes_next)
}

/// A body that can neither turn nor tell forward from sideways has no front to speak of.
fn has_front(body: &Body) -> bool {
    let steps = body.moves.iter().filter(|motion| motion.from == 0 && motion.by.manhattan() == 1);
    let ticks: Vec<_> = steps.map(|motion| motion.ticks).collect();
    let steps_alike = matches!(ticks[..], [a, b, c, d] if [a; 3] == [b, c, d]);
    body.has_front && (body.can_turn() || !steps_alike)
}

/// Of the cells that are farthest along a way, the nearest to the centre line; and that way.
fn foremost(shape: &Region, centre_in_halves: Cell, way: Cell) -> Option<(Cell, Cell)> {
    let aside = |cell: Cell| (cell.times(2) - centre_in_halves).dot(way.turned());
    let cell = shape.cells().max_by_key(|&cell| (cell.dot(way), -aside(cell).abs(), aside(cell)))?;
    Some((cell, way))
}
