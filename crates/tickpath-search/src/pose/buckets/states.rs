//! A byte for each pose, which is cleared only where the last search went.

use tickpath_model::grid::{Cell, Rect};
use tickpath_model::world::Pose;

/// States from this one up are those of settled poses. The ranks of moves are below it.
pub(super) const SETTLED: u8 = 32;

#[derive(Default)]
pub(super) struct States {
    size: Cell,
    /// A plane for each facing, in reading order.
    bytes: Vec<u8>,
    /// The box around the poses that were settled.
    searched: Option<Rect>,
    /// How many more poses may be noted one by one.
    left_to_track: usize,
}

impl States {
    /// Makes every state 0. `stride` is the most that a move shifts a pose. The arguments must be the same each time.
    pub fn reset(&mut self, size: Cell, facings: usize, stride: Cell, poses_per_tracked_pose: usize) {
        let map = Rect::of_size(size);
        if self.bytes.is_empty() {
            self.size = size;
            self.bytes = vec![0; map.area() as usize * facings];
        }
        if let Some(written) = self.searched.take().and_then(|searched| searched.grown(stride).overlap(map)) {
            for facing in 0..facings {
                let rows = self.plane_mut(facing).chunks_mut(size.x as usize);
                for row in rows.skip(written.min.y as usize).take(written.size().y as usize) {
                    row[written.min.x as usize..=written.max.x as usize].fill(0);
                }
            }
        }
        self.left_to_track = self.bytes.len() / poses_per_tracked_pose;
    }

    /// Notes the places of poses that are settled. Only those, and poses one move on, may be written.
    pub fn note(&mut self, places: impl ExactSizeIterator<Item = Cell>) {
        self.left_to_track = self.left_to_track.saturating_sub(places.len());
        self.searched = match self.left_to_track {
            0 => Some(Rect::of_size(self.size)),
            _ => places.map(Rect::from).chain(self.searched).reduce(Rect::join),
        };
    }

    #[inline(always)]
    pub fn plane_mut(&mut self, facing: usize) -> &mut [u8] {
        let cells = self.size.x as usize * self.size.y as usize;
        &mut self.bytes[facing * cells..][..cells]
    }

    /// For a pose on the map that is settled, which of the moves into its facing led to it.
    #[inline]
    pub fn came_by(&self, pose: Pose) -> Option<usize> {
        let row = pose.facing * self.size.y as usize + pose.at.y as usize;
        self.bytes[row * self.size.x as usize + pose.at.x as usize].checked_sub(SETTLED).map(usize::from)
    }
}
