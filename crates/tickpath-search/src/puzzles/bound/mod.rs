//! Lower bounds that each know one kind of part. They sharpen a guide, which knows only the floor and the items.

mod crate_bound;
mod demands;
mod flag_bound;
mod ground_bound;
mod lines;
mod piece_bound;
mod toll_tree;

use crate::budget::{Lease, bytes_of};
use crate::request::Job;
use crate::space::{Distances, Marks, Parts, Seed};
use crate::timed::{Guide, Setting, Stage, Stages};
use crate_bound::{CrateBound, CrateLists, Demand, MOST_MATCHED};
use demands::{Doorway, doorways, moats};
pub(crate) use flag_bound::{FlagBound, known_flags};
use ground_bound::{GroundBound, Spread};
use piece_bound::PieceBound;
use tickpath_model::grid::Region;
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose, Rules};

/// To list a rule here is to say that no bound in this folder says too much under it.
const TAKES: Rules =
    Rules::of(&[Rules::GROUND, Rules::TASK, Rules::JOBS, Rules::CLOCK, Rules::MECHANISMS, Rules::RAMPS]);
const _: () = assert!(TAKES.is_all(), "see that each bound holds under the new rule, and list it in TAKES");

/// A bound for a stage that has not been asked about.
const UNKNOWN: u64 = u64::MAX;

pub(crate) struct PartsBound<'a> {
    job: Job<'a>,
    parts: &'a Parts,
    marks: &'a Marks,
    /// The most places that crates are measured to.
    most_demands: usize,
    /// The first is for the targets and the holes, and each other for the doorway that it has.
    crates: Vec<(CrateBound<'a>, Option<Doorway<'a>>)>,
    pieces: PieceBound<'a>,
    /// The ticks of the quickest move and the most cells that one covers anew, if all must crumble.
    crumbling: Option<(u64, u64)>,
    ground: Option<GroundBound<'a>>,
    /// It is dear, so it is added only if a search turns out to be long.
    pub flags: Option<FlagBound<'a>>,
}

impl<'a> PartsBound<'a> {
    /// The tables for crates have at most so many entries each for the targets and holes, and for a doorway.
    pub fn new(job: Job<'a>, parts: &'a Parts, most_entries: u64) -> Result<Self, Limit> {
        let (space, mechanisms) = (job.space, &parts.mechanisms);
        let quickest = space.gait.moves.iter().map(|motion| motion.ticks).min().filter(|_| !space.has_shortcuts());
        let largest = space.gait.facings.iter().map(|facing| facing.shape.len()).max().unwrap_or(1);
        let mut bound = Self {
            job,
            parts,
            marks: parts.marks(job.budget)?,
            most_demands: ((most_entries / space.bounds().area()) as usize).clamp(1, MOST_MATCHED),
            crates: Vec::new(),
            pieces: PieceBound::new(job, parts)?,
            crumbling: quickest
                .filter(|_| mechanisms.holes.must_crumble)
                .map(|ticks| (ticks * space.terrain.least_cost, largest)),
            ground: None,
            flags: None,
        };
        if !mechanisms.targets.is_empty() {
            bound.crates.push((CrateBound::new(job, parts, bound.for_good(Vec::new()))?, None));
        }
        Ok(bound)
    }

    /// The demands that stay met once they are: the targets, and a hole of each moat.
    fn for_good(&self, moats: Vec<Region>) -> Vec<Demand> {
        let of_targets =
            self.parts.mechanisms.targets.cells().map(|cell| Demand { cells: cell.into(), filled: Vec::new() });
        let of_moats = moats.into_iter().map(|cells| {
            let filled = cells.cells().filter_map(|cell| Some(self.marks.on(cell)?.hole?.filled)).collect();
            Demand { cells, filled }
        });
        of_targets.chain(of_moats).take(self.most_demands).collect()
    }

    /// Works back from what must be open to where the crates must go. It tries at most so many doorways, and says
    /// whether it has learnt anything.
    pub fn add_demands(&mut self, most_doorways: usize) -> Result<bool, Limit> {
        let Self { job, parts, marks, .. } = *self;
        let (moats, doorways) = (moats(job, parts, marks, self.most_demands)?, doorways(job, parts, most_doorways)?);
        if moats.is_empty() && doorways.is_empty() {
            return Ok(false);
        }
        let board = job.space.open_board(job.budget)?;
        let graph = board.graph(job.budget)?;
        let ends = job.request.goal.poses().filter(|&pose| board.fits(pose)).map(|pose| Seed::at(graph.id(pose)));
        let to_goal = &Distances::everywhere(&graph.backward(), ends, job.budget)?;
        let bound_for = |demands: Vec<Demand>| CrateBound::new(job, parts, demands)?.with_the_way_on(job, to_goal);
        self.crates.clear();
        self.crates.push((bound_for(self.for_good(moats))?, None));
        for doorway in doorways {
            let plates = doorway.plates.iter().take(self.most_demands);
            let demands = plates.map(|cells| Demand { cells: cells.clone(), filled: Vec::new() }).collect();
            self.crates.push((bound_for(demands)?, Some(doorway)));
        }
        Ok(true)
    }

    /// Adds a look at the whole map for each toll that is paid, and each cell that crumbles.
    pub fn add_ground(&mut self) -> Result<(), Limit> {
        self.ground = Some(GroundBound::new(self.job, self.parts)?);
        Ok(())
    }

    fn ticks_to_crumble(&self, setting: Setting<'_>) -> u64 {
        let Some((ticks, most_at_once)) = self.crumbling else { return 0 };
        let left = self.marks.crumbling.len() as u64 - u64::from(setting.count(&self.marks.crumbling));
        left.div_ceil(most_at_once) * ticks
    }

    /// A guide for one search.
    pub fn with<'b>(&'b self, guide: &'b mut dyn Guide) -> impl Guide {
        let (of_crates, lists, spread) = Default::default();
        WithParts { guide, bound: self, of_crates, lists, spread, lease: self.job.budget.empty_lease() }
    }
}

struct WithParts<'a> {
    guide: &'a mut dyn Guide,
    bound: &'a PartsBound<'a>,
    /// By the stage, and then by the bound for crates.
    of_crates: Vec<u64>,
    lists: CrateLists,
    spread: Spread,
    lease: Lease,
}

impl WithParts<'_> {
    #[inline]
    fn by_crates(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>) -> u64 {
        let bounds = &self.bound.crates;
        let first = stage.0 as usize * bounds.len();
        if first + bounds.len() > self.of_crates.len() {
            self.of_crates.resize(stages.count() * bounds.len(), UNKNOWN);
        }
        let mut ticks = 0;
        for ((bound, doorway), known) in bounds.iter().zip(&mut self.of_crates[first..]) {
            if doorway.as_ref().is_none_or(|own| own.side.has(pose) && own.beyond.is_wanted(stages.held_in(stage))) {
                if *known == UNKNOWN {
                    *known = bound.ticks(stages.setting(stage), &mut self.lists);
                }
                ticks = ticks.max(*known);
            }
        }
        ticks
    }
}

impl Guide for WithParts<'_> {
    fn estimate(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>, ticks: u64) -> u64 {
        let (bound, setting) = (self.bound, stages.setting(stage));
        let by_flags = bound.flags.as_ref().map_or(0, |table| table.ticks(pose, setting.flags()));
        let by_ground =
            bound.ground.as_ref().map_or(0, |own| own.ticks(pose, setting, stages.held_in(stage), &mut self.spread));
        let of_the_body = [by_flags, by_ground, self.by_crates(pose, stage, stages), bound.ticks_to_crumble(setting)];
        let of_the_body = of_the_body.into_iter().fold(self.guide.estimate(pose, stage, stages, ticks), u64::max);
        // The body stands still while a piece goes.
        NEVER.min(of_the_body.min(NEVER) + bound.pieces.ticks(setting))
    }

    fn check_memory(&mut self) -> Result<(), Limit> {
        self.lease.resize(bytes_of(&self.of_crates))?;
        self.guide.check_memory()
    }
}
