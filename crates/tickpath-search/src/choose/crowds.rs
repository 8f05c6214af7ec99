//! When a shift is run as a crowd, and how that is steered. Costs are in eighths of a tick.

use crate::fleet::shift::{CrowdTuning, LaneTuning, MatchTuning, QueueTuning, Reach, UrgencyTuning};

pub(super) const CROWDS: CrowdTuning = CrowdTuning {
    // On 819 cells, whole routes finish a twentieth more jobs with 8 robots. With 32 a crowd finishes as many or a tenth
    // more, with 60 up to a fifth more, and with 200 several times as many.
    most_cells_for_a_robot: 20,
    // A few robots in a tight place are a puzzle, which takes a search of them all together.
    least_robots: 32,

    // 300 MB, and two seconds of floods. On a floor of up to 6,000 cells, every place then has a whole field.
    poses_of_hubs: 150_000_000,
    // Some 25 steps round the place, which is more than a window. It takes a tenth of a millisecond.
    near_poses: 4096,
    // The cells of a wider place are not all near one hub.
    most_spread_for_a_hub: 8,
    bytes_of_spare_guides: 128 << 20,

    // A longer window finds better paths, but each search takes longer, and a larger fleet has fewer for each robot.
    // On a floor that is six sevenths full, a chain of 60 searches gives half as much again as one of 25.
    reaches: [
        Reach { robots: 256, ticks: 15, tail: 5, searches: 200 },
        Reach { robots: 4096, ticks: 12, tail: 5, searches: 200 },
        Reach { robots: usize::MAX, ticks: 8, tail: 4, searches: 60 },
    ],
    // If a wait cost less than the mean move, robots would rather stand than go round, and a crowd would lock.
    moves_for_a_wait: 1.2,
    // Anything from half of this to twice as much does as well.
    heat_for_a_wait: 0.6,
    // To be pushed costs a robot a tick or two.
    most_toll: 16,
    // With a quarter of this, too many ways round are missed.
    most_states: 400,
    // The ticks of an about-turn.
    most_notice: 2,

    // By then each robot that is stuck has long had all the urgency that it can get.
    ticks_of_a_jam: 1000,

    lanes: LaneTuning {
        // Where there is room, two robots can pass, and a strict lane only makes a detour.
        ticks_for_oncoming: [2.0, 8.0],
        fullness_of_a_thick_crowd: 0.33,
        ticks_for_company: 1.0,
        most_delay: 8.0,
        // A few jobs say little of where the next will go. Thousands do, and without them stations get no lanes.
        unknown_ends: 500.0,
        // Two or three seconds. Four times as much adds a few percent on the largest floors.
        most_poses_flooded: 120_000_000,
        floods_for_a_robot: 24,
        least_floods_in_a_round: 12,
        most_rounds: 150,
        rounds_remembered: 10,
    },
    urgency: UrgencyTuning {
        // With no urgency, two robots at a dead end can wait for each other for good, and a jam grows round them.
        patience: 10.0,
        patience_for_mean_delay: 3.0,
        most_patience: 100.0,
        most_overdue: 100.0,
        heat_for_a_tick_overdue: 2.0,
        // It adds a tenth where the floor is nearly full, and nothing where it is half full.
        delay_of_a_crush: 30.0,
        favour_for_the_near: 3.0,
        weight_of_the_late: 0.25,
        best_pace: 1.3,
    },
    matching: MatchTuning {
        // Among so many, one is near any robot.
        open_for_a_robot: 2,
        // A few milliseconds.
        work_for_a_tick: 2_000_000,
        // On a large floor, each look misses the cache.
        work_of_a_look: 30,
        // Enough that robots do not trade tasks back and forth.
        cost_of_a_change: 4,
        // A job that has waited four ticks more counts as one tick nearer.
        cost_of_youth: 2.0,
        most_youth: 1e6,
        // With more, only long tasks are left to choose from, and the empty trips grow.
        share_of_length: 0.2,
        tasks_in_the_ending: 3.0,
    },
    queues: QueueTuning {
        // A place of more cells is an area, in which there is no queue for any one cell.
        most_stations: 64,
        // One robot turns and leaves, and the next steps in.
        ticks_to_change_places: 3,
        // A short queue keeps a station busy. A long one shuts in the robot that is done.
        robots_in_a_queue: 2,
    },
};
