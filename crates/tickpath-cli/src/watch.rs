//! Runs a command again whenever one of its files is saved.
//!
//! The files are looked at a few times a second. That sees an editor that replaces a file, and works on every disk.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, SystemTime};

use clap::Args;
use tickpath::{Level, Output};

use crate::flags::LevelFlags;
use crate::status::{Exit, Failure, Result};
use crate::{folders, interrupt};

const PAUSE: Duration = Duration::from_millis(100);

/// Whether a file has been saved since this run began.
static IS_OVERTAKEN: AtomicBool = AtomicBool::new(false);

/// Whether this run's result is out of date, and so is not to be shown.
pub fn is_overtaken() -> bool {
    IS_OVERTAKEN.load(SeqCst)
}

/// Ends such a run. The failure is not reported.
pub fn unless_overtaken() -> Result<()> {
    if is_overtaken() { Err(Failure::Stopped("a file has been saved".into())) } else { Ok(()) }
}

#[derive(Args)]
pub struct Watch {
    /// Run again whenever the level, its base or its map is saved, until Ctrl-C. An HTML page that is open refreshes itself
    #[arg(long = "watch")]
    pub is_on: bool,
}

/// Each file with its time and size, unless it is missing.
type Snapshot = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

impl Watch {
    /// The output, as a page that refreshes itself if there may be more to come.
    pub fn output(&self, output: Option<&Output>) -> Option<Output> {
        output.cloned().map(|output| if self.is_on { output.refreshing() } else { output })
    }

    pub fn run(&self, inputs: &[PathBuf], flags: &LevelFlags, command: impl Fn() -> Result) -> Result {
        if !self.is_on {
            return command();
        }
        if inputs.iter().any(|path| path == "-") {
            return Err(Failure::BadInput("--watch needs files, and not standard input".into()));
        }
        interrupt::listening(|| {
            let mut exit = Exit::Success;
            while interrupt::renew() {
                exit = run_until_a_change(inputs, flags, &command)?;
            }
            Ok(exit)
        })
    }
}

fn run_until_a_change(inputs: &[PathBuf], flags: &LevelFlags, command: impl Fn() -> Result) -> Result {
    IS_OVERTAKEN.store(false, SeqCst);
    let named = named_files(inputs, flags);
    let before = snapshot(inputs, &named);
    let switch = interrupt::switch();
    if io::stdout().is_terminal() {
        use crossterm::terminal::{Clear, ClearType};
        crossterm::execute!(io::stdout(), Clear(ClearType::All), crossterm::cursor::MoveTo(0, 0))?;
    }
    std::thread::scope(|scope| {
        // A save also ends a search that is still going on.
        scope.spawn(|| {
            while !switch.is_cancelled() && snapshot(inputs, &named) == before {
                std::thread::sleep(PAUSE);
            }
            IS_OVERTAKEN.store(!switch.is_cancelled(), SeqCst);
            switch.cancel();
            // The editor may not have finished.
            std::thread::sleep(PAUSE);
        });
        let exit = match command() {
            Err(Failure::Output(cause)) => Err(cause),
            Err(_) if is_overtaken() => Ok(Exit::Stopped),
            other => Ok(other.unwrap_or_else(Failure::report)),
        };
        let exit = exit.and_then(|exit| io::stdout().flush().map(|()| exit)).inspect_err(|_| switch.cancel())?;
        _ = writeln!(io::stderr(), "\nwatching for changes; Ctrl-C ends");
        Ok(exit)
    })
}

/// The inputs that are files, and the levels that are in the others now.
fn level_files(inputs: &[PathBuf]) -> Vec<PathBuf> {
    let (roots, files): (Vec<_>, Vec<_>) = inputs.iter().cloned().partition(|path| path.is_dir());
    let folders = roots.iter().flat_map(|root| folders::below(root).flatten());
    folders.flat_map(|folder| Level::paths_in(folder).unwrap_or_default()).chain(files).collect()
}

/// The files that the levels read.
fn named_files(inputs: &[PathBuf], flags: &LevelFlags) -> BTreeSet<PathBuf> {
    // It may be a base that keeps a level from being read.
    let files_of = |path: PathBuf| flags.load(&path).map_or_else(|_| tickpath::bases(&path), |level| level.files());
    level_files(inputs).into_iter().flat_map(files_of).collect()
}

fn snapshot(inputs: &[PathBuf], named: &BTreeSet<PathBuf>) -> Snapshot {
    let stamp = |file: &Path| file.metadata().ok().and_then(|facts| Some((facts.modified().ok()?, facts.len())));
    let files = level_files(inputs).into_iter().chain(named.iter().cloned());
    files.map(|file| (file.clone(), stamp(&file))).collect()
}
