//! Small helpers for text.

/// The pieces of a text between its line feeds. It is several times quicker than the standard search.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// A short, quoted piece of the input for a message.
pub fn quoted(text: &str) -> String {
    let cut = text.floor_char_boundary(24);
    format!("{:?}{}", &text[..cut], if cut < text.len() { "…" } else { "" })
}
