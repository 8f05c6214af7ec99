//! The choice of vector width, and the few operations on 64 bytes that the readers share.

use fearless_simd::{Level, prelude::*, u8x64};

#[cfg(feature = "forcing")]
thread_local! {
    /// Lets a test run the kernels at a narrower width than the machine's.
    pub static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The widest vectors that this processor has, unless a benchmark has switched `Avx512` off.
pub fn level() -> Level {
    #[cfg(feature = "forcing")]
    if let Some(level) = FORCED.get() {
        return level;
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if is_avx512_off()
        && let Some(narrower) = Level::new().as_avx2()
    {
        return narrower.level();
    }
    Level::new()
}

/// Only a build that was made with `TICKPATH_SWITCHES` set reads `TICKPATH_OFF`. `scripts/widths` makes one.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn is_avx512_off() -> bool {
    static IS_OFF: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        std::env::var("TICKPATH_OFF").is_ok_and(|names| names.split(',').any(|name| name == "Avx512"))
    });
    option_env!("TICKPATH_SWITCHES").is_some() && *IS_OFF
}

/// Runs a kernel, which must be `#[inline(always)]`, compiled for the widest vectors that this processor has.
#[doc(hidden)]
#[macro_export]
macro_rules! with_vectors {
    ($simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!($crate::grid::vector::level(), $simd => $kernel)
    };
}
pub use crate::with_vectors as vectorized;

/// The first 64 bytes, with zeros past the end of a shorter slice.
#[inline(always)]
pub fn load_bytes<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    if let Some(whole) = bytes.first_chunk::<64>() {
        return u8x64::from_slice(simd, whole);
    }
    let mut padded = [0; 64];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x64::from_slice(simd, &padded)
}

/// One bit for each byte that equals `wanted`.
#[inline(always)]
pub fn equal_to<S: Simd>(bytes: u8x64<S>, wanted: u8) -> u64 {
    bytes.simd_eq(wanted).to_bitmask()
}
