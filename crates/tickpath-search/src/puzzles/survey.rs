//! Plays every act in every situation, for where the body and the crates can get to at all.

use rustc_hash::FxHashSet;

use crate::budget::{Allowance, Budget, Limit, bytes_of};
use crate::request::Job;
use crate::space::{Distances, Seed, Slot, UNREACHED};
use crate::timed::{Actions, Setting, Situation, cell_of};
use tickpath_model::grid::{BitGrid, Cell};
use tickpath_model::world::{ItemSet, Pose};

/// What some play or other can bring about, the clock aside.
pub(crate) struct Survey {
    /// The cells that the body covers, even in passing.
    pub covered: BitGrid,
    /// Whether it ever covers the goal, and whether it is ever free there.
    pub passes_goal: bool,
    pub stops_at_goal: bool,
    /// Whether the floor ever lets it go.
    pub is_ever_free: bool,
    pub items: ItemSet,
    pub crate_cells: FxHashSet<Cell>,
    /// The number of a piece that is never on its goal.
    pub stray_piece: Option<usize>,
    /// If not, there were too many states. It then has all that walls and the floor could allow.
    pub is_exact: bool,
}

/// The job has no clock. The play is given up after so many checks of the limits.
pub(crate) fn survey(job: Job<'_>, checks: u64) -> Result<Survey, Limit> {
    let Job { space, request, budget } = job;
    let mut actions = Actions::new(job)?;
    let mut seen = FxHashSet::default();
    let is_exact = play_all(&mut actions, request.start, &mut seen, &budget.aside_for(checks)).is_ok();
    budget.check()?;
    let mut items = actions.stages.held.values().iter().fold(ItemSet::EMPTY, |all, &held| all | held);
    let mut poses: Vec<(Pose, bool)> = seen.iter().map(|own| (own.pose, own.due.is_none())).collect();
    if !is_exact {
        poses = within_reach(job)?.into_iter().map(|pose| (pose, true)).collect();
        poses.iter().for_each(|&(pose, _)| items |= request.errands.at(pose));
    }
    let mut covered = BitGrid::new(space.terrain.floor().width(), space.terrain.floor().height());
    for (pose, _) in &poses {
        space.gait.facings[pose.facing].shape.runs().iter().for_each(|run| covered.set_run(run.shifted(pose.at), true));
    }
    let is_never_home = |slot: &&Slot| {
        let mut spots = actions.stages.settings().flat_map(|setting| &setting.pieces()[slot.alike.clone()]);
        !spots.any(|&spot| slot.kind.is_home(cell_of(spot)))
    };
    Ok(Survey {
        covered,
        passes_goal: poses.iter().any(|&(pose, _)| request.goal.contains(pose)),
        stops_at_goal: poses.iter().any(|&(pose, is_free)| is_free && request.goal.contains(pose)),
        is_ever_free: poses.iter().any(|&(_, is_free)| is_free),
        items,
        crate_cells: actions.stages.settings().flat_map(Setting::crates).collect(),
        stray_piece: job.parts().and_then(|parts| parts.slots.iter().find(is_never_home)).map(|slot| slot.piece),
        is_exact,
    })
}

fn play_all(
    actions: &mut Actions<'_>,
    start: Pose,
    seen: &mut FxHashSet<Situation>,
    budget: &Budget<'_>,
) -> Result<(), Limit> {
    let mut open = vec![actions.start(start)];
    seen.insert(open[0]);
    let mut allowance = Allowance::new(budget);
    while let Some(now) = open.pop() {
        allowance.step(|| actions.bytes() + bytes_of(&open) + 2 * seen.capacity() * size_of::<Situation>())?;
        for act in actions.acts(now) {
            open.extend(actions.step(now, act).map(|step| step.to).filter(|&next| seen.insert(next)));
        }
    }
    Ok(())
}

/// The poses that the body could get to if nothing but walls stood in its way.
pub(crate) fn within_reach(job: Job<'_>) -> Result<Vec<Pose>, Limit> {
    let graph = job.space.open_board(job.budget)?.graph(job.budget)?;
    let start = [Seed::at(graph.id(job.request.start))].into_iter();
    let ticks = Distances::everywhere(&graph.forward(), start, job.budget)?;
    Ok((0..).zip(ticks).filter(|&(_, ticks)| ticks != UNREACHED).map(|(id, _)| graph.pose(id)).collect())
}
