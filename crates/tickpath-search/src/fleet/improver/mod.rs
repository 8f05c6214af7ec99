//! Makes a fleet's plan better, by planning a few of its agents again among all the others: large neighbourhood search.

mod member;
mod neighbourhoods;
mod team;

pub(super) use team::Team;
