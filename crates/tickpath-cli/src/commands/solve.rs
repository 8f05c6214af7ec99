//! `tickpath solve`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;
use tickpath::{Limits, Output};

use crate::answer::{self, Answer};
use crate::beginning::{self, Beginning};
use crate::flags::{LevelFlags, PlanFlags};
use crate::inputs::{self, Input};
use crate::report::table::{self, Row};
use crate::status::{self, Exit, Failure, Result, printable};
use crate::watch::{self, Watch};
use crate::{interrupt, output, progress, report, workers};

#[derive(Args)]
pub struct Solve {
    /// Level files, map files, folders of levels, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print one JSON object a line, for each level
    #[arg(long)]
    json: bool,
    /// Also write the route as .csv, as a ROS path in .yaml or as .orders.json, or a .html, .svg or .gif picture
    #[arg(short, long, value_name = "FILE", value_parser = output::name)]
    output: Option<Output>,
    /// If the goal is unreachable, also give the fastest plan to the closest place that is not
    #[arg(long)]
    nearest: bool,
    /// The agent of a fleet to pick out, and to list the steps of
    #[arg(long, value_name = "NAME")]
    pick: Option<String>,
    /// Solve only this case of a collection or a judge's input
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    beginning: Beginning,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: PlanFlags,
}

type Solved = Result<Answer, String>;

impl Solve {
    pub fn run(&self) -> Result {
        let files: Vec<PathBuf> = self.inputs.iter().chain(&self.beginning.after).cloned().collect();
        let output = self.watch.output(self.output.as_ref());
        output::spare(output.as_ref(), &files)?;
        self.watch.run(&files, &self.level, || self.run_once(output.as_ref()))
    }

    fn run_once(&self, output: Option<&Output>) -> Result {
        if output.is_none() && self.case.is_none() {
            return self.solve_all(self.inputs.iter().flat_map(|path| inputs::levels(path, &self.level)), None);
        }
        let index = self.case.map_or(0, |case| case.get() - 1);
        self.is_one().inspect_err(|_| output::empty_routes(output))?;
        let input = inputs::one(&self.inputs[0], &self.level, index);
        output::replacing(output, input, |input| self.solve_all(std::iter::once(input), output))
    }

    /// Whether there is one level to solve. Some flags need that.
    fn is_one(&self) -> Result<bool> {
        let only_file = inputs::only_file(&self.inputs);
        let is_one = only_file.is_some_and(|path| self.case.is_some() || self.level.judge(path).is_none());
        let flags = [
            ("--output", self.output.is_some()),
            ("a beginning", self.beginning.is_given()),
            ("--case", self.case.is_some()),
        ];
        if is_one { Ok(true) } else { inputs::refuse_for_several(&flags).map(|()| false) }
    }

    fn solve(&self, input: &Input, limits: Limits, line: &progress::Line) -> Result<Answer> {
        Answer::of(input, &limits, |world| {
            world.pick(self.pick.as_deref())?;
            let limits = line.watch_world(world, limits.clone());
            match self.beginning.plan(world, input.index)? {
                Some(beginning) => beginning::solve_after(world, &beginning, &limits),
                None => answer::search(world, self.nearest, &limits),
            }
        })
    }

    fn solve_all(&self, levels: impl Iterator<Item = Input> + Send, output: Option<&Output>) -> Result {
        let line = progress::Line::for_plans(&self.limits);
        let has_folder = self.inputs.iter().any(|path| path.is_dir());
        let limits = self.limits.limits();
        let is_one = self.is_one()?;
        let (mut exit, mut rows, mut count) = (Exit::Success, Vec::new(), 0_u64);
        let solve = |input: Input, threads: usize| {
            let threads = if is_one { self.limits.common.threads() } else { threads };
            let solved = interrupt::listening(|| self.solve(&input, limits.clone().threads(threads), &line));
            (input, solved.map_err(Failure::into_message))
        };
        let report = |(input, solved): (Input, Solved)| {
            exit = exit.max(solved.as_ref().map_or(Exit::BadInput, |answer| Exit::of(&answer.outcome)));
            count += 1;
            if is_one {
                line.finish()
            } else {
                line.count(|| format!("{} done", HumanCount(count)))
            }
            watch::unless_overtaken()?;
            // The file comes first, since a closed pipe ends the command.
            let saved = output.map_or(Ok(None), |output| interrupt::listening(|| self.save(&solved, output)));
            let print = || -> Result<()> {
                match &solved {
                    Ok(answer) => status::warn(&input.label(), answer.warnings()),
                    Err(message) => status::error(message),
                }
                let mut output = BufWriter::new(io::stdout().lock());
                match &solved {
                    _ if self.json => write_json(&mut output, &input, &solved)?,
                    _ if has_folder => rows.push(Row::new(&input, solved.as_ref().map(|answer| &answer.outcome))),
                    Ok(answer) => {
                        if !is_one {
                            write!(output, "{}{}: ", if count > 1 { "\n" } else { "" }, printable(&input.label()))?;
                        }
                        writeln!(output, "{}", answer.outcome)?;
                        let limits = self.limits.common.drawing_limits();
                        report::write_details(&mut output, answer, self.pick.as_deref(), &limits)?;
                    }
                    Err(_) => {}
                }
                Ok(output.flush()?)
            };
            let printed = interrupt::listening(|| line.aside(print));
            let wrote = saved?.filter(|_| !self.json);
            printed?;
            Ok(wrote.map_or(Ok(()), |wrote| writeln!(io::stdout(), "\n{wrote}"))?)
        };
        // After Ctrl-C a judge's input is left unread: it may be endless.
        let levels = levels.take_while(|input| input.index.is_none() || !interrupt::switch().is_cancelled());
        let result = workers::in_order(levels, if is_one { 1 } else { self.limits.common.threads() }, solve, report);
        line.finish();
        result?;
        table::write(&mut io::stdout().lock(), &[], &rows)?;
        Ok(if interrupt::switch().is_cancelled() { exit.max(Exit::Stopped) } else { exit })
    }

    /// Returns the line that says what was written.
    fn save(&self, solved: &Solved, output: &Output) -> Result<Option<String>> {
        let limits = self.limits.common.drawing_limits();
        match solved {
            Ok(answer) => output::save_answer(answer, answer.scene(self.pick.as_deref(), &limits)?, output, &limits),
            Err(message) => output::withdraw(output, message).map(|()| None),
        }
    }
}

fn write_json(output: &mut impl Write, input: &Input, solved: &Solved) -> io::Result<()> {
    match solved {
        Ok(answer) => answer.outcome.write_json(&mut *output, &input.name, input.index.unwrap_or(0))?,
        Err(message) => report::write_json_error(output, input, message)?,
    }
    writeln!(output)
}
