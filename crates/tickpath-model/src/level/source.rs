//! The text that a level came from. It is read again only to find the line of an error.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use crate::error::Error;

#[derive(Debug)]
pub struct Source {
    pub file: Option<String>,
    pub text: String,
    pub syntax: Syntax,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Toml,
    Json,
    /// Nothing but a map, which begins at this byte.
    Map(usize),
}

impl Source {
    /// Adds the file's name to an error, and the line of its key or symbol.
    pub fn locate(&self, error: Error) -> Error {
        let key = error.key().unwrap_or_default().to_owned();
        self.locate_at(error, Self::parts_of(&key))
    }

    /// Of `item[2].at`, they are `item`, `2` and `at`.
    pub(super) fn parts_of(key: &str) -> impl Iterator<Item = &str> {
        key.split(['.', '[', ']']).filter(|part| !part.is_empty())
    }

    /// As [`Source::locate`], given the parts of the key as this text has it.
    pub(super) fn locate_at<'a>(&self, error: Error, path: impl Iterator<Item = &'a str>) -> Error {
        if error.has_file() {
            return error;
        }
        let span = match self.syntax {
            Syntax::Toml => toml_span(&self.text, path),
            Syntax::Json => json_span(&self.text, path),
            Syntax::Map(start) => error.symbol().map(|_| start..self.text.len()),
        };
        let Some(span) = span else { return self.name(error) };
        let within = error.symbol().and_then(|symbol| self.text.get(span.clone())?.find(symbol));
        self.name(error.at_offset(&self.text, span.start + within.unwrap_or(0)))
    }

    pub fn name(&self, error: Error) -> Error {
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}

/// The span of the deepest part of the path that the text has.
fn toml_span<'a>(text: &str, path: impl Iterator<Item = &'a str>) -> Option<Range<usize>> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut span) = (&root, None);
    for part in path {
        let inner = part.parse::<usize>().ok().and_then(|index| value.get(index)).or_else(|| value.get(part));
        let Some(inner) = inner else { break };
        (value, span) = (inner.get_ref(), Some(inner.span()));
    }
    span
}

fn json_span<'a>(text: &str, path: impl Iterator<Item = &'a str>) -> Option<Range<usize>> {
    let (mut value, mut span) = (text, None);
    for part in path {
        let element = || serde_json::from_str::<Vec<&RawValue>>(value).ok()?.get(part.parse::<usize>().ok()?).copied();
        let member = || serde_json::from_str::<BTreeMap<String, &RawValue>>(value).ok()?.remove(part);
        let Some(inner) = member().or_else(element) else { break };
        value = inner.get();
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        span = Some(start..start + value.len());
    }
    span
}
