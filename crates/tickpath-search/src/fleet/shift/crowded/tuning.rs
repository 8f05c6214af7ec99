//! What steers the dispatcher of a crowd. `choose` has the numbers, with their reasons.

/// Costs are in eighths of a tick.
pub(crate) struct CrowdTuning {
    pub most_cells_for_a_robot: usize,
    pub least_robots: usize,

    pub poses_of_hubs: u64,
    pub near_poses: usize,
    pub most_spread_for_a_hub: u32,
    pub bytes_of_spare_guides: usize,

    /// Each is for fleets of up to its number of robots. The last is for any.
    pub reaches: [Reach; 3],
    pub moves_for_a_wait: f32,
    pub heat_for_a_wait: f32,
    pub most_toll: u32,
    pub most_states: usize,
    pub most_notice: u8,

    pub ticks_of_a_jam: u64,

    pub lanes: LaneTuning,
    pub urgency: UrgencyTuning,
    pub matching: MatchTuning,
    pub queues: QueueTuning,
}

/// How far the search looks.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub robots: usize,
    /// The ticks of the window, and those at its end that are mended first.
    pub ticks: usize,
    pub tail: usize,
    /// For one chain.
    pub searches: usize,
}

pub(crate) struct LaneTuning {
    /// What a move is taken to lose for each robot a tick that comes the other way: in a thin crowd, and in a thick one.
    pub ticks_for_oncoming: [f32; 2],
    pub fullness_of_a_thick_crowd: f32,
    /// The same for each that uses its cell at all.
    pub ticks_for_company: f32,
    pub most_delay: f32,
    pub unknown_ends: f32,
    pub most_poses_flooded: usize,
    pub floods_for_a_robot: usize,
    pub least_floods_in_a_round: usize,
    pub most_rounds: usize,
    pub rounds_remembered: usize,
}

/// Delays are in ticks.
pub(crate) struct UrgencyTuning {
    pub patience: f32,
    pub patience_for_mean_delay: f32,
    pub most_patience: f32,
    pub most_overdue: f32,
    pub heat_for_a_tick_overdue: f32,
    pub delay_of_a_crush: f32,
    pub favour_for_the_near: f32,
    pub weight_of_the_late: f32,
    /// A robot may still finish if it makes so many times the mean pace.
    pub best_pace: f32,
}

pub(crate) struct MatchTuning {
    pub open_for_a_robot: usize,
    /// To rule a task out for a robot is one unit, and to look at its guide is so many more.
    pub work_for_a_tick: u64,
    pub work_of_a_look: u64,
    pub cost_of_a_change: u32,
    /// For each tick by which a job is newer than the oldest.
    pub cost_of_youth: f32,
    pub most_youth: f32,
    pub share_of_length: f32,
    pub tasks_in_the_ending: f32,
}

pub(crate) struct QueueTuning {
    pub most_stations: u64,
    pub ticks_to_change_places: u64,
    /// Those that may wait at a station, beside those on their way.
    pub robots_in_a_queue: u64,
}

impl CrowdTuning {
    pub(super) fn reach(&self, robots: usize) -> Reach {
        let [.., last] = self.reaches;
        self.reaches.into_iter().find(|reach| robots <= reach.robots).unwrap_or(last)
    }
}
