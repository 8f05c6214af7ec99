//! A problem to time, with those who solve it.

use std::sync::Arc;

use tickpath::{Level, Limits};

/// One way to do a workload. It returns the answer, or the sum of the answers.
pub type Solver = Box<dyn Fn() -> u64>;

/// A solver with its name.
pub type Entrant = (&'static str, Solver);

/// A named workload. Its input is only made when it is asked for.
pub struct Workload {
    /// What the row is called.
    pub name: String,
    /// Makes the input, and returns each solver with its name. tickpath's is first, and is given so many threads.
    pub prepare: Box<dyn Fn(usize) -> Vec<Entrant>>,
}

pub fn workload(name: impl Into<String>, prepare: impl Fn(usize) -> Vec<Entrant> + 'static) -> Workload {
    Workload { name: name.into(), prepare: Box::new(prepare) }
}

/// tickpath's time includes checking the level and building the plan.
pub fn ours(threads: usize, level: impl Fn() -> Level + 'static) -> Entrant {
    let limits = Limits::new().threads(threads);
    let solve = move || level().build().expect("a valid level").solve_with(&limits).ticks().expect("a solvable level");
    ("tickpath", Box::new(solve))
}

/// A solver that shares its input with the others.
pub fn rival<T: 'static>(name: &'static str, input: &Arc<T>, solve: impl Fn(&T) -> u64 + 'static) -> Entrant {
    let input = input.clone();
    (name, Box::new(move || solve(&input)))
}

pub fn alone(name: &str, level: fn() -> Level) -> Workload {
    workload(name, move |threads| {
        let level = level();
        vec![ours(threads, move || level.clone())]
    })
}
