//! One thread's improver: it has a plan of its own, and tries one group after another.

use std::sync::Arc;

use super::neighbourhoods::Neighbourhoods;
use crate::budget::{Budget, Lease, Limit};
use crate::fleet::path::Path;
use crate::fleet::problem::Problem;
use crate::fleet::reservations::ReservationTable;
use crate::fleet::router::Router;
use tickpath_model::level::Minimize;
use tickpath_model::world::NEVER;

/// New paths for a group.
pub(super) type Replanned = Vec<Arc<Path>>;

pub(super) struct Improver<'a> {
    problem: &'a Problem<'a>,
    reservations: ReservationTable,
    router: Router<'a>,
    groups: Neighbourhoods<'a>,
    /// Those that have saved time, until they are taken.
    pub changes: Vec<Replanned>,
    groups_tried: u64,
    budget: &'a Budget<'a>,
    lease: Lease,
}

impl<'a> Improver<'a> {
    pub fn new(problem: &'a Problem<'a>, paths: &[Arc<Path>], seed: u64, budget: &'a Budget<'a>) -> Self {
        Self {
            problem,
            reservations: problem.reservations(paths),
            router: Router::new(seed, problem.tuning, budget),
            groups: Neighbourhoods::new(problem.tuning),
            changes: Vec::new(),
            groups_tried: 0,
            budget,
            lease: budget.empty_lease(),
        }
    }

    pub fn paths(&self) -> Vec<Arc<Path>> {
        self.reservations.paths.iter().flatten().cloned().collect()
    }

    /// The fleet's ticks, and then the sum of its agents'. The lower, the better.
    pub fn standing(&self) -> (u64, u64) {
        let ticks = || self.reservations.paths.iter().flatten().map(|path| path.ticks);
        (self.problem.total(ticks()), Minimize::Sum.total(ticks()))
    }

    pub fn work_per_group(&self) -> u64 {
        self.router.work / self.groups_tried.max(1)
    }

    /// Goes on from another plan.
    pub fn follow(&mut self, paths: &[Arc<Path>]) {
        paths.iter().for_each(|path| self.reservations.place(path.clone()));
    }

    /// Goes on for about so much work. At a limit its plan is still whole.
    pub fn run(&mut self, work: u64) -> Result<(), Limit> {
        self.lease.resize(self.reservations.bytes())?;
        let enough = self.router.work + work;
        while self.router.work < enough {
            self.budget.check_time()?;
            let work_before = self.router.work;
            self.groups_tried += 1;
            let saved = self.try_a_group()?;
            self.groups.note(saved, self.router.work - work_before);
        }
        Ok(())
    }

    /// Takes over what another improver has found, if it fits this plan and makes it better. Says whether it did.
    pub fn adopt(&mut self, change: &Replanned) -> bool {
        let old = self.lift(change.iter().map(|path| path.agent));
        let is_better = sum(change) < sum(&old) || longest(change) < longest(&old);
        let is_no_worse = self.problem.ticks_of(change) <= self.problem.ticks_of(&old);
        let fits = is_better && is_no_worse && change.iter().all(|path| self.reservations.conflicts(path).is_empty());
        self.follow(if fits { change } else { &old });
        fits
    }

    fn lift(&mut self, agents: impl Iterator<Item = usize>) -> Replanned {
        agents.filter_map(|agent| self.reservations.lift(agent)).collect()
    }

    /// The ticks that it saves.
    fn try_a_group(&mut self) -> Result<u64, Limit> {
        let problem = self.problem;
        let mut latest_end = NEVER;
        let mut last_to_end = None;
        if problem.minimize == Minimize::Makespan {
            // Half of the groups are to hurry the last agent. The others make room, by saving time for any.
            let last =
                self.reservations.paths.iter().flatten().max_by_key(|path| path.ticks).expect("a fleet has an agent");
            last_to_end = Some(last.agent).filter(|_| last.ticks > 0 && self.router.random.bool());
            latest_end = last.ticks - u64::from(last_to_end.is_some());
        }
        let mut group = self.groups.choose(last_to_end, problem, &self.reservations, &mut self.router.random);
        let keeps_its_lead = usize::from(self.router.random.bool());
        self.router.random.shuffle(&mut group[keeps_its_lead..]);
        let old = self.lift(group.iter().copied());
        self.router.work += old.iter().map(|path| path.holds.len() as u64).sum::<u64>() / problem.tuning.holds_per_node;

        let least: u64 = group.iter().map(|&agent| problem.agents[agent].least).sum();
        let slack = if last_to_end.is_some() { NEVER } else { sum(&old) - least };
        let new = self.plan_in_turn(&group, slack, latest_end);
        let Ok(Some(new)) = new else {
            self.follow(&old);
            return new.map(|_| 0);
        };
        let saved = if last_to_end.is_some() { longest(&old) - longest(&new) } else { sum(&old) - sum(&new) };
        self.changes.extend((saved > 0).then_some(new));
        Ok(saved)
    }

    /// `slack` is how much the group may take beyond the least that it could.
    fn plan_in_turn(&mut self, group: &[usize], mut slack: u64, latest_end: u64) -> Result<Option<Replanned>, Limit> {
        let mut paths = Vec::new();
        for agent in group.iter().map(|&agent| &self.problem.agents[agent]) {
            let latest_end = latest_end.min(agent.least + slack);
            let Some(path) = self.router.route(agent, &self.reservations, latest_end, self.groups.haste())? else {
                return Ok(None);
            };
            slack -= self.problem.delay_of(&path);
            self.reservations.place(path.clone());
            paths.push(path);
        }
        Ok(Some(paths))
    }
}

fn sum(paths: &[Arc<Path>]) -> u64 {
    Minimize::Sum.total(paths.iter().map(|path| path.ticks))
}

fn longest(paths: &[Arc<Path>]) -> u64 {
    Minimize::Makespan.total(paths.iter().map(|path| path.ticks))
}
