//! A value for each pose, for searches that touch a small part of a large map.
//!
//! The map is cut into square pages, and a page gets memory when a search first enters it. Nothing is cleared between
//! searches: each value bears the stamp of the search that wrote it, and one with an older stamp reads as the default.

use crate::budget::bytes_of;
use tickpath_model::grid::Cell;
use tickpath_model::world::Pose;

/// The cells along each side of a page.
const SIDE: usize = 16;
const SLOTS_PER_PAGE: usize = SIDE * SIDE;
/// Pages are numbered from 1, so that a new directory is zeros, which cost nothing until they are used.
const NO_PAGE: u32 = 0;

#[derive(Default)]
pub(crate) struct Paged<T> {
    /// The number of each page, by facing, row and column.
    directory: Vec<u32>,
    pages_per_row: usize,
    pages_per_facing: usize,
    /// The pages, in the order of their numbers.
    slots: Vec<Slot<T>>,
    /// That of the present search. The first is 1, so the slots of a new page are stale.
    stamp: u16,
}

#[derive(Clone, Copy, Default)]
struct Slot<T> {
    stamp: u16,
    value: T,
}

impl<T: Copy + Default> Paged<T> {
    /// Makes every value the default again. The size must be the same each time.
    pub fn reset(&mut self, size: Cell, facings: usize) {
        let pages_per_row = (size.x as usize).div_ceil(SIDE);
        let pages_per_facing = pages_per_row * (size.y as usize).div_ceil(SIDE);
        let is_out_of_stamps = self.stamp == u16::MAX;
        if self.directory.is_empty() || is_out_of_stamps {
            let directory = vec![NO_PAGE; pages_per_facing * facings];
            *self = Self { directory, pages_per_row, pages_per_facing, slots: Vec::new(), stamp: 0 };
        }
        debug_assert_eq!(self.directory.len(), pages_per_facing * facings, "the size has not changed");
        self.stamp += 1;
    }

    /// The value of a pose on the map.
    #[inline(always)]
    pub fn at(&mut self, pose: Pose) -> &mut T {
        let x = pose.at.x as usize;
        let y = pose.at.y as usize;
        debug_assert!(x / SIDE < self.pages_per_row, "the pose is on the map, and `reset` has been called");

        let page = &mut self.directory[pose.facing * self.pages_per_facing + y / SIDE * self.pages_per_row + x / SIDE];
        if *page == NO_PAGE {
            *page = add_page(&mut self.slots);
        }
        let first_slot = (*page as usize - 1) * SLOTS_PER_PAGE;
        let slot = &mut self.slots[first_slot + y % SIDE * SIDE + x % SIDE];

        // Whether a slot is stale is hard to predict, so it is written either way, without a branch.
        let value = if slot.stamp == self.stamp { slot.value } else { T::default() };
        *slot = Slot { stamp: self.stamp, value };
        &mut slot.value
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.directory) + bytes_of(&self.slots)
    }
}

/// Appends a page, and gives its number.
#[cold]
fn add_page<T: Copy + Default>(slots: &mut Vec<Slot<T>>) -> u32 {
    slots.resize(slots.len() + SLOTS_PER_PAGE, Slot::default());
    (slots.len() / SLOTS_PER_PAGE) as u32
}
