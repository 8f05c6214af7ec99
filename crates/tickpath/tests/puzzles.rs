//! Levels that react, through the public calls: the builder, lists of moves, Sokoban files, reasons and the verifier.

use serde_json::{Value, json};
use tickpath::{
    Barrier, Belts, Change, Does, Guard, Ice, Judge, Level, Limit, Limits, Outcome, Par, Plan, Portal, Switch, Token,
    Trip, Way,
};

fn sokoban(text: &str) -> Result<Vec<Option<u64>>, String> {
    let answer = |level: Level| level.build().unwrap().solve().ticks();
    Judge::Sokoban.read(text.as_bytes()).map(|level| level.map(answer).map_err(|error| error.to_string())).collect()
}

#[test]
fn the_builder_has_every_table() {
    let level = Level::new("@~~p#q>>s.B.kTo.x")
        .ice(Ice::new('~').ticks(2))
        .portal(Portal::new('p', 'q').ticks(3))
        .belts(Belts::new().running(Way::East, '>'))
        .switch(Switch::new('s', "red").does(Does::On))
        .barrier(Barrier::new('B').on("red"))
        .token(Token::paying('T').at('k'))
        .crates('o')
        .goal_crates('x')
        .par(Par::Ticks(18));
    let world = level.build().unwrap();
    let outcome = world.solve();
    assert_eq!((outcome.ticks(), world.meets_par(&outcome)), (Some(18), Some(true)));
    let copy = Level::from_bytes(&level.to_bytes().unwrap()).unwrap();
    assert_eq!(copy.build().unwrap().solve().to_json(), outcome.to_json());
}

#[test]
fn what_a_plan_says_of_crates_tolls_and_flags_must_be_true() {
    let level =
        Level::new("@Ts.o.!\n.......").token(Token::paying('T').held(1)).switch(Switch::new('s', "red")).crates('o');
    let world = level.build().unwrap();
    let plan = serde_json::to_value(world.play("rrrrdrru").unwrap()).unwrap();
    assert_eq!(plan["steps"][3]["pushed"], json!([[[4, 0], [5, 0]]]));
    for (step, field) in [(0, "paid"), (1, "flags"), (3, "pushed")] {
        let verdict = |claim: Value| {
            let mut other = plan.clone();
            other["steps"][step][field] = claim;
            world.verify(&Plan::from_json(&other.to_string()).unwrap()).map_err(|violation| violation.step())
        };
        assert_eq!((verdict(Value::Null), verdict(json!([]))), (Ok(()), Err(Some(step + 1))), "{field}");
    }
}

#[test]
fn a_list_of_moves_may_name_the_forced_ones_or_not() {
    let world = Level::new("@~~.\n...!").ice(Ice::new('~')).build().unwrap();
    for moves in ["east south", "east slide slide south", "east,south", "RD", "d3r", "wait:0 right down"] {
        assert_eq!(
            world
                .play(moves)
                .inspect_err(|error| assert!(error.violation().is_some()))
                .map(|plan| (plan.ticks(), world.verify(&plan).is_ok()))
                .ok(),
            Some((4, true)),
            "{moves}"
        );
    }
    assert!(world.play("east east").unwrap_err().violation().unwrap().message().contains("move 2 of the list"));
    assert_eq!(world.play("eats").unwrap_err().help(), Some("did you mean `east`?"));
}

#[test]
fn sokoban_collections_as_people_write_them() {
    let plain = "#####\n#@$.#\n#####\n";
    let forms = [
        format!("My levels\n#######\n\n; 1\n\n{plain}Title: One\nAuthor: nobody\n"),
        "  #####\r\n  #@$.#\r\n  #####".into(),
        "5#|#@$.#|5#".into(),
        "--#####\n###@$.#\n#_#####\n###".into(),
        format!("# Level 1\n{plain}"),
    ];
    forms.iter().for_each(|text| assert_eq!(sokoban(text), Ok(vec![Some(1)]), "{text}"));
    assert_eq!(sokoban(&format!("{plain}\n#####\n#$@.#\n#####")), Ok(vec![Some(1), None]));
    let titled = format!("Title: A\n{plain}\nTitle: B\n{plain}");
    let names: Vec<_> = Judge::Sokoban
        .read(titled.as_bytes())
        .map(|level| level.unwrap().build().unwrap().name().unwrap().to_owned())
        .collect();
    assert_eq!(names, ["A", "B"]);
    let title = Judge::Sokoban.read(forms[0].as_bytes()).next().unwrap().unwrap().build().unwrap();
    assert_eq!(title.name(), Some("One"));
    for (text, complaint) in [
        ("#####\n#@x.#\n#####", "line 2, column 3"),
        ("#####\n# $.#\n#####", "0 players"),
        ("hello", "no Sokoban level"),
    ] {
        assert!(sokoban(text).unwrap_err().contains(complaint), "{text}");
    }
}

#[test]
fn a_reason_says_what_is_never_reached() {
    let message = |level: Level| level.build().unwrap().solve().to_string();
    assert!(message(Level::new("@~~~#").ice(Ice::new('~')).goal((2, 0))).contains("never lets it stop"));
    assert!(message(Level::new("o@.x").crates('o').goal_crates('x')).contains("a crate onto [3, 0]"));
    assert!(message(Level::new("@oxx").crates('o').goal_crates('x')).contains("1 crate for 2 targets"));
    let circle = Belts::new().running(Way::East, (0, 0)).running(Way::West, (1, 0)).ticks(0);
    assert!(message(Level::new("@.!").belts(circle)).contains("never lets it go"));
}

#[test]
fn the_parts_of_an_unsolvable_level_are_not_just_called_needless() {
    let analysis = Level::new("@o.#!").crates('o').build().unwrap().analyze(&Limits::new()).unwrap();
    assert!(analysis.to_string().contains("there is no plan with or without any one of crate@1,0"), "{analysis}");
}

#[test]
fn a_new_wall_hides_what_is_behind_it_from_a_guard() {
    let camera = Guard::new([(1, 2)]).sight(2).look([Way::North]);
    let mut planner = Level::new("...\n#.#\n#.#").guard(camera).planner().unwrap();
    let trip = Trip::from((0, 0)).to((2, 0));
    assert_eq!(planner.plan(&trip, &Limits::new()).unwrap().ticks(), None);
    planner.update([((1, 1), Change::Wall)]).unwrap();
    assert_eq!(planner.plan(&trip, &Limits::new()).unwrap().ticks(), Some(2));
}

#[test]
fn limits_stop_a_puzzle_and_its_analysis() {
    let map = "@.........\n..o.o.o.o.\n..........\n.o.o.o.o..\n..........\n..........\nxxxx..xxxx";
    for level in [Level::new(map), Level::new(map).goal((9, 0))] {
        let world = level.crates('o').goal_crates('x').build().unwrap();
        for (limits, limit) in [(Limits::new().work(30), Limit::Work), (Limits::new().memory(1 << 18), Limit::Memory)] {
            let Outcome::Stopped(stop) = world.solve_with(&limits) else { panic!("{limit}") };
            assert!(stop.limit() == limit && stop.lower_bound() > 20, "{stop}");
            let analysis = world.analyze(&limits).unwrap();
            assert_eq!((analysis.limit(), analysis.plans()), (Some(limit), None));
        }
    }
}

#[cfg(feature = "render")]
#[test]
fn pictures_show_crates_barriers_and_sight_as_they_change() {
    let level = Level::new("@op#.\n..B.!\n####.").crates('o').switch(Switch::new('p', "door").does(Does::Hold));
    let camera = Guard::new([(4, 2)]).sight(1).look([Way::North, Way::East]);
    let world = level.barrier(Barrier::new('B').on("door")).guard(camera).build().unwrap();
    let scene = tickpath::Scene::new(&world, &world.solve());
    let rows = |moment: usize| scene.moment_to_text(moment, 80, 20, false)[2..4].to_vec();
    assert_eq!(rows(0), ["@ [ 0 # .", ". . | . !"]);
    assert_eq!(rows(1), ["* @ [1# .", ". . ; . !"]);
    assert!(scene.to_svg().contains("what\u{a0}guards\u{a0}see"));
}
