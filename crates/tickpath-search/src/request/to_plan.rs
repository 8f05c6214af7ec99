//! Turns a route into a plan, with the body's own facings and names, and every item that it takes.

use super::question::Job;
use super::route::{Act, Route, Timed};
use tickpath_model::grid::Rect;
use tickpath_model::plan::{Name, Plan, Real, Row};
use tickpath_model::world::{ItemSet, Pose, SHIFT, World};

/// The bytes that the plan of a route will hold.
pub(crate) fn plan_bytes(route: &Route) -> usize {
    route.acts.len() * size_of::<Row>()
}

pub(crate) fn to_plan(route: &Route, world: &World, job: Job<'_>) -> Plan {
    let mut writer = Writer::new(world);
    writer.plan.rows.reserve(route.acts.len());
    let mut last_tick = world.start_tick;
    for Timed { act, begins, ends, pose } in route.timed(job) {
        last_tick = ends;
        // Its tick becomes a part of the wait before the next act.
        if act == Act::Wait {
            continue;
        }
        writer.wait_until(begins);
        match act {
            Act::Shift(..) => {
                let name = writer.plan.intern(SHIFT);
                writer.add_row(name, ends);
            }
            Act::Collect(item) => writer.collect(item.into(), ends),
            Act::Move(motion) => {
                let own = job.space.gait.original(motion.into(), writer.pose.facing);
                let facing = world.body.moves[own].to;
                writer.pose = Pose { at: pose.at, facing };
                writer.add_row(writer.moves[own], ends);
            }
            _ => {
                let motion = job.space.motion(act, pose.facing).expect("any other act is the floor's move");
                let name = writer.plan.intern(&motion.name);
                writer.pose.at = pose.at;
                writer.add_row(name, ends);
            }
        }
    }
    writer.wait_until(last_tick);
    writer.plan
}

struct Writer<'a> {
    world: &'a World,
    plan: Plan,
    facings: Vec<Name>,
    moves: Vec<Name>,
    items: Vec<Name>,
    wait: Name,
    collect: Name,
    /// In the body's own facing.
    pose: Pose,
    tick: u64,
    /// Every item counts here, not only those that the search cared about.
    held: ItemSet,
    /// The items with no dwell that are not yet held.
    lying: Vec<Lying>,
}

struct Lying {
    item: usize,
    /// The box around the cells from which it is taken, which rules most poses out at once.
    bounds: Rect,
}

impl<'a> Writer<'a> {
    /// Begins a plan with its start.
    fn new(world: &'a World) -> Self {
        let body = &world.body;
        let mut plan = Plan::blank();
        let facings: Vec<Name> = body.facings.iter().map(|facing| plan.intern(&facing.name)).collect();
        plan.real = Real::of(world);
        let start = plan.intern("start");
        let instant = world.items.all.iter().enumerate().filter(|(_, item)| item.dwell == 0);
        let mut writer = Self {
            world,
            facings,
            moves: body.moves.iter().map(|motion| plan.intern(&motion.name)).collect(),
            items: world.items.all.iter().map(|item| plan.intern(&item.name)).collect(),
            wait: plan.intern("wait"),
            collect: plan.intern("collect"),
            plan,
            pose: world.start,
            tick: world.start_tick,
            held: ItemSet::EMPTY,
            lying: instant.filter_map(|(item, own)| Some(Lying { item, bounds: own.cells.bounds()? })).collect(),
        };
        writer.add_row(start, world.start_tick);
        writer
    }

    fn wait_until(&mut self, tick: u64) {
        if tick > self.tick {
            self.add_row(self.wait, tick);
        }
    }

    fn collect(&mut self, item: usize, ends: u64) {
        self.take(item);
        self.plan.items.push((self.plan.rows.len(), self.items[item]));
        self.add_row(self.collect, ends);
    }

    /// Adds the row of an action that ends in the present pose, with the items that are taken there unasked.
    #[inline(always)]
    fn add_row(&mut self, action: Name, tick: u64) {
        if !self.lying.is_empty() {
            self.take_unasked();
        }
        self.tick = tick;
        self.plan.rows.push(Row { tick, at: self.pose.at, facing: self.facings[self.pose.facing], action });
    }

    fn take_unasked(&mut self) {
        while let Some(place) = self.lying.iter().position(|lying| self.is_taken_unasked(lying)) {
            let item = self.lying.remove(place).item;
            self.take(item);
        }
    }

    /// Credits an item to the row that comes next.
    fn take(&mut self, item: usize) {
        self.held = self.held.with(item);
        self.plan.collected.push((self.plan.rows.len(), self.items[item]));
    }

    #[inline]
    fn is_taken_unasked(&self, lying: &Lying) -> bool {
        let item = &self.world.items.all[lying.item];
        let facings = &self.world.body.facings;
        facings[self.pose.facing].bounds_at(self.pose.at).meets(lying.bounds)
            && item.after.is_subset(self.held)
            && item.goal().is_met(self.pose, facings)
    }
}
