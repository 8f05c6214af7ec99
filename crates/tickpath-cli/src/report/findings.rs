//! The plans that an analysis or a check has found, each with its picture.

use std::io::Write;

use indicatif::HumanCount;
use tickpath::{Analysis, Bypass, Limits, Plan, Scene, World};

use super::{can_draw, steps, write_picture};
use crate::status::Result;
use crate::watchdog;

/// More would push the summary off the screen.
pub const BYPASSES_DRAWN: usize = 3;

/// All that follows the summary. It draws at most `most_bypasses`.
pub fn write_analysis(
    output: &mut impl Write,
    world: &World,
    analysis: &Analysis,
    most_bypasses: usize,
    limits: &Limits,
) -> Result<()> {
    let has_steps = |plan: &&Plan| plan.steps().len() > 0;
    let dead_end = analysis.dead_end().flatten().filter(has_steps);
    let fastest = analysis.outcome().plan().filter(has_steps);
    write_picture(output, world, || Ok(Some(watchdog::phase(|| Scene::of_analysis(world, analysis, limits)))))?;
    if let Some(beginning) = dead_end {
        write!(output, "\nThe way into the dead end:")?;
        steps::write(output, world, beginning)?;
    } else if let Some(plan) = fastest {
        write!(output, "\nA fastest plan:")?;
        steps::write_briefly(output, world, plan)?;
    }
    if let Some((first, another)) = fastest.zip(analysis.another_solution()) {
        // The dead end has taken the picture of the plan to compare with.
        if dead_end.is_some() {
            write_plan(output, "A fastest plan", world, first, || Scene::of_plan(world, first))?;
        }
        write_plan(output, "Another solution", world, another, || Scene::of_plan(world, another))?;
    }
    write_bypasses(output, world, &analysis.bypass.found, most_bypasses)
}

pub fn write_bypasses(output: &mut impl Write, world: &World, all: &[Bypass], most: usize) -> Result<()> {
    for bypass in all.iter().take(most) {
        write_plan(output, &format!("A bypass of {bypass}"), world, bypass.plan(), || Scene::of_bypass(world, bypass))?;
    }
    if let more @ 1.. = all.len().saturating_sub(most) {
        let more = HumanCount(more as u64);
        writeln!(output, "\nand {more} more: `tickpath analyze --all` draws every bypass, and --json lists them")?;
    }
    Ok(())
}

fn write_plan(
    output: &mut impl Write,
    heading: &str,
    world: &World,
    plan: &Plan,
    scene: impl FnOnce() -> Scene,
) -> Result<()> {
    write!(output, "\n{heading}:")?;
    if can_draw(world) {
        writeln!(output)?;
        write_picture(output, world, || Ok(Some(watchdog::phase(scene))))?;
    } else if plan.steps().len() == 0 {
        writeln!(output)?;
    }
    Ok(steps::write_briefly(output, world, plan)?)
}
