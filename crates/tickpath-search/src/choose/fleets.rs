//! How a fleet's searches share the work. It is counted in nodes of the router's, and never timed.

use super::attempts::{MOST_POSES, solve};
use super::clock::ZONES;
use super::orders::pose_bound;
use crate::fleet::FleetTuning;

pub(crate) static FLEETS: FleetTuning = FleetTuning {
    solve_alone: solve,
    bound_alone: pose_bound,
    zones: ZONES,
    most_poses: MOST_POSES,
    // With so much room, most agents never meet, and a few states for each step of their ways route them all.
    cells_per_lonely_agent: 512,
    glanced_states_per_step: 8,
    // The exact distances for all agents then take a gigabyte.
    most_field_entries: 1 << 28,
    // Every order of an agent's items is kept open while the fleet's tables for that take some tens of megabytes.
    entries_for_all_orders: 1 << 23,
    // Up to so many items, those tables take fewer searches than one order and the plan that chooses it.
    few_items: 3,
    // With more items, a proof for one agent could take all the time. It settles for its best after so many checks.
    most_items_to_prove: 8,
    most_items_to_prove_with_ramps: 1,
    checks_alone: 1 << 12,
    // Below this, over all agents, starting threads takes longer than the floods.
    poses_worth_threads: 1 << 20,

    // Under a clock with a long period, the router gives up after so many states, and so many for each pose and stage.
    least_states: 1 << 12,
    states_per_pose: 16,
    // Setting a search up takes as long as so many of its states.
    work_of_a_start: 24,
    // A goal of more poses nearly always has a free one, so they are not asked when they are free.
    most_goals_to_ask: 16,

    // To show that a path loses a tick can take every state of its rectangle. A first plan does without, after so many.
    easy_states_per_step: 2,
    // A little haste costs a few percent of the path. Much haste costs a tenth, and finds one behind a long wait.
    hastes: [(0, 1), (50, 16), (300, u64::MAX)],
    // Matching takes the cube of their number.
    most_agents_to_match: 256,
    // Enough for most small fleets. The turns then grow by half.
    first_turn: 1 << 12,
    // A crowd makes so many moves in the time of one node.
    crowd_moves_per_node: 8,
    // Learning that an agent has no part in a jam only improves the message.
    nodes_to_clear_an_agent: 1 << 16,
    // Chance makes some starts far better than others, so a crowd tries again while that is cheap.
    crowd_moves_for_restarts: 1 << 21,
    most_crowd_starts: 16,
    // One in so many returns to a known placing goes back to the start, which gets it out of a bad corner.
    crowd_returns_per_restart: 200,
    // A crowd's step that the clock forbids for longer than this may be forbidden for good.
    longest_wait: 1 << 16,
    // An agent that waits for a path keeps its start for at most so many moves, since it is in the way of others.
    most_moves_of_grace: 16,
    // Beyond this, planning by priority is going round in circles, and a crowd is tried too.
    troubles_for_each_agent: 4,
    // A second start is looked at this often, so that a bad one wastes little.
    second_start_turn: 1 << 12,
    // One that is only somewhat better often improves less far in the end, so the delay must shrink by this factor.
    second_start_gain: 4.0,

    // Small groups are quick, and large ones undo tangles. They compete by what each has lately saved.
    group_sizes: [2, 4, 8, 16],
    // While a plan is poor, many rough routes save more than a few of the fastest. They compete in the same way.
    group_hastes: [0, 100],
    // What pays changes as the plan gets better, so a recipe's record fades with each use.
    memory: 0.98,
    // This share of the work goes to any recipe, so that one which has done badly can come back.
    curiosity: 0.1,
    // A group begins with the most delayed of so many agents. The worst of all would be tried over and over.
    delayed_candidates: 3,
    // A group that so many walks have not filled has few agents near it.
    most_walks: 8,
    // Taking so many holds off the map and putting them back takes as long as a node.
    holds_per_node: 4,

    // Rounds begin short, so that an easy fleet is soon done, and double.
    first_round: 1 << 8,
    longest_round: 1 << 17,
    // Less work is not worth waking a thread for. With fewer groups, one thread too often waits for the other's last.
    shortest_spell: 1 << 12,
    least_groups_in_a_spell: 8,
    // Spells shrink while more than one in so many of the changes that save time is lost.
    changes_per_lost_change: 6,
    // No proof closes a gap of more than so many moves, and so many for each agent.
    reach_of_a_proof: 150,
    reach_for_each_agent: 1,
    // Within so many moves, the proof for cells that step is likely to end before an improver does.
    close_to_a_proof: 32,
    // For each round in which the plan has not improved, the proofs get one more share of the work, up to so many.
    most_shares: 16,
    pace_of_a_proof: 2,

    // The states of a joint search are a power of its agents, unless they have little room.
    most_joint_agents: 6,
    most_joint_placings: 1 << 28,
    // One of its nodes takes as long as so many of the router's.
    nodes_per_joint_node: 6,
    // The proof whose bound is ahead gets so many times the work of the other.
    lead_over_a_trailing_proof: 8,
    // With no more floor than this, the tree may be ahead for long, but the joint search ends first.
    cells_per_cramped_agent: 2,
    // With more agents, too many pairs meet for each to be searched. One that takes more nodes is given up.
    most_agents_in_pairs: 32,
    most_nodes_for_a_pair: 1 << 19,
    // Each conflict of a pair is tried as a split, and the earliest few nearly always have the best.
    most_conflicts: 6,
    // Looking at one agent or pair of a node takes as long as so many nodes of an MDD.
    work_for_a_clash: 4,
    // Each tick of a pair's loss takes wider MDDs, and each way to share it takes two more.
    most_loss: 12,
    most_loss_to_share: 4,
    // The mutexes of two MDDs grow with the product of their widths.
    most_nodes_to_widen: 8000,
    // An exact cover can take exponential time, and a matching is then bound enough.
    most_cover_steps: 4000,
    // Beyond these, all losses or all MDDs are forgotten, and worked out again as they are needed.
    most_losses_kept: 1 << 20,
    most_mdd_bytes: 96 << 20,
    // A search that has a limit does not spend it on a larger MDD, since the plan could be improved meanwhile.
    most_mdd_nodes_under_a_limit: 1 << 19,
};
