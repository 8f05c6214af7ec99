//! The ticks between sites with every lock shut, for each phase of the doors. They are searched for when needed.
//!
//! One search from a site gives a row: the ticks to every other site and the goal. If no door turns, there is one phase
//! and a row for each site says it all. Otherwise the tour works with lower bounds until it needs a leg exactly.
//!
//! Leaving later never arrives earlier, so one row bounds the legs of every other phase: what takes `n` ticks from tick
//! `t` takes at least `n - d` from tick `t + d`.
//!
//! ```text
//! t       t + d                t + n
//! |-------------------------->|          searched
//!         |------------------>|- - ->    so this arrives no sooner
//! ```
//!
//! Over a long period that says little, so the first bound is then a search that never waits for a door.

use rustc_hash::FxHashMap;

use super::sites::{Site, Sites};
use super::tuning::TourTuning;
use crate::pose::{Arrivals, BestFirst, Leg, SearchPoses};
use crate::request::Job;
use crate::space::{Board, PoseSet};
use tickpath_model::plan::Limit;
use tickpath_model::world::NEVER;

/// About what a row costs besides its ticks: its key, its fields, and the allocator's share.
const ROW_OVERHEAD_BYTES: usize = 100;

/// The ticks of a leg, or a lower bound on them.
#[derive(Clone, Copy)]
pub(super) struct LegTicks {
    pub ticks: u64,
    pub is_exact: bool,
}

/// Where a row's legs begin, and at which tick of the doors' period.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Departure {
    site: Site,
    phase: u64,
}

pub(crate) struct Legs<'a> {
    job: Job<'a>,
    board: &'a Board,
    sites: &'a Sites,
    period: u64,
    /// How many phases, from a leg's own backwards, are looked at for rows that bound it.
    phases_consulted: u64,
    search_poses: SearchPoses,
    rows: FxHashMap<Departure, Arrivals>,
    /// From each site to each and to the goal, at most the ticks in any phase.
    least: Vec<Vec<u64>>,
}

/// At most the ticks of a leg that begins `delay` ticks after one that takes `ticks`.
fn when_delayed(ticks: u64, delay: u64) -> u64 {
    if ticks == NEVER { NEVER } else { ticks.saturating_sub(delay) }
}

impl<'a> Legs<'a> {
    pub fn new(job: Job<'a>, sites: &'a Sites, search_poses: SearchPoses, tuning: &TourTuning) -> Result<Self, Limit> {
        let period = job.space.door_period();
        let mut legs = Self {
            job,
            board: job.space.shut_board(job.budget)?,
            sites,
            period,
            phases_consulted: period.min(tuning.short_period),
            search_poses,
            rows: FxHashMap::default(),
            least: Vec::new(),
        };
        legs.find_least(tuning)?;
        Ok(legs)
    }

    /// Fills `least`, by searching from every site.
    fn find_least(&mut self, tuning: &TourTuning) -> Result<(), Limit> {
        let Self { job, sites, period, .. } = *self;
        let is_short = period <= tuning.short_period;
        let has_many_items = job.request.errands.relevant.len() >= tuning.many_items as usize;
        let phases = if is_short && has_many_items { period as usize } else { 1 };

        // The searches go site by site, and for each through its phases from the request's own.
        let count = sites.poses.len() * phases;
        let departure = |search: usize| Departure {
            site: Site::new(search / phases),
            phase: (job.request.tick + (search % phases) as u64) % period,
        };
        let cells = job.space.bounds().area().saturating_mul(count as u64);
        // These rows are only bounds on most legs, and a tour seldom takes the longest. Where an item has many sites,
        // a loose bound costs more searches than it saves.
        let has_one_site_each = sites.poses.len() <= job.request.errands.relevant.len() + 1;
        let can_end_early = phases < period as usize && has_one_site_each;
        let spare_targets = if can_end_early { sites.poses.len() / tuning.targets_per_spare } else { 0 };
        let is_long = cells > tuning.cells_worth_threads as u64;
        let rows = job.budget.map(count, is_long, |search| {
            self.search(Leg { spare_targets, ..self.leg(departure(search), None) }, is_short)
        })?;

        // Every phase is at most this long after one that was searched. A search that never waits holds for them all.
        let longest_delay = if is_short { period - phases as u64 } else { 0 };
        for rows_of_site in rows.chunks(phases) {
            let least_to = |target: Site| {
                let fastest = rows_of_site.iter().map(|row| row.at_least(target.index())).fold(NEVER, u64::min);
                when_delayed(fastest, longest_delay)
            };
            self.least.push(sites.targets().map(least_to).collect());
        }
        // Only searches that waited for doors are exact.
        if is_short {
            self.rows = (0..count).map(departure).zip(rows).collect();
        }
        Ok(())
    }

    /// The leg as far as `until`, or else to every target.
    fn leg(&self, departure: Departure, until: Option<Site>) -> Leg<'a> {
        Leg {
            from: self.sites.poses[departure.site.index()],
            tick: departure.phase,
            sites: &self.sites.poses,
            until: until.map(Site::index),
            records: false,
            is_whole: false,
            ..Leg::whole(self.job, self.board)
        }
    }

    fn search(&self, leg: Leg<'_>, waits_for_doors: bool) -> Result<Arrivals, Limit> {
        if !self.board.fits(leg.from) {
            // It stands on a lock, so every move from it is a passage.
            return Ok(Arrivals::stranded(&leg));
        }
        if waits_for_doors { (self.search_poses)(&leg, None) } else { BestFirst { waits_for_doors }.search(&leg, None) }
    }

    /// Whether the legs are the same at every tick, so that [`Self::least_from`] is exact.
    #[inline]
    pub fn are_fixed(&self) -> bool {
        self.period == 1
    }

    /// At most the ticks to each target, whenever the site is left.
    #[inline]
    pub fn least_from(&self, site: Site) -> &[u64] {
        &self.least[site.index()]
    }

    /// For each site, at most the ticks to the nearest of some targets.
    pub fn least_to(&self, targets: &[u32]) -> Vec<u64> {
        let nearest = |least: &Vec<u64>| targets.iter().map(|&target| least[target as usize]).fold(NEVER, u64::min);
        self.least.iter().map(nearest).collect()
    }

    /// What is known, with no new search, of the leg to each target when leaving a site at a tick.
    pub fn estimates(&self, site: Site, tick: u64, into: &mut Vec<LegTicks>) {
        let in_any_phase = |&ticks: &u64| LegTicks { ticks, is_exact: self.are_fixed() || ticks == NEVER };
        into.clear();
        into.extend(self.least_from(site).iter().map(in_any_phase));
        if self.are_fixed() {
            return;
        }
        for delay in 0..self.phases_consulted {
            let phase = (tick + self.period - delay) % self.period;
            let Some(row) = self.rows.get(&Departure { site, phase }) else { continue };
            for (target, estimate) in into.iter_mut().enumerate() {
                estimate.ticks = when_delayed(row.at_least(target), delay).max(estimate.ticks);
                estimate.is_exact |= delay == 0 && row.ticks[target] < NEVER;
            }
        }
    }

    /// The ticks from a site to the targets, of which `until`, or else all, are exact.
    pub fn exact(&mut self, site: Site, tick: u64, until: Option<Site>) -> Result<&[u64], Limit> {
        let departure = Departure { site, phase: tick % self.period };
        let suffices = |row: &Arrivals| match until {
            // The search ran out of poses, so what it did not find cannot be reached.
            _ if row.horizon == NEVER => true,
            Some(target) => row.ticks[target.index()] < NEVER,
            None => !row.ticks.contains(&NEVER),
        };
        if !self.rows.get(&departure).is_some_and(suffices) {
            let row = self.search(self.leg(departure, until), true)?;
            self.rows.insert(departure, row);
        }
        Ok(&self.rows[&departure].ticks)
    }

    /// The moves of a leg. Rows keep only ticks, so it is searched again.
    pub fn moves(&self, site: Site, tick: u64, target: Site) -> Result<Vec<u16>, Limit> {
        let end = self.sites.poses.get(target.index()).map(|&pose| PoseSet::only(pose, &self.job.space.gait));
        let leg = Leg {
            from: self.sites.poses[site.index()],
            tick,
            goal: end.as_ref().unwrap_or(&self.job.request.goal),
            is_whole: false,
            ..Leg::whole(self.job, self.board)
        };
        Ok((self.search_poses)(&leg, None)?.moves)
    }

    pub fn bytes(&self) -> usize {
        let row_bytes = self.sites.poses.len() * size_of::<u64>() + ROW_OVERHEAD_BYTES;
        self.rows.capacity().saturating_mul(row_bytes)
    }
}
