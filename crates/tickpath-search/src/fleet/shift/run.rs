//! A whole shift, from its first job to its record.

use super::crowded;
use super::journal::Journal;
use super::routed::{Dispatch, Floor, Manner};
use super::stations::Stations;
use super::survey::Survey;
use super::tuning::ShiftTuning;
use crate::budget::{Budget, Limit};
use crate::fleet::roads::{BodyKind, Roads};
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::plan::{Ceiling, Ending, Record};
use tickpath_model::world::{Fleet, Settings, Shift};

/// Whatever ends the run, the record has all that happened until then.
pub(crate) fn simulate(
    fleet: &Fleet,
    shift: &Shift,
    settings: &Settings,
    tuning: &'static ShiftTuning,
    budget: &Budget<'_>,
) -> Record {
    let mut ceiling = None;
    let mut record = run(fleet, shift, settings, &mut ceiling, tuning, budget)
        .unwrap_or_else(|limit| Journal::new(fleet).into_record(settings.seed, 0, Ending::Stopped(limit)));
    record.ceiling = ceiling;
    record
}

/// It fails if a limit comes before the first tick.
fn run(
    fleet: &Fleet,
    shift: &Shift,
    settings: &Settings,
    ceiling: &mut Option<Ceiling>,
    tuning: &'static ShiftTuning,
    budget: &Budget<'_>,
) -> Result<Record, Limit> {
    let bodies = BodyKind::all(fleet);
    let kinds = Roads::of_all(&bodies, tuning.fleets.most_poses, budget)?;
    if shift.league.is_some() {
        return crowded::run_league(fleet, shift, &kinds[0], settings, tuning.crowds, budget);
    }
    let mut stations = Stations::new(tuning);
    let mut survey = Survey::new(fleet, &kinds, tuning, budget)?;
    let mut arrivals = shift.arrivals(settings.seed);
    while let Some(job) = arrivals.next_by(settings.ticks.unwrap_or(LAST_TICK)) {
        if let Some(ending) = survey.add(&job, &mut stations)? {
            return Ok(Journal::new(fleet).into_record(settings.seed, 0, ending));
        }
    }
    *ceiling = survey.ceiling();

    if let Some(floor) = crowded::crowded_floor(fleet, &kinds, settings, tuning.crowds, budget)? {
        return crowded::run(fleet, shift, floor, settings, tuning.crowds, budget);
    }
    let mut floor = Floor::new(fleet, &bodies, &kinds, stations, Manner::Simulated(*settings));
    let mut dispatch = Dispatch::new(&mut floor, &kinds, &kinds, tuning, budget);
    let ending = dispatch.take_shelter()?.map_or_else(|| dispatch.run(settings.ticks), Ok);
    drop(dispatch);
    Ok(floor.into_record(&kinds, ending.unwrap_or_else(Ending::Stopped)))
}
