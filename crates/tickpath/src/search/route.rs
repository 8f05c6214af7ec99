//! What the engines find, and how it becomes a plan with the body's own facings and names.

use super::exit::Exit;
use super::job::Job;
use crate::plan::{Plan, Row};
use crate::world::{ItemSet, Pose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Act {
    /// A move of the gait.
    Move(u16),
    Collect(u8),
}

#[derive(Clone, Default)]
pub(super) struct Route {
    pub acts: Vec<Act>,
    /// The tick at which each act begins. If there are none, each begins as early as the doors allow.
    pub begins: Vec<u64>,
}

/// An act, with when it happens and where it ends.
#[derive(Clone, Copy)]
pub(super) struct Timed {
    pub act: Act,
    pub begins: u64,
    pub ends: u64,
    pub pose: Pose,
}

impl FromIterator<(Act, u64)> for Route {
    fn from_iter<I: IntoIterator<Item = (Act, u64)>>(acts: I) -> Self {
        let (acts, begins) = acts.into_iter().unzip();
        Self { acts, begins }
    }
}

impl Route {
    pub fn of_moves(moves: &[u16]) -> Self {
        Self { acts: moves.iter().copied().map(Act::Move).collect(), begins: Vec::new() }
    }

    pub fn plan_bytes(&self) -> usize {
        self.acts.len() * size_of::<Row>()
    }

    pub fn timed<'a>(&'a self, job: &'a Job<'a>) -> impl Iterator<Item = Timed> + 'a {
        let (world, mut pose, mut tick) = (job.world, job.start, job.world.start_tick);
        self.acts.iter().enumerate().map(move |(i, &act)| {
            let (earliest, duration) = match act {
                Act::Collect(item) => (tick, world.items.all[usize::from(item)].dwell),
                Act::Move(index) => {
                    let motion = &job.gait.moves[usize::from(index)];
                    let earliest = Exit::new(world.clock.doors.as_ref(), pose.at, motion).next(tick);
                    pose = Pose { at: pose.at + motion.by, facing: motion.to };
                    (earliest, motion.ticks * world.terrain.cost_under(&job.gait.facings[motion.to].shape, pose.at))
                }
            };
            let begins = self.begins.get(i).copied().unwrap_or(earliest);
            tick = begins + duration;
            Timed { act, begins, ends: tick, pose }
        })
    }

    pub fn to_plan(&self, job: &Job<'_>) -> Plan {
        let (world, body, mut plan) = (job.world, &job.world.body, Plan::default());
        if self.plan_bytes() > 1 << 26 {
            job.prepared.drop_scratches();
        }
        let facings: Vec<_> = body.facings.iter().map(|facing| plan.intern(&facing.name)).collect();
        let moves: Vec<_> = body.moves.iter().map(|motion| plan.intern(&motion.name)).collect();
        let items: Vec<_> = world.items.all.iter().map(|item| plan.intern(&item.name)).collect();
        let [start, wait, collect] = ["start", "wait", "collect"].map(|name| plan.intern(name));
        let sizes = || facings.iter().zip(&body.facings).map(|(&name, facing)| (name, facing.size)).collect();
        plan.scale = world.terrain.sheet.frame.map(|frame| (frame, sizes()));

        // Every item counts here, not only those that the search cared about.
        let mut held: ItemSet = 0;
        let mut push = |plan: &mut Plan, row: Row, facing: usize, mut taken: Option<usize>| {
            let is_ready = |i: usize, held: ItemSet| {
                let item = &world.items.all[i];
                held >> i & 1 == 0
                    && item.dwell == 0
                    && item.after & !held == 0
                    && item.cells.meets(&body.facings[facing].shape, row.at)
            };
            while let Some(i) = taken.take().or_else(|| (0..items.len()).find(|&i| is_ready(i, held))) {
                held |= 1 << i;
                plan.collected.push((plan.rows.len(), items[i]));
            }
            plan.rows.push(row);
        };
        let mut facing = world.start.facing;
        let mut row =
            Row { tick: world.start_tick, at: world.start.at, facing: facings[facing], action: start, item: None };
        plan.rows.reserve(self.acts.len() + 1);
        push(&mut plan, row, facing, None);
        for Timed { act, begins, ends, pose } in self.timed(job) {
            if begins > row.tick {
                plan.rows.push(Row { tick: begins, action: wait, item: None, ..row });
            }
            let (action, item) = match act {
                Act::Collect(item) => (collect, Some(usize::from(item))),
                Act::Move(index) => {
                    let own = job.gait.original(index.into(), facing);
                    facing = body.moves[own].to;
                    (moves[own], None)
                }
            };
            row = Row { tick: ends, at: pose.at, facing: facings[facing], action, item: item.map(|item| items[item]) };
            push(&mut plan, row, facing, item);
        }
        plan
    }
}
