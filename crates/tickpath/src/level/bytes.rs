//! A level and its map in one piece, to send to another process.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use tickpath_formats::attachments::{in_full, read_in};
use tickpath_formats::lattice;
use tickpath_model::error::{Result, error};
use tickpath_model::grid::{BitGrid, CostGrid, Mask, Rect, Region};
use tickpath_model::level::{self as model, DoorGrid, Edit, Lattice, Map, Overrides, Sheet, Spec, Updates, caps};
use tickpath_model::world::League;

use super::Level;

/// A path need not be Unicode. Serde can store such a one only on these systems.
#[cfg(any(unix, windows))]
type StoredPath = std::ffi::OsString;
#[cfg(not(any(unix, windows)))]
type StoredPath = PathBuf;

#[derive(Serialize, Deserialize)]
struct Packed {
    spec: Spec,
    overrides: Overrides,
    sheet: Option<Arc<Sheet>>,
    doors: Option<Arc<DoorGrid>>,
    lattice: Option<Arc<Lattice>>,
    agent_lattices: Vec<Option<Arc<Lattice>>>,
    league: Option<Arc<League>>,
    edits: Option<Vec<Edit>>,
    read_from: Vec<StoredPath>,
}

impl Level {
    /// The level with its files read in, for [`Level::from_bytes`] in another process of the same version. To keep
    /// a level, save it as a level file instead.
    ///
    /// ```
    /// let bytes = tickpath::Level::new("@.!").to_bytes()?;
    /// assert_eq!(tickpath::Level::from_bytes(&bytes)?.build()?.solve().ticks(), Some(2));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let whole = read_in(&self.0)?;
        let mut spec = whole.spec.clone();
        let lattice = spec.body.decoded.clone();
        let sheet = if let Map::Decoded(sheet) = &spec.map { Some(sheet.clone()) } else { None };
        spec.map = Map::Drawing(spec.map.drawing().unwrap_or_default().into());
        let doors = spec.doors.as_ref().and_then(|doors| doors.decoded.clone());
        let agent_lattices = spec.agent.iter().map(|agent| agent.body.as_ref()?.decoded.clone()).collect();
        let edits = self.0.updates.as_ref().map(Updates::edits);
        let read_from = in_full(self.files().into_iter().chain(whole.read_from.iter().cloned()));
        serde_json::to_vec(&Packed {
            league: spec.league.clone(),
            spec,
            overrides: self.0.overrides.clone(),
            sheet,
            doors,
            lattice,
            agent_lattices,
            edits,
            read_from: read_from.into_iter().map(StoredPath::from).collect(),
        })
        .map_err(|cause| error!("{cause}"))
    }

    /// Reads what [`Level::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let packed = serde_json::from_slice(bytes).ok().filter(Packed::is_sound);
        let Packed { mut spec, overrides, sheet, doors, lattice, agent_lattices, league, edits, read_from } =
            packed.ok_or_else(|| error!("these bytes are not a level from this version of tickpath"))?;
        (spec.body.decoded, spec.league) = (lattice, league);
        for (agent, lattice) in spec.agent.iter_mut().zip(agent_lattices) {
            agent.body.iter_mut().for_each(|body| body.decoded = lattice.clone());
        }
        spec.map = sheet.map_or(spec.map, Map::Decoded);
        spec.doors.iter_mut().for_each(|own| own.decoded = doors.clone());
        let read_from = read_from.into_iter().map(PathBuf::from).collect();
        Ok(Self(model::Level { overrides, updates: edits.map(Updates::of), read_from, ..spec.into() }))
    }
}

impl Packed {
    /// Whether the decoded parts are as a reader would have made them.
    fn is_sound(&self) -> bool {
        let mut lattices = self.agent_lattices.iter().chain([&self.lattice]).flatten();
        let mut costs = self.edits.iter().flatten().map(|edit| u64::from(edit.cost));
        if lattices.any(|own| lattice::check(own).is_err()) || costs.any(|cost| !caps::SPAN.contains(&cost)) {
            return false;
        }
        let Some(sheet) = self.sheet.as_deref() else { return self.doors.is_none() && self.league.is_none() };
        let Sheet { floor, marks, names, classes, objects, costs, unknown, keepout, speeds, .. } = sheet;
        let is_like_floor =
            |grid: &BitGrid| grid.is_sound() && (grid.width(), grid.height()) == (floor.width(), floor.height());
        let is_on_map = |cells: &Region| lies_within(cells, floor.bounds());
        let fits_floor = |costs: &CostGrid| {
            costs.len() as u64 == floor.bounds().area() && costs.first_past(*caps::SPAN.end()).is_none()
        };
        let mut grids = self.doors.iter().flat_map(|doors| doors.iter()).chain([&**floor]);
        let places = marks.values().chain(names.values()).chain(classes.values());
        let places = places.chain(objects.values().flatten().flat_map(model::MapObject::regions));
        let speeds = speeds.iter().flat_map(|(_, by_value)| by_value.values());
        let is_a_task = |cells: &Vec<_>| !cells.is_empty() && cells.iter().all(|&cell| floor.bounds().contains(cell));
        let has_tasks = |league: &League| {
            let known = 1..=caps::SHIFT_JOBS as usize;
            known.contains(&league.known(self.spec.agent.len()))
                && !league.tasks.is_empty()
                && league.tasks.iter().all(is_a_task)
        };
        caps::map_size(floor.width() as u64, floor.height() as u64).is_ok()
            && self.league.as_deref().is_none_or(has_tasks)
            && grids.all(is_like_floor)
            && places.chain(speeds).chain([unknown, keepout]).all(is_on_map)
            && costs.as_deref().is_none_or(fits_floor)
            && sheet.frame.is_none_or(|frame| frame.resolution > 0.0 && self.doors.is_none())
            && sheet.keepout_pixels.iter().chain(&sheet.speed_pixels).all(|mask| is_sound_mask(mask))
    }
}

fn lies_within(cells: &Region, bounds: Rect) -> bool {
    *cells == cells.clone().clipped(bounds).runs().iter().copied().collect()
}

fn is_sound_mask(Mask { frame, size, by_value }: &Mask) -> bool {
    frame.resolution > 0.0
        && caps::map_size(size.x as u64, size.y as u64).is_ok()
        && by_value.values().all(|pixels| lies_within(pixels, Rect::of_size(*size)))
}
