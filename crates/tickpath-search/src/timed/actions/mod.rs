//! What the body can do from a pose as the level stands, and what follows from it, timing aside.
//!
//! Moves come from the board's masks, on demand. Only one that touches a lock or a part gets a closer look.
//!
//! | files | hold |
//! |---|---|
//! | `setting`, `stages` | all that can change, packed; and a number for each such setting |
//! | `reactions` | the order in which the rules act |
//! | `ground`, `crates`, `pieces`, `chasers` | what is free to stand on, and how each of those things moves |
//! | `events` | the parts that an act uses |

mod chasers;
mod crates;
mod events;
mod ground;
mod pieces;
mod reactions;
mod setting;
mod stages;

use rustc_hash::FxHashMap;

use super::schedule::Transit;
use crate::budget::{Allowance, Limit, bytes_of, bytes_of_map};
use crate::request::{Act, Errands, Job};
use crate::space::{Board, Space, keys_for, opens};
use reactions::Reactions;
use setting::{Contents, Draft, Sections};
pub(crate) use setting::{Setting, cell_of, move_within};
use stages::Task;
pub(crate) use stages::{Stage, Stages};
use tickpath_model::grid::Cell;
use tickpath_model::level::caps::LAST_TICK;
use tickpath_model::world::{Flags, ItemSet, Pose, Rules, Usable};

/// How the body and the level stand between two acts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    pub pose: Pose,
    pub stage: Stage,
    /// The move that the floor forces next. With none, the body is free.
    pub due: Option<Act>,
}

/// One legal act, and where it leads.
#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub transit: Transit,
    pub to: Situation,
}

/// One use of a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    /// Of a switch, a token or an optional item.
    Touch(Usable),
    /// Through the portal with this number among the floor's.
    Jump(u16),
    /// Of the crate on a cell, and where it ends.
    Push(Cell, Cell),
    /// Of the piece that is at a cell, among those whose slots begin with this one, and where it ends.
    Shift(usize, Cell, Cell),
}

/// The ticks of an act and the moves that it forces. A run that is too long still ends, just after the last tick.
#[inline]
pub(crate) fn duration(run: &[Transition]) -> u64 {
    run.iter().fold(0, |ticks, step| (LAST_TICK + 1).min(ticks + step.transit.ticks))
}

pub(crate) struct Actions<'a> {
    job: Job<'a>,
    space: &'a Space,
    errands: &'a Errands,
    /// The board with its locks open.
    pub board: &'a Board,
    /// Whether there are no locks and no parts. If there are, a search has the quiet board.
    is_all_quiet: bool,
    quiet: Option<&'a Board>,
    reactions: Option<Reactions<'a>>,
    pub stages: Stages<'a>,
    /// The part that no act may use.
    unused: Option<Usable>,
    /// The stage before the body has taken what lies under its start.
    first_stage: Stage,
    /// By the old pose and the act, for the moves that may touch a lock.
    keys: FxHashMap<(Pose, Act), Vec<ItemSet>>,
    /// For each facing, a plane of the poses that cover any item. It is empty if no item matters.
    on_items: Vec<u64>,
    has_instant_items: bool,
    items_at: FxHashMap<Pose, ItemSet>,
    allowance: Allowance<'a>,
}

impl<'a> Actions<'a> {
    pub fn new(job: Job<'a>) -> Result<Self, Limit> {
        let actions = Self::for_one_route(job)?;
        let has_quiet_moves =
            !actions.is_all_quiet && !job.request.rules.intersects(Rules::CHASERS | Rules::UNUSED_ITEM);
        let quiet = has_quiet_moves.then(|| job.space.quiet_board(job.budget)).transpose()?;
        Ok(Self { quiet, ..actions })
    }

    /// It takes a closer look at every move, which is quicker than to prepare for a search.
    pub fn for_one_route(job: Job<'a>) -> Result<Self, Limit> {
        let Job { space, request, budget } = job;
        let errands = &request.errands;
        let board = space.open_board(budget)?;
        let planes = if errands.relevant.is_empty() { 0 } else { board.gait.facings.len() };
        let mut on_items = vec![0; planes * board.layout.len];
        for item in errands.relevant.iter() {
            budget.check_time()?;
            for (facing, word, bits) in errands.items[item].poses.words(&board.layout) {
                on_items[facing * board.layout.len + word] |= bits;
            }
        }
        let reactions = job.parts().map(|parts| Reactions::new(job, parts)).transpose()?;
        let sections = reactions.as_ref().map_or(Sections::of(&Contents::default()), |own| own.sections);
        let must_crumble = reactions.as_ref().filter(|own| own.parts.mechanisms.holes.must_crumble);
        let crumbled = must_crumble.map_or(0..0, |own| own.marks.crumbling.clone());
        let mut stages = Stages::new(sections, Task { required: errands.required, parts: job.parts(), crumbled });
        let mut first = Draft::new(sections);
        first.set_held(stages.held.number(request.held));
        reactions.iter().for_each(|reactions| reactions.set_up(&mut first, request.tick));
        Ok(Self {
            job,
            space,
            errands,
            board,
            is_all_quiet: reactions.is_none() && space.items.locks.is_empty(),
            quiet: None,
            reactions,
            first_stage: stages.number(first.view()),
            stages,
            unused: job.parts().and_then(|parts| parts.mechanisms.unused),
            keys: FxHashMap::default(),
            on_items,
            has_instant_items: !errands.instant.is_empty(),
            items_at: FxHashMap::default(),
            allowance: Allowance::new(budget),
        })
    }

    /// How things stand if the body begins in a pose.
    pub fn start(&mut self, pose: Pose) -> Situation {
        let touched =
            self.reactions.as_mut().map(|reactions| reactions.start(pose, self.first_stage, &mut self.stages));
        let stage = touched.unwrap_or(self.first_stage);
        self.arrive(pose, stage, None)
    }

    /// How things stand if the body is free in a pose with some items, and nothing else has changed.
    pub fn holding(&mut self, pose: Pose, held: ItemSet) -> Situation {
        Situation { pose, stage: self.stages.holding(self.first_stage, held), due: None }
    }

    /// Whether a move of the gait needs no key, and changes nothing but the items that are taken at its end.
    #[inline(always)]
    pub fn is_quiet(&mut self, from: Pose, motion: usize, stage: Stage) -> bool {
        let Some(quiet) = self.quiet else { return self.is_all_quiet };
        let stirs_things = |reactions: &mut Reactions<'_>| reactions.stirs_things(from, motion, stage, &self.stages);
        quiet.after(from, motion).is_some() && !self.reactions.as_mut().is_some_and(stirs_things)
    }

    /// Whether each act must begin as the last one ends, since a wait is an act of its own.
    #[inline(always)]
    pub fn is_restless(&self) -> bool {
        self.reactions.as_ref().is_some_and(|reactions| reactions.has_chasers)
    }

    /// The stage in which the next act begins, unless chasers catch the body first.
    #[inline(always)]
    pub fn after_chasers(&mut self, Situation { pose, stage, due }: Situation) -> Option<Stage> {
        let Some(reactions) = self.reactions.as_mut().filter(|own| own.has_chasers) else { return Some(stage) };
        reactions.after_chasers(pose, due.is_none(), stage, &mut self.stages)
    }

    /// Adds what a free body may try, beside the moves of its gait: collects, portals that are not forced, shifts, and
    /// a wait that counts.
    #[inline(always)]
    pub fn add_other_acts(&mut self, pose: Pose, stage: Stage, acts: &mut Vec<Act>) {
        if self.is_on_an_item(pose) {
            let here = self.items_at(pose);
            let available = self.errands.available(*self.stages.held_in(stage), here);
            acts.extend(available.iter().map(|item| Act::Collect(item as u16)));
        }
        if self.reactions.is_some() {
            self.add_acts_of_parts(pose, stage, acts);
        }
    }

    fn add_acts_of_parts(&mut self, pose: Pose, stage: Stage, acts: &mut Vec<Act>) {
        let stage = self.after_chasers(Situation { pose, stage, due: None });
        let Some((reactions, stage)) = self.reactions.as_mut().zip(stage) else { return };
        if reactions.floor.moves {
            acts.extend(reactions.floor.lifts(pose));
        }
        acts.extend(reactions.has_chasers.then_some(Act::Wait));
        reactions.add_shifts(pose, stage, &self.stages, acts);
    }

    /// All that may come next.
    pub fn acts(&mut self, Situation { pose, stage, due }: Situation) -> Vec<Act> {
        if let Some(due) = due {
            return vec![due];
        }
        let moves = self.board.gait.leaving[pose.facing].clone();
        let mut acts = Vec::with_capacity(2 * moves.len());
        self.add_other_acts(pose, stage, &mut acts);
        acts.extend(moves.map(|motion| Act::Move(motion as u16)));
        acts
    }

    /// One of those acts, unless it is illegal at every tick.
    #[inline]
    pub fn step(&mut self, from: Situation, act: Act) -> Option<Transition> {
        self.reactions.iter_mut().for_each(|reactions| reactions.pushed.clear());
        let transit = match act {
            Act::Move(motion) => Transit::new(self.board, from.pose, motion.into())?,
            _ if act.stands_still() => Transit::standing(from.pose, act, self.job.standing_ticks(act)),
            _ => self.reactions.as_ref()?.transit(self.board, from.pose, act)?,
        };
        let stage = self.after_chasers(from)?;
        let mut stage = self.stage_after(&transit, Situation { stage, ..from })?;
        if let Some(reactions) = &mut self.reactions {
            stage = reactions.later(transit.ticks, stage, &mut self.stages);
        }
        let step = Transition { transit, to: self.arrive(transit.to, stage, Some(act)) };
        let is_used = |part: Usable| self.events(from, &step).into_iter().any(|event| self.uses(event, part));
        (!self.unused.is_some_and(is_used)).then_some(step)
    }

    #[inline(always)]
    fn stage_after(&mut self, transit: &Transit, Situation { pose, stage, due }: Situation) -> Option<Stage> {
        match transit.act {
            Act::Wait => Some(stage),
            Act::Collect(item) => Some(self.stages.holding(stage, self.stages.held_in(stage).with(item.into()))),
            act if let Some((slot, by)) = act.as_shift() => {
                self.reactions.as_mut()?.after_shift(pose, slot, by, stage, &mut self.stages)
            }
            Act::Move(motion) if self.is_quiet(pose, motion.into(), stage) => Some(stage),
            // What could block a forced move was looked at when it became due.
            act if due.is_none() && !self.has_keys_for(pose, act, stage) => None,
            _ => match &mut self.reactions {
                Some(reactions) => reactions.after(transit, due.is_some(), stage, &mut self.stages),
                None => Some(stage),
            },
        }
    }

    /// Makes an act, if there is one, and all the moves that are then forced. `run` is replaced by the legal ones.
    /// There is no result if one is illegal, or if they never end.
    pub fn play(
        &mut self,
        mut now: Situation,
        act: Option<Act>,
        run: &mut Vec<Transition>,
    ) -> Result<Option<Situation>, Limit> {
        run.clear();
        let mut next = act.or(now.due);
        // A circle is found by coming back to a mark, which is moved on at each power of two.
        let mut mark = None;
        while let Some(act) = next {
            let Some(step) = self.step(now, act) else { return Ok(None) };
            run.push(step);
            now = step.to;
            if mark == Some(now) {
                return Ok(None);
            }
            if run.len().is_power_of_two() {
                mark = Some(now);
            }
            next = now.due;
            // On many parts, one act can take as long as hundreds of states, and one state can make thousands of stages.
            if self.reactions.is_some() {
                self.allowance.step(|| bytes_of(run) + self.stages.bytes())?;
            }
        }
        Ok(Some(now))
    }

    #[inline(always)]
    fn arrive(&mut self, pose: Pose, stage: Stage, last: Option<Act>) -> Situation {
        let stage = self.on_arrival(stage, pose);
        let due = self.reactions.as_mut().and_then(|reactions| reactions.due(pose, last, stage, &self.stages));
        Situation { pose, stage, due: due.filter(|&act| self.has_keys_for(pose, act, stage)) }
    }

    #[inline(always)]
    fn has_keys_for(&mut self, from: Pose, act: Act, stage: Stage) -> bool {
        self.space.items.locks.is_empty() || self.can_unlock(from, act, stage)
    }

    fn can_unlock(&mut self, from: Pose, act: Act, stage: Stage) -> bool {
        let items = &self.space.items;
        let Some(motion) = self.space.motion(act, from.facing) else { return true };
        let keys = self.keys.entry((from, act)).or_insert_with(|| keys_for(items, motion, from.at));
        opens(*self.stages.held_in(stage), keys)
    }

    #[inline(always)]
    fn is_on_an_item(&self, pose: Pose) -> bool {
        let layout = &self.board.layout;
        !self.on_items.is_empty() && layout.get(&self.on_items[pose.facing * layout.len..], pose.at)
    }

    fn items_at(&mut self, pose: Pose) -> ItemSet {
        *self.items_at.entry(pose).or_insert_with(|| self.errands.at(pose))
    }

    /// The stage after the body has come to a pose, and taken what needs no dwell.
    #[inline(always)]
    pub fn on_arrival(&mut self, stage: Stage, pose: Pose) -> Stage {
        if self.has_instant_items && self.is_on_an_item(pose) { self.take_unasked(stage, pose) } else { stage }
    }

    fn take_unasked(&mut self, stage: Stage, pose: Pose) -> Stage {
        let here = self.items_at(pose);
        self.stages.holding(stage, self.errands.take(*self.stages.held_in(stage), here))
    }

    /// The flags that are on, with those that the body holds on.
    pub fn flags(&self, Situation { pose, stage, .. }: Situation) -> Flags {
        let plates = self.reactions.as_ref().map_or(0, |reactions| reactions.marks.under(pose).plates);
        self.stages.setting(stage).flags() | plates
    }

    /// Those that it has not leased for itself.
    pub fn bytes(&self) -> usize {
        let of_stages = self.stages.bytes().saturating_sub(self.allowance.bytes());
        of_stages + bytes_of(&self.on_items) + bytes_of_map(&self.items_at) + bytes_of_map(&self.keys)
    }
}
