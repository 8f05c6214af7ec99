//! What a scene is made from: a finished result.

use std::collections::BTreeMap;
use std::fmt;

use tickpath_model::grid::{BitGrid, Cell, Region};
use tickpath_model::plan::{Census, Limit, Plan};
use tickpath_model::world::World;

use super::collision::Collision;
use super::shift::ShiftView;

/// A body in its own world. A level with no fleet has one, with no name.
#[derive(Clone, Copy)]
pub struct Role<'a> {
    pub name: Option<&'a str>,
    pub world: &'a World,
    pub plan: Option<&'a Plan>,
}

impl<'a> Role<'a> {
    pub fn alone(world: &'a World, plan: Option<&'a Plan>) -> Self {
        Self { name: None, world, plan }
    }
}

/// Which of a level's plans a scene plays.
#[derive(Clone, Default)]
pub enum Play {
    /// With its part and its ticks, in words.
    Bypass(String),
    DeadEnd,
    #[default]
    Answer,
    AnotherSolution,
}

impl Play {
    /// The lower it is, the more the play tells a designer.
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Bypass(_) => 0,
            Self::DeadEnd => 1,
            Self::Answer => 2,
            Self::AnotherSolution => 3,
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bypass(bypass) => write!(f, "a bypass of {bypass}"),
            Self::DeadEnd => write!(f, "the way into a dead end"),
            Self::Answer => write!(f, "the answer"),
            Self::AnotherSolution => write!(f, "another solution"),
        }
    }
}

/// What the search, the verifier or the analysis has found.
#[derive(Default)]
pub struct Findings {
    /// The result, as a sentence.
    pub verdict: String,
    pub play: Play,
    pub has_failed: bool,
    /// Whether the plan is that of a game which goes on.
    pub is_under_way: bool,
    /// The number of the agent to pick out.
    pub picked: usize,
    /// The `gap` of a fleet.
    pub gap: u64,
    /// The numbers of the agents to blame: one, or the two that collide.
    pub culprits: Vec<usize>,
    /// For an unreachable level, the cells that the body can cover. In a fleet it is the first culprit.
    pub reachable: Option<BitGrid>,
    /// What cannot be reached.
    pub target: Region,
    /// The cell that a reason or a violation points at.
    pub blame: Option<Cell>,
    /// The cells of the parts that make no difference.
    pub needless: Region,
    /// The cells of the parts that some plan does not use, and of the one that this plan is to do without.
    pub bypassable: Region,
    pub unused: Region,
    /// The cells at which some states are dead, by the percentage that are.
    pub dead: Vec<(u8, Region)>,
    /// When a fleet breaks a rule, and the play ends.
    pub last_tick: Option<u64>,
    /// What there is to show of a shift.
    pub shift: Option<ShiftView>,
    /// Why nobody should follow the plan, if that is so. That to the nearest place is sound, though the level has failed.
    pub misleads: Option<&'static str>,
}

/// What a picture says in place of a plan that a limit has kept out of it.
pub fn stopped(limit: Limit) -> String {
    format!("the {limit} limit came before the plan was drawn")
}

impl Findings {
    /// Whether the level cannot be solved, so that a plan only leads to the nearest place, or it is still being played.
    pub(crate) fn falls_short(&self) -> bool {
        self.is_under_way || (self.has_failed && self.misleads.is_none())
    }

    /// The two agents that collide, if that is what is wrong.
    pub(crate) fn collision(&self) -> Option<([usize; 2], Collision)> {
        let pair = self.culprits[..].try_into().ok()?;
        Some((pair, Collision { cell: self.blame?, tick: self.last_tick? }))
    }

    /// The cells of a census, as [`Findings::dead`] has them. Only all is rounded to 100%, and nothing to 0%.
    pub fn dead_by_percent(census: &Census) -> Vec<(u8, Region)> {
        let mut by_percent: BTreeMap<u8, Vec<Cell>> = BTreeMap::new();
        for &(cell, share) in &census.dead_cells {
            let percent = if share < 1.0 { (100.0 * share).round().clamp(1.0, 99.0) as u8 } else { 100 };
            by_percent.entry(percent).or_default().push(cell);
        }
        by_percent.into_iter().map(|(percent, cells)| (percent, cells.into_iter().collect())).collect()
    }

    pub fn of(verdict: impl ToString) -> Self {
        Self { verdict: verdict.to_string(), ..Self::default() }
    }
}
