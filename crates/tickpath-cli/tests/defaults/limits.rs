//! Limits hold in every phase.
