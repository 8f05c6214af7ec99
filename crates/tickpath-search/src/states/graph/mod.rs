//! Everywhere that the body could get to if nothing but walls stood in its way, as a graph.
//!
//! A **spot** is a pose, in which the body is either free or has a move due. A free spot has a link for each move that
//! the body may choose, and a due spot has one. So ice, belts and portals are compiled away. What is left to the search
//! is what changes as the level is played, and each link says what it needs of that.
//!
//! ```text
//!     . ~ ~ #       free(0) --east--> due(1) --slide--> free(2)       the wall drops the next slide
//! ```

pub(crate) mod backward;
pub(super) mod marks;
pub(super) mod moves;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::budget::{Allowance, Budget, Lease, bytes_of, bytes_of_map};
use crate::store::{Interned, Paged};
use marks::{CellMarks, Needs, Underfoot};
use moves::{AllMoves, MoveId, MoveKind};
use tickpath_model::grid::{Cell, Direction};
use tickpath_model::level::Does;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Flags, Motion, Pose, World};

pub(crate) type SpotId = u32;
pub(crate) type SpotLinkId = u32;

/// Where a due move leads if it goes against a lane.
pub(crate) const NOWHERE: SpotId = SpotId::MAX;
/// The number of the empty [`Needs`], and of the empty [`Underfoot`].
pub(crate) const NOTHING: u32 = 0;

pub(crate) struct Spot {
    pub pose: Pose,
    pub underfoot: u32,
    /// The other spot of this pose that the body can find itself in, or else this one. A due move may be dropped,
    /// and a collect may clear a belt's way.
    pub twin: SpotId,
    first_link: SpotLinkId,
    pub is_due: bool,
    pub is_goal: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct SpotLink {
    pub ticks: u64,
    pub to: SpotId,
    pub needs: u32,
    pub motion: MoveId,
}

pub(crate) struct Graph<'a> {
    pub world: &'a World,
    pub marks: CellMarks<'a>,
    pub moves: AllMoves<'a>,
    pub spots: Vec<Spot>,
    pub links: Vec<SpotLink>,
    pub needs: Interned<Needs>,
    pub underfoot: Interned<Underfoot>,
    pub start: SpotId,
    _lease: Lease,
}

impl<'a> Graph<'a> {
    pub fn new(world: &'a World, budget: &'a Budget<'a>) -> Result<Self, Limit> {
        Self::from_starts(world, &[world.start], budget)
    }

    /// The first of them is its `start`.
    pub fn from_starts(world: &'a World, starts: &[Pose], budget: &'a Budget<'a>) -> Result<Self, Limit> {
        let graph = Self {
            world,
            marks: CellMarks::new(world, budget)?,
            moves: AllMoves::new(world),
            spots: Vec::new(),
            links: Vec::new(),
            needs: Interned::new(Needs::default()),
            underfoot: Interned::new(Underfoot::default()),
            start: 0,
            _lease: budget.empty_lease(),
        };
        let mut explorer =
            Explorer { graph, free: Paged::default(), due: FxHashMap::default(), dues: Vec::new(), list_bytes: 0 };
        explorer.free.reset(world.terrain.floor().size(), world.body.facings.len());
        starts.iter().for_each(|&start| _ = explorer.arrive(start, None));

        let mut allowance = Allowance::new(budget);
        let mut next = 0;
        while next < explorer.graph.spots.len() {
            allowance.step(|| explorer.bytes())?;
            if explorer.graph.links.len() > SpotLinkId::MAX as usize / 2 {
                return Err(Limit::Memory);
            }
            explorer.add_links(next as SpotId);
            next += 1;
        }
        Ok(Self { _lease: allowance.into_lease(), ..explorer.graph })
    }

    #[inline]
    pub fn spot(&self, id: SpotId) -> &Spot {
        &self.spots[id as usize]
    }

    #[inline]
    pub fn link(&self, id: SpotLinkId) -> SpotLink {
        self.links[id as usize]
    }

    #[inline]
    pub fn links_from(&self, id: SpotId) -> Range<SpotLinkId> {
        let end = self.spots.get(id as usize + 1).map_or(self.links.len() as SpotLinkId, |next| next.first_link);
        self.spot(id).first_link..end
    }

    #[inline]
    pub fn under(&self, id: SpotId) -> &Underfoot {
        &self.underfoot[self.spot(id).underfoot]
    }

    pub fn spot_ids(&self) -> Range<SpotId> {
        0..self.spots.len() as SpotId
    }

    /// The links from a spot that lead somewhere.
    pub fn ways_from(&self, id: SpotId) -> impl Iterator<Item = SpotLink> + Clone {
        self.links_from(id).map(|link| self.link(link)).filter(|link| link.to != NOWHERE)
    }

    pub fn twin_of(&self, id: SpotId) -> Option<SpotId> {
        Some(self.spot(id).twin).filter(|&twin| twin != id)
    }

    pub fn goals(&self) -> impl Iterator<Item = SpotId> {
        self.spot_ids().filter(|&id| self.spot(id).is_goal)
    }

    /// The flags once the switches that a move presses anew have acted. Plates are left out.
    #[inline]
    pub fn after_switches(&self, mut flags: Flags, from: SpotId, to: SpotId) -> Flags {
        let is_new = |number: &&usize| self.under(from).switches.binary_search(number).is_err();
        for number in self.under(to).switches.iter().filter(is_new) {
            let switch = &self.marks.mechanisms.circuit.switches[*number];
            match switch.does {
                Does::On => flags |= switch.flag,
                Does::Off => flags &= !switch.flag,
                _ => flags ^= switch.flag,
            }
        }
        flags
    }

    /// Whether a link is always open and changes nothing, crates aside.
    #[inline]
    pub fn is_plain(&self, link: SpotLink) -> bool {
        link.needs == NOTHING && link.to != NOWHERE && self.spot(link.to).underfoot == NOTHING
    }
}

/// A graph as it grows.
struct Explorer<'a> {
    graph: Graph<'a>,
    free: Paged<Option<SpotId>>,
    /// By the place and the move that is due.
    due: FxHashMap<(Cell, MoveId), SpotId>,
    /// For each spot, its move if it is due.
    dues: Vec<MoveId>,
    /// What the lists of switches underfoot hold.
    list_bytes: usize,
}

impl Explorer<'_> {
    fn bytes(&self) -> usize {
        let of_graph = bytes_of(&self.graph.spots) + bytes_of(&self.graph.links) + self.graph.underfoot.bytes();
        of_graph + self.free.bytes() + bytes_of_map(&self.due) + bytes_of(&self.dues) + self.list_bytes
    }

    /// The spot of a pose. `last` is the move that led there, if one did.
    fn arrive(&mut self, pose: Pose, last: Option<MoveId>) -> SpotId {
        let due = self.graph.moves.due(pose, last);
        let Some(due) = due.filter(|&due| self.walls_allow(self.graph.moves.motion(due), pose.at)) else {
            return self.free_spot(pose);
        };
        if let Some(&id) = self.due.get(&(pose.at, due)) {
            return id;
        }
        let id = self.add_spot(pose, Some(due));
        self.due.insert((pose.at, due), id);
        id
    }

    fn free_spot(&mut self, pose: Pose) -> SpotId {
        self.free.at(pose).unwrap_or_else(|| {
            let id = self.add_spot(pose, None);
            *self.free.at(pose) = Some(id);
            id
        })
    }

    fn add_spot(&mut self, pose: Pose, due: Option<MoveId>) -> SpotId {
        let graph = &mut self.graph;
        let id = graph.spots.len() as SpotId;
        let known = graph.underfoot.values().len();
        let underfoot = graph.marks.underfoot(pose).map_or(NOTHING, |under| graph.underfoot.number(under));
        // A new one is kept twice: by its number, and as the key to that.
        let new = graph.underfoot.values().get(known);
        self.list_bytes += new.map_or(0, |under| 2 * bytes_of(&under.switches));
        graph.spots.push(Spot {
            pose,
            underfoot,
            twin: id,
            first_link: 0,
            is_due: due.is_some(),
            is_goal: due.is_none() && graph.world.goal.is_met(pose, &graph.world.body.facings),
        });
        self.dues.push(due.unwrap_or_default());
        id
    }

    fn add_links(&mut self, id: SpotId) {
        let first_link = self.graph.links.len();
        let &Spot { pose, is_due, .. } = self.graph.spot(id);
        self.graph.spots[id as usize].first_link = first_link as SpotLinkId;
        let twin = if is_due {
            self.add_link(pose, self.dues[id as usize]);
            let has_crates = !self.graph.marks.mechanisms.crates.is_empty();
            let may_be_dropped = has_crates || self.graph.links[first_link].needs != NOTHING;
            if may_be_dropped { self.free_spot(pose) } else { id }
        } else {
            for motion in self.graph.moves.own_from(pose.facing).chain(self.graph.moves.lifts(pose)) {
                let own = self.graph.moves.motion(motion);
                if self.walls_allow(own, pose.at) && self.keeps_to_lanes(motion, pose) {
                    self.add_link(pose, motion);
                }
            }
            self.arrive(pose, None)
        };
        self.graph.spots[id as usize].twin = twin;
    }

    fn add_link(&mut self, from: Pose, id: MoveId) {
        let graph = &mut self.graph;
        let motion = graph.moves.motion(id);
        let to = Pose { at: from.at + motion.by, facing: motion.to };
        let facing = &graph.world.body.facings[to.facing];
        let ticks = motion.duration(facing, to.at, graph.world.terrain.costs());
        let needs = graph.marks.needs(motion, from.at).map_or(NOTHING, |needs| graph.needs.number(needs));
        let to = if self.keeps_to_lanes(id, from) { self.arrive(to, Some(id)) } else { NOWHERE };
        self.graph.links.push(SpotLink { ticks, to, needs, motion: id });
    }

    fn walls_allow(&self, motion: &Motion, at: Cell) -> bool {
        let world = self.graph.world;
        let facing = &world.body.facings[motion.to];
        let mut needed = motion.entered.runs().iter().chain(motion.swept.runs());
        needed.all(|run| world.terrain.floor().has_all(run.shifted(at)))
            && !facing.avoid.meets(&facing.shape, at + motion.by)
    }

    fn keeps_to_lanes(&self, id: MoveId, from: Pose) -> bool {
        let body = &self.graph.world.body;
        let motion = self.graph.moves.motion(id);
        let goes_against = |way: Direction| {
            let lane = &body.lanes[way as usize];
            !lane.is_empty()
                && motion.goes_against(way, &body.facings)
                && (lane.meets(&body.facings[motion.from].shape, from.at)
                    || lane.meets(motion.timed_cells(&body.facings[motion.to]), from.at + motion.by))
        };
        self.graph.moves.kind(id) == MoveKind::Jump || !Direction::ALL.into_iter().any(goes_against)
    }
}
