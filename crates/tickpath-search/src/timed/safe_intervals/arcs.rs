//! What follows from a stay: each act, at each tick at which it leads into another safe interval.

use std::ops::Range;

use fastrand::Rng;

use super::IntervalSearch;
use super::frontier::QueuedNode;
use crate::request::Act;
use crate::timed::actions::{Situation, Transition, duration};
use crate::timed::nodes::{CameBy, Node, NodeId};
use crate::timed::repeats::Phase;
use crate::timed::rivals::Stay;
use crate::timed::schedule::{SafeStart, Schedule, Transit};
use crate::timed::strolls::{Stroll, Strolls};
use crate::timed::tick::Tick;
use tickpath_model::grid::lcm;
use tickpath_model::plan::Limit;
use tickpath_model::world::Pose;

/// An act that is put off this many times goes back into the queue, so that it cannot hold the search up for ever.
const MOST_TRIES: usize = 16;

/// Whether some acts can follow one another from a tick, out of a pose that is safe until another.
fn can_begin(schedule: &mut impl Schedule, run: &[Transition], tick: Tick, until: Tick) -> bool {
    run.first().is_none_or(|first| first.transit.leaves_in_time(tick, until))
        && schedule.postponed_run(run.iter().map(|step| &step.transit), tick) == tick
}

impl<S: Schedule> IntervalSearch<'_, S> {
    /// Offers one of the starts, after any moves that are forced there.
    pub(super) fn begin(&mut self, place: usize) -> Result<(), Limit> {
        let SafeStart { pose, tick } = self.starts[place];
        let start = self.actions.start(pose);
        let Some(end) = self.actions.play(start, None, &mut self.run)? else { return Ok(()) };
        let until = self.schedule.safe_until(pose, tick);
        if can_begin(self.schedule, &self.run, tick, until) {
            let stay = self.stay(end.pose, end.stage, tick + duration(&self.run));
            self.offer(&stay, Node::start(stay.tick, place), None);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn expand(&mut self, parent: NodeId, stay: &Stay) -> Result<(), Limit> {
        if !self.follows(stay.stage) {
            self.first_skipped = self.first_skipped.min(self.key);
            return Ok(());
        }
        if self.strolls.is_some() && self.stroll_on(parent, stay)? {
            return Ok(());
        }
        if stay.is_anchored {
            self.copy_past_the_lull(parent, stay);
        }
        self.actions.add_other_acts(stay.pose, stay.stage, &mut self.acts);
        for place in 0..self.acts.len() {
            self.try_act(parent, stay, self.acts[place], stay.tick)?;
        }
        self.acts.clear();
        let was_flooded =
            self.walks.is_some() || (self.is_from_rim && matches!(self.nodes[parent].came, CameBy::Start));
        let moves = self.gait.leaving[stay.pose.facing].clone();
        let may_cut_a_window = self.is_run_at_risk && (stay.until < Tick::NEVER || self.job.space.doors.is_some());
        for motion in self.in_turn(moves) {
            let Some(transit) = Transit::new(self.actions.board, stay.pose, motion) else { continue };
            let needs_a_pause = stay.halted.is_some() && stay.halted == self.gait.moves[motion].way;
            let soonest = stay.tick + u64::from(needs_a_pause);
            if !self.actions.is_quiet(stay.pose, motion, stay.stage) {
                self.try_act(parent, stay, transit.act, soonest)?;
            } else if may_cut_a_window || !self.schedule.is_calm_move(&transit) {
                let to =
                    Situation { pose: transit.to, stage: self.actions.on_arrival(stay.stage, transit.to), due: None };
                self.try_run(parent, stay, &[Transition { transit, to }], soonest);
            } else if !was_flooded {
                self.make_calm_move(parent, stay, &transit, soonest);
            }
        }
        self.walk_on(parent, stay)
    }

    /// With a seed, the moves go round from any of them and in either direction, so that ties fall by chance.
    #[inline(always)]
    fn in_turn(&mut self, moves: Range<usize>) -> impl Iterator<Item = usize> + use<S> {
        let Range { start, end } = moves;
        let middle = self.frontier.random.as_mut().and_then(|random| random.choice(moves)).unwrap_or(start);
        let is_reversed = self.frontier.random.as_mut().is_some_and(Rng::bool);
        (middle..end)
            .chain(start..middle)
            .map(move |motion| if is_reversed { start + end - 1 - motion } else { motion })
    }

    fn copy_past_the_lull(&mut self, parent: NodeId, stay: &Stay) {
        let Phase::Lull(lull) = self.rhythm(stay).phase else { return };
        for delay in lull.delays(stay.tick) {
            let copy = Stay { tick: stay.tick + delay, until: stay.until + delay, is_anchored: false, ..*stay };
            self.offer(&copy, Node { tick: copy.tick, parent, came: CameBy::Delay }, None);
        }
    }

    /// The usual case: nothing but doors can put the move off, and its new pose has one safe interval.
    #[inline(always)]
    fn make_calm_move(&mut self, parent: NodeId, stay: &Stay, transit: &Transit, soonest: Tick) {
        let begins = transit.after_doors(soonest);
        if transit.leaves_in_time(begins, stay.until) {
            let tick = begins + transit.ticks;
            let stage = self.actions.on_arrival(stay.stage, transit.to);
            self.offer_calm(transit.to, stage, Node { tick, parent, came: CameBy::Act(transit.act) });
        }
    }

    #[inline(always)]
    fn walk_on(&mut self, parent: NodeId, stay: &Stay) -> Result<(), Limit> {
        let Some(walks) = &mut self.walks else { return Ok(()) };
        for (place, walk) in (0..).zip(&*walks.from(stay.pose)?) {
            let there = Situation { pose: walk.to, stage: self.actions.on_arrival(stay.stage, walk.to), due: None };
            if let Some(end) = self.actions.play(there, walk.then.map(Act::Move), &mut self.run)? {
                let tick = stay.tick + walk.ticks + duration(&self.run);
                self.offer_calm(end.pose, end.stage, Node { tick, parent, came: CameBy::Walk(place) });
            }
        }
        Ok(())
    }

    /// It says no if there are no strolls from this pose.
    fn stroll_on(&mut self, parent: NodeId, stay: &Stay) -> Result<bool, Limit> {
        self.stands.clear();
        let add_all = |own: &mut Box<dyn Strolls + '_>| {
            own.add_all(stay.pose, stay.stage, stay.tick, &self.actions.stages, &mut self.stands)
        };
        if !self.strolls.as_mut().is_some_and(add_all) {
            return Ok(false);
        }
        for place in 0..self.stands.len() {
            let Stroll { stand, way, tick } = self.stands[place];
            let (at, motion) = self.strolls.as_ref().expect("they are there").step_of(stand, way);
            let there = Situation { pose: Pose { at, ..stay.pose }, ..stay.situation() };
            if let Some(end) = self.actions.play(there, Some(Act::Move(motion)), &mut self.run)? {
                let node = Node { tick: tick + duration(&self.run), parent, came: CameBy::Stroll(way, stand) };
                self.offer_calm(end.pose, end.stage, node);
            }
        }
        Ok(true)
    }

    pub(super) fn try_act(&mut self, parent: NodeId, stay: &Stay, act: Act, begins: Tick) -> Result<(), Limit> {
        let Some(end) = self.actions.play(stay.situation(), Some(act), &mut self.run)? else { return Ok(()) };
        let begins = match act {
            Act::Collect(item) => begins.max(Tick(self.job.request.tick) + self.job.ticks_to_release(item.into())),
            _ => begins,
        };
        let at_once = Node { tick: begins + duration(&self.run), parent, came: CameBy::Act(act) };
        if self.schedule.is_idle() {
            self.offer_calm(end.pose, end.stage, at_once);
        } else if !self.actions.is_restless() {
            let run = std::mem::take(&mut self.run);
            self.try_run(parent, stay, &run, begins);
            self.run = run;
        } else if can_begin(self.schedule, &self.run, begins, stay.until) {
            let after = self.stay(end.pose, end.stage, at_once.tick);
            self.offer(&after, at_once, None);
        }
        Ok(())
    }

    /// Makes an act at its first chance from `begins` on, and queues it again for the next safe interval at its end.
    #[inline(always)]
    fn try_run(&mut self, parent: NodeId, stay: &Stay, run: &[Transition], mut begins: Tick) {
        let (first, last) = (&run[0].transit, &run[run.len() - 1]);
        let (Situation { pose, stage, .. }, ticks) = (last.to, duration(run));
        // Most acts of a search with a tight ceiling end here, before the schedule is asked.
        let Some(left) = self.estimate(pose, stage, begins + ticks) else { return };
        let (soonest, mut tries_left) = (begins, MOST_TRIES);
        let is_rolling = self.gait.is_rolling(stay.pose.facing);
        let safe_until = if is_rolling { self.stay(stay.pose, stay.stage, stay.tick).until } else { stay.until };
        loop {
            if begins > stay.tick && begins <= stay.until {
                begins = self.next_useful(stay, run, begins);
            }
            let is_in_time = first.leaves_in_time(begins, safe_until) && begins <= stay.until;
            if !is_in_time || self.ticks_at(begins + ticks) + left >= self.pass.ceiling {
                return;
            }
            if tries_left == 0 {
                break;
            }
            let later = self.schedule.postponed_run(run.iter().map(|step| &step.transit), begins);
            if later > begins {
                begins = later;
                tries_left -= 1;
                continue;
            }
            let node = Node { tick: begins + ticks, parent, came: CameBy::Act(first.act) };
            let mut after = Stay { halted: self.halted_at(&node), ..self.stay(pose, stage, node.tick) };
            let mut next_chance = Transit::next_chance(after.until) - (ticks - last.transit.ticks);
            if self.gait.is_rolling(pose.facing) {
                let last_begins = self.last_begins(first, begins, safe_until, after.until).min(stay.until);
                (after.until, next_chance) = (Tick::NEVER.min(last_begins + ticks), last_begins + 1);
            }
            // An estimate may know that a later arrival is hopeless.
            self.follow(stay, begins, after, node, (begins == soonest).then_some(left));
            if after.until >= Tick::NEVER {
                return;
            }
            begins = next_chance;
            // Among other agents, intervals are too brief to be worth a turn in the queue each, unless they repeat.
            let goes_on = self.pass.seed.is_some() && self.schedule.period(pose).is_none();
            tries_left = if goes_on { tries_left - 1 } else { 0 };
        }
        let again = QueuedNode::new(parent, stay).retrying(first.act, begins);
        self.frontier.push(self.ticks_at(begins + ticks), left, again);
    }

    /// The last tick until which a move can still begin, given one at which it can, and until when its poses are safe.
    fn last_begins(&mut self, transit: &Transit, begins: Tick, old_until: Tick, new_until: Tick) -> Tick {
        let by_cells = new_until.min(old_until + 1).min(self.schedule.sweep_safe_until(transit, begins));
        by_cells.less(transit.ticks).min(transit.last_by_doors(begins))
    }

    /// The first tick at which one act can begin, whatever it forces next.
    pub fn first_chance(&mut self, stay: &Stay, step: Transition) -> Result<Option<Tick>, Limit> {
        let mut begins = stay.tick;
        while step.transit.leaves_in_time(begins, stay.until) && begins <= Tick::LAST {
            let later = self.schedule.postponed(&step.transit, begins);
            if later == begins {
                return Ok(Some(begins));
            }
            if self.actions.is_restless() {
                break;
            }
            self.job.budget.check_time()?;
            begins = self.next_useful(stay, &[step], later);
        }
        Ok(None)
    }

    /// Only on a haven can the body wait so long that its tries begin to repeat.
    fn next_useful(&mut self, stay: &Stay, run: &[Transition], begins: Tick) -> Tick {
        if begins >= Tick::NEVER || self.schedule.period(stay.pose).is_some() {
            return begins;
        }
        let period = match self.is_run_at_risk {
            // What the run will meet further on matters too.
            true => self.schedule.whole_period(),
            false => run.iter().map(|step| self.schedule.period_of_move(&step.transit)).reduce(lcm).unwrap_or(1),
        };
        self.schedule.repeats().next_useful(begins, stay.tick + u64::from(stay.halted.is_some()), period)
    }

    /// Offers the stay that follows from an act that begins at `begins`.
    #[inline(always)]
    fn follow(&mut self, before: &Stay, begins: Tick, mut after: Stay, node: Node, left: Option<u64>) {
        if let Phase::Lull(lull) = self.rhythm(&after).phase {
            let can_be_delayed = before.is_anchored || self.schedule.period(before.pose).is_none();
            after.is_anchored = can_be_delayed && begins >= lull.begins;
        }
        self.offer(&after, node, left);
    }
}
