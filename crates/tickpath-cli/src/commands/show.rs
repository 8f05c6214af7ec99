//! `tickpath show`

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use tickpath::{Plan, Scene};

use crate::flags::{LevelFlags, PlanFlags};
use crate::status::{self, Exit, Failure, Result, printable};
use crate::{inputs, interrupt, player, progress};

#[derive(Args)]
pub struct Show {
    /// The level or map
    input: PathBuf,
    /// Show this plan, as `solve --json` prints it, and not the fastest
    #[arg(long)]
    plan: Option<PathBuf>,
    /// Write a .html, .svg or .gif file
    #[arg(short, long, value_name = "FILE", value_parser = picture)]
    output: Option<PathBuf>,
    /// Which case of a judge's input to show
    #[arg(long, value_name = "N", default_value = "1")]
    case: NonZeroUsize,
    /// If the goal is unreachable, also give the fastest plan to the closest place that is not
    #[arg(long)]
    nearest: bool,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: PlanFlags,
}

/// Refuses a name before the search, which may be long.
fn picture(name: &str) -> std::result::Result<PathBuf, &'static str> {
    let is_known = [".html", ".htm", ".svg", ".gif"].iter().any(|extension| name.to_lowercase().ends_with(extension));
    is_known.then(|| name.into()).ok_or("the name must end in .html, .svg or .gif")
}

impl Show {
    pub fn run(&self) -> Result {
        self.spare_inputs()?;
        let index = self.case.get() - 1;
        let limits = self.limits.limits();
        let world = super::build(&inputs::one(&self.input, &self.level, index)?, &limits)?;
        let (scene, exit) = if let Some(path) = &self.plan {
            let plan = Plan::load_all(path)?.into_iter().find(|(own, _)| *own == index || self.level.judge.is_none());
            let (_, plan) =
                plan.ok_or_else(|| Failure::BadInput(format!("the plan file has no plan for case {}", self.case)))?;
            let verdict =
                interrupt::listening(|| world.verify_with(&plan, &limits)).map_err(super::stopped_verifying)?;
            (Scene::of_plan(&world, &plan), if verdict.is_ok() { Exit::Success } else { Exit::No })
        } else {
            let outcome = super::search(&world, self.nearest, limits, &progress::Line::for_plans(&self.limits));
            let limits = self.limits.common.drawing_limits();
            (interrupt::listening(|| Scene::new_with(&world, &outcome, &limits)), Exit::of(&outcome))
        };
        interrupt::listening(|| self.present(&scene)).map(|()| exit)
    }

    /// Refuses an output that is one of the inputs, under whatever name or link.
    fn spare_inputs(&self) -> Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        // Only plain files are compared: opening a named pipe would wait for its other end.
        let is_output = |input: &&PathBuf| {
            input.is_file() && output.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
        };
        let Some(input) = [&self.input].into_iter().chain(&self.plan).find(is_output) else { return Ok(()) };
        let name = printable(&input.display().to_string());
        Err(Failure::BadInput(format!("the picture would overwrite the input {name}: give --output another name")))
    }

    fn present(&self, scene: &Scene) -> Result<()> {
        let verdict = scene.verdict();
        if let Some(path) = &self.output {
            let name = printable(&path.display().to_string());
            let limit =
                scene.save_with(path, &self.limits.common.drawing_limits()).map_err(|cause| match cause.kind() {
                    io::ErrorKind::Interrupted => Failure::Stopped(format!("stopped before {name} was written")),
                    _ => Failure::BadInput(format!("cannot write {name}: {cause}")),
                })?;
            if let Some(limit) = limit {
                status::warn(&name, &[format!("the {limit} limit came, so the animation skips to its end")]);
            }
            return Ok(writeln!(io::stdout(), "{verdict}\nwrote {name}")?);
        }
        let can_play = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        if can_play && scene.moments() > 1 && player::play(scene, status::has_colour()).is_ok() {
            return Ok(writeln!(io::stdout(), "{verdict}")?);
        }
        Ok(write!(io::stdout(), "{verdict}\n\n{}", scene.to_text(status::has_colour()))?)
    }
}
