//! `stress` on solutions of our own: right ones in each language, and ones with a mistake planted.

mod common;

use common::{Run, root, tickpath};

/// A short run that a right solution passes on any machine.
const BRIEFLY: &str = "--cases 12 --max-size 8 --time-limit 60s";
/// A long run whose inputs do not depend on the machine's speed.
const THOROUGHLY: &str = "--cases 2000 --time-limit 60s";

fn solution(name: &str) -> Vec<u8> {
    std::fs::read(root().join("crates/tickpath-cli/tests/solutions").join(name)).unwrap()
}

fn text_of(name: &str) -> String {
    String::from_utf8(solution(name)).unwrap()
}

fn submit(problem: &str, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, source).unwrap();
    tickpath(&format!("stress {problem} '{}' {flags}", path.display()), "")
}

/// Runs a solution from `tests/solutions`, after replacing a piece of it.
fn stress(name: &str, (old, new): (&str, &str), flags: &str) -> Run {
    let source = text_of(name);
    assert!(source.contains(old), "{old}");
    let problem = if name.to_lowercase().starts_with("robot") { "robot" } else { "maze" };
    submit(problem, name.trim_end_matches(".txt"), source.replacen(old, new, 1), flags)
}

#[track_caller]
fn assert_passes(run: &Run) {
    assert!(run.code == 0 && run.output.starts_with("passed"), "{run:?}");
}

fn input_of(run: &Run) -> &str {
    assert_eq!(run.code, 1, "{run:?}");
    run.output.split("input:\n").nth(1).unwrap().split("\nyour answer").next().unwrap()
}

#[test]
fn a_right_solution_passes_in_each_language() {
    for name in [
        "robot.py",
        "robot.js",
        "robot.cpp",
        "Robot.java",
        "robot.rs.txt",
        "maze.py",
        "maze.js",
        "maze.cpp",
        "Maze.java",
        "maze.rs.txt",
    ] {
        let run = stress(name, ("", ""), BRIEFLY);
        assert!(run.code == 0 && run.output.starts_with("passed"), "{name}: {run:?}");
        // It keeps a global array, which the judge's one call to a process allows.
        assert!(name != "robot.cpp" || run.output.contains("only works once"));
    }
}

#[test]
fn a_right_solution_passes_in_kotlin() {
    assert_passes(&stress("Robot.kt", ("", ""), BRIEFLY));
    assert_passes(&stress("Maze.kt", ("", ""), BRIEFLY));
}

#[test]
fn a_solution_gets_the_judges_definitions() {
    assert_passes(&submit("maze", "oj_in.cpp", solution("oj_in.cpp"), BRIEFLY));
}

#[cfg(target_os = "linux")]
#[test]
fn a_solution_may_recurse_deeply() {
    // Each needs several times the usual stack.
    let cpp = "int dive(int n) { volatile char frame[1000] = {}; return n ? dive(n - 1) + frame[n % 1000] : 0; }
        volatile int dived = dive(40000);";
    let js = "(function dive(n) { return n && 1 + dive(n - 1); })(100000);";
    for (name, dive) in [("maze.cpp", cpp), ("maze.js", js)] {
        assert_passes(&submit("maze", name, format!("{}\n{dive}\n", text_of(name)), BRIEFLY));
    }
}

#[test]
fn a_solution_may_be_in_cp949_or_utf_16() {
    let java = solution("Cp949.java");
    assert!(str::from_utf8(&java).is_err());
    assert_passes(&submit("robot", "Cp949.java", java, BRIEFLY));

    let python = format!("assert ord('가') == 0xAC00\n{}", text_of("robot.py"));
    let cp949 = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let utf_16 = format!("\u{feff}{python}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for source in [cp949(&python), cp949(&format!("# coding: cp949\n{python}")), utf_16] {
        assert_passes(&submit("robot", "robot.py", source, BRIEFLY));
    }
}

#[test]
fn a_solution_in_a_package_is_told_to_leave_it() {
    let source = format!("/* package */\n// A comment.\n{}", text_of("Pkg.java"));
    for (problem, name) in [("maze", "Pkg.java"), ("robot", "Pkg.java"), ("robot", "Pkg.kt")] {
        let run = submit(problem, name, &source, BRIEFLY);
        assert!(run.code == 2 && run.errors.contains(":3: the judge refuses a `package` line"), "{run:?}");
        assert!(run.errors.contains("delete that line"), "{run:?}");
    }
    assert_passes(&submit("maze", "Pkg.java", source.replace("package boj;\n", ""), BRIEFLY));
}

#[test]
fn a_solution_to_the_robot_is_not_tried_on_the_maze() {
    let run = submit("maze", "Cp949.java", solution("Cp949.java"), BRIEFLY);
    assert!(run.code == 2 && run.errors.contains("use `tickpath stress robot`"), "{run:?}");
    assert_passes(&submit("robot", "Cp949.java", solution("Cp949.java"), BRIEFLY));
}

#[test]
fn a_solution_meets_the_largest_input_unless_that_is_declined() {
    let run = stress("robot.py", ("", ""), "--cases 3 --max-size 9 --time-limit 60s");
    assert!(run.output.contains("was 9x9") && run.output.contains("leave out --max-size"), "{run:?}");
    let run = stress("robot.py", ("", ""), "--cases 3 --time-limit 60s");
    assert!(run.code == 0 && run.output.contains("all 3 inputs") && run.output.contains("was 100x100"), "{run:?}");
    assert_eq!(stress("robot.py", ("", ""), "--max-size 4").code, 2);
}

#[test]
fn a_solution_that_is_too_slow_fails() {
    // Two inputs are a small one and one of 100x100, which no machine would finish.
    let run = submit("robot", "slow_pass.py", solution("slow_pass.py"), "--cases 2 --time-limit 5s");
    assert!(run.code == 1 && run.output.starts_with("time-out (over 5s): too slow for the judge"), "{run:?}");
    let advice = run.output.split("wrong answers, use ").nth(1).unwrap().lines().next().unwrap();
    let flags = format!("--cases 2 --time-limit 60s {advice}");
    assert_passes(&submit("robot", "slow_pass.py", solution("slow_pass.py"), &flags));
}

#[test]
fn mistakes_that_take_one_pose_for_another_are_caught() {
    let run = submit("robot", "cells_visited.cpp", solution("cells_visited.cpp"), THOROUGHLY);
    assert!(run.output.starts_with("wrong answer"), "{run:?}");
    let right = tickpath("judge robot", input_of(&run)).output;
    assert!(run.output.contains(&format!("right answer: {right}")), "{run:?}");
}

#[test]
fn a_solution_that_runs_out_of_time_on_many_boards_is_not_said_to_keep_state() {
    let hangs_when_called_again = "import sys, time; time.sleep(vars(sys).get('lag', 0)); sys.lag = 99; n = len(board)";
    let run =
        stress("robot.py", ("n = len(board)", hangs_when_called_again), "--cases 20 --max-size 8 --time-limit 4s");
    assert!(run.code == 0 && !run.output.contains("only works once"), "{run:?}");
}

#[test]
fn robot_mistakes_are_caught_and_shrunk() {
    for mistake in [
        ("if fits(x + sx, y + sy, dx, dy):", "if sx + sy > 0 and fits(x + sx, y + sy, dx, dy):"),
        ("for pivot in (0, 1):", "for pivot in (0,):"),
        ("if fits(x + side * dy, y + side * dx, dx, dy):", "if True:"),
        ("return pose\n", "return pose[:2]\n"),
        ("queue.popleft()", "queue.pop()"),
    ] {
        let run = stress("robot.py", mistake, "--cases 2000");
        let board: Vec<Vec<u8>> = serde_json::from_str(input_of(&run)).unwrap();
        assert!(board.len() <= 6 && board.concat().iter().sum::<u8>() <= 8, "{mistake:?}: {run:?}");
    }
}

#[test]
fn maze_mistakes_are_caught_and_shrunk() {
    for (mistake, cases) in [
        (("for wait in range(4):", "for wait in range(1):"), 1),
        (("treasures = {}", "treasures = globals().setdefault('kept', {})"), 2),
        (
            (
                "rows, columns = int(next(words)), int(next(words))",
                "columns, rows = int(next(words)), int(next(words))",
            ),
            1,
        ),
    ] {
        let run = stress("maze.py", mistake, "--cases 2000");
        assert!(input_of(&run).matches(['N', 'E', 'S', 'W']).count() <= 6 * cases, "{mistake:?}: {run:?}");
        assert_eq!(tickpath("judge maze", input_of(&run)).output.lines().count(), cases);
    }
}

#[test]
fn a_solution_that_cannot_run_is_bad_input() {
    for (run, words) in [
        (stress("robot.py", ("def solution(board):", "def solution(board)"), ""), "SyntaxError"),
        (stress("robot.py", ("def solution(", "def solve("), ""), "no function named"),
        (tickpath("stress maze -- no-such-program", ""), "cannot find"),
        (tickpath("stress maze README.md", ""), "cannot tell the language"),
    ] {
        assert!(run.code == 2 && run.errors.contains(words), "{run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_unruly_program_is_ended_with_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let pids = folder.path().join("pids");
    let leaves_children = format!(
        "--time-limit 300ms -- sh -c 'sleep 99 & echo $! >>{0}; setsid sleep 99 & echo $! >>{0}; wait'",
        pids.display()
    );
    for (arguments, kind) in [(&*leaves_children, "time-out"), ("-- yes", "too much output"), ("-- false", "crash")] {
        let run = tickpath(&format!("stress maze {arguments}"), "");
        assert!(run.code == 1 && run.output.starts_with(kind), "{run:?}");
    }
    for pid in std::fs::read_to_string(pids).unwrap().lines() {
        assert_eq!(std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default(), b"");
    }
}
