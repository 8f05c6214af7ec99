//! The bound of `items/bound` for a tour, whose nodes are its sites.

use super::locked_order::locked_order;
use super::passages::Passages;
use super::sites::{Site, Sites};
use super::stops::{self, NodeStop};
use super::ways::Ways;
use crate::budget::{Lease, Limit};
use crate::items::bound::circuit::{FAR, ItemCircuit, length_of};
use crate::items::bound::{BoundTuning, Remaining, renumber};
use crate::items::order::ItemOrder;
use crate::request::Job;
use crate::space::{Distances, Links, Seed, UNREACHED};
use tickpath_model::world::{FewItems, NEVER};

pub(super) struct SiteBound {
    /// A row for each site, of its distances to each stop and then to the goal.
    near: Vec<i64>,
    columns: usize,
    pub has_table: bool,
    pub remaining: Remaining,
    _lease: Lease,
}

impl SiteBound {
    /// Returns `None` if the locks leave no plan.
    pub fn new(job: Job<'_>, sites: &Sites, ways: &Ways<'_>, tuning: &BoundTuning) -> Result<Option<Self>, Limit> {
        let Some(passages) = &ways.passages else {
            // With no locks, the legs are the distances already.
            let distances = |targets: &[u32]| Ok(ways.legs.least_to(targets));
            return Self::measure(job, sites, &ItemOrder::stated(&sites.errands), distances, tuning).map(Some);
        };
        let Some(order) = locked_order(passages, job.budget)? else { return Ok(None) };
        let reversed = Reversed::new(passages);
        let distances = |targets: &[u32]| {
            job.budget.check()?;
            let ticks = Distances::everywhere(&reversed, targets.iter().copied().map(Seed::at), job.budget)?;
            Ok(ticks.into_iter().map(|ticks| if ticks == UNREACHED { NEVER } else { ticks.into() }).collect())
        };
        Self::measure(job, sites, &order, distances, tuning).map(Some)
    }

    /// `distances` gives at most the ticks from every site to the nearest of some targets.
    fn measure(
        job: Job<'_>,
        sites: &Sites,
        &ItemOrder { necessary, ref needs }: &ItemOrder<1>,
        distances: impl Fn(&[u32]) -> Result<Vec<u64>, Limit>,
        tuning: &BoundTuning,
    ) -> Result<Self, Limit> {
        let count = sites.items.len();
        let sites_with = |item| (0..count as u32).filter(|&site| sites.items[site as usize].contains(item)).collect();
        let sites_of_items: Vec<Vec<u32>> = necessary.iter().map(sites_with).collect();
        let has_several_sites = sites_of_items.iter().any(|sites| sites.len() > 1);
        let stops_of_table = tuning.stops_of_table(necessary.len(), has_several_sites, count);
        // Trees need just one stop an item.
        let stops = stops::group(&sites_of_items, stops_of_table.unwrap_or(0));

        let columns = stops.len() + 1;
        let lease = job.budget.lease(count * columns * size_of::<i64>())?;
        let mut near = vec![FAR; count * columns];
        let goal = [sites.goal().index() as u32];
        for (column, targets) in stops.iter().map(|stop| stop.nodes).chain([&goal[..]]).enumerate() {
            near.chunks_mut(columns).zip(distances(targets)?).for_each(|(row, ticks)| row[column] = length_of(ticks));
        }

        let row = |site: usize| &near[site * columns..][..columns];
        let row_of_stop = |stop: &NodeStop<'_>| {
            let least = |column| stop.nodes.iter().map(|&site| row(site as usize)[column]).fold(FAR, i64::min);
            (0..columns).map(least).collect()
        };
        let circuit = ItemCircuit {
            item_of: stops.iter().map(|stop| stop.item).collect(),
            needs: necessary.iter().map(|item| renumber(needs[item], necessary)).collect(),
            dwell: necessary.iter().map(|item| sites.errands.items[item].dwell as i64).collect(),
            between: stops.iter().map(row_of_stop).collect(),
        };
        let has_table = stops_of_table.is_some();
        let remaining = Remaining::new(circuit, necessary, row(Site::START.index()), has_table, tuning, job.budget)?;
        Ok(Self { near, columns, has_table, remaining, _lease: lease })
    }

    /// A lower bound on the ticks from a site to the end of a plan, or [`NEVER`].
    #[inline]
    pub fn estimate(&mut self, site: Site, held: FewItems) -> u64 {
        self.remaining.estimate(&self.near[site.index() * self.columns..][..self.columns], held)
    }
}

/// For each site and the goal, the sites that have a leg or a passage to it, with its ticks. All locks are open.
struct Reversed(Vec<Vec<(u32, u64)>>);

impl Reversed {
    fn new(passages: &Passages<'_>) -> Self {
        let goal = passages.sites.goal().index();
        let mut entering = vec![Vec::new(); goal + 1];
        for from in 0..goal {
            for (to, ticks, _) in passages.leaving(Site::new(from)) {
                entering[to.index()].push((from as u32, ticks));
            }
        }
        Self(entering)
    }
}

impl Links for Reversed {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn each(&self, node: u32, _: impl Fn(u32) -> bool, mut visit: impl FnMut(u32, u64)) {
        self.0[node as usize].iter().for_each(|&(from, ticks)| visit(from, ticks));
    }
}
