//! How a dispatcher gives jobs out, and how hard it looks for each route.

use super::crowds::CROWDS;
use super::fleets::FLEETS;
use crate::fleet::shift::ShiftTuning;

pub(crate) static SHIFTS: ShiftTuning = ShiftTuning {
    fleets: &FLEETS,
    crowds: &CROWDS,
    // The times to a few hundred places of a warehouse. The rest are worked out again, which takes as long as a route.
    bytes_of_stations: 64 << 20,
    // Below this, to wake a thread takes a good part of a station's search.
    poses_worth_threads: 1 << 15,
    // A place of more cells is an area, in which there is no queue for any one cell.
    most_stations: 64,
    // The loaded trips to so many places tell the mean of all, and each takes a search of the map.
    most_drops_surveyed: 256,

    // Among so many of the oldest jobs, one is near any robot.
    most_candidates: 64,
    // More jobs for a station that is busy would only keep out those for one that is not.
    candidates_for_a_station: 8,
    most_jobs_scanned: 1024,
    // A job that has waited so many ticks more counts as one tick nearer, so that none is passed over for good.
    ticks_of_age_for_a_tick: 4,
    // A robot that will soon be free next to a job is better than an idle one far away.
    lengths_of_foresight: 120,
    // A short queue keeps a station busy. A robot that would wait longer than this and a drop stays in its berth.
    lengths_of_queueing: 30,
    // A route that loses more than that and this to traffic has met a jam, which a later start may miss.
    ticks_of_driving_for_a_tick_lost: 4,
    // What has failed is tried again after so long.
    lengths_of_a_pause: 8,
    robots_for_a_job: 3,
    // Idle robots that are spread among the picks are nearer to the next. More of them would be in the way.
    lanes_between_posts: 4,
    most_backlog_for_posts: 32,
    // One that must make way may be shut in by another, and that by a third. Deeper than this, all wait to be untangled.
    most_robots_in_a_row: 8,
    // Each call of a tour is one more stage to search, and a long tour keeps its first loads waiting.
    most_calls: 16,

    // A little haste costs almost nothing, as the estimate is exact but for the traffic. Much finds a way through a jam.
    hastes: [(10, 32), (50, 128), (300, 2048)],
    // Where a robot must wait anyway, a tick that it loses on the way still counts a little, so that it drives straight.
    ticks_for_a_tick_of_dawdling: 8,
    // With more, the first haste is all but none.
    most_effort: 64,
    // About a second.
    checks_to_untangle: 1 << 12,
    // Each holds some robots back before gates that they would miss.
    most_retimings: 32,
};
