//! The places at which robots stop, each with the time to it from every pose.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tuning::ShiftTuning;
use crate::budget::{Budget, Limit, bytes_of};
use crate::fleet::roads::{CellId, Roads};
use crate::fleet::task::{common_cells, fitting};
use crate::fleet::times::Times;
use crate::space::{Distances, PoseId, PoseSet, Seed, UNREACHED};
use tickpath_model::grid::Cell;
use tickpath_model::level::Cover;
use tickpath_model::world::{Pose, Spot};

/// So many of a station's poses stand for it in an estimate.
const SAMPLED_POSES: usize = 16;

/// One place for one kind of body, which fits in some of its poses.
pub(super) struct Station {
    pub poses: Arc<PoseSet>,
    /// The cells that a robot covers in all of them. If there are any, robots must take turns here.
    pub core: Vec<CellId>,
    pub sample: Vec<PoseId>,
    times: Times,
}

impl Station {
    fn new(poses: &PoseSet, roads: &Roads<'_>, budget: &Budget<'_>) -> Result<Option<Self>, Limit> {
        let all: Vec<PoseId> = fitting(poses, roads).collect();
        if all.is_empty() {
            return Ok(None);
        }
        let times = Distances::everywhere(&roads.graph.backward(), all.iter().copied().map(Seed::at), budget)?;
        Ok(Some(Self {
            core: common_cells(poses, roads),
            sample: all.iter().copied().step_by(all.len().div_ceil(SAMPLED_POSES)).collect(),
            times: Times::new(times),
            poses: poses.clone().into(),
        }))
    }

    /// With no clock and no traffic.
    #[inline(always)]
    pub fn ticks_from(&self, pose: PoseId) -> Option<u64> {
        Some(self.times.of(pose)).filter(|&ticks| ticks != UNREACHED).map(u64::from)
    }

    pub fn ticks_from_any(&self, poses: &[PoseId]) -> Option<u64> {
        poses.iter().filter_map(|&pose| self.ticks_from(pose)).min()
    }

    fn bytes(&self) -> usize {
        self.times.bytes() + self.poses.bytes() + bytes_of(&self.core)
    }
}

/// The stations of one place, of which a robot may use any.
pub(super) type Choice = Arc<[Arc<Station>]>;

/// The ticks to the nearest of some stations.
pub(super) fn ticks_to(choice: &[Arc<Station>], poses: &[PoseId]) -> Option<u64> {
    choice.iter().filter_map(|station| station.ticks_from_any(poses)).min()
}

/// The poses in which a body can call at a place.
pub(super) fn poses_at(spot: &Spot, roads: &Roads<'_>, budget: &Budget<'_>) -> Result<PoseSet, Limit> {
    let gait = &roads.space.gait;
    let Some(goal) = spot.goal(&roads.world.body, &roads.world.scale) else { return Ok(PoseSet::none(gait)) };
    PoseSet::meeting(&goal, gait, roads.space.bounds(), |bytes| budget.check_room(bytes))
}

#[derive(PartialEq, Eq, Hash)]
enum Place {
    Spot(Arc<Spot>),
    Berth(Pose),
}

/// Those that have been asked for lately.
pub(super) struct Stations {
    /// By the kind of body and the place, each with when it was last asked for.
    known: FxHashMap<(usize, Place), (Choice, u64)>,
    questions: u64,
    pub bytes: usize,
    tuning: &'static ShiftTuning,
}

impl Stations {
    pub fn new(tuning: &'static ShiftTuning) -> Self {
        Self { known: FxHashMap::default(), questions: 0, bytes: 0, tuning }
    }

    /// Each cell of a small place is a station of its own.
    pub fn at(&mut self, spot: &Arc<Spot>, roads: &Roads<'_>, budget: &Budget<'_>) -> Result<Choice, Limit> {
        let is_split = spot.cover != Cover::All && spot.at.len() <= self.tuning.most_stations;
        let of_cell = |cell: Cell| poses_at(&Spot { at: cell.into(), ..spot.with_no_cells() }, roads, budget);
        let poses = || match is_split {
            true => spot.at.cells().map(of_cell).collect(),
            false => Ok(vec![poses_at(spot, roads, budget)?]),
        };
        self.known_or(Place::Spot(spot.clone()), poses, roads, budget)
    }

    pub fn berth(&mut self, pose: Pose, roads: &Roads<'_>, budget: &Budget<'_>) -> Result<Option<Arc<Station>>, Limit> {
        let poses = || Ok(vec![PoseSet::only(pose, &roads.space.gait)]);
        Ok(self.known_or(Place::Berth(pose), poses, roads, budget)?.first().cloned())
    }

    fn known_or(
        &mut self,
        place: Place,
        poses: impl FnOnce() -> Result<Vec<PoseSet>, Limit>,
        roads: &Roads<'_>,
        budget: &Budget<'_>,
    ) -> Result<Choice, Limit> {
        self.questions += 1;
        let key = (roads.kind, place);
        if let Some((choice, asked)) = self.known.get_mut(&key) {
            *asked = self.questions;
            return Ok(choice.clone());
        }
        self.make_room();
        let mut stations = Vec::new();
        let is_long = roads.graph.len() > self.tuning.poses_worth_threads;
        for some in poses()?.chunks(budget.threads()) {
            let made = budget.map(some.len(), is_long, |number| Station::new(&some[number], roads, budget))?;
            stations.extend(made.into_iter().flatten().map(Arc::new));
            budget.check_room(bytes_of_all(&stations))?;
        }
        self.bytes += bytes_of_all(&stations);
        let choice = Choice::from(stations);
        self.known.insert(key, (choice.clone(), self.questions));
        Ok(choice)
    }

    /// Forgets the older half. On a large map it keeps enough for the jobs that are being weighed all the same.
    fn make_room(&mut self) {
        const PLACES_FOR_A_CANDIDATE: usize = 4;
        let is_needed = self.known.len() <= PLACES_FOR_A_CANDIDATE * self.tuning.most_candidates;
        if self.bytes <= self.tuning.bytes_of_stations || is_needed {
            return;
        }
        let mut asked: Vec<u64> = self.known.values().map(|&(_, asked)| asked).collect();
        let median = *asked.select_nth_unstable(self.known.len() / 2).1;
        self.known.retain(|_, (_, asked)| *asked >= median);
        self.bytes = self.known.values().map(|(choice, _)| bytes_of_all(choice)).sum();
    }
}

fn bytes_of_all(stations: &[Arc<Station>]) -> usize {
    stations.iter().map(|station| station.bytes()).sum()
}
