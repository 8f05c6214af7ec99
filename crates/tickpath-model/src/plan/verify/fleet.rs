//! Checks a fleet's plans: each alone, and then the cells that they hold.

use rustc_hash::FxHashMap;

use super::replay::{Replay, STEPS_BETWEEN_CHECKS};
use super::violation::{Checked, OF_ONE_BODY, Violation, broken, check_length};
use crate::error::Result;
use crate::grid::{Cell, Region};
use crate::level::Minimize;
use crate::plan::Plan;
use crate::world::{Fleet, World};

const FOR_GOOD: u64 = u64::MAX / 2;

#[derive(Clone, Copy)]
struct Held {
    agent: usize,
    first: u64,
    last: u64,
}

/// A step that could be any of several moves, which sweep different cells.
struct Doubt {
    sweeps: Vec<Region>,
    held: Held,
}

/// The least is the first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Collision {
    tick: u64,
    agents: [usize; 2],
    cell: [i32; 2],
    how: String,
}

#[derive(Default)]
struct Ledger {
    held: FxHashMap<Cell, Vec<Held>>,
    /// For each move of one tick, by its beginning and a cell that it leaves: its agent and the cells that it enters.
    leaving: FxHashMap<(u64, Cell), (usize, Vec<Cell>)>,
    doubts: Vec<Doubt>,
    trade: Option<Collision>,
    lasts: Option<u64>,
}

/// It goes on for as long as `may_go_on` does not fail. A shift `lasts` until a tick, whenever its robots' steps end.
pub fn verify_fleet(fleet: &Fleet, plans: &Plan, lasts: Option<u64>, may_go_on: impl Fn() -> Result<()>) -> Result<()> {
    if !plans.is_fleet() {
        return Err(Violation::new(None, OF_ONE_BODY.into()).into());
    }
    let by_name: FxHashMap<&str, &Plan> = plans.agents().filter(|(_, own)| !own.is_fleet()).collect();
    if let Some((name, _)) = fleet.agents().find(|(name, _)| !by_name.contains_key(name)) {
        return Err(Violation::new(None, format!("there is no plan for the agent {name:?}")).into());
    }
    if plans.agents.len() != fleet.agents.len() {
        return Err(Violation::new(
            None,
            format!("there are {} plans for {} agents", plans.agents.len(), fleet.agents.len()),
        )
        .into());
    }
    let mut ledger = Ledger { lasts, ..Ledger::default() };
    for (agent, (name, world)) in fleet.agents().enumerate() {
        let alone = ledger.add(agent, world, by_name[name], &may_go_on);
        alone.map_err(|error| error.map_violation(|violation| violation.of_agents(vec![name.into()])))?;
    }
    let Some(Collision { tick, agents, cell, how }) = ledger.first_collision(fleet.gap) else {
        return Ok(check_claims(fleet, plans)?);
    };
    let [one, other] = agents.map(|agent| fleet.agents[agent].name.to_string());
    let collision = Violation::new(Cell::from(cell), format!("the agents {one:?} and {other:?} {how}"));
    Err(collision.of_agents(vec![one, other]).closed_at(tick).into())
}

fn check_claims(fleet: &Fleet, plans: &Plan) -> Checked {
    let claims = [
        ("ticks", plans.stated.ticks, fleet.minimize),
        ("sum", plans.stated.sum, Minimize::Sum),
        ("makespan", plans.stated.makespan, Minimize::Makespan),
    ];
    for (key, stated, what) in claims {
        let truth = plans.total(what);
        if let Some(stated) = stated.filter(|&stated| stated != truth) {
            return broken(None, format!("the plan says that its `{key}` is {stated}, but it is {truth}"));
        }
    }
    Ok(())
}

impl Ledger {
    /// Replays one agent's plan, and notes what it holds.
    fn add(&mut self, agent: usize, world: &World, plan: &Plan, may_go_on: impl Fn() -> Result<()>) -> Result<()> {
        let mut state = Replay::new(world);
        // The cells under the body, each with the tick since which it has held it.
        let mut covered: FxHashMap<Cell, u64> = world.covered(world.start).map(|cell| (cell, 0)).collect();
        for (row, step) in plan.start_and_steps().enumerate() {
            if row % STEPS_BETWEEN_CHECKS == 0 {
                may_go_on()?;
            }
            let (at, begins, sweeps) = (state.pose.at, state.tick, state.sweeps_of(step));
            state.perform(step)?;
            let Some(motion) = state.motion.as_deref() else { continue };
            let ends = state.tick;
            for cell in motion.left.cells_at(at) {
                self.hold(cell, Held { agent, first: covered.remove(&cell).unwrap_or(begins), last: ends - 1 });
            }
            covered.extend(motion.entered.cells_at(at).map(|cell| (cell, begins + 1)));
            let held = Held { agent, first: begins, last: ends };
            if sweeps.len() > 1 {
                self.doubts.push(Doubt { sweeps: sweeps.iter().map(|cells| cells.shifted(at)).collect(), held });
            } else {
                motion.swept.cells_at(at).for_each(|cell| self.hold(cell, held));
            }
            if ends == begins + 1 {
                let [left, entered] = [&motion.left, &motion.entered].map(|cells| cells.cells_at(at).collect());
                self.note_quick_move(agent, begins, left, entered);
            }
        }
        covered.into_iter().for_each(|(cell, first)| self.hold(cell, Held { agent, first, last: FOR_GOOD }));
        match self.lasts {
            Some(end) if state.tick > end => broken(None, format!("its steps go on past the end at tick {end}"))?,
            Some(end) => state.check_stands_until(end)?,
            None => {}
        }
        Ok(state.check_end().and_then(|()| check_length(plan))?)
    }

    fn hold(&mut self, cell: Cell, held: Held) {
        self.held.entry(cell).or_default().push(held);
    }

    fn note_quick_move(&mut self, agent: usize, tick: u64, left: Vec<Cell>, entered: Vec<Cell>) {
        for &cell in &entered {
            let Some((other, theirs)) = self.leaving.get(&(tick, cell)) else { continue };
            if let Some(own) = theirs.iter().find(|cell| left.contains(cell)) {
                let how = format!("trade places between {cell} and {own} from tick {tick} to {}", tick + 1);
                let trade = Collision { tick: tick + 1, agents: [*other, agent], cell: cell.into(), how };
                self.trade = self.trade.take().into_iter().chain([trade]).min();
            }
        }
        self.leaving.extend(left.into_iter().map(|cell| ((tick, cell), (agent, entered.clone()))));
    }

    fn first_collision(mut self, gap: u64) -> Option<Collision> {
        // A move that could have been made in several ways is taken to have gone a way that is clear, if one is.
        for Doubt { sweeps, held } in std::mem::take(&mut self.doubts) {
            let is_too_near = |other: &Held| {
                other.agent != held.agent && other.first <= held.last + gap && held.first <= other.last + gap
            };
            let is_taken = |cell: Cell| self.held.get(&cell).is_some_and(|all| all.iter().any(is_too_near));
            let clear = sweeps.iter().find(|sweep| !sweep.cells().any(is_taken));
            clear.unwrap_or(&sweeps[0]).cells().for_each(|cell| self.hold(cell, held));
        }
        self.held.into_iter().filter_map(|(cell, all)| first_on(cell, all, gap)).chain(self.trade).min()
    }
}

fn first_on(cell: Cell, mut all: Vec<Held>, gap: u64) -> Option<Collision> {
    all.sort_by_key(|held| (held.first, held.agent));
    // Until the first collision, only the agent that has stayed the longest can be too near.
    let mut longest = all[0];
    for held in all {
        if held.agent != longest.agent && held.first <= longest.last + gap {
            let how = if held.first <= longest.last {
                format!("both hold {cell} at tick {}", held.first)
            } else {
                format!("hold {cell} at ticks {} and {}, which is within the gap of {gap}", longest.last, held.first)
            };
            return Some(Collision { tick: held.first, agents: [longest.agent, held.agent], cell: cell.into(), how });
        }
        if held.last > longest.last {
            longest = held;
        }
    }
    None
}
