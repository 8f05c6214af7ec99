//! From Tiled's pixels to cells. An isometric map is a grid of squares too, seen from a corner.

use super::data::FARTHEST;
use super::element::Element;
use super::layers::Layer;
use super::outline::{Outline, Point};
use super::templates::Object;
use super::tilesets::{Part, Tile};
use tickpath_model::error::{Result, error};
use tickpath_model::grid::{Cell, Rect, Region};

/// A wall tile may be drawn up to this many cells from its own, which bounds the work for each.
const TILE_REACH: i32 = 1024;

#[derive(Clone, Copy)]
pub struct Projection<'a> {
    map: &'a Element,
    is_isometric: bool,
}

impl<'a> Projection<'a> {
    pub fn of(map: &'a Element) -> Result<Self> {
        match map.text("orientation").unwrap_or("orthogonal") {
            "orthogonal" => Ok(Self { map, is_isometric: false }),
            "isometric" => Ok(Self { map, is_isometric: true }),
            other => Err(map.blame(error!("the map is {other}, and only orthogonal and isometric maps are read"))),
        }
    }

    /// The size of a cell as it is drawn, in pixels.
    fn grid(self) -> Result<Point> {
        let size: Point = [self.map.number("tilewidth")?, self.map.number("tileheight")?];
        if size[0] < 1.0 || size[1] < 1.0 {
            return Err(self.map.blame(error!("a tile must be at least one pixel wide and high")));
        }
        Ok(size)
    }

    /// On an isometric map, an offset lifts a layer above its cells, and does not move it to others.
    fn offset(self, layer: &Layer<'_>) -> Point {
        if self.is_isometric { [0.0; 2] } else { layer.offset }
    }

    /// The whole cells in a layer's offset.
    pub fn whole_cells(self, layer: &Layer<'_>) -> Result<Cell> {
        let offset = self.offset(layer);
        if offset == [0.0; 2] {
            return Ok(Cell::default());
        }
        let grid = self.grid()?;
        let [x, y] = [0, 1].map(|axis| offset[axis] / grid[axis]);
        // Half of what a chunk may have, so that the sum of the two is small enough too.
        if x.abs().max(y.abs()) >= f64::from(FARTHEST / 2) {
            return Err(layer.element.blame(error!("the layer's offset is too far from the origin")));
        }
        Ok(Cell::new(x as i32, y as i32))
    }

    /// The cells that a part of a tile covers, counted from its own once the layer is shifted by whole cells.
    pub fn footprint(self, tile: Tile<'_>, part: Part, layer: &Layer<'_>) -> Result<Region> {
        // An isometric tile's picture shows how tall it is, and not what it stands on.
        if self.is_isometric || self.map.text("tilewidth").is_none() {
            return Ok(Cell::default().into());
        }
        let grid = self.grid()?;
        let left = (layer.offset[0] / grid[0]).fract();
        let bottom = (layer.offset[1] / grid[1]).fract() + 1.0;
        let window = Rect::between(Cell::new(-TILE_REACH, -TILE_REACH), Cell::new(TILE_REACH, TILE_REACH));
        let mut runs = Vec::new();
        for outline in tile.in_layer(part, grid) {
            let outline = outline.mapped(|[x, y]| [left + x / grid[0], bottom + y / grid[1]]);
            if outline.reach() > TILE_REACH.into() {
                return Err(error!("a wall tile reaches past the limit of {TILE_REACH} cells from its own"));
            }
            runs.extend(outline.overlapped(window));
        }
        Ok(runs.into_iter().collect())
    }

    /// A part of an object, in cells from `corner`.
    pub fn outlines(self, object: &Object<'_>, part: Part, layer: &Layer<'_>, corner: Cell) -> Result<Vec<Outline>> {
        let (element, grid, offset) = (&object.element, self.grid()?, self.offset(layer));
        let in_cells = match object.tile {
            _ if self.is_isometric => vec![on_isometric_ground(object, grid)?],
            tile => {
                let unplaced = match tile {
                    Some(tile) => tile.as_object(part, element, grid)?,
                    None => vec![Outline::of(element)?],
                };
                let scaled = |at: Point| [0, 1].map(|axis| (at[axis] + offset[axis]) / grid[axis]);
                unplaced.iter().map(|own| Ok(own.placed_as(element)?.mapped(scaled))).collect::<Result<_>>()?
            }
        };
        let from_corner = |[x, y]: Point| [x - f64::from(corner.x), y - f64::from(corner.y)];
        Ok(in_cells.iter().map(|outline| outline.mapped(from_corner)).collect())
    }
}

/// An object in cells. Tiled measures both of its axes in tile heights, but turns it as it is seen on the screen.
fn on_isometric_ground(object: &Object<'_>, [width, height]: Point) -> Result<Outline> {
    let to_screen = |[x, y]: Point| [(x - y) / height * width / 2.0, (x + y) / 2.0];
    let to_cells = |[x, y]: Point| [y / height + x / width, y / height - x / width];
    let element = &object.element;
    let unplaced = match object.tile {
        // A tile stands on one cell's worth of ground, whose nearest corner is the middle of its picture's foot.
        Some(tile) => {
            let foot = tile.foot(element, [width, height])?;
            let ground = Outline::rectangle([-height; 2]).mapped(to_screen);
            ground.mapped(|[x, y]| [x + foot[0], y + foot[1]])
        }
        None => Outline::of(element)?.mapped(to_screen).turned_as(element)?,
    };
    let at: Point = [element.number_or("x", 0.0)?, element.number_or("y", 0.0)?];
    Ok(unplaced.mapped(to_cells).mapped(|[x, y]| [x + at[0] / height, y + at[1] / height]))
}
