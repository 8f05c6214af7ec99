//! A fleet that is given jobs as time passes.
//!
//! | files | hold |
//! |---|---|
//! | `stations` | the places of picks and drops, with the time to each from every pose |
//! | `survey` | what is known before a run: the ceiling, or a job that no robot can reach |
//! | `journal` | the record, as it is written |
//! | `routed` | the dispatcher that gives each robot a whole route through the others' |
//! | `crowded` | the one for a crowd of single cells, which plans them all together for a few ticks |
//! | `run`, `live` | a whole shift, and one that its caller leads a step at a time |

mod crowded;
mod journal;
mod live;
mod routed;
mod run;
mod stations;
mod survey;
mod tuning;

pub(crate) use crowded::{CrowdTuning, LaneTuning, MatchTuning, QueueTuning, Reach, UrgencyTuning};
pub use live::Live;
pub(crate) use run::simulate;
pub(crate) use tuning::ShiftTuning;
