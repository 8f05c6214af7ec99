//! CSV files of points.
#![no_main]

use tickpath::Point;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Point::load_all(tickpath_fuzz::file("points.csv", bytes)) {
        Ok(points) => assert!(points.iter().all(|point| point.line > 0 && !point.name.is_empty())),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
