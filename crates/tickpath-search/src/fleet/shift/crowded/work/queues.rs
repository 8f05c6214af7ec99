//! Shares the drops out among the cells of a place, so that not all robots make for the nearest, and keeps
//! the queues short.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tasks::Task;
use crate::budget::Limit;
use crate::fleet::shift::crowded::flood::FAR;
use crate::fleet::shift::crowded::floor::{Floor, Pose, TICK};
use crate::fleet::shift::crowded::guides::Guides;
use crate::fleet::shift::crowded::tuning::QueueTuning;
use tickpath_model::world::{Call, Spot};

/// How many robots are bound for each station.
#[derive(Default)]
pub struct Queues(FxHashMap<Arc<Spot>, u64>);

impl Queues {
    /// Narrows a task's last call down to the station at which a robot would be done first.
    pub fn join(
        &mut self,
        task: &mut Task,
        pose: Pose,
        guides: &mut Guides<'_>,
        floor: &Floor<'_>,
        tuning: &QueueTuning,
    ) -> Result<(), Limit> {
        let [_, .., call] = &task.released.job.calls[..] else { return Ok(()) };
        if !(2..=tuning.most_stations).contains(&call.spot.at.len()) {
            return Ok(());
        }
        let (mut least, last) = (u64::MAX, task.stops.len() - 1);
        for cell in call.spot.at.cells() {
            let station = Arc::new(Spot { at: cell.into(), ..call.spot.with_no_cells() });
            let guide = guides.to(&station, floor)?;
            let queue = self.0.get(&station).copied().unwrap_or(0) * (call.ticks + tuning.ticks_to_change_places);
            let cost = u64::from(guide.at(pose)) + queue * u64::from(TICK);
            if guide.at(pose) < FAR && cost < least {
                (least, task.stops[last].guide, task.station) = (cost, guide, Some(station));
            }
        }
        task.station.iter().for_each(|station| *self.0.entry(station.clone()).or_default() += 1);
        Ok(())
    }

    pub fn leave(&mut self, task: &Task) {
        if let Some(count) = task.station.as_ref().and_then(|station| self.0.get_mut(station)) {
            *count -= 1;
        }
    }
}

/// Takes out the open tasks that must wait, since those in hand and the older ones will keep their last stops busy.
pub fn held_back<'a>(open: &mut Vec<Task>, in_hand: impl Iterator<Item = &'a Task>, tuning: &QueueTuning) -> Vec<Task> {
    // The share of all that a place can take, which the tasks so far make up.
    let mut shares: FxHashMap<Arc<Spot>, f32> = FxHashMap::default();
    let mut is_one_too_many = |task: &Task| {
        let Some(Call { spot, ticks }) = task.released.job.calls.last() else { return false };
        // The way to a job is taken to be as long as the job.
        let trip = 2 * u64::from(task.cost_after(0) / TICK) + task.stops[0].ticks;
        let robots = spot.at.len() * (trip / (ticks + tuning.ticks_to_change_places) + tuning.robots_in_a_queue);
        let share = shares.entry(spot.clone()).or_default();
        std::mem::replace(share, *share + 1.0 / robots as f32) >= 1.0
    };
    in_hand.for_each(|task| _ = is_one_too_many(task));
    open.sort_by_key(|task| task.number);
    open.extract_if(.., |task| is_one_too_many(task)).collect()
}
