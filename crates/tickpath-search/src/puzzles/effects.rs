//! What each step of a plan does to a level, and the parts that it uses.

use crate::request::{Act, Job, Route};
use crate::space::{Marks, Parts};
use crate::timed::{Actions, Event, Setting, cell_of};
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Effects, Limit};
use tickpath_model::world::{Motion, Usable};

/// One for each row of the route's plan: its start, each wait and each act.
pub(crate) fn effects(job: Job<'_>, parts: &Parts, route: &Route) -> Result<Vec<Effects>, Limit> {
    let (mechanisms, marks) = (&*parts.mechanisms, parts.marks(job.budget)?);
    let mut actions = Actions::for_one_route(job)?;
    let mut now = actions.start(job.request.start);
    let standing = |flags| Effects::new(mechanisms, Vec::new(), Vec::new(), flags);
    let mut effects = vec![standing(actions.flags(now))];
    // A setting does not tell like pieces apart, and a plan must.
    let mut pieces = mechanisms.pieces.clone();
    let (mut last_row, mut tick) = (job.request.tick, job.request.tick);
    for step in route.timed(job) {
        let before = now;
        now = actions.step(before, step.act).expect("the route is legal").to;
        tick = step.ends;
        if step.act == Act::Wait {
            continue;
        }
        if step.begins > last_row {
            effects.push(standing(actions.flags(before)));
        }
        let setting = actions.stages.setting(before.stage);
        let shifted = step.act.as_shift().map(|(slot, by)| {
            let is_it = |at: Cell| at == cell_of(setting.pieces()[slot]);
            let mut alike = parts.slots[parts.slots[slot].alike.clone()].iter().map(|own| own.piece);
            let number = alike.find(|&own| is_it(pieces[own].at)).expect("one is there");
            pieces[number].at = pieces[number].at + by;
            (pieces[number].name.clone(), pieces[number].at)
        });
        let motion = job.space.motion(step.act, before.pose.facing);
        let paid = motion.map_or_else(Vec::new, |motion| paid(motion, before.pose.at, setting, marks));
        let own = Effects::new(mechanisms, actions.pushed(), paid, actions.flags(now));
        effects.push(Effects { shifted, is_forced: before.due.is_some(), ..own });
        last_row = step.ends;
    }
    effects.extend((tick > last_row).then(|| standing(actions.flags(now))));
    Ok(effects)
}

/// The tolls that a move from a place pays, in reading order.
fn paid(motion: &Motion, at: Cell, before: Setting<'_>, marks: &Marks) -> Vec<Cell> {
    let tolls = marks.in_the_way(motion, at).filter_map(|mark| mark.toll).filter(|toll| !before.has(toll.paid));
    let mut cells: Vec<Cell> = tolls.map(|toll| marks.cells[usize::from(toll.paid)]).collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

/// The events of a route.
pub(crate) struct Usage<'a> {
    actions: Actions<'a>,
    /// Those that every plan has, by being where it starts.
    at_the_start: Vec<Event>,
    pub later: Vec<Event>,
}

impl<'a> Usage<'a> {
    /// The job heeds every item.
    pub fn of(job: Job<'a>, route: &Route) -> Result<Self, Limit> {
        let mut actions = Actions::for_one_route(job)?;
        let mut now = actions.start(job.request.start);
        let (at_the_start, mut later) = (actions.events_at_the_start(now), Vec::new());
        for &act in &route.acts {
            let step = actions.step(now, act).expect("the route is legal");
            later.extend(actions.events(now, &step));
            now = step.to;
        }
        Ok(Self { actions, at_the_start, later })
    }

    pub fn is_used_at_the_start(&self, part: Usable) -> bool {
        self.at_the_start.iter().any(|&event| self.actions.uses(event, part))
    }

    pub fn is_used_later(&self, part: Usable) -> bool {
        self.later.iter().any(|&event| self.actions.uses(event, part))
    }
}
