//! The walking between the places where something happens.
//!
//! With no crates and no clock, a way over quiet floor takes the same time however the level stands. So a flood times
//! it once, and the search then goes from one switch, token, barrier or item straight to the next.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rim::{bytes_of_a_rim, rim_poses, risky_moves};
use crate::budget::{Limit, bytes_of_map};
use crate::pose::{Leg, SearchPoses};
use crate::request::Job;
use crate::space::{Board, PoseSet};
use tickpath_model::world::{NEVER, Pose, Rules};

/// With no crates to push, their targets are only a goal that cannot be met.
pub(crate) const TAKES: Rules =
    Rules::of(&[Rules::GROUND, Rules::TASK, Rules::FIXTURES, Rules::ALL_CRUMBLED, Rules::CRATE_TARGETS]);

#[derive(Clone, Copy)]
pub(super) struct Walk {
    /// The move onto quiet floor with which it begins, unless it begins there.
    first: Option<u16>,
    pub to: Pose,
    pub ticks: u64,
    /// The move that follows it, which is not quiet. There is none at an item or the goal.
    pub then: Option<u16>,
}

pub(crate) struct Walks<'a> {
    job: Job<'a>,
    quiet: &'a Board,
    search_poses: SearchPoses,
    /// The quiet poses in which a walk can end, and for each what can follow it.
    sites: Vec<Pose>,
    ends: Vec<Vec<Option<u16>>>,
    /// From a quiet pose, the ticks to each site.
    rows: FxHashMap<Pose, Rc<[u64]>>,
    from: FxHashMap<Pose, Rc<[Walk]>>,
}

impl<'a> Walks<'a> {
    /// There are none if they could end in more ways than `most_ends`, which fits in a [`u16`], or there is no room.
    pub fn new(job: Job<'a>, search_poses: SearchPoses, most_ends: usize) -> Result<Option<Self>, Limit> {
        let (board, quiet) = (job.space.open_board(job.budget)?, job.space.quiet_board(job.budget)?);
        let Ok(_lease) = job.budget.lease(bytes_of_a_rim(risky_moves(board, quiet))) else { return Ok(None) };
        let errands = &job.request.errands;
        let mut targets = FxHashSet::default();
        for area in errands.relevant.iter().map(|item| &*errands.items[item].poses).chain([&job.request.goal]) {
            job.budget.check_time()?;
            let is_entered =
                |&pose: &Pose| board.leading_to(pose).any(|before| !area.contains(before) || !quiet.fits(before));
            targets.extend(area.poses().filter(|&pose| quiet.fits(pose)).filter(is_entered));
        }
        let mut sites = rim_poses(board, quiet);
        sites.retain(|site| !targets.contains(site));
        sites.extend(&targets);
        let ends_of = |&site: &Pose| {
            let is_eventful =
                |&motion: &usize| board.after(site, motion).is_some() && quiet.after(site, motion).is_none();
            let moves = board.gait.leaving[site.facing].clone().filter(is_eventful).map(|motion| Some(motion as u16));
            moves.chain(targets.contains(&site).then_some(None)).collect()
        };
        let ends: Vec<Vec<_>> = sites.iter().take(most_ends + 1).map(ends_of).collect();
        let are_few = sites.len().max(ends.iter().map(Vec::len).sum()) <= most_ends;
        let (rows, from) = Default::default();
        Ok(are_few.then_some(Self { job, quiet, search_poses, sites, ends, rows, from }))
    }

    /// About how many floods they can take.
    pub fn site_count(&self) -> usize {
        self.sites.len()
    }

    fn leg<'b>(&self, from: Pose, goal: &'b PoseSet) -> Leg<'b>
    where
        'a: 'b,
    {
        Leg { from, goal, is_whole: false, ..Leg::whole(self.job, self.quiet) }
    }

    fn row(&mut self, from: Pose) -> Result<Rc<[u64]>, Limit> {
        if !self.rows.contains_key(&from) {
            let no_goal = &PoseSet::only(from, &self.quiet.gait);
            let leg = Leg { sites: &self.sites, until: None, records: false, ..self.leg(from, no_goal) };
            self.rows.insert(from, (self.search_poses)(&leg, None)?.ticks.into());
        }
        Ok(self.rows[&from].clone())
    }

    /// The quickest walk from a pose to each end.
    pub(super) fn from(&mut self, source: Pose) -> Result<Rc<[Walk]>, Limit> {
        if let Some(known) = self.from.get(&source) {
            return Ok(known.clone());
        }
        let quiet = self.quiet;
        let mut beginnings = vec![(None, source, 0)];
        if !quiet.fits(source) {
            let onto_quiet =
                |motion| quiet.after(source, motion).map(|to| (Some(motion as u16), to, quiet.duration(motion, to)));
            beginnings = quiet.gait.leaving[source.facing].clone().filter_map(onto_quiet).collect();
        }
        let mut walks = Vec::new();
        for (first, from, ticks) in beginnings {
            let row = self.row(from)?;
            for ((&to, ends), &leg) in self.sites.iter().zip(&self.ends).zip(&*row).filter(|&(_, &leg)| leg < NEVER) {
                walks.extend(ends.iter().map(|&then| Walk { first, to, ticks: ticks + leg, then }));
            }
        }
        // Of the walks that have one outcome, only the quickest is kept.
        let mut outcomes = FxHashSet::default();
        walks.sort_by_cached_key(|walk| walk.ticks + self.outcome(walk).1);
        walks.retain(|walk| outcomes.insert(self.outcome(walk).0));
        Ok(self.from.entry(source).or_insert(walks.into()).clone())
    }

    /// The pose that it leads to and, if that matters, the move by which; and the ticks of that move.
    fn outcome(&self, walk: &Walk) -> ((Pose, Option<u16>), u64) {
        let Some(then) = walk.then else { return ((walk.to, None), 0) };
        let motion = &self.quiet.gait.moves[usize::from(then)];
        let end = Pose { at: walk.to.at + motion.by, facing: motion.to };
        let matters = !motion.swept.is_empty() || self.job.request.rules.contains(Rules::ICE);
        ((end, matters.then_some(then)), self.quiet.duration(then.into(), end))
    }

    /// The moves of a walk, without the one that follows it. Rows keep only ticks, so it is searched again.
    pub(super) fn moves(&self, source: Pose, walk: &Walk) -> Result<Vec<u16>, Limit> {
        let from = walk.first.and_then(|motion| self.quiet.after(source, motion.into())).unwrap_or(source);
        let goal = &PoseSet::only(walk.to, &self.quiet.gait);
        let rest = (self.search_poses)(&Leg { records: true, ..self.leg(from, goal) }, None)?.moves;
        Ok(walk.first.into_iter().chain(rest).collect())
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = self.rows.len() * size_of::<u64>() + self.from.len() * size_of::<Walk>();
        lists * self.sites.len() + bytes_of_map(&self.rows) + bytes_of_map(&self.from)
    }
}
