//! The legs that each leg waits for, without those that follow from the rest: the transitive reduction of the links.
//!
//! A robot's legs are a chain. So all that is sure to be over when a leg begins is one number for each robot.

use std::ops::Range;

use tickpath_model::error::Result;
use tickpath_model::meter;

use super::actions::Action;
use super::timetable::Timetable;

/// Those numbers are worked out for so many robots at a time, so that the memory does not grow with the fleet.
const ROBOTS_IN_A_PASS: usize = 32;

/// For each robot of a pass: its legs with a number below this are over.
type Over = [u32; ROBOTS_IN_A_PASS];

pub fn awaited(actions: &[Action<'_>], legs: &[Range<usize>], timetable: &Timetable) -> Result<Vec<Vec<usize>>> {
    meter::keep(legs.len() * (size_of::<Over>() + size_of::<Vec<usize>>()))?;
    let robots: Vec<usize> = legs.iter().map(|leg| actions[leg.start].robot).collect();
    let mut awaited = last_of_each_robot(legs, &robots, timetable)?;
    let mut in_time_order: Vec<usize> = (0..legs.len()).collect();
    in_time_order.sort_by_key(|&leg| timetable.slots[legs[leg].start].begins);
    let mut over_before: Vec<Over> = vec![Over::default(); legs.len()];
    for first_robot in (0..=robots.last().copied().unwrap_or(0)).step_by(ROBOTS_IN_A_PASS) {
        let column = |leg: usize| robots[leg].checked_sub(first_robot).filter(|&column| column < ROBOTS_IN_A_PASS);
        for &leg in &in_time_order {
            meter::work(size_of::<Over>() * (1 + awaited[leg].len()))?;
            let own = leg.checked_sub(1).filter(|&before| robots[before] == robots[leg]);
            let mut over = own.map_or_else(Over::default, |before| over_before[before]);
            for &other in &awaited[leg] {
                over.iter_mut().zip(&over_before[other]).for_each(|(own, &theirs)| *own = theirs.max(*own));
            }
            awaited[leg].retain(|&other| column(other).is_none_or(|column| over[column] as usize <= other));
            for &earlier in awaited[leg].iter().chain(&own) {
                if let Some(column) = column(earlier) {
                    over[column] = earlier as u32 + 1;
                }
            }
            over_before[leg] = over;
        }
    }
    Ok(awaited)
}

/// For each leg, the last leg of each robot that it has a link to.
fn last_of_each_robot(legs: &[Range<usize>], robots: &[usize], timetable: &Timetable) -> Result<Vec<Vec<usize>>> {
    let of_leg = |span: &Range<usize>| {
        let links = timetable.links.before(span.clone());
        let mut all: Vec<usize> =
            links.iter().map(|link| legs.partition_point(|leg| leg.end <= link.earlier)).collect();
        all.sort_unstable();
        let last = all.chunk_by(|&one, &next| robots[one] == robots[next]).map(|own| own[own.len() - 1]);
        meter::keep(size_of_val(links)).map(|()| last.collect())
    };
    legs.iter().map(of_leg).collect()
}
