//! Counts the fastest plans, as different sequences of poses, ticks and shifts.
//!
//! Two acts can end in the same pose at the same tick, and leave the level in different states. So the count is kept for
//! each set of situations that some one sequence can lead to, a tick at a time.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::fastest::{FastestSteps, NextStep};
use crate::budget::{Allowance, bytes_of_map};
use crate::request::Job;
use crate::timed::{Actions, Guide, Schedule, Situation, Tick};
use tickpath_model::plan::{Analysis, Limit};

const MOST_PLANS: u64 = Analysis::MOST_PLANS;

/// For each set of situations, in order, the sequences that lead to it.
type Sequences = FxHashMap<Vec<Situation>, u64>;

/// All that tells one step from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seen {
    ends: Tick,
    pose: ([i32; 2], usize),
    /// The place of the piece that it shifts, and how far that goes.
    shift: Option<(u32, [i32; 2])>,
}

/// `ticks` is the level's answer. The job's gait merges no facings that the body can turn between.
pub(crate) fn count_plans(
    job: Job<'_>,
    schedule: &mut impl Schedule,
    guide: &mut dyn Guide,
    ticks: u64,
) -> Result<u64, Limit> {
    let mut steps = FastestSteps::new(job, schedule, guide, ticks)?;
    let mut layers: BTreeMap<Tick, Sequences> = BTreeMap::new();
    layers.entry(Tick(job.request.tick)).or_default().insert(vec![steps.actions.start(job.request.start)], 1);
    let mut allowance = Allowance::new(job.budget);
    let mut total = 0;
    while let Some((tick, layer)) = layers.pop_first() {
        // A step that takes no time adds to this list, and not to a layer.
        let mut now: Vec<(Vec<Situation>, u64)> = layer.into_iter().collect();
        while let Some((situations, count)) = now.pop() {
            allowance.step(|| steps.bytes() + 2 * layers.values().map(bytes_of_map).sum::<usize>())?;
            if situations.iter().any(|&own| steps.may_end(own, tick)) {
                total = MOST_PLANS.min(total + count);
            }
            for (ends, next) in successors(&mut steps, &situations, tick)? {
                if ends == tick {
                    now.push((next, count));
                } else {
                    let known = layers.entry(ends).or_default().entry(next).or_default();
                    *known = MOST_PLANS.min(*known + count);
                }
            }
        }
    }
    Ok(total)
}

/// The situations that one more step leads to, with its tick, in a set for each step that can be told apart.
fn successors(
    steps: &mut FastestSteps<'_, impl Schedule>,
    situations: &[Situation],
    tick: Tick,
) -> Result<Vec<(Tick, Vec<Situation>)>, Limit> {
    let mut next = Vec::new();
    for &now in situations {
        steps.each(now, tick, |actions: &Actions<'_>, NextStep { ends, to, transition }| {
            let shift = transition.and_then(|own| own.transit.act.as_shift());
            let shift = shift.map(|(slot, by)| (actions.stages.setting(now.stage).pieces()[slot], by.into()));
            next.push((Seen { ends, pose: (to.pose.at.into(), to.pose.facing), shift }, to));
        })?;
    }
    next.sort_unstable_by_key(|&(seen, own)| (seen, own.stage, own.due));
    next.dedup();
    let alike = next.chunk_by(|one, other| one.0 == other.0);
    Ok(alike.map(|group| (group[0].0.ends, group.iter().map(|&(_, own)| own).collect())).collect())
}
