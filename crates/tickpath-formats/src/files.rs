//! The disk and standard input, or the files that are [`Given`] in their place. Nothing else in the readers touches them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::given::{Given, tidied};
use crate::{held, text};
use tickpath_model::error::{Error, Result, error};
use tickpath_model::meter;

const STANDARD_INPUT: &str = "-";

fn open(path: &Path) -> io::Result<(Box<dyn Read + Send>, u64)> {
    if let Some(bytes) = held::find(path) {
        let size = bytes.len() as u64;
        return Ok((Box::new(io::Cursor::new(bytes)), size));
    }
    if let Some(given) = Given::in_use() {
        let (_, bytes) = given.find(path).ok_or_else(not_given)?;
        return Ok((Box::new(io::Cursor::new(bytes.clone())), bytes.len() as u64));
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Ok((Box::new(file), size))
}

fn not_given() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "it is not among the files that were given")
}

/// Reads a whole file, within the limits.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let (file, size) = open(path)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size.try_into().unwrap_or(usize::MAX))?;
        meter::read_to_end(file, bytes)
    };
    read().map_err(|cause| unreadable(path, &cause))
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<String> {
    let bytes = if path == STANDARD_INPUT {
        meter::read_to_end(io::stdin(), Vec::new()).map_err(|cause| unreadable(path, &cause))?
    } else {
        read_bytes(path)?
    };
    text::decode(bytes).map_err(|error| error.in_file(name(path)))
}

/// Opens a file for a look at its beginning. A pipe can be read only once, so it is left for its reader.
pub fn peek(path: &Path) -> Option<impl Read + Send> {
    is_file(path).then(|| Some(open(path).ok()?.0))?
}

/// All that a folder holds, sorted.
pub fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    if let Some(given) = Given::in_use() {
        return Ok(given.in_folder(folder));
    }
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|cause| unreadable(folder, &cause))?;
    paths.sort();
    Ok(paths)
}

pub fn exists(path: &Path) -> Result<()> {
    let is_in_memory = Given::in_use().is_some() || held::find(path).is_some();
    let found = if is_in_memory { open(path).map(drop) } else { fs::metadata(path).map(drop) };
    found.map_err(|cause| unreadable(path, &cause))
}

pub fn is_file(path: &Path) -> bool {
    Given::in_use().map_or_else(|| path.is_file(), |given| given.find(path).is_some())
}

pub fn is_folder(path: &Path) -> bool {
    Given::in_use().is_none() && path.is_dir()
}

/// A path that holds in any working directory.
pub fn absolute(path: &Path) -> Option<PathBuf> {
    if Given::in_use().is_some() { Some(tidied(path)) } else { std::path::absolute(path).ok() }
}

/// The one path of a file that exists, with every link followed.
pub fn canonical(path: &Path) -> Option<PathBuf> {
    let Some(given) = Given::in_use() else { return path.canonicalize().ok() };
    Some(given.find(path).map_or_else(|| tidied(path), |(name, _)| name.clone()))
}

/// The file that `name` means in `folder`, also when it was written on Windows.
pub fn beside(folder: &Path, name: &Path) -> PathBuf {
    if held::find(name).is_some() {
        return name.into();
    }
    let path = folder.join(name);
    match name.to_str() {
        Some(name) if name.contains('\\') && exists(&path).is_err() => folder.join(name.replace('\\', "/")),
        _ => path,
    }
}

/// What messages call a file.
pub fn name(path: &Path) -> String {
    if path == STANDARD_INPUT { "<stdin>".into() } else { path.display().to_string() }
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().map_or_else(String::new, |extension| extension.to_string_lossy().to_lowercase())
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    error!("cannot read {}: {cause}", path.display())
}
