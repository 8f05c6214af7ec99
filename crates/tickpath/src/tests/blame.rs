//! What a reason blames must really be in the way.

use super::brute::Brute;
use super::properties::{build, seeds};
use super::puzzle::{Puzzle, Xy};
use super::random::{Kind, puzzle};
use crate::{Level, Outcome, Reason, ReasonKind, World};

const GATE: &str = "the gate at";
const GUARD: &str = "the guard whose route begins at";
const DOOR: &str = "the door at";

fn reason(world: &World) -> Option<Reason> {
    match world.solve() {
        Outcome::Unreachable(reason) => Some(reason),
        _ => None,
    }
}

/// The name of each gate, guard and door, in that order.
fn names(puzzle: &Puzzle) -> Vec<String> {
    let name = |kind: &str, (x, y): Xy| format!("{kind} [{x}, {y}]");
    let first_cell = |cells: &[Xy]| *cells.iter().min_by_key(|&&(x, y)| (y, x)).unwrap();
    let gates = puzzle.gates.iter().map(|gate| name(GATE, first_cell(&gate.at)));
    let guards = puzzle.guards.iter().map(|guard| name(GUARD, guard.route[0]));
    let doors = puzzle.doors.iter().map(|&(at, _)| name(DOOR, at));
    gates.chain(guards).chain(doors).collect()
}

fn has_plan_without(puzzle: &Puzzle, gone: &[&String]) -> bool {
    let mut is_kept = names(puzzle).into_iter().map(|name| !gone.contains(&&name));
    let mut eased = puzzle.clone();
    eased.gates.retain(|_| is_kept.next().unwrap());
    eased.guards.retain(|_| is_kept.next().unwrap());
    eased.doors.retain(|_| is_kept.next().unwrap());
    Brute::new(&eased).answer().is_some()
}

#[test]
fn removing_what_is_blamed_gives_a_plan_and_removing_less_does_not() {
    let kinds = [Kind::Doors, Kind::Clocks, Kind::Everything];
    let mut checked = 0;
    for puzzle in seeds(200).flat_map(|seed| kinds.map(|kind| puzzle(kind, seed))) {
        let Some(reason) = reason(&build(&puzzle)).filter(|reason| reason.kind() == ReasonKind::Clock) else {
            continue;
        };
        let context = format!("{reason}\n{}", puzzle.to_json());
        let names = names(&puzzle);
        let blamed: Vec<&String> = names.iter().filter(|name| reason.message().contains(*name)).collect();
        let Some(cell) = reason.cell() else {
            assert!(blamed.is_empty(), "{context}");
            continue;
        };
        assert!(blamed.iter().any(|name| name.ends_with(&cell.to_string())), "{context}");
        assert!(has_plan_without(&puzzle, &blamed), "{context}");
        for spared in &blamed {
            let others: Vec<&String> = blamed.iter().copied().filter(|name| name != spared).collect();
            assert!(!has_plan_without(&puzzle, &others), "{spared} is harmless: {context}");
        }
        checked += 1;
    }
    assert!(checked >= 20, "{checked}");
}

fn blamed(level: &str) -> String {
    let reason = reason(&Level::from_toml(level).unwrap().build().unwrap()).unwrap();
    assert!(reason.cell().is_none_or(|cell| reason.message().contains(&cell.to_string())));
    reason.message().into()
}

fn corridor(gates: impl Iterator<Item = (usize, &'static str)>) -> String {
    let gates: String = gates.map(|(x, closed)| format!("{{ at = [{x}, 0], closed = {closed} }},\n")).collect();
    format!("map = '@................!'\ngate = [\n{gates}]")
}

const BRIEFLY: &str = "{ from = 1, to = 1 }";
const FOR_GOOD: &str = "{ from = 0 }";

#[test]
fn the_one_gate_that_never_opens_is_found_among_many() {
    let message = blamed(&corridor((1..=12).map(|x| (x, BRIEFLY)).chain([(16, FOR_GOOD)])));
    assert!(message.starts_with("the gate at [16, 0] is shut"), "{message}");
}

#[test]
fn two_gates_in_a_row_are_both_named() {
    let message = blamed(&corridor([(3, FOR_GOOD), (5, BRIEFLY), (9, FOR_GOOD)].into_iter()));
    assert!(message.starts_with("the body cannot get past the gate at [3, 0] and the gate at [9, 0],"), "{message}");
}

#[test]
fn too_many_culprits_name_no_place() {
    let message = blamed(&corridor((1..=12).map(|x| (x, FOR_GOOD))));
    assert!(message.starts_with("the gates leave no way through") && !message.contains('['), "{message}");
}

#[test]
fn a_pallet_in_a_one_way_aisle_blames_that_aisle() {
    let map = r#"map = ".....\n.#.#.\n@#.#$\n.#.##\n.....""#;
    let doors = r#"doors = { every = false, map = ".....\nS.N.N\nS.N.N\nS.N.N\n....." }"#;
    let message = blamed(&format!("{map}\n{doors}"));
    assert!(message.starts_with("the door at [4, 1] does not let"), "{message}");
}

/// Most searches here are too long to end at a glance.
#[test]
fn one_barrier_is_found_among_the_shutters_of_a_warehouse() {
    let (width, height, divide, gap) = (200, 100, 150, 48..=50);
    let is_rack = |x: i32, y: i32| y % 6 >= 3 && (6..44).contains(&(x % 50)) && y < 96;
    let symbol = |x, y| if is_rack(x, y) || (x == divide && !gap.contains(&y)) { '#' } else { '.' };
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| symbol(x, y)).collect()).collect();
    let mut level = format!("map = {:?}\nbody = {{ shape = '2x2', turn = 1 }}\n", rows.join("\n"));
    level += "start = { at = [0, 0] }\ngoal = { at = [198, 98] }\n";
    level += "[[gate]]\nat = { from = [150, 48], to = [150, 50] }\nclosed = { from = 100 }\n";
    for (phase, (x, y)) in (0..96).step_by(6).flat_map(|y| [20, 70, 120, 170].map(|x| (x, y))).enumerate() {
        level += &format!("[[gate]]\nat = {{ from = [{x}, {y}], to = [{x}, {}] }}\n", y + 2);
        level += &format!("period = 20\nphase = {phase}\nclosed = {{ from = 0, to = 7 }}\n");
    }
    let message = blamed(&level);
    assert!(message.starts_with("the gate at [150, 48] is shut"), "{message}");
}
