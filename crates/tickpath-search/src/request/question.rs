//! One question: from where and when, to where, with what on the way, and how much of the answer is wanted.

use super::errands::Errands;
use crate::budget::{Budget, Limit};
use crate::space::moves::act::Act;
use crate::space::{Parts, PoseSet, Space};
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::world::{Clock, ItemSet, Pose, Rules, Usable, World};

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
    /// How many more of its kind the caller is about to ask.
    pub queries_ahead: u64,
}

impl Request {
    pub fn new(world: &World, space: &Space, want: Want, budget: &Budget<'_>) -> Result<Self, Limit> {
        let mechanisms = world.mechanisms_or_none();
        let mut errands = Errands::new(&world.items, space, budget)?;
        if let Some(Usable::Item(item)) = mechanisms.unused {
            errands.heed(ItemSet::only(item), &world.items);
        }
        if !mechanisms.chasers.all.is_empty() && !world.clock.is_empty() {
            // A collect passes many ticks, and gives the chasers only one turn.
            errands.heed(world.items.select(|item| item.dwell > 0), &world.items);
        }
        Ok(Self {
            start: space.merged(world.start),
            tick: world.start_tick,
            held: ItemSet::EMPTY,
            goal: PoseSet::meeting(&world.goal, &space.gait, space.bounds(), |bytes| budget.check_room(bytes))?,
            stays: world.goal.stays,
            errands,
            want,
            rules: world.rules(),
            queries_ahead: 0,
        })
    }

    /// The request in which even an optional item that opens nothing counts.
    pub fn heeding_all(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Self, Limit> {
        let mut request = Self::new(world, space, Want::Plan, budget)?;
        request.errands.heed(world.items.select(|_| true), &world.items);
        Ok(request)
    }

    /// The request of a search that has no goal.
    pub fn roaming(world: &World, space: &Space, budget: &Budget<'_>) -> Result<Self, Limit> {
        Ok(Self { goal: PoseSet::none(&space.gait), stays: false, ..Self::new(world, space, Want::Ticks, budget)? })
    }

    /// Its rules, with an easier clock in place of the world's.
    ///
    /// Ramps are only facings and moves where nothing has to wait, and where one leg meets the next only at a collect.
    pub fn rules_under(&self, clock: &Clock) -> Rules {
        let are_ramps_plain = clock.is_empty() && self.errands.instant.is_empty() && !self.rules.contains(Rules::LOCKS);
        (self.rules - Rules::CLOCK - Rules::RAMPS.when(are_ramps_plain)) | clock.rules()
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

    /// The ticks from the start until an item is released.
    pub fn ticks_to_release(&self, item: usize) -> u64 {
        self.space.release_of(item).saturating_sub(self.request.tick)
    }

    /// How long an act lasts in which the body stands still.
    #[inline]
    pub fn standing_ticks(&self, act: Act) -> u64 {
        match (act, act.as_shift().zip(self.space.parts.as_ref())) {
            (Act::Collect(item), _) => self.request.errands.items[usize::from(item)].dwell,
            (_, Some(((slot, _), parts))) => parts.slots[slot].kind.ticks,
            _ => 1,
        }
    }
}
