//! The record of a shift, as it is written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::{bytes_of, bytes_of_map};
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Ending, JobRecord, Name, Plan, Real, Record, Row, Usage};
use tickpath_model::world::{Fleet, Job, Pose, World};

/// What a plan keeps for the name of each pick and drop.
const BYTES_OF_A_NAME: usize = 128;

pub(super) enum Deed<'a> {
    /// The number of the body's own move, and the ticks for which it was held up.
    Move { motion: usize, late: u64 },
    /// One of the calls of the job that has this number.
    Call { job: &'a Job, number: usize, call: usize },
}

pub(super) struct Entry<'a> {
    pub deed: Deed<'a>,
    pub begins: u64,
    pub ends: u64,
    /// The tick since which the robot has had work, if it has any. Before that it is idle, and does not wait.
    pub busy_since: Option<u64>,
}

/// One robot's steps.
struct Diary {
    plan: Plan,
    facings: Vec<Name>,
    /// A body has up to thousands, and only those that it makes get a name.
    moves: FxHashMap<usize, Name>,
    pose: Pose,
    tick: u64,
}

pub(super) struct Journal {
    fleet: Fleet,
    /// In the order of their releases.
    pub jobs: Vec<JobRecord>,
    /// There are none if only the jobs are kept.
    diaries: Vec<Diary>,
    usage: Usage,
    waits: FxHashMap<Cell, u64>,
    bytes_of_diaries: usize,
}

impl Diary {
    fn new(world: &World) -> Self {
        let mut plan = Plan::blank();
        plan.real = Real::of(world);
        let facings = world.body.facings.iter().map(|facing| plan.intern(&facing.name)).collect();
        let mut diary = Self { plan, facings, moves: FxHashMap::default(), pose: world.start, tick: 0 };
        diary.add_named("start", 0);
        diary
    }

    fn add(&mut self, action: Name, tick: u64) {
        self.plan.rows.push(Row { tick, at: self.pose.at, facing: self.facings[self.pose.facing], action });
        self.tick = tick;
    }

    fn add_named(&mut self, action: &str, tick: u64) {
        let action = self.plan.intern(action);
        self.add(action, tick);
    }
}

impl Journal {
    pub fn new(fleet: &Fleet) -> Self {
        Self { diaries: fleet.agents().map(|(_, world)| Diary::new(world)).collect(), ..Self::of_jobs(fleet) }
    }

    /// One that keeps no steps.
    pub fn of_jobs(fleet: &Fleet) -> Self {
        let (jobs, diaries, usage, waits) = Default::default();
        Self { fleet: fleet.clone(), jobs, diaries, usage, waits, bytes_of_diaries: 0 }
    }

    /// Gives the job its number.
    pub fn release(&mut self, job: &Job) -> usize {
        let (name, release, from) = (job.name.clone(), job.release, job.drawn);
        self.jobs.push(JobRecord { name, release, from, robot: None, picked: None, dropped: None });
        self.jobs.len() - 1
    }

    /// Notes how far a job has come. A call that takes no time is no step, and needs only this.
    pub fn note_call(&mut self, robot: usize, deed: &Deed<'_>, ends: u64) {
        if let Deed::Call { job, number, call } = *deed {
            let record = &mut self.jobs[number];
            record.robot = Some(self.fleet.agents[robot].name.clone());
            record.picked.get_or_insert(ends);
            record.dropped = (call + 1 == job.calls.len()).then_some(ends);
        }
    }

    /// A robot's entries come in order.
    pub fn write(&mut self, robot: usize, Entry { deed, begins, ends, busy_since }: Entry<'_>) {
        self.note_call(robot, &deed, ends);
        if self.diaries.is_empty() {
            return;
        }
        self.stand_until(robot, begins, busy_since);
        self.bytes_of_diaries += size_of::<Row>();
        match deed {
            Deed::Move { motion, late } => {
                self.usage.driving += ends - begins - late;
                self.note_wait(robot, late);
                self.drive(robot, motion, late, ends);
            }
            Deed::Call { job, call, .. } => {
                self.usage.working += ends - begins;
                self.collect(robot, &job.item_name(call), ends);
            }
        }
    }

    /// Notes that a robot does nothing from the end of its last entry until a tick.
    pub fn stand_until(&mut self, robot: usize, tick: u64, busy_since: Option<u64>) {
        let since = self.diaries[robot].tick;
        if tick > since {
            self.note_wait(robot, busy_since.map_or(0, |busy| tick.saturating_sub(busy.max(since))));
            self.diaries[robot].add_named("wait", tick);
            self.bytes_of_diaries += size_of::<Row>();
        }
    }

    /// Counts a step that is under way at the end, and that the record leaves out.
    pub fn note_unfinished(&mut self, is_a_move: bool, ticks: u64) {
        *(if is_a_move { &mut self.usage.driving } else { &mut self.usage.working }) += ticks;
    }

    fn note_wait(&mut self, robot: usize, ticks: u64) {
        self.usage.waiting += ticks;
        for cell in self.fleet.agents[robot].world.covered(self.diaries[robot].pose).take_while(|_| ticks > 0) {
            *self.waits.entry(cell).or_default() += ticks;
        }
    }

    fn drive(&mut self, robot: usize, number: usize, late: u64, ends: u64) {
        let (diary, motion) = (&mut self.diaries[robot], &self.fleet.agents[robot].world.body.moves[number]);
        let name = *diary.moves.entry(number).or_insert_with(|| diary.plan.intern(&motion.name));
        diary.plan.late.extend((late > 0).then_some((diary.plan.rows.len(), late)));
        diary.pose = Pose { at: diary.pose.at + motion.by, facing: motion.to };
        diary.add(name, ends);
    }

    fn collect(&mut self, robot: usize, item: &str, ends: u64) {
        let diary = &mut self.diaries[robot];
        diary.plan.name_next_item(item);
        diary.plan.collected.extend(diary.plan.items.last());
        diary.add_named("collect", ends);
        self.bytes_of_diaries += BYTES_OF_A_NAME;
    }

    pub fn bytes(&self) -> usize {
        self.bytes_of_diaries + bytes_of(&self.jobs) + bytes_of_map(&self.waits)
    }

    pub fn into_record(self, seed: u64, ticks: u64, ending: Ending) -> Record {
        let names = self.fleet.agents().map(|(name, _)| name);
        let plan = Plan::of_fleet(names.zip(self.diaries.into_iter().map(|diary| diary.plan)), self.fleet.minimize);
        let bodies = self.fleet.bodies();
        let reaches = bodies.iter().flat_map(|world| &world.body.facings).map(|facing| facing.last_cell().chebyshev());
        let mut record = Record::new(seed, ticks, self.jobs, plan, ending);
        record.usage = Usage { reach_of_a_body: reaches.max().unwrap_or(0), ..self.usage };
        record.waits = self.waits.into_iter().collect();
        record.waits.sort_unstable_by_key(|&(cell, ticks)| (std::cmp::Reverse(ticks), cell.y, cell.x));
        record.scale = Some(Arc::clone(&bodies[0].scale));
        record
    }
}
