//! Tiled maps.
#![cfg(feature = "tiled")]

mod common;

use std::io::Write;

use base64::Engine;
use common::{assert_has, folder, picture, read, ticks};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use tickpath::{Level, Place};

const TILESET: &str = r#"<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="2"><objectgroup><object width="4" height="4"/></objectgroup></tile>"#;
/// Floor, no tile, a flipped wall; a tile with a collision shape, floor, floor.
const IDS: [u32; 6] = [1, 0, 0xf000_0002, 3, 1, 1];

fn map(attributes: &str, inside: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map {attributes} width="3" height="2" tilewidth="10" tileheight="10"><tileset firstgid="1">{TILESET}</tileset>{inside}</map>"#
    )
}

fn layer(format: &str, data: &str) -> String {
    format!(r#"<layer name="Ground" width="3" height="2"><data {format}>{data}</data></layer>"#)
}

fn csv() -> String {
    layer(r#"encoding="csv""#, &IDS.map(|id| id.to_string()).join(",\n"))
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(Vec::new(), Compression::fast()), GzEncoder::new(Vec::new(), Compression::fast()));
    let bytes = match compression {
        "zlib" => zlib.write_all(bytes).and_then(|()| zlib.finish()).unwrap(),
        "gzip" => gzip.write_all(bytes).and_then(|()| gzip.finish()).unwrap(),
        "zstd" => ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes.into(),
    };
    layer(
        &format!(r#"encoding="base64" compression="{compression}""#),
        &base64::engine::general_purpose::STANDARD.encode(bytes),
    )
}

fn tmx(text: &str) -> String {
    read(&[("a.tmx", text.as_bytes())])
}

#[test]
fn every_encoding_reads_the_same() {
    let (bytes, tiles) =
        (IDS.map(u32::to_le_bytes).concat(), layer("", &IDS.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat()));
    for layer in
        ["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &bytes)).into_iter().chain([csv(), tiles])
    {
        assert_eq!(tmx(&map("", &layer)), "..#/#..", "{layer}");
    }
    let json = format!(
        r#"{{"width": 3, "height": 2, "tilesets": [{{"firstgid": 1, "source": "set.tsx"}}],
        "layers": [{{"type": "group", "layers": [{{"type": "tilelayer", "width": 3, "height": 2, "data": {IDS:?}}}]}}]}}"#
    );
    assert_eq!(
        read(&[("a.json", json.as_bytes()), ("set.tsx", format!("<tileset>{TILESET}</tileset>").as_bytes())]),
        "..#/#.."
    );
}

#[test]
fn options_replace_the_default_walls() {
    for (option, expected) in
        [("wall_layers = ['Ground']", "#.#/###"), ("wall_tiles = [1]", "#../.##"), ("floor_tiles = [1, 3]", "..#/...")]
    {
        let level = format!("map = {{ file = 'a.tmx', {option} }}");
        assert_eq!(read(&[("level.toml", level.as_bytes()), ("a.tmx", map("", &csv()).as_bytes())]), expected);
    }
    let solid = format!(r#"<group><properties><property name="solid" value="true"/></properties>{}</group>"#, csv());
    assert_eq!(tmx(&map("", &solid)), "#.#/###");
}

#[test]
fn an_infinite_map_is_cut_to_its_tiles() {
    let chunks = r#"<chunk x="-2" y="-2" width="2" height="2">0,0,0,2</chunk><chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk>"#;
    assert_eq!(tmx(&map(r#"infinite="1""#, &layer(r#"encoding="csv""#, chunks))), "#../...");
}

#[test]
fn an_object_is_the_cells_that_it_overlaps() {
    let objects = r#"<objectgroup>
        <object name="point" x="10" y="10"><point/></object>
        <object name="box" x="10" y="0" width="20" height="10"/>
        <object name="tile" gid="1" x="0" y="20" width="10" height="10"/>
        <object name="turned" x="10" y="0" width="20" height="10" rotation="90"/>
        <object name="wedge" x="0" y="0"><polygon points="0,0 20,0 0,20"/></object>
        <object template="coin.tx" x="21" y="11"/></objectgroup>"#;
    let template = br#"<template><object name="coin" width="5" height="5"/></template>"#;
    let folder = folder(&[("a.tmx", map("", &(csv() + objects)).as_bytes()), ("coin.tx", template)]);
    let info = tickpath::Level::load(folder.path().join("a.tmx")).unwrap().info().unwrap().to_string();
    let places = [
        "point: [1, 1]",
        "box: 2 cells from [1, 0] to [2, 0]",
        "tile: [0, 1]",
        "turned: 2 cells from [0, 0] to [0, 1]",
        "wedge: 3 cells",
        "coin: [2, 1]",
    ];
    places.iter().for_each(|place| assert_has(&info, place));
}

#[test]
fn broken_maps_name_the_cause() {
    let whole = map("", &csv());
    assert_has(&tmx(&map(r#"orientation="hexagonal""#, &csv())), "hexagonal");
    assert_has(&tmx(&whole[..whole.len() - 20]), "XML is broken");
    assert_has(&tmx(&map("", &layer(r#"encoding="csv""#, "1,1"))), "2 of 6 tiles");
    assert_has(&tmx(&map("", &packed("zlib", &vec![0; 1 << 22]))), "more than the 6 tiles");
    assert_has(&tmx(&map("", &layer(r#"encoding="base64" compression="gzip""#, "AAAA"))), "corrupt");
    assert_has(&tmx(&map("", r#"<tileset firstgid="9" source="gone.tsx"/>"#)), "gone.tsx");
    assert_has(&tmx(&whole.replace(r#"width="3""#, r#"width="300000""#)), "limit");
    assert_has(&tmx(&map("", &"<group>".repeat(100))), "nested");
}

const SOLID: &str = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;
const NOT_SOLID: &str = r#"<properties><property name="collides" type="bool" value="false"/></properties>"#;
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/maps/tiled");

fn sample(name: &str) -> Level {
    Level::load(format!("{SAMPLES}/{name}")).unwrap()
}

/// The picture of a map that is read with some options.
fn with_options(map: &str, options: &str) -> String {
    let level = format!("[map]\nfile = 'a.tmx'\n{options}");
    read(&[("level.toml", level.as_bytes()), ("a.tmx", map.as_bytes())])
}

fn objects(inside: &str) -> String {
    map("", &format!(r#"<objectgroup name="Things">{inside}</objectgroup>"#))
}

#[test]
fn samples_are_read_as_tiled_draws_them() {
    assert_eq!(ticks(&sample("object_walls.tmx").start((0, 0)).goal((5, 0))), None);
    assert_eq!(picture(&sample("group_offset.tmx")).unwrap(), "....../...#../....../....../....../......");
    assert_eq!(picture(&sample("big_tile.tmx")).unwrap(), "....../.###../.###../.###../....../......");
    for (name, line) in [
        ("object_walls.tmx", "Collisions: 1 object, 1 of them wall"),
        ("template_gid.tmx", "door: [2, 2]"),
        ("tileoffset.tmx", "door: [2, 2]"),
        ("nosize.tmx", "door: 9 cells from [1, 1] to [3, 3]"),
        // This circle is small enough to enter the corner cells.
        ("capsule.tmx", "c: 36 cells"),
    ] {
        assert_has(&sample(name).info().unwrap().to_string(), line);
    }
}

#[test]
fn a_capsule_has_round_ends() {
    let json = r#"{"width": 10, "height": 8, "tilewidth": 10, "tileheight": 10, "layers": [{"type": "objectgroup",
        "objects": [{"width": 100, "height": 80, "capsule": true, "properties": [{"name": "solid", "value": true}]}]}]}"#;
    let expected = format!(".########./{}.########.", "##########/".repeat(6));
    assert_eq!(read(&[("a.tmj", json.as_bytes())]), expected);
}

#[test]
fn objects_are_walls_where_they_have_area() {
    for (object, expected) in [
        (r#"<object x="9" y="0" width="11" height="10"/>"#, "##./..."),
        (r#"<object x="10" y="0" width="20" height="10" rotation="90"/>"#, "#../#.."),
        (r#"<object><polygon points="0,0 20,0 0,20"/></object>"#, "##./#.."),
        (r#"<object gid="1" x="10" y="10" rotation="90"/>"#, ".../.#."),
        (r#"<object x="5" y="5"><point/></object>"#, ".../..."),
    ] {
        assert_eq!(tmx(&objects(&format!("{SOLID}{object}"))), expected, "{object}");
        assert_eq!(with_options(&objects(object), "wall_layers = ['Things']"), expected, "{object}");
    }
    let tiles = objects(r#"<object gid="1" y="10"/><object gid="2" x="10" y="10"/><object gid="3" x="20" y="10"/>"#);
    assert_eq!(tmx(&tiles), ".##/...");
    assert_eq!(with_options(&tiles, "wall_tiles = [1]"), "#../...");
}

#[test]
fn tiles_are_walls_where_they_are_drawn() {
    let drawn = |tileset: &str, layer: &str, gid: u32| {
        let json = format!(
            r#"{{"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, "tilesets": [{{"firstgid": 1, {tileset}}}],
            "layers": [{{"type": "tilelayer", {layer} "width": 3, "height": 2, "data": [0, 0, 0, {gid}, 0, 0]}}]}}"#
        );
        read(&[("a.tmj", json.as_bytes())])
    };
    let solid = r#""properties": [{"name": "solid", "value": true}],"#;
    let wide = r#""tilewidth": 20, "tileheight": 10"#;
    assert_eq!(drawn(wide, solid, 1), ".../##.");
    assert_eq!(drawn(wide, solid, 0x2000_0001), "#../#..");
    assert_eq!(drawn(wide, &format!(r#"{solid} "offsetx": 5, "offsety": -10,"#), 1), "###/...");
    assert_eq!(drawn(&format!(r#"{wide}, "tilerendersize": "grid""#), solid, 1), ".../#..");
    assert_eq!(drawn(&format!(r#"{wide}, "tileoffset": {{"x": -10, "y": -10}}"#), solid, 1), "#../...");
    assert_eq!(drawn(r#""tiles": [{"id": 0, "imagewidth": 30, "imageheight": 10}]"#, solid, 1), ".../###");
    assert_has(&drawn(r#""tilewidth": 99999, "tileheight": 10"#, solid, 1), "limit");

    let tree = r#""tilewidth": 20, "tileheight": 20, "tiles": [{"id": 0,
        "objectgroup": {"objects": [{"x": 12, "y": 12, "width": 8.3, "height": 8}]}}]"#;
    assert_eq!(drawn(tree, "", 1), ".../.#.");
    assert_eq!(drawn(tree, "", 0x8000_0001), ".../#..");
    assert_eq!(drawn(tree, "", 0x4000_0001), ".#./...");
}

#[test]
fn an_object_overrides_its_template() {
    let template = format!(r#"<template><object width="10" height="10">{SOLID}</object></template>"#);
    let map = objects(&format!(
        r#"<object template="a.tx"/><object template="a.tx" x="10">{NOT_SOLID}</object>
        <object template="a.tx" x="20" height="20"/>"#
    ));
    assert_eq!(read(&[("a.tmx", map.as_bytes()), ("a.tx", template.as_bytes())]), "#.#/..#");
    let level = format!("map = {{ file = '{SAMPLES}/template_gid.tmx', wall_tiles = [2] }}");
    assert_eq!(read(&[("a.toml", level.as_bytes())]), "....../....../..#.../....../....../......");
}

#[test]
fn start_names_the_object_unless_there_are_items_to_fetch() {
    assert_eq!(ticks(&sample("named_start.tmx").start("end").goal("start")), Some(10));

    let with_item = |goal: &str| {
        let text = format!(
            "map = {{ file = '{SAMPLES}/named_start.tmx' }}\nstart.at = 'end'\ngoal.at = {goal}\n[[item]]\nat = [4, 5]"
        );
        let folder = folder(&[("a.toml", text.as_bytes())]);
        ticks(&Level::load(folder.path().join("a.toml")).unwrap())
    };
    let advice = r#"{ object = "start" }"#;
    assert_eq!(with_item("'start'"), Some(2));
    assert_eq!(with_item(advice), Some(10));

    let typed: Place = advice.parse().unwrap();
    assert_eq!(ticks(&sample("named_start.tmx").start("end").goal(typed.clone())), Some(10));
    assert_has(&Level::new("@.").goal(typed).build().unwrap_err().to_string(), "no object of that name");
}

#[test]
fn classes_are_places_polylines_are_routes_and_tiles_have_costs() {
    let text = r#"<map width="4" height="2" tilewidth="10" tileheight="10"><tileset firstgid="1">
        <tile id="1" class="Mud"><properties><property name="cost" type="int" value="5"/></properties></tile><tile id="2" type="Coin"/></tileset>
        <layer name="Ground" width="4" height="2"><data encoding="csv">1,2,1,1,1,1,1,1</data></layer>
        <objectgroup name="Things"><object class="Player" x="5" y="5"><point/></object><object gid="3" x="20" y="10"/>
        <object name="Exit" x="35" y="5"><point/></object><object type="Exit" x="15" y="5"><point/></object>
        <object name="beat" x="5" y="15"><polyline points="0,0 30,0"/></object></objectgroup></map>"#;
    let level = "start.at = 'Player'\ngoal.at = 'Exit'\nitem = [{ at = 'Coin' }, { at = 'Mud' }]\nguard = [{ route = 'beat', pace = 9 }]";
    let files = tempfile::tempdir().unwrap();
    std::fs::write(files.path().join("map.tmx"), text).unwrap();
    let build = |property: &str| {
        let path = files.path().join("level.toml");
        std::fs::write(&path, format!("map = {{ file = 'map.tmx', cost_property = '{property}' }}\n{level}")).unwrap();
        Level::load(path).unwrap().build()
    };
    let world = build("cost").unwrap();
    assert_eq!(world.solve().ticks(), Some(7));
    assert!(world.is_closed((0, 1), 8) && world.is_closed((3, 1), 27));
    assert_eq!(build("cots").unwrap_err().help(), Some("did you mean `cost`?"));
}

#[test]
fn a_level_lists_every_file_that_its_map_needs() {
    let map = map(
        "",
        r#"<tileset firstgid="9" source="a.tsx"/><group><objectgroup><object template="a.tx"/></objectgroup></group>"#,
    );
    let template = br#"<template><tileset firstgid="1" source="b.tsx"/><object gid="1"/></template>"#;
    let folder = folder(&[("a.tmx", map.as_bytes()), ("a.tx", template), ("game.tiled-project", b"{}")]);
    let files = Level::load(folder.path().join("a.tmx")).unwrap().files();
    let mut names: Vec<_> = files.iter().map(|file| file.file_name().unwrap()).collect();
    names.sort();
    assert_eq!(names, ["a.tmx", "a.tsx", "a.tx", "b.tsx", "game.tiled-project"]);
}
