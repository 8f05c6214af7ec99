//! A window on a stream of any length, which knows its line and column.

use std::io::{ErrorKind, Read};

use crate::text;
use tickpath_model::error::{Error, Result, error};
use tickpath_model::meter;

/// Holds the widest row at three bytes a cell.
const WINDOW: usize = 1 << 17;
/// Bytes past the window, so that a vector can be loaded anywhere within it.
const SLACK: usize = 128;
const LONGEST_WORD: usize = 40;
/// Ends a text file in DOS.
const END_MARK: u8 = 0x1a;
/// Holds a bit for each cell of the judges' largest input.
pub const USUAL_WORDS: usize = 256;

pub struct Scanner<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    exhausted: bool,
    line: usize,
    column: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let input = Box::new(text::stream(input));
        Self { input, buffer: Vec::new(), at: 0, end: 0, exhausted: false, line: 1, column: 1 }
    }

    /// Makes the window, and reads the first bytes.
    pub fn open(&mut self) -> Result<()> {
        self.buffer = vec![0; WINDOW + SLACK];
        self.refill(1)
    }

    /// All that is left, after blank lines that stand for what was read.
    pub fn rest(&mut self) -> Result<String> {
        let mut bytes = ("\n".repeat(self.line - 1) + &" ".repeat(self.column - 1)).into_bytes();
        bytes.extend(&self.buffer[self.at..self.end]);
        (self.at, self.exhausted) = (self.end, true);
        let bytes =
            meter::read_to_end(&mut self.input, bytes).map_err(|cause| error!("cannot read the input: {cause}"))?;
        text::decode(bytes)
    }

    /// The unread bytes in the window: at least `count`, unless the input ends first.
    #[inline]
    pub fn ahead(&mut self, count: usize) -> Result<&[u8]> {
        if self.end - self.at < count {
            self.refill(count.min(WINDOW))?;
        }
        Ok(&self.buffer[self.at..self.end])
    }

    /// The unread bytes, followed by enough others to load a vector from any of them.
    pub fn padded(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    #[cold]
    fn refill(&mut self, count: usize) -> Result<()> {
        self.buffer.copy_within(self.at..self.end, 0);
        (self.at, self.end) = (0, self.end - self.at);
        while self.end < count && !self.exhausted {
            match self.input.read(&mut self.buffer[self.end..WINDOW]) {
                Ok(read) => (self.end, self.exhausted) = (self.end + read, read == 0),
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(error!("cannot read the input: {cause}")),
            }
        }
        Ok(())
    }

    /// Passes bytes that hold no line break.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.at += count;
        self.column += count;
    }

    /// Passes blanks, and returns the next byte without passing it.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            let next = self.ahead(1)?.first().copied();
            match next {
                Some(b'\r') if self.ahead(2)?.starts_with(b"\r\n") => self.advance(1),
                Some(b'\n' | b'\r') => (self.at, self.line, self.column) = (self.at + 1, self.line + 1, 1),
                Some(b' ' | b'\t' | END_MARK) => self.advance(1),
                // Files that were joined have a byte-order mark each.
                Some(0xef) if self.ahead(3)?.starts_with("\u{feff}".as_bytes()) => self.at += 3,
                _ => return Ok(next),
            }
        }
    }

    /// The bytes up to the next blank, comma or bracket, and at least one. They are not passed.
    pub fn word(&mut self) -> Result<std::borrow::Cow<'_, str>> {
        let ends_word = |byte: &u8| *byte <= b' ' || b",[]".contains(byte);
        let mut length = 1;
        while length < LONGEST_WORD && self.ahead(length + 1)?.get(length).is_some_and(|byte| !ends_word(byte)) {
            length += 1;
        }
        Ok(String::from_utf8_lossy(&self.buffer[self.at..self.end.min(self.at + length)]))
    }

    pub fn place(&self) -> (usize, usize) {
        (self.line, self.column)
    }

    pub fn blame(&self, error: Error) -> Error {
        error.at_line(self.line, self.column)
    }

    /// An error that names what should have come next, and what came.
    pub fn expected(&mut self, what: &str) -> Error {
        let error = match self.peek().and_then(|next| next.map(|_| self.word().map(String::from)).transpose()) {
            Ok(Some(word)) if word.contains('\0') => text::not_text(),
            Ok(Some(word)) => error!("expected {what}, found {}", text::quoted(&word)),
            Ok(None) => error!("expected {what}, but the input ends"),
            Err(error) => error,
        };
        self.blame(error)
    }
}
