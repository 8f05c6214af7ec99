//! Writes a picture or a route to a file. However a command ends, the file is left with no older plan.
//! Only a picture is kept after a wrong command line, since no robot follows one.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use tickpath::{Limits, Output, Scene};

use crate::answer::Answer;
use crate::inputs::Input;
use crate::status::{self, Failure, Result, printable};
use crate::{watch, watchdog};

/// What a picture says while its plan is being found, and so also if the process is killed.
const NO_PLAN_YET: &str = "there is no plan here: the search has not ended";

/// Refuses a name before the search, which may be long.
pub fn name(name: &str) -> io::Result<Output> {
    Output::new(name)
}

/// The same for a command that has no route to write.
pub fn picture_name(name: &str) -> Result<Output, &'static str> {
    Output::new(name).ok().filter(|output| !output.is_route()).ok_or("the name must end in .html, .svg or .gif")
}

/// Refuses an output that is one of these files.
pub fn spare(output: Option<&Output>, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    output.map_or(Ok(()), |output| output.spare(inputs)).map_err(|cause| Failure::BadInput(cause.to_string()))
}

/// Does the work that ends in writing `output`, unless that is one of the level's files. An older plan is taken out first.
pub fn replacing(output: Option<&Output>, input: Result<Input>, work: impl FnOnce(Input) -> Result) -> Result {
    let Some(output) = output else { return work(input?) };
    let levels = input.iter().flat_map(|input| &input.level);
    spare(Some(output), levels.flat_map(|level| watchdog::phase(|| level.files())))?;
    // A page that is being watched keeps its plan until there is more to say.
    if !output.refreshes() {
        withdraw_quietly(output, NO_PLAN_YET)?;
    }
    let result = input.and_then(work);
    if let Err(Failure::BadInput(why) | Failure::Stopped(why)) = &result {
        withdraw(output, why)?;
    }
    result
}

fn withdraw_quietly(output: &Output, why: &str) -> Result<()> {
    if watch::is_overtaken() { Ok(()) } else { output.withdraw(why).map_err(|cause| failure(output, &cause)) }
}

/// Takes an older plan out for good. A picture says so itself, but an empty route cannot.
pub fn withdraw(output: &Output, why: &str) -> Result<()> {
    withdraw_quietly(output, why)?;
    if output.is_route() && output.is_ours() && !watch::is_overtaken() {
        status::note(format_args!("{} is now empty, so that nobody follows an older route", name_of(output)));
    }
    Ok(())
}

/// Empties the routes that a command line names, though the line as a whole is wrong.
pub fn after_usage_error(arguments: &[OsString]) {
    let outputs = named_in(arguments);
    if outputs.len() > 1 {
        status::note("-o takes one file: run the command once for each");
    }
    empty_routes(&outputs);
}

pub fn empty_routes<'a>(outputs: impl IntoIterator<Item = &'a Output>) {
    for route in outputs.into_iter().filter(|output| output.is_route()) {
        // The mistake in the line is the error to report.
        _ = withdraw(route, "the command line was wrong");
    }
}

fn named_in(arguments: &[OsString]) -> Vec<Output> {
    let mut words = arguments.iter().filter_map(|word| word.to_str());
    let mut outputs = Vec::new();
    while let Some(word) = words.next() {
        let Some(rest) = word.strip_prefix("--output").or(word.strip_prefix("-o")) else { continue };
        let name = if rest.is_empty() { words.next() } else { Some(rest.trim_start_matches('=')) };
        outputs.extend(name.and_then(|name| Output::new(name).ok()));
    }
    outputs
}

/// Writes the picture or the route of an answer, and returns the line that says so. It has no scene if a limit came while
/// the level was being built.
pub fn save_answer(answer: &Answer, scene: Option<Scene>, output: &Output, limits: &Limits) -> Result<Option<String>> {
    let Some(scene) = scene else { return withdraw(output, &answer.outcome.to_string()).map(|()| None) };
    let has_a_plan = answer.outcome.best().or(answer.outcome.nearest()).is_some();
    let remark = if output.is_route() && !has_a_plan { ", which is empty: there is no plan" } else { "" };
    Ok(Some(save(&scene, output, limits)? + remark))
}

/// Returns the line that says what was written.
pub fn save(scene: &Scene, output: &Output, limits: &Limits) -> Result<String> {
    watch::unless_overtaken()?;
    let name = name_of(output);
    match watchdog::phase(|| output.save(scene, limits)).map_err(|cause| failure(output, &cause))? {
        Some(limit) => {
            Err(Failure::Stopped(format!("the {limit} limit came before {name} was written, so it holds no plan")))
        }
        None => Ok(format!("wrote {name}")),
    }
}

fn failure(output: &Output, cause: &io::Error) -> Failure {
    let name = name_of(output);
    match cause.kind() {
        io::ErrorKind::Interrupted => Failure::Stopped(format!("stopped before {name} was written")),
        _ => Failure::BadInput(format!("cannot write {name}: {cause}")),
    }
}

fn name_of(output: &Output) -> String {
    printable(&output.path().to_string_lossy())
}
