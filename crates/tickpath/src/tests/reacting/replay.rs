//! Between the library's plans and the twin's actions.

use serde_json::{Value, json};

use super::survey::Event;
use super::twin::{Act, Position, Reacting};
use crate::tests::puzzle::{COMPASS, WAYS, Xy, minus};
use crate::{Plan, World};

impl Reacting<'_> {
    /// A step of a plan in JSON, with no more than it must have.
    pub fn step(&self, act: &Act, next: &Position) -> Value {
        let facing = self.puzzle.facing_name(next.body.facing);
        json!({
            "action": act.name, "tick": next.body.tick, "at": next.body.at, "facing": facing,
            "item": act.item.map(|item| format!("i{item}")),
            "piece": act.piece.map(|number| &self.pieces[number].name),
            "to": act.piece.map(|number| next.pieces[number]),
        })
    }

    /// Where a plan ends, with its events. Two moves may look alike in a plan, so it may have several ends.
    pub fn replay(&self, plan: &Plan) -> Vec<(Position, Vec<Event>)> {
        let mut ends = vec![(self.start().unwrap(), Vec::new())];
        for step in serde_json::to_value(plan).unwrap()["steps"].as_array().unwrap() {
            let mut open = std::mem::take(&mut ends);
            while let Some((now, events)) = open.pop() {
                for (act, next) in self.actions(&now).into_iter().filter(|(act, _)| step["action"] == act.name) {
                    let own = self.step(&act, &next);
                    let is_alike = ["at", "facing", "item", "piece", "to"].iter().all(|&key| own[key] == step[key]);
                    let is_a_start = act.name == "wait" && own["tick"].as_u64() < step["tick"].as_u64();
                    let is_whole = own["tick"] == step["tick"] && has_these_pushes(&act, step);
                    let events = [events.clone(), self.events(&now, &act, &next)].concat();
                    match () {
                        () if is_alike && is_a_start => open.push((next, events)),
                        () if is_alike && is_whole && ends.iter().all(|end| end.0 != next) => ends.push((next, events)),
                        () => {}
                    }
                }
            }
        }
        ends
    }

    /// A plan as a player would type it.
    fn list_of_moves(&self, plan: &Plan) -> String {
        let (mut pieces, mut words) = (self.start().unwrap().pieces, Vec::new());
        let way_and_cells = |by: Xy| {
            let way = WAYS.iter().position(|&way| way == (by.0.signum(), by.1.signum())).unwrap();
            format!("{}:{}", COMPASS[way], (by.0 + by.1).abs())
        };
        for (before, step) in plan.start_and_steps().zip(plan.steps()) {
            let (from, (x, y)) = ((before.at().x, before.at().y), (step.at().x, step.at().y));
            words.push(match (step.action(), step.shifted()) {
                (_, Some((name, to))) => {
                    let at = &mut pieces[self.pieces.iter().position(|piece| piece.name == name).unwrap()];
                    let from = std::mem::replace(at, (to.x, to.y));
                    format!("{name}:{}", way_and_cells(minus(*at, from)))
                }
                ("wait", _) => format!("wait:{}", step.tick() - before.tick()),
                ("collect", _) => format!("collect:{}", step.item().unwrap()),
                (name, _) if COMPASS.contains(&name) => way_and_cells(minus((x, y), from)),
                (name, _) => format!("{name}@{x},{y}"),
            });
        }
        words.join(" ")
    }
}

fn has_these_pushes(act: &Act, step: &Value) -> bool {
    let stated: Option<Vec<(Xy, Xy)>> = serde_json::from_value(step["pushed"].clone()).unwrap();
    stated.is_none_or(|all| all.len() == act.pushed.len() && all.iter().all(|push| act.pushed.contains(push)))
}

/// Holds a plan to the twin and to the verifier: as it is, by way of JSON, and as a list of moves and as LURD letters.
pub fn check_plan(world: &World, rules: &Reacting<'_>, plan: &Plan) {
    let json = serde_json::to_string(plan).unwrap();
    let context = || format!("{}\n{json}", rules.puzzle.to_json());
    assert!(rules.replay(plan).iter().any(|(end, _)| rules.is_end(end)), "the twin refuses: {}", context());
    let mut copies = vec![plan.clone(), Plan::from_json(&json).unwrap()];
    // The random moves all have one name, so a list cannot tell them apart.
    let list = plan.steps().all(|step| step.action() != "own").then(|| rules.list_of_moves(plan));
    for moves in list.into_iter().chain(plan.lurd()) {
        copies.push(world.play(&moves).unwrap_or_else(|error| panic!("{moves}: {error}: {}", context())));
    }
    for copy in copies {
        world.verify(&copy).unwrap_or_else(|fault| panic!("{fault}: {}", context()));
        assert_eq!(copy.ticks(), plan.ticks(), "{}", context());
    }
}
