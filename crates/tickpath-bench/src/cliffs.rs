//! Prints the table of cliffs in docs/performance.md: each easy level, and the same with each small change.
//!
//! Arguments pick the levels and the changes whose names contain them.
//! Each cell is a process of its own, so that it has its own peak.

use std::process::Command;
use std::time::{Duration, Instant};

use tickpath::{Limits, Outcome};
use tickpath_bench::{CHANGES, EASY_LEVELS, excess, milliseconds, own_peak_megabytes};

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// A cliff is this many times slower than the easy level, and this slow too. It is printed in bold.
const CLIFF_RATIO: f64 = 20.0;
const CLIFF_MILLISECONDS: f64 = 100.0;
/// A level that is quicker than this is timed again, and the best of so many runs counts.
const QUICK: Duration = Duration::from_millis(300);
const RUNS: usize = 3;

/// Prints the milliseconds, the peak megabytes and the gap that is left, of one level with one change or none.
fn measure(level: usize, change: Option<usize>) {
    let limits = Limits::new().threads(1).time(TIME_LIMIT);
    let sketch = EASY_LEVELS[level].1();
    let mut level = sketch.level();
    if let Some(change) = change {
        let outcome = level.build().expect("a valid level").solve_with(&limits);
        let Some(changed) = CHANGES[change].1(sketch, outcome.plan().expect("an easy level")) else { return };
        level = changed;
    }
    let mut best = Duration::MAX;
    let mut gap = String::new();
    for _ in 0..RUNS {
        let began = Instant::now();
        // A larger body may not fit at the start, and a fleet takes no keys.
        let Ok(world) = level.build() else { return };
        if let Outcome::Stopped(stop) = world.solve_with(&limits) {
            gap = stop.best().map_or("no plan".into(), |plan| format!("within {}", excess(plan, stop.lower_bound())));
        }
        best = best.min(began.elapsed());
        if best > QUICK {
            break;
        }
    }
    print!("{} {} {gap}", milliseconds(best), own_peak_megabytes().unwrap_or(0));
}

/// The milliseconds, and the table's cell.
fn cell(level: usize, change: Option<usize>) -> Option<(f64, String)> {
    let numbers = [Some(level), change].into_iter().flatten().map(|number| number.to_string());
    let output = Command::new(std::env::current_exe().ok()?).arg("--one").args(numbers).output().ok()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).ok()?;
    let [time, peak, gap] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
    let time_text = if gap.is_empty() { time } else { gap };
    Some((time.parse().ok()?, format!("{time_text} ({peak})")))
}

/// The numbers of the names that contain an argument, or of all if none does.
fn picked(names: &[&str], arguments: &[String]) -> Vec<usize> {
    let is_picked = |&number: &usize| arguments.iter().any(|part| names[number].contains(part));
    let picked: Vec<usize> = (0..names.len()).filter(is_picked).collect();
    if picked.is_empty() { (0..names.len()).collect() } else { picked }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|flag| flag == "--one") {
        let number = |index: usize| arguments.get(index).map(|number| number.parse().expect("a number"));
        return measure(number(1).expect("a level"), number(2));
    }
    let level_names = EASY_LEVELS.map(|(name, _)| name);
    let change_names = CHANGES.map(|(name, _)| name);
    for part in &arguments {
        let is_known = level_names.iter().chain(&change_names).any(|name| name.contains(part));
        assert!(is_known, "no level or change has {part:?} in its name");
    }
    let changes = picked(&change_names, &arguments);
    let headings: Vec<&str> = changes.iter().map(|&change| change_names[change]).collect();
    println!("| level | easy | {} |\n|---|{}", headings.join(" | "), "--:|".repeat(changes.len() + 1));
    for level in picked(&level_names, &arguments) {
        let name = level_names[level];
        let (easy, easy_text) = cell(level, None).expect("a valid level");
        let changed = changes.iter().map(|&change| match cell(level, Some(change)) {
            Some((time, text)) if time > CLIFF_MILLISECONDS.max(CLIFF_RATIO * easy) => format!("**{text}**"),
            Some((_, text)) => text,
            None => String::new(),
        });
        println!("| {name} | {easy_text} | {} |", changed.collect::<Vec<_>>().join(" | "));
    }
}
