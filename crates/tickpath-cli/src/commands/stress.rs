//! `tickpath stress`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use tickpath::Scene;

use crate::contest::{self, Board, Case, Counterexample, Hunt, Maze, Solution, Tally};
use crate::flags::{Problem, duration};
use crate::status::{self, Exit, Result, printable};
use crate::{interrupt, progress};

#[derive(Args)]
pub struct Stress {
    /// The problem
    problem: Problem,
    /// The solution as it would be submitted: .java, .py, .cpp, .js or .rs
    #[arg(value_name = "SOURCE-FILE", required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any other program, which reads the judge's text on standard input
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// The same seed tries the same inputs
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many inputs to try [default: 2,000, or as many as fit in about 40 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    /// The time allowed for one run
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = duration)]
    time_limit: Duration,
    /// Go on to the judge's largest inputs, even once a run takes a second
    #[arg(long)]
    largest: bool,
}

impl Stress {
    pub fn run(&self) -> Result {
        interrupt::listening(|| match self.problem {
            Problem::Robot => self.stress::<Board>(),
            Problem::Maze => self.stress::<Maze>(),
        })
    }

    fn stress<C: Case>(&self) -> Result {
        let solution = match &self.source {
            Some(source) => Solution::compile(source, self.problem, self.time_limit)?,
            None => Solution::command(&self.command, self.time_limit)?,
        };
        let line = progress::Line::new();
        let hunt =
            Hunt { solution: &solution, line: &line, seed: self.seed, cases: self.cases, to_largest: self.largest };
        let result = hunt.run::<C>();
        line.finish();
        match result? {
            (tally, None) => self.report_pass::<C>(&tally)?,
            (_, Some(found)) => return self.report_failure(&found),
        }
        Ok(Exit::Success)
    }

    fn report_pass<C: Case>(&self, tally: &Tally) -> io::Result<()> {
        let (Tally { inputs, size, time, .. }, mut output) = (tally, io::stdout().lock());
        writeln!(output, "passed: all {inputs} inputs were answered right")?;
        writeln!(output, "the largest was {size}x{size}, and took {:.2} s", time.as_secs_f64())?;
        if C::SIZES.last().is_some_and(|largest| size < largest) {
            writeln!(output, "the judge's go up to 100x100, which may be too slow: --largest tries them")?;
        }
        if tally.keeps_state {
            writeln!(output, "note: it only works once in a process, which is how this judge calls it")?;
        }
        Ok(())
    }

    fn report_failure<C: Case>(&self, found: &Counterexample<C>) -> Result {
        let mut output = io::stdout().lock();
        let Counterexample { cases, fault } = found;
        let case = if cases.len() > 1 {
            format!(" on case {} of {}, which needs the cases before it", fault.case + 1, cases.len())
        } else {
            String::new()
        };
        writeln!(output, "{}{case}\n\ninput:\n{}", fault.kind, contest::file(cases))?;
        let answers: Vec<String> = cases.iter().map(|case| case.answer().unwrap_or_default().to_string()).collect();
        writeln!(output, "your answer:  {}\nright answer: {}", printable(&fault.answer), answers.join(" "))?;
        if !fault.errors.trim().is_empty() {
            writeln!(output, "\nits error output ends:")?;
            let lines: Vec<&str> = fault.errors.trim_end().lines().collect();
            lines[lines.len().saturating_sub(12)..]
                .iter()
                .try_for_each(|line| writeln!(output, "  {}", printable(&line.replace('\t', "    "))))?;
        }

        let world = cases[fault.case.min(cases.len() - 1)].level()?.build()?;
        let outcome = world.solve();
        write!(output, "\n{}", Scene::new(&world, &outcome).to_text(status::has_colour()))?;
        outcome.plan().map_or(Ok(()), |plan| super::solve::write_steps(&mut output, plan))?;
        writeln!(output, "\nto repeat: {}", printable(&self.command_line()))?;
        Ok(Exit::No)
    }

    fn command_line(&self) -> String {
        let problem = if self.problem == Problem::Robot { "robot" } else { "maze" };
        let mut words: Vec<String> = ["tickpath", "stress", problem].map(String::from).into();
        words.extend(self.source.iter().map(|source| source.display().to_string()));
        words.extend(["--seed".into(), self.seed.to_string()]);
        words.extend(self.cases.iter().flat_map(|cases| ["--cases".into(), cases.to_string()]));
        if self.time_limit != Duration::from_secs(5) {
            words.extend(["--time-limit".into(), format!("{}ms", self.time_limit.as_millis())]);
        }
        words.extend(self.largest.then(|| "--largest".into()));
        words.extend((!self.command.is_empty()).then(|| "--".into()));
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into()));
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
    }
}
