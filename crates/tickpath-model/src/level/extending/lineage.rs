//! The keys of a level that extends others, each with the file that says it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use crate::error::Error;
use crate::level::Source;

/// A value, a table or the whole of such a level.
#[derive(Clone, Debug)]
pub struct Lineage {
    /// For a table that several files add to, the last of them.
    pub source: Arc<Source>,
    /// Whether that file is a base, and not the level's own.
    pub is_inherited: bool,
    pub contents: Contents,
}

#[derive(Clone, Debug)]
pub enum Contents {
    /// What is replaced as a whole.
    Value(Value),
    Table(BTreeMap<String, Lineage>),
    /// Each has the number that it has in its own file.
    Tables(Vec<(usize, Lineage)>),
}

impl Lineage {
    /// What a single file would say.
    pub fn to_value(&self) -> Value {
        match &self.contents {
            Contents::Value(value) => value.clone(),
            Contents::Table(keys) => keys.iter().map(|(key, inner)| (key.as_str(), inner.to_value())).collect(),
            Contents::Tables(tables) => tables.iter().map(|(_, table)| table.to_value()).collect(),
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        match &mut self.contents {
            Contents::Table(keys) => keys.get_mut(key),
            _ => None,
        }
    }

    /// As [`Source::locate`], in the file that says the error's key.
    pub fn locate(&self, error: Error) -> Error {
        let Some(key) = error.key().filter(|_| !error.has_file()) else { return self.source.locate(error) };
        let mut parts = Source::parts_of(key).peekable();
        let (mut nearest, mut key_in_file) = (self, Vec::new());
        while let Some((part, inner)) = parts.peek().and_then(|part| nearest.inner(part)) {
            key_in_file.push(part);
            nearest = inner;
            parts.next();
        }
        key_in_file.extend(parts.map(String::from));
        nearest.source.locate_at(error, key_in_file.iter().map(String::as_str))
    }

    /// What lies one part of a key further in, and what its own file calls that part.
    fn inner(&self, part: &str) -> Option<(String, &Self)> {
        match &self.contents {
            Contents::Value(_) => None,
            Contents::Table(keys) => Some((part.into(), keys.get(part)?)),
            Contents::Tables(tables) => {
                let (number, table) = tables.get(part.parse::<usize>().ok()?)?;
                Some((number.to_string(), table))
            }
        }
    }
}
