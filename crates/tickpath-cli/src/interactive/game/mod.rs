//! The game in a terminal: some levels, of which one is on the screen.

mod adviser;
mod choices;
mod frame;
mod keys;
mod round;
mod session;
mod turn;

pub use round::Round;
pub use session::play;
