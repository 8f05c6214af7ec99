//! Levels that react, against a twin of the rules that shares nothing with the library.

mod engines;
mod findings;
mod games;
mod plays;
mod random_mechanics;
mod random_parts;
mod replay;
mod survey;
mod things;
mod twin;
