//! Plays on from the beginning of a plan, and writes down each step.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::replay::{Made, Replay};
use super::violation::{Checked, OF_A_FLEET, broken};
use crate::grid::Region;
use crate::plan::{Effects, Plan, Real, Row};
use crate::rules::jobs::verify::room_left;
use crate::world::{Item, ItemSet, Items, World};

pub(super) struct Recorder<'a> {
    pub state: Replay<'a>,
    pub plan: Plan,
    /// The items that the plan's rows have been credited with.
    noted: ItemSet,
    /// Whether the latest row left a move forced.
    is_next_forced: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(world: &'a World) -> Self {
        let plan = Plan { real: Real::of(world), ..Plan::blank() };
        let mut recorder = Self { state: Replay::new(world), plan, noted: ItemSet::EMPTY, is_next_forced: false };
        recorder.note("start", None);
        recorder
    }

    /// Adds a row for the action that has just ended.
    pub fn note(&mut self, action: &str, item: Option<&str>) {
        let Self { state, plan, .. } = self;
        let world = state.world;
        for taken in (state.held - self.noted).iter() {
            let name = plan.intern(&world.items.all[taken].name);
            plan.collected.push((plan.rows.len(), name));
        }
        self.noted = state.held;
        let row = Row {
            tick: state.tick,
            at: state.pose.at,
            facing: plan.intern(&world.body.facings[state.pose.facing].name),
            action: plan.intern(action),
        };
        item.into_iter().for_each(|item| plan.name_next_item(item));
        plan.rows.push(row);
        if let (Some(mechanisms), Some(workings)) = (&world.mechanisms, &state.workings) {
            let effects = Effects::new(mechanisms, workings.pushed.clone(), workings.paid.clone(), workings.flags);
            let shifted = workings.shifted.map(|number| &workings.pieces[number]);
            let shifted = shifted.map(|piece| (piece.name.clone(), piece.at));
            plan.effects.push(Effects { shifted, is_forced: self.is_next_forced, ..effects });
            self.is_next_forced = state.forced.is_some();
        }
    }

    pub fn make(&mut self, made: Made<'a>) {
        let name = made.motion.name.clone();
        self.state.make(made);
        self.note(&name, None);
    }

    /// Makes the move that is forced, if one is, and says whether there was one.
    pub fn yield_once(&mut self) -> Checked<bool> {
        let Some(made) = self.state.try_forced()? else { return Ok(false) };
        self.make(made);
        Ok(true)
    }

    /// Makes forced moves until the body is free.
    pub fn yield_to_the_floor(&mut self) -> Checked {
        let mut seen = FxHashSet::default();
        while let Some(due) = &self.state.forced {
            let flags = self.state.workings.as_ref().map(|workings| workings.flags);
            if !seen.insert((self.state.pose, due.by, flags, self.state.held.len())) {
                return broken(self.state.pose.at, "the floor carries the body round and round for good".into());
            }
            self.yield_once()?;
        }
        Ok(())
    }
}

/// A legal beginning with the forced moves that follow it, and what is left of the level after those.
pub struct Resumed {
    pub beginning: Plan,
    /// The error says why the forced moves never set the body free.
    pub rest: Checked<World>,
}

impl Resumed {
    pub fn after(world: &World, beginning: &Plan) -> Checked<Self> {
        let mut recorder = Recorder::new(world);
        let Some(start) = beginning.start() else { return broken(None, OF_A_FLEET.into()) };
        recorder.state.perform(start)?;
        for step in beginning.steps() {
            recorder.state.perform(step)?;
            recorder.note(step.action(), step.item());
        }
        let rest = recorder.yield_to_the_floor().map(|()| rest_of(&recorder.state));
        Ok(Self { beginning: recorder.plan, rest })
    }
}

/// The level that starts as things stand.
pub(super) fn rest_of(state: &Replay<'_>) -> World {
    let world = state.world;
    let left = |(index, item): (usize, &Item)| match state.held.contains(index) {
        true => Item { after: ItemSet::EMPTY, opens: Region::default(), ..item.taken_away() },
        false => Item { after: item.after - state.held, opens: item.opens.intersection(&state.shut), ..item.clone() },
    };
    let items_left = || Items {
        all: world.items.all.iter().enumerate().map(left).collect(),
        locks: state.shut.clone(),
        room: room_left(&world.items, state.held),
    };
    World {
        items: if state.held.is_empty() { world.items.clone() } else { Arc::new(items_left()) },
        mechanisms: state.workings.as_ref().map(|workings| Arc::new(workings.as_mechanisms())),
        start: state.pose,
        start_tick: state.tick,
        ..world.clone()
    }
}
