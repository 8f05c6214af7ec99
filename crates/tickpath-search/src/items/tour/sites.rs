//! The poses that a tour is made of: the start, wherever an item can be taken, and both ends of any move over a lock.
//!
//! Nothing that a body holds changes between sites, so a plan is a chain of legs and passages:
//!
//! ```text
//! start ..leg.. key ..leg.. before the lock =passage= on the lock =passage= past it ..leg.. goal
//! ```

use rustc_hash::FxHashMap;

use crate::request::{FewErrands, Job};
use crate::space::{Board, DoorExit, keys_for};
use tickpath_model::world::{FewItems, ItemSet, Pose};

/// The number of a site. The goal counts as one site more, though it may have many poses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Site(u16);

impl Site {
    pub const START: Self = Self(0);
    /// Leaves a number for the goal.
    const MOST: usize = u16::MAX as usize;

    #[inline]
    pub fn new(index: usize) -> Self {
        debug_assert!(index <= Self::MOST, "a site's number fits");
        Self(index as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Each list has an entry for each site, and none for the goal.
pub(super) struct Sites {
    /// The request's own, in the form that the tour uses.
    pub errands: FewErrands,
    pub poses: Vec<Pose>,
    /// The items that can be taken there.
    pub items: Vec<FewItems>,
    /// The moves from there that touch a lock.
    pub passages: Vec<Vec<Passage>>,
}

/// One move that touches a lock.
pub(super) struct Passage {
    pub motion: u16,
    pub to: Site,
    pub ticks: u64,
    pub exit: DoorExit,
    /// For each lock that it touches, the items that open it.
    pub keys: Vec<FewItems>,
}

impl Sites {
    /// Returns `None` if there are more than `most`. On `board`, the locks are open.
    pub fn find(job: Job<'_>, errands: FewErrands, board: &Board, most: usize) -> Option<Self> {
        let sites = Self { errands, poses: Vec::new(), items: Vec::new(), passages: Vec::new() };
        let mut finder = Finder { most: most.min(Site::MOST), sites, known: FxHashMap::default() };
        let start = finder.site_at(job.request.start)?;
        debug_assert_eq!(start, Site::START);
        let errands = &job.request.errands;
        for item in errands.relevant.iter() {
            for pose in errands.items[item].poses.poses().filter(|&pose| board.fits(pose)) {
                finder.site_at(pose)?;
            }
        }
        if !errands.keys.is_empty() {
            finder.add_passages(job, board)?;
        }
        Some(finder.sites)
    }

    #[inline]
    pub fn goal(&self) -> Site {
        Site::new(self.poses.len())
    }

    /// Where a leg can end: every site, and then the goal.
    pub fn targets(&self) -> impl Iterator<Item = Site> + use<> {
        (0..self.poses.len() + 1).map(Site::new)
    }

    pub fn has_locks(&self) -> bool {
        self.passages.iter().any(|passages| !passages.is_empty())
    }
}

/// Its methods return `None` once there are too many sites.
struct Finder {
    most: usize,
    sites: Sites,
    known: FxHashMap<Pose, Site>,
}

impl Finder {
    /// The site of a pose, which is added if it is new.
    fn site_at(&mut self, pose: Pose) -> Option<Site> {
        if let Some(&site) = self.known.get(&pose) {
            return Some(site);
        }
        if self.sites.poses.len() == self.most {
            return None;
        }
        let site = Site::new(self.sites.poses.len());
        self.known.insert(pose, site);
        self.sites.poses.push(pose);
        self.sites.items.push(self.sites.errands.at(pose));
        self.sites.passages.push(Vec::new());
        Some(site)
    }

    /// Adds every move that touches a lock and is possible once that is open.
    fn add_passages(&mut self, job: Job<'_>, board: &Board) -> Option<()> {
        let items = &job.space.items;
        for (index, motion) in job.space.gait.moves.iter().enumerate() {
            for at in items.locks.touched_by(&motion.footprint()).cells() {
                let before = Pose { at, facing: motion.from };
                if !board.fits(before) {
                    continue;
                }
                let Some(after) = board.after(before, index) else { continue };
                let exit = board.exit(at, index);
                if exit == DoorExit::Barred {
                    continue;
                }
                let from = self.site_at(before)?;
                let to = self.site_at(after)?;
                let ticks = board.duration(index, after);
                let keys = keys_for(items, motion, at).into_iter().map(ItemSet::resized).collect();
                self.sites.passages[from.index()].push(Passage { motion: index as u16, to, ticks, exit, keys });
            }
        }
        Some(())
    }
}
