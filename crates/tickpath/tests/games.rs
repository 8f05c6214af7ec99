//! Games of levels that each have one awkward thing.

use serde_json::{Value, json};

use tickpath::{Cell, Game, Level, Limit, Limits};

fn game_of(level: Value) -> Game {
    Level::from_json(&level.to_string()).unwrap().build().unwrap().game().unwrap()
}

/// Follows the hints to the end, and checks that the history is a winning list of moves.
fn hinted(mut game: Game) -> String {
    while let Some(hint) = game.hint(&Limits::new()).unwrap() {
        game.step(&hint).unwrap();
    }
    let moves = game.history().collect::<Vec<_>>().join(" ");
    game.world().verify(&game.world().play(&moves).unwrap()).unwrap();
    moves
}

#[test]
fn a_game_writes_the_spaces_of_a_name_as_underscores() {
    let mut game = game_of(json!({
        "map": "@A!\n#.#",
        "body": {"step": false, "move": [{"name": "hop, skip", "by": [1, 0]}]},
        "piece": [{"at": "A", "name": "red car"}],
        "item": [{"at": [0, 0], "name": "old key", "dwell": 1}, {"at": [0, 0], "dwell": 1, "optional": true}],
    }));
    assert_eq!(game.moves(), ["red_car:east", "red_car:south", "collect:old_key", "collect:0,0", "wait"]);
    for word in ["red car:south", "collect:old key", "hop, skip"] {
        game.step(word).unwrap();
    }
    assert_eq!(game.items().collect::<Vec<_>>(), ["old key"]);
    assert_eq!(hinted(game), "red_car:south collect:old_key hop,_skip hop,_skip");
}

#[test]
fn a_game_tells_moves_of_one_name_apart_by_cell_and_then_by_facing() {
    let hop = |by: [i32; 2], to: &str| json!({"name": "hop", "from": "on foot", "to": to, "by": by});
    let mut game = game_of(json!({
        "map": "@!\n..",
        "goal": {"facing": "on hands"},
        "body": {
            "facing": [{"name": "on foot", "shape": "1x1"}, {"name": "on hands", "shape": "1x1"}],
            "move": [hop([1, 0], "on foot"), hop([1, 0], "on hands"), hop([0, 1], "on foot")],
        },
    }));
    assert_eq!(game.moves(), ["hop@1,0,on_foot", "hop@1,0,on_hands", "hop@0,1", "wait"]);
    assert_eq!(game.step("hop").unwrap_err().help(), Some("write hop@1,0,on_foot or hop@1,0,on_hands"));
    assert_eq!(hinted(game), "hop@1,0,on_hands");
}

#[test]
fn a_game_refuses_a_move_that_ends_caught_unless_it_wins() {
    let mut game = game_of(json!({"map": "!.@.M", "chaser": [{"at": "M", "steps": 1}]}));
    let error = game.step("east").unwrap_err();
    assert!(error.violation().unwrap().message().contains("catches the body"), "{error}");
    assert_eq!((game.tick(), game.moves()), (0, vec!["west".into(), "wait".into()]));
    game.step("west").unwrap();
    assert_eq!(game.chasers().next().unwrap().1, Cell::new(3, 0));

    assert_eq!(hinted(game_of(json!({"map": "@!M", "chaser": [{"at": "M"}]}))), "east");
}

#[test]
fn a_game_begins_where_the_floor_lets_go() {
    let mut game = game_of(json!({"map": "@..!", "belts": {"east": {"from": [0, 0], "to": [1, 0]}}}));
    game.undo();
    assert_eq!((game.tick(), game.at(), game.history().len()), (2, Cell::new(2, 0), 0));
    assert_eq!(game.step("west").unwrap().steps().map(|step| step.action()).collect::<Vec<_>>(), ["west", "ride"]);
    assert_eq!(hinted(game), "west east");
}

#[test]
fn a_game_may_be_won_at_the_start() {
    let mut game = game_of(json!({"map": "@.", "goal": {"at": [0, 0]}}));
    let no_search = Limits::new().work(0);
    assert!(game.won() && game.moves().is_empty() && game.step("wait").is_err());
    assert_eq!((game.hint(&no_search).unwrap(), game.winnable(&no_search)), (None, Some(true)));
}

#[test]
fn a_game_hints_at_a_long_wait_as_a_whole() {
    let shut_until =
        |tick: u64| game_of(json!({"map": "@!", "gate": [{"at": [1, 0], "closed": {"from": 0, "to": tick}}]}));
    assert_eq!(hinted(shut_until(2)), "wait wait east");

    let mut game = shut_until(1_000_000_000);
    assert_eq!(game.hint(&Limits::new()).unwrap().unwrap(), "wait:1000000000");
    game.step("wait:7").unwrap();
    assert_eq!(game.hint(&Limits::new().work(0)).unwrap().unwrap(), "wait:999999993");
}

#[test]
fn a_game_takes_one_move_at_a_time() {
    let mut game = game_of(json!({"map": "@..!"}));
    for word in ["", "wait:0", "rr", "east,east", "east east"] {
        assert!(game.step(word).is_err(), "{word}");
    }
    assert_eq!(game.history().len(), 0);
}

#[test]
fn a_game_learns_nothing_from_a_search_that_was_stopped() {
    let (mut game, no_search) = (game_of(json!({"map": "@..!"})), Limits::new().work(0));
    assert_eq!(game.hint(&no_search).unwrap_err().limit(), Some(Limit::Work));
    assert_eq!((game.winnable(&no_search), game.winnable(&Limits::new())), (None, Some(true)));
}

#[test]
fn the_slower_of_two_like_moves_is_told_by_its_ticks() {
    let moves = "move = [{ name = 'hop', by = [1, 0] }, { name = 'hop', by = [1, 0], ticks = 5 }]";
    let level = format!("map = '@.!'\nbody = {{ step = false, {moves} }}");
    let mut game = Level::from_toml(&level).unwrap().build().unwrap().game().unwrap();
    assert_eq!(game.moves(), ["hop", "hop/5", "wait"]);
    assert!(game.step("hop/4").is_err());
    game.step("hop/5").unwrap();
    assert_eq!(game.tick(), 5);
}
