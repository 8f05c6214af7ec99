//! Draws each layer's walls and places onto the grid.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::data::{FARTHEST, each_tile};
use super::element::Element;
use super::layers::Layer;
use super::outline::{Outline, Point, ROUNDING};
use super::templates::{Object, Templates};
use super::tilesets::{Part, Tile};
use super::walls::{Verdict, WallRules};
use crate::error::{Result, error};
use crate::grid::{BitGrid, Cell, CostGrid, Rect, Region, Run};
use crate::level::Sheet;
use crate::level::caps::{self, grouped};

/// A wall tile may be drawn up to this many cells from its own, which bounds the work for each.
const TILE_REACH: i32 = 1024;

pub struct Canvas<'a> {
    map: &'a Element,
    rules: WallRules<'a>,
    /// The part of Tiled's plane that the grid covers.
    bounds: Rect,
    floor: BitGrid,
    costs: Option<CostGrid>,
    places: BTreeMap<String, Vec<Run>>,
    classes: BTreeMap<String, Vec<Run>>,
    lines: BTreeMap<String, Vec<Vec<Cell>>>,
    lines_by_class: BTreeMap<String, Vec<Vec<Cell>>>,
    facts: Vec<(String, String)>,
    warnings: Vec<String>,
}

/// What became of a layer's tiles or objects.
#[derive(Default)]
struct Tally {
    all: u64,
    walls: u64,
    doubtful: u64,
}

impl Tally {
    fn add(&mut self, verdict: Verdict) {
        self.all += 1;
        match verdict {
            Verdict::Wall(_) => self.walls += 1,
            Verdict::Doubtful => self.doubtful += 1,
            Verdict::Floor => {}
        }
    }
}

impl<'a> Canvas<'a> {
    pub fn new(map: &'a Element, rules: WallRules<'a>, bounds: Rect) -> Self {
        let floor = BitGrid::full(bounds.size().x as usize, bounds.size().y as usize);
        Self {
            map,
            rules,
            bounds,
            floor,
            costs: None,
            places: BTreeMap::new(),
            classes: BTreeMap::new(),
            lines: BTreeMap::new(),
            lines_by_class: BTreeMap::new(),
            facts: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn add_tiles(&mut self, layer: &Layer<'_>) -> Result<()> {
        let shift = whole_cells(self.map, layer)? - self.bounds.min;
        let mut tally = Tally::default();
        let tilesets = self.rules.tilesets;
        let mut painted: BTreeMap<&str, Vec<Run>> = BTreeMap::new();
        let mut known: FxHashMap<u32, (Verdict, Region, Option<u32>)> = FxHashMap::default();
        each_tile(layer.element, |cell, gid| {
            let (verdict, footprint, cost) = match known.entry(gid) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let tile = self.rules.tilesets.tile(gid);
                    let verdict = self.rules.of_tile(tile, layer);
                    let cost = self.rules.options.cost_property.as_deref().map_or(Ok(None), |name| tile.cost(name))?;
                    entry.insert((verdict, self.footprint(tile, verdict, layer)?, cost))
                }
            };
            tally.add(*verdict);
            if let Some(class) = tilesets.tile(gid).class().filter(|_| self.floor.bounds().contains(cell + shift)) {
                painted.entry(class).or_default().push((cell + shift).into());
            }
            footprint.runs().iter().for_each(|run| self.add_wall(run.shifted(cell + shift)));
            cost.map_or(Ok(()), |cost| self.set_cost(cell + shift, cost))
        })?;
        painted.into_iter().for_each(|(class, runs)| self.classes.entry(class.into()).or_default().extend(runs));
        self.report(layer, "tiles", &tally);
        Ok(())
    }

    /// A higher layer's cost replaces a lower one's, as a bridge does a swamp's.
    fn set_cost(&mut self, cell: Cell, cost: u32) -> Result<()> {
        let area = self.bounds.area();
        if self.costs.is_none() {
            caps::room(area * size_of::<u32>() as u64, "the floor's costs")?;
        }
        let costs = self.costs.get_or_insert_with(|| CostGrid::new(area as usize));
        if self.floor.bounds().contains(cell) {
            costs.fill(cell.into(), self.floor.width(), cost);
        }
        Ok(())
    }

    /// The cells that a tile makes wall, counted from its own once the layer is shifted by whole cells.
    fn footprint(&self, tile: Tile<'_>, verdict: Verdict, layer: &Layer<'_>) -> Result<Region> {
        let Verdict::Wall(part) = verdict else { return Ok(Region::default()) };
        if self.map.text("tilewidth").is_none() {
            // With no scale for pixels, a tile is just its cell.
            return Ok(Cell::default().into());
        }
        let grid = grid(self.map)?;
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

    pub fn add_objects(&mut self, layer: &Layer<'_>, templates: &Templates) -> Result<()> {
        let mut tally = Tally::default();
        let mut lines = 0;
        for element in layer.element.all("object") {
            let object = templates.complete(element, self.rules.tilesets)?;
            let whole = self.outlines(&object, Part::Whole)?;
            self.add_place(&object, &whole, layer)?;
            let has_area = whole.iter().all(Outline::has_area);
            let is_point = object.element.child("point").is_some() || object.element.flag("point");
            let verdict = match self.rules.of_object(&object, has_area, layer) {
                _ if is_point => Verdict::Floor,
                Verdict::Wall(_) if !has_area => {
                    lines += 1;
                    Verdict::Floor
                }
                verdict => verdict,
            };
            if let Verdict::Wall(part) = verdict {
                let cells = self.cells(&self.outlines(&object, part)?, layer)?;
                cells.into_iter().for_each(|run| self.add_wall(run));
            }
            tally.add(verdict);
        }
        self.report(layer, "objects", &tally);
        if lines > 0 {
            let problem = format!("has walls with no area ({}), which block nothing", grouped(lines));
            self.warn(layer, &problem, "draw them as rectangles or polygons");
        }
        Ok(())
    }

    /// Notes an object's cells, and its corners if it is drawn point by point, under its name and its class.
    fn add_place(&mut self, object: &Object<'_>, whole: &[Outline], layer: &Layer<'_>) -> Result<()> {
        let (name, class) = (object.element.text("name"), object.class());
        if name.is_none() && class.is_none() {
            return Ok(());
        }
        let cells = self.cells(whole, layer)?;
        let has_points = ["polyline", "polygon"].iter().any(|shape| object.element.child(shape).is_some());
        let in_cells = self.scale(layer)?;
        let corners = whole.first().filter(|_| has_points).map(|outline| {
            let cell = |[x, y]: Point| Cell::new((x + ROUNDING).floor() as i32, (y + ROUNDING).floor() as i32);
            outline.mapped(&in_cells).way_along().into_iter().map(cell).collect::<Vec<_>>()
        });
        for (word, places, lines) in
            [(name, &mut self.places, &mut self.lines), (class, &mut self.classes, &mut self.lines_by_class)]
        {
            let Some(word) = word else { continue };
            places.entry(word.into()).or_default().extend(&cells);
            corners.iter().for_each(|corners| lines.entry(word.into()).or_default().push(corners.clone()));
        }
        Ok(())
    }

    /// A part of an object, in its layer's pixels.
    fn outlines(&self, object: &Object<'_>, part: Part) -> Result<Vec<Outline>> {
        let unplaced = match object.tile {
            Some(tile) => tile.as_object(part, &object.element, grid(self.map)?)?,
            None => vec![Outline::of(&object.element)?],
        };
        unplaced.iter().map(|outline| outline.placed_as(&object.element)).collect()
    }

    /// Turns a layer's pixels into cells.
    fn scale(&self, layer: &Layer<'_>) -> Result<impl Fn(Point) -> Point + use<>> {
        let (grid, offset) = (grid(self.map)?, layer.offset);
        let corner = [self.bounds.min.x, self.bounds.min.y].map(f64::from);
        Ok(move |at: Point| [0, 1].map(|axis| (at[axis] + offset[axis]) / grid[axis] - corner[axis]))
    }

    fn cells(&self, outlines: &[Outline], layer: &Layer<'_>) -> Result<Vec<Run>> {
        let in_cells = self.scale(layer)?;
        Ok(outlines.iter().flat_map(|outline| outline.mapped(&in_cells).overlapped(self.floor.bounds())).collect())
    }

    pub fn add_image(&mut self, layer: &Layer<'_>) {
        self.facts.push(("layer".into(), format!("{}: an image, not read", layer.path())));
        if self.rules.is_wall_layer(layer) || (layer.marks.hints_at_wall && layer.marks.solid.is_none()) {
            self.warn(layer, "is an image, which blocks nothing", "draw its walls as tiles or objects");
        }
    }

    fn add_wall(&mut self, run: Run) {
        let size = self.floor.size();
        let run = Run { y: run.y, from: run.from.max(0), to: run.to.min(size.x) };
        if (0..size.y).contains(&run.y) && run.from < run.to {
            self.floor.set_run(run, false);
        }
    }

    fn report(&mut self, layer: &Layer<'_>, things: &str, tally: &Tally) {
        let summary =
            format!("{}: {} {things}, {} of them wall", layer.path(), grouped(tally.all), grouped(tally.walls));
        self.facts.push(("layer".into(), summary));
        if tally.doubtful > 0 {
            let problem =
                format!("has {things} that may be walls ({}), but are read as floor", grouped(tally.doubtful));
            self.warn(layer, &problem, self.rules.remedy());
        }
    }

    fn warn(&mut self, layer: &Layer<'_>, problem: &str, remedy: &str) {
        self.warnings.push(format!("the layer {:?} {problem}; {remedy}", layer.path()));
    }

    pub fn finish(mut self) -> Sheet {
        if self.floor.count() == self.bounds.area() {
            let warning = "nothing in the map is wall; name the walls with wall_layers, wall_tiles or floor_tiles";
            self.warnings.push(warning.into());
        }
        self.lines.extend(self.lines_by_class.into_iter().filter(|(class, _)| !self.places.contains_key(class)));
        let [names, classes] = [self.places, self.classes]
            .map(|places| places.into_iter().map(|(word, runs)| (word, runs.into_iter().collect())).collect());
        let costs = self.costs.map(Into::into);
        Sheet {
            names,
            classes,
            lines: self.lines,
            costs,
            facts: self.facts,
            warnings: self.warnings,
            ..self.floor.into()
        }
    }
}

/// The size of a cell, in pixels.
fn grid(map: &Element) -> Result<Point> {
    let size: Point = [map.number("tilewidth")?, map.number("tileheight")?];
    if size[0] < 1.0 || size[1] < 1.0 {
        return Err(map.blame(error!("a tile must be at least one pixel wide and high")));
    }
    Ok(size)
}

/// The whole cells in a layer's offset.
pub fn whole_cells(map: &Element, layer: &Layer<'_>) -> Result<Cell> {
    if layer.offset == [0.0; 2] {
        return Ok(Cell::default());
    }
    let grid = grid(map)?;
    let [x, y] = [0, 1].map(|axis| layer.offset[axis] / grid[axis]);
    // Half of what a chunk may have, so that the sum of the two is small enough too.
    if x.abs().max(y.abs()) >= f64::from(FARTHEST / 2) {
        return Err(layer.element.blame(error!("the layer's offset is too far from the origin")));
    }
    Ok(Cell::new(x as i32, y as i32))
}
