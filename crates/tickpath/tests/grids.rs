//! Drawings, spreadsheets, JSON grids and Moving AI files, as people save them.

mod common;

use common::{assert_has, folder, read};
use tickpath::Scenario;

#[test]
fn every_spelling_of_a_grid_reads_the_same() {
    let wide: Vec<u8> = "\u{feff}0\t0\t1\r\n1\t0\t0\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    let spellings: [(&str, &[u8]); 22] = [
        ("a.csv", b"0,0,1\n1,0,0\n"),
        ("with space \u{e9}.CSV", b"\xef\xbb\xbf0;0;1\r\n1;0;0\r\n\r\n"),
        ("a.csv", b"0,0,1\r1,0,0"),
        ("a.csv", b"sep=|\n0|0|1\n1|0|0\n"),
        ("a.csv", b"\"0\",\"0\",\"1\"\n\"1\", \"0\", \"0\"\n"),
        ("a.csv", b",,1\n1,,\n"),
        ("a.csv", b"0.0,0.0,1.0\n1.0,0.0,0.0\n"),
        ("a.csv", b"0,0;0,0;1,0\n1,0;0,0;0,0\n"),
        ("a.csv", b",,\n0,0,1\n\n1,0,0\n,,\n"),
        ("a.csv", b"0,0,1,\n1,0,0,\n"),
        ("a.csv", b"\"Floor 2, caf\xe9\",,\n,,\n0,0,1\n1,0,0\n"),
        ("a.csv", b"FALSE,FALSE,TRUE\nTRUE,FALSE,FALSE\n"),
        ("a.csv", b".,.,#\n#,.,.\n"),
        ("a.txt", b"0.000000e+00 0.000000e+00 1.000000e+00\n1.000000e+00 0.000000e+00 0.000000e+00\n"),
        ("a.txt", b"My floor\n0 0 1\n1 0 0\n"),
        ("a.txt", &wide),
        ("a.txt", b"001\n100\n"),
        ("a.txt", b"Level 2\n..#\n#..\n"),
        ("a.json", b"[[false, 0.0, 1], [true, \".\", null]]"),
        ("a.json", b"[\"..#\", \"#..\"]"),
        ("a.MAP", b"type octile\r\nheight 2\r\nwidth 3\r\nmap\r\nGST\r\nW..\r\n"),
        ("a.toml", b"\xef\xbb\xbfmap = '''\r\n..#\r\n#..\r\n'''\r\n"),
    ];
    for file in spellings {
        assert_eq!(read(&[file]), "..#/#..", "{:?}", String::from_utf8_lossy(file.1));
    }
}

#[test]
fn an_ambiguous_or_broken_grid_names_the_cause() {
    for (name, text, words) in [
        ("a.csv", "0,1,2\n0,0,1\n1,0,0\n", "column numbers"),
        ("a.csv", "A,B,C\n0,0,1\n", "column numbers or letters"),
        ("a.csv", "1,0,0\n2,1,0\n3,0,0\n", "row numbers"),
        ("a.csv", "0,0,1\n1,0.5,0\n", "a.csv:2:3"),
        ("a.csv", "0,0,1\nwall,0,0\n", "\"wall\""),
        ("a.csv", "0,0,1\n1,0\n", "2 fields"),
        ("a.csv", "0,0,1\n1,?,0\n", "a.csv:2:3"),
        ("a.csv", ",0,1\n,1,0\n", "floor or a margin"),
        ("a.csv", "", "empty"),
        ("a.txt", "Dungeon\n..#\n#..\n", "could be a title"),
        ("a.txt", "PK\u{3}\u{4}\0\0", "not text"),
        ("a.json", "[[0, 1], [0]]", "1 cells"),
        ("a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n", "1 of 2 rows"),
        ("a.map", "type octile\nheight 1\nwidth 2\nmap\n.x\n", "a.map:5:2"),
        ("a.map", "type octile\nheight 99999\nwidth 99999\nmap\n", "limit"),
    ] {
        assert_has(&read(&[(name, text.as_bytes())]), words);
    }
}

#[test]
fn a_level_gives_a_spreadsheets_symbols_their_meaning() {
    let folder = folder(&[("level.toml", b"map = { file = 'a.csv' }\nlegend = { 5 = 5 }"), ("a.csv", b"@,5,!\n")]);
    assert_eq!(common::ticks(&tickpath::Level::load(folder.path().join("level.toml")).unwrap()), Some(6));
}

#[test]
fn a_scenario_is_compared_to_within_its_rounding() {
    let diagonal = 665_857;
    for (length, agrees) in
        [("1.41", true), ("1.4142", true), ("1.41421356", true), ("1.42", false), ("1.4143", false), ("1", false)]
    {
        let text = format!("version 1\n0 old/my maps/a.map 3 2 0 0 1 1 {length}\n");
        let folder = folder(&[("x.scen", text.as_bytes()), ("a.map", b"")]);
        let scenario = Scenario::load(folder.path().join("x.scen")).unwrap();
        assert_eq!(scenario.trials[0].agrees_with(diagonal), agrees, "{length}");
        assert_eq!(scenario.find_map(&scenario.trials[0]).unwrap(), folder.path().join("a.map"));
    }
}
