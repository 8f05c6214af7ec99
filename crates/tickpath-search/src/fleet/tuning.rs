//! The thresholds of a fleet's searches. `choose` gives their values, and the reasons for them.

use crate::items::PoseBound;
use crate::request::{Found, Job};
use crate::timed::ZoneTuning;
use tickpath_model::plan::Limit;
use tickpath_model::world::Clock;

/// The search for one body. A plan found before a limit is left in its last argument.
type SolveAlone = fn(Job<'_>, &Clock, &mut Option<Found>) -> Result<Option<Found>, Limit>;

/// How many sizes of group an improver chooses among.
pub(super) const GROUP_SIZES: usize = 4;
pub(super) const GROUP_HASTES: usize = 2;

pub(crate) struct FleetTuning {
    pub solve_alone: SolveAlone,
    pub bound_alone: fn(Job<'_>) -> Result<Option<PoseBound>, Limit>,
    pub zones: ZoneTuning,
    pub most_poses: u64,
    pub cells_per_lonely_agent: usize,
    pub glanced_states_per_step: u64,
    pub most_field_entries: usize,
    pub entries_for_all_orders: usize,
    pub few_items: usize,
    pub most_items_to_prove: usize,
    pub most_items_to_prove_with_ramps: usize,
    pub checks_alone: u64,
    pub poses_worth_threads: usize,

    pub least_states: u64,
    pub states_per_pose: u64,
    pub work_of_a_start: u64,
    pub most_goals_to_ask: u64,
    pub easy_states_per_step: u64,
    /// Each percentage of haste, with how many times the easy states it may take.
    pub hastes: [(u64, u64); 3],
    pub most_agents_to_match: usize,

    pub first_turn: u64,
    pub crowd_moves_per_node: u64,
    pub nodes_to_clear_an_agent: u64,
    pub crowd_moves_for_restarts: u64,
    pub most_crowd_starts: usize,
    pub crowd_returns_per_restart: u32,
    pub longest_wait: u64,
    pub most_moves_of_grace: u64,
    pub troubles_for_each_agent: u64,
    pub second_start_turn: u64,
    pub second_start_gain: f64,

    pub group_sizes: [usize; GROUP_SIZES],
    pub group_hastes: [u64; GROUP_HASTES],
    pub memory: f64,
    pub curiosity: f64,
    pub delayed_candidates: usize,
    pub most_walks: usize,
    pub holds_per_node: u64,

    pub first_round: u64,
    pub longest_round: u64,
    pub shortest_spell: u64,
    pub least_groups_in_a_spell: u64,
    pub changes_per_lost_change: usize,
    pub reach_of_a_proof: u64,
    pub reach_for_each_agent: u64,
    pub close_to_a_proof: u64,
    pub most_shares: u64,
    /// How much work a proof does in the time in which an improver does one unit.
    pub pace_of_a_proof: u64,

    pub most_joint_agents: usize,
    pub most_joint_placings: u64,
    pub nodes_per_joint_node: u64,
    pub lead_over_a_trailing_proof: u64,
    pub cells_per_cramped_agent: u64,
    pub most_agents_in_pairs: usize,
    pub most_nodes_for_a_pair: u64,
    pub most_conflicts: usize,
    pub work_for_a_clash: u64,
    pub most_loss: u64,
    pub most_loss_to_share: u64,
    pub most_nodes_to_widen: usize,
    pub most_cover_steps: u32,
    pub most_losses_kept: usize,
    pub most_mdd_bytes: usize,
    pub most_mdd_nodes_under_a_limit: usize,
}
