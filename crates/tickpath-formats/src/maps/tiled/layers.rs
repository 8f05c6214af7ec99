//! The tree of groups, as a flat list of layers.

use super::element::Element;
use super::marks::Marks;
use super::outline::Point;
use super::project::Project;
use super::properties::Properties;
use tickpath_model::error::Result;

/// A tile, object or image layer, with what it inherits from the groups around it.
pub struct Layer<'a> {
    pub element: &'a Element,
    /// Its own name, after those of its groups.
    pub names: Vec<&'a str>,
    pub marks: Marks,
    /// Its own properties and its class's.
    pub own: Properties,
    /// Those, and then its groups'.
    pub properties: Properties,
    /// In pixels.
    pub offset: Point,
}

impl<'a> Layer<'a> {
    pub fn all_of(map: &'a Element, project: &Project<'_>) -> Result<Vec<Self>> {
        let (own, properties, marks) = Default::default();
        let mut layers = Vec::new();
        Self { element: map, names: Vec::new(), marks, own, properties, offset: [0.0; 2] }
            .flatten(&mut layers, project)?;
        Ok(layers)
    }

    fn flatten(&self, layers: &mut Vec<Self>, project: &Project<'_>) -> Result<()> {
        for element in &self.element.children {
            if !["layer", "objectgroup", "imagelayer", "group"].contains(&element.kind.as_str()) {
                continue;
            }
            let name = element.text("name").unwrap_or_default();
            let own = Properties::of(element, project)?.with_class(element.class(), project)?;
            let layer = Self {
                element,
                names: [&self.names[..], &[name]].concat(),
                marks: self.marks.join(Marks::new(&own, [name].into_iter().chain(element.class()))),
                properties: own.clone().over(&self.properties),
                own,
                offset: [
                    self.offset[0] + element.number_or("offsetx", 0.0)?,
                    self.offset[1] + element.number_or("offsety", 0.0)?,
                ],
            };
            if element.kind == "group" { layer.flatten(layers, project)? } else { layers.push(layer) }
        }
        Ok(())
    }

    /// The value of its own `collides` or `solid` property.
    pub fn own_mark(&self) -> Option<bool> {
        Marks::new(&self.own, None).solid
    }

    pub fn path(&self) -> String {
        self.names.join("/")
    }
}
