//! Where crates must go, beside their targets, for the body to get through: onto plates, and into holes.
//!
//! The body is flooded from its start with some poses barred. If it then misses the goal or an item, it has to pass one
//! of those poses, and so what that pose needs is needed:
//!
//! ```text
//!     @ . . o . o o . !      the first flood ends at one hole, the next at another, and the third at a third
//!     . . . o # # # # #      so three crates are needed, and the first may go into either of two holes
//! ```

use crate::budget::{Allowance, Lease, Limit};
use crate::request::Job;
use crate::space::pose_graph::SearchDirection::Forward;
use crate::space::{Marks, Parts, PoseGraph, PoseId, PoseSet};
use tickpath_model::grid::{Region, Union, ones};
use tickpath_model::world::{Flags, ItemSet, Pose, Usable};

/// The poses that the body can get to without passing one that is barred.
pub(super) struct Side<'a> {
    graph: &'a PoseGraph,
    is_reached: Vec<bool>,
    /// The barred poses that are one move on. One may come several times.
    frontier: Vec<PoseId>,
    _lease: Lease,
}

impl<'a> Side<'a> {
    fn new(job: Job<'a>) -> Result<Self, Limit> {
        let graph = job.space.open_board(job.budget)?.graph(job.budget)?;
        let (_lease, frontier) = (job.budget.lease(graph.len())?, vec![graph.id(job.request.start)]);
        Ok(Self { graph, is_reached: vec![false; graph.len()], frontier, _lease })
    }

    /// Goes on from the frontier.
    fn spread(&mut self, is_barred: impl Fn(Pose) -> bool, job: Job<'_>) -> Result<(), Limit> {
        let mut open = std::mem::take(&mut self.frontier);
        let mut allowance = Allowance::new(job.budget);
        while let Some(id) = open.pop() {
            allowance.step(|| size_of_val(&*open))?;
            if self.is_reached[id as usize] {
                continue;
            }
            if is_barred(self.graph.pose(id)) {
                self.frontier.push(id);
                continue;
            }
            self.is_reached[id as usize] = true;
            let is_new = |next: PoseId| self.is_reached.get(next as usize) == Some(&false);
            self.graph.each_move(id, Forward, is_new, |next, _, _| open.push(next));
        }
        Ok(())
    }

    #[inline]
    pub fn has(&self, pose: Pose) -> bool {
        self.is_reached[self.graph.id(pose) as usize]
    }

    fn beyond(&self, job: Job<'_>) -> Beyond {
        let is_missed =
            |poses: &PoseSet| !poses.poses().any(|pose| job.space.bounds().contains(pose.at) && self.has(pose));
        let errands = &job.request.errands;
        let items = errands.required.iter().filter(|&item| is_missed(&errands.items[item].poses)).collect();
        Beyond { has_goal: is_missed(&job.request.goal), items }
    }
}

/// What a side lacks.
pub(super) struct Beyond {
    has_goal: bool,
    items: ItemSet,
}

impl Beyond {
    #[inline]
    pub fn is_wanted(&self, held: &ItemSet) -> bool {
        self.has_goal || !self.items.is_subset(*held)
    }
}

/// Barriers that a body on one side must pass, while crates hold some plates down.
pub(super) struct Doorway<'a> {
    pub side: Side<'a>,
    pub beyond: Beyond,
    /// For each flag, the cells of its plates. No two share a cell.
    pub plates: Vec<Region>,
}

/// It tries at most so many sets of flags.
pub(super) fn doorways<'a>(job: Job<'a>, parts: &Parts, most_tries: usize) -> Result<Vec<Doorway<'a>>, Limit> {
    let (circuit, marks) = (&parts.mechanisms.circuit, parts.marks(job.budget)?);
    // A piece could hold any plate down.
    let held = if parts.slots.is_empty() { circuit.held_flags() } else { 0 };
    let mut sets: Vec<Flags> =
        circuit.barriers.iter().map(|barrier| barrier.on & held).filter(|&own| own != 0).collect();
    sets.sort_unstable_by_key(|&flags| (std::cmp::Reverse(flags.count_ones()), flags));
    sets.dedup();
    let mut doorways = Vec::new();
    for flags in sets.into_iter().take(most_tries) {
        let needs_them_all = |pose: Pose| {
            let under = marks.under(pose);
            under.needs.on & !under.plates & flags == flags
        };
        let mut side = Side::new(job)?;
        side.spread(needs_them_all, job)?;
        let beyond = side.beyond(job);
        if beyond.is_wanted(&ItemSet::EMPTY) {
            doorways.push(Doorway { side, beyond, plates: plates_of(flags, parts) });
        }
    }
    Ok(doorways)
}

/// One crate might serve two flags whose plates overlap, so the later of those is left out.
fn plates_of(flags: Flags, parts: &Parts) -> Vec<Region> {
    let mechanisms = &parts.mechanisms;
    let mut plates: Vec<Region> = Vec::new();
    for flag in ones(flags) {
        let usable =
            (0..).zip(&mechanisms.circuit.switches).filter(|&(own, _)| mechanisms.unused != Some(Usable::Switch(own)));
        let cells = Union::of(usable.filter(|(_, switch)| switch.flag == 1 << flag).map(|(_, switch)| &switch.cells));
        if plates.iter().all(|earlier| earlier.intersection(&cells).is_empty()) {
            plates.push(cells);
        }
    }
    plates
}

/// Sets of holes that share no cell, and of each of which one must be filled. There are at most so many.
pub(super) fn moats(job: Job<'_>, parts: &Parts, marks: &Marks, most: usize) -> Result<Vec<Region>, Limit> {
    let mut unfilled = parts.mechanisms.holes.open.clone();
    let mut moats = Vec::new();
    if marks.open_holes.is_empty() {
        return Ok(moats);
    }
    let mut side = Side::new(job)?;
    let shape_of = |pose: Pose| &job.space.gait.facings[pose.facing].shape;
    while moats.len() < most {
        side.spread(|pose| unfilled.meets(shape_of(pose), pose.at), job)?;
        if side.frontier.is_empty() || !side.beyond(job).is_wanted(&job.request.held) {
            break;
        }
        let met = side.frontier.iter().map(|&id| side.graph.pose(id)).flat_map(|pose| shape_of(pose).cells_at(pose.at));
        let moat: Region = met.filter(|&cell| unfilled.contains(cell)).collect();
        unfilled = unfilled.without(&moat);
        moats.push(moat);
    }
    Ok(moats)
}
