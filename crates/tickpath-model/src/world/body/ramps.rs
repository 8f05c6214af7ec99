//! How much longer a body's moves last as it starts and stops: `body.ramp`, or `body.accel`.

use super::facing::HEADINGS;
use super::motion::{Motion, Way};
use crate::error::{AtKey, Result, error};
use crate::grid::Direction;
use crate::level::quantity::{Exact, Kind, Quantity, approximately, rounded_up, whole_number};
use crate::level::{Amount, Body, Diagonal, Ticks, caps};
use crate::world::ground::scale::{Rounding, Ruler};
use crate::world::ground::tick::whole_ticks;

pub(crate) enum Ramps {
    /// The same for every way of driving. It may be 0.
    Alike(u64),
    BySpeed(Speeds),
}

/// The ramp at each speed that the body states, or 0 where it states none.
pub(crate) struct Speeds {
    forward: u64,
    backward: u64,
    sideways: u64,
    diagonal: u64,
    /// That of a move of a cell in a tick. It is not yet rounded.
    at_unit_speed: f64,
}

impl Ramps {
    /// The table is as the user wrote it.
    pub fn new(body: &Body, ruler: &Ruler) -> Result<Self> {
        let (ramps, key) = match (&body.ramp, &body.accel) {
            (None, None) => return Ok(Self::Alike(0)),
            (Some(ramp), None) => {
                let ticks = ruler.time_within(ramp, Rounding::Near, caps::DWELL, format_args!("body.ramp"))?;
                (Self::Alike(ticks), "body.ramp")
            }
            (None, Some(accel)) => (Self::BySpeed(Speeds::new(body, accel, ruler).at_key("body.accel")?), "body.accel"),
            (Some(_), Some(_)) => {
                let error = error!("the body has both a `ramp` and an `accel`").at_key("body.accel");
                return Err(error.with_help("`accel` sets the ramps, so keep one of them"));
            }
        };
        if ramps.are_any() && body.stride.is_some_and(|cells| cells > 1) {
            return Err(error!("a body with ramps takes no `stride`").at_key(key));
        }
        Ok(ramps)
    }

    pub fn are_any(&self) -> bool {
        !matches!(self, Self::Alike(0))
    }

    /// That of one move. `has_front` says that its facing is one of the four compass points.
    pub fn of(&self, motion: &Motion, has_front: bool) -> Result<u64> {
        let ticks = match (self, motion.way) {
            (_, None) => 0,
            (&Self::Alike(ticks), _) => ticks,
            (Self::BySpeed(speeds), Some(Way::Forward)) => speeds.forward,
            (Self::BySpeed(speeds), Some(Way::Backward)) => speeds.backward,
            (Self::BySpeed(speeds), Some(Way::Left | Way::Right)) => speeds.sideways,
            (Self::BySpeed(speeds), Some(Way::Along(..))) => speeds.along_the_map(motion, has_front),
        };
        caps::range(ticks, caps::DWELL, "body.accel")
    }
}

impl Speeds {
    fn new(body: &Body, accel: &str, ruler: &Ruler) -> Result<Self> {
        let accel = Quantity::positive(accel, &[Kind::Acceleration])?.value;
        // To reach a speed takes that over the acceleration, and loses half of that time.
        let ramp_at = |speed: Exact| ruler.in_ticks(speed / (&accel * whole_number(2)));
        let at_unit_speed = ramp_at(ruler.speed_of(&whole_number(1))?);
        let stated = |ticks: Option<&Ticks>, key: &str| -> Result<u64> {
            let Some(amount @ Amount::Text(text)) = ticks.and_then(|ticks| ticks.0.as_ref()) else { return Ok(0) };
            let ramp = rounded_up(&(&at_unit_speed / ruler.pace(amount, key)?));
            ruler.note("body.accel", format_args!("the ramp at {text}"), format_args!("{} ticks", caps::grouped(ramp)));
            Ok(ramp)
        };
        let step = body.step.as_ref();
        let diagonal = match &body.diagonal {
            Some(Diagonal::Own(ticks)) => Some(ticks),
            Some(Diagonal::AsStep) => step,
            None => None,
        };
        Ok(Self {
            forward: stated(body.forward.as_ref().or(step), "body.forward")?,
            backward: stated(body.backward.as_ref().or(step), "body.backward")?,
            sideways: stated(body.sideways.as_ref().or(step), "body.sideways")?,
            diagonal: stated(diagonal, "body.diagonal")?,
            at_unit_speed: approximately(&at_unit_speed),
        })
    }

    /// A move of the user's own, or one that is given as a time, may be faster than any speed that is stated.
    fn along_the_map(&self, motion: &Motion, has_front: bool) -> u64 {
        let cells = f64::from(motion.by.x).hypot(motion.by.y.into());
        let by_own_speed = whole_ticks(self.at_unit_speed * cells / motion.ticks as f64).max(1.0) as u64;
        let by_stated_speed = match Direction::of(motion.by) {
            _ if !has_front => 0,
            Some(way) if way == HEADINGS[motion.from] => self.forward,
            Some(way) if way.offset() == -HEADINGS[motion.from].offset() => self.backward,
            Some(_) => self.sideways,
            None => self.diagonal,
        };
        by_own_speed.max(by_stated_speed)
    }
}
