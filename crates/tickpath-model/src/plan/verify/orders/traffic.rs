//! Checks every timing at once, by playing one of them a leg at a time.
//!
//! Each robot keeps count of the legs that it knows to be finished: its own, those of its `after`, and all that those
//! knew of. It may take a cell only if it knows that the cell's last holder has finished the leg that left it.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::driving::Drive;
use super::reading::Robot;
use crate::error::Result;
use crate::grid::Cell;
use crate::meter;
use crate::plan::verify::violation::Violation;
use crate::world::World;

/// A circle is spelled out up to so many robots.
const MOST_NAMED: usize = 6;

/// For each robot, a number of its first legs.
type Counts = Rc<Vec<u32>>;

#[derive(Clone, Copy)]
struct Holder {
    robot: usize,
    /// The leg that leaves the cell. There is none while the robot stands on it.
    left_in: Option<usize>,
}

/// A leg that some `after` names.
#[derive(Default)]
struct Awaited {
    /// The legs that name it, and are still to be played.
    waiting_legs: usize,
    /// The robots to look at again once it is finished.
    sleepers: Vec<usize>,
    /// What its robot knew, and the earliest tick at which it can end.
    finish: Option<(Counts, u64)>,
}

struct Progress {
    finished: usize,
    known: Counts,
    tick: u64,
}

struct Play<'a> {
    robots: &'a [Robot<'a>],
    drives: &'a [Drive<'a>],
    progress: Vec<Progress>,
    awaited: FxHashMap<(usize, usize), Awaited>,
    holders: FxHashMap<Cell, Holder>,
    /// The finished legs whose counts are still kept.
    kept_counts: usize,
    /// The first leg that cannot end in time. A collision is the graver fault, so the play goes on.
    late: Option<Violation>,
}

pub fn check(robots: &[Robot<'_>], worlds: &[&World], drives: &[Drive<'_>]) -> Result<()> {
    let nothing = Rc::new(vec![0; robots.len()]);
    let at_start = |world: &&World| Progress { finished: 0, known: nothing.clone(), tick: world.start_tick };
    let progress = worlds.iter().map(at_start).collect();
    let (awaited, holders, kept_counts, late) = Default::default();
    let mut play = Play { robots, drives, progress, awaited, holders, kept_counts, late };
    for (robot, world) in worlds.iter().enumerate() {
        play.holders.extend(world.covered(world.start).map(|cell| (cell, Holder { robot, left_in: None })));
        for &leg in robots[robot].legs.iter().flat_map(|leg| &leg.after) {
            meter::keep(size_of::<Awaited>())?;
            play.awaited.entry(leg).or_default().waiting_legs += 1;
        }
    }
    // To take turns keeps the robots abreast, and so few counts are kept at a time.
    let mut queue: VecDeque<usize> = (0..robots.len()).collect();
    while let Some(robot) = queue.pop_front() {
        if let Some(leg) = play.obstacle(robot) {
            play.awaited.entry(leg).or_default().sleepers.push(robot);
        } else if play.progress[robot].finished < robots[robot].legs.len() {
            queue.extend(play.play_leg(robot)?);
            queue.push_back(robot);
        }
    }
    play.circle().or(play.late).map_or(Ok(()), |violation| Err(violation.into()))
}

impl Play<'_> {
    /// A leg that keeps a robot from beginning its next.
    fn obstacle(&self, robot: usize) -> Option<(usize, usize)> {
        let next = self.robots[robot].legs.get(self.progress[robot].finished)?;
        next.after.iter().copied().find(|&(other, leg)| self.progress[other].finished <= leg)
    }

    /// Plays a robot's next leg, and gives the robots that were waiting for it.
    fn play_leg(&mut self, robot: usize) -> Result<Vec<usize>> {
        let leg = self.progress[robot].finished;
        for &awaited in &self.robots[robot].legs[leg].after {
            self.hear_of(robot, awaited)?;
        }
        for made in &self.drives[robot].legs[leg].moves {
            let (standing, gone) = (Holder { robot, left_in: None }, Holder { robot, left_in: Some(leg) });
            for (cells, holder) in
                [(&made.motion.entered, standing), (&made.motion.swept, gone), (&made.motion.left, gone)]
            {
                cells.cells_at(made.at).try_for_each(|cell| self.take(cell, holder))?;
            }
        }
        self.pass_time(robot, leg);
        let own = &mut self.progress[robot];
        own.finished += 1;
        let Some(awaited) = self.awaited.get_mut(&(robot, leg)) else { return Ok(Vec::new()) };
        awaited.finish = Some((own.known.clone(), own.tick));
        self.kept_counts += 1;
        Ok(std::mem::take(&mut awaited.sleepers))
    }

    /// A robot learns that a leg is finished, and all that was finished before it.
    fn hear_of(&mut self, robot: usize, (other, leg): (usize, usize)) -> Result<()> {
        let awaited = self.awaited.get_mut(&(other, leg)).expect("every `after` has been counted");
        let (theirs, tick) = awaited.finish.clone().expect("the robot has no obstacle");
        awaited.waiting_legs -= 1;
        if awaited.waiting_legs == 0 {
            awaited.finish = None;
            self.kept_counts -= 1;
        }
        let own = &mut self.progress[robot];
        own.tick = own.tick.max(tick);
        let known = Rc::make_mut(&mut own.known);
        known.iter_mut().zip(theirs.iter()).for_each(|(own, &theirs)| *own = theirs.max(*own));
        known[other] = known[other].max(leg as u32 + 1);
        meter::fits((self.kept_counts + self.robots.len()).saturating_mul(size_of_val(&**known)))
    }

    fn take(&mut self, cell: Cell, holder: Holder) -> Result<()> {
        let Some(last) = self.holders.insert(cell, holder) else { return meter::keep(size_of::<(Cell, Holder)>()) };
        let own = &self.progress[holder.robot];
        if last.robot == holder.robot || last.left_in.is_some_and(|leg| leg < own.known[last.robot] as usize) {
            return meter::work(size_of::<Holder>());
        }
        let whereabouts = match (last.left_in, self.progress[last.robot].finished) {
            (Some(leg), _) => format!("in its leg {leg}"),
            (None, 0) => "at its start".into(),
            (None, finished) => format!("after its leg {}", finished - 1),
        };
        let [one, other] = [holder.robot, last.robot].map(|robot| self.robots[robot].name);
        let leg = own.finished;
        let message = format!("{one:?} in its leg {leg} and {other:?} {whereabouts} can both be on {cell}");
        Err(Violation::new(cell, message).of_agents(vec![one.into(), other.into()]).into())
    }

    /// Times a leg as if no robot were late.
    fn pass_time(&mut self, robot: usize, leg: usize) {
        let (stated, own) = (&self.robots[robot].legs[leg], &mut self.progress[robot]);
        let opens = stated.between.map_or(0, |(from, _)| from);
        own.tick = own.tick.max(opens).saturating_add(stated.ticks);
        if self.late.is_none() && stated.between.is_some_and(|(_, to)| own.tick > to) {
            let message = format!("leg {leg}: it cannot end before tick {}, which is past its `between`", own.tick);
            let violation = Violation::new(self.drives[robot].legs[leg].from.at, message);
            self.late = Some(violation.of_agents(vec![self.robots[robot].name.into()]));
        }
    }

    /// Once no robot can go on: some that wait for one another, if any has a leg left.
    fn circle(&self) -> Option<Violation> {
        let next = |&robot: &usize| self.obstacle(robot).map(|(other, _)| other);
        let stuck = (0..self.robots.len()).find(|robot| next(robot).is_some());
        // Any chain of waiting robots has led into a circle by then.
        let first = std::iter::successors(stuck, next).nth(self.robots.len())?;
        let others = std::iter::successors(next(&first), next).take_while(|&robot| robot != first);
        let circle: Vec<usize> = [first].into_iter().chain(others).take(MOST_NAMED).collect();
        let link = |&robot: &usize| {
            let (other, leg) = self.obstacle(robot)?;
            let (own, [name, other]) = (self.progress[robot].finished, [robot, other].map(|own| self.robots[own].name));
            Some(format!("leg {own} of {name:?} is after leg {leg} of {other:?}"))
        };
        let links: Vec<String> = circle.iter().filter_map(link).collect();
        let place = self.drives[first].legs[self.progress[first].finished].from.at;
        let message = format!("robots wait in a circle, one of them at {place}: {}", links.join(", and "));
        Some(Violation::new(place, message).of_agents(circle.iter().map(|&own| self.robots[own].name.into()).collect()))
    }
}
