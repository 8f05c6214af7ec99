//! A result as text: its sentence, its picture and its steps.

pub mod findings;
pub mod steps;
pub mod table;

use std::io::{self, Write};

use indicatif::HumanCount;
use tickpath::{Limits, Plan, Scene, World};

use crate::answer::Answer;
use crate::inputs::Input;
use crate::status::{self, Result, printable};

/// A larger map is left to `show`.
const WIDEST_MAP: usize = 60;
const TALLEST_MAP: usize = 100;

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
    Ok(listed.map_or(Ok(()), |plan| steps::write(output, world, plan))?)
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

fn can_draw(world: &World) -> bool {
    // With no terminal to ask, crossterm would start `tput`, which takes longer than a small search.
    let terminal = io::IsTerminal::is_terminal(&io::stdout()).then(crossterm::terminal::size).and_then(Result::ok);
    let widest = terminal.map_or(0, |(columns, _)| usize::from(columns) / 2).max(WIDEST_MAP);
    world.width() <= widest && world.height() <= TALLEST_MAP
}

fn write_picture(output: &mut impl Write, world: &World, scene: impl FnOnce() -> Result<Option<Scene>>) -> Result<()> {
    if !can_draw(world) {
        let (width, height) = (world.width(), world.height());
        return Ok(writeln!(output, "the {width}x{height} map is too large to draw here: `tickpath show` draws it")?);
    }
    Ok(scene()?.map_or(Ok(()), |scene| write!(output, "\n{}", scene.to_text(status::has_colour())))?)
}

/// The object of an input that is bad, with no line break.
pub fn write_json_error(output: &mut impl Write, input: &Input, message: &str) -> io::Result<()> {
    let [name, message] = [&input.name, message].map(serde_json::Value::from);
    let index = input.index.unwrap_or(0);
    write!(output, r#"{{"format":1,"input":{name},"index":{index},"status":"error","message":{message}}}"#)
}
