//! A shift, tick by tick: jobs are given out, the window is improved, and its first tick is carried out.

use std::time::Duration;

use fastrand::Rng;

use super::floor::Floor;
use super::guides::Guides;
use super::jam::jam;
use super::paths::{Chains, Effort, Urgencies, Window};
use super::tuning::CrowdTuning;
use super::work::{Board, Preference, Queues, Supply, Task, Worker};
use crate::budget::{Budget, Lease, Limit};
use crate::fleet::shift::journal::{Deed, Entry, Journal};
use tickpath_model::plan::{Ending, Record};
use tickpath_model::world::{Fleet, Settings, Shift};

/// For a job that is known and not finished, with its calls.
const BYTES_OF_A_JOB: usize = 512;
/// However far a run is behind its time, a tick gets this part of its own. With none, nobody would move.
const LEAST_PART_OF_THE_TIME: u32 = 2;

pub(super) struct Dispatch<'a> {
    fleet: &'a Fleet,
    now: u64,
    /// The last tick at which a robot got nearer to its stop, or was at work.
    last_progress: u64,
    last_work: u64,
    is_league: bool,
    supply: Supply<'a>,
    board: Board,
    queues: Queues,
    workers: Vec<Worker>,
    guides: Guides<'a>,
    window: Window<'a>,
    urgencies: Urgencies,
    chains: Chains<'a>,
    journal: Journal,
    settings: &'a Settings,
    tuning: &'a CrowdTuning,
    budget: &'a Budget<'a>,
    lease: Lease,
}

impl<'a> Dispatch<'a> {
    pub fn new(
        fleet: &'a Fleet,
        shift: &'a Shift,
        (floor, cost_of_a_move): (&'a Floor<'a>, f32),
        settings: &'a Settings,
        tuning: &'a CrowdTuning,
        budget: &'a Budget<'a>,
    ) -> Self {
        let (robots, cost_of_a_wait) = (fleet.agents.len(), (tuning.moves_for_a_wait * cost_of_a_move).round() as u16);
        Self {
            fleet,
            now: 0,
            last_progress: 0,
            last_work: 0,
            is_league: shift.league.is_some(),
            supply: Supply::new(shift, robots, settings.seed),
            board: Board::default(),
            queues: Queues::default(),
            workers: (0..robots).map(|_| Worker::default()).collect(),
            guides: Guides::new(floor, tuning, budget),
            window: Window::new(floor, &floor.starts, tuning.reach(robots).ticks, cost_of_a_wait),
            urgencies: Urgencies::new(robots, cost_of_a_move),
            chains: Chains::new(robots, Rng::with_seed(settings.seed), tuning, budget),
            journal: Journal::new(fleet),
            settings,
            tuning,
            budget,
            lease: budget.empty_lease(),
        }
    }

    /// Goes on until the shift's end, or with none until the last job is dropped.
    pub fn run(&mut self) -> Result<Ending, Limit> {
        loop {
            self.release()?;
            self.budget.score.note_tick(self.now);
            let jobs = self.board.waiting.len() + self.board.open.len() + self.workers.len();
            self.lease.resize(self.journal.bytes() + self.window.bytes() + jobs * BYTES_OF_A_JOB)?;
            self.budget.check()?;
            if self.settings.ticks.is_some_and(|end| self.now >= end) {
                return Ok(Ending::Finished);
            }
            self.board.open_more(&self.window, &mut self.guides, &self.tuning.matching)?;
            if self.tasks().next().is_none() {
                let next = self.supply.next_release().into_iter().chain(self.settings.ticks).min();
                let Some(next) = next else { return Ok(Ending::Finished) };
                self.workers.iter_mut().for_each(|worker| worker.busy_since = None);
                (self.now, self.last_progress, self.last_work) = (next, next, next);
                continue;
            }
            self.decide()?;
            if self.now - self.last_progress >= self.tuning.ticks_of_a_jam
                && let Some(oldest) = self.tasks().min_by_key(|task| task.number)
            {
                return Ok(jam(oldest, self.fleet, &self.workers, &self.window));
            }
            self.carry_out()?;
        }
    }

    fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.workers.iter().flat_map(|worker| &worker.tasks).chain(&self.board.open)
    }

    fn release(&mut self) -> Result<(), Limit> {
        // All that are known go into the journal, even if a limit comes while they are given to their owners.
        let mut owned = Vec::new();
        while let Some(released) = self.supply.next_by(self.now) {
            let number = self.journal.release(&released.job);
            match released.owner {
                Some(owner) => owned.push((owner, released, number)),
                None => self.board.waiting.push_back((released, number)),
            }
        }
        for (owner, released, number) in owned {
            self.workers[owner].tasks.push_back(Task::new(released, number, &mut self.guides, self.window.floor)?);
            self.workers[owner].needs_an_aim = true;
        }
        Ok(())
    }

    fn decide(&mut self) -> Result<(), Limit> {
        let ticks_left = self.settings.ticks.filter(|_| self.is_league).map(|end| end - self.now);
        let range = ticks_left.map(|ticks| ticks as f32 * self.urgencies.pace);
        let preference = range.map_or(Preference::Old, |range| Preference::Short { range });
        self.board.give_out(&mut self.workers, &self.window, preference, self.tuning, self.budget)?;
        for (robot, worker) in self.workers.iter_mut().enumerate() {
            if std::mem::take(&mut worker.needs_an_aim) {
                self.window.set_aim(robot, worker.aim(self.now), worker.at_work_since.is_some());
                self.urgencies
                    .note_new_aim(robot, worker.tasks.front().map_or(0, |task| task.cost_after(worker.calls)));
                worker.busy_since = worker.tasks.front().map(|_| worker.busy_since.unwrap_or(self.now));
            }
        }
        let best_range =
            range.map_or(f32::INFINITY, |range| (range + self.urgencies.pace) * self.tuning.urgency.best_pace);
        let is_nearer = self.urgencies.update(&self.window, self.now, best_range, &self.tuning.urgency);
        // No trip has more moves than the floor has poses. Robots that trade tasks could seem to get nearer for good.
        if is_nearer && self.now - self.last_work < self.window.floor.len() as u64 {
            self.last_progress = self.now;
        }
        let effort = self.effort();
        self.chains.improve(&mut self.window, &self.urgencies.all, effort)
    }

    /// With a time to think, what has been spent so far is made up for over all the ticks that are left.
    fn effort(&self) -> Effort {
        let Some(think) = self.settings.think else { return Effort::Sweeps(self.settings.effort) };
        let (end, spent) = (self.settings.ticks.unwrap_or(self.now + 1), self.budget.elapsed());
        let share = (think.as_secs_f64() * end as f64 - spent.as_secs_f64()) / (end - self.now) as f64;
        Effort::Time(
            Duration::try_from_secs_f64(share).unwrap_or_default().clamp(think / LEAST_PART_OF_THE_TIME, think),
        )
    }

    fn carry_out(&mut self) -> Result<(), Limit> {
        let (begins, ends) = (self.now, self.now + 1);
        let mut have_picked = Vec::new();
        for robot in 0..self.workers.len() {
            let (path, worker) = (self.window.path(robot), &mut self.workers[robot]);
            let (from, to) = (path[0], path[1]);
            if from.pose != to.pose {
                let deed = Deed::Move { motion: self.window.floor.motion(from.pose, to.pose), late: 0 };
                self.journal.write(robot, Entry { deed, begins, ends, busy_since: worker.busy_since });
            }
            if to.stage == Default::default() {
                continue;
            }
            // A path that was made for another aim may leave a station too soon.
            let ticks = worker.next_stop().map_or(0, |stop| stop.ticks);
            let stays = (0..=ticks).zip(path).all(|(_, step)| step.pose == from.pose);
            if worker.at_work_since.is_none() && ticks > 0 && stays {
                worker.at_work_since = Some(begins);
                have_picked.extend((worker.calls == 0).then_some(robot));
            }
            worker.needs_an_aim = true;
            if ticks == 0 || worker.at_work_since.is_some() {
                (self.last_progress, self.last_work) = (ends, ends);
            }
            if to.stage.stop > 0 {
                self.end_call(robot, ends);
            }
        }
        self.window.advance();
        self.now = ends;
        for robot in have_picked {
            let Some(task) = self.workers[robot].tasks.front_mut() else { continue };
            self.queues.join(
                task,
                self.window.present(robot).pose,
                &mut self.guides,
                self.window.floor,
                &self.tuning.queues,
            )?;
        }
        Ok(())
    }

    fn end_call(&mut self, robot: usize, ends: u64) {
        let worker = &mut self.workers[robot];
        let Some(task) = worker.tasks.front() else { return };
        let deed = Deed::Call { job: &task.released.job, number: task.number, call: worker.calls };
        match worker.at_work_since.take() {
            Some(begins) => self.journal.write(robot, Entry { deed, begins, ends, busy_since: worker.busy_since }),
            None => self.journal.note_call(robot, &deed, ends),
        }
        worker.calls += 1;
        if worker.calls == task.stops.len() {
            self.supply.note_finished(task.released.serial);
            self.queues.leave(task);
            worker.tasks.pop_front();
            worker.calls = 0;
        }
    }

    pub fn into_record(mut self, ending: Ending) -> Record {
        for (robot, worker) in self.workers.iter().enumerate() {
            let until = worker.at_work_since.unwrap_or(self.now);
            self.journal.stand_until(robot, until, worker.busy_since);
            self.journal.note_unfinished(false, self.now - until);
        }
        self.journal.into_record(self.settings.seed, self.now, ending)
    }
}
