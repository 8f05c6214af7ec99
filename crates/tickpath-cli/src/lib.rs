//! The `tickpath` command as a function, so that the Python package can install the same one.
//!
//! This crate holds no rules and no search. To use those from Rust, depend on the `tickpath` crate.

mod answer;
mod batch;
mod beginning;
mod commands;
mod flags;
mod folders;
mod inputs;
mod interactive;
mod interrupt;
mod output;
mod progress;
mod report;
mod screen;
mod status;
mod watch;
mod watchdog;
mod workers;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{
    analyze, check, generate, info, judge, manual, matrix, play, scen, show, simulate, solve, stress, verify,
};
use crate::status::{Exit, Failure};

/// The provably fastest way across a grid, for a body with a shape, in a world that runs on a clock.
#[derive(Parser)]
#[command(name = "tickpath", bin_name = "tickpath", version, max_term_width = 110)]
#[command(
    after_help = "Exit codes: 0 solved, within the margin or passed, 1 unreachable or failed, 2 bad input, 3 stopped by a limit."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// To build the flags of every command would take longer than a small search.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the fastest plan for each level or map
    Solve(solve::Solve),
    /// Run a shift: give jobs to a fleet as they come, and say how many get done and where robots wait
    Simulate(simulate::Simulate),
    /// Replay a plan under the rules, and name the first illegal step
    Verify(verify::Verify),
    /// Play a plan in the terminal, or write it as HTML, SVG or GIF
    Show(show::Show),
    /// Play levels yourself in the terminal, with undo and hints
    Play(play::Play),
    /// Hold each level in some folders to its par and its must_use
    Check(check::Check),
    /// Count each level's solutions and states, and find its needless parts, bypasses and dead ends
    Analyze(analyze::Analyze),
    /// Print the ticks between each two of some points, as CSV
    Matrix(matrix::Matrix),
    /// Answer a judge's own input, one number a line
    Judge(judge::Judge),
    /// Answer a Moving AI scenario, and compare with its stated lengths
    Scen(scen::Scen),
    /// Say what was read from a level or map
    Info(info::Info),
    /// Print the JSON Schema of a level file
    Schema,
    /// Write inputs that the real judge could give
    Gen(generate::Generate),
    /// Find and shrink an input on which a solution is wrong. The solution runs unsandboxed
    Stress(stress::Stress),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    let matches = Cli::command().try_get_matches_from(arguments)?;
    if let Some((name, flags)) = matches.subcommand() {
        watchdog::arm(name, flags);
    }
    Ok(Cli::from_arg_matches(&matches)?.command)
}

/// Runs the command with these arguments, of which the first is the program's name, and returns its exit code.
///
/// It takes over Ctrl-C and may end the process, so call it only as a program's whole work.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let command = match parse(arguments.clone()) {
        Ok(command) => command,
        Err(usage) if usage.use_stderr() => {
            _ = usage.print();
            output::after_usage_error(&arguments);
            return Exit::BadInput.code();
        }
        Err(help) => return if help.print().is_err() { Exit::BadInput.code() } else { 0 },
    };
    let result = match command {
        Command::Solve(command) => command.run(),
        Command::Simulate(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Show(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Matrix(command) => command.run(),
        Command::Judge(command) => command.run(),
        Command::Scen(command) => command.run(),
        Command::Info(command) => command.run(),
        Command::Schema => manual::schema(),
        Command::Gen(command) => command.run(),
        Command::Stress(command) => command.run(),
        Command::Completions { shell } => manual::completions(Cli::command(), shell),
        Command::Man => manual::page(Cli::command()),
    };
    // A host such as Python does not flush Rust's buffer when it exits.
    let flushed = result.and_then(|exit| Ok(std::io::Write::flush(&mut std::io::stdout()).map(|()| exit)?));
    flushed.unwrap_or_else(Failure::report).code()
}
