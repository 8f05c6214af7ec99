//! The choice of vector width, and the few operations on 64 bytes that the readers share.

use fearless_simd::{Level, prelude::*, u8x64};

#[cfg(test)]
thread_local! {
    /// Lets a test run the kernels at a narrower width than the machine's.
    pub(crate) static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The widest vectors that this processor has.
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// Runs a kernel, which must be `#[inline(always)]`, compiled for the widest vectors that this processor has.
macro_rules! vectorized {
    ($simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!($crate::grid::vector::level(), $simd => $kernel)
    };
}
pub(crate) use vectorized;

/// The first 64 bytes, with zeros past the end of a shorter slice.
#[inline(always)]
pub(crate) fn load_bytes<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    if let Some(whole) = bytes.first_chunk::<64>() {
        return u8x64::from_slice(simd, whole);
    }
    let mut padded = [0; 64];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x64::from_slice(simd, &padded)
}

/// One bit for each byte that equals `wanted`.
#[inline(always)]
pub(crate) fn equal_to<S: Simd>(bytes: u8x64<S>, wanted: u8) -> u64 {
    bytes.simd_eq(wanted).to_bitmask()
}
