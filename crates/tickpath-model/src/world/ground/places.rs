//! Turns the ways to name cells into cells.

use std::sync::Arc;

use super::areas::{self, Taking};
use super::scale::{Ruler, Scale};
use super::terrain::Terrain;
use crate::error::{AtKey, Error, Result, error};
use crate::grid::{BitGrid, Cell, Frame, Rect, Region, Union};
use crate::level::quantity::{Kind, Quantity, approximately, rounded_up};
use crate::level::{InMetres, MapObject, Sheet, Where, caps};
use crate::meter;
use crate::world::body::compiled::Body;

pub(crate) struct Places<'a> {
    pub sheet: &'a Sheet,
    /// Without the walls of zones.
    floor: &'a BitGrid,
    pub ruler: Ruler,
    /// The cells covered at the start, once they are known, if "start" means them.
    pub start: Option<Region>,
}

impl<'a> Places<'a> {
    pub fn new(terrain: &'a Terrain, scale: Arc<Scale>) -> Self {
        Self { sheet: &terrain.sheet, floor: terrain.floor(), ruler: Ruler::new(scale), start: None }
    }

    /// The cells of a place. `what` names it in errors, as in "the goal".
    pub fn resolve(&self, place: &Where, what: &str) -> Result<Region> {
        self.kept(place, Taking::Middles, what)
    }

    /// The same, with a key to blame for an error.
    pub fn at_key(&self, place: &Where, what: &str, key: impl std::fmt::Display) -> Result<Region> {
        self.resolve(place, what).at_key(key)
    }

    /// The same for a key that may be left out, and then has no cells.
    pub fn if_given(&self, place: Option<&Where>, what: &str, key: &str) -> Result<Region> {
        place.map_or_else(|| Ok(Region::default()), |place| self.at_key(place, what, key))
    }

    /// The corners of the polyline that a place names, if it names one.
    pub fn line(&self, place: &Where) -> Result<Option<&[Cell]>> {
        let Some(name) = place.name() else { return Ok(None) };
        match self.sheet.lines.get(name).map(Vec::as_slice) {
            None => Ok(None),
            Some([corners]) => Ok(Some(corners)),
            Some(lines) => Err(error!("{} lines of the map are called {name:?}", lines.len())
                .with_help("give each route a name of its own")),
        }
    }

    /// The objects that a place names, one by one, if the map keeps them so.
    pub fn objects_apart(&self, place: &Where) -> Option<&[MapObject]> {
        self.sheet.objects.get(place.name()?).map(Vec::as_slice)
    }

    /// The objects of a name, or else those of that class.
    fn objects(&self, name: &str) -> Option<&Region> {
        self.sheet.names.get(name).or_else(|| self.sheet.classes.get(name))
    }

    fn object_names(&self) -> impl Iterator<Item = &str> {
        self.sheet.names.keys().chain(self.sheet.classes.keys()).map(String::as_str)
    }

    /// The same for a place to keep out of: an outline takes every cell that it overlaps.
    pub fn overlapped(&self, place: &Where, what: &str) -> Result<Region> {
        self.kept(place, Taking::Overlapped, what)
    }

    /// The facing with this name, or at this angle.
    pub fn facing(&self, body: &Body, name: &str) -> Result<usize> {
        self.ruler.facing(&body.facings, body.outline.is_some(), name)
    }

    /// Every part of a level gets its cells here, so this holds any number of them to the limits.
    fn kept(&self, place: &Where, taking: Taking, what: &str) -> Result<Region> {
        let cells = self.cells(place, taking, what)?;
        meter::keep(cells.bytes())?;
        Ok(cells)
    }

    fn cells(&self, place: &Where, taking: Taking, what: &str) -> Result<Region> {
        let outlined =
            |metres: &[[f64; 2]]| areas::outlined(metres, taking, self.frame(what)?, self.floor.bounds(), what);
        match place {
            Where::Cell(cell) => Ok(self.on_map(*cell, what)?.into()),
            Where::Rectangle { from, to } => {
                Ok(Rect::between(self.on_map(*from, what)?, self.on_map(*to, what)?).into())
            }
            Where::Metres { metres } => Ok(self.cell_in_metres(*metres, what)?.into()),
            Where::Name(name) => self.named(name, what).cloned(),
            Where::Object { object } => self.object(object, what).cloned(),
            Where::List(parts) => self.cells_of_all(parts.iter(), taking, what),
            &Where::Span { from: InMetres { metres: from }, to: InMetres { metres: to } } => {
                outlined(&[from, [to[0], from[1]], to, [from[0], to[1]]])
            }
            Where::Polygon { polygon, unit } => {
                let metres = approximately(&Quantity::positive(&format!("1 {unit}"), &[Kind::Length])?.value);
                outlined(&polygon.iter().map(|corner| corner.map(|part| part * metres)).collect::<Vec<_>>())
            }
            Where::NearWalls { near_walls } => {
                let cells = rounded_up(&self.ruler.length(near_walls)?);
                caps::count(cells, caps::SIDE, "cells from the walls")?;
                Ok(areas::near_walls(self.floor, cells as i32))
            }
        }
    }

    /// The cells of several places.
    pub fn cells_of_all<'p>(
        &self,
        parts: impl Iterator<Item = &'p Where>,
        taking: Taking,
        what: &str,
    ) -> Result<Region> {
        let mut all = Union::default();
        for part in parts {
            let cells = self.cells(part, taking, what)?;
            meter::work(cells.bytes())?;
            all.add(cells.runs());
        }
        Ok(all.finish())
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.get(cell)
    }

    pub fn on_map(&self, cell: Cell, what: &str) -> Result<Cell> {
        on_map(&self.sheet.floor, cell, what)
    }

    fn frame(&self, what: &str) -> Result<Frame> {
        self.ruler.scale.frame.ok_or_else(|| {
            error!("{what} is in metres, but only a ROS map has a scale of its own")
                .with_help("give a cell, as in 3,1; or add units = { cell = \"5cm\" } to the level, or pass --cell 5cm")
        })
    }

    /// The cell that holds a point.
    fn cell_in_metres(&self, metres: [f64; 2], what: &str) -> Result<Cell> {
        let frame = self.frame(what)?;
        let cell = frame.place_centre(metres, Cell::default());
        if self.floor.bounds().contains(cell) && metres.iter().all(|part| part.is_finite()) {
            return Ok(cell);
        }
        let error = error!("{what} {}m,{}m is off the map", metres[0], metres[1]);
        Err(error.with_help(format!("the map runs {}", frame.extent(self.floor.size()))))
    }

    fn named(&self, name: &str, what: &str) -> Result<&Region> {
        let symbol = name.chars().next().filter(|symbol| symbol.len_utf8() == name.len());
        let start = self.start.as_ref().filter(|_| name == "start");
        match start.or(self.objects(name)).or_else(|| self.sheet.marks.get(&symbol?)) {
            Some(cells) if cells.is_empty() => Err(off_the_map(name, what)),
            Some(cells) => Ok(cells),
            None if name == "start" => Err(error!("the start cannot be given as \"start\"")),
            None => Err(self.unknown(name, what, symbol.is_some())),
        }
    }

    fn object(&self, name: &str, what: &str) -> Result<&Region> {
        match self.objects(name) {
            Some(cells) if cells.is_empty() => Err(off_the_map(name, what)),
            Some(cells) => Ok(cells),
            None => Err(error!("{what} is the object {name:?}, but the map has no object of that name")
                .suggest(name, self.object_names())),
        }
    }

    fn unknown(&self, name: &str, what: &str, is_symbol: bool) -> Error {
        let error = error!("{what} is {name:?}, which is not on the map");
        match self.object_names().next() {
            Some(_) => error.suggest(name, self.object_names()),
            _ if is_symbol => error,
            _ => error.with_help("a place is one symbol of the drawing, a cell [x, y], a rectangle or \"start\""),
        }
    }
}

fn off_the_map(object: &str, what: &str) -> Error {
    error!("{what} is the object {object:?}, which lies off the map")
}

pub fn on_map(floor: &BitGrid, cell: Cell, what: &str) -> Result<Cell> {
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
