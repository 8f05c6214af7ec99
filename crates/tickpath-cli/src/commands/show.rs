//! `tickpath show`

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use tickpath::Scene;

use crate::flags::{LevelFlags, PlanFlags};
use crate::status::{self, Exit, Result};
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
        let world = super::build(&input, &limits)?;
        let (scene, exit) = if let Some(path) = &self.plan {
            let plan = inputs::plan(path, input.index)?;
            let verdict =
                interrupt::listening(|| world.verify_with(&plan, &limits)).map_err(super::stopped_verifying)?;
            (Scene::of_plan(&world, &plan), if verdict.is_ok() { Exit::Success } else { Exit::No })
        } else {
            let outcome = super::search(&world, self.nearest, limits, &progress::Line::for_plans(&self.limits));
            if let Some(path) = self.output.as_ref().filter(|path| !output::can_hold(path, &outcome)) {
                writeln!(io::stdout(), "{outcome}")?;
                return Ok(output::left_unwritten(path, &outcome));
            }
            let limits = self.limits.common.drawing_limits();
            (interrupt::listening(|| Scene::new_with(&world, &outcome, &limits)), Exit::of(&outcome))
        };
        interrupt::listening(|| self.present(&self.watch.shown(scene))).map(|()| exit)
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
