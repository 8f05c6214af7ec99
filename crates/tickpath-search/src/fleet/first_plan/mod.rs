//! Finds some plan for a fleet, or proves that there is none. The searches take turns, each for longer every time.

mod blockers;
pub(super) mod by_priority;
pub(super) mod second_start;
pub(super) mod shared_goals;

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::crowd::{Crowd, CrowdGraph, Finding};
use super::joint::{Joint, ProofProgress};
use super::path::Path;
use super::problem::Problem;
use crate::budget::{Budget, Limit};
use crate::engine::Engine;
use by_priority::ByPriority;
use tickpath_model::grid::Cell;
use tickpath_model::world::NEVER;

/// Agents that have no plan together.
pub struct Jam {
    pub agents: Vec<usize>,
    /// Where two of them first collide, if each takes its own fastest way.
    pub cell: Option<Cell>,
    pub kind: JamKind,
}

pub enum JamKind {
    /// Both must end on that cell.
    OneGoal,
    /// They share a goal that has no room for them all.
    NoRoom,
    NoWayPast,
}

pub(super) enum FirstPlan {
    Paths(Vec<Arc<Path>>),
    Jammed(Jam),
}

pub(super) fn first_plan(
    by_priority: &mut ByPriority<'_>,
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Result<FirstPlan, Limit> {
    if let Some(jam) = two_with_one_goal(problem) {
        return Ok(FirstPlan::Jammed(jam));
    }
    let all: Vec<usize> = (0..problem.agents.len()).collect();
    let graph = OnceCell::new();
    let mut crowd = None;
    let mut joint = problem.suits_a_joint_search().then(|| Joint::new(problem, &all, budget));
    // Each agent has at least its own way to go.
    let longest = problem.agents.iter().map(|agent| agent.alone.steps.len()).max().unwrap_or(0);
    let mut turn = problem.tuning.first_turn.max((all.len() * longest) as u64);
    loop {
        budget.check()?;
        // Where it sees only a part of the rules, a crowd's plan is a slow one.
        if graph.get().is_none()
            && problem.is_measured
            && Engine::Crowd.is_chosen(|| problem.is_classic || by_priority.is_struggling())
        {
            let made = crowd_graph(problem, budget)?;
            crowd = graph.get_or_init(|| made).as_ref().map(|graph| Crowd::new(graph, budget));
        }
        if let Some(own) = &mut crowd {
            match own.run(turn * problem.tuning.crowd_moves_per_node, budget) {
                Ok(Finding::Paths(paths)) => return Ok(FirstPlan::Paths(best_of_several(own, paths, problem, budget))),
                Ok(Finding::NotYet) => {}
                Ok(Finding::Impossible) if problem.is_classic => {
                    return Ok(FirstPlan::Jammed(jam_among(all, problem, budget)));
                }
                Ok(Finding::Impossible) | Err(Limit::Memory) if !problem.is_classic => crowd = None,
                other => _ = other?,
            }
        }
        if let Some(paths) = by_priority.run(turn)? {
            return Ok(FirstPlan::Paths(paths));
        }
        if let Some(jam) = jam_among_suspects(&by_priority.suspects(), turn, problem, budget)? {
            return Ok(FirstPlan::Jammed(jam));
        }
        match joint.as_mut().map(|joint| joint.run(turn / 2, NEVER)).transpose()? {
            Some(ProofProgress::Fastest(paths)) => {
                budget.score.raise_bound(problem.ticks_of(&paths));
                return Ok(FirstPlan::Paths(paths));
            }
            Some(ProofProgress::Exhausted) => return Ok(FirstPlan::Jammed(jam_among(all, problem, budget))),
            Some(ProofProgress::NotYet(bound)) => budget.score.raise_bound(bound),
            None => {}
        }
        turn += turn / 2;
    }
}

/// A fleet that is not classic can do without.
fn crowd_graph<'a>(problem: &'a Problem<'a>, budget: &Budget<'_>) -> Result<Option<CrowdGraph<'a>>, Limit> {
    CrowdGraph::new(problem, budget)
        .or_else(|limit| if limit == Limit::Memory && !problem.is_classic { Ok(None) } else { Err(limit) })
}

/// A limit only ends the trying, since there is a plan already.
fn best_of_several(
    crowd: &mut Crowd<'_>,
    mut best: Vec<Arc<Path>>,
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Vec<Arc<Path>> {
    Engine::Crowd.note_run();
    for _ in 1..problem.tuning.most_crowd_starts {
        let Some(work) = problem.tuning.crowd_moves_for_restarts.checked_sub(crowd.work) else { break };
        match crowd.run(work, budget) {
            Ok(Finding::Paths(paths)) if problem.ticks_of(&paths) < problem.ticks_of(&best) => best = paths,
            Ok(Finding::Paths(_)) => {}
            _ => break,
        }
    }
    best
}

fn two_with_one_goal(problem: &Problem<'_>) -> Option<Jam> {
    let mut owners = FxHashMap::default();
    let mut parked = problem.agents.iter().flat_map(|agent| agent.task.parking.iter().map(move |&cell| (agent, cell)));
    parked.find_map(|(agent, cell)| {
        let first = owners.insert(cell, agent.number)?;
        Some(Jam { agents: vec![first, agent.number], cell: Some(agent.roads.cell(cell)), kind: JamKind::OneGoal })
    })
}

/// Searches the two worst suspects together, then the three worst, and so on, but never the whole fleet.
fn jam_among_suspects(
    suspects: &[usize],
    work: u64,
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Result<Option<Jam>, Limit> {
    if !problem.is_exact() {
        return Ok(None);
    }
    let most = suspects.len().min(problem.tuning.most_joint_agents).min(problem.agents.len() - 1);
    for size in 2..=most {
        let nodes = work / problem.tuning.nodes_per_joint_node / size as u64;
        if is_jammed(&suspects[..size], nodes, problem, budget)? {
            return Ok(Some(jam_among(suspects[..size].into(), problem, budget)));
        }
    }
    Ok(None)
}

/// Whether a search of so many nodes proves that some agents have no plan.
fn is_jammed(agents: &[usize], nodes: u64, problem: &Problem<'_>, budget: &Budget<'_>) -> Result<bool, Limit> {
    Ok(matches!(Joint::new(problem, agents, budget).run(nodes, NEVER)?, ProofProgress::Exhausted))
}

/// Leaves out of a jam the agents that it can do without.
fn jam_among(mut agents: Vec<usize>, problem: &Problem<'_>, budget: &Budget<'_>) -> Jam {
    agents.sort_unstable();
    for place in (0..agents.len().min(problem.tuning.most_joint_agents)).rev() {
        let fewer = [&agents[..place], &agents[place + 1..]].concat();
        // A limit takes nothing from the proof.
        if fewer.len() >= 2
            && is_jammed(&fewer, problem.tuning.nodes_to_clear_an_agent, problem, budget).unwrap_or(false)
        {
            agents = fewer;
        }
    }
    let alone: Vec<Arc<Path>> = agents.iter().map(|&agent| problem.agents[agent].alone.clone()).collect();
    let reservations = problem.reservations(&alone);
    let first = alone.iter().flat_map(|path| reservations.conflicts(path)).min_by_key(|conflict| conflict.tick);
    Jam {
        agents,
        cell: first.map(|conflict| problem.agents[0].roads.cell(conflict.own.cell)),
        kind: JamKind::NoWayPast,
    }
}
