//! The commands of a puzzle's designer.

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use common::{BINARY, tickpath};
use serde_json::{Value, json};

const ROOM: &str = "examples/puzzles/crate-and-plate.toml";

fn object(arguments: &str, input: &str) -> Value {
    serde_json::from_str(&tickpath(arguments, input).output).unwrap()
}

#[test]
fn check_holds_each_level_below_a_folder_to_its_par() {
    let cases = [("@.!", "par = 2", 0), ("@.!", "", 0), ("@#!", "par = 'unreachable'", 0), ("@.!", "par = 3", 1)];
    let more = [
        ("@.!", "par = 1", 1),
        ("@#!", "", 1),
        ("@#!", "par = 2", 1),
        ("@.!", "par = 'unreachable'", 1),
        ("@.!", "par = 'x'", 2),
    ];
    for (map, par, code) in cases.into_iter().chain(more) {
        let root = tempfile::tempdir().unwrap();
        let level = format!("map = '{map}'\n{par}");
        for (path, text) in
            [("a/b/level.toml", &*level), (".hidden/bad.toml", "map = '@#!'"), ("a/settings.json", "{\"volume\": 3}")]
        {
            std::fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
            std::fs::write(root.path().join(path), text).unwrap();
        }
        let run = tickpath(&format!("check {}", root.path().display()), "");
        assert_eq!(run.code, code, "{level}: {run:?}");
        assert_eq!(run.output.contains("a shortcut") && run.output.contains("2 x east"), par == "par = 3");
    }
    let checked = object(&format!("check {ROOM} --json"), "");
    assert_eq!(
        [&checked["passed"], &checked["par"], &checked["meta"]],
        [&json!(true), &json!(9), &json!({"chapter": 2})]
    );
}

#[test]
fn analyze_prints_its_findings_as_json() {
    let found = object(&format!("analyze {ROOM} --json"), "");
    assert_eq!(
        [&found["plans"], &found["needless"], &found["dead_end"]["ticks"]],
        [&json!(1), &json!(["crate@2,4"]), &json!(4)]
    );
    let open_floor = object("analyze - --json", "@..\n..!");
    assert_eq!([&open_floor["plans"], open_floor.get("dead_end").unwrap()], [&json!(3), &Value::Null]);
    assert!(tickpath("analyze examples/puzzles/rooms.xsb -o target/none.svg", "").errors.contains("--case N"));
    assert_eq!(tickpath(&format!("analyze {ROOM} --time-limit 0"), "").code, 3);
}

#[test]
fn solve_plays_on_from_a_beginning() {
    let detour = tickpath(&format!("solve {ROOM} --moves 'south north' --json"), "").output;
    assert_eq!(tickpath(&format!("verify {ROOM} -"), &detour).output, "legal: 11 ticks\n");
    for (until, ticks) in [(0, 9), (1, 9), (2, 11)] {
        assert_eq!(object(&format!("solve {ROOM} --after - --until {until} --json"), &detour)["ticks"], ticks);
    }
    for (moves, solve, verify) in [("rrdL", 1, 1), ("north", 2, 1), ("fly", 2, 2), ("dRRurDrrr", 0, 0)] {
        let codes = ["solve", "verify"].map(|command| tickpath(&format!("{command} {ROOM} --moves {moves}"), "").code);
        assert_eq!(codes, [solve, verify], "{moves}");
    }
}

#[test]
fn watch_answers_again_when_the_level_or_its_map_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    save("map.txt", "@.!");
    save("level.toml", "map.file = 'map.txt'");
    let mut command = Command::new(BINARY);
    command.args(["solve", "level.toml", "--watch", "--json"]).current_dir(folder.path());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut wait_for = |part: &str| assert!(answers.any(|line| line.contains(part)));
    wait_for("\"ticks\":2");
    save("map.txt", "@...!");
    wait_for("\"ticks\":4");
    save("level.toml", "map.file = ");
    wait_for("\"status\":\"error\"");
    save("level.toml", "map.file = 'map.txt'\nbody.step = 2");
    wait_for("\"ticks\":8");
    child.kill().unwrap();
    child.wait().unwrap();
}
