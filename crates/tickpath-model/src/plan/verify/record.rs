//! Checks the record of a shift: its robots as a fleet, and then what it says of each job.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::fleet::verify_fleet;
use super::league::check_tasks;
use super::violation::{Checked, Violation, broken};
use crate::error::Result;
use crate::plan::{JobRecord, Plan, Record, Step};
use crate::world::{Fleet, Job, Pose, Shift, Stream, World};

/// A job of the record, and how far the steps have taken it.
struct Progress<'a> {
    job: Job,
    robot: Option<&'a str>,
    /// The tick at which each of its calls has ended.
    made: Vec<u64>,
}

type Ledger<'a> = FxHashMap<&'a str, Progress<'a>>;

/// It goes on for as long as `may_go_on` does not fail.
pub fn verify_record(fleet: &Fleet, shift: &Shift, record: &Record, may_go_on: impl Fn() -> Result<()>) -> Result<()> {
    verify_fleet(fleet, &record.plan, Some(record.ticks), &may_go_on)?;
    match &shift.league {
        Some(league) => check_tasks(fleet, league, record)?,
        None => check_jobs(fleet, shift, record, may_go_on)?,
    }
    Ok(check_counts(record)?)
}

fn check_jobs(fleet: &Fleet, shift: &Shift, record: &Record, may_go_on: impl Fn() -> Result<()>) -> Result<()> {
    let mut ledger = released(shift, record)?;
    let worlds: FxHashMap<&str, &World> = fleet.agents().collect();
    for (name, plan) in record.plan.agents() {
        may_go_on()?;
        follow(name, worlds[name], plan, &mut ledger).map_err(|violation| violation.of_agents(vec![name.into()]))?;
    }
    Ok(record.jobs.iter().try_for_each(|stated| check_claims(stated, &ledger[&*stated.name]))?)
}

fn check_counts(record: &Record) -> Checked {
    let counts =
        [("finished", record.stated.finished, record.finished()), ("backlog", record.stated.backlog, record.backlog())];
    for (key, stated, truth) in counts {
        if let Some(stated) = stated.filter(|&stated| stated != truth) {
            broken(None, format!("the record says that `{key}` is {stated}, but it is {truth}"))?;
        }
    }
    Ok(())
}

/// The record's jobs, if they are those that the level releases.
fn released<'a>(shift: &Shift, record: &'a Record) -> Checked<Ledger<'a>> {
    let listed: FxHashMap<&str, &Job> = shift.jobs.iter().map(|job| (&*job.name, job)).collect();
    let streams: FxHashMap<&str, &Stream> = shift.streams.iter().map(|own| (&*own.model.name, own)).collect();
    let mut ledger = Ledger::default();
    for stated @ JobRecord { name, release, .. } in &record.jobs {
        let job = listed.get(&**name).map_or_else(|| drawn(stated, &streams), |&job| Ok(job.clone()))?;
        if job.release != *release {
            return broken(None, format!("the job {name:?} is released at tick {}, not {release}", job.release));
        }
        if *release > record.ticks {
            return broken(None, format!("the job {name:?} is not released until after the end, at tick {release}"));
        }
        if ledger.insert(name, Progress { job, robot: None, made: Vec::new() }).is_some() {
            return broken(None, format!("the record has the job {name:?} twice"));
        }
    }
    // One that comes just as the shift ends may be listed or not.
    match shift.jobs.iter().find(|job| job.release < record.ticks && !ledger.contains_key(&*job.name)) {
        Some(Job { name, .. }) => broken(None, format!("the record leaves out the job {name:?}")),
        None => Ok(ledger),
    }
}

/// Any draw that a rate could have made will do.
fn drawn(JobRecord { name, release, from, .. }: &JobRecord, streams: &FxHashMap<&str, &Stream>) -> Checked<Job> {
    let known = Stream::split_name(name).and_then(|(stream, number)| Some((streams.get(stream)?, number)));
    let Some((stream, number)) = known else { return broken(None, format!("the level has no job {name:?}")) };
    match *from {
        Some(from) if stream.model.calls[0].spot.at.contains(from) => {
            Ok(stream.job(number, stream.model.release.max(*release), from))
        }
        Some(from) => broken(from, format!("the job {name:?} cannot be from {from}")),
        None => broken(None, format!("the job {name:?} was drawn, so it needs its `from`")),
    }
}

/// Enters the picks and drops of one robot.
fn follow<'a>(robot: &'a str, world: &World, plan: &Plan, ledger: &mut Ledger<'a>) -> Checked {
    let mut room = world.items.room;
    for step in plan.steps().filter(|step| step.action() == "collect") {
        enter(step, robot, world, &mut room, ledger).map_err(|violation: Violation| violation.at_step(step.row))?;
    }
    Ok(())
}

fn enter<'a>(step: Step<'_>, robot: &'a str, world: &World, room: &mut u64, ledger: &mut Ledger<'a>) -> Checked {
    let (item, begins) = (step.item().unwrap_or_default(), step.previous().tick());
    let known = item.rsplit_once('/').and_then(|(name, _)| ledger.get_mut(name));
    let Some(Progress { job, robot: holder, made }) = known else {
        return broken(None, format!("{item:?} is the end of no job that has been released"));
    };
    let Some(call) = job.calls.get(made.len()).filter(|_| job.item_name(made.len()) == item) else {
        return broken(None, format!("{item:?} is not what the job {:?} needs next", job.name));
    };
    if let Some(other) = holder.replace(robot).filter(|&other| other != robot) {
        return broken(None, format!("the job {:?} was picked by {other:?}", job.name));
    }
    let is_there = |facing: usize| {
        let goal = call.spot.goal(&world.body, &world.scale);
        goal.is_some_and(|goal| goal.is_met(Pose { at: step.at(), facing }, &world.body.facings))
    };
    let (place, ticks) = (call.spot.at.first(), step.tick() - begins);
    if !world.body.facing_named(step.facing()).is_ok_and(is_there) {
        return broken(place, format!("{item:?} is out of reach from {} facing {}", step.at(), step.facing()));
    }
    if ticks != call.ticks {
        return broken(None, format!("collecting {item:?} takes {} ticks, not {ticks}", call.ticks));
    }
    if begins < job.release {
        let release = job.release;
        return broken(
            place,
            format!("{item:?} is not released until tick {release}, so it cannot be picked at tick {begins}"),
        );
    }
    if made.is_empty() {
        let too_heavy =
            || broken(place, format!("{item:?} has a load of {}, but the body has room for {room}", job.load));
        *room = room.checked_sub(job.load).map_or_else(too_heavy, Ok)?;
    }
    made.push(step.tick());
    if made.len() == job.calls.len() {
        *room += job.load;
    }
    Ok(())
}

fn check_claims(stated: &JobRecord, Progress { job, robot, made }: &Progress<'_>) -> Checked {
    let dropped = made.get(job.calls.len() - 1).copied();
    let shown = |value: Option<String>| value.unwrap_or_else(|| "null".into());
    let of_ticks = |ticks: [Option<u64>; 2]| ticks.map(|tick| tick.map(|tick| tick.to_string()));
    // A robot may be on its way to a job that it has not picked.
    let stated_robot = stated.robot.as_ref().map(Arc::as_ref).filter(|_| robot.is_some());
    let claims = [
        ("robot", [stated_robot, *robot].map(|name| name.map(|name| format!("{name:?}")))),
        ("picked", of_ticks([stated.picked, made.first().copied()])),
        ("dropped", of_ticks([stated.dropped, dropped])),
    ];
    let Some((key, [stated, truth])) = claims.into_iter().find(|(_, [stated, truth])| stated != truth) else {
        return Ok(());
    };
    let (name, stated, truth) = (&job.name, shown(stated), shown(truth));
    broken(None, format!("the record says that `{key}` of the job {name:?} is {stated}, but it is {truth}"))
}
