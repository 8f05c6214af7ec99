//! Each robot's path for the next few ticks, and the search for better ones.

mod aim;
mod chains;
mod search;
mod urgency;
mod window;

pub(super) use aim::{Aim, Stop};
pub(super) use chains::{Chains, Effort};
pub(super) use urgency::Urgencies;
pub(super) use window::{NOBODY, Window};
