//! The way that each chaser goes. Its turn is shown as part of the step that it comes before.

use tickpath_model::grid::{Cell, Region};
use tickpath_model::level::Axis;
use tickpath_model::plan::Violation;
use tickpath_model::world::{Chaser, World};

use crate::list::Track;

pub struct Pursuer {
    /// As at the start.
    pub chaser: Chaser,
    /// Each cell that it passes.
    pub way: Vec<Cell>,
    /// How far along that it is, by the step.
    pub reached: Track<usize>,
    /// If it catches the body, its way there from the end of the last legal step.
    pub pounce: Vec<Cell>,
}

impl Pursuer {
    pub fn new(chaser: &Chaser) -> Self {
        Self { chaser: chaser.clone(), way: vec![chaser.at], reached: [0].into_iter().collect(), pounce: Vec::new() }
    }

    pub fn after(&self, step: usize) -> Cell {
        self.way[self.reached.at(step as u64)]
    }

    pub fn note(&mut self, step: usize, cell: Cell, world: &World) {
        self.way.extend(self.way_to(cell, world).into_iter().skip(1));
        self.reached.note(step as u64, self.way.len() - 1);
    }

    /// A violation names the chaser only in its message.
    pub fn note_catch(&mut self, violation: &Violation, world: &World) {
        let is_catcher = violation.message().starts_with(&format!("{} catches the body", self.chaser.name));
        if let Some(cell) = violation.cell().filter(|_| is_catcher) {
            self.pounce = self.way_to(cell, world);
        }
    }

    /// The verifier tells only where a turn ends. The cells on the way are filled in, round walls, holes and fences.
    fn way_to(&self, end: Cell, world: &World) -> Vec<Cell> {
        let fences = &world.body.fences;
        let is_open = |from: Cell, to: Cell| {
            let fenced: &Region = if from.y == to.y { &fences.east } else { &fences.south };
            let north_west = Cell::new(from.x.min(to.x), from.y.min(to.y));
            !fenced.contains(north_west) && !world.terrain.is_wall(to) && !world.body.holes.contains(to)
        };
        let next = |&at: &Cell| {
            let (across, down) = (Cell::new((end.x - at.x).signum(), 0), Cell::new(0, (end.y - at.y).signum()));
            let in_order = if self.chaser.first == Axis::Horizontal { [across, down] } else { [down, across] };
            in_order.into_iter().map(|by| at + by).filter(|&to| to != at).min_by_key(|&to| !is_open(at, to))
        };
        std::iter::successors(self.way.last().copied(), next).collect()
    }
}
