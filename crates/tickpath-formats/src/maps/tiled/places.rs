//! The places and routes that a map names.

use std::collections::BTreeMap;

use super::outline::{Outline, Point, ROUNDING};
use super::templates::Object;
use tickpath_model::grid::{Cell, Run};
use tickpath_model::level::Sheet;

#[derive(Default)]
pub struct Landmarks {
    by_name: Named,
    by_class: Named,
}

#[derive(Default)]
struct Named {
    cells: BTreeMap<String, Vec<Run>>,
    lines: BTreeMap<String, Vec<Vec<Cell>>>,
}

impl Landmarks {
    pub fn add_class(&mut self, class: &str, cells: &[Run]) {
        self.by_class.cells.entry(class.into()).or_default().extend(cells);
    }

    /// Notes an object's cells, and its corners if it is drawn point by point, under its name and its class.
    pub fn add_object(&mut self, object: &Object<'_>, whole: &[Outline], cells: &[Run]) {
        let has_points = ["polyline", "polygon"].iter().any(|shape| object.element.child(shape).is_some());
        let cell = |[x, y]: Point| Cell::new((x + ROUNDING).floor() as i32, (y + ROUNDING).floor() as i32);
        for (word, named) in [(object.element.text("name"), &mut self.by_name), (object.class(), &mut self.by_class)] {
            let Some(word) = word else { continue };
            named.cells.entry(word.into()).or_default().extend(cells);
            if let Some(outline) = whole.first().filter(|_| has_points) {
                named.lines.entry(word.into()).or_default().push(outline.way_along().into_iter().map(cell).collect());
            }
        }
    }

    pub fn onto(self, sheet: Sheet) -> Sheet {
        let Self { by_name: Named { cells: names, mut lines }, by_class } = self;
        lines.extend(by_class.lines.into_iter().filter(|(class, _)| !names.contains_key(class)));
        let [names, classes] = [names, by_class.cells]
            .map(|places| places.into_iter().map(|(word, runs)| (word, runs.into_iter().collect())).collect());
        Sheet { names, classes, lines, ..sheet }
    }
}
