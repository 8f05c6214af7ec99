//! Turns the paths on the command line into levels.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use tickpath::{Cases, Judge, Level, Limits, Plan, Shift, World};

use crate::flags::LevelFlags;
use crate::status::{Failure, Result, printable};
use crate::watchdog;

/// One level of an input, or why it could not be read.
pub struct Input {
    /// The path as it was given.
    pub name: String,
    /// Its place among the levels of a judge's input.
    pub index: Option<usize>,
    pub level: Result<Level, String>,
}

impl Input {
    /// What to call it in a report.
    pub fn label(&self) -> String {
        self.index.map_or_else(|| self.name.clone(), |index| format!("{} case {}", self.name, index + 1))
    }

    /// Calls something that checks the level, and makes sure that its error says which input it is about.
    pub fn checked<T>(&self, check: impl FnOnce(&Level) -> Result<T, tickpath::Error>) -> Result<T> {
        let level = self.level.as_ref().map_err(|message| Failure::BadInput(message.clone()))?;
        check(level).map_err(|error| match error.limit() {
            Some(limit) => Failure::Limit(limit),
            None => Failure::BadInput(self.describe(&error) + self.judge_hint(&error)),
        })
    }

    pub fn build(&self, limits: &Limits) -> Result<World> {
        watchdog::take_up(&self.name, self.index);
        watchdog::answering(|| self.checked(|level| level.build_with(limits)))
    }

    /// Checks the level as a shift, with its own number of robots or another.
    pub fn shift(&self, robots: Option<usize>, limits: &Limits) -> Result<Shift> {
        let check =
            |level: &Level| limits.apply(|| robots.map_or_else(|| level.shift(), |count| level.shift_of(count)));
        watchdog::phase(|| self.checked(check)).map_err(|failure| failure.before("the level was built"))
    }

    /// A board of the robot problem is a grid too, but one with no start.
    fn judge_hint(&self, error: &tickpath::Error) -> &'static str {
        let path = Path::new(&self.name);
        let is_board = || path.is_file() && cases(Judge::Robot, path).is_ok_and(|mut all| all.all(|case| case.is_ok()));
        let may_be_board =
            self.index.is_none() && ["no start", "trailing"].iter().any(|part| error.message().contains(part));
        if may_be_board && is_board() {
            "\n  = help: if it is the robot problem's input, pass --judge robot"
        } else {
            ""
        }
    }

    fn describe(&self, error: &tickpath::Error) -> String {
        let text = error.to_string();
        if error.line().is_some() || text.contains(&self.name) {
            return text;
        }
        let help = error.help().map_or_else(String::new, |help| format!("\n  = help: {}", printable(help)));
        format!("{}\n --> {}{help}", printable(error.message()), printable(&self.label()))
    }
}

pub fn cases(judge: Judge, path: &Path) -> Result<Cases<'static>, String> {
    if path == "-" {
        return Ok(judge.read(std::io::stdin()).named("<stdin>"));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| format!("cannot read {}: {cause}", printable(&name)))?;
    Ok(judge.read(file).named(name))
}

type Inputs<'a> = Box<dyn Iterator<Item = Input> + Send + 'a>;

fn failed<'a>(path: &Path, message: String) -> Inputs<'a> {
    Box::new(std::iter::once(Input { name: path.display().to_string(), index: None, level: Err(message) }))
}

/// The levels in a file or a folder, read as they are asked for.
pub fn levels<'a>(path: &Path, flags: &'a LevelFlags) -> Inputs<'a> {
    in_file_or_folder(path, flags, |folder| levels_in(folder).map_err(|error| error.to_string()))
}

/// The same with subfolders, and with no word of the other files, which a game's folders are full of.
pub fn levels_below<'a>(paths: &'a [PathBuf], flags: &'a LevelFlags) -> impl Iterator<Item = Input> + Send + 'a {
    paths.iter().flat_map(|path| in_file_or_folder(path, flags, crate::folders::level_files))
}

/// The path, if there is just one and it is no folder.
pub fn only_file(paths: &[PathBuf]) -> Option<&Path> {
    if let [path] = paths { Some(path.as_path()).filter(|path| !path.is_dir()) } else { None }
}

/// Refuses the first that is given of some flags that need one level.
pub fn refuse_for_several(flags: &[(&str, bool)]) -> Result<()> {
    let Some((flag, _)) = flags.iter().find(|&&(_, is_given)| is_given) else { return Ok(()) };
    Err(Failure::BadInput(format!(
        "{flag} takes one level, and not several, a folder or a judge's input\n  = help: --case N picks one level of a collection"
    )))
}

fn in_file_or_folder<'a>(
    path: &Path,
    flags: &'a LevelFlags,
    list: fn(&Path) -> Result<Vec<PathBuf>, String>,
) -> Inputs<'a> {
    match path.is_dir().then(|| list(path)) {
        None => in_file(path.into(), flags),
        Some(Ok(paths)) => Box::new(paths.into_iter().flat_map(|path| in_file(path, flags))),
        Some(Err(message)) => failed(path, message),
    }
}

fn in_file(path: PathBuf, flags: &LevelFlags) -> Inputs<'_> {
    let name = path.display().to_string();
    let Some(judge) = flags.judge(&path) else {
        return Box::new(std::iter::once_with(move || Input { name, index: None, level: flags.load(&path) }));
    };
    let overrides = flags.overrides();
    let input = move |(index, level): (usize, Result<Level, tickpath::Error>)| {
        let level = level.map(|level| level.overridden(&overrides)).map_err(|error| error.to_string());
        Input { name: name.clone(), index: Some(index), level }
    };
    cases(judge, &path).map_or_else(|message| failed(&path, message), |all| Box::new(all.enumerate().map(input)))
}

/// The levels in a folder, with a warning that names whatever else is there.
fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, tickpath::Error> {
    let levels = Level::paths_in(folder);
    let taken = levels.as_deref().unwrap_or_default();
    // A folder that cannot be listed is reported by `paths_in`.
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let (subfolders, files): (Vec<_>, Vec<_>) =
        entries.filter(|path| taken.binary_search(path).is_err()).partition(|path| path.is_dir());
    let warnings = [passed_over("files that are not levels", files), passed_over("subfolders", subfolders)];
    crate::status::warn(&folder.display().to_string(), &warnings.into_iter().flatten().collect::<Vec<_>>());
    levels.map(crate::folders::without_bases)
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
    // In the other problems, no case can be found after a bad one.
    let ends_at_error = flags.judge(path) != Some(Judge::Sokoban);
    let is_wanted = |(i, input): &(usize, Input)| *i == index || ends_at_error && input.level.is_err();
    let mut levels = levels(path, flags).enumerate().filter(is_wanted);
    let missing = || Failure::BadInput(format!("{} has no case {}", path.display(), index + 1));
    levels.next().map(|(_, input)| input).ok_or_else(missing)
}

/// The same, where a collection needs its case to be named.
pub fn picked(path: &Path, flags: &LevelFlags, case: Option<NonZeroUsize>) -> Result<Input> {
    if case.is_some() || path.is_dir() {
        return one(path, flags, case.map_or(0, |case| case.get() - 1));
    }
    let mut all = levels(path, flags);
    let several = || Failure::BadInput(format!("{} has several levels: pick one with --case N", path.display()));
    all.next().filter(|_| all.next().is_none()).ok_or_else(several)
}

/// The plan in a file, or the one for a case of a collection.
pub fn plan(path: &Path, case: Option<usize>) -> Result<Plan> {
    let plan = tickpath::load_plans(path)?.into_iter().find(|(own, _)| case.is_none_or(|case| *own == case));
    let missing = || Failure::BadInput(format!("the plan file has no plan for case {}", case.unwrap_or(0) + 1));
    plan.map(|(_, plan)| plan).ok_or_else(missing)
}
