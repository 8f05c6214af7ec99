//! The legs that each robot of a live fleet has been told to drive, and has not finished.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::fleet::roads::CellId;
use tickpath_model::plan::Stretch;

#[derive(Clone, Default)]
pub(in crate::fleet::shift) struct Told {
    /// The number of the first of its `legs`.
    pub first: usize,
    pub legs: VecDeque<Stretch>,
    /// How many it has said that it has finished. One that has never said is taken to be on time.
    pub reported: Option<usize>,
    /// For each other robot, the last of its legs that this one has been told to wait for.
    pub awaited: FxHashMap<usize, usize>,
}

impl Told {
    /// How many legs it has been given in all.
    pub fn count(&self) -> usize {
        self.first + self.legs.len()
    }
}

pub(in crate::fleet::shift) struct Orders {
    pub robots: Vec<Told>,
    /// For each cell, the last robot that has been told to leave it, and the number of that leg.
    pub left_by: FxHashMap<CellId, (usize, usize)>,
}

impl Orders {
    pub fn new(robots: usize) -> Self {
        Self { robots: vec![Told::default(); robots], left_by: FxHashMap::default() }
    }

    pub fn finish_a_leg(&mut self, robot: usize) {
        let told = &mut self.robots[robot];
        told.legs.pop_front();
        told.first += 1;
    }
}
