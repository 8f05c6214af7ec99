//! Limits in every phase, and plans that are near enough to the fastest.

mod common;

use std::time::Duration;

use common::assert_has;
use tickpath::{Body, Cancel, Clearance, Gate, Item, Level, Limit, Limits, Outcome, Percent};

/// An open room with items scattered over it.
fn picks(count: usize, seed: u64) -> Level {
    const SIDE: usize = 40;
    let mut random = fastrand::Rng::with_seed(seed);
    let mut coordinate = || random.i32(1..SIDE as i32);
    let room = Level::from_grid(SIDE, &[0; SIDE * SIDE], None).unwrap().start((0, 0));
    (0..count).fold(room, |level, _| level.item(Item::new((coordinate(), coordinate()))))
}

#[test]
fn a_plan_within_a_margin_is_legal_and_as_near_as_it_claims() {
    let mut early_ends = 0;
    for seed in 0..6 {
        let world = picks(22, seed).build().unwrap();
        let fastest = world.solve().ticks().unwrap();
        for percent in [0, 3, 50] {
            let limits = Limits::new().within(Percent::new(percent));
            let outcome = world.solve_with(&limits);
            let plan = outcome.best().unwrap();
            world.verify(plan).unwrap();
            assert_eq!(world.ticks(&limits).unwrap(), Some(fastest));
            let Outcome::Stopped(stop) = &outcome else {
                assert_eq!(plan.ticks(), fastest);
                continue;
            };
            early_ends += 1;
            assert_eq!(stop.limit(), Limit::Within);
            assert!(stop.lower_bound() <= fastest && stop.lower_bound() < plan.ticks(), "{stop}");
            assert!(100 * plan.ticks() <= (100 + u64::from(percent)) * stop.lower_bound(), "{stop}");
            assert!(outcome.to_string().starts_with("found a plan of "), "{stop}");
            assert_has(&outcome.to_json(), r#""status":"stopped","limit":"within""#);
        }
    }
    assert!(early_ends > 0);
}

#[test]
fn any_plan_ends_only_the_search_for_a_plan() {
    let (any, mut early_ends) = (Limits::new().any(true), 0);
    for seed in 0..4 {
        let world = picks(22, seed).build().unwrap();
        let fastest = world.solve().ticks().unwrap();
        let outcome = world.solve_with(&any);
        world.verify(outcome.best().unwrap()).unwrap();
        assert!(outcome.ticks() == Some(fastest) || outcome.limit() == Some(Limit::Within), "{outcome}");
        assert!(outcome.lower_bound() <= Some(fastest));
        assert_eq!(world.ticks(&any).unwrap(), Some(fastest));
        early_ends += usize::from(outcome.limit().is_some());
    }
    assert!(early_ends > 0);
    let status = |map: &str| Level::new(map).build().unwrap().solve_with(&any).status();
    assert_eq!((status("@.!"), status("@#!")), ("solved", "unreachable"));
}

#[test]
fn a_bound_that_is_far_below_the_plan_is_not_made_a_percentage() {
    let plan = Level::new("@.....!").build().unwrap().solve().best().cloned();
    let sentence = |bound| tickpath::Stop::new(Limit::Within, bound, plan.clone()).to_string();
    assert!(sentence(3).ends_with(", within 100% of the fastest: none takes less than 3"));
    assert!(sentence(2).ends_with(", which may not be the fastest: none takes less than 2"));
    assert!(sentence(0).ends_with(", which may not be the fastest"));
}

#[test]
fn a_margin_ends_a_search_with_a_clock() {
    let world = picks(60, 1).gate(Gate::new((20, 20)).period(5).closed(0, 2)).build().unwrap();
    let outcome = world.solve_with(&Limits::new().within(Percent::new(100)));
    world.verify(outcome.best().unwrap()).unwrap();
    if let Outcome::Stopped(stop) = outcome {
        assert_eq!(stop.limit(), Limit::Within);
    }
}

#[test]
fn a_percentage_needs_its_sign() {
    for (text, read) in
        [("5%", "5%"), ("0%", "0%"), (" 10.50 %", "10.5%"), (".5%", "0.5%"), ("0.1234569%", "0.123456%")]
    {
        assert_eq!(text.parse::<Percent>().unwrap().to_string(), read);
    }
    for text in ["5", "0.05", "", "%", ".%", "-1%", "+1%", "nan%", "1e2%", "1.2.3%", "5%%", "99999999999999999999%"] {
        assert_has(text.parse::<Percent>().unwrap_err().message(), "percentage");
    }
}

/// Limits that have come before the call begins.
fn spent_limits() -> [(Limits, Limit); 3] {
    let cancel = Cancel::new();
    cancel.cancel();
    [
        (Limits::new().time(Duration::ZERO), Limit::Time),
        (Limits::new().cancel(&cancel), Limit::Cancelled),
        (Limits::new().memory(1), Limit::Memory),
    ]
}

#[test]
fn each_limit_stops_the_building_of_a_large_body_but_hides_no_error() {
    let ladder = Body::new().shape("100x5").turn(1).clearance(Clearance::Arc);
    let level = Level::from_grid(100, &[0; 500], None).unwrap().body(ladder).start((0, 0)).goal((0, 0));
    for (limits, limit) in spent_limits() {
        assert_eq!(level.build_with(&limits).unwrap_err().limit(), Some(limit));
        assert_eq!(level.planner_with(&limits).unwrap_err().limit(), Some(limit));
        assert_has(level.clone().start((1, 0)).build_with(&limits).unwrap_err().message(), "off the map");
        assert!(Level::new("@@!").build_with(&limits).is_ok());
    }
}

#[test]
fn a_long_dwell_in_a_long_lull_stays_within_the_limits() {
    const OPENS: u64 = 1_000_000_001;
    let level = Level::from_grid(14, &[0; 14 * 14], None)
        .unwrap()
        .start((0, 0))
        .goal((13, 0))
        .gate(Gate::new(tickpath::Place::rectangle((3, 0), (9, 13))).period(7).closed(1, 1))
        .gate(Gate::new(tickpath::Place::rectangle((12, 0), (12, 13))).closed(0, OPENS - 1))
        .item(Item::new((0, 5)).dwell(1_000_000));
    let world = level.build().unwrap();
    let outcome = world.solve_with(&Limits::new().memory(200 << 20));
    // Seven columns are shut together on one tick in seven, so the body cannot cross them.
    assert_eq!(outcome.status(), "unreachable", "{outcome}");
}

#[test]
fn a_limit_stops_the_check_of_a_long_plan() {
    let world = Level::new(format!("@{}!", ".".repeat(1000))).build().unwrap();
    let outcome = world.solve();
    let plan = outcome.plan().unwrap();
    assert_eq!(world.verify_with(plan, &Limits::new().time(Duration::ZERO)).unwrap_err().limit(), Some(Limit::Time));
    assert!(world.verify_with(plan, &Limits::new()).is_ok());
}

#[cfg(feature = "render")]
#[test]
fn limits_hold_for_pictures() {
    use tickpath::Scene;

    let world = Level::new("@..#!").build().unwrap();
    let outcome = world.solve();
    assert_has(&Scene::new(&world, &outcome).to_text(false), "where the body can go");
    for (limits, _) in spent_limits() {
        assert!(!Scene::new_with(&world, &outcome, &limits).to_text(false).contains("where the body can go"));
    }

    let world = Level::new("@......!").build().unwrap();
    let scene = Scene::new(&world, &world.solve());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.gif");
    let [(out_of_time, _), (cancelled, _), _] = spent_limits();
    assert_eq!(scene.save_with(&path, &cancelled).unwrap_err().kind(), std::io::ErrorKind::Interrupted);
    assert!(!path.exists());
    assert_eq!(scene.save_with(&path, &out_of_time).unwrap(), Some(Limit::Time));
    assert!(std::fs::read(&path).unwrap().len() < scene.to_gif().len());
}
