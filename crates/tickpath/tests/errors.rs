//! Bad input gets an error that says where, why and what to do.

mod common;

use common::assert_has;
use tickpath::{Body, Gate, Guard, Item, Judge, Level};

fn error(toml: &str) -> tickpath::Error {
    Level::from_toml(toml).and_then(|level| level.build()).unwrap_err()
}

#[test]
fn a_level_error_points_at_its_line_and_suggests_the_fix() {
    for (toml, line, words) in [
        ("map = '@.!'\n[body]\ntrun = 1", 3, "did you mean `turn`?"),
        ("map = '@.!'\n[goal]\ncover = 'al'", 3, "did you mean `all`?"),
        ("map = '''\n@....\n.....'''\n[goal]\nat = [1, 4]", 5, "did you mean [4, 1]?"),
        ("map = '#.!'\n\n[start]\nat = [0, 0]", 4, "inside a wall"),
        ("map = '''\n@..\n.?!'''", 3, "unknown symbol '?' at [1, 1]"),
        ("map = '@.!'\nstart = [0, 0]", 2, "start = { at = [x, y] }"),
        ("map = '@.!'\n[item]\nat = [1, 0]", 2, "[[item]]"),
        (
            "map = '@.!'\n[[item]]\nat = [1, 0]\nname = 'load'\n[[item]]\nat = [2, 0]\nafter = ['lod']",
            7,
            "did you mean `load`?",
        ),
        ("map = '@.!'\n[[gate]]\nat = [1, 0]\nclosed = { from = 1, too = 2 }", 4, "did you mean `to`?"),
        ("map = '@.!'\n[body]\nstep = 0", 3, "1 to 1,000,000"),
        ("map = '@.!'\n[body]\nturn = true", 3, "whole number of ticks"),
        ("map = '@.!'\n[start]\nfacing = 'nort'", 3, "did you mean `north`?"),
        ("map = '@.!'\n[doors]\nmap = 'NX.'", 3, "'X' is not a door"),
        ("map = { file = 'nowhere.csv' }", 1, "cannot read nowhere.csv"),
        ("format = 2\nmap = '@.!'\nwarp = 1", 1, "format 2"),
        ("map = '@.!\n", 1, "literal string"),
    ] {
        let error = error(toml);
        assert_has(&error.to_string(), words);
        assert_eq!(error.line(), Some(line), "{error}");
    }
    let error = Level::from_json("{\"map\": \"@.!\",\n \"goal\": {\"at\": [7, 0]}}").unwrap().build().unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(17)));
}

#[test]
fn each_limit_is_refused_by_name() {
    let (room, wide) = (|| Level::new("@.!\n..."), || Level::new(format!("@{}!", ".".repeat(1000))));
    for (level, words) in [
        (Level::new(".".repeat(32_769)), "limit of 32,768"),
        (Level::new(".".repeat(32_768) + &"\n.".repeat(8192)), "limit of 268,435,456"),
        (Level::new(format!("@{}", "$".repeat(1001))), "1,001 items, treasures and keys is past the limit of 1,000"),
        ((0..1500).fold(Level::new("@."), |level, _| level.item(tickpath::Item::new((1, 0)))), "1,500 items"),
        (room().body(Body::new().shape("129x1")), "limit of 128"),
        (room().body(Body::new().shape("40x39").turn(1)), "name a `pivot`"),
        (room().body(Body::new().turn(1).pivots([[129.0, 0.0]])), "limit of 128"),
        (room().item(Item::new((1, 0)).reach(129)), "0 to 128"),
        (room().item(Item::new((1, 0)).dwell(1_000_001)), "0 to 1,000,000"),
        (room().start_tick(1_000_000_000_001), "0 to 1,000,000,000,000"),
        ((0..100_001).fold(room(), |level, _| level.gate(Gate::new((1, 0)))), "limit of 100,000"),
        (wide().guard(Guard::new((0..10_010).map(|i| (1 + i % 2 * 1000, 0)))), "limit of 10,000,000"),
    ] {
        assert_has(&level.build().unwrap_err().to_string(), words);
    }
}

#[test]
fn a_judge_error_has_its_line_and_column() {
    for (judge, text, place, words) in [
        (Judge::Robot, "[[0,0],\n [0,2]]", (2, 5), "expected 0 or 1"),
        (Judge::Robot, "[[0,0],[0,0],[0,0,0]]", (1, 14), "3 cells"),
        (Judge::Robot, "[[0,0]]\nx", (2, 1), "expected a board"),
        (Judge::Robot, "00\n0x", (2, 2), "expected 0 or 1"),
        (Judge::Maze, "2 2\nEE\nNX\n", (3, 2), "N, E, S or W"),
        (Judge::Maze, "1 2\nEE\n1\n2 1", (4, 1), "off the maze"),
        (Judge::Maze, "16000 16000\nEE", (2, 3), "2 doors"),
    ] {
        let error = judge.read(text.as_bytes()).find_map(Result::err).unwrap();
        assert_has(error.message(), words);
        assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
    }
}

#[test]
fn a_lock_with_no_key_gets_a_warning() {
    assert_has(&Level::new("@.!A").build().unwrap().warnings().concat(), "no key");
}

#[test]
fn a_name_cannot_send_commands_to_a_terminal() {
    let error = error("map = '@.!'\n\"\\u001b[2J\" = 1").to_string();
    assert!(!error.contains('\x1b'), "{error:?}");
}

#[test]
fn every_table_of_the_schema_is_known_by_its_brackets() {
    let schema: serde_json::Value = serde_json::from_str(&Level::schema()).unwrap();
    for (key, property) in schema["properties"].as_object().unwrap() {
        let reference = property.pointer("/anyOf/0/$ref").or(property.pointer("/allOf/0/$ref"));
        let definition = reference.and_then(|path| schema.pointer(&path.as_str()?[1..]));
        let is_single = definition.is_some_and(|definition| definition["type"] == "object");
        let headed = |heading: String| error(&format!("map = '@.!'\n{heading}\nat = [1, 0]")).to_string();
        if property["type"] == "array" {
            assert_has(&headed(format!("[{key}]")), &format!("headed [[{key}]]"));
        } else if is_single && key != "start" && key != "goal" {
            assert_has(&headed(format!("[[{key}]]")), "with single brackets");
        }
    }
}
