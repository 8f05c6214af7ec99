//! What we need to know about the text of a submitted file.

/// Both judges are Korean, so a file that is not Unicode is most likely in CP949.
const COUNTRY: &str = "kr";

/// The text that an editor would show, and so what is pasted into the judge's form.
pub fn text(bytes: &[u8]) -> Result<String, tickpath::Error> {
    tickpath::decode_text(bytes.into(), Some(COUNTRY))
}

/// Whether Python would read the file in an encoding that one of its first two lines names.
pub fn names_its_encoding(bytes: &[u8], text: &str) -> bool {
    let names_one =
        |line: &str| line.trim_start().starts_with('#') && ["coding:", "coding="].iter().any(|key| line.contains(key));
    // A byte-order mark is not ASCII, and overrides the name.
    bytes.first().is_some_and(u8::is_ascii) && text.lines().take(2).any(names_one)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub fn mentions(text: &str, name: &str) -> bool {
    words(text).any(|word| word == name)
}

/// The number of the line on which Java or Kotlin names a package. Only comments can come before it.
pub fn package_line(text: &str) -> Option<usize> {
    let mut rest = text.trim_start();
    while let Some(end) =
        [("//", "\n"), ("/*", "*/")].iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = end.1.trim_start();
    }
    let before = &text[..text.len() - rest.len()];
    (words(rest).next() == Some("package")).then(|| before.matches('\n').count() + 1)
}

/// Java wants a file to be named after its public class.
pub fn public_class(text: &str) -> Option<&str> {
    // A class that is indented is most likely inside another.
    text.lines().filter(|line| line.starts_with("public")).find_map(|line| match words(line).collect::<Vec<_>>()[..] {
        ["public", "class", name, ..] | ["public", "final", "class", name, ..] => Some(name),
        _ => None,
    })
}
