//! `tickpath show`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use tickpath::{Output, Scene};

use crate::answer::Answer;
use crate::flags::{LevelFlags, PlanFlags};
use crate::inputs::Input;
use crate::interactive::player;
use crate::screen::Screen;
use crate::status::{self, Exit, Result};
use crate::watch::{self, Watch};
use crate::{inputs, interrupt, output, progress, watchdog};

#[derive(Args)]
pub struct Show {
    /// The level or map
    input: PathBuf,
    /// Show this plan, as `solve --json` prints it, and not the fastest
    #[arg(long)]
    plan: Option<PathBuf>,
    /// Write a .html, .svg or .gif picture, or the route as .csv, as a ROS path in .yaml or as .orders.json
    #[arg(short, long, value_name = "FILE", value_parser = output::name)]
    output: Option<Output>,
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
        let output = self.watch.output(self.output.as_ref());
        output::spare(output.as_ref(), &files)?;
        self.watch.run(&files, &self.level, || {
            let input = inputs::one(&self.input, &self.level, self.case.get() - 1);
            output::replacing(output.as_ref(), input, |input| self.show(&input, output.as_ref()))
        })
    }

    fn show(&self, input: &Input, output: Option<&Output>) -> Result {
        let limits = self.limits.limits();
        let world = super::build(input, &limits)?;
        let picked = self.pick.as_deref();
        world.pick(picked)?;
        if let Some(path) = &self.plan {
            let plan = watchdog::phase(|| inputs::plan(path, input.index))?;
            let violation =
                watchdog::phase(|| world.verify_with(&plan, &limits)).err().map(super::violation).transpose()?;
            let scene = watchdog::phase(|| Scene::of_plan_picking(&world, &plan, picked))?;
            interrupt::listening(|| self.present(&scene, output))?;
            return Ok(if violation.is_none() { Exit::Success } else { Exit::No });
        }
        let outcome = super::search(&world, self.nearest, limits, &progress::Line::for_plans(&self.limits))?;
        let answer = Answer { outcome, world: Some(world) };
        let limits = self.limits.common.drawing_limits();
        interrupt::listening(|| match (answer.scene(picked, &limits)?, output) {
            (scene, Some(output)) => {
                let wrote = output::save_answer(&answer, scene, output, &limits)?.map(|line| format!("\n{line}"));
                Ok(writeln!(io::stdout(), "{}{}", answer.outcome, wrote.unwrap_or_default())?)
            }
            (scene, None) => scene.map_or(Ok(()), |scene| self.present(&scene, None)),
        })?;
        Ok(Exit::of(&answer.outcome))
    }

    fn present(&self, scene: &Scene, output: Option<&Output>) -> Result<()> {
        watch::unless_overtaken()?;
        let verdict = scene.verdict();
        if let Some(output) = output {
            let wrote = output::save(scene, output, &self.limits.common.drawing_limits())?;
            return Ok(writeln!(io::stdout(), "{verdict}\n{wrote}")?);
        }
        let can_play = Screen::is_there() && !self.watch.is_on && scene.moments() > 1;
        if can_play && player::play(scene, status::has_colour()).is_ok() {
            return Ok(writeln!(io::stdout(), "{verdict}")?);
        }
        Ok(write!(io::stdout(), "{verdict}\n\n{}", scene.to_text(status::has_colour()))?)
    }
}
