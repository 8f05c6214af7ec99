//! Writes a picture or a route to a file, but never over one of the inputs.

use std::io;
use std::path::{Path, PathBuf};

use tickpath::{Limits, Scene};

use crate::inputs::Input;
use crate::status::{self, Failure, Result, printable};
use crate::subject::Answer;

const EXTENSIONS: [&str; 7] = [".html", ".htm", ".svg", ".gif", ".csv", ".yaml", ".yml"];

/// Refuses a name before the search, which may be long.
pub fn name(name: &str) -> std::result::Result<PathBuf, &'static str> {
    let is_known = EXTENSIONS.iter().any(|extension| name.to_lowercase().ends_with(extension));
    is_known.then(|| name.into()).ok_or("the name must end in .html, .svg, .gif, .csv or .yaml")
}

/// The same for a command that has no route to write.
pub fn picture_name(text: &str) -> std::result::Result<PathBuf, &'static str> {
    name(text).ok().filter(|path| !is_route(path)).ok_or("the name must end in .html, .svg or .gif")
}

fn is_route(output: &Path) -> bool {
    output.extension().is_some_and(|own| ["csv", "yaml", "yml"].iter().any(|route| own.eq_ignore_ascii_case(route)))
}

/// Writes the picture or the route of an answer, and returns the file's name. A picture can show a failure, but a route
/// needs a plan.
pub fn save_answer(
    answer: &Answer,
    scene: impl FnOnce() -> Result<Option<Scene>>,
    output: &Path,
    limits: &Limits,
) -> Result<Option<String>> {
    if is_route(output) && !answer.has_a_plan() {
        // An older route may still be in the file.
        status::warn(&output.display().to_string(), &["there is no plan, so this file was not written".into()]);
        return Ok(None);
    }
    scene()?.map(|scene| save(&scene, output, limits)).transpose()
}

/// Refuses an output that is one of these files, under whatever name or link.
pub fn spare(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    // Only plain files are compared: opening a named pipe would wait for its other end.
    let is_output =
        |input: &Path| input.is_file() && output.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    let Some(input) = inputs.into_iter().find(|input| is_output(input.as_ref())) else { return Ok(()) };
    let name = printable(&input.as_ref().display().to_string());
    Err(Failure::BadInput(format!("the output would overwrite the input {name}: give --output another name")))
}

/// The same for the files that a level names.
pub fn spare_files_of(output: &Path, input: &Input) -> Result<()> {
    spare(output, input.level.iter().flat_map(|level| level.files()))
}

/// Returns the file's name, fit to print.
pub fn save(scene: &Scene, output: &Path, limits: &Limits) -> Result<String> {
    let name = printable(&output.display().to_string());
    let limit = scene.save_with(output, limits).map_err(|cause| match cause.kind() {
        io::ErrorKind::Interrupted => Failure::Stopped(format!("stopped before {name} was written")),
        _ => Failure::BadInput(format!("cannot write {name}: {cause}")),
    })?;
    if let Some(limit) = limit {
        status::warn(&name, &[format!("the {limit} limit came, so the animation skips to its end")]);
    }
    Ok(name)
}
