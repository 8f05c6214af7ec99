//! `tickpath solve`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;
use tickpath::{Limit, Limits, Outcome, Plan, Scene, World};

use crate::beginning::{self, Beginning};
use crate::flags::{LevelFlags, PlanFlags};
use crate::inputs::{self, Input};
use crate::status::{self, Exit, Failure, Result, printable};
use crate::watch::Watch;
use crate::{interrupt, output, progress, report, workers};

/// What the table calls a plan that `--within` accepts.
const NEAR_ENOUGH: &str = "near enough";

#[derive(Args)]
pub struct Solve {
    /// Level files, map files, folders of levels, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print one JSON object a line, for each level
    #[arg(long)]
    json: bool,
    /// Also write the route as .csv or as a ROS path in .yaml, or a .html, .svg or .gif picture
    #[arg(short, long, value_name = "FILE", value_parser = output::name)]
    output: Option<PathBuf>,
    /// If the goal is unreachable, also give the fastest plan to the closest place that is not
    #[arg(long)]
    nearest: bool,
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

/// There is no world if a limit came while it was being built.
type Solved = std::result::Result<(Option<World>, Outcome), String>;

impl Solve {
    pub fn run(&self) -> Result {
        let files: Vec<PathBuf> = self.inputs.iter().chain(&self.beginning.after).cloned().collect();
        self.output.iter().try_for_each(|path| output::spare(path, &files))?;
        self.watch.run(&files, &self.level, || self.run_once())
    }

    /// Whether there is one level to solve. Some flags need that.
    fn is_one(&self) -> Result<bool> {
        let is_one_file = matches!(&self.inputs[..], [path] if !path.is_dir());
        let is_one = is_one_file && (self.case.is_some() || self.level.judge(&self.inputs[0]).is_none());
        let flags = [
            ("--output", self.output.is_some()),
            ("a beginning", self.beginning.is_given()),
            ("--case", self.case.is_some()),
        ];
        match flags.into_iter().find(|&(_, is_given)| is_given && !is_one) {
            Some((flag, _)) => Err(Failure::BadInput(format!(
                "{flag} takes one level, and not several, a folder or a judge's input\n  = help: --case N picks one level of a collection"
            ))),
            None => Ok(is_one),
        }
    }

    fn solve(&self, input: &Input, limits: &Limits) -> Solved {
        let world = match input.checked(|level| level.build_with(limits))? {
            Ok(world) => world,
            Err(stop) => return Ok((None, Outcome::Stopped(stop))),
        };
        let outcome = self.beginning.plan(&world, input.index).and_then(|beginning| match beginning {
            Some(plan) => world.solve_after(&plan, limits).map_err(beginning::illegal),
            None => Ok(super::solve_world(&world, self.nearest, limits)),
        });
        Ok((Some(world), outcome.map_err(Failure::into_message)?))
    }

    fn run_once(&self) -> Result {
        let line = progress::Line::for_plans(&self.limits);
        let has_folder = self.inputs.iter().any(|path| path.is_dir());
        let limits = line.watch(self.limits.limits());
        let is_one = self.is_one()?;
        let (mut exit, mut table, mut count) = (Exit::Success, Vec::new(), 0_u64);
        let solve = |input: Input, threads: usize| {
            let threads = if is_one { self.limits.common.threads() } else { threads };
            let limits = limits.clone().threads(threads);
            let solved = interrupt::listening(|| self.solve(&input, &limits));
            (input, solved)
        };
        let report = |(input, solved): (Input, Solved)| {
            exit = exit.max(solved.as_ref().map_or(Exit::BadInput, |(_, outcome)| Exit::of(outcome)));
            count += 1;
            if is_one {
                line.finish()
            } else {
                line.count(|| format!("{} done", HumanCount(count)))
            }
            let print = || {
                match &solved {
                    Ok((world, _)) => status::warn(&input.label(), world.as_ref().map_or(&[], World::warnings)),
                    Err(message) => status::error(message),
                }
                let mut output = BufWriter::new(io::stdout().lock());
                match &solved {
                    _ if self.json => write_json(&mut output, &input, &solved)?,
                    _ if has_folder => table.push(row(&input, &solved)),
                    Ok((world, outcome)) => {
                        let heading = (!is_one).then(|| (count, input.label()));
                        report::write_outcome(
                            &mut output,
                            heading,
                            world.as_ref(),
                            outcome,
                            &self.limits.common.drawing_limits(),
                        )?
                    }
                    Err(_) => {}
                }
                output.flush()
            };
            interrupt::listening(|| line.aside(print))?;
            interrupt::listening(|| self.save(&input, &solved))
        };
        let picked = self.case.map(|case| inputs::one(&self.inputs[0], &self.level, case.get() - 1)).transpose()?;
        let whole_inputs = self.inputs.iter().filter(|_| self.case.is_none());
        let levels = whole_inputs.flat_map(|path| inputs::levels(path, &self.level)).chain(picked);
        // After Ctrl-C a judge's input is left unread: it may be endless.
        let levels = levels.take_while(|input| input.index.is_none() || !interrupt::switch().is_cancelled());
        let result = workers::in_order(levels, if is_one { 1 } else { self.limits.common.threads() }, solve, report);
        line.finish();
        result?;
        write_table(&mut io::stdout().lock(), &table)?;
        Ok(if interrupt::switch().is_cancelled() { exit.max(Exit::Stopped) } else { exit })
    }

    fn save(&self, input: &Input, solved: &Solved) -> Result<()> {
        let (Some(path), Ok((Some(world), outcome))) = (&self.output, solved) else { return Ok(()) };
        output::spare_files_of(path, input)?;
        if !output::can_hold(path, outcome) {
            output::left_unwritten(path, outcome);
            return Ok(());
        }
        let limits = self.limits.common.drawing_limits();
        let name = output::save(&self.watch.shown(Scene::new_with(world, outcome, &limits)), path, &limits)?;
        if !self.json {
            writeln!(io::stdout(), "\nwrote {name}")?;
        }
        Ok(())
    }
}

fn write_json(output: &mut impl Write, input: &Input, solved: &Solved) -> io::Result<()> {
    match solved {
        Ok((_, outcome)) => outcome.write_json(&mut *output, &input.name, input.index.unwrap_or(0))?,
        Err(message) => report::write_json_error(output, input, message)?,
    }
    writeln!(output)
}

fn row(input: &Input, solved: &Solved) -> [String; 4] {
    let (status, ticks, note) = match solved {
        Err(message) => ("error", None, message.lines().next().unwrap_or_default().into()),
        Ok((_, outcome @ Outcome::Solved(_))) => (outcome.status(), outcome.ticks(), String::new()),
        Ok((_, outcome @ Outcome::Unreachable(reason))) => (outcome.status(), None, reason.to_string()),
        Ok((_, Outcome::Stopped(stop))) if stop.limit() == Limit::Within => (
            NEAR_ENOUGH,
            stop.best().map(Plan::ticks),
            format!("no plan takes less than {}", HumanCount(stop.lower_bound())),
        ),
        Ok((_, outcome @ Outcome::Stopped(stop))) => (outcome.status(), None, stop.to_string()),
    };
    [
        printable(&input.label()),
        status.into(),
        ticks.map_or_else(String::new, |ticks| HumanCount(ticks).to_string()),
        note,
    ]
}

fn write_table(output: &mut impl Write, rows: &[[String; 4]]) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let heading = ["level", "status", "ticks", ""].map(String::from);
    let [first, second, third] =
        [0, 1, 2].map(|column| rows.iter().chain([&heading]).map(|row| row[column].chars().count()).max().unwrap_or(0));
    for [level, status, ticks, note] in [&heading].into_iter().chain(rows) {
        writeln!(output, "{}", format!("{level:first$}  {status:second$}  {ticks:>third$}  {note}").trim_end())?;
    }
    let counts = ["solved", NEAR_ENOUGH, "unreachable", "stopped", "error"]
        .map(|status| (rows.iter().filter(|row| row[1] == status).count(), status));
    let counts: Vec<String> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, status)| format!("{count} {status}")).collect();
    writeln!(output, "\n{}", counts.join(", "))
}
