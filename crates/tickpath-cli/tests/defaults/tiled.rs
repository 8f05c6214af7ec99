//! Maps as Tiled saves them.

use crate::folder::Folder;

const ACROSS: &str = "a.tmx --start 0,0 --goal 4,0";
/// The ticks of that trip, with the upper two cells of the middle column open and shut.
const STRAIGHT: Option<u64> = Some(4);
const ROUND: Option<u64> = Some(8);
/// Those two cells as an object.
const BOX: &str = r#"x="20" y="0" width="10" height="20""#;

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// A map of 5x3 cells.
fn map(tiles: &str, layers: &str) -> String {
    let tileset = format!(r#"<tileset firstgid="1" tilewidth="10" tileheight="10">{tiles}</tileset>"#);
    format!(r#"<map width="5" height="3" tilewidth="10" tileheight="10">{tileset}{layers}</map>"#)
}

/// A layer with the tiles 0 and 1 in those two cells.
fn layer(name: &str, inside: &str) -> String {
    let data = r#"<data encoding="csv">0,0,1,0,0,0,0,2,0,0,0,0,0,0,0</data>"#;
    format!(r#"<layer name="{name}" width="5" height="3">{inside}{data}</layer>"#)
}

fn objects(name: &str, inside: &str) -> String {
    format!(r#"<objectgroup name="{name}">{inside}</objectgroup>"#)
}

fn with(tiles: &str, layers: &str) -> Folder {
    Folder::new().with("a.tmx", map(tiles, layers))
}

fn both_tiles(attributes: &str, inside: &str) -> String {
    [0, 1].map(|id| format!(r#"<tile id="{id}" {attributes}>{inside}</tile>"#)).concat()
}

#[test]
fn a_name_that_says_wall_makes_one() {
    for name in ["Walls", "collision", "CollisionLayer", "OBSTACLES", "Stone walls 2", "solid_tiles"] {
        assert_eq!(with("", &layer(name, "")).ticks(ACROSS), ROUND, "{name}");
        assert_eq!(with("", &objects(name, &format!("<object {BOX}/>"))).ticks(ACROSS), ROUND, "{name}");
        assert_eq!(with("", &objects("A", &format!(r#"<object class="{name}" {BOX}/>"#))).ticks(ACROSS), ROUND);
        assert_eq!(with(&both_tiles(&format!(r#"type="{name}""#), ""), &layer("A", "")).ticks(ACROSS), ROUND);
        assert_eq!(with("", &layer(name, &property("collides", "false"))).ticks(ACROSS), STRAIGHT, "{name}");
    }
    for name in ["Ground", "Wallpaper", "No collision", "Wall shadows"] {
        assert_eq!(with("", &layer(name, "").replace('2', "1")).ticks(ACROSS), STRAIGHT, "{name}");
    }
    for (name, value, ticks) in [
        ("walkable", "false", ROUND),
        ("isWall", "true", ROUND),
        ("blocked", "1", ROUND),
        ("blocked", "false", STRAIGHT),
    ] {
        assert_eq!(with(&both_tiles("", &property(name, value)), &layer("A", "")).ticks(ACROSS), ticks, "{name}");
    }
}

#[test]
fn what_may_be_a_wall_must_be_settled() {
    let one_marked = format!(r#"<tile id="1">{}</tile>"#, property("collides", "true"));
    for (tiles, name) in [("", "Blocks"), ("", "Wall_tops"), (&one_marked, "Walls")] {
        with(tiles, &layer(name, "")).refuses(&format!("solve {ACROSS}"), &[name, "[2, 0]", "collides", "wall_layers"]);
        assert_eq!(with(tiles, &layer(name, "")).ticks(&format!("{ACROSS} --wall-layers {name}")), ROUND);
        assert_eq!(with(tiles, &layer(name, &property("collides", "true"))).ticks(ACROSS), ROUND);
        assert_eq!(with(tiles, &layer(name, &property("collides", "false"))).ticks(ACROSS), STRAIGHT);
    }
    assert_eq!(with("", &(layer("Wall_tops", "") + &layer("Walls", ""))).ticks(ACROSS), ROUND);
}

#[test]
fn a_list_of_tiles_does_not_drop_the_walls_that_are_shapes() {
    let folder = with("", &objects("Collisions", &format!("<object {BOX}/>")));
    folder.refuses(&format!("solve {ACROSS} --wall-tiles 9"), &["wall_layers = [\"Collisions\"]", "wall_layers = []"]);
    assert_eq!(folder.ticks(&format!("{ACROSS} --wall-tiles 9 --wall-layers Collisions")), ROUND);
    let folder = folder.with("a.toml", "map = { file = 'a.tmx', wall_tiles = [9], wall_layers = [] }");
    assert_eq!(folder.ticks("a.toml --start 0,0 --goal 4,0"), STRAIGHT);
}

#[test]
fn what_the_level_uses_is_no_wall_by_its_name() {
    let level = "map = { file = 'a.tmx' }\ngate = [{ at = 'Wall', closed = { from = 0, to = 2 } }]";
    let folder = with("", &objects("A", &format!(r#"<object name="Wall" {BOX}/>"#))).with("a.toml", level);
    assert_eq!(folder.ticks("a.toml --start 0,0 --goal 4,0"), Some(5));

    let shaped = both_tiles("", r#"<objectgroup><object width="10" height="10"/></objectgroup>"#);
    let folder = with(&shaped, &objects("A", r#"<object name="Hero" gid="1" x="20" y="10"/>"#));
    assert_eq!(folder.ticks("a.tmx --start Hero --goal 4,0"), Some(2));
    assert_eq!(folder.run("info a.tmx").code, 0);
    folder.refuses(&format!("solve {ACROSS}"), &["may be walls"]);
}

#[test]
fn a_line_blocks_the_cells_that_it_passes_through() {
    let line = |x: u32, inside: &str| {
        with("", &objects("Walls", &format!(r#"<object x="{x}" y="0">{inside}<polyline points="0,0 0,20"/></object>"#)))
    };
    assert_eq!(line(25, "").ticks(ACROSS), ROUND);
    assert_eq!(line(0, "").ticks(ACROSS), STRAIGHT);
    line(20, "").refuses(&format!("solve {ACROSS}"), &["between cells", "draw it through", "false `collides`"]);
    assert_eq!(line(20, &property("collides", "false")).ticks(ACROSS), STRAIGHT);
}

#[test]
fn a_picture_of_walls_is_refused() {
    let image = |name: &str, inside: &str| format!(r#"<imagelayer name="{name}">{inside}</imagelayer>"#);
    for layers in [image("Walls", ""), image("Art", &property("solid", "true")) + &layer("Walls", "")] {
        with("", &layers).refuses(&format!("solve {ACROSS}"), &["is an image", "false `collides`"]);
    }
    assert_eq!(with("", &image("Walls", &property("collides", "false"))).ticks(ACROSS), STRAIGHT);
    assert_eq!(with("", &(image("Walls", "") + &layer("Collisions", ""))).ticks(ACROSS), ROUND);
}

#[test]
fn classes_give_their_properties() {
    let project = r#"{"propertyTypes": [
        {"name": "Rock", "type": "class", "members": [{"name": "collides", "type": "bool", "value": true}]},
        {"name": "Prop", "type": "class", "members": [{"name": "body", "propertyType": "Rock", "value": {}}]},
        {"name": "Mist", "type": "class", "members": [{"name": "body", "propertyType": "Rock", "value": {"collides": false}}]},
        {"name": "Loop", "type": "class", "members": [{"name": "inner", "propertyType": "Loop", "value": {}}]}]}"#;
    let nested = |inside: &str| {
        format!(r#"<properties><property name="body" propertytype="Rock">{inside}</property></properties>"#)
    };
    let of_class = |class: &str, inside: &str| map(&both_tiles(&format!(r#"type="{class}""#), inside), &layer("A", ""));
    let folder = Folder::new().with("game.tiled-project", project);
    std::fs::create_dir(folder.path("maps")).unwrap();
    for (text, ticks) in [
        (of_class("Rock", ""), ROUND),
        (of_class("Prop", ""), ROUND),
        (of_class("Mist", ""), STRAIGHT),
        (of_class("Rock", &property("collides", "false")), STRAIGHT),
        (of_class("", &nested("")), ROUND),
        (of_class("", &nested(&property("collides", "false"))), STRAIGHT),
        (map("", &objects("A", &format!(r#"<object type="Rock" {BOX}/>"#))), ROUND),
        (map("", &layer("A", "").replace("<layer", r#"<layer class="Rock""#)), ROUND),
    ] {
        std::fs::write(folder.path("maps/a.tmx"), &text).unwrap();
        assert_eq!(folder.ticks(&format!("maps/{ACROSS}")), ticks, "{text}");
    }
    folder.with("a.tmx", of_class("Loop", "")).refuses("info a.tmx", &["holds itself"]);

    let old =
        r#"<objecttypes><objecttype name="Rock"><property name="solid" default="true"/></objecttype></objecttypes>"#;
    assert_eq!(Folder::new().with("objecttypes.xml", old).with("a.tmx", of_class("Rock", "")).ticks(ACROSS), ROUND);
}

#[test]
fn a_cost_counts_wherever_it_is_set() {
    let cost = property("cost", "3");
    for (tiles, layers) in [
        (both_tiles("", &cost), layer("A", "")),
        (cost.clone(), layer("A", "")),
        (String::new(), layer("A", &cost)),
        (String::new(), format!("<group>{cost}{}</group>", layer("A", ""))),
        (String::new(), objects("A", &format!("<object {BOX}>{cost}</object>"))),
        (String::new(), objects("A", &format!("{cost}<object {BOX}/>"))),
        (both_tiles("", &cost), objects("A", r#"<object gid="1" x="20" y="20" width="10" height="20"/>"#)),
        (both_tiles("", &cost), layer("A", &property("cost", "9"))),
    ] {
        assert_eq!(with(&tiles, &layers).ticks(&format!("{ACROSS} --cost-property cost")), Some(6), "{tiles}{layers}");
    }
    assert_eq!(with("", &cost).ticks(&format!("{ACROSS} --cost-property cost")), Some(12));
}

#[test]
fn a_guard_goes_round_a_polygon() {
    let round = r#"<object name="round" x="15" y="5"><polygon points="0,0 10,0 10,10 0,10"/></object>"#;
    let folder = with("", &objects("A", round));
    let is_at_second_corner = |repeat: &str, tick: u64| {
        let level = format!(
            "map = {{ file = 'a.tmx' }}\nstart.at = [0, 2]\ngoal.at = [4, 2]\n[[guard]]\nroute = 'round'\n{repeat}"
        );
        std::fs::write(folder.path("a.toml"), level).unwrap();
        tickpath::Level::load(folder.path("a.toml")).unwrap().build().unwrap().is_closed((2, 0), tick)
    };
    let visits = |repeat| (0..10).filter(|&tick| is_at_second_corner(repeat, tick)).collect::<Vec<_>>();
    assert_eq!(visits(""), [1, 5, 9]);
    assert_eq!(visits("repeat = 'bounce'"), [1, 7, 9]);
}

#[test]
fn an_isometric_map_is_a_grid_of_squares() {
    let isometric = |layers: &str| {
        let tall = map("", layers).replace(r#"tileheight="10"></tileset>"#, r#"tileheight="40"></tileset>"#);
        let text =
            tall.replace(r#"tilewidth="10""#, r#"tilewidth="20""#).replace("<map", r#"<map orientation="isometric""#);
        Folder::new().with("a.tmx", text)
    };
    assert_eq!(isometric(&layer("Walls", "").replace("<layer", r#"<layer offsety="-20""#)).ticks(ACROSS), ROUND);
    assert_eq!(isometric(&objects("Walls", &format!("<object {BOX}/>"))).ticks(ACROSS), ROUND);
    let info = isometric(&objects("A", r#"<object name="tree" gid="1" x="30" y="20"/>"#)).run("info a.tmx").output;
    assert!(info.contains("tree: [2, 1]") && info.contains("1 object,"), "{info}");
}

#[test]
fn a_map_of_several_tiles_must_say_which_are_walls() {
    let folder = with("", &layer("Tile Layer 1", "")).with("open.toml", "map.file = 'a.tmx'\nmap.wall_layers = []");
    folder.refuses(&format!("solve {ACROSS}"), &["which of its tiles are walls", "map.wall_layers = []"]);
    assert!(folder.run("info a.tmx").output.contains("Tile Layer 1"));
    assert_eq!(folder.ticks(&format!("{ACROSS} --wall-layers 'Tile Layer 1'")), ROUND);
    assert_eq!(folder.ticks("open.toml --start 0,0 --goal 4,0"), STRAIGHT);
}
