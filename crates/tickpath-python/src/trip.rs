//! Trips, as the Python code hands them over.

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use tickpath::{Place, Trip};

use crate::errors::exception;

/// A cell, or a place as the command line writes it.
#[derive(FromPyObject)]
pub enum Spot {
    Cell([i32; 2]),
    Text(String),
}

impl Spot {
    pub fn place(self) -> PyResult<Place> {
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

/// The rows of an array that has `N` columns.
pub fn rows<const N: usize>(array: &PyReadonlyArray2<'_, i64>) -> Vec<[i64; N]> {
    array.as_array().rows().into_iter().map(|row| std::array::from_fn(|column| row[column])).collect()
}

/// Trips from rows of a start, a goal, the number of one of `facings`, and a tick. A negative number is none.
pub fn trips_in(array: &PyReadonlyArray2<'_, i64>, facings: &[String]) -> Vec<Trip> {
    let trip = |[x, y, to_x, to_y, facing, tick]: [i64; 6]| {
        let trip = Trip::from((x as i32, y as i32)).to((to_x as i32, to_y as i32));
        let facing = usize::try_from(facing).ok().and_then(|number| facings.get(number));
        let trip = facing.into_iter().fold(trip, Trip::facing);
        u64::try_from(tick).into_iter().fold(trip, Trip::tick)
    };
    rows(array).into_iter().map(trip).collect()
}
