//! A plan as a list of steps, and as key presses.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indicatif::HumanCount;
use tickpath::{Cell, Plan, Step, World};

use crate::status::printable;

/// A longer list is left to `--json`.
const MOST_LINES: usize = 50;
const MOST_KEY_PRESSES: usize = 1000;

/// Steps that are alike, and follow one another.
struct Run<'a> {
    last: Step<'a>,
    count: usize,
    /// What a list of moves adds to the name of a stride or of a piece, such as `:3` or `:east`.
    suffix: String,
}

/// One line for each run of like steps, and then the key presses.
pub fn write(output: &mut impl Write, world: &World, plan: &Plan) -> io::Result<()> {
    write_list(output, world, plan)?;
    key_presses(plan).map_or(Ok(()), |letters| writeln!(output, "\nLURD  {letters}"))
}

/// The key presses alone, where they tell all.
pub fn write_briefly(output: &mut impl Write, world: &World, plan: &Plan) -> io::Result<()> {
    match key_presses(plan) {
        Some(letters) => writeln!(output, "\nLURD  {letters}"),
        None => write_list(output, world, plan),
    }
}

fn key_presses(plan: &Plan) -> Option<String> {
    // To a Sokoban player the letters are the answer, however many there are.
    let has_push = |letters: &str| letters.bytes().any(|letter| letter.is_ascii_uppercase());
    plan.lurd().filter(|letters| (1..=MOST_KEY_PRESSES).contains(&letters.len()) || has_push(letters))
}

fn write_list(output: &mut impl Write, world: &World, plan: &Plan) -> io::Result<()> {
    let runs = first_runs(world, plan);
    let Some(final_run) = runs.last() else { return Ok(()) };
    let listed: usize = runs.iter().map(|run| run.count).sum();
    let width = final_run.last.tick().to_string().len().max("tick".len());
    writeln!(output, "\n{:>width$}  step", "tick")?;
    for run in &runs {
        writeln!(output, "{:>width$}  {}", run.last.tick(), run.phrase())?;
    }
    if let more @ 1.. = plan.steps().len() - listed {
        writeln!(output, "{:>width$}  and {} more: --json lists them all", "...", HumanCount(more as u64))?;
    }
    Ok(())
}

impl Run<'_> {
    /// Such as `2 x east:3 to [6, 0]`, or `shift A:south to [1, 1]`.
    fn phrase(&self) -> String {
        let Self { last, count, suffix } = self;
        let times = if *count > 1 { format!("{count} x ") } else { String::new() };
        let name = match last.shifted() {
            Some((piece, _)) => printable(&format!("{} {piece}", last.action())),
            None => printable(last.action()),
        };
        times + &last.to_string().replacen(&name, &format!("{name}{suffix}"), 1)
    }
}

/// A step at which something happens ends its run.
fn first_runs<'a>(world: &'a World, plan: &'a Plan) -> Vec<Run<'a>> {
    let mut pieces: BTreeMap<&str, Cell> = world.pieces().collect();
    let mut runs: Vec<Run<'_>> = Vec::new();
    let mut may_go_on = false;
    for (before, step) in plan.start_and_steps().zip(plan.steps()) {
        let suffix = match step.shifted() {
            Some((piece, to)) => pieces.insert(piece, to).and_then(|from| suffix_of_shift(to - from)),
            None => suffix_of_stride(before, step),
        };
        let suffix = suffix.unwrap_or_default();
        let is_full = runs.len() == MOST_LINES;
        match runs.last_mut() {
            Some(run) if may_go_on && run.suffix == suffix && are_alike(before, step) => {
                run.last = step;
                run.count += 1;
            }
            _ if is_full => break,
            _ => runs.push(Run { last: step, count: 1, suffix }),
        }
        may_go_on = step.collected().next().is_none() && step.paid().is_empty() && step.flags().eq(before.flags());
    }
    runs
}

fn are_alike<'a>(before: Step<'a>, step: Step<'a>) -> bool {
    let kind = |own: Step<'a>| (own.action(), own.facing(), own.shifted().map(|(piece, _)| piece));
    // A run tells only of its last push, so it ends where a crate slides off or falls in.
    let is_pushed_on = |(_, to): &(Cell, Cell)| step.pushed().iter().any(|(from, _)| from == to);
    kind(before) == kind(step) && before.pushed().iter().all(is_pushed_on)
}

fn suffix_of_shift(by: Cell) -> Option<String> {
    let (way, cells) = way_and_cells(by)?;
    Some(if cells > 1 { format!(":{way}:{cells}") } else { format!(":{way}") })
}

fn suffix_of_stride(before: Step<'_>, step: Step<'_>) -> Option<String> {
    let (way, cells) = way_and_cells(step.at() - before.at())?;
    (cells > 1 && step.action() == way && step.facing() == before.facing()).then(|| format!(":{cells}"))
}

fn way_and_cells(by: Cell) -> Option<(&'static str, i32)> {
    match (by.x, by.y) {
        (0, ..=-1) => Some(("north", -by.y)),
        (1.., 0) => Some(("east", by.x)),
        (0, 1..) => Some(("south", by.y)),
        (..=-1, 0) => Some(("west", -by.x)),
        _ => None,
    }
}
