//! `tickpath stress`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use tickpath::Scene;
use tickpath_contest::{self as contest, Board, Case, Counterexample, Hunt, LARGEST_SIZE, Maze, Solution, Tally};

use crate::flags::{Problem, duration};
use crate::status::{self, Exit, Result, printable};
use crate::{interrupt, progress};

const USUAL_TIME_LIMIT: &str = "10s";

#[derive(Args)]
pub struct Stress {
    /// The problem
    problem: Problem,
    /// The solution as it would be submitted: .java, .kt, .py, .cpp, .js or .rs
    #[arg(value_name = "SOURCE-FILE", required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any other program, which reads the judge's text on standard input
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// The same seed tries the same inputs
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many inputs to try [default: as many as fit in about 40 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    /// The time allowed for one run
    #[arg(long, value_name = "TIME", default_value = USUAL_TIME_LIMIT, value_parser = duration)]
    time_limit: Duration,
    /// Try no input with a longer side, to look for wrong answers in a solution that is too slow
    #[arg(long, value_name = "N", default_value_t = LARGEST_SIZE)]
    max_size: usize,
}

impl Stress {
    pub fn run(&self) -> Result {
        interrupt::listening(|| match self.problem {
            Problem::Robot => self.stress::<Board>(),
            Problem::Maze => self.stress::<Maze>(),
        })
    }

    fn stress<C: Case>(&self) -> Result {
        contest::check_size::<C>("--max-size", self.max_size)?;
        let solution = match &self.source {
            Some(source) => Solution::compile(source, C::JUDGE, self.time_limit, interrupt::switch())?,
            None => Solution::command(&self.command, self.time_limit, interrupt::switch())?,
        };
        let line = progress::Line::new();
        let progress = &|done| line.count(|| done);
        let hunt = Hunt { solution: &solution, progress, seed: self.seed, cases: self.cases, max_size: self.max_size };
        let result = hunt.run::<C>();
        line.finish();
        match result? {
            (tally, None) => return Self::report_pass(&tally),
            (tally, Some(found)) if found.is_too_slow => Self::report_too_slow(&found, &tally)?,
            (_, Some(found)) => Self::report_failure(&found)?,
        }
        writeln!(io::stdout(), "\nto repeat: {}", printable(&self.command_line()))?;
        Ok(Exit::No)
    }

    fn report_pass(tally: &Tally) -> Result {
        let (Tally { inputs, size, time, .. }, mut output) = (tally, io::stdout().lock());
        writeln!(output, "passed: all {inputs} inputs were answered right")?;
        writeln!(output, "the largest was {size}x{size}, and took {:.2} s", time.as_secs_f64())?;
        if *size < LARGEST_SIZE {
            writeln!(output, "the judge's go up to {LARGEST_SIZE}x{LARGEST_SIZE}: leave out --max-size to try them")?;
        }
        if tally.keeps_state {
            writeln!(output, "note: it only works once in a process, which is how this judge calls it")?;
        }
        Ok(Exit::Success)
    }

    fn report_too_slow<C: Case>(found: &Counterexample<C>, tally: &Tally) -> io::Result<()> {
        let mut output = io::stdout().lock();
        let Tally { inputs, size, time, .. } = tally;
        writeln!(output, "{}: too slow for the judge\n\ninput:\n{}", found.fault.kind, contest::file(&found.cases))?;
        writeln!(output, "your answer:  {}", printable(&found.fault.answer))?;
        writeln!(output, "right answer: {}\n", right_answers(&found.cases))?;
        writeln!(output, "it answered {inputs} smaller inputs right; {size}x{size} took {:.2} s", time.as_secs_f64())?;
        writeln!(output, "to look only for wrong answers, use --max-size {size}")
    }

    fn report_failure<C: Case>(found: &Counterexample<C>) -> Result<()> {
        let mut output = io::stdout().lock();
        let Counterexample { cases, fault, .. } = found;
        let case = if cases.len() > 1 {
            format!(" on case {} of {}, which needs the cases before it", fault.case + 1, cases.len())
        } else {
            String::new()
        };
        writeln!(output, "{}{case}\n\ninput:\n{}", fault.kind, contest::file(cases))?;
        writeln!(output, "your answer:  {}\nright answer: {}", printable(&fault.answer), right_answers(cases))?;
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
        Ok(outcome.plan().map_or(Ok(()), |plan| crate::report::steps::write(&mut output, &world, plan))?)
    }

    fn command_line(&self) -> String {
        let problem = if self.problem == Problem::Robot { "robot" } else { "maze" };
        let mut words: Vec<String> = ["tickpath", "stress", problem].map(String::from).into();
        words.extend(self.source.iter().map(|source| source.display().to_string()));
        words.extend(["--seed".into(), self.seed.to_string()]);
        words.extend(self.cases.iter().flat_map(|cases| ["--cases".into(), cases.to_string()]));
        if duration(USUAL_TIME_LIMIT).is_ok_and(|usual| usual != self.time_limit) {
            words.extend(["--time-limit".into(), format!("{}ms", self.time_limit.as_millis())]);
        }
        if self.max_size != LARGEST_SIZE {
            words.extend(["--max-size".into(), self.max_size.to_string()]);
        }
        words.extend((!self.command.is_empty()).then(|| "--".into()));
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into()));
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
    }
}

fn right_answers<C: Case>(cases: &[C]) -> String {
    let answers: Vec<String> = cases.iter().map(|case| case.answer().unwrap_or_default().to_string()).collect();
    answers.join(" ")
}
