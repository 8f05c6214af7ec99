//! Turns the paths on the command line into levels.

use std::fs::File;
use std::path::{Path, PathBuf};

use tickpath::{Cases, Level};

use crate::flags::{LevelFlags, Problem};
use crate::status::{Failure, Result};

/// One level of an input, or why it could not be read.
pub struct Input {
    /// The path as it was given.
    pub name: String,
    /// Its place among the levels of a judge's input.
    pub index: Option<usize>,
    pub level: std::result::Result<Level, String>,
}

impl Input {
    /// What to call it in a report.
    pub fn label(&self) -> String {
        self.index.map_or_else(|| self.name.clone(), |index| format!("{} case {}", self.name, index + 1))
    }

    /// Calls something that checks the level, and makes sure that its error says which input it is about.
    pub fn checked<T>(
        &self,
        check: impl FnOnce(&Level) -> std::result::Result<T, tickpath::Error>,
    ) -> std::result::Result<T, String> {
        check(self.level.as_ref().map_err(String::clone)?).map_err(|error| match error.to_string() {
            text if error.line().is_some() || text.contains(&self.name) => text,
            _ => {
                let help = error
                    .help()
                    .map_or_else(String::new, |help| format!("\n  = help: {}", crate::status::printable(help)));
                format!(
                    "{}\n --> {}{help}",
                    crate::status::printable(error.message()),
                    crate::status::printable(&self.label())
                )
            }
        })
    }
}

pub fn cases(problem: Problem, path: &Path) -> std::result::Result<Cases<'static>, String> {
    if path == "-" {
        return Ok(problem.judge().read(std::io::stdin()).named("<stdin>"));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| format!("cannot read {}: {cause}", crate::status::printable(&name)))?;
    Ok(problem.judge().read(file).named(name))
}

/// The levels at a path, read as they are asked for.
pub fn levels<'a>(path: &Path, flags: &'a LevelFlags) -> Box<dyn Iterator<Item = Input> + Send + 'a> {
    let overrides = flags.overrides();
    let input = move |path: &Path, index, level: std::result::Result<Level, String>| Input {
        name: path.display().to_string(),
        index,
        level: level.map(|level| level.overridden(&overrides)),
    };
    let path = path.to_owned();
    let failed = |path: &Path, message| {
        Box::new(std::iter::once(Input { name: path.display().to_string(), index: None, level: Err(message) }))
    };
    if let Some(problem) = flags.judge {
        return match cases(problem, &path) {
            Ok(cases) => Box::new(
                cases
                    .enumerate()
                    .map(move |(index, level)| input(&path, Some(index), level.map_err(|error| error.to_string()))),
            ),
            Err(message) => failed(&path, message),
        };
    }
    match if path.is_dir() { levels_in(&path) } else { Ok(vec![path.clone()]) } {
        Ok(paths) => Box::new(
            paths
                .into_iter()
                .map(move |path| input(&path, None, Level::load(&path).map_err(|error| error.to_string()))),
        ),
        Err(error) => failed(&path, error.to_string()),
    }
}

/// The levels in a folder, with a warning that names whatever else is there.
fn levels_in(folder: &Path) -> std::result::Result<Vec<PathBuf>, tickpath::Error> {
    let levels = Level::paths_in(folder);
    let taken = levels.as_deref().unwrap_or_default();
    // A folder that cannot be listed is reported by `paths_in`.
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let (subfolders, files): (Vec<_>, Vec<_>) =
        entries.filter(|path| taken.binary_search(path).is_err()).partition(|path| path.is_dir());
    let warnings = [passed_over("files that are not levels", files), passed_over("subfolders", subfolders)];
    crate::status::warn(&folder.display().to_string(), &warnings.into_iter().flatten().collect::<Vec<_>>());
    levels
}

fn passed_over(kind: &str, mut paths: Vec<PathBuf>) -> Option<String> {
    const MOST_NAMES: usize = 20;
    paths.sort();
    let mut names: Vec<_> =
        paths.iter().take(MOST_NAMES).filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
    if paths.len() > MOST_NAMES {
        names.push(format!("and {} more", paths.len() - MOST_NAMES).into());
    }
    (!names.is_empty()).then(|| format!("passed over {kind}: {}; to read one, give its own path", names.join(", ")))
}

/// One level of a file: the only one, or that of a judge's case.
pub fn one(path: &Path, flags: &LevelFlags, index: usize) -> Result<Input> {
    if path.is_dir() {
        return Err(Failure::BadInput(format!("{} is a folder, and this command takes one file", path.display())));
    }
    let mut levels = levels(path, flags).enumerate().filter(|(i, input)| *i == index || input.level.is_err());
    let missing = || Failure::BadInput(format!("{} has no case {}", path.display(), index + 1));
    levels.next().map(|(_, input)| input).ok_or_else(missing)
}
