//! Bypasses, solutions and states, `must_use`, and how steps and key presses are printed.

mod common;

use common::{Run, tickpath, tickpath_in};
use serde_json::{Value, json};

/// It takes 3 ticks by the portal, and 5 without.
const PORTAL: &str = "map = \"P@....!\\n......Q\"\nportal = [{ from = 'P', to = 'Q' }]\n";
const FIVE_TOKENS: &str = "map = '*****@!'\ntoken = [{ at = '*', pays = [] }]\n";

#[track_caller]
fn assert_prints(run: &Run, code: i32, parts: &[&str]) {
    assert_eq!(run.code, code, "{run:?}");
    for part in parts {
        assert!(run.output.contains(part) || run.errors.contains(part), "{part:?} in\n{}{}", run.output, run.errors);
    }
}

fn objects(run: &Run) -> Vec<Value> {
    run.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn analyze_draws_each_finding() {
    let bypass =
        ["bypass    portal[0] in 5 ticks", "A bypass of portal[0] in 5 ticks:", "@ > > > > !", "LURD  rrrrr\n"];
    assert_prints(&tickpath("analyze -", PORTAL), 0, &bypass);
    let found = &objects(&tickpath("analyze - --json", PORTAL))[0];
    assert_eq!([&found["bypass"][0]["part"], &found["bypass"][0]["ticks"]], [&json!("portal[0]"), &json!(5)]);
    assert_eq!([&found["solutions"], &found["states"], &found["dead_share"]], [&json!(1), &json!(13), &json!(0.0)]);

    let two_ways = tickpath("analyze -", "map = \"@*\\n*!\"\ntoken = [{ at = '*', pays = [] }]");
    assert_prints(&two_ways, 0, &["A fastest plan:", "Another solution:", "LURD  rd\n", "LURD  dr\n"]);
}

#[test]
fn only_the_first_bypasses_are_drawn_unless_all_are_asked_for() {
    for (flag, drawn) in [("", 3), ("--all", 5)] {
        let output = tickpath(&format!("analyze - {flag}"), FIVE_TOKENS).output;
        assert_eq!(output.matches("A bypass of").count(), drawn);
        assert_eq!(output.contains("and 2 more: `tickpath analyze --all`"), drawn < 5);
    }
}

#[test]
fn analyze_gives_a_row_for_each_level_below_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("game/more")).unwrap();
    for (name, text) in [
        ("a.toml", PORTAL),
        ("b.toml", "map = "),
        ("base.toml", "body.step = 2"),
        ("more/c.toml", "extends = '../base.toml'\nmap = '@.!'"),
        ("more/d.xsb", "######\n#@$. #\n######\n\n#####\n#$@.#\n#####\n"),
    ] {
        std::fs::write(folder.path().join("game").join(name), text).unwrap();
    }
    let run = |arguments: &str| tickpath_in(folder.path(), arguments, "");
    let table = run("analyze game");
    assert_prints(&table, 2, &["\n3 solved, 1 unreachable, 1 error\n", "b.toml:1"]);
    let rows: Vec<String> =
        table.output.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    assert_eq!(rows[0], "level status ticks plans solutions needless bypass states dead dead end");
    assert!(rows[1].ends_with("a.toml solved 3 1 1 0 1 13 0.0% none"), "{rows:?}");

    let all = objects(&run("analyze game --json"));
    let names = |all: &[Value]| Vec::from_iter(all.iter().map(|own| (own["input"].clone(), own["index"].clone())));
    assert_eq!(names(&all), names(&objects(&run("check game --json"))));
    assert_eq!(all, objects(&run("analyze game --json --threads 1")));
    assert_eq!(all[3..4], objects(&run("analyze game/more/d.xsb --case 1 --json")));
    assert_prints(&run("analyze game/more/d.xsb"), 1, &["d.xsb case 2  unreachable"]);
    assert_prints(&run("analyze game/a.toml game/more/c.toml --time-limit 0"), 3, &["\n2 stopped\n"]);
    for flag in ["-o a.svg", "--case 1", "--all"] {
        assert_prints(&run(&format!("analyze game {flag}")), 2, &["takes one level"]);
    }
    assert!(!folder.path().join("a.svg").exists());
}

#[test]
fn check_holds_a_level_to_must_use() {
    for must_use in ["true", "['portal[0]']"] {
        let level = format!("par = 3\nmust_use = {must_use}\n{PORTAL}");
        let words = ["FAILED  -: a bypass of portal[0] in 5 ticks; 3 ticks, as", "@ > > > > !", "LURD  rrrrr\n"];
        assert_prints(&tickpath("check -", &level), 1, &words);
        let checked = &objects(&tickpath("check - --json", &level))[0];
        assert_eq!([&checked["passed"], &checked["bypass"][0]["ticks"]], [&json!(false), &json!(5)]);
    }
    let off_par = tickpath("check -", &format!("par = 4\nmust_use = true\n{PORTAL}"));
    assert_prints(&off_par, 1, &["a bypass of portal[0]", "a shortcut", "LURD  lu\n", "LURD  rrrrr\n"]);
    let kept = "map = 'P@#Q!'\npar = 3\nmust_use = true\nportal = [{ from = 'P', to = 'Q' }]";
    assert_prints(&tickpath("check -", kept), 0, &["as its par says; nothing in must_use can be bypassed"]);
    assert_eq!(objects(&tickpath("check - --json", kept))[0]["bypass"], json!([]));
    assert_prints(&tickpath("check -", &format!("must_use = ['portal[1]']\n{PORTAL}")), 2, &["`portal[0]`?"]);
}

#[test]
fn a_limit_that_leaves_must_use_open_is_no_pass() {
    // The portal wins at once. Without it, only every way to place the crates shows that the fence is never passed.
    let hall = format!("P@{}\n{}", ".".repeat(18), ".o.o.o.o.o.o.o.o.o..\n....................\n".repeat(4));
    let level = format!(
        "map = '''\n{hall}#################BC#\n#################bQ!'''\npar = 3\nmust_use = ['portal[0]']\ncrates.at = 'o'\n\
         portal = [{{ from = 'P', to = 'Q' }}]\nswitch = [{{ at = [5, 0], flag = 'f', does = 'hold' }}]\n\
         barrier = [{{ at = 'B', on = ['f'] }}, {{ at = 'b', off = ['f'] }}]\nlegend.C = 'wall'"
    );
    let checked = tickpath("check - --json --memory-limit 4MB", &level);
    let object = &objects(&checked)[0];
    let found = [&object["status"], &object["passed"], &object["bypass"], &object["limit"]];
    assert_eq!((checked.code, found), (3, [&json!("solved"), &Value::Null, &Value::Null, &json!("memory")]));
}

#[test]
fn a_must_use_that_has_slipped_under_a_table_is_refused() {
    for table in ["[meta]", "[meta.notes]", "[[meta.notes]]", "[body]", "[legend]", "[holes]", "[[item]]\nat = [2, 0]"]
    {
        let run = tickpath("check -", &format!("{PORTAL}{table}\nmust_use = true"));
        assert_prints(&run, 2, &["`must_use` is inside", "move it above the first [table]"]);
    }
}

#[test]
fn key_presses_are_printed_where_they_can_be_read() {
    let solve = |level: &str| tickpath("solve -", level).output;
    assert!(solve("map = '@~~~.!'\nice.at = '~'").ends_with("\n\nLURD  rr\n"));
    assert!(!solve("map = '@>!'\nbelts.east = '>'\nstart.at = [1, 0]").contains("LURD"));
    let corridor = ".".repeat(2000);
    assert!(!solve(&format!("@{corridor}!")).contains("LURD"));
    assert!(solve(&format!("map = '@{corridor}ox'\ncrates.at = 'o'\ngoal.crates = 'x'")).ends_with("rrrR\n"));
}

#[test]
fn only_steps_that_are_alike_are_folded() {
    let steps = |level: &str, moves: &str| {
        let run = tickpath(&format!("solve - --moves '{moves}'"), level);
        let lines = run.output.lines().skip_while(|line| *line != "tick  step").skip(1);
        Vec::from_iter(lines.take_while(|line| !line.is_empty()).map(|line| line["tick  ".len()..].to_string()))
    };
    let strides = steps("map = '@......!'\nbody.stride = 3", "east:3 east:3 east");
    assert_eq!(strides, ["2 x east:3 to [6, 0]", "east to [7, 0]"]);
    let pieces = "map = \"@!....\\nA.....\\nB.....\"\npiece = [{ at = 'A', stride = 2 }, { at = 'B' }]";
    assert_eq!(
        steps(pieces, "A:east A:east B:east A:east:2 A:north"),
        [
            "2 x shift A:east to [2, 1]",
            "shift B:east to [1, 2]",
            "shift A:east:2 to [4, 1]",
            "shift A:north to [4, 0]",
            "east to [1, 0]"
        ]
    );
    let pit = steps("map = '@o._.!'\ncrates = { at = 'o', fill = true }\nholes.at = '_'", "r");
    assert_eq!(pit, ["2 x east to [2, 0], pushes a crate to [3, 0]", "3 x east to [5, 0]"]);
}

#[test]
fn stride_is_a_flag() {
    assert_prints(&tickpath("solve - --stride 4", "@......!"), 0, &["solved in 2 ticks"]);
    assert_prints(&tickpath("solve - --stride 0", "@......!"), 2, &["stride"]);
}
