//! Crowds of single cells: the problems of the League of Robot Runners, and ordinary shifts on a full floor.

mod common;

use common::{assert_has, folder};
use fastrand::Rng;
use serde_json::{Value, json};
use tickpath::{Ending, Error, Level, Limits, Record, Shift, Simulation};

const SIDE: usize = 10;
const ROBOTS: usize = 24;
const TICKS: u64 = 60;
/// Fewer than a run finishes, so that the list begins again.
const TASKS: usize = 30;

fn is_pillar(cell: usize) -> bool {
    cell % SIDE % 3 == 1 && cell / SIDE % 3 == 1
}

fn map() -> String {
    let row = |y| (0..SIDE).map(|x| if is_pillar(y * SIDE + x) { '@' } else { '.' }).collect::<String>();
    format!("type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{}\n", Vec::from_iter((0..SIDE).map(row)).join("\n"))
}

fn list(rows: impl IntoIterator<Item = Vec<usize>>) -> String {
    let line = |row: Vec<usize>| Vec::from_iter(row.iter().map(usize::to_string)).join(",");
    let lines = Vec::from_iter(rows.into_iter().map(line));
    format!("# a comment\n{}\n{}\n", lines.len(), lines.join("\n"))
}

fn load(keys: Value, map: &str, agents: &str, tasks: &str) -> Result<Shift, Error> {
    let mut problem = json!({ "mapFile": "m.map", "agentFile": "a.agents", "taskFile": "t.tasks", "teamSize": 1 });
    problem.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let problem = problem.to_string();
    let files = [("p.json", &*problem), ("m.map", map), ("a.agents", agents), ("t.tasks", tasks)];
    let folder = folder(&files.map(|(name, text)| (name, text.as_bytes())));
    // It goes by way of its bytes, as it would to another process.
    Level::from_bytes(&Level::load(folder.path().join("p.json"))?.to_bytes()?)?.shift()
}

/// An even seed gives a problem of 2023. The higher it is, the more tasks are known.
fn generated(seed: u64) -> Shift {
    let (mut random, is_in_turn) = (Rng::with_seed(seed), seed.is_multiple_of(2));
    let mut floor = Vec::from_iter((0..SIDE * SIDE).filter(|&cell| !is_pillar(cell)));
    random.shuffle(&mut floor);
    let agents = list(floor[..ROBOTS].iter().map(|&cell| vec![cell]));
    let most_cells = if is_in_turn { 1 } else { 3 };
    let task = |_| (0..random.usize(1..=most_cells)).map(|_| floor[random.usize(..floor.len())]).collect();
    let keys = match is_in_turn {
        true => json!({ "teamSize": ROBOTS, "numTasksReveal": 1 + seed / 2, "taskAssignmentStrategy": "roundrobin" }),
        false => json!({ "teamSize": ROBOTS, "numTasksReveal": seed as f64 / 2.0 }),
    };
    load(keys, &map(), &agents, &list((0..TASKS).map(task))).unwrap()
}

fn run(shift: &Shift, ticks: u64) -> Record {
    let record = shift.simulate(&Simulation::new().ticks(ticks)).unwrap();
    shift.verify(&Record::all_from_json(&record.to_json()).unwrap()[0]).unwrap();
    record
}

fn result(shift: &Shift, record: &Record) -> Value {
    let mut bytes = Vec::new();
    shift.write_league_result(record, &mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

#[test]
fn both_rounds_give_records_that_verify_and_can_be_repeated() {
    for seed in 0..4 {
        let shift = generated(seed);
        let record = run(&shift, TICKS);
        assert!(record.finished() > TASKS, "seed {seed}: {record:?}");
        assert_eq!(record.to_json(), run(&shift, TICKS).to_json());
    }
}

#[test]
fn a_record_that_lies_about_a_task_is_refused() {
    let lies: [fn(&mut tickpath::JobRecord); 4] = [
        |job| job.dropped = job.dropped.map(|tick| tick - 1),
        |job| job.picked = None,
        |job| job.release += 1,
        |job| job.robot = None,
    ];
    for shift in [generated(0), generated(3)] {
        let honest = run(&shift, TICKS);
        for lie in lies {
            let mut record = honest.clone();
            lie(record.jobs.iter_mut().find(|job| job.dropped.is_some()).unwrap());
            assert!(shift.verify(&record).unwrap_err().violation().is_some());
        }
    }
}

#[test]
fn the_result_has_a_letter_for_each_tick_and_one_errand_at_most() {
    let shift = load(json!({}), &map(), "1\n0", "1\n2,2,3").unwrap();
    let result = result(&shift, &run(&shift, 4));
    assert_eq!(result["actualPaths"], json!(["F,F,W,F"]));
    assert_eq!(result["events"], json!([[2, 0, 0, 1], [3, 0, 0, 2], [4, 0, 0, 3]]));
    assert_eq!(result["tasks"], json!([[0, 0, [0, 2, 0, 2, 0, 3]], [1, 4, [0, 2, 0, 2, 0, 3]]]));
    assert_eq!(result["numTaskFinished"], 1);
}

#[test]
fn a_bad_problem_is_named_with_its_file() {
    let in_turn = json!({ "taskAssignmentStrategy": "roundrobin" });
    for (keys, agents, tasks, part) in [
        (json!({ "teamSize": 2 }), "1\n0", "1\n2", "has 1 starts"),
        (json!({ "teamSize": 2 }), "2\n0\n0", "1\n2", "both start on"),
        (json!({ "teamSize": 0 }), "1\n0", "1\n2", "`teamSize` is 0"),
        (json!({ "numTasksReveal": -1 }), "1\n0", "1\n2", "no task would ever be known"),
        (json!({ "taskAssignmentStrategy": "greedy" }), "1\n0", "1\n2", "roundrobin"),
        (json!({ "taskFile": "missing" }), "1\n0", "1\n2", "cannot read"),
        (json!({}), "1\n11", "1\n2", "is a wall"),
        (json!({}), "1\n0", "1\n100", "off the map"),
        (json!({}), "1\n0", "1\n2,x", "t.tasks"),
        (json!({}), "1\n0", "2\n2", "the count is 2"),
        (json!({}), "1\n0", "", "empty"),
        (in_turn, "1\n0", "1\n2,3", "expected one cell"),
    ] {
        assert_has(&load(keys, &map(), agents, tasks).unwrap_err().to_string(), part);
    }
    assert_has(&generated(0).simulate(&Simulation::new()).unwrap_err().to_string(), "never run out");
}

#[test]
fn a_task_out_of_reach_and_a_jam_end_the_run() {
    let row = |cells: &str| format!("type octile\nheight 1\nwidth 3\nmap\n{cells}\n");
    let walled_off = load(json!({}), &row(".@."), "1\n0", "1\n2").unwrap();
    assert!(matches!(run(&walled_off, TICKS).ending, Ending::Unreachable { .. }));
    let keys = json!({ "teamSize": 2, "taskAssignmentStrategy": "roundrobin" });
    let head_on = load(keys, &row("..."), "2\n0\n2", "2\n2\n0").unwrap();
    assert!(matches!(run(&head_on, 1_000_000).ending, Ending::Jammed { .. }));
}

#[test]
fn a_limit_leaves_a_record_that_verifies() {
    let shift = generated(3);
    let record = shift.simulate_with(&Simulation::new().ticks(1_000_000), &Limits::new().work(100)).unwrap();
    assert!(matches!(record.ending, Ending::Stopped(_)), "{record:?}");
    shift.verify(&record).unwrap();
}

#[test]
fn a_full_floor_gets_its_jobs_done() {
    let drawing = format!("{}\n", ".".repeat(12)).repeat(12);
    let one_way = "[[zone]]\nat = { from = [3, 5], to = [8, 5] }\noneway = 'east'";
    for (body, zone) in [("step = false\nforward = 1\nturn = 1", ""), ("step = 1", one_way), ("turn = 1", "")] {
        let text = format!(
            "map = '''\n{drawing}'''\n[body]\nshape = '1x1'\n{body}\n{zone}\n\
            [fleet]\nrobots = 64\npark = {{ from = [0, 0], to = [11, 11] }}\n\
            [[job]]\nrate = '1/tick'\nfrom = {{ from = [2, 1], to = [9, 10] }}\n\
            to = [[0, 3], [0, 8], [11, 3], [11, 8]]\npick = 20\ndrop = 2\n"
        );
        let folder = folder(&[("full.toml", text.as_bytes())]);
        let record = run(&Level::load(folder.path().join("full.toml")).unwrap().shift().unwrap(), 150);
        assert!(record.ending == Ending::Finished && record.finished() >= 40, "{body}: {record:?}");
    }
}
