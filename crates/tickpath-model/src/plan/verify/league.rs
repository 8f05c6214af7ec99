//! Checks what a record says of the tasks of the League of Robot Runners.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::violation::{Checked, broken};
use crate::plan::record::errand_ticks;
use crate::plan::{JobRecord, Plan, Record};
use crate::world::{Fleet, League, Round};

/// The robots' steps have been checked.
pub(super) fn check_tasks(fleet: &Fleet, league: &League, record: &Record) -> Checked {
    let mut tasks = BTreeMap::new();
    for job @ JobRecord { name, .. } in &record.jobs {
        let Some(serial) = job.serial() else { return broken(None, format!("the problem has no task {name:?}")) };
        if tasks.insert(serial, job).is_some() {
            return broken(None, format!("the record has the task {serial} twice"));
        }
    }
    // A run that a limit ends before it begins has no tasks.
    if record.ticks > 0 || !tasks.is_empty() {
        check_releases(league, fleet.agents.len(), &tasks)?;
    }
    let numbers: FxHashMap<&str, usize> = fleet.agents().map(|(name, _)| name).zip(0..).collect();
    let mut of_robots = vec![Vec::new(); fleet.agents.len()];
    for (&serial, &job) in &tasks {
        let owner = (league.round == Round::InTurn).then_some(serial % fleet.agents.len());
        let stated = job.robot.as_deref().and_then(|name| numbers.get(name).copied());
        match (job.picked.or(job.dropped).map(|_| stated), owner) {
            (Some(None), _) => broken(None, format!("the task {serial} is begun, but by none of the robots"))?,
            (Some(Some(robot)), Some(owner)) if robot != owner => {
                broken(None, format!("the task {serial} is that of the robot {:?}", fleet.agents[owner].name))?;
            }
            (Some(Some(robot)), _) | (None, Some(robot)) => of_robots[robot].push((serial, job)),
            (None, None) => {}
        }
    }
    for (name, plan) in record.plan.agents() {
        let own = &mut of_robots[numbers[name]];
        if league.round == Round::Pool {
            own.sort_by_key(|(_, job)| job.picked);
        }
        follow(league, plan, own, record.ticks).map_err(|violation| violation.of_agents(vec![name.into()]))?;
    }
    Ok(())
}

/// Each task that is finished makes one more known.
fn check_releases(league: &League, robots: usize, tasks: &BTreeMap<usize, &JobRecord>) -> Checked {
    let known = league.known(robots);
    let mut drops = Vec::from_iter(tasks.iter().filter_map(|(&serial, job)| Some((job.dropped?, serial))));
    drops.sort_unstable();
    let revealed = |(count, (tick, serial)): (usize, (u64, usize))| {
        (known.saturating_add(if league.round == Round::InTurn { serial } else { count }), tick)
    };
    let first = (0..known).map(|serial| (serial, 0));
    let releases: BTreeMap<usize, u64> = first.chain(drops.into_iter().enumerate().map(revealed)).collect();
    for (serial, job) in tasks {
        match releases.get(serial) {
            None => broken(None, format!("the task {serial} does not become known before the end"))?,
            Some(&tick) if tick == job.release => {}
            Some(tick) => broken(None, format!("the task {serial} is released at tick {tick}, not {}", job.release))?,
        }
    }
    let missing = releases.keys().find(|serial| !tasks.contains_key(serial));
    missing.map_or(Ok(()), |serial| broken(None, format!("the record leaves out the task {serial}")))
}

/// One robot's tasks, in the order in which it does them.
fn follow(league: &League, plan: &Plan, tasks: &[(usize, &JobRecord)], end: u64) -> Checked {
    let mut free_since = 0;
    for &(serial, job) in tasks {
        let (cells, earliest) = (league.cells(serial), job.release.max(free_since));
        // A robot may pass over the first cell of a task in the pool without taking it.
        let chosen = job.picked.filter(|_| league.round == Round::Pool).map_or(0, |tick| tick.saturating_sub(1));
        let ticks = errand_ticks(plan, cells, earliest.max(chosen), end);
        let (picked, dropped) = (ticks.first().copied(), ticks.get(cells.len() - 1).copied());
        for (key, stated, truth) in [("picked", job.picked, picked), ("dropped", job.dropped, dropped)] {
            if stated != truth {
                let [stated, truth] = [stated, truth].map(|tick| tick.map_or("null".into(), |tick| tick.to_string()));
                return broken(
                    None,
                    format!("the record says that `{key}` of the task {serial} is {stated}, but it is {truth}"),
                );
            }
        }
        free_since = dropped.unwrap_or(end);
    }
    Ok(())
}
