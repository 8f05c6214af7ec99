//! Tiled maps.
#![cfg(feature = "tiled")]

mod common;

use std::io::Write;

use base64::Engine;
use common::{assert_has, folder, read};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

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
    assert_has(&tmx(&map(r#"orientation="isometric""#, &csv())), "isometric");
    assert_has(&tmx(&whole[..whole.len() - 20]), "XML is broken");
    assert_has(&tmx(&map("", &layer(r#"encoding="csv""#, "1,1"))), "2 of 6 tiles");
    assert_has(&tmx(&map("", &packed("zlib", &vec![0; 1 << 22]))), "more than the 6 tiles");
    assert_has(&tmx(&map("", &layer(r#"encoding="base64" compression="gzip""#, "AAAA"))), "corrupt");
    assert_has(&tmx(&map("", r#"<tileset firstgid="9" source="gone.tsx"/>"#)), "gone.tsx");
    assert_has(&tmx(&whole.replace(r#"width="3""#, r#"width="300000""#)), "limit");
    assert_has(&tmx(&map("", &"<group>".repeat(100))), "nested");
}
