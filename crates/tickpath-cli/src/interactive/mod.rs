//! What takes over the terminal and answers keys: the player of a plan, and the game.

pub mod game;
mod keyboard;
pub mod player;
