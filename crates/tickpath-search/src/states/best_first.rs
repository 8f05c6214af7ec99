//! A* over the states in which the body is free. An act and the moves that it forces are one arc.
//!
//! Under a clock, a node is a state with a stretch of ticks for which the body can stay in it. Only the earliest arrival
//! in each stretch counts. An act that reaches one stretch is queued again, for the next.

use rustc_hash::FxHashMap;

use super::game::{Game, GameAct, GameState, Transition};
use super::timing::RunTiming;
use super::walks::{self, Walks};
use crate::budget::{Allowance, Budget, bytes_of, bytes_of_map};
use crate::engine::Engine;
use crate::store::Queue;
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, NEVER, Rules};

/// What a search is for.
pub(super) trait Quest {
    /// If a state on plain floor only matters at the goal, walks take over: once the search has gone through the map
    /// once for every so many places where they can begin.
    fn walk_sources_per_pass(&self) -> Option<usize> {
        None
    }

    /// A lower bound on the ticks that are left, or `None` if the state leads nowhere.
    fn estimate(&mut self, _: &Game<'_>, _: GameState) -> Option<u64> {
        Some(0)
    }

    /// A chance to improve the estimate.
    fn sharpen(&mut self, _: &Game<'_>, _: &Budget<'_>) -> Result<(), Limit> {
        Ok(())
    }

    /// Whether the search ends at a node. Nodes come in the order of their bounds.
    fn ends_at(&mut self, game: &Game<'_>, node: &StateNode) -> bool;

    /// Whether to go only as far as the first of some steps. `end` is where they lead, if anywhere.
    fn cuts_short(&mut self, _: &mut Game<'_>, _steps: &[Transition], _end: Option<GameState>) -> Result<bool, Limit> {
        Ok(false)
    }
}

type NodeId = u32;

#[derive(Clone, Copy)]
enum By {
    Start,
    Act(GameAct),
    /// Without the moves that it forces.
    ActAlone(GameAct),
    Walk(u32),
}

#[derive(Clone, Copy)]
pub(super) struct StateNode {
    pub state: GameState,
    pub tick: u64,
    /// The last tick until which the body can stay.
    pub until: u64,
    parent: NodeId,
    by: By,
}

impl StateNode {
    /// For a node of the same state and stretch, or of one that is whole periods away.
    fn dominates(&self, other: &Self) -> bool {
        self.tick <= other.tick && self.until - self.tick >= other.until - other.tick
    }
}

enum QueuedState {
    Node(NodeId),
    /// An act that is to be tried again, from a tick on.
    Again(NodeId, GameAct, u64),
}

/// Steps, each with the tick at which it begins.
pub(super) type Playthrough = Vec<(Transition, u64)>;

pub(super) struct StateSearch<'a, 'b, Q> {
    game: &'b mut Game<'a>,
    quest: &'b mut Q,
    timing: Option<RunTiming<'b>>,
    walks: Option<Walks<'b>>,
    nodes: Vec<StateNode>,
    /// The best node of each state and stretch.
    best: FxHashMap<(GameState, u64), NodeId>,
    queue: Queue<QueuedState>,
    steps: Vec<Transition>,
    is_past_last_tick: bool,
    budget: &'b Budget<'b>,
}

impl<'a, 'b, Q: Quest> StateSearch<'a, 'b, Q> {
    pub fn new(
        game: &'b mut Game<'a>,
        clock: &'b Clock,
        quest: &'b mut Q,
        budget: &'b Budget<'b>,
    ) -> Result<Self, Limit> {
        Ok(Self {
            timing: RunTiming::new(game.graph, clock, budget)?,
            game,
            quest,
            walks: None,
            nodes: Vec::new(),
            best: FxHashMap::default(),
            queue: Queue::default(),
            steps: Vec::new(),
            is_past_last_tick: false,
            budget,
        })
    }

    /// The way to the first node at which the quest ends. It raises the budget's bound as it goes.
    pub fn run(mut self) -> Result<Option<Playthrough>, Limit> {
        self.begin()?;
        let walks_begin_at = self.nodes_before_walks();
        let mut allowance = Allowance::new(self.budget);
        let mut acts = Vec::new();
        while let Some((bound, entry)) = self.queue.pop() {
            allowance.step(|| {
                self.budget.score.raise_bound(bound);
                bytes_of(&self.nodes) + bytes_of_map(&self.best) + self.queue.bytes()
            })?;
            if self.nodes.len() > NodeId::MAX as usize / 2 {
                return Err(Limit::Memory);
            }
            let id = match entry {
                QueuedState::Node(id) => id,
                QueuedState::Again(id, act, from) => {
                    self.try_act(id, act, from)?;
                    continue;
                }
            };
            let node = self.nodes[id as usize];
            let best = self.best[&self.key(&node)];
            if best != id && self.nodes[best as usize].dominates(&node) {
                continue;
            }
            self.quest.sharpen(self.game, self.budget)?;
            // The estimate may have risen since the node was queued.
            let Some(left) = self.quest.estimate(self.game, node.state) else { continue };
            if node.tick + left - self.game.world.start_tick > bound {
                self.queue.push(node.tick + left - self.game.world.start_tick, QueuedState::Node(id));
                continue;
            }
            if self.quest.ends_at(self.game, &node) {
                return self.trail(id).map(Some);
            }
            if self.walks.is_none() && self.nodes.len() >= walks_begin_at {
                self.walks = Some(Walks::new(self.game.graph, self.budget));
            }
            if self.is_source_of_walks(&node) {
                self.walk_on(id)?;
                acts.clear();
                self.game.add_collects(node.state, &mut acts);
            } else {
                self.game.list_acts(node.state, &mut acts);
            }
            acts.iter().try_for_each(|&act| self.try_act(id, act, node.tick))?;
        }
        if self.is_past_last_tick { Err(Limit::Ticks) } else { Ok(None) }
    }

    fn begin(&mut self) -> Result<(), Limit> {
        let tick = self.game.world.start_tick;
        let end = self.game.play(self.game.start, None, &mut self.steps)?;
        let is_in_time = self.timing.as_mut().is_none_or(|timing| timing.postponed(&self.steps, tick) == tick);
        if let Some(state) = end.filter(|_| is_in_time) {
            self.quest.cuts_short(self.game, &self.steps, end)?;
            self.reach(state, tick + duration(&self.steps), 0, By::Start);
        }
        Ok(())
    }

    fn nodes_before_walks(&self) -> usize {
        let graph = self.game.graph;
        let Some(sources_per_pass) = self.quest.walk_sources_per_pass() else { return usize::MAX };
        // This search may have been given an empty clock in place of the world's.
        let is_valid = self.timing.is_none() && walks::TAKES.contains(graph.world.rules() - Rules::CLOCK);
        if !is_valid || !Engine::Walks.is_on() {
            return usize::MAX;
        }
        if Engine::Walks.is_forced() {
            Engine::Walks.note_run();
            return 0;
        }
        graph.spots.len().saturating_mul(1 + Walks::count_of_sources(graph) / sources_per_pass)
    }

    /// Any other node is left to go on by single moves, or each spot of the map would need its own flood.
    fn is_source_of_walks(&self, node: &StateNode) -> bool {
        let has_changed_the_level = node.state.setting != self.nodes[node.parent as usize].state.setting;
        self.walks.is_some() && (has_changed_the_level || matches!(node.by, By::Walk(_) | By::Start))
    }

    fn walk_on(&mut self, id: NodeId) -> Result<(), Limit> {
        let StateNode { state, tick, .. } = self.nodes[id as usize];
        let Some(mut walks) = self.walks.take() else { return Ok(()) };
        for number in walks.from(state.spot)? {
            let walk = walks.all[number];
            let from = self.game.settled(GameState { spot: walk.to, ..state });
            if let Some(end) = self.game.play(from, walk.then.map(GameAct::Move), &mut self.steps)? {
                self.reach(end, tick + walk.ticks + duration(&self.steps), id, By::Walk(number as u32));
            }
        }
        self.walks = Some(walks);
        Ok(())
    }

    fn try_act(&mut self, id: NodeId, act: GameAct, earliest: u64) -> Result<(), Limit> {
        let node = self.nodes[id as usize];
        let mut end = self.game.play(node.state, Some(act), &mut self.steps)?;
        let mut by = By::Act(act);
        if !self.steps.is_empty() && self.quest.cuts_short(self.game, &self.steps, end)? {
            self.steps.truncate(1);
            end = Some(self.steps[0].to);
            by = By::ActAlone(act);
        }
        let Some(end) = end else { return Ok(()) };
        let ticks = duration(&self.steps);
        let Some(timing) = &mut self.timing else {
            self.reach(end, earliest + ticks, id, by);
            return Ok(());
        };

        // After a whole period of waiting, all is as it was.
        let latest = node.until.min(node.tick.max(timing.settles).saturating_add(timing.period - 1));
        let Some(begins) = timing.departure(&self.steps, earliest, latest)? else { return Ok(()) };
        let Some((until, left)) = self.reach(end, begins + ticks, id, by) else { return Ok(()) };
        // The last step may begin on the first tick at which its new pose is closed.
        let last_step_begins = ticks - self.steps[self.steps.len() - 1].ticks;
        let again = until + 1 - last_step_begins;
        if until < NEVER && again <= latest {
            self.queue.push(again + ticks + left - self.game.world.start_tick, QueuedState::Again(id, act, again));
        }
        Ok(())
    }

    /// Adds a node unless a better one is known. If it leads anywhere, this gives its `until` and its estimate.
    #[inline]
    fn reach(&mut self, state: GameState, tick: u64, parent: NodeId, by: By) -> Option<(u64, u64)> {
        let left = self.quest.estimate(self.game, state)?;
        if tick.saturating_add(left) > LAST_TICK {
            self.is_past_last_tick = true;
            return None;
        }
        let until = self.timing.as_mut().map_or(NEVER, |timing| timing.safe_until(state.spot, tick));
        let node = StateNode { state, tick, until, parent, by };
        let id = self.nodes.len() as NodeId;
        let key = self.key(&node);
        let best = self.best.entry(key).or_insert(id);
        if let Some(known) = self.nodes.get(*best as usize) {
            if known.dominates(&node) {
                return Some((until, left));
            }
            if until - tick >= known.until - known.tick {
                *best = id;
            }
        }
        self.nodes.push(node);
        self.queue.push(tick + left - self.game.world.start_tick, QueuedState::Node(id));
        Some((until, left))
    }

    /// Once the clock only repeats, stretches that are whole periods apart count as one.
    #[inline]
    fn key(&self, node: &StateNode) -> (GameState, u64) {
        match &self.timing {
            Some(timing) if node.until < NEVER && node.tick >= timing.settles => {
                (node.state, NEVER + 1 + node.until % timing.period)
            }
            _ => (node.state, node.until),
        }
    }

    fn trail(&mut self, last: NodeId) -> Result<Playthrough, Limit> {
        let mut backwards = Vec::new();
        let mut node = self.nodes[last as usize];
        loop {
            let parent = self.nodes[node.parent as usize];
            let mut tick = node.tick;
            for step in self.steps_of(parent.state, node.by)?.into_iter().rev() {
                tick -= step.ticks;
                backwards.push((step, tick));
            }
            if matches!(node.by, By::Start) {
                backwards.reverse();
                return Ok(backwards);
            }
            node = parent;
        }
    }

    fn steps_of(&mut self, mut from: GameState, by: By) -> Result<Vec<Transition>, Limit> {
        let mut walked = Vec::new();
        let act = match (by, &mut self.walks) {
            (By::Act(act) | By::ActAlone(act), _) => Some(act),
            (By::Walk(number), Some(walks)) => {
                let walk = walks.all[number as usize];
                for link in walks.links(from.spot, walk.to)? {
                    let step = self.game.step(from, GameAct::Move(link)).expect("a plain link is always legal");
                    walked.push(step);
                    from = step.to;
                }
                walk.then.map(GameAct::Move)
            }
            _ => {
                from = self.game.start;
                None
            }
        };
        self.game.play(from, act, &mut self.steps)?;
        let count = if matches!(by, By::ActAlone(_)) { 1 } else { self.steps.len() };
        walked.extend(&self.steps[..count]);
        Ok(walked)
    }
}

#[inline]
fn duration(steps: &[Transition]) -> u64 {
    steps.iter().fold(0, |ticks, step| NEVER.min(ticks + step.ticks))
}
