//! What an engine gives back.

use super::route::Route;

/// A plan in the engines' terms. The route is empty if only ticks were wanted.
#[derive(Clone)]
pub(crate) struct Found {
    pub ticks: u64,
    pub route: Route,
}

/// The result of an engine that does not take on every question.
pub(crate) enum Attempt<T> {
    Done(T),
    /// The engine is not valid here, or has found that the level does not suit it. Another must be tried.
    NotForMe,
}
