//! `simulate`, and the other commands given a shift.

mod common;

use std::fs;

use common::{root, tickpath, tickpath_in};
use serde_json::{Value, json};

const SITE: &str = "examples/shift/site.toml";

fn corridor(map: &str, robots: u64) -> String {
    let job = json!({"name": "=box", "from": [0, 0], "to": [4, 0]});
    json!({"map": map, "fleet": {"robots": robots, "park": "p"}, "job": [job]}).to_string()
}

#[test]
fn each_record_verifies_and_is_the_same_on_any_number_of_threads() {
    let simulate = |threads| {
        tickpath(&format!("simulate {SITE} --for 5min --robots 4,9 --late 5%:2s --json --threads {threads}"), "")
    };
    let run = simulate(1);
    let records: Vec<Value> = run.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((run.code, &records[0]["robots"], &records[1]["robots"]), (0, &json!(4), &json!(9)));
    assert_eq!(run.output, simulate(2).output);
    assert_eq!(tickpath(&format!("verify {SITE} -"), &run.output).code, 0);

    let mut forged = records[0].clone();
    forged["finished"] = json!(99);
    assert_eq!(tickpath(&format!("verify {SITE} -"), &forged.to_string()).code, 1);
}

#[test]
fn the_exit_code_tells_a_jam_from_a_job_out_of_reach() {
    for (map, robots, code, words) in
        [(".pp..", 1, 0, "finished 1 job"), (".pp..", 2, 3, "jam"), (".pp#.", 1, 1, "no robot can drop")]
    {
        let run = tickpath("simulate -", &corridor(map, robots));
        assert!(run.code == code && run.output.contains(words), "{run:?}");
    }
}

#[test]
fn each_run_has_a_file_of_its_own() {
    let (folder, site) = (tempfile::tempdir().unwrap(), root().join(SITE));
    for (ending, words) in [("svg", "most waiting"), ("html", "backlog"), ("csv", "o1,")] {
        let arguments = format!("simulate '{}' --for 5min --robots 4,9 -o run.{ending}", site.display());
        assert_eq!(tickpath_in(folder.path(), &arguments, "").code, 0);
        for robots in [4, 9] {
            let text = fs::read_to_string(folder.path().join(format!("run-{robots}.{ending}"))).unwrap();
            assert!(text.contains(words), "{ending}");
        }
    }
}

#[test]
fn a_job_s_name_is_no_formula() {
    let folder = tempfile::tempdir().unwrap();
    tickpath_in(folder.path(), "simulate - -o jobs.csv", &corridor(".pp..", 1));
    assert!(fs::read_to_string(folder.path().join("jobs.csv")).unwrap().contains("'=box"));
}

#[test]
fn a_shift_is_not_solved_and_a_plain_level_is_not_simulated() {
    let solved = tickpath(&format!("solve {SITE}"), "");
    assert!(solved.code == 2 && solved.errors.contains("simulate"), "{solved:?}");
    let simulated = tickpath("simulate examples/robot.toml", "");
    assert!(simulated.code == 2 && simulated.errors.contains("fleet"), "{simulated:?}");
}
