//! Strides, fences, holes, crates, pieces and chasers, through the public calls: answers, errors and limits.

mod common;

use common::{assert_has, check_levels};
use tickpath::{Change, Error, Level, World};

fn build(toml: &str) -> Result<World, Error> {
    Level::from_toml(toml)?.build()
}

#[test]
fn named_levels() {
    check_levels(include_str!("cases/mechanics.jsonl"));
}

#[test]
fn an_error_says_why_and_points_at_its_line() {
    // The last line of each level is the one at fault.
    for (map, tables, words) in [
        ("@.!", "body.stride = 129", "1 to 128"),
        ("@.!", "body.stride = 0", "1 to 128"),
        ("@.!", "body.facing = [{ name = 'one', shape = '1x1' }]\nbody.stride = 2", "stride"),
        ("@.!", "fences.east = [0, 0]\nbody.diagonal = 1\nbody.cut_corners = true", "cannot have `cut_corners`"),
        ("..!", "fences.east = [0, 0]\nbody.shape = '2x1'\nstart.at = [0, 0]", "across a fence from [1, 0]"),
        ("@.!", "fences.east = [3, 0]", "off the map"),
        ("..!", "holes.at = [0, 0]\nstart.at = [0, 0]", "on a hole"),
        ("@o!", "holes.at = 'o'\nholes.crumbling = 'o'", "[1, 0] is a hole, so it cannot crumble"),
        ("@#!", "holes.crumbling = [1, 0]\ngoal.crumbled = true", "no cell crumbles"),
        ("@o!", "holes.at = 'o'\ncrates.at = 'o'", "the crate at [1, 0] is on a hole"),
        ("@A!", "[[piece]]\nat = 'A'\nslides = true\nstride = 2", "takes no `stride`"),
        ("@A!", "[[piece]]\nat = 'A'\nstride = 129", "1 to 128"),
        ("@A!", "[[piece]]\nat = 'A'\nticks = 0", "1 to 1,000,000"),
        ("@A!", "[[piece]]\nat = 'A'\nmoves = 'vertcal'", "did you mean `vertical`?"),
        ("@AA!", "fences.east = [1, 0]\n[[piece]]\nat = 'A'", "has a fence between [1, 0] and [2, 0]"),
        ("@AB!", "[[piece]]\nat = 'A'\n[[piece]]\nat = 'B'\nname = 'A'", "two pieces are named \"A\""),
        ("@A!", "crates.at = 'A'\n[[piece]]\nat = 'A'", "the piece \"A\" at [1, 0] is on a crate"),
        ("@#!", "[[piece]]\nat = [1, 0]", "inside a wall"),
        (".A!", "piece = [{ at = 'A' }]\nstart.at = [1, 0]", "on a piece"),
        ("@A!", "piece = [{ at = 'A' }]\n[[body.move]]\nby = [1, 0]\nname = 'shift'", "cannot be named \"shift\""),
        ("@MM!", "[[chaser]]\nat = 'M'", "a chaser is one cell, and this place has 2"),
        ("@M!", "[[chaser]]\nat = 'M'\nsteps = 17", "1 to 16"),
        ("@M!", "[[chaser]]\nat = 'M'\n[[chaser]]\nat = 'M'", "the chaser at [1, 0] is on a chaser"),
        ("@M!", "chaser = [{ at = 'M' }]\ngoal.stay = true", "cannot have `goal.stay`"),
        ("@o!", "crates.at = 'o'\nmust_use = ['crate@1,1']", "did you mean `crate@1,0`?"),
    ] {
        let toml = format!("map = '{map}'\n{tables}");
        let error = build(&toml).expect_err(&toml);
        assert_has(&error.to_string(), words);
        assert_eq!(error.line(), Some(toml.lines().count()), "{error}");
    }
}

#[test]
fn a_fleet_may_have_only_strides_fences_and_plain_holes() {
    let fleet =
        |tables: &str| build(&format!("map = '....'\nagent = [{{ start.at = [0, 0], goal.at = [2, 0] }}]\n{tables}"));
    let allowed = fleet("body.stride = 2\nfences.east = [2, 0]\nholes.at = [1, 0]");
    assert_eq!(allowed.unwrap().solve().ticks(), Some(1));
    for tables in
        ["holes.crumbling = [3, 0]", "piece = [{ at = [3, 0] }]", "chaser = [{ at = [3, 0] }]", "must_use = true"]
    {
        let error = fleet(tables).expect_err(tables);
        assert_has(&error.to_string(), "fleet");
        assert_eq!(error.line(), Some(3), "{error}");
    }
}

#[test]
fn an_illegal_move_says_what_is_in_its_way() {
    for (map, tables, moves, words) in [
        ("@.!", "fences.east = [0, 0]", "east", "meets the fence between [0, 0] and [1, 0]"),
        ("@o!", "holes.at = 'o'", "east", "ends on the hole at [1, 0]"),
        ("@.!", "holes.crumbling = [0, 0]", "east west", "ends on the hole at [0, 0]"),
        ("@..!", "body.stride = 2", "east:3", "no move \"east:3\""),
        ("@c.!", "body.stride = 2\ncrates.at = 'c'", "east:2", "cannot push the crate there"),
        ("@A.!", "piece = [{ at = 'A' }]", "east", "which is the piece \"A\""),
        ("@A.!", "piece = [{ at = 'A' }]", "A:west", "[0, 0] is not free"),
        ("@A.!", "piece = [{ at = 'A' }]", "A:east:2", "has a stride of 1"),
        ("@A.!", "piece = [{ at = 'A', moves = 'vertical' }]", "A:east", "cannot go east"),
        ("@A.!", "piece = [{ at = 'A', slides = true }]", "A:east:1", "slides as far as it can, which is to [3, 0]"),
        ("@M!", "chaser = [{ at = 'M' }]", "east", "runs into chaser[0] at [1, 0]"),
        ("!@.M", "chaser = [{ at = 'M', name = 'Minotaur' }]", "wait:3", "Minotaur catches the body at [1, 0]"),
    ] {
        let error = build(&format!("map = '{map}'\n{tables}")).unwrap().play(moves).expect_err(moves);
        assert_has(error.violation().unwrap().message(), words);
    }
}

#[test]
fn a_chain_may_take_a_crate_off_a_swept_cell() {
    let body = "body = { step = false, move = [{ name = 'ram', by = [1, 0], clear = [[2, 0]] }] }";
    for (map, ticks) in [("@cc.", Some(1)), ("@.c.", None)] {
        let world =
            build(&format!("map = '{map}'\n{body}\ncrates = {{ at = 'c', chain = true }}\ngoal.at = [1, 0]")).unwrap();
        assert_eq!(world.solve().ticks(), ticks, "{map}");
        assert_eq!(world.play("ram").ok().map(|plan| plan.ticks()), ticks, "{map}");
    }
}

#[test]
fn an_update_that_would_change_a_part_is_refused() {
    for (map, tables, change, words) in [
        ("@!x", "piece = [{ at = 'x' }]", Change::Wall, "a piece stands on [2, 0]"),
        ("@!x", "chaser = [{ at = 'x' }]", Change::Wall, "a chaser stands on [2, 0]"),
        ("@!x", "holes.crumbling = 'x'\ngoal.crumbled = true", Change::Wall, "[2, 0] must crumble"),
        ("@!#", "holes.at = [2, 0]", Change::Floor, "[holes] names the wall at [2, 0]"),
        ("@!#", "holes.crumbling = [2, 0]", Change::Floor, "[holes] names the wall at [2, 0]"),
    ] {
        let mut planner = build(&format!("map = '{map}'\n{tables}")).unwrap().planner().unwrap();
        assert_has(&planner.update([((2, 0), change)]).expect_err(tables).to_string(), words);
    }
}

/// The body takes one step to its goal, and so many cells lie beyond a wall.
fn beside_cells(count: usize, tables: &str) -> Result<World, Error> {
    build(&format!("map = '@!#.{}'\n{tables}", "x".repeat(count)))
}

#[test]
fn each_limit_can_be_reached_and_not_passed() {
    let chasers = |count: usize| (0..count).map(|number| format!("[[chaser]]\nat = [{}, 0]\nsteps = 16\n", 3 + number));
    for (most, tables, words) in [
        (64, "piece = [{ at = 'x', each = true }]", "65 pieces is past the limit of 64"),
        (4096, "crates.at = 'x'", "4,097 crates is past the limit of 4,096"),
        (4096, "token = [{ at = 'x', pays = [1, 0], held = 1 }]", "4,097 tokens is past the limit of 4,096"),
        (4096, "token = [{ pays = 'x', held = 1 }]", "4,097 tolls is past the limit of 4,096"),
        (4096, "holes.crumbling = 'x'", "4,097 crumbling cells is past the limit of 4,096"),
        (4096, "holes.at = 'x'\ncrates = { at = [3, 0], fill = true }", "4,097 holes that can be filled is past"),
    ] {
        assert_eq!(beside_cells(most, tables).unwrap().solve().ticks(), Some(1), "{tables}");
        assert_has(&beside_cells(most + 1, tables).unwrap_err().to_string(), words);
    }
    assert_eq!(beside_cells(4097, "holes.at = 'x'").unwrap().solve().ticks(), Some(1));
    let chased =
        |count: usize| build(&format!("map = '@!#{}'\n{}", ".".repeat(count), chasers(count).collect::<String>()));
    assert_eq!(chased(16).unwrap().solve().ticks(), Some(1));
    assert_has(&chased(17).unwrap_err().to_string(), "17 chasers is past the limit of 16");
}

/// The last of so many is what the plan depends on, so none may be lost from a state.
#[test]
fn the_last_part_within_a_limit_still_acts() {
    let many = |symbol: &str| symbol.repeat(4096);
    for (map, tables, ticks) in [
        (format!("@{}!", many("x")), "token = [{ pays = 'x', held = 4096 }]", Some(4097)),
        (format!("@{}!", many("x")), "token = [{ pays = 'x', held = 4095 }]\nholes.crumbling = 'x'", None),
        (format!("@{}{}!", many("k"), many("x")), "token = [{ at = 'k', pays = 'x' }]", Some(8193)),
        (format!("@{}!", many("x")), "holes.crumbling = 'x'\ngoal.crumbled = true", Some(4097)),
        (format!("@!{}$", many("x")), "holes.crumbling = 'x'", None),
        (format!("@{}t", many("x")), "crates = { at = 'x', chain = true }\ngoal.crates = 't'", Some(1)),
        (format!("{}@x!.", "x".repeat(63)), "piece = [{ at = 'x', each = true, stride = 2 }]", Some(3)),
    ] {
        let world = build(&format!("map = '{map}'\n{tables}")).unwrap();
        let outcome = world.solve();
        assert_eq!(outcome.ticks(), ticks, "{tables}");
        outcome.plan().into_iter().for_each(|plan| world.verify(plan).unwrap());
    }
}

#[test]
fn a_part_that_is_slow_to_settle_hides_no_bypass_of_another() {
    // The lever is the only way in, but to prove that takes a look at every place of the loose pieces.
    let map = "@............\n.............\n..S...T...U..\n.............\n.............\nl....#D######\n.....#.....!#";
    let tables = "piece = [{ at = 'S' }, { at = 'T' }, { at = 'U' }]\nswitch = [{ at = 'l', flag = 'f', name = 'lever' }]\n\
        barrier = [{ at = 'D', on = ['f'] }]\nmust_use = ['lever', 'U']";
    let world = build(&format!("map = '''\n{map}'''\n{tables}")).unwrap();
    let limits = tickpath::Limits::new().work(400);
    let outcome = world.solve();
    let verdict = world.verdict(&outcome, &limits);
    assert_eq!(verdict.passed(), Some(false));
    assert_has(&verdict.sentence(&outcome), "a bypass of U in 19 ticks");
    assert_has(&verdict.sentence(&outcome), "(work) for lever");
}

#[test]
fn likely_slips_are_pointed_out() {
    let two_cars = build("map = '''\n@...!\nHH.HH'''\npiece = [{ at = 'H' }]").unwrap();
    assert_has(&two_cars.warnings()[0], "\"H\" is in several parts");
    let west = build("map = '@.!'\nfences.west = [1, 0]").unwrap_err();
    assert_eq!(west.help(), Some("such a fence is `east` of the cell to the left"));
}
