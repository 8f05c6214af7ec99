//! The quickest way to get stuck: a legal beginning after which the level cannot be finished, even with no clock.
//!
//! Situations are visited earliest first, and each is asked whether it is still live. That is a greedy search for the end,
//! or for any situation that is known to be live. Most moves can be taken back, so it is mostly one step long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::budget::{Allowance, Limit, bytes_of_map};
use crate::request::{Act, Job, Route};
use crate::space::{Distances, Seed, UNREACHED};
use crate::timed::{Actions, Guide, IntervalSearch, Pass, Schedule, Situation, Tick, Transition, Unguided};
use tickpath_model::world::{Motion, NEVER, Rules};

/// Knows whether the level can still be finished, with no clock.
pub(crate) struct Liveness<'a> {
    job: Job<'a>,
    actions: Actions<'a>,
    guide: &'a mut dyn Guide,
    is_live: FxHashMap<Situation, bool>,
    run: Vec<Transition>,
    allowance: Allowance<'a>,
}

impl<'a> Liveness<'a> {
    pub fn new(job: Job<'a>, guide: &'a mut dyn Guide) -> Result<Self, Limit> {
        let (actions, allowance) = (Actions::new(job)?, Allowance::new(job.budget));
        Ok(Self { job, actions, guide, is_live: FxHashMap::default(), run: Vec::new(), allowance })
    }

    /// What follows an act is forced, so all is lost with the act itself.
    fn is_lost_by(&mut self, from: Situation, act: Act) -> Result<bool, Limit> {
        let end = self.actions.play(from, Some(act), &mut self.run)?;
        Ok(!end.map_or(Ok(false), |end| self.can_finish(end))?)
    }

    /// For a situation in which the body is free.
    fn can_finish(&mut self, from: Situation) -> Result<bool, Limit> {
        if let Some(&known) = self.is_live.get(&from) {
            return Ok(known);
        }
        let mut came_from: FxHashMap<Situation, Option<Situation>> = [(from, None)].into_iter().collect();
        let mut met = vec![from];
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((_, place)) = open.pop() {
            self.allowance
                .step(|| self.actions.bytes() + bytes_of_map(&self.is_live) + 2 * bytes_of_map(&came_from))?;
            let now = met[place];
            let mut is_live = self.actions.stages.is_done(now.stage) && self.job.request.goal.contains(now.pose);
            for act in self.actions.acts(now) {
                let Some(next) = self.actions.play(now, Some(act), &mut self.run)? else { continue };
                if let Some(&known) = self.is_live.get(&next) {
                    is_live |= known;
                } else if !came_from.contains_key(&next)
                    && let left @ ..NEVER = self.guide.estimate(next.pose, next.stage, &self.actions.stages, 0)
                {
                    came_from.insert(next, Some(now));
                    open.push((Reverse(left), met.len()));
                    met.push(next);
                }
            }
            if is_live {
                let way = std::iter::successors(Some(now), |own| came_from[own]);
                self.is_live.extend(way.map(|own| (own, true)));
                return Ok(true);
            }
        }
        self.is_live.extend(met.into_iter().map(|own| (own, false)));
        Ok(false)
    }
}

/// For a level that can be finished from its start.
pub(crate) fn dead_end(
    job: Job<'_>,
    schedule: &mut impl Schedule,
    liveness: &mut Liveness<'_>,
) -> Result<Option<Route>, Limit> {
    let guide = &mut Unguided;
    let mut search = IntervalSearch::new(job, schedule, guide, Pass::ASIDE)?;
    let (mut quickest, mut ends) = (None, Tick::NEVER);
    while let Some((node, stay)) = search.next_stay()?.filter(|(_, stay)| stay.tick < ends) {
        let now = stay.situation();
        let with_no_clock =
            Situation { stage: liveness.actions.stages.adopt(&search.actions.stages, now.stage), ..now };
        for act in search.actions.acts(now) {
            if let Some(step) = search.actions.step(now, act)
                && liveness.is_lost_by(with_no_clock, act)?
                && let Some(begins) = search.first_chance(&stay, step)?
                && begins + step.transit.ticks < ends
            {
                (quickest, ends) = (Some((node, act, begins)), begins + step.transit.ticks);
            }
        }
        search.expand(node, &stay)?;
    }
    let Some((node, act, begins)) = quickest else { return Ok(None) };
    let (_, mut route) = search.route(node)?;
    route.acts.push(act);
    route.begins.push(begins.0);
    Ok(Some(route))
}

/// Then the body can always go back to the start, with no fewer keys than it had. The job has no clock.
pub(crate) fn can_always_go_back(Job { space, request, budget }: Job<'_>) -> Result<bool, Limit> {
    const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK]);
    if !TAKES.contains(request.rules) {
        return Ok(false);
    }
    let moves = &space.gait.moves;
    let can_be_undone = |motion: &Motion| {
        let mut back = moves[space.gait.leaving[motion.to].clone()].iter();
        back.any(|back| back.to == motion.from && back.by == -motion.by && back.swept.is_empty())
    };
    let is_reversible = !space.gait.has_bars() && moves.iter().all(can_be_undone);
    if is_reversible || !space.items.locks.is_empty() {
        return Ok(is_reversible);
    }
    let graph = space.open_board(budget)?.graph(budget)?;
    let start = || [Seed::at(graph.id(request.start))].into_iter();
    let there = Distances::everywhere(&graph.forward(), start(), budget)?;
    let back = Distances::everywhere(&graph.backward(), start(), budget)?;
    Ok(there.into_iter().zip(back).all(|(there, back)| there == UNREACHED || back != UNREACHED))
}
