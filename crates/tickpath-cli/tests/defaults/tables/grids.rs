//! Drawings, spreadsheets and Moving AI files.

use crate::folder::Folder;

const ACROSS: &str = "--start 0,0 --goal 4,0";

fn with_legend(grid: &str, line: &str) -> Folder {
    Folder::new().with("grid.csv", grid).with("level.toml", format!("map.file = 'grid.csv'\n{line}"))
}

#[test]
fn letters_that_could_be_walls_need_a_legend() {
    for (grid, legend) in [
        (",,x,,\n,,x,,\n,,x,,\n", r#"legend = { x = "wall" }"#),
        (",,o,,\n", r#"legend = { o = "wall" }"#),
        (",,B,,\n", r#"legend = { B = "wall" }"#),
        (",,X,,\n,,x,,\n,,X,,\n", r#"legend = { x = "wall", X = "wall" }"#),
        (",,W,,\n,,w,,\n", r#"legend = { w = "wall", W = "wall" }"#),
    ] {
        let folder = with_legend(grid, legend);
        folder.refuses(&format!("solve grid.csv {ACROSS}"), &[legend, "grid.csv"]);
        assert_eq!(folder.ticks(&format!("level.toml {ACROSS}")), None, "{grid}");
    }
    Folder::new().with("map.txt", "@.x.!").refuses("solve map.txt", &[r#"legend = { x = "wall" }"#]);
}

#[test]
fn keys_and_locks_need_no_legend() {
    let folder = Folder::new()
        .with("pair.csv", "a,@,A,!")
        .with("spare.txt", "@.b.!")
        .with("keyless.txt", "@.A.!")
        .with("wanted.toml", "map = 'xx@.!'\ngoal.keys = true");
    let ticks = ["pair.csv", "spare.txt", "keyless.txt", "wanted.toml"].map(|file| folder.ticks(file));
    assert_eq!(ticks, [Some(4), Some(4), None, Some(4)]);

    let advice = r#"item = [{ at = "x" }]"#;
    let folder = with_legend("x,@,X,!", advice);
    folder.refuses("solve grid.csv", &[advice]);
    assert_eq!(folder.ticks("level.toml"), Some(4));
}

#[test]
fn a_fleet_does_not_drive_through_letters() {
    let level =
        |legend: &str| format!("map = '''\naX.b\n.X..\n....'''\n{legend}\n[[agent]]\nstart.at = 'a'\ngoal.at = 'b'");
    let legend = r#"legend = { X = "wall" }"#;
    let folder = Folder::new().with("bare.toml", level("")).with("told.toml", level(legend));
    folder.refuses("solve bare.toml", &[legend]);
    assert_eq!(folder.ticks("told.toml"), Some(7));
}

#[test]
fn the_labels_of_pandas_are_not_cells() {
    for grid in [
        "0,1\nFalse,False\nTrue,False\n",
        "0,1\n0.0,0.0\n1.0,0.0\n",
        ",0,1\n0,False,False\n1,True,False\n",
        ",0,1\n0,0,0\n1,1,0\n",
        "0,False,False\n1,True,False\n",
    ] {
        Folder::new().with("grid.csv", grid).refuses("info grid.csv", &["header=False, index=False"]);
    }
    for grid in ["False,False\nTrue,False\n", "0,1\n0,0\n"] {
        assert_eq!(Folder::new().with("grid.csv", grid).ticks("grid.csv --start 0,0 --goal 1,1"), Some(2));
    }
}

#[test]
fn a_row_that_could_be_cells_or_not_is_refused() {
    for (grid, words) in [
        ("0,0,0\n,,\n0,0,0\n", "this row is empty"),
        ("Floor,,\n,,\n,1,\n", "below the title"),
        ("#N/A,0,0\n0,0,0\n", "\"#N/A\" is not one map symbol"),
        ("wall,wall,wall\n0,0,0\n", "\"wall\" is not one map symbol"),
    ] {
        Folder::new().with("grid.csv", grid).refuses("info grid.csv", &[words]);
    }
}

#[test]
fn a_row_may_end_in_a_comment() {
    let folder = Folder::new().with("grid.csv", "0,0,1,0,0  # the door; shut\n0,0,0,0,0 // hall, south\n");
    assert_eq!(folder.ticks(&format!("grid.csv {ACROSS}")), Some(6));
}

#[test]
fn spaces_between_all_symbols_are_not_floor() {
    let folder = Folder::new()
        .with("shut.txt", "@ . . .\n# # # #\n. . . !\n")
        .with("open.toml", "map = '''\n@ . . .\n# # # .\n! . . .'''")
        .with("blank.txt", "@\n# # #\n    !\n")
        .with("filled.txt", "@ . .\n# # #\n. . !\n");
    assert_eq!(folder.ticks("shut.txt"), None);
    assert_eq!(folder.ticks("open.toml"), Some(8));
    folder.refuses("solve blank.txt", &["write `.` for each cell of floor"]);
    assert_eq!(folder.ticks("filled.txt"), None);
}

#[test]
fn a_short_row_that_may_have_lost_floor_is_refused() {
    let folder = Folder::new()
        .with("lost.txt", "@  \n## \n  !\n")
        .with("filled.txt", "@..\n##.\n  !\n")
        .with("walled.txt", "####\n#@ ###\n#   !#\n######\n");
    folder.refuses("solve lost.txt", &["row 0", "fill it with `.`"]);
    assert_eq!(folder.ticks("filled.txt"), Some(4));
    assert_eq!(folder.ticks("walled.txt"), Some(4));
}

#[test]
fn a_moving_ai_map_needs_no_type_and_may_have_a_title() {
    for header in ["height 2\nwidth 3", "Width 3\nHeight 2", "# Arena\ntype octile\nheight 2\nwidth 3"] {
        let folder = Folder::new().with("m.map", format!("{header}\nmap\n...\n@.@\n"));
        assert_eq!(folder.ticks("m.map --start 0,0 --goal 1,1"), Some(2), "{header}");
        assert_eq!(folder.ticks("m.map --start 0,0 --goal 0,1"), None, "{header}");
    }
}

#[test]
fn every_spelling_of_a_scenario_reads_the_same() {
    let with_map = |scenario| Folder::new().with("m.map", "height 1\nwidth 3\nmap\n...\n").with("m.scen", scenario);
    for scenario in [
        "version 1\n0\tm.map\t0\t0\t0\t0\t2\t0\t2.0\n",
        "My runs\n\nversion 1\n# by hand\n0 m.map 3 1 0 0 2 0 2,0\n",
        "version 1;;;;;;;;\n0;\"m.map\";3;1;0;0;2;0;2,0\n;;;;;;;;\n",
        "bucket,map,width,height,sx,sy,gx,gy,length\n0,m.map,3,1,0,0,2,0,2\n",
    ] {
        let folder = with_map(scenario);
        assert_eq!(folder.ticks("m.scen --agents 1"), Some(2), "{scenario}");
        assert!(folder.run("scen m.scen").output.contains("1 agree, 0 differ"), "{scenario}");
    }
    with_map("0 m.map 6 2 0 0 2 0 2").refuses("scen m.scen", &["6x2"]);
    with_map("version 1\n0 m.map 3 1 0 0 2 0").refuses("scen m.scen", &["8 fields"]);
}

#[test]
fn a_named_index_is_refused_however_few_the_rows() {
    let folder = Folder::new().with("grid.csv", "y,x0,x1,x2,x3\n0,0,0,1,0\n1,1,0,1,0\n");
    folder.refuses("info grid.csv", &["row numbers", "index=False"]);
}
