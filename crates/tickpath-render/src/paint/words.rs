//! Text that is to go into a picture.

use textwrap::{Options, WordSplitter};
use tickpath_model::error::Printable;

/// Makes a user's text safe within XML or HTML.
pub fn escaped(text: &str) -> String {
    Printable(text).to_string().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Breaks a user's text into lines of at most `width` columns, at spaces where it can. An empty text has none.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let text = Printable(text).to_string();
    let lines = textwrap::wrap(&text, Options::new(width).word_splitter(WordSplitter::NoHyphenation));
    lines.into_iter().filter(|line| !line.is_empty()).map(String::from).collect()
}
