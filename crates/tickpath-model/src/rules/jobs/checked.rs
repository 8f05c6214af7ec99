//! A job in cells and ticks, and what a level with jobs may not have.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Region};
use crate::level::quantity::rounded_down;
use crate::level::{self, Amount, Cover, Where, caps};
use crate::meter;
use crate::rules::items::item::{Item, JobEnd, within_reach};
use crate::world::body::compiled::Body;
use crate::world::ground::places::Places;
use crate::world::ground::scale::{Rounding, Ruler, Scale};
use crate::world::task::Goal;

const USUAL_TICKS: u64 = 1;
const USUAL_LOAD: u64 = 1;
const USUAL_CAPACITY: u64 = 1;
/// What the names of a pick and of a drop end in.
const ENDS: [&str; 2] = ["from", "to"];

#[derive(Clone)]
pub struct Job {
    pub name: Arc<str>,
    pub release: u64,
    /// It is on board from the first call to the last. A job of one call has none.
    pub load: u64,
    /// The pick, and then the drop if it has one.
    pub calls: Vec<Call>,
    /// Where it is picked, if that was drawn at random.
    pub drawn: Option<Cell>,
}

#[derive(Clone)]
pub struct Call {
    pub spot: Arc<Spot>,
    pub ticks: u64,
}

/// Where a call can be made, by any body.
#[derive(PartialEq, Eq, Hash)]
pub struct Spot {
    pub at: Region,
    pub reach: i32,
    pub cover: Cover,
    pub facing: Option<Arc<str>>,
}

impl Spot {
    pub fn with_no_cells(&self) -> Self {
        Self { at: Region::default(), facing: self.facing.clone(), ..*self }
    }

    /// The poses in which a body can call here. There are none if it lacks the facing.
    pub fn goal(&self, body: &Body, scale: &Arc<Scale>) -> Option<Goal> {
        let number_of = |name| Ruler::new(scale.clone()).facing(&body.facings, body.outline.is_some(), name);
        let facing = self.facing.as_deref().map(number_of).transpose().ok()?;
        Some(Goal { facing, cover: self.cover, ..Goal::on(self.at.within(self.reach)) })
    }
}

impl Call {
    /// An item that stands for it, for a body that has its facing.
    pub fn item(&self, body: &Body, scale: &Arc<Scale>) -> Option<Item> {
        let Goal { cells, facing, cover, .. } = self.spot.goal(body, scale)?;
        Some(Item { facing, cover, dwell: self.ticks, ..Item::on("".into(), self.spot.at.clone(), cells?) })
    }
}

impl Job {
    /// What a plan says that it collects at one of the calls.
    pub fn item_name(&self, call: usize) -> String {
        format!("{}/{}", self.name, ENDS[call.min(ENDS.len() - 1)])
    }

    /// For one body, each call is a required item that waits for no other.
    pub(crate) fn items(&self, number: usize, body: &Body, places: &Places<'_>) -> Result<Vec<Item>> {
        let load = self.load as i64;
        let ends = [(JobEnd::Pick(number), self.release, load), (JobEnd::Drop(number), 0, -load)];
        let mut items = Vec::new();
        for (call, (Call { spot, ticks }, (end, release, load))) in self.calls.iter().zip(ends).enumerate() {
            let facing = spot.facing.as_deref().map(|name| places.facing(body, name)).transpose()?;
            let item = Item::lying(self.item_name(call).into(), spot.at.clone(), spot.reach, places)?;
            items.push(Item { cover: spot.cover, facing, dwell: *ticks, job: Some(end), release, load, ..item });
        }
        Ok(items)
    }
}

pub(crate) fn capacity(body: &level::Body) -> Result<u64> {
    caps::range(body.capacity.unwrap_or(USUAL_CAPACITY), caps::LOAD, "body.capacity")
}

/// `capacity` is the most that any of the bodies can carry.
pub(crate) fn jobs(tables: &[level::Job], capacity: u64, bodies: &[&Body], places: &Places<'_>) -> Result<Vec<Job>> {
    let mut names = FxHashSet::default();
    let mut jobs = Vec::new();
    for (number, table) in tables.iter().enumerate() {
        let name: Arc<str> = table.name.clone().unwrap_or_else(|| number.to_string()).into();
        if !names.insert(name.clone()) {
            return Err(error!("two jobs are named {name:?}").at_key(format_args!("job[{number}].name")));
        }
        meter::keep(size_of::<Job>() + ENDS.len() * size_of::<Spot>())?;
        jobs.push(Reader { table, number, name, bodies, places }.job(capacity)?);
    }
    Ok(jobs)
}

/// Refuses the rules that do not go with the jobs of one body.
pub(crate) fn check_company(spec: &level::Spec, body: &level::Body) -> Result<()> {
    if let Some(number) = spec.job.iter().position(|job| job.rate.is_some()) {
        let help = "add fleet = { robots = 1, park = ... } in place of the start, and run `tickpath simulate`";
        return Err(error!("only a shift has jobs at a `rate`").with_help(help).at_key(format!("job[{number}].rate")));
    }
    let has_strides = body.stride.is_some_and(|cells| cells > 1);
    let Some(key) = spec.first_mechanism().or(has_strides.then_some("body.stride")) else { return Ok(()) };
    let help = "of the rules of puzzles, jobs go only with fences and holes that stay";
    if spec.job.is_empty() {
        Ok(())
    } else {
        Err(error!("a level with jobs cannot use `{key}`").with_help(help).at_key(key))
    }
}

struct Reader<'a> {
    table: &'a level::Job,
    number: usize,
    name: Arc<str>,
    bodies: &'a [&'a Body],
    places: &'a Places<'a>,
}

impl Reader<'_> {
    fn key(&self, field: &str) -> String {
        format!("job[{}].{field}", self.number)
    }

    fn job(self, capacity: u64) -> Result<Job> {
        let Self { table, number, .. } = self;
        let Some(from) = &table.from else {
            return Err(error!("a job needs `from`, or a `file` of jobs").at_key(self.key("from")));
        };
        let key = format_args!("job[{number}].release");
        let release = self.places.ruler.time_within(&table.release, Rounding::Up, caps::TICK, key)?;
        let mut calls = vec![Call { ticks: self.ticks(table.pick.as_ref(), "pick")?, spot: self.spot(from, "from")? }];
        let mut load = 0;
        if let Some(to) = &table.to {
            load = self.load(capacity)?;
            calls.push(Call { ticks: self.ticks(table.drop.as_ref(), "drop")?, spot: self.spot(to, "to")? });
        }
        Ok(Job { name: self.name, release, load, calls, drawn: None })
    }

    fn ticks(&self, amount: Option<&Amount>, field: &str) -> Result<u64> {
        let Some(amount) = amount else { return Ok(USUAL_TICKS) };
        self.places.ruler.time_within(amount, Rounding::Near, caps::SPAN, format_args!("{}", self.key(field)))
    }

    fn load(&self, capacity: u64) -> Result<u64> {
        let load = caps::range(self.table.load.unwrap_or(USUAL_LOAD), caps::LOAD, self.key("load"))?;
        if load > capacity {
            let error = error!("the job {:?} has a load of {load}, but the body's capacity is {capacity}", self.name);
            return Err(error.with_help("raise body.capacity, or split the job").at_key(self.key("load")));
        }
        Ok(load)
    }

    fn spot(&self, place: &Where, field: &str) -> Result<Arc<Spot>> {
        let Self { table, places, .. } = *self;
        let at = places.resolve(place, "the job").at_key(self.key(field))?;
        if at.is_empty() {
            return Err(error!("the job's `{field}` has no cells").at_key(self.key(field)));
        }
        let reach = places.ruler.cells(&table.reach, rounded_down, self.key("reach"))?;
        let reach = caps::range(reach, 0..=caps::OFFSET, self.key("reach"))? as i32;
        within_reach(&at, reach, places)?;
        table.facing.iter().try_for_each(|name| self.check_facing(name)).at_key(self.key("facing"))?;
        Ok(Arc::new(Spot { at, reach, cover: table.cover, facing: table.facing.as_deref().map(Arc::from) }))
    }

    /// Some body must have it.
    fn check_facing(&self, name: &str) -> Result<()> {
        let verdicts = self.bodies.iter().map(|body| self.places.facing(body, name).map(drop));
        verdicts.reduce(|first, next| first.or_else(|error| next.map_err(|_| error))).unwrap_or(Ok(()))
    }
}
