//! How good a position looks to a greedy search. No one measure is enough, so there are several.

use fastrand::Rng;

use super::approach::{Habits, Lean};
use super::trips::{Stop, Trip, Trips};
use crate::puzzles::pushes::course::{Course, Courses, Sense};
use crate::store::Bits;

/// A tidy search clears from the start the floor that is cut off by so much of the packing.
const FORESEEN_QUARTERS: usize = 3;

/// Less is better in each, and the earlier ones count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// The crates that those packed so far cut off from the goals that are left.
    pub stranded: u8,
    /// The stages of packing that are still to come.
    pub unpacked: u16,
    /// The parts that the crates cut the floor into, beyond those at first.
    pub regions: i16,
    /// The same for the ways round walls that they close.
    pub loops: i16,
    /// The crates that stand where another must pass.
    pub blockers: u8,
    /// The sum for the crates' cells, by the search's lean.
    pub toll: u16,
}

struct Stage<const WORDS: usize> {
    /// The cells that must have crates.
    filled: Bits<WORDS>,
    /// Those, and the cells from which a crate can then still be brought to a goal.
    useful: Bits<WORDS>,
}

pub(super) struct Guide<const WORDS: usize> {
    /// The goals that may be filled at any time.
    unordered: Bits<WORDS>,
    /// The first asks for nothing.
    stages: Vec<Stage<WORDS>>,
    /// For each cell, those on which another crate would keep its own from every goal.
    blocked_by: Vec<Bits<WORDS>>,
    tolls: Vec<u8>,
}

impl<const WORDS: usize> Guide<WORDS> {
    /// `layouts` are the stages of packing. The last has all the goals, and if it is alone they have no order.
    pub fn new(
        courses: &Courses<'_, WORDS>,
        sense: Sense,
        layouts: &[Bits<WORDS>],
        habits: Habits,
        random: &mut Rng,
        trips: &mut Trips<WORDS>,
    ) -> Self {
        let (course, back) = (&courses[sense as usize], &courses[sense.reversed() as usize]);
        let unordered = layouts.iter().fold(course.goals, |always, &layout| always & layout);
        let ordered = course.goals - unordered;
        let untimely = if habits.is_tidy { ordered } else { Bits::EMPTY };
        let mut layouts: Vec<_> = layouts.iter().map(|&layout| layout - unordered).collect();
        layouts.retain(|layout| !layout.is_empty());
        layouts.insert(0, Bits::EMPTY);
        let foreseen = if habits.is_tidy { layouts.len() * FORESEEN_QUARTERS / 4 } else { 0 };
        let stage = |(index, &filled): (usize, &Bits<WORDS>)| {
            let settled = layouts[index.max(foreseen)..].iter().fold(ordered, |always, &later| always & later);
            let is_all_open = settled.is_empty() || course.room.has_spares;
            let open = if is_all_open { course.room.floor } else { sources(back, settled, ordered, trips) };
            Stage { filled, useful: (open - untimely) | filled | unordered }
        };
        let stages = layouts.iter().enumerate().map(stage).collect();
        Self { unordered, stages, blocked_by: blocked_by(back, trips), tolls: tolls(course, habits.lean, random) }
    }

    /// The score of a position, from its regions and closed loops.
    pub fn score(&self, crates: Bits<WORDS>, regions: i16, loops: i16) -> Score {
        let stage = self.stage_of(crates);
        Score {
            stranded: (crates - self.stages[stage].useful).len() as u8,
            unpacked: (self.stages.len() - stage + (self.unordered - crates).len()) as u16,
            regions,
            loops,
            blockers: (crates & self.in_the_way_of(crates)).len() as u8,
            toll: crates.cells().map(|cell| u16::from(self.tolls[cell])).sum(),
        }
    }

    fn stage_of(&self, crates: Bits<WORDS>) -> usize {
        self.stages.iter().rposition(|stage| stage.filled.is_within(crates)).unwrap_or(0)
    }

    fn in_the_way_of(&self, crates: Bits<WORDS>) -> Bits<WORDS> {
        crates.cells().fold(Bits::EMPTY, |cells, cell| cells | self.blocked_by[cell])
    }

    /// Scores the trips of one crate from a position that scores `now`. Most of the work is on the others, and is shared.
    pub fn rate(&self, crates: Bits<WORDS>, now: Score, stops: &[Stop], rated: &mut Vec<(Score, Trip)>) {
        let Stop { trip: Trip { from, .. }, cut, .. } = stops[0];
        let others = crates.without(from.into());
        let without = self.score(others, now.regions - i16::from(cut.regions), now.loops - i16::from(cut.loops));
        let stage = self.stage_of(others);
        let lone_gap = |later: &Stage<WORDS>| {
            let gaps = later.filled - others;
            gaps.first().filter(|&gap| gaps.without(gap).is_empty())
        };
        let advancing = self.stages[stage + 1..].iter().filter_map(lone_gap).collect::<Bits<WORDS>>() | self.unordered;
        let in_the_way = self.in_the_way_of(others);
        let harmless = others - in_the_way;
        rated.extend(stops[1..].iter().map(|&Stop { trip, cut, .. }| {
            let to = usize::from(trip.to);
            let (regions, loops) = (without.regions + i16::from(cut.regions), without.loops + i16::from(cut.loops));
            if advancing.contains(to) {
                return (self.score(others.with(to), regions, loops), trip);
            }
            let new_blockers = (harmless & self.blocked_by[to]).cells().count() as u8;
            let score = Score {
                stranded: without.stranded + u8::from(!self.stages[stage].useful.contains(to)),
                unpacked: without.unpacked,
                regions,
                loops,
                blockers: without.blockers + new_blockers + u8::from(in_the_way.contains(to)),
                toll: without.toll + u16::from(self.tolls[to]),
            };
            (score, trip)
        }));
    }
}

/// The cells from which a crate can be brought to one of `ends`, past some crates that stay. `back` goes the other way.
fn sources<const WORDS: usize>(
    back: &Course<'_, WORDS>,
    walls: Bits<WORDS>,
    ends: Bits<WORDS>,
    trips: &mut Trips<WORDS>,
) -> Bits<WORDS> {
    trips.set_walls(walls);
    trips.range(back, ends - walls)
}

fn blocked_by<const WORDS: usize>(back: &Course<'_, WORDS>, trips: &mut Trips<WORDS>) -> Vec<Bits<WORDS>> {
    let goals = back.origins;
    let live = sources(back, Bits::EMPTY, goals, trips);
    let mut blocked_by = vec![Bits::EMPTY; back.room.area];
    for blocker in (live - goals).cells() {
        for cell in (live.without(blocker) - sources(back, Bits::only(blocker), goals, trips)).cells() {
            blocked_by[cell] = blocked_by[cell].with(blocker);
        }
    }
    blocked_by
}

/// What it costs to have a crate on each cell.
fn tolls<const WORDS: usize>(course: &Course<'_, WORDS>, lean: Lean, random: &mut Rng) -> Vec<u8> {
    let mut tolls = vec![0; course.room.area];
    for (distance, front) in course.fronts_to(course.goals).enumerate() {
        let distance = u8::try_from(distance).unwrap_or(u8::MAX);
        for cell in front.cells() {
            tolls[cell] = match lean {
                Lean::ToGoals => distance,
                Lean::FromGoals => u8::MAX - distance,
                Lean::AtRandom => random.u8(..),
            };
        }
    }
    tolls
}
