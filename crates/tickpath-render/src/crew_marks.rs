//! The shapes of a fleet's agents. `page/crew.js` draws the same.

use super::crew::{Crew, Member, Row};
use super::marks::{Ink, Marks, Point, Shape};
use tickpath_model::grid::{Cell, Region};

/// The agents take these in turn. The one that is picked out has the body's own.
const INKS: [Ink; 7] = [Ink::Key1, Ink::Key2, Ink::Key3, Ink::Key4, Ink::Treasure, Ink::Cost3, Ink::Limit];
/// With more agents, their ways would hide the floor.
const MOST_TRAILS: usize = 50;
const MOST_NAMES: usize = 300;
const NAME_PIXELS: f64 = 12.0;
/// A letter's width, as a part of its height, in the widest of the fonts.
const LETTER_WIDTH: f64 = 0.88;
/// With more agents than this, a name is left out unless its body is as tall as it.
const MOST_NAMES_BESIDE: usize = 30;
const LONGEST_NAME: usize = 10;

fn ink(number: usize) -> Ink {
    INKS[number % INKS.len()]
}

fn centre(cells: &Region) -> Point {
    cells
        .bounds()
        .map_or([0.0; 2], |bounds| <[i32; 2]>::from(bounds.min + bounds.max).map(|twice| f64::from(twice + 1) / 2.0))
}

impl Marks<'_> {
    /// The goals and the items of the agents that are not picked out.
    pub fn crew_goals(&mut self) {
        for (number, member) in self.scene.crew.iter().flat_map(Crew::others) {
            if member.goal.len() == 1 {
                self.ring(ink(number), centre(&member.goal), 0.3 / self.unit.sqrt(), 0.12 / self.unit.sqrt());
            } else {
                self.outline(ink(number), &member.goal, 0.1);
            }
            for &cell in &member.items {
                self.symbol(
                    ink(number),
                    centre(&cell.into()),
                    Cell::new(1, 0),
                    &[[0.3, 0.0], [0.0, 0.3], [-0.3, 0.0], [0.0, -0.3]],
                );
            }
        }
    }

    pub fn crew_trails(&mut self) {
        let Some(crew) = self.scene.crew.as_ref().filter(|crew| crew.members.len() <= MOST_TRAILS) else { return };
        for (number, member) in crew.others() {
            let middle = |&(_, x, y, facing, _): &Row| {
                let [right, down] = crew.bodies[member.body][usize::from(facing)].centre;
                [f64::from(x) + right, f64::from(y) + down]
            };
            self.add(ink(number), Shape::Line(member.rows.iter().map(middle).collect(), 0.09 * self.unit));
        }
    }

    /// The agents that are not picked out, and the names of all.
    pub fn crew(&mut self, tick: u64) {
        let Some(crew) = &self.scene.crew else { return };
        for (number, member) in crew.others() {
            self.add(ink(number), Shape::Cells(crew.cells_at(member, tick)));
        }
        for (number, member) in crew.members.iter().enumerate() {
            let cells = crew.cells_at(member, tick);
            let is_large = cells.bounds().is_some_and(|bounds| f64::from(bounds.size().y) * self.pixels >= NAME_PIXELS);
            if number == crew.picked || crew.members.len() <= if is_large { MOST_NAMES } else { MOST_NAMES_BESIDE } {
                self.name(member, &cells, number == crew.picked);
            }
        }
    }

    /// A name that is too long for its body goes above it, or below at the top of the map.
    fn name(&mut self, member: &Member, cells: &Region, is_picked: bool) {
        let text: String = member.name.chars().take(LONGEST_NAME).collect();
        let size = cells.bounds().map_or(Cell::new(1, 1), |bounds| bounds.size());
        let height = NAME_PIXELS / self.pixels;
        let width = LETTER_WIDTH * height * text.chars().count() as f64;
        let [x, y] = centre(cells);
        if width <= f64::from(size.x) {
            return self.add(if is_picked { Ink::Floor } else { Ink::Text }, Shape::Label([x, y], height, text));
        }
        let aside = (f64::from(size.y) + height) / 2.0;
        let y = if y - aside >= height / 2.0 { y - aside } else { y + aside };
        let x = x.min(f64::from(self.scene.size.x) - width / 2.0).max(width / 2.0);
        self.add(Ink::Text, Shape::Label([x, y], height, text));
    }
}
