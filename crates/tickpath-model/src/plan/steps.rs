//! A [`Plan`] and its [`Step`]s, as they are stored.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::Printable;
use crate::grid::Cell;
use crate::level::Minimize;
use crate::world::{Body, Scale};

/// An index into a plan's names.
pub type Name = u32;

/// A start and the steps that follow it; or, for a fleet, such a plan for each of its [`agents`](Plan::agents).
///
/// ```
/// let outcome = tickpath::Level::new("@$\n#!").build()?.solve();
/// let steps: Vec<String> = outcome.plan().unwrap().steps().map(|step| step.to_string()).collect();
/// assert_eq!(steps, ["east to [1, 0], takes 1,0", "south to [1, 1]"]);
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) names: Vec<Arc<str>>,
    pub(super) name_index: FxHashMap<Arc<str>, Name>,
    /// The start, then each step. Names are kept apart because a plan can have millions of these.
    /// A fleet has no rows of its own.
    #[doc(hidden)]
    pub rows: Vec<Row>,
    /// Each item with the row that takes it, in order.
    #[doc(hidden)]
    pub collected: Vec<(usize, Name)>,
    /// Each row that is a collect, with its item.
    #[doc(hidden)]
    pub items: Vec<(usize, Name)>,
    /// Each row that was held up, with those ticks.
    #[doc(hidden)]
    pub late: Vec<(usize, u64)>,
    /// Those of the first rows. A level that does not react has none.
    #[doc(hidden)]
    pub effects: Vec<Effects>,
    #[doc(hidden)]
    pub real: Option<Real>,
    pub(super) stated: Stated,
    /// Whether the seconds in its file are those of the usual tick.
    pub(super) has_usual_tick: bool,
    /// Whose plan it is, in a fleet.
    pub(super) agent: Option<Arc<str>>,
    pub(super) agents: Vec<Self>,
    /// Which total of the agents' ticks is the plan's own.
    pub(super) minimize: Minimize,
}

/// The first three are there only if the level has crates, tokens or switches, or if a plan's file states it.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub pushed: Option<Vec<(Cell, Cell)>>,
    pub paid: Option<Vec<Cell>>,
    pub flags: Option<Vec<Arc<str>>>,
    /// The piece that a shift moves, and where to.
    pub shifted: Option<(Arc<str>, Cell)>,
    /// Whether the step is a move that the floor forces.
    pub is_forced: bool,
}

/// What turns a plan's cells and ticks into real units.
#[derive(Clone)]
pub struct Real {
    pub(super) scale: Arc<Scale>,
    pub(super) body: Arc<Body>,
}

/// The lengths that a plan's file claims.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stated {
    pub(super) ticks: Option<u64>,
    pub(super) sum: Option<u64>,
    pub(super) makespan: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub tick: u64,
    pub at: Cell,
    pub facing: Name,
    pub action: Name,
}

/// What a list that is sorted by rows has for one.
fn entry_for<T: Copy>(row: usize, entries: &[(usize, T)]) -> Option<T> {
    entries.binary_search_by_key(&row, |&(own, _)| own).ok().map(|place| entries[place].1)
}

impl Plan {
    /// Nothing yet, not even a start: the caller adds that next.
    #[doc(hidden)]
    pub fn blank() -> Self {
        Self {
            names: Vec::new(),
            name_index: FxHashMap::default(),
            rows: Vec::new(),
            collected: Vec::new(),
            items: Vec::new(),
            late: Vec::new(),
            effects: Vec::new(),
            real: None,
            stated: Stated::default(),
            has_usual_tick: false,
            agent: None,
            agents: Vec::new(),
            minimize: Minimize::Sum,
        }
    }

    /// The ticks from the start to the end of the last step. For a fleet it is the [`sum`](Plan::sum) or the
    /// [`makespan`](Plan::makespan), whichever the level asks for.
    pub fn ticks(&self) -> u64 {
        self.total(self.minimize)
    }

    /// The tick, pose and items at the start, whose action is `"start"`. A fleet has none: each agent has its own.
    pub fn start(&self) -> Option<Step<'_>> {
        self.start_and_steps().next()
    }

    /// One body's step, counted from 1, or its start.
    #[doc(hidden)]
    pub fn step(&self, row: usize) -> Step<'_> {
        Step { plan: self, row }
    }

    /// The steps in order. Those of a fleet come agent by agent, and [`Step::agent`] says whose each is.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_>> + DoubleEndedIterator + Clone {
        let of_agents: Vec<Step<'_>> = self.agents.iter().flat_map(|plan| plan.start_and_steps().skip(1)).collect();
        let count = if self.is_fleet() { of_agents.len() } else { self.rows.len() - 1 };
        (0..count).map(move |index| if self.is_fleet() { of_agents[index] } else { self.step(index + 1) })
    }

    /// Those of one body.
    #[doc(hidden)]
    pub fn start_and_steps(&self) -> impl Iterator<Item = Step<'_>> {
        (0..self.rows.len()).map(|row| self.step(row))
    }

    /// The beginning that is over by a tick of the clock. A wait that goes on past it is cut short.
    #[must_use]
    pub fn until(&self, tick: u64) -> Self {
        if self.is_fleet() {
            return Self::of_fleet(self.agents().map(|(name, own)| (name, own.until(tick))), self.minimize);
        }
        let mut plan = Self { stated: Stated::default(), ..self.clone() };
        let mut kept = 1 + self.steps().take_while(|step| step.tick() <= tick).count();
        if kept < self.rows.len() && self.step(kept).action() == "wait" && self.step(kept - 1).tick() < tick {
            plan.rows[kept].tick = tick;
            kept += 1;
        }
        plan.rows.truncate(kept);
        plan.effects.truncate(kept);
        plan.collected.retain(|&(row, _)| row < kept);
        plan.items.retain(|&(row, _)| row < kept);
        plan.late.retain(|&(row, _)| row < kept);
        plan
    }

    /// This plan, and then one that starts where it ends.
    #[doc(hidden)]
    pub fn followed_by(&self, rest: &Self) -> Self {
        let mut whole = self.clone();
        whole.append(rest);
        whole
    }

    /// The same, in place.
    #[doc(hidden)]
    pub fn append(&mut self, rest: &Self) {
        for step in rest.steps() {
            for name in step.collected() {
                let name = self.intern(name);
                self.collected.push((self.rows.len(), name));
            }
            step.item().into_iter().for_each(|item| self.name_next_item(item));
            let (facing, action) = (self.intern(step.facing()), self.intern(step.action()));
            self.rows.push(Row { tick: step.tick(), at: step.at(), facing, action });
            self.effects.extend(step.effects().cloned());
        }
    }

    /// Says what the collect in the next row takes.
    #[doc(hidden)]
    pub fn name_next_item(&mut self, item: &str) {
        let name = self.intern(item);
        self.items.push((self.rows.len(), name));
    }

    /// The index of a name, which is added if it is new.
    #[doc(hidden)]
    pub fn intern(&mut self, name: &str) -> Name {
        self.name_index.get(name).copied().unwrap_or_else(|| {
            let (name, index) = (Arc::<str>::from(name), self.names.len() as Name);
            self.names.push(name.clone());
            self.name_index.insert(name, index);
            index
        })
    }

    fn name(&self, index: Name) -> &str {
        &self.names[index as usize]
    }
}

/// One action of a plan, with the tick and pose at its end.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub(super) plan: &'a Plan,
    pub(super) row: usize,
}

impl<'a> Step<'a> {
    /// `"wait"`, `"collect"`, `"shift"`, or the name of a move.
    pub fn action(&self) -> &'a str {
        self.plan.name(self.stored().action)
    }

    pub(crate) fn following(&self) -> Option<Self> {
        (self.row + 1 < self.plan.rows.len()).then(|| self.plan.step(self.row + 1))
    }

    /// The item that a collect takes.
    pub fn item(&self) -> Option<&'a str> {
        entry_for(self.row, &self.plan.items).map(|item| self.plan.name(item))
    }

    /// In the record of a shift, the ticks for which a move was held up.
    pub fn late(&self) -> u64 {
        entry_for(self.row, &self.plan.late).unwrap_or(0)
    }

    /// The clock when the step ends.
    pub fn tick(&self) -> u64 {
        self.stored().tick
    }

    /// The top-left cell of the body's bounding box.
    pub fn at(&self) -> Cell {
        self.stored().at
    }

    /// The name of the body's facing.
    pub fn facing(&self) -> &'a str {
        self.plan.name(self.stored().facing)
    }

    /// The items that this step takes.
    pub fn collected(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let Self { plan, row } = *self;
        let first = plan.collected.partition_point(|&(taker, _)| taker < row);
        plan.collected[first..].iter().take_while(move |&&(taker, _)| taker == row).map(|&(_, item)| plan.name(item))
    }

    fn stored(&self) -> &'a Row {
        &self.plan.rows[self.row]
    }

    /// The step before this one, or the start.
    pub(super) fn previous(&self) -> Self {
        Self { row: self.row.saturating_sub(1), ..*self }
    }
}

/// A phrase such as `turn-left to [2, 0] facing north`.
impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (action, before) = (Printable(self.action()), self.previous());
        match (self.action(), self.item()) {
            _ if self.row == 0 => write!(f, "start at {}", self.at())?,
            ("wait", _) => write!(f, "wait {} at {}", self.tick().saturating_sub(before.tick()), self.at())?,
            ("collect", Some(item)) => write!(f, "collect {} at {}", Printable(item), self.at())?,
            _ if let Some((piece, to)) = self.shifted() => write!(f, "{action} {} to {to}", Printable(piece))?,
            _ => write!(f, "{action} to {}", self.at())?,
        }
        if self.row == 0 || self.facing() != before.facing() {
            write!(f, " facing {}", Printable(self.facing()))?;
        }
        if self.late() > 0 {
            write!(f, ", {} late", self.late())?;
        }
        let mut taken = self.collected().filter(|&name| Some(name) != self.item()).enumerate();
        taken.try_for_each(|(i, name)| write!(f, "{} {}", if i == 0 { ", takes" } else { " and" }, Printable(name)))?;
        self.write_effects(f)
    }
}

impl fmt::Debug for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step({}: {self})", self.tick())
    }
}
