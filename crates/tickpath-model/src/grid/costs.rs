//! A cost for each cell.

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use super::vector::{equal_to, load_bytes, vectorized};
use super::{BitGrid, Cell, Run, ones};

/// The cells of a word of a [`BitGrid`].
const WORD_CELLS: usize = u64::BITS as usize;

/// What each cell costs beyond 1, in reading order. So a new grid is zeros, which take no memory until they are used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum CostGrid {
    Bytes(Vec<u8>),
    /// For a map on which some cost is past [`CostGrid::MOST_IN_A_BYTE`].
    Words(Vec<u32>),
}

impl CostGrid {
    pub const MOST_IN_A_BYTE: u32 = u8::MAX as u32 + 1;

    /// So many cells that cost 1.
    pub fn new(cells: usize) -> Self {
        Self::Bytes(vec![0; cells])
    }

    /// So many cells of one cost.
    pub fn even(cells: usize, cost: u32) -> Self {
        match u8::try_from(cost - 1) {
            Ok(extra) => Self::Bytes(vec![extra; cells]),
            Err(_) => Self::Words(vec![cost - 1; cells]),
        }
    }

    /// The costs of the cells whose `walls` are 0. A cost of 0 reads back as more than any other.
    pub fn of_floor(costs: &[u32], walls: &[u8]) -> Self {
        let extra = |(&cost, &wall): (&u32, &u8)| if wall == 0 { cost.wrapping_sub(1) } else { 0 };
        let mut bytes = vec![0; costs.len()];
        let mut all_bits = 0;
        vectorized!(_ => {
            let mut bits = 0;
            for (byte, extra) in bytes.iter_mut().zip(costs.iter().zip(walls).map(extra)) {
                *byte = extra as u8;
                bits |= extra;
            }
            all_bits = bits;
        });
        if all_bits < Self::MOST_IN_A_BYTE {
            return Self::Bytes(bytes);
        }
        Self::Words(costs.iter().zip(walls).map(extra).collect())
    }

    #[expect(clippy::len_without_is_empty, reason = "a map has at least one cell")]
    pub fn len(&self) -> usize {
        match self {
            Self::Bytes(extras) => extras.len(),
            Self::Words(extras) => extras.len(),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> u64 {
        match self {
            Self::Bytes(extras) => 1 + u64::from(extras[index]),
            Self::Words(extras) => 1 + u64::from(extras[index]),
        }
    }

    /// The first cell whose cost is past `most`, which is more than a byte holds.
    pub fn first_past(&self, most: u64) -> Option<usize> {
        debug_assert!(most >= Self::MOST_IN_A_BYTE.into());
        match self {
            Self::Bytes(_) => None,
            Self::Words(extras) => extras.iter().position(|&extra| u64::from(extra) >= most),
        }
    }

    /// The memory of so many cells, if none costs more than `most`.
    pub fn bytes_for(cells: u64, most: u64) -> u64 {
        if most <= Self::MOST_IN_A_BYTE.into() { cells } else { cells * size_of::<u32>() as u64 }
    }

    /// Gives a cost to the cells of a run.
    pub fn fill(&mut self, run: Run, width: usize, cost: u32) {
        match self.widened_for(cost) {
            Self::Bytes(extras) => extras[indices(run, width)].fill((cost - 1) as u8),
            Self::Words(extras) => extras[indices(run, width)].fill(cost - 1),
        }
    }

    /// Gives the cells of a run at least this cost.
    pub fn raise(&mut self, run: Run, width: usize, cost: u32) {
        match self.widened_for(cost) {
            Self::Bytes(extras) => raise(&mut extras[indices(run, width)], (cost - 1) as u8),
            Self::Words(extras) => raise(&mut extras[indices(run, width)], cost - 1),
        }
    }

    /// The first cost that does not fit in a byte widens the whole grid.
    fn widened_for(&mut self, cost: u32) -> &mut Self {
        if let Self::Bytes(extras) = self
            && cost > Self::MOST_IN_A_BYTE
        {
            *self = Self::Words(extras.iter().copied().map(u32::from).collect());
        }
        self
    }

    /// The highest cost under a shape that is wholly on the grid.
    #[inline(always)]
    pub fn highest_under(&self, shape: &[Run], at: Cell, width: usize) -> u64 {
        match self {
            Self::Bytes(extras) => 1 + u64::from(highest_under(extras, shape, at, width)),
            Self::Words(extras) => 1 + u64::from(highest_under(extras, shape, at, width)),
        }
    }

    /// The cells of `floor` that do not have this cost.
    pub fn other_than(&self, cost: u64, floor: &BitGrid) -> BitGrid {
        let mut others = floor.clone();
        match (self, u8::try_from(cost - 1)) {
            (Self::Bytes(extras), Ok(extra)) => vectorized!(simd => clear_equal(simd, &mut others, extras, extra)),
            (Self::Bytes(_), Err(_)) => {}
            (Self::Words(extras), _) => {
                let extra = (cost - 1) as u32;
                for (y, row) in extras.chunks(floor.width()).enumerate() {
                    for (word, cells) in others.row_mut(y).iter_mut().zip(row.chunks(WORD_CELLS)) {
                        *word &= cells.iter().rfold(0, |bits, &own| bits << 1 | u64::from(own != extra));
                    }
                }
            }
        }
        others
    }

    /// The least and the highest cost among some cells, if there are any.
    pub fn range_over(&self, cells: &BitGrid) -> Option<(u64, u64)> {
        let (least, most) = match self {
            Self::Bytes(extras) => vectorized!(_ => range_over(extras, cells)),
            Self::Words(extras) => vectorized!(_ => range_over(extras, cells)),
        };
        (least <= most).then(|| (1 + u64::from(least), 1 + u64::from(most)))
    }
}

fn indices(run: Run, width: usize) -> std::ops::Range<usize> {
    let first = run.y as usize * width + run.from as usize;
    first..first + run.len() as usize
}

fn raise<T: Copy + Ord>(extras: &mut [T], least: T) {
    extras.iter_mut().for_each(|extra| *extra = least.max(*extra));
}

#[inline(always)]
fn highest_under<T: Copy + Ord + Default>(extras: &[T], shape: &[Run], at: Cell, width: usize) -> T {
    let first = |run: &Run| (run.y + at.y) as usize * width + (run.from + at.x) as usize;
    let highest = |run: &Run| extras[first(run)..][..run.len() as usize].iter().copied().fold(T::default(), T::max);
    match shape {
        [run] if run.len() == 1 => extras[first(run)],
        _ => shape.iter().map(highest).fold(T::default(), T::max),
    }
}

#[inline(always)]
fn clear_equal<S: Simd>(simd: S, cells: &mut BitGrid, extras: &[u8], extra: u8) {
    for (y, row) in extras.chunks(cells.width()).enumerate() {
        for (word, own) in cells.row_mut(y).iter_mut().zip(row.chunks(WORD_CELLS)) {
            *word &= !equal_to(load_bytes(simd, own), extra);
        }
    }
}

/// With no cells, the least is more than the highest.
#[inline(always)]
fn range_over<T: Copy + Ord + Into<u32>>(extras: &[T], cells: &BitGrid) -> (u32, u32) {
    let mut least = u32::MAX;
    let mut most = 0;
    // Most rows and words have nothing outside the range so far, and vectors can tell.
    for (y, row) in extras.chunks(cells.width()).enumerate() {
        if is_within(row, least, most) {
            continue;
        }
        for (&word, own) in cells.row(y).iter().zip(row.chunks(WORD_CELLS)) {
            for bit in ones(if is_within(own, least, most) { 0 } else { word }) {
                least = least.min(own[bit].into());
                most = most.max(own[bit].into());
            }
        }
    }
    (least, most)
}

#[inline(always)]
fn is_within<T: Copy + Ord + Into<u32>>(extras: &[T], least: u32, most: u32) -> bool {
    let all = || extras.iter().copied();
    all().fold(extras[0], T::min).into() >= least && all().fold(extras[0], T::max).into() <= most
}
