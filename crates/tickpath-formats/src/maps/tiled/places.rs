//! The places and routes that a map names.

use std::collections::BTreeMap;

use super::outline::{Outline, Point, ROUNDING};
use super::templates::Object;
use tickpath_model::grid::{Cell, Region, Run};
use tickpath_model::level::{Course, MapObject, Sheet};

#[derive(Default)]
pub struct Landmarks {
    by_name: Named,
    by_class: Named,
}

#[derive(Default)]
struct Named {
    objects: BTreeMap<String, Vec<MapObject>>,
    lines: BTreeMap<String, Vec<Vec<Cell>>>,
}

impl Named {
    fn add(&mut self, word: &str, cells: &[Run], course: Option<Course>) {
        self.objects.entry(word.into()).or_default().push(MapObject { cells: cells.iter().copied().collect(), course });
    }

    fn cells(&self) -> BTreeMap<String, Region> {
        let joined = |objects: &[MapObject]| objects.iter().flat_map(|object| object.cells.runs()).copied().collect();
        self.objects.iter().map(|(word, objects)| (word.clone(), joined(objects))).collect()
    }
}

impl Landmarks {
    pub fn add_class(&mut self, class: &str, cells: &[Run]) {
        self.by_class.add(class, cells, None);
    }

    /// Notes an object's cells, and its corners if it is drawn point by point, under its name and its class.
    pub fn add_object(&mut self, object: &Object<'_>, whole: &[Outline], cells: &[Run], course: Option<Course>) {
        let has_points = ["polyline", "polygon"].iter().any(|shape| object.element.child(shape).is_some());
        let cell = |[x, y]: Point| Cell::new((x + ROUNDING).floor() as i32, (y + ROUNDING).floor() as i32);
        for (word, named) in [(object.element.text("name"), &mut self.by_name), (object.class(), &mut self.by_class)] {
            let Some(word) = word else { continue };
            named.add(word, cells, course.clone());
            if let Some(outline) = whole.first().filter(|_| has_points) {
                named.lines.entry(word.into()).or_default().push(outline.way_along().into_iter().map(cell).collect());
            }
        }
    }

    pub fn onto(self, sheet: Sheet) -> Sheet {
        let (names, classes) = (self.by_name.cells(), self.by_class.cells());
        let Self { by_name: Named { mut objects, mut lines }, by_class } = self;
        lines.extend(by_class.lines.into_iter().filter(|(class, _)| !names.contains_key(class)));
        objects.extend(by_class.objects.into_iter().filter(|(class, _)| !names.contains_key(class)));
        let is_class_of_several = |word: &str, all: &[MapObject]| all.len() > 1 && !names.contains_key(word);
        objects.retain(|word, all| is_class_of_several(word, all) || all.iter().any(|own| own.course.is_some()));
        Sheet { names, classes, lines, objects, ..sheet }
    }
}
