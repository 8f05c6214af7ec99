//! Which rules a world uses.
//!
//! A search lists the rules that it takes, never those that it lacks, so it leaves a new rule to the others. Each part
//! is taken apart here with no `..`: a new field does not compile until it is given a rule, or is said to be none.

use super::body::compiled::Body;
use super::checked_level::World;
use super::ground::terrain::Terrain;
use super::task::Goal;
use crate::error::{Result, error};
use crate::grid::Region;
use crate::rules::clock::timetable::Clock;
use crate::rules::crates::checked::Pushing;
use crate::rules::items::checked::Items;
use crate::rules::items::item::Item;
use crate::rules::mechanisms::{Mechanisms, Usable};
use crate::rules::moving_floor::checked::MovingFloor;
use crate::rules::switches::checked::Circuit;

bitflags::bitflags! {
    /// A set of rules, beyond walls and the body's own moves.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Rules: u64 {
        const COSTS = 1 << 0;
        const SPEED_LIMITS = 1 << 1;
        const LANES = 1 << 2;
        /// Cells that the body keeps off in some facing.
        const AVOIDED_CELLS = 1 << 3;
        /// A place or a facing in which to end.
        const GOAL = 1 << 4;
        const STAYING = 1 << 5;
        const REQUIRED_ITEMS = 1 << 6;
        const OPTIONAL_ITEMS = 1 << 7;
        /// Items that open a lock.
        const KEYS = 1 << 8;
        const LOCKS = 1 << 9;
        const DOORS = 1 << 10;
        /// These include what guards see.
        const GATES = 1 << 11;
        const GUARDS = 1 << 12;
        /// Each step of a plan tells what it changes. Any table of a level that reacts brings this, even an empty one.
        const EFFECTS = 1 << 13;
        const ICE = 1 << 14;
        const BELTS = 1 << 15;
        const PORTALS = 1 << 16;
        const SWITCHES = 1 << 17;
        const BARRIERS = 1 << 18;
        const TOKENS = 1 << 19;
        const CRATES = 1 << 20;
        const CRATE_TARGETS = 1 << 21;
        const FENCES = 1 << 22;
        /// Those that stay holes for good.
        const HOLES = 1 << 23;
        /// Cells that crumble, and holes that can be filled.
        const CHANGING_HOLES = 1 << 24;
        /// The goal that all has crumbled.
        const ALL_CRUMBLED = 1 << 25;
        const CHAINED_CRATES = 1 << 26;
        const SLIDING_CRATES = 1 << 27;
        const PIECES = 1 << 28;
        const CHASERS = 1 << 29;
        /// An item that no plan may take, and any other part that none may use.
        const UNUSED_ITEM = 1 << 30;
        const UNUSED_PART = 1 << 31;
        /// A search that takes them never waits in the middle of a run.
        const RAMPS = 1 << 32;
        /// Jobs that the body cannot carry all at once. To hold more may then do harm.
        const LOADS = 1 << 33;
        /// Jobs that cannot be picked from the start.
        const RELEASES = 1 << 34;
    }
}

/// Shorthands for the searches' lists. A new rule joins none of them, or every search would claim it.
impl Rules {
    pub const SLOW_FLOOR: Self = Self::of(&[Self::COSTS, Self::SPEED_LIMITS]);
    /// What is in a board's masks, and nowhere else.
    pub const BARS: Self = Self::of(&[Self::LANES, Self::AVOIDED_CELLS, Self::FENCES, Self::HOLES]);
    pub const GROUND: Self = Self::of(&[Self::SLOW_FLOOR, Self::BARS]);
    /// A task with nothing that has to be taken on the way.
    pub const TRIP: Self = Self::of(&[Self::GOAL, Self::STAYING, Self::OPTIONAL_ITEMS]);
    pub const TASK: Self = Self::of(&[Self::TRIP, Self::REQUIRED_ITEMS, Self::KEYS, Self::LOCKS]);
    /// With neither of these, jobs are only required items.
    pub const JOBS: Self = Self::of(&[Self::LOADS, Self::RELEASES]);
    pub const CLOCK: Self = Self::of(&[Self::DOORS, Self::GATES, Self::GUARDS]);
    pub const MOVING_FLOOR: Self = Self::of(&[Self::ICE, Self::BELTS, Self::PORTALS]);
    pub const CIRCUIT: Self = Self::of(&[Self::SWITCHES, Self::BARRIERS]);
    pub const SOKOBAN: Self = Self::of(&[Self::CRATES, Self::CRATE_TARGETS]);
    pub const ANY_CRATES: Self = Self::of(&[Self::CRATES, Self::CHAINED_CRATES, Self::SLIDING_CRATES]);
    /// The parts that stay where they are, and heed the body only when it touches them.
    pub const FIXTURES: Self = Self::of(&[
        Self::EFFECTS,
        Self::MOVING_FLOOR,
        Self::CIRCUIT,
        Self::TOKENS,
        Self::CHANGING_HOLES,
        Self::UNUSED_PART,
    ]);
    pub const MECHANISMS: Self = Self::of(&[
        Self::FIXTURES,
        Self::ANY_CRATES,
        Self::CRATE_TARGETS,
        Self::ALL_CRUMBLED,
        Self::PIECES,
        Self::CHASERS,
        Self::UNUSED_ITEM,
    ]);

    /// What the searches and the verifier of fleets take. A fleet with any other rule is refused when it is built.
    pub const OF_FLEETS: Self = Self::of(&[Self::GROUND, Self::TRIP, Self::REQUIRED_ITEMS, Self::CLOCK, Self::RAMPS]);

    /// The union, for constants, in which `|` cannot be used.
    pub const fn of(sets: &[Self]) -> Self {
        match sets {
            [] => Self::empty(),
            [first, rest @ ..] => first.union(Self::of(rest)),
        }
    }

    /// These if they are used, and otherwise none.
    #[inline]
    pub fn when(self, is_used: bool) -> Self {
        if is_used { self } else { Self::empty() }
    }

    /// Refuses these rules unless fleets take them all.
    pub(crate) fn check_for_a_fleet(self) -> Result<()> {
        match (self - Self::OF_FLEETS).iter_names().last() {
            Some((name, _)) => Err(error!("a fleet cannot use {}", name.to_lowercase().replace('_', " "))),
            None => Ok(()),
        }
    }
}

impl World {
    /// It looks at no cell, so it is cheap enough for each query.
    #[inline]
    pub fn rules(&self) -> Rules {
        #[rustfmt::skip]
        let Self {
            terrain, body, clock, items, mechanisms, goal, start_tick,
            // These say where a question begins, or only describe the level.
            start: _, has_start: _, is_in_a_shift: _, stated_cover: _, told_apart: _,
            name: _, scale: _, read_from: _,
        } = self;
        let reactions = mechanisms.as_deref().map_or(Rules::empty(), of_mechanisms);
        terrain.rules() | of_body(body) | of_goal(goal) | of_items(items, *start_tick) | clock.rules() | reactions
    }
}

impl Terrain {
    #[inline]
    pub fn rules(&self) -> Rules {
        let Self { costs, paces, sheet: _, floor: _, added_walls: _, least_cost: _, most_cost: _, slow_count: _ } =
            self;
        Rules::COSTS.when(costs.is_some()) | Rules::SPEED_LIMITS.when(paces.is_some())
    }
}

impl Clock {
    #[inline]
    pub fn rules(&self) -> Rules {
        let Self { gates, guards, doors } = self;
        Rules::GATES.when(!gates.is_empty())
            | Rules::GUARDS.when(!guards.is_empty())
            | Rules::DOORS.when(doors.is_some())
    }
}

fn has_any(regions: &[Region]) -> bool {
    regions.iter().any(|cells| !cells.is_empty())
}

fn of_body(body: &Body) -> Rules {
    #[rustfmt::skip]
    let Body {
        facings, lanes, fences, holes, has_ramps,
        buried_holes: _, moves: _, has_front: _, outline: _, gaits: _,
    } = body;
    let avoids = facings.iter().any(|facing| !facing.avoid.is_empty());
    Rules::LANES.when(has_any(lanes))
        | Rules::AVOIDED_CELLS.when(avoids)
        | Rules::FENCES.when(!fences.is_empty())
        | Rules::HOLES.when(!holes.is_empty())
        | Rules::RAMPS.when(*has_ramps)
}

fn of_goal(goal: &Goal) -> Rules {
    let Goal { cells, facing, stays, cover: _ } = goal;
    Rules::GOAL.when(cells.is_some() || facing.is_some()) | Rules::STAYING.when(*stays)
}

fn of_items(items: &Items, start_tick: u64) -> Rules {
    let Items { all, locks, room } = items;
    let mut all_loads = 0;
    let mut rules = Rules::LOCKS.when(!locks.is_empty());
    for item in all {
        #[rustfmt::skip]
        let Item {
            required, opens, release, load,
            name: _, at: _, cells: _, cover: _, facing: _, dwell: _, after: _, job: _,
        } = item;
        rules |= if *required { Rules::REQUIRED_ITEMS } else { Rules::OPTIONAL_ITEMS };
        rules |= Rules::KEYS.when(!opens.is_empty());
        rules |= Rules::RELEASES.when(*release > start_tick);
        all_loads += (*load).max(0) as u64;
    }
    rules | Rules::LOADS.when(all_loads > *room)
}

fn of_mechanisms(mechanisms: &Mechanisms) -> Rules {
    let Mechanisms { floor, circuit, tokens, crates, targets, pushing, holes, pieces, chasers, unused, has_crates: _ } =
        mechanisms;
    // Holes that can be filled are among those that change.
    let Pushing { chains, slippery, fills: _ } = pushing;
    let MovingFloor { ice, belts, portals, slide_ticks: _, ride_ticks: _, portals_in_row: _ } = floor;
    let Circuit { switches, barriers, names: _, first_flags: _ } = circuit;
    Rules::EFFECTS
        | Rules::ICE.when(!ice.is_empty())
        | Rules::BELTS.when(has_any(belts))
        | Rules::PORTALS.when(!portals.is_empty())
        | Rules::SWITCHES.when(!switches.is_empty())
        | Rules::BARRIERS.when(!barriers.is_empty())
        | Rules::TOKENS.when(!tokens.is_empty())
        | Rules::CRATES.when(!crates.is_empty())
        | Rules::CRATE_TARGETS.when(!targets.is_empty())
        | Rules::CHAINED_CRATES.when(*chains)
        | Rules::SLIDING_CRATES.when(!slippery.is_empty())
        | Rules::CHANGING_HOLES.when(!holes.is_empty())
        | Rules::ALL_CRUMBLED.when(holes.must_crumble)
        | Rules::PIECES.when(!pieces.is_empty())
        | Rules::CHASERS.when(!chasers.all.is_empty())
        | unused.map_or(Rules::empty(), |part| match part {
            Usable::Item(_) => Rules::UNUSED_ITEM,
            _ => Rules::UNUSED_PART,
        })
}

#[cfg(test)]
mod tests {
    use super::Rules;

    #[test]
    fn a_fleet_refuses_by_name_each_rule_that_it_does_not_take() {
        assert!(Rules::OF_FLEETS.check_for_a_fleet().is_ok());
        assert!((Rules::all() - Rules::OF_FLEETS).iter().all(|rule| rule.check_for_a_fleet().is_err()));
        let refusal = (Rules::GOAL | Rules::EFFECTS | Rules::CRATE_TARGETS).check_for_a_fleet().unwrap_err();
        assert!(refusal.to_string().contains("a fleet cannot use crate targets"), "{refusal}");
    }
}
