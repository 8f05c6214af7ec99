//! What each output shows. The page's script is tested in a browser, from `web/`.
#![cfg(feature = "render")]

mod common;

use common::assert_has;
use tickpath::{Body, Gate, Guard, Item, Level, Plan, Scene};

fn scene(level: Level) -> Scene {
    let world = level.build().unwrap();
    Scene::new(&world, &world.solve())
}

#[test]
fn a_moment_shows_the_body_and_the_clock() {
    let scene =
        scene(Level::new("@@..!\n.....").body(Body::new().turn(1).sideways(None)).guard(Guard::new([(0, 1), (3, 1)])));
    assert_eq!(scene.moment_to_text(2, 80, 24, false)[1..4], ["tick 2 of 3: east to [2, 0]", "* * @ > !", ": : & : ."]);
}

#[test]
fn a_small_window_follows_the_body() {
    let scene = scene(Level::new(format!("@{}!\n{}", ".".repeat(200), ".".repeat(202))));
    let lines = scene.moment_to_text(100, 40, 8, false);
    assert!(lines.len() <= 8 && lines.iter().all(|line| line.len() <= 40));
    assert_has(&lines[2], "* @ .");
}

#[test]
fn a_long_wait_is_cut_short() {
    assert!(scene(Level::new("@.!").gate(Gate::new((1, 0)).closed(0, 1_000_000_000_000))).moments() < 30);
}

#[test]
fn failures_are_drawn() {
    assert!(scene(Level::new("@..#!")).to_text(false).starts_with("@ * X # !"));
    let plan = Plan::from_json(&Level::new("@...!").build().unwrap().solve().to_json()).unwrap();
    let scene = Scene::of_plan(&Level::new("@..#!").build().unwrap(), &plan);
    assert_eq!((scene.verdict(), scene.moments()), ("illegal: step 3: east needs [3, 0], which is a wall", 3));
    assert!(scene.to_text(false).starts_with("@ > % X !"));
}

#[test]
fn names_stay_text() {
    let name = "</script><b>\x1b[2J&@@data@@";
    let scene = scene(Level::new("@.!").name(name).item(Item::new((1, 0)).name(name)));
    for output in [scene.to_html(), scene.to_svg()] {
        assert!(!output.contains("<b>") && !output.contains('\x1b'));
        assert_has(&output, "&lt;/script&gt;&lt;b&gt;\\u{1b}[2J&amp;@@data@@");
    }
    assert!(!scene.moment_to_text(1, 200, 24, false).concat().contains('\x1b'));
}

#[test]
fn a_gif_has_a_frame_for_each_moment_up_to_a_bound() {
    for (length, frames) in [(4, 6), (2000, 300)] {
        let bytes = scene(Level::new(format!("@{}!", ".".repeat(length)))).to_gif();
        assert_eq!(
            gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).count(),
            frames
        );
    }
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let (folder, scene) = (common::folder(&[("plan.txt", b"mine")]), scene(Level::new("@.!")));
    std::fs::create_dir(folder.path().join("plan.svg")).unwrap();
    assert!(["plan.txt", "plan.svg"].iter().all(|name| scene.save(folder.path().join(name)).is_err()));
    assert_eq!(std::fs::read(folder.path().join("plan.txt")).unwrap(), b"mine");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}
