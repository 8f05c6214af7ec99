//! When the clock lets a run of steps begin. There is no pause within such a run, so all must fit at once.

use rustc_hash::FxHashMap;

use super::game::{GameAct, Transition};
use super::graph::{Graph, SpotId, SpotLinkId};
use crate::budget::{Allowance, Budget, bytes_of, bytes_of_map};
use crate::space::moves::door_timing::DoorExit;
use crate::timed::clock::closings::{Closings, Times};
use tickpath_model::grid::lcm;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Clock, NEVER};

pub(super) struct RunTiming<'a> {
    graph: &'a Graph<'a>,
    clock: &'a Clock,
    closings: Closings<'a>,
    of_spot: Vec<Option<Times>>,
    of_sweep: FxHashMap<SpotLinkId, Times>,
    /// The tick from which the clock only repeats, and its period.
    pub settles: u64,
    pub period: u64,
    allowance: Allowance<'a>,
}

impl<'a> RunTiming<'a> {
    /// There is none for an empty clock.
    pub fn new(graph: &'a Graph<'a>, clock: &'a Clock, budget: &'a Budget<'a>) -> Result<Option<Self>, Limit> {
        if clock.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self {
            graph,
            clock,
            closings: Closings::new(clock, graph.world.terrain.floor().size(), budget)?,
            of_spot: vec![None; graph.spots.len()],
            of_sweep: FxHashMap::default(),
            settles: clock.settles(),
            period: clock.period(),
            allowance: Allowance::new(budget),
        }))
    }

    /// The last tick until which the body can stay in a spot that is safe at `tick`.
    pub fn safe_until(&mut self, spot: SpotId, tick: u64) -> u64 {
        let times = self.at_spot(spot);
        self.closings.open_until(times, tick)
    }

    /// The first tick from `earliest` to `latest` at which the steps can begin.
    pub fn departure(&mut self, steps: &[Transition], earliest: u64, mut latest: u64) -> Result<Option<u64>, Limit> {
        let mut begins = earliest;
        while begins <= latest && begins < NEVER {
            let (closings, of_spot, of_sweep) = (&self.closings, &self.of_spot, &self.of_sweep);
            self.allowance.step(|| closings.bytes() + bytes_of(of_spot) + bytes_of_map(of_sweep))?;
            let later = self.postponed(steps, begins);
            if later == begins {
                return Ok(Some(begins));
            }
            if begins == earliest {
                // What does not fit in one whole period never will.
                latest = latest.min(earliest.max(self.settles).saturating_add(self.period_of(steps)));
            }
            begins = later;
        }
        Ok(None)
    }

    /// `begins` itself if the steps can begin then, or else a later tick before which they cannot.
    pub fn postponed(&mut self, steps: &[Transition], begins: u64) -> u64 {
        let mut tick = begins;
        for step in steps {
            let later = self.postponed_step(step, tick);
            if later > tick {
                return if later >= NEVER { NEVER } else { begins + (later - tick) };
            }
            tick += step.ticks;
        }
        begins
    }

    /// The old pose must be safe until just before the end, and the new one from just after the beginning.
    fn postponed_step(&mut self, step: &Transition, begins: u64) -> u64 {
        let ends = begins + step.ticks;
        let (old, new, swept) = (self.at_spot(step.from.spot), self.at_spot(step.to.spot), self.at_sweep(step));
        let closed_during = |times, first, last| self.closings.closed_during(times, first, last);
        if let Some(last_closed) = closed_during(new, begins + 1, ends) {
            return last_closed;
        }
        if let Some(last_closed) = closed_during(old, begins, ends - 1).or_else(|| closed_during(swept, begins, ends)) {
            return last_closed + 1;
        }
        let GameAct::Move(link) = step.act else { return begins };
        let motion = self.graph.moves.motion(self.graph.link(link).motion);
        let at = self.graph.spot(step.from.spot).pose.at;
        let may_meet_a_guard = step.ticks == 1 && new != Times::NEVER_CLOSED;
        if may_meet_a_guard && self.closings.meets_a_guard_head_on(motion, at, begins) {
            return begins + 1;
        }
        match DoorExit::new(self.clock.doors.as_ref(), at, motion) {
            DoorExit::Barred => NEVER,
            exit => exit.next(begins),
        }
    }

    fn period_of(&mut self, steps: &[Transition]) -> u64 {
        let mut period = self.clock.door_period();
        for step in steps {
            for times in [self.at_spot(step.from.spot), self.at_spot(step.to.spot), self.at_sweep(step)] {
                period = lcm(period, self.closings.period(times));
            }
        }
        period
    }

    #[inline]
    fn at_spot(&mut self, spot: SpotId) -> Times {
        let pose = self.graph.spot(spot).pose;
        let shape = &self.graph.world.body.facings[pose.facing].shape;
        *self.of_spot[spot as usize].get_or_insert_with(|| self.closings.of(shape, pose.at))
    }

    #[inline]
    fn at_sweep(&mut self, step: &Transition) -> Times {
        let GameAct::Move(link) = step.act else { return Times::NEVER_CLOSED };
        let swept = &self.graph.moves.motion(self.graph.link(link).motion).swept;
        if swept.is_empty() {
            return Times::NEVER_CLOSED;
        }
        let at = self.graph.spot(step.from.spot).pose.at;
        *self.of_sweep.entry(link).or_insert_with(|| self.closings.of(swept, at))
    }
}
