//! Improves the window, a **chain** at a time: a robot takes a better path, the one that it runs over takes another, and
//! so on. If one finds none, the robot before it tries again. That is priority inheritance, with whole paths for moves.
//!
//! A chain stands only if it loses no more than the old paths did, give or take a slack that is drawn as in annealing.

use std::time::Duration;

use fastrand::Rng;

use super::aim::Step;
use super::search::{Request, Search};
use super::urgency::Urgency;
use super::window::Window;
use crate::budget::{Budget, Limit};
use crate::fleet::shift::crowded::tuning::{CrowdTuning, Reach};

const CHAINS_BETWEEN_CHECKS: usize = 16;

/// How long to go on.
#[derive(Clone, Copy)]
pub enum Effort {
    /// Each robot begins so many chains.
    Sweeps(u64),
    /// The tick may take so long, with all that has been done since the last search.
    Time(Duration),
}

pub struct Chains<'a> {
    search: Search,
    random: Rng,
    /// The number of the last chain that each robot was in.
    stamps: Vec<u64>,
    stamp: u64,
    /// The old paths of the robots in this chain.
    saved: Vec<Step>,
    after: usize,
    first_push: usize,
    searches_left: usize,
    /// How long the run had taken when the last search ended.
    last_end: Duration,
    reach: Reach,
    tuning: &'a CrowdTuning,
    budget: &'a Budget<'a>,
}

impl<'a> Chains<'a> {
    pub fn new(robots: usize, random: Rng, tuning: &'a CrowdTuning, budget: &'a Budget<'a>) -> Self {
        let (search, reach) = (Search::new(tuning.most_toll, tuning.most_states), tuning.reach(robots));
        let (stamp, saved, after, first_push, searches_left, last_end) = Default::default();
        let stamps = vec![0; robots];
        Self { search, random, stamps, stamp, saved, after, first_push, searches_left, last_end, reach, tuning, budget }
    }

    pub fn improve(&mut self, window: &mut Window<'_>, urgencies: &[Urgency], effort: Effort) -> Result<(), Limit> {
        let order = self.order(window);
        self.mend_ends(window, urgencies, &order, effort)?;
        self.anneal(window, urgencies, &order, effort)?;
        self.last_end = self.budget.elapsed();
        Ok(())
    }

    /// The waits that have just been added must not pile up, so this may take all of a tick's time.
    fn mend_ends(
        &mut self,
        window: &mut Window<'_>,
        urgencies: &[Urgency],
        order: &[usize],
        effort: Effort,
    ) -> Result<(), Limit> {
        let began = self.budget.elapsed();
        for robots in order.chunks(CHAINS_BETWEEN_CHECKS) {
            self.budget.check_time()?;
            if matches!(effort, Effort::Time(time) if self.budget.elapsed() - began > time) {
                break;
            }
            robots
                .iter()
                .for_each(|&robot| self.try_chain(window, urgencies, robot, window.ticks - self.reach.tail, 0.0));
        }
        Ok(())
    }

    fn anneal(
        &mut self,
        window: &mut Window<'_>,
        urgencies: &[Urgency],
        order: &[usize],
        effort: Effort,
    ) -> Result<(), Limit> {
        let (began, hottest) = (self.budget.elapsed(), self.tuning.heat_for_a_wait * f32::from(window.cost_of_a_wait));
        let mut tried = 0;
        while order.iter().any(|&robot| window.loss_after(robot, 0) > 0) {
            self.budget.check()?;
            for robots in order.chunks(CHAINS_BETWEEN_CHECKS) {
                self.budget.check_time()?;
                let Some(share_left) = self.share_left(effort, began, tried, order.len()) else { return Ok(()) };
                for &robot in robots {
                    let after = if self.random.bool() { 0 } else { self.random.u8(..window.ticks as u8 - 1).into() };
                    self.try_chain(window, urgencies, robot, after, hottest * share_left);
                }
                tried += robots.len() as u64;
            }
        }
        Ok(())
    }

    /// Robots that are near each other come together, since they need the same memory.
    fn order(&mut self, window: &Window<'_>) -> Vec<usize> {
        let mut order = Vec::from_iter(0..window.aims.len());
        order.sort_by_cached_key(|&robot| window.present(robot).pose);
        order.rotate_left(self.random.u32(..window.aims.len() as u32) as usize);
        if self.random.bool() {
            order.reverse();
        }
        order
    }

    fn share_left(&self, effort: Effort, began: Duration, tried: u64, robots: usize) -> Option<f32> {
        let share = match effort {
            Effort::Sweeps(sweeps) => 1.0 - tried as f64 / (sweeps * robots as u64) as f64,
            Effort::Time(time) => {
                let end = self.last_end.saturating_add(time);
                end.checked_sub(self.budget.elapsed())?.div_duration_f64(end.saturating_sub(began))
            }
        };
        (share > 0.0).then_some(share as f32)
    }

    fn try_chain(&mut self, window: &mut Window<'_>, urgencies: &[Urgency], robot: usize, after: usize, heat: f32) {
        if window.loss_after(robot, after) == 0 {
            return;
        }
        // In a tight crowd a push fails unless all the robots down the line have time to turn first.
        let notice = if self.random.bool() { 0 } else { self.random.u8(1..=self.tuning.most_notice).into() };
        (self.after, self.first_push, self.searches_left) = (after, after + notice, self.reach.searches);
        self.stamp += 1;
        self.saved.clear();
        let urgency = &urgencies[robot];
        let slack = (heat + urgency.heat) * urgency.weight as f32 * self.draw();
        let allowance = slack as i64 + self.lift(window, urgencies, robot);
        if !self.place(window, urgencies, robot, allowance) {
            self.restore(window, robot);
        }
    }

    /// Roughly exponential with a mean of 1, by arithmetic that is the same on every machine.
    fn draw(&mut self) -> f32 {
        (self.random.u32(..).leading_zeros() as f32 + self.random.f32()) * std::f32::consts::LN_2
    }

    fn weighted_loss(&self, window: &Window<'_>, urgencies: &[Urgency], robot: usize) -> i64 {
        i64::from(window.loss_after(robot, self.after)) * i64::from(urgencies[robot].weight)
    }

    /// Returns what its old path lost.
    fn lift(&mut self, window: &mut Window<'_>, urgencies: &[Urgency], robot: usize) -> i64 {
        self.stamps[robot] = self.stamp;
        self.saved.extend_from_slice(window.path(robot));
        window.lift(robot, self.after);
        self.weighted_loss(window, urgencies, robot)
    }

    /// It keeps its stamp, so that this chain does not try it again.
    fn restore(&mut self, window: &mut Window<'_>, robot: usize) {
        let start = self.saved.len() - window.path(robot).len();
        window.path_mut(robot).copy_from_slice(&self.saved[start..]);
        window.put_down(robot, self.after);
        self.saved.truncate(start);
    }

    /// Finds paths for a lifted robot and for the rest of the chain, which lose no more than the allowance between them.
    fn place(&mut self, window: &mut Window<'_>, urgencies: &[Urgency], robot: usize, allowance: i64) -> bool {
        let most_loss = (allowance / i64::from(urgencies[robot].weight)).clamp(0, u32::MAX.into()) as u32;
        loop {
            self.searches_left = self.searches_left.saturating_sub(1);
            let first_push = if self.searches_left == 0 { window.ticks } else { self.first_push };
            let request =
                Request { robot, after: self.after, most_loss, first_push, stamps: &self.stamps, stamp: self.stamp };
            let Some(last) = self.search.run(window, &request, &mut self.random) else { return false };
            let victim = self.search.victim(last).map(|victim| (victim, self.lift(window, urgencies, victim)));
            self.search.write(last, window.path_mut(robot));
            window.put_down(robot, self.after);
            let Some((victim, freed)) = victim else { return true };
            let rest = allowance + freed - self.weighted_loss(window, urgencies, robot);
            if self.place(window, urgencies, victim, rest) {
                return true;
            }
            window.lift(robot, self.after);
            self.restore(window, victim);
        }
    }
}
