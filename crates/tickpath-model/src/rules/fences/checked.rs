//! Fences, checked.

use crate::error::{AtKey, Result, error};
use crate::grid::{Direction, Edges, Region, Union};
use crate::level::{self, Course, Spec, Where};
use crate::meter;
use crate::world::ground::places::Places;

pub(crate) fn fences(spec: &Spec, body: &level::Body, places: &Places<'_>) -> Result<Edges> {
    let Some(table) = &spec.fences else { return Ok(Edges::default()) };
    if body.cut_corners == Some(true) {
        let error = error!("a level with fences cannot have `cut_corners`");
        return Err(error.with_help("a diagonal step would pass through them").at_key("body.cut_corners"));
    }
    let mut lines = Lines::default();
    let east = lines.side(table.east.as_ref(), Direction::East, places).at_key("fences.east")?;
    let south = lines.side(table.south.as_ref(), Direction::South, places).at_key("fences.south")?;
    for (drawn, taken, side) in [(lines.east, &east, "east"), (lines.south, &south, "south")] {
        if let Some(cell) = drawn.finish().without(taken).first() {
            let error = error!("a fence is drawn on the {side} side of {cell}, but fences.{side} leaves it out");
            let help = "name its line in both keys: `east` takes the upright parts, and `south` the level ones";
            return Err(error.with_help(help).at_key("fences"));
        }
    }
    Ok(Edges { east, south })
}

/// All the edges along which the map has drawn a line that either key names.
#[derive(Default)]
struct Lines {
    east: Union,
    south: Union,
}

impl Lines {
    /// The cells that have a fence on one side. A line along borders lies on no cell, so it is a fence where it is drawn.
    fn side(&mut self, place: Option<&Where>, side: Direction, places: &Places<'_>) -> Result<Region> {
        let (mut cells, mut plain) = (Union::default(), Vec::new());
        for part in place.into_iter().flat_map(Where::parts) {
            let Some(objects) = places.objects_apart(part) else {
                plain.push(part.clone());
                continue;
            };
            for object in objects {
                meter::work(object.cells.bytes())?;
                match &object.course {
                    None => cells.add(object.cells.runs()),
                    Some(Course::Borders { east, south }) => {
                        cells.add(if side == Direction::East { east } else { south }.runs());
                        self.east.add(east.runs());
                        self.south.add(south.runs());
                    }
                    Some(Course::Astray(cell)) => {
                        let error = error!("the fence near {cell} does not run along the borders of cells");
                        return Err(error.with_help("draw it from corner to corner, with snapping to the grid on"));
                    }
                }
            }
        }
        Ok(places.resolve(&Where::List(plain), "the fence")?.union(&cells.finish()))
    }
}
