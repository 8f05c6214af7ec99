//! When each action is made if no robot is late. That is as in the plan, unless a link holds it back.

use tickpath_model::error::{Error, Result, error};
use tickpath_model::meter;

use super::actions::Action;
use super::links::{Link, Links};
use crate::scene::Role;

const ADVICE: &str = "set fleet.gap to a tick or more, and solve again";
/// A ring is spelled out up to so many robots.
const MOST_NAMED: usize = 6;

#[derive(Clone, Copy)]
pub struct Slot {
    pub begins: u64,
    pub ends: u64,
}

pub struct Timetable {
    pub links: Links,
    /// One for each action.
    pub slots: Vec<Slot>,
    /// The ticks that every link has to spare, so that a robot which is that late holds up no other.
    pub slack: u64,
}

/// Why there is no timetable.
enum Snag {
    /// These actions wait for one another.
    Ring(Vec<usize>),
    /// This one is held back past its window.
    Late(usize),
}

impl Timetable {
    /// A robot should not wait for another where a gate or a guard can catch it. So it waits before it goes onto such
    /// cells: everywhere if that can be done, and otherwise wherever that costs no time.
    pub fn new(robots: &[Role<'_>], actions: &[Action<'_>], links: Links, gap: u64) -> Result<Self> {
        // In the plan, one move may enter a cell during the last tick of the move that leaves it.
        let slack = gap.saturating_sub(1);
        let shelters = shelters(actions);
        let sheltered = |link: &Link| Link { later: shelters[link.later], ..*link };
        let is_any_exposed = links.all().iter().any(|link| shelters[link.later] != link.later);
        if is_any_exposed {
            let links = Links::new(links.all().iter().map(sheltered).collect())?;
            if let Ok(slots) = slots(actions, &links, slack)? {
                return Ok(Self { links, slots, slack });
            }
        }
        let slots = slots(actions, &links, slack)?.map_err(|snag| snag.explained(robots, actions))?;
        if !is_any_exposed {
            return Ok(Self { links, slots, slack });
        }
        let is_free = |link: &Link| slots[link.earlier].ends + slack <= slots[shelters[link.later]].begins;
        let mut moved = Vec::new();
        for crossing in links.all().chunk_by(|one, next| shelters[one.later] == shelters[next.later]) {
            let are_all_free = crossing.iter().all(is_free);
            moved.extend(crossing.iter().map(|link| if are_all_free { sheltered(link) } else { *link }));
        }
        Ok(Self { links: Links::new(moved)?, slots, slack })
    }

    /// Whether one action ends early enough for another to wait for it.
    pub fn is_in_time(&self, earlier: usize, later: usize) -> bool {
        self.slots[earlier].ends + self.slack <= self.slots[later].begins
    }
}

/// For each action, the last up to it that begins where nothing can be closed, or else the robot's first.
fn shelters(actions: &[Action<'_>]) -> Vec<usize> {
    let mut shelter = 0;
    let latest = |(number, action): (usize, &Action<'_>)| {
        if !action.is_exposed || action.robot != actions[shelter].robot {
            shelter = number;
        }
        shelter
    };
    actions.iter().enumerate().map(latest).collect()
}

/// Times each action after those that it waits for, by a depth-first search.
fn slots(actions: &[Action<'_>], links: &Links, slack: u64) -> Result<Result<Vec<Slot>, Snag>> {
    meter::keep(actions.len() * size_of::<Option<Slot>>())?;
    let mut slots: Vec<Option<Slot>> = vec![None; actions.len()];
    let mut is_begun = vec![false; actions.len()];
    let mut path = Vec::new();
    for root in 0..actions.len() {
        path.extend(slots[root].is_none().then_some(root));
        while let Some(&number) = path.last() {
            meter::work(size_of::<Action<'_>>())?;
            is_begun[number] = true;
            let action = &actions[number];
            let own = number.checked_sub(1).filter(|&before| actions[before].robot == action.robot);
            let others = links.before(number..number + 1).iter().map(|link| (link.earlier, slack));
            let mut awaited = own.map(|before| (before, 0)).into_iter().chain(others);
            // The error is an action that has no slot yet.
            let beginning = awaited.try_fold(action.begins, |tick, (earlier, slack)| {
                slots[earlier].map(|slot| tick.max(slot.ends + slack)).ok_or(earlier)
            });
            match beginning {
                Err(earlier) if is_begun[earlier] => {
                    return Ok(Err(Snag::Ring(path.into_iter().skip_while(|&own| own != earlier).collect())));
                }
                Err(earlier) => path.push(earlier),
                Ok(begins) => {
                    let ends = begins + action.ticks();
                    if action.window.is_some_and(|window| ends > window.to) {
                        return Ok(Err(Snag::Late(number)));
                    }
                    slots[number] = Some(Slot { begins, ends });
                    path.pop();
                }
            }
        }
    }
    Ok(Ok(slots.into_iter().flatten().collect()))
}

impl Snag {
    fn explained(self, robots: &[Role<'_>], actions: &[Action<'_>]) -> Error {
        let name = |&action: &usize| format!("{:?}", robots[actions[action].robot].name.unwrap_or_default());
        match self {
            Self::Ring(ring) => {
                let names: Vec<String> = ring.iter().take(MOST_NAMED).map(name).collect();
                let more = if ring.len() > MOST_NAMED { " and others" } else { "" };
                let Action { from, begins, .. } = actions[ring[0]];
                error!(
                    "the robots {}{more} move round a ring at {} in tick {begins}, so none can go first; {ADVICE}",
                    names.join(", "),
                    from.at
                )
            }
            Self::Late(action) => error!(
                "the robot {} passes a gate, a guard or a door at {} in time only if robots follow one another within a \
                 tick, which orders cannot do; {ADVICE}",
                name(&action),
                actions[action].from.at
            ),
        }
    }
}
