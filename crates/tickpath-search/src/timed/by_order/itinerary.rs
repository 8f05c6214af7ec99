//! The plan that takes some items in a given order, and the estimate that steers the search for it.
//!
//! With the order fixed there is one set of items for each leg, and the time that is left without a clock can be worked
//! out exactly: backwards from the goal, with one search of many sources for each leg. Each stops once it has reached
//! the item before, so all of them together cover about the area that the tour does.
//!
//! ```text
//!     start <-- leg 0 --- item 0 <-- leg 1 --- item 1 <-- the field to the goal
//!                         each pose is a source, with the time that is left from it
//! ```

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::budget::{Lease, Limit, bytes_of, bytes_of_map};
use crate::items::Whereabouts;
use crate::request::{Errands, Job};
use crate::space::{BLOCK_POSES, Distances, PoseId, Seed, UNREACHED};
use crate::timed::actions::{Stage, Stages};
use crate::timed::guides::Guide;
use tickpath_model::world::{NEVER, Pose};

/// The errands in which the items of `order` must be taken in that order. With `other_keys`, the rest may be taken too.
///
/// An item with no dwell is really taken as soon as it is covered, which may be out of turn. That does no harm, since
/// it has no load, and so to hold it never does. So a plan for these errands is legal, and every legal plan is one for some order.
pub(crate) fn in_order(errands: &Errands, order: &[usize], other_keys: bool) -> Errands {
    let mut chained = errands.clone();
    chained.required = order.iter().copied().collect();
    if !other_keys {
        chained.relevant = chained.required;
        chained.instant = chained.instant & chained.relevant;
    }
    for pair in order.windows(2) {
        chained.items[pair[1]].after = chained.items[pair[1]].after.with(pair[0]);
    }
    chained
}

pub(crate) struct Itinerary<'a> {
    places: &'a Whereabouts<'a>,
    order: &'a [usize],
    /// For each item of the order, the time that is left while it is the next.
    legs: Vec<LegField>,
    lease: Lease,
}

/// What one search touched.
#[derive(Default)]
struct LegField {
    /// What is to be added to each of its times.
    base: u64,
    /// No pose that it did not finish with is nearer.
    horizon: u32,
    /// Where each block's times begin.
    blocks: FxHashMap<u32, u32>,
    ticks: Vec<u32>,
}

impl LegField {
    fn keep(distances: &Distances, base: u64, horizon: u32) -> Self {
        let mut field = Self { base, horizon, ..Self::default() };
        field.ticks.reserve_exact(distances.blocks().len() * BLOCK_POSES);
        for (block, ticks) in distances.blocks() {
            field.blocks.insert(block, field.ticks.len() as u32);
            field.ticks.extend_from_slice(ticks);
        }
        field
    }

    #[inline]
    fn at(&self, pose: PoseId) -> u64 {
        let first = self.blocks.get(&(pose / BLOCK_POSES as u32));
        let ticks = first.map_or(UNREACHED, |&first| self.ticks[first as usize + pose as usize % BLOCK_POSES]);
        match ticks.min(self.horizon) {
            UNREACHED => NEVER,
            ticks => self.base + u64::from(ticks),
        }
    }
}

impl<'a> Itinerary<'a> {
    /// The exact time to the goal, for a search with no items in mind.
    pub fn to_the_goal(job: Job<'_>, places: &'a Whereabouts<'a>) -> Result<Self, Limit> {
        Self::new(job, places, &[], 0)
    }

    /// Once each has met the item before, the searches visit at most `most_work` more poses between them.
    pub(super) fn new(
        job: Job<'_>,
        places: &'a Whereabouts<'a>,
        order: &'a [usize],
        most_work: usize,
    ) -> Result<Self, Limit> {
        let legs = order.iter().map(|_| LegField::default()).collect();
        let mut itinerary = Self { places, order, legs, lease: job.budget.lease(0)? };
        let mut bytes = 0;
        job.space.open_board(job.budget)?.spares.with(|distances: &mut Distances| {
            for leg in (0..order.len()).rev() {
                let field = itinerary.search_leg(job, leg, most_work / order.len(), distances)?;
                bytes += bytes_of(&field.ticks) + bytes_of_map(&field.blocks);
                itinerary.legs[leg] = field;
                itinerary.lease.resize(bytes)?;
                job.budget.check_time()?;
            }
            Ok(itinerary)
        })
    }

    fn search_leg(
        &self,
        job: Job<'_>,
        leg: usize,
        mut work_left: usize,
        distances: &mut Distances,
    ) -> Result<LegField, Limit> {
        let places = self.places;
        let item = self.order[leg];
        let tails =
            places.poses[item].iter().map(|&pose| (pose, self.left(leg + 1, pose))).filter(|&(_, tail)| tail < NEVER);
        let least = tails.clone().map(|(_, tail)| tail).min().unwrap_or(0);
        let sources = tails.map(|(pose, tail)| Seed::after(pose, tail - least));

        let start = places.graph.id(job.request.start);
        let before = leg.checked_sub(1).map(|earlier| self.order[earlier]);
        let wanted = before.map_or(1, |before| places.poses[before].len());
        let mut found = 0;
        let visit = |pose: PoseId, _| {
            let is_wanted =
                before.map_or(pose == start, |before| places.index.lists_with(pose).any(|own| own == before));
            found += usize::from(is_wanted);
            work_left = work_left.saturating_sub(usize::from(found > 0));
            if found == wanted || (found > 0 && work_left == 0) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let horizon = distances.search(&places.graph.backward(), sources, job.budget, visit)?;
        Ok(LegField::keep(distances, least + job.request.errands.items[item].dwell, horizon))
    }

    /// No plan in this order takes fewer ticks, since what follows each pick must wait for its release.
    pub(super) fn earliest_end(&self, job: Job<'_>) -> u64 {
        let late = self.order.iter().zip(&self.legs).filter(|&(&item, _)| job.ticks_to_release(item) > 0);
        late.map(|(&item, field)| job.ticks_to_release(item) + field.base).max().unwrap_or(0)
    }

    /// About how many poses its searches visited.
    pub(super) fn poses_touched(&self) -> u64 {
        self.legs.iter().map(|field| field.ticks.len() as u64).sum()
    }

    /// The time that is left from a pose, with so many items of the order taken.
    #[inline]
    fn left(&self, taken: usize, pose: PoseId) -> u64 {
        match (self.legs.get(taken), self.places.to_goal[pose as usize]) {
            (_, UNREACHED) => NEVER,
            (Some(field), _) => field.at(pose),
            (None, ticks) => ticks.into(),
        }
    }
}

impl Guide for Itinerary<'_> {
    fn estimate(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>, _: u64) -> u64 {
        let held = stages.held_in(stage);
        let taken = self.order.partition_point(|&item| held.contains(item));
        self.left(taken, self.places.graph.id(pose))
    }
}
