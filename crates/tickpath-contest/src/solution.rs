//! Someone's solution, ready to be tried on inputs.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use tickpath::{Cancel, Judge};
use tickpath_model::error::Printable;

use crate::case::{self, Case};
use crate::error::{Error, Result};
use crate::languages;
use crate::process::{self, Ending, Finished};

const LONGEST_COMPILE: Duration = Duration::from_secs(300);
const MOST_LINES_FROM_A_COMPILER: usize = 60;
/// A fault shows this many words beyond the answers that were due, and this many letters in all.
const MOST_SPARE_WORDS: usize = 8;
const LONGEST_ANSWER: usize = 200;

pub struct Solution {
    folder: TempDir,
    command: Vec<OsString>,
    /// Whether it runs in `folder`. A command given by the user runs where they are.
    is_compiled: bool,
    pub has_driver: bool,
    pub limit: Duration,
    cancel: Cancel,
}

/// How a run went wrong.
pub struct Fault {
    pub kind: String,
    pub is_time_out: bool,
    /// The first case without the right answer.
    pub case: usize,
    pub answer: String,
    pub errors: String,
}

pub struct Tryout {
    pub fault: Option<Fault>,
    pub time: Duration,
}

fn scratch(cause: std::io::Error) -> Error {
    Error::BadInput(format!("cannot use the temporary folder: {cause}"))
}

impl Solution {
    pub fn command(command: &[OsString], limit: Duration, cancel: Cancel) -> Result<Self> {
        process::deepen_stack();
        let folder = tempfile::Builder::new().prefix("tickpath-").tempdir().map_err(scratch)?;
        Ok(Self { folder, command: command.into(), is_compiled: false, has_driver: false, limit, cancel })
    }

    pub fn compile(path: &Path, judge: Judge, limit: Duration, cancel: Cancel) -> Result<Self> {
        let name = Printable(&path.to_string_lossy()).to_string();
        let source = fs::read(path).map_err(|cause| Error::BadInput(format!("cannot read {name}: {cause}")))?;
        let has_driver = judge == Judge::Robot;
        let solution = Self { is_compiled: true, has_driver, ..Self::command(&[], limit, cancel)? };
        let recipe = languages::recipe(path, &source, has_driver, solution.folder.path())?;
        for (name, content) in &recipe.files {
            solution.write(name, content)?;
        }
        let compiled = solution.start(&recipe.compile, Stdio::null(), Stdio::piped(), LONGEST_COMPILE)?;
        if matches!(compiled.ending, Ending::Exited(status) if status.success()) {
            return Ok(Self { command: recipe.run, ..solution });
        }
        let mut message = format!("{name} does not compile:");
        for line in compiled.output.lines().chain(compiled.errors.lines()).take(MOST_LINES_FROM_A_COMPILER) {
            message += &format!("\n{}", Printable(&line.replace('\t', "    ")));
        }
        Err(Error::BadInput(message))
    }

    /// Writes a file in the solution's folder, and returns its path.
    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.path().join(name);
        fs::write(&path, content).map_err(scratch)?;
        Ok(path)
    }

    fn start(&self, words: &[OsString], input: Stdio, output: Stdio, limit: Duration) -> Result<Finished> {
        let mut command = Command::new(&words[0]);
        if self.is_compiled {
            command.current_dir(self.folder.path());
        }
        let program = Printable(&words[0].to_string_lossy()).to_string();
        match process::run(command.args(&words[1..]).stdin(input).stdout(output), limit, &self.cancel) {
            Ok(Finished { ending: Ending::Interrupted, .. }) => Err(Error::Cancelled),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                Err(Error::BadInput(format!("cannot find `{program}`: install it, or put it on the PATH")))
            }
            other => other.map_err(|cause| Error::BadInput(format!("cannot run `{program}`: {cause}"))),
        }
    }

    /// Runs a whole program on a judge's input, and returns how it ended and its answers.
    fn run_program(&self, input: &str, cases: usize) -> Result<(Finished, Vec<String>)> {
        let input = File::open(self.write("input.txt", input)?).map_err(scratch)?;
        let finished = self.start(&self.command, input.into(), Stdio::piped(), self.limit)?;
        let answers = finished.output.split_whitespace().take(cases + MOST_SPARE_WORDS).map(String::from).collect();
        Ok((finished, answers))
    }

    /// The same for a function, which its driver calls on each board.
    fn run_driver(&self, input: &str) -> Result<(Finished, Vec<String>)> {
        let side_and_cells = |board: &str| {
            let cells: Vec<&str> = board.matches(['0', '1']).collect();
            format!("{} {}\n", cells.len().isqrt(), cells.join(" "))
        };
        self.write("boards.txt", input.lines().map(side_and_cells).collect::<String>())?;
        let answer_file = self.write("answers.txt", "")?;
        let finished = self.start(&self.command, Stdio::null(), Stdio::null(), self.limit)?;
        if matches!(finished.ending, Ending::Exited(status) if status.code() == Some(languages::NO_FUNCTION)) {
            return Err(Error::BadInput(
                "the file has no function named `solution`\n  = help: to try a whole program, use `-- COMMAND`".into(),
            ));
        }
        let answers = fs::read(answer_file).map_err(scratch)?;
        Ok((finished, String::from_utf8_lossy(&answers).lines().map(String::from).collect()))
    }

    pub fn try_on<C: Case>(&self, cases: &[C]) -> Result<Tryout> {
        let input = case::file(cases);
        let (Finished { ending, errors, time, .. }, answers) =
            if self.has_driver { self.run_driver(&input)? } else { self.run_program(&input, cases.len())? };
        let is_wrong = |&i: &usize| answers.get(i) != cases[i].answer().map(|ticks| ticks.to_string()).as_ref();
        let first_wrong = (0..cases.len()).find(is_wrong);
        let kind = match ending {
            Ending::Exited(status) if !status.success() => format!("crash ({status})"),
            Ending::Exited(_) if first_wrong.is_none() && answers.len() == cases.len() => {
                return Ok(Tryout { fault: None, time });
            }
            Ending::Exited(_) => "wrong answer".into(),
            Ending::Flooded => "too much output".into(),
            Ending::TimedOut | Ending::Interrupted => format!("time-out (over {:?})", self.limit),
        };
        let answer =
            if answers.is_empty() { "none".into() } else { answers.join(" ").chars().take(LONGEST_ANSWER).collect() };
        let case = first_wrong.unwrap_or(cases.len() - 1);
        let is_time_out = matches!(ending, Ending::TimedOut);
        Ok(Tryout { fault: Some(Fault { kind, is_time_out, case, answer, errors }), time })
    }
}
