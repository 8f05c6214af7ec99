//! Pictures of a plan. One [`Scene`] says what is where at each tick; no output has rules of its own.
#![allow(missing_docs, reason = "most of what is public is so only for the other crates")]

mod allowance;
mod animation;
mod crew;
mod crew_marks;
mod describe;
mod frames;
mod marks;
mod moments;
mod notice;
mod output;
mod page;
mod path;
mod path_gaps;
mod prop_marks;
mod props;
mod raster;
mod route;
mod scene;
mod size;
mod still;
mod table;
mod text;
mod track;
mod vehicle;
mod zones;

use std::io;
use std::path::Path;

pub use output::Output;
pub use scene::Scene;
pub use table::write_csv;

use tickpath_model::plan::{Limit, Plan};
use tickpath_search::Limits;

impl Scene {
    /// Writes the picture that the file's extension names: `.html`, `.svg` or `.gif`; or the plan, as a table of steps in
    /// `.csv` or a ROS `nav_msgs/Path` in `.yaml`. With no plan, those two are empty.
    ///
    /// A route that would mislead is refused, with [`io::ErrorKind::InvalidInput`]: an illegal plan, or a path for a plan
    /// that is more than its poses. So is a file that the level names.
    ///
    /// The file is written whole, and if that fails, an earlier plan in it is
    /// [withdrawn](Output::withdraw).
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let limit = self.save_with(path, &Limits::new())?;
        limit.map_or(Ok(()), |limit| Err(io::Error::new(io::ErrorKind::OutOfMemory, notice::stopped(limit))))
    }

    /// As [`Scene::save`], within limits. If one comes, it is returned, and the file holds no plan: a route is empty, and a
    /// picture says what stopped it. If it is cancelled, the error is [`io::ErrorKind::Interrupted`].
    pub fn save_with(&self, path: impl AsRef<Path>, limits: &Limits) -> io::Result<Option<Limit>> {
        let output = Output::new(path.as_ref())?;
        if self.refreshes { output.refreshing() } else { output }.save(self, limits)
    }

    /// Makes its HTML page reload itself whenever its file is written anew.
    #[must_use]
    pub fn refreshing(self) -> Self {
        Self { refreshes: true, ..self }
    }

    /// The plan if there is one, unless another tool would be misled by it.
    fn route(&self) -> io::Result<Option<&Plan>> {
        match self.misleads {
            Some(why) => Err(output::refusal(format!("{why}, so it is no route; write it as a picture"))),
            None => Ok(self.plan.as_ref()),
        }
    }
}
