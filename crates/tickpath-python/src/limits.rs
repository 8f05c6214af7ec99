//! Runs a search without the interpreter's lock, and lets Ctrl-C end it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use pyo3::prelude::*;
use tickpath::{Cancel, Error, Limits, Percent};

use crate::errors::{InputError, exception};

/// Seconds, bytes, threads, a percentage, and whether any plan will do.
pub type Given = (Option<f64>, Option<u64>, usize, Option<String>, bool);

pub fn search<T: Send>(
    py: Python<'_>,
    (seconds, bytes, threads, within, any): Given,
    work: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    let time = seconds.map(Duration::try_from_secs_f64).transpose();
    let time = time.map_err(|_| InputError::new_err("time_limit is a number of seconds, 0 or more"))?;
    let within = within.map(|text| text.parse::<Percent>()).transpose();
    let within = within.map_err(|cause| InputError::new_err(format!("within is wrong: {cause}")))?;
    let (cancel, signal) = (Cancel::new(), Arc::new(OnceLock::new()));
    let limits = time.into_iter().fold(Limits::new().threads(threads).cancel(&cancel), Limits::time);
    let limits = within.into_iter().fold(limits.any(any), Limits::within);
    let raised = signal.clone();
    let limits = bytes.into_iter().fold(limits, Limits::memory).progress(move |_| {
        if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
            raised.get_or_init(|| error);
            cancel.cancel();
        }
    });
    let result = py.detach(|| work(&limits));
    signal.get().map_or(Ok(result), |error| Err(error.clone_ref(py)))
}

/// The same for work that can fail.
pub fn attempt<T: Send>(
    py: Python<'_>,
    given: Given,
    work: impl FnOnce(&Limits) -> Result<T, Error> + Send,
) -> PyResult<T> {
    search(py, given, work)?.map_err(exception)
}

/// Reads or builds with no limit but the default memory and Ctrl-C.
pub fn read<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    attempt(py, Given::default(), |limits| limits.apply(work))
}
