//! The jobs of a shift as they come: those that are listed, and those that are drawn at a rate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use fastrand::Rng;

use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Region};
use crate::level::quantity::{Kind, Quantity, approximately};
use crate::meter;
use crate::rules::jobs::checked::{Job, Spot};
use crate::world::ground::places::Places;

/// Jobs that come at random, at a steady rate.
#[derive(Clone)]
pub struct Stream {
    /// Each is like this, but picked on one of the `cells`. None comes before its release.
    pub model: Job,
    /// Those of its `from` that have floor within reach.
    pub cells: Arc<[Cell]>,
    pub jobs_per_tick: f64,
}

impl Stream {
    pub(super) fn new(model: Job, rate: &str, places: &Places<'_>, number: usize) -> Result<Self> {
        let jobs_per_tick = jobs_per_tick(rate, places).at_key(format_args!("job[{number}].rate"))?;
        let Spot { at, reach, .. } = &*model.calls[0].spot;
        let near = Region::diamond(*reach);
        meter::keep(at.len() as usize * size_of::<Cell>())?;
        let has_floor = |&cell: &Cell| near.cells_at(cell).any(|near| places.is_floor(near));
        let cells: Arc<[Cell]> = at.cells().filter(has_floor).collect();
        // With none, the first job is named as one that no robot can reach.
        let cells = if cells.is_empty() { at.cells().collect() } else { cells };
        Ok(Self { model, cells, jobs_per_tick })
    }

    /// Its job of some number, which is picked on a cell.
    pub fn job(&self, number: u64, release: u64, from: Cell) -> Job {
        let mut job = self.model.clone();
        job.calls[0].spot = Arc::new(Spot { at: from.into(), ..self.model.calls[0].spot.with_no_cells() });
        Job { name: format!("{}#{number}", job.name).into(), release, drawn: Some(from), ..job }
    }

    /// The stream and the number that a job's name would stand for.
    pub fn split_name(name: &str) -> Option<(&str, u64)> {
        let (stream, number) = name.rsplit_once('#')?;
        Some((stream, number.parse().ok()?))
    }
}

fn jobs_per_tick(rate: &str, places: &Places<'_>) -> Result<f64> {
    let help = "write so many jobs in a time, such as \"600/h\", \"2/min\" or \"0.1/tick\"";
    let wrong = || error!("{rate:?} is no rate above 0").with_help(help);
    let (count, unit) = rate.split_once('/').ok_or_else(wrong)?;
    let count = count.trim().parse().ok().filter(|count: &f64| count.is_normal() && *count > 0.0).ok_or_else(wrong)?;
    if unit.trim() == "tick" {
        return Ok(count);
    }
    let time = Quantity::positive(&format!("1 {}", unit.trim()), &[Kind::Time]).map_err(|_| wrong())?;
    Ok(count / approximately(&places.ruler.in_ticks(time.value)))
}

/// A stream, and how far it has come.
struct Flow {
    stream: Stream,
    random: Rng,
    count: u64,
    /// When the next job comes, in ticks. It is released at the whole tick after.
    time: f64,
}

impl Flow {
    /// The gaps between jobs that come at random are exponential.
    fn draw_release(&mut self) -> u64 {
        self.time -= (1.0 - self.random.f64()).ln() / self.stream.jobs_per_tick;
        self.time.ceil() as u64
    }
}

pub struct Arrivals {
    listed: VecDeque<Job>,
    flows: Vec<Flow>,
    /// The next release of each flow, with its number.
    releases: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Arrivals {
    pub(super) fn new(listed: Vec<Job>, streams: &[Stream], seed: u64) -> Self {
        let mut seeds = Rng::with_seed(seed);
        let flow = |stream: &Stream| Flow {
            stream: stream.clone(),
            random: seeds.fork(),
            count: 0,
            time: stream.model.release as f64,
        };
        let mut flows: Vec<Flow> = streams.iter().map(flow).collect();
        let releases = flows.iter_mut().map(Flow::draw_release).zip(0..).map(Reverse).collect();
        Self { listed: listed.into(), flows, releases }
    }

    /// Lists one more.
    pub fn add(&mut self, job: Job) {
        self.listed.insert(self.listed.partition_point(|known| known.release <= job.release), job);
    }

    pub fn next_release(&self) -> Option<u64> {
        let drawn = self.releases.peek().map(|&Reverse((release, _))| release);
        self.listed.front().map(|job| job.release).into_iter().chain(drawn).min()
    }

    /// The next job, if it is released by a tick.
    pub fn next_by(&mut self, tick: u64) -> Option<Job> {
        let release = self.next_release().filter(|&release| release <= tick)?;
        if let Some(job) = self.listed.pop_front_if(|job| job.release == release) {
            return Some(job);
        }
        let Reverse((_, number)) = self.releases.pop()?;
        let flow = &mut self.flows[number];
        // A draw of a `usize` would differ between machines.
        let from = flow.stream.cells[flow.random.u64(..flow.stream.cells.len() as u64) as usize];
        let job = flow.stream.job(flow.count, release, from);
        flow.count += 1;
        self.releases.push(Reverse((flow.draw_release(), number)));
        Some(job)
    }
}
