//! A body keeps its shape, its margin and its corners.

use super::{FREE, MAP_RULE, WALL};
use crate::folder::Folder;

const ACROSS: &str = "start = { at = { metres = [0.75, 0.95] }, facing = 'east' }\ngoal.at = { metres = [3.25, 0.95] }";
const ROBOT: &str = "body = { shape = '0.8m x 0.6m', margin = '10cm', forward = '1m/s', turn = '90deg/s' }";

/// A room that a wall divides, but for a gap of so many cells.
fn room_with_gap(cells: u8) -> Folder {
    Folder::new().with_ros(
        "map",
        (40, 20),
        MAP_RULE,
        |x, y| if x == 20 && y.abs_diff(10) > cells / 2 { WALL } else { FREE },
    )
}

fn one_agent(gap: u8, shared: &str, own: &str) -> Folder {
    room_with_gap(gap).with_level(&format!("{shared}\n[[agent]]\nbody = {{ {own} }}\n{ACROSS}"))
}

#[test]
fn an_agent_with_only_a_speed_has_the_rest_of_the_levels_body() {
    assert_eq!(one_agent(1, ROBOT, "forward = '0.5m/s'").ticks("level.toml"), None);
    let fleet = one_agent(11, ROBOT, "forward = '0.5m/s'").solve("level.toml");
    assert_eq!(fleet["agents"][0]["seconds"], 4.8);
}

#[test]
fn an_agent_with_a_shape_has_the_levels_margin_unless_it_states_one() {
    let own = "shape = '0.7m x 0.7m', step = '1m/s'";
    assert_eq!(one_agent(7, ROBOT, own).ticks("level.toml"), None);
    assert_eq!(one_agent(7, ROBOT, &format!("{own}, margin = 0")).ticks("level.toml"), Some(250));
}

#[test]
fn a_plan_for_an_agent_of_one_cell_names_the_keys_that_make_it_one() {
    let folder = one_agent(1, ROBOT, "forward = '0.5m/s', shape = '1x1', margin = 0");
    let plan = folder.solve("level.toml").to_string();
    let run = one_agent(1, ROBOT, "forward = '0.5m/s'").with("plan.json", plan).run("verify level.toml plan.json");
    assert!(run.output.contains("`shape = \"1x1\"`"), "{run:?}");
}

#[test]
fn an_agent_with_a_shape_must_state_its_own_speeds() {
    let fleet = |own: &str| one_agent(11, ROBOT, &format!("shape = '3x3'{own}"));
    fleet("").refuses("solve level.toml --tick-length 10ms", &["takes no speeds from [body]", "step = 1"]);
    assert_eq!(fleet(", step = 1").ticks("level.toml --tick-length 10ms"), Some(25));
    let facing_north = fleet(", forward = '1m/s'").solve("level.toml --facing north");
    assert!(facing_north["reason"]["message"].as_str().unwrap().contains("cannot turn"), "{facing_north}");
}

#[test]
fn flags_reach_every_agent_or_are_refused() {
    let folder = one_agent(7, "", "shape = '0.7m x 0.7m', step = '1m/s'");
    assert_eq!(folder.ticks("level.toml"), Some(250));
    assert_eq!(folder.ticks("level.toml --margin 30cm"), None);
    assert_eq!(folder.ticks("level.toml --step 0.5m/s"), Some(500));
    assert_eq!(folder.ticks("level.toml --cover any"), Some(220));
    folder.refuses("solve level.toml --body 9x9", &["--body", "shape of their own"]);
}

#[test]
fn a_turn_with_units_clears_its_arc() {
    let corridor = |x, y| if y < 6 || x >= 14 { FREE } else { WALL };
    let folder = Folder::new().with_ros("map", (20, 20), MAP_RULE, corridor);
    let keys =
        "body.forward = '1m/s'\nbody.turn = '90deg/s'\nstart = { at = [0, 0], facing = 'east' }\ngoal.at = [17, 19]";
    let folder = folder.with_level(keys);
    assert_eq!(folder.ticks("level.toml --body 6x6"), None);
    assert_eq!(folder.ticks("level.toml"), Some(460), "one cell turns even in a corner");
    folder.adding("body.shape = '6x6'").assert_restored_by("body.clearance = \"box\"");
}

#[test]
fn a_goal_in_metres_is_for_the_centre() {
    let trip = "map.yaml --body '1.2m x 0.8m' --forward 1m/s --facing east --start 1m,1m";
    let folder = Folder::open_floor(60, 20);
    assert_eq!(folder.seconds(&format!("{trip} --goal 5m,1m")), Some(4.0));
    assert_eq!(folder.seconds(&format!("{trip} --goal 5m,1m --cover any")), Some(3.5));
    let by_the_wall = folder.solve(&format!("{trip} --goal 5.85m,1m"));
    assert!(by_the_wall["reason"]["message"].as_str().unwrap().contains("--cover any"), "{by_the_wall}");
    assert_eq!(folder.seconds(&format!("{trip} --goal 5.85m,1m --cover any")), Some(4.3));
    folder.with_level(&format!("{ROBOT}\n{ACROSS}")).assert_restored_by("goal.cover = \"any\"");
}

#[test]
fn a_real_robot_with_a_front_needs_its_facing() {
    let trip = "map.yaml --forward 1m/s --turn 1s --start 0,0 --goal 0,3";
    let folder = Folder::open_floor(5, 5);
    folder.refuses(&format!("solve {trip}"), &["--facing east"]);
    assert_eq!(folder.seconds(&format!("{trip} --facing south")), Some(0.3));
}

#[test]
fn a_real_robot_that_cannot_sidestep_has_no_diagonals() {
    let keys =
        "body.forward = '1m/s'\nbody.diagonal = '1m/s'\nstart = { at = [4, 4], facing = 'east' }\ngoal.at = [0, 0]";
    let folder = Folder::open_floor(5, 5).with_level(keys);
    folder.refuses("solve level.toml", &["sideways", "body.crab = true"]);
    folder.refuses("solve level.toml --sideways 1m/s", &["backward"]);
    assert_eq!(folder.adding("body.crab = true").solve("level.toml")["steps"].as_array().unwrap().len(), 4);
}

#[test]
fn a_par_that_has_slipped_into_meta_fails_the_check() {
    let folder = Folder::new().with("level.toml", "map = '@.!'\n[meta]\nchapter = 1\npar = 9");
    folder.refuses("check level.toml", &["level.toml:4", "above the first [table]"]);
    assert_eq!(folder.ticks("level.toml"), Some(2));
    assert_eq!(folder.adding("par = 9").run("check level.toml").code, 1);
}

#[test]
fn keys_that_would_do_nothing_are_refused() {
    let folder = |level: &str| Folder::new().with("level.toml", level);
    let idle_zone = folder("map = '@.!'\n[[zone]]\nat = [1, 0]");
    idle_zone.refuses("solve level.toml", &["no rule", "wall = false"]);
    folder("map = '@.!.'\n[[guard]]\nroute = [[3, 0]]\nlook = ['west']").refuses("solve level.toml", &["`sight`"]);
    folder("map = '@@..!'").refuses("solve level.toml --facing north", &["--body 2x1"]);

    let two_starts = folder("map = '@.@.!'");
    two_starts.refuses("solve level.toml", &["not connected", "body.shape = \"#.#\""]);
    assert_eq!(two_starts.adding("body.shape = \"#.#\"").ticks("level.toml"), Some(2));
}
