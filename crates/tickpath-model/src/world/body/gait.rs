//! A body as the engines see it: facings that no rule can tell apart are merged, so a 2x1 robot has two, not four.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::facing::{Facing, FacingSet};
use super::motion::Motion;
use crate::error::Result;
use crate::grid::{Cell, Direction, Region};
use crate::meter;

pub struct Gait {
    pub facings: Vec<Facing>,
    /// Grouped by the facing that they start from.
    pub moves: Vec<Motion>,
    /// For each facing, its stretch of `moves`.
    pub leaving: Vec<Range<usize>>,
    /// For each facing, the moves that end in it. Those that keep the facing come first.
    pub entering: Vec<Vec<usize>>,
    /// For each facing of the body, the one that stands for it here.
    pub merged: Vec<usize>,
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
    /// The places where it may not be, because of a one-way lane.
    pub barred: Region,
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
type Effect<'a> = (usize, [i32; 2], u64, Option<Direction>, &'a Region, Option<(&'a [Vec<u64>], [bool; 4])>);

fn effect<'a>(motion: &'a Motion, facings: &[Facing], merged: &[usize]) -> Effect<'a> {
    // Two curves that sweep the same cells may differ in their length, and in the ways that they go.
    let of_curve = || (&*motion.paced, Direction::ALL.map(|way| motion.goes_against(way, facings)));
    let curve = motion.passed.is_some().then(of_curve);
    (merged[motion.to], motion.by.into(), motion.ticks, motion.heading, &motion.swept, curve)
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
    let looks = body_facings
        .iter()
        .enumerate()
        .map(|(i, facing)| (&facing.shape, &facing.avoid, facing.centre(), apart.contains(i).then_some(i)));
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
    pub(crate) fn new(
        body_facings: &[Facing],
        body_moves: &[Motion],
        lanes: &[Region; 4],
        apart: FacingSet,
    ) -> Result<Self> {
        let merged = merge(body_facings, body_moves, apart);
        let (mut facings, mut moves, mut leaving, mut originals) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (class, first) in (0..).map_while(|class| Some((class, merged.iter().position(|&own| own == class)?))) {
            let mut index_of = FxHashMap::default();
            let begin = moves.len();
            for (i, motion) in body_moves.iter().enumerate().filter(|(_, motion)| merged[motion.from] == class) {
                // Turning on the spot into a like facing does nothing that waiting would not.
                if merged[motion.to] == class && motion.by == Cell::default() {
                    continue;
                }
                let known = moves.len();
                let index = *index_of.entry(effect(motion, body_facings, &merged)).or_insert_with(|| {
                    moves.push(Motion { from: class, to: merged[motion.to], ..motion.clone() });
                    originals.push(vec![None; merged.len()]);
                    moves.len() - 1
                });
                originals[index][motion.from].get_or_insert(i);
                meter::keep_for_body(moves[known..].iter().map(Motion::bytes).sum())?;
            }
            facings.push(body_facings[first].clone());
            leaving.push(begin..moves.len());
        }

        let mut entering = vec![Vec::new(); facings.len()];
        let to_fit =
            |(facing, own): (usize, &Facing)| Clearing { facing, cells: own.shape.clone(), barred: Region::default() };
        let mut needs: Vec<Clearing> = facings.iter().enumerate().map(to_fit).collect();
        let (mut reach, mut stride) = (Cell::default(), Cell::default());
        let widen = |most: &mut Cell, by: Cell| *most = Cell::new(most.x.max(by.x.abs()), most.y.max(by.y.abs()));
        facings.iter().for_each(|facing| widen(&mut reach, facing.last_cell()));
        for (i, motion) in moves.iter().enumerate() {
            entering[motion.to].push(i);
            // The cells that it leaves are known to be floor, but with them a turn and its mirror image share a box.
            let footprint = motion.footprint();
            let cells =
                if motion.swept.is_empty() { facings[motion.to].shape.clone() } else { footprint.shifted(-motion.by) };
            let barred = against_lanes(motion, &facings, lanes)?;
            meter::keep_for_body(cells.bytes() + barred.bytes())?;
            needs.push(Clearing { facing: motion.to, cells, barred });
            widen(&mut stride, motion.by);
            for corner in footprint.bounds().iter().flat_map(|bounds| [bounds.min, bounds.max]) {
                widen(&mut reach, corner);
                widen(&mut reach, corner - motion.by);
            }
        }
        widen(&mut reach, stride);
        entering.iter_mut().for_each(|list| list.sort_by_key(|&i| moves[i].from != moves[i].to));

        let mut clearing = classes(&needs);
        let is_first = |&(i, _): &(usize, Clearing)| !clearing[..i].contains(&clearing[i]);
        let clearings = needs.into_iter().enumerate().filter(is_first).map(|(_, need)| need).collect();
        clearing.drain(..facings.len());
        let sweeps_zones = moves.iter().any(|motion| motion.passed.is_some());
        Ok(Self {
            sweeps_zones,
            facings,
            moves,
            leaving,
            entering,
            merged,
            clearings,
            clearing,
            reach,
            stride,
            originals,
        })
    }

    /// Whether any move is barred anywhere by a one-way lane.
    pub fn has_lanes(&self) -> bool {
        self.clearings.iter().any(|clearing| !clearing.barred.is_empty())
    }

    /// The body's own move that a merged move stands for in one of the body's own facings.
    pub fn original(&self, motion: usize, facing: usize) -> usize {
        self.originals[motion][facing].expect("merged facings have the same moves")
    }
}
