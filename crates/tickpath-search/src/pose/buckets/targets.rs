//! Spots the targets among the poses of a tick, from whichever side has fewer to look at.

use rustc_hash::FxHashMap;

use crate::pose::leg::{Arrivals, Leg};
use tickpath_model::world::Pose;

pub(super) struct Targets<'a> {
    leg: &'a Leg<'a>,
    site_numbers: FxHashMap<Pose, usize>,
    /// Every pose of every target, with the target's number, if the goal is small.
    listed: Option<Vec<(Pose, usize)>>,
}

impl<'a> Targets<'a> {
    pub fn new(leg: &'a Leg<'a>, most_listed: u64) -> Self {
        let sites = || leg.sites.iter().copied().zip(0..);
        let list = || sites().chain(leg.goal.poses().map(|pose| (pose, leg.goal_target()))).collect();
        Self { leg, site_numbers: sites().collect(), listed: (leg.goal.len() <= most_listed).then(list) }
    }

    /// Notes the targets among the poses that were settled at `ticks`. If they have at most `most_asked` poses, it asks
    /// `is_settled` of those instead. Once the leg has what it asks for, it returns the pose that completed it.
    pub fn look(
        &self,
        poses: impl Iterator<Item = Pose>,
        most_asked: usize,
        is_settled: impl Fn(Pose) -> bool,
        ticks: u64,
        arrivals: &mut Arrivals,
    ) -> Option<Pose> {
        let mut is_last = |target: usize| {
            arrivals.note(target, ticks);
            arrivals.suffice_for(self.leg)
        };
        if let Some(listed) = self.listed.as_ref().filter(|listed| listed.len() <= most_asked) {
            let mut settled = listed.iter().filter(|&&(pose, _)| is_settled(pose));
            return settled.find(|&&(_, target)| is_last(target)).map(|&(pose, _)| pose);
        }
        for pose in poses {
            let site = self.site_numbers.get(&pose).copied();
            let goal = self.leg.goal.contains(pose).then(|| self.leg.goal_target());
            // A pose may be a site and at the goal too, and both must be noted.
            if site.is_some_and(&mut is_last) | goal.is_some_and(&mut is_last) {
                return Some(pose);
            }
        }
        None
    }
}
