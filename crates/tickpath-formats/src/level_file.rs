//! The level file, in TOML or JSON.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::text;
use tickpath_model::error::{Error, Result, error, json_error, without_position};
use tickpath_model::level::{Level, Map, Source, Spec, Syntax};

/// The tables of which a level has one, and those of which it may have many. A test holds them to the schema.
const SINGLE_TABLES: [&str; 9] = ["units", "body", "ice", "belts", "crates", "fences", "holes", "doors", "fleet"];
#[rustfmt::skip]
const LISTED_TABLES: &[&str] = &[
    "agent", "zone", "item", "job", "gate", "guard", "portal", "switch", "barrier", "token", "piece", "chaser",
    "body.move", "body.facing",
];

/// A table, unchecked.
pub type Keys = serde_json::Map<String, Value>;

/// Reads one file, and not the base that it may extend.
pub fn parse(source: Arc<Source>) -> Result<Level> {
    let spec = if source.syntax == Syntax::Json { from_json(&source.text) } else { from_toml(&source) };
    let spec = spec.and_then(|spec| check_format(spec.format).map(|()| spec));
    let spec = spec.map_err(|error| located(error, &source))?;
    Ok(Level { source: Some(source), ..spec.into() })
}

fn located(error: Error, source: &Source) -> Error {
    // A later format's keys are unknown here, but it is the version that the user needs to hear about.
    let error = check_format(stated_format(source)).err().unwrap_or(error);
    if error.line().is_some() { source.name(error) } else { source.locate(error) }
}

/// What a file says, which need not be a whole level.
pub fn keys(source: &Source) -> Result<Keys> {
    let keys = if source.syntax == Syntax::Json { json_keys(&source.text) } else { toml_keys(&source.text) };
    let checked = |keys: Keys| check_format(keys.get("format").and_then(Value::as_u64)).map(|()| keys);
    keys.and_then(checked).map_err(|error| located(error, source))
}

fn json_keys(text: &str) -> Result<Keys> {
    // Only a level's own types see that a key is given twice.
    let twice = from_json(text).err().filter(|error| error.message().starts_with("duplicate field"));
    twice.map_or_else(|| serde_json::from_str(text).map_err(|cause| json_error(&cause, text)), Err)
}

fn toml_keys(text: &str) -> Result<Keys> {
    let mut keys: Keys = toml::from_str(text).map_err(|cause| toml_error(&cause, text))?;
    for (key, value) in &mut keys {
        if key == "meta" {
            unwrap_dates(value);
        } else if let Some(inner) = key_of_null(value) {
            // JSON has no `inf` and no `nan`, and their null would mean that the key is not given.
            return Err(error!("expected a finite number").at_key(format!("{key}{inner}")));
        }
    }
    Ok(keys)
}

fn key_of_null(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::Object(table) => table.iter().find_map(|(key, inner)| Some(format!(".{key}{}", key_of_null(inner)?))),
        Value::Array(parts) => (0..).zip(parts).find_map(|(i, part)| Some(format!("[{i}]{}", key_of_null(part)?))),
        _ => None,
    }
}

pub fn from_keys(keys: Value) -> Result<Spec> {
    serde_path_to_error::deserialize(keys).map_err(|cause| explain(&cause.inner().to_string(), cause.path()))
}

fn check_format(format: Option<u64>) -> Result<()> {
    match format {
        None | Some(1) => Ok(()),
        Some(other) => Err(error!("the level is in format {other}, but this tickpath reads format 1").at_key("format")),
    }
}

fn stated_format(source: &Source) -> Option<u64> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let header: Option<Header> = serde_json::from_str(&source.text).ok().or_else(|| toml::from_str(&source.text).ok());
    header.map(|header| header.format)
}

/// A drawing can be megabytes, over which the parser is slow. So it is given the rest, where that is sure to be the same.
fn from_toml(source: &Arc<Source>) -> Result<Spec> {
    let text = &source.text;
    if let Some((before, drawing, after)) = around_drawing(text)
        && let Ok(spec) = parse_toml(&[before, after].concat())
    {
        let start = text::offset_of(drawing, text);
        return Ok(Spec { map: Map::Within(source.clone(), start..start + drawing.len()), ..spec });
    }
    parse_toml(text)
}

/// Splits the text at each end of the level's drawing, if that is its first string of several lines, is a literal one,
/// and has no quote or control character.
fn around_drawing(text: &str) -> Option<(&str, &str, &str)> {
    const QUOTES: &str = "'''";
    let opening = text.find(QUOTES)?;
    let earlier = &text[..opening];
    let key = earlier.rsplit('\n').next()?;
    let is_in_table = earlier.lines().any(|line| line.trim_start().starts_with('['));
    if key.split_once('=').map(|(name, rest)| (name.trim(), rest.trim())) != Some(("map", ""))
        || is_in_table
        || earlier.contains("\"\"\"")
    {
        return None;
    }
    let (before, rest) = text.split_at(opening + QUOTES.len());
    let (drawing, after) = rest.split_at(memchr::memchr(b'\'', rest.as_bytes())?);
    let is_closed = after.strip_prefix(QUOTES).is_some_and(|later| !later.starts_with('\''));
    let is_control = |byte: u8| byte.is_ascii_control() & (byte != b'\n') & (byte != b'\t');
    // A pass that cannot end early compiles to vectors.
    let has_control = drawing.bytes().fold(false, |so_far, byte| so_far | is_control(byte));
    (is_closed && !has_control).then_some((before, drawing.strip_prefix('\n').unwrap_or(drawing), after))
}

fn parse_toml(text: &str) -> Result<Spec> {
    let document = toml::Deserializer::parse(text).map_err(|cause| toml_error(&cause, text))?;
    let mut spec: Spec =
        serde_path_to_error::deserialize(document).map_err(|cause| explain(cause.inner().message(), cause.path()))?;
    spec.meta.iter_mut().flat_map(|meta| meta.values_mut()).for_each(unwrap_dates);
    Ok(spec)
}

fn toml_error(cause: &toml::de::Error, text: &str) -> Error {
    Error::new(cause.message()).at_offset(text, cause.span().map_or(0, |span| span.start))
}

/// The parser hands a date over as a table with one private key. JSON has no dates, so it becomes its text.
fn unwrap_dates(value: &mut Value) {
    match value {
        Value::Object(table) => match table.remove("$__toml_private_datetime") {
            Some(text) => *value = text,
            None => table.values_mut().for_each(unwrap_dates),
        },
        Value::Array(parts) => parts.iter_mut().for_each(unwrap_dates),
        _ => {}
    }
}

fn from_json(text: &str) -> Result<Spec> {
    let mut document = serde_json::Deserializer::from_str(text);
    let spec = serde_path_to_error::deserialize(&mut document).map_err(|cause| match cause.inner() {
        inner if inner.is_data() => explain(&without_position(inner), cause.path()),
        inner => json_error(inner, text),
    })?;
    document.end().map_err(|cause| json_error(&cause, text))?;
    Ok(spec)
}

/// Puts serde's complaint about a value into the words of the level reference.
fn explain(message: &str, path: &serde_path_to_error::Path) -> Error {
    let key = path.to_string();
    if let Some(table) = SINGLE_TABLES.into_iter().find(|table| key.starts_with(&format!("{table}[0]"))) {
        return error!("a level has one `{table}` table")
            .with_help(format!("head it [{table}], with single brackets"))
            .at_key(table);
    }
    if let Some((_, name @ ("par" | "must_use"))) = key.rsplit_once('.') {
        return error!("`{name}` is inside a table").with_help("move it above the first [table]").at_key(key);
    }
    if let Some(side @ ("west" | "north")) = key.strip_prefix("fences.") {
        let other = if side == "west" { "`east` of the cell to the left" } else { "`south` of the cell above" };
        return error!("unknown key `{side}`").with_help(format!("such a fence is {other}")).at_key(key);
    }
    for (prefix, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((word, expected)) = message.strip_prefix(prefix).and_then(|rest| rest.rsplit_once("`, expected ")) {
            let known = expected.split('`').skip(1).step_by(2).filter(|&name| name != "$schema");
            let key = if key.ends_with(word) || noun == "value" { key } else { format!("{key}.{word}") };
            return error!("unknown {noun} `{word}`").suggest(word, known).at_key(key);
        }
    }
    let plain = [
        ("expected u64", "expected a whole number, 0 or more"),
        ("expected u32", "expected a whole number, 0 or more"),
        ("expected i32", "expected a whole number within the map"),
        ("expected an array of length 2", "expected a cell, [x, y]"),
        ("expected a sequence", "expected a list, in square brackets"),
        ("type: sequence", "type: list"),
        ("type: map", "type: table"),
        ("missing field", "missing key"),
    ];
    let error = Error::new(plain.iter().fold(message.into(), |message: String, (old, new)| message.replace(old, new)));
    let table = key.trim_end_matches("[0]");
    let not_a_table = error!("`{table}` must be a table").at_key(table);
    match key.as_str() {
        "." if message == "missing field `map`" => {
            error.with_help("a level needs a `map`; if these are only rules, give a level that `extends` them")
        }
        "." => error,
        _ if LISTED_TABLES.contains(&key.as_str()) => {
            error.with_help(format!("each is a table of its own, headed [[{key}]]")).at_key(key)
        }
        "start[0]" | "goal[0]" => not_a_table.with_help(format!("write {table} = {{ at = [x, y] }}")),
        _ if key.starts_with("agent[") && (key.ends_with("].start[0]") || key.ends_with("].goal[0]")) => {
            not_a_table.with_help("write it as { at = [x, y] }")
        }
        _ => error.at_key(key),
    }
}

/// Whether a line of TOML gives a key, or a table of that name.
pub fn is_key(line: &str, key: &str) -> bool {
    let line = line.trim_start().trim_start_matches(['[', '"']);
    line.strip_prefix(key).is_some_and(|rest| rest.trim_start_matches([' ', '\t', '"']).starts_with(['=', ']', '.']))
}

/// Whether a JSON object is a Tiled map. A level with a stray `layers` is none, and nor is Ogmo's, which has them too.
pub fn is_tiled(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        layers: Option<IgnoredAny>,
        map: Option<IgnoredAny>,
        #[serde(rename = "ogmoVersion")]
        ogmo: Option<IgnoredAny>,
    }
    let is_only_layers = |keys| matches!(keys, Keys { layers: Some(_), map: None, ogmo: None });
    text.contains("\"layers\"")
        && serde_json::from_str(text).map_or_else(|_| !text.contains("\"map\":"), is_only_layers)
}

/// Whether a JSON file is what `tickpath solve --json` prints.
pub fn is_result(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        status: Option<IgnoredAny>,
        map: Option<IgnoredAny>,
    }
    matches!(serde_json::Deserializer::from_str(text).into_iter().next(), Some(Ok(Keys { status: Some(_), map: None })))
}
