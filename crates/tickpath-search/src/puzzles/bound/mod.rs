//! Lower bounds that each know one kind of part. They sharpen a guide, which knows only the floor and the items.

mod crate_bound;
mod flag_bound;

use crate::request::Job;
use crate::space::Parts;
use crate::timed::{Guide, Stage, Stages};
use crate_bound::CrateBound;
pub(crate) use flag_bound::{FlagBound, known_flags};
use tickpath_model::plan::Limit;
use tickpath_model::world::{NEVER, Pose};

pub(crate) struct PartsBound<'a> {
    crates: CrateBound<'a>,
    /// It is dear, so it is added only if a search turns out to be long.
    pub flags: Option<FlagBound<'a>>,
}

impl<'a> PartsBound<'a> {
    pub fn new(job: Job<'a>, parts: &Parts) -> Result<Self, Limit> {
        Ok(Self { crates: CrateBound::new(job, &parts.mechanisms)?, flags: None })
    }

    /// A guide for one search.
    pub fn with<'b>(&'b self, guide: &'b mut dyn Guide) -> impl Guide {
        WithParts { guide, bound: self, of_crates: Vec::new() }
    }
}

struct WithParts<'a> {
    guide: &'a mut dyn Guide,
    bound: &'a PartsBound<'a>,
    /// By the number of a list of crates.
    of_crates: Vec<u64>,
}

impl Guide for WithParts<'_> {
    fn estimate(&mut self, pose: Pose, stage: Stage, stages: &Stages, ticks: u64) -> u64 {
        for crates in &stages.crates.values()[self.of_crates.len()..] {
            self.of_crates.push(self.bound.crates.ticks(crates).map_or(NEVER, |ticks| ticks.min(NEVER)));
        }
        let setting = stages.setting(stage);
        let by_flags = self.bound.flags.as_ref().map_or(0, |table| table.ticks(pose, setting.flags));
        self.guide.estimate(pose, stage, stages, ticks).max(by_flags).max(self.of_crates[setting.crates as usize])
    }

    fn check_memory(&mut self) -> Result<(), Limit> {
        self.guide.check_memory()
    }
}
