//! The options of a call, which have the names of Python's keywords.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use tickpath::{Error, Level, Limits, Overrides, Place, Simulation, Trip};

const SPEEDS: [&str; 10] =
    ["margin", "step", "forward", "backward", "sideways", "stride", "turn", "diagonal", "accel", "ramp"];
#[rustfmt::skip]
const OF_THE_MAP: [&str; 11] = [
    "negate", "unknown", "free_thresh", "occupied_thresh", "keepout", "keepout_from", "rotate", "wall_layers",
    "wall_tiles", "floor_tiles", "cost_property",
];

/// Each is taken out as it is read, so that any that is left is a mistake.
pub struct Options {
    given: Map<String, Value>,
    known: Vec<&'static str>,
}

/// Ticks, or a time such as `"5s"`.
#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "expected a whole number, 0 or more, or a time such as \"5s\"")]
enum Time {
    Ticks(u64),
    Text(String),
}

fn parsed<T: DeserializeOwned>(value: Value, name: &str) -> Result<T, Error> {
    serde_json::from_value(value).map_err(|cause| Error::new(format!("{name} is wrong: {cause}")))
}

/// A cell, a place as the command line writes it, or a list of those.
fn place_of(value: Value, name: &str) -> Result<Place, Error> {
    match value {
        Value::String(text) => text.parse(),
        Value::Array(parts) if parts.is_empty() => Err(Error::new(format!("there is no {name}: the list is empty"))),
        Value::Array(parts) if !parts[0].is_number() => {
            parts.into_iter().map(|part| place_of(part, name)).collect::<Result<Vec<_>, _>>().map(Place::from)
        }
        cell => match serde_json::from_value::<[i32; 2]>(cell.clone()) {
            Ok(cell) => Ok(cell.into()),
            Err(_) => Err(Error::new(format!("{name} must be two whole numbers, [x, y], not {cell}"))),
        },
    }
}

impl Options {
    /// Reads them with `read`, and refuses any that it leaves.
    pub fn read<T>(json: &str, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let given = serde_json::from_str(json).map_err(|_| Error::new("the options must be an object"))?;
        let mut options = Self { given, known: Vec::new() };
        let result = read(&mut options)?;
        match options.given.keys().next() {
            Some(name) => Err(Error::new(format!("unknown option `{name}`")).suggest(name, options.known)),
            None => Ok(result),
        }
    }

    fn value(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        self.given.remove(name).filter(|value| !value.is_null())
    }

    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>, Error> {
        self.value(name).map(|value| parsed(value, name)).transpose()
    }

    fn place(&mut self, name: &'static str) -> Result<Option<Place>, Error> {
        self.value(name).map(|value| place_of(value, name)).transpose()
    }

    fn table(&mut self, names: &[&'static str]) -> Map<String, Value> {
        names.iter().filter_map(|&name| Some((name.into(), self.value(name)?))).collect()
    }

    /// `limits` with those that are given laid over them.
    pub fn limits(&mut self, mut limits: Limits) -> Result<Limits, Error> {
        if let Some(seconds) = self.take("time_limit")? {
            let time = Duration::try_from_secs_f64(seconds);
            limits = limits.time(time.map_err(|_| Error::new("time_limit is a number of seconds, 0 or more"))?);
        }
        if let Some(margin) = self.take::<String>("within")? {
            limits = limits.within(margin.parse().map_err(|error: Error| error.about("within is wrong"))?);
        }
        limits = self.take("memory_limit")?.into_iter().fold(limits, Limits::memory);
        limits = self.take("work")?.into_iter().fold(limits, Limits::work);
        Ok(self.take("any")?.into_iter().fold(limits, Limits::any))
    }

    /// A function that lays those that change a level over it.
    pub fn changes(&mut self) -> Result<impl Fn(Level) -> Level + use<>, Error> {
        let mut all = Overrides::default();
        all.start = self.place("start")?;
        all.goal = self.place("goal")?;
        all.cover = self.take("cover")?;
        all.facing = self.take("facing")?;
        all.body = self.take("body")?;
        all.speeds = parsed(self.table(&SPEEDS).into(), "a speed")?;
        let (cell, tick) = (self.value("cell"), self.value("tick_length"));
        if cell.is_some() || tick.is_some() {
            all.units = parsed(json!({ "cell": cell, "tick": tick }), "a unit")?;
        }
        let mut of_the_map = self.table(&OF_THE_MAP);
        of_the_map.extend(self.value("speed_mask").map(|mask| ("speed".into(), mask)));
        all.map = parsed(of_the_map.into(), "a map option")?;
        let tick = self.take("tick")?;
        Ok(move |level: Level| match &tick {
            Some(Time::Ticks(tick)) => level.overridden(&all).start_tick(*tick),
            Some(Time::Text(time)) => level.overridden(&all).start_time(time),
            None => level.overridden(&all),
        })
    }

    pub fn trip(&mut self) -> Result<Trip, Error> {
        let mut trip = Trip::from(self.place("start")?.ok_or_else(|| Error::new("there is no start"))?);
        trip = self.place("goal")?.into_iter().fold(trip, Trip::to);
        trip = self.take::<String>("facing")?.into_iter().fold(trip, Trip::facing);
        if self.take("nearest")? == Some(true) {
            trip = trip.nearest();
        }
        Ok(match self.take("tick")? {
            Some(Time::Ticks(tick)) => trip.tick(tick),
            Some(Time::Text(time)) => trip.time(time),
            None => trip,
        })
    }

    pub fn simulation(&mut self) -> Result<Simulation, Error> {
        let simulation = Simulation::new().seed(self.take("seed")?.unwrap_or(0));
        let simulation = match self.take("time")? {
            Some(Time::Ticks(ticks)) => simulation.ticks(ticks),
            Some(Time::Text(time)) => simulation.time(time),
            None => simulation,
        };
        let simulation = self.take("effort")?.into_iter().fold(simulation, Simulation::effort);
        self.take::<String>("late")?.iter().try_fold(simulation, |own, text| own.late_as(text))
    }
}
