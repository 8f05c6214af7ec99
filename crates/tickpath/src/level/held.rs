//! Levels that hold the text of some of the files that they name.

use super::Level;

impl Level {
    /// For the Python package alone, and free to change: wherever the level names this file, it reads `text`.
    #[doc(hidden)]
    #[must_use]
    pub fn holding(mut self, name: String, text: &str) -> Self {
        self.0.held.insert(name, text.as_bytes().into());
        self
    }

    /// For the Python package alone, and free to change: the names of those files.
    #[doc(hidden)]
    pub fn held_names(&self) -> Vec<String> {
        self.0.held.keys().cloned().collect()
    }
}
