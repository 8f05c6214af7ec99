//! Prints the table in docs/performance.md. An argument picks the rows whose names contain it.
//!
//! The scripts use its flags, which take whole names: `--time` prints tickpath's time alone, and `--widths` prints it
//! with and without AVX-512.

use std::process::Command;
use std::time::{Duration, Instant};

use tickpath_bench::{INEXACT_RIVAL, Solver, Workload, milliseconds, own_peak_megabytes, workloads};

const MOST_RUNS: usize = 200;
/// No further run of a solver begins after this long.
const TIME_FOR_EACH: Duration = Duration::from_millis(500);

struct Timing {
    solver: &'static str,
    best: Duration,
    answer: u64,
}

fn time((name, solver): &(&'static str, Solver)) -> Timing {
    let began = Instant::now();
    let answer = solver();
    let mut best = began.elapsed();
    for _ in (1..MOST_RUNS).take_while(|_| began.elapsed() < TIME_FOR_EACH) {
        let run_began = Instant::now();
        solver();
        best = best.min(run_began.elapsed());
    }
    Timing { solver: name, best, answer }
}

/// tickpath's timing on so many threads.
fn time_ours(workload: &Workload, threads: usize) -> Timing {
    time(&(workload.prepare)(threads)[0])
}

/// tickpath's timing on one thread, and that of the fastest rival. Every exact rival must give tickpath's answer.
fn race(workload: &Workload) -> (Timing, Option<Timing>) {
    let mut rivals: Vec<Timing> = (workload.prepare)(1).iter().map(time).collect();
    let ours = rivals.remove(0);
    for rival in rivals.iter().filter(|rival| rival.solver != INEXACT_RIVAL) {
        assert_eq!(rival.answer, ours.answer, "{} and tickpath disagree on {}", rival.solver, workload.name);
    }
    (ours, rivals.into_iter().min_by_key(|rival| rival.best))
}

/// What a new process of this program prints for a flag and a row, with something switched off.
fn ask_a_new_process(flag: &str, workload: &Workload, off: &str) -> Option<String> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    let output = command.args([flag, &workload.name]).env("TICKPATH_OFF", off).output().ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}

fn rival_cells(rival: &Timing, ours: &Timing) -> String {
    let note = if rival.answer == ours.answer { "" } else { ", another answer" };
    format!("{}{note} | {}", rival.solver, milliseconds(rival.best))
}

fn row(workload: &Workload) -> String {
    let (ours, rival) = race(workload);
    let gain = ours.best.div_duration_f64(time_ours(workload, 2).best);
    let peak = ask_a_new_process("--peak", workload, "").unwrap_or_default();
    let rival = rival.map_or(" |  | ".into(), |rival| {
        format!("{} | {:.1}x", rival_cells(&rival, &ours), rival.best.div_duration_f64(ours.best))
    });
    format!("| {} | {} | {peak} | {gain:.1}x | {rival} |", workload.name, milliseconds(ours.best))
}

fn row_of_widths(workload: &Workload) -> String {
    let (ours, rival) = race(workload);
    let cell = |off: &str| {
        let printed = ask_a_new_process("--time", workload, off).expect("the row runs");
        let taken: f64 = printed.trim().parse().expect("a time");
        let lead = rival.as_ref().map(|rival| format!(" ({:.1}x)", rival.best.as_secs_f64() * 1e3 / taken));
        printed.trim().to_owned() + &lead.unwrap_or_default()
    };
    let rival = rival.as_ref().map_or(" | ".into(), |rival| rival_cells(rival, &ours));
    format!("| {} | {rival} | {} | {} |", workload.name, cell(""), cell("Avx512"))
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let all = workloads();
    let named = |name: &String| {
        all.iter().find(|workload| workload.name == *name).unwrap_or_else(|| panic!("no row is named {name:?}"))
    };
    match &arguments[..] {
        // The peak memory of a process that makes the input and solves it once. Only Linux tells.
        [flag, name] if flag == "--peak" => {
            (named(name).prepare)(1)[0].1();
            own_peak_megabytes().into_iter().for_each(|peak| print!("{peak}"));
        }
        [flag, name] if flag == "--time" => println!("{}", milliseconds(time_ours(named(name), 1).best)),
        [flag, names @ ..] if flag == "--widths" => {
            println!("| work | strongest rival | its ms | tickpath with AVX-512, ms | with AVX2, ms |");
            println!("|---|---|--:|--:|--:|");
            names.iter().for_each(|name| println!("{}", row_of_widths(named(name))));
        }
        parts => {
            println!("| work | tickpath, ms | peak MB | two threads | strongest rival | its ms | tickpath's lead |");
            println!("|---|--:|--:|--:|---|--:|--:|");
            let is_picked =
                |workload: &&Workload| parts.is_empty() || parts.iter().any(|part| workload.name.contains(part));
            all.iter().filter(is_picked).for_each(|workload| println!("{}", row(workload)));
        }
    }
}
