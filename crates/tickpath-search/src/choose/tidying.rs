//! How much work goes into making a finished route look natural.

use crate::request::{Job, Route};
use crate::straighten::{self, IsCalm, StraightTuning};
use crate::timed::tidy::{self, TidyTuning};
use crate::timed::{ClockSchedule, Schedule, Transit};
use tickpath_model::plan::Limit;
use tickpath_model::world::Clock;

use super::clock::{ZONES, changing};
use super::poses::is_maze;

const TIDY: TidyTuning = TidyTuning {
    // A few milliseconds, and then no more for each act than the search itself took.
    most_work: 1 << 18,
    work_for_each_act: 64,
    // The first few chances find nearly every shortcut.
    tries: 8,
};

const STRAIGHT: StraightTuning = StraightTuning {
    // Larger windows save few more bends, and their work for each move grows with their side.
    most_runs: 32,
    most_side: 256,
    most_careful_side: 24,
    // Only a bulge takes more layers than the window has runs.
    most_layers: 64,
    // Enough for steps, diagonals and turns in four facings.
    most_strides: 32,
    overlap: 2,
    // Three runs are most often a step round a wall, which no way avoids.
    few_runs: 3,
};

/// In a maze the walls make most bends, and the search costs so little for each move that a long route is left alone.
const MOST_STRAIGHTENED_IN_A_MAZE: usize = 512;

/// Takes aimless moves and needless bends out of a route. It ends at the same tick. A puzzle keeps its own.
/// With ramps each bend takes time, so there are none to spare.
pub(crate) fn tidy(job: Job<'_>, clock: &Clock, route: &mut Route) -> Result<(), Limit> {
    if job.parts().is_some() || job.space.gait.has_ramps {
        return Ok(());
    }
    if clock.is_empty() {
        return straighten(job, None, route);
    }
    let clock = &changing(job, clock);
    let mut schedule = ClockSchedule::new(clock, job.space, &ZONES, job.budget)?;
    if let Some(tidied) = tidy::tidy(job, &mut schedule, &TIDY, route)? {
        *route = tidied;
    }
    let is_calm = |transit: &Transit| schedule.is_calm(transit.from) && schedule.is_calm_move(transit);
    straighten(job, clock.has_hazards().then_some(&is_calm), route)
}

fn straighten(job: Job<'_>, is_calm: Option<IsCalm<'_>>, route: &mut Route) -> Result<(), Limit> {
    if !straighten::TAKES.contains(job.request.rules) {
        return Ok(());
    }
    if route.acts.len() <= MOST_STRAIGHTENED_IN_A_MAZE || !is_maze(job.space.open_board(job.budget)?) {
        *route = straighten::straighten(job, is_calm, &STRAIGHT, route)?;
    }
    Ok(())
}
