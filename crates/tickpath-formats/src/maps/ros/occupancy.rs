//! What a map server makes of one pixel.

use crate::maps::image::{FULL, Pixel};

/// The shares of red, green and blue in luma, from Rec. 601.
const LUMA_WEIGHTS: [f64; 3] = [0.299, 0.587, 0.114];

/// The percentage that a map server gives a cell that is surely occupied. A free cell has 0.
const OCCUPIED_PERCENT: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Trinary,
    Scale,
    Raw,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Free,
    Occupied,
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub mode: Mode,
    pub negate: bool,
    pub free: f64,
    pub occupied: f64,
}

impl Rule {
    /// As current Nav2 reads a pixel.
    pub fn state(self, pixel: Pixel) -> State {
        let luma = luma(pixel);
        match self.mode {
            Mode::Raw => self.raw_state(luma),
            _ if pixel.opacity.round() < FULL => State::Unknown,
            Mode::Scale => self.scaled_state(self.occupancy(luma.round())),
            Mode::Trinary => self.inclusive_state(self.occupancy(luma.round())),
        }
    }

    /// The value from 0 to 100 that current Nav2 gives a pixel of a mask, unless it is unknown.
    pub fn percent(self, pixel: Pixel) -> Option<u8> {
        let grey = luma(pixel).round();
        let percent = match (self.mode, self.state(pixel)) {
            (Mode::Raw, _) => Some(grey).filter(|&grey| grey <= OCCUPIED_PERCENT)?,
            (_, State::Free) => 0.0,
            (_, State::Occupied) => OCCUPIED_PERCENT,
            (Mode::Scale, _) if pixel.opacity.round() >= FULL => self.scaled(self.occupancy(grey)),
            _ => return None,
        };
        Some(percent as u8)
    }

    /// In single precision, as in Nav2, so that a grey right at a threshold falls on the same side.
    fn occupancy(self, grey: f64) -> f32 {
        let lightness = grey as f32 / FULL as f32;
        if self.negate { lightness } else { 1.0 - lightness }
    }

    fn raw_state(self, grey: f64) -> State {
        let percent = grey.round();
        if percent > OCCUPIED_PERCENT {
            State::Unknown
        } else {
            self.inclusive_state((percent / OCCUPIED_PERCENT) as f32)
        }
    }

    /// Between the thresholds a server gives whole percentages, so a pixel near either one rounds to it.
    fn scaled_state(self, occupancy: f32) -> State {
        let percent = self.scaled(occupancy);
        match self.inclusive_state(occupancy) {
            State::Unknown if percent == 0.0 => State::Free,
            State::Unknown if percent == OCCUPIED_PERCENT => State::Occupied,
            state => state,
        }
    }

    fn scaled(self, occupancy: f32) -> f64 {
        let share = (f64::from(occupancy) - self.free) / (self.occupied - self.free);
        (share * OCCUPIED_PERCENT).round()
    }

    fn inclusive_state(self, occupancy: f32) -> State {
        if occupancy <= self.free as f32 {
            State::Free
        } else if occupancy >= self.occupied as f32 {
            State::Occupied
        } else {
            State::Unknown
        }
    }
}

fn luma(pixel: Pixel) -> f64 {
    pixel.colours.iter().zip(LUMA_WEIGHTS).map(|(colour, weight)| colour * weight).sum()
}
