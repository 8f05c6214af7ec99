//! What steers a dispatcher. `choose` has the numbers, with their reasons.

use super::crowded::CrowdTuning;
use crate::fleet::tuning::FleetTuning;

/// A **length** is the time in which a robot drives its own length.
pub(crate) struct ShiftTuning {
    pub fleets: &'static FleetTuning,
    pub crowds: &'static CrowdTuning,
    pub bytes_of_stations: usize,
    pub poses_worth_threads: usize,
    pub most_stations: u64,
    pub most_drops_surveyed: usize,

    pub most_candidates: usize,
    pub candidates_for_a_station: usize,
    pub most_jobs_scanned: usize,
    pub ticks_of_age_for_a_tick: u64,
    pub lengths_of_foresight: u64,
    pub lengths_of_queueing: u64,
    pub ticks_of_driving_for_a_tick_lost: u64,
    pub lengths_of_a_pause: u64,
    pub robots_for_a_job: usize,
    pub lanes_between_posts: i32,
    pub most_backlog_for_posts: usize,
    pub most_robots_in_a_row: u64,
    pub most_calls: usize,

    /// The haste in percent, and the states for each length of the route.
    pub hastes: [(u64, u64); 3],
    pub ticks_for_a_tick_of_dawdling: u64,
    pub most_effort: u64,
    pub checks_to_untangle: u64,
    pub most_retimings: usize,
}
