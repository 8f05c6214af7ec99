//! `tickpath solve`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;
use tickpath::{Limit, Limits, Outcome, Plan, Scene, Step, World};

use crate::flags::{LevelFlags, PlanFlags};
use crate::inputs::{self, Input};
use crate::status::{self, Exit, Failure, Result, printable};
use crate::{interrupt, output, progress, workers};

/// A larger map or a longer list is left to `show` and `--json`.
const WIDEST_MAP: usize = 60;
const TALLEST_MAP: usize = 100;
const MOST_LINES: usize = 50;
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
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: PlanFlags,
}

/// There is no world if a limit came while it was being built.
type Solved = std::result::Result<(Option<World>, Outcome), String>;

impl Solve {
    pub fn run(&self) -> Result {
        let line = progress::Line::for_plans(&self.limits);
        let has_folder = self.inputs.iter().any(|path| path.is_dir());
        let (limits, is_one) =
            (line.watch(self.limits.limits()), self.inputs.len() == 1 && self.level.judge.is_none() && !has_folder);
        if let Some(path) = &self.output {
            if !is_one {
                return Err(Failure::BadInput(
                    "--output takes one level, and not several, a folder or a judge's input".into(),
                ));
            }
            output::spare(path, &self.inputs)?;
        }
        let (mut exit, mut table, mut count) = (Exit::Success, Vec::new(), 0_u64);
        let solve = |input: Input, threads: usize| {
            let threads = if is_one { self.limits.common.threads() } else { threads };
            let limits = limits.clone().threads(threads);
            let solved = interrupt::listening(|| {
                Ok(match input.checked(|level| level.build_with(&limits))? {
                    Ok(world) => {
                        let outcome = super::solve_world(&world, self.nearest, &limits);
                        (Some(world), outcome)
                    }
                    Err(stop) => (None, Outcome::Stopped(stop)),
                })
            });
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
                        write_report(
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
        let levels = self.inputs.iter().flat_map(|path| inputs::levels(path, &self.level));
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
        let name = output::save(&Scene::new_with(world, outcome, &limits), path, &limits)?;
        if !self.json {
            writeln!(io::stdout(), "\nwrote {name}")?;
        }
        Ok(())
    }
}

fn write_json(output: &mut impl Write, input: &Input, solved: &Solved) -> io::Result<()> {
    let (index, quoted) = (input.index.unwrap_or(0), |text: &str| serde_json::Value::from(text));
    match solved {
        Ok((_, outcome)) => outcome.write_json(&mut *output, &input.name, index)?,
        Err(message) => write!(
            output,
            r#"{{"format":1,"input":{},"index":{index},"status":"error","message":{}}}"#,
            quoted(&input.name),
            quoted(message)
        )?,
    }
    writeln!(output)
}

fn write_report(
    output: &mut impl Write,
    heading: Option<(u64, String)>,
    world: Option<&World>,
    outcome: &Outcome,
    limits: &Limits,
) -> io::Result<()> {
    if let Some((count, label)) = heading {
        write!(output, "{}{}: ", if count > 1 { "\n" } else { "" }, printable(&label))?;
    }
    writeln!(output, "{outcome}")?;
    if let Some(plan) = outcome.nearest() {
        let end = plan.steps().next_back().unwrap_or(plan.start());
        writeln!(output, "the nearest plan ends at {} at tick {}", end.at(), HumanCount(end.tick()))?;
    }
    let Some(world) = world else { return Ok(()) };
    let columns = crossterm::terminal::size().ok().filter(|_| io::IsTerminal::is_terminal(&io::stdout()));
    if world.width() <= columns.map_or(0, |(columns, _)| usize::from(columns) / 2).max(WIDEST_MAP)
        && world.height() <= TALLEST_MAP
    {
        write!(output, "\n{}", Scene::new_with(world, outcome, limits).to_text(status::has_colour()))?;
    } else {
        writeln!(
            output,
            "the {}x{} map is too large to draw here: `tickpath show` draws it",
            world.width(),
            world.height()
        )?;
    }
    outcome
        .best()
        .or(outcome.nearest())
        .filter(|plan| plan.steps().len() > 0)
        .map_or(Ok(()), |plan| write_steps(output, plan))
}

/// One line for each run of like steps.
pub(super) fn write_steps(output: &mut impl Write, plan: &Plan) -> io::Result<()> {
    let continues = |last: &Step<'_>, next: &Step<'_>| {
        (last.action(), last.facing()) == (next.action(), next.facing()) && last.collected().next().is_none()
    };
    let mut runs: Vec<(Step<'_>, usize)> = Vec::new();
    let mut steps = plan.steps().peekable();
    while let Some(step) = steps.next_if(|step| runs.len() < MOST_LINES || continues(&runs[MOST_LINES - 1].0, step)) {
        match runs.last_mut() {
            Some(run) if continues(&run.0, &step) => *run = (step, run.1 + 1),
            _ => runs.push((step, 1)),
        }
    }
    let width = runs.last().map_or(0, |(step, _)| step.tick().to_string().len()).max(4);
    writeln!(output, "\n{:>width$}  step", "tick")?;
    for (step, count) in runs {
        let times = if count > 1 { format!("{count} x ") } else { String::new() };
        writeln!(output, "{:>width$}  {times}{step}", step.tick())?;
    }
    match steps.count() {
        0 => Ok(()),
        more => writeln!(output, "{:>width$}  and {} more: --json lists them all", "...", HumanCount(more as u64)),
    }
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
