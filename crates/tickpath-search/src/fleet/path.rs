//! One agent's plan in the engines' terms, with the cells that it holds.

use std::sync::Arc;

use super::roads::{CellId, Roads};
pub(super) use super::step::{PathAct, PathStep};
use crate::request::{Act, Route};
use crate::space::PoseId;
use tickpath_model::world::NEVER;

/// An agent's stay on a cell, with both ticks included.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub from: u64,
    pub to: u64,
    pub cell: CellId,
    pub agent: u16,
    /// Whether it begins, and whether it ends, with a move of one tick.
    pub is_entered_at_once: bool,
    pub is_left_at_once: bool,
}

pub(super) struct Path {
    pub agent: usize,
    /// Waits are the gaps between them.
    pub steps: Vec<PathStep>,
    pub holds: Vec<Hold>,
    pub ticks: u64,
}

impl Path {
    pub fn new(agent: usize, start: PoseId, steps: Vec<PathStep>, roads: &Roads<'_>) -> Arc<Self> {
        Self::since(0, agent, start, steps, roads)
    }

    /// It holds its start only from a tick on.
    pub fn since(tick: u64, agent: usize, start: PoseId, mut steps: Vec<PathStep>, roads: &Roads<'_>) -> Arc<Self> {
        steps.retain(|step| step.act != PathAct::Wait);
        let hold = |cell, from, to| Hold {
            from,
            to,
            cell,
            agent: agent as u16,
            is_entered_at_once: false,
            is_left_at_once: false,
        };
        let mut under_body: Vec<Hold> = roads.covered(start).map(|cell| hold(cell, tick, NEVER)).collect();
        let mut holds = Vec::with_capacity(steps.len() + 1);
        let mut pose = start;
        for &PathStep { act, pose: to, begins, ends, .. } in &steps {
            let PathAct::Move(motion) = act else { continue };
            let stride = roads.stride(motion);
            let at_once = ends - begins == 1;
            for cell in roads.cells(pose, &stride.left) {
                let place =
                    under_body.iter().position(|own| own.cell == cell).expect("a cell that is left was covered");
                holds.push(Hold { to: ends - 1, is_left_at_once: at_once, ..under_body.swap_remove(place) });
            }
            holds.extend(roads.cells(pose, &stride.swept).map(|cell| hold(cell, begins, ends)));
            let entered = roads.cells(pose, &stride.entered);
            under_body
                .extend(entered.map(|cell| Hold { is_entered_at_once: at_once, ..hold(cell, begins + 1, NEVER) }));
            pose = to;
        }
        holds.extend(under_body);
        Arc::new(Self { agent, ticks: steps.last().map_or(0, |last| last.ends), steps, holds })
    }

    /// It stands on its start until a tick, and is then gone. This keeps room for an agent that has no plan yet.
    pub fn standing(agent: usize, start: PoseId, until: u64, roads: &Roads<'_>) -> Arc<Self> {
        Self::new(agent, start, Vec::new(), roads).gone_after(until)
    }

    /// It is gone as soon as it ends. This keeps the way clear for an agent that is to park later.
    pub fn without_parking(&self) -> Arc<Self> {
        self.gone_after(self.ticks)
    }

    /// Its holds until a tick by which it has ended.
    pub fn gone_after(&self, tick: u64) -> Arc<Self> {
        let holds = self.holds.iter().map(|&hold| Hold { to: hold.to.min(tick), ..hold }).collect();
        Arc::new(Self { agent: self.agent, steps: Vec::new(), holds, ticks: 0 })
    }

    /// The act that begins at a tick.
    pub fn step_at(&self, tick: u64) -> Option<PathStep> {
        self.steps.binary_search_by_key(&tick, |step| step.begins).ok().map(|place| self.steps[place])
    }

    pub fn route(&self) -> Route {
        let act_of = |step: &PathStep| match step.act {
            PathAct::Move(motion) => Some((Act::Move(motion), step.begins)),
            PathAct::Collect(item) => Some((Act::Collect(item), step.begins)),
            PathAct::Wait => None,
        };
        self.steps.iter().filter_map(act_of).collect()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.steps) + size_of_val(&*self.holds)
    }
}
