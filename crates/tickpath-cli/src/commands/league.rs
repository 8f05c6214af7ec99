//! The result file of `tickpath simulate --league`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use tickpath::{Record, Shift};

use crate::inputs::Input;
use crate::status::{Failure, Result, printable};

fn failure(path: &Path, cause: &std::io::Error) -> Failure {
    Failure::BadInput(format!("cannot write {}: {cause}", printable(&path.to_string_lossy())))
}

/// Refuses a file before the run, which may be long, and takes an older result out of it.
pub fn check(path: &Path, input: &Input, shift: &Shift, runs: usize) -> Result<()> {
    let refuse = |why: &str| Err(Failure::BadInput(why.into()));
    if !shift.is_league() {
        return refuse("--league is for a problem of the League of Robot Runners, a JSON file with `mapFile`");
    }
    if runs > 1 {
        return refuse("--league writes the result of one run: give one number of robots");
    }
    let is_the_result =
        |file: &Path| path.canonicalize().is_ok_and(|own| file.canonicalize().is_ok_and(|file| own == file));
    if input.level.iter().flat_map(|level| level.files()).any(|file| is_the_result(&file)) {
        return refuse("the result would overwrite a file of the problem: give it another name");
    }
    File::create(path).map(drop).map_err(|cause| failure(path, &cause))
}

pub fn save(path: &Path, shift: &Shift, record: &Record) -> Result<()> {
    let write = || {
        let mut output = BufWriter::new(File::create(path)?);
        shift.write_league_result(record, &mut output)?;
        output.flush()
    };
    write().map_err(|cause| failure(path, &cause))
}
