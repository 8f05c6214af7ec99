//! The rules that change a level as it is played, for the engines. They know nothing of the clock.

use std::sync::Arc;

use super::stages::{Setting, Stage, Stages};
use crate::budget::{Budget, Limit};
use crate::request::Act;
use crate::space::{Board, Floor, Marks, Parts, Space};
use crate::timed::schedule::Transit;
use tickpath_model::grid::Cell;
use tickpath_model::world::{Flags, Mechanisms, Motion, Pose};

pub(super) struct Reactions<'a> {
    space: &'a Space,
    mechanisms: &'a Mechanisms,
    pub floor: &'a Floor,
    pub marks: &'a Marks,
    /// The flags of `hold` switches.
    plates: Flags,
}

impl<'a> Reactions<'a> {
    pub fn new(space: &'a Space, parts: &'a Parts, budget: &Budget<'_>) -> Result<Self, Limit> {
        let Parts { mechanisms, floor, .. } = parts;
        Ok(Self { space, mechanisms, floor, marks: parts.marks(budget)?, plates: mechanisms.circuit.held_flags() })
    }

    /// The first flags and crates.
    pub fn at_the_start(&self) -> (Flags, Arc<[Cell]>) {
        let crates = in_reading_order(self.mechanisms.crates.clone());
        (self.mechanisms.circuit.first_flags | self.held_on_by(&crates), crates)
    }

    /// Whether a move onto quiet floor meets a crate, or leaves a plate and so may shut a barrier on one.
    #[inline(always)]
    pub fn stirs_crates(&self, from: Pose, motion: usize, crates: &[Cell]) -> bool {
        let leaves_a_plate = || self.plates != 0 && self.marks.under(from).0.plates != 0;
        !crates.is_empty() && (meets_any(&self.space.gait.moves[motion], from.at, crates) || leaves_a_plate())
    }

    /// The move that is forced in a pose. One that is blocked is dropped, but the caller sees to locks.
    #[inline]
    pub fn due(&self, pose: Pose, last: Option<Act>, stage: Stage, stages: &Stages) -> Option<Act> {
        let act = self.floor.due(pose, last)?;
        let motion = self.floor.motion(act, pose.facing);
        let is_barred = || {
            let (setting, in_the_way) = (stages.setting(stage), self.marks.in_the_way(motion, pose.at));
            !in_the_way.is_open(setting.flags | self.marks.under(pose).0.plates)
                || in_the_way.tolls & !setting.used != 0
        };
        let is_blocked = !self.walls_allow(motion, pose.at)
            || meets_any(motion, pose.at, stages.crates_in(stage))
            || (!self.marks.is_empty() && is_barred());
        (!is_blocked).then_some(act)
    }

    #[inline]
    fn walls_allow(&self, motion: &Motion, at: Cell) -> bool {
        let facing = &self.space.gait.facings[motion.to];
        let mut needed = motion.entered.runs().iter().chain(motion.swept.runs());
        needed.all(|run| self.space.terrain.floor().has_all(run.shifted(at)))
            && !facing.avoid.meets(&facing.shape, at + motion.by)
    }

    /// A move of the floor's, unless walls, lanes, doors or cells that are closed for good make it illegal.
    #[inline]
    pub fn transit(&self, board: &Board, from: Pose, act: Act) -> Option<Transit> {
        let motion = self.floor.motion(act, from.facing);
        let is_legal = board.fits(Pose { at: from.at + motion.by, ..from })
            && !self.space.closed.meets(&motion.swept, from.at)
            && !self.floor.goes_against_a_lane(act, motion, from.at);
        is_legal.then(|| Transit::of_the_floor(board, from, act, motion))?
    }

    /// The stage after a move, unless a barrier, a toll or a crate forbids it.
    #[inline]
    pub fn after(&self, transit: &Transit, stage: Stage, stages: &mut Stages) -> Option<Stage> {
        if self.marks.is_empty() && self.mechanisms.crates.is_empty() {
            return Some(stage);
        }
        let &Transit { from, act, to, .. } = transit;
        let motion = self.floor.motion(act, from.facing);
        let is_own = matches!(act, Act::Move(_));
        let before = stages.setting(stage);
        let (left, were_pressed) = self.marks.under(from);
        let flags_before = before.flags | left.plates;

        let in_the_way = self.marks.in_the_way(motion, from.at);
        let mut setting = Setting { used: before.used | in_the_way.tolls, ..before };
        let can_pay = setting.used == before.used || (is_own && self.marks.can_pay(setting.used));
        if !in_the_way.is_open(flags_before) || !can_pay {
            return None;
        }
        if meets_any(motion, from.at, stages.crates_in(stage)) {
            let crates =
                (is_own && motion.can_push()).then(|| self.pushed(motion, from.at, flags_before, stage, stages))??;
            setting.flags = setting.flags & !self.plates | self.held_on_by(&crates);
            setting.crates = stages.crates.number(crates);
        }
        let (under, pressed) = self.marks.under(to);
        setting.flags = self.marks.after_switches(setting.flags, &were_pressed, &pressed);
        setting.used |= under.tokens;

        let flags = setting.flags | under.plates;
        let is_clear = |&cell: &Cell| self.marks.on(cell).is_open(flags);
        let shuts_on_a_crate = flags != flags_before && !stages.crates[setting.crates].iter().all(is_clear);
        if !under.is_open(flags) || shuts_on_a_crate {
            return None;
        }
        Some(if setting == before { stage } else { stages.number(setting) })
    }

    /// The crates once those that are in a move's way have been pushed, unless one cannot go.
    fn pushed(&self, motion: &Motion, at: Cell, flags: Flags, stage: Stage, stages: &Stages) -> Option<Arc<[Cell]>> {
        let is_solid = |cell: Cell| {
            let mark = self.marks.on(cell);
            let is_locked = self.space.items.keys_to(cell).is_some_and(|keys| !keys.meets(*stages.held_in(stage)));
            let is_barred = !mark.is_open(flags) || mark.tolls & !stages.setting(stage).used != 0;
            is_barred || is_locked || self.space.terrain.is_wall(cell) || stages.crates_in(stage).contains(&cell)
        };
        let shape = &self.space.gait.facings[motion.to].shape;
        let mut crates = stages.crates_in(stage).to_vec();
        for cell in &mut crates {
            if motion.swept.contains(*cell - at) {
                return None;
            }
            if motion.entered.contains(*cell - at) {
                // Both move by the same step, so the body ends on the crate if it covers it now.
                if shape.contains(*cell - at) || is_solid(*cell + motion.by) {
                    return None;
                }
                *cell = *cell + motion.by;
            }
        }
        Some(in_reading_order(crates))
    }

    /// The flags of the plates under some crates.
    fn held_on_by(&self, crates: &[Cell]) -> Flags {
        crates.iter().fold(0, |flags, &cell| flags | self.marks.on(cell).plates)
    }
}

/// Whether a move from a place enters or sweeps any of some cells.
#[inline(always)]
fn meets_any(motion: &Motion, at: Cell, cells: &[Cell]) -> bool {
    let mut runs = motion.entered.runs().iter().chain(motion.swept.runs()).map(|run| run.shifted(at));
    !cells.is_empty()
        && runs.any(|run| cells.iter().any(|cell| cell.y == run.y && (run.from..run.to).contains(&cell.x)))
}

fn in_reading_order(mut cells: Vec<Cell>) -> Arc<[Cell]> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.into()
}
