//! Sokoban files as their programs save them.
