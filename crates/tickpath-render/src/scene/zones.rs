//! One-way lanes and speed limits, in the form in which they are drawn.

use tickpath_model::grid::{BitGrid, Direction, Region};

/// The grade of the slowest of several speed limits. That of the fastest is 1.
pub const TOP_GRADE: u8 = 3;

/// All the floor that is one-way in one direction.
pub struct Lane {
    pub way: Direction,
    pub cells: Region,
}

/// The cells on which one pace is the highest.
pub struct SlowArea {
    pub pace: u64,
    /// How strongly it is drawn.
    pub grade: u8,
    pub cells: Region,
}

pub fn lanes(by_direction: &[Region; 4], floor: &BitGrid) -> Vec<Lane> {
    if by_direction.iter().all(Region::is_empty) {
        return Vec::new();
    }
    let floor: Region = floor.runs().collect();
    let lane = |way: Direction| Lane { way, cells: by_direction[way as usize].intersection(&floor) };
    Direction::ALL.into_iter().map(lane).filter(|lane| !lane.cells.is_empty()).collect()
}

/// The zones come in rising order of pace, and may overlap. The limits share no cell.
pub fn speed_limits(zones: &[(u64, Region)]) -> Vec<SlowArea> {
    let (Some((least, _)), Some((most, _))) = (zones.first(), zones.last()) else { return Vec::new() };
    let slowness = |pace: u64| (pace as f64 / *least as f64).ln();
    let mut slower = Region::default();
    let mut limits = Vec::new();
    for (pace, cells) in zones.iter().rev() {
        // A lone pace is drawn halfway between the weakest and the strongest.
        let share = if least == most { 0.5 } else { slowness(*pace) / slowness(*most) };
        let grade = 1 + (share * f64::from(TOP_GRADE - 1)).round() as u8;
        limits.push(SlowArea { pace: *pace, grade, cells: cells.without(&slower) });
        slower = slower.union(cells);
    }
    limits.retain(|limit| !limit.cells.is_empty());
    limits
}
