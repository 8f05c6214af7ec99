//! Runs a command again whenever one of its files is saved.
//!
//! The files are looked at a few times a second. That sees an editor that replaces a file, and works on every disk.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use clap::Args;
use tickpath::{Level, Scene};

use crate::flags::LevelFlags;
use crate::status::{Exit, Failure, Result};
use crate::{folders, interrupt};

const PAUSE: Duration = Duration::from_millis(100);
/// The maps that name other files, and the endings of those: tilesets, templates and images.
const MAPS_WITH_PARTS: [&str; 5] = ["tmx", "tmj", "json", "yaml", "yml"];
const PARTS: [&str; 13] = ["tsx", "tsj", "tx", "tj", "json", "xml", "png", "pgm", "pbm", "ppm", "bmp", "jpg", "jpeg"];

#[derive(Args)]
pub struct Watch {
    /// Run again whenever the level or its map is saved, until Ctrl-C. An HTML page that is open refreshes itself
    #[arg(long = "watch")]
    pub is_on: bool,
}

/// Each file with its time and size, unless it is missing.
type Snapshot = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

impl Watch {
    /// A scene whose page refreshes itself, if there may be more to come.
    pub fn shown(&self, scene: Scene) -> Scene {
        if self.is_on { scene.refreshing() } else { scene }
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
            switch.cancel();
            // The editor may not have finished.
            std::thread::sleep(PAUSE);
        });
        let exit = match command() {
            Err(Failure::Output(cause)) => Err(cause),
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

/// The files that the levels name, and those that their maps name.
fn named_files(inputs: &[PathBuf], flags: &LevelFlags) -> BTreeSet<PathBuf> {
    let levels = level_files(inputs).into_iter().filter_map(|path| flags.load(&path).ok());
    let mut files: BTreeSet<PathBuf> = levels.flat_map(|level| level.files()).collect();
    let parts: Vec<PathBuf> =
        files.iter().filter(|file| ends_in(file, &MAPS_WITH_PARTS)).flat_map(|map| parts_of(map)).collect();
    files.extend(parts);
    files
}

/// Whatever in a map's text is the name of such a file.
fn parts_of(map: &Path) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(map).unwrap_or_default();
    let words =
        text.split(['"', '\'', '\n']).map(|word| word.trim().trim_start_matches("image:").trim().replace("\\/", "/"));
    words.filter(|word| ends_in(word.as_ref(), &PARTS)).map(|word| map.with_file_name("").join(word)).collect()
}

fn ends_in(file: &Path, endings: &[&str]) -> bool {
    file.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

fn snapshot(inputs: &[PathBuf], named: &BTreeSet<PathBuf>) -> Snapshot {
    let stamp = |file: &Path| file.metadata().ok().and_then(|facts| Some((facts.modified().ok()?, facts.len())));
    let files = level_files(inputs).into_iter().chain(named.iter().cloned());
    files.map(|file| (file.clone(), stamp(&file))).collect()
}
