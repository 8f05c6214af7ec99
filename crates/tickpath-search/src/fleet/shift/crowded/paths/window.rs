//! Every robot's path for the next few ticks. No two collide, and a robot can always stay where its path ends.

use super::aim::{Aim, Step};
use crate::fleet::shift::crowded::floor::{Floor, Pose};

pub type Robot = u16;
pub const NOBODY: Robot = Robot::MAX;

/// Each cell keeps its holders in a ring of so many ticks, which is more than any window has.
const RING: usize = 16;

pub struct Window<'a> {
    pub floor: &'a Floor<'a>,
    pub ticks: usize,
    pub cost_of_a_wait: u16,
    pub aims: Vec<Aim>,
    /// For each robot: how it stands now, and then after each tick.
    steps: Vec<Step>,
    holders: Vec<[Robot; RING]>,
    /// The place of the present in the rings.
    now: usize,
}

impl<'a> Window<'a> {
    pub fn new(floor: &'a Floor<'a>, starts: &[Pose], ticks: usize, cost_of_a_wait: u16) -> Self {
        let ticks = ticks.min(RING - 1);
        let steps = starts.iter().flat_map(|&pose| std::iter::repeat_n(Step { pose, ..Step::default() }, ticks + 1));
        let mut holders = vec![[NOBODY; RING]; floor.cells.len()];
        for (robot, &pose) in (0..).zip(starts) {
            holders[floor.cell_number(pose)][..=ticks].fill(robot);
        }
        let aims = starts.iter().map(|_| Aim::default()).collect();
        Self { floor, ticks, cost_of_a_wait, aims, steps: steps.collect(), holders, now: 0 }
    }

    #[inline(always)]
    pub fn path(&self, robot: usize) -> &[Step] {
        &self.steps[robot * (self.ticks + 1)..][..=self.ticks]
    }

    /// The caller lifts the robot first, and puts it down afterwards.
    #[inline(always)]
    pub fn path_mut(&mut self, robot: usize) -> &mut [Step] {
        &mut self.steps[robot * (self.ticks + 1)..][..=self.ticks]
    }

    pub fn present(&self, robot: usize) -> Step {
        self.path(robot)[0]
    }

    pub fn loss_after(&self, robot: usize, tick: usize) -> u32 {
        self.path(robot)[tick + 1..].iter().map(|step| u32::from(step.loss)).sum()
    }

    #[inline(always)]
    pub fn holder(&self, cell_number: usize, tick: usize) -> Robot {
        self.holders[cell_number][(self.now + tick) % RING]
    }

    #[inline(always)]
    fn mark(&mut self, robot: usize, tick: usize, holder: Robot) {
        let cell_number = self.floor.cell_number(self.path(robot)[tick].pose);
        self.holders[cell_number][(self.now + tick) % RING] = holder;
    }

    /// Frees the cells of a robot's path after some tick.
    pub fn lift(&mut self, robot: usize, after: usize) {
        (after + 1..=self.ticks).for_each(|tick| self.mark(robot, tick, NOBODY));
    }

    pub fn put_down(&mut self, robot: usize, after: usize) {
        (after + 1..=self.ticks).for_each(|tick| self.mark(robot, tick, robot as Robot));
    }

    /// The robot keeps its path, which is judged anew.
    pub fn set_aim(&mut self, robot: usize, aim: Aim, is_at_work: bool) {
        let mut step = aim.start(self.present(robot).pose, is_at_work);
        let (floor, cost_of_a_wait) = (self.floor, self.cost_of_a_wait);
        let path = self.path_mut(robot);
        path[0] = step;
        for next in &mut path[1..] {
            step = match floor.moves.of(step.pose).find(|link| link.pose() == next.pose) {
                Some(link) => aim.after_move(step, link),
                None => aim.after_wait(step, cost_of_a_wait),
            };
            *next = step;
        }
        self.aims[robot] = aim;
    }

    /// Lets a tick pass. Each path gets a wait at its end.
    pub fn advance(&mut self) {
        let (robots, last) = (self.aims.len(), self.ticks);
        (0..robots).for_each(|robot| self.mark(robot, 0, NOBODY));
        self.now = (self.now + 1) % RING;
        for robot in 0..robots {
            let wait = self.aims[robot].after_wait(self.path(robot)[last], self.cost_of_a_wait);
            let path = self.path_mut(robot);
            path.copy_within(1.., 0);
            path[last] = wait;
            self.mark(robot, last, robot as Robot);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.steps[..]) + size_of_val(&self.holders[..]) + size_of_val(&self.aims[..])
    }
}
