//! Sets of cells kept as runs along rows, so that a large place or shape costs its height and not its area.

use std::convert::Infallible;

use serde::{Deserialize, Serialize};

use super::{Cell, Rect};
use crate::meter;

/// A region that was merged from far more runs gives back their memory, unless it is less than this.
const MOST_SPARE_RUNS: usize = 256;

/// The cells `from..to` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Run {
    pub y: i32,
    pub from: i32,
    pub to: i32,
}

impl Run {
    #[expect(clippy::len_without_is_empty, reason = "a region keeps no empty run")]
    pub fn len(self) -> i32 {
        self.to - self.from
    }

    #[inline]
    pub fn shifted(self, by: Cell) -> Self {
        Self { y: self.y + by.y, from: self.from + by.x, to: self.to + by.x }
    }

    /// Puts runs in reading order, and joins those that touch.
    pub(super) fn merge(runs: &mut Vec<Self>) {
        meter::note(size_of_val(&**runs));
        runs.sort();
        runs.dedup_by(|next, kept| {
            let touches = next.y == kept.y && next.from <= kept.to;
            if touches {
                kept.to = kept.to.max(next.to);
            }
            touches
        });
    }
}

impl From<Cell> for Run {
    fn from(cell: Cell) -> Self {
        Self { y: cell.y, from: cell.x, to: cell.x + 1 }
    }
}

/// Runs in reading order, none of which touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Region {
    runs: Vec<Run>,
}

impl<T: Into<Run>> FromIterator<T> for Region {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        let mut runs: Vec<Run> = parts.into_iter().map(Into::into).filter(|run| run.len() > 0).collect();
        Run::merge(&mut runs);
        if runs.capacity() - runs.len() > runs.len().max(MOST_SPARE_RUNS) {
            runs.shrink_to_fit();
        }
        Self { runs }
    }
}

impl From<Rect> for Region {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { runs: (min.y..=max.y).map(|y| Run { y, from: min.x, to: max.x + 1 }).collect() }
    }
}

impl From<Cell> for Region {
    fn from(cell: Cell) -> Self {
        Self { runs: vec![cell.into()] }
    }
}

impl Region {
    #[inline]
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.runs.iter().flat_map(|run| (run.from..run.to).map(|x| Cell::new(x, run.y)))
    }

    /// The cells in reading order, when the region is moved by `at`.
    pub fn cells_at(&self, at: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.cells().map(move |cell| cell + at)
    }

    #[inline]
    pub fn first(&self) -> Option<Cell> {
        self.cells().next()
    }

    #[inline]
    pub fn len(&self) -> u64 {
        self.runs.iter().map(|run| run.len() as u64).sum()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.runs.capacity() * size_of::<Run>()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let boxed = |run: &Run| Rect { min: Cell::new(run.from, run.y), max: Cell::new(run.to - 1, run.y) };
        self.runs.iter().map(boxed).reduce(Rect::join)
    }

    /// The runs that share a cell with `run`.
    fn crossing(&self, run: Run) -> impl Iterator<Item = &Run> {
        let first = self.runs.partition_point(|own| (own.y, own.to) <= (run.y, run.from));
        self.runs[first..].iter().take_while(move |own| own.y == run.y && own.from < run.to)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.crossing(cell.into()).next().is_some()
    }

    /// Whether `shape`, moved by `at`, shares a cell with this region.
    #[inline]
    pub fn meets(&self, shape: &Self, at: Cell) -> bool {
        !self.is_empty() && shape.runs.iter().any(|run| self.crossing(run.shifted(at)).next().is_some())
    }

    /// Whether every cell of `shape`, moved by `at`, is in this region.
    #[inline]
    pub fn holds(&self, shape: &Self, at: Cell) -> bool {
        let has_all = |run: Run| self.crossing(run).next().is_some_and(|own| own.from <= run.from && run.to <= own.to);
        shape.runs.iter().all(|run| has_all(run.shifted(at)))
    }

    #[inline]
    pub fn shifted(&self, by: Cell) -> Self {
        Self { runs: self.runs.iter().map(|run| run.shifted(by)).collect() }
    }

    /// The region moved so that its bounding box starts at `[0, 0]`, and where that corner was.
    pub fn cornered(&self) -> (Self, Cell) {
        let corner = self.bounds().map_or_else(Cell::default, |bounds| bounds.min);
        (self.shifted(-corner), corner)
    }

    /// The region after a quarter turn clockwise about the middle of `[0, 0]`.
    pub fn turned(&self) -> Self {
        // Each unbroken stretch of a column becomes a run, so only the cells at its ends are needed.
        let ends = |dy: i32| {
            let edge = self.without(&self.shifted(Cell::new(0, dy)));
            let mut cells: Vec<Cell> = edge.cells().map(Cell::turned).collect();
            cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
            cells
        };
        let run = |(first, last): (Cell, Cell)| Run { y: first.y, from: first.x, to: last.x + 1 };
        ends(-1).into_iter().zip(ends(1)).map(run).collect()
    }

    pub fn union(&self, other: &Self) -> Self {
        self.runs.iter().chain(&other.runs).copied().collect()
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let cut = |a: Run, b: &Run| Run { y: a.y, from: a.from.max(b.from), to: a.to.min(b.to) };
        self.runs.iter().flat_map(|&a| other.crossing(a).map(move |b| cut(a, b))).collect()
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut runs = Vec::new();
        for &(mut rest) in &self.runs {
            for hole in other.crossing(rest) {
                runs.push(Run { to: hole.from, ..rest });
                rest.from = hole.to;
            }
            runs.push(rest);
        }
        runs.into_iter().collect()
    }

    pub fn clipped(mut self, to: Rect) -> Self {
        self.runs.retain_mut(|run| {
            (run.from, run.to) = (run.from.max(to.min.x), run.to.min(to.max.x + 1));
            run.len() > 0 && (to.min.y..=to.max.y).contains(&run.y)
        });
        self
    }

    /// The offsets at which `shape` covers at least one cell of this region.
    pub fn touched_by(&self, shape: &Self) -> Self {
        let Ok(touched) = self.try_touched_by::<Infallible>(shape, |_| Ok(()));
        touched
    }

    /// The same, unless `check` fails. Where the work is long, that is called now and then with the bytes held.
    pub fn try_touched_by<E>(&self, shape: &Self, check: impl Fn(usize) -> Result<(), E>) -> Result<Self, E> {
        let by_run = |part: Run| {
            let widen =
                move |own: &Run| Run { y: own.y - part.y, from: own.from - (part.to - 1), to: own.to - part.from };
            self.runs.iter().map(widen)
        };
        let mut batches = self.batches(shape).map(|parts| parts.iter().copied().flat_map(by_run).collect::<Self>());
        let first = batches.next().unwrap_or_default();
        batches.try_fold(first, |all, batch| check(all.bytes() + batch.bytes()).map(|()| all.union(&batch)))
    }

    /// The offsets at which `shape` covers only cells of this region. `check` is as for [`Region::try_touched_by`].
    pub fn try_holding<E>(&self, shape: &Self, check: impl Fn(usize) -> Result<(), E>) -> Result<Self, E> {
        let by_run = |part: &Run| -> Self {
            let narrow = |own: &Run| Run { y: own.y - part.y, from: own.from - part.from, to: own.to - (part.to - 1) };
            self.runs.iter().map(narrow).collect()
        };
        let by_batch = |parts: &[Run]| parts.iter().map(by_run).reduce(|a, b| a.intersection(&b));
        let mut batches = self.batches(shape).filter_map(by_batch);
        let first = batches.next().unwrap_or_default();
        batches.try_fold(first, |all, batch| check(all.bytes() + batch.bytes()).map(|()| all.intersection(&batch)))
    }

    /// The runs of a shape, as many at a time as can be paired with each run of this region.
    fn batches<'a>(&self, shape: &'a Self) -> std::slice::Chunks<'a, Run> {
        /// More would take too much memory, and fewer too many merges.
        const PAIRS_AT_ONCE: usize = 1 << 16;
        shape.runs.chunks(PAIRS_AT_ONCE.div_ceil(self.runs.len().max(1)))
    }

    /// The cells within Manhattan distance `reach` of this region.
    pub fn within(&self, reach: i32) -> Self {
        self.touched_by(&Self::diamond(reach))
    }

    /// The cells within Manhattan distance `reach` of `[0, 0]`.
    pub fn diamond(reach: i32) -> Self {
        let row = |y: i32| Run { y, from: y.abs() - reach, to: reach - y.abs() + 1 };
        (-reach..=reach).map(row).collect()
    }

    /// Whether steps north, east, south and west lead from each cell to every other.
    pub fn is_connected(&self) -> bool {
        let mut open: Vec<Run> = self.runs.first().copied().into_iter().collect();
        let mut seen: rustc_hash::FxHashSet<Run> = open.iter().copied().collect();
        while let Some(run) = open.pop() {
            for dy in [-1, 1] {
                open.extend(self.crossing(run.shifted(Cell::new(0, dy))).filter(|&&next| seen.insert(next)));
            }
        }
        seen.len() == self.runs.len()
    }
}
