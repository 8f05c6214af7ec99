//! The disk and standard input. Nothing else in the readers touches either.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::text;
use tickpath_model::error::{Error, Result, error};
use tickpath_model::meter;

const STANDARD_INPUT: &str = "-";

/// Reads a whole file, within the limits.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(file.metadata()?.len().try_into().unwrap_or(usize::MAX))?;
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
    is_file(path).then(|| File::open(path).ok())?
}

/// All that a folder holds, sorted.
pub fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|cause| unreadable(folder, &cause))?;
    paths.sort();
    Ok(paths)
}

pub fn exists(path: &Path) -> Result<()> {
    fs::metadata(path).map(drop).map_err(|cause| unreadable(path, &cause))
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// A path that holds in any working directory.
pub fn absolute(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok()
}

/// The one path of a file that exists, with every link followed.
pub fn canonical(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// The file that `name` means in `folder`, also when it was written on Windows.
pub fn beside(folder: &Path, name: &Path) -> PathBuf {
    let path = folder.join(name);
    match name.to_str() {
        Some(name) if name.contains('\\') && !path.exists() => folder.join(name.replace('\\', "/")),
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
