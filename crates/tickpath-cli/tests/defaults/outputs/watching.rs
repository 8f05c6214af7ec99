//! `--watch` shows the answer to the files as they are now.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use super::{EMPTY_PATH, OPEN, agent};
use crate::common::BINARY;
use crate::folder::Folder;

#[test]
fn a_search_that_a_save_overtakes_is_not_shown_and_a_broken_level_has_no_route() {
    // There is no proof for so many agents in each other's way, so the search goes on until the next save.
    let crossing = |i: i32| agent(&i.to_string(), [i % 10, i / 10], [9 - i % 10, 9 - i / 10]);
    let crowd = format!("map = '''\n{}'''\n{}", "..........\n".repeat(10), (0..60).map(crossing).collect::<String>());
    let folder = Folder::new().with("level.toml", OPEN);
    let mut command = Command::new(BINARY);
    command.args(["solve", "level.toml", "--watch", "-o", "o.yaml"]).current_dir(folder.path(""));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut wait_for = |words: &str| assert!(errors.any(|line| line.contains(words)));
    let save = |text: &str| {
        std::fs::write(folder.path("draft"), text).unwrap();
        std::fs::rename(folder.path("draft"), folder.path("level.toml")).unwrap();
    };

    wait_for("watching");
    assert_ne!(folder.read("o.yaml"), EMPTY_PATH);
    save(&crowd);
    while folder.read("o.yaml") != EMPTY_PATH {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    save("map = ");
    wait_for("level.toml:1");
    wait_for("watching");
    assert_eq!(folder.read("o.yaml"), EMPTY_PATH);

    child.kill().unwrap();
    child.wait().unwrap();
    let mut output = String::new();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    assert!(output.starts_with("solved in 4 ticks") && !output.contains("stopped"), "{output}");
}
