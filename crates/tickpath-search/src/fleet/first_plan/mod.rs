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
use second_start::second_start;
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

/// `whole` gives the fleet with every order of its items, which a search of agents together needs.
pub(super) fn first_plan<'a>(
    by_priority: &mut ByPriority<'_>,
    problem: &Problem<'_>,
    whole: impl Fn() -> Option<&'a Problem<'a>>,
    budget: &'a Budget<'a>,
) -> Result<FirstPlan, Limit> {
    if let Some(jam) = two_with_one_goal(problem) {
        return Ok(FirstPlan::Jammed(jam));
    }
    let all: Vec<usize> = (0..problem.agents.len()).collect();
    let graph = OnceCell::new();
    let mut crowd = None;
    let mut joint = None;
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
                Ok(Finding::Paths(paths)) => {
                    Engine::Crowd.note_run();
                    let better = second_start(by_priority, &paths, problem, budget);
                    return Ok(FirstPlan::Paths(
                        better.unwrap_or_else(|| best_of_several(own, paths, problem, budget)),
                    ));
                }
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
        // Leaving every order open is dear, and a fleet that is only slow to route does without.
        if let Some(whole) = (problem.is_exact() || by_priority.is_struggling()).then(&whole).flatten() {
            match among_suspects(&by_priority.suspects(), turn, whole, budget)? {
                Some(FirstPlan::Jammed(jam)) => return Ok(FirstPlan::Jammed(jam)),
                // A path in another order of the items would not suit its agent's task.
                Some(FirstPlan::Paths(paths)) if problem.is_exact() && by_priority.is_struggling() => {
                    by_priority.adopt(paths)
                }
                _ => {}
            }
            if let Some(first) = all_together(&mut joint, turn, whole, budget)? {
                return Ok(first);
            }
        }
        turn += turn / 2;
    }
}

/// One turn for the search of the whole fleet at once, which goes on from where it was.
fn all_together<'a>(
    joint: &mut Option<Joint<'a>>,
    turn: u64,
    problem: &'a Problem<'a>,
    budget: &'a Budget<'a>,
) -> Result<Option<FirstPlan>, Limit> {
    if !problem.suits_a_joint_search() {
        return Ok(None);
    }
    let all: Vec<usize> = (0..problem.agents.len()).collect();
    match joint.get_or_insert_with(|| Joint::new(problem, &all, budget)).run(turn / 2, NEVER)? {
        ProofProgress::Fastest(paths) => {
            budget.score.raise_bound(problem.ticks_of(&paths));
            Ok(Some(FirstPlan::Paths(paths)))
        }
        ProofProgress::Exhausted => Ok(Some(FirstPlan::Jammed(jam_among(all, problem, budget)))),
        ProofProgress::NotYet(bound) => {
            budget.score.raise_bound(bound);
            Ok(None)
        }
    }
}

/// A fleet that is not classic can do without.
fn crowd_graph<'a>(problem: &'a Problem<'a>, budget: &Budget<'_>) -> Result<Option<CrowdGraph<'a>>, Limit> {
    CrowdGraph::new(problem, budget)
        .or_else(|limit| if limit == Limit::Memory && !problem.is_classic { Ok(None) } else { Err(limit) })
}

/// A limit only ends the trying, since there is a plan already. So does a plan that a proof could finish.
fn best_of_several(
    crowd: &mut Crowd<'_>,
    mut best: Vec<Arc<Path>>,
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Vec<Arc<Path>> {
    for _ in 1..problem.tuning.most_crowd_starts {
        if problem.wastes_at_most(problem.tuning.reach_of_a_proof, problem.ticks_of(&best), budget) {
            break;
        }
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

/// Searches the two worst suspects together, then the three worst, and so on, but never the whole fleet. It gives a jam,
/// or else paths for the most of them that it could.
fn among_suspects(
    suspects: &[usize],
    work: u64,
    problem: &Problem<'_>,
    budget: &Budget<'_>,
) -> Result<Option<FirstPlan>, Limit> {
    let most = suspects.len().min(problem.tuning.most_joint_agents).min(problem.agents.len() - 1);
    let mut found = None;
    for agents in (2..=most).map(|size| &suspects[..size]) {
        // The fewer they are, the likelier it is that the search ends.
        let nodes = work / (agents.len() * (agents.len() - 1)) as u64;
        match Joint::new(problem, agents, budget).run(nodes, NEVER)? {
            ProofProgress::Exhausted => return Ok(Some(FirstPlan::Jammed(jam_among(agents.into(), problem, budget)))),
            ProofProgress::Fastest(paths) => found = Some(FirstPlan::Paths(paths)),
            ProofProgress::NotYet(_) => {}
        }
    }
    Ok(found)
}

/// Leaves out of a jam the agents that it can do without.
fn jam_among(mut agents: Vec<usize>, problem: &Problem<'_>, budget: &Budget<'_>) -> Jam {
    agents.sort_unstable();
    for place in (0..agents.len().min(problem.tuning.most_joint_agents)).rev() {
        let fewer = [&agents[..place], &agents[place + 1..]].concat();
        // A limit takes nothing from the proof.
        let search = || Joint::new(problem, &fewer, budget).run(problem.tuning.nodes_to_clear_an_agent, NEVER);
        if fewer.len() >= 2 && matches!(search(), Ok(ProofProgress::Exhausted)) {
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
