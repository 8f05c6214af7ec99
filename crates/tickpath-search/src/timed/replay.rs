//! Plays a route that was found without the schedule against it, waiting wherever it must.
//!
//! Most gates and guards are not in the way, and then this is the whole search.

use super::schedule::{Schedule, Transit};
use super::tick::Tick;
use crate::request::answer::Found;
use crate::request::question::Job;
use crate::request::route::{Act, Route};
use tickpath_model::plan::Limit;

/// A move that is put off this many times is given up.
const MOST_TRIES: usize = 64;
const ACTS_PER_CHECK: usize = 4096;

/// Returns `None` if the body is caught where it waits.
pub(crate) fn with_waits(job: Job<'_>, schedule: &mut impl Schedule, route: &Route) -> Result<Option<Found>, Limit> {
    let board = job.space.open_board(job.budget)?;
    let start = Tick(job.request.tick);
    let mut pose = job.request.start;
    let mut tick = start;
    let mut begins = Vec::with_capacity(route.acts.len());
    for (count, &act) in route.acts.iter().enumerate() {
        if count % ACTS_PER_CHECK == 0 {
            job.budget.check_time()?;
        }
        let until = schedule.safe_until(pose, tick);
        match act {
            Act::Collect(item) => {
                begins.push(tick.0);
                tick = tick + job.request.errands.items[usize::from(item)].dwell;
                if tick > until {
                    return Ok(None);
                }
            }
            Act::Move(motion) => {
                let transit =
                    Transit::new(board, pose, motion.into()).expect("the route is legal without the schedule");
                let Some(chance) = first_chance(schedule, &transit, tick, until) else { return Ok(None) };
                begins.push(chance.0);
                tick = chance + transit.ticks;
                pose = transit.to;
            }
        }
    }
    if job.request.stays && schedule.safe_until(pose, tick) < Tick::NEVER {
        return Ok(None);
    }
    let route = Route { acts: route.acts.clone(), begins };
    Ok((tick <= Tick::LAST).then_some(Found { ticks: tick - start, route }))
}

fn first_chance(schedule: &mut impl Schedule, transit: &Transit, mut tick: Tick, until: Tick) -> Option<Tick> {
    for _ in 0..MOST_TRIES {
        if !transit.leaves_in_time(tick, until) || tick > Tick::LAST {
            return None;
        }
        let later = schedule.postponed(transit, tick);
        if later == tick {
            return Some(tick);
        }
        tick = later;
    }
    None
}
