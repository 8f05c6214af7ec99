//! The order of the items, where waiting is always safe.
//!
//! The map is reduced to a few sites and the ways between them, and A* runs over a site and the items held.
//!
//! With many items it runs in passes, each of which expands only so many states for each number of items held. A narrow
//! pass finds a good plan at once, so a search that is stopped has one to show. Each wider pass looks only for a faster
//! plan, until one has skipped nothing that could have led to it. That proves the best so far.

mod every_set;
mod legs;
mod locked_order;
mod passages;
mod search;
mod site_bound;
mod sites;
mod stops;
pub(crate) mod tuning;
mod ways;

use super::bound::BoundTuning;
use crate::engine::Engine;
use crate::pose::SearchPoses;
use crate::request::{Attempt, Found, Job, Want};
use legs::Legs;
use passages::Passages;
use search::TourSearch;
use site_bound::SiteBound;
use sites::Sites;
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Rules};
use tuning::TourTuning;
use ways::Ways;

pub(crate) const TAKES: Rules = Rules::of(&[Rules::GROUND, Rules::TASK, Rules::DOORS]);

/// Declines if there are too many items or sites, or if it has no proof by the pass of `most_width`. It then leaves its
/// best plan in `best`, as it does at a limit.
pub(crate) fn run(
    job: Job<'_>,
    search_poses: SearchPoses,
    tuning: &TourTuning,
    bound_tuning: &BoundTuning,
    most_width: usize,
    best: &mut Option<Found>,
) -> Result<Attempt<Option<Found>>, Limit> {
    let Some(errands) = job.request.errands.few() else { return Ok(Attempt::NotForMe) };
    let item_sets = 2_usize.saturating_pow(errands.relevant.len() as u32);
    let most_sites = tuning.most_sites.min(tuning.sites_for_each_set.saturating_mul(item_sets));
    let Some(sites) = Sites::find(job, errands, job.space.open_board(job.budget)?, most_sites) else {
        return Ok(Attempt::NotForMe);
    };
    let legs = Legs::new(job, &sites, search_poses, tuning)?;
    let passages = sites.has_locks().then(|| Passages::new(&sites, &legs));
    let ways = Ways { legs, passages };
    let Some(bound) = SiteBound::new(job, &sites, &ways, bound_tuning)? else { return Ok(Attempt::Done(None)) };

    // With no locks, a table is so tight that narrow passes would gain nothing.
    let is_tight = bound.has_table && ways.passages.is_none();
    let first_width = if is_tight { usize::MAX } else { tuning.first_width };
    let mut search = TourSearch::new(job, &sites, ways, bound);
    let widths = std::iter::successors(Some(first_width), |width| Some(width.saturating_mul(tuning.widening)));
    let mut ceiling = best.as_ref().map_or(NEVER, |best| best.ticks);
    for width in widths.take_while(|&width| is_tight || width <= most_width) {
        let pass = search.pass(width, ceiling)?;
        if let Some(found) = pass.found {
            ceiling = best.insert(found).ticks;
            job.budget.score.note_best(ceiling);
        }
        let is_proved = pass.least_skipped >= ceiling;
        if is_proved || (job.request.want == Want::AnyPlan && best.is_some()) {
            return Ok(Attempt::Done(best.take()));
        }
    }

    let needs_phases = !search.ways.legs.are_fixed();
    if search.ways.passages.is_none()
        && Engine::EverySet.is_chosen(|| needs_phases)
        && let done @ Attempt::Done(_) =
            every_set::run(job, &sites, &mut search.ways.legs, tuning.most_entries, tuning.most_rows)?
    {
        Engine::EverySet.note_run();
        return Ok(done);
    }
    Ok(Attempt::NotForMe)
}
