//! A plan in metres, seconds and radians.

use super::steps::{Plan, Real, Step};
use crate::grid::turn_between;
use crate::world::{Facing, Waypoint, World, tidied};

impl Real {
    /// `None` if the world has neither metres nor seconds.
    pub fn of(world: &World) -> Option<Self> {
        let is_real = world.scale.frame.is_some() || world.scale.seconds(0).is_some();
        is_real.then(|| Self { scale: world.scale.clone(), body: world.body.clone() })
    }
}

impl std::fmt::Debug for Real {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Real").field("frame", &self.scale.frame).finish_non_exhaustive()
    }
}

/// A pose of the body's centre in the world.
#[derive(Clone, Copy)]
pub struct RealPose {
    pub metres: [f64; 2],
    pub yaw: Option<f64>,
}

impl Plan {
    /// The plan with the real units of a world, which one that was read from a file lacks.
    #[doc(hidden)]
    pub fn in_world(self, world: &World) -> Self {
        Self { real: Real::of(world), ..self }
    }

    /// Its [`ticks`](Plan::ticks) in seconds, if the level has `[units]` or any quantity with a time in it. For a fleet,
    /// that is the sum or the makespan, whichever the level asks for.
    pub fn seconds(&self) -> Option<f64> {
        self.in_seconds(self.ticks())
    }

    /// Its [`sum`](Plan::sum) in seconds, likewise.
    pub fn sum_seconds(&self) -> Option<f64> {
        self.in_seconds(self.sum())
    }

    /// Its [`makespan`](Plan::makespan) in seconds, likewise: the time until the last agent is done.
    pub fn makespan_seconds(&self) -> Option<f64> {
        self.in_seconds(self.makespan())
    }

    /// All agents have the same length of tick.
    fn in_seconds(&self, ticks: u64) -> Option<f64> {
        self.agents.iter().chain([self]).find_map(|plan| plan.real.as_ref()?.scale.seconds(ticks))
    }

    /// How far the body's centre travels, on a map that has a scale. For a fleet, it is the sum over the agents.
    pub fn metres(&self) -> Option<f64> {
        /// The sum of many rounded lengths is good to a micrometre.
        const PARTS_OF_A_METRE: f64 = 1e6;
        let metres = if self.agents.is_empty() { self.travelled() } else { self.agents.iter().map(Self::metres).sum() };
        Some((metres? * PARTS_OF_A_METRE).round() / PARTS_OF_A_METRE)
    }

    fn travelled(&self) -> Option<f64> {
        let mut from = self.start()?.center_m()?;
        let mut metres = 0.0;
        for RealPose { metres: to, .. } in self.steps().flat_map(|step| step.real_poses()) {
            metres += (to[0] - from[0]).hypot(to[1] - from[1]);
            from = to;
        }
        Some(metres)
    }
}

impl<'a> Step<'a> {
    /// The clock in seconds when the step ends, if the level has `[units]` or any quantity with a time in it.
    pub fn seconds(&self) -> Option<f64> {
        self.plan.real.as_ref()?.scale.seconds(self.tick())
    }

    /// The body's centre in metres, on a map that has a scale.
    pub fn center_m(&self) -> Option<[f64; 2]> {
        self.in_metres([0.0; 2])
    }

    /// The way that the body faces, in radians anticlockwise from +x, from -π to π. There is none without real units,
    /// or for a facing of your own that is not named after the compass.
    pub fn yaw(&self) -> Option<f64> {
        self.in_world(self.own_facing()?.yaw?)
    }

    fn own_facing(&self) -> Option<&'a Facing> {
        self.plan.real.as_ref()?.body.facings.iter().find(|facing| *facing.name == *self.facing())
    }

    /// The point that is so many cells from the body's centre.
    fn in_metres(&self, [right, down]: [f64; 2]) -> Option<[f64; 2]> {
        let frame = self.plan.real.as_ref()?.scale.frame?;
        let [x, y] = self.own_facing()?.centre_at(self.at());
        Some(frame.to_metres([x + right, y + down]).map(tidied))
    }

    fn in_world(&self, yaw: f64) -> Option<f64> {
        // Turning the other way makes west +π, as is usual.
        Some(tidied(-turn_between(yaw + self.plan.real.as_ref()?.scale.yaw(), 0.0)))
    }

    /// The curve of a vehicle's move.
    fn curve(&self) -> Option<&'a [Waypoint]> {
        let body = &self.plan.real.as_ref()?.body;
        let before = self.previous();
        let mut moves =
            body.moves.iter().filter(|motion| motion.curve.is_some() && before.at() + motion.by == self.at());
        let ends = [before.facing(), self.facing()];
        let is_named = |motion: &&crate::world::Motion| {
            *motion.name == *self.action() && [motion.from, motion.to].map(|facing| &*body.facings[facing].name) == ends
        };
        moves.find(is_named)?.curve.as_deref()
    }

    /// The poses that the step passes through, up to its end.
    #[doc(hidden)]
    pub fn real_poses(&self) -> Vec<RealPose> {
        let before = self.previous();
        let along = self.curve().and_then(<[Waypoint]>::split_last).map_or(&[][..], |(_, earlier)| earlier);
        let on_curve =
            |point: &Waypoint| Some(RealPose { metres: before.in_metres(point.by)?, yaw: self.in_world(point.yaw) });
        let end = self.center_m().map(|metres| RealPose { metres, yaw: self.yaw() });
        along.iter().filter_map(on_curve).chain(end).collect()
    }
}
