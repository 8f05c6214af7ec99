//! The commands know of a level's base.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::BINARY;
use crate::folder::Folder;

const RULES: &str = "[body]\nstep = 2\n[ice]\nat = '~'\n";
const LEVEL: &str = "extends = 'common.toml'\nmap = '@.!'\npar = 4\n";

#[test]
fn a_folder_is_checked_without_the_rules_that_its_levels_extend() {
    // By itself, this base lacks even the place of its ice.
    let folder = Folder::new().with("common.toml", "body.step = 2\nice.ticks = 0");
    std::fs::create_dir(folder.path("one")).unwrap();
    let folder = folder
        .with("one/world.json", r#"{"extends": "../common.toml", "ice": {"at": "~"}}"#)
        .with("one/a.toml", LEVEL.replace("common.toml", "world.json"))
        .with("one/b.toml", "extends = 'a.toml'\nbody.step = 3\npar = 6");
    let run = folder.run("check .");
    assert!(run.code == 0 && run.errors.is_empty() && run.output.ends_with("\n2 passed\n"), "{run:?}");
    let run = folder.run("solve one --json");
    assert_eq!((run.code, run.errors.as_str(), run.output.lines().count()), (0, "", 2));
}

#[test]
fn rules_that_nothing_extends_are_passed_over_but_a_level_with_no_map_is_not() {
    let folder = Folder::new().with("common.toml", RULES).with("a.toml", "map = '@.!'");
    let run = folder.run("check .");
    assert!(run.code == 0 && run.errors.contains("common.toml") && run.errors.contains("no `map`"), "{run:?}");
    folder.refuses("check common.toml", &["missing key `map`", "extends"]);
    let folder = folder.with("b.toml", "extends = 'common.toml'\npar = 4");
    folder.refuses("check .", &["missing key `map`", "b.toml"]);
    folder.with("b.toml", "mapp = '@.!'\nbody.step = 2").refuses("check .", &["did you mean `map`"]);
}

#[test]
fn no_output_replaces_a_base() {
    let folder = Folder::new().with("common.yaml", RULES).with("a.toml", LEVEL.replace(".toml", ".yaml"));
    folder.refuses("solve a.toml --cell 1m -o common.yaml", &["common.yaml"]);
    assert_eq!(folder.read("common.yaml"), RULES);
}

#[test]
fn a_base_is_watched_even_while_it_is_missing_or_broken() {
    let folder = Folder::new().with("a.toml", LEVEL);
    let mut command = Command::new(BINARY);
    command.args(["solve", "a.toml", "--watch"]).current_dir(folder.path(""));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut save_when_watching = |text: &str| {
        assert!(errors.any(|line| line.contains("watching")));
        std::fs::write(folder.path("draft"), text).unwrap();
        std::fs::rename(folder.path("draft"), folder.path("common.toml")).unwrap();
    };

    save_when_watching("body = ");
    save_when_watching(RULES);
    assert!(output.any(|line| line.starts_with("solved in 4 ticks")));
    save_when_watching("body.step = 5");
    assert!(output.any(|line| line.starts_with("solved in 10 ticks")));
    child.kill().unwrap();
    child.wait().unwrap();
}
