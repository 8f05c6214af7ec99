//! One question: from where and when, to where, with what on the way, and how much of the answer is wanted.

use super::errands::Errands;
use crate::budget::{Budget, Limit};
use crate::space::{Parts, PoseSet, Space};
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::world::{Clock, ItemSet, Pose, Rules, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Want {
    Ticks,
    Plan,
    /// The first plan found will do.
    AnyPlan,
}

#[derive(Clone)]
pub(crate) struct Request {
    /// In a merged facing, as are all poses in the engines.
    pub start: Pose,
    /// The clock at the start.
    pub tick: u64,
    /// What the body holds before it takes anything.
    pub held: ItemSet,
    pub goal: PoseSet,
    /// Whether the plan may end only in a pose that is safe from then on.
    pub stays: bool,
    pub errands: Errands,
    pub want: Want,
    /// Those of the world.
    pub rules: Rules,
}

impl Request {
    pub fn new(world: &World, space: &Space, want: Want, budget: &Budget<'_>) -> Result<Self, Limit> {
        Ok(Self {
            start: space.merged(world.start),
            tick: world.start_tick,
            held: ItemSet::EMPTY,
            goal: PoseSet::meeting(&world.goal, &space.gait, space.bounds(), |bytes| budget.check_room(bytes))?,
            stays: world.goal.stays,
            errands: Errands::new(&world.items, space, budget)?,
            want,
            rules: world.rules(),
        })
    }

    /// The request of a search that has no goal.
    pub fn roaming(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Self, Limit> {
        Ok(Self { goal: PoseSet::none(&space.gait), stays: false, ..Self::new(world, space, Want::Ticks, budget)? })
    }

    /// Its rules, with an easier clock in place of the world's.
    pub fn rules_under(&self, clock: &Clock) -> Rules {
        (self.rules - Rules::CLOCK) | clock.rules()
    }

    /// The same question in the world without its parts. That is an easier one, unless the floor has shortcuts.
    pub fn without_parts(&self) -> Self {
        Self { rules: self.rules - Rules::MECHANISMS, ..self.clone() }
    }

    /// Refuses a plan of so many ticks if it would end after the last.
    pub fn check_ticks(&self, ticks: u64) -> Result<(), Limit> {
        if self.tick + ticks > LAST_TICK { Err(Limit::Ticks) } else { Ok(()) }
    }

    pub fn held_at_start(&self) -> ItemSet {
        self.errands.take(self.held, self.errands.at(self.start))
    }
}

/// What every engine is given: where it searches, what for, and what it may spend.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub space: &'a Space,
    pub request: &'a Request,
    pub budget: &'a Budget<'a>,
}

impl<'a> Job<'a> {
    /// The parts that react, if the request heeds any.
    pub fn parts(&self) -> Option<&'a Parts> {
        self.space.parts.as_deref().filter(|_| self.request.rules.contains(Rules::EFFECTS))
    }
}
