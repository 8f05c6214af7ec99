//! Plans and outcomes, their JSON, and the verifier, which shares no code with the engines.

mod analysis;
mod effects;
mod fleet;
mod json;
mod orders;
mod outcome;
mod percent;
mod real;
mod reason;
mod record;
mod steps;
pub(crate) mod verify;

pub use analysis::{Analysis, Bypass, Bypasses, Census, Solutions};
pub use orders::{Leg, Orders, RobotOrders, Stretch};
pub use outcome::{Outcome, Stop};
pub use percent::Percent;
pub use real::RealPose;
pub use reason::{Cause, Inquiry, Reason, ReasonKind};
pub use record::{Ceiling, Ending, JobRecord, Record, Shares, Summary, Usage, write_league_result};
pub use steps::{Effects, Name, Plan, Real, Row, Step};
pub use verify::{
    Position, Resumed, Violation, Workings, play, replay, replay_while, spelled, verify, verify_orders, verify_record,
};

pub use crate::limit::Limit;
