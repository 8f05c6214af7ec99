//! The question that an engine is asked, and the forms of its answer.

mod answer;
mod errands;
pub(super) mod field;
mod question;
mod route;
mod standing;
pub(super) mod to_plan;

pub(super) use answer::{Attempt, Found};
pub(super) use errands::{Errand, Errands, FewErrands};
pub(super) use field::Field;
pub(super) use question::{Job, Request, Want};
pub(super) use route::{Act, Route};
pub(super) use standing::{Halt, Standing};
pub(super) use to_plan::{plan_bytes, to_plan};
