//! The bound of `items/bound` for a search over poses, which are far more than the sites of a tour.

use super::bound::circuit::{FAR, ItemCircuit};
use super::bound::{BoundTuning, Remaining, renumber};
use super::orders::whereabouts::{ItemStop, Whereabouts};
use crate::budget::{Lease, Limit, bytes_of};
use crate::request::Job;
use crate::space::{Distances, PoseId, Seed, UNREACHED};
use tickpath_model::world::{FewItems, NEVER};

/// The row of a pose that is on no way from the start to the goal.
const NO_ROW: u32 = u32::MAX;

pub(crate) struct PoseBound {
    near: PoseRows,
    remaining: Remaining,
    /// One row, in the form that the circuit takes. It is kept only to spare an allocation.
    lengths: Vec<i64>,
}

/// A row for each pose, of its distances to each stop and then to the goal.
struct PoseRows {
    row_of: Vec<u32>,
    ticks: Vec<u32>,
    columns: usize,
    _lease: Lease,
}

#[inline(always)]
fn length_of(ticks: u32) -> i64 {
    if ticks == UNREACHED { FAR } else { ticks.into() }
}

impl PoseRows {
    fn measure(
        job: Job<'_>,
        places: &Whereabouts<'_>,
        stops: &[ItemStop],
        tuning: &BoundTuning,
    ) -> Result<Self, Limit> {
        let graph = places.graph;
        let poses: Vec<PoseId> = (0..graph.len() as PoseId).filter(|&pose| places.is_on_a_way(pose)).collect();
        let columns = stops.len() + 1;
        let count = poses.len().saturating_mul(columns);
        let lease = job.budget.lease(count.saturating_add(graph.len()).saturating_mul(size_of::<u32>()))?;
        let mut near = Self { row_of: vec![NO_ROW; graph.len()], ticks: vec![0; count], columns, _lease: lease };
        for (row, &pose) in poses.iter().enumerate() {
            near.row_of[pose as usize] = row as u32;
            near.ticks[row * columns + stops.len()] = places.to_goal[pose as usize];
        }

        // The distances are found by column and kept by row. A few columns at a time keeps the second copy small.
        const COLUMNS_AT_A_TIME: usize = 8;
        let _copies = job.budget.lease(bytes_of(&poses).saturating_mul(COLUMNS_AT_A_TIME + 1))?;
        let spares = &job.space.open_board(job.budget)?.spares;
        for (first, stops) in (0..).step_by(COLUMNS_AT_A_TIME).zip(stops.chunks(COLUMNS_AT_A_TIME)) {
            let by_column = job.budget.map(stops.len(), count > tuning.distances_worth_threads, |stop| {
                spares.with(|distances: &mut Distances| {
                    let sources = stops[stop].poses.iter().copied().map(Seed::at);
                    distances.search(&graph.backward(), sources, job.budget, Distances::go_on)?;
                    Ok(poses.iter().map(|&pose| distances.of(pose)).collect::<Vec<u32>>())
                })
            })?;
            for (row, ticks) in near.ticks.chunks_mut(columns).enumerate() {
                ticks[first..].iter_mut().zip(&by_column).for_each(|(ticks, column)| *ticks = column[row]);
            }
        }
        Ok(near)
    }

    #[inline(always)]
    fn row(&self, pose: PoseId) -> Option<&[u32]> {
        let row = Some(self.row_of[pose as usize]).filter(|&row| row != NO_ROW)?;
        Some(&self.ticks[row as usize * self.columns..][..self.columns])
    }

    /// The least in each column, over the rows of some poses.
    fn least_over(&self, poses: &[PoseId]) -> Vec<i64> {
        let mut least = vec![UNREACHED; self.columns];
        for row in poses.iter().filter_map(|&pose| self.row(pose)) {
            least.iter_mut().zip(row).for_each(|(least, &ticks)| *least = ticks.min(*least));
        }
        least.into_iter().map(length_of).collect()
    }
}

impl PoseBound {
    /// With `table_stops_each`, it has a table with up to that many stops for each item. The level has few items.
    pub fn new(
        job: Job<'_>,
        places: &Whereabouts<'_>,
        table_stops_each: Option<usize>,
        tuning: &BoundTuning,
    ) -> Result<Self, Limit> {
        debug_assert!(job.request.errands.items.len() <= FewItems::CAPACITY, "a set is one word");
        let necessary: FewItems = places.necessary.resized();
        let stops = places.stops(table_stops_each.unwrap_or(1));
        let near = PoseRows::measure(job, places, &stops, tuning)?;
        let number_of = |item: usize| necessary.iter().take_while(|&earlier| earlier < item).count();
        let circuit = ItemCircuit {
            item_of: stops.iter().map(|stop| number_of(stop.item)).collect(),
            needs: necessary.iter().map(|item| renumber(places.needs[item].resized(), necessary)).collect(),
            dwell: necessary.iter().map(|item| job.request.errands.items[item].dwell as i64).collect(),
            between: stops.iter().map(|stop| near.least_over(&stop.poses)).collect(),
        };
        let lengths = near.least_over(&[places.graph.id(job.request.start)]);
        let remaining = Remaining::new(circuit, necessary, &lengths, table_stops_each.is_some(), tuning, job.budget)?;
        Ok(Self { near, remaining, lengths })
    }

    /// A lower bound on the ticks from a pose to the end of a plan, or [`NEVER`].
    #[inline]
    pub fn estimate(&mut self, pose: PoseId, held: FewItems) -> u64 {
        let Some(row) = self.near.row(pose) else { return NEVER };
        self.lengths.iter_mut().zip(row).for_each(|(length, &ticks)| *length = length_of(ticks));
        self.remaining.estimate(&self.lengths, held)
    }

    pub fn check_memory(&mut self) -> Result<(), Limit> {
        self.remaining.check_memory()
    }
}
