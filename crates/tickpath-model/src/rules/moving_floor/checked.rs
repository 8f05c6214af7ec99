//! Ice, belts and portals, checked.

use std::ops::Range;
use std::sync::Arc;

use crate::error::{AtKey, Result, error};
use crate::grid::{BitGrid, Cell, Direction, Region};
use crate::level::{self, Amount, Spec, caps};
use crate::meter;
use crate::world::ground::places::Places;
use crate::world::ground::scale::{Rounding, Stride};

/// The names of the moves that the floor makes.
pub const SLIDE: &str = "slide";
pub const RIDE: &str = "ride";
pub const JUMP: &str = "jump";

#[derive(Clone, Default)]
pub struct MovingFloor {
    pub ice: Region,
    pub slide_ticks: u64,
    /// For each direction, the cells that run that way.
    pub belts: [Region; 4],
    pub ride_ticks: u64,
    /// A table with `back` gives two.
    pub portals: Vec<Portal>,
    /// For each row, the portals that begin on it.
    pub(crate) portals_in_row: Vec<Vec<Entrance>>,
}

/// A stretch of a row on which a portal begins.
#[derive(Clone)]
pub(crate) struct Entrance {
    columns: Range<i32>,
    portal: u32,
}

#[derive(Clone)]
pub struct Portal {
    /// The number of its table.
    pub number: usize,
    pub name: Option<Arc<str>>,
    pub from: Region,
    pub by: Cell,
    pub ticks: u64,
    pub is_forced: bool,
}

impl MovingFloor {
    pub(crate) fn new(spec: &Spec, places: &Places<'_>, has_clock: bool) -> Result<Self> {
        caps::count(spec.portal.len() as u64, caps::PORTALS, "portals").at_key("portal")?;
        check_move_names(spec)?;
        let forcing = BitGrid::new(places.sheet.floor.width(), places.sheet.floor.height());
        let mut reader = Reader { places, has_clock, forcing };
        let mut floor = Self::default();
        if let Some(ice) = &spec.ice {
            floor.ice = places.at_key(&ice.at, "the ice", "ice.at")?;
            // A rink has very many runs, and as a rule nothing else that could claim them.
            if spec.belts.is_some() || !spec.portal.is_empty() {
                reader.claim(&floor.ice, "ice.at")?;
            }
            floor.slide_ticks = reader.ticks_for_a_cell(ice.ticks.as_ref(), "ice.ticks")?;
        }
        if let Some(belts) = &spec.belts {
            for (way, place) in Direction::ALL.into_iter().zip(belts.places()) {
                let Some(place) = place else { continue };
                let key = format!("belts.{}", way.name());
                floor.belts[way as usize] = places.at_key(place, "the belt", &key)?;
                reader.claim(&floor.belts[way as usize], &key)?;
            }
            floor.ride_ticks = reader.ticks_for_a_cell(belts.ticks.as_ref(), "belts.ticks")?;
        }
        for (number, table) in spec.portal.iter().enumerate() {
            for portal in reader.portals(table, number)? {
                meter::keep(portal.from.runs().len() * size_of::<Entrance>())?;
                floor.add_portal(portal);
            }
        }
        Ok(floor)
    }

    fn add_portal(&mut self, portal: Portal) {
        let rows = portal.from.runs().last().map_or(0, |run| run.y as usize + 1);
        self.portals_in_row.resize(rows.max(self.portals_in_row.len()), Vec::new());
        for run in portal.from.runs() {
            let entrance = Entrance { columns: run.from..run.to, portal: self.portals.len() as u32 };
            self.portals_in_row[run.y as usize].push(entrance);
        }
        self.portals.push(portal);
    }

    /// Takes out the portals of one table.
    pub fn remove_portal(&mut self, number: usize) {
        self.portals_in_row.clear();
        let others = std::mem::take(&mut self.portals).into_iter().filter(|portal| portal.number != number);
        others.for_each(|portal| self.add_portal(portal));
    }

    /// The same portals under the same numbers, each leading the other way.
    pub fn with_portals_reversed(&self) -> Self {
        let mut reversed = Self::default();
        for portal in &self.portals {
            reversed.add_portal(Portal { from: portal.from.shifted(portal.by), by: -portal.by, ..portal.clone() });
        }
        reversed
    }

    /// The portals on whose `from` a shape stands wholly.
    pub fn portals_under<'a>(&'a self, shape: &'a Region, at: Cell) -> impl Iterator<Item = &'a Portal> {
        self.portal_numbers_under(shape, at).map(|number| &self.portals[number])
    }

    /// Their places among `portals`.
    pub fn portal_numbers_under<'a>(&'a self, shape: &'a Region, at: Cell) -> impl Iterator<Item = usize> {
        let cell = at + shape.first().unwrap_or_default();
        let in_row = self.portals_in_row.get(cell.y as usize).into_iter().flatten();
        let near = in_row.filter(move |entrance| entrance.columns.contains(&cell.x));
        near.map(|entrance| entrance.portal as usize).filter(move |&number| self.portals[number].from.holds(shape, at))
    }
}

fn check_move_names(spec: &Spec) -> Result<()> {
    let taken = [(SLIDE, spec.ice.is_some()), (RIDE, spec.belts.is_some()), (JUMP, !spec.portal.is_empty())];
    match spec.body.moves.iter().enumerate().find(|(_, own)| taken.contains(&(&own.name, true))) {
        Some((number, own)) => Err(error!("a move cannot be named {:?}: this level's floor uses that word", own.name)
            .at_key(format!("body.move[{number}].name"))),
        None => Ok(()),
    }
}

struct Reader<'a> {
    places: &'a Places<'a>,
    has_clock: bool,
    /// The cells that force a move, so far.
    forcing: BitGrid,
}

impl Reader<'_> {
    fn claim(&mut self, cells: &Region, key: &str) -> Result<()> {
        if let Some(cell) = cells.runs().iter().find_map(|&run| self.forcing.cells_in(run).next()) {
            let help = "a cell may be only one of ice, a belt running one way, and the `from` of one forced portal";
            return Err(error!("{cell} would move the body in two ways").with_help(help).at_key(key));
        }
        self.forcing.fill(cells, true);
        Ok(())
    }

    fn ticks_for_a_cell(&self, given: Option<&Amount>, key: &str) -> Result<u64> {
        let ticks = given.map_or(Ok(1), |given| self.places.ruler.step_ticks(given, Stride::Straight, key))?;
        self.check_forced_ticks(ticks, key)
    }

    fn check_forced_ticks(&self, ticks: u64, key: &str) -> Result<u64> {
        if ticks == 0 && self.has_clock {
            let error = error!("a move cannot take 0 ticks in a level with gates, guards or doors");
            return Err(error.with_help("give it at least 1").at_key(key));
        }
        caps::range(ticks, caps::DWELL, key)
    }

    fn portals(&mut self, table: &level::Portal, number: usize) -> Result<Vec<Portal>> {
        let key = |field: &str| format!("portal[{number}].{field}");
        let from = self.places.at_key(&table.from, "the portal", key("from"))?;
        let to = self.places.at_key(&table.to, "the portal's end", key("to"))?;
        let (shape, corner) = from.cornered();
        let (far_shape, far_corner) = to.cornered();
        if shape != far_shape {
            let error = error!("the two ends of the portal are not of the same shape");
            return Err(error.with_help("each pair of ends needs a [[portal]] of its own").at_key(key("to")));
        }
        if corner == far_corner {
            return Err(error!("the portal leads to where it begins").at_key(key("to")));
        }

        let is_forced = table.forced.unwrap_or(true);
        let time = |ticks| self.places.ruler.time(ticks, Rounding::Near, key("ticks"));
        let ticks = table.ticks.as_ref().map_or(Ok(1), time)?;
        let ticks = match is_forced {
            true => self.check_forced_ticks(ticks, &key("ticks"))?,
            false => caps::range(ticks, caps::SPAN, key("ticks"))?,
        };
        let name = table.name.as_deref().map(Arc::from);
        let there = Portal { number, name, from, by: far_corner - corner, ticks, is_forced };
        let back = table.back.then(|| Portal { from: to, by: -there.by, ..there.clone() });
        let both: Vec<Portal> = [there].into_iter().chain(back).collect();
        for (portal, field) in both.iter().zip(["from", "to"]).filter(|_| is_forced) {
            self.claim(&portal.from, &key(field))?;
        }
        Ok(both)
    }
}
