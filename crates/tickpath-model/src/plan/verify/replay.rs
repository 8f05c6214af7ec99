//! The state of a level as a plan is replayed, and the rules for each action.

use std::borrow::Cow;

use super::runs::{Run, meant_by};
use super::violation::{Checked, broken};
use crate::grid::{Cell, Direction, Rect, Region};
use crate::level::caps::LAST_TICK;
use crate::plan::Step;
use crate::rules::clock::verify::Closures;
use crate::rules::jobs::verify::objection;
use crate::rules::workings::{Attempt, Workings};
use crate::rules::zones;
use crate::world::{Item, ItemSet, Motion, NEVER, Pose, SHIFT, World};

/// Limits are looked at once in so many steps.
pub(super) const STEPS_BETWEEN_CHECKS: usize = 256;

pub struct Replay<'a> {
    pub(super) world: &'a World,
    closures: Closures<'a>,
    pub pose: Pose,
    pub tick: u64,
    pub held: ItemSet,
    /// The latest action, if it was a move.
    pub motion: Option<Cow<'a, Motion>>,
    run: Run,
    /// The ticks for which the step that is being checked says that it was held up.
    late: u64,
    /// There are none unless the level reacts.
    pub workings: Option<Workings<'a>>,
    /// The move that must come next.
    pub(super) forced: Option<Motion>,
    /// The locks that no held item opens.
    pub(super) shut: Region,
    /// The items still to take that need no collect, each with the box around its cells.
    loose: Vec<(usize, Rect)>,
}

/// A move that has been found legal, and is still to be made.
pub(super) struct Made<'a> {
    pub motion: Cow<'a, Motion>,
    pub to: Pose,
    pub ends: u64,
    run: Run,
    workings: Option<Workings<'a>>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        let loose = world.items.all.iter().enumerate().filter(|(_, item)| item.dwell == 0);
        let mut state = Self {
            world,
            closures: Closures::new(&world.clock, world.terrain.floor()),
            pose: world.start,
            tick: world.start_tick,
            held: ItemSet::EMPTY,
            motion: None,
            run: Run::Standing,
            late: 0,
            workings: world.mechanisms.as_ref().map(|own| Workings::new(own, &world.body, world.start)),
            forced: None,
            shut: world.items.locks.clone(),
            loose: loose.filter_map(|(i, item)| Some((i, item.cells.bounds()?))).collect(),
        };
        state.settle();
        state
    }

    pub(super) fn perform(&mut self, step: Step<'_>) -> Checked {
        let before = if step.row == 0 { ItemSet::EMPTY } else { self.held };
        let verdict = self.act(step).and_then(|()| self.check_claims(step, self.held - before));
        verdict.map_err(|violation| violation.at_step(step.row))
    }

    fn act(&mut self, step: Step<'_>) -> Checked {
        let facing =
            self.world.body.facing_named(step.facing()).or_else(|error| broken(None, error.message().into()))?;
        let pose = Pose { at: step.at(), facing };
        let least_ticks = self.forced.as_ref().map_or(1, |forced| forced.ticks.min(1));
        self.late = step.late();
        match step.action() {
            action if self.late > 0 && !(self.world.is_in_a_shift && is_a_move(action)) => {
                broken(None, "only a move in the record of a shift can be `late`".into())
            }
            _ if step.row == 0 && (pose, step.tick()) == (self.pose, self.tick) => Ok(()),
            _ if step.row == 0 => {
                let (start, tick) = (self.describe(self.pose), self.tick);
                broken(self.pose.at, format!("the level starts at {start} at tick {tick}, but the plan does not"))
            }
            _ if step.tick() < self.tick + least_ticks || step.tick() > LAST_TICK => {
                broken(None, format!("it begins at tick {}, so it cannot end at tick {}", self.tick, step.tick()))
            }
            _ if self.forced.is_some() => self.give_way(step, pose),
            action @ ("wait" | "collect") if pose != self.pose => {
                broken(self.pose.at, format!("a {action} cannot take the body from {}", self.describe(self.pose)))
            }
            "wait" => self.wait_until(step.tick()),
            _ if let Err(caught) = self.let_chasers_go() => Err(caught),
            SHIFT if !self.world.mechanisms_or_none().pieces.is_empty() => self.shift_as_stated(step, pose),
            "collect" => match step.item() {
                Some(_) if self.world.is_in_a_shift => self.work_until(step.tick()),
                Some(name) => self.collect(name, Some(step.tick())),
                None => broken(None, "a collect must name its `item`".into()),
            },
            _ => self.find_move(step, pose).map(|made| self.make(made)),
        }
    }

    /// Checks what a step says that it took, pushed, paid and switched.
    fn check_claims(&self, step: Step<'_>, taken: ItemSet) -> Checked {
        let is_worked_on = |name: &str| self.world.is_in_a_shift && step.item() == Some(name);
        let is_taken = |name: &&str| self.world.items.named(name).map_or(is_worked_on(name), |i| taken.contains(i));
        if let Some(name) = step.collected().find(|name| !is_taken(name)) {
            return broken(None, format!("the plan says that {name:?} is collected here, but it is not"));
        }
        let Some(stated) = step.effects() else { return Ok(()) };
        let workings = self.workings.as_ref();
        let pushed = workings.map_or(&[][..], |workings| &workings.pushed);
        if stated.pushed.as_ref().is_some_and(|stated| !are_the_same(stated, pushed)) {
            let truth = listed(pushed.iter().map(|(from, to)| format!("{from} to {to}")));
            return broken(None, format!("the plan's `pushed` is wrong: this step pushes {truth}"));
        }
        let paid = workings.map_or(&[][..], |workings| &workings.paid);
        if stated.paid.as_ref().is_some_and(|stated| !are_the_same(stated, paid)) {
            let truth = listed(paid.iter().map(Cell::to_string));
            return broken(None, format!("the plan's `paid` is wrong: this step pays {truth}"));
        }
        let on: Vec<&str> = workings.into_iter().flat_map(Workings::flag_names).collect();
        if stated.flags.is_some() && !are_the_same(&step.flags().collect::<Vec<_>>(), &on) {
            let truth = listed(on.iter().map(|name| format!("{name:?}")));
            return broken(None, format!("the plan's `flags` are wrong: what is on is {truth}"));
        }
        Ok(())
    }

    fn end_action(&mut self) {
        self.settle();
        self.workings.iter_mut().for_each(|workings| workings.chasers.are_due = self.forced.is_none());
    }

    /// Takes what lies here, and sees whether the floor forces a move.
    fn settle(&mut self) {
        self.take_loose_items();
        let due = self.workings.as_ref().and_then(|workings| workings.due(self.pose, self.motion.as_deref()));
        self.forced = due.filter(|due| self.check_unblocked(due, false).is_ok());
    }

    /// Ends a wait or a collect.
    fn stand_until(&mut self, tick: u64) {
        self.tick = tick;
        self.motion = None;
        self.run = Run::Standing;
        self.workings.iter_mut().for_each(Workings::begin_step);
        self.end_action();
    }

    /// Gives the chasers their turn, if it is due, and says whether any has moved.
    pub(super) fn let_chasers_go(&mut self) -> Checked<bool> {
        let Some(workings) = self.workings.as_mut().filter(|own| own.chasers.are_due) else { return Ok(false) };
        workings.chasers.are_due = false;
        workings.chase(self.pose, &is_wall_or_lock(self.world, &self.shut))
    }

    /// The workings as a player sees them, who chooses the next action once the chasers have had their turn.
    pub fn workings_after_the_chase(&self) -> Option<Workings<'a>> {
        let mut workings = self.workings.clone()?;
        if workings.chasers.are_due {
            workings.chase(self.pose, &is_wall_or_lock(self.world, &self.shut)).ok()?;
        }
        Some(workings)
    }

    fn shift_as_stated(&mut self, step: Step<'_>, pose: Pose) -> Checked {
        let (Some((name, to)), Some(workings)) = (step.shifted(), &self.workings) else {
            return broken(None, "a shift must name its `piece`, and where it goes `to`".into());
        };
        if pose != self.pose {
            return broken(self.pose.at, format!("a shift cannot take the body from {}", self.describe(self.pose)));
        }
        let (from, began) = (workings.pieces[workings.piece_named(name)?].at, self.tick);
        let is_on_the_map = self.world.terrain.floor().bounds().contains(to);
        let Some(way) = is_on_the_map.then(|| Direction::of(to - from)).flatten() else {
            return broken(from, format!("no shift takes the piece {name:?} from {from} to {to}"));
        };
        self.shift(name, way, Some((to - from).manhattan()))?;
        if self.tick != step.tick() {
            return broken(
                None,
                format!("the shift from tick {began} ends at tick {}, not {}", self.tick, step.tick()),
            );
        }
        Ok(())
    }

    /// Shifts a piece by so many cells, or else by as few as it can go.
    pub(super) fn shift(&mut self, name: &str, way: Direction, cells: Option<i32>) -> Checked {
        let Some(mut workings) = self.workings.clone() else { return broken(None, "there are no pieces".into()) };
        let number = workings.piece_named(name)?;
        let to = workings.end_of_shift(number, way, cells, self.pose, &is_wall_or_lock(self.world, &self.shut))?;
        let ends = self.tick + workings.pieces[number].kind.ticks;
        self.check_open(&self.world.body.facings[self.pose.facing].shape, self.tick, ends)?;
        workings.begin_step();
        workings.shift_piece(number, to, self.pose)?;
        (self.tick, self.motion, self.workings) = (ends, None, Some(workings));
        self.end_action();
        Ok(())
    }

    pub(super) fn wait_until(&mut self, tick: u64) -> Checked {
        if tick > LAST_TICK {
            return broken(None, format!("it begins at tick {}, so it cannot end at tick {tick}", self.tick));
        }
        self.run.check_stands("a wait")?;
        self.check_open(&self.world.body.facings[self.pose.facing].shape, self.tick + 1, tick)?;
        // Each tick of a wait is an action, but once the chasers have come to rest, more turns change nothing.
        self.let_chasers_go()?;
        self.stand_until(self.tick + 1);
        while self.tick < tick && self.let_chasers_go()? {
            self.stand_until(self.tick + 1);
        }
        self.stand_until(tick);
        Ok(())
    }

    pub(super) fn describe(&self, pose: Pose) -> String {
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

    /// The names of the items that a collect could take now.
    pub(super) fn collectable(&self) -> impl Iterator<Item = &'a str> {
        let is_allowed = |item: &&Item| objection(&self.world.items, item, self.held, self.tick).is_none();
        self.within_reach().filter(is_allowed).map(|item| &*item.name)
    }

    /// Those items, and the picks that are too early or too heavy.
    pub(super) fn within_reach(&self) -> impl Iterator<Item = &'a Item> {
        self.unheld().map(|(_, item)| item).filter(|item| self.is_available(item))
    }

    /// `end` is the tick at which a plan says that it ends.
    pub(super) fn collect(&mut self, name: &str, end: Option<u64>) -> Checked {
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
        if let Some(objection) = objection(&self.world.items, item, self.held, self.tick) {
            return broken(item.at.first(), objection);
        }
        self.run.check_stands("a collect")?;
        let ticks = end.map_or(item.dwell, |end| end - self.tick);
        if ticks != item.dwell {
            return broken(None, format!("collecting {name:?} takes {} ticks, not {ticks}", item.dwell));
        }
        self.check_open(&self.world.body.facings[self.pose.facing].shape, self.tick, self.tick + ticks)?;
        self.take(i);
        self.stand_until(self.tick + ticks);
        Ok(())
    }

    /// Stands for a pick or a drop of a shift. Whether there is such a job is a question for the whole record.
    fn work_until(&mut self, tick: u64) -> Checked {
        self.run.check_stands("a collect")?;
        self.check_stands_until(tick)?;
        self.stand_until(tick);
        Ok(())
    }

    pub(super) fn check_stands_until(&mut self, tick: u64) -> Checked {
        self.check_open(&self.world.body.facings[self.pose.facing].shape, self.tick, tick)
    }

    /// A step that must be the forced move.
    fn give_way(&mut self, step: Step<'_>, to: Pose) -> Checked {
        let Some(forced) = self.forced.clone() else { return Ok(()) };
        if *forced.name != *step.action() || to != (Pose { at: self.pose.at + forced.by, ..self.pose }) {
            return self.forced_move_comes_first(&forced);
        }
        self.try_move(Cow::Owned(forced), false, Some(step.tick())).map(|made| self.make(made))
    }

    fn forced_move_comes_first(&self, forced: &Motion) -> Checked {
        let at = self.pose.at;
        broken(at, format!("the floor at {at} forces a {} to {} first", forced.name, at + forced.by))
    }

    pub(super) fn try_forced(&mut self) -> Checked<Option<Made<'a>>> {
        self.forced.clone().map(|forced| self.try_move(Cow::Owned(forced), false, None)).transpose()
    }

    /// The moves that a free body may try: its own, and the jumps of portals that are not forced.
    pub(super) fn choices(&self) -> Vec<Cow<'a, Motion>> {
        let own = self.world.body.moves.iter().filter(|motion| motion.from == self.pose.facing).map(Cow::Borrowed);
        own.chain(self.workings.iter().flat_map(|workings| workings.lifts(self.pose)).map(Cow::Owned)).collect()
    }

    pub(super) fn try_chosen(&mut self, motion: Cow<'a, Motion>, end: Option<u64>) -> Checked<Made<'a>> {
        let is_own = !self.is_jump(&motion);
        self.try_move(motion, is_own, end)
    }

    fn is_jump(&self, motion: &Motion) -> bool {
        self.workings.as_ref().is_some_and(|workings| workings.is_jump(motion))
    }

    /// The swept cells of each legal move that a step could be. Two moves of one name may differ in nothing else.
    pub(super) fn sweeps_of(&mut self, step: Step<'_>) -> Vec<&'a Region> {
        let (body, from) = (&self.world.body, self.pose);
        self.late = step.late();
        let is_legal = |motion: &&'a Motion| {
            let made = self.try_move(Cow::Borrowed(*motion), true, Some(step.tick()));
            made.is_ok_and(|made| made.run.suits(step.following(), made.to, body))
        };
        meant_by(step, from, body).filter(is_legal).map(|motion| &motion.swept).collect()
    }

    /// Any legal move of the step's name that gives its pose and tick.
    fn find_move(&mut self, step: Step<'_>, to: Pose) -> Checked<Made<'a>> {
        let name = step.action();
        let from = self.pose;
        let mut verdict = None;
        for motion in self.choices() {
            if motion.to == to.facing && from.at + motion.by == to.at && *motion.name == *name {
                match self.try_chosen(motion, Some(step.tick())) {
                    Ok(made) if made.run.suits(step.following(), made.to, &self.world.body) => return Ok(made),
                    // With no twin that suits, the next step is the one to blame.
                    Ok(made) => verdict = Some(Ok(made)),
                    Err(violation) => _ = verdict.get_or_insert(Err(violation)),
                }
            }
        }
        let none = || {
            broken(None, format!("the body has no move {name:?} from {} to {}", self.describe(from), self.describe(to)))
        };
        verdict.unwrap_or_else(none)
    }

    pub(super) fn make(&mut self, made: Made<'a>) {
        self.pose = made.to;
        self.tick = made.ends;
        self.motion = Some(made.motion);
        self.run = made.run;
        self.workings = made.workings;
        self.end_action();
    }

    /// The tick at which a move ends, if it is not the last of its run.
    pub(super) fn rolls_until(&self, motion: &Motion) -> Checked<u64> {
        let driving = zones::verify::duration(self.world, motion, self.pose, self.is_jump(motion))?;
        Ok(self.tick + self.run.starting(motion)? + driving + self.late.min(LAST_TICK))
    }

    /// `end` is the tick at which a plan says that it ends. With none, it is the last of its run.
    fn try_move(&mut self, motion: Cow<'a, Motion>, is_own: bool, end: Option<u64>) -> Checked<Made<'a>> {
        let to = Pose { at: self.pose.at + motion.by, facing: motion.to };
        let mut workings = self.check_unblocked(&motion, is_own)?;
        let rolls_until = self.rolls_until(&motion)?;
        let rolls_on = motion.ramp > 0 && end == Some(rolls_until);
        let ends = if rolls_on { rolls_until } else { rolls_until + motion.ramp };
        if let Some(end) = end.filter(|&end| end != ends) {
            let truth = match motion.ramp {
                0 => ends.to_string(),
                _ => format!("{rolls_until}, or at {ends} as the last of its run"),
            };
            return broken(None, format!("{} from tick {} ends at tick {truth}, not {end}", motion.name, self.tick));
        }
        // Only a level with no clock has moves that take no time.
        if ends > self.tick {
            self.check_clock(&motion, ends)?;
        }
        let changing_holes = workings.iter().map(|workings| &workings.holes.open);
        for holes in changing_holes.chain([&self.world.body.holes]).filter(|holes| !holes.is_empty()) {
            if let Some(cell) = motion.entered.shifted(self.pose.at).intersection(holes).first() {
                return broken(cell, format!("{} ends on the hole at {cell}", motion.name));
            }
        }
        workings.iter_mut().try_for_each(|own| own.arrive(Attempt { motion: &motion, at: self.pose.at, is_own }))?;
        Ok(Made { run: Run::after(&motion, rolls_on), motion, to, ends, workings })
    }

    /// Rule 1. It gives the workings with the move's tolls paid and its crates pushed.
    fn check_unblocked(&self, motion: &Motion, is_own: bool) -> Checked<Option<Workings<'a>>> {
        let world = self.world;
        for offsets in [&motion.entered, &motion.kept, &motion.swept] {
            self.check_floor(offsets, &motion.name)?;
        }
        let after = Pose { at: self.pose.at + motion.by, facing: motion.to };
        let facing = &world.body.facings[motion.to];
        if facing.avoid.meets(&facing.shape, after.at)
            && let Some(cell) = world.covered(after).find(|&cell| facing.avoid.contains(cell))
        {
            return broken(cell, format!("the facing {} may not cover {cell}", facing.name));
        }
        self.check_fences(motion, after)?;
        let attempt = Attempt { motion, at: self.pose.at, is_own };
        self.workings.as_ref().map(|own| own.make_way(attempt, &is_wall_or_lock(world, &self.shut))).transpose()
    }

    fn check_fences(&self, motion: &Motion, after: Pose) -> Checked {
        let fences = &self.world.body.fences;
        if fences.is_empty() {
            return Ok(());
        }
        let cells = match self.is_jump(motion) {
            true => self.world.covered(after).collect(),
            false => motion.footprint().shifted(self.pose.at),
        };
        let Some((near, far)) = fences.first_among(&cells) else { return Ok(()) };
        broken(near, format!("{} meets the fence between {near} and {far}", motion.name))
    }

    /// Rules 2 to 4.
    fn check_clock(&mut self, motion: &Motion, end: u64) -> Checked {
        let Self { world, tick, .. } = *self;
        let at = self.pose.at;
        let name = &motion.name;
        self.check_open(&motion.left, tick, end - 1)?;
        self.check_open(&motion.kept, tick, end)?;
        self.check_open(&motion.swept, tick, end)?;
        self.check_open(&motion.entered, tick + 1, end)?;
        for cell in motion.entered.cells_at(at).filter(|_| end == tick + 1) {
            let mut oncoming = self.closures.guards_over(cell).filter(|guard| !guard.swap && guard.at(tick) == cell);
            if oncoming.any(|guard| motion.left.contains(guard.at(end) - at)) {
                return broken(cell, format!("{name} would pass through the guard on {cell} at tick {tick}"));
            }
        }
        let Some(doors) = &world.clock.doors else { return Ok(()) };
        for cell in motion.left.cells_at(at) {
            let Some(way) = doors.at(cell).map(|first| first.turned(doors.turns(tick))) else { continue };
            if Some(way) != motion.heading {
                let way = way.name();
                return broken(cell, format!("{name} cannot leave {cell}: its door points {way} at tick {tick}"));
            }
        }
        Ok(())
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
                let what = match self.world.terrain.ban_on(cell) {
                    Some(ban) => ban.whereabouts(),
                    None if floor.bounds().contains(cell) => "a wall",
                    None => "off the map",
                };
                return broken(cell, format!("{name} needs {cell}, which is {what}"));
            }
            if self.shut.contains(cell) {
                return broken(cell, format!("{name} needs {cell}, which is locked"));
            }
        }
        Ok(())
    }

    fn check_open(&mut self, offsets: &Region, first: u64, last: u64) -> Checked {
        let at_risk = self.closures.at_risk(offsets, self.pose.at).into_iter();
        let closed = at_risk.filter_map(|cell| Some((self.closures.first_closed(cell, first, last)?, cell)));
        let Some(((tick, what), cell)) = closed.min_by_key(|&((tick, _), _)| tick) else { return Ok(()) };
        broken(cell, format!("{what} on {cell} at tick {tick}")).map_err(|violation| violation.closed_at(tick))
    }

    pub(super) fn check_end(&mut self) -> Checked {
        if self.world.is_in_a_shift {
            return Ok(());
        }
        self.run.check_stands("the end of the plan")?;
        self.forced.iter().try_for_each(|forced| self.forced_move_comes_first(forced))?;
        self.workings.iter().try_for_each(|workings| workings.check_end(self.pose))?;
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
            broken(closed.cell(), format!("the body cannot stay where the plan ends: {}", closed.message))
        })
    }
}

fn is_a_move(action: &str) -> bool {
    !matches!(action, "start" | "wait" | "collect")
}

fn is_wall_or_lock(world: &World, shut: &Region) -> impl Fn(Cell) -> bool {
    |cell| world.terrain.is_wall(cell) || shut.contains(cell)
}

/// Whether two lists have the same entries, in any order. The second has no entry twice.
fn are_the_same<T: PartialEq>(stated: &[T], truth: &[T]) -> bool {
    stated.len() == truth.len() && truth.iter().all(|entry| stated.contains(entry))
}

fn listed(entries: impl Iterator<Item = String>) -> String {
    entries.reduce(|earlier, next| format!("{earlier} and {next}")).unwrap_or_else(|| "nothing".into())
}
