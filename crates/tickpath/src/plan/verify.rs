//! Replays a plan under the rules, as the rules are written.

use std::convert::Infallible;
use std::fmt;

use super::closures::Closures;
use super::{Plan, Step};
use crate::error::Printable;
use crate::grid::{Cell, Direction, Rect, Region};
use crate::level::caps::LAST_TICK;
use crate::world::{Item, ItemSet, Motion, NEVER, Pose, World};

/// The first thing that is wrong with a plan.
#[derive(Clone, Debug)]
pub struct Violation {
    step: Option<usize>,
    cell: Option<Cell>,
    /// The tick at which the cell is closed, where that is what is wrong.
    #[cfg_attr(not(feature = "render"), allow(dead_code, reason = "only pictures need it"))]
    pub(crate) closed_at: Option<u64>,
    message: String,
}

impl Violation {
    /// The illegal step, counted from 1, or 0 for the start. It is `None` when every step is legal but the plan as a
    /// whole is not.
    pub fn step(&self) -> Option<usize> {
        self.step
    }

    /// The cell to blame, where there is one.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The rule that is broken, in words.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Some(step @ 1..) => write!(f, "step {step}: {}", Printable(&self.message)),
            _ => write!(f, "{}", Printable(&self.message)),
        }
    }
}

impl std::error::Error for Violation {}

type Checked<T = ()> = Result<T, Violation>;

fn broken<T>(cell: impl Into<Option<Cell>>, message: String) -> Checked<T> {
    Err(Violation { step: None, cell: cell.into(), closed_at: None, message })
}

struct Replay<'a> {
    world: &'a World,
    closures: Closures<'a>,
    pose: Pose,
    tick: u64,
    held: ItemSet,
    /// The locks that no held item opens.
    shut: Region,
    /// The items still to take that need no collect, each with the box around its cells.
    loose: Vec<(usize, Rect)>,
}

/// Limits are looked at once in so many steps.
const STEPS_BETWEEN_CHECKS: usize = 256;

/// Checks a plan. `legal` is told of the start and of each legal step: its pose, its move if any, and the items held.
pub(crate) fn replay<'a>(
    world: &'a World,
    plan: &Plan,
    legal: impl FnMut(Pose, Option<&'a Motion>, ItemSet),
) -> Checked {
    let Ok(verdict) = replay_while::<Infallible>(world, plan, || Ok(()), legal);
    verdict
}

/// The same, for as long as `may_go_on` does not fail.
pub(crate) fn replay_while<'a, E>(
    world: &'a World,
    plan: &Plan,
    may_go_on: impl Fn() -> Result<(), E>,
    mut legal: impl FnMut(Pose, Option<&'a Motion>, ItemSet),
) -> Result<Checked, E> {
    let mut state = Replay::new(world);
    for step in [plan.start()].into_iter().chain(plan.steps()) {
        if (step.row + 1).is_multiple_of(STEPS_BETWEEN_CHECKS) {
            may_go_on()?;
        }
        match state.perform(step) {
            Ok(motion) => legal(state.pose, motion, state.held),
            Err(violation) => return Ok(Err(Violation { step: Some(step.row), ..violation })),
        }
    }
    Ok(state.check_end().and_then(|()| check_length(plan)))
}

fn check_length(plan: &Plan) -> Checked {
    match plan.stated_ticks.filter(|&stated| stated != plan.ticks()) {
        Some(stated) => {
            broken(None, format!("the plan says that it takes {stated} ticks, but its steps take {}", plan.ticks()))
        }
        None => Ok(()),
    }
}

impl<'a> Replay<'a> {
    fn new(world: &'a World) -> Self {
        let loose = world.items.all.iter().enumerate().filter(|(_, item)| item.dwell == 0);
        Self {
            world,
            closures: Closures::new(&world.clock, world.terrain.floor()),
            pose: world.start,
            tick: world.start_tick,
            held: ItemSet::EMPTY,
            shut: world.items.locks.clone(),
            loose: loose.filter_map(|(i, item)| Some((i, item.cells.bounds()?))).collect(),
        }
    }

    fn perform(&mut self, step: Step<'_>) -> Checked<Option<&'a Motion>> {
        let facing =
            self.world.body.facing_named(step.facing()).or_else(|error| broken(None, error.message().into()))?;
        let (pose, before, mut motion) = (Pose { at: step.at(), facing }, self.held, None);
        match step.action() {
            _ if step.row == 0 && (pose, step.tick()) == (self.pose, self.tick) => {}
            _ if step.row == 0 => {
                return broken(
                    self.pose.at,
                    format!(
                        "the level starts at {} at tick {}, but the plan does not",
                        self.describe(self.pose),
                        self.tick
                    ),
                );
            }
            _ if step.tick() <= self.tick || step.tick() > LAST_TICK => {
                return broken(
                    None,
                    format!("it begins at tick {}, so it cannot end at tick {}", self.tick, step.tick()),
                );
            }
            action @ ("wait" | "collect") if pose != self.pose => {
                return broken(
                    self.pose.at,
                    format!("a {action} cannot take the body from {}", self.describe(self.pose)),
                );
            }
            "wait" => self.check_open(&self.world.body.facings[facing].shape, self.tick + 1, step.tick())?,
            "collect" => self.collect(step)?,
            _ => motion = Some(self.find_move(step, pose)?),
        }
        (self.pose, self.tick) = (pose, step.tick());
        self.take_loose_items();
        let is_taken = |name: &&str| self.world.items.named(name).is_some_and(|i| (self.held - before).contains(i));
        match step.collected().find(|name| !is_taken(name)) {
            Some(name) => broken(None, format!("the plan says that {name:?} is collected here, but it is not")),
            None => Ok(motion),
        }
    }

    fn describe(&self, pose: Pose) -> String {
        format!("{} facing {}", pose.at, self.world.body.facings[pose.facing].name)
    }

    fn unheld(&self) -> impl Iterator<Item = (usize, &'a Item)> + use<'a> {
        let held = self.held;
        self.world.items.all.iter().enumerate().filter(move |&(i, _)| !held.contains(i))
    }

    fn take(&mut self, index: usize) {
        self.held = self.held.with(index);
        self.loose.retain(|&(other, _)| other != index);
        let opens = &self.world.items.all[index].opens;
        if !opens.is_empty() {
            self.shut = self.shut.without(opens);
        }
    }

    /// Takes all that the body gets by being here. One item may be what another was waiting for.
    fn take_loose_items(&mut self) {
        let items = &self.world.items.all;
        let body = self.world.body.facings[self.pose.facing].bounds_at(self.pose.at);
        let mut near: Vec<usize> =
            self.loose.iter().filter(|(_, bounds)| bounds.meets(body)).map(|&(i, _)| i).collect();
        while let Some(place) = near.iter().position(|&i| self.is_available(&items[i])) {
            self.take(near.swap_remove(place));
        }
    }

    fn is_available(&self, item: &Item) -> bool {
        item.after.is_subset(self.held) && item.goal().is_met(self.pose, &self.world.body.facings)
    }

    fn collect(&mut self, step: Step<'_>) -> Checked {
        let Some(name) = step.item() else { return broken(None, "a collect must name its `item`".into()) };
        let Some((i, item)) = self.unheld().find(|(_, item)| *item.name == *name) else {
            return broken(None, format!("there is no item {name:?} left to collect"));
        };
        if let Some((_, earlier)) = self.unheld().find(|&(other, _)| item.after.contains(other)) {
            return broken(earlier.at.first(), format!("{name:?} must wait for {:?}", earlier.name));
        }
        if !self.is_available(item) {
            let from = if item.goal().is_plain() { self.pose.at.to_string() } else { self.describe(self.pose) };
            return broken(item.at.first(), format!("{name:?} is out of reach from {from}"));
        }
        if step.tick() - self.tick != item.dwell {
            return broken(
                None,
                format!("collecting {name:?} takes {} ticks, not {}", item.dwell, step.tick() - self.tick),
            );
        }
        self.take(i);
        self.check_open(&self.world.body.facings[self.pose.facing].shape, self.tick, step.tick())
    }

    /// Any legal move of the step's name that gives its pose and tick.
    fn find_move(&mut self, step: Step<'_>, to: Pose) -> Checked<&'a Motion> {
        let (name, from, moves) = (step.action(), self.pose, &self.world.body.moves);
        let mut verdict = None;
        for motion in
            moves.iter().filter(|own| own.from == from.facing && own.to == to.facing && from.at + own.by == to.at)
        {
            if *motion.name == *name {
                match self.check_move(motion, step.tick()) {
                    Ok(()) => return Ok(motion),
                    Err(violation) => _ = verdict.get_or_insert(violation),
                }
            }
        }
        let none = || {
            broken(None, format!("the body has no move {name:?} from {} to {}", self.describe(from), self.describe(to)))
        };
        verdict.map_or_else(none, Err)
    }

    fn check_move(&mut self, motion: &Motion, end: u64) -> Checked {
        let (world, at, tick, name) = (self.world, self.pose.at, self.tick, &motion.name);
        for offsets in [&motion.entered, &motion.kept, &motion.swept] {
            self.check_floor(offsets, name)?;
        }
        let after = Pose { at: at + motion.by, facing: motion.to };
        let facing = &world.body.facings[motion.to];
        if facing.avoid.meets(&facing.shape, after.at)
            && let Some(cell) = world.covered(after).find(|&cell| facing.avoid.contains(cell))
        {
            return broken(cell, format!("the facing {} may not cover {cell}", facing.name));
        }
        let highest_cost = || world.covered(after).map(|cell| world.terrain.cost(cell)).max().unwrap_or(1);
        let travel = after.at.times(2) + facing.centre() - (at.times(2) + world.body.facings[motion.from].centre());
        self.check_lanes(motion, after, travel)?;
        let on_floor = motion.ticks * world.terrain.even_cost().unwrap_or_else(highest_cost);
        let duration = self.within_speed_limits(on_floor, after, travel);
        if end - tick != duration {
            return broken(None, format!("{name} from tick {tick} ends at tick {}, not {end}", tick + duration));
        }

        self.check_open(&motion.left, tick, end - 1)?;
        self.check_open(&motion.kept, tick, end)?;
        self.check_open(&motion.swept, tick, end)?;
        self.check_open(&motion.entered, tick + 1, end)?;
        for cell in motion.entered.cells_at(at).filter(|_| duration == 1) {
            let mut oncoming = self.closures.guards_over(cell).filter(|guard| !guard.swap && guard.at(tick) == cell);
            if oncoming.any(|guard| motion.left.contains(guard.at(end) - at)) {
                return broken(cell, format!("{name} would pass through the guard on {cell} at tick {tick}"));
            }
        }
        let Some(doors) = &world.clock.doors else { return Ok(()) };
        for cell in motion.left.cells_at(at) {
            if let Some(way) =
                doors.at(cell).map(|way| way.turned(doors.turns(tick))).filter(|&way| Some(way) != motion.heading)
            {
                return broken(
                    cell,
                    format!("{name} cannot leave {cell}: its door points {} at tick {tick}", way.name()),
                );
            }
        }
        Ok(())
    }

    /// `travel` is how far the centre goes, in half cells.
    fn check_lanes(&self, motion: &Motion, after: Pose, travel: Cell) -> Checked {
        for (way, lane) in Direction::ALL.iter().zip(&self.world.body.lanes) {
            let mut covered = self.world.covered(self.pose).chain(self.world.covered(after));
            if !lane.is_empty()
                && travel.dot(way.offset()) < 0
                && let Some(cell) = covered.find(|&cell| lane.contains(cell))
            {
                return broken(cell, format!("{} goes against {cell}, which is one-way {}", motion.name, way.name()));
            }
        }
        Ok(())
    }

    /// The least duration, from `ticks` on, in which the centre keeps to every limit under the body.
    fn within_speed_limits(&self, ticks: u64, after: Pose, travel: Cell) -> u64 {
        let shape = &self.world.body.facings[after.facing].shape;
        let zones = self.world.terrain.paces.iter().flat_map(|paces| &paces.zones);
        let Some(pace) = zones.filter(|(_, cells)| cells.meets(shape, after.at)).map(|&(pace, _)| pace).max() else {
            return ticks;
        };
        let is_too_fast =
            |duration: u64| (2 * u128::from(duration)).pow(2) < u128::from(pace).pow(2) * travel.dot(travel) as u128;
        let mut duration = ticks.max((pace as f64 * (travel.dot(travel) as f64).sqrt() / 2.0) as u64);
        while is_too_fast(duration) {
            duration += 1;
        }
        duration
    }

    /// Checks that the cells which a move needs are floor, and not locked.
    fn check_floor(&self, offsets: &Region, name: &str) -> Checked {
        let at = self.pose.at;
        let floor = self.world.terrain.floor();
        // A large body is only looked at cell by cell to find the one to blame.
        if offsets.runs().iter().all(|run| floor.has_all(run.shifted(at))) && !self.shut.meets(offsets, at) {
            return Ok(());
        }
        for cell in offsets.cells_at(at) {
            if !floor.get(cell) {
                let what = if floor.bounds().contains(cell) { "a wall" } else { "off the map" };
                return broken(cell, format!("{name} needs {cell}, which is {what}"));
            }
            if self.shut.contains(cell) {
                return broken(cell, format!("{name} needs {cell}, which is locked"));
            }
        }
        Ok(())
    }

    fn check_open(&mut self, offsets: &Region, first: u64, last: u64) -> Checked {
        let closed = self
            .closures
            .at_risk(offsets, self.pose.at)
            .into_iter()
            .filter_map(|cell| Some((self.closures.first_closed(cell, first, last)?, cell)));
        match closed.min_by_key(|&((tick, _), _)| tick) {
            Some(((tick, what), cell)) => broken(cell, format!("{what} on {cell} at tick {tick}"))
                .map_err(|violation| Violation { closed_at: Some(tick), ..violation }),
            None => Ok(()),
        }
    }

    fn check_end(&mut self) -> Checked {
        if let Some((_, item)) = self.unheld().find(|(_, item)| item.required) {
            return broken(item.at.first(), format!("the plan ends without {:?}", item.name));
        }
        let goal = &self.world.goal;
        if goal.is_met(self.pose, &self.world.body.facings) {
            return if goal.stays { self.check_stay() } else { Ok(()) };
        }
        let cell = goal.cells.as_ref().and_then(|cells| cells.first());
        broken(cell, format!("the plan ends at {}, which does not meet the goal", self.describe(self.pose)))
    }

    fn check_stay(&mut self) -> Checked {
        let open = self.check_open(&self.world.body.facings[self.pose.facing].shape, self.tick, NEVER);
        // The tick may be far beyond the plan, so no picture plays on to it.
        open.or_else(|closed| {
            broken(closed.cell, format!("the body cannot stay where the plan ends: {}", closed.message))
        })
    }
}
