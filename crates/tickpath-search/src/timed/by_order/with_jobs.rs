//! The steps of a search by orders that let its bound see loads and releases.

use super::search::OrderSearch;
use crate::items::{QuickestTour, freight_bound, last_wait, quickest_tour, released_from};
use crate::request::Halt;
use crate::timed::schedule::Schedule;
use tickpath_model::world::NEVER;

impl<S: Schedule> OrderSearch<'_, '_, S> {
    /// Looks for the table's quickest tour under both, among so many legs. Returns whether more could tell more.
    pub fn try_every_subset(&mut self, most_legs: u64) -> Result<bool, Halt> {
        let tables = self.problem.as_ref().map(|problem| &problem.table);
        let Some(table) = tables.filter(|table| table.has_loads() || table.has_releases()) else { return Ok(false) };
        let quickest = quickest_tour(table, self.standing.ceiling(), most_legs, self.job.budget)?;
        let Some(QuickestTour { bound, order }) = quickest else { return Ok(true) };
        self.raise_tour(bound)?;
        order.iter().try_for_each(|order| self.follow(order))?;
        Ok(false)
    }

    /// No plan ends before a release, plus the shortest tour of all that is released then or later. That is tried for
    /// the last one, two, four and so on of the picks, and for the release that the best tour is the last to wait for.
    pub fn heed_releases(&mut self, work: u64) -> Result<(), Halt> {
        let Some(problem) = self.problem.as_ref().filter(|problem| problem.table.has_releases()) else { return Ok(()) };
        let mut latest_first: Vec<u64> = problem.table.groups.iter().map(|group| group.release).collect();
        latest_first.retain(|&release| release > 0);
        latest_first.sort_unstable_by(|one, other| other.cmp(one));
        let by_count = (0..=latest_first.len().ilog2()).map(|doublings| latest_first[(1 << doublings) - 1]);
        let mut releases: Vec<u64> = by_count.chain(last_wait(&problem.table, problem.local.stops())).collect();
        releases.sort_unstable_by(|one, other| other.cmp(one));
        releases.dedup();

        let work_for_each = work / releases.len() as u64;
        for release in releases {
            let Some(problem) = &self.problem else { break };
            let _lease = self.job.budget.lease(problem.table.bytes())?;
            let Some(late) = released_from(&problem.table, release) else { continue };
            let (bound, _) = self.shortest(&late, self.standing.ceiling().saturating_sub(release), work_for_each)?;
            self.raise_tour(NEVER.min(release + bound.max(freight_bound(&late))))?;
        }
        Ok(())
    }
}
