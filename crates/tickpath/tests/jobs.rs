//! Jobs: their keys, their files, their errors and their plans.

mod common;

use common::{assert_has, folder, ticks};
use serde_json::{Value, json};
use tickpath::{Body, Job, Level, Limits, Outcome, Percent};

fn two_jobs() -> Level {
    Level::new("@....").job(Job::new((1, 0)).to((4, 0))).job(Job::new((2, 0)).to((3, 0)))
}

fn level(keys: &Value) -> Level {
    Level::from_json(&keys.to_string()).unwrap()
}

/// The answer of a corridor with the jobs of a file, or the error as it prints.
fn with_file(rows: &str) -> String {
    let level = "map = '@..P..Q'\nlegend = { P = 'floor', Q = 'floor' }\n\
        units = { cell = '1m', tick = '1s' }\nbody.capacity = 2\n[[job]]\nfile = 'jobs.csv'";
    let folder = folder(&[("level.toml", level.as_bytes()), ("jobs.csv", rows.as_bytes())]);
    let world = Level::load(folder.path().join("level.toml")).and_then(|level| level.build());
    world.map_or_else(|error| error.to_string(), |world| world.solve().ticks().unwrap().to_string())
}

#[test]
fn the_capacity_and_a_release_change_the_answer() {
    assert_eq!(ticks(&two_jobs()), Some(11));
    assert_eq!(ticks(&two_jobs().body(Body::new().capacity(2))), Some(8));
    let latest = 1_000_000_000_000;
    assert_eq!(ticks(&Level::new("@..").job(Job::new((1, 0)).to((2, 0)).release(latest))), Some(latest + 3));
}

#[test]
fn bad_jobs_are_refused() {
    let job = json!({"from": [1, 0], "to": [2, 0]});
    let agent = json!({"start": {"at": [0, 0]}, "goal": {"at": [1, 0]}});
    for (mut keys, message) in [
        (json!({"job": [{"from": [1, 0], "to": [2, 0], "load": 2}]}), "the body's capacity is 1"),
        (json!({"job": [{"to": [2, 0]}]}), "needs `from`"),
        (json!({"job": [{"from": [1, 0], "pick": 0}]}), "`job[0].pick` is 0"),
        (json!({"job": [{"from": [1, 0], "name": "1"}, job]}), "two jobs are named \"1\""),
        (json!({"job": [job], "item": [{"at": [1, 0], "name": "0/to"}]}), "both named \"0/to\""),
        (json!({"job": [job], "body": {"stride": 2}}), "cannot use `body.stride`"),
        (json!({"job": [job], "ice": {"at": [1, 0]}}), "cannot use `ice`"),
        (json!({"job": [job], "agent": [agent]}), "is not solved but run"),
        (json!({"job": vec![&job; 501]}), "limit of 500"),
    ] {
        keys["map"] = "@..".into();
        assert_has(&level(&keys).build().unwrap_err().to_string(), message);
    }
    assert_has(&two_jobs().build().unwrap().analyze(&Limits::new()).err().unwrap().to_string(), "no jobs");
}

#[test]
fn a_file_has_a_job_in_each_row() {
    assert_eq!(with_file("from,to\nP,Q"), "8");
    assert_eq!(with_file("from,to,load\nP,Q,2\nP,Q,1"), "16");
    assert_eq!(
        with_file("Today\nName;From X;From Y;To X;To Y;Release (sec)\nbox;3;0;6;0;10\nlook;3;0;;;\nQ;6;0;;;"),
        { with_file("from,to,release\nP,Q,10\nP,,\nQ,,") }
    );
    assert_eq!(with_file("from_x_m,from_y_m,to_x_m,to_y_m,pick_s,drop_s\n3.5,0.5,6.5,0.5,2,3\n"), "11");
    for (rows, message) in [
        ("from,to,load\nP,Q,1\nP,Q,3", "jobs.csv:3"),
        ("from,to,load\nP,Q,1.5", "jobs.csv:2"),
        ("from_x,from_y,to_x,to_y\n3,0,6,", "has no to y"),
        ("from,destination\nP,Q", "may be meant as to"),
        ("from,to,after\nP,Q,b", "a job cannot wait for another"),
        ("from,to,due_s\nP,Q,9", "jobs have no deadlines"),
        ("from,to,dwell_s\nP,Q,9", "may be meant as pick"),
        ("from,Station\nP,Q", "may be meant as to"),
        ("from,to,Order time\nP,Q,9", "may be meant as release"),
        ("from,to,not_before\nP,Q,9", "may be meant as release"),
        ("from_x_m,from_y_m,to_x,to_y\n3.5,0.5,6,0", "only one of the columns"),
        ("x,y\n3,0", "from_x and from_y"),
    ] {
        assert_has(&with_file(rows), message);
    }
}

#[test]
fn a_base_may_have_jobs_that_a_level_does_not_draw() {
    let base = "[[job]]\nfrom = 'P'\nto = 'Q'\n[[job]]\nfrom = 'R'\nto = 'T'";
    let answer = |map: &str| {
        let own = format!("extends = 'base.toml'\nmap = '{map}'");
        let folder = folder(&[("base.toml", base.as_bytes()), ("level.toml", own.as_bytes())]);
        Level::load(folder.path().join("level.toml")).and_then(|level| level.build()).map(|world| world.solve().ticks())
    };
    assert_eq!(answer("@PQ").unwrap(), Some(4));
    assert!(answer("@PQR").is_err());
}

#[test]
fn a_list_of_moves_and_a_game_keep_to_loads_and_releases() {
    let world = two_jobs().build().unwrap();
    assert_has(&world.play("east collect east collect").unwrap_err().to_string(), "has room for 0");
    let mut game = world.game().unwrap();
    for word in ["east", "collect:0/from", "east"] {
        game.step(word).unwrap();
    }
    assert!(game.step("collect").is_err());

    let late = Level::new("@.").job(Job::new((1, 0)).release(3)).build().unwrap();
    assert_has(&late.play("east wait collect").unwrap_err().to_string(), "not released until tick 3");
    late.verify(&late.play("east wait:2 collect").unwrap()).unwrap();
}

#[test]
fn a_reason_names_the_capacity_or_the_releases() {
    let jobs = json!([{"from": [1, 0], "to": [3, 0]}, {"from": [1, 0], "to": [3, 0], "release": 9}]);
    let one_way = json!({"map": "@...", "job": jobs, "zone": [{"at": [2, 0], "oneway": "east"}]});
    let shut = json!({"map": "@...", "job": jobs, "gate": [{"at": [2, 0], "closed": {"from": 10}}]});
    for (keys, message) in [(one_way, "capacity"), (shut, "released")] {
        let Outcome::Unreachable(reason) = level(&keys).build().unwrap().solve() else { panic!("{keys}") };
        assert_has(&reason.to_string(), message);
    }
}

#[test]
fn many_jobs_get_a_legal_plan_near_their_bound() {
    for (capacity, latest, gap) in [(1, 1, "5%"), (3, 2000, "10%"), (60, 1, "40%")] {
        let mut random = fastrand::Rng::with_seed(capacity);
        let room = Level::new(vec![".".repeat(30); 30].join("\n")).start((0, 0)).body(Body::new().capacity(capacity));
        let level = (0..60).fold(room, |level, _| {
            let [from, to] = [(); 2].map(|()| (random.i32(0..30), random.i32(0..30)));
            level.job(Job::new(from).to(to).release(random.u64(..latest)))
        });
        let world = level.build().unwrap();
        let limits = Limits::new().within(gap.parse::<Percent>().unwrap()).time(std::time::Duration::from_secs(60));
        let outcome = world.solve_with(&limits);
        assert_ne!(outcome.limit(), Some(tickpath::Limit::Time));
        world.verify(outcome.best().unwrap()).unwrap();
    }
}
