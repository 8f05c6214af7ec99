//! Finds some plan for a fleet, or proves that there is none. The searches take turns, each for longer every time.

mod blockers;
pub(super) mod by_priority;
pub(super) mod second_start;

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::crowd::{Crowd, CrowdGraph, Finding};
use super::joint::{Joint, ProofProgress};
use super::path::Path;
use super::problem::Problem;
use crate::budget::Budget;
use crate::engine::Engine;
use by_priority::ByPriority;
use tickpath_model::grid::Cell;
use tickpath_model::plan::Limit;
use tickpath_model::world::NEVER;

const FIRST_TURN: u64 = 1 << 12;
/// In the same time as a node of the router's, the crowd makes so many moves, and a joint search this part of a node.
const CROWD_MOVES_PER_NODE: u64 = 8;
const NODES_PER_JOINT_NODE: u64 = 16;
/// More agents than this are not searched together.
pub(super) const MOST_JOINT_AGENTS: usize = 6;
/// The nodes that it is worth to learn whether an agent has no part in a jam.
const NODES_TO_CLEAR_AN_AGENT: u64 = 1 << 16;
/// The crowd is tried again by chance, for a better start, until it has made about so many moves.
const CROWD_MOVES_FOR_A_BETTER_START: u64 = 1 << 21;
const MOST_STARTS: usize = 16;

/// Agents that have no plan together.
pub struct Jam {
    pub agents: Vec<usize>,
    /// Where two of them first collide, if each takes its own fastest way.
    pub cell: Option<Cell>,
    /// Whether it is that both must end there.
    pub is_one_goal: bool,
}

pub(super) fn first_plan(
    by_priority: &mut ByPriority<'_>,
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Result<Result<Vec<Arc<Path>>, Jam>, Limit> {
    if let Some(jam) = two_with_one_goal(problem) {
        return Ok(Err(jam));
    }
    let all: Vec<usize> = (0..problem.agents.len()).collect();
    let graph = OnceCell::new();
    let mut crowd = None;
    let mut joint = (problem.is_exact && all.len() <= MOST_JOINT_AGENTS).then(|| Joint::new(problem, &all, budget));
    // Each agent has at least its own way to go.
    let longest = problem.agents.iter().map(|agent| agent.alone.steps.len()).max().unwrap_or(0);
    let mut turn = FIRST_TURN.max((all.len() * longest) as u64);
    loop {
        budget.check()?;
        // Where it sees only a part of the rules, a crowd's plan is a slow one.
        if graph.get().is_none() && Engine::Crowd.is_chosen(|| problem.is_classic || by_priority.is_struggling()) {
            let made = crowd_graph(problem, budget)?;
            crowd = graph.get_or_init(|| made).as_ref().map(|graph| Crowd::new(graph, budget));
        }
        if let Some(own) = &mut crowd {
            match own.run(turn * CROWD_MOVES_PER_NODE, budget) {
                Ok(Finding::Paths(paths)) => return Ok(Ok(best_of_several(own, paths, problem, budget))),
                Ok(Finding::NotYet) => {}
                Ok(Finding::Impossible) if problem.is_classic => return Ok(Err(jam_among(all, problem, budget))),
                Ok(Finding::Impossible) | Err(Limit::Memory) if !problem.is_classic => crowd = None,
                other => _ = other?,
            }
        }
        if let Some(paths) = by_priority.run(turn)? {
            return Ok(Ok(paths));
        }
        let suspects = by_priority.suspects();
        for size in (2..=suspects.len().min(MOST_JOINT_AGENTS).min(all.len() - 1)).filter(|_| problem.is_exact) {
            if is_jammed(&suspects[..size], turn / NODES_PER_JOINT_NODE / size as u64, problem, budget)? {
                return Ok(Err(jam_among(suspects[..size].into(), problem, budget)));
            }
        }
        match joint.as_mut().map(|joint| joint.run(turn / 2, NEVER)).transpose()? {
            Some(ProofProgress::Fastest(paths)) => {
                budget.score.raise_bound(problem.ticks_of(&paths));
                return Ok(Ok(paths));
            }
            Some(ProofProgress::Exhausted) => return Ok(Err(jam_among(all, problem, budget))),
            Some(ProofProgress::NotYet(bound)) => budget.score.raise_bound(bound),
            None => {}
        }
        turn += turn / 2;
    }
}

/// A fleet that is not classic can do without.
fn crowd_graph<'a>(problem: &'a Problem<'a>, budget: &Budget<'_>) -> Result<Option<CrowdGraph<'a>>, Limit> {
    if problem.is_classic {
        return CrowdGraph::of_classic(problem, budget).map(Some);
    }
    CrowdGraph::of_cells(problem, budget).or_else(|limit| if limit == Limit::Memory { Ok(None) } else { Err(limit) })
}

/// A limit only ends the trying, since there is a plan already.
fn best_of_several(
    crowd: &mut Crowd<'_>,
    mut best: Vec<Arc<Path>>,
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Vec<Arc<Path>> {
    Engine::Crowd.note_run();
    for _ in 1..MOST_STARTS {
        let Some(work) = CROWD_MOVES_FOR_A_BETTER_START.checked_sub(crowd.work) else { break };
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
        Some(Jam { agents: vec![first, agent.number], cell: Some(agent.roads.cell(cell)), is_one_goal: true })
    })
}

/// Whether a search of so many nodes proves that some agents have no plan.
fn is_jammed(agents: &[usize], nodes: u64, problem: &Problem<'_>, budget: &Budget<'_>) -> Result<bool, Limit> {
    Ok(matches!(Joint::new(problem, agents, budget).run(nodes, NEVER)?, ProofProgress::Exhausted))
}

/// Leaves out of a jam the agents that it can do without.
fn jam_among(mut agents: Vec<usize>, problem: &Problem<'_>, budget: &Budget<'_>) -> Jam {
    agents.sort_unstable();
    for place in (0..agents.len().min(MOST_JOINT_AGENTS)).rev() {
        let fewer = [&agents[..place], &agents[place + 1..]].concat();
        // A limit takes nothing from the proof.
        if fewer.len() >= 2 && is_jammed(&fewer, NODES_TO_CLEAR_AN_AGENT, problem, budget).unwrap_or(false) {
            agents = fewer;
        }
    }
    let alone: Vec<Arc<Path>> = agents.iter().map(|&agent| problem.agents[agent].alone.clone()).collect();
    let reservations = problem.reservations(&alone);
    let first = alone.iter().flat_map(|path| reservations.conflicts(path)).min_by_key(|conflict| conflict.tick);
    Jam { agents, cell: first.map(|conflict| problem.agents[0].roads.cell(conflict.own.cell)), is_one_goal: false }
}
