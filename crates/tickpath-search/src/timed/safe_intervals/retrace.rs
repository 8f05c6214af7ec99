//! The route to a node. A node keeps only the act that led to it, so the acts are played again from the start.

use super::IntervalSearch;
use crate::request::{Act, Route};
use crate::timed::actions::{Situation, duration};
use crate::timed::nodes::{CameBy, Node, NodeId};
use crate::timed::schedule::Schedule;
use tickpath_model::plan::Limit;
use tickpath_model::world::Pose;

impl<S: Schedule> IntervalSearch<'_, S> {
    /// It gives the start from which the route begins, too.
    pub fn route(&mut self, end: NodeId) -> Result<(Pose, Route), Limit> {
        let parent_of = |node: &Node| (!matches!(node.came, CameBy::Start)).then(|| self.nodes[node.parent]);
        let mut nodes: Vec<Node> = std::iter::successors(Some(self.nodes[end]), parent_of).collect();
        nodes.reverse();
        let from = self.starts[nodes[0].parent.0 as usize].pose;
        let mut now = self.actions.start(from);
        let mut route = Route::default();
        // Where the acts since the body was last on a haven begin.
        let mut since_haven = 0;
        // Each act after which the body rolls on, with its ticks.
        let mut rolling = Vec::new();
        for (place, node) in nodes.iter().enumerate() {
            let acts = match (node.came, &mut self.walks) {
                (CameBy::Act(act), _) => vec![Some(act)],
                (CameBy::Walk(number), Some(walks)) => {
                    let walk = walks.from(now.pose)?[usize::from(number)];
                    walks
                        .moves(now.pose, &walk)?
                        .into_iter()
                        .chain(walk.then)
                        .map(|motion| Some(Act::Move(motion)))
                        .collect()
                }
                (CameBy::Stroll(way, stand), _) if let Some(strolls) = &self.strolls => {
                    let walk = strolls.moves(now.pose, now.stage, &self.actions.stages, stand).into_iter();
                    walk.chain([strolls.step_of(stand, way).1]).map(|motion| Some(Act::Move(motion))).collect()
                }
                (CameBy::Delay, _) => {
                    let delay = node.tick - nodes[place - 1].tick;
                    route.begins[since_haven..].iter_mut().for_each(|begins| *begins += delay);
                    continue;
                }
                _ => vec![None],
            };
            now = self.write_down(now, &acts, node.tick.0, &mut route)?;
            if let Some(begins) = route.begins.last().filter(|_| self.gait.is_rolling(now.pose.facing)) {
                rolling.push((route.begins.len() - 1, node.tick.0 - begins));
            }
            if self.schedule.period(now.pose).is_none() {
                since_haven = route.acts.len();
            }
        }
        // A node has only the first tick of its window. The run must end each move just as the next begins.
        for (act, ticks) in rolling.into_iter().rev() {
            route.begins[act] = route.begins.get(act + 1).map_or(route.begins[act], |next| next - ticks);
        }
        Ok((from, route))
    }

    /// Adds some acts, and the moves that they force, so that they follow one another and end at a tick.
    fn write_down(
        &mut self,
        mut now: Situation,
        acts: &[Option<Act>],
        ends: u64,
        route: &mut Route,
    ) -> Result<Situation, Limit> {
        let mut steps = Vec::new();
        for &act in acts {
            now = self.actions.play(now, act, &mut self.run)?.expect("the search has played it before");
            steps.append(&mut self.run);
        }
        let mut begins = ends - duration(&steps);
        for step in steps {
            route.acts.push(step.transit.act);
            route.begins.push(begins);
            begins += step.transit.ticks;
        }
        Ok(now)
    }
}
