//! Reads the source of every crate, and checks the layout that docs/architecture.md describes.

mod imports;
mod paths;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use imports::Source;

/// A folder with more files than this cannot be taken in at a glance.
const MOST_FILES_IN_A_FOLDER: usize = 16;

/// The crates whose root declares its parts in an order in which each uses only those before it.
const LAYERED: [&str; 1] = ["tickpath-search"];

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The `src` folder of every crate.
fn roots() -> Vec<PathBuf> {
    entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).iter().map(|folder| folder.join("src")).collect()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    entries(folder).into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn source(root: &Path) -> Source {
    let rust = files_under(root).into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    Source::new(rust.map(|path| {
        let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, fs::read_to_string(path).unwrap())
    }))
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let circles = |root: &PathBuf| {
        let named = source(root).circles("").into_iter().map(|circle| format!("{}: {circle}", root.display()));
        named.collect::<Vec<_>>()
    };
    assert_none(&roots().iter().flat_map(circles).collect::<Vec<_>>());
}

#[test]
fn each_part_of_a_layered_crate_uses_only_those_above_it() {
    for name in LAYERED {
        let source = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"));
        let mut order = source.declared_in("lib.rs");
        order.push("lib");
        assert_none(&source.uses_against("", &order));
    }
}

#[test]
fn a_folder_can_be_taken_in_at_a_glance() {
    let mut counts = BTreeMap::<PathBuf, usize>::new();
    for file in roots().iter().flat_map(|root| files_under(root)) {
        *counts.entry(file.parent().unwrap().into()).or_default() += 1;
    }
    counts.retain(|_, count| *count > MOST_FILES_IN_A_FOLDER);
    assert!(counts.is_empty(), "{counts:#?}");
}

/// A crate in which `high.rs` uses `low.rs`, and `low.rs` has this text.
fn sample(low: &str) -> Source {
    let files = [
        ("lib.rs", "mod part; pub use part::High;"),
        ("part/mod.rs", "mod high; mod low; pub use high::{High, High as Tall, high};"),
        ("part/high.rs", "use super::low::Low;"),
        ("part/low.rs", low),
    ];
    Source::new(files.map(|(name, text)| (name.into(), text.into())))
}

#[test]
fn an_import_is_found_however_it_is_written() {
    for low in [
        "use super::high::High;",
        "use super::high::*;",
        "use super::high;",
        "use super::Tall;",
        "use crate::High;",
        "use crate::{part::{high::{self}}};",
        "use crate::part as own; fn f() { own::High::new() }",
        "fn f() { println!(\"{}\", self::super::High::NAME) }",
        "mod inner { use super::super::High; }",
    ] {
        let source = sample(low);
        assert_eq!(source.circles("part/")[0], "part/high.rs -> part/low.rs -> part/high.rs", "{low}");
        let faults = source.uses_against("part/", &["low", "high", "mod"]);
        assert!(faults.contains(&"part/low.rs uses part/high.rs".into()), "{low}");
    }
}

#[test]
fn a_mention_is_no_import() {
    for low in
        ["/// See [`super::High`].\nstruct Low;", "pub(in crate::part) struct Low;", "mod tests { use super::*; }"]
    {
        assert_none(&sample(low).circles("part/"));
    }
}
