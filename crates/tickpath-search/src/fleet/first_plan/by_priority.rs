//! A first plan for any fleet: one agent after another, each around those before it.
//!
//! An agent that is shut out by parked ones sends them back to the queue, to park later. One that finds no way for
//! another reason takes those in its way off the map, and they queue again too. An agent that has no path yet keeps its
//! start for a while, and for longer each time that it is in trouble.

use std::collections::VecDeque;
use std::sync::Arc;

use super::blockers::blockers;
use crate::budget::{Budget, Lease, Limit};
use crate::fleet::agent::PreparedAgent;
use crate::fleet::path::Path;
use crate::fleet::problem::Problem;
use crate::fleet::reservations::{Conflict, Outlook, ReservationTable};
use crate::fleet::roads::CellId;
use crate::fleet::router::Router;
use tickpath_model::grid::Cell;

pub(crate) struct ByPriority<'a> {
    problem: &'a Problem<'a>,
    router: Router<'a>,
    reservations: ReservationTable,
    waiting: VecDeque<usize>,
    has_path: Vec<bool>,
    /// How often each agent has found no way, or been taken off the map.
    troubles: Vec<u64>,
    /// Where its own fastest way was blocked, when it last found no other.
    trouble_at: Vec<Option<CellId>>,
    budget: &'a Budget<'a>,
    lease: Lease,
}

impl<'a> ByPriority<'a> {
    pub fn new(problem: &'a Problem<'a>, budget: &'a Budget<'a>) -> Self {
        let count = problem.agents.len();
        // Short trips go first, since a long one has more ways round.
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_key(|&agent| problem.agents[agent].least);
        let mut planner = Self {
            problem,
            router: Router::new(0, problem.tuning, budget),
            reservations: problem.reservations(&[]),
            waiting: VecDeque::new(),
            has_path: vec![false; count],
            troubles: vec![0; count],
            trouble_at: vec![None; count],
            budget,
            lease: budget.empty_lease(),
        };
        order.into_iter().for_each(|agent| planner.queue(agent));
        planner
    }

    /// Goes on for about so much work.
    pub fn run(&mut self, work: u64) -> Result<Option<Vec<Arc<Path>>>, Limit> {
        let enough = self.router.work + work;
        while self.router.work < enough {
            let Some(agent) = self.waiting.pop_front() else {
                return Ok(Some(self.paths().cloned().collect()));
            };
            self.reservations.lift(agent);
            let path = self.force_a_way(agent)?;
            self.reservations.place(path);
            self.has_path[agent] = true;
            self.lease.resize(self.reservations.bytes())?;
        }
        Ok(None)
    }

    /// Takes over paths that a few agents have found together. Any in their way queue again.
    pub fn adopt(&mut self, paths: Vec<Arc<Path>>) {
        for path in &paths {
            self.reservations.lift(path.agent);
        }
        let mut in_the_way = Vec::new();
        for path in paths {
            let others = self.reservations.conflicts(&path).into_iter().map(|conflict| conflict.other.agent.into());
            in_the_way.extend(others.filter(|&other: &usize| self.reservations.lift(other).is_some()));
            self.waiting.retain(|&agent| agent != path.agent && !in_the_way.contains(&agent));
            self.has_path[path.agent] = true;
            self.reservations.place(path);
        }
        in_the_way.into_iter().for_each(|agent| self.queue(agent));
    }

    /// The paths of the agents that have one so far.
    pub fn paths(&self) -> impl Iterator<Item = &Arc<Path>> {
        self.reservations.paths.iter().flatten().filter(|path| self.has_path[path.agent])
    }

    /// Whether it has been taking agents off the map for too long.
    pub fn is_struggling(&self) -> bool {
        self.troubles.iter().sum::<u64>() > self.problem.tuning.troubles_for_each_agent * self.troubles.len() as u64
    }

    /// The agents that have been in trouble, the worst first.
    pub fn suspects(&self) -> Vec<usize> {
        let mut agents: Vec<usize> = (0..self.troubles.len()).filter(|&agent| self.troubles[agent] > 0).collect();
        agents.sort_by_key(|&agent| std::cmp::Reverse(self.troubles[agent]));
        agents
    }

    /// The same, each with where. One that has only been taken off the map is at its start.
    pub fn stuck(&self) -> Vec<(usize, Cell)> {
        let with_cell = |number: usize| {
            let PreparedAgent { roads, start, .. } = self.problem.agents[number];
            (number, roads.cell(self.trouble_at[number].unwrap_or_else(|| roads.first_covered(start))))
        };
        self.suspects().into_iter().map(with_cell).collect()
    }

    fn force_a_way(&mut self, number: usize) -> Result<Arc<Path>, Limit> {
        let agent = &self.problem.agents[number];
        let mut displaced = Vec::new();
        let path = loop {
            let conflicts = self.reservations.conflicts(&agent.alone);
            let is_first_try = self.troubles[number] == 0;
            if conflicts.is_empty() && is_first_try {
                break agent.alone.clone();
            }
            if let Some(path) = self.router.route_soon(agent, &self.reservations)? {
                break path;
            }
            self.troubles[number] += 1;
            self.trouble_at[number] = conflicts.first().map(|conflict| conflict.own.cell);
            if self.router.has_found_refuge && self.unpark_blockers(agent)? {
                continue;
            }
            let Some(other) = self.one_to_give_way(agent, &conflicts) else {
                break agent.alone.clone();
            };
            // It loses its path first, and its start only if that is not enough.
            if self.has_path[other] {
                self.troubles[other] += 1;
                self.queue(other);
            } else {
                self.reservations.lift(other);
                displaced.push(other);
            }
        };
        self.reservations.place(path.clone());
        for other in displaced {
            self.troubles[other] += 1;
            self.waiting.retain(|&waiting| waiting != other);
            self.queue(other);
        }
        Ok(path)
    }

    /// `conflicts` are those of the agent's plan alone. Chance has a say, so that no two take turns for good.
    fn one_to_give_way(&mut self, agent: &PreparedAgent<'_>, conflicts: &[Conflict]) -> Option<usize> {
        let others = conflicts.iter().map(|conflict| usize::from(conflict.other.agent));
        let mut planned: Vec<usize> = others.clone().filter(|&other| self.has_path[other]).collect();
        if !self.router.has_found_refuge {
            // It is run over near its start, so the later conflicts do not matter.
            planned.truncate(1);
            let at_start = agent.roads.covered(agent.start).filter_map(|cell| self.reservations.on(cell).first());
            planned.extend(at_start.min_by_key(|hold| hold.from).map(|hold| usize::from(hold.agent)));
        }
        let any = self.router.random.choice(&planned).filter(|_| self.router.random.bool());
        any.or(planned.first()).copied().or(others.clone().next())
    }

    /// It says whether there were any.
    fn unpark_blockers(&mut self, agent: &PreparedAgent<'_>) -> Result<bool, Limit> {
        let found = blockers(agent, &self.reservations, self.budget)?;
        self.router.work += found.work;
        for &other in &found.agents {
            self.reservations.place(self.reservations.path(other).without_parking());
            self.troubles[other] += 1;
            self.has_path[other] = false;
            self.waiting.push_back(other);
        }
        Ok(!found.agents.is_empty())
    }

    /// Takes an agent off the map but for its start, which it keeps for as long as no other needs it.
    fn queue(&mut self, number: usize) {
        let agent = &self.problem.agents[number];
        let mut slowest = 1;
        agent.roads.each_move(agent.start, |_, _, ticks| slowest = slowest.max(ticks));
        let moves =
            self.router.random.u64(2..=(2 + self.troubles[number]).min(self.problem.tuning.most_moves_of_grace));
        self.reservations.lift(number);
        if let Outlook::Open(until) = self.reservations.outlook(agent.roads.covered(agent.start), 0, 0) {
            self.reservations.place(Path::standing(number, agent.start, until.min(moves * slowest), agent.roads));
        }
        self.has_path[number] = false;
        self.waiting.push_back(number);
    }
}
