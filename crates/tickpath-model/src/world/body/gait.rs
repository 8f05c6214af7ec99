//! A body as the engines see it: facings that no rule can tell apart are merged, so a 2x1 robot has two, not four.
//!
//! Ramps are compiled away too. A body that is in the middle of a run is in a facing of its own, which is **rolling**,
//! and each move of a run comes in four:
//!
//! ```text
//!     standing --first: one ramp--> rolling --no ramp--> rolling --last: one ramp--> standing
//!     standing --------------------------the only one: two ramps-------------------> standing
//! ```
//!
//! Two rules are left to any search that waits. A body cannot wait while it rolls, and one that has just halted cannot
//! set off the same way at once, for that would be the same run.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::facing::{Facing, FacingSet};
use super::motion::{Motion, Way};
use crate::error::{AtKey, Result};
use crate::grid::{Cell, Direction, Edges, Region};
use crate::level::caps;
use crate::meter;

#[derive(Default)]
pub struct Gait {
    /// Those that roll come last.
    pub facings: Vec<Facing>,
    /// For each facing that rolls, the one in which the body stands there.
    at_rest: Vec<usize>,
    pub has_ramps: bool,
    /// Grouped by the facing that they start from.
    pub moves: Vec<Motion>,
    /// For each facing, its stretch of `moves`.
    pub leaving: Vec<Range<usize>>,
    /// For each facing, the moves that end in it. Those that keep the facing come first.
    pub entering: Vec<Vec<usize>>,
    /// For each facing of the body, the one that stands for it here.
    pub merged: Vec<usize>,
    /// For each facing, the places where it would be on a hole or across a fence.
    pub unfit: Vec<Region>,
    /// The distinct needs of the moves. The first are those of the facings themselves.
    pub clearings: Vec<Clearing>,
    /// For each move, its clearing.
    pub clearing: Vec<usize>,
    /// The most that any cell of a move lies from the old or the new `at`, along each axis.
    pub reach: Cell,
    /// The most that any move shifts `at`, along each axis.
    pub stride: Cell,
    /// Whether any move meets zones on more cells than those where it ends.
    pub sweeps_zones: bool,
    /// For each merged move and each facing of the body, the body's own move.
    originals: Vec<Vec<Option<usize>>>,
}

/// What an arrival needs.
#[derive(PartialEq, Eq, Hash)]
pub struct Clearing {
    pub facing: usize,
    /// The cells around it that must be floor.
    pub cells: Region,
    /// The places where it may not be, because of a one-way lane or a fence.
    pub barred: Region,
}

/// What keeps a body from some poses or moves, though there is no wall.
#[derive(Clone, Copy)]
pub(crate) struct Bars<'a> {
    pub lanes: &'a [Region; 4],
    pub fences: &'a Edges,
    pub holes: &'a Region,
}

/// The places at which a move would end, having met a lane that leads the other way.
fn against_lanes(motion: &Motion, facings: &[Facing], lanes: &[Region; 4]) -> Result<Region> {
    let lanes = Direction::ALL.into_iter().zip(lanes);
    let mut opposed = lanes.filter(|&(way, cells)| !cells.is_empty() && motion.goes_against(way, facings));
    opposed.try_fold(Region::default(), |barred, (_, cells)| {
        Ok(barred.union(&cells.try_touched_by(&motion.lane_cells(facings), meter::fits)?))
    })
}

/// All that the rules can see of a move, given which facings count as one.
type Effect<'a> = (usize, [i32; 2], u64, bool, &'a Region, Option<(&'a [Vec<u64>], [bool; 4])>, Option<(Way, u64)>);

fn effect<'a>(motion: &'a Motion, facings: &[Facing], merged: &[usize]) -> Effect<'a> {
    // Two curves that sweep the same cells may differ in their length, and in the ways that they go.
    let of_curve = || (&*motion.paced, Direction::ALL.map(|way| motion.goes_against(way, facings)));
    let curve = motion.passed.is_some().then(of_curve);
    let ramp = motion.way.filter(|_| motion.ramp > 0).map(|way| (way, motion.ramp));
    (merged[motion.to], motion.by.into(), motion.ticks, motion.keeps_facing, &motion.swept, curve, ramp)
}

/// Each facing in which a run can go on, with the way of that run, in order.
fn ways_to_roll(moves: &[Motion]) -> Vec<(usize, Way)> {
    let ramped = || moves.iter().filter(|motion| motion.ramp > 0).filter_map(|motion| Some((motion, motion.way?)));
    let entered: BTreeSet<_> = ramped().map(|(motion, way)| (motion.to, way)).collect();
    let left: BTreeSet<_> = ramped().map(|(motion, way)| (motion.from, way)).collect();
    entered.intersection(&left).copied().collect()
}

/// Numbers the distinct values in the order that they first appear.
fn classes<T: Eq + Hash>(values: &[T]) -> Vec<usize> {
    let mut seen = FxHashMap::default();
    let class = |value| {
        let next = seen.len();
        *seen.entry(value).or_insert(next)
    };
    values.iter().map(class).collect()
}

/// Starts from facings that look alike, and splits them until their moves lead to like facings too.
fn merge(body_facings: &[Facing], body_moves: &[Motion], apart: FacingSet) -> Vec<usize> {
    let numbered = body_facings.iter().enumerate();
    let looks = numbered.map(|(i, own)| (&own.shape, &own.avoid, own.centre(), apart.contains(i).then_some(i)));
    let mut merged = classes(&looks.collect::<Vec<_>>());
    loop {
        let mut behaviour: Vec<_> = merged.iter().map(|&class| (class, BTreeSet::new())).collect();
        body_moves.iter().for_each(|motion| _ = behaviour[motion.from].1.insert(effect(motion, body_facings, &merged)));
        let finer = classes(&behaviour);
        if finer == merged {
            return merged;
        }
        merged = finer;
    }
}

impl Gait {
    pub(crate) fn new(facings: &[Facing], moves: &[Motion], bars: Bars<'_>, apart: FacingSet) -> Result<Self> {
        let mut gait = Self { merged: merge(facings, moves, apart), ..Self::default() };
        for (original, facing) in facings.iter().enumerate() {
            // Classes are numbered in the order that they first appear.
            if gait.merged[original] == gait.facings.len() {
                gait.add_moves(gait.facings.len(), facings, moves, apart == FacingSet::ALL)?;
                gait.facings.push(facing.clone());
            }
        }
        gait.has_ramps = gait.moves.iter().any(|motion| motion.ramp > 0);
        if gait.has_ramps {
            gait.add_rolling()?;
        }
        gait.list_entering();
        gait.list_clearings(bars)?;
        gait.measure();
        gait.sweeps_zones = gait.moves.iter().any(|motion| motion.passed.is_some());
        Ok(gait)
    }

    /// Adds the body's moves that leave one class of facings. Those with the same effect become one.
    fn add_moves(
        &mut self,
        class: usize,
        body_facings: &[Facing],
        body_moves: &[Motion],
        keeps_idle: bool,
    ) -> Result<()> {
        let mut index_of = FxHashMap::default();
        let first = self.moves.len();
        for (original, motion) in body_moves.iter().enumerate() {
            let to = self.merged[motion.to];
            // Turning on the spot into a like facing does nothing that waiting would not.
            let is_idle = to == class && motion.by == Cell::default() && !keeps_idle;
            if self.merged[motion.from] != class || is_idle {
                continue;
            }
            let index = *index_of.entry(effect(motion, body_facings, &self.merged)).or_insert(self.moves.len());
            if index == self.moves.len() {
                meter::keep_for_body(motion.bytes())?;
                self.moves.push(Motion { from: class, to, ..motion.clone() });
                self.originals.push(vec![None; body_facings.len()]);
            }
            self.originals[index][motion.from].get_or_insert(original);
        }
        self.leaving.push(first..self.moves.len());
        Ok(())
    }

    /// Refuses a body that would have too many facings with those that roll, even if none are merged.
    pub(crate) fn check_room_to_roll(facings: &[Facing], moves: &[Motion]) -> Result<()> {
        let count = facings.len() + ways_to_roll(moves).len();
        caps::count(count as u64, caps::FACINGS_WITH_RAMPS, "facings and ways to drive in them").at_key("body")
    }

    /// Adds the facings that roll, and replaces each move of a run by one for each place in it.
    fn add_rolling(&mut self) -> Result<()> {
        let (moves, originals) = (std::mem::take(&mut self.moves), std::mem::take(&mut self.originals));
        let (leaving, rolling) = (std::mem::take(&mut self.leaving), ways_to_roll(&moves));
        let standing = (0..leaving.len()).map(|facing| (facing, None));
        let all = standing.chain(rolling.iter().map(|&(facing, way)| (facing, Some(way))));
        for (from, (at_rest, way)) in all.enumerate() {
            let first = self.moves.len();
            for number in leaving[at_rest].clone().filter(|&number| way.is_none() || moves[number].way == way) {
                let motion = &moves[number];
                let starting = if way.is_none() { motion.ramp } else { 0 };
                let place = motion.way.and_then(|way| rolling.binary_search(&(motion.to, way)).ok());
                let rolls_on = place.map(|place| (leaving.len() + place, starting));
                for (to, ramping) in rolls_on.into_iter().chain([(motion.to, starting + motion.ramp)]) {
                    meter::keep_for_body(motion.bytes())?;
                    self.moves.push(Motion { from, to, ramping, ..motion.clone() });
                    self.originals.push(originals[number].clone());
                }
            }
            self.leaving.push(first..self.moves.len());
        }
        for (at_rest, _) in rolling {
            self.facings.push(self.facings[at_rest].clone());
            self.at_rest.push(at_rest);
        }
        Ok(())
    }

    /// How many of the facings do not roll.
    #[inline(always)]
    pub fn standing_facings(&self) -> usize {
        self.facings.len() - self.at_rest.len()
    }

    /// Whether a body in this facing is in the middle of a run.
    #[inline(always)]
    pub fn is_rolling(&self, facing: usize) -> bool {
        facing >= self.standing_facings()
    }

    /// The facing in which the body stands where it would be in this one.
    pub fn at_rest(&self, facing: usize) -> usize {
        facing.checked_sub(self.standing_facings()).map_or(facing, |rolling| self.at_rest[rolling])
    }

    /// The way of the run that a move ends, if it takes a ramp to do so. The next move may not go that way at once.
    #[inline(always)]
    pub fn halted_by(&self, motion: usize) -> Option<Way> {
        let motion = &self.moves[motion];
        motion.way.filter(|_| motion.ramp > 0 && !self.is_rolling(motion.to))
    }

    fn list_entering(&mut self) {
        self.entering = vec![Vec::new(); self.facings.len()];
        for (index, motion) in self.moves.iter().enumerate() {
            self.entering[motion.to].push(index);
        }
        for list in &mut self.entering {
            list.sort_by_key(|&index| self.moves[index].from != self.moves[index].to);
        }
    }

    fn list_clearings(&mut self, Bars { lanes, fences, holes }: Bars<'_>) -> Result<()> {
        let mut needs = Vec::new();
        for (facing, own) in self.facings.iter().enumerate() {
            needs.push(Clearing { facing, cells: own.shape.clone(), barred: Region::default() });
            let on_a_hole = holes.try_touched_by(&own.shape, meter::fits)?;
            self.unfit.push(on_a_hole.union(&fences.dividing(&own.shape, meter::fits)?));
            meter::keep_for_body(self.unfit[facing].bytes())?;
        }
        for motion in &self.moves {
            let cells = match motion.swept.is_empty() {
                true => self.facings[motion.to].shape.clone(),
                // The cells that it leaves are known to be floor, but with them a turn and its mirror image share a box.
                false => motion.footprint().shifted(-motion.by),
            };
            let mut barred = against_lanes(motion, &self.facings, lanes)?;
            if !fences.is_empty() {
                barred = barred.union(&fences.dividing(&motion.footprint().shifted(-motion.by), meter::fits)?);
            }
            meter::keep_for_body(cells.bytes() + barred.bytes())?;
            needs.push(Clearing { facing: self.at_rest(motion.to), cells, barred });
        }
        let mut numbers = classes(&needs);
        for (need, &number) in needs.into_iter().zip(&numbers) {
            if number == self.clearings.len() {
                self.clearings.push(need);
            }
        }
        self.clearing = numbers.split_off(self.facings.len());
        Ok(())
    }

    /// Sets `reach` and `stride`.
    fn measure(&mut self) {
        let widen = |most: &mut Cell, by: Cell| *most = Cell::new(most.x.max(by.x.abs()), most.y.max(by.y.abs()));
        for facing in &self.facings {
            widen(&mut self.reach, facing.last_cell());
        }
        for motion in &self.moves {
            widen(&mut self.stride, motion.by);
            let Some(bounds) = motion.footprint().bounds() else { continue };
            for corner in [bounds.min, bounds.max] {
                widen(&mut self.reach, corner);
                widen(&mut self.reach, corner - motion.by);
            }
        }
        widen(&mut self.reach, self.stride);
    }

    /// Whether a lane, a fence or a hole bars any move or pose.
    pub fn has_bars(&self) -> bool {
        self.clearings.iter().map(|clearing| &clearing.barred).chain(&self.unfit).any(|places| !places.is_empty())
    }

    /// The body's own move that a merged move stands for in one of the body's own facings.
    #[inline]
    pub fn original(&self, motion: usize, facing: usize) -> usize {
        self.originals[motion][facing].expect("merged facings have the same moves")
    }
}
