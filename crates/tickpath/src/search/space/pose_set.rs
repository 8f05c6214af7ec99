//! Sets of poses, such as those that meet a goal or cover an item.

use super::estimate::centre;
use super::layout::Layout;
use crate::grid::{Rect, Region};
use crate::level::Cover;
use crate::world::{Facing, Gait, Goal, Pose};

/// Poses whose `at` is on the map. The body need not fit in them.
#[derive(Clone)]
pub(in crate::search) struct PoseSet {
    by_facing: Vec<Places>,
}

/// The cells that `at` may be on in one facing.
#[derive(Clone, Default)]
struct Places {
    cells: Region,
    /// The box around them, which rules most poses out at once.
    bounds: Option<Rect>,
}

impl PoseSet {
    /// `cells_of` gives the places of a facing, from its number and itself.
    fn new(gait: &Gait, map: Rect, cells_of: impl Fn(usize, &Facing) -> Region) -> Self {
        let by_facing = gait.facings.iter().enumerate().map(|(number, facing)| {
            let cells = cells_of(number, facing).clipped(map);
            Places { bounds: cells.bounds(), cells }
        });
        Self { by_facing: by_facing.collect() }
    }

    /// The poses in which the body is at the goal.
    pub fn meeting(goal: &Goal, gait: &Gait, map: Rect) -> Self {
        Self::new(gait, map, |facing, own| {
            let faces_wrong_way = goal.facing.is_some_and(|named| gait.merged[named] != facing);
            if faces_wrong_way {
                return Region::default();
            }
            match (&goal.cells, goal.cover) {
                (Some(cells), Cover::Any) => cells.touched_by(&own.shape),
                (Some(cells), Cover::All) => cells.holding(&own.shape),
                (Some(cells), Cover::Center) => cells.touched_by(&own.middle().into()),
                (None, _) => map.into(),
            }
        })
    }

    pub fn none(gait: &Gait) -> Self {
        Self { by_facing: vec![Places::default(); gait.facings.len()] }
    }

    pub fn only(pose: Pose, gait: &Gait) -> Self {
        let mut set = Self::none(gait);
        set.by_facing[pose.facing] = Places { cells: pose.at.into(), bounds: Some(pose.at.into()) };
        set
    }

    #[inline(always)]
    pub fn contains(&self, pose: Pose) -> bool {
        let Places { cells, bounds } = &self.by_facing[pose.facing];
        bounds.is_some_and(|bounds| bounds.contains(pose.at)) && cells.contains(pose.at)
    }

    pub fn len(&self) -> u64 {
        self.by_facing.iter().map(|places| places.cells.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.by_facing.iter().map(|places| places.cells.bytes()).sum()
    }

    /// The box around the places of a facing, if it has any.
    pub fn bounds(&self, facing: usize) -> Option<Rect> {
        self.by_facing[facing].bounds
    }

    pub fn poses(&self) -> impl Iterator<Item = Pose> + '_ {
        let facings = self.by_facing.iter().enumerate();
        facings.flat_map(|(facing, places)| places.cells.cells().map(move |at| Pose { at, facing }))
    }

    /// Each facing, word and bits that hold some of the poses.
    pub fn words<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = (usize, usize, u64)> + 'a {
        let facings = self.by_facing.iter().enumerate();
        facings
            .flat_map(|(facing, places)| layout.words_of(&places.cells).map(move |(word, bits)| (facing, word, bits)))
    }

    /// The box around the body's centres, in half cells.
    pub fn centres(&self, gait: &Gait) -> Option<Rect> {
        let of_facing = |facing: usize| {
            let Rect { min, max } = self.bounds(facing)?;
            Some(Rect { min: centre(gait, Pose { at: min, facing }), max: centre(gait, Pose { at: max, facing }) })
        };
        (0..self.by_facing.len()).filter_map(of_facing).reduce(Rect::join)
    }
}
