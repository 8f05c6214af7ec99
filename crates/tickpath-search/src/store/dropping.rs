//! Frees what a search leaves behind without holding up its answer.

/// Fewer allocations than this are freed in a few milliseconds.
const MANY: usize = 1 << 15;

/// Millions of small allocations take seconds to free, which would come on top of a time limit. Where no thread can be
/// started, they are freed here.
pub(crate) fn drop_in_background(allocations: usize, value: impl Send + 'static) {
    if allocations >= MANY {
        _ = std::thread::Builder::new().spawn(move || drop(value));
    }
}
