//! With no flag and no eye on standard error, the answer is right and the plan is safe, or the input is refused.

#[path = "../common/mod.rs"]
mod common;
mod extends;
mod folder;
mod foreign;
mod limits;
mod outputs;
mod robots;
mod saved;
mod sokoban;
mod tables;
mod tiled;
