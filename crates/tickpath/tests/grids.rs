//! Drawings, spreadsheets, JSON grids and Moving AI files, as people save them.

mod common;

use common::{assert_has, folder, read};
use tickpath::{Level, Scenario};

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

/// The ticks from [0, 0] to [4, 0] on a map file, and the warnings.
fn across(name: &str, map: &str, legend: &str) -> (Option<u64>, String) {
    let level = format!("map = {{ file = '{name}' }}\nstart.at = [0, 0]\ngoal.at = [4, 0]\n{legend}");
    let folder = folder(&[("level.toml", level.as_bytes()), (name, map.as_bytes())]);
    let level = tickpath::Level::load(folder.path().join("level.toml")).unwrap();
    (common::ticks(&level), level.build().unwrap().warnings().join("\n"))
}

#[test]
fn names_and_notes_round_a_grid_are_not_cells() {
    let commas = "0,0,0,1,0\n1,1,0,1,0\n0,0,0,0,0\n";
    let spaces = &commas.replace(',', " ");
    let drawn = "...#.\n##.#.\n.....\n";
    for (name, above, grid, below) in [
        ("a.csv", "a,b,c,d,e\n", commas, ""),
        ("a.csv", "id,x,y,z,w\n", commas, ""),
        ("a.txt", "a b c d e\n", spaces, ""),
        ("a.csv", ",a,b,c,d,e\n", "0,0,0,0,1,0\n1,1,1,0,1,0\n2,0,0,0,0,0\n", ""),
        ("a.txt", "", spaces, "# end of grid\n"),
        ("a.txt", "# 3 5\n", spaces, "// the end\n"),
        ("a.csv", "# a,b,c,d,e\n", commas, ""),
        ("a.csv", "```csv\n", commas, "```\n"),
        ("a.csv", "", commas, "Drawn in May,,,,\n"),
        ("a.txt", "", spaces, "end of grid\n"),
        ("a.txt", "# ground floor\n", drawn, "# end of grid\n"),
    ] {
        let text = [above, grid, below].concat();
        assert_eq!(read(&[(name, text.as_bytes())]), "...#./##.#./.....", "{text}");
        assert_eq!(across(name, &text, ""), (Some(8), String::new()), "{text}");
    }
}

#[test]
fn rows_that_resemble_notes_stay_cells() {
    assert_eq!(read(&[("a.csv", b"#,a,#\n0,@,0\n")]), "#.#/...");
    assert_eq!(read(&[("a.csv", b"a,b\n0,1\nA,0\n")]).matches('/').count(), 2);
    assert_eq!(read(&[("a.txt", b"##@##\n#abc#\n")]), "##.##/#...#");
    assert_eq!(read(&[("a.txt", b"10@01\n1abc1\n")]), "#...#/#...#");
    assert_has(&read(&[("a.csv", b"0,0\nwall,wall\n")]), "\"wall\" is not one map symbol");
    assert_has(&read(&[("a.txt", b".....\nthe end\n")]), "put a blank line between a note and the map");
    assert_eq!(read(&[("a.txt", b".....\n\nthe end\n")]), ".....");
    assert_eq!(across("a.txt", ".....\n", ""), (Some(4), String::new()));
}

#[test]
fn booleans_tabs_and_warehouses_are_read() {
    let booleans = "False False False True False\nTrue True False True False\nFalse False False False False\n";
    assert_eq!(across("a.txt", booleans, ""), (Some(8), String::new()));
    let warehouse = "type octile\nheight 3\nwidth 5\nmap\nES@SE\n.S@S.\n.....\n";
    assert_eq!(across("a.map", warehouse, ""), (Some(8), String::new()));
    for name in ["a.txt", "a.tsv"] {
        assert_eq!(read(&[(name, b"1\t\t1\r\n\t1\t\r\n")]), "#.#/.#.");
    }
    assert_eq!(read(&[("a.txt", b"\t.\n\t#\n")]), "./#");
}

#[test]
fn other_numbers_are_read_with_the_legend_that_the_error_suggests() {
    let exported = "-1,-1,0,-1,-1\n-1,-1,0,-1,-1\n-1,-1,-1,-1,-1\n";
    let for_tiled = r#"legend = { "-1" = "floor", "0" = "wall" }"#;
    for (name, map, legend) in [
        ("a.csv", exported, for_tiled),
        ("a.txt", exported, for_tiled),
        ("a.txt", &exported.replace(',', ".0 "), for_tiled),
        ("a.json", "[[0,0,100,0,0],[0,0,100,0,0],[0,0,0,0,0]]", r#"legend = { "100" = "wall" }"#),
    ] {
        assert_has(&read(&[(name, map.as_bytes())]), legend);
        assert_eq!(across(name, map, legend), (Some(8), String::new()));
    }
}

#[test]
fn a_start_in_a_wall_of_an_inverted_map_says_which_values_are_wall() {
    let help = |level: Level| level.start((0, 0)).goal((2, 0)).build().unwrap_err().help().unwrap().to_owned();
    let of_file = |name: &str, bytes: &[u8]| help(Level::load(folder(&[(name, bytes)]).path().join(name)).unwrap());
    assert_has(&help(Level::from_grid(3, &[1, 1, 1, 0, 0, 0], None).unwrap()), "inverted: 0 is floor");
    assert_has(&of_file("a.csv", b"1,1,0\n1,1,0"), "inverted: 1 (or true) is wall");
    if cfg!(feature = "image") {
        assert_has(&of_file("a.pgm", b"P2 3 1 255 0 0 0 "), "inverted: dark pixels are wall");
    }
    for upright in [&b"1,0,0\n0,0,0"[..], b"#,#,#\n#,#,."] {
        assert_eq!(of_file("a.csv", upright), "the whole body must start on open floor");
    }

    let advice = of_file("a.csv", b"1,1,1\n0,0,1");
    let level = format!("map.file = 'a.csv'\n{}", advice.split_once("with ").unwrap().1);
    assert_eq!(read(&[("a.toml", level.as_bytes()), ("a.csv", b"1,1,1\n0,0,1")]), ".../##.");
}
