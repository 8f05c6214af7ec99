//! Fills a [`LegTable`], with one search of the map for each stop.
//!
//! A tour's legs are nearly all short, so a search may stop once it has found the nearest few stops. The legs to the
//! others are bounded by how far it came, and by a coarser table or else by geometry.

use std::ops::ControlFlow;

use super::leg_table::{DEPOT, LegTable, Lengths, NO_WAY, StopGroup, group_of_each_stop};
use super::pose_index::PoseIndex;
use super::slopes::Slope;
use super::whereabouts::{ItemStop, Whereabouts};
use crate::budget::{Lease, Limit};
use crate::pose::{Leg, SearchPoses};
use crate::request::Job;
use crate::space::{Distances, FARTHEST, PoseGraph, PoseId, Seed, UNREACHED};
use tickpath_model::world::{Gait, ItemSet, NEVER, Pose};

/// A leg that was not measured is guessed to be longer than its bound by one part in this many.
const PARTS_OF_A_GUESS: i64 = 2;
/// The rows as they are found, the bounds, the guesses, and what the searches for a tour keep beside them.
const BYTES_PER_LEG: usize = 4 * size_of::<i64>();

/// How finely to measure.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    pub stops_each: usize,
    /// A search stops once it has found this many stops.
    pub nearest: usize,
    /// If given, and every stop is one pose, the searches are pose searches, which know when doors turn.
    pub search_poses: Option<SearchPoses>,
    pub is_worth_threads: bool,
}

/// What one search found of the legs to each stop.
struct MeasuredLegs {
    ticks: Vec<u32>,
    /// Those that are [`UNREACHED`] take at least this long.
    horizon: u32,
}

/// What a leg pays in the poses of each stop, beside its ticks.
struct Tolls<'a> {
    graph: &'a PoseGraph,
    slopes: Vec<Slope>,
    /// For each item, the greatest height of its stops.
    rebates: Vec<u32>,
}

impl<'a> Tolls<'a> {
    fn new(gait: &Gait, places: &Whereabouts<'a>, stops: &[ItemStop], is_flat: bool) -> Self {
        let slope_of = |stop: &ItemStop| {
            let poses: Vec<Pose> = stop.poses.iter().map(|&pose| places.graph.pose(pose)).collect();
            Slope::of(gait, &poses)
        };
        let slopes: Vec<Slope> =
            stops.iter().map(|stop| if is_flat { Slope::default() } else { slope_of(stop) }).collect();
        let mut rebates = vec![0; places.poses.len()];
        for (stop, slope) in stops.iter().zip(&slopes) {
            rebates[stop.item] = slope.top.max(rebates[stop.item]);
        }
        Self { graph: places.graph, slopes, rebates }
    }

    #[inline]
    fn to_arrive(&self, stop: usize, pose: PoseId) -> u32 {
        let slope = &self.slopes[stop];
        if slope.top == 0 { 0 } else { slope.height(self.graph.pose(pose)) }
    }

    fn to_leave(&self, item: usize, stop: usize, pose: PoseId) -> u32 {
        self.rebates[item] - self.to_arrive(stop, pose)
    }
}

/// Some ticks with a toll, unless they are of no way.
fn with_toll(ticks: u32, toll: u32) -> u32 {
    if ticks == UNREACHED { UNREACHED } else { ticks.saturating_add(toll).min(FARTHEST) }
}

/// `coarser` is a table with one stop an item.
pub(crate) fn measure(
    job: Job<'_>,
    places: &Whereabouts<'_>,
    detail: Detail,
    coarser: Option<&LegTable>,
) -> Result<(LegTable, Lease), Limit> {
    let gait = &job.space.gait;
    let stops = places.stops_in_lanes(detail.stops_each, gait);
    // Finer tables fall back on the legs of the coarsest, which must therefore be real ones.
    let tolls = &Tolls::new(gait, places, &stops, detail.stops_each == 1);
    let count = stops.len() + 1;
    let lease = job.budget.lease((count * count).saturating_mul(BYTES_PER_LEG))?;
    let rows = match detail.search_poses.filter(|_| stops.iter().all(|stop| stop.poses.len() == 1)) {
        Some(search_poses) => rows_by_pose_search(job, places, &stops, search_poses, detail)?,
        None => rows_by_distances(job, places, &stops, tolls, detail)?,
    };

    let groups = groups(job, places, &stops, &tolls.rebates);
    let group_of = group_of_each_stop(&groups);
    let boxes: Vec<_> = groups.iter().map(|group| job.request.errands.items[group.item?].poses.centres(gait)).collect();
    let bearings: Vec<_> = boxes.iter().map(|&centres| Some(job.space.bearing(centres?))).collect();
    // For two groups whose leg was not measured.
    let fallback = |from: usize, to: usize| match coarser {
        Some(coarser) => coarser.bounds.of(from, to),
        None => {
            let ticks = boxes[from].zip(bearings[to].as_ref()).map_or(0, |(from, to)| to.ticks(from));
            ticks.min(FARTHEST.into()) as i64
        }
    };
    let least = |field: &[u32], stop: usize, toll: &dyn Fn(PoseId) -> u32| {
        stops[stop].poses.iter().map(|&pose| with_toll(field[pose as usize], toll(pose))).min().unwrap_or(UNREACHED)
    };
    // The depot has no row, so the table's stop `s` is `stops[s - 1]`.
    let measured = |from: usize, to: usize| match (from, to) {
        (DEPOT, DEPOT) => 0,
        (DEPOT, to) => least(&places.from_start, to - 1, &|pose| tolls.to_arrive(to - 1, pose)),
        (from, DEPOT) => least(&places.to_goal, from - 1, &|pose| tolls.to_leave(stops[from - 1].item, from - 1, pose)),
        (from, to) => rows[from - 1].ticks[to - 1],
    };
    let bounds = Lengths::from_fn(count, |from, to| match measured(from, to) {
        UNREACHED if rows[from - 1].horizon == UNREACHED => NO_WAY,
        UNREACHED => fallback(group_of[from], group_of[to]).max(rows[from - 1].horizon.into()),
        ticks => ticks.into(),
    });
    let guesses = Lengths::from_fn(count, |from, to| {
        let bound = bounds.of(from, to);
        let is_guess = from != DEPOT && to != DEPOT && measured(from, to) == UNREACHED;
        let guess = if is_guess { bound + bound / PARTS_OF_A_GUESS } else { bound };
        if bound < NO_WAY { (guess - groups[group_of[from]].rebate as i64).max(0) } else { NO_WAY }
    });
    Ok((LegTable::new(groups, job.request.errands.room, bounds, guesses), lease))
}

/// The depot's group, and then one for each necessary item. `stops` are in the order of those items.
fn groups(job: Job<'_>, places: &Whereabouts<'_>, stops: &[ItemStop], rebates: &[u32]) -> Vec<StopGroup> {
    let depot = StopGroup { stops: DEPOT..DEPOT + 1, ..StopGroup::default() };
    let mut groups = vec![depot];
    let mut group_of_item = vec![DEPOT; places.poses.len()];
    for (group, item) in (1..).zip(places.necessary.iter()) {
        group_of_item[item] = group;
    }
    for own in stops.chunk_by(|one, other| one.item == other.item) {
        let item = own[0].item;
        let first = groups[groups.len() - 1].stops.end;
        let needs = places.needs[item];
        // What an earlier item needs is checked there.
        let indirect_needs = needs.iter().fold(ItemSet::EMPTY, |all, earlier| all | places.needs[earlier]);
        let errand = &job.request.errands.items[item];
        groups.push(StopGroup {
            item: Some(item),
            stops: first..first + own.len(),
            needs: needs.iter().map(|earlier| group_of_item[earlier]).collect(),
            follows: (needs - indirect_needs).iter().map(|earlier| group_of_item[earlier]).collect(),
            dwell: errand.dwell,
            rebate: rebates[item].into(),
            load: errand.load,
            pick: errand.after.iter().next().filter(|_| errand.load < 0).map(|pick| group_of_item[pick]),
            release: job.ticks_to_release(item),
        });
    }
    groups
}

fn rows_by_distances(
    job: Job<'_>,
    places: &Whereabouts<'_>,
    stops: &[ItemStop],
    tolls: &Tolls<'_>,
    detail: Detail,
) -> Result<Vec<MeasuredLegs>, Limit> {
    let lists: Vec<&[PoseId]> = stops.iter().map(|stop| &stop.poses[..]).collect();
    let index = PoseIndex::new(places.graph, &lists, job.budget)?;
    let spares = &job.space.open_board(job.budget)?.spares;
    job.budget.map(stops.len(), detail.is_worth_threads, |from| {
        let mut ticks = vec![UNREACHED; stops.len()];
        let mut wanted = detail.nearest.min(stops.len());
        let visit = |pose: PoseId, now: u32| {
            for stop in index.lists_with(pose) {
                wanted = wanted.saturating_sub(usize::from(ticks[stop] == UNREACHED));
                ticks[stop] = ticks[stop].min(with_toll(now, tolls.to_arrive(stop, pose)));
            }
            if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let ItemStop { item, poses } = &stops[from];
        let sources = poses.iter().map(|&pose| Seed::after(pose, tolls.to_leave(*item, from, pose).into()));
        let horizon = spares
            .with(|distances: &mut Distances| distances.search(&places.graph.forward(), sources, job.budget, visit))?;
        // A pose that it has not come to may have a lower toll.
        ticks.iter_mut().filter(|ticks| **ticks != UNREACHED).for_each(|ticks| *ticks = horizon.min(*ticks));
        Ok(MeasuredLegs { ticks, horizon })
    })
}

/// Each leg is the fastest in any phase of the doors.
fn rows_by_pose_search(
    job: Job<'_>,
    places: &Whereabouts<'_>,
    stops: &[ItemStop],
    search_poses: SearchPoses,
    detail: Detail,
) -> Result<Vec<MeasuredLegs>, Limit> {
    let sites: Vec<Pose> = stops.iter().map(|stop| places.graph.pose(stop.poses[0])).collect();
    let whole = Leg::whole(job, job.space.open_board(job.budget)?);
    job.budget.map(stops.len(), detail.is_worth_threads, |from| {
        let mut row = MeasuredLegs { ticks: vec![UNREACHED; stops.len()], horizon: UNREACHED };
        for tick in 0..job.space.door_period() {
            let leg =
                Leg { from: sites[from], tick, sites: &sites, until: None, records: false, is_whole: false, ..whole };
            let arrivals = search_poses(&leg, None)?;
            for (least, &ticks) in row.ticks.iter_mut().zip(&arrivals.ticks).filter(|&(_, &ticks)| ticks < NEVER) {
                *least = (*least).min(ticks.min(FARTHEST.into()) as u32);
            }
        }
        Ok(row)
    })
}
