//! Exit codes, streams and flags.

mod common;

use common::{BINARY, root, tickpath};
use serde_json::Value;

fn results(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_example_has_the_answer_that_it_states() {
    let all = results(&tickpath("solve --json examples", "").output);
    assert_eq!(all.len(), 6);
    for result in all {
        let path = result["input"].as_str().unwrap();
        assert!(
            std::fs::read_to_string(root().join(path))
                .unwrap()
                .contains(&format!("The answer is {}.", result["ticks"])),
            "{path}"
        );
        assert!(
            tickpath(&format!("verify {path} - --compare"), &result.to_string())
                .output
                .ends_with("which is the fastest\n")
        );
    }
}

#[test]
fn the_exit_code_is_the_gravest_that_any_input_earned() {
    for (arguments, input, code, statuses) in [
        ("examples/robot.toml -", "@.!", 0, ["solved", "solved"]),
        ("examples/robot.toml -", "@#!", 1, ["solved", "unreachable"]),
        ("examples/robot.toml - --time-limit 0s", "@#!", 3, ["stopped", "stopped"]),
        ("nowhere.toml - --memory-limit 1B", "@.!", 2, ["error", "stopped"]),
    ] {
        let run = tickpath(&format!("solve --json {arguments}"), input);
        assert_eq!(run.code, code, "{run:?}");
        assert_eq!(results(&run.output).iter().map(|result| &result["status"]).collect::<Vec<_>>(), statuses);
    }
    assert_eq!(tickpath("solve", "").code, 2);
    assert_eq!(tickpath("solve - --start 1m,1m", "@.!").code, 2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_a_stopped_result() {
    use std::io::BufRead;
    // The body can only outlive the guard by dodging for 10^12 ticks.
    let endless = r#"{"map": "@.!\n..#", "guard": [{"route": [[1, 1], [0, 1], [0, 0], [1, 0]], "repeat": "loop"}],
        "gate": [{"at": [2, 0], "closed": {"from": 0, "to": 1000000000000}}]}"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.toml"), "map = '@!'").unwrap();
    std::fs::write(folder.path().join("b.json"), endless).unwrap();
    let mut command = std::process::Command::new(BINARY);
    let mut child =
        command.args(["solve", "--json"]).arg(folder.path()).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = std::io::BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(results(&lines.next().unwrap())[0]["ticks"], 1);
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    assert_eq!(results(&lines.next().unwrap())[0]["limit"], "cancelled");
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn flags_override_the_level() {
    for (flags, input, ticks) in [
        ("--start 1,0", "S..E", 2),
        ("--goal 3,0 --step 4", "@@!.", 8),
        ("--body 1x1", "@@\n.!", 2),
        ("--diagonal 1", "@.\n.!", 1),
        ("--body 2x1 --facing south --turn 2 --step 9", "@!\n..", 2),
    ] {
        assert_eq!(results(&tickpath(&format!("solve --json - {flags}"), input).output)[0]["ticks"], ticks, "{flags}");
    }
}

#[test]
fn a_judge_answers_in_order_up_to_a_bad_case() {
    let mazes = tickpath("gen maze --cases 300 --size 6 --seed 4", "").output;
    let [one, many] = [1, 5]
        .map(|threads| tickpath(&format!("judge maze --threads {threads}"), &mazes.replace("0 0\n", "2 2\nEX\n")));
    assert_eq!((one.code, one.output.lines().count()), (2, 300));
    assert_eq!((one.output, one.errors), (many.output, many.errors));

    let plans = tickpath("solve --json --judge maze examples/judge/maze.txt", "").output;
    assert_eq!(results(&plans)[1]["index"], 1);
    assert_eq!(
        tickpath("verify --judge maze examples/judge/maze.txt -", &plans).output,
        "case 1: legal: 2 ticks\ncase 2: legal: 12 ticks\n"
    );
}

#[test]
fn an_illegal_plan_fails_verify_and_show() {
    let plan = tickpath("solve --json examples/robot.toml", "").output.replacen("\"tick\":3", "\"tick\":4", 1);
    for command in ["verify examples/robot.toml -", "show examples/robot.toml --plan -"] {
        let run = tickpath(command, &plan);
        assert!(run.code == 1 && run.output.starts_with("illegal: step 3: "), "{run:?}");
    }
    assert_eq!(tickpath("verify examples/robot.toml -", "{").code, 2);
}

#[test]
fn play_needs_a_terminal() {
    let run = tickpath("play examples/robot.toml", "q");
    assert!(run.code == 2 && run.output.is_empty() && run.errors.contains("needs a terminal"), "{run:?}");
}

#[test]
fn show_does_not_write_over_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let (level, link) = (folder.path().join("level.svg"), folder.path().join("link.svg"));
    std::fs::write(&level, "@.!").unwrap();
    std::fs::hard_link(&level, &link).unwrap();
    let show = |output: &std::path::Path| {
        std::process::Command::new(BINARY).arg("show").arg(&level).arg("--output").arg(output).output().unwrap()
    };
    for output in [&level, &link] {
        let refused = show(output);
        assert_eq!(refused.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&refused.stderr).contains("give it another name"));
    }
    assert!(show(&folder.path().join("other.svg")).status.success());
    assert_eq!(std::fs::read_to_string(&level).unwrap(), "@.!");
}

#[test]
fn generated_inputs_are_ones_that_the_judge_could_give() {
    let boards = tickpath("gen robot --cases 40 --size 9 --seed 1", "").output;
    assert_eq!(boards, tickpath("gen robot --cases 40 --size 9 --seed 1", "").output);
    assert!(
        results(&boards)
            .iter()
            .all(|board| board.as_array().unwrap().len() == 9 && board[0].as_array().unwrap().len() == 9)
    );
    let answers = tickpath("judge robot", &boards).output;
    assert!(answers.lines().count() == 40 && !answers.contains("-1"));

    let mazes = tickpath("gen maze --cases 200 --size 4", "").output;
    let (mut words, mut shapes) = (mazes.split_whitespace(), std::collections::BTreeSet::new());
    let number = |word: Option<&str>| word.unwrap().parse::<usize>().unwrap();
    while let (rows @ 1.., columns) = (number(words.next()), number(words.next())) {
        let count = number(words.nth(rows));
        let cells: std::collections::BTreeSet<_> =
            (0..count).map(|_| (number(words.next()), number(words.next()))).collect();
        assert!(
            (1..=8).contains(&count)
                && cells.len() == count
                && !cells.contains(&(1, 1))
                && !cells.contains(&(rows, columns))
        );
        shapes.insert((rows, columns));
    }
    assert_eq!(Vec::from_iter(shapes), [(2, 4), (3, 4), (4, 2), (4, 3), (4, 4)]);
    assert_eq!(tickpath("gen robot --size 4", "").code, 2);
}

#[test]
fn references_come_from_the_definitions() {
    assert!(
        ["completions bash", "completions zsh", "completions fish"]
            .iter()
            .all(|command| tickpath(command, "").output.contains("wall-layers"))
    );
    assert!(tickpath("man", "").output.contains("TICKPATH STRESS"));
    assert_eq!(tickpath("schema", "").output, std::fs::read_to_string(root().join("docs/level.schema.json")).unwrap());
}

/// Each `console` block of the documentation is run, and must print what the page shows. A line of `...` stands for any lines.
#[cfg(unix)]
#[test]
fn the_documentation_is_true() {
    fn matches(expected: &[&str], actual: &[&str]) -> bool {
        match expected.split_first() {
            None => actual.is_empty(),
            Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
            Some((line, rest)) => {
                let is_same = |own: &&str| line.strip_suffix("...").map_or(own == line, |start| own.starts_with(start));
                actual.first().is_some_and(is_same) && matches(rest, &actual[1..])
            }
        }
    }
    let folders = ["docs", "docs/maps", "docs/problems"]
        .iter()
        .flat_map(|folder| std::fs::read_dir(root().join(folder)).unwrap());
    let pages = folders
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (path, mut count) =
        (format!("{}:{}", std::path::Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap()), 0);
    for page in pages.chain([root().join("README.md")]) {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(root().join("examples"), folder.path().join("examples")).unwrap();
        for block in text.split("```").skip(1).step_by(2) {
            if let Some(file) = block
                .strip_prefix("toml\n# ")
                .and_then(|rest| rest.lines().next())
                .filter(|name| name.ends_with(".toml"))
            {
                std::fs::write(folder.path().join(file), block.trim_start_matches("toml\n")).unwrap();
            }
            for session in block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1) {
                let (command, expected) = session.split_once('\n').unwrap_or((session, ""));
                let script = format!("exec 2>&1; {}", command.replace("cargo run --profile quick -q --", "tickpath"));
                let done = std::process::Command::new("sh")
                    .args(["-c", &script])
                    .env("PATH", &path)
                    .current_dir(folder.path())
                    .output()
                    .unwrap();
                let actual = String::from_utf8(done.stdout).unwrap();
                assert!(
                    matches(&Vec::from_iter(expected.lines()), &Vec::from_iter(actual.lines())),
                    "{}: {command}\n{actual}",
                    page.display()
                );
                count += 1;
            }
        }
    }
    assert!(count > 20);
}

#[test]
fn a_diagonal_that_is_true_takes_the_ticks_of_a_step() {
    for (body, flags, ticks) in [
        ("step = 3, diagonal = true", "", 3),
        ("diagonal = true", "--step 4", 4),
        ("step = 3, diagonal = 5", "--diagonal true", 3),
        ("step = 3, diagonal = true", "--diagonal 5", 5),
        ("step = 3, diagonal = true", "--diagonal false", 6),
    ] {
        let run = tickpath(&format!("solve --json - {flags}"), &format!("map = \"@.\\n.!\"\nbody = {{ {body} }}"));
        assert_eq!(results(&run.output)[0]["ticks"], ticks, "{body} {flags}");
    }
    let run = tickpath("solve - --diagonal true", "map = '@!'\nbody.step = false");
    assert!(run.errors.contains("give `diagonal` a number of ticks"), "{run:?}");
}

#[test]
fn a_matrix_reads_a_spreadsheet_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let run = |points: &str, flags: &str| {
        let path = folder.path().join("points.csv");
        std::fs::write(&path, points).unwrap();
        tickpath(&format!("matrix - {} {flags}", path.display()), "...#.")
    };
    let saved = "\u{feff}sep=;\r\nName;Note;X;Y\r\n=A1;;0;0\r\n\r\n\"b;c\";far;2,0;0\r\n;;4;0\r\n";
    assert_eq!(run(saved, "").output, "from,'=A1,\"b;c\",4 0\n'=A1,0,2,-1\n\"b;c\",2,0,-1\n4 0,-1,-1,0\n");
    assert_eq!(
        run("a,0,0\nb,4,0", "--json").output,
        "{\"format\":1,\"names\":[\"a\",\"b\"],\"ticks\":[[0,null],[null,0]]}\n"
    );
    for (points, words) in [
        ("x,y\n0,0\n\n3,0", "inside a wall\n --> "),
        ("x,y\n0,0\n\n3,0", "points.csv:4"),
        ("x,y\n0.5,0", "x_m and y_m"),
        ("1,0,0", "begin with a header"),
        ("x,y\n0,0,1", "3 fields"),
        ("x,y", "no points"),
    ] {
        let refused = run(points, "");
        assert!(refused.code == 2 && refused.errors.contains(words), "{points}: {}", refused.errors);
    }
}

#[test]
fn nearest_follows_an_unreachable_goal_with_a_plan() {
    let text = tickpath("solve - --nearest", "@..#!");
    assert!(text.code == 1 && text.output.contains("the nearest plan ends at [2, 0] at tick 2"), "{}", text.output);
    let json: serde_json::Value = serde_json::from_str(&tickpath("solve - --nearest --json", "@..#!").output).unwrap();
    assert_eq!((&json["nearest"]["ticks"], &json["reason"]["cell"]), (&2.into(), &serde_json::json!([2, 0])));
}

#[test]
fn the_help_of_each_command_begins_with_its_own_description() {
    let overview = tickpath("--help", "").output;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split_once(' ')).collect();
    assert!(commands.len() > 10, "{overview}");
    for (name, description) in commands.into_iter().filter(|(name, _)| !["", "help"].contains(name)) {
        let first_words: Vec<&str> = description.split_whitespace().take(4).collect();
        assert!(tickpath(&format!("{name} --help"), "").output.starts_with(&first_words.join(" ")), "{name}");
    }
}
