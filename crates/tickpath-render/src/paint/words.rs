//! Text that is to go into a picture.

use tickpath_model::error::Printable;

/// Makes a user's text safe within XML or HTML.
pub fn escaped(text: &str) -> String {
    Printable(text).to_string().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Breaks a text into lines of at most `width` characters, at spaces where it can.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        let letters: Vec<char> = word.chars().collect();
        for piece in letters.chunks(width.max(1)).map(String::from_iter) {
            match lines.last_mut().filter(|line| line.chars().count() + 1 + piece.chars().count() <= width) {
                Some(line) => *line += &format!(" {piece}"),
                None => lines.push(piece),
            }
        }
    }
    lines
}
