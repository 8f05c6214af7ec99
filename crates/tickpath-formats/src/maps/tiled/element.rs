//! A Tiled file as a tree, named as in its XML form.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use serde_json::value::RawValue;

use crate::text::{offset_of, quoted};
use tickpath_model::error::{Error, Result, error, json_error};

const DEEPEST: usize = 64;
/// Above every tile id, and low enough that no arithmetic on sizes overflows.
const LARGEST_NUMBER: f64 = 1e10;

#[derive(Clone, Debug, Default)]
pub struct Element {
    pub kind: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    /// The text within it: tile data, for the elements that matter here.
    pub content: String,
    line_and_column: (usize, usize),
}

impl Element {
    /// Reads a file whose root should be of this kind.
    pub fn parse(text: &str, kind: &str) -> Result<Self> {
        let lines = Lines(text.match_indices('\n').map(|(offset, _)| offset).collect());
        let root = if text.trim_start().starts_with('{') {
            let root: &RawValue = serde_json::from_str(text).map_err(|cause| json_error(&cause, text))?;
            from_json(text, &lines, root.get(), kind, 0)?
        } else {
            from_xml(text, &lines)?
        };
        match root.text("type").filter(|_| root.kind == kind).unwrap_or(&root.kind) {
            found if found == kind => Ok(root),
            found => Err(root.blame(error!("expected a Tiled {kind}, found {}", quoted(found)))),
        }
    }

    pub fn blame(&self, error: Error) -> Error {
        error.at_line(self.line_and_column.0, self.line_and_column.1)
    }

    pub fn line(&self) -> usize {
        self.line_and_column.0
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    pub fn child(&self, kind: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.kind == kind)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str).filter(|text| !text.is_empty())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.text(name).is_some_and(|text| text == "1" || text.eq_ignore_ascii_case("true"))
    }

    /// Its class, which Tiled has also called its type.
    pub fn class(&self) -> Option<&str> {
        // In JSON, the type of a map, a tileset or a layer is its kind.
        let has_type = ["object", "tile"].contains(&self.kind.as_str()) || self.kind.parse::<u32>().is_ok();
        self.text("class").or_else(|| self.text("type").filter(|_| has_type))
    }

    /// The value of a property, or the default of a class's member.
    pub fn value(&self) -> Option<&str> {
        self.text("value").or_else(|| self.text("default"))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<T> {
        let text = self.text(name).ok_or_else(|| self.blame(error!("this {} has no `{name}`", self.kind)))?;
        let is_in_range = text.trim().parse().is_ok_and(|size: f64| size.abs() < LARGEST_NUMBER);
        let number = text.trim().parse().ok().filter(|_| is_in_range);
        number.ok_or_else(|| self.blame(error!("{} is not a possible `{name}` for this {}", quoted(text), self.kind)))
    }

    pub fn number_or<T: FromStr>(&self, name: &str, default: T) -> Result<T> {
        self.text(name).map_or(Ok(default), |_| self.number(name))
    }
}

/// The offsets of the line breaks.
struct Lines(Vec<usize>);

impl Lines {
    fn element(&self, kind: &str, offset: usize) -> Element {
        let line = self.0.partition_point(|&end| end < offset);
        let column = offset - line.checked_sub(1).map_or(0, |above| self.0[above] + 1);
        Element { kind: kind.into(), line_and_column: (line + 1, column + 1), ..Element::default() }
    }
}

fn too_deep(element: &Element) -> Error {
    element.blame(error!("the file is nested more than {DEEPEST} deep"))
}

fn from_xml(text: &str, lines: &Lines) -> Result<Element> {
    let broken = |cause: &dyn std::fmt::Display, offset: u64| {
        error!("the XML is broken: {cause}").at_offset(text, offset as usize)
    };
    let begin = |tag: &BytesStart<'_>, offset: u64| {
        let mut element = lines.element(tag.name().as_ref(), offset as usize);
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|cause| broken(&cause, offset))?;
            let value = attribute
                .normalized_value(quick_xml::XmlVersion::Implicit1_0)
                .map_err(|cause| broken(&cause, offset))?;
            element.attributes.insert(attribute.key.as_ref().into(), value.into());
        }
        Ok::<_, Error>(element)
    };
    let (mut reader, mut open) = (quick_xml::Reader::from_str(text), Vec::<Element>::new());
    loop {
        let offset = reader.buffer_position();
        let event = reader.read_event().map_err(|cause| broken(&cause, reader.error_position()))?;
        let mut finished = None;
        let mut content = Cow::from("");
        match event {
            Event::Start(_) if open.len() == DEEPEST => return Err(too_deep(&open[DEEPEST - 1])),
            Event::Start(tag) => open.push(begin(&tag, offset)?),
            Event::Empty(tag) => finished = Some(begin(&tag, offset)?),
            Event::End(_) => finished = open.pop(),
            Event::Text(text) => content = text.into_inner(),
            Event::CData(text) => content = text.into_inner(),
            Event::GeneralRef(reference) => {
                let symbol = reference.resolve_char_ref().map_err(|cause| broken(&cause, offset))?;
                content = symbol.unwrap_or('&').to_string().into();
            }
            Event::Eof => return Err(broken(&"the file is cut short", offset)),
            _ => {}
        }
        match (finished, open.last_mut()) {
            (Some(element), Some(parent)) => parent.children.push(element),
            (Some(root), None) => return Ok(root),
            (None, Some(innermost)) => innermost.content.push_str(&content),
            (None, None) => {}
        }
    }
}

fn from_json(text: &str, lines: &Lines, object: &str, kind: &str, depth: usize) -> Result<Element> {
    let mut element = lines.element(kind, offset_of(object, text));
    if depth == DEEPEST {
        return Err(too_deep(&element));
    }
    let members: BTreeMap<String, &RawValue> =
        serde_json::from_str(object).map_err(|_| element.blame(error!("expected a {kind}")))?;
    for (name, value) in members.iter().map(|(name, value)| (name.as_str(), value.get())) {
        let scalar = || serde_json::from_str(value).unwrap_or_else(|_| value.to_owned());
        let children = |kind: &str| -> Result<Vec<Element>> {
            let parts: Vec<&RawValue> = serde_json::from_str(value).unwrap_or_default();
            parts.iter().map(|part| from_json(text, lines, part.get(), kind, depth + 1)).collect()
        };
        match (name, value.as_bytes()[0]) {
            ("data", b'[') => element.content = value[1..value.len() - 1].into(),
            ("data", _) => element.content = scalar(),
            ("properties" | "members", b'[') => element.children.extend(children("property")?),
            ("layers" | "tilesets" | "tiles" | "objects" | "chunks" | "propertyTypes", b'[') => {
                element.children.extend(children(name.trim_end_matches('s'))?);
            }
            ("polygon" | "polyline", b'[') => {
                let pair =
                    |point: &Element| format!("{},{} ", point.text("x").unwrap_or("0"), point.text("y").unwrap_or("0"));
                let points = children("point")?.iter().map(pair).collect();
                let outline = lines.element(name, offset_of(value, text));
                element.children.push(Element { attributes: [("points".into(), points)].into(), ..outline });
            }
            ("ellipse" | "capsule", b't') => element.children.push(lines.element(name, offset_of(value, text))),
            (_, b'{') => element.children.push(from_json(text, lines, value, name, depth + 1)?),
            (_, b'[') => {}
            _ => _ = element.attributes.insert(name.into(), scalar()),
        }
    }
    if let Some(own) = element.text("type").filter(|&own| kind == "layer" && own != "tilelayer") {
        element.kind = own.into();
    }
    Ok(element)
}
