//! Follows `extends` from file to file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::merge;
use crate::files;
use crate::format::Format;
use crate::level_file::{self, Keys};
use tickpath_model::error::{Error, Result, error};
use tickpath_model::level::{Lineage, Source, Syntax};

pub const KEY: &str = "extends";

const MOST_BASES: usize = 16;

/// What is said of one file or one level, and so is not inherited.
const OWN_KEYS: [&str; 5] = ["$schema", "format", "name", "par", "must_use"];

/// A level and its bases, as far as they could be read.
pub struct Chain {
    own: Lineage,
    /// What each base says, nearest first.
    inherited: Vec<Lineage>,
    /// Their paths, and that of the one which could not be read.
    pub bases: Vec<PathBuf>,
    fault: Option<Error>,
}

impl Chain {
    /// `keys` are those of the level's own `source`.
    pub fn read(source: Arc<Source>, mut keys: Keys, folder: &Path) -> Self {
        let name = keys.remove(KEY);
        let own = merge::of_file(keys, &source, false);
        let mut chain = Self { own, inherited: Vec::new(), bases: Vec::new(), fault: None };
        chain.fault = chain.follow(source, name, folder).err();
        chain
    }

    /// There is none for a file that has no keys, or whose text is not wanted.
    pub fn of_file(path: &Path, is_wanted: impl Fn(&str) -> bool) -> Option<Self> {
        // A pipe can be read only once.
        let may_have_keys = files::is_file(path) && Format::of_name(path).is_none();
        let source = may_have_keys.then(|| source_of(path))?.ok().filter(|source| is_wanted(&source.text))?;
        let keys = level_file::keys(&source).ok()?;
        Some(Self::read(source, keys, path.parent()?))
    }

    pub fn merged(self) -> Result<Lineage> {
        self.fault.map_or(Ok(()), Err)?;
        let base = self.inherited.into_iter().rev().reduce(merge::over);
        Ok(base.into_iter().fold(self.own, |own, base| merge::over(base, own)))
    }

    /// Reads the base that `source` names, and then that one's.
    fn follow(&mut self, mut source: Arc<Source>, mut name: Option<Value>, level_folder: &Path) -> Result<()> {
        let mut seen: Vec<PathBuf> = source.file.iter().filter_map(|file| files::canonical(file.as_ref())).collect();
        let mut folder = level_folder.to_path_buf();
        while let Some(given) = name.filter(|name| !name.is_null()) {
            let path = self.next_base(&given, &folder, &mut seen).map_err(|error| source.locate(error.at_key(KEY)))?;
            source = source_of(&path)?;
            folder = path.parent().unwrap_or(&path).into();
            let mut keys = level_file::keys(&source)?;
            name = keys.remove(KEY);
            keys.retain(|key, _| !OWN_KEYS.contains(&key.as_str()));
            move_paths(&mut keys, folder.strip_prefix(level_folder).unwrap_or(&folder));
            self.inherited.push(merge::of_file(keys, &source, true));
        }
        Ok(())
    }

    fn next_base(&mut self, name: &Value, folder: &Path, seen: &mut Vec<PathBuf>) -> Result<PathBuf> {
        let name = name.as_str().ok_or_else(|| error!("`extends` is the name of one file, such as \"common.toml\""))?;
        if self.bases.len() == MOST_BASES {
            return Err(error!("the level has more than {MOST_BASES} bases, one behind the other"));
        }
        let path = files::beside(folder, name.as_ref());
        self.bases.push(path.clone());
        files::exists(&path)?;
        let file = files::canonical(&path).filter(|file| files::is_file(file));
        let file = file.ok_or_else(|| error!("`extends` names {name:?}, which is not a file"))?;
        if seen.contains(&file) {
            return Err(error!("`extends` goes round in a circle: {} would extend itself", path.display()));
        }
        seen.push(file);
        Ok(path)
    }
}

fn source_of(path: &Path) -> Result<Arc<Source>> {
    let text = files::read(path)?;
    let syntax = if let Format::Level(syntax) = Format::of_text(path, &text) { syntax } else { Syntax::Toml };
    Ok(Arc::new(Source { file: Some(files::name(path)), text, syntax }))
}

/// Makes the files that a base names relative to the level, from which `folder` leads to the base.
fn move_paths(keys: &mut Keys, folder: &Path) {
    const PATHS: [&str; 9] = [
        "map.file",
        "map.keepout",
        "map.speed",
        "map.speed.file",
        "body.lattice",
        "item.file",
        "job.file",
        "agent.body.lattice",
        "agent.item.file",
    ];
    for path in PATHS {
        let parts: Vec<&str> = path.split('.').collect();
        keys.get_mut(parts[0]).into_iter().for_each(|value| move_path(value, &parts[1..], folder));
    }
}

fn move_path(value: &mut Value, parts: &[&str], folder: &Path) {
    match (value, parts) {
        (Value::String(name), []) => *name = folder.join(&*name).display().to_string(),
        (Value::Array(tables), _) => tables.iter_mut().for_each(|table| move_path(table, parts, folder)),
        (Value::Object(table), [key, rest @ ..]) => {
            table.get_mut(*key).into_iter().for_each(|inner| move_path(inner, rest, folder));
        }
        _ => {}
    }
}
