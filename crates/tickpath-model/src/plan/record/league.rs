//! A record as the result file of the League of Robot Runners.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Value, json};

use super::errands::errand_ticks;
use super::{JobRecord, Record};
use crate::plan::Plan;
use crate::world::{League, Round};

/// A list that is made while it is written, since the paths of a large fleet are long.
struct Lazily<F>(F);

impl<I: Iterator<Item: Serialize>, F: Fn() -> I> Serialize for Lazily<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A letter for each tick: forward, right, left (counter-clockwise) or wait.
fn letters(plan: &Plan, ticks: u64) -> String {
    let mut letters = Vec::new();
    for step in plan.steps() {
        let letter = match step.action() {
            "wait" => 'W',
            "turn-right" => 'R',
            "turn-left" => 'C',
            _ => 'F',
        };
        letters.resize(step.tick().min(ticks) as usize, letter);
    }
    letters.resize(ticks as usize, 'W');
    letters.into_iter().flat_map(|letter| [',', letter]).skip(1).collect()
}

struct Writer<'a> {
    record: &'a Record,
    league: &'a League,
    /// For each robot, the tasks that it has begun, in that order.
    begun: Vec<Vec<(usize, &'a JobRecord)>>,
}

impl<'a> Writer<'a> {
    fn new(record: &'a Record, league: &'a League) -> Self {
        let numbers: FxHashMap<&str, usize> = record.plan.agents().map(|(name, _)| name).zip(0..).collect();
        let mut writer = Self { record, league, begun: vec![Vec::new(); record.robots()] };
        for (serial, job) in writer.tasks() {
            let robot = job.robot.as_deref().and_then(|name| numbers.get(name));
            robot.into_iter().for_each(|&robot| writer.begun[robot].push((serial, job)));
        }
        writer.begun.iter_mut().for_each(|tasks| tasks.sort_by_key(|(_, job)| job.picked));
        writer
    }

    fn tasks(&self) -> impl Iterator<Item = (usize, &'a JobRecord)> + use<'a> {
        self.record.jobs.iter().filter_map(|job| Some((job.serial()?, job)))
    }

    fn rows_and_columns(&self, serial: usize) -> Vec<i32> {
        self.league.cells(serial).iter().flat_map(|cell| [cell.y, cell.x]).collect()
    }

    fn write_in_turn<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let mut events: Vec<Vec<(usize, u64, &str)>> = vec![Vec::new(); self.begun.len()];
        for (serial, job) in self.tasks() {
            let own = &mut events[serial % self.begun.len()];
            own.push((serial, job.release, "assigned"));
            own.extend(job.dropped.map(|tick| (serial, tick, "finished")));
        }
        events.iter_mut().for_each(|own| own.sort_by_key(|&(_, tick, _)| tick));
        object.serialize_entry("events", &events)?;
        let mut serials = Vec::from_iter(self.tasks().map(|(serial, _)| serial));
        serials.sort_unstable();
        let task = |&serial: &usize| (serial, self.league.cells(serial)[0].y, self.league.cells(serial)[0].x);
        object.serialize_entry("tasks", &Lazily(|| serials.iter().map(task)))
    }

    fn write_pool<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let mut events: Vec<(u64, usize, usize, usize)> = Vec::new();
        for (robot, ((_, plan), tasks)) in self.record.plan.agents().zip(&self.begun).enumerate() {
            for &(serial, job) in tasks {
                let after = job.picked.unwrap_or(0).saturating_sub(1);
                let ticks = errand_ticks(plan, self.league.cells(serial), after, self.record.ticks);
                events.extend(ticks.into_iter().zip(1..).map(|(tick, errand)| (tick, robot, serial, errand)));
            }
        }
        events.sort_unstable();
        let schedules = Lazily(|| self.begun.iter().map(|tasks| schedule(tasks)));
        object.serialize_entry("actualSchedule", &schedules)?;
        object.serialize_entry("plannerSchedule", &schedules)?;
        object.serialize_entry("scheduleErrors", &json!([]))?;
        object.serialize_entry("events", &events)?;
        let task = |(serial, job): (usize, &JobRecord)| (serial, job.release, self.rows_and_columns(serial));
        object.serialize_entry("tasks", &Lazily(|| self.tasks().map(task)))
    }
}

/// As in `1:7,52:30`: each task with the first tick in which it was known and the robot was free. -1 is no task.
fn schedule(tasks: &[(usize, &JobRecord)]) -> String {
    let mut free = 0;
    let entry = |&(serial, job): &(usize, &JobRecord)| {
        let since = job.release.max(std::mem::replace(&mut free, job.dropped.unwrap_or(0)));
        format!("{}:{serial}", since + 1)
    };
    if tasks.is_empty() { "1:-1".into() } else { Vec::from_iter(tasks.iter().map(entry)).join(",") }
}

pub fn write_league_result(record: &Record, league: &League, output: impl Write) -> io::Result<()> {
    let writer = Writer::new(record, league);
    let plans = || record.plan.agents().map(|(_, plan)| plan);
    let starts = plans().filter_map(Plan::start).map(|start| json!([start.at().y, start.at().x, "E"]));
    let paths = Lazily(|| plans().map(|plan| letters(plan, record.ticks)));
    let head: [(&str, Value); 9] = [
        ("version", if league.round == Round::Pool { "2024 LoRR" } else { "2023 LoRR" }.into()),
        ("actionModel", "MAPF_T".into()),
        ("AllValid", "Yes".into()),
        ("teamSize", record.robots().into()),
        ("numTaskFinished", record.finished().into()),
        ("sumOfCost", record.ticks.saturating_mul(record.robots() as u64).into()),
        ("makespan", record.ticks.into()),
        ("errors", json!([])),
        ("start", starts.collect()),
    ];
    let mut serializer = serde_json::Serializer::new(output);
    let mut object = serializer.serialize_map(None)?;
    head.iter().try_for_each(|(key, value)| object.serialize_entry(key, value))?;
    object.serialize_entry("actualPaths", &paths)?;
    object.serialize_entry("plannerPaths", &paths)?;
    match league.round {
        Round::InTurn => writer.write_in_turn(&mut object)?,
        Round::Pool => writer.write_pool(&mut object)?,
    }
    Ok(SerializeMap::end(object)?)
}
