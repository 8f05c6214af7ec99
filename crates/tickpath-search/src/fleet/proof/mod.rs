//! Proves a fleet's plan fastest, by conflict-based search.
//!
//! Each agent takes its fastest path. Where two collide, the search splits in two: one or the other is barred from doing
//! that. The ideas that keep the tree small are from the papers on CBSH2-RTC and on mutex propagation, by Li, Zhang and others.
//!
//! | file | holds |
//! |---|---|
//! | `constraints` | what an agent may not do |
//! | `mdd` | all of an agent's paths of some length, as a graph over time |
//! | `candidate` | an agent with its constraints and its path, and the MDDs of those |
//! | `mutex` | whether two cells that step can pass without losing time, and if not, a split that settles it at once |
//! | `splits` | the choice of a split |
//! | `cover` | the time that is lost at least, from what each pair loses |
//! | `tree` | the search |
//! | `pairs` | a bound of another kind, from joint searches of two agents |

mod candidate;
mod constraints;
mod cover;
mod mdd;
mod mutex;
mod pairs;
mod splits;
mod tree;

pub(super) use pairs::Pairs;
pub(super) use tree::Tree;
