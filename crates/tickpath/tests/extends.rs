//! Levels that take their rules from a base.

mod common;

use common::{assert_has, ticks};
use tickpath::{Error, Ice, Level, Switch};

const RULES: &str = "\
ice = { at = ['~', '='], ticks = 0 }
belts = { east = '>', west = '<', ticks = 0 }
crates = { at = 'o' }
goal = { crates = 'x' }
start = { flags = ['blue'] }
portal = [{ from = 'p', to = 'q' }]
token = [{ at = '*', pays = '%' }]
item = [{ at = '$', dwell = 10 }, { at = '?', opens = '&' }]
guard = [{ route = ['(', ')'] }]
zone = [{ at = ',', cost = 5 }]
[[switch]]
at = 'b'
flag = 'blue'
[[switch]]
at = 'r'
flag = 'red'
[[barrier]]
at = 'R'
on = ['red']
[[barrier]]
at = 'B'
on = ['blue']
";

/// A game's folder, and its `level.toml`.
fn game(files: &[(&str, &str)]) -> (tempfile::TempDir, Result<Level, Error>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("rules")).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let level = Level::load(folder.path().join("level.toml"));
    (folder, level)
}

/// A level whose own text begins on its second line.
fn extending(base: &str, own: &str) -> Result<Level, Error> {
    game(&[("common.toml", base), ("level.toml", &format!("extends = 'common.toml'\n{own}"))]).1
}

fn answer(base: &str, own: &str) -> Option<u64> {
    ticks(&extending(base, own).unwrap())
}

#[track_caller]
fn assert_refused(level: Result<Level, Error>, words: &str, place: &str) {
    let error = level.and_then(|level| level.build()).unwrap_err().to_string();
    assert_has(&error, words);
    assert_has(&error, place);
}

#[test]
fn a_level_has_the_rules_for_what_it_draws() {
    for (map, expected) in [
        ("@.!", Some(2)),
        ("@~~~!", Some(1)),
        ("@>>>!", Some(1)),
        ("@p#q!", Some(3)),
        ("r.@R!", Some(6)),
        ("@r!", Some(2)),
        ("b@B!", Some(2)),
        ("*@%!", Some(4)),
        ("@*!", Some(2)),
        ("@%!", None),
        ("@o.x", Some(2)),
        ("@$!", Some(12)),
        ("@?!", Some(2)),
        ("?@&!", Some(4)),
        ("@,!", Some(6)),
    ] {
        assert_eq!(answer(RULES, &format!("map = '{map}'")), expected, "{map}");
    }
}

#[test]
fn what_is_left_out_leaves_no_trace() {
    // A fleet refuses any table that makes a level react.
    let fleet = "map = '...'\nagent = [{ start.at = [0, 0], goal.at = [2, 0] }]";
    assert_eq!(answer(RULES, fleet), Some(2));
    let agents = "agent = [{ start.at = 'a', goal.at = 'A' }, { start.at = 'b', goal.at = 'B' }]";
    assert_eq!(answer(agents, "map = 'b..B'"), Some(3));
    let body = "[body]\nfacing = [{ name = 'up', shape = '1x1', avoid = '~' }]\nmove = [{ name = 'hop', by = [2, 0] }]";
    assert_eq!(answer(body, "map = '@#!'"), Some(1));
    assert_eq!(answer(RULES, "map = '@.!'\nice.ticks = 3"), Some(2));
}

#[test]
fn half_of_a_thing_is_an_error() {
    assert_refused(extending(RULES, "map = '@p!'"), "\"q\", which is not on the map", "common.toml:6:");
    assert_refused(extending(RULES, "map = '@(!'"), "\")\", which is not on the map", "common.toml:9:");
    assert_refused(extending(RULES, "map = '@R!'"), "no switch for its flag \"red\"", "common.toml:19:");
}

#[test]
fn tables_merge_and_lists_of_them_are_joined() {
    assert_eq!(answer("body = { step = 2, diagonal = 5 }", "map = \"@.\\n.!\"\nbody.step = 3"), Some(5));
    assert_eq!(answer(RULES, "map = '@~~~!'\nice.ticks = 2"), Some(7));
    assert_eq!(answer(RULES, "map = '@,.!'\nzone = [{ at = [2, 0], cost = 7 }]"), Some(13));
    assert_eq!(answer("legend = { '~' = 2, '^' = 3 }", "map = '@~^!'\nlegend.'^' = 9"), Some(12));
    assert_eq!(answer("map = '@...!'", "body.step = 2"), Some(8));
    // A place is one value, though it may look like a table or a list of them.
    assert_eq!(
        answer("goal.at = { near_walls = 1 }", "map = '@..'\ngoal.at = { from = [2, 0], to = [2, 0] }"),
        Some(2)
    );
    let goal = |x| format!("goal.at = [{{ from = [{x}, 0], to = [{x}, 0] }}]");
    assert_eq!(answer(&goal(1), &format!("map = '@..'\n{}", goal(2))), Some(2));
}

#[test]
fn meta_is_inherited_but_not_the_name_or_the_par() {
    let base = "name = 'all'\npar = 9\nmeta = { by = 'Ann', world = 1, made = 2020-01-02 }";
    let level = extending(base, "map = '@!'\nmeta.world = 2").unwrap();
    assert_eq!(level.meta().unwrap(), r#"{"by":"Ann","made":"2020-01-02","world":2}"#);
    let world = level.build().unwrap();
    assert_eq!((world.name(), world.par()), (None, None));
}

#[test]
fn an_error_points_at_the_file_and_line_that_say_it() {
    let switches = "map = '@r!'\n[[switch]]\nat = [1, 0]\nflag = 'a'\n[[switch]]\nat = 'z'\nflag = 'b'";
    assert_refused(extending(RULES, switches), "\"z\", which is not on the map", "level.toml:7:");
    assert_refused(extending(RULES, "map = '@!'\n[[switch]]\nat = 'z'\nflg = 'b'"), "`flag`?", "level.toml:5:");
    assert_refused(extending(RULES, "map = '@!'\nice.at = '~'"), "not on the map", "level.toml:3:");
    assert_refused(extending(RULES, "map = '@!'\nitem = [{ at = [9, 9] }]"), "off the map", "level.toml:3:");
    assert_refused(extending(RULES, "map = '@^!'"), "unknown symbol", "level.toml:2:9");
    assert_refused(extending(RULES, ""), "missing key `map`", "level.toml");
    for (base, words) in [
        ("[body]\ntrun = 1", "`turn`?"),
        ("[body]\nturn = 0", "turn"),
        ("[body]\nturn = inf", "finite"),
        ("[body]\nturn = ", ""),
        ("[ice]\nat = '~~'", "not on the map"),
        ("zone = [{ at = '~', cost = 2 },\n{ at = [9, 9], cost = 2 }]", "off the map"),
        ("\nformat = 2", "format 2"),
        ("{\n\"body\": {\"turn\": 1, \"turn\": 2}}", "duplicate"),
    ] {
        assert_refused(extending(base, "map = '@!'\nbody.step = 2"), words, "common.toml:2:");
    }
}

#[test]
fn a_base_that_cannot_be_followed_is_an_error_where_it_is_named() {
    assert_refused(extending("\nextends = 'gone.toml'", "map = '@!'"), "cannot read", "common.toml:2:");
    assert_refused(extending("\nextends = 'rules/../level.toml'", "map = '@!'"), "circle", "common.toml:2:");
    assert_refused(extending("\nextends = 'rules'", "map = '@!'"), "not a file", "common.toml:2:");
    assert_refused(Level::from_toml("map = '@!'\nextends = ['a.toml']"), "name of one file", "line 2");
    let links: Vec<_> = (0..20).map(|i| (format!("{i}.toml"), format!("extends = '{}.toml'", i + 1))).collect();
    let files = links.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    let files: Vec<_> = files.chain([("level.toml", "extends = '0.toml'")]).collect();
    assert_refused(game(&files).1, "more than 16 bases", "15.toml:1:");
}

#[test]
fn paths_are_relative_to_the_file_that_says_them() {
    let (folder, level) = game(&[
        ("level.toml", "extends = 'rules/world.json'\nitem = [{ file = 'list.csv' }]"),
        ("list.csv", "x,y,dwell\n1,0,100\n"),
        ("rules/world.json", r#"{"extends": "game.toml", "item": [{"file": "list.csv"}], "body": {"step": 2}}"#),
        ("rules/list.csv", "x,y,dwell\n2,0,10\n"),
        ("rules/game.toml", "map.file = 'map.txt'\nbody.step = 3\nice.at = '~'\nzone = [{ at = ',', cost = 2 }]"),
        ("rules/map.txt", "@..,!"),
    ]);
    let level = level.unwrap();
    assert_eq!(ticks(&level), Some(120));
    let sent = level.to_bytes().unwrap();
    let base = folder.path().join("rules/game.toml");
    assert!(level.files().contains(&base));
    assert_eq!(ticks(&Level::from_toml(&format!("extends = '{}'", base.display())).unwrap()), Some(15));
    drop(folder);
    let received = Level::from_bytes(&sent).unwrap();
    assert_eq!(ticks(&received), Some(120));
    assert!(received.files().contains(&base));
}

#[test]
#[cfg(feature = "tiled")]
fn a_tiled_map_need_not_have_every_object() {
    let map = r#"<map width="4" height="1" tilewidth="1" tileheight="1" orientation="orthogonal"><objectgroup name="parts">
        <object id="1" name="mud" x="1" y="0" width="1" height="1"/></objectgroup></map>"#;
    let base = "map.wall_layers = []\nice.at = { object = 'pond' }\nzone = [{ at = ['mud', 'bog'], cost = 5 }]";
    let own = "extends = 'common.toml'\nmap.file = 'a.tmx'\nstart.at = [0, 0]\ngoal.at = [3, 0]";
    let (_folder, level) = game(&[("common.toml", base), ("a.tmx", map), ("level.toml", own)]);
    assert_eq!(ticks(&level.unwrap()), Some(7));
}

#[test]
fn what_code_adds_is_the_levels_own() {
    let level = extending(RULES, "map = '@..!'").unwrap();
    assert_eq!(ticks(&level.clone().ice(Ice::new(vec![(1, 0), (2, 0)]).ticks(0))), Some(1));
    assert_refused(Ok(level.clone().ice(Ice::new('^'))), "not on the map", "ice.at");
    assert_refused(Ok(level.switch(Switch::new('z', "red"))), "not on the map", "switch[0].at");
}

const MORE_RULES: &str = "\
fences = { east = ['e', 'c'], south = ['s', 'c'] }
holes = { at = '_', crumbling = 't' }
goal = { crumbled = true, crates = 'x' }
piece = [{ at = 'A', goal = 'a' }, { at = 'B', moves = 'vertical' }]
chaser = [{ at = 'M', steps = 2 }, { at = 'N' }]
crates = { at = 'o', fill = true, slide = '=' }
";

#[test]
fn fences_holes_crates_pieces_and_chasers_are_there_if_they_are_drawn() {
    for (map, expected) in [
        ("@.!", Some(2)),
        ("@e!", None),
        ("@s!", Some(2)),
        ("@c!\n#..", None),
        ("@_!", None),
        ("t@!", Some(3)),
        ("@tt.", Some(2)),
        ("@o_!", Some(3)),
        ("@o.x", Some(2)),
        ("@o==x", Some(1)),
        ("@A.a", Some(2)),
        ("@B!\n#.#", Some(3)),
        ("a@!", Some(1)),
        ("N.@..!", Some(3)),
        ("M.@..!", None),
    ] {
        assert_eq!(answer(MORE_RULES, &format!("map = '''\n{map}'''")), expected, "{map}");
    }
    let everywhere = MORE_RULES.replace("'='", "true");
    assert_eq!(answer(&everywhere, "map = '@o..x'"), Some(1));
    assert_eq!(answer(&everywhere, "map = '@.!'\nbody = { diagonal = 1, cut_corners = true }"), Some(2));
    assert_eq!(answer(&everywhere, "map = '@o..x'\ncrates.slide = false"), Some(3));
    assert_eq!(answer(MORE_RULES, "map = '...'\nagent = [{ start.at = [0, 0], goal.at = [2, 0] }]"), Some(2));
}

#[test]
fn a_goal_is_not_lost_in_silence() {
    assert_refused(extending(MORE_RULES, "map = 'A@!'"), "\"a\", which is not on the map", "common.toml:4:");
    assert_refused(extending(MORE_RULES, "map = '@!'\ngoal.crumbled = true"), "no cell crumbles", "level.toml:3:");
    assert_refused(extending("goal.crumbled = true", "map = '@!'"), "no cell crumbles", "common.toml:1:");
}

#[test]
fn one_base_serves_every_card_of_rush_hour() {
    let car = |letter| format!("[[piece]]\nat = '{letter}'\nmoves = 'lengthwise'\nstride = 4\n");
    let base = "body = { stride = 4, sideways = false }\nstart.facing = 'east'\ngoal.at = [5, 2]\n".to_string()
        + &String::from_iter(('A'..='P').map(car));
    for (card, moves) in [
        ("AA...O/P..D.O/P@@D.O/P..D../B...CC/B.EEE.", 8),
        ("....../...A../@@.A../....../....../......", 2),
        ("....../....../@@..../....../....../......", 1),
    ] {
        assert_eq!(answer(&base, &format!("map = '''\n{}'''", card.replace('/', "\n"))), Some(moves), "{card}");
    }
    let square = "map = '''\nA.....\n......\n@@....'''";
    assert_refused(extending(&base, square), "as wide as it is high", "common.toml:6:");
}
