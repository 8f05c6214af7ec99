//! The `[[zone]]` tables and a map's masks, gathered by what they do.

use std::collections::BTreeMap;

use super::paces::{FULL_SPEED, LimitLayer, Paces, SpeedLimit};
use crate::error::{AtKey, Error, Result, error};
use crate::grid::{Direction, Region, Run, Union};
use crate::level::caps::{self, counted, grouped};
use crate::level::quantity::{Exact, approximately, as_written, rounded_down, rounded_up, whole_number};
use crate::level::{Body, SpeedMask, Zone};
use crate::world::body::units::forward_pace;
use crate::world::ground::places::Places;
use crate::world::ground::scale::{Ruler, Stride};

const WHOLE_PERCENT: u64 = 100;

#[derive(Default)]
pub(crate) struct Zones {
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
    masked: BTreeMap<SpeedLimit, Union>,
    paces: BTreeMap<SpeedLimit, Union>,
    lanes: [Union; 4],
}

impl Zones {
    pub fn new(tables: &[Zone], body: &Body, places: &Places<'_>) -> Result<Self> {
        caps::count(tables.len() as u64, caps::ZONES, "zones").at_key("zone")?;
        let sheet = places.sheet;
        let mut lists = Lists::default();
        lists.walls.add(sheet.keepout.runs());
        if !sheet.keepout.is_empty() {
            let walls = grouped(sheet.keepout.len());
            places.ruler.note("map.keepout", "the mask", format_args!("{walls} cells of wall"));
        }
        if let Some((mask, by_value)) = &sheet.speeds {
            lists.add_speeds(mask, by_value, body, &places.ruler).at_key("map.speed")?;
        }
        let mut runs = 0;
        for (number, zone) in tables.iter().enumerate() {
            let key = format!("zone[{number}]");
            let cells = places.overlapped(&zone.at, "the zone").at_key(format_args!("{key}.at"))?;
            runs += cells.runs().len() as u64;
            caps::count(runs, caps::GATE_RUNS, "rows under zones").at_key(&key)?;
            lists.add(zone, cells.runs(), &key, &places.ruler)?;
        }
        caps::count(lists.paces.len() as u64, caps::PACES, "different paces").at_key("zone")?;
        let is_timed = !(lists.costs.is_empty() && lists.paces.is_empty() && lists.masked.is_empty());
        let has_zones = is_timed || sheet.costs.is_some() || lists.lanes.iter().any(|cells| !cells.is_empty());
        if has_zones && body.lattice.is_some() && body.sweeps_zones.is_none() {
            places.ruler.restored_by("body.sweeps_zones = false");
        }
        Ok(lists.merged())
    }
}

impl Lists {
    fn add(&mut self, zone: &Zone, cells: &[Run], key: &str, ruler: &Ruler) -> Result<()> {
        let Zone { wall, cost, pace, oneway, .. } = zone;
        if wall.is_none() && cost.is_none() && pace.is_none() && oneway.is_none() {
            let help = "give it `wall = true`, a `cost`, a `pace` or a `oneway`; or `wall = false` to let it be";
            return Err(error!("the zone has no rule").with_help(help).at_key(key));
        }
        if *wall == Some(true) {
            self.walls.add(cells);
        }
        if let Some(cost) = *cost {
            self.costs.entry(caps::range(cost, caps::SPAN, format_args!("{key}.cost"))?).or_default().add(cells);
        }
        if let Some(pace) = pace {
            let key = format_args!("{key}.pace");
            let pace = caps::range(ruler.step_ticks(pace, Stride::Straight, key)?, caps::SPAN, key)?;
            self.paces.entry(SpeedLimit { pace, cut: None }).or_default().add(cells);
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
        let whole = whole_number(WHOLE_PERCENT);
        let forward = forward_pace(body, ruler)?;
        for (&value, cells) in by_value {
            let limit = as_written(mask.base()) + as_written(mask.multiplier()) * whole_number(value.into());
            if limit <= whole_number(0) || (mask.is_percentage() && limit > whole) {
                continue;
            }
            let (exact, cut) = if mask.is_percentage() {
                let kept = rounded_down(&(&limit / &whole * whole_number(FULL_SPEED))).max(1);
                (forward.clone().unwrap_or_else(|| whole_number(1)) * &whole / &limit, Some(FULL_SPEED - kept))
            } else {
                (ruler.ticks_at(&limit)?, None)
            };
            if forward.as_ref().is_some_and(|own| exact > *own) {
                ruler.rounds(approximately(&exact));
            }
            let pace = caps::range(rounded_up(&exact), caps::SPAN, "map.speed")?;
            let unit = if mask.is_percentage() { "%" } else { "m/s" };
            let written = format_args!("{}{unit} on {} cells", approximately(&limit), grouped(cells.len()));
            ruler.note("map.speed", written, format_args!("{} a cell", counted(pace, "tick")));
            self.masked.entry(SpeedLimit { pace, cut }).or_default().add(cells.runs());
        }
        if self.masked.is_empty() {
            return Err(idle_mask());
        }
        if mask.rises_from_nothing() {
            ruler.restored_by("map.speed.base = 100");
        }
        if let Some(forward) = forward.filter(|pace| mask.is_percentage() && *pace > whole_number(0)) {
            ruler.restored_by(as_limits_on_travel(mask, &forward, ruler)?);
        }
        Ok(())
    }

    fn merged(self) -> Zones {
        fn regions<Key>(lists: BTreeMap<Key, Union>) -> impl Iterator<Item = (Key, Region)> {
            lists.into_iter().filter(|(_, runs)| !runs.is_empty()).map(|(key, runs)| (key, runs.finish()))
        }
        let layers = [self.masked, self.paces].map(|lists| regions(lists).collect::<LimitLayer>());
        let layers: Vec<LimitLayer> = layers.into_iter().filter(|layer| !layer.is_empty()).collect();
        Zones {
            walls: self.walls.finish(),
            costs: regions(self.costs).collect(),
            paces: (!layers.is_empty()).then(|| Paces::new(layers)),
            lanes: self.lanes.map(Union::finish),
        }
    }
}

/// The error for a speed mask that holds no move back.
pub(crate) fn idle_mask() -> Error {
    error!("the speed mask limits no cell of the map to less than the body's speed")
        .with_help("give map.speed the `type`, `base` and `multiplier` of Nav2's filter; or leave the mask out")
        .at_key("map.speed")
}

/// The keys that make a mask's percentages of the forward speed into limits in m/s, which spare turns and slower moves.
fn as_limits_on_travel(mask: &SpeedMask, forward: &Exact, ruler: &Ruler) -> Result<String> {
    let percent = ruler.speed_of(forward)? / whole_number(WHOLE_PERCENT);
    let [base, multiplier] = [mask.base(), mask.multiplier()].map(|part| approximately(&(as_written(part) * &percent)));
    Ok(format!("map.speed = {{ file = …, type = 2, base = {base:?}, multiplier = {multiplier:?} }}"))
}
