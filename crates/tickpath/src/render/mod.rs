//! Pictures of a plan. One [`Scene`] says what is where at each tick; no output has rules of its own.

mod animation;
mod crew;
mod crew_marks;
mod describe;
mod frames;
mod marks;
mod moments;
mod page;
mod prop_marks;
mod props;
mod raster;
mod route;
mod scene;
mod still;
mod table;
mod text;
mod track;
mod vehicle;
mod zones;

use std::io::{self, Write};
use std::path::Path;

pub use scene::Scene;
pub use table::write_csv;

use crate::plan::{Limit, Plan};
use crate::search::{Budget, Limits};

impl Scene {
    /// Writes the picture that the file's extension names: `.html`, `.svg` or `.gif`; or the plan, as a table of steps in
    /// `.csv` or a ROS `nav_msgs/Path` in `.yaml`. The file is written whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.save_with(path, &Limits::new()).map(drop)
    }

    /// As [`Scene::save`], within limits. At the time limit an animation skips to its last frame, and that limit is
    /// returned. If it is cancelled, nothing is written and the error is [`io::ErrorKind::Interrupted`].
    pub fn save_with(&self, path: impl AsRef<Path>, limits: &Limits) -> io::Result<Option<Limit>> {
        let path = path.as_ref();
        let budget = Budget::new(limits);
        let (bytes, limit) =
            match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
                Some("html" | "htm") => (self.to_html().into_bytes(), None),
                Some("svg") => (self.to_svg().into_bytes(), None),
                Some("gif") => self.animate(&budget),
                Some("csv") => (self.to_csv()?, None),
                Some("yaml" | "yml") => (route::ros_path(self.route()?)?, None),
                _ => {
                    return Err(io::Error::new(
                        io::ErrorKind::InvalidInput,
                        "the name must end in .html, .svg, .gif, .csv or .yaml",
                    ));
                }
            };
        if budget.is_cancelled() {
            return Err(io::Error::new(io::ErrorKind::Interrupted, "the drawing was stopped on request"));
        }
        write_whole(path, &bytes).map(|()| limit)
    }

    /// Makes its HTML page reload itself whenever its file is written anew.
    #[must_use]
    pub fn refreshing(self) -> Self {
        Self { refreshes: true, ..self }
    }

    fn to_csv(&self) -> io::Result<Vec<u8>> {
        let plan = self.route()?;
        match &self.crew {
            Some(crew) => route::csv(crew.members.iter().map(|member| Some(&*member.name)).zip(&crew.plans)),
            None => route::csv([(None, plan)].into_iter()),
        }
    }

    /// The plan, unless another tool would be misled by it.
    fn route(&self) -> io::Result<&Plan> {
        let plan = self.plan.as_ref().filter(|_| self.is_legal);
        plan.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "there is no legal plan to write"))
    }
}

fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed, so that it is the file behind it that is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
    let mut draft =
        tempfile::Builder::new().prefix(".tickpath").make_in(folder, |draft| std::fs::File::create_new(draft))?;
    draft.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
