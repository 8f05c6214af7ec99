//! The order in which the rules that change a level act, for the engines. They know nothing of the clock's cells.

use super::crates::Push;
use super::ground::{Ground, Occupancy};
use super::setting::{Contents, Draft, Sections, Setting, cell_of, move_within, spot};
use super::stages::{Stage, Stages};
use crate::budget::Limit;
use crate::request::{Act, Job};
use crate::space::{Board, Floor, Marks, Parts, Space, Underfoot};
use crate::timed::schedule::Transit;
use tickpath_model::grid::{Cell, Direction, Rect};
use tickpath_model::world::{Flags, Motion, Pose, Rules};

pub(super) struct Reactions<'a> {
    space: &'a Space,
    pub parts: &'a Parts,
    pub floor: &'a Floor,
    pub marks: &'a Marks,
    pub sections: Sections,
    /// The flags of `hold` switches.
    plates: Flags,
    /// Whether there are crates or pieces.
    has_things: bool,
    pub has_chasers: bool,
    draft: Draft,
    occupancy: Occupancy,
    /// The latest turn of the chasers: every act from one situation begins with the same.
    last_turn: Option<(Pose, Stage, Option<Stage>)>,
    /// The crates that the latest act moved, from where to where.
    pub pushed: Vec<(Cell, Cell)>,
}

/// The [`Ground`] of a stage. It is a macro so that the draft stays free to be changed beside it.
macro_rules! ground {
    ($self:ident, $stages:ident, $stage:expr, $pose:expr, $plates:expr) => {{
        let setting = $stages.setting($stage);
        $self.occupancy.show(setting.pieces(), $self.parts);
        Ground {
            space: $self.space,
            parts: $self.parts,
            marks: $self.marks,
            occupancy: &$self.occupancy,
            setting,
            held: $stages.held_in($stage),
            flags: setting.flags() | $plates,
            body: (&$self.space.gait.facings[$pose.facing].shape, $pose.at),
        }
    }};
}

impl<'a> Reactions<'a> {
    pub fn new(job: Job<'a>, parts: &'a Parts) -> Result<Self, Limit> {
        let (mechanisms, marks) = (&parts.mechanisms, parts.marks(job.budget)?);
        let contents = Contents {
            has_flags: !mechanisms.circuit.names.is_empty(),
            bits: marks.cells.len(),
            crates: if job.request.rules.contains(Rules::CRATES) { mechanisms.crates.len() } else { 0 },
            pieces: if job.request.rules.contains(Rules::PIECES) { parts.slots.len() } else { 0 },
            chasers: mechanisms.chasers.all.len(),
            has_phase: parts.rhythm.is_some(),
        };
        let sections = Sections::of(&contents);
        Ok(Self {
            space: job.space,
            parts,
            floor: &parts.floor,
            marks,
            sections,
            plates: mechanisms.circuit.held_flags(),
            has_things: contents.crates + contents.pieces > 0,
            has_chasers: contents.chasers > 0,
            draft: Draft::new(sections),
            occupancy: Occupancy::new(job.space, parts),
            last_turn: None,
            pushed: Vec::new(),
        })
    }

    /// Writes how the level stands at its first tick, before the body has touched anything.
    pub fn set_up(&self, draft: &mut Draft, tick: u64) {
        let mechanisms = &self.parts.mechanisms;
        self.marks.open_holes.clone().for_each(|opened| draft.set(opened));
        draft.crate_spots().iter_mut().zip(&mechanisms.crates).for_each(|(own, &cell)| *own = spot(cell));
        draft.crate_spots().sort_unstable();
        let of_slots = self.parts.slots.iter().map(|slot| spot(mechanisms.pieces[slot.piece].at));
        draft.pieces().iter_mut().zip(of_slots).for_each(|(own, spot)| *own = spot);
        (0..).zip(&mechanisms.chasers.all).for_each(|(number, chaser)| draft.set_chaser(number, chaser.at));
        if self.has_chasers && mechanisms.chasers.are_due {
            draft.set_chasers_due();
        }
        self.parts.rhythm.into_iter().for_each(|rhythm| draft.set_phase(rhythm.phase(tick)));
        draft.set_flags(mechanisms.circuit.first_flags | self.held_on_in(draft.view()));
    }

    /// The stage once the body has been put in a pose.
    pub fn start(&mut self, pose: Pose, stage: Stage, stages: &mut Stages<'_>) -> Stage {
        self.draft.copy(stages.setting(stage));
        self.touch(pose);
        stages.number(self.draft.view())
    }

    /// Takes the tokens under the body, and dooms the cells that crumble.
    #[inline]
    fn touch(&mut self, pose: Pose) {
        for mark in self.marks.covered(pose) {
            mark.tokens.iter().for_each(|&taken| self.draft.set(taken));
            mark.hole.into_iter().for_each(|hole| self.draft.set(hole.opened));
        }
    }

    /// Whether a move onto quiet floor meets a crate or a piece, or leaves a plate and so may shut a barrier on one.
    #[inline(always)]
    pub fn stirs_things(&mut self, from: Pose, motion: usize, stage: Stage, stages: &Stages<'_>) -> bool {
        self.has_things
            && (self.meets_things(&self.space.gait.moves[motion], from.at, stages.setting(stage))
                || (self.plates != 0 && self.marks.under(from).plates != 0))
    }

    #[inline(always)]
    fn meets_things(&mut self, motion: &Motion, at: Cell, setting: Setting<'_>) -> bool {
        self.occupancy.show(setting.pieces(), self.parts);
        self.occupancy.meets(motion, at)
            || setting.has_crate_among(&motion.entered, at)
            || setting.has_crate_among(&motion.swept, at)
    }

    /// The move that is forced in a pose. One that is blocked is dropped, but the caller sees to locks.
    #[inline(always)]
    pub fn due(&mut self, pose: Pose, last: Option<Act>, stage: Stage, stages: &Stages<'_>) -> Option<Act> {
        let act = self.floor.due(pose, last)?;
        let (motion, setting) = (self.floor.motion(act, pose.facing), stages.setting(stage));
        let is_blocked = !self.floor.is_unblocked(act, pose, self.space.terrain.floor())
            || (self.has_things && self.meets_things(motion, pose.at, setting))
            || (!self.marks.is_empty() && self.is_shut_out(motion, pose, setting));
        (!is_blocked).then_some(act)
    }

    fn is_shut_out(&self, motion: &Motion, from: Pose, setting: Setting<'_>) -> bool {
        let flags = setting.flags() | self.marks.under(from).plates;
        self.marks.in_the_way(motion, from.at).any(|mark| setting.is_shut(mark, flags))
    }

    /// A move of the floor's, unless walls, holes, lanes, doors or cells that are closed for good make it illegal.
    #[inline]
    pub fn transit(&self, board: &Board, from: Pose, act: Act) -> Option<Transit> {
        let motion = self.floor.motion(act, from.facing);
        let is_legal = board.fits(Pose { at: from.at + motion.by, ..from })
            && !self.space.closed.meets(&motion.swept, from.at)
            && !self.floor.goes_against_a_lane(act, motion, from.at);
        is_legal.then(|| Transit::of_the_floor(board, from, act, motion))?
    }

    /// The stage after a move, unless a part forbids it. One that `was_due` is known not to be blocked.
    #[inline]
    pub fn after(&mut self, transit: &Transit, was_due: bool, stage: Stage, stages: &mut Stages<'_>) -> Option<Stage> {
        let &Transit { from, act, to, .. } = transit;
        let (motion, before) = (self.floor.motion(act, from.facing), stages.setting(stage));
        let is_met =
            |&chaser: &u32| [&motion.entered, &motion.swept].iter().any(|own| own.contains(cell_of(chaser) - from.at));
        if before.chasers().iter().any(is_met) {
            return None;
        }
        let meets_things = !was_due && self.has_things && self.meets_things(motion, from.at, before);
        if !meets_things && self.marks.is_empty() {
            return Some(stage);
        }
        let (is_own, left) = (matches!(act, Act::Move(_)), self.marks.under(from));
        let ground = ground!(self, stages, stage, from, left.plates);
        self.draft.copy(before);
        let meets_marks = self.marks.meet(&motion.entered, from.at) || self.marks.meet(&motion.swept, from.at);
        if meets_marks {
            pay_the_way(ground, motion, is_own, &mut self.draft)?;
        }
        if meets_things {
            let is_a_push = is_own && motion.can_push();
            let way = Direction::of(motion.by).filter(|_| is_a_push && !ground.occupancy.meets(motion, from.at))?;
            Push { ground, way, draft: &mut self.draft, pushed: &mut self.pushed }.make(motion, from.at)?;
        }
        let flags_before = ground.flags;
        if meets_marks {
            self.touch(to);
        }
        let is_plate = |cell: Cell| self.marks.on(cell).is_some_and(|mark| mark.plates != 0);
        let shifts_weight = self.plates != 0 && self.pushed.iter().any(|&(from, to)| is_plate(from) || is_plate(to));
        self.set_flags(flags_before, shifts_weight, &left, &self.marks.under(to))?;
        Some(if !meets_things && self.draft.view().words == before.words {
            stage
        } else {
            stages.number(self.draft.view())
        })
    }

    /// Adds the shifts that nothing is in the way of.
    #[inline]
    pub fn add_shifts(&mut self, pose: Pose, stage: Stage, stages: &Stages<'_>, acts: &mut Vec<Act>) {
        if !self.parts.slots.is_empty() {
            ground!(self, stages, stage, pose, self.marks.under(pose).plates).add_shifts(acts);
        }
    }

    /// The stage after one of those, unless a barrier would shut on something.
    #[inline]
    pub fn after_shift(
        &mut self,
        pose: Pose,
        slot: usize,
        by: Cell,
        stage: Stage,
        stages: &mut Stages<'_>,
    ) -> Option<Stage> {
        let before = stages.setting(stage);
        let alike = self.parts.slots[slot].alike.clone();
        self.draft.copy(before);
        move_within(
            &mut self.draft.pieces()[alike.clone()],
            slot - alike.start,
            spot(cell_of(before.pieces()[slot]) + by),
        );
        if self.plates != 0 {
            let under = self.marks.under(pose);
            self.set_flags(before.flags() | under.plates, true, &under, &under)?;
        }
        Some(stages.number(self.draft.view()))
    }

    /// Lets the switches act on the draft. It gives `None` if a barrier would shut on the body, a crate or a piece.
    #[inline]
    fn set_flags(&mut self, before: Flags, shifts_weight: bool, left: &Underfoot, under: &Underfoot) -> Option<()> {
        let mut flags = self.marks.after_switches(self.draft.view().flags(), &left.pressed, &under.pressed);
        if shifts_weight {
            flags = flags & !self.plates | self.held_on_in(self.draft.view());
        }
        self.draft.set_flags(flags);
        flags |= under.plates;
        let is_open = |cell: Cell| self.marks.on(cell).is_none_or(|mark| mark.needs.are_met(flags));
        (under.needs.are_met(flags) && (flags == before || self.weights(self.draft.view()).all(is_open))).then_some(())
    }

    /// The cells of the crates and the pieces.
    pub fn weights<'b>(&'b self, setting: Setting<'b>) -> impl Iterator<Item = Cell> + 'b {
        let pieces = self.parts.slots.iter().zip(setting.pieces());
        setting.crates().chain(pieces.flat_map(|(slot, &spot)| slot.kind.shape.cells_at(cell_of(spot))))
    }

    /// The flags of the plates under those.
    fn held_on_in(&self, setting: Setting<'_>) -> Flags {
        self.weights(setting).filter_map(|cell| self.marks.on(cell)).fold(0, |flags, mark| flags | mark.plates)
    }

    /// The stage in which an act begins: the chasers have had their turn, if it was due, and their next is. It gives
    /// `None` if they catch the body.
    pub fn after_chasers(&mut self, pose: Pose, is_free: bool, stage: Stage, stages: &mut Stages<'_>) -> Option<Stage> {
        let is_their_turn = stages.setting(stage).are_chasers_due();
        match self.last_turn {
            _ if is_their_turn && !is_free => return Some(stage),
            Some((own_pose, own_stage, after)) if (own_pose, own_stage) == (pose, stage) => return after,
            _ => {}
        }
        let ground = ground!(self, stages, stage, pose, self.marks.under(pose).plates);
        let bounds = Rect::between(pose.at, pose.at + self.space.gait.facings[pose.facing].last_cell());
        self.draft.copy(ground.setting);
        self.draft.set_chasers_due();
        let is_caught = is_their_turn && ground.chase(bounds, &mut self.draft).is_none();
        let after = (!is_caught).then(|| stages.number(self.draft.view()));
        self.last_turn = Some((pose, stage, after));
        after
    }

    /// The stage some ticks later. It is the same unless the level keeps the clock's phase.
    #[inline(always)]
    pub fn later(&mut self, ticks: u64, stage: Stage, stages: &mut Stages<'_>) -> Stage {
        let Some(rhythm) = self.parts.rhythm else { return stage };
        self.draft.copy(stages.setting(stage));
        self.draft.set_phase(rhythm.phase(stages.setting(stage).phase().saturating_add(ticks)));
        stages.number(self.draft.view())
    }
}

/// Pays the tolls that a move meets. It gives `None` if it cannot, or meets a shut barrier, or ends on a hole.
#[inline]
fn pay_the_way(ground: Ground<'_>, motion: &Motion, is_own: bool, draft: &mut Draft) -> Option<()> {
    let (marks, before, at) = (ground.marks, ground.setting, ground.body.1);
    for mark in marks.in_the_way(motion, at) {
        mark.needs.are_met(ground.flags).then_some(())?;
        if let Some(toll) = mark.toll.filter(|toll| !before.has(toll.paid)) {
            draft.set(toll.paid);
            (is_own && draft.view().balance(&marks.purses[usize::from(toll.purse)]) >= 0).then_some(())?;
        }
    }
    let mut holes = marks.among(&motion.entered, at).filter_map(|mark| mark.hole);
    (ground.parts.mechanisms.holes.is_empty() || !holes.any(|hole| before.is_open(hole))).then_some(())
}
