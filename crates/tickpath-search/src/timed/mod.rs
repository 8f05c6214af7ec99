//! Searches for worlds where waiting is not always safe, or that react. The search of safe intervals takes all that any of them does.

mod actions;
mod by_order;
mod clock;
mod guides;
mod nodes;
mod repeats;
pub(super) mod replay;
pub(super) mod rim;
mod rivals;
mod safe_intervals;
mod schedule;
pub(super) mod strolls;
mod tick;
mod tick_planes;
pub(super) mod tidy;
pub(super) mod walks;

pub(super) use actions::{Actions, Event, Setting, Situation, Stage, Stages, Transition, cell_of, move_within};
pub(super) use by_order::itinerary::{Itinerary, in_order};
pub(super) use by_order::openings;
pub(super) use by_order::search::{OrderSearch, OrderTuning};
pub(super) use clock::parts::parts;
pub(super) use clock::schedule::ClockSchedule;
pub(super) use clock::zones::ZoneTuning;
pub(super) use guides::{ByDistances, ByGeometry, Cutoffs, Guide, Unguided};
pub(super) use nodes::Packed;
pub(super) use repeats::Repeats;
pub(super) use safe_intervals::{IntervalSearch, Pass, hastened};
pub(super) use schedule::{Schedule, Transit};
pub(super) use tick::Tick;
pub(super) use tick_planes::flood::TickPlanes;
pub(super) use walks::Walks;

use tickpath_model::world::Rules;

/// The search of safe intervals is the last resort. To list a rule here is to say that `actions` plays it, and that the
/// graph of poses has every way that it opens.
const TAKES: Rules =
    Rules::of(&[Rules::GROUND, Rules::TASK, Rules::JOBS, Rules::CLOCK, Rules::MECHANISMS, Rules::RAMPS]);
const _: () = assert!(TAKES.is_all(), "no engine takes the new rule: teach it to timed/actions, and list it in TAKES");
