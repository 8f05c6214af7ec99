//! An output holds all that safety needs, and harms no other file.

mod paths;
mod watching;

use crate::folder::Folder;

const OPEN: &str = "units = { cell = '1m' }\nmap = '@...!'\n";
const SHUT: &str = "units = { cell = '1m' }\nmap = '@..#!'\n";
const EMPTY_PATH: &str = "header: {frame_id: map}\nposes: []\n";
const EMPTY_TABLE: &str = "step,action,item,tick,seconds,x,y,facing,x_m,y_m,yaw,collected\n";
const STOPPED: i32 = 3;

fn agent(name: &str, start: [i32; 2], goal: [i32; 2]) -> String {
    format!("[[agent]]\nname = '{name}'\nstart = {{ at = {start:?} }}\ngoal = {{ at = {goal:?} }}\n")
}

fn frames_of(gif: &[u8]) -> usize {
    const GRAPHIC_CONTROL: [u8; 3] = [0x21, 0xf9, 4];
    gif.windows(GRAPHIC_CONTROL.len()).filter(|bytes| *bytes == GRAPHIC_CONTROL).count()
}

#[test]
fn a_name_is_no_formula_wherever_a_spreadsheet_splits() {
    let item = |name: &str| format!("[[item]]\nname = {name:?}\nat = [1, 0]\n");
    let items = ["a", "=1+1", "b; \"@c", "\t=2+2", "-3+4"].map(item).concat();
    let folder = Folder::new().with("level.toml", format!("map = '@.!'\n{items}"));
    assert_eq!(folder.run("solve level.toml -o o.csv").code, 0);
    let csv = folder.read("o.csv");
    assert!(csv.contains(r#","a;'=1+1;b;' ""@c;\t=2+2;'-3+4""#), "{csv}");
    for cell in csv.split([',', ';', '\t', '\n']) {
        assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']), "{cell} in {csv}");
    }
}

#[test]
fn no_ending_leaves_an_old_plan_in_any_format() {
    let jammed = format!("map = '...'\n{}{}", agent("a", [0, 0], [2, 0]), agent("b", [2, 0], [0, 0]));
    let folder = Folder::new()
        .with("open.toml", OPEN)
        .with("shut.toml", SHUT)
        .with("jammed.toml", jammed)
        .with("broken.toml", "map = ")
        .with("no-map.toml", "map.file = 'gone.txt'");
    let endings = [
        ("shut.toml", 1, "unreachable"),
        ("jammed.toml", 1, "unreachable"),
        ("open.toml --time-limit 0s", STOPPED, "time"),
        ("broken.toml", 2, "broken.toml"),
        ("no-map.toml", 2, "gone.txt"),
        ("gone.toml", 2, "gone.toml"),
        ("open.toml --pick a", 2, "is for a fleet"),
        ("open.toml --case 2", 2, "no case 2"),
    ];
    for name in ["o.yaml", "o.csv", "o.html", "o.svg", "o.gif"] {
        assert_eq!(folder.run(&format!("solve open.toml -o {name}")).code, 0);
        let old = std::fs::read(folder.path(name)).unwrap();
        for (command, (arguments, code, word)) in
            ["solve", "show"].into_iter().flat_map(|one| endings.map(|end| (one, end)))
        {
            std::fs::write(folder.path(name), &old).unwrap();
            let run = folder.run(&format!("{command} {arguments} -o {name}"));
            assert_eq!(run.code, code, "{run:?}");
            match name {
                "o.yaml" => {
                    assert_eq!(folder.read(name), EMPTY_PATH);
                    assert!(format!("{run:?}").contains("empty"), "{run:?}");
                }
                "o.csv" => assert_eq!(folder.read(name).trim_start_matches("agent,"), EMPTY_TABLE),
                "o.gif" => assert_eq!(frames_of(&std::fs::read(folder.path(name)).unwrap()), 1, "{arguments}"),
                _ => assert!(folder.read(name).contains(word) && !folder.read(name).contains("solved in"), "{run:?}"),
            }
        }
    }
}

#[test]
fn an_illegal_plan_is_no_route_and_leaves_none() {
    let folder = Folder::new().with("open.toml", OPEN).with("shut.toml", SHUT);
    let plan = folder.run("solve open.toml --json -o o.csv").output;
    let folder = folder.with("plan.json", plan);
    folder.refuses("show shut.toml --plan plan.json -o o.csv", &["illegal"]);
    assert_eq!(folder.read("o.csv"), EMPTY_TABLE);
}

#[test]
fn an_input_is_never_written_over_even_by_a_level_that_is_broken() {
    let level = "map.file = 'floor.csv'\nstart.at = [0, 0]\ngoal.at = [2, 0]\n[[item]]\nfile = 'picks.csv'\n";
    let inputs = [("floor.csv", "0,0,0\n"), ("picks.csv", "x,y\n1,0\n")];
    let folder = inputs.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    let folder = folder.with("level.toml", level).with("broken.toml", format!("{level}oops"));
    for (name, text) in inputs {
        for command in ["solve", "show"] {
            folder.refuses(&format!("{command} level.toml -o ./{name}"), &["overwrite", name]);
            folder.refuses(&format!("{command} broken.toml -o {name}"), &["broken.toml"]);
        }
        assert_eq!(folder.read(name), text);
    }
    std::fs::hard_link(folder.path("floor.csv"), folder.path("floor.svg")).unwrap();
    folder.refuses("analyze level.toml -o floor.svg", &["overwrite", "floor.csv"]);
}

#[test]
fn a_route_that_has_become_an_input_is_kept() {
    let folder = Folder::new().with("open.toml", OPEN).with("again.toml", format!("{OPEN}[[item]]\nfile = 'o.csv'"));
    assert_eq!(folder.run("solve open.toml -o o.csv").code, 0);
    let route = folder.read("o.csv");
    folder.refuses("solve again.toml -o o.csv", &["overwrite"]);
    assert_eq!(folder.read("o.csv"), route);
}

#[test]
fn a_slow_guard_takes_no_more_room_than_a_quick_one() {
    let level = |pace: u32| format!("map = '''\n@...!\n.....'''\n[[guard]]\nroute = [[0, 1], [2, 1]]\npace = {pace}");
    let folder = Folder::new().with("quick.toml", level(2)).with("slow.toml", level(200_000));
    let size = |name: &str| {
        assert_eq!(folder.run(&format!("show {name}.toml -o o.html")).code, 0);
        folder.read("o.html").len()
    };
    assert!(size("slow") < size("quick") + 100);
}

#[test]
fn a_picture_that_a_limit_stops_says_so_and_is_no_success() {
    let portals =
        "[[portal]]\nfrom = { from = [0, 1], to = [15, 16] }\nto = { from = [20, 1], to = [35, 16] }\nforced = false\n"
            .repeat(40);
    let map = format!("@!{}{}", ".".repeat(38), format!("\n{}", ".".repeat(40)).repeat(20));
    let folder = Folder::new().with("level.toml", format!("map = '''\n{map}'''\n{portals}"));
    assert_eq!(folder.ticks("level.toml --memory-limit 8MiB"), Some(1));
    for name in ["o.svg", "o.gif"] {
        let run = folder.run(&format!("show level.toml --memory-limit 8MiB -o {name}"));
        assert!(run.code == STOPPED && run.errors.contains("memory limit came before"), "{run:?}");
    }
    assert!(folder.read("o.svg").contains("the memory limit came before"));
    assert_eq!(frames_of(&std::fs::read(folder.path("o.gif")).unwrap()), 1);
}

#[test]
fn a_mistyped_flag_leaves_no_older_plan() {
    for output in ["-o r.yaml", "-or.yaml", "--output=r.yaml"] {
        let folder = Folder::new().with("open.toml", OPEN);
        assert_eq!(folder.run("solve open.toml -o r.yaml").code, 0);
        folder.refuses(&format!("solve open.toml --margin 0.1 {output}"), &["--margin", "r.yaml is now empty"]);
        assert_eq!(folder.read("r.yaml"), EMPTY_PATH);
    }
}

#[test]
fn a_wrong_command_line_keeps_every_picture() {
    let folder = Folder::new().with("open.toml", OPEN);
    for name in ["o.svg", "o.html", "o.gif"] {
        assert_eq!(folder.run(&format!("show open.toml -o {name}")).code, 0);
        let old = std::fs::read(folder.path(name)).unwrap();
        folder.refuses(&format!("show open.toml -o {name} --tme-limit 3s"), &["--tme-limit"]);
        folder.refuses(&format!("show open.toml -o {name} -o other.svg"), &["once for each"]);
        folder.refuses(&format!("solve open.toml open.toml -o {name}"), &["takes one level"]);
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), old);
    }
}
