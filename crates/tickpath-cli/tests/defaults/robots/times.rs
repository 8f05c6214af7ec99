//! Beside real speeds no time is in doubt, and rounding changes next to nothing.

use crate::folder::Folder;

const TRIP: &str = "start = { at = [0, 0], facing = 'east' }\ngoal.at = [4, 0]";

fn robot(keys: &str) -> Folder {
    Folder::open_floor(5, 5).with_level(&format!("body.forward = '1m/s'\n{TRIP}\n{keys}"))
}

fn corridor(keys: &str) -> Folder {
    let map = format!("@{}!", ".".repeat(23));
    Folder::new().with("level.toml", format!("map = '{map}'\nunits.cell = '5cm'\nbody.step = '1.2m/s'\n{keys}"))
}

#[test]
fn a_bare_time_beside_real_ones_needs_a_stated_tick() {
    let bare = [
        ("body.turn", "body.turn = 2"),
        ("body.backward", "body.backward = 2"),
        ("body.move[0].ticks", "[[body.move]]\nname = 'hop'\nby = [0, 1]\nticks = 2"),
        ("item[0].dwell", "[[item]]\nat = [2, 0]\ndwell = 5"),
        ("gate[0].closed", "[[gate]]\nat = [2, 0]\nclosed = { from = 0, to = 30 }"),
        ("gate[0].period", "[[gate]]\nat = [2, 2]\nperiod = 30\nclosed = { from = '0.1s' }"),
        ("zone[0].pace", "[[zone]]\nat = [2, 0]\npace = 1"),
        ("guard[0].pace", "[[guard]]\nroute = [[0, 4], [4, 4]]\npace = 2"),
        ("belts.ticks", "[belts]\neast = [2, 2]\nticks = 2"),
        ("portal[0].ticks", "[[portal]]\nfrom = [2, 2]\nto = [3, 3]\nticks = 2"),
    ];
    for (key, keys) in bare {
        let folder = robot(keys);
        folder.refuses("solve level.toml", &[key, "units.tick = \"10ms\""]);
        assert!(folder.adding("units.tick = \"10ms\"").ticks("level.toml").is_some(), "{key}");
    }
}

#[test]
fn so_does_a_step_that_is_left_at_its_default_but_no_other_default() {
    let folder = Folder::open_floor(5, 5).with_level(&format!("body.turn = '2s'\n{TRIP}"));
    folder.refuses("solve level.toml", &["body.step", "1m/s"]);
    assert_eq!(folder.ticks("level.toml --tick-length 10ms"), Some(4));
    assert_eq!(
        robot("par = 40\n[[item]]\nat = [2, 0]\ndwell = 0\n[[guard]]\nroute = [[0, 4]]").ticks("level.toml"),
        Some(40)
    );
}

#[test]
fn an_agents_bare_time_is_blamed_on_that_agent() {
    let level = format!("body.forward = '1m/s'\n[[agent]]\nname = 'late'\nbody.turn = 2\n{TRIP}");
    Folder::open_floor(5, 5).with_level(&level).refuses("solve level.toml", &["agent \"late\"", "level.toml:5"]);
}

#[test]
fn the_default_tick_rounds_by_at_most_a_hundredth() {
    assert_eq!(corridor("").seconds("level.toml"), Some(1.008));
    assert_eq!(corridor("par = 120").seconds("level.toml"), Some(1.2));
    assert_eq!(corridor("units.tick = '10ms'").seconds("level.toml"), Some(1.2));
    assert_eq!(robot("").ticks("level.toml"), Some(40), "10 ms stays where it rounds nothing");
}

#[test]
fn a_plan_that_was_saved_with_the_usual_tick_verifies() {
    let agent = "[[agent]]\nstart.at = [0, 0]\ngoal.at = [24, 0]";
    for (keys, detail) in [("", ""), (agent, " (the sum for 1 agent; the last ends at tick 120)")] {
        let plan = corridor(keys).solve("level.toml --tick-length 10ms").to_string();
        let run = corridor(keys).with("plan.json", plan).run("verify level.toml plan.json --compare");
        assert_eq!(run.output, format!("legal: 120 ticks{detail}, which is the fastest\n"));
    }
}

#[test]
fn a_tick_that_is_too_fine_for_a_long_period_offers_the_usual_one() {
    let folder = corridor("[[gate]]\nat = [3, 0]\nperiod = '1h'\nclosed = { from = '30min' }");
    folder.refuses("solve level.toml", &["gate[0].period", "units.tick = \"10ms\""]);
}

#[test]
fn a_guard_keeps_to_its_real_speed() {
    let row = |middle: char, rest: &str| format!("{}{middle}{}", rest.repeat(400), rest.repeat(19));
    let map = [row('@', "#"), row('.', "."), row('!', "#")].join("\n");
    let keys = "units.cell = '5cm'\nbody.step = '1m/s'\nstart.tick = '19.18s'\n\
        [[guard]]\nroute = [[0, 1], [419, 1]]\nrepeat = 'once'\npace = '1.04m/s'";
    let folder = Folder::new().with("level.toml", format!("map = \'\'\'\n{map}\'\'\'\n{keys}"));
    // The guard stands on the crossing from 19.231 s to 19.279 s. The body may begin to enter as it leaves.
    let seconds = folder.seconds("level.toml").unwrap();
    assert!((seconds - 0.198).abs() < 0.001, "{seconds}");
    folder.refuses("solve level.toml --tick-length 10ms", &["must be whole", "guard[0].pace = \"50ms\""]);
}
