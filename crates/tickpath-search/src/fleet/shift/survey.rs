//! What is known of a shift's jobs before it is run: whether each can be done, and a rate that cannot be passed.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::stations::{Stations, poses_at, ticks_to};
use super::tuning::ShiftTuning;
use crate::budget::{Budget, Lease, Limit};
use crate::fleet::roads::Roads;
use crate::fleet::task::fitting;
use crate::space::{Distances, PoseId, Seed, UNREACHED};
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Ceiling, Ending};
use tickpath_model::world::{Call, Fleet, Job, Spot};

/// The robots that have one body.
struct Team<'a> {
    roads: &'a Roads<'a>,
    capacity: u64,
    /// For each pose, whether one of them can get there.
    is_reached: Vec<bool>,
}

/// The least time for which a job keeps a robot, or else the call that none can reach.
type Verdict = Result<Option<u64>, usize>;

pub(super) struct Survey<'a> {
    teams: Vec<Team<'a>>,
    capacity: u64,
    /// The least ticks of a move that goes anywhere.
    step: u64,
    /// The places to which the loaded trips are measured.
    measured: FxHashSet<Arc<Spot>>,
    last_stops: FxHashSet<Arc<Spot>>,
    /// The ticks for which the jobs keep a station, and those for which they keep a unit of capacity.
    of_stations: Mean,
    of_robots: Mean,
    tuning: &'a ShiftTuning,
    budget: &'a Budget<'a>,
    _lease: Lease,
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1;
    }

    /// How many of its like so many servers get through in a tick.
    fn rate(&self, servers: u64) -> Option<f64> {
        (self.sum > 0.0).then(|| servers as f64 * self.count as f64 / self.sum)
    }
}

impl<'a> Survey<'a> {
    pub fn new(
        fleet: &Fleet,
        kinds: &'a [Roads<'a>],
        tuning: &'a ShiftTuning,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Limit> {
        let lease = budget.lease(kinds.iter().map(|roads| roads.graph.len()).sum())?;
        let team = |roads: &'a Roads<'a>| {
            let worlds = || fleet.agents().map(|(_, own)| own).filter(|own| Arc::ptr_eq(&own.body, &roads.world.body));
            let starts = worlds().map(|world| Seed::at(roads.graph.id(world.start)));
            let times = Distances::everywhere(&roads.graph.forward(), starts, budget)?;
            let capacity = worlds().map(|world| world.items.room).max().unwrap_or(0);
            Ok(Team { roads, capacity, is_reached: times.into_iter().map(|ticks| ticks != UNREACHED).collect() })
        };
        let steps = kinds.iter().flat_map(|roads| {
            let moves = roads.world.body.moves.iter().filter(|motion| !motion.left.is_empty());
            moves.map(|motion| motion.ticks_on(roads.space.terrain.least_cost))
        });
        Ok(Self {
            teams: kinds.iter().map(team).collect::<Result<_, Limit>>()?,
            capacity: fleet.agents().map(|(_, world)| world.items.room).sum(),
            step: steps.min().unwrap_or(0),
            measured: FxHashSet::default(),
            last_stops: FxHashSet::default(),
            of_stations: Mean::default(),
            of_robots: Mean::default(),
            tuning,
            budget,
            _lease: lease,
        })
    }

    /// Takes a job into account. If no robot can do it, that is how the shift ends.
    pub fn add(&mut self, job: &Job, stations: &mut Stations) -> Result<Option<Ending>, Limit> {
        self.budget.check_time()?;
        let last = &job.calls[job.calls.len() - 1];
        if self.measured.len() < self.tuning.most_drops_surveyed {
            self.measured.insert(last.spot.clone());
        }
        let able = self.teams.iter().filter(|team| team.capacity >= job.load);
        let verdicts = able.map(|team| self.verdict(job, team, stations)).collect::<Result<Vec<Verdict>, Limit>>()?;
        let Some(ticks) = verdicts.iter().flatten().min() else {
            let call = verdicts.iter().filter_map(|verdict| verdict.err()).max().unwrap_or(0);
            let at = job.calls[call].spot.at.first().unwrap_or_default();
            let is_wall = self.teams[0].roads.world.is_wall(at) && job.calls[call].spot.reach == 0;
            return Ok(Some(Ending::Unreachable { job: job.name.clone(), is_drop: call > 0, at, is_wall }));
        };
        // A robot may drop all that it carries before it makes room for the next.
        let load = job.load.max(1) as f64;
        let loads_at_once = self.teams.iter().map(|team| team.capacity).max().unwrap_or(1) as f64 / load;
        self.of_stations.add(last.ticks as f64 + self.step as f64 / loads_at_once);
        ticks.iter().for_each(|&ticks| self.of_robots.add(ticks as f64 * load));
        self.last_stops.insert(last.spot.clone());
        Ok(None)
    }

    fn verdict(&self, job: &Job, team: &Team<'_>, stations: &mut Stations) -> Result<Verdict, Limit> {
        let mut ticks = Some(0);
        let mut before: Vec<PoseId> = Vec::new();
        for (number, Call { spot, ticks: dwell }) in job.calls.iter().enumerate() {
            let all = poses_at(spot, team.roads, self.budget)?;
            let poses: Vec<PoseId> = fitting(&all, team.roads).filter(|&pose| team.is_reached[pose as usize]).collect();
            let trip = match number {
                _ if poses.is_empty() => return Ok(Err(number)),
                0 => Some(0),
                _ if !self.measured.contains(spot) => None,
                _ => match ticks_to(&stations.at(spot, team.roads, self.budget)?, &before) {
                    None => return Ok(Err(number)),
                    trip => trip,
                },
            };
            ticks = ticks.zip(trip).map(|(so_far, trip)| so_far + trip + dwell);
            before = poses;
        }
        Ok(Ok(ticks))
    }

    /// There is none without a job.
    pub fn ceiling(&self) -> Option<Ceiling> {
        let world = self.teams[0].roads.world;
        let reached =
            self.last_stops.iter().map(|spot| spot.at.within(spot.reach).clipped(world.terrain.floor().bounds()));
        let cells: FxHashSet<Cell> = reached.flat_map(|cells| Vec::from_iter(cells.cells())).collect();
        let stations = cells.into_iter().filter(|&cell| !world.is_wall(cell)).count() as u64;
        let rates = [(self.of_stations.rate(stations), true), (self.of_robots.rate(self.capacity), false)];
        let known = rates
            .into_iter()
            .filter_map(|(rate, is_set_by_stations)| Some(Ceiling { jobs_per_tick: rate?, is_set_by_stations }));
        known.min_by(|one, other| one.jobs_per_tick.total_cmp(&other.jobs_per_tick))
    }
}
