//! Random fleets, each from a seed.

use fastrand::Rng;
use serde_json::{Value, json};

use super::brute::Brute;
use super::puzzle::{Gate, Puzzle, Standard, Xy, Zone};
use super::random::{Dice, Kind};

const WAYS: [Xy; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Each agent is a level of its own, on the same map and clock.
pub struct Crew {
    pub agents: Vec<Puzzle>,
    pub gap: u64,
    pub is_makespan: bool,
}

impl Crew {
    pub fn to_json(&self) -> String {
        let mut levels: Vec<Value> =
            self.agents.iter().map(|own| serde_json::from_str(&own.to_json()).unwrap()).collect();
        let take_own = |level: &mut Value| {
            let table = level.as_object_mut().unwrap();
            let mut own: Value =
                ["body", "start", "goal", "item"].map(|key| (key, table.remove(key).unwrap())).into_iter().collect();
            own["start"].as_object_mut().unwrap().remove("tick");
            own["item"].as_array_mut().unwrap().iter_mut().for_each(|item| item["opens"] = Value::Null);
            own
        };
        levels[0]["agent"] = levels.iter_mut().map(take_own).collect();
        levels[0]["fleet"] = json!({"gap": self.gap, "minimize": if self.is_makespan { "makespan" } else { "sum" }});
        levels[0].to_string()
    }

    /// Adds an agent, if it can finish alone and starts clear of the others.
    fn offer(&mut self, agent: Puzzle) {
        let start_cells =
            |puzzle: &Puzzle| Some(Brute::new(puzzle)).and_then(|brute| Some(brute.covered(brute.start()?)));
        let taken: Vec<Xy> = self.agents.iter().filter_map(start_cells).flatten().collect();
        let is_clear = start_cells(&agent).is_some_and(|cells| cells.iter().all(|cell| !taken.contains(cell)));
        if is_clear && Brute::new(&agent).answer().is_some() {
            self.agents.push(agent);
        }
    }
}

/// The body and task of one level, on the map of another, without what a fleet may not have.
fn agent_of(mut own: Puzzle, shared: &Puzzle) -> Puzzle {
    (own.start.2, own.body.cut_corners) = (0, false);
    own.body.stride = shared.body.stride;
    own.items.truncate(2);
    own.items.iter_mut().for_each(|item| item.opens.clear());
    let Puzzle { body, facings, moves, start, goal, goal_facing, cover, stay, items, .. } = own;
    Puzzle { body, facings, moves, start, goal, goal_facing, cover, stay, items, ..shared.clone() }
}

/// Two or three bodies of any kind, on a map and a clock that are small enough for the brute-force search.
pub fn mixed(seed: u64) -> Crew {
    mixed_with(seed, |_, _| ())
}

/// The same with strides, fences or holes, or else single cells with those.
pub fn rough(seed: u64) -> Crew {
    if seed.is_multiple_of(3) {
        return mixed_with(seed, Dice::add_strides_fences_or_holes);
    }
    let mut dice = Dice(Rng::with_seed(!seed), (4, 2));
    loop {
        let count = dice.pick(&[2, 2, 2, 2, 3]);
        let plain = classic(dice.0.u64(..), dice.1, count);
        let mut shared = plain.agents[0].clone();
        dice.add_strides_fences_or_holes(&mut shared);
        let mut crew = Crew { agents: Vec::new(), ..plain };
        plain
            .agents
            .into_iter()
            .for_each(|Puzzle { start, goal, .. }| crew.offer(Puzzle { start, goal, ..shared.clone() }));
        if crew.agents.len() == count {
            return crew;
        }
    }
}

/// Two bodies of any kind, or two single cells, of which most have a ramp.
pub fn with_ramps(seed: u64) -> Crew {
    let ramped = |number: u64| {
        let plain = if seed.is_multiple_of(3) { mixed(number) } else { classic(number, (3, 2), 2) };
        let mut crew = Crew { agents: Vec::new(), ..plain };
        for (agent, ramp) in plain.agents.into_iter().zip([1, number % 3]) {
            crew.offer(Puzzle { ramp, ..agent });
        }
        crew
    };
    (1_000 * seed..).map(ramped).find(|crew| crew.agents.len() == 2).unwrap()
}

fn mixed_with(seed: u64, add: fn(&mut Dice, &mut Puzzle)) -> Crew {
    let mut dice = Dice(Rng::with_seed(seed), (0, 0));
    loop {
        let kind = dice.pick(&[Kind::Bodies, Kind::Errands, Kind::Clocks, Kind::Doors, Kind::Everything, Kind::Sight]);
        let mut shared = dice.puzzle(kind);
        add(&mut dice, &mut shared);
        let cells = shared.size().0 * shared.size().1;
        if cells > 16 || Brute::new(&shared).rhythm().1 > 12 {
            continue;
        }
        let mut crew = Crew { agents: Vec::new(), gap: dice.pick(&[0, 0, 0, 1, 2]), is_makespan: dice.chance(25) };
        // With a gap, each agent's last few poses are part of the brute force's state.
        let count = if cells <= 9 && kind == Kind::Bodies && crew.gap == 0 { 3 } else { 2 };
        for _ in 0..8 {
            let is_fit = |own: &Puzzle| own.size() == shared.size() && !own.goal.is_empty();
            crew.offer(agent_of(std::iter::repeat_with(|| dice.puzzle(kind)).find(is_fit).unwrap(), &shared));
            if crew.agents.len() == count {
                return crew;
            }
        }
    }
}

/// So many single cells that step four ways, each with a goal of its own. Some maps have one-way lanes.
pub fn classic(seed: u64, size: Xy, count: usize) -> Crew {
    let mut dice = Dice(Rng::with_seed(seed), size);
    let body = Standard {
        shape: vec![(0, 0)],
        steps: [Some(1); 3],
        pivots: vec![(0.0, 0.0)],
        clearance: "box",
        ..Standard::default()
    };
    loop {
        let walls = dice.pick(&[0, 10, 25]);
        let costs = (0..size.1).map(|_| (0..size.0).map(|_| u64::from(!dice.chance(walls))).collect()).collect();
        let lane = |dice: &mut Dice| Zone { at: dice.barrier(), oneway: Some(dice.pick(&WAYS)), ..Zone::default() };
        let zones = if dice.chance(30) { dice.several(1..=3, lane) } else { Vec::new() };
        let shared = Puzzle { costs, zones, body: body.clone(), ..Puzzle::default() };
        let mut crew = Crew { agents: Vec::new(), gap: 0, is_makespan: dice.chance(15) };
        for _ in 0..4 * count {
            let goal = vec![dice.cell()];
            if crew.agents.iter().all(|other| other.goal != goal) {
                crew.offer(Puzzle { start: (dice.cell(), 0, 0), goal, ..shared.clone() });
            }
            if crew.agents.len() == count {
                return crew;
            }
        }
    }
}

/// Single cells that step, with one thing that the benchmarks lack: a slow cell, a gate, a gap, a finer tick, or a goal
/// area for all.
pub fn nearly_classic(seed: u64, size: Xy, count: usize) -> Crew {
    let mut dice = Dice(Rng::with_seed(!seed), size);
    loop {
        let plain = classic(dice.0.u64(..), size, count);
        let (cell, from, step) = (dice.cell(), dice.0.u64(1..4), dice.0.u64(2..5));
        let area: Vec<Xy> = plain.agents.iter().map(|own| own.goal[0]).take(dice.0.usize(2..=count.max(2))).collect();
        let gate = Gate { at: vec![cell], closed: vec![(from, Some(from + step))], period: None, phase: 0 };
        let change = seed % 5;
        let mut crew = Crew { agents: Vec::new(), gap: if change == 0 { step - 1 } else { 0 }, ..plain };
        for mut agent in plain.agents {
            match change {
                1 => agent.costs[cell.1 as usize][cell.0 as usize] *= step.min(3),
                2 => agent.gates.push(gate.clone()),
                3 => agent.body.steps = [Some(step); 3],
                4 => agent.goal = area.clone(),
                _ => {}
            }
            crew.offer(agent);
        }
        if crew.agents.len() == count {
            return crew;
        }
    }
}
