//! The places where each move may end, less those from which a door forbids it.
//!
//! Doors all turn together, so they have at most four states. In each, a move is barred if any cell that it leaves
//! has a door that points another way. This is the rule of [`Exit`](super::door_timing::Exit), a plane at a time.

use super::door_timing::QUARTERS;
use crate::budget::{Budget, Lease, Limit};
use crate::space::layout::Layout;
use crate::store::Aligned;
use tickpath_model::grid::{Cell, Direction};
use tickpath_model::world::{Doors, Gait};

pub(crate) struct DoorMasks {
    /// For each number of clockwise quarter turns that the doors can have made, a plane for each move.
    pub planes: Aligned,
    _lease: Lease,
}

impl DoorMasks {
    /// `mask_of` gives the places where walls let a move end.
    pub fn new<'a>(
        doors: &Doors,
        gait: &Gait,
        layout: Layout,
        mask_of: impl Fn(usize) -> &'a [u64],
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let states = if doors.every.is_some() { QUARTERS as usize } else { 1 };
        let count = states * gait.moves.len();
        let lease = budget.lease(layout.bytes(count))?;

        let pointing = doors.grid.each_ref().map(|grid| layout.import(grid));
        let any_door = doors_except(None, &pointing, layout);
        let other_doors: [Vec<u64>; QUARTERS as usize] =
            std::array::from_fn(|way| doors_except(Some(way), &pointing, layout));

        let mut planes = Aligned::zeros(layout.len * count);
        for (index, plane) in planes.chunks_mut(layout.len).enumerate() {
            let turns_made = index / gait.moves.len();
            let number = index % gait.moves.len();
            let motion = &gait.moves[number];
            // A door that points the move's way now began as many turns back. No door lets a move with no heading by.
            let began_as = motion.heading.map(|heading: Direction| heading.turned(QUARTERS as usize - turns_made));
            let barring = began_as.map_or(&any_door, |way| &other_doors[way as usize]);

            plane.copy_from_slice(mask_of(number));
            // The plane is of the move's end, so the cells that it leaves are measured from there.
            for offset in motion.left.cells_at(-motion.by) {
                layout.combine(plane, barring, offset, |mask, barred| mask & !barred);
            }
        }
        Ok(Self { planes, _lease: lease })
    }
}

/// The cells that have a door, but for those that begin by pointing the way `except`.
fn doors_except(except: Option<usize>, pointing: &[Vec<u64>], layout: Layout) -> Vec<u64> {
    let mut union = vec![0; layout.len];
    for (way, plane) in pointing.iter().enumerate() {
        if Some(way) != except {
            layout.combine(&mut union, plane, Cell::default(), |so_far, doors| so_far | doors);
        }
    }
    union
}
