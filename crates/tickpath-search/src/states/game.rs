//! The rules that change a level as it is played, for the engines. They know nothing of the clock.

use std::sync::Arc;

use super::graph::marks::{Needs, TokenCells};
use super::graph::moves::MoveKind;
use super::graph::{Graph, NOTHING, NOWHERE, SpotId, SpotLink, SpotLinkId};
use crate::budget::{Allowance, Budget};
use crate::store::Interned;
use tickpath_model::grid::Cell;
use tickpath_model::plan::Limit;
use tickpath_model::world::{Flags, ItemSet, World};

/// All of a level that can change, other than the body's pose.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    /// Without those that only the body holds on, which follow from its pose.
    pub flags: Flags,
    /// The number of the set of items that are held.
    pub held: u32,
    /// The number of the list of crates.
    pub crates: u32,
    /// The tokens that are taken and the tolls that are paid.
    pub used: TokenCells,
}

/// In a due spot, the move is forced.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct GameState {
    pub spot: SpotId,
    pub setting: u32,
}

#[derive(Clone, Copy)]
pub(super) enum GameAct {
    Move(SpotLinkId),
    Collect(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub act: GameAct,
    pub from: GameState,
    pub to: GameState,
    pub ticks: u64,
}

pub(super) struct Game<'a> {
    pub graph: &'a Graph<'a>,
    pub world: &'a World,
    pub settings: Interned<Setting>,
    pub held: Interned<ItemSet>,
    /// Each in reading order.
    pub crates: Interned<Arc<[Cell]>>,
    pub start: GameState,
    has_crates: bool,
    /// The flags of `hold` switches.
    plates: Flags,
    needed: ItemSet,
    /// The items with no dwell.
    instant: ItemSet,
    allowance: Allowance<'a>,
}

impl<'a> Game<'a> {
    pub fn new(graph: &'a Graph<'a>, budget: &'a Budget<'a>) -> Self {
        let world = graph.world;
        let mechanisms = graph.marks.mechanisms;
        let crates = in_reading_order(mechanisms.crates.clone());
        let flags = mechanisms.circuit.first_flags | held_on_by(&crates, graph);
        let mut setting = Setting { flags, held: 0, crates: 0, used: 0 };
        let mut game = Self {
            graph,
            world,
            settings: Interned::new(setting),
            held: Interned::new(ItemSet::EMPTY),
            has_crates: !crates.is_empty(),
            crates: Interned::new(crates),
            start: GameState { spot: graph.start, setting: 0 },
            plates: mechanisms.circuit.held_flags(),
            needed: world.items.needed(),
            instant: world.items.select(|item| item.dwell == 0),
            allowance: Allowance::new(budget),
        };
        game.pick_up(&mut setting, graph.start);
        game.start = game.state(graph.start, setting);
        game
    }

    #[inline]
    pub fn setting(&self, state: GameState) -> Setting {
        self.settings[state.setting]
    }

    #[inline]
    pub fn flags(&self, state: GameState) -> Flags {
        self.setting(state).flags | self.graph.under(state.spot).plates
    }

    pub fn items(&self, state: GameState) -> ItemSet {
        self.held[self.setting(state).held]
    }

    pub fn crates_in(&self, state: GameState) -> &[Cell] {
        &self.crates[self.setting(state).crates]
    }

    /// Whether all is done but to get to the goal.
    pub fn is_work_done(&self, state: GameState) -> bool {
        let crates = self.crates_in(state);
        self.graph.marks.mechanisms.targets.cells().all(|target| crates.contains(&target))
            && self.needed.is_subset(self.items(state))
    }

    /// Whether a plan may end here, the clock aside.
    #[inline]
    pub fn is_won(&self, state: GameState) -> bool {
        self.graph.spot(state.spot).is_goal && self.is_work_done(state)
    }

    /// Replaces `acts` by those that the body may try.
    #[inline]
    pub fn list_acts(&self, state: GameState, acts: &mut Vec<GameAct>) {
        acts.clear();
        acts.extend(self.graph.links_from(state.spot).map(GameAct::Move));
        self.add_collects(state, acts);
    }

    #[inline]
    pub fn add_collects(&self, state: GameState, acts: &mut Vec<GameAct>) {
        let spot = self.graph.spot(state.spot);
        if spot.underfoot != NOTHING && !spot.is_due {
            let available = self.available(self.items(state), self.graph.under(state.spot).items);
            acts.extend(available.iter().map(|item| GameAct::Collect(item as u32)));
        }
    }

    /// Makes an act, if there is one, and all the moves that are then forced. `steps` is replaced by the legal ones.
    /// There is no result if one is illegal, or if they never end.
    #[inline]
    pub fn play(
        &mut self,
        from: GameState,
        act: Option<GameAct>,
        steps: &mut Vec<Transition>,
    ) -> Result<Option<GameState>, Limit> {
        steps.clear();
        let mut state = from;
        let mut next = act.or_else(|| self.forced(state));
        // A circle is found by coming back to a mark, which is moved on at each power of two.
        let mut mark = None;
        while let Some(act) = next {
            let (settings, held, crates) = (&self.settings, &self.held, &self.crates);
            let of_lists = || 2 * crates.values().len() * size_of_val(&*crates[0]);
            self.allowance
                .step(|| settings.bytes() + held.bytes() + crates.bytes() + of_lists() + size_of_val(&**steps))?;
            let Some(step) = self.step(state, act) else { return Ok(None) };
            steps.push(step);
            state = step.to;
            if mark == Some(state) {
                return Ok(None);
            }
            if steps.len().is_power_of_two() {
                mark = Some(state);
            }
            next = self.forced(state);
        }
        Ok(Some(state))
    }

    #[inline]
    fn forced(&self, state: GameState) -> Option<GameAct> {
        self.graph.spot(state.spot).is_due.then(|| GameAct::Move(self.graph.links_from(state.spot).start))
    }

    /// One act, unless it is illegal.
    #[inline]
    pub fn step(&mut self, from: GameState, act: GameAct) -> Option<Transition> {
        let (to, ticks) = match act {
            GameAct::Move(link) => {
                let link = self.graph.link(link);
                (self.follow(from, link)?, link.ticks)
            }
            GameAct::Collect(item) => (self.collect(from, item as usize), self.world.items.all[item as usize].dwell),
        };
        Some(Transition { act, from, to, ticks })
    }

    fn collect(&mut self, from: GameState, item: usize) -> GameState {
        let mut setting = Setting { held: self.held.number(self.items(from).with(item)), ..self.setting(from) };
        self.pick_up(&mut setting, from.spot);
        self.state(self.graph.spot(from.spot).twin, setting)
    }

    #[inline]
    fn follow(&mut self, from: GameState, link: SpotLink) -> Option<GameState> {
        if !self.has_crates && self.graph.is_plain(link) {
            return Some(self.settled(GameState { spot: link.to, ..from }));
        }
        if link.to == NOWHERE {
            return None;
        }
        let before = self.setting(from);
        let mut setting = before;
        let needs = &self.graph.needs[link.needs];
        if !self.has_what_it_needs(from, link, needs) {
            return None;
        }
        setting.used |= needs.tolls;
        if self.meets_a_crate(from, link) {
            self.push(from, link, &mut setting)?;
        }
        setting.flags = self.graph.after_switches(setting.flags, from.spot, link.to);
        self.pick_up(&mut setting, link.to);

        let under = self.graph.under(link.to);
        let flags = setting.flags | under.plates;
        let is_clear = |&cell: &Cell| self.graph.marks.on(cell).is_none_or(|mark| mark.opening.holds(flags));
        let have_flags_changed = flags != self.flags(from);
        if !under.opening.holds(flags) || (have_flags_changed && !self.crates[setting.crates].iter().all(is_clear)) {
            return None;
        }
        Some(if setting == before {
            self.settled(GameState { spot: link.to, ..from })
        } else {
            self.state(link.to, setting)
        })
    }

    fn state(&mut self, spot: SpotId, setting: Setting) -> GameState {
        let setting = self.settings.number(setting);
        self.settled(GameState { spot, setting })
    }

    /// Drops a due move that is blocked.
    #[inline]
    pub fn settled(&self, state: GameState) -> GameState {
        let spot = self.graph.spot(state.spot);
        if !spot.is_due || spot.twin == state.spot {
            return state;
        }
        let link = self.graph.link(self.graph.links_from(state.spot).start);
        let is_forced =
            self.has_what_it_needs(state, link, &self.graph.needs[link.needs]) && !self.meets_a_crate(state, link);
        if is_forced { state } else { GameState { spot: spot.twin, ..state } }
    }

    #[inline]
    fn has_what_it_needs(&self, state: GameState, link: SpotLink, needs: &Needs) -> bool {
        if link.needs == NOTHING {
            return true;
        }
        let used = self.setting(state).used;
        let unpaid = needs.tolls & !used;
        let can_pay = || {
            self.graph.moves.kind(link.motion) == MoveKind::Own
                && self.graph.marks.purses.iter().all(|purse| {
                    ((used | unpaid) & purse.tolls).count_ones() <= purse.held + (used & purse.tokens).count_ones()
                })
        };
        needs.opening.holds(self.flags(state))
            && (unpaid == 0 || can_pay())
            && needs.keys.iter().all(|keys| keys.meets(self.items(state)))
    }

    #[inline]
    fn meets_a_crate(&self, state: GameState, link: SpotLink) -> bool {
        if !self.has_crates {
            return false;
        }
        let at = self.graph.spot(state.spot).pose.at;
        let motion = self.graph.moves.motion(link.motion);
        let mut runs = motion.entered.runs().iter().chain(motion.swept.runs()).map(|run| run.shifted(at));
        let crates = self.crates_in(state);
        runs.any(|run| crates.iter().any(|cell| cell.y == run.y && (run.from..run.to).contains(&cell.x)))
    }

    /// Moves the crates that are in a move's way, unless one cannot go.
    fn push(&mut self, from: GameState, link: SpotLink, setting: &mut Setting) -> Option<()> {
        let at = self.graph.spot(from.spot).pose.at;
        let motion = self.graph.moves.motion(link.motion);
        if self.graph.moves.kind(link.motion) != MoveKind::Own || !motion.can_push() {
            return None;
        }
        let shape = &self.world.body.facings[motion.to].shape;
        let mut crates = self.crates_in(from).to_vec();
        for cell in &mut crates {
            if motion.swept.contains(*cell - at) {
                return None;
            }
            if motion.entered.contains(*cell - at) {
                // Both move by the same step, so the body ends on the crate if it covers it now.
                if shape.contains(*cell - at) || self.is_solid(*cell + motion.by, from) {
                    return None;
                }
                *cell = *cell + motion.by;
            }
        }
        setting.flags = setting.flags & !self.plates | held_on_by(&crates, self.graph);
        setting.crates = self.crates.number(in_reading_order(crates));
        Some(())
    }

    fn is_solid(&self, cell: Cell, state: GameState) -> bool {
        let is_barred =
            self.graph.marks.on(cell).is_some_and(|mark| {
                !mark.opening.holds(self.flags(state)) || mark.toll & !self.setting(state).used != 0
            });
        is_barred
            || self.world.terrain.is_wall(cell)
            || self.crates_in(state).contains(&cell)
            || self.world.items.keys_to(cell).is_some_and(|keys| !keys.meets(self.items(state)))
    }

    /// Takes the tokens in a spot, and the items that need no collect.
    #[inline]
    fn pick_up(&mut self, setting: &mut Setting, spot: SpotId) {
        let under = self.graph.under(spot);
        setting.used |= under.tokens;
        if self.instant.is_empty() || under.items.is_empty() {
            return;
        }
        loop {
            let held = self.held[setting.held];
            let ready = self.available(held, under.items & self.instant);
            if ready.is_empty() {
                return;
            }
            setting.held = self.held.number(held | ready);
        }
    }

    fn available(&self, held: ItemSet, here: ItemSet) -> ItemSet {
        (here - held).iter().filter(|&item| self.world.items.all[item].after.is_subset(held)).collect()
    }
}

fn in_reading_order(mut cells: Vec<Cell>) -> Arc<[Cell]> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.into()
}

/// The flags of the plates under some crates.
fn held_on_by(crates: &[Cell], graph: &Graph<'_>) -> Flags {
    crates.iter().filter_map(|&cell| graph.marks.on(cell)).fold(0, |flags, mark| flags | mark.plates)
}
