//! The cost to a place from every pose.
//!
//! On a large floor a whole field for each place would take too long, and too much memory. So a place has an exact field
//! only round itself. From further away the cost is that by way of a **hub** near it, whose field many places share.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::flood::{FAR, Flood};
use super::floor::{Floor, Pose};
use super::tuning::CrowdTuning;
use crate::budget::{Budget, Lease, Limit, bytes_of};
use tickpath_model::grid::Cell;
use tickpath_model::world::Spot;

const PAGE: usize = 256;
const UNKNOWN: u16 = u16::MAX;
/// So many of a place's poses stand for it in an estimate.
const SAMPLED_POSES: usize = 16;
/// The exact field has so many times the poses that are as near as the hub, so that a robot is in it well before that.
const REACH_PAST_THE_HUB: usize = 4;

/// Where the costs of some poses with neighbouring numbers begin, and the least of them.
#[derive(Clone, Copy)]
struct Page {
    start: u32,
    least: u32,
}

/// The costs that a flood has settled.
struct Field {
    first_page: usize,
    pages: Vec<Page>,
    above_least: Vec<u16>,
}

impl Field {
    fn new(Flood { costs, order, .. }: &Flood) -> Self {
        const BLANK: Page = Page { start: u32::MAX - PAGE as u32, least: FAR };
        let pages = || order.iter().map(|&pose| pose as usize / PAGE);
        let first_page = pages().min().unwrap_or(0);
        let mut pages = vec![BLANK; pages().max().map_or(0, |last| last + 1 - first_page)];
        let mut above_least = Vec::new();
        for pose in order.iter().map(|&pose| pose as usize) {
            let page = &mut pages[pose / PAGE - first_page];
            if page.least == FAR {
                *page = Page { start: above_least.len() as u32, least: costs[pose] };
                above_least.resize(above_least.len() + PAGE, UNKNOWN);
            }
            let above = (costs[pose] - page.least).min(u32::from(UNKNOWN - 1));
            above_least[page.start as usize + pose % PAGE] = above as u16;
        }
        Self { first_page, pages, above_least: above_least.as_slice().into() }
    }

    #[inline(always)]
    fn at(&self, pose: Pose) -> Option<u32> {
        let page = self.pages.get((pose as usize / PAGE).wrapping_sub(self.first_page))?;
        let &above = self.above_least.get(page.start as usize + pose as usize % PAGE)?;
        (above != UNKNOWN).then(|| page.least + u32::from(above))
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.pages) + bytes_of(&self.above_least)
    }
}

pub(super) struct Guide {
    near: Field,
    /// Its field, and the cost from there on.
    hub: Option<(Rc<Field>, u32)>,
    /// Some of the poses in which a robot gets there.
    sample: Vec<Pose>,
    /// One of its cells, and the most steps from that to another.
    pub cell: Cell,
    pub spread: u32,
}

impl Guide {
    /// It is 0 at the place itself, and [`FAR`] if there is no way.
    #[inline(always)]
    pub fn at(&self, pose: Pose) -> u32 {
        let by_the_hub = || self.hub.as_ref().and_then(|(field, rest)| Some(field.at(pose)? + rest));
        self.near.at(pose).or_else(by_the_hub).unwrap_or(FAR)
    }

    /// The least cost from another place.
    pub fn after(&self, other: &Self) -> u32 {
        other.sample.iter().map(|&pose| self.at(pose)).min().unwrap_or(FAR)
    }
}

pub(super) fn steps_between(one: Cell, other: Cell) -> u32 {
    one.x.abs_diff(other.x) + one.y.abs_diff(other.y)
}

/// Those that are in use, and some that were.
pub(super) struct Guides<'a> {
    flood: Flood,
    known: FxHashMap<Arc<Spot>, Rc<Guide>>,
    hubs: FxHashMap<usize, Rc<Field>>,
    cells_for_a_hub: usize,
    bytes: usize,
    bytes_of_hubs: usize,
    /// What was left when the unused ones were last forgotten.
    bytes_in_use: usize,
    lease: Lease,
    tuning: &'a CrowdTuning,
    budget: &'a Budget<'a>,
}

impl<'a> Guides<'a> {
    pub fn new(floor: &Floor<'_>, tuning: &'a CrowdTuning, budget: &'a Budget<'a>) -> Self {
        // With an even number, the hubs would all lie in the same columns of their tiles.
        let cells_for_a_hub =
            (floor.cells.len() as u64 * floor.len() as u64).div_ceil(tuning.poses_of_hubs) as usize | 1;
        let (known, hubs, bytes, bytes_of_hubs, bytes_in_use) = Default::default();
        let (flood, lease) = (Flood::new(floor), budget.empty_lease());
        Self { flood, known, hubs, cells_for_a_hub, bytes, bytes_of_hubs, bytes_in_use, lease, tuning, budget }
    }

    pub fn to(&mut self, spot: &Arc<Spot>, floor: &Floor<'_>) -> Result<Rc<Guide>, Limit> {
        if let Some(guide) = self.known.get(spot) {
            return Ok(guide.clone());
        }
        self.budget.check_time()?;
        if self.bytes > self.bytes_in_use + self.tuning.bytes_of_spare_guides {
            self.known.retain(|_, guide| Rc::strong_count(guide) > 1);
            self.bytes = self.known.values().map(|guide| guide.near.bytes()).sum();
            self.bytes_in_use = self.bytes;
        }
        let guide = Rc::new(self.work_out(&floor.poses_at(spot), floor));
        self.bytes += guide.near.bytes();
        self.lease.resize(self.bytes + self.bytes_of_hubs)?;
        self.known.insert(spot.clone(), guide.clone());
        Ok(guide)
    }

    fn work_out(&mut self, ends: &[Pose], floor: &Floor<'_>) -> Guide {
        let cell = ends.first().map(|&pose| floor.cell(pose)).unwrap_or_default();
        let spread = ends.iter().map(|&pose| steps_between(cell, floor.cell(pose))).max().unwrap_or(0);
        let can_share = self.cells_for_a_hub > 1 && spread <= self.tuning.most_spread_for_a_hub;
        let (mut hub, mut settled, mut wanted) = (None, 0, usize::MAX);
        self.flood.run(floor, ends.iter().copied(), |poses| {
            settled += poses.len();
            if can_share && hub.is_none() {
                hub = poses.iter().copied().find(|&pose| floor.cell_number(pose).is_multiple_of(self.cells_for_a_hub));
                wanted = hub.map_or(wanted, |_| self.tuning.near_poses.max(settled * REACH_PAST_THE_HUB));
            }
            settled >= wanted
        });
        let near = Field::new(&self.flood);
        let hub = hub.filter(|_| settled >= wanted).map(|pose| (pose, self.flood.costs[pose as usize]));
        let hub = hub.map(|(pose, rest)| (self.hub(floor.cell_number(pose), floor), rest));
        Guide { near, hub, sample: sample(ends, floor), cell, spread }
    }

    fn hub(&mut self, cell_number: usize, floor: &Floor<'_>) -> Rc<Field> {
        let field = self.hubs.entry(cell_number).or_insert_with(|| {
            self.flood.run(floor, floor.poses_on(cell_number), |_| false);
            let field = Field::new(&self.flood);
            self.bytes_of_hubs += field.bytes();
            field.into()
        });
        field.clone()
    }
}

/// It prefers the poses that a step ends in.
fn sample(ends: &[Pose], floor: &Floor<'_>) -> Vec<Pose> {
    let is_stepped_into =
        |&pose: &Pose| floor.arrivals.of(pose).any(|link| floor.cell_number(link.pose()) != floor.cell_number(pose));
    let stepped_into: Vec<Pose> = ends.iter().copied().filter(is_stepped_into).collect();
    let all = if stepped_into.is_empty() { ends } else { &stepped_into };
    all.iter().copied().step_by(all.len().div_ceil(SAMPLED_POSES).max(1)).collect()
}
