//! Grids and lists as people and spreadsheets save them.

mod encodings;
mod grids;
mod lists;
