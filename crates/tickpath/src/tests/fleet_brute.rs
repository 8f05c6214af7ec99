//! The rules of a fleet, followed to the letter: all agents at once, one tick at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::brute::{Brute, State};
use super::puzzle::{Xy, shifted};
use super::random_fleets::Crew;

/// A bit for each cell of the map.
type Cells = u128;

/// A few small fleets have many millions of states, with their slow moves, gap and clock.
const MOST_STATES: usize = 8_000;

pub struct TooLarge;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Agent {
    /// At the end of what it is doing.
    state: State,
    /// What it holds at each tick, from `gap` ticks ago until then.
    holds: Vec<Cells>,
    /// The cells that it leaves and enters, if it has just begun a move of one tick.
    trade: (Cells, Cells),
    is_parked: bool,
}

pub struct FleetBrute<'a> {
    crew: &'a Crew,
    brutes: Vec<Brute<'a>>,
    /// The place of the present tick in each agent's holds.
    now: usize,
}

impl<'a> FleetBrute<'a> {
    pub fn new(crew: &'a Crew) -> Self {
        Self { crew, brutes: crew.agents.iter().map(Brute::new).collect(), now: crew.gap as usize }
    }

    fn bits(&self, cells: &[Xy]) -> Cells {
        cells.iter().fold(0, |all, &(x, y)| all | 1 << (y * self.crew.agents[0].size().0 + x))
    }

    fn starts(&self) -> Vec<Agent> {
        let start = |brute: &Brute<'_>| {
            let state = brute.start().unwrap();
            let holds = [vec![0; self.now], vec![self.bits(&brute.covered(state))]].concat();
            Agent { state, holds, trade: (0, 0), is_parked: false }
        };
        self.brutes.iter().map(start).collect()
    }

    /// What an agent can be doing from this tick on, each with the action's name if it begins one.
    fn choices(&self, number: usize, agent: &Agent) -> Vec<(&str, Agent)> {
        let (brute, state) = (&self.brutes[number], agent.state);
        if agent.is_parked || agent.holds.len() > self.now + 1 {
            return vec![("", agent.clone())];
        }
        let begin = |next: State, clear: Cells| {
            let (before, after) = (self.bits(&brute.covered(state)), self.bits(&brute.covered(next)));
            let (left, entered) = (before & !after, after & !before);
            let kept_and_swept = before & after | clear & !before & !after;
            let ticks = next.tick - state.tick;
            let mut holds = agent.holds.clone();
            holds[self.now] |= kept_and_swept;
            holds.extend((1..=ticks).map(|tick| kept_and_swept | entered | if tick < ticks { left } else { 0 }));
            Agent { state: next, holds, trade: if ticks == 1 { (left, entered) } else { (0, 0) }, is_parked: false }
        };
        let mut all: Vec<_> = brute.pauses(state).into_iter().map(|(name, _, next)| (name, begin(next, 0))).collect();
        for (name, own) in brute.moves.iter().filter(|(_, own)| own.from == state.facing) {
            let clear = || self.bits(&shifted(&own.clear, state.at));
            all.extend(
                brute.drives(state, own).into_iter().map(|next| (name.as_str(), begin(brute.take(next), clear()))),
            );
        }
        all.extend(brute.is_end(state).then(|| ("park", Agent { is_parked: true, ..agent.clone() })));
        all
    }

    fn collide(&self, one: &Agent, other: &Agent) -> bool {
        let meets =
            |one: &Agent, other: &Agent| other.holds[..=self.now].iter().any(|held| held & one.holds[self.now] != 0);
        let trade = one.trade.0 & other.trade.1 != 0 && one.trade.1 & other.trade.0 != 0;
        meets(one, other) || meets(other, one) || trade
    }

    fn a_tick_later(&self, number: usize, mut agent: Agent) -> Agent {
        agent.holds.extend(agent.is_parked.then(|| self.bits(&self.brutes[number].covered(agent.state))));
        agent.holds.remove(0);
        Agent { trade: (0, 0), ..agent }
    }

    /// Every way for all agents to go on without a collision at this tick.
    fn joint_choices(&self, agents: &[Agent]) -> Vec<Vec<Agent>> {
        let mut all = vec![Vec::new()];
        for (number, agent) in agents.iter().enumerate() {
            let choices = self.choices(number, agent);
            let pairs = all.iter().flat_map(|earlier| choices.iter().map(move |(_, own)| (earlier, own)));
            all = pairs
                .filter(|(earlier, own)| earlier.iter().all(|other| !self.collide(own, other)))
                .map(|(earlier, own)| [&earlier[..], std::slice::from_ref(own)].concat())
                .collect();
        }
        all
    }

    pub fn answer(&self) -> Result<Option<u64>, TooLarge> {
        let (settles, period) = self.brutes[0].rhythm();
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, 0, self.starts()))]), FxHashSet::default());
        while let Some(Reverse((cost, tick, agents))) = queue.pop() {
            let phase = if tick < settles { tick } else { settles + (tick - settles) % period };
            let timeless = |agent: &Agent| Agent { state: State { tick: 0, ..agent.state }, ..agent.clone() };
            if !seen.insert((phase, agents.iter().map(timeless).collect::<Vec<_>>())) {
                continue;
            }
            if seen.len() > MOST_STATES {
                return Err(TooLarge);
            }
            for next in self.joint_choices(&agents) {
                let moving = next.iter().filter(|agent| !agent.is_parked).count() as u64;
                if moving == 0 {
                    return Ok(Some(cost));
                }
                let later = next.into_iter().enumerate().map(|(number, agent)| self.a_tick_later(number, agent));
                queue.push(Reverse((cost + if self.crew.is_makespan { 1 } else { moving }, tick + 1, later.collect())));
            }
        }
        Ok(None)
    }

    /// The tick of the first collision in a plan in JSON. Each agent's own plan must be legal.
    pub fn first_collision(&self, plan: &Value) -> Option<u64> {
        let mut agents = self.starts();
        for tick in 0.. {
            for (number, agent) in agents.iter_mut().enumerate() {
                let steps = plan["agents"][number]["steps"].as_array().unwrap();
                let step = steps.iter().find(|step| step["tick"].as_u64() > Some(tick));
                let is_it = |(name, next): &(&str, Agent)| match step {
                    _ if name.is_empty() => true,
                    None => *name == "park",
                    Some(step) if step["action"] == "wait" => *name == "wait",
                    Some(step) => {
                        let taken = step["item"].as_str().map_or(0, |name| 1 << name[1..].parse::<u64>().unwrap());
                        let is_there =
                            step["at"] == serde_json::json!(next.state.at) && step["tick"] == next.state.tick;
                        step["action"] == *name && is_there && next.state.held & taken == taken
                    }
                };
                *agent = self.choices(number, agent).into_iter().find(is_it).expect("a legal plan").1;
            }
            if (0..agents.len()).any(|one| agents[..one].iter().any(|other| self.collide(&agents[one], other))) {
                return Some(tick);
            }
            if agents.iter().all(|agent| agent.is_parked) {
                break;
            }
            agents = agents.into_iter().enumerate().map(|(number, agent)| self.a_tick_later(number, agent)).collect();
        }
        None
    }
}
