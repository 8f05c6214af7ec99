//! Sokoban files as their programs save them.

use crate::folder::Folder;

const SHORT: &str = "#####\n#@$.#\n#####\n";
const LONG: &str = "######\n#@$ .#\n######\n";

fn answers(text: &str) -> String {
    let run = Folder::new().with("a.sok", text).run("judge sokoban a.sok");
    run.output.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The names of a collection's levels, as `check` prints them.
fn names(text: &str) -> Vec<String> {
    let run = Folder::new().with("a.sok", text).run("check a.sok");
    let name = |line: &str| {
        let label = line.split_once(": solved")?.0;
        Some(label.split_once('(').map_or("", |(_, name)| name.trim_end_matches(')')).to_owned())
    };
    run.output.lines().filter_map(name).collect()
}

#[test]
fn runs_may_be_grouped() {
    assert_eq!(answers("7#|#@$2-.#|3(#-)#|7#\n\n5#|#@$.#|5#"), "3 1");
    assert_eq!(answers("7#\n#@-$-.#\n#5-#\n3(#-)#\n#-$2-.#\n7#"), "12");
    assert_eq!(answers("14#|\n#@$9-.#|\n2(3(#-)#)|\n14#|"), "10");
    assert_eq!(answers("2(5#|)#pb.#|5#"), "1");
    assert_eq!(answers("5#\n#@$.#\n5#\n-\n5#"), "1");
}

#[test]
fn notes_are_no_levels() {
    let banner = "###########\n# My pack #\n###########\n\n*********\n* by me *\n*********\n\n";
    let comment = format!("Comment:\nIt began as\n{LONG}Comment-End:\n");
    assert_eq!(answers(&format!("{banner}# Level 1\n{SHORT}{comment}\nSolution\n*R\n\n#2\n{LONG}")), "1 2");
    assert_eq!(answers("##### ; top\n#@$.#\n##### ; bottom"), "1");
    assert_eq!(answers(&LONG.replace(' ', "\u{a0}")), "2");
}

#[test]
fn each_level_has_its_own_name() {
    for (form, expected) in [
        ("Level 1: A\n\n<\nLevel 2: B\n\n>", ["Level 1: A", "Level 2: B"]),
        ("<\nSolution\nR\n\n>", ["", ""]),
        ("A\n\n<\nSolution\nR\n\nB\n\n>\nSolution\nRR\n", ["A", "B"]),
        ("<\nTitle: A\nAuthor: Me\n\n>\nTitle: B\nAuthor: Me\n", ["A", "B"]),
        ("<Comment:\nEasy\nComment-End:\nTitle: A\n\n>Comment:\nHard\nComment-End:\nTitle: B\n", ["A", "B"]),
        ("Title: Pack\n\n<Title: A\n\n>Title: B\n", ["A", "B"]),
        ("Title: Pack\n\nA\n<\nB\n>", ["A", "B"]),
        ("Title: A\n\n<\nTitle: B\n\n>", ["A", "B"]),
        ("<Title: A\n\n>", ["A", ""]),
        ("<; 1\n\n>; 2\n", ["1", "2"]),
        ("; Pack\n\n<; 1\n\n>; 2\n", ["1", "2"]),
        ("<\n; 1\n\n>\n; 2\n", ["1", "2"]),
        ("; 1\n\n<\n; 2\n'B'\n\n>\nThe end\n", ["1", "B"]),
        ("A\n<easy\n\nB\n>hard\n", ["A", "B"]),
        ("A\n<B\n>", ["A", "B"]),
        (":: a remark\n\n<Author: Me\n\n>Author: Me\n", ["", ""]),
    ] {
        assert_eq!(names(&form.replace('<', SHORT).replace('>', LONG)), expected, "{form:?}");
    }
}

#[test]
fn a_bad_level_loses_no_other() {
    for (bad, complaint) in [
        ("4101#|#@$.4096*#|4101#", "limit of 4,096"),
        ("#####\n#@x.#\n#####", "no Sokoban symbol"),
        ("#####\n#@$.#\nx # #\n#####", "no Sokoban symbol"),
        ("#####\n# $.#\n#####", "0 players"),
        ("5#|#@$.#|2(#-#", "brackets"),
        ("5#|#@$.#|99999(99999(99999#))", "limit"),
    ] {
        let folder = Folder::new().with("a.sok", format!("{bad}\n\n{SHORT}"));
        assert_eq!(folder.ticks("a.sok --case 2"), Some(1), "{bad}");
        assert_eq!(folder.run("info a.sok --case 2").code, 0, "{bad}");
        assert_eq!(folder.run("judge sokoban a.sok").output, "error\n1\n", "{bad}");
        assert!(folder.run("check .").output.contains("1 passed, 1 with errors"), "{bad}");
        for command in ["solve a.sok --case 1", "info a.sok --case 1", "judge sokoban a.sok", "check ."] {
            folder.refuses(command, &[complaint]);
        }
    }
}

#[test]
fn a_collection_may_be_xml() {
    let level = |name: &str, rows: &str| {
        let rows: String = rows.lines().map(|row| format!("<L>{}</L>\n", row.replace(' ', "&#32;"))).collect();
        format!("<Level Id=\"{name}\">\n{rows}</Level>\n")
    };
    let levels = level("A", SHORT) + &level("B", LONG);
    let xml =
        format!("<?xml version=\"1.0\"?>\n<SokobanLevels><LevelCollection>{levels}</LevelCollection></SokobanLevels>");
    assert_eq!(names(&xml), ["A", "B"]);
    let folder = Folder::new().with("a.slc", &xml).with("a.xml", &xml);
    assert_eq!([folder.ticks("a.slc --case 1"), folder.ticks("a.xml --case 2")], [Some(1), Some(2)]);
}

#[test]
fn a_collection_may_be_a_text_file() {
    let folder = Folder::new().with("a.txt", format!("; 1\n\n{SHORT}")).with("b.txt", format!("{SHORT}\n{LONG}"));
    assert_eq!(folder.solve("a.txt")["lurd"], "R");
    assert_eq!(folder.solve("b.txt --case 2")["lurd"], "RR");
    assert!(folder.run("check .").output.contains("3 passed"));
}

#[test]
fn crates_are_not_taken_for_treasures() {
    let folder = Folder::new().with("a.txt", LONG).with("a.xsb", LONG).with("a.toml", "map = { file = 'a.xsb' }");
    folder.refuses("solve a.txt", &["--judge sokoban", r#"legend = { "." = "floor" }"#]);
    folder.refuses("solve a.toml", &["--judge sokoban"]);
    assert_eq!(folder.ticks("a.txt --judge sokoban"), Some(2));

    let folder = folder
        .with("drawing.toml", "map = { file = 'a.txt' }\nlegend = { \".\" = \"floor\" }")
        .with("crates.toml", "map = { file = 'a.xsb' }\ncrates.at = '$'\ngoal.crates = '.'")
        .with("treasure.txt", "######\n#@..$#\n######");
    let ticks = ["drawing.toml", "crates.toml", "treasure.txt"].map(|file| folder.ticks(file));
    assert_eq!(ticks, [Some(1), Some(2), Some(3)]);
}
