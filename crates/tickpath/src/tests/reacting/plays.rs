//! The verifier, and the search from a beginning, against the twin in random plays.

use fastrand::Rng;
use serde_json::{Value, json};

use super::random_mechanics::{assorted, small_mechanics};
use super::replay::check_plan;
use super::twin::{Act, Position, Reacting, shift};
use crate::tests::properties::build;
use crate::tests::puzzle::{OwnMove, WAYS, plus};
use crate::{Limits, Outcome, Plan};

const LONGEST_PLAY: usize = 14;

fn plan_of(rules: &Reacting<'_>, steps: &[Value]) -> Plan {
    let start = rules.step(&Act::named("start"), &rules.start().unwrap());
    Plan::from_json(&json!({"start": start, "steps": steps}).to_string()).unwrap()
}

/// The legal steps, each with the position after it.
fn steps_from(rules: &Reacting<'_>, now: &Position) -> Vec<(Value, Position)> {
    rules.actions(now).into_iter().map(|(act, next)| (rules.step(&act, &next), next)).collect()
}

/// One such step after another. Where it can, it keeps out of the chasers' reach.
fn random_play(rules: &Reacting<'_>, random: &mut Rng) -> Vec<(Value, Position)> {
    let (mut now, mut play) = (rules.start().unwrap(), Vec::new());
    while play.len() < LONGEST_PLAY {
        let all = steps_from(rules, &now);
        // Two of the random moves may look alike in a plan, and differ in what follows.
        let is_plain = |(step, next): &&(Value, Position)| all.iter().all(|other| other.0 != *step || other.1 == *next);
        let plain: Vec<_> = all.iter().filter(is_plain).collect();
        let draws = [random.choice(&plain), random.choice(&plain)].into_iter().flatten();
        let Some(&chosen) = draws.max_by_key(|(_, next)| rules.after_the_chasers(next).is_some()) else { break };
        now = chosen.1.clone();
        play.push(chosen.clone());
    }
    play
}

/// The steps that a player might try, legal or not.
fn attempts(rules: &Reacting<'_>, now: &Position) -> Vec<Value> {
    let (body, parts) = (now.body, &rules.parts);
    let later = |ticks: u64| now.at_tick(body.tick + ticks);
    let moved = |name: &str, own: &OwnMove| {
        let body = rules.brute.moved(body, own, name == "jump");
        (Act::named(name), Position { body, ..now.clone() })
    };
    let mut all = vec![(Act::named("wait"), later(1))];
    let items = rules.puzzle.items.iter().enumerate().filter(|(_, item)| item.dwell > 0);
    all.extend(items.map(|(number, item)| (Act { item: Some(number), ..Act::named("collect") }, later(item.dwell))));
    all.extend(rules.brute.moves.iter().filter(|(_, own)| own.from == body.facing).map(|(name, own)| moved(name, own)));
    all.extend(rules.portals.iter().map(|(_, own)| moved("jump", &shift(body, own.by, own.ticks, &[]))));
    all.extend(now.forced.iter().map(|(name, by, ticks, clear)| moved(name, &shift(body, *by, *ticks, clear))));
    for way in WAYS {
        let floor = [("slide", parts.slide_ticks), ("ride", parts.ride_ticks)];
        all.extend(
            floor
                .iter()
                .filter(|_| !parts.ice.is_empty())
                .map(|&(name, ticks)| moved(name, &shift(body, way, ticks, &[]))),
        );
        for (number, piece) in rules.pieces.iter().enumerate() {
            let mut next = later(piece.ticks);
            for _ in 0..3 {
                next.pieces[number] = plus(next.pieces[number], way);
                all.push((Act { piece: Some(number), ..Act::named("shift") }, next.clone()));
            }
        }
    }
    all.iter().map(|(act, next)| rules.step(act, next)).collect()
}

#[test]
fn the_verifier_takes_the_steps_that_the_twin_does_and_no_others() {
    let (mut legal, mut illegal, mut wins) = (0, 0, 0);
    for (seed, puzzle) in (0..).zip(small_mechanics(64)) {
        let (world, rules, mut steps) = (build(&puzzle), Reacting::new(&puzzle), Vec::new());
        let mut now = rules.start().unwrap();
        let mut play = random_play(&rules, &mut Rng::with_seed(seed)).into_iter();
        loop {
            let actions = steps_from(&rules, &now);
            for step in attempts(&rules, &now) {
                let ends: Vec<_> = actions.iter().filter(|(own, _)| *own == step).collect();
                let plan = plan_of(&rules, &[&steps[..], &[step]].concat());
                let fault = world.verify(&plan).err();
                let context = || format!("{fault:?}\n{}\n{}", puzzle.to_json(), json!(plan));
                let blamed = fault.as_ref().and_then(|fault| fault.step());
                assert_eq!(blamed, ends.is_empty().then_some(steps.len() + 1), "{}", context());
                assert_eq!(fault.is_none(), ends.iter().any(|(_, next)| rules.is_end(next)), "{}", context());
                *(if ends.is_empty() { &mut illegal } else { &mut legal }) += 1;
                wins += u32::from(fault.is_none());
            }
            let Some((step, next)) = play.next() else { break };
            steps.push(step);
            now = next;
        }
    }
    assert!(legal > 1000 && illegal > 1000 && wins > 10, "{legal} {illegal} {wins}");
}

#[test]
fn a_random_beginning_is_finished_as_fast_as_the_twin_does_it() {
    let (mut solved, mut lost) = (0, 0);
    for (seed, puzzle) in (0..).zip(small_mechanics(130)) {
        let (world, rules) = (build(&puzzle), Reacting::new(&puzzle));
        let (steps, ends): (Vec<_>, Vec<_>) = random_play(&rules, &mut Rng::with_seed(!seed)).into_iter().unzip();
        for (last, end) in ends.iter().enumerate().filter(|(last, _)| (last + 1).is_power_of_two()) {
            let beginning = plan_of(&rules, &steps[..=last]);
            let context = || format!("{}\n{}", puzzle.to_json(), json!(beginning));
            let expected = rules.search(end.clone(), |now| rules.is_end(now)).map(|rest| beginning.ticks() + rest);
            let outcome =
                world.solve_after(&beginning, &Limits::new()).unwrap_or_else(|error| panic!("{error}: {}", context()));
            assert_eq!(outcome.ticks(), expected, "{}", context());
            outcome.plan().into_iter().for_each(|plan| check_plan(&world, &rules, plan));
            *(if expected.is_some() { &mut solved } else { &mut lost }) += 1;
        }
    }
    assert!(solved > 50 && lost > 20, "{solved} {lost}");
}

#[test]
fn any_beginning_of_a_fastest_plan_is_finished_as_fast() {
    for puzzle in assorted(200) {
        let world = build(&puzzle);
        let Outcome::Solved(plan) = world.solve() else { continue };
        for tick in (puzzle.start.2..=puzzle.start.2 + plan.ticks()).step_by(2) {
            let whole = world.solve_after(&plan.until(tick), &Limits::new()).unwrap();
            assert_eq!(whole.ticks(), Some(plan.ticks()), "until {tick}: {}", puzzle.to_json());
            world.verify(whole.plan().unwrap()).unwrap_or_else(|fault| panic!("{fault}: {}", puzzle.to_json()));
        }
    }
}
