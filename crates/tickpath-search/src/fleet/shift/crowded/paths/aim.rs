//! Where a robot is going next, and what each move or wait loses against the cheapest way there.

use std::rc::Rc;

use crate::fleet::shift::crowded::floor::{Link, Pose, TICK};
use crate::fleet::shift::crowded::guides::Guide;

/// A window seldom reaches further.
const MOST_STOPS: usize = 3;
pub const MOST_LOSS: u32 = 511;
/// To arrive facing the wrong way must not look worse than never to arrive.
const MOST_LOSS_ON_ARRIVAL: u32 = 6 * TICK;

#[derive(Clone)]
pub struct Stop {
    pub guide: Rc<Guide>,
    /// How long the robot must stand there. With 0, it is enough to end a tick there.
    pub ticks: u64,
    /// The least cost from the stop before.
    pub leg: u32,
}

/// How far a robot has come with its aim.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stage {
    pub stop: u8,
    /// The ticks for which it has stood at that stop. Once it has begun, it may not move.
    pub worked: u8,
}

/// How a robot stands after a tick.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub pose: Pose,
    /// The cost from there to its next stop.
    pub ahead: u32,
    pub loss: u16,
    pub stage: Stage,
}

/// A robot with no stop left loses nothing, whatever it does.
#[derive(Default)]
pub struct Aim([Option<Stop>; MOST_STOPS]);

impl Aim {
    pub fn new(mut stops: impl Iterator<Item = Stop>) -> Self {
        Self(std::array::from_fn(|_| stops.next()))
    }

    #[inline(always)]
    fn stop(&self, number: u8) -> Option<&Stop> {
        self.0.get(usize::from(number))?.as_ref()
    }

    pub fn start(&self, pose: Pose, is_at_work: bool) -> Step {
        let ahead = self.stop(0).map_or(0, |stop| stop.guide.at(pose));
        Step { pose, ahead, loss: 0, stage: Stage { stop: 0, worked: is_at_work.into() } }
    }

    #[inline(always)]
    pub fn after_wait(&self, from: Step, cost: u16) -> Step {
        let Some(stop) = self.stop(from.stage.stop) else { return Step { loss: 0, ..from } };
        let worked = from.stage.worked + 1;
        match from.ahead {
            0 if u64::from(worked) >= stop.ticks => self.past_the_stop(Step { loss: 0, ..from }),
            0 => Step { loss: 0, stage: Stage { worked, ..from.stage }, ..from },
            _ => Step { loss: cost, ..from },
        }
    }

    #[inline(always)]
    pub fn after_move(&self, from: Step, link: Link) -> Step {
        let pose = link.pose();
        let Some(stop) = self.stop(from.stage.stop) else { return Step { pose, loss: 0, ..from } };
        let ahead = stop.guide.at(pose);
        let loss = (link.cost() + ahead).saturating_sub(from.ahead).min(MOST_LOSS) as u16;
        let step = Step { pose, ahead, loss, stage: Stage { worked: 0, ..from.stage } };
        match ahead == 0 && stop.ticks == 0 {
            // A robot that is there already has to spend a tick all the same, and may as well turn in it.
            true => self.past_the_stop(Step { loss: if from.ahead == 0 { 0 } else { loss }, ..step }),
            false => step,
        }
    }

    fn past_the_stop(&self, step: Step) -> Step {
        let stage = Stage { stop: step.stage.stop + 1, worked: 0 };
        let Some(next) = self.stop(stage.stop) else { return Step { stage, ..step } };
        let ahead = next.guide.at(step.pose);
        let loss = step.loss + ahead.saturating_sub(next.leg).min(MOST_LOSS_ON_ARRIVAL) as u16;
        Step { ahead, loss, stage, ..step }
    }
}
