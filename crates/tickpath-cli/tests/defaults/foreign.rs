//! Files that are no level or map.

use crate::folder::Folder;

#[test]
fn the_error_says_what_a_file_is_and_what_to_give_instead() {
    for (name, contents, words) in [
        ("a.ldtk", r#"{"__header__": {}, "levels": []}"#, ["LDtk", "IntGrid"]),
        ("a.json", r#"{"jsonVersion": "1.5.3", "defs": {"layers": []}}"#, ["LDtk", "IntGrid"]),
        ("a.json", r#"{"ogmoVersion": "3.4.0", "width": 2, "height": 2, "layers": []}"#, ["Ogmo", "CSV"]),
        ("a.oel", "<level width=\"2\">\n</level>", ["Ogmo", "CSV"]),
        ("a.tscn", "[gd_scene format=3]\n\n[node name=\"Map\"]\ntile_set = 1", ["Godot", "CSV"]),
        ("a.xlsx", "PK\x03\x04\0\0", ["workbook", "CSV"]),
        ("a.ods", "PK\x03\x04\0\0", ["workbook", "CSV"]),
        ("a.yaml", "amcl:\n  ros__parameters:\n    alpha1: 0.2", ["parameter file", "`image`"]),
        ("a.tsx", "<?xml version=\"1.0\"?><tileset/>", ["tileset", ".tmx"]),
        ("a.json", r#"{"status": "solved", "steps": []}"#, ["a plan", "verify"]),
    ] {
        let folder = Folder::new().with(name, contents).with("level.toml", format!("map = {{ file = '{name}' }}"));
        folder.refuses(&format!("solve {name}"), &words);
        folder.refuses("solve level.toml", &words);
    }
}

#[test]
fn the_input_of_a_judge_names_its_flag() {
    let board = "[[0,0,0],[0,0,0]]\n";
    let folder =
        Folder::new().with("maze", "2 2\nEE\nNN\n1\n1 2\n0 0\n").with("robot", board).with("robots", board.repeat(2));
    for (file, flag) in [("maze", "--judge maze"), ("robot", "--judge robot"), ("robots", "--judge robot")] {
        folder.refuses(&format!("solve {file}"), &[flag]);
        assert_eq!(folder.ticks(&format!("{file} {flag} --case 1")), Some(2));
    }
}

#[test]
fn a_level_with_a_stray_key_of_tiled_is_still_checked() {
    let folder = Folder::new().with("a.toml", "map = '@!'").with("b.json", r#"{"map": "@#!", "layers": 2}"#);
    folder.refuses("check .", &["unknown key `layers`"]);
}
