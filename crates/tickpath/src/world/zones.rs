//! The `[[zone]]` tables and a map's masks, gathered by what they do.

use std::collections::BTreeMap;

use super::body_units::forward_pace;
use super::paces::Paces;
use super::places::Places;
use super::scale::{Ruler, Stride};
use crate::error::{Result, error};
use crate::grid::{Direction, Region, Run, Union};
use crate::level::caps::{self, counted, grouped};
use crate::level::quantity::{Exact, approximately, as_written, rounded_up, whole_number};
use crate::level::{Body, SpeedMask, Zone};

const WHOLE_PERCENT: u64 = 100;

#[derive(Default)]
pub(super) struct Zones {
    pub walls: Region,
    /// By the least that they cost.
    pub costs: BTreeMap<u64, Region>,
    pub paces: Option<Paces>,
    /// By the way that they lead.
    pub lanes: [Region; 4],
}

/// The same, before the runs are merged.
#[derive(Default)]
struct Lists {
    walls: Union,
    costs: BTreeMap<u64, Union>,
    paces: BTreeMap<u64, Union>,
    lanes: [Union; 4],
}

impl Zones {
    pub fn new(tables: &[Zone], body: &Body, places: &Places<'_>) -> Result<Self> {
        caps::count(tables.len() as u64, caps::ZONES, "zones").map_err(|error| error.at_key("zone"))?;
        let sheet = places.sheet;
        let mut lists = Lists::default();
        lists.walls.add(sheet.keepout.runs());
        if !sheet.keepout.is_empty() {
            places.ruler.note(
                "map.keepout",
                "the mask",
                format_args!("{} cells of wall", grouped(sheet.keepout.len())),
            );
        }
        if let Some((mask, by_value)) = &sheet.speeds {
            lists.add_speeds(mask, by_value, body, &places.ruler).map_err(|error| error.at_key("map.speed"))?;
        }
        let mut runs = 0;
        for (number, zone) in tables.iter().enumerate() {
            let key = format!("zone[{number}]");
            let cells = places.overlapped(&zone.at, "the zone").map_err(|error| error.at_key(format!("{key}.at")))?;
            runs += cells.runs().len() as u64;
            caps::count(runs, caps::GATE_RUNS, "rows under zones").map_err(|error| error.at_key(&key))?;
            lists.add(zone, cells.runs(), &key, &places.ruler)?;
        }
        caps::count(lists.paces.len() as u64, caps::PACES, "different paces").map_err(|error| error.at_key("zone"))?;
        Ok(lists.merged())
    }
}

impl Lists {
    fn add(&mut self, zone: &Zone, cells: &[Run], key: &str, ruler: &Ruler) -> Result<()> {
        let Zone { wall, cost, pace, oneway, .. } = zone;
        if wall.is_none() && cost.is_none() && pace.is_none() && oneway.is_none() {
            ruler.warn(format!("{key} has no rule; give it `wall`, `cost`, `pace` or `oneway`"));
        }
        if *wall == Some(true) {
            self.walls.add(cells);
        }
        if let Some(cost) = *cost {
            self.costs.entry(caps::range(cost, caps::SPAN, format_args!("{key}.cost"))?).or_default().add(cells);
        }
        if let Some(pace) = pace {
            let key = format_args!("{key}.pace");
            let ticks = caps::range(ruler.step_ticks(pace, Stride::Straight, key)?, caps::SPAN, key)?;
            self.paces.entry(ticks).or_default().add(cells);
        }
        if let Some(way) = *oneway {
            self.lanes[Direction::from(way) as usize].add(cells);
        }
        Ok(())
    }

    fn add_speeds(
        &mut self,
        mask: &SpeedMask,
        by_value: &BTreeMap<u8, Region>,
        body: &Body,
        ruler: &Ruler,
    ) -> Result<()> {
        let mut most_slowed: Option<Exact> = None;
        let own_pace = forward_pace(body, ruler)?;
        for (&value, cells) in by_value {
            let limit = as_written(mask.base) + as_written(mask.multiplier) * whole_number(value.into());
            let Some(exact) = mask_pace(&limit, mask, body, ruler)? else { continue };
            let ticks = caps::range(rounded_up(&exact), caps::SPAN, "map.speed")?;
            let unit = if mask.is_percentage() { "%" } else { "m/s" };
            let written = format_args!("{}{unit} on {} cells", approximately(&limit), grouped(cells.len()));
            ruler.note("map.speed", written, format_args!("{} a cell", counted(ticks, "tick")));
            self.paces.entry(ticks).or_default().add(cells.runs());
            let is_beyond_its_speed = own_pace.as_ref().is_some_and(|own| exact < *own);
            if !is_beyond_its_speed {
                most_slowed = most_slowed.into_iter().chain([exact]).min_by_key(|exact| exact / exact.ceil());
            }
        }
        match most_slowed {
            Some(exact) => ruler.warn_if_slowed(approximately(&exact), "a limit of the speed mask"),
            None => ruler
                .warnings
                .borrow_mut()
                .push("the speed mask limits no cell of the map to less than the body's speed".into()),
        }
        Ok(())
    }

    fn merged(self) -> Zones {
        let regions = |by_number: BTreeMap<u64, Union>| {
            by_number.into_iter().filter(|(_, runs)| !runs.is_empty()).map(|(number, runs)| (number, runs.finish()))
        };
        let zones: Vec<(u64, Region)> = regions(self.paces).collect();
        Zones {
            walls: self.walls.finish(),
            costs: regions(self.costs).collect(),
            paces: (!zones.is_empty()).then(|| Paces::new(zones)),
            lanes: self.lanes.map(Union::finish),
        }
    }
}

/// The ticks for a cell at one of a mask's limits, not yet rounded, unless that is no limit.
fn mask_pace(limit: &Exact, mask: &SpeedMask, body: &Body, ruler: &Ruler) -> Result<Option<Exact>> {
    let whole = whole_number(WHOLE_PERCENT);
    if *limit <= whole_number(0) || (mask.is_percentage() && *limit > whole) {
        return Ok(None);
    }
    if !mask.is_percentage() {
        return ruler.ticks_at(limit).map(Some);
    }
    let forward = forward_pace(body, ruler)?.ok_or_else(|| {
        error!("the speed mask is in percentages of `forward`, and the body has no such speed")
            .with_help("give the body one, or set type = 2 if the mask is in m/s")
    })?;
    Ok(Some(forward * whole / limit))
}
