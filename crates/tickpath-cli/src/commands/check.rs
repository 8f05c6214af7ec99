//! `tickpath check`

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;
use serde_json::{Value, json};
use tickpath::{Limits, Par, Verdict, World};

use crate::answer::{self, Answer};
use crate::flags::{LevelFlags, LimitFlags};
use crate::inputs::{self, Input};
use crate::report::findings;
use crate::status::{self, Exit, Result, printable};
use crate::watch::Watch;
use crate::{batch, report, watchdog};

#[derive(Args)]
pub struct Check {
    /// Level files, Sokoban collections, or folders to go through with their subfolders
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print one JSON object a line: that of `solve`, with `passed`, `par`, `meta` and `bypass`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

struct Checked {
    answer: Answer,
    verdict: Verdict,
}

impl Checked {
    fn new(input: &Input, limits: &Limits) -> Result<Self> {
        input.checked(tickpath::Level::check_par)?;
        let search = |world: &World| answer::search(world, false, &limits.clone().checking(world.par()));
        let answer = Answer::of(input, limits, search)?;
        let verdict = answer.world.as_ref().map(|world| watchdog::answering(|| world.verdict(&answer.outcome, limits)));
        Ok(Self { verdict: verdict.unwrap_or_default(), answer })
    }

    fn exit(&self) -> Exit {
        self.verdict.passed().map_or(Exit::Stopped, |passed| if passed { Exit::Success } else { Exit::No })
    }
}

impl Check {
    pub fn run(&self) -> Result {
        self.watch.run(&self.inputs, &self.level, || self.run_once())
    }

    fn run_once(&self) -> Result {
        let mut counts: BTreeMap<Exit, u64> = BTreeMap::new();
        let report = |input: &Input, checked: &Result<Checked, String>| {
            let exit = checked.as_ref().map_or(Exit::BadInput, Checked::exit);
            *counts.entry(exit).or_default() += 1;
            self.print(input, checked).map(|()| exit)
        };
        let exit = batch::run(inputs::levels_below(&self.inputs, &self.level), &self.limits, Checked::new, report)?;
        if !self.json {
            let counted = |(&exit, &count): (&Exit, &u64)| format!("{} {}", HumanCount(count), word(exit).1);
            writeln!(io::stdout(), "\n{}", counts.iter().map(counted).collect::<Vec<_>>().join(", "))?;
        }
        Ok(exit)
    }

    fn print(&self, input: &Input, checked: &Result<Checked, String>) -> Result<()> {
        checked.iter().for_each(|checked| status::warn(&input.label(), checked.answer.warnings()));
        let mut output = BufWriter::new(io::stdout().lock());
        match checked {
            Ok(checked) if self.json => write_json(&mut output, input, checked)?,
            Ok(checked) => self.write_text(&mut output, input, checked)?,
            Err(message) if self.json => {
                report::write_json_error(&mut output, input, message).and_then(|()| writeln!(output))?
            }
            Err(_) => writeln!(output, "{:<8}{}", word(Exit::BadInput).0, printable(&input.label()))?,
        }
        Ok(output.flush()?)
    }

    fn write_text(&self, output: &mut impl Write, input: &Input, checked: &Checked) -> Result<()> {
        let Checked { answer, verdict } = checked;
        let title = input.index.and(answer.world.as_ref()).and_then(World::name);
        let label = title.map_or_else(|| input.label(), |title| format!("{} ({title})", input.label()));
        writeln!(output, "{:<8}{}: {}", word(checked.exit()).0, printable(&label), verdict.sentence(&answer.outcome))?;
        let Some(world) = answer.world.as_ref().filter(|_| verdict.passed() == Some(false)) else { return Ok(()) };
        if verdict.meets_par == Some(false) {
            report::write_details(output, answer, None, &self.limits.drawing_limits())?;
        }
        let bypasses = verdict.bypass.as_deref().unwrap_or_default();
        findings::write_bypasses(output, world, bypasses, findings::BYPASSES_DRAWN)?;
        Ok(writeln!(output)?)
    }
}

/// What a level's line begins with, and what the last line counts it as.
fn word(exit: Exit) -> (&'static str, &'static str) {
    match exit {
        Exit::Success => ("ok", "passed"),
        Exit::No => ("FAILED", "failed"),
        Exit::Stopped => ("stopped", "stopped"),
        Exit::BadInput => ("error", "with errors"),
    }
}

fn write_json(output: &mut impl Write, input: &Input, Checked { answer, verdict }: &Checked) -> io::Result<()> {
    let mut object = Vec::new();
    answer.outcome.write_json(&mut object, &input.name, input.index.unwrap_or(0))?;
    let par = verdict.par.map(|par| if let Par::Ticks(ticks) = par { json!(ticks) } else { json!(par.to_string()) });
    let meta = input.level.as_ref().ok().and_then(tickpath::Level::meta).unwrap_or_else(|| Value::Null.to_string());
    // The new keys go before the closing brace.
    output.write_all(&object[..object.len() - 1])?;
    write!(output, r#","passed":{},"par":{},"meta":{meta},"bypass":"#, json!(verdict.passed()), json!(par))?;
    serde_json::to_writer(&mut *output, &verdict.bypass)?;
    // A stopped outcome has a `limit` already.
    if let Some(limit) = verdict.limit.filter(|_| answer.outcome.limit().is_none()) {
        write!(output, r#","limit":"{limit}""#)?;
    }
    writeln!(output, "}}")
}
