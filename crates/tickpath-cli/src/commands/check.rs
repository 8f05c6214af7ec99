//! `tickpath check`

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;
use serde_json::{Value, json};
use tickpath::{Limits, Par, Plan, World};

use crate::answer::{self, Answer};
use crate::flags::{LevelFlags, LimitFlags};
use crate::inputs::{self, Input};
use crate::status::{self, Exit, Failure, Result, printable};
use crate::watch::Watch;
use crate::{interrupt, progress, report, workers};

#[derive(Args)]
pub struct Check {
    /// Level files, Sokoban collections, or folders to go through with their subfolders
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print one JSON object a line: that of `solve`, with `passed`, `par` and `meta`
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
    par: Option<Par>,
    passed: Option<bool>,
}

impl Checked {
    fn new(input: &Input, limits: &Limits) -> Result<Self> {
        input.checked(tickpath::Level::check_par)?;
        let search = |world: &World| answer::search(world, false, &limits.clone().checking(world.par()));
        let answer = Answer::of(input, limits, search)?;
        let par = answer.world.as_ref().and_then(World::par);
        let passed = answer.world.as_ref().and_then(|world| world.meets_par(&answer.outcome));
        Ok(Self { answer, par, passed })
    }

    fn exit(&self) -> Exit {
        self.passed.map_or(Exit::Stopped, |passed| if passed { Exit::Success } else { Exit::No })
    }

    /// What is wrong with it, or else its answer.
    fn sentence(&self) -> String {
        let outcome = &self.answer.outcome;
        match (self.passed, self.par, outcome.best().map(Plan::ticks)) {
            (Some(true), Some(par), _) => format!("{par}, as its par says"),
            (Some(true), None, _) => format!("{outcome}; it has no par"),
            (Some(false), Some(Par::Ticks(par)), Some(ticks)) if ticks < par => {
                format!("a shortcut: its par is {}; {outcome}", HumanCount(par))
            }
            (Some(false), Some(par), _) => format!("its par is {par}; {outcome}"),
            _ => outcome.to_string(),
        }
    }
}

impl Check {
    pub fn run(&self) -> Result {
        self.watch.run(&self.inputs, &self.level, || self.run_once())
    }

    fn run_once(&self) -> Result {
        let line = progress::Line::new();
        let limits = line.watch(self.limits.limits());
        let check = |input: Input, threads: usize| {
            let checked = interrupt::listening(|| Checked::new(&input, &limits.clone().threads(threads)));
            (input, checked.map_err(Failure::into_message))
        };
        let mut counts: BTreeMap<Exit, u64> = BTreeMap::new();
        let print = |(input, checked): (Input, Result<Checked, String>)| {
            crate::watch::unless_overtaken()?;
            *counts.entry(checked.as_ref().map_or(Exit::BadInput, Checked::exit)).or_default() += 1;
            line.count(|| format!("{} done", HumanCount(counts.values().sum())));
            interrupt::listening(|| line.aside(|| self.print(&input, &checked)))
        };
        let levels = self.inputs.iter().flat_map(|path| inputs::levels_below(path, &self.level));
        let levels = levels.take_while(|_| !interrupt::switch().is_cancelled());
        let result = workers::in_order(levels, self.limits.threads(), check, print);
        line.finish();
        result?;
        if !self.json {
            let counted = |(&exit, &count): (&Exit, &u64)| format!("{} {}", HumanCount(count), word(exit).1);
            writeln!(io::stdout(), "\n{}", counts.iter().map(counted).collect::<Vec<_>>().join(", "))?;
        }
        let was_cut_short = interrupt::switch().is_cancelled().then_some(Exit::Stopped);
        Ok(counts.into_keys().chain(was_cut_short).max().unwrap_or(Exit::Success))
    }

    fn print(&self, input: &Input, checked: &Result<Checked, String>) -> Result<()> {
        match checked {
            Ok(checked) => status::warn(&input.label(), checked.answer.warnings()),
            Err(message) => status::error(message),
        }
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
        let title = input.index.and(checked.answer.world.as_ref()).and_then(World::name);
        let label = title.map_or_else(|| input.label(), |title| format!("{} ({title})", input.label()));
        writeln!(output, "{:<8}{}: {}", word(checked.exit()).0, printable(&label), checked.sentence())?;
        if checked.passed == Some(false) {
            report::write_details(output, &checked.answer, None, &self.limits.drawing_limits())?;
            writeln!(output)?;
        }
        Ok(())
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

fn write_json(output: &mut impl Write, input: &Input, checked: &Checked) -> io::Result<()> {
    let mut object = Vec::new();
    checked.answer.outcome.write_json(&mut object, &input.name, input.index.unwrap_or(0))?;
    let par = checked.par.map(|par| if let Par::Ticks(ticks) = par { json!(ticks) } else { json!(par.to_string()) });
    let meta = input.level.as_ref().ok().and_then(tickpath::Level::meta).unwrap_or_else(|| Value::Null.to_string());
    // The new keys go before the closing brace.
    output.write_all(&object[..object.len() - 1])?;
    writeln!(output, r#","passed":{},"par":{},"meta":{meta}}}"#, json!(checked.passed), json!(par))
}
