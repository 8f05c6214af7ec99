//! The commands, given a fleet.

mod common;

use common::tickpath;
use serde_json::{Value, json};

const DEPOT: &str = "examples/fleets/depot.toml";
const AISLES: &str = "examples/fleets/aisles.scen";

fn swap_on(map: &str) -> Value {
    let agent = |name, from, to| json!({"name": name, "start": {"at": [from, 0]}, "goal": {"at": [to, 0]}});
    json!({"map": map, "agent": [agent("=a", 0, 4), agent("b", 4, 0)]})
}

fn solved(arguments: &str, level: &Value) -> (i32, Value) {
    let run = tickpath(&format!("solve --json {arguments}"), &level.to_string());
    (run.code, serde_json::from_str(&run.output).unwrap())
}

#[test]
fn a_reason_names_who_is_to_blame() {
    let (code, jam) = solved("-", &swap_on("....."));
    let reason = &jam["reason"];
    assert_eq!((code, &reason["kind"], &reason["agents"]), (1, &json!("fleet"), &json!(["=a", "b"])));
    assert_eq!((&reason["cell"], &reason["agent"]), (&json!([2, 0]), &Value::Null));
    let (_, walled) = solved("-", &swap_on("..#.."));
    assert_eq!((&walled["reason"]["kind"], &walled["reason"]["agent"]), (&json!("walls"), &json!("=a")));
}

#[test]
fn a_limit_gives_a_plan_that_verifies_and_a_bound() {
    for (limit, expected_code) in [("--within 30%", 0), ("--any", 0), ("--time-limit 3s", 3)] {
        let (code, result) = solved(&format!("{AISLES} --agents 150 {limit}"), &Value::Null);
        assert_eq!((code, &result["status"], &result["ticks"]), (expected_code, &json!("stopped"), &result["sum"]));
        assert!(result["lower_bound"].as_u64() < result["ticks"].as_u64());
        assert_eq!(tickpath(&format!("verify {AISLES} - --agents 150"), &result.to_string()).code, 0);
    }
}

#[test]
fn verify_names_the_first_collision() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("bay.json");
    std::fs::write(&level, swap_on(".....\n#.###").to_string()).unwrap();
    let alone = |name, trip| {
        let mut plan = solved(&format!("- {trip}"), &json!({"map": "....."})).1;
        plan["name"] = json!(name);
        plan
    };
    let plan = json!({"agents": [alone("=a", "--start 0,0 --goal 4,0"), alone("b", "--start 4,0 --goal 0,0")]});
    let run = tickpath(&format!("verify {} -", level.display()), &plan.to_string());
    assert_eq!(run.code, 1);
    assert!(["\"=a\"", "\"b\"", "[2, 0]", "tick 2"].iter().all(|part| run.output.contains(part)), "{run:?}");
}

#[test]
fn every_output_has_every_agent_and_its_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        let path = folder.path().join(name);
        let run = tickpath(&format!("show - --pick b -o {}", path.display()), &swap_on(".....\n#.###").to_string());
        assert_eq!(run.code, 0, "{run:?}");
        String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
    };
    let table = written("plan.csv");
    let mut names: Vec<&str> = table.lines().filter_map(|row| row.split(',').next()).collect();
    names.dedup();
    assert_eq!(names, ["agent", "'=a", "b"]);
    assert!([">=a<", ">b<"].iter().all(|name| written("plan.svg").contains(name)));
    assert!(written("plan.gif").starts_with("GIF89a"));
}

#[test]
fn a_flag_that_does_not_apply_is_not_passed_over() {
    assert!(tickpath(&format!("solve {DEPOT} --agents 2"), "").errors.contains("is for a Moving AI scenario"));
    assert!(tickpath(&format!("solve {DEPOT} --start 0,0"), "").errors.contains("each [[agent]] has its own"));
}

#[test]
fn what_is_for_one_body_refuses_a_fleet() {
    for arguments in [
        format!("analyze {DEPOT}"),
        format!("solve {DEPOT} --nearest"),
        format!("solve {DEPOT} --moves east"),
        format!("solve {DEPOT} --start 1,1"),
        format!("matrix {DEPOT} examples/lists/points.csv"),
        "solve examples/robot.toml --pick cart".into(),
    ] {
        let run = tickpath(&arguments, "");
        assert!(run.code == 2 && (run.errors + &run.output).contains("fleet"), "{arguments}");
    }
}

#[test]
fn verify_words_the_length_as_show_does() {
    let plan = tickpath(&format!("solve --json {DEPOT}"), "").output;
    let verdict = tickpath(&format!("verify {DEPOT} -"), &plan).output;
    assert!(verdict.contains(" ticks (the sum for "), "{verdict}");
    assert!(tickpath(&format!("show {DEPOT} --plan -"), &plan).output.starts_with(&verdict));
}
