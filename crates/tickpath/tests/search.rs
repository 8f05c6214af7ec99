//! What the brute-force tests cannot reach: very long waits, limits, many items, large maps and threads.

mod common;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use common::{assert_has, ticks};
use tickpath::{Body, Cancel, Gate, Guard, Item, Level, Limit, Limits, Outcome, Plan, Repeat};
use tickpath_model::world::Rules;

const LONG: u64 = 1_000_000_000_000;

fn solved(level: &Level) -> Plan {
    let world = level.build().unwrap();
    let plan = world.solve_with(&Limits::new().memory(1 << 30)).plan().cloned().expect("it is solved");
    world.verify(&plan).unwrap();
    plan
}

fn scattered(side: usize, percent: u8, seed: u64) -> Level {
    let mut random = fastrand::Rng::with_seed(seed);
    let walls: Vec<u8> =
        (0..side * side).map(|i| u8::from(random.u8(..100) < percent && (i % side).max(i / side) > 3)).collect();
    Level::from_grid(side, &walls, None).unwrap().start((0, 0))
}

fn many_items(count: usize) -> Level {
    let mut random = fastrand::Rng::with_seed(5);
    (0..count).fold(scattered(60, 0, 0), |level, _| level.item(Item::new((random.i32(1..60), random.i32(1..60)))))
}

#[test]
fn a_very_long_wait_is_one_step_while_guards_patrol() {
    let level = Level::new("@....!\n#....#")
        .gate(Gate::new((5, 0)).closed(0, LONG))
        .guard(Guard::new([(1, 0), (4, 0), (4, 1), (1, 1)]).repeat(Repeat::Loop));
    let plan = solved(&level);
    assert_eq!(plan.ticks(), LONG + 1);
    assert!(plan.steps().len() < 12, "{:?}", plan.steps().collect::<Vec<_>>());

    let unrelated =
        [(1, 999_983), (3, 999_979), (5, 999_961)].map(|(x, period)| Gate::new((x, 0)).period(period).closed(1, 9));
    let plan = solved(
        &unrelated.into_iter().fold(Level::new("@.......!"), Level::gate).gate(Gate::new((7, 0)).closed(0, LONG)),
    );
    assert_eq!(plan.ticks(), LONG + 2);
}

#[test]
fn part_of_a_long_clock_can_prove_a_level_unreachable() {
    let gates =
        [(1, 999_983), (2, 999_979), (3, 999_961)].map(|(x, period)| Gate::new((x, 0)).period(period).closed(5, 9));
    let level = gates.into_iter().fold(Level::new("@.....!"), Level::gate).gate(Gate::new((5, 0)).closed(3, None));
    let Outcome::Unreachable(reason) = level.build().unwrap().solve_with(&Limits::new().memory(1 << 30)) else {
        panic!()
    };
    assert_has(reason.message(), "the gate at [5, 0]");
}

#[test]
fn a_plan_past_the_last_tick_is_stopped() {
    let level =
        Level::new(format!("@{}!", "~".repeat(10_000))).legend_cost('~', 1_000_000).body(Body::new().step(1_000_000));
    let Outcome::Stopped(stop) = level.build().unwrap().solve() else { panic!() };
    assert_eq!(stop.limit(), Limit::Ticks);
}

#[test]
fn the_body_waits_where_it_could_have_shuffled() {
    let level = Level::new("@.....!\n##.####")
        .guard(Guard::new([(5, 0), (1, 0), (1, 0), (5, 0), (6, 0)]).repeat(Repeat::Once))
        .goal((5, 0));
    let plan = solved(&level.gate(Gate::new((4, 0)).closed(0, 30)));
    assert_eq!(
        plan.steps().filter(|step| step.action() != "wait").count(),
        5,
        "{:?}",
        plan.steps().collect::<Vec<_>>()
    );
}

#[test]
fn a_stopped_search_has_a_legal_plan_and_an_honest_bound() {
    for level in [many_items(500), many_items(200).gate(Gate::new((30, 30)).period(5).closed(0, 2))] {
        let (world, cancel, seen) = (level.build().unwrap(), Cancel::new(), Arc::new(Mutex::new(Vec::new())));
        let (switch, bounds) = (cancel.clone(), seen.clone());
        let limits = Limits::new().cancel(&cancel).progress(move |progress| {
            bounds.lock().unwrap().push(progress.lower_bound);
            progress.best.into_iter().for_each(|_| switch.cancel());
        });
        let outcome = world.solve_with(&limits);
        let plan = outcome.best().unwrap();
        world.verify(plan).unwrap();
        let seen = seen.lock().unwrap();
        assert!(seen.is_sorted() && seen.iter().all(|&bound| bound <= plan.ticks()));
        if let Outcome::Stopped(stop) = &outcome {
            assert_eq!(stop.limit(), Limit::Cancelled);
            assert!((plan.ticks() * 2 / 3..=plan.ticks()).contains(&stop.lower_bound()), "{stop}");
        }
    }
}

#[test]
fn each_limit_stops_a_search() {
    let world = many_items(40).build().unwrap();
    for (limits, limit) in
        [(Limits::new().time(Duration::ZERO), Limit::Time), (Limits::new().memory(1000), Limit::Memory)]
    {
        assert_eq!(world.ticks(&limits).unwrap_err().limit(), limit);
    }
}

#[test]
fn a_plan_is_the_same_on_any_number_of_threads() {
    let level = (1..10).fold(scattered(600, 5, 1), |level, i| level.item(Item::new((61 * i, 173 * i % 600)).reach(1)));
    let world = level.build().unwrap();
    let [one, many] = [1, 4].map(|threads| world.solve_with(&Limits::new().threads(threads)).to_json());
    assert_has(&one, "\"solved\"");
    assert_eq!(one, many);
}

#[test]
fn a_large_map_gets_the_same_answer_from_a_flood_as_from_safe_intervals() {
    for (seed, shape) in (0..).zip(["1x1", "2x1", "3x2", "##\n#.", "2x1", "2x2"]) {
        let level = scattered(200, [25, 15, 4, 8, 22, 6][seed as usize], seed)
            .body(Body::new().shape(shape).turn(1))
            .goal(tickpath::Place::rectangle((190, 150), (193, 153)));
        let plain = ticks(&level);
        assert_eq!(plain, ticks(&level.clone().gate(Gate::new((100, 100)).closed(LONG, None))), "{shape}");
        assert_eq!(plain, plain.map(|_| solved(&level).ticks()));
    }
}

#[test]
fn a_reason_names_what_to_change() {
    for (level, words) in [
        (
            Level::new("@@.\n...\n#.#\n#!#"),
            "the 2x1 body cannot get to the goal, though a single cell could. It comes closest at [1, 1].",
        ),
        (Level::new("@.#$"), "off from \"3,0\". It comes closest at [1, 0]."),
        (Level::new("@A.a!"), "behind the lock at [1, 0], and its key \"a\" cannot be taken first"),
        (Level::new("@..!").guard(Guard::new([(2, 0)])), "the guard whose route begins at [2, 0]"),
        (Level::new("@.!").goal_facing("west"), "cannot end facing west"),
    ] {
        assert_has(&level.build().unwrap().solve().to_string(), words);
    }
}

#[test]
fn items_are_named_as_the_plan_format_says() {
    let level =
        Level::new("@$.a.A!").item(Item::new((1, 0))).item(Item::new(vec![(2, 0), (4, 0)]).name("coin").each(true));
    let names: Vec<String> = solved(&level).steps().flat_map(|step| step.collected()).map(String::from).collect();
    assert_eq!(names, ["1,0", "1,0#2", "coin@2,0", "a", "coin@4,0"]);
}

#[test]
fn a_thousand_items_are_each_taken_within_a_margin() {
    let mut random = fastrand::Rng::with_seed(7);
    let level = (0..1000).fold(scattered(150, 0, 0).goal("start"), |level, _| {
        level.item(Item::new((random.i32(1..150), random.i32(1..150))).dwell(2))
    });
    let world = level.guard(Guard::new([(75, 0), (75, 149)])).build().unwrap();
    let outcome = world.solve_with(&Limits::new().within(tickpath::Percent::new(20)));
    let plan = outcome.best().unwrap();
    world.verify(plan).unwrap();
    assert_eq!(plan.steps().flat_map(|step| step.collected()).count(), 1000);
    let Outcome::Stopped(stop) = &outcome else { panic!("{outcome}") };
    assert!(stop.limit() == Limit::Within && stop.lower_bound() > 2000, "{stop}");
}

/// Each of these once took gigabytes. The answers follow from the level without its gate.
#[test]
fn a_clock_on_a_tour_of_many_items_takes_little_memory() {
    let tour = many_items(18).goal((59, 59));
    let easy = ticks(&tour).unwrap();
    let answer = |gate: Gate| tour.clone().gate(gate).build().unwrap().ticks(&Limits::new().memory(32 << 20)).unwrap();
    assert_eq!(answer(Gate::new((59, 59)).closed(0, 999)), Some(1000));
    assert_eq!(answer(Gate::new(vec![(58, 59), (59, 58)]).closed(0, 999)), Some(1001));
    assert_eq!(answer(Gate::new((59, 59)).period(200).closed(0, 194)), Some(easy / 200 * 200 + 195));
    assert_eq!(answer(Gate::new((59, 59)).closed(easy + 1, None)), Some(easy));
    assert_eq!(answer(Gate::new((59, 59)).closed(easy, None)), None);
    assert_eq!(answer(Gate::new((59, 59)).closed(0, None)), None);

    let late_item = tour.item(Item::new((30, 30))).gate(Gate::new((30, 30)).closed(0, 999));
    assert_eq!(late_item.build().unwrap().ticks(&Limits::new().memory(32 << 20)).unwrap(), Some(1000 + 29 + 29));
}

#[test]
fn a_long_tour_minds_a_zone_that_shuts_or_opens() {
    let mut random = fastrand::Rng::with_seed(9);
    let room = scattered(60, 0, 0).goal("start");
    let tour =
        (0..150).fold(room, |level, _| level.item(Item::new((random.i32(0..60), random.i32(1..30) * 2)).dwell(3)));
    let limits = Limits::new().within(tickpath::Percent::new(15));
    let solve = |gate: Gate| tour.clone().gate(gate).build().unwrap().solve_with(&limits);
    let row = || Gate::new(tickpath::Place::rectangle((0, 29), (59, 29)));
    // The shortest tour takes over 1,000 ticks, and each half of the room over 500.
    for gate in [row().closed(700, None), row().closed(0, 700)] {
        assert!(solve(gate).best().is_some_and(|plan| plan.ticks() < 1500));
    }
    assert_eq!(solve(row().closed(300, None)).status(), "unreachable");
}

/// The rules that some tables add to a plain trip.
fn rules_added_by(tables: &str) -> Rules {
    let level = Level::from_toml(&format!("map = '@.....!'\n{tables}")).unwrap();
    level.build().unwrap().built().one_body("the test").unwrap().rules() - Rules::GOAL
}

#[test]
fn a_world_says_which_rules_it_uses() {
    let switch = "[[switch]]\nat = [1, 0]\nflag = 'f'\n[[barrier]]\nat = [2, 0]\non = ['f']";
    let changing_holes = Rules::EFFECTS | Rules::CHANGING_HOLES;
    let cases = [
        ("", Rules::empty()),
        ("[[zone]]\nat = [1, 0]\ncost = 3", Rules::COSTS),
        ("[[zone]]\nat = [1, 0]\noneway = 'east'", Rules::LANES),
        ("[goal]\nstay = true", Rules::STAYING),
        ("[[item]]\nat = [1, 0]", Rules::REQUIRED_ITEMS),
        ("[[item]]\nat = [1, 0]\noptional = true", Rules::OPTIONAL_ITEMS),
        ("[[item]]\nat = [1, 0]\nopens = [2, 0]\noptional = true", Rules::OPTIONAL_ITEMS | Rules::KEYS | Rules::LOCKS),
        ("[doors]\nmap = '..E....'", Rules::DOORS),
        ("[[gate]]\nat = [2, 0]\nclosed = { from = 0, to = 7 }", Rules::GATES),
        ("[[guard]]\nroute = [[2, 0], [3, 0]]", Rules::GUARDS),
        ("[ice]\nat = [2, 0]", Rules::EFFECTS | Rules::ICE),
        ("[belts]\neast = [2, 0]", Rules::EFFECTS | Rules::BELTS),
        ("[[portal]]\nfrom = [2, 0]\nto = [4, 0]", Rules::EFFECTS | Rules::PORTALS),
        (switch, Rules::EFFECTS | Rules::CIRCUIT),
        ("[[token]]\nheld = 1\npays = [2, 0]", Rules::EFFECTS | Rules::TOKENS),
        ("[crates]\nat = [2, 0]", Rules::EFFECTS | Rules::CRATES),
        ("[crates]\nat = [2, 0]\n[goal]\ncrates = [3, 0]", Rules::EFFECTS | Rules::SOKOBAN),
        ("[body]\nstride = 2", Rules::empty()),
        ("[fences]\neast = [2, 0]", Rules::FENCES),
        ("[holes]\nat = [2, 0]", Rules::HOLES),
        ("[holes]\ncrumbling = [2, 0]", changing_holes),
        ("[holes]\ncrumbling = [2, 0]\n[goal]\ncrumbled = true", changing_holes | Rules::ALL_CRUMBLED),
        ("[crates]\nat = [2, 0]\nfill = true\n[holes]\nat = [3, 0]", changing_holes | Rules::CRATES),
        ("[crates]\nat = [2, 0]\nchain = true\nslide = true", Rules::EFFECTS | Rules::ANY_CRATES),
        ("[[piece]]\nat = [2, 0]", Rules::EFFECTS | Rules::PIECES),
        ("[[chaser]]\nat = [2, 0]", Rules::EFFECTS | Rules::CHASERS),
    ];
    for (tables, rules) in cases {
        assert_eq!(rules_added_by(tables), rules, "{tables}");
    }
}

#[test]
fn sokoban_with_one_more_rule_is_not_solved_as_if_it_had_none() {
    let room = "map = '@....'\n[crates]\nat = [2, 0]\n[goal]\ncrates = [4, 0]";
    let ticks_with = |tables: &str| ticks(&Level::from_toml(&format!("{room}\n{tables}")).unwrap());
    assert_eq!(ticks_with(""), Some(3));
    assert_eq!(ticks_with("at = [0, 0]"), Some(6));
    assert_eq!(ticks_with("[[zone]]\nat = [1, 0]\ncost = 3"), Some(5));
    assert_eq!(ticks_with("[[zone]]\nat = [1, 0]\noneway = 'west'"), None);
    assert_eq!(ticks_with("[[item]]\nat = [1, 0]\ndwell = 4"), Some(7));
    assert_eq!(ticks_with("[[token]]\nheld = 0\npays = [1, 0]"), None);
}
