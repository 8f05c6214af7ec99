//! Which robot does which job, and at which station.

mod auction;
mod matching;
mod queues;
mod supply;
mod tasks;

pub(super) use matching::{Board, Preference};
pub(super) use queues::Queues;
pub(super) use supply::{Supply, known_ends, out_of_reach};
pub(super) use tasks::{Task, Worker};
