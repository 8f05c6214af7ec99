//! The poses of one kind of body, as a graph that all agents of that kind share. Cells and poses are numbers here.

use std::ops::Range;

use crate::budget::{Budget, Lease};
use crate::states::graph::Graph;
use crate::states::graph::backward::Backward;
use tickpath_model::grid::{Cell, Rect, Region};
use tickpath_model::plan::Limit;
use tickpath_model::world::{Goal, Motion, Pose, World};

pub(super) type JunctionId = u32;
pub(super) type RoadLinkId = u32;
/// A cell's place in reading order.
pub(super) type CellId = u32;

#[derive(Clone, Copy)]
pub(super) struct RoadLink {
    pub ticks: u64,
    pub to: JunctionId,
    stride: u32,
}

/// A move, with its cells as differences from the number of the old `at`.
pub(super) struct RoadStride {
    pub motion: Motion,
    pub entered: Vec<i32>,
    pub left: Vec<i32>,
    pub swept: Vec<i32>,
}

#[derive(Clone, Copy)]
struct Junction {
    at: CellId,
    facing: u32,
    first_link: RoadLinkId,
}

pub(super) struct Roads<'a> {
    /// That of one of the agents, for its body and its floor.
    pub world: &'a World,
    /// By facing, and then in reading order. One more marks the end of the links.
    junctions: Vec<Junction>,
    pub links: Vec<RoadLink>,
    strides: Vec<RoadStride>,
    shapes: Vec<Vec<i32>>,
    pub backward: Backward,
    _lease: Lease,
}

impl<'a> Roads<'a> {
    /// All the poses that can be reached from some starts.
    pub fn new(world: &'a World, starts: &[Pose], budget: &Budget<'_>) -> Result<Self, Limit> {
        let bare = World { items: Default::default(), goal: Goal::default(), ..world.clone() };
        let graph = Graph::from_starts(&bare, starts, budget)?;
        let width = world.width() as i32;
        let numbers = |cells: &Region| cells.cells().map(|cell| cell.y * width + cell.x).collect::<Vec<i32>>();
        let stride = |motion: &Motion| RoadStride {
            motion: motion.clone(),
            entered: numbers(&motion.entered),
            left: numbers(&motion.left),
            swept: numbers(&motion.swept),
        };

        let of_moves = world.body.moves.iter().map(|own| own.entered.len() + own.left.len() + own.swept.len());
        let stride_bytes = of_moves.sum::<u64>() as usize * size_of::<i32>();
        let graph_bytes = (graph.spots.len() + 1) * size_of::<Junction>() + graph.links.len() * size_of::<RoadLink>();
        let lease = budget.lease(stride_bytes + graph_bytes)?;

        let mut in_order: Vec<u32> = graph.spot_ids().collect();
        let key = |spot: u32| order_of(graph.spot(spot).pose, world);
        in_order.sort_by_cached_key(|&spot| key(spot));
        let mut pose_of = vec![0; in_order.len()];
        (0..).zip(&in_order).for_each(|(pose, &spot)| pose_of[spot as usize] = pose);
        budget.check_time()?;

        let mut junctions = Vec::with_capacity(in_order.len() + 1);
        let mut links = Vec::with_capacity(graph.links.len());
        for &spot in &in_order {
            let (facing, at) = key(spot);
            junctions.push(Junction { at, facing, first_link: links.len() as RoadLinkId });
            for link in graph.links_from(spot).map(|link| graph.link(link)) {
                links.push(RoadLink { ticks: link.ticks, to: pose_of[link.to as usize], stride: link.motion });
            }
        }
        // One more marks the end of the last one's links.
        junctions.push(Junction { at: 0, facing: u32::MAX, first_link: links.len() as RoadLinkId });
        let arcs = (0..).zip(junctions.windows(2)).flat_map(|(from, pair)| {
            let own = &links[pair[0].first_link as usize..pair[1].first_link as usize];
            own.iter().map(move |link| (from, link.to, link.ticks))
        });
        Ok(Self {
            world,
            backward: Backward::new(in_order.len(), arcs, budget)?,
            strides: (0..world.body.moves.len() as u32).map(|id| stride(graph.moves.motion(id))).collect(),
            shapes: world.body.facings.iter().map(|facing| numbers(&facing.shape)).collect(),
            _lease: lease,
            junctions,
            links,
        })
    }

    pub fn pose_count(&self) -> usize {
        self.junctions.len() - 1
    }

    pub fn pose_ids(&self) -> Range<JunctionId> {
        0..self.pose_count() as JunctionId
    }

    pub fn pose(&self, id: JunctionId) -> Pose {
        let Junction { at, facing, .. } = self.junctions[id as usize];
        Pose { at: self.cell(at), facing: facing as usize }
    }

    pub fn cell(&self, id: CellId) -> Cell {
        let width = self.world.width() as u32;
        Cell::new((id % width) as i32, (id / width) as i32)
    }

    /// For a pose on the map.
    pub fn id_of(&self, pose: Pose) -> Option<JunctionId> {
        let place = self.junctions.binary_search_by_key(&order_of(pose, self.world), |own| (own.facing, own.at));
        place.ok().map(|place| place as JunctionId)
    }

    pub fn poses_meeting(&self, goal: &Goal) -> Vec<JunctionId> {
        let facings = &self.world.body.facings;
        let is_met = |&id: &JunctionId| goal.is_met(self.pose(id), facings);
        let Some(cells) = &goal.cells else { return self.pose_ids().filter(is_met).collect() };
        let near = |(facing, own): (usize, &tickpath_model::world::Facing)| {
            let places = cells
                .touched_by(&Rect::of_size(own.size).join(own.middle()).into())
                .clipped(self.world.terrain.floor().bounds());
            places.cells().filter_map(|at| self.id_of(Pose { at, facing })).collect::<Vec<_>>()
        };
        facings.iter().enumerate().flat_map(near).filter(is_met).collect()
    }

    #[inline(always)]
    pub fn links_from(&self, pose: JunctionId) -> Range<RoadLinkId> {
        self.junctions[pose as usize].first_link..self.junctions[pose as usize + 1].first_link
    }

    #[inline(always)]
    pub fn link(&self, id: RoadLinkId) -> RoadLink {
        self.links[id as usize]
    }

    #[inline(always)]
    pub fn next_poses(&self, pose: JunctionId) -> impl ExactSizeIterator<Item = JunctionId> {
        self.links_from(pose).map(|link| self.link(link).to)
    }

    #[inline(always)]
    pub fn stride(&self, link: RoadLink) -> &RoadStride {
        &self.strides[link.stride as usize]
    }

    /// The cells that the body covers.
    #[inline(always)]
    pub fn covered(&self, pose: JunctionId) -> impl ExactSizeIterator<Item = CellId> + Clone {
        self.cells(pose, &self.shapes[self.junctions[pose as usize].facing as usize])
    }

    #[inline(always)]
    pub fn covers(&self, pose: JunctionId, cell: CellId) -> bool {
        let Junction { at, facing, .. } = self.junctions[pose as usize];
        self.shapes[facing as usize].binary_search(&(cell.wrapping_sub(at) as i32)).is_ok()
    }

    /// Some cells of a move from a pose.
    #[inline(always)]
    pub fn cells<'b>(
        &self,
        pose: JunctionId,
        differences: &'b [i32],
    ) -> impl ExactSizeIterator<Item = CellId> + Clone + use<'b> {
        let at = self.junctions[pose as usize].at;
        differences.iter().map(move |&difference| at.wrapping_add_signed(difference))
    }

    /// Whether the body is one cell in one facing, whose every move is a step of one tick.
    pub fn is_classic(&self) -> bool {
        let is_a_step = |&link: &RoadLink| {
            let RoadStride { motion, swept, .. } = self.stride(link);
            link.ticks == 1 && motion.can_push() && swept.is_empty()
        };
        let facing = self.junctions[0].facing;
        self.junctions[self.pose_count() - 1].facing == facing
            && self.shapes[facing as usize].len() == 1
            && self.links.iter().all(is_a_step)
            && self.pose_ids().all(|pose| self.links_from(pose).len() <= MOST_STEPS)
    }
}

/// The steps that a classic body has.
pub(super) const MOST_STEPS: usize = 4;

fn order_of(pose: Pose, world: &World) -> (u32, CellId) {
    (pose.facing as u32, pose.at.y as u32 * world.width() as u32 + pose.at.x as u32)
}
