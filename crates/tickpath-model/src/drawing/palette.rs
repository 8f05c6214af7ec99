//! The symbols that stand for a kind of ground and nothing else.
//!
//! A map of many costs has millions of short runs of them. They need no regions, so a reader paints them straight onto
//! the floor and its costs.

use std::collections::BTreeMap;

use super::legend::{Mentioned, symbols_in};
use crate::grid::CostGrid;
use crate::level::{Ground, Level, Surface};

pub struct Palette {
    /// Each is ASCII.
    pub(super) paints: Vec<Paint>,
    /// For each byte, what it costs beyond 1.
    pub(super) extras: [u8; 1 << u8::BITS],
}

pub(super) struct Paint {
    pub symbol: u8,
    pub is_wall: bool,
}

impl Palette {
    pub fn of(level: &Level) -> Self {
        Self::new(&level.spec.legend, &symbols_in(level.places()))
    }

    /// With this, every symbol gets its region.
    pub const EMPTY: Self = Self { paints: Vec::new(), extras: [0; _] };

    /// The symbols of a legend that name none of the `places`, and whose cost fits in a byte.
    pub fn new(legend: &BTreeMap<String, Ground>, places: &Mentioned) -> Self {
        let mut palette = Self::EMPTY;
        for (key, &ground) in legend {
            let &[symbol] = key.as_bytes() else { continue };
            let cost = if let Ground::Cost(cost) = ground { cost } else { 1 };
            if (1..=CostGrid::MOST_IN_A_BYTE.into()).contains(&cost) && !places.contains(&symbol.into()) {
                palette.paints.push(Paint { symbol, is_wall: ground == Ground::Named(Surface::Wall) });
                palette.extras[usize::from(symbol)] = (cost - 1) as u8;
            }
        }
        palette
    }
}
