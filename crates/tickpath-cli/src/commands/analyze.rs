//! `tickpath analyze`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;
use tickpath::{Analysis, Limits, Output, Scene};

use crate::answer::Answer;
use crate::flags::{LevelFlags, LimitFlags};
use crate::inputs::Input;
use crate::report::findings;
use crate::report::table::{self, Row};
use crate::status::{self, Exit, Result};
use crate::{batch, inputs, output, progress, report, watchdog};

const HEADINGS: [&str; 7] = ["plans", "solutions", "needless", "bypass", "states", "dead", "dead end"];

#[derive(Args)]
pub struct Analyze {
    /// A level; or for a table, several, Sokoban collections, or folders to go through with their subfolders
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Print one JSON object a line, for each level
    #[arg(long)]
    json: bool,
    /// Also write a .html, .svg or .gif picture of the first bypass, or else the dead end, or else the fastest plan
    #[arg(short, long, value_name = "FILE", value_parser = output::picture_name)]
    output: Option<Output>,
    /// Draw every bypass, and not only the first three
    #[arg(long)]
    all: bool,
    /// Analyze only this case of a collection or a judge's input
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Analyze {
    pub fn run(&self) -> Result {
        output::spare(self.output.as_ref(), &self.inputs)?;
        let analyze_one = |input| output::replacing(self.output.as_ref(), input, |input| self.analyze_one(&input));
        let only_file = inputs::only_file(&self.inputs);
        if let Some(path) = only_file.filter(|_| self.case.is_some()) {
            return analyze_one(inputs::picked(path, &self.level, self.case));
        }
        let mut levels = inputs::levels_below(&self.inputs, &self.level).peekable();
        match levels.next() {
            Some(first) if only_file.is_some() && levels.peek().is_none() => analyze_one(Ok(first)),
            first => self.analyze_several(first.into_iter().chain(levels)),
        }
    }

    fn analyze_one(&self, input: &Input) -> Result {
        let world = super::build(input, &self.limits.limits())?;
        let line = progress::Line::new();
        let analysis = watchdog::phase(|| world.analyze(&line.watch(self.limits.limits())))?;
        line.finish();

        let limits = self.limits.drawing_limits();
        let scene = || watchdog::phase(|| Scene::of_analysis(&world, &analysis, &limits));
        // The file comes first, since a closed pipe ends the command.
        let saved = self.output.as_ref().map(|output| output::save(&scene(), output, &limits));
        let mut output = BufWriter::new(io::stdout().lock());
        if self.json {
            analysis.write_json(&mut output, &input.name, input.index.unwrap_or(0))?;
            writeln!(output)?;
        } else {
            writeln!(output, "{analysis}")?;
            let most_bypasses = if self.all { usize::MAX } else { findings::BYPASSES_DRAWN };
            findings::write_analysis(&mut output, &world, &analysis, most_bypasses, &limits)?;
        }
        output.flush()?;
        if let Some(wrote) = saved.transpose()?.filter(|_| !self.json) {
            writeln!(output, "\n{wrote}")?;
        }
        output.flush()?;
        Ok(exit_of(&analysis))
    }

    fn analyze_several(&self, levels: impl Iterator<Item = Input> + Send) -> Result {
        let flags = [("--output", self.output.is_some()), ("--all", self.all), ("--case", self.case.is_some())];
        inputs::refuse_for_several(&flags)?;
        let mut rows = Vec::new();
        let report = |input: &Input, analyzed: &Result<Analyzed, String>| {
            analyzed.iter().for_each(|analyzed| status::warn(&input.label(), analyzed.answer.warnings()));
            if self.json {
                write_json(input, analyzed)?;
            } else {
                rows.push(row(input, analyzed));
            }
            Ok(analyzed.as_ref().map_or(Exit::BadInput, |own| own.analysis.as_ref().map_or(Exit::Stopped, exit_of)))
        };
        let exit = batch::run(levels, &self.limits, Analyzed::new, report)?;
        table::write(&mut io::stdout().lock(), &HEADINGS, &rows)?;
        Ok(exit)
    }
}

/// One level among several.
struct Analyzed {
    answer: Answer,
    /// There is none if a limit came while the level was being built.
    analysis: Option<Analysis>,
}

impl Analyzed {
    fn new(input: &Input, limits: &Limits) -> Result<Self> {
        let mut analysis = None;
        let answer = Answer::of(input, limits, |world| {
            let found = watchdog::phase(|| input.checked(|_| world.analyze(limits)))?;
            Ok(analysis.insert(found).outcome().clone())
        })?;
        Ok(Self { answer, analysis })
    }
}

fn exit_of(analysis: &Analysis) -> Exit {
    if analysis.limit().is_some() { Exit::Stopped } else { Exit::of(analysis.outcome()) }
}

fn write_json(input: &Input, analyzed: &Result<Analyzed, String>) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    let index = input.index.unwrap_or(0);
    match analyzed {
        Ok(Analyzed { analysis: Some(analysis), .. }) => analysis.write_json(&mut output, &input.name, index)?,
        Ok(Analyzed { answer, .. }) => answer.outcome.write_json(&mut output, &input.name, index)?,
        Err(message) => report::write_json_error(&mut output, input, message)?,
    }
    writeln!(output)?;
    output.flush()
}

fn row(input: &Input, analyzed: &Result<Analyzed, String>) -> Row {
    let mut row = Row::new(input, analyzed.as_ref().map(|analyzed| &analyzed.answer.outcome));
    let Ok(Analyzed { analysis: Some(analysis), .. }) = analyzed else { return row };
    row.figures.extend(figures(analysis).map(|figure| figure.unwrap_or_else(|| "?".into())));
    if let Some(limit) = analysis.limit().filter(|_| analysis.outcome().limit().is_none()) {
        row.status = "stopped";
        row.note = format!("not all is known: a limit came first ({limit})");
    }
    row
}

/// One for each of the headings, if it is known.
fn figures(analysis: &Analysis) -> [Option<String>; HEADINGS.len()] {
    let exactly = |count: u64| HumanCount(count).to_string();
    let up_to = |most: u64| move |count: u64| exactly(count) + if count == most { "+" } else { "" };
    let too_many_states = || analysis.limit().is_none().then(|| exactly(Analysis::MOST_STATES) + "+");
    [
        analysis.plans().map(up_to(Analysis::MOST_PLANS)),
        analysis.solutions().map(up_to(Analysis::MOST_SOLUTIONS)),
        analysis.needless().map(|names| exactly(names.len() as u64)),
        analysis.bypass().map(|all| exactly(all.len() as u64)),
        analysis.states().map(exactly).or_else(too_many_states),
        analysis.dead_share().map(|share| format!("{:.1}%", 100.0 * share)),
        analysis.dead_end().map(|beginning| beginning.map_or_else(|| "none".into(), |plan| exactly(plan.ticks()))),
    ]
}
