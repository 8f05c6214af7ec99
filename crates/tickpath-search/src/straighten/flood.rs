//! The way through a window with the fewest runs, by a flood in which each layer adds a whole run.
//!
//! ```text
//!     S 1 1 1 # . .      With moves east and south, each cell has its layer. The way is then read backwards:
//!     1 2 2 2 2 2 2      from the end, along some move, to a cell of the layer before.
//!     1 2 # 2 3 # 3
//!     # 2 3 2 3 3 3
//! ```
//!
//! A turn is a run by itself. So is each move that leads back, which keeps a bulge as low as the walls let it be.

use std::ops::Range;

use super::frame::{BitRow, WindowFrame, either, flip, has, is_empty, run_right, step, without};
use super::run::{MoveRun, append};
use crate::budget::bytes_of;
use crate::space::{Board, STRIP};
use tickpath_model::grid::Cell;
use tickpath_model::world::Pose;

/// The most words in a row of a frame.
const MOST_WORDS: usize = 4;
pub(super) const MOST_WIDTH: i32 = (MOST_WORDS * STRIP) as i32;

/// Most floods need no more, so their memory seldom has to grow.
const LAYERS_AT_FIRST: usize = 8;

/// A move as it is in a frame. Its facings are numbered within the window.
#[derive(Clone, Copy)]
pub(super) struct FrameMove {
    pub motion: usize,
    pub from: usize,
    pub to: usize,
    pub by: Cell,
}

impl FrameMove {
    /// Whether it is a shift that leads away from the window's end.
    pub fn leads_back(self) -> bool {
        self.from == self.to && (self.by.x < 0 || self.by.y < 0)
    }

    fn repeats(self) -> bool {
        self.from == self.to && !self.leads_back()
    }
}

/// What a flood is asked. Its poses are in the frame, with the facings of the strides.
#[derive(Clone, Copy)]
pub(super) struct FloodQuestion<'a> {
    pub board: &'a Board,
    pub frame: WindowFrame,
    pub facings: usize,
    pub strides: &'a [FrameMove],
    pub from: Pose,
    pub to: Pose,
    /// The move that led to `from`. To go on with it is no bend.
    pub came_by: Option<usize>,
    /// Whether a move may end on a cell of the map. With none, only walls matter.
    pub may_end: Option<&'a dyn Fn(usize, Cell) -> bool>,
    pub most_layers: usize,
}

/// Memory that is kept from one window to the next. Each is planes with the rows of the frame.
#[derive(Default)]
pub(super) struct Flood {
    /// For each stride, where it may end.
    open: Vec<u64>,
    /// For each facing, the poses of all layers so far.
    seen: Vec<u64>,
    /// For each layer and facing, the poses that are new in it.
    layers: Vec<u64>,
}

impl Flood {
    pub fn bytes(&self) -> usize {
        bytes_of(&self.open) + bytes_of(&self.seen) + bytes_of(&self.layers)
    }

    /// Replaces `way` by the one with the fewest runs, and says whether there is any.
    pub fn cross(&mut self, crossing: &FloodQuestion<'_>, way: &mut Vec<MoveRun>) -> bool {
        match (crossing.frame.size.x as usize).div_ceil(STRIP) {
            1 => self.cross_with::<1>(crossing, way),
            2 => self.cross_with::<2>(crossing, way),
            _ => self.cross_with::<MOST_WORDS>(crossing, way),
        }
    }

    fn cross_with<const WORDS: usize>(&mut self, crossing: &FloodQuestion<'_>, way: &mut Vec<MoveRun>) -> bool {
        self.copy_masks::<WORDS>(crossing);
        let Some(last_layer) = self.spread::<WORDS>(crossing) else { return false };
        self.retrace::<WORDS>(crossing, last_layer, way);
        true
    }

    fn copy_masks<const WORDS: usize>(&mut self, crossing: &FloodQuestion<'_>) {
        let FloodQuestion { board, frame, strides, .. } = *crossing;
        let height = frame.size.y as usize;
        self.open.clear();
        self.open.resize(strides.len() * height * WORDS, 0);
        for (stride, open) in strides.iter().zip(rows_mut::<WORDS>(&mut self.open).chunks_exact_mut(height)) {
            frame.copy(board.layout, board.mask(stride.motion), open);
            let Some(may_end) = crossing.may_end else { continue };
            for cell in (0..frame.size.y).flat_map(|y| (0..frame.size.x).map(move |x| Cell::new(x, y))) {
                if has(open, cell) && !may_end(stride.motion, frame.outward(cell)) {
                    flip(open, cell);
                }
            }
        }
    }

    /// Adds layers until one has the end, and returns its number.
    fn spread<const WORDS: usize>(&mut self, crossing: &FloodQuestion<'_>) -> Option<usize> {
        let height = crossing.frame.size.y as usize;
        let layer_words = crossing.facings * height * WORDS;
        let plane = |index: usize| index * height..(index + 1) * height;
        let open = rows::<WORDS>(&self.open);

        let mut active = first_layer(crossing, open, &mut self.layers);
        self.seen.clone_from(&self.layers);
        let seen = rows_mut::<WORDS>(&mut self.seen);
        for layer in 0..crossing.most_layers {
            if has(&seen[plane(crossing.to.facing)], crossing.to.at) {
                return Some(layer);
            }
            self.layers.resize((layer + 2) * layer_words, 0);
            let (front, next) = self.layers[layer * layer_words..].split_at_mut(layer_words);
            let front = rows::<WORDS>(front);
            let next = rows_mut::<WORDS>(next);

            let mut end = active.end;
            for (index, &stride) in crossing.strides.iter().enumerate() {
                let seeds = &front[plane(stride.from)];
                let reached = &mut next[plane(stride.to)];
                end = end.max(advance(stride, seeds, active.clone(), &open[plane(index)], reached));
            }
            active = keep_new(next, seen, height, active.start.saturating_sub(1)..end)?;
        }
        None
    }

    /// Reads the way backwards from the end.
    fn retrace<const WORDS: usize>(&self, crossing: &FloodQuestion<'_>, last_layer: usize, way: &mut Vec<MoveRun>) {
        let height = crossing.frame.size.y as usize;
        let plane = |index: usize| index * height..(index + 1) * height;
        let mut pose = crossing.to;
        way.clear();
        for layer in (0..last_layer).rev() {
            let mut entering = crossing.strides.iter().enumerate().filter(|(_, stride)| stride.to == pose.facing);
            let found = entering.find_map(|(index, &stride)| {
                let open = &rows::<WORDS>(&self.open)[plane(index)];
                let seeds = &rows::<WORDS>(&self.layers)[plane(layer * crossing.facings + stride.from)];
                Some((stride, moves_back(stride, pose.at, open, seeds)?))
            });
            let (stride, count) = found.expect("each pose of a layer is one run from the layer before");
            append(way, MoveRun { motion: stride.motion, count });
            pose = Pose { at: pose.at - stride.by.times(count as i32), facing: stride.from };
        }
        if let Some(motion) = crossing.came_by {
            append(way, MoveRun { motion, count: (pose.at - crossing.from.at).chebyshev() as usize });
        }
        way.reverse();
    }
}

fn rows<const WORDS: usize>(words: &[u64]) -> &[BitRow<WORDS>] {
    words.as_chunks().0
}

fn rows_mut<const WORDS: usize>(words: &mut [u64]) -> &mut [BitRow<WORDS>] {
    words.as_chunks_mut().0
}

/// Makes the layer of the poses that need no bend: the start, and all that lies straight on. Returns its rows.
fn first_layer<const WORDS: usize>(
    crossing: &FloodQuestion<'_>,
    open: &[BitRow<WORDS>],
    layers: &mut Vec<u64>,
) -> Range<usize> {
    let height = crossing.frame.size.y as usize;
    layers.clear();
    layers.reserve(LAYERS_AT_FIRST * crossing.facings * height * WORDS);
    layers.resize(crossing.facings * height * WORDS, 0);
    let reached = &mut rows_mut::<WORDS>(layers)[crossing.from.facing * height..][..height];
    let mut at = crossing.from.at;
    flip(reached, at);
    let goes_on = |(stride, _): &(&FrameMove, _)| Some(stride.motion) == crossing.came_by && stride.repeats();
    if let Some((stride, open)) = crossing.strides.iter().zip(open.chunks_exact(height)).find(goes_on) {
        while has(open, at + stride.by) {
            at = at + stride.by;
            flip(reached, at);
        }
    }
    crossing.from.at.y as usize..at.y as usize + 1
}

/// Adds to `reached` all that one run leads to from the seeds in some rows. Returns the end of the rows that it wrote.
#[inline(always)]
fn advance<const WORDS: usize>(
    stride: FrameMove,
    seeds: &[BitRow<WORDS>],
    active: Range<usize>,
    open: &[BitRow<WORDS>],
    reached: &mut [BitRow<WORDS>],
) -> usize {
    let Cell { x: dx, y: dy } = stride.by;
    // A row of seeds from which the move would leave the frame at the top is passed over.
    let first = active.start.max(usize::from(dy < 0));
    let first_end = first.wrapping_add_signed(dy as isize);
    let ends = reached[first_end..].iter_mut().zip(&open[first_end..]);
    if stride.repeats() && dy != 0 {
        let mut running = [0; WORDS];
        for (y, ((reached, &open), &seeds)) in (first..).zip(ends.zip(&seeds[first..])) {
            running = step(either(running, seeds), open, dx);
            if y >= active.end && is_empty(running) {
                return y + 1;
            }
            *reached = either(*reached, running);
        }
        return open.len();
    }
    let rows = ends.zip(&seeds[first..active.end]);
    if stride.repeats() {
        rows.for_each(|((reached, &open), &seeds)| *reached = either(*reached, run_right(seeds, open)));
    } else {
        rows.for_each(|((reached, &open), &seeds)| *reached = either(*reached, step(seeds, open, dx)));
    }
    open.len().min(active.end + 1)
}

/// Keeps only the new poses of a layer, and notes them as seen. Returns the rows that have any, if some do.
fn keep_new<const WORDS: usize>(
    layer: &mut [BitRow<WORDS>],
    seen: &mut [BitRow<WORDS>],
    height: usize,
    written: Range<usize>,
) -> Option<Range<usize>> {
    let mut active: Option<Range<usize>> = None;
    for (layer, seen) in layer.chunks_exact_mut(height).zip(seen.chunks_exact_mut(height)) {
        let layer = &mut layer[written.clone()];
        for (new, seen) in layer.iter_mut().zip(&mut seen[written.clone()]) {
            *new = without(*new, *seen);
            *seen = either(*seen, *new);
        }
        let Some(first) = layer.iter().position(|&row| !is_empty(row)) else { continue };
        let last = layer.iter().rposition(|&row| !is_empty(row)).unwrap_or(first);
        let own = written.start + first..written.start + last + 1;
        active = Some(active.map_or(own.clone(), |others| others.start.min(own.start)..others.end.max(own.end)));
    }
    active
}

/// The length of the shortest run that leads from a seed to `at`.
fn moves_back<const WORDS: usize>(
    stride: FrameMove,
    mut at: Cell,
    open: &[BitRow<WORDS>],
    seeds: &[BitRow<WORDS>],
) -> Option<usize> {
    let longest = if stride.repeats() { usize::MAX } else { 1 };
    let mut count = 0;
    while count < longest && has(open, at) {
        at = at - stride.by;
        count += 1;
        if has(seeds, at) {
            return Some(count);
        }
    }
    None
}
