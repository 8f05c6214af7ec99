//! The dispatcher of a crowd of single cells. It plans all robots together, but only for the next few ticks.
//!
//! | files | hold |
//! |---|---|
//! | `floor`, `lanes` | the moves, and the costs that steer the traffic |
//! | `flood`, `guides` | the cost to each place |
//! | `paths` | each robot's path for the next ticks |
//! | `work` | which robot does which job |
//! | `dispatch`, `jam` | a shift, tick by tick |

mod dispatch;
mod flood;
mod floor;
mod guides;
mod jam;
mod lanes;
mod paths;
mod tuning;
mod work;

use fastrand::Rng;

use dispatch::Dispatch;
use flood::Flood;
use floor::Floor;
pub(crate) use tuning::{CrowdTuning, LaneTuning, MatchTuning, QueueTuning, Reach, UrgencyTuning};

use super::journal::Journal;
use crate::budget::{Budget, Limit};
use crate::fleet::roads::Roads;
use tickpath_model::plan::{Ending, Record};
use tickpath_model::world::{Fleet, Settings, Shift};

/// The floor of an ordinary shift, if this engine can run it and it is crowded enough for that to pay.
pub(super) fn crowded_floor<'a>(
    fleet: &Fleet,
    kinds: &'a [Roads<'a>],
    settings: &Settings,
    tuning: &CrowdTuning,
    budget: &Budget<'_>,
) -> Result<Option<Floor<'a>>, Limit> {
    let ([roads], robots) = (kinds, fleet.agents.len()) else { return Ok(None) };
    let carries_one = fleet.agents().all(|(_, world)| world.items.room == 1);
    let is_plain = fleet.gap == 0 && settings.late.is_none() && roads.world.clock.is_empty() && carries_one;
    if !is_plain || robots < tuning.least_robots {
        return Ok(None);
    }
    let floor = Floor::new(fleet, roads, robots * tuning.most_cells_for_a_robot, budget)?;
    Ok(floor.filter(has_no_trap))
}

/// Whether a robot can get back from wherever it is pushed.
fn has_no_trap(floor: &Floor<'_>) -> bool {
    let mut flood = Flood::new(floor);
    flood.run(floor, floor.starts.iter().copied().take(1), |_| false);
    let is_on_the_floor = |&pose: &u32| floor.arrivals.of(pose).next().is_some();
    floor.is_in_one_piece && flood.order.len() == (0..floor.len() as u32).filter(is_on_the_floor).count()
}

/// It fails if a limit comes before the first tick.
pub(super) fn run_league(
    fleet: &Fleet,
    shift: &Shift,
    roads: &Roads<'_>,
    settings: &Settings,
    tuning: &CrowdTuning,
    budget: &Budget<'_>,
) -> Result<Record, Limit> {
    let floor = Floor::new(fleet, roads, usize::MAX, budget)?.ok_or(Limit::Memory)?;
    match shift.league.as_ref().and_then(|league| work::out_of_reach(league, &floor)) {
        Some(ending) => Ok(Journal::new(fleet).into_record(settings.seed, 0, ending)),
        None => run(fleet, shift, floor, settings, tuning, budget),
    }
}

pub(super) fn run(
    fleet: &Fleet,
    shift: &Shift,
    mut floor: Floor<'_>,
    settings: &Settings,
    tuning: &CrowdTuning,
    budget: &Budget<'_>,
) -> Result<Record, Limit> {
    let (robots, mut random) = (fleet.agents.len(), Rng::with_seed(settings.seed));
    let ends = work::known_ends(shift, robots, &floor, &mut random);
    let cost_of_a_move = lanes::lay(&mut floor, &ends, robots, &tuning.lanes, &mut random, budget)?;
    let mut dispatch = Dispatch::new(fleet, shift, (&floor, cost_of_a_move), settings, tuning, budget);
    let ending = dispatch.run().unwrap_or_else(Ending::Stopped);
    Ok(dispatch.into_record(ending))
}
