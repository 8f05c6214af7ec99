//! Random shifts go through the verifier, and a jam is held against the solver.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{shift_of, with_jobs};
use crate::tests::orders::levels;
use crate::tests::properties::seeds;
use crate::tests::random_fleets::{classic, mixed, nearly_classic, rough, with_ramps};
use crate::{Ending, Level, Record, Simulation};

const TICKS_WITH_A_RATE: u64 = 150;

/// The record of a run, which is verified by way of its file.
fn run(level: &Value, dice: &mut Rng) -> Record {
    let mut simulation = Simulation::new().seed(dice.u64(..));
    if level["job"][0].get("rate").is_some() || dice.u8(..4) == 0 {
        simulation = simulation.ticks(dice.u64(..TICKS_WITH_A_RATE));
    }
    if dice.bool() {
        simulation = simulation.late(dice.f64() / 2.0, dice.u64(1..6));
    }
    let shift = shift_of(level);
    let record = shift.simulate(&simulation).unwrap();
    let (json, context) = (record.to_json(), format!("{simulation:?}\n{level}"));
    let read = &Record::all_from_json(&json).unwrap()[0];
    shift.verify(read).unwrap_or_else(|error| panic!("{error}\n{context}\n{json}"));
    assert!(!matches!(record.ending, Ending::Stopped(_)), "{record}\n{context}");
    assert_eq!(shift.simulate(&simulation).unwrap().to_json(), json, "{context}");
    record
}

fn are_legal(count: u64, fleet: impl Fn(u64) -> String) {
    let (mut finished, mut late) = (0, 0);
    for seed in seeds(count) {
        let dice = &mut Rng::with_seed(seed);
        let record = run(&with_jobs(&fleet(seed), dice), dice);
        finished += record.finished() as u64;
        late += record.plan.steps().filter(|step| step.late() > 0).count() as u64;
    }
    assert!(finished >= seeds(count).end && late > 0, "{finished} jobs were finished, and {late} moves were late");
}

#[test]
fn shifts_of_any_bodies_under_any_clock_are_legal() {
    are_legal(60, |seed| mixed(seed).to_json());
}

#[test]
fn shifts_with_ramps_fences_and_holes_are_legal() {
    are_legal(30, |seed| with_ramps(seed).to_json());
    are_legal(30, |seed| rough(seed).to_json());
}

#[test]
fn shifts_in_traffic_are_legal() {
    are_legal(30, |seed| nearly_classic(seed, (7, 5), 6).to_json());
    are_legal(6, |seed| levels::vehicles(&mut Rng::with_seed(seed)));
    are_legal(40, |seed| {
        let dice = &mut Rng::with_seed(seed);
        let mut level: Value = serde_json::from_str(&levels::shapes(dice)).unwrap();
        // No body starts on this row or this column.
        level["gate"] =
            json!([{"at": {"from": [3, 3], "to": [9, 3]}, "period": dice.u8(20..40), "closed": {"from": 0, "to": 5}}]);
        level["guard"] = json!([{"route": [[6, 0], [6, 10]], "phase": dice.u8(..9)}]);
        level.to_string()
    });
}

/// The fleet in which one agent does one of the shift's jobs, and all may end anywhere.
fn doing(level: &Value, job: &Value, robot: usize, anywhere: &Value) -> Level {
    let mut fleet = level.clone();
    fleet.as_object_mut().unwrap().remove("job");
    fleet["agent"].as_array_mut().unwrap().iter_mut().for_each(|agent| agent["goal"] = json!({"at": anywhere}));
    let reach = job.get("reach").unwrap_or(&json!(0)).clone();
    let mut items = vec![json!({"name": "pick", "at": job["from"], "dwell": 1, "reach": reach})];
    items.extend(
        job.get("to")
            .filter(|to| !to.is_null())
            .map(|to| json!({"at": to, "dwell": 1, "reach": reach, "after": ["pick"]})),
    );
    fleet["agent"][robot]["item"] = items.into();
    Level::from_json(&fleet.to_string()).unwrap()
}

/// With no lanes and no clock every move can be undone, so what can be done at the start can be done later.
#[test]
fn a_shift_jams_only_where_there_is_no_way() {
    const ROBOTS: usize = 4;
    let (mut jams, anywhere) = (0, json!({"from": [0, 0], "to": [3, 1]}));
    for seed in seeds(150) {
        let mut level = with_jobs(&classic(seed, (4, 2), ROBOTS).to_json(), &mut Rng::with_seed(seed));
        level["zone"] = json!([]);
        level["job"][0].as_object_mut().unwrap().remove("rate");
        let shift = shift_of(&level);
        let record = shift.simulate(&Simulation::new()).unwrap();
        shift.verify(&record).unwrap();
        let Ending::Jammed { job, .. } = &record.ending else { continue };
        let job = &level["job"][job.parse::<usize>().unwrap()];
        for robot in 0..ROBOTS {
            let outcome = doing(&level, job, robot, &anywhere).build().unwrap().solve();
            assert_eq!(outcome.status(), "unreachable", "{record}\n{level}");
        }
        jams += 1;
    }
    assert!(jams > 0);
}
