//! Limits and Ctrl-C, in every phase of a command.

mod common;

use common::tickpath;
use serde_json::{Value, json};

/// An open room with too many items for the first plan to be proved fastest.
fn long_tour() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let items: Vec<Value> = (0..60).map(|_| json!({"at": [random.u32(1..40), random.u32(1..40)]})).collect();
    json!({"map": vec![".".repeat(40); 40].join("\n"), "start": {"at": [0, 0]}, "item": items}).to_string()
}

#[test]
fn a_plan_that_is_near_enough_is_a_success() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tour.json"), long_tour()).unwrap();
    let table = format!("solve '{}'", folder.path().display());
    for (command, words) in [
        ("solve -", "found a plan of "),
        ("show -", "found a plan of "),
        ("solve --json -", r#""status":"stopped","limit":"within""#),
        (&table, "\n1 near enough\n"),
    ] {
        for flag in ["--within 100%", "--any"] {
            let run = tickpath(&format!("{command} {flag}"), &long_tour());
            assert!(run.code == 0 && run.output.contains(words), "{run:?}");
        }
    }
    assert_eq!(tickpath("solve - --within 5% --time-limit 0s", &long_tour()).code, 3);
    for wrong in ["5", "0.05", "-5%"] {
        let run = tickpath(&format!("solve - --within {wrong}"), "@!");
        assert!(run.code == 2 && run.errors.contains("such as 5%"), "{run:?}");
    }
}

#[test]
fn a_limit_stops_the_building_of_a_body() {
    let body = json!({"shape": "100x5", "turn": 1, "clearance": "arc"});
    let map = vec![".".repeat(100); 5].join("\n");
    let level = json!({"map": map, "body": body, "start": {"at": [0, 0]}, "goal": {"at": [0, 0]}}).to_string();
    let run = tickpath("solve --json - --memory-limit 2MB", &level);
    assert!(run.code == 3 && run.output.contains(r#""limit":"memory""#), "{run:?}");
    let run = tickpath("show - --time-limit 0s", &level);
    assert!(run.code == 3 && run.errors.contains("before the level was built"), "{run:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_address_space_stops_a_search_and_does_not_abort_it() {
    let folder = tempfile::tempdir().unwrap();
    // The body can only outlive the guard by dodging for 10^12 ticks.
    let endless = r#"{"map": "@.!\n..#", "guard": [{"route": [[1, 1], [0, 1], [0, 0], [1, 0]], "repeat": "loop"}],
        "gate": [{"at": [2, 0], "closed": {"from": 0, "to": 1000000000000}}]}"#;
    for name in ["a.json", "b.json"] {
        std::fs::write(folder.path().join(name), endless).unwrap();
    }
    for (mebibytes, flags) in [(64, ""), (64, "--memory-limit 8GiB"), (160, "--threads 8")] {
        let script = format!(r#"ulimit -v {}; exec "$0" solve --json {flags} "$1""#, mebibytes << 10);
        let done =
            std::process::Command::new("sh").args(["-c", &script, common::BINARY]).arg(folder.path()).output().unwrap();
        assert_eq!(done.status.code(), Some(3), "{done:?}");
        assert_eq!(String::from_utf8_lossy(&done.stdout).matches(r#""limit":"memory""#).count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn a_second_ctrl_c_ends_a_command_whose_output_is_blocked() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.txt");
    // Its plan is far more than a pipe holds.
    std::fs::write(&path, format!("@{}!", ".".repeat(30_000))).unwrap();
    let mut child =
        Command::new(common::BINARY).args(["solve", "--json"]).arg(path).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();
    for _ in 0..100 {
        if child.try_wait().unwrap().is_some() {
            break;
        }
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    _ = child.kill();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[cfg(target_os = "linux")]
#[test]
fn a_map_that_does_not_fit_the_address_space_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let image = [&b"P4\n9600 9600\n"[..], &vec![0; 9600 * 9600 / 8]].concat();
    let costly = json!({"map": format!("@~{}{}", ".".repeat(5000), "\n.".repeat(5000)), "legend": {"~": 1000}});
    for (name, bytes) in [("large.pbm", image), ("costly.json", costly.to_string().into_bytes())] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let script = r#"ulimit -v 65536; exec "$0" info "$1""#;
        let done = std::process::Command::new("sh").args(["-c", script, common::BINARY]).arg(path).output().unwrap();
        assert!(
            done.status.code() == Some(2) && String::from_utf8_lossy(&done.stderr).contains("out of memory"),
            "{done:?}"
        );
    }
}
