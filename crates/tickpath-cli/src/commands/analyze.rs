//! `tickpath analyze`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use tickpath::{Output, Scene};

use crate::flags::{LevelFlags, LimitFlags};
use crate::inputs::Input;
use crate::status::{Exit, Result};
use crate::{inputs, output, progress, report, watchdog};

#[derive(Args)]
pub struct Analyze {
    /// The level
    #[arg(value_name = "LEVEL")]
    input: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a .html, .svg or .gif picture of the dead end, or else of the fastest plan
    #[arg(short, long, value_name = "FILE", value_parser = output::picture_name)]
    output: Option<Output>,
    /// Which case of a collection or a judge's input to analyze
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Analyze {
    pub fn run(&self) -> Result {
        output::spare(self.output.as_ref(), [&self.input])?;
        let input = inputs::picked(&self.input, &self.level, self.case);
        output::replacing(self.output.as_ref(), input, |input| self.analyze(&input))
    }

    fn analyze(&self, input: &Input) -> Result {
        let world = super::build(input, &self.limits.limits())?;
        let line = progress::Line::new();
        let analysis = watchdog::phase(|| world.analyze(&line.watch(self.limits.limits())))?;
        line.finish();

        let limits = self.limits.drawing_limits();
        let scene = || watchdog::phase(|| Scene::of_analysis(&world, &analysis, &limits));
        // The file comes first, since a closed pipe ends the command.
        let saved = self.output.as_ref().map(|output| output::save(&scene(), output, &limits));
        let mut output = BufWriter::new(io::stdout().lock());
        if self.json {
            analysis.write_json(&mut output, &input.name, input.index.unwrap_or(0))?;
            writeln!(output)?;
        } else {
            writeln!(output, "{analysis}")?;
            report::write_picture(&mut output, &world, || Ok(Some(scene())))?;
            if let Some(beginning) = analysis.dead_end().flatten().filter(|plan| plan.steps().len() > 0) {
                write!(output, "\nThe way into the dead end:")?;
                report::write_steps(&mut output, beginning)?;
            }
        }
        output.flush()?;
        if let Some(wrote) = saved.transpose()?.filter(|_| !self.json) {
            writeln!(output, "\n{wrote}")?;
        }
        output.flush()?;
        Ok(if analysis.limit().is_some() { Exit::Stopped } else { Exit::of(analysis.outcome()) })
    }
}
