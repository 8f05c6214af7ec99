//! Who must let whom go first: a robot takes a cell only once the one before it in the plan has left.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tickpath_model::error::{Result, error};
use tickpath_model::grid::Cell;
use tickpath_model::meter;
use tickpath_model::world::NEVER;

use super::actions::{Action, Deed};
use crate::scene::Role;

/// The action `earlier` must end before `later`, which is another robot's, begins.
#[derive(Clone, Copy)]
pub struct Link {
    pub earlier: usize,
    pub later: usize,
}

/// Links, sorted by each of their ends.
pub struct Links {
    by_later: Vec<Link>,
    by_earlier: Vec<Link>,
}

impl Links {
    pub fn new(mut by_later: Vec<Link>) -> Result<Self> {
        meter::keep(2 * size_of_val(&*by_later))?;
        let mut by_earlier = by_later.clone();
        by_later.sort_unstable_by_key(|link| (link.later, link.earlier));
        meter::work(size_of_val(&*by_later))?;
        by_earlier.sort_unstable_by_key(|link| (link.earlier, link.later));
        Ok(Self { by_later, by_earlier })
    }

    pub fn all(&self) -> &[Link] {
        &self.by_later
    }

    /// Those for which some actions wait.
    pub fn before(&self, actions: Range<usize>) -> &[Link] {
        let place = |action: usize| self.by_later.partition_point(|link| link.later < action);
        &self.by_later[place(actions.start)..place(actions.end)]
    }

    /// Those that wait for some actions.
    pub fn after(&self, actions: Range<usize>) -> &[Link] {
        let place = |action: usize| self.by_earlier.partition_point(|link| link.earlier < action);
        &self.by_earlier[place(actions.start)..place(actions.end)]
    }
}

/// A robot's time on a cell: the first and the last tick, and the actions that take it there and away. It has no such
/// action where it starts or is parked.
#[derive(Clone, Copy)]
struct Visit {
    robot: usize,
    first: u64,
    last: u64,
    arrival: Option<usize>,
    departure: Option<usize>,
}

pub fn of(robots: &[Role<'_>], actions: &[Action<'_>]) -> Result<Links> {
    if robots.len() == 1 {
        return Links::new(Vec::new());
    }
    // Of another robot's actions that one waits for, only the last matters.
    let mut last_awaited: FxHashMap<(usize, usize), usize> = FxHashMap::default();
    for (cell, mut visits) in visits(robots, actions)? {
        meter::work(size_of_val(&*visits))?;
        visits.sort_unstable_by_key(|visit| visit.first);
        for pair in visits.windows(2).filter(|pair| pair[0].robot != pair[1].robot) {
            let is_in_turn = pair[0].last < pair[1].first;
            let Some((earlier, later)) = pair[0].departure.zip(pair[1].arrival).filter(|_| is_in_turn) else {
                return Err(error!("orders cannot tell which of two like moves keeps clear of {cell}"));
            };
            let known = last_awaited.entry((later, pair[0].robot)).or_insert(earlier);
            *known = earlier.max(*known);
        }
    }
    Links::new(last_awaited.into_iter().map(|((later, _), earlier)| Link { earlier, later }).collect())
}

fn visits(robots: &[Role<'_>], actions: &[Action<'_>]) -> Result<FxHashMap<Cell, Vec<Visit>>> {
    let mut visits: FxHashMap<Cell, Vec<Visit>> = FxHashMap::default();
    let mut numbered = actions.iter().enumerate().peekable();
    for (robot, Role { world, .. }) in robots.iter().enumerate() {
        let from_the_start = Visit { robot, first: 0, last: NEVER, arrival: None, departure: None };
        world.covered(world.start).for_each(|cell| visits.entry(cell).or_default().push(from_the_start));
        while let Some((number, action)) = numbered.next_if(|(_, action)| action.robot == robot) {
            let Deed::Move(motion) = action.deed else { continue };
            let (at, here) = (action.from.at, Some(number));
            meter::keep((motion.entered.len() + motion.swept.len()) as usize * size_of::<Visit>())?;
            for cell in motion.left.cells_at(at) {
                // The robots are taken one by one, so a cell's latest visit is this one's.
                let visit = visits.get_mut(&cell).and_then(|all| all.last_mut()).expect("it has covered the cell");
                (visit.last, visit.departure) = (action.ends - 1, here);
            }
            let staying = Visit { first: action.begins + 1, arrival: here, ..from_the_start };
            let passing = Visit { first: action.begins, last: action.ends, departure: here, ..staying };
            for (cells, visit) in [(&motion.entered, staying), (&motion.swept, passing)] {
                cells.cells_at(at).for_each(|cell| visits.entry(cell).or_default().push(visit));
            }
        }
    }
    Ok(visits)
}
