//! How much each robot's losses count. One that gets nowhere counts for more and more, until it has its way.

use super::window::Window;
use crate::fleet::shift::crowded::flood::FAR;
use crate::fleet::shift::crowded::tuning::UrgencyTuning;

const USUAL_WEIGHT: f32 = 16.0;
/// Two robots that are stuck on each other grow urgent at one of so many speeds, which change every so many ticks.
const SPEEDS: u64 = 3;
const TICKS_AT_ONE_SPEED: u64 = 32;
/// How quickly the mean progress forgets.
const TICKS_REMEMBERED: f32 = 50.0;

#[derive(Clone, Copy)]
pub struct Urgency {
    pub weight: u32,
    /// The slack that its chains get, beyond the usual.
    pub heat: f32,
    /// The least cost that it has had ahead of it, since it got its aim.
    nearest: u32,
    /// It rises with each tick that brings it no nearer, and falls twice as fast with any other.
    stuck: u32,
    /// The cost of its job after the next stop.
    rest: u32,
}

pub struct Urgencies {
    pub all: Vec<Urgency>,
    /// The cost that a robot gets through in a tick, of late.
    pub pace: f32,
}

impl Urgencies {
    pub fn new(robots: usize, pace: f32) -> Self {
        let calm = Urgency { weight: USUAL_WEIGHT as u32, heat: 0.0, nearest: FAR, stuck: 0, rest: 0 };
        Self { all: vec![calm; robots], pace }
    }

    pub fn note_new_aim(&mut self, robot: usize, rest: u32) {
        self.all[robot] = Urgency { nearest: FAR, rest, ..self.all[robot] };
    }

    /// Returns whether any robot has got nearer than it ever was. A robot that cannot finish within `range` gives way.
    pub fn update(&mut self, window: &Window<'_>, now: u64, range: f32, tuning: &UrgencyTuning) -> bool {
        let (mut gained, mut stuck, mut all_ahead) = (0, 0, 0);
        for (robot, own) in self.all.iter_mut().enumerate() {
            let ahead = Some(window.present(robot).ahead).filter(|&ahead| ahead < FAR).unwrap_or(0);
            let gain = if own.nearest == FAR { 0 } else { own.nearest.saturating_sub(ahead) };
            own.stuck = match ahead {
                0 => 0,
                _ if gain > 0 => own.stuck.saturating_sub(2),
                _ => own.stuck.saturating_add(1),
            };
            own.nearest = own.nearest.min(ahead);
            gained += u64::from(gain);
            stuck += u64::from(own.stuck);
            all_ahead += u64::from(ahead);
        }
        let [gain, stuck, mean_ahead] = [gained, stuck, all_ahead].map(|sum| sum as f32 / self.all.len() as f32);
        self.pace += (gain - self.pace) / TICKS_REMEMBERED;

        // Where all are stuck, to favour the stuck is only noise. It is better then to favour those that are nearly there.
        let patience = tuning.patience + (tuning.patience_for_mean_delay * stuck).min(tuning.most_patience);
        let favour = tuning.favour_for_the_near * (stuck / tuning.delay_of_a_crush).min(1.0);
        for (robot, own) in self.all.iter_mut().enumerate() {
            let ahead = window.present(robot).ahead as f32;
            let overdue = (own.stuck as f32 - patience).clamp(0.0, tuning.most_overdue);
            let speed = 1 + (robot as u64 + now / TICKS_AT_ONE_SPEED) % SPEEDS;
            let nearness = (1.0 - ahead / (mean_ahead + 1.0)).max(0.0);
            let is_too_late = ahead + own.rest as f32 > range;
            let share = if is_too_late { tuning.weight_of_the_late } else { 1.0 + favour * nearness };
            own.weight = (USUAL_WEIGHT * share + overdue * speed as f32) as u32;
            own.heat = overdue * tuning.heat_for_a_tick_overdue;
        }
        gained > 0
    }
}
