//! Positions that can be seen to be lost. Each test is of an easier puzzle, so it never throws out a plan.
//!
//! | test | the easier puzzle |
//! |---|---|
//! | frozen crates | none can move before another of them has |
//! | a matching | each goal needs a crate of its own, with only the frozen ones in the way |
//! | a corral | only its fence is there, and a crate that gets away from it vanishes |

use rustc_hash::{FxHashMap, FxHashSet};

use super::trips::Trips;
use crate::budget::{bytes_of, bytes_of_map};
use crate::puzzles::pushes::course::{Course, Courses, Sense};
use crate::puzzles::pushes::room::Placing;
use crate::store::Bits;
use tickpath_model::grid::Direction;

/// A flood takes as long as so many stops of a trip.
pub(super) const WORK_OF_A_FLOOD: u64 = 12;

pub(super) struct Deadlocks<'a, const WORDS: usize> {
    course: &'a Course<'a, WORDS>,
    back: &'a Course<'a, WORDS>,
    /// For each goal that some frozen crates leave, the cells from which a crate can be brought to it.
    sources: Vec<Bits<WORDS>>,
    /// Where those of each set of frozen crates begin.
    first_sources: FxHashMap<Bits<WORDS>, usize>,
    /// Whether each fence that has been searched is lost.
    fences: FxHashMap<Placing<WORDS>, bool>,
    most_fence_states: usize,
    seen: FxHashSet<Placing<WORDS>>,
    pub work: u64,
}

impl<'a, const WORDS: usize> Deadlocks<'a, WORDS> {
    pub fn new(courses: &'a Courses<'a, WORDS>, sense: Sense, most_fence_states: usize) -> Self {
        Self {
            course: &courses[sense as usize],
            back: &courses[sense.reversed() as usize],
            sources: Vec::new(),
            first_sources: FxHashMap::default(),
            fences: FxHashMap::default(),
            most_fence_states,
            seen: FxHashSet::default(),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.sources) + bytes_of_map(&self.first_sources) + bytes_of_map(&self.fences)
    }

    /// Whether the crates are lost wherever the player is.
    pub fn is_stuck(&mut self, crates: Bits<WORDS>, trips: &mut Trips<WORDS>) -> bool {
        let (course, frozen) = (self.course, self.course.frozen(crates));
        if !course.room.has_spares && !frozen.is_within(course.goals) {
            return true;
        }
        let goals = course.goals - frozen;
        let first = *self.first_sources.entry(frozen).or_insert_with(|| {
            trips.set_walls(frozen);
            self.sources.extend(goals.cells().map(|goal| trips.range(self.back, Bits::only(goal))));
            self.sources.len() - goals.len()
        });
        self.work += goals.len() as u64;
        !can_match(&self.sources[first..first + goals.len()], crates - frozen)
    }

    /// Whether the fence of a corral can be neither cleared nor put on goals.
    pub fn is_sealed(&mut self, crates: Bits<WORDS>, player: usize, corral: Bits<WORDS>) -> bool {
        let room = self.course.room;
        if room.has_spares {
            return false;
        }
        // The crates that touch the fence are part of it, as they may be what holds it.
        let fence = room.flood(room.around(corral) & crates, crates);
        let region = room.region(fence, player);
        let placing = Placing::new(fence, region);
        self.work += WORK_OF_A_FLOOD;
        if let Some(&is_lost) = self.fences.get(&placing) {
            return is_lost;
        }
        let is_lost = self.is_lost(fence, region);
        self.fences.insert(placing, is_lost);
        is_lost
    }

    /// A search that is cut short proves nothing.
    fn is_lost(&mut self, fence: Bits<WORDS>, region: Bits<WORDS>) -> bool {
        let (course, room) = (self.course, self.course.room);
        let zone = room.floor - region;
        self.seen.clear();
        let mut open = vec![(fence, region.first().unwrap_or(0))];
        while let Some((crates, player)) = open.pop() {
            if crates.is_within(course.goals) || self.seen.len() >= self.most_fence_states {
                return false;
            }
            let region = room.region(crates, player);
            self.work += WORK_OF_A_FLOOD;
            let placing = Placing::new(crates, region);
            if !self.seen.insert(placing) {
                continue;
            }
            match self.fences.get(&placing) {
                Some(true) => continue,
                Some(false) => return false,
                None => {}
            }
            let first = open.len();
            for way in Direction::ALL {
                for from in course.movable(crates, region, way).cells() {
                    let (to, player) = course.after(from, way);
                    let moved = crates.without(from).with(to);
                    if !course.is_jammed(moved) {
                        open.push((moved & zone, player));
                    }
                }
            }
            // A move by which a crate vanishes is tried first.
            open[first..].sort_by_key(|(crates, _)| std::cmp::Reverse(crates.len()));
        }
        true
    }
}

/// Whether each of some sets of cells can be given a crate of its own.
fn can_match<const WORDS: usize>(sources: &[Bits<WORDS>], crates: Bits<WORDS>) -> bool {
    let mut matching = Matching { sources, free: crates, untried: crates, given: Vec::with_capacity(sources.len()) };
    (0..sources.len()).all(|goal| {
        matching.untried = crates;
        matching.find_crate(goal).inspect(|&cell| matching.given.push(cell)).is_some()
    })
}

struct Matching<'a, const WORDS: usize> {
    sources: &'a [Bits<WORDS>],
    free: Bits<WORDS>,
    untried: Bits<WORDS>,
    /// The crate of each goal so far.
    given: Vec<usize>,
}

impl<const WORDS: usize> Matching<'_, WORDS> {
    /// A free crate, or one whose goal can do with another.
    fn find_crate(&mut self, goal: usize) -> Option<usize> {
        if let Some(cell) = (self.sources[goal] & self.free).first() {
            self.free = self.free.without(cell);
            return Some(cell);
        }
        loop {
            let cell = (self.sources[goal] & self.untried).first()?;
            self.untried = self.untried.without(cell);
            let owner = self.given.iter().position(|&given| given == cell)?;
            if let Some(other) = self.find_crate(owner) {
                self.given[owner] = other;
                return Some(cell);
            }
        }
    }
}
