//! Sets of poses, such as those that meet a goal or cover an item.

use super::estimate::centre;
use super::layout::Layout;
use tickpath_model::grid::{Rect, Region};
use tickpath_model::level::Cover;
use tickpath_model::world::{Gait, Goal, Pose};

/// Poses whose `at` is on the map. The body need not fit in them.
#[derive(Clone)]
pub(crate) struct PoseSet {
    by_facing: Vec<FacingCells>,
}

/// The cells that `at` may be on in one facing.
#[derive(Clone, Default)]
struct FacingCells {
    cells: Region,
    /// The box around them, which rules most poses out at once.
    bounds: Option<Rect>,
}

impl PoseSet {
    /// The poses in which the body stands at the goal. Where that takes long, `check` is called with the bytes held.
    pub fn meeting<E>(goal: &Goal, gait: &Gait, map: Rect, check: impl Fn(usize) -> Result<(), E>) -> Result<Self, E> {
        let mut set = Self { by_facing: Vec::with_capacity(gait.facings.len()) };
        for (facing, own) in gait.facings.iter().enumerate() {
            let faces_wrong_way = goal.facing.is_some_and(|named| gait.merged[named] != facing);
            let check = |bytes: usize| check(set.bytes() + bytes);
            let cells = match (&goal.cells, goal.cover) {
                _ if faces_wrong_way || gait.is_rolling(facing) => Region::default(),
                (Some(cells), Cover::Any) => cells.try_touched_by(&own.shape, check)?,
                (Some(cells), Cover::All) => cells.try_holding(&own.shape, check)?,
                (Some(cells), Cover::Center) => cells.try_touched_by(&own.middle().into(), check)?,
                (None, _) => map.into(),
            };
            let cells = cells.clipped(map);
            set.by_facing.push(FacingCells { bounds: cells.bounds(), cells });
        }
        Ok(set)
    }

    /// The same with the poses in which the body rolls through those.
    pub fn or_rolling(mut self, gait: &Gait) -> Self {
        for facing in gait.standing_facings()..gait.facings.len() {
            self.by_facing[facing] = self.by_facing[gait.at_rest(facing)].clone();
        }
        self
    }

    pub fn none(gait: &Gait) -> Self {
        Self { by_facing: vec![FacingCells::default(); gait.facings.len()] }
    }

    pub fn only(pose: Pose, gait: &Gait) -> Self {
        let mut set = Self::none(gait);
        set.by_facing[pose.facing] = FacingCells { cells: pose.at.into(), bounds: Some(pose.at.into()) };
        set
    }

    #[inline(always)]
    pub fn contains(&self, pose: Pose) -> bool {
        let FacingCells { cells, bounds } = &self.by_facing[pose.facing];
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
