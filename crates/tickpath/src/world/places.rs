//! Turns the ways to name cells into cells.

use crate::error::{Error, Result, error};
use crate::grid::{BitGrid, Cell, Frame, Rect, Region};
use crate::level::{Sheet, Where};

pub(super) struct Places<'a> {
    pub sheet: &'a Sheet,
    /// The cells covered at the start, once they are known, if "start" means them.
    pub start: Option<Region>,
    /// Whether "start" was taken for those cells, though an object of that name lies elsewhere.
    passed_over_object: std::cell::Cell<bool>,
}

impl<'a> Places<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        Self { sheet, start: None, passed_over_object: false.into() }
    }

    /// From now on, "start" means the object of that name.
    pub fn leave_start_to_object(&mut self) {
        self.start = None;
        self.passed_over_object.set(false);
    }

    /// What to say about the places that were resolved so far.
    pub fn warning(&self) -> Option<String> {
        let warning = "\"start\" means where the body starts, as the level has required items; \
            for the map's object of that name, write { object = \"start\" }";
        self.passed_over_object.get().then(|| warning.into())
    }

    /// The cells of a place. `what` names it in errors, as in "the goal".
    pub fn resolve(&self, place: &Where, what: &str) -> Result<Region> {
        match place {
            Where::Cell(cell) => Ok(self.on_map(*cell, what)?.into()),
            Where::Rectangle { from, to } => {
                Ok(Rect::between(self.on_map(*from, what)?, self.on_map(*to, what)?).into())
            }
            Where::Metres { metres } => Ok(self.cell_in_metres(*metres, what)?.into()),
            Where::Name(name) => self.named(name, what).cloned(),
            Where::Object { object } => self.object(object, what).cloned(),
            Where::List(parts) => self.resolve_all(parts.iter(), what),
        }
    }

    /// The cells of several places. They are merged as it goes, so that a long list of large ones is never held whole.
    pub fn resolve_all<'p>(&self, parts: impl Iterator<Item = &'p Where>, what: &str) -> Result<Region> {
        const RUNS_WORTH_MERGING: usize = 1 << 16;
        let mut merged = Region::default();
        let mut pending = Vec::new();
        for part in parts {
            pending.extend_from_slice(self.resolve(part, what)?.runs());
            if pending.len() > merged.runs().len().max(RUNS_WORTH_MERGING) {
                merged = merged.union(&pending.drain(..).collect());
            }
        }
        Ok(merged.union(&pending.into_iter().collect()))
    }

    pub fn on_map(&self, cell: Cell, what: &str) -> Result<Cell> {
        on_map(&self.sheet.floor, cell, what)
    }

    /// The cell that holds a point.
    fn cell_in_metres(&self, metres: [f64; 2], what: &str) -> Result<Cell> {
        let unscaled =
            || error!("{what} is in metres, but only a ROS map has a scale").with_help("give a cell, as in 3,1");
        let frame: Frame = self.sheet.frame.ok_or_else(unscaled)?;
        let (cell, map) = (frame.box_around(metres, Cell::new(1, 1)), self.sheet.floor.size());
        if self.sheet.floor.bounds().contains(cell) && metres.iter().all(|part| part.is_finite()) {
            return Ok(cell);
        }
        let ([x0, y0], [x1, y1]) = (frame.to_metres([0.0, map.y.into()]), frame.to_metres([map.x.into(), 0.0]));
        let error = error!("{what} {}m,{}m is off the map", metres[0], metres[1]);
        Err(error.with_help(format!("the map runs from {x0:.2}m,{y0:.2}m to {x1:.2}m,{y1:.2}m")))
    }

    fn named(&self, name: &str, what: &str) -> Result<&Region> {
        let symbol = name.chars().next().filter(|symbol| symbol.len_utf8() == name.len());
        let start = self.start.as_ref().filter(|_| name == "start");
        if start.zip(self.sheet.names.get(name)).is_some_and(|(start, object)| start != object) {
            self.passed_over_object.set(true);
        }
        match start.or(self.sheet.names.get(name)).or_else(|| self.sheet.marks.get(&symbol?)) {
            Some(cells) if cells.is_empty() => Err(off_the_map(name, what)),
            Some(cells) => Ok(cells),
            None if name == "start" => Err(error!("the start cannot be given as \"start\"")),
            None => Err(self.unknown(name, what, symbol.is_some())),
        }
    }

    fn object(&self, name: &str, what: &str) -> Result<&Region> {
        match self.sheet.names.get(name) {
            Some(cells) if cells.is_empty() => Err(off_the_map(name, what)),
            Some(cells) => Ok(cells),
            None => Err(error!("{what} is the object {name:?}, but the map has no object of that name")
                .suggest(name, self.sheet.names.keys().map(String::as_str))),
        }
    }

    fn unknown(&self, name: &str, what: &str, is_symbol: bool) -> Error {
        let error = error!("{what} is {name:?}, which is not on the map");
        match self.sheet.names.keys().map(String::as_str) {
            names if names.len() > 0 => error.suggest(name, names),
            _ if is_symbol => error,
            _ => error.with_help("a place is one symbol of the drawing, a cell [x, y], a rectangle or \"start\""),
        }
    }
}

fn off_the_map(object: &str, what: &str) -> Error {
    error!("{what} is the object {object:?}, which lies off the map")
}

pub(crate) fn on_map(floor: &BitGrid, cell: Cell, what: &str) -> Result<Cell> {
    let bounds = floor.bounds();
    if bounds.contains(cell) {
        return Ok(cell);
    }
    let (size, swapped) = (bounds.size(), Cell::new(cell.y, cell.x));
    let error = error!("{what} {cell} is off the map, which is {} wide and {} high", size.x, size.y);
    Err(error.with_help(match bounds.contains(swapped) {
        true => format!("cells are [x, y]; did you mean {swapped}?"),
        false => format!("cells are [x, y], counted from 0, so the last is {}", bounds.max),
    }))
}
