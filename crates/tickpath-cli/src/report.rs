//! A result as text: its sentence, its picture and its steps.

use std::io::{self, Write};

use indicatif::HumanCount;
use tickpath::{Limits, Plan, Scene, Step, World};

use crate::answer::Answer;
use crate::inputs::Input;
use crate::status::{self, Result, printable};

/// A larger map or a longer list is left to `show` and `--json`.
const WIDEST_MAP: usize = 60;
const TALLEST_MAP: usize = 100;
const MOST_LINES: usize = 50;

/// All that follows an answer's sentence. `picked` names the agent of a fleet to pick out.
pub fn write_details(output: &mut impl Write, answer: &Answer, picked: Option<&str>, limits: &Limits) -> Result<()> {
    let outcome = &answer.outcome;
    if let Some(end) = outcome.nearest().and_then(|plan| plan.start_and_steps().last()) {
        writeln!(output, "the nearest plan ends at {} at tick {}", end.at(), HumanCount(end.tick()))?;
    }
    let Some(world) = &answer.world else { return Ok(()) };
    write_picture(output, world, || answer.scene(picked, limits))?;
    let Some(plan) = outcome.best().or(outcome.nearest()) else { return Ok(()) };
    let listed = if plan.is_fleet() {
        write_agents(output, plan)?;
        plan.agents().find(|&(name, _)| Some(name) == picked).map(|(_, own)| own)
    } else {
        Some(plan)
    };
    Ok(listed.filter(|plan| plan.steps().len() > 0).map_or(Ok(()), |plan| write_steps(output, plan))?)
}

/// One line for each agent, with the letter that the picture gives it.
fn write_agents(output: &mut impl Write, plans: &Plan) -> io::Result<()> {
    let letters = 'A'..='Z';
    let more = plans.agents().len().saturating_sub(letters.clone().count());
    let rows: Vec<_> =
        letters.zip(plans.agents()).map(|(letter, (name, plan))| (letter, printable(name), plan)).collect();
    let width = rows.iter().map(|(_, name, _)| name.chars().count()).fold("agent".len(), usize::max);
    writeln!(output, "\n   {:width$}  {:>7}  way", "agent", "ticks")?;
    for (letter, name, plan) in rows {
        let [start, end] = [0, plan.steps().len()].map(|row| plan.step(row).at());
        let ticks = HumanCount(plan.ticks()).to_string();
        writeln!(output, "{letter}  {name:width$}  {ticks:>7}  {start} to {end}")?;
    }
    if more > 0 {
        writeln!(output, "   and {} more: --json lists them all", HumanCount(more as u64))?;
    }
    Ok(())
}

pub fn write_picture(
    output: &mut impl Write,
    world: &World,
    scene: impl FnOnce() -> Result<Option<Scene>>,
) -> Result<()> {
    let terminal = crossterm::terminal::size().ok().filter(|_| io::IsTerminal::is_terminal(&io::stdout()));
    let widest = terminal.map_or(0, |(columns, _)| usize::from(columns) / 2).max(WIDEST_MAP);
    if world.width() > widest || world.height() > TALLEST_MAP {
        let (width, height) = (world.width(), world.height());
        return Ok(writeln!(output, "the {width}x{height} map is too large to draw here: `tickpath show` draws it")?);
    }
    Ok(scene()?.map_or(Ok(()), |scene| write!(output, "\n{}", scene.to_text(status::has_colour())))?)
}

/// The last step of each run of like steps, and the run's length. A step at which something happens ends its run.
fn first_runs(plan: &Plan) -> Vec<(Step<'_>, usize)> {
    let mut runs: Vec<(Step<'_>, usize)> = Vec::new();
    let mut may_go_on = false;
    for (before, step) in plan.start_and_steps().zip(plan.steps()) {
        let is_alike = (before.action(), before.facing()) == (step.action(), step.facing());
        let is_full = runs.len() == MOST_LINES;
        match runs.last_mut() {
            Some(run) if may_go_on && is_alike => *run = (step, run.1 + 1),
            _ if is_full => break,
            _ => runs.push((step, 1)),
        }
        may_go_on = step.collected().next().is_none() && step.paid().is_empty() && step.flags().eq(before.flags());
    }
    runs
}

/// One line for each run of like steps.
pub fn write_steps(output: &mut impl Write, plan: &Plan) -> io::Result<()> {
    let runs = first_runs(plan);
    let listed: usize = runs.iter().map(|(_, count)| count).sum();
    let width = runs.last().map_or(0, |(step, _)| step.tick().to_string().len()).max(4);
    writeln!(output, "\n{:>width$}  step", "tick")?;
    for (step, count) in runs {
        let times = if count > 1 { format!("{count} x ") } else { String::new() };
        writeln!(output, "{:>width$}  {times}{step}", step.tick())?;
    }
    if let more @ 1.. = plan.steps().len() - listed {
        writeln!(output, "{:>width$}  and {} more: --json lists them all", "...", HumanCount(more as u64))?;
    }
    plan.lurd().map_or(Ok(()), |letters| writeln!(output, "\nLURD  {letters}"))
}

/// The object of an input that is bad, with no line break.
pub fn write_json_error(output: &mut impl Write, input: &Input, message: &str) -> io::Result<()> {
    let [name, message] = [&input.name, message].map(serde_json::Value::from);
    let index = input.index.unwrap_or(0);
    write!(output, r#"{{"format":1,"input":{name},"index":{index},"status":"error","message":{message}}}"#)
}
