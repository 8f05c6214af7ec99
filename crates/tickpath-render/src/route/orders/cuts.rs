//! Joins actions into legs.
//!
//! A leg takes all its cells as it begins, and gives them up only as it ends. So a run stays whole unless that would hold
//! up a robot that keeps to the timetable. Every link then still leads forward in time, and so there is no circle.

use std::collections::BTreeSet;
use std::ops::Range;

use tickpath_model::error::Result;
use tickpath_model::meter;

use super::actions::Action;
use super::links::Link;
use super::timetable::Timetable;
use super::windows::Window;

/// The actions that begin a leg, and the end of the list.
struct Cuts(BTreeSet<usize>);

impl Cuts {
    /// The first action of the leg that has this one.
    fn first(&self, action: usize) -> usize {
        *self.0.range(..=action).next_back().expect("the first action begins a leg")
    }

    fn last(&self, action: usize) -> usize {
        self.0.range(action + 1..).next().expect("the end is a cut") - 1
    }
}

/// The actions of each leg, in order.
pub fn legs(actions: &[Action<'_>], timetable: &Timetable) -> Result<Vec<Range<usize>>> {
    let mut cuts = fixed_cuts(actions, timetable);
    let mut links = timetable.links.all().to_vec();
    links.sort_by_key(|link| timetable.slots[link.later].begins);
    let mut added = Vec::new();
    for link in links {
        meter::work(size_of::<Action<'_>>())?;
        added.extend(cuts_for(link, &cuts, timetable).into_iter().flatten().filter(|&cut| cuts.0.insert(cut)));
    }
    // A later cut may have done the work of an earlier one.
    for cut in added {
        if is_needless(cut, &cuts, timetable)? {
            cuts.0.remove(&cut);
        }
    }
    Ok(cuts.0.iter().zip(cuts.0.iter().skip(1)).map(|(&first, &next)| first..next).collect())
}

/// Where runs end, and where the clock calls for a cut. Only the part of a run that the clock can touch gets a window,
/// so that a robot may be late in the rest.
fn fixed_cuts(actions: &[Action<'_>], timetable: &Timetable) -> Cuts {
    let mut cuts = vec![actions.len()];
    let (mut leg_begins, mut leg_window) = (0, None);
    for (number, (action, slot)) in actions.iter().zip(&timetable.slots).enumerate() {
        let joined = leg_window.zip(action.window).map(|(so_far, own)| Window::overlap(so_far, own));
        let fits = match joined {
            Some(window) => action.is_exposed && window.from <= leg_begins && slot.ends <= window.to,
            None => leg_window.is_none() && action.window.is_none(),
        };
        if action.rolls_on && fits && !action.leaves_turning_door {
            leg_window = joined;
        } else {
            cuts.push(number);
            (leg_begins, leg_window) = (slot.begins, action.window);
        }
    }
    Cuts(cuts.into_iter().collect())
}

/// The fewest cuts that let the leg of a link's earlier action end before that of its later one begins, each as late as
/// it can be.
fn cuts_for(Link { earlier, later }: Link, cuts: &Cuts, timetable: &Timetable) -> [Option<usize>; 2] {
    let (last, first) = (cuts.last(earlier), cuts.first(later));
    let cut_in_time_for = |action: usize| {
        let deadline = timetable.slots[action].begins;
        earlier + timetable.slots[earlier..=last].partition_point(|slot| slot.ends + timetable.slack <= deadline)
    };
    match () {
        () if timetable.is_in_time(last, first) => [None, None],
        () if timetable.is_in_time(last, later) => [None, Some(later)],
        () if timetable.is_in_time(earlier, first) => [Some(cut_in_time_for(first)), None],
        () => [Some(cut_in_time_for(later)), Some(later)],
    }
}

fn is_needless(cut: usize, cuts: &Cuts, timetable: &Timetable) -> Result<bool> {
    let (first, last) = (cuts.first(cut - 1), cuts.last(cut));
    let (awaited, waiting) = (timetable.links.before(cut..last + 1), timetable.links.after(first..cut));
    meter::work(size_of_val(awaited) + size_of_val(waiting))?;
    Ok(awaited.iter().all(|link| timetable.is_in_time(cuts.last(link.earlier), first))
        && waiting.iter().all(|link| timetable.is_in_time(last, cuts.first(link.later))))
}
