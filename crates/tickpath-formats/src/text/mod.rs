//! Text files as people save them: any usual encoding, any line ending. Bytes become text here, and nowhere else.

pub mod fields;
pub mod notes;

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use tickpath_model::error::{Error, Result, error};
pub use tickpath_model::text::{lines, quoted};

/// The detector is slow, so it sees only so many bytes past the last that could be UTF-8.
const DETECTOR_SAMPLE: usize = 1 << 16;
const HOW_TO_SAVE: &str = "save text as UTF-8, a spreadsheet as CSV, an image as PNG";

/// A stream in which UTF-16 has become UTF-8. Bytes with no byte-order mark pass through untouched, and uncopied.
pub fn stream(input: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

pub fn decode(bytes: Vec<u8>) -> Result<String> {
    decode_from(bytes, None)
}

/// The text of a file. `country` is a top-level domain such as `kr`, whose old encodings are the likeliest.
pub fn decode_from(bytes: Vec<u8>, country: Option<&str>) -> Result<String> {
    let text = String::from_utf8(bytes).or_else(|other| {
        let bytes = other.as_bytes();
        let sample = &bytes[..bytes.len().min(other.utf8_error().valid_up_to() + DETECTOR_SAMPLE)];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, sample.len() == bytes.len());
        let likeliest = detector.guess(country.map(str::as_bytes), Utf8Detection::Deny);
        // A byte-order mark overrides the guess.
        match likeliest.decode(bytes) {
            (text, _, false) => Ok(text.into_owned()),
            (_, encoding, true) => {
                Err(error!("the file is not text, or is broken {}", encoding.name()).with_help(HOW_TO_SAVE))
            }
        }
    })?;
    if has(&text, b'\0') { Err(not_text()) } else { Ok(tidy(text)) }
}

/// The error for a zero byte.
pub fn not_text() -> Error {
    error!("the file is not text, or is UTF-16 with no byte-order mark").with_help(HOW_TO_SAVE)
}

/// Drops a byte-order mark and DOS's end mark, and ends every line with a line feed alone.
pub fn tidy(mut text: String) -> String {
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if has(&text, b'\r') {
        // The first is what Windows makes of CRLF that is written in text mode.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

/// Whether a text has a byte. It is several times quicker than the standard search, which counts on a large map.
pub fn has(text: &str, byte: u8) -> bool {
    memchr::memchr(byte, text.as_bytes()).is_some()
}

/// Where a slice of `text` begins.
pub fn offset_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// A function that points an error at a slice of `text`.
pub fn blame_in(text: &str) -> impl Fn(Error, &str) -> Error + Copy {
    move |error, part| error.at_offset(text, offset_of(part, text))
}

/// What a word such as `yes` or `FALSE` says.
pub fn truth(word: &str) -> Option<bool> {
    match word.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}
