//! Shifts with known answers, and records that are wrong.

use serde_json::{Value, json};
use tickpath::{Ending, Job, Level, Limit, Limits, Record, Shift, Simulation};

fn shift(text: &str) -> Shift {
    Level::from_toml(text).and_then(|level| level.shift()).unwrap()
}

fn run(text: &str, simulation: &Simulation) -> Record {
    let shift = shift(text);
    let record = shift.simulate(simulation).unwrap();
    shift.verify(&record).unwrap();
    record
}

const LINE: &str = "map = '@.......'\nfleet = { robots = 1, park = '@' }\n";
const HALL: &str = "map = '''\nppp.....a\nppp.....a\nppp.....a\nppp....b.'''\nfleet = { robots = 3, park = 'p' }\n\
    job = [{ rate = '0.1/tick', from = 'a', to = 'b', drop = 4 }]";

#[test]
fn a_job_is_not_known_before_its_release() {
    let record = run(
        &format!("{LINE}job = [{{ from = [3, 0], to = [7, 0], release = 10, pick = 2, drop = 3 }}]"),
        &Simulation::new(),
    );
    assert_eq!((record.jobs[0].picked, record.jobs[0].dropped, record.ticks), (Some(15), Some(22), 22));
    let summary = record.summary();
    assert_eq!((summary.mean, summary.ceiling_set_by), (Some(12.0), Some("robots")));
    assert_eq!(summary.ceiling.map(f64::round), Some((1000.0_f64 / 9.0).round()));
    assert_eq!([summary.shares.driving, summary.shares.working].map(|share| (share * 22.0).round()), [7.0, 5.0]);
}

#[test]
fn a_robot_with_room_takes_several_loads_along() {
    let jobs = "job = [{ from = [2, 0], to = [7, 0] }, { from = [3, 0], to = [6, 0] }]";
    assert_eq!(run(&format!("{LINE}{jobs}"), &Simulation::new()).ticks, 18);
    assert_eq!(run(&format!("{LINE}body.capacity = 2\n{jobs}"), &Simulation::new()).ticks, 11);
}

#[test]
fn an_idle_robot_makes_way_if_there_is_one() {
    let agents =
        "agent = [{ name = 'big', start.at = [0, 0], body.capacity = 2 }, { name = 'small', start.at = [2, 0] }]";
    let level =
        |map: &str| format!("map = '''\n{map}'''\n{agents}\njob = [{{ from = [0, 0], to = [5, 0], load = 2 }}]");
    assert_eq!(run(&level("......\n###.##"), &Simulation::new()).finished(), 1);
    let Ending::Jammed { robots, at, .. } = run(&level("......"), &Simulation::new()).ending else { panic!() };
    assert_eq!((robots, at), (vec!["big".into(), "small".into()], (2, 0).into()));
}

#[test]
fn a_job_that_no_robot_can_reach_is_named_before_the_run() {
    let level = "map = '@..#.'\nfleet = { robots = 1, park = '@' }\njob = [{ from = [1, 0] }, { name = 'far', from = [1, 0], to = [4, 0], release = 9 }]";
    let record = shift(level).simulate(&Simulation::new()).unwrap();
    assert!(record.to_string().starts_with("unreachable: no robot can drop the job \"far\" at [4, 0]. Walls"));
    let record = shift(&level.replace("[4, 0]", "[3, 0]")).simulate(&Simulation::new()).unwrap();
    assert!(record.to_string().contains("a `reach`"), "{record}");
}

#[test]
fn the_seed_draws_the_same_jobs_for_any_fleet() {
    let (level, simulation) = (Level::from_toml(HALL).unwrap(), Simulation::new().ticks(2000).seed(7));
    let jobs = |robots: usize, simulation: &Simulation| {
        let record = level.shift_of(robots).unwrap().simulate(simulation).unwrap();
        level.shift().unwrap().verify(&record).unwrap();
        Vec::from_iter(record.jobs.into_iter().map(|job| (job.name, job.release, job.from)))
    };
    let drawn = jobs(1, &simulation);
    assert!((170..230).contains(&drawn.len()) && &*drawn[1].0 == "0#1", "{drawn:?}");
    assert_eq!(drawn, jobs(4, &simulation.clone().late(0.1, 3)));
    assert_ne!(drawn, jobs(1, &simulation.seed(8)));
}

#[test]
fn a_limit_leaves_a_legal_record() {
    let shift = shift(HALL);
    let record = shift.simulate_with(&Simulation::new().ticks(100_000), &Limits::new().work(200)).unwrap();
    assert!(record.ending == Ending::Stopped(Limit::Work) && record.finished() > 0, "{record}");
    shift.verify(&record).unwrap();
}

#[test]
fn what_is_wrong_with_a_record_is_named() {
    let level = format!(
        "{LINE}job = [{{ name = 'box', from = [1, 0], to = [2, 0] }}, {{ name = 'late', from = [2, 0], release = 3 }}]"
    );
    let good: Value = serde_json::from_str(&run(&level, &Simulation::new()).to_json()).unwrap();
    for (pointer, value, message) in [
        ("/finished", json!(3), "`finished` is 3, but it is 2"),
        ("/ticks", json!(4), "go on past the end"),
        ("/jobs/0/dropped", json!(3), "`dropped` of the job \"box\" is 3, but it is 4"),
        ("/jobs/0/robot", json!("1"), "`robot` of the job"),
        ("/jobs/1/release", json!(0), "is released at tick 3"),
        ("/jobs/1/name", json!("other"), "has no job \"other\""),
        ("/jobs", json!([]), "leaves out the job \"box\""),
        (
            "/agents/0/steps/1",
            json!({"action": "collect", "item": "box/to", "tick": 2, "at": [1, 0], "facing": "east"}),
            "not what the job",
        ),
        (
            "/agents/0/steps/1",
            json!({"action": "collect", "item": "late/from", "tick": 2, "at": [1, 0], "facing": "east"}),
            "out of reach",
        ),
        (
            "/agents/0/steps/0",
            json!({"action": "east", "late": 1, "tick": 1, "at": [1, 0], "facing": "east"}),
            "ends at tick 2, not 1",
        ),
    ] {
        let mut record = good.clone();
        *record.pointer_mut(pointer).unwrap() = value;
        let error = shift(&level).verify(&Record::all_from_json(&record.to_string()).unwrap()[0]).unwrap_err();
        assert!(error.violation().is_some() && error.message().contains(message), "{pointer}: {error}");
    }
}

#[test]
fn what_is_wrong_with_a_shift_is_named() {
    let job = "job = [{ from = [1, 0], rate = '0.1/tick' }]";
    for (level, simulation, message) in [
        (format!("{LINE}{job}"), Simulation::new(), "has no end"),
        (format!("{LINE}{job}"), Simulation::new().time("1h"), "no real times"),
        (format!("{LINE}{job}"), Simulation::new().ticks(1 << 30), "limit of 1,000,000"),
        (format!("{LINE}{job}"), Simulation::new().ticks(9).late(1.5, 1), "0% to 100%"),
        (format!("{LINE}{}", job.replace("0.1/tick", "often")), Simulation::new(), "is no rate"),
        (LINE.replace("robots = 1", "robots = 2"), Simulation::new(), "not 2"),
        (LINE.replace(", park = '@'", ""), Simulation::new(), "no `park`"),
        ("map = '@.!'".into(), Simulation::new(), "no robots"),
    ] {
        let error = Level::from_toml(&level).and_then(|level| level.shift()?.simulate(&simulation)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[cfg(feature = "render")]
#[test]
fn a_closure_turns_back_only_the_robot_that_it_touches() {
    let map = ["............"; 6].join("\n");
    let level = format!("map = '''\n{map}'''\nagent = [{{ start.at = [0, 0] }}, {{ start.at = [0, 5] }}]");
    let ends = |closes: bool| {
        let mut dispatcher = shift(&level).dispatcher_ahead("2").unwrap();
        [0, 5].into_iter().for_each(|y| drop(dispatcher.add_job(Job::new((0, y)).to((11, y))).unwrap()));
        dispatcher.advance(0).unwrap();
        if closes {
            dispatcher.close((6, 0)).unwrap();
        }
        dispatcher.advance(30).unwrap();
        Vec::from_iter(dispatcher.jobs().iter().map(|job| job.dropped))
    };
    assert_eq!((ends(false), ends(true)), (vec![Some(13); 2], vec![Some(15), Some(13)]));
}

#[cfg(feature = "render")]
#[test]
fn a_robot_that_is_moved_by_hand_goes_on_from_there() {
    let mut dispatcher =
        shift("map = '........'\nagent = [{ start.at = [0, 0] }, { start.at = [7, 0] }]").dispatcher().unwrap();
    assert!(dispatcher.place("0", (7, 0), "east").unwrap_err().message().contains("\"1\" is at [7, 0]"));
    dispatcher.place("0", (3, 0), "east").unwrap();
    dispatcher.add_job(Job::new((3, 0))).unwrap();
    dispatcher.advance(0).unwrap();
    assert_eq!(dispatcher.orders("0").unwrap().1[0].collect.as_deref(), Some("0/from"));
    assert!(dispatcher.place("0", (2, 0), "east").unwrap_err().message().contains("has legs left"));
    assert!(dispatcher.report("0", 9).is_err() && dispatcher.add_job(Job::new((3, 0)).name("0")).is_err());
}

#[test]
fn a_robot_that_misses_a_gate_is_given_its_next_opening() {
    let level = "map = 'pG.A'\nfleet = { robots = 1, park = 'p' }\njob = [{ from = [2, 0], to = 'A' }]
        gate = [{ at = 'G', period = 40, closed = { from = 20, to = 30 } }]";
    let mut dispatcher = shift(level).dispatcher().unwrap();
    dispatcher.report("0", 0).unwrap();
    for (ticks, onto, off) in [(18, (0.0, 19.0), (0.0, 20.0)), (7, (30.0, 59.0), (31.0, 60.0))] {
        dispatcher.advance(ticks).unwrap();
        let legs = dispatcher.orders("0").unwrap().1;
        assert_eq!([legs[0].between, legs[1].between], [onto, off].map(|(from, to)| Some((from, Some(to)))));
    }
}

#[test]
fn times_of_less_than_a_tick_add_up() {
    let mut dispatcher =
        shift("map = 'p.'\nunits.tick = '1s'\nfleet = { robots = 1, park = 'p' }").dispatcher().unwrap();
    (0..29).for_each(|_| dispatcher.advance_time("100ms").unwrap());
    assert_eq!(dispatcher.tick(), 2);
}

#[test]
fn robots_that_are_not_needed_do_not_hold_the_others_up() {
    let finished = |robots: usize| {
        let map = "######..........pppp\nA...............pppp\n######..........pppp\n######F#F#F#F#######";
        let keys = "body = { backward = false, sideways = false, turn = 1 }\njob = [{ rate = '0.2/tick', from = 'F', to = 'A' }]";
        let level = format!("map = '''\n{map}'''\n{keys}\nfleet = {{ robots = {robots}, park = 'p' }}");
        run(&level, &Simulation::new().ticks(600)).finished()
    };
    assert!(10 * finished(12) >= 9 * finished(4));
}
