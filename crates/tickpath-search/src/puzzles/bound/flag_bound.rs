//! The time to the goal if only the switches mattered: a table over every pose and every way that the flags stand.
//!
//! Tolls and locks are open in it. So is whatever depends on a plate, or on a flag that the table has no room for.

use crate::budget::{Allowance, Lease, Limit};
use crate::request::{Act, Job};
use crate::space::pose_graph::{PoseGraph, SearchDirection::Backward};
use crate::space::{Distances, Links, Marks, Parts, PoseId, Seed, UNREACHED};
use tickpath_model::grid::ones;
use tickpath_model::world::{Flags, Motion, NEVER, Pose};

pub(crate) struct FlagBound<'a> {
    graph: &'a PoseGraph,
    flags: Vec<usize>,
    /// By the pose, and then by the flags, packed.
    to_goal: Vec<u32>,
    _lease: Lease,
}

/// The flags that a table of at most so many entries would know.
pub(crate) fn known_flags(job: Job<'_>, parts: &Parts, most_entries: u64) -> Vec<usize> {
    let circuit = &parts.mechanisms.circuit;
    let asked_for = circuit.barriers.iter().fold(0, |flags, barrier| flags | barrier.on | barrier.off);
    let poses = PoseGraph::size_for(&job.space.gait, job.space.bounds().size());
    let room = (most_entries / poses).checked_ilog2();
    ones(asked_for & !circuit.held_flags()).take(room.unwrap_or(0) as usize).collect()
}

#[inline]
fn packed(all: Flags, known: &[usize]) -> u32 {
    (0..).zip(known).fold(0, |bits, (place, flag)| bits | ((all >> flag) as u32 & 1) << place)
}

/// What a move needs of the flags and does to them, packed.
#[derive(Clone, Copy, Default, PartialEq)]
struct FlagLink {
    needs_on: u32,
    needs_off: u32,
    /// It turns these off, and then toggles those.
    cleared: u32,
    toggled: u32,
}

impl FlagLink {
    fn of(motion: &Motion, from: Pose, to: Pose, marks: &Marks, known: &[usize]) -> Self {
        let needs = marks.needs_of(motion, from.at);
        let (were_pressed, pressed) = (marks.under(from).pressed, marks.under(to).pressed);
        let after = |flags: Flags| marks.after_switches(flags, &were_pressed, &pressed);
        let cleared = !(after(0) ^ after(Flags::MAX));
        let [needs_on, needs_off, cleared, toggled] =
            [needs.on, needs.off, cleared, after(0)].map(|all| packed(all, known));
        Self { needs_on, needs_off, cleared, toggled }
    }

    /// The flags with which the move can be made, and leads to these.
    fn before(self, after: u32) -> impl Iterator<Item = u32> {
        let kept = after ^ self.toggled;
        let first = (kept & self.cleared == 0).then_some(self.cleared);
        let subsets = std::iter::successors(first, move |subset| Some(subset.checked_sub(1)? & self.cleared));
        let is_open = move |flags: &u32| flags & self.needs_on == self.needs_on && flags & self.needs_off == 0;
        subsets.map(move |subset| kept | subset).filter(is_open)
    }
}

/// The graph of poses against its moves, with a node for each way that the flags stand.
struct FlagGraph<'a> {
    graph: &'a PoseGraph,
    flag_bits: usize,
    /// For each pose, the moves into it that have to do with flags, by their old pose and act.
    links: Vec<Vec<(PoseId, Act, FlagLink)>>,
}

impl Links for FlagGraph<'_> {
    fn len(&self) -> usize {
        self.graph.len() << self.flag_bits
    }

    fn each(&self, node: u32, _: impl Fn(u32) -> bool, mut visit: impl FnMut(u32, u64)) {
        let (pose, flags) = (node >> self.flag_bits, node % (1 << self.flag_bits));
        let with_flags = &self.links[pose as usize];
        let step_back =
            |from: PoseId, act: Act, ticks: u64| match with_flags.iter().find(|own| (own.0, own.1) == (from, act)) {
                Some((.., link)) => link.before(flags).for_each(|before| visit(from << self.flag_bits | before, ticks)),
                None => visit(from << self.flag_bits | flags, ticks),
            };
        self.graph.each_move(pose, Backward, |_| true, step_back);
    }
}

impl<'a> FlagBound<'a> {
    pub fn new(job: Job<'a>, parts: &Parts, flags: Vec<usize>) -> Result<Self, Limit> {
        let Job { space, request, budget } = job;
        let (board, quiet, marks) = (space.open_board(budget)?, space.quiet_board(budget)?, parts.marks(budget)?);
        let graph = board.graph(budget)?;
        let _links_lease = budget.lease(graph.len() * size_of::<Vec<()>>())?;
        let mut layered = FlagGraph { graph, flag_bits: flags.len(), links: vec![Vec::new(); graph.len()] };
        let mut allowance = Allowance::new(budget);
        for (id, links) in (0..).zip(&mut layered.links) {
            allowance.step(|| 0)?;
            let add_link = |before: PoseId, act: Act, _| {
                let from = graph.pose(before);
                if !matches!(act, Act::Move(motion) if quiet.after(from, motion.into()).is_some()) {
                    let link = FlagLink::of(parts.floor.motion(act, from.facing), from, graph.pose(id), marks, &flags);
                    links.extend((link != FlagLink::default()).then_some((before, act, link)));
                }
            };
            graph.each_move(id, Backward, |_| true, add_link);
        }
        let goals = request.goal.poses().filter(|&pose| board.fits(pose)).map(|pose| graph.id(pose) << flags.len());
        let ends = goals.flat_map(|first| first..first + (1 << flags.len())).map(Seed::at);
        let to_goal = Distances::everywhere(&layered, ends, budget)?;
        Ok(Self { graph, _lease: budget.lease(size_of_val(&*to_goal))?, to_goal, flags })
    }

    #[inline]
    pub fn ticks(&self, pose: Pose, flags: Flags) -> u64 {
        let node = self.graph.id(pose) << self.flags.len() | packed(flags, &self.flags);
        Some(self.to_goal[node as usize]).filter(|&ticks| ticks != UNREACHED).map_or(NEVER, u64::from)
    }
}
