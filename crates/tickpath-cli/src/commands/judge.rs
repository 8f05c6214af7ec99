//! `tickpath judge`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use tickpath::Level;

use crate::flags::{JudgeName, LimitFlags};
use crate::status::{self, Exit, Failure, Result};
use crate::{inputs, progress, watchdog, workers};

#[derive(Args)]
pub struct Judge {
    /// The problem
    problem: JudgeName,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Judge {
    pub fn run(&self) -> Result {
        let path = self.file.clone().unwrap_or_else(|| "-".into());
        let cases = inputs::cases(self.problem.judge(), &path).map_err(Failure::BadInput)?;
        let line = progress::Line::new();
        let (limits, mut output) = (line.watch(self.limits.limits()), BufWriter::new(io::stdout()));
        let answer = |(index, level): (usize, Result<Level, tickpath::Error>), threads: usize| {
            let world = level?.build().map_err(|error| Failure::BadInput(format!("case {}: {error}", index + 1)))?;
            let ticks = watchdog::phase(|| world.ticks(&limits.clone().threads(threads)));
            ticks.map_err(|stop| Failure::Stopped(format!("case {} {stop}", index + 1)))
        };
        // Whoever feeds a pipe or a terminal may be waiting for each answer.
        let is_live = !path.is_file() || io::IsTerminal::is_terminal(&io::stdout());
        let mut exit = Exit::Success;
        let print = |answer: Result<Option<u64>>| {
            match answer {
                // A bad level keeps its line, so that each answer after it is on the line of its own number.
                Err(Failure::BadInput(message)) if self.problem.judge() == tickpath::Judge::Sokoban => {
                    line.aside(|| status::error(message));
                    exit = Exit::BadInput;
                    writeln!(output, "error")?;
                }
                answer => writeln!(output, "{}", answer?.map_or(-1, i128::from))?,
            }
            Ok(if is_live { line.aside(|| output.flush()) } else { Ok(()) }?)
        };
        let result = workers::in_order(cases.enumerate(), self.limits.threads(), answer, print);
        line.finish();
        output.flush()?;
        result.map(|()| exit)
    }
}
