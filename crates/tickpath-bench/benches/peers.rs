//! tickpath beside each search of the `pathfinding` crate, on the judges' sizes.

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let is_judged = |name: &str| name.starts_with("robot 100,") || name.starts_with("door maze 100, 8");
    for workload in tickpath_bench::workloads().iter().filter(|workload| is_judged(&workload.name)) {
        let (solvers, mut group) = ((workload.prepare)(1), criterion.benchmark_group(&workload.name));
        for (name, solver) in &solvers {
            assert_eq!(solver(), solvers[0].1(), "{name} and tickpath disagree");
            group.bench_function(*name, |bencher| bencher.iter(solver));
        }
        group.finish();
    }
    criterion.final_summary();
}
