//! A lower bound on the ticks between two poses, from geometry alone.
//!
//! Each move takes the body's centre some distance in some ticks. No way is faster than the move with the best rate, so
//! a distance at that rate is a lower bound. That holds for any norm; three are tried, and the highest bound is taken.
//! Centres are counted in half cells, since a body of even width has its centre between two cells.

use super::parts::floor::Floor;
use tickpath_model::grid::{Cell, Rect, Region};
use tickpath_model::world::{Gait, Pose};

/// The middle of the body's bounding box, in half cells.
#[inline(always)]
pub(crate) fn centre(gait: &Gait, pose: Pose) -> Cell {
    pose.at.times(2) + gait.facings[pose.facing].centre()
}

/// How far a move takes the body's centre, in half cells.
pub(crate) fn travel(gait: &Gait, motion: usize) -> Cell {
    gait.moves[motion].travel(&gait.facings)
}

/// A way to measure distance: what the longer and the shorter side of an offset count for.
#[derive(Clone, Copy)]
struct Norm {
    longer: u64,
    shorter: u64,
}

const MANHATTAN: Norm = Norm { longer: 1, shorter: 1 };
const CHEBYSHEV: Norm = Norm { longer: 1, shorter: 0 };
/// A diagonal is 99/70 of a step, which is close to the root of 2.
const OCTILE: Norm = Norm { longer: 70, shorter: 29 };
const NORMS: [Norm; 3] = [MANHATTAN, CHEBYSHEV, OCTILE];

/// Rates are fixed-point numbers. The slowest move on the dearest floor, shifted this far, still fits in 64 bits.
const FRACTION_BITS: u32 = 22;
/// No offset on the largest map has a side of 2^18 half cells, so with this cap a length times a rate fits in 64 bits.
const MOST_RATE_OF_A_DIAGONAL: u64 = 1 << 46;

impl Norm {
    #[inline(always)]
    fn length(self, offset: Cell) -> u64 {
        let x = offset.x.unsigned_abs();
        let y = offset.y.unsigned_abs();
        self.longer * u64::from(x.max(y)) + self.shorter * u64::from(x.min(y))
    }

    /// The fewest ticks that any move takes for a unit of length, rounded down.
    fn best_rate(self, gait: &Gait, least_cost: u64) -> u64 {
        // A move that leaves the centre where it is has no rate.
        let rate_of = |motion: usize| {
            let ticks = gait.moves[motion].ticks * least_cost;
            (ticks << FRACTION_BITS).checked_div(self.length(travel(gait, motion)))
        };
        let best = (0..gait.moves.len()).filter_map(rate_of).min().unwrap_or(0);
        best.min(MOST_RATE_OF_A_DIAGONAL / (self.longer + self.shorter))
    }
}

/// The body's best rate in each norm. The rates must come from the moves: a turning 3x2 gains two cells a tick.
#[derive(Clone, Copy)]
pub(crate) struct BestRates {
    rates: [u64; NORMS.len()],
}

impl BestRates {
    pub fn new(gait: &Gait, least_cost: u64) -> Self {
        Self { rates: NORMS.map(|norm| norm.best_rate(gait, least_cost)) }
    }

    /// A lower bound on the ticks to take the centre this many half cells.
    #[inline(always)]
    pub fn ticks(&self, offset: Cell) -> u64 {
        let bounds = (0..NORMS.len()).map(|norm| NORMS[norm].length(offset) * self.rates[norm]);
        bounds.fold(0, u64::max) >> FRACTION_BITS
    }
}

/// For each facing, the least ticks that ramps add to any way that takes the centre somewhere, and then stops.
pub(crate) fn least_ramps(gait: &Gait) -> Vec<u64> {
    let travelling = (0..gait.moves.len()).filter(|&motion| travel(gait, motion) != Cell::default());
    let to_start_and_stop = 2 * travelling.map(|motion| gait.moves[motion].ramp).min().unwrap_or(0);
    let to_stop = |facing: usize| gait.moves[gait.leaving[facing].clone()].iter().map(|motion| motion.ramp).min();
    let of_facing = |facing: usize| if gait.is_rolling(facing) { to_stop(facing) } else { Some(to_start_and_stop) };
    (0..gait.facings.len()).map(|facing| of_facing(facing).unwrap_or(0)).collect()
}

/// Where the floor beats those rates: the boxes around the body's centres before it does, and after.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut {
    entry: Rect,
    exit: Rect,
    least_ticks: u64,
}

impl Shortcut {
    /// Each is looked at for each estimate, so any more are lumped together.
    const MOST: usize = 8;

    pub fn all(floor: &Floor, gait: &Gait) -> Vec<Self> {
        let (rules, mut all) = (floor.rules(), Vec::new());
        for portal in &rules.portals {
            let of_entry = |entry: Rect| {
                let by = portal.by.times(2);
                Self { entry, exit: Rect { min: entry.min + by, max: entry.max + by }, least_ticks: portal.ticks }
            };
            all.extend(centres_within(&portal.from, gait).map(of_entry));
        }
        // Quick ice and belts count as free for as far as they stretch.
        let moving = [&rules.ice].into_iter().chain(&rules.belts).filter(|_| !floor.quick_moves.is_empty());
        for entry in moving.filter_map(|cells| centres_within(cells, gait)) {
            let stride = gait.stride + Cell::new(1, 1);
            all.push(Self { entry, exit: entry.grown(stride.times(2)), least_ticks: 0 });
        }
        let lump = |one: Self, other: Self| Self {
            entry: one.entry.join(other.entry),
            exit: one.exit.join(other.exit),
            least_ticks: one.least_ticks.min(other.least_ticks),
        };
        let groups = all.chunks(all.len().div_ceil(Self::MOST).max(1));
        groups.filter_map(|group| group.iter().copied().reduce(lump)).collect()
    }
}

/// The box around the centres of the poses that are within the box around some cells.
fn centres_within(cells: &Region, gait: &Gait) -> Option<Rect> {
    let Rect { min, max } = cells.bounds()?;
    let of_facing = |facing: usize| {
        let last = max - gait.facings[facing].last_cell();
        let [min, max] = [min, last].map(|at| centre(gait, Pose { at, facing }));
        (min.x <= max.x && min.y <= max.y).then_some(Rect { min, max })
    };
    (0..gait.facings.len()).filter_map(of_facing).reduce(Rect::join)
}

/// The way to one target as the crow flies, or by way of some shortcuts.
pub(crate) struct Bearing {
    pace: BestRates,
    target: Rect,
    /// The entry of each shortcut, with the least ticks from there.
    entries: Vec<(Rect, u64)>,
}

impl Bearing {
    pub(super) fn new(pace: BestRates, shortcuts: &[Shortcut], target: Rect) -> Self {
        let mut bearing = Self { pace, target, entries: Vec::new() };
        // Each round allows one more shortcut on the way.
        for _ in shortcuts {
            let through = |own: &Shortcut| (own.entry, own.least_ticks + bearing.ticks(own.exit));
            bearing.entries = shortcuts.iter().map(through).collect();
        }
        bearing
    }

    /// A lower bound on the ticks from any centre in a box.
    #[inline(always)]
    pub fn ticks(&self, from: Rect) -> u64 {
        let by_shortcuts = self.entries.iter().map(|&(entry, onward)| self.pace.ticks(entry.gap(from)) + onward);
        by_shortcuts.fold(self.pace.ticks(self.target.gap(from)), u64::min)
    }
}
