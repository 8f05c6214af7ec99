//! Turns a crowd's beats into paths. Agents pass over each cell in the crowd's order, each as early as it can.

use std::sync::Arc;

use super::graph::{CrowdGraph, Vertex, calls};
use crate::fleet::agent::PreparedAgent;
use crate::fleet::path::{Path, PathAct, PathStep};
use crate::fleet::roads::{CellId, Clocks};
use crate::space::PoseId;
use crate::timed::ClockSchedule;

/// `placings` has each agent's vertex at each beat. It fails if the graph has left out something that matters.
pub(super) fn paths<'a>(
    graph: &CrowdGraph<'a>,
    placings: &[&[Vertex]],
    clocks: &mut Clocks<'a>,
) -> Option<Vec<Arc<Path>>> {
    let problem = graph.problem;
    if problem.is_classic {
        return Some(problem.agents.iter().map(|agent| at_a_tick_a_beat(agent, placings)).collect());
    }
    let new_actor = |agent| Actor::new(agent, problem.tuning.longest_wait);
    let mut actors: Vec<Actor<'_>> = problem.agents.iter().map(new_actor).collect();
    let mut free_from = vec![0; problem.cell_count];
    let mut is_taken = vec![false; problem.cell_count];
    actors.iter().for_each(|actor| is_taken[actor.cell() as usize] = true);
    for placing in placings {
        let mut movers: Vec<usize> =
            (0..actors.len()).filter(|&agent| actors[agent].cell() != placing[agent]).collect();
        // The head of a queue goes first.
        while let Some(place) = movers.iter().rposition(|&agent| !is_taken[placing[agent] as usize]) {
            let agent = movers.swap_remove(place);
            let (from, to) = (actors[agent].cell() as usize, placing[agent] as usize);
            actors[agent].step_to(placing[agent], free_from[to], clocks.of(problem.agents[agent].roads).ok()?)?;
            free_from[from] = actors[agent].last().ends + problem.gap;
            (is_taken[from], is_taken[to]) = (false, true);
        }
        if !movers.is_empty() {
            return None;
        }
        actors.iter_mut().try_for_each(|actor| actor.call_here(clocks.of(actor.agent.roads).ok()?))?;
    }
    actors.iter_mut().map(|actor| actor.finish(clocks.of(actor.agent.roads).ok()?)).collect()
}

fn at_a_tick_a_beat(agent: &PreparedAgent<'_>, placings: &[&[Vertex]]) -> Arc<Path> {
    let mut steps: Vec<PathStep> = Vec::new();
    for (tick, pair) in (0..).zip(placings.windows(2)) {
        let (from, to) = (pair[0][agent.number], pair[1][agent.number]);
        if from != to {
            let waiting = PathStep { pose: from, ends: tick, ..agent.standing() };
            steps.extend(first_step(agent, waiting, |step| step.pose == to));
        }
    }
    agent.path(steps)
}

/// The quickest of the wanted steps that can follow one.
fn first_step(agent: &PreparedAgent<'_>, last: PathStep, is_wanted: impl Fn(&PathStep) -> bool) -> Option<PathStep> {
    let mut best: Option<PathStep> = None;
    agent.each_step(last.pose, last.stage, last.ends, |step| {
        if is_wanted(&step) && best.is_none_or(|best| step.ends < best.ends) {
            best = Some(step);
        }
    });
    best
}

struct Actor<'a> {
    agent: &'a PreparedAgent<'a>,
    /// The first stands for the start.
    steps: Vec<PathStep>,
    /// Those that are still to make, the next one last. The first is its goal.
    calls: Vec<PathStep>,
    /// The most ticks by which a step is put off for the clock.
    longest_wait: u64,
}

impl<'a> Actor<'a> {
    fn new(agent: &'a PreparedAgent<'a>, longest_wait: u64) -> Self {
        Self { agent, longest_wait, steps: vec![agent.standing()], calls: calls(agent).into_iter().rev().collect() }
    }

    fn last(&self) -> PathStep {
        self.steps[self.steps.len() - 1]
    }

    fn cell(&self) -> CellId {
        self.agent.roads.first_covered(self.last().pose)
    }

    /// The quickest move from a pose that ends as wanted, and touches no third cell.
    fn move_from(&self, pose: PoseId, is_wanted: impl Fn(PoseId) -> bool) -> Option<PathStep> {
        let roads = self.agent.roads;
        let is_plain = |act| matches!(act, PathAct::Move(motion) if roads.stride(motion).swept.is_empty());
        first_step(self.agent, PathStep { pose, ..self.last() }, |step| is_plain(step.act) && is_wanted(step.pose))
    }

    /// Makes a step once it may, and not before a tick.
    fn make(&mut self, step: PathStep, earliest: u64, schedule: &mut ClockSchedule<'_>) -> Option<()> {
        let PathStep { pose, ends: now, .. } = self.last();
        let (roads, ticks, earliest) = (self.agent.roads, step.ends - step.begins, earliest.max(now));
        for begins in earliest..earliest + self.longest_wait {
            let step = PathStep { begins, ends: begins + ticks, ..step };
            roads
                .allow(schedule, pose, PathStep { act: PathAct::Wait, begins: now, ends: begins, ..step })
                .then_some(())?;
            if roads.allow(schedule, pose, step) {
                self.steps.push(step);
                return Some(());
            }
        }
        None
    }

    /// Turns on the vertex, as few times as it can.
    fn turn_until(
        &mut self,
        schedule: &mut ClockSchedule<'_>,
        is_wanted: impl Fn(&Self, PoseId) -> bool,
    ) -> Option<()> {
        let roads = self.agent.roads;
        let mut ways = vec![vec![self.last().pose]];
        let mut next = 0;
        while !is_wanted(self, *ways.get(next)?.last()?) {
            let way = ways[next].clone();
            roads.each_move(*way.last()?, |_, pose, _| {
                if roads.first_covered(pose) == self.cell() && ways.iter().all(|known| known.last() != Some(&pose)) {
                    ways.push([&way[..], &[pose]].concat());
                }
            });
            next += 1;
        }
        ways[next]
            .windows(2)
            .try_for_each(|pair| self.make(self.move_from(pair[0], |pose| pose == pair[1])?, 0, schedule))
    }

    fn step_to(&mut self, cell: CellId, free_from: u64, schedule: &mut ClockSchedule<'_>) -> Option<()> {
        let roads = self.agent.roads;
        let is_there = |pose| roads.first_covered(pose) == cell;
        self.turn_until(schedule, |actor, pose| actor.move_from(pose, is_there).is_some())?;
        // A move holds the cell that it enters from the tick after it begins.
        self.make(self.move_from(self.last().pose, is_there)?, free_from.saturating_sub(1), schedule)
    }

    /// Takes the items that are next, while they are at this cell.
    fn call_here(&mut self, schedule: &mut ClockSchedule<'_>) -> Option<()> {
        while let [_, .., call] = self.calls[..]
            && self.agent.roads.first_covered(call.pose) == self.cell()
        {
            self.calls.pop();
            self.turn_until(schedule, |_, pose| pose == call.pose)?;
            if let PathAct::Collect(_) = call.act {
                self.make(first_step(self.agent, self.last(), |step| step.act == call.act)?, 0, schedule)?;
            }
        }
        Some(())
    }

    fn finish(&mut self, schedule: &mut ClockSchedule<'_>) -> Option<Arc<Path>> {
        self.turn_until(schedule, |actor, pose| actor.agent.task.is_done(actor.last().stage, pose))?;
        self.agent.may_end(self.last(), schedule).then(|| self.agent.path(std::mem::take(&mut self.steps)))
    }
}
