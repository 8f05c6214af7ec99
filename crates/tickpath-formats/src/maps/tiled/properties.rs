//! Custom properties, with those that classes give.

use super::element::Element;
use super::project::Project;
use crate::text::{quoted, truth};
use tickpath_model::error::{Result, error};
use tickpath_model::level::caps;

/// These bound the work on classes that hold one another.
const DEEPEST: usize = 16;
const MOST: usize = 10_000;

/// Names and values. A member of a property is named as in `physics.collides`. Of two with one name, the first counts.
#[derive(Clone, Default)]
pub struct Properties(Vec<(String, String)>);

impl Properties {
    /// Those that are set on an element itself.
    pub fn of(element: &Element, project: &Project<'_>) -> Result<Self> {
        let mut properties = Self::default();
        properties.add_listed(element, &[], project)?;
        Ok(properties)
    }

    /// Those that JSON holds as the members of one object, as it held all before Tiled 1.2.
    pub fn of_members(object: &Element) -> Self {
        let mut properties = Self::default();
        properties.add_members(object, &[]);
        properties
    }

    /// These, and then the defaults of a class.
    pub fn with_class(mut self, class: Option<&str>, project: &Project<'_>) -> Result<Self> {
        self.add_class(class, &[], project)?;
        Ok(self)
    }

    /// These, and then those that they override.
    pub fn over(mut self, inherited: &Self) -> Self {
        self.0.extend_from_slice(&inherited.0);
        self
    }

    /// `within` names the properties that `holder` lies in.
    fn add_listed(&mut self, holder: &Element, within: &[&str], project: &Project<'_>) -> Result<()> {
        for property in [holder].into_iter().chain(holder.all("properties")).flat_map(|list| list.all("property")) {
            if within.len() == DEEPEST || self.0.len() >= MOST {
                let most = caps::grouped(MOST as u64);
                return Err(error!("a class holds itself, or there are over {most} properties"));
            }
            let path = [within, &[property.text("name").unwrap_or_default()]].concat();
            self.0.push((path.join("."), property.value().unwrap_or_default().into()));
            self.add_listed(property, &path, project)?;
            property.all("value").for_each(|members| self.add_members(members, &path));
            self.add_class(property.text("propertytype").or_else(|| property.text("propertyType")), &path, project)?;
        }
        holder.all("properties").for_each(|old| self.add_members(old, within));
        Ok(())
    }

    fn add_members(&mut self, object: &Element, within: &[&str]) {
        for (name, value) in &object.attributes {
            self.0.push(([within, &[name]].concat().join("."), value.clone()));
        }
        for inner in object.children.iter().filter(|_| !within.is_empty()) {
            self.add_members(inner, &[within, &[&inner.kind]].concat());
        }
    }

    fn add_class(&mut self, class: Option<&str>, within: &[&str], project: &Project<'_>) -> Result<()> {
        let definition = class.map_or(Ok(None), |name| project.class(name))?;
        definition.map_or(Ok(()), |definition| self.add_listed(definition, within, project))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The last part of each name, and whether the value that counts is true.
    pub fn flags(&self) -> impl Iterator<Item = (&str, bool)> {
        let mut seen = std::collections::BTreeSet::new();
        let counting = self.0.iter().filter(move |(name, _)| seen.insert(name.to_lowercase()));
        counting.filter_map(|(name, value)| Some((last_part(name), truth(value)?)))
    }

    /// The cost that a property gives, if there is that property.
    pub fn cost(&self, property: &str) -> Result<Option<u32>> {
        let Some((_, value)) = self.0.iter().find(|(name, _)| is_called(name, property)) else { return Ok(None) };
        let is_cost = |cost: &f64| cost.fract() == 0.0 && caps::SPAN.contains(&(*cost as u64));
        value.trim().parse().ok().filter(is_cost).map(|cost| Some(cost as u32)).ok_or_else(|| {
            let help = format!("a cost is a whole number from 1 to {}", caps::grouped(*caps::SPAN.end()));
            error!("the property {property:?} is {}", quoted(value)).with_help(help)
        })
    }
}

/// Whether a property is the one that is wanted, by its whole name or its last part.
pub fn is_called(name: &str, wanted: &str) -> bool {
    name.eq_ignore_ascii_case(wanted) || last_part(name).eq_ignore_ascii_case(wanted)
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}
