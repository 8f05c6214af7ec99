//! Draws each layer's walls, costs and places onto the grid.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::course;
use super::data::{ID_BITS, each_tile};
use super::layers::Layer;
use super::marks::Hint;
use super::outline::Outline;
use super::places::Landmarks;
use super::projection::Projection;
use super::properties::Properties;
use super::templates::Object;
use super::tilesets::Part;
use super::walls::{Reading, WallRules};
use tickpath_model::error::{Error, Result, error};
use tickpath_model::grid::{BitGrid, Cell, CostGrid, Rect, Region, Run, Union};
use tickpath_model::level::Sheet;
use tickpath_model::level::caps::{self, counted, grouped};
use tickpath_model::meter;

pub struct Canvas<'a> {
    projection: Projection<'a>,
    rules: WallRules<'a>,
    /// The part of Tiled's plane that the grid covers.
    bounds: Rect,
    floor: BitGrid,
    costs: Option<CostGrid>,
    places: Landmarks,
    facts: Vec<(String, String)>,
    doubts: Vec<Doubt>,
    /// The error for a picture of walls, in case the map has no others.
    pictured_walls: Option<Error>,
    /// The ids of the tiles in use that nothing marks as wall or floor.
    unmarked: FxHashSet<u32>,
}

/// What cannot be read for sure. It matters only where it is floor once all walls are drawn.
struct Doubt {
    cells: Region,
    /// For a line between cells, the step from each to the one on its other side.
    across: Cell,
    error: Error,
}

/// How each use of a tile in a layer is drawn.
struct Stamp {
    verdict: Reading,
    footprint: Region,
    cost: Option<u32>,
}

impl<'a> Canvas<'a> {
    pub fn new(projection: Projection<'a>, rules: WallRules<'a>, bounds: Rect) -> Self {
        Self {
            projection,
            rules,
            bounds,
            floor: BitGrid::full(bounds.size().x as usize, bounds.size().y as usize),
            costs: None,
            places: Landmarks::default(),
            facts: Vec::new(),
            doubts: Vec::new(),
            pictured_walls: None,
            unmarked: FxHashSet::default(),
        }
    }

    /// Gives all floor the cost that the map itself states.
    pub fn add_ground(&mut self, of_map: &Properties) -> Result<()> {
        let Some(cost) = self.cost(of_map)? else { return Ok(()) };
        Region::from(self.floor.bounds()).runs().iter().try_for_each(|&run| self.set_cost(run, cost))
    }

    pub fn add_tiles(&mut self, layer: &Layer<'_>) -> Result<()> {
        let shift = self.projection.whole_cells(layer)? - self.bounds.min;
        let tilesets = self.rules.tilesets;
        let mut painted: BTreeMap<&str, Union> = BTreeMap::new();
        let mut stamps: FxHashMap<u32, Stamp> = FxHashMap::default();
        let (mut all, mut walls, mut walls_by_name) = (0, 0, 0);
        let (mut by_name, mut doubtful) = (Union::default(), Union::default());
        each_tile(layer.element, |cell, gid| {
            let cell = cell + shift;
            let stamp = match stamps.entry(gid) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(self.stamp(gid, layer)?),
            };
            let covered = stamp.footprint.runs().iter().map(|run| run.shifted(cell));
            meter::work(size_of_val(stamp.footprint.runs()) + size_of_val(&gid))?;
            all += 1;
            match stamp.verdict {
                Reading::Wall(_) => {
                    walls += 1;
                    covered.for_each(|run| self.add_wall(run));
                }
                Reading::WallByLayerName => {
                    walls_by_name += 1;
                    covered.for_each(|run| by_name.add(&[run]));
                }
                Reading::Doubtful => covered.for_each(|run| doubtful.add(&[run])),
                Reading::Floor => {}
            }
            if !self.floor.bounds().contains(cell) {
                return Ok(());
            }
            if let Some(class) = tilesets.tile(gid).class() {
                painted.entry(class).or_default().add(&[cell.into()]);
            }
            stamp.cost.map_or(Ok(()), |cost| self.set_cost(cell.into(), cost))
        })?;
        let is_unmarked = |&&gid: &&u32| tilesets.tile(gid).marks().join(layer.marks).are_silent();
        self.unmarked.extend(stamps.keys().filter(is_unmarked).map(|gid| gid & ID_BITS));
        let by_name = by_name.finish();
        if walls == 0 {
            walls = walls_by_name;
            by_name.runs().iter().for_each(|&run| self.add_wall(run));
        } else {
            // Where some tiles are marked, the others may have been left unmarked on purpose, as doorways are.
            doubtful.add(by_name.runs());
        }
        painted.into_iter().for_each(|(class, cells)| self.places.add_class(class, cells.finish().runs()));
        self.report(layer, "tile", [all, walls], doubtful);
        Ok(())
    }

    fn stamp(&self, gid: u32, layer: &Layer<'_>) -> Result<Stamp> {
        let tile = self.rules.tilesets.tile(gid);
        let verdict = self.rules.of_tile(tile, layer);
        let footprint = match verdict {
            Reading::Floor => Region::default(),
            Reading::Wall(part) => self.projection.footprint(tile, part, layer)?,
            _ => self.projection.footprint(tile, Part::Whole, layer)?,
        };
        let own = self.cost(tile.properties()).map_err(|error| error.about(format_args!("tile {}", gid & ID_BITS)))?;
        Ok(Stamp { verdict, footprint, cost: own.or(self.cost_of_layer(layer)?) })
    }

    pub fn add_objects(&mut self, layer: &Layer<'_>, objects: &[Object<'_>]) -> Result<()> {
        let (mut walls, mut doubtful) = (0, Union::default());
        let of_layer = self.cost_of_layer(layer)?;
        for object in objects {
            let whole = self.projection.outlines(object, Part::Whole, layer, self.bounds.min)?;
            let has_area = whole.iter().all(Outline::has_area);
            let is_place = object.element.text("name").or(object.class()).is_some();
            let course =
                whole.first().filter(|_| is_place).map_or(Ok(None), |own| course::of(own, self.floor.bounds()))?;
            // A line that the level uses is a route or a fence. A strip that is a fence collides, but takes no cell.
            let is_loose_line = whole.iter().any(Outline::is_line) && !self.rules.is_in_use(object);
            let is_fence = course.is_some() && self.rules.is_used_as_fence(object);
            let may_be_wall = (has_area || is_loose_line) && !is_fence;
            let verdict = if may_be_wall { self.rules.of_object(object, layer) } else { Reading::Floor };
            let own_cost = self.cost(&object.properties).map_err(|error| object.element.blame(error))?;
            let cost = own_cost.or(of_layer.filter(|_| has_area));
            let is_needed = is_place || cost.is_some() || verdict == Reading::Doubtful;
            let cells = if is_needed { self.cells(&whole)? } else { Vec::new() };

            self.places.add_object(object, &whole, &cells, course);
            cost.map_or(Ok(()), |cost| cells.iter().try_for_each(|&run| self.set_cost(run, cost)))?;
            match verdict {
                Reading::Wall(_) if is_loose_line => whole.iter().for_each(|line| self.add_line(line, object)),
                Reading::Wall(part) => {
                    let outlines = self.projection.outlines(object, part, layer, self.bounds.min)?;
                    self.cells(&outlines)?.into_iter().for_each(|run| self.add_wall(run));
                }
                Reading::Doubtful => doubtful.add(&cells),
                _ => {}
            }
            walls += u64::from(matches!(verdict, Reading::Wall(_)));
        }
        self.report(layer, "object", [objects.len() as u64, walls], doubtful);
        Ok(())
    }

    /// A wall that is a line takes the cells that it passes through. Along their borders, it passes through none.
    fn add_line(&mut self, line: &Outline, object: &Object<'_>) {
        for piece in line.pieces() {
            let cells = piece.overlapped(self.floor.bounds());
            let Some(across) = piece.across_border() else {
                cells.into_iter().for_each(|run| self.add_wall(run));
                continue;
            };
            let error = error!("this wall is a line between cells of floor, and a wall takes whole cells")
                .with_help("draw it through the cells that it blocks, or give it a false `collides` property; or name it in [fences]");
            self.doubts.push(Doubt { cells: cells.into_iter().collect(), across, error: object.element.blame(error) });
        }
    }

    fn cells(&self, outlines: &[Outline]) -> Result<Vec<Run>> {
        let runs: Vec<Run> = outlines.iter().flat_map(|outline| outline.overlapped(self.floor.bounds())).collect();
        meter::work(runs.iter().map(|run| run.len() as usize).sum()).map(|()| runs)
    }

    pub fn add_image(&mut self, layer: &Layer<'_>) -> Result<()> {
        self.facts.push(("layer".into(), format!("{}: an image, not read", layer.path())));
        let refusal = |what: &str, remedy: &str| {
            let error = error!("the layer {:?} is an image, from which no {what} are read", layer.path());
            layer.element.blame(error.with_help(format!("draw them as tiles or objects, or {remedy}")))
        };
        if self.cost(&layer.own)?.is_some() {
            return Err(refusal("costs", "take the property off it"));
        }
        let name = layer.names.last().copied().unwrap_or_default();
        if self.rules.options.wall_layers.iter().flatten().any(|listed| listed == name) {
            return Err(refusal("walls", "take it out of wall_layers"));
        }
        if self.rules.follows_marks() {
            let error = refusal("walls", "give it a false `collides` property");
            let is_hinted = matches!(layer.marks.hint, Hint::NamedWall | Hint::StatedWall);
            match layer.own_mark() {
                Some(true) => return Err(error),
                None if layer.marks.solid.unwrap_or(is_hinted) => self.pictured_walls = Some(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn cost(&self, properties: &Properties) -> Result<Option<u32>> {
        self.rules.options.cost_property.as_deref().map_or(Ok(None), |name| properties.cost(name))
    }

    fn cost_of_layer(&self, layer: &Layer<'_>) -> Result<Option<u32>> {
        self.cost(&layer.properties).map_err(|error| layer.element.blame(error))
    }

    /// A higher layer's cost replaces a lower one's, as a bridge does a swamp's.
    fn set_cost(&mut self, run: Run, cost: u32) -> Result<()> {
        let area = self.bounds.area();
        if self.costs.is_none() {
            caps::room(area * size_of::<u32>() as u64, "the floor's costs")?;
        }
        self.costs.get_or_insert_with(|| CostGrid::new(area as usize)).fill(run, self.floor.width(), cost);
        Ok(())
    }

    fn add_wall(&mut self, run: Run) {
        let size = self.floor.size();
        let run = Run { y: run.y, from: run.from.max(0), to: run.to.min(size.x) };
        if (0..size.y).contains(&run.y) && run.from < run.to {
            self.floor.set_run(run, false);
        }
    }

    fn report(&mut self, layer: &Layer<'_>, thing: &str, [all, walls]: [u64; 2], doubtful: Union) {
        let path = layer.path();
        self.facts.push(("layer".into(), format!("{path}: {}, {} of them wall", counted(all, thing), grouped(walls))));
        let remedy = self.rules.remedy(layer.names.last().copied().unwrap_or_default());
        let error = error!("the layer {path:?} has {thing}s that may be walls or floor").with_help(remedy);
        let error = layer.element.blame(error);
        self.doubts.push(Doubt { cells: doubtful.finish(), across: Cell::default(), error });
    }

    pub fn finish(self) -> Result<Sheet> {
        for Doubt { cells, across, error } in self.doubts {
            if let Some(cell) = cells.cells().find(|&cell| self.floor.get(cell) && self.floor.get(cell + across)) {
                return Err(error.about(format_args!("at {cell}")));
            }
        }
        let is_open = self.floor.count() == self.bounds.area();
        self.pictured_walls.filter(|_| is_open).map_or(Ok(()), Err)?;
        let lacks_walls = is_open && self.rules.follows_marks() && self.unmarked.len() > 1 && self.costs.is_none();
        let costs = self.costs.map(Into::into);
        Ok(self.places.onto(Sheet { costs, facts: self.facts, lacks_walls, ..self.floor.into() }))
    }
}
