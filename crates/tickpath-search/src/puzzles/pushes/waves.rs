//! The exact search: breadth first, a step at a time, from the start and from the end until the two meet.
//!
//! A **layout** is where the crates are. It keeps a bit for each cell that the player has been on, so one step of all
//! the walks from a push is a few shifts. Such a spreading walk is a **ripple**. Where it touches a crate, it starts
//! another in the next layout, unless the player has been there before.
//!
//! ```text
//!     2 1 2 3          . . . .
//!     1 0 $ .    ->    . . 1 $        the steps so far, in a layout and in the one after a push
//!     2 1 2 3          . 3 2 3
//! ```
//!
//! The side with fewer ripples goes next, so a room that is far easier backwards is searched backwards.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::course::{Course, Courses, Sense};
use super::plan::{Push, Turn, joined};
use crate::budget::{Allowance, Budget, Limit, bytes_of, bytes_of_table};
use crate::store::Bits;
use tickpath_model::grid::Direction::{self, East, North, South, West};

/// Most small rooms need no more.
const FIRST_CAPACITY: usize = 1 << 11;
/// Layouts and arrivals are numbered in 32 bits.
const MOST_ARRIVALS: usize = u32::MAX as usize / 2;
/// The arrival that both sides begin with.
const OUTSET: u32 = 0;

/// Chooses the layouts that a search goes through. It may keep a note on each.
pub(super) trait Sieve<const WORDS: usize> {
    /// The note of the layout that a side begins with.
    fn first_note(&self, sense: Sense) -> u32;

    /// The note of a layout that is one move from one with the note `before`, unless it is left out.
    fn admit(&mut self, course: &Course<'_, WORDS>, crates: Bits<WORDS>, before: u32) -> Option<u32>;

    /// The steps that it takes, at the least, from a layout to the far end.
    fn steps_left(&self, sense: Sense, note: u32) -> u32;

    /// What it costs to admit a layout of so many crates, in steps of a ripple.
    fn work_of_a_layout(&self, crates: usize) -> u64;
}

struct Layout<const WORDS: usize> {
    crates: Bits<WORDS>,
    /// By sense.
    visited: [Bits<WORDS>; 2],
    notes: [u32; 2],
}

#[derive(Clone, Copy)]
struct Ripple<const WORDS: usize> {
    front: Bits<WORDS>,
    layout: u32,
    arrival: u32,
}

/// The push that began a ripple.
struct Arrival {
    before: u32,
    push: Push,
}

pub(super) struct Waves<'a, const WORDS: usize, S> {
    courses: &'a Courses<'a, WORDS>,
    pub sieve: S,
    layouts: Vec<Layout<WORDS>>,
    numbers: HashTable<u32>,
    arrivals: Vec<Arrival>,
    /// By sense, the ripples after the last step, and how many steps that is.
    ripples: [Vec<Ripple<WORDS>>; 2],
    depths: [u32; 2],
    spent: Vec<Ripple<WORDS>>,
    allowance: Allowance<'a>,
    /// So far, in steps of a ripple.
    pub work: u64,
}

impl<'a, const WORDS: usize, S: Sieve<WORDS>> Waves<'a, WORDS, S> {
    /// The room is not finished as it stands.
    pub fn new(courses: &'a Courses<'a, WORDS>, sieve: S, budget: &'a Budget<'a>) -> Self {
        let mut waves = Self {
            courses,
            sieve,
            layouts: Vec::with_capacity(FIRST_CAPACITY),
            numbers: HashTable::with_capacity(FIRST_CAPACITY),
            arrivals: vec![Arrival { before: OUTSET, push: Push { from: 0, way: North } }],
            ripples: Default::default(),
            depths: [0; 2],
            spent: Vec::new(),
            allowance: Allowance::new(budget),
            work: 0,
        };
        let room = courses[0].room;
        for (sense, front) in Sense::BOTH.into_iter().zip([Bits::only(room.player), room.floor - room.targets]) {
            let layout = waves.add_layout(courses[sense as usize].origins);
            waves.layouts[layout as usize].visited[sense as usize] = front;
            waves.layouts[layout as usize].notes[sense as usize] = waves.sieve.first_note(sense);
            waves.ripples[sense as usize].push(Ripple { front, layout, arrival: OUTSET });
        }
        waves
    }

    /// No plan that is still to be found has fewer steps.
    pub fn bound(&self) -> u32 {
        self.depths[0] + self.depths[1] + 1
    }

    /// Takes one more step on one side, in search of a plan of fewer steps than `ceiling`. It finds a shortest.
    pub fn advance(&mut self, ceiling: u32) -> Result<Turn, Limit> {
        if self.bound() >= ceiling || self.ripples.iter().any(Vec::is_empty) {
            return Ok(Turn::Exhausted);
        }
        // With spare crates, there is no one layout to go back from.
        let goes_forwards = self.courses[0].room.has_spares || self.ripples[0].len() <= self.ripples[1].len();
        let sense = if goes_forwards { Sense::Pushing } else { Sense::Pulling };
        let mut ripples = std::mem::replace(&mut self.ripples[sense as usize], std::mem::take(&mut self.spent));
        let steps_to_spare = ceiling - self.depths[sense as usize];
        let old_layouts = self.layouts.len();
        for &ripple in &ripples {
            self.allowance.step(|| {
                let lists = bytes_of(&ripples) + self.ripples.iter().map(bytes_of).sum::<usize>();
                lists + bytes_of(&self.layouts) + bytes_of(&self.arrivals) + bytes_of_table(&self.numbers)
            })?;
            if self.arrivals.len() > MOST_ARRIVALS {
                return Err(Limit::Memory);
            }
            if let Some(plan) = self.spread(sense, ripple, steps_to_spare) {
                return Ok(Turn::Found(plan));
            }
        }
        let work_of_a_layout = self.sieve.work_of_a_layout(self.courses[0].origins.len());
        self.work += ripples.len() as u64 + (self.layouts.len() - old_layouts) as u64 * work_of_a_layout;
        self.depths[sense as usize] += 1;
        ripples.clear();
        self.spent = ripples;
        Ok(Turn::Unfinished)
    }

    #[inline(always)]
    fn spread(&mut self, sense: Sense, ripple: Ripple<WORDS>, steps_to_spare: u32) -> Option<Vec<Push>> {
        let course = &self.courses[sense as usize];
        let Layout { crates, visited, notes } = &self.layouts[ripple.layout as usize];
        let (crates, note) = (*crates, notes[sense as usize]);
        if self.sieve.steps_left(sense, note) >= steps_to_spare {
            return None;
        }
        let near = course.room.around(ripple.front);
        let front = near - crates - visited[sense as usize];
        if !front.is_empty()
            && let Some(plan) = self.keep(sense, Ripple { front, ..ripple })
        {
            return Some(plan);
        }
        if !near.meets(crates) {
            return None;
        }
        let movable = |way: Direction| course.movable(crates, ripple.front, way);
        let movable = [movable(North), movable(East), movable(South), movable(West)];
        for from in (movable[0] | movable[1] | movable[2] | movable[3]).cells() {
            let mut ways = (0..4).fold(0_u32, |ways, way| ways | u32::from(movable[way].contains(from)) << way);
            while ways != 0 {
                let way = Direction::ALL[ways.trailing_zeros() as usize % 4];
                ways &= ways - 1;
                let (to, player) = course.after(from, way);
                let Some(layout) = self.enter(course, crates.without(from).with(to), player, note) else { continue };
                let arrival = self.arrivals.len() as u32;
                self.arrivals.push(Arrival { before: ripple.arrival, push: course.push_of(from, way) });
                if course.room.has_spares && course.goals.is_within(self.layouts[layout as usize].crates) {
                    return Some(joined([self.pushes_back_from(arrival), Vec::new()]));
                }
                if let Some(plan) = self.keep(sense, Ripple { front: Bits::only(player), layout, arrival }) {
                    return Some(plan);
                }
            }
        }
        None
    }

    /// The number of a layout, unless it is left out or the player has been on that cell in it.
    #[inline(always)]
    fn enter(&mut self, course: &Course<'_, WORDS>, crates: Bits<WORDS>, player: usize, before: u32) -> Option<u32> {
        let side = course.sense as usize;
        let is_it = |&number: &u32| self.layouts[number as usize].crates == crates;
        let known = self.numbers.find(FxBuildHasher.hash_one(crates), is_it).copied();
        let visited = known.map_or(Bits::EMPTY, |number| self.layouts[number as usize].visited[side]);
        if !visited.is_empty() {
            return known.filter(|_| !visited.contains(player));
        }
        let note = self.sieve.admit(course, crates, before)?;
        let number = known.unwrap_or_else(|| self.add_layout(crates));
        self.layouts[number as usize].notes[side] = note;
        Some(number)
    }

    #[inline(always)]
    fn add_layout(&mut self, crates: Bits<WORDS>) -> u32 {
        let number = self.layouts.len() as u32;
        self.layouts.push(Layout { crates, visited: [Bits::EMPTY; 2], notes: [0; 2] });
        let hash_of = |&number: &u32| FxBuildHasher.hash_one(self.layouts[number as usize].crates);
        self.numbers.insert_unique(FxBuildHasher.hash_one(crates), number, hash_of);
        number
    }

    /// Keeps a ripple for the next step. It gives a plan if the other side has been there.
    #[inline(always)]
    fn keep(&mut self, sense: Sense, ripple: Ripple<WORDS>) -> Option<Vec<Push>> {
        let visited = &mut self.layouts[ripple.layout as usize].visited;
        visited[sense as usize] = visited[sense as usize] | ripple.front;
        self.ripples[sense as usize].push(ripple);
        if ripple.front.meets(visited[sense.reversed() as usize]) { self.meet(sense, ripple) } else { None }
    }

    #[cold]
    fn meet(&self, sense: Sense, ripple: Ripple<WORDS>) -> Option<Vec<Push>> {
        let is_met = |other: &&Ripple<WORDS>| other.layout == ripple.layout && other.front.meets(ripple.front);
        let mut arrivals = [self.ripples[sense.reversed() as usize].iter().find(is_met)?.arrival; 2];
        arrivals[sense as usize] = ripple.arrival;
        Some(joined(arrivals.map(|arrival| self.pushes_back_from(arrival))))
    }

    fn pushes_back_from(&self, arrival: u32) -> Vec<Push> {
        let chain = std::iter::successors(Some(arrival), |&later| Some(self.arrivals[later as usize].before));
        chain.take_while(|&arrival| arrival != OUTSET).map(|arrival| self.arrivals[arrival as usize].push).collect()
    }
}
