//! Why a solution could not be tried.

#[derive(Debug)]
pub enum Error {
    /// A message that is safe to print.
    BadInput(String),
    Cancelled,
}

pub type Result<T> = std::result::Result<T, Error>;
