//! The question that an engine is asked, and the forms of its answer.

pub(super) mod answer;
pub(super) mod errands;
pub(super) mod field;
pub(super) mod question;
pub(super) mod route;
pub(super) mod standing;
pub(super) mod to_plan;
