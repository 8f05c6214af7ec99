//! Reads in the files that a level names: its map, its lattices and its lists of items and of jobs.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::format::Format;
use crate::lists::{jobs, picks};
use crate::{extends, files, held, lattice, map_file};
use tickpath_model::drawing::sheet_of;
use tickpath_model::error::{AtKey, Result, error};
use tickpath_model::level::{Body, Item, Job, Level, Map, Origin, caps};
use tickpath_model::world::located;

/// The level with every file that it names read in. It no longer depends on them.
pub fn read_in(level: &Level) -> Result<Cow<'_, Level>> {
    held::seeing(&level.held, || with_files_and_rules(level))
}

fn with_files_and_rules(level: &Level) -> Result<Cow<'_, Level>> {
    let whole = with_files(level)?;
    let Some(lineage) = &level.lineage else { return Ok(whole) };
    // It takes the map to tell which of the inherited rules the level has.
    let sheet = sheet_of(&whole).map_err(|error| located(error, level))?;
    let own = Level { read_from: whole.read_from.clone(), ..extends::without_undrawn(level, lineage, sheet)? };
    let attached = attach(&own).map_err(|error| located(error, &own))?;
    Ok(Cow::Owned(attached.into_owned()))
}

fn with_files(level: &Level) -> Result<Cow<'_, Level>> {
    let read = attach(level).and_then(|mut whole| {
        match &level.spec.map {
            Map::File(map) => {
                let sheet = map_file::sheet(map, &whole)?;
                whole.to_mut().spec.map = sheet.into();
            }
            _ => Format::Text.check(&level.overrides.map)?,
        }
        Ok(whole)
    });
    read.map_err(|error| located(error, level))
}

/// The same for all files but the map.
fn attach(level: &Level) -> Result<Cow<'_, Level>> {
    let mut level = Cow::Borrowed(level);
    let own_file = level.source.as_ref().and_then(|source| source.file.as_ref()).map(PathBuf::from);
    // To list the parts of a map would be to read it twice, and none has a name that an output may have.
    let read_from = in_full(list(&level, |_| Vec::new()).into_iter().chain(own_file));
    if !read_from.is_empty() {
        level.to_mut().read_from = read_from.into();
    }
    let folder = level.folder.clone();
    for number in 0..level.spec.agent.len() {
        let agent = &level.spec.agent[number];
        if let Some(file) = agent.body.as_deref().and_then(unread_lattice) {
            // Agents with one lattice share it, so that they are seen to have one body.
            let mut earlier = level.spec.agent[..number].iter().flat_map(|other| &other.body);
            let known = earlier.find(|body| body.lattice.as_ref() == Some(&file)).and_then(|body| body.decoded.clone());
            let lattice = known.map_or_else(|| lattice::load(&files::beside(&folder, &file)).map(Into::into), Ok)?;
            level.to_mut().spec.agent[number].body.iter_mut().for_each(|body| body.decoded = Some(lattice.clone()));
        }
        if level.spec.agent[number].item.iter().any(|item| item.file.is_some()) {
            let items = all_items(&level.spec.agent[number].item, &folder);
            level.to_mut().spec.agent[number].item =
                items.map_err(|error| error.within_key(format_args!("agent[{number}]")))?;
        }
    }
    if let Some(file) = unread_lattice(&level.spec.body) {
        level.to_mut().spec.body.decoded = Some(lattice::load(&files::beside(&folder, &file))?.into());
    }
    if level.spec.item.iter().any(|item| item.file.is_some()) {
        level.to_mut().spec.item = all_items(&level.spec.item, &folder)?;
    }
    if level.spec.job.iter().any(|job| job.file.is_some()) {
        level.to_mut().spec.job = all_jobs(&level.spec.job, &folder)?;
    }
    Ok(level)
}

fn unread_lattice(body: &Body) -> Option<PathBuf> {
    body.lattice.clone().filter(|_| body.decoded.is_none())
}

fn all_items(tables: &[Item], folder: &Path) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for (number, table) in tables.iter().enumerate() {
        let Some(file) = &table.file else {
            items.push(Item { origin: Some(Origin::Table(number)), ..table.clone() });
            continue;
        };
        let key = format!("item[{number}].file");
        if table.at.is_some() || table.name.is_some() {
            let error = error!("an item table with a `file` takes no `at` and no `name`");
            return Err(error.with_help("those come from the file's columns").at_key(key));
        }
        let path = files::beside(folder, file);
        files::exists(&path).at_key(&key)?;
        items.extend(picks::load(&path, table)?);
        caps::count(items.len() as u64, caps::ITEMS, "items").at_key(key)?;
    }
    Ok(items)
}

fn all_jobs(tables: &[Job], folder: &Path) -> Result<Vec<Job>> {
    let mut all = Vec::new();
    for (number, table) in tables.iter().enumerate() {
        let Some(file) = &table.file else {
            all.push(Job { origin: Some(Origin::Table(number)), ..table.clone() });
            continue;
        };
        let key = format!("job[{number}].file");
        if table.from.is_some() || table.name.is_some() {
            let error = error!("a job table with a `file` takes no `from` and no `name`");
            return Err(error.with_help("those come from the file's columns").at_key(key));
        }
        let path = files::beside(folder, file);
        files::exists(&path).at_key(&key)?;
        all.extend(jobs::load(&path, table)?);
        caps::count(all.len() as u64, caps::SHIFT_JOBS, "jobs").at_key(key)?;
    }
    Ok(all)
}

/// Every file that a level reads.
pub fn named_files(level: &Level) -> Vec<PathBuf> {
    list(level, map_file::needed_files)
}

fn list(level: &Level, parts_of: impl Fn(&Path) -> Vec<PathBuf>) -> Vec<PathBuf> {
    let Level { spec, overrides, folder, .. } = level;
    let items = spec.item.iter().chain(spec.agent.iter().flat_map(|agent| &agent.item));
    let bodies = spec.agent.iter().flat_map(|agent| agent.body.as_deref()).chain([&spec.body]);
    let lists = items.flat_map(|item| &item.file).chain(spec.job.iter().flat_map(|job| &job.file));
    let lists_and_lattices = lists.chain(bodies.flat_map(|body| &body.lattice));
    let mut all: Vec<PathBuf> = lists_and_lattices.map(|file| files::beside(folder, file)).collect();
    let mut maps: Vec<&PathBuf> = overrides.map.masks().collect();
    if let Map::File(map) = &spec.map {
        maps.extend(map.options.masks().chain([&map.file]));
    }
    for map in maps.into_iter().map(|file| files::beside(folder, file)) {
        all.extend(parts_of(&map).into_iter().chain([map]));
    }
    [&all[..], &level.read_from].concat()
}

/// Each file once, by a path that holds in any working directory.
pub fn in_full(files: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let full: BTreeSet<PathBuf> = files.into_iter().filter_map(|file| files::absolute(&file)).collect();
    full.into_iter().collect()
}
