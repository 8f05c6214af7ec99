//! `stress` on solutions of our own: right ones in each language, and ones with a mistake planted.

mod common;

use common::{Run, root, tickpath};

/// Runs a solution from `tests/solutions`, after replacing a piece of it.
fn stress(name: &str, (old, new): (&str, &str), flags: &str) -> Run {
    let source = std::fs::read_to_string(root().join("crates/tickpath-cli/tests/solutions").join(name)).unwrap();
    assert!(source.contains(old), "{old}");
    let (folder, name) = (tempfile::tempdir().unwrap(), name.trim_end_matches(".txt"));
    std::fs::write(folder.path().join(name), source.replacen(old, new, 1)).unwrap();
    let problem = if name.to_lowercase().starts_with("robot") { "robot" } else { "maze" };
    tickpath(&format!("stress {problem} '{}' {flags}", folder.path().join(name).display()), "")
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
        let run = stress(name, ("", ""), "--cases 12 --time-limit 60s");
        assert!(run.code == 0 && run.output.starts_with("passed"), "{name}: {run:?}");
        // It keeps a global array, which the judge's one call to a process allows.
        assert!(name != "robot.cpp" || stress(name, ("", ""), "--cases 30").output.contains("only works once"));
    }
}

#[test]
fn a_solution_that_runs_out_of_time_on_many_boards_is_not_said_to_keep_state() {
    let hangs_when_called_again = "import sys, time; time.sleep(vars(sys).get('lag', 0)); sys.lag = 99; n = len(board)";
    let run = stress("robot.py", ("n = len(board)", hangs_when_called_again), "--cases 20 --time-limit 4s");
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
        let run = stress("robot.py", mistake, "");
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
        let run = stress("maze.py", mistake, "");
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
