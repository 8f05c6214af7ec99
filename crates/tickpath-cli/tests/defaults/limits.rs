//! Limits hold whatever the level is made of, and `check` searches no further than it must.

use serde_json::{Value, json};

use crate::folder::Folder;

const STOPPED: i32 = 3;

fn open_map(side: usize) -> String {
    vec![".".repeat(side); side].join("\n")
}

#[test]
fn many_large_portals_stop_at_the_memory_limit() {
    let portal = json!({
        "from": {"from": [0, 0], "to": [1899, 1899]}, "to": {"from": [2000, 2000], "to": [3899, 3899]}, "forced": false,
    });
    let level = json!({
        "map": {"file": "open.txt"}, "start": {"at": [0, 0]}, "goal": {"at": [3999, 3999]}, "portal": vec![portal; 10_000],
    });
    let folder = Folder::new().with("open.txt", open_map(4000)).with("level.json", level.to_string());
    assert_eq!(folder.solve("level.json --memory-limit 20MiB")["limit"], "memory");
}

#[test]
fn a_search_among_many_portals_keeps_to_the_memory_limit() {
    let portal =
        json!({"from": {"from": [0, 0], "to": [19, 19]}, "to": {"from": [20, 20], "to": [39, 39]}, "forced": false});
    let level =
        json!({"map": open_map(40), "start": {"at": [0, 0]}, "goal": {"at": [39, 0]}, "portal": vec![portal; 5000]});
    let folder = Folder::new().with("level.json", level.to_string());
    assert_eq!(folder.solve("level.json --memory-limit 5MiB")["ticks"], 39);
}

#[test]
fn check_passes_a_large_fleet_with_no_par() {
    const SIDE: usize = 30;
    let crossing = |y: usize| json!({"start": {"at": [0, y]}, "goal": {"at": [SIDE - 1, SIDE - 1 - y]}});
    let level = json!({"map": open_map(SIDE), "agent": (0..SIDE).map(crossing).collect::<Value>()});
    let run = Folder::new().with("fleet.json", level.to_string()).run("check fleet.json");
    assert!(run.code == 0 && run.output.ends_with("\n1 passed\n"), "{run:?}");
}

#[test]
fn check_passes_a_long_tour_with_no_par_and_still_proves_a_short_one() {
    let tour = |count: usize| {
        let mut random = fastrand::Rng::with_seed(1);
        let items: Value = (0..count).map(|_| json!({"at": [random.u32(1..100), random.u32(1..100)]})).collect();
        json!({"map": open_map(100), "start": {"at": [0, 0]}, "item": items}).to_string()
    };
    let folder = Folder::new().with("long.json", tour(400)).with("short.json", r#"{"map": "$.@.$"}"#);
    let run = folder.run("check long.json short.json");
    assert!(run.code == 0 && run.output.contains("short.json: solved in 6 ticks"), "{run:?}");
}

/// A read that waits cannot look at its limits.
#[test]
fn an_input_that_never_ends_stops_at_the_time_limit() {
    use std::process::{Command, Stdio};

    let folder = Folder::new().with("short.txt", "@.!");
    folder.solve("short.txt -o route.csv");
    let mut command = Command::new(crate::common::BINARY);
    command.current_dir(folder.path(""));
    command.args(["solve", "-", "--json", "-o", "route.csv", "--time-limit", "100ms"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let _still_open = child.stdin.take();
    let done = child.wait_with_output().unwrap();
    let result: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert_eq!(done.status.code(), Some(STOPPED));
    assert_eq!([&result["input"], &result["status"], &result["limit"]], ["-", "stopped", "time"]);
    assert_eq!(folder.read("route.csv").lines().count(), 1, "the older route is gone");
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_input_stops_at_the_memory_limit() {
    // Should the limit not hold, `ulimit` spares the machine, and the exit code is another.
    let script = r#"ulimit -v 4000000; yes .......... | "$0" solve - --json --memory-limit 20MiB"#;
    let done = std::process::Command::new("sh").args(["-c", script, crate::common::BINARY]).output().unwrap();
    assert_eq!(done.status.code(), Some(STOPPED), "{done:?}");
    assert_eq!(serde_json::from_slice::<Value>(&done.stdout).unwrap()["limit"], "memory");
}
