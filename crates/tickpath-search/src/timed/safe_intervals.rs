//! A* over a pose, the items held and a safe interval: a stretch of ticks in which the body can stay in that pose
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

use rustc_hash::FxHashSet;

use super::actions::{Actions, Stage};
use super::guides::Guide;
use super::nodes::{CameBy, Node, NodeId, Nodes};
use super::repeats::Phase;
use super::rim::Rim;
use super::rivals::{Recurrence, Rivals, Stay};
use super::schedule::{SafeStart, Schedule, Transit};
use super::tick::Tick;
use crate::budget::Lease;
use crate::engine::Engine;
use crate::request::answer::Found;
use crate::request::question::Job;
use crate::request::route::{Act, Route};
use crate::store::Queue;
use tickpath_model::grid::Cell;
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose};

const STATES_PER_CHECK: u64 = 1024;
/// A move that is put off this many times goes back into the queue, so that it cannot hold the search up for ever.
const MOST_TRIES: usize = 16;

/// How much of the search to do.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    /// It gives up after this many states.
    pub states: u64,
    /// It follows only this many sets of items of each size.
    pub sets: Option<usize>,
    /// It drops the states that hold more than this many items fewer than the foremost.
    pub lag: Option<usize>,
    /// Only plans faster than this are of interest.
    pub ceiling: u64,
    /// Whether this is the caller's own question, so that what it rules out raises the bound on the answer.
    pub is_whole: bool,
}

impl Pass {
    pub const FULL: Self = Self { states: u64::MAX, sets: None, lag: None, ceiling: NEVER, is_whole: true };
    /// For an easier or a narrower question.
    pub const ASIDE: Self = Self { is_whole: false, ..Self::FULL };
}

pub(crate) struct PassResult {
    /// A plan below the ceiling.
    pub found: Option<Found>,
    /// The pose in which that plan begins.
    pub from: Pose,
    /// No plan below the ceiling is faster. It is [`NEVER`] if there is none.
    pub bound: u64,
    /// The states that it took.
    pub states: u64,
}

/// A node in the queue. It is packed, because there may be millions.
#[derive(Clone, Copy)]
struct QueuedNode {
    node: NodeId,
    stage: Stage,
    at: [u16; 2],
    facing: u8,
    is_anchored: bool,
    /// The one move to try again. With none, the node is still to be expanded.
    retry: Option<u16>,
    /// The tick from which to try it, or else the node's tick when it was queued.
    tick: Tick,
}

impl QueuedNode {
    #[inline(always)]
    fn new(node: NodeId, pose: Pose, stage: Stage, tick: Tick) -> Self {
        let at = [pose.at.x as u16, pose.at.y as u16];
        Self { node, stage, at, facing: pose.facing as u8, is_anchored: false, retry: None, tick }
    }

    #[inline(always)]
    fn pose(&self) -> Pose {
        Pose { at: Cell::new(self.at[0].into(), self.at[1].into()), facing: self.facing.into() }
    }
}

pub(crate) struct IntervalSearch<'a, S> {
    job: Job<'a>,
    schedule: &'a mut S,
    guide: &'a mut dyn Guide,
    pass: Pass,
    start: Tick,
    actions: Actions<'a>,
    nodes: Nodes,
    rivals: Rivals,
    /// Keyed by the ticks since the start, plus the estimate.
    queue: Queue<QueuedNode>,
    /// For each number of items held, the stages that a narrow pass has followed.
    followed: Vec<FxHashSet<Stage>>,
    /// Whether it began on a rim, from which the calm moves have been made already.
    is_from_rim: bool,
    /// Whether it ends only in a pose that is safe from then on.
    must_stay: bool,
    /// The most items that any state so far has held.
    most_held: usize,
    /// The key of the first state that a narrow pass left out. It has ruled out only plans faster than that.
    first_skipped: u64,
    lease: Lease,
}

impl<'a, S: Schedule> IntervalSearch<'a, S> {
    pub fn new(job: Job<'a>, schedule: &'a mut S, guide: &'a mut dyn Guide, pass: Pass) -> Result<Self, Limit> {
        Self::from_starts(
            job,
            schedule,
            guide,
            pass,
            &[SafeStart { pose: job.request.start, tick: Tick(job.request.tick) }],
        )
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
            schedule,
            guide,
            pass,
            start: Tick(job.request.tick),
            actions: Actions::new(job)?,
            nodes: Nodes::default(),
            rivals: Rivals::default(),
            queue: Queue::default(),
            followed: vec![FxHashSet::default(); job.request.errands.items.len() + 1],
            is_from_rim: false,
            must_stay: false,
            most_held: 0,
            first_skipped: NEVER,
            lease: job.budget.lease(0)?,
        };
        let stage = search.actions.stage(job.request.held_at_start());
        for start in starts {
            let stay = search.stay(start.pose, stage, start.tick);
            search.offer(&stay, Node::start(stay.tick));
        }
        Ok(search)
    }

    /// Searches for the goal.
    pub fn run(mut self) -> Result<PassResult, Limit> {
        let goal = &self.job.request.goal;
        self.must_stay = self.job.request.stays;
        self.run_until(&mut |pose, _| goal.contains(pose))
    }

    /// Tells `is_end` of each pose that is reached with every required item, and of the ticks to it, until it says yes.
    pub fn run_until(mut self, is_end: &mut dyn FnMut(Pose, u64) -> bool) -> Result<PassResult, Limit> {
        let mut count = 0;
        loop {
            let Some((key, entry)) = self.queue.pop() else { return Ok(self.ending(None, NEVER, count)) };
            if count == self.pass.states {
                return Ok(self.ending(None, key, count));
            }
            if count % STATES_PER_CHECK == 0 || self.start + key > Tick::LAST {
                self.check_limits(key)?;
            }
            count += 1;
            let tick = self.nodes[entry.node].tick;
            let stay = Stay { is_anchored: entry.is_anchored, ..self.stay(entry.pose(), entry.stage, tick) };
            if let Some(motion) = entry.retry {
                let transit = Transit::new(self.actions.board, stay.pose, motion.into());
                self.try_move(entry.node, &stay, &transit.expect("the move has been tried before"), entry.tick);
                continue;
            }
            if tick != entry.tick || self.is_beaten(&stay) {
                continue;
            }
            let ticks = tick - self.start;
            let may_end = self.actions.is_done(stay.stage) && (stay.until >= Tick::NEVER || !self.must_stay);
            if may_end && is_end(stay.pose, ticks) {
                let (from, route) = self.route(entry.node, stay.pose);
                return Ok(PassResult { from, ..self.ending(Some(Found { ticks, route }), ticks, count) });
            }
            if self.follows(stay.stage) {
                self.expand(entry.node, &stay);
            } else {
                self.first_skipped = self.first_skipped.min(key);
            }
        }
    }

    /// `key` is the least in the queue.
    fn ending(&self, found: Option<Found>, key: u64, states: u64) -> PassResult {
        PassResult { found, from: self.job.request.start, bound: key.min(self.first_skipped), states }
    }

    fn check_limits(&mut self, key: u64) -> Result<(), Limit> {
        if self.pass.is_whole {
            self.job.budget.score.raise_bound(key.min(self.first_skipped));
        }
        let own = self.nodes.bytes() + self.rivals.bytes() + self.queue.bytes();
        self.lease.resize(own + self.actions.bytes() + self.schedule.bytes())?;
        self.guide.check_memory()?;
        self.job.budget.check()?;
        if self.start + key > Tick::LAST {
            return Err(Limit::Ticks);
        }
        if self.nodes.is_full() { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Whether this pass has room for a stage.
    #[inline(always)]
    fn follows(&mut self, stage: Stage) -> bool {
        let held = self.actions.count(stage);
        self.most_held = self.most_held.max(held);
        if self.pass.lag.is_some_and(|lag| held + lag < self.most_held) {
            return false;
        }
        let Some(most) = self.pass.sets else { return true };
        let followed = &mut self.followed[held];
        followed.contains(&stage) || (followed.len() < most && followed.insert(stage))
    }

    /// The stay that begins with an arrival in a pose that is safe then.
    #[inline(always)]
    fn stay(&mut self, pose: Pose, stage: Stage, tick: Tick) -> Stay {
        Stay { pose, stage, tick, until: self.schedule.safe_until(pose, tick), is_anchored: false }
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
        if self.schedule.is_calm(stay.pose) {
            return false;
        }
        let rhythm = self.rhythm(stay);
        self.rivals.is_beaten(stay, rhythm)
    }

    /// The key of an arrival, unless it cannot lead to a plan below the ceiling.
    #[inline(always)]
    fn key(&mut self, pose: Pose, stage: Stage, tick: Tick) -> Option<u64> {
        let ticks = tick - self.start;
        let key = ticks + self.guide.estimate(pose, self.actions.held(stage), ticks);
        (key < self.pass.ceiling).then_some(key)
    }

    /// Queues an arrival, unless one that is as good is known.
    fn offer(&mut self, stay: &Stay, node: Node) {
        if self.schedule.is_calm(stay.pose) {
            return self.offer_calm(stay.pose, stay.stage, node);
        }
        let Some(key) = self.key(stay.pose, stay.stage, stay.tick) else { return };
        let rhythm = self.rhythm(stay);
        if self.rivals.admit(stay, rhythm) {
            let slot = self.nodes.new_slot();
            self.nodes[slot] = node;
            self.queue.push(
                key,
                QueuedNode { is_anchored: stay.is_anchored, ..QueuedNode::new(slot, stay.pose, stay.stage, stay.tick) },
            );
        }
    }

    #[inline(always)]
    fn offer_calm(&mut self, pose: Pose, stage: Stage, node: Node) {
        let slot = self.nodes.slot_of(pose, stage);
        if node.tick < self.nodes[slot].tick
            && let Some(key) = self.key(pose, stage, node.tick)
        {
            self.nodes[slot] = node;
            self.queue.push(key, QueuedNode::new(slot, pose, stage, node.tick));
        }
    }

    /// Offers the stay that follows from an act that begins at `begins`.
    fn follow(&mut self, before: &Stay, begins: Tick, mut after: Stay, node: Node) {
        if let Phase::Lull(lull) = self.rhythm(&after).phase {
            let can_be_delayed = before.is_anchored || self.schedule.period(before.pose).is_none();
            after.is_anchored = can_be_delayed && begins >= lull.begins;
        }
        self.offer(&after, node);
    }

    #[inline(always)]
    fn expand(&mut self, parent: NodeId, stay: &Stay) {
        if stay.is_anchored {
            self.copy_past_the_lull(parent, stay);
        }
        for collect in self.actions.collects(stay.stage, stay.pose) {
            let tick = stay.tick + collect.dwell;
            if tick <= stay.until {
                let after = Stay { stage: collect.leads_to, tick, is_anchored: false, ..*stay };
                self.follow(stay, stay.tick, after, Node { tick, parent, came: CameBy::Collect(collect.item as u16) });
            }
        }
        let was_flooded = self.is_from_rim && matches!(self.nodes[parent].came, CameBy::Start);
        for motion in self.job.space.gait.leaving[stay.pose.facing].clone() {
            let Some(transit) = self.actions.transit(stay.pose, motion, stay.stage) else { continue };
            if !self.schedule.is_calm_move(&transit) {
                self.try_move(parent, stay, &transit, stay.tick);
            } else if !was_flooded {
                self.make_calm_move(parent, stay, &transit);
            }
        }
    }

    fn copy_past_the_lull(&mut self, parent: NodeId, stay: &Stay) {
        let Phase::Lull(lull) = self.rhythm(stay).phase else { return };
        for delay in lull.delays(stay.tick) {
            let copy = Stay { tick: stay.tick + delay, until: stay.until + delay, is_anchored: false, ..*stay };
            self.offer(&copy, Node { tick: copy.tick, parent, came: CameBy::Delay });
        }
    }

    /// The usual case: nothing but doors can put the move off, and its new pose has one safe interval.
    #[inline(always)]
    fn make_calm_move(&mut self, parent: NodeId, stay: &Stay, transit: &Transit) {
        let begins = transit.after_doors(stay.tick);
        if transit.leaves_in_time(begins, stay.until) {
            let tick = begins + transit.ticks;
            let stage = self.actions.on_arrival(stay.stage, transit.to);
            self.offer_calm(transit.to, stage, Node { tick, parent, came: CameBy::Move(transit.motion as u16) });
        }
    }

    /// Makes a move at its first chance from `begins` on, and queues it again for the next safe interval at its end.
    fn try_move(&mut self, parent: NodeId, stay: &Stay, transit: &Transit, mut begins: Tick) {
        let stage = self.actions.on_arrival(stay.stage, transit.to);
        // Only on a haven can the body wait so long that its tries begin to repeat.
        let is_on_haven = self.schedule.period(stay.pose).is_none();
        let period = is_on_haven.then(|| self.schedule.period_of_move(transit));
        let mut tries_left = MOST_TRIES;
        loop {
            if let Some(period) = period.filter(|_| begins > stay.tick) {
                begins = self.schedule.repeats().next_useful(begins, stay.tick, period);
            }
            if !transit.leaves_in_time(begins, stay.until) {
                return;
            }
            if tries_left == 0 {
                break;
            }
            let later = self.schedule.postponed(transit, begins);
            if later > begins {
                begins = later;
                tries_left -= 1;
                continue;
            }
            let after = self.stay(transit.to, stage, begins + transit.ticks);
            let node = Node { tick: after.tick, parent, came: CameBy::Move(transit.motion as u16) };
            self.follow(stay, begins, after, node);
            begins = Transit::next_chance(after.until);
            tries_left = 0;
        }
        if let Some(key) = self.key(transit.to, stage, begins + transit.ticks) {
            let retry = Some(transit.motion as u16);
            self.queue.push(
                key,
                QueuedNode {
                    retry,
                    is_anchored: stay.is_anchored,
                    ..QueuedNode::new(parent, stay.pose, stay.stage, begins)
                },
            );
        }
    }

    /// Walks back from a node to its start, which it returns too.
    fn route(&mut self, end: NodeId, mut pose: Pose) -> (Pose, Route) {
        let board = self.actions.board;
        let mut backwards = Vec::new();
        let mut node = self.nodes[end];
        // The acts between a copy and the haven before it all happen so much later.
        let mut delay = 0;
        loop {
            let parent = self.nodes[node.parent];
            let ends = node.tick + delay;
            match node.came {
                CameBy::Start => return (pose, backwards.into_iter().rev().collect()),
                CameBy::Delay => delay += node.tick - parent.tick,
                CameBy::Collect(item) => {
                    let dwell = self.job.request.errands.items[usize::from(item)].dwell;
                    backwards.push((Act::Collect(item), (ends - dwell).0));
                }
                CameBy::Move(motion) => {
                    backwards.push((Act::Move(motion), (ends - board.duration(motion.into(), pose)).0));
                    pose = board.before(pose, motion.into());
                }
            }
            if self.schedule.period(pose).is_none() {
                delay = 0;
            }
            node = parent;
        }
    }
}
