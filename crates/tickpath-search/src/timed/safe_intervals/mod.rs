//! A* over a pose, a stage and a safe interval: a stretch of ticks in which the body can stay in that pose
//! (Phillips and Likhachev). Within one, the earliest arrival is the best, so a wait of any length is one state.
//!
//! ```text
//!     tick       0 1 2 3 4 5 6 7 8 9
//!     here       @ . . . . . . # . .      the body can stay until 6
//!     next door  . a # # b . . . . .      so a move of one tick has two outcomes, a and b
//! ```
//!
//! A move is made at its first chance, and goes back into the queue for the next interval of its new pose. There is no
//! horizon: `rivals.rs` drops arrivals that only repeat earlier ones, and `repeats.rs` skips long lulls. So the states
//! run out, and that proves a level unreachable.
//!
//! An act and the moves that it forces are one arc. This is the search of last resort for any level, and an agent's
//! search among the others of its fleet.

mod arcs;
mod frontier;
mod pass;
mod retrace;
mod rolling;

use rustc_hash::FxHashSet;

use super::actions::{Actions, Stage, Transition};
use super::guides::Guide;
use super::nodes::{CameBy, Node, NodeId, Nodes, Packed};
use super::repeats::Phase;
use super::rim::Rim;
use super::rivals::{Recurrence, Rivals, Stay};
use super::schedule::{SafeStart, Schedule};
use super::strolls::{Stroll, Strolls};
use super::tick::Tick;
use super::walks::Walks;
use crate::budget::{Lease, Limit};
use crate::engine::Engine;
use crate::request::{Act, Found, Job};
use frontier::{Frontier, QueuedNode};
pub(crate) use pass::{Pass, PassResult, hastened};
use rolling::Windows;
use tickpath_model::world::{Gait, NEVER, Pose, Way};

const STATES_PER_CHECK: u64 = 1024;
/// Among many pieces, far fewer states than that fill so many slots.
const SLOTS_PER_CHECK: usize = 1 << 17;

pub(crate) struct IntervalSearch<'a, S> {
    job: Job<'a>,
    gait: &'a Gait,
    /// Whether the body has ramps, and anything can hold it up.
    is_run_at_risk: bool,
    pub schedule: &'a mut S,
    guide: &'a mut dyn Guide,
    pass: Pass,
    starts: Vec<SafeStart>,
    pub actions: Actions<'a>,
    nodes: Nodes,
    rivals: Rivals,
    windows: Windows,
    frontier: Frontier,
    /// With either of these, it makes no quiet move one at a time.
    walks: Option<Walks<'a>>,
    strolls: Option<Box<dyn Strolls + 'a>>,
    /// Whether it began on a rim, from which the calm moves have been made already.
    is_from_rim: bool,
    /// The act that is being tried and the moves that it forces. It is kept only to spare an allocation, as are the next two.
    run: Vec<Transition>,
    acts: Vec<Act>,
    stands: Vec<Stroll>,
    /// For each number of items held, the sets that a narrow pass has followed.
    followed: Vec<FxHashSet<u32>>,
    /// The most items that any state so far has held.
    most_held: usize,
    /// The states so far, and the key of the last.
    pub states: u64,
    key: u64,
    /// The key of the first state that a narrow pass left out. It has ruled out only plans faster than that.
    first_skipped: u64,
    slots_at_last_check: usize,
    lease: Lease,
}

impl<'a, S: Schedule> IntervalSearch<'a, S> {
    pub fn new(job: Job<'a>, schedule: &'a mut S, guide: &'a mut dyn Guide, pass: Pass) -> Result<Self, Limit> {
        let start = SafeStart { pose: job.request.start, tick: Tick(job.request.tick) };
        Self::from_starts(job, schedule, guide, pass, &[start])
    }

    /// It finds only plans that touch danger, and leaves out their way to the rim.
    pub fn from_rim(
        job: Job<'a>,
        schedule: &'a mut S,
        guide: &'a mut dyn Guide,
        pass: Pass,
        rim: &Rim,
    ) -> Result<Self, Limit> {
        Ok(Self { is_from_rim: true, ..Self::from_starts(job, schedule, guide, pass, &rim.starts)? })
    }

    /// Its ticks still count from the request's own start, and it holds what that start holds.
    pub(super) fn from_starts(
        job: Job<'a>,
        schedule: &'a mut S,
        guide: &'a mut dyn Guide,
        pass: Pass,
        starts: &[SafeStart],
    ) -> Result<Self, Limit> {
        Engine::Intervals.note_run();
        let mut search = Self {
            job,
            gait: &job.space.gait,
            is_run_at_risk: job.space.gait.has_ramps && !schedule.is_idle(),
            schedule,
            guide,
            pass,
            starts: starts.to_vec(),
            actions: Actions::new(job)?,
            nodes: Nodes::new(job.request.rules),
            rivals: Rivals::default(),
            windows: Windows::default(),
            frontier: Frontier::new(&pass, job.space.gait.has_ramps),
            walks: None,
            strolls: None,
            is_from_rim: false,
            run: Vec::new(),
            acts: Vec::new(),
            stands: Vec::new(),
            followed: vec![FxHashSet::default(); job.request.errands.items.len() + 1],
            most_held: 0,
            states: 0,
            key: 0,
            first_skipped: if pass.haste > 0 { 0 } else { NEVER },
            slots_at_last_check: 0,
            lease: job.budget.empty_lease(),
        };
        (0..starts.len()).try_for_each(|place| search.begin(place))?;
        Ok(search)
    }

    pub fn with_walks(self, walks: Option<Walks<'a>>) -> Self {
        Self { walks, ..self }
    }

    /// For a search that has only its start.
    pub fn with_strolls(mut self, strolls: Option<Box<dyn Strolls + 'a>>) -> Self {
        strolls.iter().for_each(|_| self.nodes.keep_no_later_pages());
        Self { strolls, ..self }
    }

    /// Searches for the goal.
    pub fn run(self) -> Result<PassResult, Limit> {
        let request = self.job.request;
        self.run_to(|stay| (stay.until >= Tick::NEVER || !request.stays) && request.goal.contains(stay.pose))
    }

    /// Tells `is_end` of each pose that is reached with all the work done, and of the ticks to it, until it says yes.
    pub fn run_until(self, is_end: &mut dyn FnMut(Pose, u64) -> bool) -> Result<PassResult, Limit> {
        let start = Tick(self.job.request.tick);
        self.run_to(|stay| is_end(stay.pose, stay.tick - start))
    }

    fn run_to(mut self, mut is_end: impl FnMut(&Stay) -> bool) -> Result<PassResult, Limit> {
        let mut end = None;
        while let Some((node, stay)) = self.next_stay()? {
            if self.actions.stages.is_done(stay.stage) && is_end(&stay) {
                self.key = self.ticks_at(stay.tick);
                end = Some(node);
                break;
            }
            self.expand(node, &stay)?;
        }
        let (from, route) = end.map(|node| self.route(node)).transpose()?.unzip();
        Ok(PassResult {
            found: route.map(|route| Found { ticks: self.key, route }),
            from: from.unwrap_or(self.job.request.start),
            bound: self.key.min(self.first_skipped),
            states: self.states,
        })
    }

    /// The stay that is to be expanded next, unless the states or the pass have run out.
    #[inline(always)]
    pub fn next_stay(&mut self) -> Result<Option<(NodeId, Stay)>, Limit> {
        while let Some((key, entry)) = self.frontier.pop() {
            self.key = key;
            if self.states == self.pass.states {
                return Ok(None);
            }
            let has_grown = self.nodes.slots() > self.slots_at_last_check + SLOTS_PER_CHECK;
            if self.states.is_multiple_of(STATES_PER_CHECK) || has_grown || self.job.request.tick + key > Tick::LAST.0 {
                self.check_limits()?;
            }
            self.states += 1;
            let tick = self.nodes[entry.node].tick;
            let is_replaced = entry.retry.is_none() && tick != entry.tick;
            if is_replaced {
                continue;
            }
            let stay = entry.stay(tick);
            match entry.retry {
                Some(act) => self.try_act(entry.node, &stay, act, entry.tick)?,
                None if self.is_beaten(&stay) => {}
                None => return Ok(Some((entry.node, stay))),
            }
        }
        self.key = NEVER;
        Ok(None)
    }

    fn check_limits(&mut self) -> Result<(), Limit> {
        self.slots_at_last_check = self.nodes.slots();
        if self.pass.is_whole {
            self.job.budget.score.raise_bound(self.key.min(self.first_skipped));
        }
        let own = self.nodes.bytes() + self.rivals.bytes() + self.windows.bytes() + self.frontier.bytes();
        let of_aids = self.walks.as_ref().map_or(0, Walks::bytes) + self.strolls.as_ref().map_or(0, |own| own.bytes());
        self.lease.resize(own + self.actions.bytes() + self.schedule.bytes() + of_aids)?;
        self.guide.check_memory()?;
        self.job.budget.check()?;
        self.job.request.check_ticks(self.key)?;
        // Between two looks at the limits a search adds far fewer stages than half.
        let has_too_many_stages = self.actions.stages.count() as u64 > Packed::MOST_STAGES / 2;
        if self.nodes.is_full() || has_too_many_stages { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Whether this pass has room for a stage.
    #[inline(always)]
    fn follows(&mut self, stage: Stage) -> bool {
        let stages = &self.actions.stages;
        if !self.pass.may_push && !stages.has_first_things(stage) {
            return false;
        }
        if self.pass.lag.is_none() && self.pass.sets.is_none() {
            return true;
        }
        let (set, count) = (stages.setting(stage).held(), stages.held_in(stage).len());
        self.most_held = self.most_held.max(count);
        if self.pass.lag.is_some_and(|lag| count + lag < self.most_held) {
            return false;
        }
        let Some(most) = self.pass.sets else { return true };
        let followed = &mut self.followed[count];
        followed.contains(&set) || (followed.len() < most && followed.insert(set))
    }

    /// The ticks since the start.
    #[inline(always)]
    fn ticks_at(&self, tick: Tick) -> u64 {
        tick.0 - self.job.request.tick
    }

    /// The stay that begins with an arrival in a pose that is safe then, or that comes after the last tick.
    #[inline(always)]
    fn stay(&mut self, pose: Pose, stage: Stage, tick: Tick) -> Stay {
        let until = if tick > Tick::LAST { Tick::NEVER } else { self.schedule.safe_until(pose, tick) };
        Stay { pose, stage, tick, until, is_anchored: false, halted: None }
    }

    /// The way of the run that ends with a node's arrival.
    #[inline(always)]
    fn halted_at(&self, node: &Node) -> Option<Way> {
        let CameBy::Act(Act::Move(motion)) = node.came else { return None };
        if self.gait.has_ramps { self.gait.halted_by(motion.into()) } else { None }
    }

    #[inline(always)]
    fn rhythm(&mut self, stay: &Stay) -> Recurrence {
        match self.schedule.period(stay.pose) {
            Some(period) => Recurrence { phase: self.schedule.repeats().phase(stay.tick, period), period },
            None => Recurrence { phase: Phase::Unique, period: 1 },
        }
    }

    #[inline(always)]
    fn is_beaten(&mut self, stay: &Stay) -> bool {
        if self.schedule.is_calm(stay.pose) || self.gait.is_rolling(stay.pose.facing) {
            return false;
        }
        let rhythm = self.rhythm(stay);
        self.rivals.is_beaten(stay, rhythm)
    }

    /// The estimate of an arrival, unless it cannot lead to a plan below the ceiling.
    #[inline(always)]
    fn estimate(&mut self, pose: Pose, stage: Stage, tick: Tick) -> Option<u64> {
        let ticks = self.ticks_at(tick);
        let left = self.guide.estimate(pose, stage, &self.actions.stages, ticks);
        (ticks + left < self.pass.ceiling).then_some(left)
    }

    /// Queues an arrival, unless one that is as good is known. `left` is its estimate, if that is at hand.
    #[inline(always)]
    fn offer(&mut self, stay: &Stay, node: Node, left: Option<u64>) {
        if self.schedule.is_calm(stay.pose) && stay.until >= Tick::NEVER {
            return self.offer_calm(stay.pose, stay.stage, node);
        }
        let Some(left) = left.or_else(|| self.estimate(stay.pose, stay.stage, stay.tick)) else { return };
        if self.gait.is_rolling(stay.pose.facing) {
            return self.offer_window(stay, node, left);
        }
        let rhythm = self.rhythm(stay);
        if self.rivals.admit(stay, rhythm) {
            let slot = self.nodes.new_slot();
            self.queue(slot, stay, node, left);
        }
    }

    /// Queues as much of a window as is new.
    fn offer_window(&mut self, stay: &Stay, node: Node, left: u64) {
        if self.schedule.is_calm(stay.pose) {
            let endless = self.nodes.slot_of(stay.pose, stay.stage);
            if self.nodes[endless].tick <= stay.tick {
                return;
            }
        }
        let period = self.schedule.whole_period();
        let rhythm = Recurrence { phase: self.schedule.repeats().phase(stay.tick, period), period };
        let is_in_time = |&tick: &Tick| tick.0 - self.job.request.tick + left < self.pass.ceiling;
        if let Some(tick) = self.windows.admit(stay, rhythm).filter(is_in_time) {
            let slot = self.nodes.new_slot();
            self.queue(slot, &Stay { tick, ..*stay }, Node { tick, ..node }, left);
        }
    }

    #[inline(always)]
    fn offer_calm(&mut self, pose: Pose, stage: Stage, node: Node) {
        let slot = self.nodes.slot_of(pose, stage);
        let known = self.nodes[slot];
        // One that has just halted is no match for another of the same tick that can go on its way.
        let is_freer = || self.halted_at(&known).is_some_and(|way| Some(way) != self.halted_at(&node));
        let is_a_tie = self.is_run_at_risk && node.tick == known.tick && is_freer();
        if (node.tick < known.tick || is_a_tie)
            && let Some(left) = self.estimate(pose, stage, node.tick)
        {
            let slot = if is_a_tie { self.nodes.new_slot() } else { slot };
            let halted = self.halted_at(&node);
            let stay = &Stay { pose, stage, tick: node.tick, until: Tick::NEVER, is_anchored: false, halted };
            self.queue(slot, stay, node, left);
        }
    }

    #[inline(always)]
    fn queue(&mut self, slot: NodeId, stay: &Stay, node: Node, left: u64) {
        self.nodes[slot] = node;
        self.frontier.push(self.ticks_at(stay.tick), left, QueuedNode::new(slot, stay));
    }
}
