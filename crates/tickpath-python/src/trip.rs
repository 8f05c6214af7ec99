//! Trips, as the Python code hands them over.

use pyo3::prelude::*;
use tickpath::{Place, Trip};

use crate::exception;

/// A cell, or a place as the command line writes it.
#[derive(FromPyObject)]
pub enum Spot {
    Cell([i32; 2]),
    Text(String),
}

impl Spot {
    fn place(self) -> PyResult<Place> {
        match self {
            Self::Cell(cell) => Ok(cell.into()),
            Self::Text(text) => text.parse().map_err(exception),
        }
    }
}

#[derive(FromPyObject)]
pub enum Time {
    Ticks(u64),
    Text(String),
}

/// The start, the goals, the facing and the tick.
pub type GivenTrip = (Spot, Vec<Spot>, Option<String>, Option<Time>);

pub fn trip((start, goals, facing, tick): GivenTrip) -> PyResult<Trip> {
    let mut trip = Trip::from(start.place()?);
    for goal in goals {
        trip = trip.to(goal.place()?);
    }
    trip = facing.into_iter().fold(trip, Trip::facing);
    Ok(match tick {
        Some(Time::Ticks(ticks)) => trip.tick(ticks),
        Some(Time::Text(time)) => trip.time(time),
        None => trip,
    })
}

pub fn trips(given: Vec<GivenTrip>) -> PyResult<Vec<Trip>> {
    given.into_iter().map(trip).collect()
}

/// Rows of `N` 64-bit numbers in the machine's byte order.
pub fn rows<const N: usize>(bytes: &[u8]) -> impl Iterator<Item = [i64; N]> {
    let numbers: &[[u8; size_of::<i64>()]] = bytes.as_chunks().0;
    numbers.as_chunks().0.iter().map(|row| row.map(i64::from_ne_bytes))
}

/// Trips from rows of a start, a goal, the number of one of `facings`, and a tick. A negative number is none.
pub fn packed_trips(bytes: &[u8], facings: &[String]) -> Vec<Trip> {
    let trip = |[x, y, to_x, to_y, facing, tick]: [i64; 6]| {
        let trip = Trip::from((x as i32, y as i32)).to((to_x as i32, to_y as i32));
        let facing = usize::try_from(facing).ok().and_then(|number| facings.get(number));
        let trip = facing.into_iter().fold(trip, Trip::facing);
        u64::try_from(tick).into_iter().fold(trip, Trip::tick)
    };
    rows(bytes).map(trip).collect()
}
