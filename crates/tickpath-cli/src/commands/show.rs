//! `tickpath show`

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use tickpath::{FleetPlan, Limits, Scene};

use crate::flags::{LevelFlags, PlanFlags};
use crate::status::{self, Exit, Result};
use crate::subject::Subject;
use crate::watch::Watch;
use crate::{inputs, interrupt, output, player, progress};

#[derive(Args)]
pub struct Show {
    /// The level or map
    input: PathBuf,
    /// Show this plan, as `solve --json` prints it, and not the fastest
    #[arg(long)]
    plan: Option<PathBuf>,
    /// Write a .html, .svg or .gif picture, or the route as .csv or as a ROS path in .yaml
    #[arg(short, long, value_name = "FILE", value_parser = output::name)]
    output: Option<PathBuf>,
    /// Which case of a collection or a judge's input to show
    #[arg(long, value_name = "N", default_value = "1")]
    case: NonZeroUsize,
    /// If the goal is unreachable, also give the fastest plan to the closest place that is not
    #[arg(long)]
    nearest: bool,
    /// The agent of a fleet to pick out
    #[arg(long, value_name = "NAME")]
    pick: Option<String>,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: PlanFlags,
}

impl Show {
    pub fn run(&self) -> Result {
        let files: Vec<PathBuf> = [&self.input].into_iter().chain(&self.plan).cloned().collect();
        self.output.iter().try_for_each(|path| output::spare(path, &files))?;
        self.watch.run(&files, &self.level, || self.run_once())
    }

    fn run_once(&self) -> Result {
        let index = self.case.get() - 1;
        let limits = self.limits.limits();
        let input = inputs::one(&self.input, &self.level, index)?;
        self.output.iter().try_for_each(|path| output::spare_files_of(path, &input))?;
        let subject = super::build(&input, &limits)?;
        let picked = self.pick.as_deref();
        subject.check_picked(picked)?;
        if let Some(path) = &self.plan {
            let (scene, is_legal) =
                interrupt::listening(|| scene_of_plan(&subject, path, input.index, picked, &limits))?;
            interrupt::listening(|| self.present(&self.watch.shown(scene)))?;
            return Ok(if is_legal { Exit::Success } else { Exit::No });
        }
        let answer = super::search(subject, self.nearest, limits, &progress::Line::for_plans(&self.limits))?;
        let limits = self.limits.common.drawing_limits();
        let scene = || Ok(answer.scene(picked, &limits)?.map(|scene| self.watch.shown(scene)));
        interrupt::listening(|| match &self.output {
            Some(path) => {
                let wrote = output::save_answer(&answer, scene, path, &limits)?.map(|name| format!("\nwrote {name}"));
                Ok(writeln!(io::stdout(), "{answer}{}", wrote.unwrap_or_default())?)
            }
            None => scene()?.map_or(Ok(()), |scene| self.present(&scene)),
        })?;
        Ok(answer.exit())
    }

    fn present(&self, scene: &Scene) -> Result<()> {
        let verdict = scene.verdict();
        if let Some(path) = &self.output {
            let name = output::save(scene, path, &self.limits.common.drawing_limits())?;
            return Ok(writeln!(io::stdout(), "{verdict}\nwrote {name}")?);
        }
        let can_play = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        if can_play && !self.watch.is_on && scene.moments() > 1 && player::play(scene, status::has_colour()).is_ok() {
            return Ok(writeln!(io::stdout(), "{verdict}")?);
        }
        Ok(write!(io::stdout(), "{verdict}\n\n{}", scene.to_text(status::has_colour()))?)
    }
}

/// The scene of the plan in a file, and whether that is legal.
fn scene_of_plan(
    subject: &Subject,
    path: &Path,
    case: Option<usize>,
    picked: Option<&str>,
    limits: &Limits,
) -> Result<(Scene, bool)> {
    match subject {
        Subject::Body(world) => {
            let plan = inputs::plan(path, case)?;
            let verdict = world.verify_with(&plan, limits).map_err(super::stopped_verifying)?;
            Ok((Scene::of_plan(world, &plan), verdict.is_ok()))
        }
        Subject::Fleet(fleet) => {
            let plan = FleetPlan::load(path)?;
            let verdict = fleet.verify_with(&plan, limits).map_err(super::stopped_verifying)?;
            Ok((Scene::of_fleet_plan(fleet, &plan, picked)?, verdict.is_ok()))
        }
    }
}
