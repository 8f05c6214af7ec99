//! All the paths on which an agent is done at one tick, as a graph whose nodes are a pose, a stage and a tick.
//!
//! Any beginning that leads to one of its nodes is wholly within it. The splits in `mutex.rs` rest on that.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::constraints::ConstraintTable;
use crate::budget::{Allowance, Limit, bytes_of, bytes_of_map};
use crate::fleet::agent::PreparedAgent;
use crate::fleet::path::{Hold, Path, PathAct, PathStep};
use crate::fleet::reservations::ReservationTable;
use crate::fleet::roads::Clocks;
use crate::fleet::step::StageId;
use crate::space::PoseId;
use crate::store::Queue;
use crate::timed::ClockSchedule;
use tickpath_model::world::{NEVER, Way};

pub(super) type MddNodeId = u32;

/// A search keeps room for so many times the nodes of the last.
const SPARE_ROOM: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MddNode {
    pub tick: u64,
    pub pose: PoseId,
    stage: StageId,
    /// The way of the run that has just ended here.
    halted: Option<Way>,
}

impl Hash for MddNode {
    /// One word is quicker to hash than four.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let word =
            u64::from(self.pose) ^ self.tick.rotate_left(u32::BITS) ^ u64::from(self.stage).rotate_right(u16::BITS);
        state.write_u64(word);
    }
}

impl MddNode {
    fn standing(self) -> PathStep {
        PathStep::standing(self.pose, self.stage, self.tick)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub from: MddNodeId,
    pub to: MddNodeId,
    act: PathAct,
}

#[derive(Clone, Copy)]
pub(super) enum Length {
    /// The least that there is, if that is no more than this.
    Least(u64),
    /// This, which is no less than the least. A path may end with waits.
    Exactly(u64),
}

pub(super) struct Mdd {
    pub ticks: u64,
    /// Whether each of its arrows takes one tick.
    pub is_layered: bool,
    /// In order. The first is the start, and those at the last tick are the ends.
    pub nodes: Vec<MddNode>,
    /// By the node that they leave, and by the node that they enter.
    leaving: Grouped,
    entering: Grouped,
}

struct Grouped {
    arrows: Vec<Arrow>,
    first: Vec<u32>,
}

impl Grouped {
    fn new(all: &[Arrow], nodes: usize, key: impl Fn(&Arrow) -> MddNodeId) -> Self {
        let mut first = vec![0_u32; nodes + 1];
        all.iter().for_each(|arrow| first[key(arrow) as usize] += 1);
        (1..=nodes).for_each(|node| first[node] += first[node - 1]);
        let mut arrows = all.to_vec();
        for arrow in all.iter().rev() {
            first[key(arrow) as usize] -= 1;
            arrows[first[key(arrow) as usize] as usize] = *arrow;
        }
        Self { arrows, first }
    }

    #[inline]
    fn of(&self, node: MddNodeId) -> &[Arrow] {
        &self.arrows[self.first[node as usize] as usize..self.first[node as usize + 1] as usize]
    }
}

/// Makes MDDs, and counts the work.
pub(super) struct MddBuilder<'a> {
    pub work: u64,
    /// A larger MDD counts as too much memory.
    pub most_nodes: usize,
    pub clocks: Clocks<'a>,
    pub allowance: Allowance<'a>,
    pub sketch: MddSketch,
}

/// All that a search has reached, of which an MDD keeps a part. Its memory serves one search after another.
#[derive(Default)]
pub(super) struct MddSketch {
    nodes: Vec<MddNode>,
    arrows: Vec<Arrow>,
    number_of: FxHashMap<MddNode, MddNodeId>,
    queue: Queue<MddNodeId>,
}

impl MddSketch {
    fn begin(&mut self, start: MddNode) {
        // To clear a table takes as long as it is large.
        self.number_of.clear();
        self.number_of.shrink_to(SPARE_ROOM * self.nodes.len());
        self.nodes.clear();
        self.arrows.clear();
        self.queue.clear();
        self.nodes.push(start);
        self.queue.push(0, 0);
    }
}

impl<'a> MddBuilder<'a> {
    pub fn draw(
        &mut self,
        agent: &PreparedAgent<'a>,
        table: &ConstraintTable,
        length: Length,
    ) -> Result<Option<Mdd>, Limit> {
        let mut ticks = match length {
            Length::Least(most) => most.min(table.latest_end),
            Length::Exactly(ticks) => ticks,
        };
        let earliest_end = table.earliest_end.max(table.free_from(&agent.task.parking)).max(agent.least);
        let start = MddNode { tick: 0, pose: agent.start, stage: agent.first_stage, halted: None };
        if earliest_end > ticks || !table.are_free(agent.roads.covered(start.pose), 0, 0) {
            return Ok(None);
        }
        let schedule = self.clocks.of(agent.roads)?;
        let may_end = |node: MddNode, schedule: &mut ClockSchedule<'_>| {
            node.tick >= earliest_end
                && agent.may_end(node.standing(), schedule)
                && table.are_free(agent.roads.covered(node.pose), node.tick, NEVER)
        };
        let mut is_found = matches!(length, Length::Exactly(_));
        if !is_found && may_end(start, schedule) {
            (ticks, is_found) = (0, true);
        }

        self.sketch.begin(start);
        let MddSketch { nodes, arrows, number_of, queue } = &mut self.sketch;
        let mut steps = Vec::new();
        while let Some((_, from)) = queue.pop().filter(|&(bound, _)| bound <= ticks) {
            self.allowance.step(|| bytes_of(nodes) + 3 * bytes_of(arrows) + bytes_of_map(number_of))?;
            if nodes.len() > self.most_nodes {
                return Err(Limit::Memory);
            }
            self.work += 1;
            let last = nodes[from as usize].standing();
            agent.each_legal_step(last, nodes[from as usize].halted, 1, schedule, |step| steps.push(step));
            for step in steps.drain(..) {
                let left = agent.task.ticks_left(step.stage, step.pose);
                let bound = left.map_or(NEVER, |left| earliest_end.max(step.ends + left));
                if bound > ticks || !table.allow(agent.roads, last.pose, step) {
                    continue;
                }
                let halted = agent.roads.halted_by(step.act);
                let node = MddNode { tick: step.ends, pose: step.pose, stage: step.stage, halted };
                let to = *number_of.entry(node).or_insert_with(|| {
                    queue.push(bound, nodes.len() as MddNodeId);
                    nodes.push(node);
                    nodes.len() as MddNodeId - 1
                });
                arrows.push(Arrow { from, to, act: step.act });
                if matches!(length, Length::Least(_)) && step.act != PathAct::Wait && may_end(node, schedule) {
                    (ticks, is_found) = (node.tick, true);
                }
            }
        }
        Ok(is_found
            .then(|| Mdd::trimmed(ticks, nodes, arrows, |node| node.tick == ticks && may_end(node, schedule)))
            .flatten())
    }
}

impl Mdd {
    /// Keeps what leads to an end.
    fn trimmed(
        ticks: u64,
        nodes: &[MddNode],
        arrows: &[Arrow],
        mut is_end: impl FnMut(MddNode) -> bool,
    ) -> Option<Self> {
        let entering = Grouped::new(arrows, nodes.len(), |arrow| arrow.to);
        let mut is_kept: Vec<bool> = nodes.iter().map(|&node| is_end(node)).collect();
        let mut kept: Vec<MddNodeId> = (0..).zip(&is_kept).filter_map(|(id, is_end)| is_end.then_some(id)).collect();
        let mut next = 0;
        while let Some(&node) = kept.get(next) {
            for arrow in entering.of(node) {
                if !is_kept[arrow.from as usize] {
                    is_kept[arrow.from as usize] = true;
                    kept.push(arrow.from);
                }
            }
            next += 1;
        }
        kept.sort_unstable_by_key(|&id| nodes[id as usize]);
        let mut renumbered = vec![0; nodes.len()];
        (0..).zip(&kept).for_each(|(new, &old)| renumbered[old as usize] = new);
        let renumber = |arrow: &Arrow| Arrow {
            from: renumbered[arrow.from as usize],
            to: renumbered[arrow.to as usize],
            act: arrow.act,
        };
        let arrows: Vec<Arrow> = kept.iter().flat_map(|&node| entering.of(node)).map(renumber).collect();
        let takes_one_tick = |arrow: &Arrow| nodes[arrow.from as usize].tick + 1 == nodes[arrow.to as usize].tick;
        (!kept.is_empty()).then(|| Self {
            ticks,
            is_layered: kept.iter().flat_map(|&node| entering.of(node)).all(takes_one_tick),
            nodes: kept.iter().map(|&id| nodes[id as usize]).collect(),
            leaving: Grouped::new(&arrows, kept.len(), |arrow| arrow.from),
            entering: Grouped::new(&arrows, kept.len(), |arrow| arrow.to),
        })
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<MddNode>() + 2 * size_of::<u32>()) + 2 * size_of_val(&*self.leaving.arrows)
    }

    #[inline]
    pub fn node(&self, id: MddNodeId) -> MddNode {
        self.nodes[id as usize]
    }

    #[inline]
    pub fn leaving(&self, node: MddNodeId) -> &[Arrow] {
        self.leaving.of(node)
    }

    #[inline]
    pub fn entering(&self, node: MddNodeId) -> &[Arrow] {
        self.entering.of(node)
    }

    #[inline]
    fn step(&self, arrow: &Arrow) -> PathStep {
        PathStep { act: arrow.act, begins: self.node(arrow.from).tick, ..self.node(arrow.to).standing() }
    }

    /// The nodes of the tick that begins with this one.
    #[inline]
    pub fn layer_from(&self, first: MddNodeId) -> Range<MddNodeId> {
        let tick = self.node(first).tick;
        first..first + self.nodes[first as usize..].iter().take_while(|node| node.tick == tick).count() as MddNodeId
    }

    /// Whether one of its paths keeps some further constraints too.
    pub fn has_a_path(&self, agent: &PreparedAgent<'_>, table: &ConstraintTable) -> bool {
        let mut is_reached = vec![false; self.nodes.len()];
        is_reached[0] = table.are_free(agent.roads.covered(agent.start), 0, 0);
        for arrow in &self.leaving.arrows {
            if is_reached[arrow.from as usize] && !is_reached[arrow.to as usize] {
                is_reached[arrow.to as usize] = table.allow(agent.roads, self.node(arrow.from).pose, self.step(arrow));
            }
        }
        let mut ends =
            self.nodes.iter().zip(is_reached).filter(|&(node, is_reached)| is_reached && node.tick == self.ticks);
        self.ticks >= table.earliest_end
            && ends.any(|(node, _)| table.are_free(agent.roads.covered(node.pose), node.tick, NEVER))
    }

    /// The path that meets the fewest other agents, for an MDD of the least length.
    pub fn quietest_path(&self, agent: &PreparedAgent<'_>, reservations: &ReservationTable) -> Arc<Path> {
        let is_other = |hold: &Hold| usize::from(hold.agent) != agent.number;
        // For each node, the fewest meetings on a way there, and the last arrow of that way.
        let mut best: Vec<Option<(usize, Option<Arrow>)>> = vec![Some((0, None))];
        for (id, node) in (0..).zip(&self.nodes).skip(1) {
            let is_end = node.tick == self.ticks;
            let meetings_by = |arrow: &Arrow| {
                let (before, _) = best[arrow.from as usize]?;
                Some((before + self.meetings_on(arrow, agent, reservations), *arrow))
            };
            let ways = self.entering(id).iter().filter(|arrow| !is_end || arrow.act != PathAct::Wait);
            let quietest = ways.filter_map(meetings_by).min_by_key(|&(meetings, _)| meetings);
            let until = if is_end { NEVER } else { node.tick };
            let here = agent.roads.covered(node.pose).flat_map(|cell| reservations.near(cell, node.tick, until));
            best.push(
                quietest.map(|(meetings, arrow)| (meetings + here.copied().filter(is_other).count(), Some(arrow))),
            );
        }
        let first_end = self.nodes.partition_point(|node| node.tick < self.ticks);
        let quietest_end = best[first_end..].iter().flatten().min_by_key(|(meetings, _)| meetings);
        let mut last = quietest_end.and_then(|&(_, arrow)| arrow);
        let mut steps = Vec::new();
        while let Some(arrow) = last {
            steps.push(self.step(&arrow));
            last = best[arrow.from as usize].and_then(|(_, before)| before);
        }
        steps.reverse();
        agent.path(steps)
    }

    /// The holds of other agents that a move sweeps over or trades places with.
    #[inline]
    fn meetings_on(&self, arrow: &Arrow, agent: &PreparedAgent<'_>, reservations: &ReservationTable) -> usize {
        let PathAct::Move(motion) = arrow.act else { return 0 };
        let MddNode { tick, pose, .. } = self.node(arrow.from);
        let roads = agent.roads;
        let (stride, ends) = (roads.stride(motion), self.node(arrow.to).tick);
        let swept = roads.cells(pose, &stride.swept).flat_map(|cell| reservations.near(cell, tick, ends));
        let oncoming = reservations.oncoming(roads.cells(pose, &stride.entered), roads.cells(pose, &stride.left), tick);
        swept.copied().chain(oncoming).filter(|hold| usize::from(hold.agent) != agent.number).count()
    }
}
