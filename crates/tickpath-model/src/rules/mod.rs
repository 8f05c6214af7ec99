//! Each rule has a folder: `keys` is what the user writes, `checked` is what that compiles to, and `verify` is its
//! meaning for the verifier.

pub(crate) mod chasers;
pub(crate) mod clock;
pub(crate) mod crates;
pub(crate) mod fences;
pub(crate) mod holes;
pub(crate) mod items;
pub(crate) mod jobs;
pub(crate) mod mechanisms;
pub(crate) mod moving_floor;
pub(crate) mod pieces;
pub(crate) mod shifts;
pub(crate) mod switches;
pub(crate) mod tokens;
pub(crate) mod workings;
pub(crate) mod zones;
