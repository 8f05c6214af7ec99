//! A better estimate for many queries on one map: two corners are at least as far apart as their distances from any
//! third differ (Goldberg and Harrelson).
//!
//! The bound is exact when one corner lies on a fastest way from the landmark to the other, so landmarks are best
//! placed at the far ends of the map:
//!
//! ```text
//!     L . . A . . . . B      A is 3 from L, and B is 8, so they are at least 5 apart
//! ```
//!
//! Each connected part of the floor has landmarks of its own.

use super::corner_graph::CornerGraph;
use super::corners::{Corner, CornerLink};
use super::octile::Octile;
use super::sectors::{EVERY_SECTOR, Sectors};
use crate::budget::{Budget, Lease, Limit};
use crate::store::Queue;

/// A corner's distances fill half a cache line, and are compared in one or two vectors.
const COUNT: usize = 8;
/// In a part with fewer corners, a search is short without landmarks.
const FEWEST_CORNERS: usize = 2 * COUNT;
/// What is kept of a corner, and what placing takes: two more distances, and room in a list and a queue.
const BYTES_PER_CORNER: usize = size_of::<FromLandmarks>() + size_of::<Component>() + 4 * size_of::<u64>();
/// The corners that are visited between two looks at the limits.
const CORNERS_PER_POLL: usize = 4096;

/// A connected part of the floor, named by its first corner.
pub(crate) type Component = Corner;
const NO_PART: Component = Component::MAX;
const UNSEEN: u64 = u64::MAX;
/// A goal's distance is the sum of two that were rounded down, so a difference can be too large by nearly this much.
const UNITS_LOST: u64 = 2;

/// The distances of a corner from each landmark of its part, in units. They are signed, so that differences are too.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct FromLandmarks([i32; COUNT]);

pub(crate) struct Landmarks {
    distances: Vec<FromLandmarks>,
    parts: Vec<Component>,
    /// The low bits of a number of ticks that a unit leaves out, so that any distance fits.
    shift: u32,
    _lease: Lease,
}

/// The least and the greatest distance from each landmark to the cells of a goal.
pub(crate) struct GoalRange {
    least: [i32; COUNT],
    greatest: [i32; COUNT],
}

impl GoalRange {
    /// That of a goal with no cells yet.
    pub const EMPTY: Self = Self { least: [i32::MAX; COUNT], greatest: [0; COUNT] };
}

impl Landmarks {
    pub fn new(graph: &CornerGraph, budget: &Budget<'_>) -> Result<Self, Limit> {
        let lease = budget.lease(graph.len().saturating_mul(BYTES_PER_CORNER))?;
        let distances = vec![FromLandmarks::default(); graph.len()];
        let mut landmarks = Self { distances, parts: vec![NO_PART; graph.len()], shift: 0, _lease: lease };
        let (ticks, onward) = (vec![UNSEEN; graph.len()], vec![0; graph.len()]);
        let mut survey = CornerDijkstra { graph, budget, ticks, onward, queue: Queue::default() };
        for first in 0..graph.len() as Corner {
            if landmarks.part(first) == NO_PART {
                let members = landmarks.mark_part(first, graph, budget)?;
                if members.len() >= FEWEST_CORNERS {
                    landmarks.place(members, &mut survey)?;
                }
            }
        }
        Ok(landmarks)
    }

    /// Finds the corners that can be reached from `first`, those of the fewest links first.
    fn mark_part(&mut self, first: Corner, graph: &CornerGraph, budget: &Budget<'_>) -> Result<Vec<Corner>, Limit> {
        let mut members = vec![first];
        self.parts[first as usize] = first;
        let mut visited = 0;
        while let Some(&corner) = members.get(visited) {
            if (corner as usize).is_multiple_of(CORNERS_PER_POLL) {
                budget.check_time()?;
            }
            visited += 1;
            for link in graph.links(corner) {
                if self.part(link.to) == NO_PART {
                    self.parts[link.to as usize] = first;
                    members.push(link.to);
                }
            }
        }
        Ok(members)
    }

    /// Places the landmarks of a part: one at its last member, and each other where the product of the distances from
    /// those before it is greatest. That spreads them round the rim, and wastes none on the middle.
    fn place(&mut self, mut members: Vec<Corner>, survey: &mut CornerDijkstra<'_>) -> Result<(), Limit> {
        let mut farthest = members[members.len() - 1];
        // Memory is read fastest in order.
        members.sort_unstable();
        let mut products = vec![1.0; members.len()];
        for landmark in 0..COUNT {
            survey.measure_from(farthest)?;
            self.make_room_for(members.iter().map(|&corner| survey.ticks[corner as usize]).max().unwrap_or(0));
            let mut greatest = 0.0;
            for (&corner, product) in members.iter().zip(&mut products) {
                let ticks = std::mem::replace(&mut survey.ticks[corner as usize], UNSEEN);
                self.distances[corner as usize].0[landmark] = (ticks >> self.shift) as i32;
                *product *= ticks as f64;
                if *product > greatest {
                    greatest = *product;
                    farthest = corner;
                }
            }
        }
        Ok(())
    }

    /// Makes the unit so large that a distance fits. Rounding would hide that two ways are equal, so it is put off.
    fn make_room_for(&mut self, ticks: u64) {
        let Some(bits) = ((ticks >> self.shift) / i32::MAX as u64).checked_ilog2().map(|bits| bits + 1) else { return };
        self.shift += bits;
        self.distances
            .iter_mut()
            .flat_map(|own| &mut own.0)
            .for_each(|units| *units = (i64::from(*units) >> bits) as i32);
    }

    #[inline]
    pub fn part(&self, corner: Corner) -> Component {
        self.parts[corner as usize]
    }

    /// Adds a cell to a goal, given the links that join it to the corners. There must be some.
    #[inline(always)]
    pub fn widen(&self, aim: &mut GoalRange, links: &[CornerLink], octile: Octile) {
        let mut of_cell = [i32::MAX; COUNT];
        for link in links {
            let units = i32::try_from(link.ticks(octile) >> self.shift).unwrap_or(i32::MAX);
            for (least, of_corner) in of_cell.iter_mut().zip(self.distances[link.to as usize].0) {
                *least = of_corner.saturating_add(units).min(*least);
            }
        }
        for (landmark, distance) in of_cell.into_iter().enumerate() {
            aim.least[landmark] = distance.min(aim.least[landmark]);
            aim.greatest[landmark] = distance.max(aim.greatest[landmark]);
        }
    }

    /// A lower bound on the ticks from a corner to a goal in the same part.
    #[inline(always)]
    pub fn estimate(&self, corner: Corner, aim: &GoalRange) -> u64 {
        let own = &self.distances[corner as usize].0;
        let by_one =
            |landmark: usize| (aim.least[landmark] - own[landmark]).max(own[landmark] - aim.greatest[landmark]);
        let units = (0..COUNT).map(by_one).fold(0, i32::max) as u64;
        let rounding = if self.shift == 0 { 0 } else { UNITS_LOST };
        units.saturating_sub(rounding) << self.shift
    }
}

/// Dijkstra's search over the corners.
struct CornerDijkstra<'a> {
    graph: &'a CornerGraph,
    budget: &'a Budget<'a>,
    /// The caller sets these back to `UNSEEN`.
    ticks: Vec<u64>,
    /// For each corner, the sectors in which the search has yet to go on from there.
    onward: Vec<Sectors>,
    queue: Queue<Corner>,
}

impl CornerDijkstra<'_> {
    fn measure_from(&mut self, source: Corner) -> Result<(), Limit> {
        let octile = self.graph.octile;
        // No link is shorter than a step, so corners that are less than a step apart may be taken in any order.
        let key_of = |ticks: u64| ticks >> octile.step.ilog2();
        self.queue.clear();
        self.queue.push(0, source);
        self.ticks[source as usize] = 0;
        self.onward[source as usize] = EVERY_SECTOR;
        let mut visited: usize = 0;
        while let Some((_, corner)) = self.queue.pop() {
            let onward = std::mem::take(&mut self.onward[corner as usize]);
            if onward == 0 {
                continue;
            }
            visited += 1;
            if visited.is_multiple_of(CORNERS_PER_POLL) {
                self.budget.check_time()?;
            }
            let ticks = self.ticks[corner as usize];
            for link in self.graph.links(corner).iter().filter(|link| link.is_within(onward)) {
                let after = ticks + link.ticks(octile);
                let known = &mut self.ticks[link.to as usize];
                if after < *known {
                    *known = after;
                    self.onward[link.to as usize] = link.onward;
                    if link.onward != 0 {
                        self.queue.push(key_of(after), link.to);
                    }
                }
            }
        }
        Ok(())
    }
}
