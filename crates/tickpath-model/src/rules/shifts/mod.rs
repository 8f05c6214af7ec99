//! A fleet with jobs, which come as time passes.

pub(crate) mod arrivals;
pub(crate) mod checked;
pub(crate) mod league;
pub(crate) mod parking;
pub(crate) mod settings;
pub(crate) mod tasks;
