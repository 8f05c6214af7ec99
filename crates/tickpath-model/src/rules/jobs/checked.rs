//! A job in cells and ticks, and what a level with jobs may not have.

use rustc_hash::FxHashSet;

use crate::error::{AtKey, Result, error};
use crate::level::quantity::rounded_down;
use crate::level::{self, Amount, Where, caps};
use crate::rules::items::item::{Item, JobEnd};
use crate::world::body::compiled::Body;
use crate::world::ground::places::Places;
use crate::world::ground::scale::Rounding;

const USUAL_TICKS: u64 = 1;
const USUAL_LOAD: u64 = 1;
const USUAL_CAPACITY: u64 = 1;

/// Each end is a required item that waits for no other. The release and the load are on those.
#[derive(Clone)]
pub struct Job {
    pub pick: Item,
    pub drop: Option<Item>,
}

pub(crate) fn capacity(body: &level::Body) -> Result<u64> {
    caps::range(body.capacity.unwrap_or(USUAL_CAPACITY), caps::LOAD, "body.capacity")
}

/// `capacity` is the most that any body can carry.
pub(crate) fn jobs(tables: &[level::Job], capacity: u64, body: &Body, places: &Places<'_>) -> Result<Vec<Job>> {
    let mut names = FxHashSet::default();
    let mut jobs = Vec::new();
    for (number, table) in tables.iter().enumerate() {
        let name = table.name.clone().unwrap_or_else(|| number.to_string());
        if !names.insert(name.clone()) {
            return Err(error!("two jobs are named {name:?}").at_key(format_args!("job[{number}].name")));
        }
        jobs.push(Reader { table, number, name, body, places }.job(capacity)?);
    }
    Ok(jobs)
}

/// Refuses the rules that do not go with jobs.
pub(crate) fn check_company(spec: &level::Spec, body: &level::Body) -> Result<()> {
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
    name: String,
    body: &'a Body,
    places: &'a Places<'a>,
}

impl Reader<'_> {
    fn key(&self, field: &str) -> String {
        format!("job[{}].{field}", self.number)
    }

    fn job(&self, capacity: u64) -> Result<Job> {
        let Self { table, number, .. } = *self;
        let Some(from) = &table.from else {
            return Err(error!("a job needs `from`, or a `file` of jobs").at_key(self.key("from")));
        };
        let key = format_args!("job[{number}].release");
        let release = self.places.ruler.time_within(&table.release, Rounding::Up, caps::TICK, key)?;
        let dwell = self.ticks(table.pick.as_ref(), "pick")?;
        let pick = Item { dwell, release, job: Some(JobEnd::Pick(number)), ..self.end(from, "from")? };
        let Some(to) = &table.to else { return Ok(Job { pick, drop: None }) };

        let load = self.load(capacity)?;
        let dwell = self.ticks(table.drop.as_ref(), "drop")?;
        let drop = Item { dwell, load: -load, job: Some(JobEnd::Drop(number)), ..self.end(to, "to")? };
        Ok(Job { pick: Item { load, ..pick }, drop: Some(drop) })
    }

    fn ticks(&self, amount: Option<&Amount>, field: &str) -> Result<u64> {
        let Some(amount) = amount else { return Ok(USUAL_TICKS) };
        self.places.ruler.time_within(amount, Rounding::Near, caps::SPAN, format_args!("{}", self.key(field)))
    }

    fn load(&self, capacity: u64) -> Result<i64> {
        let load = caps::range(self.table.load.unwrap_or(USUAL_LOAD), caps::LOAD, self.key("load"))?;
        if load > capacity {
            let error = error!("the job {:?} has a load of {load}, but the body's capacity is {capacity}", self.name);
            return Err(error.with_help("raise body.capacity, or split the job").at_key(self.key("load")));
        }
        Ok(load as i64)
    }

    /// What the two ends have alike.
    fn end(&self, place: &Where, field: &str) -> Result<Item> {
        let Self { table, places, .. } = *self;
        let at = places.resolve(place, "the job").at_key(self.key(field))?;
        if at.is_empty() {
            return Err(error!("the job's `{field}` has no cells").at_key(self.key(field)));
        }
        let reach = places.ruler.cells(&table.reach, rounded_down, self.key("reach"))?;
        let reach = caps::range(reach, 0..=caps::OFFSET, self.key("reach"))? as i32;
        let facing = table.facing.as_ref().map(|name| places.facing(self.body, name)).transpose();
        let item = Item::lying(format!("{}/{field}", self.name).into(), at, reach, places)?;
        Ok(Item { cover: table.cover, facing: facing.at_key(self.key("facing"))?, ..item })
    }
}
