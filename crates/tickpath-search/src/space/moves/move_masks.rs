//! The body compiled away: for each move, a plane of the places where it may end.
//!
//! A move needs some cells around its end to be floor, which the gait calls its clearing. Its mask is the floor eroded
//! by that clearing. A 2x1 body that turns about one cell needs the whole 2x2 box:
//!
//! ```text
//!     floor      mask (top-left of a free box)
//!     . . #      1 0 0
//!     . . .      0 1 0
//!     # . .      0 0 0
//! ```
//!
//! A clearing is eroded a run of cells at a time, and a run of any length takes at most two passes: see [`Eroder`].

use crate::budget::{Budget, Limit};
use crate::space::layout::Layout;
use crate::store::Aligned;
use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::world::{Clearing, Gait};

/// A plane for each of the gait's clearings, with the cells of `blocked` as walls. The first planes are those of the
/// facings' own shapes, and so say where the body fits. `floor` is the part of the map that begins at `corner`.
pub(crate) fn move_masks(
    gait: &Gait,
    floor: &BitGrid,
    corner: Cell,
    blocked: &Region,
    layout: Layout,
    budget: &Budget<'_>,
) -> Result<Aligned, Limit> {
    let bounds = floor.bounds();
    let mut floor = layout.import(floor);
    layout.words_of(blocked).for_each(|(word, bits)| floor[word] &= !bits);
    let mut eroder = Eroder { layout, by_power: vec![floor] };

    let mut masks = Aligned::zeros(layout.len * gait.clearings.len());
    for (clearing, Clearing { facing, cells, barred }) in gait.clearings.iter().enumerate() {
        budget.check_time()?;
        let (earlier, rest) = masks.split_at_mut(clearing * layout.len);
        let mask = &mut rest[..layout.len];
        if let Some(own) = gait.facings.get(clearing) {
            // The body fits wherever its shape is on floor, on no cell that this facing must avoid, and on no hole or fence.
            debug_assert_eq!(*facing, clearing, "the first clearings are the facings' shapes");
            mask[layout.interior()].fill(u64::MAX);
            let near = own.avoid.shifted(-corner).clipped(bounds);
            let avoided = near.try_touched_by(&own.shape, |bytes| budget.check_room(bytes))?.clipped(bounds);
            layout.words_of(&avoided).for_each(|(word, bits)| mask[word] &= !bits);
            let unfit = gait.unfit[clearing].shifted(-corner).clipped(bounds);
            layout.words_of(&unfit).for_each(|(word, bits)| mask[word] &= !bits);
        } else {
            // A move can only end where the body fits.
            mask[layout.interior()].copy_from_slice(&earlier[facing * layout.len..][layout.interior()]);
            layout.words_of(&barred.shifted(-corner).clipped(bounds)).for_each(|(word, bits)| mask[word] &= !bits);
        }
        eroder.erode(mask, cells);
    }
    Ok(masks)
}

/// Keeps the floor eroded by runs of 1, 2, 4 and so on cells. Any run is two of those that overlap:
///
/// ```text
///     a run of 6     x x x x x x
///     4 from left    x x x x
///     4 from right       x x x x
/// ```
struct Eroder {
    layout: Layout,
    /// Plane `p` has the cells at which `2^p` cells of floor begin.
    by_power: Vec<Vec<u64>>,
}

impl Eroder {
    /// Keeps the places of `mask` from which all of `cells` are floor.
    fn erode(&mut self, mask: &mut [u64], cells: &Region) {
        for run in cells.runs() {
            let power = run.len().ilog2() as usize;
            self.extend_to(power);
            let left = Cell::new(run.from, run.y);
            let right = Cell::new(run.to - (1 << power), run.y);
            let distinct = if left == right { 1 } else { 2 };
            self.layout.erode(mask, &self.by_power[power], [left, right].into_iter().take(distinct));
        }
    }

    /// Makes the planes up to `power`. Each is the one before it, twice, end to end.
    fn extend_to(&mut self, power: usize) {
        for half in self.by_power.len() - 1..power {
            let mut doubled = self.by_power[half].clone();
            self.layout.erode(&mut doubled, &self.by_power[half], std::iter::once(Cell::new(1 << half, 0)));
            self.by_power.push(doubled);
        }
    }
}
