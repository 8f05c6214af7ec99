//! Which free robot gets which task. Until it has made the first call, it may be given another.

use std::collections::VecDeque;

use super::auction::auction;
use super::queues::held_back;
use super::supply::Released;
use super::tasks::{Task, Worker};
use crate::budget::{Budget, Limit};
use crate::fleet::shift::crowded::flood::FAR;
use crate::fleet::shift::crowded::floor::{Pose, TICK};
use crate::fleet::shift::crowded::guides::{Guides, steps_between};
use crate::fleet::shift::crowded::paths::Window;
use crate::fleet::shift::crowded::tuning::{CrowdTuning, MatchTuning};
use tickpath_model::grid::Cell;

/// What a task is chosen by, beside the way to it.
#[derive(Clone, Copy)]
pub enum Preference {
    /// The older ones, so that none is passed over for good.
    Old,
    /// The shorter ones, where only the count matters. Robots can get through about this cost before the end.
    Short { range: f32 },
}

struct Bidder {
    robot: usize,
    pose: Pose,
    cell: Cell,
    /// The number of the task that it had.
    had: Option<usize>,
}

/// What it takes to rule a task out, without a look at its guide.
#[derive(Clone, Copy)]
struct Lot {
    cell: Cell,
    /// The cost of the task itself.
    cost: i32,
    /// No robot's way to it costs less than its steps to `cell`, less this.
    discount: i32,
}

#[derive(Default)]
pub struct Board {
    /// Those that are too new to be weighed yet, each with its number in the journal.
    pub waiting: VecDeque<(Released, usize)>,
    pub open: Vec<Task>,
    /// The work that matching has done beyond its share. All are matched anew only once that is paid off.
    debt: u64,
}

impl Board {
    pub fn open_more(
        &mut self,
        window: &Window<'_>,
        guides: &mut Guides<'_>,
        tuning: &MatchTuning,
    ) -> Result<(), Limit> {
        while self.open.len() < tuning.open_for_a_robot * window.aims.len()
            && let Some((released, number)) = self.waiting.pop_front()
        {
            self.open.push(Task::new(released, number, guides, window.floor)?);
        }
        Ok(())
    }

    /// It matches all free robots as often as it can afford to, and in between only those that have no task.
    pub fn give_out(
        &mut self,
        workers: &mut [Worker],
        window: &Window<'_>,
        preference: Preference,
        tuning: &CrowdTuning,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        self.debt = self.debt.saturating_sub(tuning.matching.work_for_a_tick);
        let is_of_all = self.debt == 0;
        let mut bidders = Vec::new();
        for (robot, worker) in workers.iter_mut().enumerate() {
            if worker.tasks.is_empty() || is_of_all && worker.is_free() {
                let (task, pose) = (worker.tasks.pop_front(), window.present(robot).pose);
                bidders.push(Bidder {
                    robot,
                    pose,
                    cell: window.floor.cell(pose),
                    had: task.as_ref().map(|task| task.number),
                });
                self.open.extend(task);
            }
        }
        let held = match preference {
            Preference::Old => held_back(&mut self.open, workers.iter().flat_map(|own| &own.tasks), &tuning.queues),
            Preference::Short { .. } => Vec::new(),
        };
        let (won, work) = self.matched(&bidders, preference, &tuning.matching, budget)?;
        self.debt += if is_of_all { work } else { 0 };
        let mut open = Vec::from_iter(self.open.drain(..).map(Some));
        for (bidder, lot) in bidders.iter().zip(won) {
            let (worker, task) = (&mut workers[bidder.robot], lot.and_then(|lot| open[lot].take()));
            worker.needs_an_aim |= bidder.had != task.as_ref().map(|task| task.number);
            worker.tasks.extend(task);
        }
        self.open.extend(open.into_iter().flatten().chain(held));
        Ok(())
    }

    /// The place in the open list of each bidder's task, and the work that it took.
    fn matched(
        &self,
        bidders: &[Bidder],
        preference: Preference,
        tuning: &MatchTuning,
        budget: &Budget<'_>,
    ) -> Result<(Vec<Option<usize>>, u64), Limit> {
        let lots = self.lots(preference, tuning);
        let mut work = 0;
        let mut cost = |bidder: usize, lot: usize, too_much: i64| {
            let (bidder, Lot { cell, cost, discount }) = (&bidders[bidder], lots[lot]);
            work += 1;
            if i64::from(cost - discount) + i64::from(steps_between(bidder.cell, cell) * TICK) >= too_much {
                return too_much;
            }
            work += tuning.work_of_a_look;
            let task = &self.open[lot];
            let change = if bidder.had == Some(task.number) { 0 } else { tuning.cost_of_a_change };
            i64::from(cost) + i64::from(task.stops[0].guide.at(bidder.pose) + change)
        };
        if bidders.len() <= lots.len() {
            return auction(bidders.len(), lots.len(), cost, budget).map(|won| (won, work));
        }
        // The side that has fewer must bid, or its prices would rise until the rest gave up.
        let robots = auction(lots.len(), bidders.len(), |lot, bidder, too_much| cost(bidder, lot, too_much), budget)?;
        let mut won = vec![None; bidders.len()];
        robots
            .into_iter()
            .enumerate()
            .for_each(|(lot, bidder)| bidder.into_iter().for_each(|bidder| won[bidder] = Some(lot)));
        Ok((won, work))
    }

    fn lots(&self, preference: Preference, tuning: &MatchTuning) -> Vec<Lot> {
        let lengths = Vec::from_iter(self.open.iter().map(|task| task.cost_after(0)));
        let possible = lengths.iter().filter(|&&length| length < FAR);
        let mean = possible.clone().map(|&length| length as f32).sum::<f32>() / possible.count().max(1) as f32;
        let oldest = self.open.iter().map(|task| task.released.job.release).min().unwrap_or(0);
        let lot = |(task, &length): (&Task, &u32)| {
            let cost = match preference {
                _ if length == FAR => FAR as f32,
                Preference::Old => {
                    ((task.released.job.release - oldest) as f32 * tuning.cost_of_youth).min(tuning.most_youth)
                }
                // A long task that is passed over has to be done later all the same, unless the end is near.
                Preference::Short { range } => {
                    let nearness = (1.0 - range / (tuning.tasks_in_the_ending * mean + 1.0)).max(0.0);
                    length as f32 * (tuning.share_of_length + (1.0 - tuning.share_of_length) * nearness)
                }
            };
            let guide = &task.stops[0].guide;
            Lot { cell: guide.cell, cost: cost as i32, discount: (guide.spread * TICK) as i32 }
        };
        self.open.iter().zip(&lengths).map(lot).collect()
    }
}
