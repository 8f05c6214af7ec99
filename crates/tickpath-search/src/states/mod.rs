//! Searches over whole states, for levels that react, and for the questions that a designer asks of any level.
//!
//! | files | hold |
//! |---|---|
//! | `graph` | what never changes, compiled into a graph of poses |
//! | `game`, `timing` | the rules for what does change, and for the clock |
//! | `estimate` | a lower bound on what is left |
//! | `walks`, `best_first`, `to_plan` | the search |
//! | `finish`, `roam`, `counting`, `dead_ends` | the questions |
//! | `pushes` | a search of its own for Sokoban |

mod best_first;
mod counting;
mod dead_ends;
mod estimate;
mod finish;
mod game;
pub(super) mod graph;
pub(super) mod pushes;
mod roam;
mod timing;
mod to_plan;
mod tuning;
mod walks;

pub(super) use counting::count_plans;
pub(super) use dead_ends::dead_end;
pub(super) use finish::{fastest, plan_of_steps};
pub(super) use roam::first_times;
pub use roam::{Survey, survey};
pub(super) use tuning::StateTuning;

use tickpath_model::world::Rules;

/// This search is the last resort. To list a rule here is to say that `game` plays it, and that `graph` has every way
/// that it opens.
const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::CLOCK, Rules::MECHANISMS]);
const _: () = assert!(TAKES.is_all(), "no engine takes the new rule: teach it to states/game.rs, and list it in TAKES");
