//! Starting and stopping, on levels with known answers.

use tickpath::{Body, Gate, Level, Limits};

fn ticks(text: &str) -> Option<u64> {
    let world = Level::from_toml(text).and_then(|level| level.build()).unwrap();
    let outcome = world.solve();
    outcome.plan().into_iter().for_each(|plan| world.verify(plan).unwrap());
    outcome.ticks()
}

fn refusal(text: &str) -> String {
    Level::from_toml(text).and_then(|level| level.build()).unwrap_err().to_string()
}

#[test]
fn the_fastest_plan_has_fewer_bends_than_the_shortest() {
    let map = "map = '''\n@.#...\n#..#..\n##..#.\n###..!'''";
    let round = "map = '''\n.......\n@.####.\n#..###.\n##..##.\n###...!'''";
    assert_eq!(ticks(&format!("{map}\nbody.ramp = 2")), Some(8 + 7 * 4));
    assert_eq!(ticks(round), Some(9));
    assert_eq!(ticks(&format!("{round}\nbody.ramp = 2")), Some(11 + 3 * 4));
}

#[test]
fn a_long_run_takes_what_a_real_robot_does() {
    let corridor = format!("map = '@{}!'\nunits.cell = '10cm'\nstart.facing = 'east'\n", ".".repeat(99));
    // Ten metres at 1 m/s, and two seconds in all that are lost to reach that speed and to leave it.
    for accel in ["0.5m/s2", "50 cm/s^2", "0.5m/s²"] {
        assert_eq!(ticks(&format!("{corridor}body = {{ forward = '1m/s', accel = '{accel}' }}")), Some(1200));
    }
    let reversing =
        corridor.replace("east", "west") + "body = { forward = '1m/s', backward = '0.25m/s', accel = '0.5m/s2' }";
    assert_eq!(ticks(&reversing), Some(4000 + 2 * 25));
}

#[test]
fn the_time_before_a_release_is_not_spent_in_hops() {
    let floor = format!("{}\n", ".".repeat(40)).repeat(12);
    let body = "body = { shape = '8x6', forward = 10, turn = 100, ramp = 100, capacity = 2 }";
    let jobs = "job = [{ from = [14, 5], to = [30, 5] }, { from = [28, 5], to = [38, 5], release = 3000 }]";
    let text = format!("map = '''\n{floor}'''\nstart = {{ at = [0, 2], facing = 'east' }}\n{body}\n{jobs}");
    let outcome = Level::from_toml(&text).unwrap().build().unwrap().solve();
    assert_eq!(outcome.plan().unwrap().steps().filter(|step| step.action() == "wait").count(), 1);
}

#[test]
fn a_body_waits_before_its_run_and_not_in_it() {
    let level = Level::new("@....!").body(Body::new().ramp(3)).gate(Gate::new((3, 0)).closed(0, 8));
    let outcome = level.build().unwrap().solve();
    let steps: Vec<_> = outcome.plan().unwrap().steps().map(|step| (step.action(), step.tick())).collect();
    assert_eq!(steps, [("wait", 3), ("east", 7), ("east", 8), ("east", 9), ("east", 10), ("east", 14)]);
}

#[test]
fn a_list_of_moves_gets_its_ramps() {
    let world = Level::new("@..\n..!").body(Body::new().ramp(3)).build().unwrap();
    let ends = |moves| world.play(moves).unwrap().steps().map(|step| step.tick()).collect::<Vec<_>>();
    assert_eq!(ends("rrd"), [4, 8, 15]);
    assert_eq!(ends("east wait east south"), [7, 8, 15, 22]);
}

#[test]
fn an_agent_with_a_shape_of_its_own_keeps_the_ramps() {
    let agent = "[[agent]]\nbody.shape = '1x1'\nstart.at = [0, 0]\ngoal.at = [2, 0]";
    assert_eq!(ticks(&format!("map = '...'\nbody.ramp = 3\n{agent}")), Some(8));
}

#[test]
fn a_quick_move_that_stops_is_not_taken_for_a_slow_twin_that_rolls_on() {
    let hop = |ticks: u64| format!("{{ name = 'hop', by = [1, 0], ticks = {ticks} }}");
    let body = format!("body = {{ step = false, ramp = 1, move = [{}, {}] }}", hop(2), hop(1));
    assert_eq!(ticks(&format!("map = '@.!'\n{body}")), Some(4));
}

#[test]
fn what_ramps_do_not_go_with_is_refused() {
    for (keys, why) in [
        ("body = { ramp = 1, stride = 2 }", "takes no `stride`"),
        ("body.ramp = 1\nice.at = [1, 0]", "a level that reacts"),
        ("body = { ramp = 1, accel = '1m/s2' }", "both a `ramp` and an `accel`"),
        ("body.accel = '1m/s2'", "needs the size of a cell"),
        ("body = { step = '1m/s', accel = '1m/s' }\nunits.cell = '1m'", "wrong kind of unit"),
        ("body = { step = '1m/s', accel = '0m/s2' }\nunits.cell = '1m'", "above 0"),
        ("body = { step = '1m/s', accel = '1e-9m/s2' }\nunits.cell = '1m'", "1,000,000"),
    ] {
        let message = refusal(&format!("map = '@.!'\n{keys}"));
        assert!(message.contains(why), "{message}");
    }
    let world = Level::new("@.!").body(Body::new().ramp(1)).build().unwrap();
    assert!(world.analyze(&Limits::new()).unwrap_err().to_string().contains("no ramps"));
}
