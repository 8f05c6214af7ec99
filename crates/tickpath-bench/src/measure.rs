//! Figures as the tables print them.

use std::time::Duration;

/// With three significant digits.
pub fn milliseconds(time: Duration) -> String {
    let value = time.as_secs_f64() * 1e3;
    format!("{value:.*}", (2.0 - value.log10().floor()).max(0.0) as usize)
}

/// How far a plan is above a lower bound, as in `2.5%`.
pub fn excess(plan: &tickpath::Plan, bound: u64) -> String {
    format!("{:.1}%", 100.0 * (plan.ticks() as f64 / bound as f64 - 1.0))
}

/// The peak memory of this process so far. Only Linux tells.
pub fn own_peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: u64 =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())?;
    Some((kilobytes * 1024).div_ceil(1_000_000))
}
