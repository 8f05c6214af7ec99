//! A plan for other tools to follow: a table of its steps, a ROS path, or orders.

mod gaps;
pub mod jobs;
pub mod orders;
pub mod path;
pub mod steps;
pub mod table;

use std::io;

use tickpath_model::plan::Plan;

pub use table::write_csv;

use crate::scene::Scene;

/// The plan if there is one, unless another tool would be misled by it.
fn plan_of(scene: &Scene) -> io::Result<Option<&Plan>> {
    match scene.findings.misleads {
        Some(why) => Err(refusal(format!("{why}, so it is no route; write it as a picture"))),
        None => Ok(scene.actor().plan.as_ref()),
    }
}

/// The error for an output that would mislead or do harm.
pub fn refusal(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message.into())
}
